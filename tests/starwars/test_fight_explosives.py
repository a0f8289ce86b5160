"""Grenades and heavy vehicles in a fight, with scripted dice."""

import pytest

from starwars.scripted_fights import attacked, fallen, fencer, gunner, idler, idlers, play, rolled, taken

STAYS = {"dive": "never"}
FAR, NEAR = 2 + 1, 2 + 1 + 2 + 2  # a standard grenade that rolls 1, then 2


def bomber(tactics=None, **keys):
    return idler(tactics, **{"athletics": 4, "grenades": {"standard_grenade": 1}, **keys})


def test_a_grenade_goes_off_on_the_throwers_next_turn():
    assert taken(play([4], {"a": bomber()}, {"x": idler(STAYS)})) == (0, 0)
    story = play([4, 1, 2], {"a": bomber()}, {"x": idler(STAYS)}, 2)
    assert (rolled(story), taken(story)) == ([6, 3, 3], (0, NEAR))


def test_a_throw_without_a_success_is_wasted():
    assert taken(play([0], {"a": bomber()}, {"x": idler(STAYS)}, 3)) == (0, 0)


def test_one_blast_serves_the_whole_line_less_armor_and_cover():
    line = {"v": idler(STAYS, armor=2), "w": idler(STAYS, cover=1), "x": idler(STAYS), "y": idler(STAYS)}
    story = play([1, 1, 2], {"a": bomber()}, line, 2, spacing=4)
    assert taken(story) == (0, NEAR - 2 + NEAR - 1 + FAR)


@pytest.mark.parametrize(("dive", "damage"), [("always", FAR), ("when_near", 2 * FAR), ("never", NEAR + FAR)])
def test_a_dive_moves_a_target_one_zone_out(dive, damage):
    story = play([1, 1, 2], {"a": bomber()}, idlers("xy", tactics={"dive": dive}), 2, spacing=8)
    assert taken(story) == (0, damage)


@pytest.mark.parametrize(
    ("cost", "rolls", "dice"),
    [("action", [1, 1, 2, 0], [6, 3, 3, 9]), ("free", [1, 0, 1, 2, 0], [6, 9, 3, 3, 9])],
)
def test_a_dive_costs_the_action_unless_ruled_free(cost, rolls, dice):
    story = play(rolls, {"a": bomber()}, {"x": gunner(9)}, 2, rulings={"dive_cost": cost})
    assert (rolled(story), taken(story)) == (dice, (0, FAR))


@pytest.mark.parametrize(("cost", "damage"), [("action", NEAR), ("free", FAR)])
def test_the_surprised_can_only_dive_for_free(cost, damage):
    story = play([1, 1, 2], {"a": bomber()}, {"x": idler(surprised=True)}, 2, rulings={"dive_cost": cost})
    assert taken(story) == (0, damage)


@pytest.mark.parametrize(("noticed", "damage"), [(0, NEAR), (1, FAR)])
def test_noticing_is_wits_and_composure(noticed, damage):
    story = play([1, noticed, 1, 2], {"a": bomber()}, {"x": idler(notices="on_a_roll", wits=3)}, 2)
    assert (rolled(story), taken(story)) == ([6, 5, 3, 3], (0, damage))


def test_whoever_never_notices_never_dives():
    assert taken(play([1, 1, 2], {"a": bomber()}, {"x": idler(notices="never")}, 2)) == (0, NEAR)


def test_a_grenade_outlives_its_thrower_and_can_draw_the_fight():
    story = play([1, 5, 1, 2], {"a": bomber(health=5)}, {"x": gunner(5, STAYS)}, 9)
    assert (fallen(story), story.outcome["draw"], story.outcome["timeout"]) == (["a", "x"], 1, 0)


def test_grenades_are_thrown_in_the_order_listed():
    grenades = {"small_grenade": 1, "thermal_detonator": 1}
    story = play([1, 0, 0, 1, 0, 0], {"a": bomber(grenades=grenades)}, {"x": idler(STAYS)}, 3)
    assert (rolled(story), taken(story)) == ([6, 2, 2, 6, 6, 6], (0, 2 + 8))


@pytest.mark.parametrize(
    ("when", "distance", "line", "dice"),
    [
        ("first", 21, "x", [4]),
        ("first", 80, "x", [2]),
        ("first", 81, "x", []),
        ("at_short_range", 20, "x", [6]),
        ("at_short_range", 21, "x", []),
        ("at_crowds", 0, "x", []),
        ("at_crowds", 0, "xy", [6]),
        ("never", 0, "xy", []),
    ],
)
def test_when_to_throw(when, distance, line, dice):
    story = play([0] * len(dice), {"a": bomber({"throw": when})}, idlers(line), distance=distance)
    assert rolled(story) == dice


@pytest.mark.parametrize(("reading", "damage"), [("scaled", 3 + 1), ("full", NEAR)])
def test_a_blast_on_a_group(reading, damage):
    right = {"x": idler(STAYS, scale="group")}
    assert taken(play([1, 1, 2], {"a": bomber()}, right, 2, rulings={"blasts_on_groups": reading})) == (
        0,
        damage,
    )


def test_a_launcher_primes_for_a_round_then_explodes_at_once():
    story = play([1, 1, 2], {"a": {"pool": 5, "weapon": "grenade_launcher"}}, {"x": idler(armor=1)}, 3)
    assert (rolled(story), taken(story)) == ([7, 2, 2], (0, 2 + 3 - 1))


@pytest.mark.parametrize(("every", "shots"), [(2, 4), (3, 3)])
def test_a_slow_weapon_fires_every_second_or_third_round(every, shots):
    right = {"x": fencer(tactics={"stance": "dodge"})}
    assert len(rolled(play([0] * shots, {"a": gunner(gun={"fires_every": every})}, right, 7))) == shots


def test_a_vehicles_area_attack():
    assert attacked(play([0] * 3, {"a": gunner(gun={"area": 8})}, idlers("wxyz"))) == list("wxy")


def test_a_vehicles_shell_has_no_automatic_successes():
    story = play([1, 1, 2], {"a": {"from": "walker", "initiative": 0}}, idlers("wxyz"))
    assert (rolled(story), taken(story)) == ([5, 5, 5], (0, 3 + 3 + 1))


@pytest.mark.parametrize(("weapon", "dice", "damage"), [("blaster_carbine", 7, 1), ("blaster_cannon", 7, 5)])
def test_plating_removes_successes_except_against_a_heavy_weapon(weapon, dice, damage):
    story = play(
        [5],
        {"a": {"pool": 5, "weapon": weapon}},
        {"x": idler(armor={"rating": 4, "removes_successes": True})},
    )
    assert (rolled(story), taken(story)) == ([dice], (0, damage))
