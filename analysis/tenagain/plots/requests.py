"""The `plots` list of a scenario, and the charts that it gets without one."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from tenagain.files.errors import InputError, Place, Steps
from tenagain.files.forms import Form, read_kind
from tenagain.files.tree import Map
from tenagain.files.values import Text
from tenagain.plots.chart import MOST_PANELS, Chart, choose_chart
from tenagain.plots.derived import at_least, difference
from tenagain.results.answers import Answers
from tenagain.scenario.model import Part
from tenagain.scenario.selection import Selection, find_axis, read_selection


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


class _Difference(_Heatmap):
    of: Any
    less: Any


KINDS: dict[str, type[_Plot]] = {
    "lines": _Series, "bars": _Series, "heatmap": _Heatmap, "distribution": _Distribution, "auto": _Series,
    "difference": _Difference,
}  # fmt: skip


@dataclass(frozen=True)
class Request:
    kind: str
    metric: str
    title: str = ""
    x: int | None = None
    series: int | None = None
    where: Selection | None = None
    contrast: tuple[int, int, int] | None = None
    """An axis, and the two of its steps whose difference is shown."""

    def chart(self, answers: Answers, most_panels: int = MOST_PANELS) -> Chart:
        part = answers.part
        chosen = part.sweep.selects(self.where or {}) & part.points.having(self.metric)
        if self.kind == "distribution":
            grid = at_least(answers, np.flatnonzero(chosen).tolist())
            return choose_chart(grid, "lines", len(part.sweep.axes), self.series, self.title, most_panels)
        grid = answers.grid(self.metric).where(chosen)
        if self.contrast:
            grid = difference(grid, *self.contrast)
            return choose_chart(grid, "heatmap", self.x, self.series, self.title, most_panels)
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
    contrast = _contrast(written, part, [*named.values()]) if form.kind == "difference" else None
    sides = [{contrast[0]: [step]} for step in contrast[1:]] if contrast else [{}]
    if all((part.sweep.selects(where, side) & part.points.having(metric.name)).any() for side in sides):
        series = named.get("series", named.get("y"))
        return Request(form.kind, metric.name, form.title, named.get("x"), series, where, contrast)
    if part.sweep.pinned:
        return None
    raise InputError("this plot selects nothing.", place, at)


def _contrast(written: Map, part: Part, in_use: list[int]) -> tuple[int, int, int]:
    of, less = (read_selection(part.sweep.axes, written[key], written.places[key]) for key in ("of", "less"))
    if (
        len(of) != 1
        or of.keys() != less.keys()
        or {*of} & {*in_use}
        or {*map(len, (*of.values(), *less.values()))} != {1}
    ):
        cause = "'of' and 'less' must each select one value of the same axis, which is neither x nor y."
        raise InputError(cause, written.places["of"])
    (axis,) = of
    return axis, of[axis][0], less[axis][0]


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
