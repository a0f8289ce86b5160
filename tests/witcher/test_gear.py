"""Layers, repeated wounds, weapon effects and monsters, on scripted dice, and the warnings about them."""

import re

import pytest

from asking import replay, run, values
from witcher.scripted import MISS, bout, brawl, fighter

FAST, TORSO = {"strike": "fast"}, {"aim": "torso"}
STILL = {"actively_dodge": "always"}
HIT, SIMPLE = [5, 2], [9, 2]  # by 3 and by 7, less any aim
AGAIN = {"repeated_wound": "rolled_again"}


def blows(rolls, weapon, target=None, rulings=None, **keys):
    """Base 14 against a dodge of 14."""
    target = {"dodge": 14, "hp": 500, "stun": 6, **(target or {})}
    block = {"attacker": {"attack": 14, "weapon": weapon}, "target": target, "strike": "single", **keys}
    return replay(rolls, ruleset="witcher", attack=block, rulings=rulings or {})


def found(pattern, story):
    return [int(number) for number in re.findall(pattern, "\n".join(story.lines))]


def stopping(story):
    return found(r"less (\d+) SP", story)


@pytest.mark.parametrize(
    ("rulings", "met"),
    [({}, [15, 14, 13, 9]), ({"layer_wear": "total"}, [15, 14, 13, 12]), ({"ablation": False}, [15] * 4)],
)
def test_each_layer_wears_and_one_at_0_gives_no_bonus(rulings, met):
    block = {
        "attacker": {"attack": 14, "weapon": "6d6"},
        "target": {"dodge": 10, "hp": 500, "armor": ["gambeson", "brigandine"]},
        "aim": "torso",
        "extra_action": True,
    }
    rolls = [5, 5, 20, 5, 5, 20, 8, 5, 20, 8, 5, 20]
    assert stopping(replay(rolls, ruleset="witcher", attack=block, rulings=rulings)) == met


def test_natural_armor_is_added_everywhere_and_outside_the_layers():
    target = {"natural_armor": 4, "armor": [{"torso": 3}, {"torso": 12}]}
    story = blows([*HIT, 2, *HIT, 7], 30, target, strike="fast")
    assert (stopping(story), story.outcome["damage"]) == ([15 + 4, 4], 11 + 26 // 2)


def test_natural_armor_does_not_wear():
    assert stopping(blows(HIT * 2, 30, {"natural_armor": 4, "armor": 1}, strike="fast", aim="torso")) == [
        5,
        4,
    ]


@pytest.mark.parametrize(("damage", "d6", "left"), [(11, [1], 9), (11, [5], 7), (11, [6], 6), (10, [], 10)])
def test_an_ablating_blow_that_gets_through_takes_half_a_d6_more(damage, d6, left):
    weapon = {"damage": damage, "ablating": True}
    assert stopping(blows([*HIT, *d6] * 2, weapon, {"armor": 10}, strike="fast", aim="torso")) == [10, left]


@pytest.mark.parametrize(("rulings", "dodge"), [({}, 14), (AGAIN, 12)])
def test_two_legs_add_up_only_if_ruled_so(rulings, dodge):
    told = bout([*SIMPLE, 2, 1, 7, 2, 2, 1, *MISS, *MISS], fighter(FAST), rulings=rulings)
    assert told.defenses("bob") == [16 + 2, 14 + 2, dodge + 9]


@pytest.mark.parametrize(("rulings", "attack"), [({}, 16), (AGAIN, 14)])
def test_a_repeated_arm_wound_may_go_to_the_weapon_arm(rulings, attack):
    other_arm = [*SIMPLE, 4, 2, 1]
    assert bout([*other_arm * 2, *MISS], fighter(FAST), rulings=rulings).attacks("bob") == [attack + 2]


@pytest.mark.parametrize(("rulings", "rows", "damage"), [({}, [9], 13), (AGAIN, [9, 11], 33)])
def test_a_repeated_torso_wound_may_be_rolled_again(rulings, rows, damage):
    told = bout([*SIMPLE, 9, 1, *SIMPLE, *rows, 1], fighter(FAST), rulings=rulings)
    assert told.damage("bob") == [13, damage]


@pytest.mark.parametrize(("state", "damage"), [("bleed", 2), ("poison", 3)])
@pytest.mark.parametrize("happens", ["yes", "no"])
def test_a_blow_may_leave_a_state_that_gets_past_armor(state, damage, happens):
    ann = fighter(TORSO, weapon={"damage": 6, state: "25%"})
    told = bout([*HIT, happens, *MISS], ann, fighter(armor=9))
    assert "a chance of 25%" in told
    assert told.damage("bob") == [1] + [damage] * (happens == "yes")


def test_bleeding_does_not_stack_with_a_wounds():
    ann = fighter(FAST, weapon={"damage": 6, "bleed": "25%"})
    assert bout([*HIT, 2, "yes", "10+2", 2, 9, 1, *MISS], ann).damage("bob") == [10, 15, 2]


@pytest.mark.parametrize(
    ("target", "rolls", "left"),
    [
        ({}, ["yes", "no"], (1, 0)),
        ({}, ["no", "yes"], (0, 1)),
        ({"armor": 6}, [], (0, 0)),
        ({"hp": 6}, [], (0, 0)),
    ],
)
def test_an_attack_reports_who_is_left_bleeding_or_poisoned(target, rolls, left):
    story = blows([*HIT, *rolls], {"damage": 6, "bleed": "25%", "poison": "75%"}, target, aim="torso")
    assert (story.outcome["bleeding"], story.outcome["poisoned"]) == left


def test_a_plain_weapon_reports_neither():
    assert not {"bleeding", "poisoned"} & {*blows(MISS, 6).outcome}


@pytest.mark.parametrize(
    ("rolls", "stunned"),
    [([1, 3], 0), ([1, 4], 1), ([2, 3], 0), ([2, 4], 1), ([5], 0), ([7], 0)],
)
def test_a_stunning_hit_on_head_or_torso_forces_a_save_even_through_no_damage(rolls, stunned):
    assert blows([*HIT, *rolls], {"damage": 6, "stun": -2}, {"armor": 20}).outcome["stunned"] == stunned


@pytest.mark.parametrize(("row", "number"), [(7, 6 - 2), (2, 6)])
def test_a_stunning_critical_makes_one_save(row, number):
    assert found(r"under (\d+) on a stun", blows([*SIMPLE, row, 1], {"damage": 6, "stun": -2})) == [number]


def test_a_stunning_weapon_stuns_an_ally_too():
    red = {"ann": fighter(weapon={"damage": 6, "stun": -2}), "amy": fighter()}
    assert "amy is stunned." in brawl(["1+10+1", 9, 2, 6], red, {"bob": fighter()})


@pytest.mark.parametrize(("rolled", "counts_as"), [(2, 4), (7, 9), (9, 11), (10, 12), (12, 12)])
def test_a_balanced_weapon_adds_2_to_the_row(rolled, counts_as):
    def wound(total, **keys):
        story = blows([*SIMPLE, total, *[1] * (counts_as == 4), 1], {"damage": 6, **keys})
        (line,) = (line for line in story.lines if "The wound:" in line)
        return line

    assert wound(rolled, balanced=True) == wound(counts_as)


@pytest.mark.parametrize(("d6", "ongoing"), [(3, []), (4, [2]), (6, [2])])
def test_a_balanced_weapon_adds_1_when_aimed(d6, ongoing):
    ann = fighter(TORSO, weapon={"damage": 6, "balanced": True})
    assert bout(["10+3", 2, d6, 1, *MISS], ann).damage("bob") == [10 + 5, *ongoing]


@pytest.mark.parametrize(
    ("types", "target", "damage"),
    [
        ("slashing", {}, 5),
        ("fire", {}, 10),
        ("fire", {"resistant": True}, 5),
        ("fire", {"resistant": "fire"}, 5),
    ],
)
def test_a_monster_does_not_resist_fire_unless_it_says_so(types, target, damage):
    story = blows(HIT, {"damage": 10, "types": types}, {"monster": True, **target}, aim="torso")
    assert story.outcome["damage"] == damage


@pytest.mark.parametrize(("body_bonus", "damage"), [(True, 10), (False, 6)])
def test_printed_damage_is_final(body_bonus, damage):
    assert bout(HIT, fighter(TORSO, weapon={"damage": 6, "body_bonus": body_bonus})).damage("bob") == [damage]


@pytest.mark.parametrize(
    ("rate", "strike", "count"), [(1, "fast", 1), (3, "fast", 3), (3, "strong", 3), (3, "single", 1)]
)
def test_the_rate_of_fire_replaces_two_blows_and_the_strong_strike(rate, strike, count):
    story = blows(HIT * count, {"damage": 6, "rate_of_fire": rate}, strike=strike, aim="torso")
    assert story.outcome["damage"] == 6 * count


def test_regeneration_starts_a_turn_and_stops_at_the_maximum():
    told = bout([7, 2, *MISS * 2], fighter(TORSO), fighter(STILL, hp=50, regeneration=4))
    assert told.numbers(r"bob heals, to (\d+)") == [44, 48, 50]


def test_regeneration_lifts_the_wound_threshold():
    told = bout([*HIT, *MISS], fighter(TORSO, weapon=37), fighter(hp=50, regeneration=1))
    assert told.attacks("bob") == [18]


def test_the_fallen_do_not_regenerate():
    blue = {"bob": fighter(hp=10, regeneration=5), "cid": fighter()}
    told = brawl([*HIT, 1, 1, *MISS], {"ann": fighter(TORSO)}, blue, max_rounds=1)
    assert (told.outcome["bob.down"], "heals" in told) == (1, False)


def test_a_blade_oil_is_a_house_rule_on_the_weapon():
    oiled = {"damage": 6, "rules": {"damage_roll": "value + 5"}}
    assert blows(HIT, oiled, aim="torso").outcome["damage"] == 11


# ref, dex, body, will and spd; then HP, SP, attack and dodge
MONSTERS = {
    "nekker": ((5, 7, 3, 4, 6), 15, 0, 10, 11),
    "ghoul": ((6, 7, 6, 5, 6), 25, 0, 12, 12),
    "drowner": ((7, 7, 6, 4, 6), 25, 0, 13, 12),
    "werewolf": ((8, 8, 7, 5, 9), 60, 8, 17, 16),
    "griffin": ((10, 10, 15, 5, 6), 100, 8, 19, 17),
    "wyvern": ((10, 10, 10, 3, 7), 80, 10, 18, 16),
    "golem": ((10, 6, 13, 4, 4), 80, 20, 15, 14),
}
# dice, the flat part, accuracy, blows, and the state with its chance
WEAPONS = {
    ("nekker", 1): ("2d6", 0, 0, 1, None),
    ("ghoul", 1): ("3d6", 0, 0, 1, None),
    ("ghoul", 2): ("3d6", 2, -1, 1, ("bleeding", 25)),
    ("drowner", 1): ("3d6", 0, 0, 1, None),
    ("drowner", 2): ("3d6", 2, -1, 1, ("bleeding", 25)),
    ("werewolf", 1): ("4d6", 2, 0, 2, ("bleeding", 25)),
    ("werewolf", 2): ("5d6", 0, 0, 1, ("bleeding", 75)),
    ("griffin", 1): ("6d6", 0, 0, 2, None),
    ("griffin", 2): ("7d6", 2, 0, 1, ("bleeding", 50)),
    ("wyvern", 1): ("6d6", 0, 0, 2, None),
    ("wyvern", 2): ("7d6", 0, 0, 1, ("poisoned", 25)),
    ("wyvern", 3): ("5d6", 2, 0, 1, ("poisoned", 75)),
    ("golem", 1): ("8d6", 0, 0, 1, None),
}


@pytest.mark.parametrize("name", MONSTERS)
def test_a_monsters_sheet(name):
    (ref, dex, body, will, spd), hp, sp, _, dodge = MONSTERS[name]
    archer = fighter(TORSO | FAST, attack=dodge, ref=100, weapon={"damage": 24, "skill": "archery"})
    told = bout([*HIT, *HIT], archer, {"from": name}, distance=500, max_rounds=2)
    assert told.numbers(r"bob has initiative (\d+)") == [8 + ref]
    assert told.defenses("bob")[0] == dodge + 2
    assert f"bob takes {(24 - sp) // 2} damage, and goes from {hp} to" in told
    assert told.numbers(r"bob moves (\d+) m")[0] == 3 * spd
    punched = blows(HIT, {"damage": 0, "lethal": False}, {"from": name, "dodge": 14}, aim="torso")
    assert found(r"has (\d+) STA", punched) == [5 * ((body + will) // 2)]
    assert found(r"base (\d+)", blows([2, "10+9"], 1, {"from": name}, defense="reposition")) == [dex]


@pytest.mark.parametrize(("name", "number"), WEAPONS)
def test_a_monsters_weapon(name, number):
    dice, flat, accuracy, rate, state = WEAPONS[name, number]
    base = MONSTERS[name][3] + accuracy
    block = {"attacker": name, "weapon": number, "target": {"dodge": base, "hp": 500}, "aim": "torso"}
    story = replay([*HIT, 12, *["yes"] * bool(state), *MISS * (rate - 1)], ruleset="witcher", attack=block)
    assert (found(r"Base (\d+)", story), story.outcome["damage"]) == ([base] * rate, 12 + flat)
    assert f"    [{dice}: 12]" in story.lines
    states = [key for key in ("bleeding", "poisoned") if story.outcome.get(key)]
    assert [*zip(states, found(r"a chance of (\d+)%", story), strict=True)] == ([state] if state else [])


def test_the_golem_ablates_and_the_werewolf_regenerates():
    told = bout([*HIT, 12, 6, *MISS], {"from": "golem", "tactics": TORSO}, {"from": "werewolf", "dodge": 15})
    assert "golem_fist takes 3 more SP" in told
    told = bout([*HIT, *MISS], fighter(TORSO, weapon=24), {"from": "werewolf"})
    assert told.numbers(r"bob heals, to (\d+)") == [60 - (28 - 8) // 2 + 5]


@pytest.mark.parametrize(
    ("weapon", "target", "metric", "right"),
    [
        ({"damage": "6d6", "body_bonus": False}, {}, "damage", 15.768293),
        ({"damage": "3d6", "types": "fire"}, {"monster": True}, "damage", 8.681740),
        ({"damage": "d6", "stun": -2}, {"stun": 6}, "stunned", 0.472437),
    ],
)
def test_known_values(weapon, target, metric, right):
    attacker = {"attack": 14, "weapon": weapon, "body": 5 if weapon.get("body_bonus", True) else 13}
    block = {"attacker": attacker, "target": {"dodge": 10, "hp": 500, **target}, "aim": "torso"}
    # The known values leave out wounds, one of which can kill a target that would have been stunned.
    rulings = {"fumble_effects": False, "critical_wounds": False}
    keys = {"attack": block | {"strike": "single"}, "rulings": rulings}
    assert values(ruleset="witcher", **keys)[metric] == pytest.approx(right, abs=5e-7)


def warnings_of(kind, one, other="bandit"):
    fight = {"sides": {"red": {"ann": one}, "blue": {"bob": other}}}
    block = fight if kind == "fight" else {"attacker": one, "target": other}
    return " ".join(run(ruleset="witcher", **{kind: block}, method="sampled", trials=1).warnings)


@pytest.mark.parametrize("kind", ["fight", "attack"])
@pytest.mark.parametrize(
    ("armor", "warned"),
    [
        (["gambeson", "brigandine", "plate", "chain_coif", "armored_trousers"], False),
        (["gambeson", "double_woven_gambeson", "brigandine", "plate"], True),
        (["brigandine", "brigandine"], True),
        (["plate", {"torso": 15, "category": "heavy"}], True),
    ],
)
def test_too_many_layers_get_a_warning(kind, armor, warned):
    assert ("more layers than the book allows" in warnings_of(kind, "bandit", {"armor": armor})) == warned


@pytest.mark.parametrize(
    ("back", "flank", "warned"),
    [("ally", True, False), ("ally", False, True), ("wall", True, True), ("open", True, True)],
)
def test_a_narrow_sight_that_changes_nothing_gets_a_warning(back, flank, warned):
    helmed = {"armor": "great_helm", "back": back, "count": 2}
    assert ("'narrows_sight'" in warnings_of("fight", {"tactics": {"flank": flank}}, helmed)) == warned


@pytest.mark.parametrize(("strike", "warned"), [("strong", True), ("fast", False)])
def test_a_strong_strike_with_a_rate_of_fire_gets_a_warning(strike, warned):
    attack = run(
        ruleset="witcher", attack={"attacker": "ghoul", "strike": strike}, method="sampled", trials=1
    )
    for said in (
        " ".join(attack.warnings),
        warnings_of("fight", {"from": "ghoul", "tactics": {"strike": strike}}),
    ):
        assert ("makes no strong strike" in said) == warned


@pytest.mark.parametrize("kind", ["fight", "attack"])
@pytest.mark.parametrize(
    ("body", "keys", "warned"),
    [
        (13, {}, True),
        (3, {}, True),
        (5, {}, False),
        (13, {"body_bonus": True}, False),
        (13, {"body_bonus": False}, False),
    ],
)
def test_a_monsters_unstated_body_bonus_gets_a_warning(kind, body, keys, warned):
    monster = {"monster": True, "body": body, "weapon": {"damage": "6d6", **keys}}
    assert ("'body_bonus: false'" in warnings_of(kind, monster)) == warned


@pytest.mark.parametrize("name", MONSTERS)
def test_the_catalogs_monsters_get_no_warning(name):
    assert warnings_of("fight", name) == ""
