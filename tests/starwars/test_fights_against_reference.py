"""Whole fights agree with a naive die-by-die fight, with a Markov chain, and with their own traces."""

from functools import cache
from math import sqrt
from statistics import NormalDist, fmean, pvariance

import numpy as np
import pytest

from asking import run, setup_of, values
from starwars.naive_fight import play_fights
from starwars.naive_sheets import PLAIN_RULINGS, PLAIN_TACTICS
from starwars.reference_fights import FIGHTS, armed, fight, jedi, thrower
from tenagain.dice.narrated import TrialRolls
from tenagain.dice.streams import key_of
from tenagain.engine.narrate import narrate
from tenagain.engine.play import sample
from tenagain.rulesets import find_ruleset

TRIALS, NAIVE_TRIALS = 60_000, 2000
# Some 400 comparisons share one chance in 200 of a false alarm.
TOLERANCE = NormalDist().inv_cdf(1 - 0.005 / 400 / 2)


def disagreements(scenario, trials=TRIALS, naive_trials=NAIVE_TRIALS):
    table = run(**scenario, trials=trials, seed=1, workers=1).table.set_index("metric")
    found = {}
    for metric, seen in play_fights(**scenario, trials=naive_trials, seed=1).items():
        row, mean = table.loc[metric], fmean(seen)
        # The larger variance and a slack of three trials keep rare events from raising alarms.
        variance = max(pvariance(map(float, seen)), trials * ((row.high - row.low) / 2 / 1.96) ** 2)
        error = sqrt(variance / trials + variance / naive_trials)
        if abs(row.value - mean) > TOLERANCE * error + 3 / naive_trials:
            found[metric] = f"{row.value:.4f}, but the naive fight gives {mean:.4f} ± {error:.4f}"
    return found


@pytest.mark.parametrize("name", FIGHTS)
def test_the_product_agrees_with_the_naive_fight(name):
    assert disagreements(FIGHTS[name]) == {}


def test_the_fights_try_every_reading_and_tactic():
    tried = {pair for scenario in FIGHTS.values() for pair in scenario["rulings"].items()}
    rulings = find_ruleset("starwars").rulings
    assert set(PLAIN_RULINGS) == set(rulings)
    assert len(tried) == sum(len(ruling.readings) - 1 for ruling in rulings.values())
    sides = [side for scenario in FIGHTS.values() for side in scenario["fight"]["sides"].values()]
    tactics = {key for side in sides for one in side.values() for key in one.get("tactics", {})}
    assert tactics == set(PLAIN_TACTICS)


@cache
def chances(pool, again, most):
    """Of 0 to `most` - 1 successes."""
    explodes, hits = ((11 - again) / 10, 0.3) if pool > 0 else (0.1, 0.1)
    die = [1 - hits]
    die += [explodes ** (k - 1) * (hits - explodes * hits) for k in range(1, most)]
    total = [1.0]
    for _ in range(max(pool, 1)):
        total = np.convolve(total, die)[:most]
    return total


def chain(first, second):
    """The chance that the first to act wins, and the mean of rounds. Each is (net dice, again, Health)."""

    def damage(attacker, boxes, enemy_boxes):
        return chances(attacker[0] - max(0, 3 - boxes), attacker[1], enemy_boxes)

    @cache
    def from_round_start(mine, theirs):
        dealt = damage(first, mine, theirs)
        wins, rounds, unchanged = 1 - sum(dealt), 1, 0
        for given, chance in enumerate(dealt):
            for taken, reply in enumerate(damage(second, theirs - given, mine)):
                if given == taken == 0:
                    unchanged = chance * reply
                    continue
                later_wins, later_rounds = from_round_start(mine - taken, theirs - given)
                wins += chance * reply * later_wins
                rounds += chance * reply * later_rounds
        return wins / (1 - unchanged), rounds / (1 - unchanged)

    return from_round_start(first[2], second[2])


def shooter(dice, again, health, initiative):
    return armed({"skill": "firearms", "again": again}, dice, health=health, initiative=initiative)


def assert_near(table, metric, expected):
    row = table.set_index("metric").loc[metric]
    assert abs(row.value - expected) <= TOLERANCE * (row.high - row.low) / 2 / 1.96, metric


def test_the_chain_gives_the_known_value():
    assert chain((4, 10, 7), (5, 9, 7))[0] == pytest.approx(0.3444918630, abs=1e-10)


@pytest.mark.parametrize(
    ("first", "second"),
    [((4, 10, 7), (5, 9, 7)), ((2, 8, 9), (3, 10, 4)), ((1, 10, 3), (2, 9, 2)), ((9, 10, 5), (7, 8, 12))],
)
def test_a_shootout_follows_the_chain(first, second):
    scenario = fight({"a": shooter(*first, 20)}, {"b": shooter(*second, 0)}, max_rounds=1000)
    table = run(**scenario, trials=300_000, workers=1).table
    wins, rounds = chain(first, second)
    assert_near(table, "left.win", wins)
    assert_near(table, "right.win", 1 - wins)
    assert_near(table, "rounds", rounds)


def test_initiative_mixes_the_two_chains():
    quick, slow = (8, 10, 4), (9, 9, 4)
    leads = sum(mine + 2 >= theirs for mine in range(10) for theirs in range(10)) / 100
    wins = leads * chain(quick, slow)[0] + (1 - leads) * (1 - chain(slow, quick)[0])
    scenario = fight({"b": shooter(*slow, 3)}, {"a": shooter(*quick, 5)}, max_rounds=100)
    assert_near(run(**scenario, trials=300_000, workers=1).table, "right.win", wins)


MIRRORED = {
    "brawlers": ([{"pool": 7, "count": 3}], {}),
    "duellists with support": (
        [jedi({"volley": True, "redirect": True}), armed("e_web", 5, {"fire": "wide_burst"}, count=2)],
        {"duel": True, "distance": 15},
    ),
    "bombers and squads": (
        [thrower({"standard_grenade": 2}, count=2), armed("blaster_carbine", 4, count=6, group_size=3)],
        {"distance": 30},
    ),
}


@pytest.mark.parametrize("name", MIRRORED)
def test_a_mirror_match_is_even(name):
    line, keys = MIRRORED[name]
    left, right = ({f"{side}{n}": one for n, one in enumerate(line)} for side in "ab")
    seen = values(**fight(left, right, max_rounds=50, **keys), trials=TRIALS, workers=1)
    decided = seen["left.win"] + seen["right.win"]
    assert decided > 0.5
    assert abs(seen["left.win"] - seen["right.win"]) <= TOLERANCE * sqrt(decided / TRIALS)


def test_workers_change_no_fight():
    keys = {**FIGHTS["shots into a Duel"], "sweep": {"guards.count": [1, 2]}, "trials": 70_001}
    first, *others = (run(**keys, workers=workers) for workers in (1, 2, 5))
    assert all(other.table.equals(first.table) for other in others)
    assert all(other.distributions.equals(first.distributions) for other in others)


@pytest.mark.parametrize("name", FIGHTS)
def test_a_trace_tells_the_fight_that_was_tallied(name):
    setup = setup_of(**FIGHTS[name])
    for trial in [*range(12), 10**10 - 1]:
        told = narrate(setup, TrialRolls(5, trial)).outcome
        tallied = sample(setup, key_of(5), trial, trial + 1).sums
        assert told == {metric.name: tallied[metric.column] for metric in setup.metrics}
