"""The gaps in a scenario's `answer`: which there may be, and what fills them."""

import math
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from tenagain.engine.setup import Metric
from tenagain.files.errors import Errors, InputError
from tenagain.files.names import name_key, spelling, unknown
from tenagain.files.tree import as_typed
from tenagain.prose import listing, spaced
from tenagain.results.wording import number
from tenagain.scenario.model import Part, Question
from tenagain.studies.study import Found
from tenagain.studies.verdicts import deciding_values

if TYPE_CHECKING:
    from tenagain.api.answering import AnsweredPart

GAP = re.compile(r"\{([^{}]*)\}")
_OF_A_CLAIM = ("cases", "failed", "value", "against")
_MEASURED = ("value", "low", "high", "difference", "change", "lead", "score", "worth", "shift")


def _named_studies(part: Part) -> Iterator[tuple[str, Any]]:
    for written, _ in part.studies:
        if (own := written.spelt_as(("name", "kind"))).get("name") is not None:
            yield as_typed(own["name"]), own


def check_gaps(question: Question) -> None:
    from tenagain.studies.kinds import STUDIES

    known, place = list[str](), question.source.tree.places["answer"]
    for part in question.parts:
        for name, written in _named_studies(part):
            study = STUDIES[spelling(as_typed(written["kind"]), STUDIES)]
            known += [f"{name}.{key}" for key in dict.fromkeys((*study.gaps(written), *study.columns))]
        known += [f"{claim.name}.{key}" for claim in part.claims if claim.name for key in _OF_A_CLAIM]
    known += question.parts[0].points.metrics
    with Errors() as errors:
        for gap in (found.strip() for found in GAP.findall(question.answer)):
            matches = sum(name_key(one) == name_key(gap) for one in known)
            if matches > 1:
                errors.add(
                    InputError(f"the gap '{gap}' could mean several things. Rename one.", place, ("answer",))
                )
            elif not matches and not any(part.sweep.pinned for part in question.parts):
                errors.add(InputError(unknown("gap", gap, known), place, ("answer",)))


def filling(gap: str, parts: "list[AnsweredPart]") -> str:
    """Empty where there is no such number. Several numbers give their range."""
    name, _, key = gap.strip().rpartition(".")
    for one in parts:
        for found in (found for _, found in one.findings if name and name_key(found.name) == name_key(name)):
            return _of_a_study(found, key, one.answers.part.points.metrics)
        for claim, verdict in zip(one.answers.part.claims, one.verdicts, strict=True):
            if name and name_key(claim.name) == name_key(name):
                values = (
                    number(value, claim.metric.percent)
                    for value in deciding_values(claim, one.answers.estimates)
                )
                facts = dict(
                    zip(_OF_A_CLAIM, (f"{verdict.cases:,}", f"{verdict.failed:,}", *values), strict=True)
                )
                return facts.get(name_key(key), "")
    answers = parts[0].answers
    if not (metric := answers.part.points.metrics.get(spelling(gap.strip(), answers.part.points.metrics))):
        return ""
    return _span(answers.grid(metric.name).numbers[:, 0].tolist(), metric)


def _of_a_study(found: Found, key: str, metrics: dict[str, Metric]) -> str:
    if fact := found.facts.get(spelling(key, found.facts)):
        return spaced(fact)
    if (key := spelling(key, [*map(str, found.table)])) not in found.table or found.table.empty:
        return ""
    cells = found.table[key].tolist()
    if all(isinstance(cell, str | bool) for cell in cells):
        return listing(map(spaced, dict.fromkeys(map(as_typed, cells)))) if all(cells) else ""
    names = {*found.table.get("metric", ())}
    if len(names) > 1:
        return ""
    is_measured = key in _MEASURED or (key in ("before", "after") and "change" in found.table)
    return _span(cells, metrics[names.pop()] if names and is_measured else None)


def _span(values: list[float], metric: Metric | None) -> str:
    if any(map(math.isnan, values)):
        return ""
    ends = (
        number(value, metric.percent) if metric else f"{round(value, 1):g}"
        for value in (min(values), max(values))
    )
    return " to ".join(dict.fromkeys(ends))
