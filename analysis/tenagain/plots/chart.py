"""Choosing a chart: which axis runs across, which gets the colours, and which get panels."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tenagain.results.grid import Grid
from tenagain.results.wording import axis_words, point_words, sentence_case
from tenagain.scenario.axes import Axis

MOST_SERIES = 8
MOST_PANELS = 12
MOST_BARS = 60


@dataclass(frozen=True, eq=False)
class Chart:
    kind: str
    grid: Grid
    x: int | None
    series: int | None
    panels: list[int]
    title: str
    notes: list[str] = field(default_factory=list)

    @property
    def caption(self) -> str:
        still = point_words(self.grid.sweep, 0, self.grid.still)
        marks = {"lines": "Bands", "bars": "Whiskers", "heatmap": "The ± figures"}[self.kind]
        method = (
            f"{marks} are 95% intervals." if self.grid.sampled else "Exact, so every interval has zero width."
        )
        return " ".join([*[f"At {still}."] * bool(still), *self.notes, method])

    def panel_grids(self) -> list[tuple[str, Grid]]:
        steps = self.grid.sweep.points[:, self.panels]
        grids = [self.grid.where((steps == key).all(axis=1)) for key in np.unique(steps, axis=0)]
        return [(sentence_case(point_words(grid.sweep, 0, self.panels)), grid) for grid in grids]


def is_numeric(axis: Axis) -> bool:
    return all(type(step.label) in (int, float) for step in axis.steps)


def choose_chart(
    grid: Grid, kind: str = "", x: int | None = None, series: int | None = None, title: str = "",
    most_panels: int = MOST_PANELS,
) -> Chart:  # fmt: skip
    axes = grid.sweep.axes
    free = [axis for axis in grid.moving if axis not in (x, series)]

    def size(axis: int) -> int:
        return len(grid.steps(axis))

    def take(key: Any) -> int | None:
        return free.pop(free.index(max(free, key=key))) if free else None

    def runs(axis: int) -> bool:
        return is_numeric(axes[axis]) and size(axis) > 3

    if x is None and kind in ("", "bars") and any(size(a) > MOST_SERIES and not runs(a) for a in free):
        x = take(lambda axis: (not runs(axis), size(axis)))
    if x is None:
        x = take(lambda axis: (runs(axis), size(axis)))
    if series is None:
        fits = math.inf if kind == "heatmap" else MOST_SERIES
        series = take(
            lambda axis: (
                size(axis) > MOST_PANELS,
                size(axis) <= fits,
                not is_numeric(axes[axis]),
                size(axis),
            )
        )
    if not kind:
        many = series is not None and size(series) > MOST_SERIES
        kind = "heatmap" if many else "lines" if x is not None and runs(x) else "bars"
    notes = []
    limited = {
        series: MOST_SERIES if kind != "heatmap" else math.inf,
        x: MOST_BARS if kind == "bars" else math.inf,
    }
    for axis, most in limited.items():
        if axis is not None and size(axis) > most:
            notes.append(
                f"Only the first {most} of {size(axis):,} values of {axis_words(axes[axis])} are shown."
            )
            grid = grid.where(np.isin(grid.sweep.points[:, axis], grid.steps(axis)[: int(most)]))
    while free and math.prod(map(size, free)) > most_panels:
        held = free.pop()
        notes.append(f"Other values of {axis_words(axes[held])} are in the table.")
        grid = grid.where(grid.sweep.points[:, held] == grid.steps(held)[0])
    by = [axis_words(axes[axis]) for axis in (x, series) if axis is not None]
    title = title or sentence_case(grid.words) + (f", by {' and '.join(by)}" if by else "")
    return Chart(kind, grid, x, series, free, title, notes)
