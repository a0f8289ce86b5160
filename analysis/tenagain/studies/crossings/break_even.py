"""The `break_even` study: where along a swept field one option overtakes another."""

import math
from dataclasses import dataclass
from itertools import chain

from tenagain.files.values import Text
from tenagain.results.answers import SweepResults
from tenagain.results.pairs import jointly
from tenagain.results.wording import option_words
from tenagain.scenario.contrast import Contrast, contrast_in
from tenagain.studies.crossings.following import CrossingPlan, Curves
from tenagain.studies.crossings.lines import Line
from tenagain.studies.findings import Layout, Row
from tenagain.studies.study import Asked, ContrastStudy, Goal, Plan

_HEADINGS = {"after": "{along} where the lead in {metric} changes", "leader": "ahead from there"}
LAYOUT = Layout(("crossing", "low", "high", "after", "before", "leader", "note"), headings=_HEADINGS)


class BreakEvenStudy(ContrastStudy):
    columns = LAYOUT.own

    along: Text = ""
    goal: Goal | None = None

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
        paths = (path for axis in contrast.axes for path in sweep.axes[axis].paths)
        goal = asked.goal(self.goal, metric, paths)
        first, second = (option_words(sweep, point, contrast.axes) for point in contrast.pairs[0])
        title, leaders = self.title or f"Break-even by {metric.words}", {goal.sign: first, -goal.sign: second}
        return _Plan(title, metric, [*chain(*contrast.pairs)], along, contrast, goal, leaders)


@dataclass(frozen=True)
class _Plan(CrossingPlan):
    contrast: Contrast
    goal: Goal
    leaders: dict[int, str]
    """This option leads where the difference has this sign."""

    layout = LAYOUT

    def curves(self, answers: SweepResults) -> Curves:
        sweep = answers.part.sweep
        contrast = contrast_in(sweep, self.contrast.first, self.contrast.second, sweep.selects())
        grid = answers.differences(contrast, self.metric.name, jointly(len(contrast.pairs)))
        x = self.along - sum(axis < self.along for axis in contrast.axes)  # the grid lacks those axes
        return Curves(grid, x, 0, [*map(list, contrast.pairs)])

    def opening(self, along: str) -> str:
        return f"This compares the {self.metric.words} along {along}, and the {self.goal.word} leads."

    def tell(self, line: Line) -> tuple[list[Row], str]:
        rows, story = list[Row](), _story(line, self.leaders)
        for one in line.crossings():
            leader = self.leaders[line.sides[one.before]]
            leader = leader[1:-1] if leader.startswith("“") else leader
            rows.append((one.at, one.low, one.high, line.xs[one.after], line.xs[one.before], leader, ""))
        return rows or [(*[math.nan] * 5, "", story)], story


def _story(line: Line, leaders: dict[int, str]) -> str:
    """A sampled line with values left out has ragged stretches, so its turns tell it better."""
    turns, sides = line.crossings(), line.sides
    in_a_turn = {place for one in turns for place in one.places}
    is_plain = turns and all(side or place in in_a_turn for place, side in enumerate(sides))
    every = [*range(len(sides))]
    if is_plain and not line.is_unbroken(every) and not line.is_exact(every):
        changes = (
            f"{leaders[sides[one.before]]} takes over "
            f"between {line.name(one.after)} and {line.name(one.before)}"
            for one in turns
        )
        return ", then ".join([f"{leaders[sides[0]]} leads at {line.name(0)}", *changes])
    stretches = []
    for side, places in line.runs():
        level = "they tie" if line.is_exact(places) else "it is too close to call"
        stretches.append(f"{leaders[side] + ' leads' if side else level} {line.span(places)}")
    story = ", then ".join(stretches)
    return story if line.crossings() else f"{story}: no crossing is found"
