"""Targets by name, standing one's ground, and the distance in formulas."""

import pytest

from asking import run, setup_of, values
from tenagain import InputError
from tenagain.dice.narrated import TrialRolls
from tenagain.engine.narrate import narrate

# Nothing is rolled, and turns go by file order.
SURE = {
    "sheet": {"hp": 1, "blow": 0},
    "health": "hp",
    "actions": {"strike": {"target": "enemy", "do": "target.hp -= me.blow"}},
}
CROWD = {"weak": {}, "b": {}, "pair": {"count": 2}, "giant": {"hp": 9}}
GAMES = {
    "starwars": ({"weapon": "small_melee", "pool": 6}, {"weapon": "small_melee", "pool": 4}, 100),
    "witcher": ({"from": "witcher"}, {"from": "bandit"}, 100),
}


def fallen(target, rounds):
    sides = {"one": {"hunter": {"blow": 1, "tactics": {"target": target}}}, "many": CROWD}
    found = values(ruleset=SURE, fight={"sides": sides, "max_rounds": rounds}, method="exact")
    return {name: found[f"{name}.down"] for name in CROWD if found[f"{name}.down"]}


def trace(ruleset, fight, **keys):
    return "\n".join(narrate(setup_of(ruleset=ruleset, fight=fight, **keys), TrialRolls.of(1, 0)).lines)


@pytest.mark.parametrize(
    ("target", "rounds", "expected"),
    [
        ("weak", 1, {"weak": 1}),
        ("B", 1, {"b": 1}),
        (["pair", "b"], 1, {"pair": 0.5}),
        (["pair", "b"], 3, {"pair": 1, "b": 1}),
        ("pair, b", 3, {"pair": 1, "b": 1}),
        (["b", "first"], 2, {"b": 1, "weak": 1}),
        (["b", "strongest"], 5, {"b": 1}),
        (["b"], 2, {"b": 1, "weak": 0.25, "pair": 0.25}),
    ],
)
def test_names_come_first_and_in_order(target, rounds, expected):
    assert fallen(target, rounds) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("target", "error"),
    [
        ("gaint", "unknown target 'gaint'. Did you mean 'giant'"),
        ("wekest", "Did you mean 'weakest'"),
        (["weakest", "b"], "must come last"),
        ([], "target"),
        (3, "target"),
    ],
)
def test_bad_targets(target, error):
    with pytest.raises(InputError, match=error):
        fallen(target, 1)


def test_an_ally_is_named_for_healing_and_otherwise_gets_a_warning():
    team = {"medic": {"tactics": {"target": "b"}}, "a": {}, "b": {}}
    fight = {"sides": {"team": team, "foes": {"foe": {}}}, "max_rounds": 1}
    assert any("no action is aimed at an ally" in one for one in run(ruleset=SURE, fight=fight).warnings)
    healing = SURE | {"actions": {"mend": {"target": "ally", "do": "target.hp += 1"}}}
    assert "medic takes the action 'mend' on b." in trace(healing, fight)
    assert not any("ally" in one for one in run(ruleset=healing, fight=fight).warnings)


def test_in_a_day_a_name_counts_in_each_fight_that_has_it():
    """Each killer must fall before its first turn, and stands in another place of its side."""
    killer, hunter = {"blow": 1}, {"blow": 1, "tactics": {"target": ["wolf", "bear"]}}
    fights = {
        "one": {"enemies": {"sheep": {}, "bear": killer}},
        "two": {"enemies": {"wolf": killer, "lamb": {}, "ewe": {}}},
    }
    day = {"party": {"hunter": hunter}, "fights": fights}
    assert values(ruleset=SURE, day=day, method="exact")["party.win"] == 1
    day["party"] = {"hunter": {"blow": 1}}
    assert values(ruleset=SURE, day=day, method="exact")["party.win"] == pytest.approx(1 / 6)
    day["play"] = {"party": "best"}
    day["fights"]["two"]["enemies"] = {"lamb": {}, "ewe": {}, "bear": killer}
    assert values(ruleset=SURE, day=day, method="exact")["party.win"] == 1


@pytest.mark.parametrize("order", [("x", "killer", "z"), ("z", "x", "killer"), ("killer", "z", "x")])
def test_good_play_finds_the_one_to_kill_wherever_it_is_typed(order):
    foes = {name: {"blow": int(name == "killer")} for name in order}
    fight = {"sides": {"one": {"hunter": {"blow": 1}}, "many": foes}, "play": {"one": "best"}}
    result = run(ruleset=SURE, fight=fight, method="exact")
    assert result.wide()["one.win"][0] == 1


def apart(game, mine, theirs):
    one, other, distance = GAMES[game]
    sides = {"a": {"x": one | {"tactics": mine}}, "b": {"y": other | {"tactics": theirs}}}
    return {"sides": sides, "distance": distance, "max_rounds": 30}


@pytest.mark.parametrize("game", GAMES)
def test_those_who_stand_their_ground_meet_only_if_one_comes(game):
    stands = {"advance": False}
    assert values(ruleset=game, fight=apart(game, stands, stands), trials=50)["draw"] == 1
    assert values(ruleset=game, fight=apart(game, stands, {}), trials=200)["draw"] < 0.5
    assert "x has no enemy in reach, and stands its ground." in trace(game, apart(game, stands, {}))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("test", "moves"), [("distance = 100", 1), ("distance < 100", 0)])
def test_formulas_read_the_distance(game, test, moves):
    story = trace(game, apart(game, {"advance": test}, {"advance": False}))
    assert story.count("x has no enemy in reach") == 30 - moves


@pytest.mark.parametrize("game", GAMES)
def test_standing_ones_ground_without_a_distance_gets_a_warning(game):
    fight = apart(game, {"advance": False}, {}) | {"distance": 0}
    assert any("distance of 0" in one for one in run(ruleset=game, fight=fight, trials=50).warnings)


@pytest.mark.parametrize("game", GAMES)
def test_good_play_may_wait_only_for_a_side_that_will_come(game):
    def may_wait(theirs, play):
        menu = setup_of(ruleset=game, fight=apart(game, {}, theirs) | {"play": play}).menu
        return [slot.combatant for slot in menu.slots if slot.tactic == "advance"]

    assert may_wait({}, "best") == []
    assert may_wait({}, {"a": "best"}) == may_wait({"advance": True}, "best") == ["x"]


def test_a_witcher_waits_for_bandits_who_would_flank_him():
    """A search that could not wait won 66%, and standing still for one round wins 93%."""
    bandits = {"from": "bandit", "count": 2, "tactics": {"flank": True, "extra_action": True, "aim": "torso"}}
    sides = {"heroes": {"geralt": "witcher"}, "gang": {"bandits": bandits}}
    fight = {"sides": sides, "distance": 10, "play": {"heroes": "best"}}
    assert values(ruleset="witcher", fight=fight, trials=4000)["heroes.win"] >= 0.91
