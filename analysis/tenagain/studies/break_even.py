"""The `break_even` study: where along a swept field one option overtakes another."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from tenagain.engine.setup import Metric
from tenagain.files.values import Text
from tenagain.files.words import listing
from tenagain.results.answers import Answers
from tenagain.results.chart import choose_chart
from tenagain.results.frames import frame_of
from tenagain.results.pairs import jointly
from tenagain.results.tables import frame_table
from tenagain.results.wording import axis_words, option_words, sentence_at
from tenagain.runner import Runner
from tenagain.scenario.contrast import Contrast
from tenagain.studies.crossings import Line
from tenagain.studies.difference import ContrastStudy
from tenagain.studies.study import Asked, Found, Goal, Plan, told


class BreakEvenStudy(ContrastStudy):
    columns = ("crossing", "after", "before", "leader", "note")

    along: Text = ""
    goal: Goal = Goal.HIGHEST

    def plan(self, asked: Asked) -> Plan:
        metric, sweep = asked.metric(), asked.part.sweep
        contrast = self.contrast(asked, metric)
        likely = [n for n, axis in enumerate(sweep.axes) if axis.numbers and n not in contrast.axes]
        along = asked.axis("along", likely, "a swept axis whose values are numbers")
        if along not in likely:
            cause = "'along' needs a swept axis whose values are numbers, and that 'of' does not name."
            raise asked.refusal(cause, "along")
        if len({sweep.points[point, along] for point, _ in contrast.pairs}) < 2:
            raise asked.lacking(
                f"a break-even needs at least two values of '{sweep.axes[along].name}'.", "along"
            )
        position = along - sum(axis < along for axis in contrast.axes)
        return _Plan(self.title or f"Break-even by {metric.words}", metric, contrast, position, self.goal)


@dataclass(frozen=True)
class _Plan(Plan):
    title: str
    metric: Metric
    contrast: Contrast
    along: int
    """Among the axes that are not contrasted."""
    goal: Goal

    def run(self, answers: Answers, runner: Runner) -> Found:
        pairs = self.contrast.pairs
        grid = answers.differences(self.contrast, self.metric.name, jointly(len(pairs)))
        first, second = (option_words(answers.part.sweep, point, self.contrast.axes) for point in pairs[0])
        leaders = {self.goal.sign: first, -self.goal.sign: second}
        others, axis = grid.sweep.without(self.along), grid.sweep.axes[self.along]
        rows: list[tuple[Any, ...]] = []
        sentences, marks = [], {}
        for points in grid.sweep.situations(range(len(pairs)), self.along):
            xs = {point: axis.numbers[grid.sweep.points[point, self.along]] for point in points}
            line = Line(sorted(xs.values()), grid.numbers[sorted(points, key=xs.__getitem__)])
            rows += [(points[0], self.metric.name, *row) for row in _rows(line, leaders)]
            marks[tuple(others.points[points[0]].tolist())] = [one.at for one in line.crossings()]
            sentences.append(sentence_at(others, points[0], _story(line, leaders)))
        table = frame_of(others, rows, ["metric", "crossing", "low", "high", *BreakEvenStudy.columns[1:]])
        chart = replace(choose_chart(grid, "lines", x=self.along), level=0, crossings=marks)
        lead = f"By {self.goal.word} {self.metric.words}, along {axis_words(axis)}."
        shown = frame_table(self.title, table, {}, (), len(others.axes) + 1)
        return Found(self.title, f"{lead} {told(sentences)}", table, [chart], [shown])


def _rows(line: Line, leaders: dict[int, str]) -> Iterator[tuple[Any, ...]]:
    """`leader` is the option that leads past the crossing."""
    for one in line.crossings():
        leader = leaders[line.sides[one.before]].strip("“”")
        yield one.at, one.low, one.high, line.xs[one.after], line.xs[one.before], leader, ""
    if not line.crossings():
        yield *[math.nan] * 5, "", _story(line, leaders)


def _story(line: Line, leaders: dict[int, str]) -> str:
    runs, crossings = line.runs(), line.crossings()
    stretches = [
        f"{leaders[side]} leads"
        if side
        else "they tie"
        if line.is_exact(places)
        else "it is too close to call"
        for side, places in runs
    ]
    story = ", then ".join(
        f"{words} {line.span(places)}" for words, (_, places) in zip(stretches, runs, strict=True)
    )
    if crossings:
        return f"{story}: they cross near {listing(f'{round(one.at, 1):g}' for one in crossings)}"
    return f"{story}: no crossing is found"
