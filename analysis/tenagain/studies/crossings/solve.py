"""The `solve` study: the value of a field at which a metric meets a target."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from pydantic import Field

from tenagain.common import limits
from tenagain.common.names import spelling
from tenagain.files.tree import from_python
from tenagain.files.values import Number, Text
from tenagain.results.answers import SweepResults
from tenagain.results.grid import JOINT
from tenagain.results.pairs import jointly
from tenagain.results.wording import number, with_margin
from tenagain.runner import Runner
from tenagain.scenario.axes import TOO_MANY, path_axis, refuse_overlaps
from tenagain.scenario.model import Part
from tenagain.scenario.selection import axis_named
from tenagain.studies.crossings.following import CrossingPlan, Curves
from tenagain.studies.crossings.lines import Crossing, Line
from tenagain.studies.findings import Layout, Row
from tenagain.studies.study import Asked, Basis, MetricStudy, Plan, StudyResult
from tenagain.studies.variants import play_part, setups_at

TRIED = 20
"""Without `over`, a field that is not swept is tried from 0 to this, or to twice its value."""
_RESULT = ("value", "low", "high")
_HEADINGS = {"nearest": "{along} nearest to the goal", "value": "{metric} there", "after": "the goal is met"}
LAYOUT = Layout(
    ("nearest", *_RESULT, "crossing", "after", "before", "note"), measured=_RESULT, headings=_HEADINGS
)


class SolveStudy(MetricStudy):
    columns = LAYOUT.own
    facts = _RESULT

    field: Text = Field("", alias="for")
    target: Number | None = None
    over: Any = None

    def plan(self, asked: Asked) -> Plan:
        if not self.field or self.target is None:
            raise asked.refusal(
                "this study needs 'for', the path of a field, and 'target', the result to meet."
            )
        part, points = asked.part, asked.points()
        along = axis_named(part.sweep.axes, self.field)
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
        target = asked.amount("target", self.target, metric)
        title = self.title or f"Where the {metric.words} is {number(target, metric.percent)}"
        return _Plan(title, metric, points, along, target, None if part is asked.part else part)

    def _swept_anew(self, asked: Asked, points: list[int], along: int | None) -> Part:
        part, apart = asked.part, [] if along is None else [along]
        rest = part.sweep.only([same[0] for same in part.sweep.situations(points, *apart)]).without(*apart)
        name = self.field if along is None else part.sweep.axes[along].name
        values = self.over
        if values is None:
            values = from_python(self._likely_values(part, points[0]), asked.place("for"))
        axis = path_axis(name, values, asked.place("for" if self.over is None else "over"), part.template)
        refuse_overlaps([*rest.axes, axis])
        if len(rest) * len(axis.steps) > limits.SWEEP_POINTS:
            raise asked.refusal(f"this study is {TOO_MANY}")
        if self.over is None:  # if the rules refuse every value, all stay, for the refusal to show
            every = range(len(rest))
            allowed = [step for step in axis.steps if setups_at(part.template, rest, every, *step.changes)]
            axis = replace(axis, steps=tuple(allowed or axis.steps))
        return part.varied(part.template, rest.times(axis))

    def _likely_values(self, part: Part, point: int) -> range:
        stats = part.template.form(part.sweep.changes(point)).weighed()
        value = stats.get(spelling(self.field, stats))
        most = max(TRIED, 2 * value) if isinstance(value, int) else TRIED
        return range(0, most + 1, -(-most // (5 * TRIED)))


@dataclass(frozen=True)
class _Plan(CrossingPlan):
    target: float
    swept_anew: Part | None
    """Where the study has a sweep of its own, `points` are of this part."""

    layout = LAYOUT

    def basis(self) -> Basis:
        return Basis(self.metric, () if self.swept_anew else self.points)

    def run(self, answers: SweepResults, runner: Runner) -> StudyResult:
        return super().run(play_part(self.swept_anew, runner) if self.swept_anew else answers, runner)

    def curves(self, answers: SweepResults) -> Curves:
        """The sentence speaks of all the values at once, and the table and the chart must agree with it."""
        grid, risk = answers.grid(self.metric.name), jointly(len(answers.estimates))
        bounds = [one.bounds(one.metric(self.metric.name), risk) for one in answers.estimates]
        numbers = np.column_stack([grid.numbers[:, 0], bounds])
        grid = replace(grid, numbers=numbers, intervals=JOINT.removeprefix("paired "))
        return Curves(grid, self.along, self.target, [[point] for point in range(len(numbers))])

    def opening(self, along: str) -> str:
        target = number(self.target, self.metric.percent)
        return f"This varies {along}, to find where the {self.metric.words} is {target}."

    def tell(self, line: Line) -> tuple[list[Row], str]:
        solutions = [*self._solutions(line)]
        return [row for row, _ in solutions], "; and ".join(words for _, words in solutions)

    def _solutions(self, line: Line) -> Iterator[tuple[Row, str]]:
        crossings, nowhere = line.crossings(), [math.nan] * 3
        for one in crossings:
            place, ends = line.nearest(one.places), (line.xs[one.after], line.xs[one.before])
            yield (line.xs[place], *line.results[place], one.at, *ends, ""), self._passing(line, one)
        touches = [
            places
            for side, places in line.runs()
            if not side and not any(places[0] in one.places for one in crossings)
        ]
        for places in touches:
            how = "it is met" if line.is_exact(places) else "the result cannot be told from it"
            place, note = line.nearest(places), f"{how} {line.span(places)}"
            yield (line.xs[place], *line.results[place], *nowhere, note), note
        if not crossings and not touches:
            every, side = range(len(line.xs)), "above" if line.sides[0] > 0 else "below"
            nearest = self._result_at(line, line.nearest(every))
            note = f"it is not met {line.span(every)}: the result stays {side}, and the nearest is {nearest}"
            yield (math.nan, *nowhere, *nowhere, note), note

    def _passing(self, line: Line, crossing: Crossing) -> str:
        inside = [*crossing.places[1:-1]]
        if inside and line.is_exact(inside):
            return f"it is met {line.span(inside)}"
        if inside:
            ends = f"{line.name(crossing.after)} and {line.name(crossing.before)}"
            nearest = self._result_at(line, line.nearest(crossing.places))
            return f"the result passes it between {ends}, and the nearest is {nearest}"
        move = f"from {self._result_at(line, crossing.after)} to {self._result_at(line, crossing.before)}"
        if line.is_unbroken(crossing.places):
            return f"the result steps over that, {move}"
        return f"the result goes {move}, and no value in between was played"

    def _result_at(self, line: Line, place: int) -> str:
        value, low, high = line.results[place].tolist()
        return f"{with_margin(value, low, high, self.metric.percent)} at {line.name(place)}"
