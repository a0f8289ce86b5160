"""A whole chart: its panels, title and legend, on screen or as SVG."""

import io
import re
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple
from zlib import crc32

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from tenagain.plots import bars, heatmaps, lines
from tenagain.plots.chart import BARS, CELLS, GREY, Chart
from tenagain.plots.labels import (
    NARROW,
    WIDE,
    axis_title,
    is_narrow,
    labels_across,
    labels_of,
    row_width,
    tallest,
    widest,
    wrapped,
)
from tenagain.plots.tips import tips_as_svg
from tenagain.results.wording import sentence_case

_MARKS = {
    "lines": lines.lines, "columns": lines.columns, "bars": bars.bars, "tornado": bars.bars,
    "shares": bars.shares, "heatmap": heatmaps.heatmap, "map": heatmaps.choice_map,
}  # fmt: skip
_STYLE: Any = {
    "text.parse_math": False,  # a dollar sign in a label is a dollar sign
    "text.usetex": False,
    "font.size": 9.5,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}
_TAG = re.compile(r"<[^>]+>")
_GEOMETRY = re.compile(r' (?:d|x|y|width|height|transform)="[^"]*"')
_LONG_DECIMAL = re.compile(r"(\d\d\.\d)\d+")
_IDLE = re.compile(r' transform="rotate\(-0 [^"]*"| id="(?!legend)[\w.]+_\d{1,4}"')
_DECIMAL = re.compile(r"-?\d+\.\d+|-0\b")
# Matplotlib names clips, markers and images by a hash of their floats.
_HASHED_ID = re.compile(r'(?:(?<=id=")|(?<=href="#)|(?<=url\(#))\w+[0-9a-f]{10}(?=[")])')


def draw_on(ax: Axes, chart: Chart) -> Axes:
    chart = chart.first_panel()
    with matplotlib.rc_context(_STYLE):
        _MARKS[chart.kind](ax, chart, chart.grid)
        ax.set_title(wrapped(f"{chart.title}. {chart.caption}", 95), size=8)
        _explain(chart, [ax], ax.legend)
    return ax


def draw_figure(
    chart: Chart, new_figure: Callable[..., Figure] = Figure, titled: bool = True, narrow: bool = False
) -> Axes:
    """Returns the first panel."""
    panels = chart.panel_grids()
    columns = 1 if narrow else _columns(chart, len(panels))
    rows = -(-len(panels) // columns)
    # Made outside the style, or leaving it would undo what a notebook sets up for its first figure.
    height = rows * _panel_height(chart, 2 if narrow else columns, narrow) + _margins(chart, titled, narrow)
    figure = new_figure(figsize=(NARROW if narrow else WIDE, height), layout="constrained")
    with matplotlib.rc_context(_STYLE):
        axes = [*figure.subplots(rows, columns, squeeze=False, sharex=True, sharey=True).flat]
        for spare in axes[len(panels) :]:
            spare.remove()
        del axes[len(panels) :]
        for index, (ax, (title, grid)) in enumerate(zip(axes, panels, strict=True)):
            _MARKS[chart.kind](ax, chart, grid)
            ax.set_title(wrapped(title, 30 if narrow else 84 // columns) if title else "")
            ax.tick_params(labelbottom=True)
            if index % columns:
                ax.set_ylabel("")
        if titled:
            figure.suptitle(f"{wrapped(chart.title, 90)}\n{wrapped(chart.caption, 100)}", size=10)
        _explain(chart, axes, partial(_legend_below, figure))
    first: Axes = axes[0]
    return first


def _legend_below(figure: Figure, marks: list[Any], labels: list[str], title: str) -> None:
    columns = _legend_columns(labels, is_narrow(figure.axes[0]))
    figure.legend(marks, labels, title=title, loc="outside lower center", ncols=columns)


def _legend_columns(labels: list[str], narrow: bool) -> int:
    return max(1, (44 if narrow else 100) // (widest(labels) + 9))


def _columns(chart: Chart, panels: int) -> int:
    if panels == 1 or (chart.kind in CELLS and len(labels_of(chart.grid, chart.x)) > 6):
        return 1
    return 3 if panels % 3 == 0 and chart.kind == "lines" else 2


def _margins(chart: Chart, titled: bool, narrow: bool) -> float:
    """The height of the legend and the title."""
    legend = (
        labels_of(chart.grid, chart.series)
        if chart.kind not in CELLS
        else [wrapped(words, 28) for words, _ in chart.tones.values()] or [" "]
    )
    rows = -(-len(legend) // _legend_columns(legend, narrow)) + (
        3 if narrow and chart.kind == "heatmap" else 0
    )
    title_lines = 2 + len(chart.caption) // 100 if titled else 0
    return 0.7 + 0.19 * rows * tallest(legend) + 0.17 * title_lines


def _panel_height(chart: Chart, columns: int, narrow: bool) -> float:
    across, series = (labels_of(chart.grid, axis, row_width(narrow)) for axis in (chart.x, chart.series))
    if chart.kind in BARS:
        thickness = 0.13 * len(series) if chart.kind == "bars" else 0.2
        return 0.9 + len(across) * (max(thickness, 0.17 * tallest(across)) + 0.08)
    numbered = chart.kind not in CELLS and (chart.x is None or chart.grid.sweep.axes[chart.x].numbers)
    across, slanted = ([" "], False) if numbered else labels_across(chart.grid, chart.x, columns)
    below = 0.05 * widest(across) if slanted else 0.15 * (tallest(across) - 1)
    if chart.kind in CELLS:
        return 1.0 + below + min(len(series), 40) * max(0.34, 0.17 * tallest(series))
    return (3.6, 2.7, 2.4)[columns - 1] + below


def _explain(chart: Chart, axes: list[Axes], legend: Callable[..., Any]) -> None:
    """Says what the colours mean."""
    if chart.kind == "heatmap":
        ticks = PercentFormatter(1) if chart.grid.percent else None
        label = wrapped(sentence_case(chart.grid.words), 32)
        place: Any = {"location": "bottom", "fraction": 0.06} if is_narrow(axes[0]) else {"fraction": 0.04}
        axes[0].figure.colorbar(axes[0].images[0], ax=axes, format=ticks, label=label, **place)
    elif chart.kind == "map":
        seen = {*chart.grid.numbers[:, 0].tolist()}
        words = {tone: label for value, (label, tone) in heatmaps.tones_of(chart).items() if value in seen}
        words |= {GREY: "a tie"} if " = " in words.get(GREY, "") else {}
        patches = [Patch(color=heatmaps.tone_colour(tone)) for tone in words]
        legend(
            patches, [wrapped(label, 28) for label in words.values()], title=sentence_case(chart.grid.words)
        )
    elif chart.series is not None:
        marks: list[Any] = [mark for ax in axes for mark in (*ax.lines, *ax.containers)]
        drawn = {str(mark.get_label()): mark for mark in marks}
        labels = labels_of(chart.grid, chart.series)
        legend([drawn[label] for label in labels], labels, title=axis_title(chart.grid, chart.series))


class Drawing(NamedTuple):
    svg: str
    tips: str

    @property
    def with_tips(self) -> str:
        return self.svg.replace("</svg>", f"{self.tips}</svg>")

    @property
    def small(self) -> str:
        """A report holds many, and may be opened on a phone."""
        return self._replace(svg=_shrunk(self.svg)).with_tips


def _shrunk(svg: str) -> str:
    """Each style is written once, as a class that is named after it. So charts on one page cannot clash."""
    styles: dict[str, str] = {}

    def classed(found: re.Match[str]) -> str:
        name = styles.setdefault(found[1], f"s{crc32(found[1].encode()):x}")
        return f' class="{name}"'

    def small(tag: re.Match[str]) -> str:
        return re.sub(r' style="([^"]*)"', classed, _IDLE.sub("", _LONG_DECIMAL.sub(r"\1", tag[0])))

    svg = re.sub(r">\s*\n\s*<", "><", _TAG.sub(small, svg))
    return svg.replace(
        "</style>", "".join(f".{name}{{{style}}}" for style, name in styles.items()) + "</style>", 1
    )


def to_svg(chart: Chart, salt: str, narrow: bool = False) -> Drawing:
    """The same chart always gives the same bytes. `salt` keeps the ids of charts on one page apart."""
    text = io.StringIO()
    style: Any = {**_STYLE, "svg.fonttype": "none", "svg.hashsalt": salt}
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(style)
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text, in its own fonts
        figure = draw_figure(chart, titled=False, narrow=narrow).get_figure(root=True)
        assert figure
        layout = figure.get_layout_engine()
        assert layout
        layout.set(w_pad=0.1)  # type: ignore[call-arg]  # a browser's letters may be a little wider
        layout.execute(figure)
        figure.set_layout_engine(None)  # or saving would first draw it all once more, to lay it out
        tips = tips_as_svg(figure)
        figure.savefig(text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    svg = text.getvalue()
    return Drawing(svg[svg.index("<svg") :], tips)


def _rounded(number: re.Match[str]) -> str:
    return f"{float(number[0]):z.2f}".rstrip("0").rstrip(".")


def steadied(svg: str) -> str:
    """The result does not depend on the last digits of a float, which vary with the processor.

    Lengths are rounded to a hundredth of a point, and ids are numbered in order. Text is left alone.
    """
    ids: dict[str, str] = {}

    def numbered(found: re.Match[str]) -> str:
        return ids.setdefault(found[0], f"shape{len(ids) + 1}")

    def steady(tag: re.Match[str]) -> str:
        rounded = _GEOMETRY.sub(lambda attribute: _DECIMAL.sub(_rounded, attribute[0]), tag[0])
        return _HASHED_ID.sub(numbered, rounded)

    return _TAG.sub(steady, svg)
