"""Whom blasts and nets reach, vehicles, blades against shots, and what formations leave, on scripted dice."""

import pytest

from asking import replay, run, values
from starwars.scripted_fights import attacked, fencer, gunner, idler, idlers, play, rolled, taken

STAYS, EVERYONE = {"dive": "never"}, {"blasts_hit": "everyone"}
FAR, NEAR = 2 + 1, 2 + 1 + 2 + 2  # a standard grenade that rolls 1, then 2
SHELL = {"launches": "small_grenade"}
ANY_BLADE = {"defense_against_shots": "any_blade"}


def bomber(tactics=None, **keys):
    return idler(tactics, **{"athletics": 4, "grenades": {"standard_grenade": 1}, **keys})


@pytest.mark.parametrize(("distance", "each"), [(0, NEAR), (4, NEAR), (5, FAR), (8, FAR), (9, 0)])
def test_a_blast_may_hit_its_own_side_by_their_gap_to_the_target(distance, each):
    lines = {"a": bomber(), "b": idler(STAYS)}, {"x": idler(STAYS)}
    assert taken(play([1, 1, 2], *lines, 2, distance=distance, rulings=EVERYONE)) == (2 * each, NEAR)
    assert taken(play([1, 1, 2], *lines, 2, distance=distance)) == (0, NEAR)


def test_allies_dive_and_the_thrower_has_no_turn_in_which_to():
    story = play(
        [1, 1, 2, 0], {"a": bomber({"aim": 0}), "b": idler()}, {"x": idler(STAYS)}, 2, rulings=EVERYONE
    )
    assert (taken(story), attacked(story)) == ((NEAR + FAR, NEAR), ["x"])


@pytest.mark.parametrize("throw", ["at_crowds", "at_short_range"])
@pytest.mark.parametrize(("distance", "rulings", "throws"), [(8, EVERYONE, 0), (9, EVERYONE, 1), (8, {}, 1)])
def test_only_the_rash_throw_at_their_own_side(throw, distance, rulings, throws):
    story = play(
        [0] * throws, {"a": bomber({"throw": throw})}, idlers("xy"), distance=distance, rulings=rulings
    )
    assert rolled(story) == [6] * throws


def test_a_shell_can_end_both_sides():
    story = play([1, 1, 1], {"a": gunner(gun=SHELL, health=4)}, {"x": idler(health=4)}, rulings=EVERYONE)
    assert (story.outcome["draw"], story.outcome["timeout"]) == (1, 0)


@pytest.mark.parametrize(
    ("one", "keys", "rulings", "warned"),
    [
        (bomber(), {"distance": 8}, {}, True),
        (bomber(), {"distance": 9}, {}, False),
        (bomber(), {}, {}, False),
        (bomber(), {"distance": 8}, EVERYONE, False),
        (bomber({"throw": "never"}), {"distance": 8}, {}, False),
        (gunner(gun=SHELL), {"distance": 6}, {}, True),
    ],
)
def test_sparing_those_who_stand_in_the_radius_gets_a_warning(one, keys, rulings, warned):
    fight = {"sides": {"left": {"a": one}, "right": {"x": idler()}}, **keys}
    assert (
        any("'blasts_hit'" in said for said in run(fight=fight, rulings=rulings, trials=1).warnings) == warned
    )


@pytest.mark.parametrize(
    ("placing", "rolls", "dice", "damage"),
    [(True, [0], [5], 0), (True, [3, 1, 2], [5, 2, 2], 5), (False, [1, 2], [2, 2], 5)],
)
def test_a_shell_may_need_no_roll_to_place(placing, rolls, dice, damage):
    story = play(rolls, {"a": gunner(gun=SHELL)}, {"x": idler()}, rulings={"placing_roll": placing})
    assert (rolled(story), taken(story)) == (dice, (0, damage))


def test_a_thrown_grenade_always_needs_one():
    assert rolled(play([0], {"a": bomber()}, {"x": idler()}, 2, rulings={"placing_roll": False})) == [6]


def test_an_unrolled_shell_is_a_blast():
    shell = values(attack={"attacker": {"weapon": "grenade_launcher"}}, rulings={"placing_roll": False})
    assert shell["damage"] == pytest.approx(2 + 4 / 3)


@pytest.mark.parametrize(("vehicle", "shots", "damage"), [(False, 1, FAR), (True, 2, NEAR)])
def test_a_vehicle_cannot_dive_and_so_keeps_its_action(vehicle, shots, damage):
    rolls = [1, *[0] * (shots - 1), 1, 2, 0]
    story = play(rolls, {"a": bomber()}, {"x": gunner(vehicle=vehicle, health=20)}, 2)
    assert (len(attacked(story)), taken(story)) == (shots, (0, damage))


def test_the_walker_is_a_vehicle():
    blast = {"explosive": "heavy_grenade", "target": "walker", "zone": "near"}
    stays, dives = (run(blast=blast | {"dive": dive}) for dive in (False, True))
    assert dives.wide().damage[0] == stays.wide().damage[0] == pytest.approx(6 + 6 / 3 - 3)
    assert dives.warnings == ["A vehicle cannot dive, so 'dive' changes nothing."]


@pytest.mark.parametrize(("area", "covered"), [(0, "v"), (4, "vw"), (8, "vwx")])
def test_a_net_goes_at_everyone_in_its_area(area, covered):
    story = play([0] * len(covered), {"a": gunner(gun={"net": True, "area": area})}, idlers("vwxy"))
    assert attacked(story) == [*covered]


def test_each_one_under_a_net_rolls_against_it():
    line = {name: gunner(7, athletics=2, brawl=1) for name in "xyz"}
    caught, tangled, free = [2, 1], [2, 2], [2, 3]
    story = play([*caught, *tangled, *free, 0, 0], {"a": gunner(gun={"net": True, "area": 8})}, line)
    assert rolled(story) == [5, 4] * 3 + [3, 7]  # then x struggles, y loses the action, and z shoots


@pytest.mark.parametrize(
    ("weapon", "force_user", "usual", "any_blade"),
    [
        ("lightsaber", True, 4, 4),
        ("vibro_weapon", True, 7, 4),
        ("energy_pike", True, 7, 4),
        ("vibro_weapon", False, 7, 7),
        ("blaster_carbine", True, 7, 7),
        ("none", True, 7, 7),
    ],
)
def test_what_a_force_user_must_hold_for_defense_to_meet_shots(weapon, force_user, usual, any_blade):
    tactics = {"deflect": "never"} if force_user else {}
    target = {"weapon": weapon, "force_user": force_user, "defense": 3, "tactics": tactics}
    for rulings, dice in (({}, usual), (ANY_BLADE, any_blade)):
        assert rolled(play([0, 0], {"a": gunner(7)}, {"x": target}, rulings=rulings))[0] == dice


def test_a_ruined_blade_meets_no_more_shots():
    blade = fencer(5, {"improvise": True}, weapon="vibro_weapon", force_user=True, weaponry=4, defense=3)
    story = play([2, 1, 0, 0], {"a": gunner(7), "b": gunner(7)}, {"x": blade}, rulings=ANY_BLADE)
    assert rolled(story)[:3] == [2 + 4 - 2, 7 - 3, 7]


@pytest.mark.parametrize(
    ("attacker", "target", "kept", "dropped"),
    [("individual", "group", 3, 2), ("individual", "unit", 2, 2), ("group", "unit", 3, 3)],
)
def test_only_a_groups_remainder_can_be_dropped(attacker, target, kept, dropped):
    attack = {"attacker": gunner(scale=attacker), "target": {"scale": target}}
    for ruling, damage in (("bashing", kept), ("dropped", dropped)):
        assert replay([5], attack=attack, rulings={"odd_damage": ruling}).outcome["damage"] == damage


@pytest.mark.parametrize(("count", "share"), [(1, 1 / 3), (2, 1 / 6)])
def test_a_destroyed_formation_is_a_third_each_dying_badly_hurt_and_routed(count, share):
    killer = gunner(100, {"target": "first"}, initiative=50)
    squads = idler(scale="group", count=count, health=1)
    seen = values(
        fight={"sides": {"left": {"a": killer}, "right": {"x": squads}}, "max_rounds": 1}, trials=50
    )
    assert [seen[f"x.{fate}"] for fate in ("dying", "badly_hurt", "routed")] == pytest.approx([share] * 3)
    assert not {"a.badly_hurt", "a.routed"} & {*seen}


@pytest.mark.parametrize(
    ("budget", "rolls", "damage"),
    [(3, [2], (0, 1 + 2)), (4, [], (0, 0)), (5, [], (0, 0)), (6, [1, 1], (2, 0))],
)
def test_a_turbolaser_costs_4_to_deflect_and_2_more_to_redirect(budget, rolls, damage):
    knight = idler({"redirect": True}, deflect=9)
    story = play([budget, 1, *rolls], {"a": {"pool": 5, "weapon": "turbolaser"}}, {"x": knight})
    assert taken(story) == damage
