"""The `find` study, against a sweep of every combination. Also the fixes that no other beats."""

import pytest

import tenagain
from asking import run
from playing import fight, troopers

ROLL = {"ruleset": "dice", "roll": {"let": {"small": 0, "big": 0}, "ask": "small + 2 * big + d2"}}
"""Its mean is `small + 2 * big + 1.5`."""
NIGHT = {
    "sides": {
        "party": {"vex": "bounty_hunter", "mira": "smuggler"},
        "foes": {"troopers": "stormtrooper", "thugs": {"pool": 4, "health": 4}},
    },
    "ask": {"early_loss": "party.first_fall = 1"},
}
CLAIMS = [
    {"says": "They usually win", "metric": "party.win", "about": "75%", "within": "20%"},
    {"says": "It is brisk", "metric": "rounds", "at_least": 3},
    {"metric": "rounds", "at_most": 7},
    {"metric": "early_loss", "at_most": "10%"},
    {"metric": "mira.damage_dealt", "at_least": 2},
]
COUNTS = {"troopers.count": "0..3", "thugs.count": "0..6"}


def test_it_lists_what_a_sweep_of_everything_would():
    study = run(
        fight=NIGHT, claims=CLAIMS, studies={"kind": "find", "levers": COUNTS}, trials=20_000
    ).studies[0]
    nobody = dict.fromkeys(COUNTS, 0)
    every = run(fight=NIGHT, sweep=COUNTS, skip=nobody, show="mira.turns", trials=20_000).wide()
    fits = (
        every["party.win"].between(0.55, 0.95) & every["rounds"].between(3, 7) & (every["early_loss"] <= 0.1)
    )
    close = [(*map(int, row[:2]),) for row in study._found.shown[1].rows]
    is_close = every.set_index([*COUNTS]).index.isin(close)
    assert f"{len(close)} others are too close to call" in study.sentence and len(close) <= 3
    every = every[fits & (every["mira.damage_dealt"] >= 2) & ~is_close]
    distance = ((every["party.win"] - 0.75) / 0.2) ** 2 + ((every["rounds"] - 5) / 2) ** 2
    wanted = every.loc[distance.sort_values().index]
    assert [*study.table] == [*COUNTS, "party.win", "rounds", "early_loss", "mira.damage_dealt"]
    assert study.table[[*COUNTS]].to_numpy().tolist() == wanted[[*COUNTS]].to_numpy().tolist()
    assert study.table["party.win"].tolist() == pytest.approx(wanted["party.win"].tolist(), abs=0.02)
    assert (wanted[[*COUNTS]] > 0).all(axis=1).any()
    assert study.sentence.startswith(f"Of 28 combinations, {len(wanted)} fit. The nearest to the middle")
    assert "1 combination cannot be played" in study.sentence


def test_only_those_in_doubt_get_more_trials(monkeypatch):
    from tenagain.runner import jobs

    played, sample = [], jobs.sample
    monkeypatch.setattr(jobs, "sample", lambda *given: played.append(given[3] - given[2]) or sample(*given))
    run(fight=NIGHT, claims=CLAIMS, studies={"kind": "find", "levers": COUNTS}, trials=50_000, workers=1)
    assert 27 * 128 < sum(played) - 50_000 < 27 * 50_000 / 5


def searched(kind, levers, *claims):
    claims = [{"metric": "total", **claim} for claim in claims]
    return run(ROLL | {"claims": claims, "studies": {"kind": kind, "levers": levers}}).studies[0]


def test_the_nearest_are_shown_with_what_each_misses():
    claims = {"says": "High", "at_least": 20}, {"says": "Not too high", "at_most": 30}
    study = searched("find", {"small": "0..2", "big": "0..3"}, *claims)
    assert study.table.empty
    assert study.sentence.startswith("Of 12 combinations, none fits. The nearest has")
    assert study.sentence.endswith("9.50. It misses “High”.")
    assert [row[2:] for row in study._found.shown[0].rows[:2]] == [
        ["9.50", "misses “High”"],
        ["8.50", "misses “High”"],
    ]


def test_a_fix_lists_every_change_that_no_other_beats():
    """It takes `small + 2 * big >= 4`."""
    study = searched("fix", {"small": "0..5", "big": "0..3"}, {"at_least": 5.5})
    assert [*study.table] == ["small", "big", "moved", "steps", "total"]
    assert study.table.to_numpy().tolist() == [[0, 2, 1, 2, 5.5], [4, 0, 1, 4, 5.5], [2, 1, 2, 3, 5.5]]


def test_a_move_the_other_way_beats_nothing():
    study = run(
        {"ruleset": "dice", "roll": {"let": {"shift": 0}, "ask": "shift * shift + d2"}}
        | {
            "claims": {"metric": "total", "at_least": 5},
            "studies": {"kind": "fix", "levers": {"shift": [-3, -2, 1, 2, 3]}},
        }
    ).studies[0]
    assert study.table["shift"].tolist() == [-2, 2]


@pytest.mark.parametrize(
    ("counts", "claim", "words"),
    [
        ("1..6", {"at_least": "50%"}, "It holds with up to 4 foes."),
        ("3..7", {"at_most": "50%"}, "It holds with 5 to 7 foes."),
        ([2, 4, 6], {"at_least": "50%"}, "It holds with 2 or 4 foes."),
    ],
)
def test_a_claim_over_counts_says_where_it_holds(counts, claim, words):
    """A knight usually beats four troopers, and not five."""
    keys = {"fight": fight("jedi_knight", troopers(1)), "sweep": {"foes.count": counts}, "trials": 2000}
    assert words in run(**keys, claims={"metric": "heroes.win", **claim}).claims["summary"][0]


@pytest.mark.parametrize(
    ("study", "claims", "cause"),
    [
        ({"levers": COUNTS}, [], "a find needs claims"),
        (
            {"levers": {"troopers.count": "1..99", "thugs.count": "1..99"}},
            CLAIMS,
            "9,801 combinations, past the limit",
        ),
        ({"levers": {"thugs.weapon": ["lightsabre", "lihgtsaber"]}}, CLAIMS, "Did you mean 'lightsaber'"),
    ],
)
def test_refusals(study, claims, cause):
    with pytest.raises(tenagain.InputError, match=cause):
        run(fight=NIGHT, claims=claims, studies={"kind": "find", **study})
