"""Results as DataFrames."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from tenagain.results import tactics
from tenagain.results.answers import SweepResults
from tenagain.scenario.sweep import Sweep


def axis_columns(sweep: Sweep, points: Sequence[int]) -> dict[str, Any]:
    """A column for each axis, with the label of each of these points."""
    columns = {}
    for position, axis in enumerate(sweep.axes):
        labels = [step.label for step in axis.steps]
        kinds = set(map(type, labels))
        series = pd.Series(labels, dtype=None if len(kinds) == 1 or kinds == {int, float} else object)
        columns[axis.name] = series.iloc[sweep.points[list(points), position]].reset_index(drop=True)
    return columns


def frame_of(sweep: Sweep, rows: Sequence[Sequence[Any]], columns: Sequence[str]) -> pd.DataFrame:
    """Each row starts with the number of its point, which becomes a column for each axis."""
    body = pd.DataFrame([row[1:] for row in rows], columns=list(columns))
    return pd.DataFrame(
        {**axis_columns(sweep, [row[0] for row in rows]), **{name: body[name] for name in columns}}
    )


def tidy_table(answers: SweepResults) -> pd.DataFrame:
    rows = [
        (point, metric.name, *estimate.summary(metric), estimate.method, estimate.trials)
        for point, estimate in enumerate(answers.estimates)
        for metric in estimate.metrics
    ]
    return frame_of(answers.part.sweep, rows, ["metric", "value", "low", "high", "method", "trials"])


def wide_table(answers: SweepResults) -> pd.DataFrame:
    values = {name: answers.grid(name).numbers[:, 0] for name in answers.part.metric_order}
    return pd.DataFrame({**axis_columns(answers.part.sweep, range(len(answers.estimates))), **values})


def distributions_table(answers: SweepResults) -> pd.DataFrame:
    rows = [
        (point, estimate.distribution, *outcome)
        for each in (answers, *answers.others.values())
        for point, estimate in enumerate(each.estimates)
        for outcome in estimate.outcomes()
    ]
    return frame_of(answers.part.sweep, rows, ["variable", "outcome", "probability"])


def tactics_table(answers: SweepResults) -> pd.DataFrame:
    plays = ((point, estimate.play) for point, estimate in enumerate(answers.estimates))
    rows = [(point, *row) for point, play in plays if play for row in tactics.rows_of(play)]
    return frame_of(answers.part.sweep, rows, tactics.COLUMNS)


def joined(parts: Sequence[SweepResults], frame_of: Callable[[SweepResults], pd.DataFrame]) -> pd.DataFrame:
    """One table for several parts, which starts with a `part` column."""
    sweeps = [[axis.name for axis in one.part.sweep.axes] for one in parts]
    axes = [*dict.fromkeys(name for names in sweeps for name in names)]
    # Where a part lacks an axis, pandas would turn the others' whole numbers into floats.
    gappy = {name for name in axes if any(name not in names for names in sweeps)}
    frames = [
        frame_of(one).astype(dict.fromkeys(gappy & {*names}, object)).assign(part=one.part.name)
        for one, names in zip(parts, sweeps, strict=True)
    ]
    whole = pd.concat(frames, ignore_index=True)
    return whole[[*dict.fromkeys(["part", *axes, *whole.columns])]]
