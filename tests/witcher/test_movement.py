"""Distance, range, facing and the blows of a fast strike, on scripted dice."""

import re

import pytest

from asking import replay
from tenagain import InputError
from witcher.scripted import MISS, bout, brawl, fighter

BOW = {"damage": 6, "skill": "archery", "range": 100}
KNIFE = {"name": "knife", "damage": 6, "skill": "athletics", "range": 20}
SWORD, AXE = {"name": "sword", "damage": 6}, {"name": "axe", "damage": 9}
FAST, FLANK = {"strike": "fast"}, {"flank": True}
STILL = {"actively_dodge": "always"}


def moves(told, name):
    return told.numbers(rf"{name} moves (\d+) m")


def targets(told, name):
    return re.findall(rf"{name} attacks (\w+)", told.text)


def shot(rolls, weapon, attacker=None, **keys):
    attacker = {"attack": 16, "weapon": weapon, **(attacker or {})}
    block = {"attacker": attacker, "target": {"dodge": 16, "block": 16, "weapon": 6}, "strike": "single"}
    return replay(rolls, ruleset="witcher", attack=block | keys)


def totals(story):
    return [int(total) for total in re.findall(r"making (\d+)", "\n".join(story.lines))]


@pytest.mark.parametrize(
    ("distance", "metres", "blows"),
    [(7, [7], 2), (8, [8], 1), (21, [21], 1), (28, [21, 7], 1), (29, [21, 8], 0)],
)
def test_a_move_is_spd_and_a_run_takes_the_turn(distance, metres, blows):
    told = bout(MISS * blows, fighter(spd=7), fighter(STILL), distance=distance, max_rounds=2)
    assert (moves(told, "ann"), len(told.attacks("ann"))) == (metres, blows)


def test_both_sides_close_the_same_gap():
    told = bout(MISS, fighter(spd=5), fighter(spd=4), distance=19, max_rounds=1)
    assert (moves(told, "ann"), moves(told, "bob"), told.attacks("bob")) == ([15], [4], [18])


def test_a_run_leaves_no_extra_action():
    told = bout([], fighter({"extra_action": True}), fighter(STILL), distance=6, max_rounds=1)
    assert (moves(told, "ann"), told.stamina("ann")) == ([6], [])


def test_closing_in_leaves_no_move_for_flanking():
    assert bout(MISS * 3, fighter(FLANK), distance=5).attacks("ann") == [18, 21]


@pytest.mark.parametrize(
    ("wound", "spd"),
    [
        ([9, 2, 2, 1], 12 - 2),
        (["10+5", 2, 2, 1], 12 // 4),
        (["10+5", 2, 6, 1], 12 - 3),
        (["10+7", 2, 9, 1, 1], 3),
    ],
)
def test_wounds_slow_a_run(wound, spd):
    archer = fighter(weapon={**BOW, "range": 400})
    assert moves(bout(wound, archer, fighter(spd=12), distance=100, max_rounds=1), "bob") == [3 * spd]


@pytest.mark.parametrize(
    ("distance", "modifier"), [(0, 0), (25, 0), (26, -2), (50, -2), (51, -4), (100, -4), (101, -6), (200, -6)]
)
def test_the_range_bands(distance, modifier):
    assert totals(shot(MISS, BOW, distance=distance))[0] == 16 + modifier + 2


def test_nothing_is_shot_past_twice_the_range():
    with pytest.raises(InputError, match="does not reach 201 m"):
        shot(MISS, BOW, distance=201)
    told = bout(MISS, fighter(weapon=BOW), fighter(STILL), distance=204, max_rounds=1)
    assert (moves(told, "ann"), told.attacks("ann")) == ([4], [16 - 6 + 2])


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_each_turn_of_aiming_adds_one_to_one_shot(turns):
    archer = fighter({"aim_turns": turns, "extra_action": True}, weapon=BOW)
    told = bout(MISS * 2, archer, fighter(STILL), max_rounds=turns + 1)
    assert told.attacks("ann") == [16 + turns + 2, 16 - 3 + 2]


@pytest.mark.parametrize(("weapon", "turns", "cause"), [(BOW, 4, "limit of 3"), (SWORD, 1, "only a shot")])
def test_aiming_has_its_limits(weapon, turns, cause):
    with pytest.raises(InputError, match=cause):
        bout([], fighter({"aim_turns": turns}, weapon=weapon))


def test_a_throw_takes_dex_and_athletics_and_no_body_bonus():
    thrower = {"attack": None, "ref": 2, "dex": 9, "body": 13, "skills": {"athletics": 6}}
    story = shot([9, 2], KNIFE, thrower, aim="torso")
    assert (totals(story)[0], story.outcome["damage"]) == (9 + 6 - 1 + 9, 6)


@pytest.mark.parametrize(("defense", "total"), [("parry", 16 - 5 + 9), ("block", 16 + 9)])
def test_a_thrown_weapon_can_be_parried_and_blocked(defense, total):
    assert totals(shot(MISS, KNIFE, defense=defense))[1] == total


def test_a_leg_wound_hampers_a_throw():
    assert bout([9, 2, 2, 1, *MISS], bob=fighter(weapon=KNIFE)).attacks("bob") == [16 - 2 + 2]


@pytest.mark.parametrize(("flanks", "attack"), [(False, 18), (True, 21)])
def test_whoever_circles_has_left_the_wall(flanks, attack):
    told = bout(MISS * 2, fighter({"flank": flanks}, back="wall"), fighter(FLANK))
    assert told.attacks("bob") == [attack]


def test_whoever_circles_has_left_the_ally():
    red = {"ann": fighter(FLANK, back="ally"), "amy": fighter(STILL)}
    assert brawl(MISS * 2, red, {"bob": fighter(FLANK)}).attacks("bob") == [21]


def test_a_flanker_is_back_at_the_wall_on_a_turn_without_circling():
    tiring = fighter(FLANK | {"extra_action": True, "recover_below": 40}, back="wall")
    assert bout(MISS * 4, tiring, fighter(FLANK)).attacks("bob") == [21, 18]


def test_a_hunter_cannot_both_flank_and_keep_the_wall():
    hunter = {"from": "witcher", "back": "wall", "tactics": FLANK}
    bandits = {"from": "bandit", "count": 3, "tactics": FLANK}
    two_more_initiatives, first_bandit = [6, 4], 1
    rolls = [*two_more_initiatives, first_bandit, *[2, "10+9"] * 2, *MISS]
    told = brawl(rolls, {"hunter": hunter}, {"bandits": bandits})
    assert (told.attacks("hunter"), told.attacks("bandits 1")) == ([17 + 3 + 2] * 2, [12 + 3 + 2])


@pytest.mark.parametrize(
    ("ruling", "attacks", "defenses"), [("all", [21, 21], [22, 22]), ("first", [21, 18], [22, 25])]
)
def test_the_target_may_turn_after_one_blow_from_behind(ruling, attacks, defenses):
    told = bout(MISS * 2, fighter(FAST | FLANK), rulings={"rear_blows": ruling})
    assert (told.attacks("ann"), told.defenses("bob")) == (attacks, defenses)


@pytest.mark.parametrize(("tactic", "struck"), [("same", ["bob", "bob"]), ("another", ["bob", "cid"])])
def test_the_second_blow_may_go_to_another(tactic, struck):
    red = {"ann": fighter(FAST | {"second_target": tactic})}
    assert targets(brawl(MISS * 2, red, {"bob": fighter(), "cid": fighter()}), "ann")[:2] == struck


def test_with_nobody_else_the_second_blow_stays():
    told = bout(MISS * 2, fighter(FAST | {"second_target": "another"}))
    assert targets(told, "ann") == ["bob", "bob"]


def test_the_second_blow_may_have_its_own_aim():
    told = bout([4, 2, 9, 2], fighter(FAST | {"aim": "torso", "second_aim": "head"}))
    assert (told.attacks("ann"), told.damage("bob")) == ([16 - 1 + 4, 16 - 6 + 9], [10, 30])


def test_the_second_blow_may_be_a_punch():
    told = bout(MISS * 2, fighter(FAST | {"second_weapon": "punch"}, weapon=SWORD))
    assert (told.weapons("ann"), told.attacks("ann")) == (["sword", "punch"], [18, 12 + 2])


@pytest.mark.parametrize(
    ("tactics", "damage"),
    [
        ({}, [10, 10]),
        ({"weapon": "axe"}, [13, 13]),
        ({"second_weapon": "axe"}, [10, 13]),
        ({"weapon": 2, "second_weapon": 1}, [13, 10]),
        ({"weapon": 1, "second_weapon": 2}, [10, 13]),
    ],
)
def test_weapons_are_chosen_by_name_or_number(tactics, damage):
    ann = fighter(FAST | {"aim": "torso"} | tactics, weapons=[SWORD, AXE])
    del ann["weapon"]
    assert bout([5, 2, 5, 2], ann).damage("bob") == damage


@pytest.mark.parametrize("tactic", ["weapon", "second_weapon"])
def test_a_weapon_that_is_not_carried_is_refused(tactic):
    with pytest.raises(InputError, match="among the character's 'weapons'"):
        bout([], fighter({tactic: "mace"}))


def test_a_second_weapon_that_sticks_is_left():
    told = bout(
        [*MISS, "1+7", 9, *MISS * 3], fighter(FAST | {"second_weapon": 2}, weapon=SWORD, weapons=[SWORD, AXE])
    )
    assert told.weapons("ann") == ["sword", "axe", "sword", "sword"]
