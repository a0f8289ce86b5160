"""The gaps in a scenario's `answer`: which there may be, and what fills them."""

import math
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from tenagain.engine.setup import Metric
from tenagain.files.errors import Errors, InputError, Place
from tenagain.files.forms import keys_of
from tenagain.files.names import name_key, spelling, unknown
from tenagain.files.tree import Map, as_typed, items_of
from tenagain.files.yaml import parse_yaml
from tenagain.prose import listing, spaced
from tenagain.results.wording import label_words, number
from tenagain.scenario.claims import Claim
from tenagain.scenario.model import Part, Question
from tenagain.scenario.selection import axis_named, read_selection
from tenagain.studies.study import Found
from tenagain.studies.verdicts import deciding_values, failing_points

if TYPE_CHECKING:
    from tenagain.api.answering import Answered, AnsweredPart

GAP = re.compile(r"\{([^{}]*)\}")
METRIC, CLAIM, STUDY, LEVER = "metric", "claim", "study", "lever"
_OF_A_CLAIM = ("cases", "failed", "failing", "value", "against")
_MEASURED = ("value", "low", "high", "difference", "change", "lead", "score", "worth", "shift")


class _Source(NamedTuple):
    """One thing that a gap may name."""

    part: int
    kind: str
    owner: str
    key: str
    columns: tuple[str, ...] = ()
    """Of a study's table: those that `where` may name, beside the axes."""

    @property
    def name(self) -> str:
        return f"{self.owner}.{self.key}" if self.owner else self.key


def _sources(question: Question) -> Iterator[_Source]:
    from tenagain.studies.kinds import STUDIES

    yield from (_Source(0, METRIC, "", name) for name in question.parts[0].points.metrics)
    for place, part in enumerate(question.parts):
        yield from (_Source(place, METRIC, part.name, name) for name in part.points.metrics if part.name)
        for claim in (one for one in part.claims if one.name):
            yield from (_Source(place, CLAIM, claim.name, key) for key in _OF_A_CLAIM)
        for written in (one.spelt_as(("name", "kind")) for one, _ in part.studies):
            if written.get("name") is not None:
                study = STUDIES[spelling(as_typed(written["kind"]), STUDIES)]
                name, spelt = as_typed(written["name"]), written.spelt_as(keys_of(study))
                for key in dict.fromkeys((*study.gaps(spelt), *study.columns)):
                    yield _Source(place, STUDY, name, key, study.columns)
                yield from (_Source(place, LEVER, name, key) for key in spelt.get("levers") or ())


def _read(gap: str, question: Question, place: Place) -> tuple[_Source, Map]:
    name, *where = re.split(r"\s+where\s+", gap.strip(), maxsplit=1)
    sources = [*_sources(question)]
    if not (named := [one for one in sources if name_key(one.name) == name_key(name)]):
        raise InputError(unknown("gap", name, (one.name for one in sources)))
    if len(named) > 1:
        raise InputError(f"the gap '{name}' could mean several things. Rename one.")
    if not where:
        return named[0], Map()
    if named[0].kind in (CLAIM, LEVER):
        raise InputError(f"the gap '{name}' takes no 'where': a claim picks its own cases.")
    try:
        selection = parse_yaml(f"{{{where[0]}}}", "", numbered=False)
    except InputError:
        selection = None
    if not selection or None in selection.values():
        raise InputError(f"after 'where', the gap '{name}' needs axes with values, as in 'where dice: 7'.")
    part = question.parts[named[0].part]
    if not any(_chosen_points(part, _of_axes(selection, named[0], part), place)):
        raise InputError(f"the gap '{gap}' selects nothing: 'skip' removes all of its points.")
    return named[0], selection


def _of_axes(where: Map, source: _Source, part: Part) -> Map:
    columns = [key for key in where if spelling(key, source.columns) in source.columns]
    return where.without(*(key for key in columns if axis_named(part.sweep.axes, key) is None))


def _chosen_points(part: Part, where: Map, place: Place) -> Any:
    return part.sweep.selects(read_selection(part.sweep.axes, where, place))


def check_gaps(question: Question) -> None:
    """With an axis pinned, the answer is withheld whatever its gaps are."""
    if any(part.sweep.pinned for part in question.parts):
        return
    place = question.source.tree.places["answer"]
    with Errors() as errors:
        if re.search("[{}]", GAP.sub("", question.answer)):
            errors.add(InputError("a gap needs one { before it and one } after it.", place, ("answer",)))
        for gap in GAP.findall(question.answer):
            try:
                _read(gap, question, place)
            except InputError as error:
                errors.add(InputError(error.cause, place, ("answer",)))


def filling(gap: str, answered: "Answered") -> str:
    """Empty where there is no such number. Several numbers give their range."""
    place = answered.question.source.tree.places["answer"]
    source, where = _read(gap, answered.question, place)
    one = answered.parts[source.part]
    part = one.answers.part
    if source.kind == METRIC:
        values = one.answers.grid(source.key).numbers[_chosen_points(part, where, place), 0]
        return _span(values.tolist(), part.points.metrics[source.key])
    if source.kind == CLAIM:
        return _of_a_claim(one, [claim.name for claim in part.claims].index(source.owner), source.key)
    found = next(found for _, found in one.findings if found.name == source.owner)
    if source.kind == LEVER:  # where the smallest change puts it
        return _of_a_table(found.table.head(1), source.key, {})
    if not where and (fact := found.facts.get(spelling(source.key, found.facts))):
        return spaced(fact).partition(" ± ")[0]  # no gap has a margin
    return _of_a_table(_rows(found, source, where, part, place), source.key, part.points.metrics)


def _of_a_claim(one: "AnsweredPart", position: int, key: str) -> str:
    claim, verdict = one.answers.part.claims[position], one.verdicts[position]
    if key == "failing":
        return _failing(claim, one)
    value, against = (number(x, claim.metric.percent) for x in deciding_values(claim, one.answers.estimates))
    return {"cases": f"{verdict.cases:,}", "failed": f"{verdict.failed:,}", "value": value}.get(key, against)


def _failing(claim: Claim, one: "AnsweredPart") -> str:
    """The options that fail in some case, on the axis that the claim compares, or else the first it spans."""
    sweep, failing = one.answers.part.sweep, failing_points(claim, one.answers.estimates)
    others = sweep.points[claim.left[:1] if claim.right is None else claim.right]
    if not failing or not (axes := (sweep.points[claim.left] != others).any(axis=0).nonzero()[0].tolist()):
        return ""
    steps = sorted({*sweep.points[failing, axes[0]].tolist()})
    return listing(label_words(sweep.axes[axes[0]], step) for step in steps)


def _rows(found: Found, source: _Source, where: Map, part: Part, place: Place) -> Any:
    table, axes, of_axes = found.table, part.sweep.axes, _of_axes(where, source, part)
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
