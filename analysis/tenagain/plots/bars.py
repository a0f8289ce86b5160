"""Drawing a panel of bars. They lie flat, so that long names stay readable."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from numpy.typing import NDArray

from tenagain.plots.chart import Chart
from tenagain.plots.labels import (
    COLOURS,
    NEUTRAL,
    axis_title,
    is_narrow,
    labels_of,
    row_width,
    series_of,
    value_axis,
)
from tenagain.plots.tips import add_tip, add_value
from tenagain.results.grid import Grid
from tenagain.results.wording import number

_SHARE_COLOURS = (COLOURS[0], "#c9ced4", COLOURS[1])
_SMALLEST_LABELLED, _LIGHT = 0.13, 1.9


def _places(axis: int | None, chart: Chart, grid: Grid) -> NDArray[np.int64]:
    return (
        np.zeros(1, np.int64) if axis is None else np.searchsorted(chart.grid.steps(axis), grid.steps(axis))
    )


def _frame(ax: Axes, chart: Chart) -> Axes:
    labels = labels_of(chart.grid, chart.x, row_width(is_narrow(ax)))
    ax.set_yticks(range(len(labels)), labels)
    ax.set_ylim(len(labels) - 0.5, -0.5)
    title = axis_title(chart.grid, chart.x, 14 if len(labels) < 4 else 32)  # it must fit beside the bars
    ax.set_ylabel("" if is_narrow(ax) else title)
    value_axis(ax.xaxis, chart.grid)
    return ax


def _lone_colours(chart: Chart, grid: Grid) -> list[str]:
    """Without a series, a bar has its option's colour, or else one that no option on the page has."""
    if not chart.palette:
        return [COLOURS[0]]
    keys = [] if chart.x is None else chart.keys(grid, chart.x)
    styles = [chart.palette[key] for key in keys if key in chart.palette]
    return [COLOURS[style] for style in styles] if keys and len({*styles}) == len(keys) else [NEUTRAL]


def bars(ax: Axes, chart: Chart, grid: Grid) -> Axes:
    """In a tornado, a stat's two bars share a row wherever they point apart."""
    count = 1 if chart.series is None else len(chart.grid.steps(chart.series))
    ys, cells = _places(chart.x, chart, grid), grid.crossed(chart.series, chart.x)
    apart = (chart.kind == "tornado") & ~(np.prod(cells[..., 0], axis=0) >= 0)
    for (style, label), slot, row in zip(
        series_of(chart, grid), _places(chart.series, chart, grid), cells, strict=True
    ):
        values = row[:, 0]
        whiskers = abs(row[:, 1:].T - values) if grid.sampled and np.isfinite(row[:, 1:]).any() else None
        heights = np.where(apart, 0.7, 0.8 / count)
        places = ys + np.where(apart, 0, slot - (count - 1) / 2) * heights
        ax.barh(
            places,
            np.nan_to_num(values),
            heights,
            xerr=whiskers,
            label=label,
            color=COLOURS[style] if chart.series is not None else _lone_colours(chart, grid),
            ecolor="#444",
        )
        for place, name, (value, low, high) in zip(
            places, labels_of(grid, chart.x), row.tolist(), strict=True
        ):
            box = 0, place - 0.4 / count, value, place + 0.4 / count
            add_value(ax, box, (label, name), (value, low, high), grid)
            end, side = (low, -1) if value < 0 else (high, 1)
            text = number(value, grid.percent)
            if grid.signed and value > 0:
                text = f"+{text}"
            if np.isfinite(value) or chart.kind != "tornado":
                at = end if np.isfinite(end) else np.nan_to_num(value), place
                align = "left" if side > 0 else "right"
                ax.annotate(
                    text, at, (3 * side, 0), textcoords="offset points", ha=align, va="center", size=7
                )
    if grid.signed:
        ax.axvline(0, color="#555", linewidth=1)
    ax.margins(x=0.3 if is_narrow(ax) else 0.16)
    return _frame(ax, chart)


def shares(ax: Axes, chart: Chart, grid: Grid) -> Axes:
    """Chances that add up to 1, end to end."""
    ys, values = _places(chart.x, chart, grid), np.nan_to_num(grid.crossed(chart.series, chart.x)[..., 0])
    starts = values.cumsum(axis=0) - values
    for (style, label), row, start in zip(series_of(chart, grid), values, starts, strict=True):
        colour = (chart.colours or (_SHARE_COLOURS if len(values) == len(_SHARE_COLOURS) else COLOURS))[style]
        drawn = ax.barh(ys, row, 0.75, start, label=label, color=colour)
        least = 2 * _SMALLEST_LABELLED if is_narrow(ax) else _SMALLEST_LABELLED
        texts = [number(value, True) if value >= least else "" for value in row.tolist()]
        for y, name, value, left in zip(
            ys, labels_of(grid, chart.x), row.tolist(), start.tolist(), strict=True
        ):
            if value > 0:
                add_tip(ax, (left, y - 0.37, left + value, y + 0.37), (label, name), number(value, True))
        ink = "black" if sum(to_rgb(colour)) > _LIGHT else "white"
        ax.bar_label(drawn, texts, label_type="center", size=7.5, color=ink)
    ax.set_xlim(0, 1)
    return _frame(ax, chart)
