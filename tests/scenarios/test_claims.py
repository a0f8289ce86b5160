"""A pool of n dice has a mean of n/3 with 10-again, 3n/8 with 9-again and 3n/7 with 8-again."""

import re

import pytest

from asking import run

SWEEP = {"dice": "6..9", "again": {"plain": 10, "nine": 9, "eight": 8}}


def judged(claim, **keys):
    return run(roll={}, sweep=SWEEP, claims=[{"metric": "successes", **claim}], **keys).claims.iloc[0]


@pytest.mark.parametrize(
    ("claim", "verdict", "failed", "cases"),
    [
        ({"at_least": 2}, "holds", 0, 12),
        ({"at_most": 3}, "fails", 3, 12),
        ({"at_most": 3, "within": 0.5}, "fails", 1, 12),
        ({"at_most": 2, "in": "some"}, "holds", 11, 12),
        ({"at_most": {"again": "plain"}, "of": {"again": "8..10"}, "in": "some"}, "fails", 8, 8),
        ({"at_most": 1.9, "in": "some"}, "fails", 12, 12),
        ({"of": {"again": "plain"}, "at_most": {"again": "nine"}}, "holds", 0, 4),
        (
            {"of": {"again": 8}, "at_most": {"again": ["plain", "nine"]}, "where": {"dice": "7..8"}},
            "fails",
            4,
            4,
        ),
        ({"of": {"again": "eight", "dice": 7}, "at_least": {"again": "plain"}}, "holds", 0, 4),
        ({"of": {"again": "eight"}, "at_least": {"again": "plain", "dice": 9}}, "fails", 1, 4),
        (
            {"of": {"again": "eight", "dice": 7}, "about": {"again": "nine", "dice": 8}, "within": 0},
            "holds",
            0,
            1,
        ),
        ({"of": {"again": "plain"}, "about": 2.5, "within": 0.2}, "fails", 2, 4),
        ({"metric": "success", "of": {"dice": 6}, "about": "88%", "within": "0.5%"}, "holds", 0, 3),
        ({"metric": "success", "of": {"dice": 6}, "at_least": 0.9}, "fails", 3, 3),
    ],
)
def test_exact_claims(claim, verdict, failed, cases):
    row = judged(claim)
    assert (row.verdict, row.failed, row.cases) == (verdict, failed, cases)
    assert bool(row.counterexample) == (verdict == "fails")


def test_a_failure_gives_its_worst_case_in_words():
    row = judged({"of": {"again": "eight"}, "at_most": {"again": "plain"}})
    assert row.counterexample == (
        "With the number of dice at 9, "
        "the mean number of successes is 3.86 with “eight”, against 3.00 with “plain”."
    )
    assert row.summary.startswith("It fails in 4 of 4 cases.")


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ({"at_most": 3}, "is at most 3"),
        ({"at_least": {"again": ["plain", "nine"]}}, "is at least what it is with “plain” or “nine”"),
        (
            {"of": {"again": 8}, "at_most": {"again": "plain", "dice": 9}},
            "with “eight” is at most what it is with “plain” and the number of dice at 9",
        ),
    ],
)
def test_a_claim_without_words_of_its_own_gets_some_without_yaml(claim, words):
    assert judged(claim).says == f"The mean number of successes {words}"


def test_points_whose_counterpart_is_skipped_are_owned_up_to():
    row = judged(
        {"of": {"again": "plain"}, "at_most": {"again": "nine"}}, skip=[{"again": "nine", "dice": "7..9"}]
    )
    assert (row.cases, row.summary.endswith("skipped: 3 points.")) == (1, True)


def test_sampled_claims_are_decided_only_beyond_noise():
    sampled = {"method": "sampled", "trials": 50_000}
    assert judged({"of": {"again": "plain"}, "at_most": {"again": "nine"}}, **sampled).verdict == "holds"
    assert judged({"of": {"again": "plain"}, "at_least": {"again": "nine"}}, **sampled).verdict == "fails"
    tie = {"of": {"again": "eight", "dice": 7}, "at_most": {"again": "plain", "dice": 9}}
    row = judged(tie, **sampled)
    assert row.verdict == "unresolved"
    advised = float(re.search(r"within: ([\d.]+)", row.summary)[1])
    assert judged({**tie, "within": advised}, **sampled).verdict == "holds"


def test_the_advised_trials_settle_a_close_claim():
    claim = {"of": {"again": "plain", "dice": 6}, "at_most": 2.05}
    row = judged(claim, method="sampled", trials=2000)
    advised = int(re.search(r"about ([\d,]+)", row.summary)[1].replace(",", ""))
    assert (row.verdict, judged(claim, method="sampled", trials=advised).verdict) == ("unresolved", "holds")


@pytest.mark.parametrize("trials", [5, 300])
def test_noise_alone_does_not_fail_a_claim_of_many_ties(trials):
    """Uncorrected 95% intervals would fail some of these in a good share of the runs."""
    claims = [{"metric": "successes", "of": {"dice": n}, "about": n / 3, "within": 0} for n in (1, 30)]
    claims += [
        {"metric": "success", "of": {"dice": n}, "about": 1 - 0.7**n, "within": 0} for n in range(1, 25)
    ]
    claims += [{"metric": "success", "of": {"again": 8}, "at_most": {"again": 10}}]
    keys = {"roll": {}, "sweep": {"dice": "1..30", "again": [10, 8]}, "method": "sampled", "trials": trials}
    for claim in claims[:2]:
        claim["of"]["again"] = 10
    failures = sum(
        (run(**keys, claims=claims, seed=seed, workers=1).claims.verdict == "fails").sum()
        for seed in range(40)
    )
    assert failures <= 2
