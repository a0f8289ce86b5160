"""A whole chart: its panels, title and legend, on screen or as SVG."""

import io
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from tenagain.plots import marks
from tenagain.plots.chart import Chart
from tenagain.results.wording import sentence_case

WIDTH = 8.6
_MARKS = {"lines": marks.lines, "bars": marks.bars, "heatmap": marks.heatmap}
_STYLE: Any = {
    "text.parse_math": False,  # a dollar sign in a label is a dollar sign
    "text.usetex": False,
    "font.size": 9.5,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


def draw_on(ax: Axes, chart: Chart) -> Axes:
    """For a chart without panels."""
    with matplotlib.rc_context(_STYLE):
        _MARKS[chart.kind](ax, chart, chart.grid)
        ax.set_title(marks.wrapped(f"{chart.title}. {chart.caption}", 95), size=8)
        _explain(chart, [ax], ax.legend)
    return ax


def draw_figure(chart: Chart, new_figure: Callable[..., Figure] = Figure, titled: bool = True) -> Axes:
    """Returns the first panel."""
    panels = chart.panel_grids()
    columns = 1 if len(panels) == 1 else 3 if len(panels) % 3 == 0 and chart.kind == "lines" else 2
    columns = 1 if chart.kind == "heatmap" and len(marks.labels_of(chart.grid, chart.x)) > 7 else columns
    rows = -(-len(panels) // columns)
    with matplotlib.rc_context(_STYLE):
        figure = new_figure(figsize=(WIDTH, rows * _panel_height(chart, columns) + 0.9), layout="constrained")
        axes = [*figure.subplots(rows, columns, squeeze=False, sharex=True, sharey=True).flat]
        for spare in axes[len(panels) :]:
            spare.remove()
        del axes[len(panels) :]
        for index, (ax, (title, grid)) in enumerate(zip(axes, panels, strict=True)):
            _MARKS[chart.kind](ax, chart, grid)
            ax.set_title(marks.wrapped(title, 84 // columns) if title else "")
            ax.tick_params(labelbottom=True)
            if index % columns:
                ax.set_ylabel("")
        if titled:
            figure.suptitle(f"{marks.wrapped(chart.title, 90)}\n{marks.wrapped(chart.caption, 100)}", size=10)
        _explain(
            chart,
            axes,
            lambda *entries, **style: figure.legend(
                *entries, loc="outside lower center", ncols=_legend_columns(chart), **style
            ),
        )
    first: Axes = axes[0]
    return first


def _legend_columns(chart: Chart) -> int:
    longest = max(
        len(line) for label in marks.labels_of(chart.grid, chart.series) for line in label.split("\n")
    )
    return max(1, 100 // (longest + 9))


def _panel_height(chart: Chart, columns: int) -> float:
    across, series = (len(marks.labels_of(chart.grid, axis)) for axis in (chart.x, chart.series))
    tallest = max(label.count("\n") + 1 for label in marks.labels_of(chart.grid, chart.x))
    if chart.kind == "bars":
        return 0.9 + across * max(0.13 * series + 0.08, 0.17 * tallest + 0.08)
    if chart.kind == "heatmap":
        return 1.2 + min(series, 24) * max(
            0.34, 0.17 * max(label.count("\n") + 1 for label in marks.labels_of(chart.grid, chart.series))
        )
    return (3.6, 2.7, 2.4)[columns - 1] + 0.3 * (tallest - 1)


def _explain(chart: Chart, axes: list[Axes], legend: Callable[..., Any]) -> None:
    """Says what the colours mean."""
    if chart.kind == "heatmap":
        ticks = PercentFormatter(1) if chart.grid.percent else None
        label = marks.wrapped(sentence_case(chart.grid.words), 32)
        axes[0].figure.colorbar(axes[0].images[0], ax=axes, format=ticks, label=label, fraction=0.04)
    elif chart.series is not None:
        drawn = {
            str(mark.get_label()): mark
            for ax in axes
            for mark in (ax.lines if chart.kind == "lines" else ax.containers)
        }
        labels = marks.labels_of(chart.grid, chart.series)
        legend([drawn[label] for label in labels], labels, title=marks.axis_title(chart.grid, chart.series))


def to_svg(chart: Chart, salt: str) -> str:
    """The same chart always gives the same bytes. `salt` keeps the ids of charts on one page apart."""
    text = io.StringIO()
    style: Any = {**_STYLE, "svg.fonttype": "none", "svg.hashsalt": salt}
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(style)
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text, in its own fonts
        figure = draw_figure(chart, titled=False).get_figure(root=True)
        assert figure
        figure.savefig(text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    svg = text.getvalue()
    return svg[svg.index("<svg") :]
