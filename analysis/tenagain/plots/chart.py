"""Choosing a chart: which axis runs across, which gets the colours, and which get panels."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tenagain.common.prose import listing
from tenagain.results.grid import Grid
from tenagain.results.text_tables import MOST_ROWS, Table
from tenagain.results.wording import axis_words, case_words, label_words, sentence_case, the_axis, with_margin

MOST_SERIES = 8
MOST_PANELS = 12
MOST_BARS = 60
BARS, CELLS = ("bars", "shares", "tornado"), ("heatmap", "map")
GREY, PALE = -1, -2
"""Colours in a map, beside those of the series."""


def is_gap(xs: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Returns whether each step along rising whole numbers leaves one out."""
    return np.diff(xs) > (1 if (xs % 1 == 0).all() else math.inf)


@dataclass(frozen=True, eq=False)
class Chart:
    kind: str
    grid: Grid
    x: int | None
    series: int | None
    panels: list[int]
    title: str
    notes: list[str] = field(default_factory=list)
    level: float | None = None
    """A value to draw a line at."""
    crossings: dict[tuple[int, ...], list[float]] = field(default_factory=dict)
    """Each line meets the level here. Its key is its steps on every axis but `x`."""
    tones: dict[int, tuple[str, int]] = field(default_factory=dict)
    """Each value of a map stands for these words and this colour."""
    colours: Sequence[str] = ()
    """Shares that run from one end to another have these, in order."""
    palette: Mapping[str, int] = field(default_factory=dict)
    """The colours that options have on its page, by their labels."""

    @property
    def options(self) -> list[str]:
        """The labels that it gives colours to."""
        if self.kind == "map":
            return [words for words, tone in self.tones.values() if tone >= 0] if self.grid.words else []
        if self.kind == "heatmap":
            return [*self.grid.rivals]
        return [] if self.series is None or self.kind == "shares" else self.series_keys(self.grid)

    def series_keys(self, grid: Grid) -> list[str]:
        assert self.series is not None
        return self.keys(grid, self.series)

    def keys(self, grid: Grid, position: int) -> list[str]:
        """Returns keys into the palette. A number means something only on its own axis."""
        axis = grid.sweep.axes[position]
        return [
            (f"{axis.name} " if axis.numbers else "") + label_words(axis, step)
            for step in grid.steps(position)
        ]

    @property
    def caption(self) -> str:
        still = case_words(self.grid.sweep, 0, (axis for axis in self.grid.still if axis != self.x))
        marks = {"lines": "Bands", "heatmap": "Any ± figures"}.get(self.kind, "Whiskers")
        method = f"{marks} are {self.grid.intervals}." if self.grid.sampled else "Exact."
        if self.kind in ("map", "shares") and self.grid.sampled:
            method = "Sampled." if self.colours else "Sampled; the table has the intervals."
        sentences = [f"{sentence_case(still)}.", *self.notes] if still else [*self.notes]
        if self.kind == "lines" and self._has_gaps():
            sentences.append("No line is drawn through values that were not played.")
        if self.kind == "heatmap" and self.grid.rivals:
            sentences.append("Above 0, “{}” has more; below, “{}”.".format(*self.grid.rivals))
        if self.grid.signed and self.grid.percent:
            sentences.append("Differences are in percentage points.")
        return " ".join([*sentences, method])

    def _has_gaps(self) -> bool:
        if self.x is None or not (numbers := self.grid.sweep.axes[self.x].numbers):
            return False
        xs = np.array(numbers)[self.grid.sweep.points[:, self.x]]
        lines = self.grid.sweep.situations(range(len(xs)), self.x)
        return any(is_gap(np.sort(xs[points])).any() for points in lines)

    def noting(self, note: str) -> "Chart":
        return replace(self, notes=[*self.notes, note]) if note else self

    def first_panel(self) -> "Chart":
        if not self.panels:
            return self
        others = listing(the_axis(self.grid.sweep.axes[axis]) for axis in self.panels)
        notes = [*self.notes, f"Other values of {others} are in the table."]
        return replace(self, grid=self.panel_grids()[0][1], panels=[], notes=notes)

    def panel_grids(self) -> list[tuple[str, Grid]]:
        steps = self.grid.sweep.points[:, self.panels]
        grids = [self.grid.where((steps == key).all(axis=1)) for key in np.unique(steps, axis=0)]
        return [(sentence_case(case_words(grid.sweep, 0, self.panels)), grid) for grid in grids]


def choose_chart(
    grid: Grid, kind: str = "", x: int | None = None, series: int | None = None, title: str = "",
) -> Chart:  # fmt: skip
    axes = grid.sweep.axes
    free = [axis for axis in grid.moving if axis not in (x, series)]

    def size(axis: int) -> int:
        return len(grid.steps(axis))

    def take(key: Any) -> int | None:
        return free.pop(free.index(max(free, key=key))) if free else None

    def runs(axis: int) -> bool:
        return bool(axes[axis].numbers) and size(axis) > 3

    if x is None and kind in ("", "bars") and any(size(a) > MOST_SERIES and not runs(a) for a in free):
        x = take(lambda axis: (not runs(axis), size(axis)))
    if x is None:
        x = take(lambda axis: (runs(axis), size(axis)))
    if series is None:
        fits = math.inf if kind in CELLS else MOST_SERIES
        series = take(
            lambda axis: (
                size(axis) > MOST_PANELS,
                size(axis) <= fits,
                not axes[axis].numbers,
                size(axis),
            )
        )
    if not kind:
        many = series is not None and size(series) > MOST_SERIES
        kind = "heatmap" if many else "lines" if x is not None and runs(x) else "bars"
    notes = []
    limited = {
        series: math.inf if kind in CELLS else MOST_SERIES,
        x: MOST_BARS if kind in BARS else math.inf,
    }
    for axis, most in limited.items():
        if axis is not None and size(axis) > most:
            notes.append(
                f"Only the first {most} of {size(axis):,} values of {the_axis(axes[axis])} are shown."
            )
            grid = grid.where(np.isin(grid.sweep.points[:, axis], grid.steps(axis)[: int(most)]))
    while free and math.prod(map(size, free)) > MOST_PANELS:
        held = free.pop()
        notes.append(f"Other values of {the_axis(axes[held])} are in the table.")
        grid = grid.where(grid.sweep.points[:, held] == grid.steps(held)[0])
    by = [
        the_axis(axes[axis])
        if axes[axis].varied and any(step.changes for step in axes[axis].steps)
        else axis_words(axes[axis])
        for axis in (x, series)
        if axis is not None
    ]
    title = title or sentence_case(grid.words) + (f", by {' and by '.join(by)}" if by else "")
    return Chart(kind, grid, x, series, free, title, notes)


def page_palette(charts: Sequence[Chart]) -> dict[str, int]:
    """Each option gets one colour, which none that it shares a chart with has. It may run out of those."""
    groups, palette = [chart.options for chart in charts], dict[str, int]()
    for option in dict.fromkeys(option for group in groups for option in group):
        taken = {palette.get(other) for group in groups if option in group for other in group}
        if free := [colour for colour in range(MOST_SERIES) if colour not in taken]:
            palette[option] = free[0]
    return palette


def cross_tables(chart: Chart) -> list[Table]:
    """The numbers of a chart, a table a panel."""
    return [_cross_table(title or chart.title, grid, chart) for title, grid in chart.panel_grids()]


def _cross_table(title: str, grid: Grid, chart: Chart) -> Table:
    def labels(axis: int | None, otherwise: str) -> list[str]:
        if axis is None:
            return [otherwise]
        every = grid.sweep.axes[axis].labels
        return [every[step] for step in grid.steps(axis)]

    down, across = (chart.series, chart.x) if chart.kind == "heatmap" else (chart.x, chart.series)
    cells = grid.crossed(down, across)
    rows = [
        [label, *(with_margin(value, low, high, grid.percent) for value, low, high in row)]
        for label, row in zip(labels(down, ""), cells[:MOST_ROWS].tolist(), strict=False)
    ]
    corner = " \\ ".join(axis_words(grid.sweep.axes[axis]) for axis in (down, across) if axis is not None)
    return Table(title, [corner, *labels(across, grid.words)], rows, 1, len(cells) - len(rows))
