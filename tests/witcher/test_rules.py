"""Rules too rare for sampling to catch, on scripted dice. The critical table has a file of its own."""

import pytest

from witcher.scripted import MISS, bout, brawl, fighter

FAST = {"strike": "fast"}
EXTRA = {"extra_action": True}
FLANK = {"flank": True}
BLOCK = {"defense": "block"}
BOW = {"damage": 6, "skill": "archery"}
CLAWS = {"damage": 6, "skill": "melee", "unarmed": True}
FEEBLE = fighter(attack=0)
TORSO_HIT = [5, 2, 2]
STUNNING = [9, 2, 7, 8]


def reliability(told):
    return told.numbers(r"has (\d+) reliability")


@pytest.mark.parametrize("weapon", [6, BOW, CLAWS])
def test_a_fumble_of_5_only_subtracts(weapon):
    told = bout(["1+5", 2, *MISS, 2], fighter(weapon=weapon))
    assert (told.attacks("ann"), told.defenses("ann")) == ([11, 18], [25])


@pytest.mark.parametrize("weapon", [6, CLAWS])
def test_an_attack_fumbled_by_6_staggers_until_the_end_of_the_next_turn(weapon):
    told = bout(["1+6", 2, *MISS * 4], fighter(weapon=weapon))
    assert (told.attacks("ann"), told.defenses("ann")) == ([10, 16, 18], [23, 25])


def test_a_stuck_weapon_leaves_punches_until_an_action_frees_it():
    told = bout(["1+7", 2, *MISS * 3, 2], fighter(FAST))
    assert told.attacks("ann") == [9, 14, 18]
    assert len(told.attacks("bob")) == 2


@pytest.mark.parametrize(("wear", "attack"), [(9, 18), (10, 14)])
def test_an_attack_fumbled_by_8_costs_a_d10_of_reliability(wear, attack):
    assert bout(["1+8", 2, wear, 2], fighter(FAST)).attacks("ann") == [8, attack]


def test_an_attack_fumbled_by_9_is_a_single_unaimed_hit_on_oneself():
    told = bout(["1+9", 2, 1], fighter({"strike": "strong", "aim": "leg"}, armor=4))
    assert told.damage("ann") == [18]


@pytest.mark.parametrize(("weapon", "damage"), [(6, 10), (BOW, 6)])
@pytest.mark.parametrize("fumble", ["1+10+1", "1+10+10+5"])
def test_an_attack_fumbled_by_10_or_more_hits_an_ally_if_there_is_one(weapon, damage, fumble):
    red = {"amy": fighter(), "ann": fighter(weapon=weapon), "ava": fighter()}
    for draw, name in ((1, "amy"), (2, "ava")):
        assert brawl([*MISS, fumble, 2, draw, 2], red, {"bob": fighter()}).damage(name) == [damage]
    alone = bout([fumble, 2, *MISS], fighter(weapon=weapon), max_rounds=1)
    assert alone.outcome["red.damage_taken"] == 0


@pytest.mark.parametrize(("amount", "shots"), [(6, 2), (7, 2), (8, 1), (9, 1)])
def test_a_shot_fumbled_by_8_or_9_loses_a_round(amount, shots):
    told = bout([f"1+{amount}", 2, *MISS * (shots + 1)], fighter(weapon=BOW), max_rounds=2)
    assert told.attacks("ann") == [16 - amount, 18][:shots]


@pytest.mark.parametrize(("defense", "worn"), [("block", 1), ("parry", 0)])
@pytest.mark.parametrize(("amount", "roll"), [(6, 4), (9, 8)])
def test_a_guard_fumbled_by_6_or_9_costs_reliability(defense, worn, amount, roll):
    told = bout([2, f"1+{amount}", roll], FEEBLE, fighter({"defense": defense}))
    assert reliability(told)[-1] == 10 - worn - roll
    assert f"[{'2d6' if amount == 9 else 'd6'}: {roll}]" in told.text.replace("[1d6", "[d6")


def test_a_guard_fumbled_by_7_disarms():
    told = bout([2, "1+7", *[2, 2] * 2], fighter(FAST, attack=0), fighter(BLOCK, dodge=11))
    assert (told.defenses("bob"), told.attacks("bob")) == ([9, 13, 18], [])


@pytest.mark.parametrize("defense", ["block", "parry", "dodge", "reposition"])
@pytest.mark.parametrize(("save", "stunned"), [(7, False), (8, True)])
def test_a_defence_fumbled_by_8_floors_and_may_stun(defense, save, stunned):
    told = bout([2, "1+8", save], FEEBLE, fighter({"defense": defense}))
    assert "bob falls prone" in told
    assert ("bob is stunned" in told) == stunned


def test_a_guard_fumbled_by_10_or_more_hits_oneself():
    assert bout([2, "1+10+1", 7], FEEBLE, fighter(BLOCK)).damage("bob") == [5]


def test_a_dodge_fumbled_by_6_staggers_through_the_dodgers_turn():
    told = bout([2, "1+6", *MISS, 2, 2], FEEBLE, fighter(attack=0, modifier=5))
    assert (told.attacks("bob")[0], told.defenses("bob")) == (5, [10, 18])


@pytest.mark.parametrize("bob", [fighter(FLANK), fighter({**BLOCK, **FLANK}, weapon=CLAWS)])
def test_prone_hinders_until_the_move_which_leaves_no_flank(bob):
    told = bout([2, "1+7", 2, 2, 2], fighter(FAST, attack=0), bob)
    assert (told.defenses("bob"), told.attacks("bob")) == ([9, 16], [18])


@pytest.mark.parametrize(("fumble", "words"), [("1+9", "9 non-lethal damage"), ("1+10+1", "9 damage")])
def test_the_worst_unarmed_fumbles_land_on_the_head(fumble, words):
    dodging = bout([2, fumble, 5, 8], FEEBLE, fighter(armor=2))
    clawing = bout([fumble, 2, 5, 8], fighter(weapon=CLAWS, armor=2))
    for name, told in (("bob", dodging), ("ann", clawing)):
        assert all(f"{name} {event}" in told for event in ("falls prone", f"takes {words}", "is stunned"))


def test_a_fumbled_attack_that_still_hits_lands_first():
    assert bout(["1+7", 2, 2], fighter(attack=26)).damage("bob") == [10]


def test_only_the_first_defence_of_each_round_is_free():
    assert bout(MISS * 5, fighter(FAST)).stamina("bob") == [39, 38]


def test_a_defence_that_would_take_the_last_stamina_is_a_flat_10():
    told = bout([*MISS * 2, 2, 2], fighter({**FAST, **EXTRA}), fighter(sta=2))
    assert (told.defenses("bob"), told.damage("bob")) == ([25, 25], [10])


@pytest.mark.parametrize(("attack", "damage"), [(8, []), (9, [10])])
def test_no_defence_is_10_whatever_the_modifiers(attack, damage):
    told = bout([2, 2], fighter(FLANK, attack=attack - 3), fighter({"defense": "none"}))
    assert told.damage("bob") == damage


@pytest.mark.parametrize(("penalty", "attack"), [(True, 15), (False, 18)])
def test_the_extra_action_costs_3_stamina_and_may_be_at_minus_3(penalty, attack):
    told = bout([*MISS, 2], fighter(EXTRA), rulings={"extra_action_penalty": penalty})
    assert (told.attacks("ann"), told.stamina("ann")) == ([18, attack], [37])


@pytest.mark.parametrize(("sta", "reserve", "blows"), [(6, 0, 3), (7, 0, 4), (10, 5, 3), (11, 5, 4)])
def test_the_extra_action_keeps_the_last_point_and_the_reserve(sta, reserve, blows):
    told = bout(MISS * (blows + 2), fighter({**EXTRA, "stamina_reserve": reserve}, sta=sta), max_rounds=2)
    assert len(told.attacks("ann")) == blows


@pytest.mark.parametrize(("awareness", "attack"), [(4, 18), (5, 15)])
def test_a_feint_must_exceed_awareness_and_suffers_the_extra_actions_penalty(awareness, attack):
    ann = fighter({**FAST, **EXTRA, "feint": True}, deceit=19)
    assert bout([2, 9, *MISS, 5, awareness, 2], ann).attacks("ann") == [18, attack]


def test_each_melee_attacker_after_the_first_lowers_defence():
    red = {"amy": fighter(), "ann": fighter(weapon=BOW), "ava": fighter()}
    assert brawl(MISS * 5, red, {"bob": fighter()}).defenses("bob") == [25, 25, 24, 24]


@pytest.mark.parametrize(("amy", "rolls"), [(fighter(), [*STUNNING, 8]), (fighter(hp=5), [*TORSO_HIT, 8])])
def test_the_stunned_and_the_down_do_not_outnumber(amy, rolls):
    told = brawl([*MISS * 2, *rolls, *MISS], {"amy": amy, "ann": fighter()}, {"bob": fighter()})
    assert told.defenses("bob") == [25, 24, 25]


@pytest.mark.parametrize(
    ("bob", "allied", "rulings", "totals"),
    [
        ({}, False, {}, [21, 22]),
        ({}, False, {"rear_defense_penalty": False}, [21, 25]),
        ({}, False, {"turn_to_face": True}, [18, 25]),
        ({}, True, {"turn_to_face": True}, [21, 22]),
        ({"back": "wall"}, False, {}, [18, 25]),
        ({"back": "wall", "armor": "great_helm"}, True, {}, [18, 25]),
        ({"back": "ally"}, True, {}, [18, 25]),
        ({"back": "ally"}, False, {}, [21, 22]),
        ({"back": "ally", "armor": "great_helm"}, True, {}, [21, 22]),
    ],
)
def test_who_can_be_flanked(bob, allied, rulings, totals):
    blue = {"bob": fighter(**bob), **({"ben": fighter()} if allied else {})}
    told = brawl(MISS, {"ann": fighter(FLANK)}, blue, rulings)
    assert told.attacks("ann") + told.defenses("bob") == totals


def test_a_flanker_is_behind_only_its_first_target():
    told = brawl([2, 2, 2, 8, 2], {"ann": fighter({**FAST, **FLANK}, attack=13)},
                 {"bob": fighter(hp=5), "ben": fighter()})  # fmt: skip
    assert told.attacks("ann") == [18, 15]


def test_getting_a_weapon_back_leaves_the_move_for_a_flank():
    ann = fighter({**FLANK, **EXTRA, **BLOCK})
    told = brawl([2, "1+7", 2], {"bob": FEEBLE}, {"ann": ann})
    assert told.attacks("ann") == [16 + 3 - 3 + 2]


@pytest.mark.parametrize(("save", "defenses"), [(7, [18, 25]), (8, [18])])
def test_the_save_that_ends_a_stun_takes_the_turn(save, defenses):
    told = bout([*STUNNING, save, 2, *[9] * (save == 7)])
    assert told.defenses("bob") == defenses
    assert told.text.index("Round 2") < (told.text + "bob attacks").index("bob attacks")


@pytest.mark.parametrize(("save", "attacks"), [(7, [18]), (8, [])])
def test_a_hit_ends_a_stun_before_its_own_save(save, attacks):
    assert bout([*STUNNING, 2, 7, save, 2], fighter(FAST)).attacks("bob") == attacks


def test_a_stun_ends_the_attackers_chain():
    assert bout(["1+8", 2, 8], fighter({**FAST, **EXTRA}, weapon=CLAWS)).weapons("ann")[1:] == []


@pytest.mark.parametrize(("saves", "dead"), [((7, 6, 5), 0), ((7, 6, 6), 1)])
def test_death_saves_come_at_once_and_each_round_one_lower(saves, dead):
    first, second, third = saves
    rolls = [*TORSO_HIT, first, second, *MISS * 2, third, *MISS]
    told = brawl(rolls, {"ann": fighter()}, {"bob": fighter(hp=10), "ben": fighter()}, max_rounds=2)
    assert (told.outcome["bob.down"], told.outcome["bob.dead"]) == (1, dead)


def test_a_death_save_ignores_wounds_to_stun():
    told = bout(["10+2", 2, 12, 1, *TORSO_HIT, 7], fighter(FAST), fighter(hp=45))
    assert (told.outcome["bob.down"], told.outcome["bob.dead"]) == (1, 0)


def test_bleeding_out_costs_the_turn():
    told = bout(["10+2", 2, 9, 1, 7], bob=fighter(hp=17))
    assert (told.outcome["red.win"], told.attacks("bob")) == (1, [])


def test_the_knocked_out_make_no_death_save():
    told = bout([*TORSO_HIT, 6], fighter(weapon="punch"), fighter(sta=10))
    assert (told.outcome["bob.down"], told.outcome["bob.dead"]) == (1, 0)


def test_blocks_wear_out_the_shield_then_the_weapon_and_leave_a_dodge_and_punches():
    bob = fighter(BLOCK, shield=1, dodge=11, weapon={"damage": 6, "reliability": 2})
    told = bout([*MISS * 4, 2], fighter({**FAST, **EXTRA}), bob)
    assert (told.defenses("bob"), told.weapons("bob")) == ([25, 25, 25, 20], ["punch"])


@pytest.mark.parametrize(
    ("rolls", "bob"), [(TORSO_HIT, fighter(BLOCK)), (MISS, fighter(BLOCK, weapon=CLAWS))]
)
def test_a_failed_block_and_a_block_with_claws_cost_no_reliability(rolls, bob):
    assert reliability(bout(rolls, bob=bob)) == []


def test_a_parry_staggers_the_attacker_and_costs_no_reliability():
    told = bout([*MISS, 2], fighter(FAST), fighter({"defense": "parry"}))
    assert (told.attacks("ann"), told.defenses("bob"), reliability(told)) == ([18, 16], [22], [])


def test_accuracy_adds_to_attacks_only():
    told = bout([*MISS, 2], bob=fighter(BLOCK, weapon={"damage": 6, "accuracy": 2}))
    assert (told.defenses("bob"), told.attacks("bob")) == ([25], [20])


@pytest.mark.parametrize(
    ("defense", "shield", "total"), [("block", False, 20), ("parry", True, 20), ("block", True, 25)]
)
def test_only_a_shield_guards_against_arrows(defense, shield, total):
    bob = fighter({"defense": defense}, shield=shield, dodge=11)
    assert bout(MISS, fighter(weapon=BOW), bob).defenses("bob") == [total]


def test_a_bow_shoots_once_on_a_fast_strike_without_the_body_bonus():
    told = bout([*TORSO_HIT, *MISS], fighter(FAST, weapon=BOW), max_rounds=1)
    assert told.outcome["blue.damage_taken"] == 6


def test_a_crossbow_shoots_single_whatever_the_armor():
    ann = {"ref": 10, "attack": 16, "weapon": "hand_crossbow"}
    assert bout([*MISS, 2, "10+9"], ann, max_rounds=1).attacks("ann") == [19]


def test_recovering_takes_the_turn_and_stops_at_full_stamina():
    told = bout([*TORSO_HIT, 6, *MISS], fighter(weapon="punch"), fighter({"recover_below": 99}), max_rounds=2)
    assert (told.stamina("bob"), told.attacks("bob")) == ([30, 38, 40], [])


@pytest.mark.parametrize(("weapon", "attacks"), [(6, [16, 13]), (BOW, [18, 15])])
def test_actively_dodging_hinders_melee_only_and_makes_defences_free(weapon, attacks):
    told = bout(MISS * 2, fighter({"actively_dodge": "always"}), fighter(EXTRA, weapon=weapon), max_rounds=1)
    assert (told.attacks("bob"), told.stamina("ann"), told.attacks("ann")) == (attacks, [], [])


@pytest.mark.parametrize(("hp", "attacks"), [(12, [18]), (11, [])])
def test_the_wounded_dodge_actively_below_the_threshold(hp, attacks):
    bob = fighter({"actively_dodge": "when_wounded"}, hp=hp)
    assert bout([*TORSO_HIT, 2], bob=bob).attacks("bob") == attacks


def test_a_whole_turn_action_leaves_no_move_to_get_up():
    told = bout([2, "1+7", 2, 2], FEEBLE, fighter({"actively_dodge": "always"}))
    assert told.defenses("bob") == [9, 16]


def test_cover_is_neither_worn_nor_halved_and_armor_is_both():
    ann = fighter(FAST, weapon={"damage": 6, "improved_armor_piercing": True})
    assert bout(TORSO_HIT * 2, ann, fighter(cover=4, armor=6)).damage("bob") == [3, 4]


@pytest.mark.parametrize(("resistant", "damage"), [(False, 11), (True, 5)])
def test_resistant_true_halves_every_attack_even_silver_on_a_monster(resistant, damage):
    ann = fighter(weapon={"damage": 6, "silver": "d6"})
    assert bout([*TORSO_HIT, 1], ann, fighter(monster=True, resistant=resistant)).damage("bob") == [damage]
