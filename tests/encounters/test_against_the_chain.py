"""Exact answers for wounds, arrivals, flight, goals and days agree with an independent Markov chain."""

import pytest

from asking import run, values
from encounters.chain import damage_taken, day_of, duel, foe, fresh, hero, play, rested


def exact(**keys):
    return values(**keys, method="exact")


def near(value):
    return pytest.approx(value, abs=1e-9)


def mean(chances):
    return sum(outcome * chance for outcome, chance in chances.items())


def assert_distribution(table, expected):
    found = dict(zip(table["outcome"], table["probability"], strict=True))
    outcomes = {*found, *expected}
    assert {one: found.get(one, 0) for one in outcomes} == near({one: expected[one] for one in outcomes})


def test_the_known_day():
    first = play(fresh())
    by_the_chain = [first.won.total(), play(first.won).won.total()]
    found = exact(day=day_of({}, {}))
    assert by_the_chain == pytest.approx([0.9274657, 0.5899973], abs=5e-8)
    assert [found["first.win"], found["party.win"]] == near(by_the_chain)


EVENTS = {
    "a hurt hero": (duel(hero(wounds=5)), {"start": fresh(5)}),
    "a hurt foe": (duel(hero(3), foe(wounds=6)), {"dice": 3, "their_wounds": 6}),
    "a late foe": (duel(right=foe(arrives=4)), {"arrives": 4}),
    "a late hero": (duel(hero(arrives=3)), {"arrives": 3}),
    "a foe who runs": (duel(right=foe(flees="me.boxes_left <= 2")), {"flees_at": 2}),
    "holding out": (duel(hero(2), goal={"party": "round >= 3"}), {"dice": 2, "hold": 3}),
    "all at once": (
        duel(hero(5, wounds=2), foe(6, arrives=2, flees="me.boxes_left <= 3"), goal={"party": "round >= 4"}),
        {"start": fresh(2), "dice": 5, "their_dice": 6, "arrives": 2, "flees_at": 3, "hold": 4},
    ),
}


@pytest.mark.parametrize("name", EVENTS)
def test_a_fight_follows_the_chain(name):
    block, keys = EVENTS[name]
    ends, found = play(**{"start": fresh(), **keys}), exact(fight=block)
    won, lost = ends.won.total(), ends.lost.total()
    expected = {
        **{"party.win": won, "enemies.win": lost, "draw": 0, "rounds": ends.rounds},
        **dict.fromkeys(("hero.down", "hero.dying", "party.any_down", "party.any_dead"), lost),
        **dict.fromkeys(("foe.down", "foe.dying", "enemies.any_dead"), won - ends.fled - ends.held),
        "party.damage_taken": mean(damage_taken(ends.won, ends.lost)),
        **({"foe.fled": ends.fled} if "flees_at" in keys else {}),
        **({"party.goal": ends.held} if "hold" in keys else {}),
    }
    assert {metric: found[metric] for metric in expected} == near(expected)


def test_the_distribution_of_damage_in_a_fight():
    ends, result = play(fresh(2)), run(fight=duel(hero(wounds=2)), method="exact")
    assert_distribution(result.distribution("party.damage_taken"), damage_taken(ends.won, ends.lost))


def test_a_day_with_rests_and_events_follows_the_chain():
    day = day_of(
        {"rest": {"heal": 1}, "enemies": {"foe": foe(flees="me.boxes_left <= 2")}},
        {"rest": {"heal": 2}, "enemies": {"foe": foe(5, arrives=2)}, "goal": {"party": "round >= 3"}},
        {"enemies": {"foe": foe(3, wounds=3)}},
        party={"hero": hero(wounds=3)},
    )
    first = play(rested(fresh(3), 1), flees_at=2)
    second = play(rested(first.won, 2), their_dice=5, arrives=2, hold=3)
    third = play(second.won, their_dice=3, their_wounds=3)
    wins, taken = [one.won.total() for one in (first, second, third)], (first.lost, second.lost, third.lost)
    result = run(day=day, method="exact")
    assert result.wide().iloc[0].to_dict() == near(
        {
            **dict(zip(("first.win", "second.win", "third.win"), wins, strict=True)),
            **dict.fromkeys(("hero.down", "hero.dying", "party.any_down", "party.any_dead"), 1 - wins[2]),
            **{"party.win": wins[2], "fights_won": sum(wins), "timeout": 0, "second.goal": second.held},
            "first.any_fled": first.fled,
            "party.damage_taken": mean(damage_taken(*taken, third.won)),
        }
    )
    assert_distribution(result.distributions, dict(enumerate(one.total() for one in (*taken, third.won))))
    assert_distribution(result.distribution("party.damage_taken"), damage_taken(*taken, third.won))


def test_a_formula_of_the_round_follows_the_chain():
    # Willpower's three dice in each of the first seven rounds are a pool of 7 in place of 4.
    tactics = {"willpower": "if round <= 7 then attack else never"}
    found = exact(fight=duel(hero(4, willpower=7, tactics=tactics), goal={"party": "round >= 7"}))
    assert found["party.win"] == near(play(fresh(), hold=7).won.total())


def test_flight_by_chance_is_tested_once_a_turn():
    # Nobody can be hurt, so the foe has three turns in which to run.
    tough = {"rules": {"damage_taken": 0}}
    found = exact(fight=duel(hero(**tough), foe(flees="chance(25%)", **tough), max_rounds=3))
    assert (found["foe.fled"], found["party.win"], found["timeout"]) == near((37 / 64, 37 / 64, 27 / 64))
    assert found["foe.down"] == 0
