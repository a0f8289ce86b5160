"""The `plots` list of a scenario, and the charts that it gets without one."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tenagain.files.errors import NOWHERE, InputError, Place, Steps
from tenagain.files.forms import Form, read_kind
from tenagain.files.values import Text
from tenagain.plots.chart import MOST_PANELS, Chart, choose_chart
from tenagain.results.answers import Answers
from tenagain.results.estimate import wilson
from tenagain.results.grid import Grid
from tenagain.scenario.axes import Axis, Step
from tenagain.scenario.model import Part
from tenagain.scenario.selection import Selection, find_axis, read_selection

_SMALLEST_SHOWN = 0.001


class _Plot(Form):
    kind: Text
    title: Text = ""
    where: Any = None


class _Distribution(_Plot):
    series: Text = ""


class _Series(_Distribution):
    metric: Text = ""
    x: Text = ""


class _Heatmap(_Plot):
    metric: Text = ""
    x: Text = ""
    y: Text = ""


KINDS: dict[str, type[_Plot]] = {
    "lines": _Series, "bars": _Series, "heatmap": _Heatmap, "distribution": _Distribution, "auto": _Series,
}  # fmt: skip


@dataclass(frozen=True)
class Request:
    kind: str
    metric: str
    title: str = ""
    x: int | None = None
    series: int | None = None
    where: Selection | None = None

    def chart(self, answers: Answers, most_panels: int = MOST_PANELS) -> Chart:
        part = answers.part
        chosen = part.sweep.selects(self.where or {}) & part.points.having(self.metric)
        if self.kind == "distribution":
            grid = _at_least(answers, np.flatnonzero(chosen).tolist())
            return choose_chart(grid, "lines", len(part.sweep.axes), self.series, self.title, most_panels)
        grid = answers.grid(self.metric).where(chosen)
        return choose_chart(grid, self.kind.replace("auto", ""), self.x, self.series, self.title, most_panels)


def read_request(written: Any, place: Place, part: Part, at: Steps = ()) -> Request | None:
    """None means that pinning has left it no points."""
    form, axes = read_kind(KINDS, "plot", written, place, at), part.sweep.axes
    named = {
        key: find_axis(axes, getattr(form, key), written.places[key])
        for key in ("x", "y", "series")
        if key in written
    }
    if len(set(named.values())) < len(named):
        raise InputError("one sweep axis cannot have two roles in a plot.", place, at)
    if form.kind != "distribution" and len(axes) < (needed := {"lines": 1, "heatmap": 2}.get(form.kind, 0)):
        raise InputError(f"a plot of kind '{form.kind}' needs a sweep with {needed} or more axes.", place, at)
    where = read_selection(axes, form.where, written.places.get("where", place))
    metric = part.points.metric(
        getattr(form, "metric", "") or part.points.lead, written.places.get("metric", place)
    )
    if (part.sweep.selects(where) & part.points.having(metric.name)).any():
        return Request(
            form.kind, metric.name, form.title, named.get("x"), named.get("series", named.get("y")), where
        )
    if part.sweep.pinned:
        return None
    raise InputError("this plot selects nothing.", place, at)


def plan_plots(part: Part) -> list[Request]:
    if part.plots:
        read = (
            read_request(written, place, part, ("plots", n)) for n, (written, place) in enumerate(part.plots)
        )
        return [request for request in read if request]
    if len(part.points) == 1:
        return [Request("distribution", part.points.lead)]
    metrics = dict.fromkeys(claim.metric.name for claim in part.claims) or [part.points.lead]
    return [Request("auto", metric) for metric in metrics]


def _at_least(answers: Answers, points: list[int]) -> Grid:
    """The chance of each outcome or more, with the outcome as one more axis."""
    estimates = [answers.estimates[point] for point in points]
    histograms = [estimate.tally.histogram for estimate in estimates]
    lowest = min(histogram.lowest for histogram in histograms)
    tails = np.zeros((len(points), max(h.lowest + len(h.weights) for h in histograms) - lowest + 1))
    for row, histogram in zip(tails, histograms, strict=True):
        row[histogram.lowest - lowest :][: len(histogram.weights)] = (
            histogram.weights / histogram.weights.sum()
        )
    tails = np.cumsum(tails[:, ::-1], axis=1)[:, ::-1].clip(max=1)
    tails = tails[:, : int((tails.max(axis=0) >= _SMALLEST_SHOWN).sum()) + 1]
    numbers = [
        (chance, *(wilson(chance, estimate.trials) if estimate.trials else (chance, chance)))
        for estimate, row in zip(estimates, tails.tolist(), strict=True)
        for chance in row
    ]
    sweep, width = answers.part.sweep, tails.shape[1]
    outcomes = Axis(
        estimates[0].distribution, NOWHERE, tuple(Step(lowest + step, ()) for step in range(width))
    )
    steps = np.column_stack(
        [np.repeat(sweep.points[points], width, axis=0), np.tile(np.arange(width), len(points))]
    )
    sweep = replace(sweep, axes=(*sweep.axes, outcomes), points=steps)
    return Grid(sweep, np.array(numbers), "chance of at least this", True, answers.part.points.any_sampled)
