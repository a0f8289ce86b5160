"""The `answer` that a scenario's author wrote: filling its placeholders, or withholding it."""

import math
from typing import Any, NamedTuple

from tenagain.api.answering import PartResults, ScenarioResults
from tenagain.api.placeholders import (
    CLAIM,
    LEVER,
    METRIC,
    PLACEHOLDER,
    Named,
    chosen_points,
    read_placeholder,
    selection_of_axes,
)
from tenagain.common.errors import Place
from tenagain.common.names import name_key, spelling
from tenagain.common.prose import listing, spaced
from tenagain.common.values import as_typed
from tenagain.engine.setup import Metric, chance
from tenagain.files.tree import Map, items_of
from tenagain.results.wording import label_words, number
from tenagain.scenario.claims import Claim
from tenagain.scenario.model import Part
from tenagain.scenario.selection import read_selection
from tenagain.studies.study import StudyResult
from tenagain.studies.verdicts import FAILS, HOLDS, deciding_values, failing_points

_MEASURED = ("value", "low", "high", "difference", "change", "lead", "score", "worth", "shift")


class WrittenAnswer(NamedTuple):
    """At most one of the two is given."""

    text: str = ""
    withheld: str = ""
    """This sentence says why there is no text."""


def written_answer(answered: ScenarioResults) -> WrittenAnswer:
    """An answer speaks of the whole scenario, so a run of one part has none."""
    written = answered.question.answer
    if not written or answered.question.options.part is not None:
        return WrittenAnswer()
    if doubt := _doubt(answered):
        return _withheld(doubt)
    fillings = {placeholder: _filling(placeholder, answered) for placeholder in PLACEHOLDER.findall(written)}
    if unfilled := [placeholder for placeholder, text in fillings.items() if not text]:
        return _withheld(f"the results give no number for {{{unfilled[0]}}}")
    text = PLACEHOLDER.sub(lambda placeholder: fillings[placeholder[1]], written)
    return WrittenAnswer(" ".join(text.split()))


def _withheld(reason: str) -> WrittenAnswer:
    return WrittenAnswer(withheld=f"The author's answer is withheld, because {reason}.")


def _doubt(answered: ScenarioResults) -> str:
    if answered.question.answer_is_outdated:
        return "the question has changed since it was written"
    for verdict in (one for one in answered.verdicts if not one.as_expected):
        state = verdict.verdict if verdict.verdict in (HOLDS, FAILS) else "is too close to call"
        state = "hangs on fights that ran out of time" if verdict.out_of_time else state
        return f"“{verdict.says}” {state}, where it was expected to {verdict.expect.removesuffix('s')}"
    if any(one.answers.part.sweep.pinned for one in answered.parts):
        return "only some of the question's cases were played"
    return ""


def _filling(placeholder: str, answered: ScenarioResults) -> str:
    """Returns the placeholder's text, which is empty where there is no such number.

    Several numbers give their range.
    """
    place = answered.question.source.tree.places["answer"]
    source, where = read_placeholder(placeholder, answered.question, place)
    one = answered.parts[source.part]
    part = one.answers.part
    if source.kind == METRIC:
        values = one.answers.grid(source.key).numbers[chosen_points(part, where, place), 0]
        return _span(values.tolist(), part.points.metrics[source.key])
    if source.kind == CLAIM:
        return _of_a_claim(one, [claim.name for claim in part.claims].index(source.owner), source.key)
    found = next(found for _, found in one.findings if found.name == source.owner)
    if source.kind == LEVER:  # where the smallest change puts it
        return _of_a_table(found.table.head(1), source.key, {})
    if not where and (fact := found.facts.get(spelling(source.key, found.facts))):
        return spaced(fact).partition(" ± ")[0]  # no placeholder has a margin
    rows = _rows(found, source, where, part, place)
    if found.is_a_share and source.key in _MEASURED and len(rows) and found.is_a_share(rows):
        return _span(rows[source.key].tolist(), chance(""))
    return _of_a_table(rows, source.key, part.points.metrics)


def _of_a_claim(one: PartResults, position: int, key: str) -> str:
    claim, verdict = one.answers.part.claims[position], one.verdicts[position]
    if key == "failing":
        return _failing(claim, one)
    value, against = (number(x, claim.metric.percent) for x in deciding_values(claim, one.answers.estimates))
    return {"cases": f"{verdict.cases:,}", "failed": f"{verdict.failed:,}", "value": value}.get(key, against)


def _failing(claim: Claim, one: PartResults) -> str:
    """The options that fail in some case, on the axis that the claim compares, or else the first it spans."""
    sweep, failing = one.answers.part.sweep, failing_points(claim, one.answers.estimates)
    others = sweep.points[claim.left[:1] if claim.right is None else claim.right]
    if not failing or not (axes := (sweep.points[claim.left] != others).any(axis=0).nonzero()[0].tolist()):
        return ""
    steps = sorted({*sweep.points[failing, axes[0]].tolist()})
    return listing(label_words(sweep.axes[axes[0]], step) for step in steps)


def _rows(found: StudyResult, source: Named, where: Map, part: Part, place: Place) -> Any:
    table, axes, of_axes = found.table, part.sweep.axes, selection_of_axes(where, source, part)
    wanted = {
        axes[axis].name: [axes[axis].labels[step] for step in steps]
        for axis, steps in read_selection(axes, of_axes, place).items()
    }
    for key in where.without(*of_axes):
        wanted[spelling(key, source.columns)] = [as_typed(value) for value, _ in items_of(where[key], place)]
    for column, labels in wanted.items():
        keys, cells = {*map(name_key, labels)}, table[column].tolist() if column in table else []
        table = table.iloc[[row for row, cell in enumerate(cells) if name_key(_text(cell)) in keys]]
    return table


def _text(cell: Any) -> str:
    return f"{cell:g}" if isinstance(cell, float) else as_typed(cell)


def _of_a_table(table: Any, key: str, metrics: dict[str, Metric]) -> str:
    if key not in table or table.empty:
        return ""
    cells = table[key].tolist()
    if all(isinstance(cell, str | bool) for cell in cells):
        return listing(map(spaced, dict.fromkeys(map(as_typed, cells)))) if "" not in cells else ""
    names = {*table.get("metric", ())}
    if len(names) > 1:
        return ""
    if key in ("low", "high"):  # they bound the column before them
        key = table.columns[[*table].index("low") - 1]
    is_measured = key in _MEASURED or (key in ("before", "after") and "change" in table)
    return _span(cells, metrics[names.pop()] if names and is_measured else None)


def _span(values: list[float], metric: Metric | None) -> str:
    if any(value is None or math.isnan(value) for value in values):
        return ""
    ends = (
        number(value, metric.percent) if metric else f"{round(value, 1):g}"
        for value in (min(values), max(values))
    )
    return " to ".join(dict.fromkeys(ends))
