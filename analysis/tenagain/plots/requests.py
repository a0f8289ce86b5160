"""The `plots` list of a scenario, and the charts that it gets without one."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from tenagain.common.errors import InputError, Place, Steps
from tenagain.files.forms import Form, read_each, read_kind
from tenagain.files.values import Text
from tenagain.plots.chart import Chart, choose_chart
from tenagain.plots.derived import AT_LEAST, EXACTLY, day_endings, distribution, drain, endings
from tenagain.results.answers import SweepResults
from tenagain.results.tactics import plain_play_note
from tenagain.results.wording import axis_words
from tenagain.scenario.contrast import Contrast, read_contrast
from tenagain.scenario.model import Part
from tenagain.scenario.selection import Selection, find_axis, read_selection


class _Plot(Form):
    kind: Text
    title: Text = ""
    where: Any = None


class _Lengths(_Plot):
    series: Text = ""


class _Distribution(_Lengths):
    metric: Text = ""


class _Series(_Distribution):
    x: Text = ""


class _Heatmap(_Plot):
    metric: Text = ""
    x: Text = ""
    y: Text = ""


class _Difference(_Heatmap):
    of: Any
    against: Any


class _Wins(_Plot):
    x: Text = ""


KINDS: dict[str, type[_Plot]] = {
    "lines": _Series, "bars": _Series, "heatmap": _Heatmap, "distribution": _Distribution, "auto": _Series,
    "difference": _Difference, "wins": _Wins, "lengths": _Lengths, "drain": _Plot,
}  # fmt: skip


@dataclass(frozen=True)
class Request:
    kind: str
    metric: str
    title: str = ""
    x: int | None = None
    series: int | None = None
    where: Selection | None = None
    contrast: Contrast | None = None
    distribution: str = ""
    """The metric whose distribution it shows, if that is asked for by name."""

    def chart(self, answers: SweepResults) -> Chart:
        return self._chart(answers).noting(plain_play_note(answers.part))

    def _chart(self, answers: SweepResults) -> Chart:
        part = answers.part
        chosen, added = (
            part.sweep.selects(self.where or {}) & part.points.having(self.metric),
            len(part.sweep.axes),
        )
        if self.kind in ("distribution", "lengths"):
            points = np.flatnonzero(chosen).tolist()
            ways = (
                (EXACTLY,)
                if self.kind == "lengths"
                else (AT_LEAST,)
                if len(points) > 1
                else (EXACTLY, AT_LEAST)
            )
            title = self.title or ("How long fights last" if self.kind == "lengths" else "")
            grid = distribution(answers.others.get(self.distribution, answers), points, ways)
            if len(points) > 1:
                return choose_chart(grid, "lines", added, self.series, title)
            return choose_chart(
                grid,
                "columns",
                added,
                None,
                title or f"Distribution of the {axis_words(grid.sweep.axes[added])}",
            )
        if self.kind == "drain":
            chart = choose_chart(
                drain(answers, chosen),
                "lines",
                added,
                added + 1,
                self.title or "How the day drains the party",
            )
            return replace(
                chart, notes=["What is left is an average over the days that get that far.", *chart.notes]
            )
        if self.kind == "wins" and part.points[0].drain:
            return choose_chart(
                day_endings(answers, chosen), "bars", added, None, self.title or "Where the day ends"
            )
        if self.kind == "wins":
            return choose_chart(endings(answers, chosen), "shares", self.x, added, self.title or "Who wins")
        if self.contrast:
            grid = answers.differences(self.contrast, self.metric)
            x, y = (
                axis and axis - sum(gone < axis for gone in self.contrast.axes)
                for axis in (self.x, self.series)
            )
            return choose_chart(grid, "heatmap", x, y, self.title)
        grid = answers.grid(self.metric).where(chosen)
        return choose_chart(grid, self.kind.replace("auto", ""), self.x, self.series, self.title)


def read_request(written: Any, place: Place, part: Part, at: Steps = ()) -> Request | None:
    """None means that pinning has left it no points."""
    (kind, form, written), axes = read_kind(KINDS, "plot", written, place, at), part.sweep.axes
    named = {
        key: find_axis(axes, getattr(form, key), written.places[key])
        for key in ("x", "y", "series")
        if key in written
    }
    if len(axes) < (needed := {"lines": 1, "heatmap": 2}.get(kind, 0)):
        raise InputError(f"a plot of kind '{kind}' needs a sweep with {needed} or more axes.", place, at)
    is_fight, is_day = bool(part.points[0].shares), bool(part.points[0].drain)
    if not {"wins": is_fight or is_day, "lengths": is_fight, "drain": is_day}.get(kind, True):
        needs = "a day" if kind == "drain" else "a fight"
        raise InputError(
            f"a plot of kind '{kind}' needs {needs}, and this is a {part.template.kind}.", place, at
        )
    if kind == "drain" and not all(one.drain[0].full for one in part.points.kept):
        raise InputError(
            "a plot of kind 'drain' needs a party whose first numbers are not rolled.", place, at
        )
    where = read_selection(axes, form.where, written.places.get("where", place))
    if is_day and kind in ("wins", "drain"):
        days = np.flatnonzero(part.sweep.selects(where)).tolist()
        if len({tuple(dict.fromkeys(one.stage for one in part.points[n].drain)) for n in days}) > 1:
            cause = f"a plot of kind '{kind}' needs days of the same fights. Choose among them with 'where'."
            raise InputError(cause, place, at)
    metric = part.points.metric(
        getattr(form, "metric", "") or part.points.lead, written.places.get("metric", place)
    )
    contrast = (
        read_contrast(written, ("of", "against"), part.points, where, metric.name)
        if kind == "difference"
        else None
    )
    roles = [*named.values(), *(contrast.axes if contrast else ())]
    if len(set(roles)) < len(roles):
        raise InputError("one sweep axis cannot have two roles in a plot.", place, at)
    if contrast.pairs if contrast else (part.sweep.selects(where) & part.points.having(metric.name)).any():
        series = named.get("series", named.get("y"))
        asked = kind == "distribution" and "metric" in written
        shown = part.points.distributed(metric.name, written.places["metric"]) if asked else ""
        return Request(kind, metric.name, form.title, named.get("x"), series, where, contrast, shown)
    if part.sweep.pinned:
        return None
    raise InputError("this plot selects nothing.", place, at)


def plan_plots(part: Part) -> list[Request]:
    if part.plots:
        read = read_each(part.plots, "plots", partial(read_request, part=part))
        return [request for request in read if request]
    return likely_plots(part)


def likely_plots(part: Part) -> list[Request]:
    """What the sweep's shape calls for."""
    lead, is_fight = part.points.lead, bool(part.points[0].shares)
    if len(part.points) == 1 and part.points[0].drain:
        kinds = ("drain", "wins") if part.points[0].drain[0].full else ("wins",)
        return [Request(kind, lead) for kind in kinds]
    if len(part.points) == 1:
        return [Request(kind, lead) for kind in (("wins", "lengths") if is_fight else ("distribution",))]
    names = len(part.sweep.axes) == 1 and not part.sweep.axes[0].numbers
    metrics = dict.fromkeys(claim.metric.name for claim in part.claims) or [lead]
    return [
        Request("wins" if is_fight and names and metric == lead else "auto", metric) for metric in metrics
    ]
