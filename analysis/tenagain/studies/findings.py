"""The pieces that a study's result is built from: tables, grids for charts, and sentences."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from tenagain.common.prose import listing, spaced, unkeyed
from tenagain.engine.setup import Metric, Setup
from tenagain.plots.chart import Chart
from tenagain.results.estimate import Estimate
from tenagain.results.frames import frame_of
from tenagain.results.grid import Grid
from tenagain.results.text_tables import Table, frame_table
from tenagain.results.wording import some_of
from tenagain.scenario.axes import RESULT_COLUMNS, Label, label_axis
from tenagain.scenario.key_paths import Path
from tenagain.scenario.sweep import ONE_POINT, Sweep
from tenagain.studies.study import MOST_TOLD, MetricPlan, StudyResult

MOST_NAMED = 3
"""A list inside a sentence names this many things."""
Row = tuple[Any, ...]


@dataclass(frozen=True)
class Layout:
    """These columns of a study's table follow the axes and `metric`."""

    names: tuple[str, ...]
    measured: tuple[str, ...] = ()
    """These are in the units of the metric."""
    labels: int = 0
    """This many of the first columns hold labels, not numbers."""
    headings: Mapping[str, str] = field(default_factory=dict)
    """People see these in place of the names."""

    @property
    def own(self) -> tuple[str, ...]:
        """Returns the columns that a scenario's table does not have too."""
        return tuple(name for name in self.names if name not in RESULT_COLUMNS)

    def frame(self, sweep: Sweep, rows: Sequence[Row]) -> pd.DataFrame:
        """Each row starts with its point and its metric's name."""
        return frame_of(sweep, rows, ["metric", *self.names])

    def shown(self, title: str, frame: pd.DataFrame, metrics: Iterable[Metric]) -> Table:
        labels = len(frame.columns) - len(self.names) + self.labels
        return frame_table(
            title, frame, {one.name: one for one in metrics}, self.measured, labels, self.headings
        )

    def result(
        self, plan: MetricPlan, sentence: str, sweep: Sweep, rows: list[Row], chart: Chart
    ) -> StudyResult:
        """Returns a result with one table and one chart. Each row starts with its point."""
        table = self.frame(sweep, [(point, plan.metric.name, *cells) for point, *cells in rows])
        return StudyResult(
            plan.title, sentence, table, [chart], [self.shown(plan.title, table, [plan.metric])]
        )


def labelled(name: str, labels: Iterable[Label], within: Sweep = ONE_POINT) -> Sweep:
    """Returns a sweep for a chart, with each of these labels at each point of `within`."""
    return within.times(label_axis(name, labels))


def grid_of(sweep: Sweep, estimates: Sequence[Estimate | None], metric: Metric) -> Grid:
    """The grid has the metric at each point of the sweep. None stands for a point that was not played."""
    numbers = [one.summary(one.metric(metric.name)) if one else (np.nan,) * 3 for one in estimates]
    sampled = any(one.trials for one in estimates if one)
    return Grid(sweep, np.array(numbers), metric.words, metric.percent, sampled)


def told(cases: Sequence[str]) -> str:
    """A few cases get a sentence each. Of many, the first and the last stand for the rest."""
    if len(cases) < MOST_TOLD:
        return " ".join(cases)
    return f"{cases[0]} {cases[-1]} The table has the {len(cases) - 2:,} other cases."


def left_uncounted(what: str, played: Iterable[tuple[str, Setup]], path: Path) -> Iterator[str]:
    """The sentences name the qualities of the things at `path` that had no part in the result.

    `played` names the thing in each set-up. A quality that counts in any of them is not told.
    """
    unused: dict[str, list[tuple[Path, str]]] = {}
    for name, setup in played:
        inside = [(one.path, one.why) for one in setup.notes.unused if one.path[: len(path)] == path]
        unused[name] = [one for one in unused.get(name, inside) if one in inside]
    by_reason: dict[str, tuple[dict[str, None], dict[str, None]]] = {}
    for name, settings in unused.items():
        for setting, why in settings:
            keys, names = by_reason.setdefault(why, ({}, {}))
            keys[f"“{spaced(setting[-1])}”"] = names[unkeyed(name)] = None
    for why, (keys, names) in by_reason.items():
        owners = some_of([*names], MOST_NAMED, "or")
        yield f"The {what} give nothing for {listing(keys, 'or')} on {owners}: {why}."
