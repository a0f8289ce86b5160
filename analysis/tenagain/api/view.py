"""What there is to show of an answer. The terminal, reports, the app and notebooks each lay out some of it.

Each piece is worked out only when it is asked for, so that a one-line roll is quick.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tenagain.api.answering import PartResults, ScenarioResults
from tenagain.api.written_answer import WrittenAnswer, written_answer
from tenagain.common.prose import PAGE_WIDTH
from tenagain.plots.chart import Chart
from tenagain.plots.derived import AT_LEAST, EXACTLY, at_least, distribution
from tenagain.plots.requests import plan_plots
from tenagain.results import formats
from tenagain.results.tactics import found_table, plain_play_note
from tenagain.results.text_tables import MOST_ROWS, Table
from tenagain.results.wording import at_point, axis_words, sentence_case, with_margin
from tenagain.studies.study import StudyResult
from tenagain.studies.verdicts import FAILS, HOLDS


@dataclass(frozen=True, eq=False)
class StudyView:
    kind: str
    result: StudyResult

    @property
    def brief_tables(self) -> list[Table]:
        return self.result.shown[: self.result.brief]

    @property
    def charts(self) -> list[Chart]:
        """A chart that would add nothing to a page is left out."""
        return [] if self.result.uneventful else self.result.charts


class PartView:
    def __init__(self, results: PartResults) -> None:
        self.answers, self.part = results.answers, results.answers.part
        self.verdicts, self.warnings = results.verdicts, results.warnings
        self.studies = [StudyView(kind, found) for kind, found in results.findings]

    @property
    def conclusion(self) -> str:
        """The conclusion is the first finding, or else the first claim, or else the main result."""
        asked = self.studies[: len(self.part.studies)]
        if findings := [study.result for study in asked if study.kind != "rulings"]:
            return findings[0].sentence
        if not self.verdicts:
            return f"{self.main_result(self.part.points.lead)} {self.play_note}".strip()
        first = self.verdicts[0]
        unsure = "It cannot be said whether" if first.out_of_time else "It is too close to call whether"
        lead = {HOLDS: "It is true that", FAILS: "It is not true that"}.get(first.verdict, unsure)
        play = self.play_note, first.good_play if first.caveat else ""
        return " ".join([f"{lead} “{first.says}”.", first.summary, *filter(None, play)])

    def main_result(self, metric: str) -> str:
        """Returns one sentence with the metric's value, or its range over the sweep."""
        grid = self.answers.grid(metric)
        least, most = int(np.nanargmin(grid.numbers[:, 0])), int(np.nanargmax(grid.numbers[:, 0]))
        ends = [
            formats.value_words(self.answers.estimates[point], metric) + at_point(grid.sweep, point)
            for point in dict.fromkeys((least, most))
        ]
        return f"The {grid.words} {'is' if least == most else 'runs from'} {', to '.join(ends)}."

    @property
    def reading(self) -> str:
        """This sentence says how a roll was understood."""
        words = self.part.template.form(self.part.sweep.changes(0)).words()
        return f"Read as {words}." if words else ""

    @property
    def dice_readings(self) -> list[str]:
        return formats.dice_readings(self.answers)

    @property
    def play_note(self) -> str:
        return plain_play_note(self.part)

    @property
    def footnote(self) -> str:
        return formats.footnote(self.answers)

    @property
    def table(self) -> Table:
        return formats.for_people(self.answers, MOST_ROWS)

    def brief_table(self, width: int = PAGE_WIDTH, most_rows: int | None = None) -> tuple[Table, str]:
        """Returns the columns that fit, and a footnote that also says which are left out."""
        table, left_out = formats.essentials(self.answers, width, most_rows)
        return table, f"{self.footnote} {left_out}".strip()

    @property
    def tactics(self) -> Table | None:
        return found_table(self.answers)

    def brief_odds(self, most_rows: int | None) -> list[tuple[Table, bool]]:
        """A single point has a table for each distribution. Each comes with whether it lists every result."""
        if len(self.answers.estimates) > 1:
            return []
        tables = []
        for answers in (self.answers, *self.answers.others.values()):
            name, chances, is_whole = at_least(answers.estimates[0], most_rows)
            rows = [[str(outcome), with_margin(*chance, percent=True)] for outcome, chance in chances]
            tables.append((Table("", [name, "at least"], rows, labels=0), is_whole))
        return tables

    @property
    def odds(self) -> Table | None:
        """A single point that is no fight has the chance of exactly, and of at least, each result."""
        if len(self.answers.estimates) > 1 or self.part.points[0].fighters:
            return None
        grids = [distribution(self.answers, [0], (way,)) for way in (EXACTLY, AT_LEAST)]
        outcomes = grids[0].sweep.axes[-1]
        possible = {str(outcome) for outcome, _ in self.answers.estimates[0].outcomes()}
        rows = [
            [label, *(with_margin(value, low, high, percent=True) for value, low, high in numbers)]
            for label, *numbers in zip(outcomes.labels, *(one.numbers.tolist() for one in grids), strict=True)
            if label in possible
        ]
        title = "The odds of each result" + (f" up to {rows[-1][0]}" if len(rows) < len(possible) else "")
        return Table(title, [sentence_case(axis_words(outcomes)), "Exactly", "At least"], rows, 1)

    @cached_property
    def charts(self) -> list[Chart]:
        """A study's chart takes the place of a plot of the same numbers, as it also marks what was found."""
        studied = [chart for study in self.studies for chart in study.result.charts]
        plots = (request.chart(self.answers) for request in plan_plots(self.part))
        return [next((other for other in studied if _show_the_same(plot, other)), plot) for plot in plots]


def _show_the_same(one: Chart, other: Chart) -> bool:
    """A study's intervals may be wider, so only the values count."""
    is_alike = (one.kind, one.title) == (other.kind, other.title)
    return is_alike and np.array_equal(one.grid.numbers[:, 0], other.grid.numbers[:, 0], equal_nan=True)


class AnswerView:
    """It shows a whole scenario, or `only` one of its parts as if that stood alone."""

    def __init__(self, results: ScenarioResults, only: PartView | None = None) -> None:
        self.results, self._is_whole = results, only is None
        self.title = only.part.title if only else results.question.title
        self.has_parts = results.question.has_parts and self._is_whole
        self.parts = [only] if only else [*map(PartView, results.parts)]
        self.verdicts = [verdict for one in self.parts for verdict in one.verdicts]
        self.warnings = only.warnings if only else results.warnings

    @cached_property
    def written(self) -> WrittenAnswer:
        return written_answer(self.results) if self._is_whole else WrittenAnswer()

    @property
    def conclusion(self) -> str:
        return self.written.text or self.parts[0].conclusion

    @property
    def headline(self) -> str:
        """The headline is the conclusion, after the reason why it is not the author's."""
        return f"{self.written.withheld} {self.conclusion}".strip()
