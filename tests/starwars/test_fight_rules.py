"""Turns, wounds, Defense, the ground and formations, with scripted dice."""

import pytest

from starwars.scripted_fights import attacked, fallen, fencer, gunner, idler, idlers, play, rolled, taken

STUNNER = {"damage": "bashing"}
AUTOMATIC = {"automatic": True}


@pytest.mark.parametrize(
    ("initiative", "order"),
    [([5, 2], [4, 6]), ([5, 4], [6, 4]), ([5, 3], [6, 4])],
    ids=["ahead", "behind", "tied, to the higher modifier"],
)
def test_initiative_is_rolled_once_and_adds_the_modifier(initiative, order):
    story = play([0] * 4, {"a": gunner(4)}, {"b": gunner(6, initiative=2)}, 2, initiative)
    assert rolled(story) == order * 2


def test_a_full_tie_goes_to_a_fair_draw():
    orders = [rolled(play([0, 0], {"a": gunner(4)}, {"b": gunner(6)}, 1, [5, 5, draw])) for draw in (1, 2)]
    assert sorted(orders) == [[4, 6], [6, 4]]


@pytest.mark.parametrize(
    ("tactic", "rolls", "targets"),
    [
        ("first", [0, 0], "xx"),
        ("weakest", [0, 0], "yy"),
        ("strongest", [3, 0], "zx"),
        ("random", [3, 0, 2, 0], "zy"),
    ],
)
def test_each_target_tactic(tactic, rolls, targets):
    line = {"x": idler(health=7), "y": idler(health=5), "z": idler(health=9), "w": idler(health=5)}
    assert attacked(play(rolls, {"a": gunner(5, {"target": tactic})}, line, 2)) == list(targets)


def test_the_last_three_boxes_cost_dice_but_no_defense():
    story = play([4, 0, 1, 0, 1, 0], {"a": fencer(9)}, {"b": fencer(6, defense=2, health=7)}, 3)
    assert rolled(story) == [7, 6, 7, 5, 7, 4]


def test_a_lethal_track_ends_the_fight_at_once_and_overkill_counts():
    story = play([9], {"a": gunner()}, {"b": gunner()}, 5)
    assert (story.outcome["left.win"], story.outcome["rounds"], taken(story)) == (1, 1, (0, 9))


def test_time_runs_out_as_a_draw():
    outcome = play([], idlers("a"), idlers("b"), 2).outcome
    assert (outcome["draw"], outcome["timeout"], outcome["rounds"]) == (1, 1, 2)


def test_a_full_track_with_bashing_rolls_plain_stamina_each_turn():
    story = play([8, 1, 0, 0, 0], {"a": gunner(gun=STUNNER)}, {"b": gunner(7, stamina=3)}, 5)
    assert (rolled(story), fallen(story)) == ([5, 3, 4, 5, 3], ["b"])


def test_knockout_at_once_skips_the_roll():
    story = play([7], {"a": gunner(gun=STUNNER)}, {"b": gunner()}, rulings={"knockout": "at_once"})
    assert fallen(story) == ["b"]


@pytest.mark.parametrize(("rolls", "out"), [([7, 1], []), ([8], ["b"])])
def test_points_past_a_full_track_turn_bashing_lethal(rolls, out):
    assert fallen(play(rolls, {"a": gunner(gun=STUNNER)}, {"b": idler(health=4)})) == out


def test_defense_wears_down_in_melee_only_and_returns_each_round():
    left = {"a": fencer(8), "gun": gunner(9), "b": fencer(8), "c": fencer(8), "d": fencer(8)}
    assert rolled(play([0] * 10, left, {"x": idler(defense=2)}, 2)) == [6, 9, 7, 8, 8] * 2


def test_willpower_adds_three_dice_while_it_lasts():
    story = play([0] * 3, {"a": gunner(5, {"willpower": "attack"}, willpower=2)}, idlers("x"), 3)
    assert rolled(story) == [8, 8, 5]


def test_willpower_adds_two_defense_against_one_attack_a_round():
    target = idler({"willpower": "defense"}, defense=2, willpower=1)
    assert rolled(play([0] * 4, {"a": fencer(8), "b": fencer(8)}, {"x": target}, 2)) == [4, 7, 6, 7]


@pytest.mark.parametrize(("aim", "rounds"), [(1, 4), (2, 6), (3, 8)])
def test_aiming_takes_actions_before_each_shot(aim, rounds):
    story = play([0, 0], {"a": gunner(5, {"aim": aim})}, {"x": fencer(tactics={"stance": "dodge"})}, rounds)
    assert rolled(story) == [5 + aim] * 2


def test_all_out_adds_two_dice_and_costs_the_whole_rounds_defense():
    story = play([0, 0], {"a": fencer(8)}, {"b": fencer(4, {"stance": "all_out"}, defense=3)})
    assert rolled(story) == [8, 6]


def test_nobody_attacks_all_out_with_no_enemy_within_speed():
    story = play(
        [0],
        {"a": fencer(8, speed=20)},
        {"b": fencer(4, {"stance": "all_out"}, defense=3, speed=5)},
        initiative=[1, 9],
        distance=15,
    )
    assert rolled(story) == [5]


def test_dodge_takes_the_action_and_doubles_defense_before_it_wears():
    story = play([0, 0], {"a": fencer(9), "b": fencer(9)}, {"x": fencer(5, {"stance": "dodge"}, defense=3)})
    assert rolled(story) == [3, 4]


def test_the_hurt_dodge_from_the_next_round():
    story = play([5, 0, 0], {"a": fencer(9)}, {"x": fencer(5, {"stance": "dodge_when_hurt"}, defense=3)}, 2)
    assert rolled(story) == [6, 4, 3]


def test_the_surprised_lose_an_action_and_a_rounds_defense():
    story = play([0] * 3, {"a": fencer(9)}, {"x": fencer(4, defense=3, surprised=True)}, 2)
    assert rolled(story) == [9, 6, 4]


@pytest.mark.parametrize(("distance", "dice"), [(50, 9), (51, 7), (100, 7), (101, 5), (200, 5), (205, 5)])
def test_range_bands(distance, dice):
    assert rolled(play([0], {"a": gunner(9)}, idlers("x"), distance=distance)) == [dice]


def test_concealment_and_being_under_fire_hamper_only_shots():
    left = {"a": gunner(9, under_fire=1, modifier=2), "b": fencer(9, modifier=-1)}
    assert rolled(play([0, 0], left, {"x": idler(concealment=3)})) == [7, 8]


@pytest.mark.parametrize(("distance", "blows"), [(10, 3), (11, 2), (30, 2), (31, 1), (51, 0)])
def test_melee_closes_at_speed_or_twice_that_without_attacking(distance, blows):
    assert len(rolled(play([0] * blows, {"a": fencer(speed=10)}, idlers("x"), 3, distance=distance))) == blows


def test_a_charge_shortens_the_range_for_the_enemy():
    story = play([0, 0], {"a": fencer(speed=10)}, {"x": gunner(9)}, 2, distance=80)
    assert rolled(story) == [7, 9]


@pytest.mark.parametrize(
    ("count", "size", "formed"),
    [
        (9, 8, ["Group of 5", "Group of 4"]),
        (8, 8, ["Group of 8"]),
        (24, 20, ["Unit of 12", "Unit of 12"]),
        (2, 8, [None, None]),
        (5, 3, ["Group of 3", None, None]),
    ],
)
def test_people_form_evenly_into_as_few_formations_as_fit(count, size, formed):
    initiative = range(10, 9 - len(formed), -1)
    story = play([], {"a": idler(count=count, group_size=size)}, idlers("x"), initiative=initiative)
    names = [line.split(" rolls initiative")[0] for line in story.lines if " rolls initiative" in line][:-1]
    assert [name[:-1].split("(")[1] if "(" in name else None for name in names] == formed


@pytest.mark.parametrize(
    ("attacker", "target", "attacks", "damage"),
    [
        ("individual", "group", 1, 3),
        ("individual", "unit", 1, 2),
        ("group", "individual", 2, 12),
        ("group", "group", 1, 6),
        ("group", "unit", 1, 3),
        ("unit", "individual", 4, 12),
        ("unit", "group", 2, 12),
        ("unit", "unit", 1, 6),
    ],
)
def test_scale_sets_the_targets_and_the_damage(attacker, target, attacks, damage):
    story = play([6] * attacks, {"a": gunner(scale=attacker)}, idlers("vwxyz", scale=target))
    assert (attacked(story), taken(story)) == (list("vwxyz"[:attacks]), (0, attacks * damage))


def test_further_attacks_keep_to_the_first_targets_scale_or_are_lost():
    line = {"x": idler(), "y": idler(scale="group"), "z": idler()}
    story = play([0, 0], {"a": gunner(5, {"willpower": "attack"}, scale="unit")}, line)
    assert (attacked(story), rolled(story)) == (["x", "z"], [8, 5])


def test_a_destroyed_group_is_all_down_and_a_third_dying():
    outcome = play([14], {"a": gunner()}, {"x": gunner(count=6, group_size=6)}).outcome
    assert (outcome["left.win"], outcome["x.down"], outcome["x.dying"]) == (1, 6, 6)  # dying counts thirds


def test_a_character_inside_a_group_waits_then_takes_a_third_and_fights_on():
    right = {"x": gunner(4, scale="group"), "boss": gunner(9, inside="x", health=5)}
    story = play([0, 0, 14, 0], {"a": gunner()}, right, 2)
    assert (rolled(story), fallen(story), taken(story)) == ([5, 4, 5, 8], ["x"], (0, 7 + 3))


def test_a_character_may_lend_the_group_its_sheet():
    right = {"x": gunner(4, scale="group"), "boss": gunner(9, {"lend_sheet": True}, inside="x", armor=2)}
    assert rolled(play([0, 0], {"a": gunner()}, right)) == [3, 9]


def around_the_middle(**keys):
    return {name: idler(**{"health": 10 if name == "v" else 20, **keys}) for name in "stuvwxy"}


@pytest.mark.parametrize(
    ("fire", "spacing", "targets", "dice"),
    [
        ("burst", 2, "v", 8),
        ("full_auto", 2, "v", 9),
        ("wide_burst", 9, "uvw", 6),
        ("wide_auto", 2, "tuvwx", 5),
        ("wide_auto", 5, "uvw", 5),
        ("wide_auto", 6, "v", 5),
    ],
)
def test_autofire_rolls_for_each_target_that_it_covers(fire, spacing, targets, dice):
    shooter = gunner(7, {"fire": fire, "target": "weakest"}, gun=AUTOMATIC)
    story = play([0] * len(targets), {"a": shooter}, around_the_middle(), spacing=spacing)
    assert (sorted(attacked(story)), rolled(story)) == (list(targets), [dice] * len(targets))


def test_the_fallen_leave_gaps_in_the_line():
    left = {"a": gunner(5, {"target": "weakest"}), "b": gunner(5, {"fire": "wide_burst"}, gun=AUTOMATIC)}
    assert attacked(play([4, 0], left, {"x": idler(), "y": idler(health=4), "z": idler()})) == ["y", "x"]


def test_a_flamethrower_covers_six_metres_and_cannot_be_deflected():
    torch = {"pool": 5, "weapon": "flamethrower", "tactics": {"target": "weakest"}}
    story = play([1, 2, 3], {"a": torch}, around_the_middle(deflect=9), distance=10)
    assert (sorted(attacked(story)), rolled(story), taken(story)) == (list("uvw"), [7, 7, 7], (0, 6))


NETTER = {"pool": 5, "weapon": "net_launcher"}


@pytest.mark.parametrize(
    ("rolls", "cornered", "dice"),
    [
        ([0, 0, 0], False, [7, 6, 9]),
        ([2, 3, 0, 0], False, [7, 3, 6, 9]),
        ([2, 2, 0], False, [7, 3, 6]),
        ([2, 1, 0, 0], False, [7, 3, 8, 5]),
        ([2, 3, 0, 0], True, [7, 3, 8, 5]),
    ],
    ids=["missed", "jumps clear", "loses an action", "caught", "cornered"],
)
def test_a_net_meets_dexterity_and_athletics(rolls, cornered, dice):
    target = fencer(9, defense=2, athletics=1, brawl=3, cornered=cornered)
    story = play(rolls, {"a": {**NETTER, "defense": 0}, "b": fencer(8)}, {"x": target})
    assert (rolled(story), taken(story)) == (dice, (0, 0))


def test_the_caught_struggle_until_a_success():
    story = play([2, 0, 0, 0, 1, 0, 0], {"a": NETTER}, {"x": gunner(9, athletics=1, brawl=3, armor=2)}, 3)
    assert rolled(story) == [7, 3, 5, 7, 5, 7, 9]


def test_a_net_does_nothing_to_a_formation():
    assert rolled(play([0], {"a": NETTER}, {"x": gunner(9, scale="group")})) == [9]
