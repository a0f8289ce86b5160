"""Duels and deflection in a fight, with scripted dice."""

import pytest

from starwars.scripted_fights import attacked, fallen, fencer, gunner, idler, idlers, play, rolled, taken

AUTOMATIC = {"automatic": True}


def duel(rolls, left, right, rounds=1, **keys):
    return play(rolls, left, right, rounds, duel=True, **keys)


def sprayer(fire, pool=9):
    return gunner(pool, {"fire": fire}, bonus=3, gun=AUTOMATIC)


def test_a_duel_adds_weapon_dice_to_the_margin():
    story = duel([3, 1, 2], {"a": fencer(8, weapon="lightsaber")}, {"x": idler(block=4, defense=2)})
    assert (rolled(story), taken(story)) == ([6, 4, 5], (0, 4))


def test_only_attacks_on_the_listed_are_duels():
    story = play([0, 1, 0], {"a": fencer(8, block=3)}, {"x": fencer(7, block=4)}, duel=["x"])
    assert rolled(story) == [8, 4, 7]


def test_a_clinch_costs_both_their_next_action():
    story = duel([2, 2, 0, 1], {"a": fencer(8, block=3)}, {"x": fencer(7, block=4)}, 2)
    assert rolled(story) == [8, 4, 7, 3]


def test_the_clinched_still_block_and_clinches_do_not_stack():
    story = duel([1, 1, 1, 1, 0, 1], {"a": fencer(8, block=3), "b": fencer(9)}, {"x": fencer(7, block=4)}, 2)
    assert rolled(story) == [8, 4, 9, 4, 7, 3]


def test_the_clinched_may_punch():
    puncher = {"brawl": 4, "weapon": "energy_pike", "block": 4, "defense": 0, "tactics": {"clinch": "punch"}}
    story = duel([2, 2, 3, 1], {"a": fencer(8, block=3)}, {"x": puncher})
    assert (rolled(story), taken(story)) == ([8, 4, 6, 3], (2, 0))


def test_several_duellists_wear_down_defense_but_not_the_block():
    left = {"a": fencer(8), "b": fencer(8), "c": fencer(8)}
    assert rolled(duel([0, 1] * 3, left, {"x": idler(block=4, defense=2)})) == [6, 4, 7, 4, 8, 4]


def into_a_duel(rolls, shooter, target=None, partner=None, **keys):
    """After one blocked blow of `a` at `x`, the shooter fires at `x`."""
    left = {"a": fencer(8, **(partner or {})), "gun": shooter}
    story = duel([0, 1, *rolls], left, {"x": idler(block=4, **(target or {}))}, **keys)
    return rolled(story)[2:], taken(story)


def test_a_hit_into_a_duel_adds_the_weapon_dice():
    assert into_a_duel([2, 1], gunner(9, bonus=3), {"armor": 1}) == ([8, 3], (0, 3))


def test_a_miss_into_a_duel_sends_the_weapon_dice_at_the_partner():
    assert into_a_duel([0, 2], gunner(9, bonus=3), partner={"armor": 1, "defense": 3}) == ([9, 2], (2, 0))


def test_a_stray_with_no_dice_left_rolls_nothing():
    assert into_a_duel([0], gunner(9, bonus=3), partner={"armor": 3}) == ([9], (0, 0))


def test_a_stray_may_be_deflected():
    assert into_a_duel([0, 1, 2], gunner(9, bonus=3), partner={"deflect": 6}) == ([9, 6, 3], (0, 0))


def test_a_stray_costs_the_partner_one_defense():
    left = {"a": fencer(8, defense=3, block=2), "gun": gunner(9, bonus=3)}
    assert rolled(duel([0, 1, 0, 0, 0, 1], left, {"x": fencer(7, block=4)}))[-2] == 7 - 2


def test_a_shot_before_the_first_blow_is_ordinary():
    story = duel([0, 0, 1], {"gun": gunner(9, bonus=3), "a": fencer(8)}, {"x": idler(block=4)})
    assert rolled(story) == [12, 8, 4]


def test_a_duel_ends_when_neither_targets_the_other():
    left = {"a": fencer(8, {"target": "strongest"}), "gun": gunner(9, bonus=3)}
    story = duel([2, 0, 1, 0, 0, 1, 0], left, idlers("xy", block=4), 2)
    assert rolled(story) == [8, 4, 9, 3, 8, 4, 12]


@pytest.mark.parametrize(("draw", "hit"), [(1, "a"), (2, "b")])
def test_a_fair_draw_picks_the_partner_who_takes_the_stray(draw, hit):
    left = {"a": fencer(8), "b": fencer(8), "gun": gunner(9, bonus=3)}
    assert fallen(duel([0, 1, 0, 1, 0, draw, 7], left, {"x": idler(block=4)})) == [hit]


def test_a_force_users_defense_is_at_least_one_lower_against_a_shot_into_the_duel():
    target = idler({"deflect": "never"}, block=4, deflect=6, defense=3)
    story = duel([0, 0, 1, 1, 0, 0, 1], {"gun": gunner(9, bonus=3), "a": fencer(8)}, {"x": target}, 2)
    assert rolled(story)[:4] == [12 - 3, 8 - 2, 4, 9 - 2]


def test_a_shot_that_defense_does_not_meet_leaves_defense_whole():
    left = {"gun": gunner(9, bonus=3), "a": fencer(8)}
    story = duel([0, 0, 1, 1, 0, 0, 1], left, {"x": idler(block=4, defense=3)}, 2)
    assert rolled(story) == [12, 5, 4, 9, 3, 5, 4]


def test_one_shot_into_a_duel_wears_a_force_users_defense_by_one():
    target = idler({"deflect": "never"}, block=4, deflect=6, defense=3)
    story = duel([0, 0, 1, 1, 0, 0, 1], {"gun": gunner(9, bonus=3), "a": fencer(8)}, {"x": target}, 2)
    assert rolled(story)[-2] == 8 - 2


def test_autofire_into_a_duel_is_a_normal_attack_then_a_stray_hit_or_miss():
    assert into_a_duel([2, 1], sprayer("burst")) == ([13, 3], (1, 2))


def test_wide_fire_makes_full_attacks_on_partners_ahead_of_neighbours():
    left = {"a": fencer(8), "b": fencer(8), "gun": sprayer("wide_burst")}
    story = duel([0, 1, 0, 1, 0, 0, 0], left, idlers("xy", block=4))
    assert (attacked(story)[2:], rolled(story)[4:]) == (["x", "a", "b"], [11, 11, 11])


def test_wide_fire_has_no_range_penalty_at_either_duellist_close_by():
    left = {"x": idler(block=4), "gun": sprayer("wide_burst")}
    right = {"a": fencer(8, speed=60)}
    assert rolled(duel([0, 1, 0, 0], left, right, initiative=[1, 2, 3], distance=60))[2:] == [11, 11]


def test_wide_fire_has_the_range_penalty_at_both_duellists_far_away():
    dice, _ = into_a_duel([0, 0], sprayer("wide_burst"), partner={"speed": 60}, distance=60)
    assert dice == [11 - 2, 11 - 2]


def test_one_budget_serves_a_round_and_a_miss_costs_nothing():
    left = {name: gunner(9, bonus=3) for name in "abcd"}
    story = play([2, 0, 1, 1, 1], left, {"x": idler(deflect=6, defense=2)})
    assert (rolled(story), taken(story)) == ([6, 7, 8, 9, 12], (0, 1))


def test_the_budget_is_rolled_anew_each_round():
    assert rolled(play([5, 1, 5, 1], {"a": gunner(9)}, {"x": idler(deflect=6)}, 2)) == [6, 9, 6, 9]


def test_the_budget_counts_a_deflection_specialty_but_not_the_weapons():
    sheet = {"dexterity": 3, "weaponry": 4, "force_user": True, "weapon": "lightsaber", "speed": 0}
    for specialty, dice in [("specialty", 7), ("deflection_specialty", 8)]:
        assert (
            rolled(play([0, 0], {"a": gunner(9)}, {"x": {**sheet, specialty: True}}, distance=5))[0] == dice
        )


@pytest.mark.parametrize(
    ("shooter", "successes", "surcharges", "cost"),
    [
        (gunner(bonus=3), 2, "tiered", 1),
        (gunner(bonus=3), 3, "tiered", 2),
        (gunner(bonus=3), 4, "cumulative", 2),
        (gunner(bonus=3), 5, "tiered", 3),
        (gunner(bonus=3), 5, "cumulative", 4),
        (sprayer("burst"), 1, "tiered", 2),
        (sprayer("full_auto"), 1, "tiered", 2),
        ({"pool": 5, "weapon": "blaster_cannon"}, 1, "tiered", 2),
        (gunner(bonus=3, gun={"deflect_cost": 4}), 1, "tiered", 4),
        (gunner(bonus=3, scale="group"), 1, "tiered", 2),
        (gunner(bonus=3, scale="unit"), 3, "tiered", 4),
    ],
)
def test_what_deflecting_costs(shooter, successes, surcharges, cost):
    sides, rulings = ({"a": shooter}, {"x": idler(deflect=6)}), {"surcharges": surcharges}
    assert taken(play([cost, successes], *sides, rulings=rulings)) == (0, 0)
    assert taken(play([cost - 1, successes, 1], *sides, rulings=rulings))[1] >= successes + 1


@pytest.mark.parametrize(("reading", "second", "damage"), [("kept", 9, 3), ("lost", 12, 4)])
def test_a_budget_too_small_for_one_shot(reading, second, damage):
    left = {"a": gunner(9, bonus=3), "b": gunner(9, bonus=3)}
    story = play([1, 3, 0, 1], left, {"x": idler(deflect=6)}, rulings={"short_budget": reading})
    assert (rolled(story), taken(story)) == ([6, 9, 3, second], (0, damage))


@pytest.mark.parametrize(
    ("tactics", "scale"),
    [
        ({"deflect": "never"}, "individual"),
        ({"deflect_from": "formations"}, "individual"),
        ({"deflect_from": "individuals"}, "group"),
    ],
)
def test_an_undeflected_shot_still_meets_a_force_users_defense(tactics, scale):
    story = play([0], {"a": gunner(9, bonus=3, scale=scale)}, {"x": idler(tactics, deflect=6, defense=2)})
    assert rolled(story) == [10]


@pytest.mark.parametrize(("weapon", "second"), [("vibro_weapon", 12), ("energy_pike", 9)])
def test_an_improvised_weapon_costs_two_dice_and_needs_a_field_to_last(weapon, second):
    sheet = fencer(5, {"improvise": True}, weaponry=5, force_user=True, weapon=weapon, speed=0)
    story = play([4, 1, 0], {"a": gunner(9, bonus=3), "b": gunner(9, bonus=3)}, {"x": sheet}, distance=5)
    assert rolled(story) == [5, 9, second]


def knight(tactics=None, **keys):
    """Out of reach at any distance. Deflects and redirects with 7 dice."""
    sheet = {"dexterity": 3, "weaponry": 4, "force_user": True, "weapon": "lightsaber", "defense": 0}
    return {**sheet, "speed": 0, "tactics": {"redirect": True, **(tactics or {})}, **keys}


@pytest.mark.parametrize(("reading", "dice"), [("blaster", 3), ("deflecting_weapon", 5)])
def test_a_redirected_shot_meets_armor_and_adds_weapon_dice(reading, dice):
    left = {"a": gunner(9, bonus=3, armor=1, deflect=6, defense=3)}
    story = play([2, 1, 2, 1], left, {"x": knight()}, distance=5, rulings={"redirect_dice": reading})
    assert (rolled(story), taken(story)) == ([7, 9, 6, dice], (3, 0))


@pytest.mark.parametrize(
    ("shooter", "successes", "reserve", "needed"),
    [
        (gunner(), 1, 0, 2),
        (gunner(), 3, 0, 3),
        (gunner(), 5, 0, 5),
        (gunner(), 1, 2, 4),
        (sprayer("burst"), 1, 0, 3),
        (sprayer("full_auto"), 1, 0, 4),
        (gunner(scale="group"), 1, 0, 3),
        (gunner(gun={"deflect_cost": 4, "redirect_cost": 2}), 1, 0, 6),
    ],
)
def test_the_budget_that_redirecting_needs(shooter, successes, reserve, needed):
    sides = {"a": shooter}, {"x": knight({"redirect_reserve": reserve})}
    assert len(rolled(play([needed, successes, 0], *sides, distance=5))) == 3
    assert len(rolled(play([needed - 1, successes], *sides, distance=5))) == 2


def test_a_groups_shot_returns_as_an_individuals():
    story = play([3, 1, 3, 1], {"a": gunner(bonus=3, scale="group")}, {"x": knight()}, distance=5)
    assert taken(story) == (2, 0)


@pytest.mark.parametrize(("rolls", "dice"), [([2, 1], [7, 9]), ([3, 1, 0], [7, 9, 7])])
def test_protecting_lends_no_defense_and_makes_redirecting_dearer(rolls, dice):
    right = {"x": idler(), "y": knight({"deflect": "neighbours"}, defense=3)}
    story = play(rolls, {"a": gunner(9, bonus=3)}, right, distance=5)
    assert (rolled(story), taken(story)) == (dice, (0, 0))


def test_only_the_next_in_line_are_protected():
    right = {**idlers("xy"), "z": knight({"deflect": "neighbours"})}
    assert rolled(play([1], {"a": gunner(9, bonus=3)}, right, distance=5)) == [12]


def test_deflecting_first_costs_blocks_two_dice():
    story = duel([1, 0, 0, 1], {"gun": gunner(9), "a": fencer(8)}, {"x": idler(block=5, deflect=6)})
    assert rolled(story) == [6, 9, 8, 3]


def test_blocking_first_costs_the_budget_two_dice():
    assert into_a_duel([1, 1], gunner(9, bonus=3), {"deflect": 6}) == ([4, 9], (0, 0))


@pytest.mark.parametrize(
    ("budgets", "reserve", "damage"),
    [((2, 2), 0, (2, 0)), ((3, 2), 0, (0, 2)), ((2, 2), 1, (0, 0)), ((1, 0), 0, (0, 2))],
)
def test_a_stray_is_volleyed_until_one_cannot_pay_or_throws_it_away(budgets, reserve, damage):
    """The target has just spent nothing on a miss, and the partner receives the stray."""
    partner = {"deflect": 7, "tactics": {"volley": True, "volley_reserve": reserve}}
    target = {"deflect": 6, "tactics": {"volley": True}}
    assert into_a_duel([budgets[1], 0, budgets[0], 2], gunner(9, bonus=3), target, partner)[1] == damage


def test_a_deflected_shot_passed_to_a_partner_who_does_not_deflect_adds_its_weapon_dice():
    target = {"deflect": 6, "tactics": {"volley": True, "redirect": True}}
    assert into_a_duel([5, 2, 1], gunner(9, bonus=3), target) == ([4, 9, 3], (3, 0))
