"""Random dice agree with exhaustive and narrated ones, however the work is shared out."""

import math
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from scipy import stats

from asking import run, setup_of
from tenagain.dice.narrated import TrialRolls
from tenagain.dice.streams import key_of
from tenagain.engine import kernels
from tenagain.engine.exact import exhaust
from tenagain.engine.narrate import narrate
from tenagain.engine.play import sample

SHOOTER = {"pool": 8, "weapon": "e_web"}
BRAWL = {"sides": {"left": {"one": {"pool": 6}}, "right": {"other": {"pool": 6}}}}
BLOCKS = [
    {"roll": {"dice": 10, "again": 9}},
    {"roll": {"dice": 0}},
    {"roll": {"dice": 100, "again": 8, "rote": True}},
    {"attack": {"attacker": SHOOTER, "target": {"scale": "group", "armor": 1}, "fire": "burst"}},
    {"attack": {"attacker": {"pool": 8, "weapon": "lightsaber"}, "target": {"block": 5}, "mode": "duel"}},
    {"attack": {"attacker": SHOOTER, "target": {"deflect": 6}, "mode": "deflect"}},
    {"attack": {"attacker": {"pool": 3, "weapon": "grenade_launcher"}}},
    {"blast": {"explosive": "thermal_detonator", "cover": 2}},
]


@pytest.mark.parametrize("block", BLOCKS)
def test_samples_fit_the_exact_distribution(block):
    trials = 2_000_000
    exact = run(**block).distributions.set_index("outcome").probability * trials
    seen = (
        run(**block, method="sampled", trials=trials).distributions.set_index("outcome").probability * trials
    )
    common = exact.index[exact > 10]
    expected, counts = (
        [*exact[common], trials - exact[common].sum()],
        [*seen[common], trials - seen[common].sum()],
    )
    assert stats.chisquare(counts, expected).pvalue > 0.001


@pytest.mark.parametrize("block", BLOCKS)
def test_a_trace_tells_the_trial_that_was_tallied(block):
    setup = setup_of(**block)
    for trial in [*range(40), 10**10 - 1]:
        told = narrate(setup, TrialRolls.of(5, trial, setup.is_quasi_random)).outcome
        tallied = sample(setup, key_of(5), trial, trial + 1).sums
        assert told == {metric.name: tallied[metric.column] for metric in setup.metrics}


def test_workers_change_nothing():
    keys = {**BLOCKS[4], "sweep": {"attacker.pool": [3, 9]}, "method": "sampled", "trials": 700_001}
    results = [run(**keys, workers=workers) for workers in (1, 2, 5)]
    assert all(one.table.equals(results[0].table) for one in results)
    assert all(one.distributions.equals(results[0].distributions) for one in results)


def test_neighbouring_seeds_share_no_trials():
    setup, rounds = setup_of(fight=BRAWL), 4
    first, second = (
        [sample(setup, key_of(seed), n, n + 1).sums[rounds] for n in range(300)] for seed in (0, 1)
    )
    for shift in (0, 1, -1):
        assert abs(np.corrcoef(first, np.roll(second, shift))[0, 1]) < 0.2


def test_a_fights_intervals_cover_the_truth_95_times_in_100():
    exact = run(fight=BRAWL, method="exact").table.set_index("metric").value
    tables = [run(fight=BRAWL, trials=500, seed=seed, workers=1).table for seed in range(400)]
    for metric in ("left.win", "rounds", "left.damage_taken"):
        rows = [table.set_index("metric").loc[metric] for table in tables]
        covered = sum(row.low <= exact[metric] <= row.high for row in rows)
        assert stats.binomtest(covered, len(rows), 0.95).pvalue > 0.005


def test_a_chance_in_a_fight_gets_wilsons_interval_even_when_never_seen():
    table = run(fight=BRAWL, trials=500).table.set_index("metric")
    for metric in ("left.win", "timeout"):
        expected = stats.binomtest(round(500 * table.value[metric]), 500).proportion_ci(method="wilson")
        assert (table.low[metric], table.high[metric]) == pytest.approx(tuple(expected))
    assert table.high["timeout"] > 0 == table.value["timeout"]


def test_precision_stops_at_the_first_doubling_that_meets_it():
    keys = {"roll": {"dice": 2}, "run": {"method": "sampled", "precision": "0.03%"}}
    table = run(**keys).table
    trials = table.trials[0]
    assert trials in [16_384 * 2**n for n in range(1, 6)]
    assert ((table.high - table.low) / 2).max() <= 0.0003
    halved = run(**keys, trials=int(trials) // 2).table
    assert ((halved.high - halved.low) / 2).max() > 0.0003


def test_memory_does_not_grow_with_trials():
    def peak(trials):
        tracemalloc.start()
        run(roll={"dice": 5}, method="sampled", trials=trials, workers=1)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(10)
    assert peak(30_000_000) < 1.1 * peak(3_000_000)


@pytest.mark.parametrize(
    "keys",
    [
        {"roll": {"dice": 7, "again": 8}},
        {
            "attack": {
                "attacker": {"pool": 3, "weapon": "e_web"},
                "target": {"scale": "group"},
                "fire": "burst",
            }
        },
        {"blast": {"explosive": "stun_grenade", "target": "stormtrooper"}},
        {"ruleset": "dice", "roll": {"let": {"hand": "4d6!"}, "ask": "highest(hand, 2)"}},
        {"ruleset": "witcher", "roll": {"base": 3, "dc": 9}},
        {"ruleset": "witcher", "attack": {"attacker": {"weapon": "3"}, "strike": "single", "aim": "torso"}},
    ],
)
def test_plain_python_gives_the_compiled_answer_to_the_last_bit(keys, monkeypatch):
    setup = setup_of(**keys)
    compiled = exhaust.exhaust(setup, 10**6)
    monkeypatch.setattr(exhaust, "PLAIN_PATHS", math.inf)
    monkeypatch.setattr(exhaust, "PROBED_PAST", math.inf)
    monkeypatch.setattr(kernels.exhauster(setup.trial.play), "compiled", None)
    plain = exhaust.exhaust(setup, 10**6)
    assert kernels.exhauster(setup.trial.play).compiled is None
    assert (plain.sums, plain.histogram.lowest) == (compiled.sums, compiled.histogram.lowest)
    assert plain.histogram.weights.tolist() == compiled.histogram.weights.tolist()


def test_quick_commands_load_no_slow_library():
    code = "import sys, tenagain.cli\ntry: tenagain.cli.main()\nfinally: print(*sys.modules, file=sys.stderr)"
    for words, slow in (
        (["roll", "7"], {"numba", "pandas"}),
        (["catalog"], {"numpy"}),
        (["--help"], {"numpy"}),
    ):
        done = subprocess.run(
            [sys.executable, "-c", code, *words], capture_output=True, text=True, check=True
        )
        assert ("typer" in done.stderr.split(), slow & {*done.stderr.split()}) == (True, set())
