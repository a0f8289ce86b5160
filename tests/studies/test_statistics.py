"""Intervals and verdicts err no more often than they say, also where a precision stops a run early.

The truths are closed forms: n dice succeed with a chance of 1 - 0.7^n, and their mean is 3n/(again - 1).
"""

import numpy as np
import pytest
from scipy import stats

from asking import run, setup_of
from tenagain.dice.streams import key_of
from tenagain.engine.play import sample

pytestmark = pytest.mark.slow

SIX_LESS_FIVE = {"kind": "difference", "of": {"dice": 6}, "against": {"dice": 5}}


def assert_covers(hits, runs):
    assert stats.binomtest(int(hits), runs, 0.95, alternative="less").pvalue > 0.005


def brawl(pool):
    return {"sides": {"left": {"one": {"pool": pool}}, "right": {"other": {"pool": 6}}}}


def sampled(seed, settings, **keys):
    return run(roll={}, run={"method": "sampled", **settings}, seed=seed, workers=1, **keys)


@pytest.mark.parametrize("trials", [20, 100, 3000])
def test_paired_intervals_cover_the_truth(trials):
    truths = {"successes": 1 / 3, "success": 0.7**5 - 0.7**6}
    studies = [SIX_LESS_FIVE | {"metric": metric} for metric in truths]
    hits = np.zeros(2)
    for seed in range(200):
        found = sampled(seed, {"trials": trials}, sweep={"dice": [5, 6]}, studies=studies).studies
        hits += [one.table.low[0] <= truths[one.table.metric[0]] <= one.table.high[0] for one in found]
    for count in hits:
        assert_covers(count, 200)


def test_they_cover_a_difference_so_rare_that_most_runs_see_none():
    study = {"kind": "difference", "metric": "success", "of": {"dice": 21}, "against": {"dice": 20}}
    tables = [
        sampled(seed, {"trials": 2000}, sweep={"dice": [20, 21]}, studies=[study]).studies[0].table
        for seed in range(150)
    ]
    assert sum(table.difference[0] == 0 for table in tables) > 50
    assert_covers(sum(table.low[0] <= 0.3 * 0.7**20 <= table.high[0] for table in tables), 150)


def test_early_stopping_keeps_both_kinds_of_interval_honest():
    """At this precision 3 dice sit on the edge between two checks, and 16 dice stop at another."""
    study = {"kind": "difference", "metric": "success", "of": {"dice": 16}, "against": {"dice": 3}}
    own = paired = 0
    stops = set()
    for seed in range(200):
        result = sampled(seed, {"precision": 0.0026}, sweep={"dice": [3, 16]}, studies=[study])
        mean, gap = result.table.iloc[0], result.studies[0].table.iloc[0]
        own += mean.low <= 1 <= mean.high
        paired += gap.low <= 0.7**3 - 0.7**16 <= gap.high
        stops.add(tuple(result.table.trials.iloc[[0, -1]]))
    assert len(stops) > 1
    assert any(first != second for first, second in stops)
    assert_covers(own, 200)
    assert_covers(paired, 200)


def test_a_paired_interval_is_that_of_the_trials_that_both_points_ran():
    keys = {"sweep": {"dice": [1, 2, 30]}, "run": {"method": "sampled", "precision": "0.02%"}}
    study = {"kind": "difference", "of": {"dice": 30}, "against": {"dice": 2}}
    result = run(roll={}, studies=[study], **keys)
    counts = result.table.groupby("dice").trials.first()
    assert counts[2] > counts[30]
    sums = [sample(setup_of(roll={"dice": n}), key_of(0), 0, int(counts[30])).sums[0] for n in (30, 2)]
    assert result.studies[0].table.difference[0] == pytest.approx((sums[0] - sums[1]) / counts[30], abs=1e-12)


def test_in_a_fight_lanes_give_the_interval_that_single_trials_would():
    trials, setups = 6400, [setup_of(fight=brawl(pool)) for pool in (6, 5)]
    six, five = ([sample(one, key_of(0), n, n + 1).sums[0] for n in range(trials)] for one in setups)
    paired, apart = (test(six, five).confidence_interval() for test in (stats.ttest_rel, stats.ttest_ind))
    study = {"kind": "difference", "of": {"one.pool": 6}, "against": {"one.pool": 5}}
    row = (
        run(fight=brawl(5), sweep={"one.pool": [5, 6]}, studies=[study], trials=trials)
        .studies[0]
        .table.iloc[0]
    )
    assert row.high - row.low == pytest.approx(paired.high - paired.low, rel=0.3)
    assert row.high - row.low < apart.high - apart.low


def test_no_verdict_or_study_makes_anything_of_true_ties():
    """7 dice with 8-again, 8 with 9-again and 9 with 10-again all have a mean of 3."""
    pools = {"a": {"dice": 7, "again": 8}, "b": {"dice": 8, "again": 9}, "c": {"dice": 9, "again": 10}}
    claims = [
        {"metric": "successes", "of": {"pool": "a"}, relation: {"pool": ["b", "c"]}}
        for relation in ("at_most", "at_least")
    ]
    decided = beaten = 0
    for seed in range(200):
        keys = {"vary": {"pool": pools}, "claims": claims, "studies": [{"kind": "best_choice"}]}
        result = sampled(seed, {"precision": "0.65%"}, **keys)
        decided += (result.claims.verdict != "unresolved").any()
        beaten += result.studies[0].table.best[0] != "a = b = c"
    assert decided <= 2
    assert_covers(200 - beaten, 200)


def test_pairing_settles_a_claim_that_separate_intervals_leave_open():
    claim = {"metric": "successes", "of": {"dice": 51}, "at_least": {"dice": 50}}
    result = sampled(0, {"trials": 900}, sweep={"dice": [50, 51]}, claims=[claim])
    means = result.table.query("metric == 'successes'")
    assert means.low.max() < means.high.min()
    assert result.claims.verdict[0] == "holds"


def test_a_precision_gives_the_same_fight_on_any_number_of_workers():
    sides = {"a": {"jedi": "jedi_knight"}, "b": {"troopers": "stormtrooper"}}
    keys = {"fight": {"sides": sides}, "sweep": {"troopers.count": [1, 4, 5]}, "run": {"precision": "1%"}}
    study = {"kind": "difference", "of": {"troopers.count": 4}, "against": {"troopers.count": 5}}
    one, three = (run(**keys, studies=[study], workers=workers) for workers in (1, 3))
    assert one.table.equals(three.table)
    assert one.studies[0].table.equals(three.studies[0].table)
