"""The `best_choice` study: which option is best at each point of a sweep."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from tenagain.common import limits
from tenagain.common.prose import counted, listing, unkeyed
from tenagain.files.values import Number, Text
from tenagain.plots.chart import GREY, Chart, choose_chart
from tenagain.results.answers import SweepResults
from tenagain.results.grid import Grid
from tenagain.results.pairs import gap, jointly
from tenagain.results.wording import axis_words, number, some_of
from tenagain.runner import Runner
from tenagain.scenario.sweep import Sweep
from tenagain.studies.findings import Layout, Row
from tenagain.studies.rankings.ranking import unbeaten
from tenagain.studies.study import MOST_TOLD, Asked, Goal, MetricPlan, MetricStudy, Plan, StudyResult

_NUMBERS = ("value", "lead", "low", "high")
_HEADINGS = {"best": "best choice", "tie": "", "value": "its {metric}", "lead": "lead over the next"}
LAYOUT = Layout(("best", "tie", *_NUMBERS), measured=_NUMBERS, labels=2, headings=_HEADINGS)


class BestChoiceStudy(MetricStudy):
    columns = LAYOUT.own
    facts = ("value", "low", "high")

    among: Text = ""
    goal: Goal | None = None
    within: Number | None = None

    def plan(self, asked: Asked) -> Plan:
        sweep, points = asked.part.sweep, asked.points()
        metric, every = asked.metric(points), range(len(sweep.axes))
        likely = [axis for axis in every if not sweep.axes[axis].numbers] or every
        among = asked.axis("among", likely, "the swept axis that holds the options")
        situations = sweep.situations(points, among)
        pairs = sum(math.comb(len(options), 2) for options in situations)
        if not pairs:
            raise asked.lacking(
                f"a best choice needs at least two values of '{sweep.axes[among].name}'.", "among"
            )
        if pairs > limits.STUDY_COMPARISONS:
            cause = f"this makes {pairs:,} comparisons, past the limit of {limits.STUDY_COMPARISONS:,}."
            raise asked.refusal(cause)
        slack = asked.amount("within", self.within, metric)
        if slack < 0:
            raise asked.refusal("'within' cannot be negative.", "within")
        title = self.title or f"Best {axis_words(sweep.axes[among])} by {metric.words}"
        goal = asked.goal(self.goal, metric, sweep.axes[among].paths)
        contests = [options for options in situations if len(options) > 1]
        lone = len(situations) - len(contests)
        return _Plan(title, metric, [*chain(*contests)], among, contests, lone, goal, slack, jointly(pairs))


@dataclass(frozen=True)
class _Plan(MetricPlan):
    among: int
    contests: list[list[int]]
    lone: int
    """So many options have no rival, and so are not the best of anything."""
    goal: Goal
    slack: float
    risk: float

    def run(self, answers: SweepResults, runner: Runner) -> StudyResult:
        sweep, values = answers.part.sweep, answers.grid(self.metric.name).numbers[:, 0]
        labels, others = sweep.axes[self.among].labels, sweep.without(self.among)
        rows, bests = list[Row](), []
        for contest in self.contests:
            options = {point: answers.estimates[point] for point in contest}
            best = unbeaten(options, self.metric, self.goal, self.risk, self.slack)
            first, second, *_ = sorted(
                options, key=lambda one: (one not in best, -self.goal.sign * values[one])
            )
            lead = gap(options[first], options[second], self.metric.name) * self.goal.sign
            bests.append([int(sweep.points[point, self.among]) for point in best])
            names = " = ".join(labels[step] for step in bests[-1])
            rows.append((first, names, len(best) > 1, values[first], *lead.summary(self.risk)))
        chart = self._map(others.only([row[0] for row in rows]), labels, bests, answers)
        return LAYOUT.result(self, self._sentence(answers, labels, bests), others, rows, chart)

    def _map(self, sweep: Sweep, labels: list[str], bests: list[list[int]], answers: SweepResults) -> Chart:
        kinds = sorted({tuple(best) for best in bests}, key=lambda best: (len(best), best))
        tones = {
            kind: (" = ".join(unkeyed(labels[step]) for step in best), GREY if len(best) > 1 else best[0])
            for kind, best in enumerate(kinds)
        }
        numbers = np.array([[kinds.index(tuple(best))] * 3 for best in bests], float)
        among = answers.part.sweep.axes[self.among]
        words = f"best choice of {axis_words(among)}"
        chart = choose_chart(Grid(sweep, numbers, words, False, answers.any_sampled), "map")
        return replace(chart, tones=tones).noting("Grey marks a tie." if len(kinds[-1]) > 1 else "")

    def _sentence(self, answers: SweepResults, labels: list[str], bests: list[list[int]]) -> str:
        steps, sampled = answers.part.sweep.points[:, self.among], answers.any_sampled
        played = Counter(int(steps[point]) for point in self.points)
        offered, total = sorted(played), len(bests)
        names = [f"“{unkeyed(one)}”" for one in labels]
        wins = Counter(best[0] for best in bests if len(best) == 1)
        stands = Counter(step for best in bests for step in best)
        ranked = sorted(sorted(wins), key=lambda step: -wins[step])
        counts = [f"{names[step]} is best in {wins[step]:,}" for step in ranked[:MOST_TOLD]]
        if len(ranked) > MOST_TOLD:
            counts.append(f"others in {sum(wins[step] for step in ranked[MOST_TOLD:]):,}")
        if ties := total - wins.total():
            counts.append(f"it is a tie{' or too close to call' if sampled else ''} in {ties:,}")
        aim = f"the {self.goal.word} {self.metric.words}"
        sentences = [f"Of {counted(total, 'case')}, judged by {aim}, {listing(counts)}."]
        if self.slack:
            sentences.append(f"A lead of up to {number(self.slack, self.metric.percent)} counts as a tie.")
        if self.lone:
            sentences.append(f"Left out, with only one option to choose: {counted(self.lone, 'case')}.")
        for step in offered:
            if played[step] < total:
                names[step] += f" (played in {played[step]:,} of the cases)"
        for words, chosen in (
            ("Always best", [step for step in offered if wins[step] == played[step]]),
            (
                "Never surely beaten" if sampled else "Never beaten",
                [step for step in offered if wins[step] < stands[step] == played[step]],
            ),
            ("Never best", [step for step in offered if not stands[step]]),
        ):
            if chosen:
                sentences.append(f"{words}: {some_of([names[step] for step in chosen], 12)}.")
        if skipping := sum(len(options) < len(offered) for options in self.contests):
            sentences.append(f"Not every option was played in {counted(skipping, 'case')}.")
        return " ".join(sentences)
