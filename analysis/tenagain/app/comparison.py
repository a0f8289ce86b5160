"""A question before and after its house rules."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tenagain.api.view import PartView
from tenagain.engine.setup import Metric
from tenagain.plots.chart import Chart, choose_chart
from tenagain.results.estimate import Estimate
from tenagain.results.formats import value_words
from tenagain.results.pairs import gap, jointly, side_of
from tenagain.results.text_tables import MOST_ROWS, Table
from tenagain.results.wording import aloud, apart, at_point, case_words, sentence_case, shift
from tenagain.scenario.axes import label_axis
from tenagain.scenario.model import Part
from tenagain.studies.verdicts import Verdict

VERSIONS = ("before", "after")


class Comparison(NamedTuple):
    sentence: str
    verdicts: tuple[list[Verdict], list[Verdict]]
    """The first are before the house rules."""
    table: Table
    kept: list[str]
    """House rules from a file, which are in both."""


def comparison(before: PartView, after: PartView, metric: str) -> Comparison:
    """Compares the metrics of one case. Of several cases, it compares the metric that is drawn."""
    part, rows = after.part, []
    names = (part.show or [*part.points.metrics]) if len(part.points) == 1 else ()
    metrics = [
        part.points.metrics[name] for name in dict.fromkeys([metric, *names]) if name in part.points.metrics
    ]
    pairs = [*zip(before.answers.estimates, after.answers.estimates, strict=False)]
    for point, both in enumerate(pairs[:MOST_ROWS]):
        for one in (one for one in metrics if all(one in estimate.metrics for estimate in both)):
            values = (value_words(estimate, one.name) for estimate in both)
            change = shift(gap(both[1], both[0], one.name).summary(), one.percent)
            label = case_words(part.sweep, point) if len(part.points) > 1 else one.words
            rows.append([sentence_case(label), *values, change])
    corner = sentence_case(metrics[0].words) if len(part.points) > 1 else ""
    left_out = max(0, len(part.points) - MOST_ROWS)
    table = Table("Before and after", [corner, "Before", "After", "Change"], rows, 1, left_out)
    kept = dict.fromkeys(part.template.ruleset.label(rule.name) for rule in before.part.points.house_rules)
    return Comparison(_sentence(part, pairs, metrics[0]), (before.verdicts, after.verdicts), table, [*kept])


def _sentence(part: Part, pairs: list[tuple[Estimate, Estimate]], metric: Metric) -> str:
    """Of several cases, it tells the one that moves most."""
    gaps = {
        n: gap(new, old, metric.name)
        for n, (old, new) in enumerate(pairs)
        if metric in old.metrics and metric in new.metrics
    }
    if not gaps:
        return f"The book has no {metric.words} to compare with."
    point = max(gaps, key=lambda n: abs(gaps[n].value))
    values = [one.value(one.metric(metric.name)) for one in pairs[point]]
    old, new = (aloud(value, metric.percent) for value in values)
    if all(one.is_nil for one in gaps.values()):
        return f"The house rules do not change the {metric.words}" + (
            f", which stays at {old}." if len(gaps) == 1 else "."
        )
    old, new = apart(values[0], values[1], metric.percent) if old == new else (old, new)
    where = at_point(part.sweep, point)
    if not (side := side_of(gaps[point].summary(jointly(len(gaps))))):
        return f"The house rules change the {metric.words} by too little to tell: {old} becomes {new}{where}."
    told = f"the house rules {'raise' if side > 0 else 'lower'} the {metric.words} from {old} to {new}"
    return f"The largest change is{where}: {told}." if len(gaps) > 1 else f"{sentence_case(told)}."


def comparing_chart(before: PartView, after: PartView, metric: str) -> Chart:
    """The chart draws both versions on one scale."""
    old, new = before.answers.grid(metric), after.answers.grid(metric)
    grid = replace(
        new,
        sweep=new.sweep.times(label_axis("the house rules", VERSIONS)),
        numbers=np.stack([old.numbers, new.numbers], axis=1).reshape(-1, 3),
        sampled=old.sampled or new.sampled,
    )
    grid, added = grid.where(~np.isnan(grid.numbers[:, 0])), len(new.sweep.axes)
    title = f"{sentence_case(new.words)}, before and after the house rules"
    x, series = (None, added) if new.moving else (added, None)
    return choose_chart(grid, "", x, series, title)
