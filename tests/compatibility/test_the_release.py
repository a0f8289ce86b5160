"""What was written against commit 9701ffd keeps working, with the same columns and the same values."""

import gzip
import io
import json
import math
import re
from collections import Counter

import pandas as pd
import pytest

from compatibility import observing

ANSWERS = json.loads(gzip.decompress(observing.ANSWERS.read_bytes()))

IN_BETWEEN = "The values between the swept ones are now played, where a straight line was drawn through them."
CORRECTED = {
    ("manual/axe.yaml", 0): IN_BETWEEN,
    ("scenarios/witcher/strong_or_fast.yaml", 0): IN_BETWEEN,
    ("run manual/axe.yaml", "Break-even by"): IN_BETWEEN,
}
"""What the release got wrong, and why: a study by its position, or a command's output from a heading on."""

CORRECTED_RULES = {
    "scenarios/starwars/walker.yaml": ({"walker.vehicle": False}, "The walker no longer dives."),
}
"""Scenarios that a corrected rule changes: the settings that bring the release's answers back, and why.

Four more corrections change no recorded answer, so they excuse nothing here: a Unit's remainder is never
dropped, layers wear one by one, a flanker leaves the wall, and the ghoul and the drowner strike once.
"""

SENTENCES = {"note", "summary", "counterexample"}
MEASURED = {"value", "price", "difference", "score", "change", "before", "after", "lead", "shift"}
SPREAD = 2.5
"""In half-widths of the 95% intervals: about five standard errors, as thousands of values are compared."""


def rows_of(table):
    return [dict(zip(table["columns"], row, strict=True)) for row in table["data"]]


def half_width(row):
    if row.get("low") is None or row.get("high") is None:
        return 0
    return (row["high"] - row["low"]) / 2


def assert_same_table(new, old, sampled=False):
    """In a `sampled` study, a close call may go the other way, so only what is measured must agree."""
    assert new["columns"] == old["columns"]
    for ours, theirs in zip(rows_of(new), rows_of(old), strict=True):
        noise = SPREAD * math.hypot(half_width(ours), half_width(theirs))
        for column, value in theirs.items():
            if column in SENTENCES or (noise and column in ("low", "high", "method", "trials", "crossing")):
                continue
            if column in MEASURED and isinstance(value, int | float):
                assert ours[column] == pytest.approx(value, abs=noise + 1e-9), (column, theirs)
            elif not (sampled and column in ("best", "tie", "rank", "nearest", "audit")):
                assert ours[column] == pytest.approx(value, abs=1e-9), (column, theirs)


def only_rows(table, is_kept):
    rows = zip(table["data"], rows_of(table), strict=True)
    return table | {"data": [cells for cells, row in rows if is_kept(row)]}


def without_added_metrics(new, old):
    """They are more rows, also in a study of every metric. `dying` is new only where there are no Groups."""
    known = {(row.get("part"), row["metric"]) for row in rows_of(old["table"])}
    added = {row["metric"] for row in rows_of(new["table"])} - {metric for _, metric in known}
    return new | {
        "table": only_rows(new["table"], lambda row: (row.get("part"), row["metric"]) in known),
        "wide": [column for column in new["wide"] if column not in added],
        "studies": [
            one | {"table": only_rows(one["table"], lambda row: row.get("metric") not in added)}
            for one in new["studies"]
        ],
    }


def assert_same_result(new, old, name):
    new = without_added_metrics(new, old)
    assert_same_table(new["table"], old["table"])
    assert (new["wide"], new["distributions"]) == (old["wide"], old["distributions"])
    sampled = any(row["method"] == "sampled" for row in rows_of(old["table"]))
    assert new["claims"]["columns"] == old["claims"]["columns"]
    for ours, theirs in zip(rows_of(new["claims"]), rows_of(old["claims"]), strict=True):
        keys = ["says", "verdict", "expect", "cases"] + ([] if sampled else ["failed"])
        assert [ours[key] for key in keys] == [theirs[key] for key in keys]
    for number, (ours, theirs) in enumerate(zip(new["studies"], old["studies"], strict=True)):
        assert (ours["kind"], ours["table"]["columns"]) == (theirs["kind"], theirs["table"]["columns"])
        if (name, number) in CORRECTED:
            assert ours["table"] != theirs["table"], "it is listed as corrected, and has not changed"
        else:
            assert_same_table(ours["table"], theirs["table"], sampled)


@pytest.mark.slow
@pytest.mark.parametrize("name", observing.SCENARIOS)
def test_scenarios(name):
    settings, _ = CORRECTED_RULES.get(name, (None, ""))
    assert_same_result(observing.scenario(name, settings), ANSWERS[name], name)


@pytest.mark.slow
def test_the_walker_differs_only_where_it_dived_from_grenades():
    name = "scenarios/starwars/walker.yaml"
    new, old = without_added_metrics(observing.scenario(name), ANSWERS[name])["table"], ANSWERS[name]["table"]

    def part(table, grenades):
        return only_rows(table, lambda row: ("grenade" in row["armed with"]) == grenades)

    assert_same_table(part(new, False), part(old, False))
    with pytest.raises(AssertionError):
        assert_same_table(part(new, True), part(old, True))


@pytest.mark.parametrize("name", observing.PROGRAMS)
def test_the_manuals_python(name):
    new, old = observing.program(name), ANSWERS[name]
    assert new["names"] == old["names"]
    if "table" in old:
        assert_same_result(new, old, name)
        assert_same_table(new["found"], old["found"])
        assert new["rolls"] == [*old["rolls"][:2], pytest.approx(old["rolls"][2], abs=0.01)]


def figures_and_names(text):
    """5.0 and 5 are the same figure."""
    return Counter(found.removesuffix(".0") for found in re.findall(r"\d+(?:\.\d+)?|\w+_\w+", text))


@pytest.mark.slow
@pytest.mark.parametrize("line", observing.COMMANDS)
def test_commands(line):
    new, old = observing.command(line), ANSWERS[line]
    assert new["status"] == old["status"]
    assert {*old["written"]} <= {*new["written"]}
    if "--format" in line:
        read = pd.read_csv if "csv" in line else pd.read_json
        assert_same_table(*(observing.plain(read(io.StringIO(one["out"]))) for one in (new, old)))
    else:  # the words are for people and may improve, but no figure or name may go
        kept = old["out"]
        for heading in (heading for command, heading in CORRECTED if command == line):
            kept = kept.partition(heading)[0]
        told = new["out"]
        for name in re.findall(r"“(\w+_\w+)”", kept):  # a sentence now writes a name with spaces
            told = told.replace(f"“{name.replace('_', ' ')}”", name)
        assert not figures_and_names(kept) - figures_and_names(told)


def test_public_names_keep_their_parameters():
    surface = observing.surface()
    for name, parameters in ANSWERS["surface"].items():
        by_position = [one for one in parameters if one[1] == "POSITIONAL_OR_KEYWORD"]
        assert surface[name][: len(by_position)] == by_position, name
        assert [one for one in parameters if one not in surface[name]] == [], name


def test_the_comparison_notices_a_change():
    exact, sampled = (
        ANSWERS[f"scenarios/starwars/{name}.yaml"]["table"] for name in ("pool_odds", "cap_in_fights")
    )
    for table, step in ((exact, 1e-6), (sampled, 0.04)):
        moved = json.loads(json.dumps(table))
        moved["data"][0][table["columns"].index("value")] += step
        with pytest.raises(AssertionError):
            assert_same_table(moved, table)
