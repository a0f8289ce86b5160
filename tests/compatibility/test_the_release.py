"""What was written for a release keeps working, and gives the very numbers that commit 63e5693 gave."""

import gzip
import io
import json
import re
from collections import Counter
from copy import deepcopy

import pandas as pd
import pytest

import tenagain
from compatibility import observing

ANSWERS = json.loads(gzip.decompress(observing.ANSWERS.read_bytes()))
SENTENCES = {"note", "summary", "counterexample"}
WIDENED = {"solve": {"low", "high"}}
"""Columns that a later change corrects: these intervals now all hold at once, as the sentence needs."""
SEARCHED = {"manual/good-play-1.yaml", "scenarios/witcher/worked_example.yaml"}
"""Good play now grows conditions, so these keep only their columns, and their win chances to three points."""
IMPOSSIBLE = re.compile(r"(?m)^ *\d+ +(0\.0%.*$|([\d.]+%)$(?=\n *\d+ +\2$)|0\.1%$(?=\n\n))")
"""An "at least" row for a result that cannot occur: its chance is 0, or that of the next row. These went."""


def assert_same_table(new, old, but=frozenset()):
    """Sampled values are counts of trials, so they must be equal. Other numbers may differ by 1e-12."""
    assert new["columns"] == old["columns"]
    for cells in zip(new["data"], old["data"], strict=True):
        ours, theirs = (dict(zip(old["columns"], row, strict=True)) for row in cells)
        for column in theirs.keys() - SENTENCES - but:
            expected, is_counted = theirs[column], column == "value" and theirs.get("method") == "sampled"
            if isinstance(expected, float) and not is_counted:
                expected = pytest.approx(expected, abs=1e-12, rel=1e-12)
            assert ours[column] == expected, (column, theirs)


def assert_same_result(new, old):
    assert (new["wide"], new["distributions"]) == (old["wide"], old["distributions"])
    for name in ("table", "claims", "tactics"):
        assert_same_table(new[name], old[name])
    for ours, theirs in zip(new["studies"], old["studies"], strict=True):
        assert ours["kind"] == theirs["kind"]
        if ours["kind"] == "fix":
            assert_same_smallest_fix(ours["table"], theirs["table"])
        else:
            assert_same_table(ours["table"], theirs["table"], WIDENED.get(ours["kind"], frozenset()))


def assert_same_smallest_fix(new, old):
    """A fix has gained columns at the end. Its rows are now those that no other beats."""
    width = len(old["columns"])
    assert new["columns"][:width] == old["columns"]
    rows, fewest = [row[:width] for row in new["data"]], old["data"][0][-2]
    assert rows[0] == old["data"][0]
    assert [row for row in rows if row[-2] == fewest and row not in old["data"]] == []


def assert_alike_chances(new, old):
    ours, theirs = (pd.DataFrame(**one).set_index("metric")["value"] for one in (new, old))
    assert [*ours.index] == [*theirs.index]
    assert ours.iloc[0] == pytest.approx(theirs.iloc[0], abs=0.03)


@pytest.mark.slow
@pytest.mark.parametrize("name", observing.RUNS)
def test_scenarios(name):
    new, old = observing.scenario(*observing.RUNS[name]), ANSWERS[name]
    if name not in SEARCHED:
        return assert_same_result(new, old)
    for ours, theirs in zip(
        *([one["table"], *(study["table"] for study in one["studies"])] for one in (new, old)), strict=True
    ):
        assert ours["columns"] == theirs["columns"]
    return assert_alike_chances(new["table"], old["table"])


@pytest.mark.parametrize("name", observing.LONG_SEARCHES)
def test_scenarios_with_long_searches_open(name):
    assert tenagain.load(observing.RELEASED / name).to_dict()["title"].endswith("?")


@pytest.mark.parametrize("name", observing.PROGRAMS)
def test_the_manuals_python(name):
    new, old = observing.program(name), ANSWERS[name]
    assert new["names"] == old["names"]
    if "table" in old:
        assert_same_result(new, old)
        assert_same_table(new["found"], old["found"])
        assert new["rolls"] == old["rolls"]


def figures_and_names(text):
    return Counter(re.findall(r"\d+(?:\.\d+)?|\w+_\w+", text))


@pytest.mark.slow
@pytest.mark.parametrize("line", observing.COMMANDS)
def test_commands(line, request):
    if "--play best" not in line:  # the release gave no figure for good play there
        request.getfixturevalue("short_searches")
    new, old = observing.command(line), ANSWERS[line]
    assert new["status"] == old["status"] != 2
    assert {*old["written"]} <= {*new["written"]}
    if kind := re.search("--format (csv|json)", line):
        read = pd.read_csv if kind[1] == "csv" else pd.read_json
        assert_same = assert_alike_chances if "--play best" in line else assert_same_table
        assert_same(*(observing.plain(read(io.StringIO(one["out"]))) for one in (new, old)))
    else:  # the words are for people and may improve, but no figure or name may go
        possible = IMPOSSIBLE.sub("", old["out"])
        assert not figures_and_names(possible) - figures_and_names(new["out"])


def test_public_names_keep_their_parameters():
    surface = observing.surface()
    for name, parameters in ANSWERS["surface"].items():
        by_position = [one for one in parameters if one[1] == "POSITIONAL_OR_KEYWORD"]
        assert surface[name][: len(by_position)] == by_position, name
        assert [one for one in parameters if one not in surface[name]] == [], name


@pytest.mark.parametrize(("name", "step"), [("pool_odds", 1e-10), ("cap_in_fights", 1e-15)])
def test_the_comparison_notices_a_change(name, step):
    moved = deepcopy(table := ANSWERS[f"scenarios/starwars/{name}.yaml"]["table"])
    moved["data"][0][table["columns"].index("value")] += step
    with pytest.raises(AssertionError):
        assert_same_table(moved, table)
