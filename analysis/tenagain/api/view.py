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
from tenagain.plots.requests import Request, plan_plots
from tenagain.results import formats
from tenagain.results.grid import Grid
from tenagain.results.tactics import found_table, plain_play_note
from tenagain.results.text_tables import MOST_ROWS, Table
from tenagain.results.wording import aloud, at_point, axis_words, label_words, sentence_case, with_margin
from tenagain.studies.study import StudyResult
from tenagain.studies.verdicts import FAILS, HOLDS, Verdict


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
        return self.verdict_words(self.verdicts[0])

    def verdict_words(self, verdict: Verdict) -> str:
        leads = {HOLDS: f"It is true that “{verdict.says}”.", FAILS: f"The claim fails. {verdict.statement}"}
        lead = leads.get(verdict.verdict, verdict.statement)
        play = self.play_note, verdict.good_play if verdict.caveat else ""
        return " ".join([lead, verdict.grounds, *filter(None, play)])

    def main_result(self, metric: str) -> str:
        """Returns one sentence with the metric's value, or its range over the sweep."""
        grid = self.answers.grid(metric)
        if metric == self.part.points.lead and (turning := _turning_count(grid)):
            return turning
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
    def distribution_chart(self) -> Chart:
        return Request("distribution", self.part.points.lead).chart(self.answers)

    def chances(self, point: int) -> tuple[str, dict[str, list[list[float]]], bool]:
        """Returns what is counted, the chances of exactly and at least each result, and if that is all."""
        grids = [distribution(self.answers, [point], (way,)) for way in (EXACTLY, AT_LEAST)]
        outcomes = grids[0].sweep.axes[-1]
        possible = {str(outcome) for outcome, _ in self.answers.estimates[point].outcomes()}
        every = zip(outcomes.labels, *(one.numbers.tolist() for one in grids), strict=True)
        found = {label: numbers for label, *numbers in every if label in possible}
        return axis_words(outcomes), found, len(found) == len(possible)

    @property
    def odds(self) -> Table | None:
        """One or two points that are no fight have the chance of exactly, and of at least, each result."""
        sweep = self.part.sweep
        kinds = {one.distribution for one in self.answers.estimates}
        if len(sweep) > 1 + (len(sweep.axes) == 1) or self.part.points[0].fighters or len(kinds) > 1:
            return None
        words, each, whole = zip(*map(self.chances, range(len(sweep))), strict=True)
        rows = []
        for label in sorted({label for own in each for label in own}, key=int):
            cells = (one for own in each for one in own.get(label, [[], []]))
            rows.append([label, *(with_margin(one[0], one[1], one[2], True) if one else "" for one in cells)])
        names = [
            f"{label_words(sweep.axes[0], point)}: " if len(sweep.axes) == 1 else ""
            for point in range(len(sweep))
        ]
        header = [
            f"{name}{way}" if name else sentence_case(way)
            for name in names
            for way in ("exactly", "at least")
        ]
        title = "The odds of each result" + ("" if all(whole) else ", but for the rarest")
        return Table(title, [sentence_case(words[0]), *header], rows, 1)

    @cached_property
    def charts(self) -> list[Chart]:
        """A study's chart takes the place of a plot of the same numbers, as it also marks what was found."""
        studied = [chart for study in self.studies for chart in study.result.charts]
        plots = (request.chart(self.answers) for request in plan_plots(self.part))
        return [next((other for other in studied if _show_the_same(plot, other)), plot) for plot in plots]


def _turning_count(grid: Grid) -> str:
    """Where a chance falls below one half just once as a head count rises, this sentence says where."""
    axis = grid.sweep.axes[0] if len(grid.sweep.axes) == 1 else None
    if not (axis and axis.numbers and axis.label and axis.label.counts and grid.percent):
        return ""
    order = np.argsort(np.array(axis.numbers)[grid.sweep.points[:, 0]])
    is_likely = (grid.numbers[order, 0] > 0.5).astype(int)
    if len(turns := np.flatnonzero(np.diff(is_likely))) != 1:
        return ""
    ends = (
        aloud(grid.numbers[point, 0], True) + at_point(grid.sweep, point) for point in order[turns[0] :][:2]
    )
    return f"The {grid.words} is {', but '.join(ends)}."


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
