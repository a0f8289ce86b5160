"""The `solve` study: the value of a field at which a metric meets a target."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from pydantic import Field

from tenagain.engine.setup import Metric
from tenagain.files import limits
from tenagain.files.errors import InputError
from tenagain.files.tree import from_python
from tenagain.files.values import Number, Text
from tenagain.files.words import spelling
from tenagain.results.answers import Answers
from tenagain.results.chart import choose_chart
from tenagain.results.estimate import TIE
from tenagain.results.frames import frame_of
from tenagain.results.pairs import jointly
from tenagain.results.tables import frame_table
from tenagain.results.wording import axis_words, number, sentence_at, with_margin
from tenagain.runner import Runner
from tenagain.scenario.axes import TOO_MANY, Axis, path_axis, refuse_overlaps
from tenagain.scenario.claims import in_units_of
from tenagain.scenario.model import Part
from tenagain.scenario.sweep import Sweep
from tenagain.studies.crossings import Line
from tenagain.studies.study import Asked, Found, MetricStudy, Plan, told

TRIED = 20
"""Without `over`, a field that is not swept is tried from 0 to this, or to twice its value."""


class SolveStudy(MetricStudy):
    columns = ("nearest", "crossing", "after", "before", "note")

    field: Text = Field("", alias="for")
    target: Number | None = None
    over: Any = None

    def plan(self, asked: Asked) -> Plan:
        if not self.field or self.target is None:
            raise asked.refusal(
                "this study needs 'for', the path of a field, and 'target', the result to meet."
            )
        part, points = asked.part, asked.points()
        along = next((n for n, axis in enumerate(part.sweep.axes) if axis.answers_to(self.field)), None)
        if along is None or self.over is not None:
            part = self._swept_anew(asked, points, along)
            along, points = len(part.sweep.axes) - 1, [*range(len(part.sweep))]
        metric = part.points.metric(self.metric or part.points.lead, asked.place("metric"))
        points = [
            point for point, has in zip(points, part.points.having(metric.name)[points], strict=True) if has
        ]
        axis = part.sweep.axes[along]
        if not axis.numbers or len(set(part.sweep.points[points, along])) < 2:
            raise asked.lacking(
                f"solving needs at least two values of '{axis.name}', all of them numbers.", "for"
            )
        target = in_units_of(metric, self.target, asked.place("target"))
        title = (
            self.title
            or f"The {axis_words(axis)} at which the {metric.words} is {number(target, metric.percent)}"
        )
        return _Plan(title, part, points, along, metric, target)

    def _swept_anew(self, asked: Asked, points: list[int], along: int | None) -> Part:
        part, apart = asked.part, [] if along is None else [along]
        rest = part.sweep.only([same[0] for same in part.sweep.situations(points, *apart)]).without(*apart)
        name = self.field if along is None else part.sweep.axes[along].name
        values = self.over
        if values is None:
            values = from_python(self._likely_values(part, points[0]), asked.place("for"))
        axis = path_axis(name, values, asked.place("for" if self.over is None else "over"), part.stage)
        refuse_overlaps([*rest.axes, axis])
        if len(rest) * len(axis.steps) > limits.SWEEP_POINTS:
            raise asked.refusal(f"this study is {TOO_MANY}")
        return part.varied(part.stage, rest.times(_playable(part, rest, axis) if self.over is None else axis))

    def _likely_values(self, part: Part, point: int) -> range:
        stats = part.stage.form(part.sweep.changes(point)).weighed()
        most = max(TRIED, 2 * stats.get(spelling(self.field, stats), 0))
        return range(0, most + 1, -(-most // (5 * TRIED)))


def _playable(part: Part, rest: Sweep, axis: Axis) -> Axis:
    """Less the values that the rules refuse. If they refuse all, it stays whole, for the refusal to show."""
    kept = []
    for step in axis.steps:
        try:
            for point in range(len(rest)):
                part.stage.setup(rest.changes(point, *step.changes))
        except InputError:
            continue
        kept.append(step)
    return replace(axis, steps=tuple(kept or axis.steps))


@dataclass(frozen=True)
class _Plan(Plan):
    title: str
    part: Part
    points: list[int]
    along: int
    metric: Metric
    target: float

    def run(self, answers: Answers, runner: Runner) -> Found:
        if self.part is not answers.part:
            answers = Answers(self.part, runner.estimate(self.part.points, self.part.settings))
        sweep, grid = self.part.sweep, answers.grid(self.metric.name)
        others, axis = sweep.without(self.along), sweep.axes[self.along]
        rows: list[tuple[Any, ...]] = []
        sentences, marks = [], {}
        for points in sweep.situations(self.points, self.along):
            xs = {point: axis.numbers[sweep.points[point, self.along]] for point in points}
            points.sort(key=xs.__getitem__)
            line = Line(sorted(xs.values()), np.array([self._gap(answers, point) for point in points]))
            solutions = [*self._solutions(line, grid.numbers[points].tolist())]
            rows += [(points[0], self.metric.name, *row) for row, _ in solutions]
            marks[tuple(others.points[points[0]].tolist())] = [one.at for one in line.crossings()]
            sentences.append(sentence_at(others, points[0], "; and ".join(words for _, words in solutions)))
        table = frame_of(others, rows, ["metric", "nearest", "value", "low", "high", *SolveStudy.columns[1:]])
        chart = choose_chart(grid.where(np.isin(range(len(sweep)), self.points)), "lines", x=self.along)
        shown = frame_table(
            self.title, table, self.part.points.metrics, ("value", "low", "high"), len(others.axes) + 1
        )
        target = number(self.target, grid.percent)
        lead = f"The target for the {self.metric.words} is {target}, along {axis_words(axis)}."
        chart = replace(chart, level=self.target, crossings=marks)
        return Found(self.title, f"{lead} {told(sentences)}", table, [chart], [shown])

    def _gap(self, answers: Answers, point: int) -> list[float]:
        estimate = answers.estimates[point]
        metric = estimate.metric(self.metric.name)
        numbers = estimate.value(metric), *estimate.bounds(metric, jointly(len(self.points)))
        return [
            0 if abs(one - self.target) <= TIE * max(1, abs(self.target)) else one - self.target
            for one in numbers
        ]

    def _solutions(self, line: Line, results: list[list[float]]) -> Iterator[tuple[tuple[Any, ...], str]]:
        """Each row of the table, with its words."""

        def nearest(places: range | list[int]) -> int:
            return min(places, key=lambda place: abs(line.gaps[place, 0]))

        def result(place: int) -> str:
            value, low, high = results[place]
            return f"{line.xs[place]:g}, with {with_margin(value, low, high, self.metric.percent)}"

        crossings, nowhere = line.crossings(), [math.nan] * 3
        for one in crossings:
            place, ends = nearest(range(one.after, one.before + 1)), (line.xs[one.after], line.xs[one.before])
            words = f"it is passed between {ends[0]:g} and {ends[1]:g}, and the nearest is {result(place)}"
            if (inside := range(one.after + 1, one.before)) and line.is_exact([*inside]):
                words = f"it is met {line.span(inside)}"
            yield (line.xs[place], *results[place], one.at, *ends, ""), words
        touches = [
            places
            for side, places in line.runs()
            if not side and not any(one.after < places[0] < one.before for one in crossings)
        ]
        for places in touches:
            note = (
                f"it {'is met' if line.is_exact(places) else 'lies within the interval'} {line.span(places)}"
            )
            yield (line.xs[nearest(places)], *results[nearest(places)], *nowhere, note), note
        if not crossings and not touches:
            place = nearest(range(len(line.xs)))
            note = f"no value {line.span(range(len(line.xs)))} meets it"
            side = "above" if line.sides[0] > 0 else "below"
            words = f"{note}: the result stays {side}, and the nearest is {result(place)}"
            yield (math.nan, *nowhere, *nowhere, words), words
