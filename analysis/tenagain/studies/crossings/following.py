"""What the studies of crossings share: following a result along an axis, to where it meets a level.

Wherever a line changes sides, the whole values between the swept ones are played too. A rule can make a
result jump, as when one more trooper forms another Group, so nothing is interpolated across such a value.
"""

import math
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

import numpy as np
import pandas as pd

from tenagain.common import limits
from tenagain.common.errors import InputError
from tenagain.plots.chart import choose_chart
from tenagain.results.answers import SweepResults
from tenagain.results.grid import Grid
from tenagain.results.text_tables import Table
from tenagain.results.wording import axis_words, sentence_at, the_axis
from tenagain.runner import Runner
from tenagain.scenario.axes import Axis
from tenagain.scenario.model import Part
from tenagain.scenario.sweep import Sweep
from tenagain.studies.crossings.lines import Line
from tenagain.studies.findings import Layout, Row, told
from tenagain.studies.study import MetricPlan, StudyResult

AT_A_TIME = 8
"""A wider gap is narrowed in passes, with this many values each."""
MOST_PASSES = 12


class Curves(NamedTuple):
    """A study follows the numbers of this grid along its axis `x`, and holds them against the level."""

    grid: Grid
    x: int
    level: float
    points: list[list[int]]
    """These sweep points are behind each number."""

    def lines(self, axis: Axis) -> dict[int, Line]:
        """Returns each line under its first point of the grid. `axis` is as the scenario wrote it."""
        sweep, lines = self.grid.sweep, {}
        xs = [sweep.axes[self.x].numbers[step] for step in sweep.points[:, self.x]]
        labels = {
            value: axis.labels[step] for step, value in enumerate(axis.values) if axis.value_under(step)
        }
        for rows in sweep.situations(range(len(sweep)), self.x):
            rows.sort(key=xs.__getitem__)
            points = [self.points[row] for row in rows]
            lines[rows[0]] = Line(
                [xs[row] for row in rows], self.grid.numbers[rows], self.level, points, labels
            )
        return lines


@dataclass(frozen=True)
class CrossingPlan(MetricPlan):
    """A study says what to follow, and how to tell of a line. The rest is done here."""

    along: int

    layout: ClassVar[Layout]

    @abstractmethod
    def curves(self, answers: SweepResults) -> Curves: ...

    @abstractmethod
    def opening(self, along: str) -> str:
        """Returns the first sentence, given the words for the axis."""

    @abstractmethod
    def tell(self, line: Line) -> tuple[list[Row], str]:
        """Returns the line's rows of the table, and its story."""

    def run(self, answers: SweepResults, runner: Runner) -> StudyResult:
        axis = answers.part.sweep.axes[self.along]
        curves = self.curves(self._refined(answers, runner))
        others = curves.grid.sweep.without(curves.x)
        rows, stories, marks = list[Row](), [], {}
        for point, line in curves.lines(axis).items():
            own_rows, story = self.tell(line)
            rows += [(point, *row) for row in own_rows]
            stories.append(sentence_at(others, point, story))
            marks[tuple(others.points[point].tolist())] = line.marks()
        chart = replace(choose_chart(curves.grid, "lines", x=curves.x), level=curves.level, crossings=marks)
        table = self.layout.frame(others, [(point, self.metric.name, *cells) for point, *cells in rows])
        sentence = f"{self.opening(_words(axis))} {told(stories)}"
        return StudyResult(self.title, sentence, table, [chart], [self._shown(table, axis)])

    def _shown(self, table: pd.DataFrame, axis: Axis) -> Table:
        """People get one column for where the crossing lies."""
        if "after" not in table:
            return self.layout.shown(self.title, table, [self.metric])
        along = axis_words(axis).replace("{", "{{").replace("}", "}}")
        headings = {key: words.replace("{along}", along) for key, words in self.layout.headings.items()}
        spans = [_span(*row) for row in table[["after", "crossing", "before"]].to_numpy(float).tolist()]
        layout = replace(self.layout, headings=headings | {"crossing": "", "before": ""})
        return layout.shown(self.title, table.assign(after=pd.Series(spans, dtype=object)), [self.metric])

    def _refined(self, answers: SweepResults, runner: Runner) -> SweepResults:
        """Returns the answers at the study's points, and at those that pin each change down to neighbours."""
        part, axis = answers.part, answers.part.sweep.axes[self.along]
        sweep = part.sweep.only(self.points)
        whole = bool(axis.values) and all(value.is_integer() for value in axis.values)
        if whole:  # a value that is added could otherwise repeat a label
            steps = (replace(step, label=int(x)) for step, x in zip(axis.steps, axis.values, strict=True))
            sweep = sweep.with_axis(self.along, replace(axis, steps=tuple(steps)))
        answers = SweepResults(part.varied(part.template, sweep), [answers.estimates[n] for n in self.points])
        refused: set[tuple[int, int]] = set()
        for _ in range(MOST_PASSES if whole else 0):
            wanted = [
                (line.points[0], value)
                for line in self.curves(answers).lines(axis).values()
                # A swept value that is missing here was skipped or not selected, and so stays out.
                for value in _values_wanted(line, {*axis.values}, refused)
            ]
            if not wanted or len(answers.estimates) + 2 * len(wanted) > limits.SWEEP_POINTS:
                break
            part = self._with_values(answers.part, wanted, refused)
            added = runner.estimate(part.points.kept[len(answers.estimates) :], part.settings)
            answers = SweepResults(part, [*answers.estimates, *added])
        return answers

    def _with_values(
        self, part: Part, wanted: list[tuple[list[int], int]], refused: set[tuple[int, int]]
    ) -> Part:
        """Each group of points is copied to its value, or else noted as `refused`."""
        axis, rows = part.sweep.axes[self.along], []
        steps = {value: step for step, value in enumerate(axis.values)}
        for points, value in wanted:
            if value not in steps:
                steps[value], axis = len(axis.steps), axis.with_value(value, axis.place)
            copies = part.sweep.points[points]
            copies[:, self.along] = steps[value]
            sweep = replace(part.sweep.with_axis(self.along, axis), points=copies)
            if _is_playable(part, sweep, self.metric.name):
                rows += [*copies]
            else:
                refused.add((points[0], value))
        sweep = replace(part.sweep.with_axis(self.along, axis), points=np.vstack([part.sweep.points, *rows]))
        return part.varied(part.template, sweep)


def _words(axis: Axis) -> str:
    """Where several labels share a value, the numbers are the labels' own."""
    relabelled = any(map(axis.value_under, range(len(axis.steps))))
    return f"the labels of {the_axis(axis)}" if relabelled and not axis.values else the_axis(axis)


def _values_wanted(line: Line, swept: set[float], refused: set[tuple[int, int]]) -> Iterator[int]:
    sides, seen = line.sides, np.sign(line.gaps[:, 0])
    in_a_crossing = {place for one in line.crossings() for place in one.places[:-1]}
    for place in range(len(line.xs) - 1):
        if sides[place] != sides[place + 1] or (place in in_a_crossing and seen[place] != seen[place + 1]):
            between = range(int(line.xs[place]) + 1, int(line.xs[place + 1]))
            values = [x for x in between if x not in swept and (line.points[0][0], x) not in refused]
            stride = len(values) // (AT_A_TIME + 1) + 1
            yield from values[stride - 1 :: stride]


def _is_playable(part: Part, sweep: Sweep, metric: str) -> bool:
    try:
        return bool(part.varied(part.template, sweep).points.having(metric).all())
    except InputError:
        return False


def _span(low: float, crossing: float, high: float) -> str | None:
    """Between neighbours, the crossing is no value that anyone can play."""
    if math.isnan(low + high):
        return None
    about = f"at about {round(crossing, 1):g}, " if high - low > 1 and math.isfinite(crossing) else ""
    return f"at {low:g}" if low == high else f"{about}between {low:g} and {high:g}"
