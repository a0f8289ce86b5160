"""What a report says, whichever format shows it."""

import re
import shlex
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from tenagain.api.result import Answered
from tenagain.engine.rulings import word_of
from tenagain.files.text import read_text
from tenagain.files.tree import Map, as_typed
from tenagain.files.words import counted, listing
from tenagain.plots.chart import Chart, choose_chart, is_numeric
from tenagain.plots.figures import to_svg
from tenagain.plots.requests import plan_plots
from tenagain.results.answers import Answers
from tenagain.results.formats import footnote, for_people, to_csv
from tenagain.results.grid import Grid
from tenagain.results.wording import at_point, axis_words, with_margin
from tenagain.scenario.axes import Axis
from tenagain.scenario.loading import Options
from tenagain.scenario.model import Part, Scenario
from tenagain.scenario.stage import RULINGS
from tenagain.studies.study import Finding
from tenagain.studies.verdicts import FAILS, HOLDS, UNRESOLVED, Verdict

MOST_ROWS = 750


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    labels: int
    """How many leading columns hold labels, not numbers."""
    note: str = ""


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
    picture: Picture
    tables: list[Table]
    file: str
    csv: str


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: list[str]
    verdicts: list[Verdict]
    spread: str
    given: str
    pictures: list[Picture]
    studies: list[StudySection]
    table: Table
    key: str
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


def section(answered: Answered, number: int) -> Section:
    answers, part = answered.answers, answered.answers.part
    charts = [request.chart(answers) for request in plan_plots(part)]
    header, rows = for_people(answers, MOST_ROWS)
    cut = f" The first {MOST_ROWS} rows are shown; the CSV has all." if len(part.points) > MOST_ROWS else ""
    return Section(
        title=part.title,
        paragraphs=paragraphs(part.description),
        verdicts=answered.verdicts,
        spread=_spread(answers),
        given=_given(part),
        pictures=[_picture(chart, f"{number}-chart-{n}") for n, chart in enumerate(charts, 1)],
        studies=[_study(found, f"{number}-{found.kind}-{n}") for n, found in enumerate(answered.findings, 1)],
        table=Table(
            f"All results ({counted(len(part.points), 'point')})", header, rows, len(part.sweep.axes),
            footnote(answers) + cut,
        ),
        key="; ".join(f"{name}: {metric.words}" for name, metric in part.points.metrics.items()) + ".",
        rulings=_rulings(part),
    )  # fmt: skip


def _picture(chart: Chart, name: str) -> Picture:
    return Picture(chart.title, chart.caption, to_svg(chart, name), f"{name}.svg")


def _study(finding: Finding, name: str) -> StudySection:
    chart = choose_chart(finding.grid)
    tables = [_cross_table(title or chart.title, grid, chart) for title, grid in chart.panel_grids()]
    return StudySection(
        finding.title, finding.sentence, _picture(chart, name), tables, f"{name}.csv", to_csv(finding.table)
    )


def _cross_table(title: str, grid: Grid, chart: Chart) -> Table:
    def labels(axis: int | None, otherwise: str) -> list[str]:
        return (
            [otherwise] if axis is None else [grid.sweep.axes[axis].labels[step] for step in grid.steps(axis)]
        )

    cells = grid.crossed(chart.x, chart.series)[:MOST_ROWS].tolist()
    rows = [
        [label, *(with_margin(value, low, high, grid.percent) for value, low, high in row)]
        for label, row in zip(labels(chart.x, ""), cells, strict=False)
    ]
    corner = " \\ ".join(grid.sweep.axes[axis].name for axis in (chart.x, chart.series) if axis is not None)
    return Table(title, [corner, *labels(chart.series, grid.words)], rows, labels=1)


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

    fixed = as_typed(unswept(part.stage.block, ()))[1:-1]
    ranges = "; ".join(f"{axis_words(axis)}: {_span(axis)}" for axis in part.sweep.axes)
    return " ".join([f"Fixed: {fixed}."] * bool(fixed) + [f"Swept: {ranges}."] * bool(ranges))


def _span(axis: Axis) -> str:
    if is_numeric(axis) and len(axis.steps) > 3:
        ordered = sorted(axis.labels, key=float)
        return f"{len(ordered):,} values from {ordered[0]} to {ordered[-1]}"
    return ", ".join(axis.labels) if len(axis.steps) <= 8 else f"{len(axis.steps):,} values"


def _rulings(part: Part) -> list[list[str]]:
    swept = {path[1] for axis in part.sweep.axes for path in axis.paths if path[0] == RULINGS}
    rows = []
    for name, ruling in part.stage.ruleset.rulings.items():
        if name in part.points.reads:
            reading = part.stage.readings[name]
            state = word_of(reading) + (" (default)" if reading == ruling.default else "")
            rows.append([name, "varies with the sweep" if name in swept else state, ruling.about])
    return rows


def rulings_table(sections: list[Section]) -> Table:
    """One table for the page. Where parts read a ruling differently, it says which does what."""
    readings: dict[tuple[str, str], dict[str, list[str]]] = {}
    for one in sections:
        for name, reading, about in one.rulings:
            readings.setdefault((name, about), {}).setdefault(reading, []).append(one.title)
    rows = [
        [
            name,
            "; ".join(
                reading + f" in “{'”, “'.join(titles)}”" * (len(found) > 1)
                for reading, titles in found.items()
            ),
            about,
        ]
        for (name, about), found in readings.items()
    ]
    return Table("Rulings in force", ["Ruling", "Reading", "What it decides"], rows, labels=3)


def command(scenario: Scenario, options: Options) -> str:
    flags = [word for key, value in options.run.items() for word in (f"--{key}", as_typed(value))]
    return shlex.join(["tenagain", "report", sources(scenario)[0][0], *flags])


def sources(scenario: Scenario) -> list[tuple[str, str]]:
    """The names and texts of the files that it takes to run the scenario again."""
    source = scenario.source
    catalogs = dict.fromkeys(file for part in scenario.parts for file in part.stage.catalog.files)
    beside = [
        (
            file.relative_to(source.folder).as_posix() if file.is_relative_to(source.folder) else file.name,
            read_text(file),
        )
        for file in catalogs
    ]
    return [(source.file.name if source.file else "scenario.yaml", source.text), *beside]
