"""What a report says, whichever format shows it."""

import re
import shlex
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from tenagain.api.answering import AnsweredPart
from tenagain.engine.house.forms import RULES
from tenagain.engine.house.summary import house_rule_words
from tenagain.engine.rulings import word_of
from tenagain.files.tree import Map, as_typed
from tenagain.plots.figures import to_svg
from tenagain.plots.requests import plan_plots
from tenagain.prose import listing
from tenagain.results.answers import Answers
from tenagain.results.chart import Chart
from tenagain.results.formats import footnote, for_people, to_csv
from tenagain.results.text_tables import MOST_ROWS, Table
from tenagain.results.wording import at_point, axis_words, step_words, with_margin
from tenagain.scenario.axes import Axis
from tenagain.scenario.model import Part, Question
from tenagain.scenario.template import RULINGS
from tenagain.studies.study import Found
from tenagain.studies.verdicts import FAILS, HOLDS, UNRESOLVED, Verdict


@dataclass(frozen=True)
class Picture:
    title: str
    caption: str
    svg: str
    file: str


@dataclass(frozen=True)
class StudySection:
    title: str
    sentence: str
    pictures: list[Picture]
    tables: list[Table]
    files: dict[str, str]
    """Its tables as CSV, by name."""


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: list[str]
    verdicts: list[Verdict]
    spread: str
    robustness: str
    """How the verdicts fare under other readings."""
    given: str
    pictures: list[Picture]
    studies: list[StudySection]
    table: Table
    key: str
    footnote: str
    rulings: list[list[str]]


def paragraphs(text: str) -> list[str]:
    """YAML's folded text ends a paragraph with one line break, and its literal text with two."""
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n|(?<=[.!?:])\n", text) if part.strip()]


def headline(verdicts: list[Verdict]) -> str:
    counts = Counter(verdict.verdict for verdict in verdicts)
    words = {
        HOLDS: ("holds", "hold"),
        FAILS: ("fails", "fail"),
        UNRESOLVED: ("is unresolved", "are unresolved"),
    }
    if len(verdicts) < 2:
        return f"The claim {words[verdicts[0].verdict][0]}." if verdicts else ""
    if len(counts) == 1:
        subject = "Both" if len(verdicts) == 2 else f"All {len(verdicts)}"
        return f"{subject} claims {words[verdicts[0].verdict][1]}."
    told = (f"{counts[kind]} {words[kind][counts[kind] > 1]}" for kind in words if counts[kind])
    return f"Of {len(verdicts)} claims, {listing(told)}."


def section(answered: AnsweredPart, number: int) -> Section:
    answers, part = answered.answers, answered.answers.part
    charts = [request.chart(answers) for request in plan_plots(part)]
    rulings = [found for kind, found in answered.findings if kind == "rulings" and any(found.table["says"])]
    return Section(
        title=part.title,
        paragraphs=paragraphs(part.description),
        verdicts=answered.verdicts,
        spread=_spread(answers),
        robustness=rulings[0].gist if rulings else "",
        given=_given(part),
        pictures=[_picture(chart, f"{number}-chart-{n}") for n, chart in enumerate(charts, 1)],
        studies=[
            _study(found, f"{number}-{kind}-{n}") for n, (kind, found) in enumerate(answered.findings, 1)
        ],
        table=for_people(answers, MOST_ROWS),
        key="; ".join(f"{name}: {metric.words}" for name, metric in part.points.metrics.items()) + ".",
        footnote=footnote(answers),
        rulings=_rulings(part),
    )


def _picture(chart: Chart, name: str) -> Picture:
    return Picture(chart.title, chart.caption, to_svg(chart, name), f"{name}.svg")


def _study(found: Found, name: str) -> StudySection:
    charts = [] if found.uneventful else found.charts
    pictures = [_picture(chart, f"{name}-{n}" if n > 1 else name) for n, chart in enumerate(charts, 1)]
    files = {f"{name}.csv": to_csv(found.table)}
    if found.matrix is not None:
        files[f"{name}-matrix.csv"] = to_csv(found.matrix.reset_index(allow_duplicates=True))
    return StudySection(found.title, found.sentence, pictures, found.shown, files)


def _spread(answers: Answers) -> str:
    """The answer in one sentence, for a part that makes no claim."""
    grid = answers.grid(answers.part.points.lead)
    least, most = int(np.nanargmin(grid.numbers[:, 0])), int(np.nanargmax(grid.numbers[:, 0]))
    ends = [
        with_margin(value, low, high, grid.percent) + at_point(grid.sweep, point)
        for point in dict.fromkeys((least, most))
        for value, low, high in [grid.numbers[point]]
    ]
    return f"The {grid.words} {'is' if least == most else 'runs from'} {' to '.join(ends)}."


def _given(part: Part) -> str:
    """What is swept, and the rest of the block."""
    swept = {path for axis in part.sweep.axes if not axis.varied for path in axis.paths}

    def unswept(node: Any, path: tuple[str, ...]) -> Any:
        if not isinstance(node, Map):
            return node
        kept = {key: unswept(node[key], (*path, key)) for key in node if (*path, key) not in swept}
        return {key: inner for key, inner in kept.items() if inner != {}}

    fixed = as_typed(unswept(part.template.block.without(RULES), ()))[1:-1]
    ranges = "; ".join(f"{axis_words(axis)}: {_span(axis)}" for axis in part.sweep.axes)
    told = [f"{what}: {text}." for what, text in (("Fixed", fixed), ("Swept", ranges)) if text]
    everywhere = (
        rule for rule in part.points.house_rules if all(rule in house.rules for house in part.points.houses)
    )
    return " ".join(filter(None, [*told, house_rule_words(everywhere)]))


def _span(axis: Axis) -> str:
    names = [step_words(axis, n) if axis.value_under(n) else label for n, label in enumerate(axis.labels)]
    if axis.numbers and len(axis.steps) > 3:
        least, *_, most = (names[step] for step in np.argsort(axis.numbers))
        return f"{len(names):,} values from {least} to {most}"
    return ", ".join(names) if len(names) <= 8 else f"{len(names):,} values"


def _rulings(part: Part) -> list[list[str]]:
    swept = {path[1] for axis in part.sweep.axes for path in axis.paths if path[0] == RULINGS}
    rows = []
    for name, ruling in part.template.ruleset.rulings.items():
        if name in part.points.reads:
            reading = part.readings[name]
            state = word_of(reading) + (" (default)" if reading == ruling.default else "")
            rows.append([name, "varies with the sweep" if name in swept else state, ruling.about])
    return rows


def rulings_table(sections: list[Section]) -> Table:
    """One table for the page. Where parts read a ruling differently, it says which does what."""
    readings: dict[tuple[str, str], dict[str, list[str]]] = {}
    for one in sections:
        for name, reading, about in one.rulings:
            readings.setdefault((name, about), {}).setdefault(reading, []).append(one.title)
    rows = []
    for (name, about), found in readings.items():
        each = [f"{reading} in “{'”, “'.join(titles)}”" for reading, titles in found.items()]
        rows.append([name, "; ".join(each if len(found) > 1 else found), about])
    return Table("Rulings in force", ["Ruling", "Reading", "What it decides"], rows, labels=3)


def command(scenario: Question) -> str:
    flags = [word for key, value in scenario.options.run.items() for word in (f"--{key}", as_typed(value))]
    if scenario.options.rules:
        flags += ["--rules", scenario.options.rules.file.path.name]
    return shlex.join(
        ["tenagain", "report", scenario.source.file.name if scenario.source.file else "", *flags]
    )
