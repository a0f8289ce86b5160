"""The `difference` study: by how much one option beats another."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain

import numpy as np

from tenagain.common.prose import counted, listing
from tenagain.plots.chart import choose_chart
from tenagain.results.answers import SweepResults
from tenagain.results.pairs import jointly, side_of
from tenagain.results.wording import at_point, option_words, sentence_case, shift
from tenagain.runner import Runner
from tenagain.scenario.contrast import Contrast
from tenagain.studies.findings import Layout
from tenagain.studies.study import Asked, ContrastStudy, MetricPlan, Plan, StudyResult

LAYOUT = Layout(
    ("difference", "low", "high"),
    measured=("difference", "low", "high"),
    headings={"difference": "difference in the {metric}"},
)
_VERDICTS = HIGHER, LOWER, SAME, UNSURE = "higher", "lower", "the same", "too close to call"


class DifferenceStudy(ContrastStudy):
    columns = LAYOUT.own

    def plan(self, asked: Asked) -> Plan:
        metric = asked.metric()
        contrast = self.contrast(asked, metric)
        return _Plan(
            self.title or f"Difference in {metric.words}", metric, [*chain(*contrast.pairs)], contrast
        )


@dataclass(frozen=True)
class _Plan(MetricPlan):
    contrast: Contrast

    def run(self, answers: SweepResults, runner: Runner) -> StudyResult:
        grid = answers.differences(self.contrast, self.metric.name)
        rows = [(point, *numbers) for point, numbers in enumerate(grid.numbers.tolist())]
        return LAYOUT.result(self, self._sentence(answers), grid.sweep, rows, choose_chart(grid))

    def _sentence(self, answers: SweepResults) -> str:
        """It speaks of all the cases at once, so its intervals are wider than the table's."""
        pairs = self.contrast.pairs
        grid = answers.differences(self.contrast, self.metric.name, jointly(len(pairs)))
        first, second = (option_words(answers.part.sweep, point, self.contrast.axes) for point in pairs[0])
        verdicts = Counter(_verdict(*numbers) for numbers in grid.numbers.tolist())
        seen = [words for words in _VERDICTS if verdicts[words]]
        told = listing(seen)
        if len(pairs) > 1:
            counts = listing(f"{words} in {verdicts[words]:,}" for words in seen)
            told = f"{counts} of {counted(len(pairs), 'case')}"
        ends = [
            shift(grid.numbers[point], grid.percent) + at_point(grid.sweep, point)
            for point in dict.fromkeys(int(pick(grid.numbers[:, 0])) for pick in (np.argmin, np.argmax))
        ]
        return sentence_case(
            f"with {first} in place of {second}, the {self.metric.words} is {told}. "
            f"The difference {'is' if len(ends) == 1 else 'runs from'} {' to '.join(ends)}."
        )


def _verdict(value: float, low: float, high: float) -> str:
    if side := side_of((value, low, high)):
        return HIGHER if side > 0 else LOWER
    return SAME if low == high else UNSURE
