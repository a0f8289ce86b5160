"""What a run and a study give back."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd

from tenagain.api.display import WholeText, answer_html, draw, study_html
from tenagain.api.scenario import Scenario, checked
from tenagain.api.view import AnswerView, StudyView
from tenagain.common.errors import NOWHERE, InputError, ScenarioWarning
from tenagain.common.prose import counted, listing
from tenagain.common.values import as_typed
from tenagain.files.tree import Map, from_python
from tenagain.plots.requests import plan_plots, read_request
from tenagain.results.answers import SweepResults
from tenagain.results.frames import distributions_table, joined, tactics_table, tidy_table, wide_table
from tenagain.runner import Runner
from tenagain.runner.executors import Workers, open_runner
from tenagain.runner.progress import Agenda, logging_progress
from tenagain.scenario.loading import input_warnings
from tenagain.studies.kinds import plan_study
from tenagain.studies.running import add_distributions, run_study
from tenagain.studies.verdicts import Verdict

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Finding:
    """A study's answer: its `kind`, `title`, computed `sentence`, `table` and chart."""

    def __init__(self, view: StudyView) -> None:
        self._view = view
        self._found = found = view.result
        self.kind, self.title, self.sentence = view.kind, found.title, found.sentence
        self.table: pd.DataFrame = WholeText(found.table)
        self.matrix = found.matrix
        """A matchups study has a row for each entry, and a column for each opponent.

        None for other studies.
        """

    def __repr__(self) -> str:
        return f"{self.title}: {self.sentence}"

    def _repr_html_(self) -> str:
        return study_html(self._view)

    def plot(self, number: int = 0, *, ax: "Axes | None" = None) -> "Axes":
        """Draws its chart and returns the first Axes. Matchups have a second, number 1: the ranking."""
        if number not in range(len(self._found.charts)):
            raise InputError(f"this study has {counted(len(self._found.charts), 'chart')}, numbered from 0.")
        return draw(self._found.charts[number], ax)


class Result:
    """The answer to a scenario. With parts, each table starts with a `part` column."""

    def __init__(self, view: AnswerView, workers: Workers) -> None:
        self._view, self._parts, self._workers = view, view.parts, workers
        self.warnings = [*view.warnings]
        """Settings that may not do what their author thinks."""

    def __repr__(self) -> str:
        more = ".table, .wide(), .distributions, .claims, .studies and .plot()"
        return f"<Result of {self._view.title!r}: see {more}>"

    def _repr_html_(self) -> str:
        return answer_html(self._view)

    @cached_property
    def answer(self) -> str:
        """The scenario's `answer` with its placeholders filled, or else its first finding or claim."""
        return self._view.headline

    @cached_property
    def parts(self) -> dict[str, "Result"]:
        named = self._parts if self._view.has_parts else []
        return {one.part.name: Result(AnswerView(self._view.results, one), self._workers) for one in named}

    @cached_property
    def table(self) -> pd.DataFrame:
        """The sweep's axes, then metric, value, low, high, method and trials."""
        return self._joined(tidy_table)

    def wide(self) -> pd.DataFrame:
        """One row a sweep point, one column a metric."""
        return self._joined(wide_table)

    @cached_property
    def distributions(self) -> pd.DataFrame:
        """The sweep's axes, then variable, outcome and probability."""
        return self._joined(distributions_table)

    def distribution(self, metric: str) -> pd.DataFrame:
        """Returns the distribution of any metric that is a mean, such as a side's `damage_taken`."""
        name = as_typed(metric)
        for answers in (one.answers for one in self._parts):
            self._add_distribution(answers, name := answers.part.points.distributed(name, NOWHERE))
        table = self._joined(distributions_table)
        return table[table["variable"] == name].reset_index(drop=True)

    def _add_distribution(self, answers: SweepResults, name: str) -> None:
        with self._runner() as runner:
            add_distributions(answers, [name], runner)

    @contextmanager
    def _runner(self) -> Iterator[Runner]:
        with (
            open_runner(self._workers.threads, self._workers.executor) as runner,
            logging_progress(self._view.title, Agenda(), runner.clock) as runner.progress,
        ):
            yield runner

    @cached_property
    def tactics(self) -> pd.DataFrame:
        """The tactics that good play chose, with their shares. A tactic without a row is plain."""
        return WholeText(self._joined(tactics_table))

    @cached_property
    def claims(self) -> pd.DataFrame:
        """One row a claim: says, verdict, expect, cases, failed, counterexample and summary."""
        rows = [{"part": one.part.name, **asdict(verdict)} for one in self._parts for verdict in one.verdicts]
        columns = [
            field.name
            for field in fields(Verdict)
            if field.name not in ("out_of_time", "needs_plain", "finding", "is_unsettled")
        ]
        if not any(row["good_play"] for row in rows):
            columns = [column for column in columns if column not in ("good_play", "flips")]
        if self._view.has_parts:
            columns.insert(0, "part")
        return WholeText(rows, columns=columns)

    @cached_property
    def studies(self) -> list[Finding]:
        """These are the scenario's studies, in its order."""
        return [Finding(study) for one in self._parts for study in one.studies]

    def study(self, kind: str, **keys: Any) -> Finding:
        """Runs one more study. `keys` are those of an entry of `studies`; write `for` as `for_`."""
        if len(self._parts) > 1:
            names = listing(map(repr, self.parts), "or")
            raise InputError(f"a study works on one part. Use result.parts[NAME].study(…), with {names}.")
        written = Map()
        for key, value in {"kind": kind, **keys}.items():
            read = checked(value).question if isinstance(value, Scenario) else from_python(value)
            written.put(key.removesuffix("_"), read, NOWHERE)
        answers = self._parts[0].answers
        planned = plan_study(written, NOWHERE, answers.part)
        if planned is None:
            raise InputError("the pinned sweep has none of this study's points.")
        for warning in input_warnings(planned[1].versions):
            if warning not in self._view.results.warnings:
                warnings.warn(warning, ScenarioWarning, stacklevel=2)
        with self._runner() as runner:
            found = run_study(*planned, answers, runner)
        for warning in found.warnings:
            warnings.warn(warning, ScenarioWarning, stacklevel=2)
        return Finding(StudyView(planned[0], found))

    def plot(self, metric: str | None = None, *, ax: "Axes | None" = None, **options: Any) -> "Axes":
        """Draws a chart and returns its first Axes. `options` are the keys of an entry of `plots`.

        Without arguments this is the scenario's first chart. With parts, it is the first part's.
        """
        answers = self._parts[0].answers
        options |= {"metric": metric} if metric else {}
        if options:
            request = read_request(from_python({"kind": "auto", **options}), NOWHERE, answers.part)
        else:
            request = next(iter(plan_plots(answers.part)), None)
        if request is None:
            raise InputError("this plot selects nothing.")
        if request.distribution:
            self._add_distribution(answers, request.distribution)
        return draw(request.chart(answers), ax)

    def _joined(self, frame_of: Callable[[SweepResults], pd.DataFrame]) -> pd.DataFrame:
        parts = [one.answers for one in self._parts]
        return joined(parts, frame_of) if self._view.has_parts else frame_of(parts[0])
