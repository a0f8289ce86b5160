"""What a run gives back."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd

from tenagain.files.errors import NOWHERE, InputError
from tenagain.files.tree import from_python
from tenagain.plots.requests import plan_plots, read_request
from tenagain.results.answers import Answers
from tenagain.scenario.model import Scenario
from tenagain.studies.study import Finding
from tenagain.studies.verdicts import Verdict

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False)
class Answered:
    """Everything found out about one part."""

    answers: Answers
    verdicts: list[Verdict]
    findings: list[Finding]
    doubts: list[str]


class Result:
    """The answer to a scenario. With parts, each table starts with a `part` column."""

    def __init__(self, scenario: Scenario, answered: list[Answered], whole: bool = True) -> None:
        self._scenario, self._answered, self._whole = scenario, answered, whole
        self._has_parts = whole and scenario.has_parts

    def __repr__(self) -> str:
        title = self._scenario.title if self._whole else self._answered[0].answers.part.title
        return f"<Result of {title!r}: see .table, .wide(), .distributions, .claims, .studies and .plot()>"

    @cached_property
    def parts(self) -> dict[str, "Result"]:
        named = self._answered if self._has_parts else []
        return {one.answers.part.name: Result(self._scenario, [one], whole=False) for one in named}

    @cached_property
    def table(self) -> pd.DataFrame:
        """The sweep's axes, then metric, value, low, high, method and trials."""
        return self._joined(lambda one: one.answers.table())

    def wide(self) -> pd.DataFrame:
        """One row a sweep point, one column a metric."""
        return self._joined(lambda one: one.answers.wide())

    @cached_property
    def distributions(self) -> pd.DataFrame:
        """The sweep's axes, then variable, outcome and probability."""
        return self._joined(lambda one: one.answers.distributions())

    @cached_property
    def claims(self) -> pd.DataFrame:
        """One row a claim: says, verdict, expect, cases, failed, counterexample and summary."""
        rows = [
            {"part": one.answers.part.name, **asdict(verdict)}
            for one in self._answered
            for verdict in one.verdicts
        ]
        return pd.DataFrame(
            rows, columns=["part"] * self._has_parts + [field.name for field in fields(Verdict)]
        )

    @property
    def studies(self) -> list[Finding]:
        """In the scenario's order. Each has a `title`, a `sentence` and a `table`."""
        return [finding for one in self._answered for finding in one.findings]

    @property
    def warnings(self) -> list[str]:
        """Settings that may not do what their author thinks."""
        own = [
            f"Part '{one.answers.part.name}': " * self._has_parts + doubt
            for one in self._answered
            for doubt in one.doubts
        ]
        return [*self._scenario.doubts, *own] if self._whole else own

    def plot(self, metric: str | None = None, *, ax: "Axes | None" = None, **options: Any) -> "Axes":
        """Draws a chart and returns its first Axes. `options` are the keys of an entry of `plots`.

        Without arguments this is the scenario's first chart. With parts, it is the first part's.
        """
        from tenagain.plots.figures import draw_figure, draw_on

        answers = self._answered[0].answers
        options |= {"metric": metric} if metric else {}
        if options:
            request = read_request(from_python({"kind": "auto", **options}), NOWHERE, answers.part)
        else:
            request = next(iter(plan_plots(answers.part)), None)
        if request is None:
            raise InputError("this plot selects nothing.")
        if ax is not None:
            return draw_on(ax, request.chart(answers, most_panels=1))
        from matplotlib import pyplot

        return draw_figure(request.chart(answers), pyplot.figure)

    def _joined(self, frame_of: Callable[[Answered], pd.DataFrame]) -> pd.DataFrame:
        if not self._has_parts:
            return frame_of(self._answered[0])
        sweeps = [[axis.name for axis in one.answers.part.sweep.axes] for one in self._answered]
        axes = [*dict.fromkeys(name for names in sweeps for name in names)]
        # Where a part lacks an axis, pandas would turn the others' whole numbers into floats.
        gappy = {name for name in axes if any(name not in names for names in sweeps)}
        frames = [
            frame_of(one).astype(dict.fromkeys(gappy & {*names}, object)).assign(part=one.answers.part.name)
            for one, names in zip(self._answered, sweeps, strict=True)
        ]
        joined = pd.concat(frames, ignore_index=True)
        return joined[[*dict.fromkeys(["part", *axes, *joined.columns])]]
