"""Drawing one panel: lines, bars or a heatmap. Each takes an Axes and returns it."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from tenagain.files.words import printable
from tenagain.plots.chart import Chart, is_numeric
from tenagain.results.grid import Grid
from tenagain.results.wording import axis_words, number, sentence_case, with_margin

# Okabe and Ito's palette, which colour-blind readers can tell apart. Markers repeat the distinction.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#000000", "#E69F00", "#CC79A7", "#56B4E9", "#999999")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")
DASHES = ("-", "--", "-.", ":")
_MOST_CELLS_LABELLED = 150
_MOST_TICKS = 24


def wrapped(text: str, width: int) -> str:
    """Long labels often differ only at their end, so it is the middle that goes."""
    text = printable(text)
    if len(text) > 4 * width:
        text = f"{text[: 2 * width]}…{text[-width:]}"
    return textwrap.fill(text, width) or " "


def labels_of(grid: Grid, axis: int | None, width: int = 28) -> list[str]:
    if axis is None:
        return [" "]
    labels = grid.sweep.axes[axis].labels
    shown = {step: wrapped(label, width) for step, label in enumerate(labels)}
    if len(set(shown.values())) < len(shown):
        shown = {step: f"{label} ({step + 1})" for step, label in shown.items()}
    return [shown[step] for step in grid.steps(axis)]


def axis_title(grid: Grid, axis: int | None) -> str:
    return "Result" if axis is None else wrapped(sentence_case(axis_words(grid.sweep.axes[axis])), 40)


def _series(chart: Chart, grid: Grid) -> list[tuple[int, str]]:
    """Each series with its style, which is the same in every panel."""
    if chart.series is None:
        return [(0, " ")]
    # Where the colours suffice, a label also keeps its own from chart to chart.
    every = range(len(grid.sweep.axes[chart.series].steps))
    styled = every if len(every) <= len(COLOURS) else chart.grid.steps(chart.series)
    return [*zip(map(styled.index, grid.steps(chart.series)), labels_of(grid, chart.series), strict=True)]


def _value_axis(axis: Any, grid: Grid) -> None:
    axis.set_label_text(wrapped(sentence_case(grid.words), 32))
    axis.grid(color="#e4e4e4")
    axis.axes.set_axisbelow(True)
    if grid.percent:
        axis.set_major_formatter(lambda value, _: f"{100 * value:.6g}%")
    if not np.nan_to_num(grid.numbers).any():
        axis.axes.update_datalim([(0, 1) if axis.axis_name == "y" else (1, 0)])
        axis.axes.autoscale_view()


def _label_ticks(axis: Any, labels: list[str]) -> None:
    every = -(-len(labels) // _MOST_TICKS)
    axis.set_ticks(range(0, len(labels), every), labels[::every])
    if axis.axis_name == "x" and sum(map(len, labels[::every])) > 36:
        for label in axis.get_ticklabels():
            label.set(rotation=40, horizontalalignment="right", rotation_mode="anchor")


def lines(ax: Axes, chart: Chart, grid: Grid) -> Axes:
    cells = grid.crossed(chart.series, chart.x)
    xs = np.zeros(1)
    if chart.x is not None and is_numeric(axis := grid.sweep.axes[chart.x]):
        xs = np.array([axis.steps[step].label for step in grid.steps(chart.x)], float)
        ax.xaxis.set_major_locator(
            MaxNLocator("auto", steps=[1, 2, 5, 10], integer=bool((xs % 1 == 0).all()))
        )
    elif chart.x is not None:
        xs = np.searchsorted(chart.grid.steps(chart.x), grid.steps(chart.x)).astype(float)
        _label_ticks(ax.xaxis, labels_of(chart.grid, chart.x, 18))
    order = np.argsort(xs)
    for (style, label), row in zip(_series(chart, grid), cells[:, order], strict=True):
        known = np.isfinite(row[:, 0])
        at, (values, lows, highs), colour = xs[order][known], row[known].T, COLOURS[style]
        ax.plot(
            at, values, label=label, color=colour, linestyle=DASHES[style % len(DASHES)],
            marker=MARKERS[style], markersize=4, markevery=max(1, len(at) // 20), linewidth=1.5,
        )  # fmt: skip
        if grid.sampled:  # the outline shows the interval of a lone point
            ax.fill_between(at, lows, highs, color=colour, alpha=0.25, linewidth=4 * (len(at) == 1))
    ax.update_datalim([(xs[0], 0)])
    ax.autoscale_view()
    ax.set_xlabel(axis_title(grid, chart.x))
    _value_axis(ax.yaxis, chart.grid)
    return ax


def bars(ax: Axes, chart: Chart, grid: Grid) -> Axes:
    """Bars lie flat, so that long names stay readable."""
    count = 1 if chart.series is None else len(chart.grid.steps(chart.series))
    ys = np.zeros(1) if chart.x is None else np.searchsorted(chart.grid.steps(chart.x), grid.steps(chart.x))
    slots = (
        [0]
        if chart.series is None
        else np.searchsorted(chart.grid.steps(chart.series), grid.steps(chart.series))
    )
    cells = grid.crossed(chart.series, chart.x)
    for (style, label), slot, row in zip(_series(chart, grid), slots, cells, strict=True):
        values = row[:, 0]
        whiskers = abs(row[:, 1:].T - values) if grid.sampled and np.isfinite(values).any() else None
        places = ys + (slot - (count - 1) / 2) * 0.8 / count
        ax.barh(
            places,
            np.nan_to_num(values),
            0.8 / count,
            xerr=whiskers,
            label=label,
            color=COLOURS[style],
            ecolor="#444",
        )
        for place, value, end in zip(places, values, np.nan_to_num(np.fmax(row[:, 2], 0)), strict=True):
            ax.annotate(
                number(value, grid.percent),
                (end, place),
                (3, 0),
                textcoords="offset points",
                va="center",
                size=7,
            )
    labels = labels_of(chart.grid, chart.x)
    ax.set_yticks(range(len(labels)), labels)
    ax.set_ylim(len(labels) - 0.5, -0.5)
    ax.margins(x=0.16)
    ax.set_ylabel(axis_title(grid, chart.x))
    _value_axis(ax.xaxis, chart.grid)
    return ax


def heatmap(ax: Axes, chart: Chart, grid: Grid) -> Axes:
    every = [[0] if axis is None else chart.grid.steps(axis) for axis in (chart.series, chart.x)]
    here = [[0] if axis is None else grid.steps(axis) for axis in (chart.series, chart.x)]
    cells = np.full((len(every[0]), len(every[1]), 3), np.nan)
    cells[np.ix_(*map(np.searchsorted, every, here))] = grid.crossed(chart.series, chart.x)
    known = np.append(chart.grid.numbers[:, 0], 0)
    least, most = np.nanmin(known), max(np.nanmax(known), 1e-9)
    if grid.signed:
        least, most = -max(most, -least), max(most, -least)
    colours = "RdBu" if grid.signed else "cividis"
    ax.imshow(cells[..., 0], cmap=colours, vmin=least, vmax=most, aspect="auto", interpolation="none")
    for row, column in np.ndindex(cells.shape[:2]) if cells.size <= 3 * _MOST_CELLS_LABELLED else ():
        value, low, high = cells[row, column]
        if np.isfinite(value):
            text = with_margin(value, low, high, grid.percent).replace(" ± ", "\n±")
            dark = abs(value) > 0.6 * most if grid.signed else value < (least + most) / 2
            ax.text(column, row, text, ha="center", va="center", size=7, color="white" if dark else "black")
    _label_ticks(ax.xaxis, labels_of(chart.grid, chart.x, 18))
    _label_ticks(ax.yaxis, labels_of(chart.grid, chart.series))
    ax.set(xlabel=axis_title(grid, chart.x), ylabel=axis_title(grid, chart.series))
    return ax
