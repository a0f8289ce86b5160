"""Grids that are worked out from the results: distributions, and the shares of each ending."""

from itertools import count, pairwise

import numpy as np
from numpy.typing import NDArray

from tenagain.common.prose import side_words
from tenagain.engine.setup import Gauge
from tenagain.results.answers import SweepResults
from tenagain.results.estimate import Estimate, student, wilson
from tenagain.results.grid import Grid
from tenagain.scenario.axes import label_axis

_SMALLEST_SHOWN = 0.001
EXACTLY, AT_LEAST = "exactly this", "at least this"


def distribution(answers: SweepResults, points: list[int], ways: tuple[str, ...]) -> Grid:
    """The grid has two more axes: the outcome, and then each of the `ways` to count its chance."""
    estimates = [answers.estimates[point] for point in points]
    histograms = [estimate.tally.histogram for estimate in estimates]
    lowest = min(histogram.lowest for histogram in histograms)
    chances = np.zeros((len(points), max(h.lowest + len(h.weights) for h in histograms) - lowest))
    for row, histogram in zip(chances, histograms, strict=True):
        row[histogram.lowest - lowest :][: len(histogram.weights)] = (
            histogram.weights / histogram.weights.sum()
        )
    tails = np.cumsum(chances[:, ::-1], axis=1)[:, ::-1].clip(max=1)
    widest = tails.max(axis=0)
    width = min(int((widest >= _SMALLEST_SHOWN).sum()) + 1, int((widest > 0).sum()))
    counted = np.stack([(chances if way == EXACTLY else tails)[:, :width] for way in ways], axis=-1)
    numbers = [
        _share(chance, estimate)
        for estimate, row in zip(estimates, counted, strict=True)
        for chance in row.ravel().tolist()
    ]
    sweep = answers.part.sweep.only(points).times(
        label_axis(_outcome_words(estimates[0]), range(lowest, lowest + width))
    )
    sweep = sweep.times(label_axis("chance of", ways)) if len(ways) > 1 else sweep
    words = "chance" if len(ways) > 1 else f"chance of {ways[0]}"
    return Grid(sweep, np.array(numbers), words, True, answers.any_sampled)


def at_least(
    estimate: Estimate, most_rows: int | None
) -> tuple[str, list[tuple[int, tuple[float, float, float]]], bool]:
    """What is counted, each result with the chance of at least that, and whether none is passed over.

    Too many results give way to about half as many round numbers, over the range where the chance changes.
    """
    outcomes, chances = np.array(estimate.outcomes()).T
    tails = (np.cumsum(chances[::-1])[::-1] / chances.sum()).clip(max=1)
    shown = outcomes[: int((tails >= _SMALLEST_SHOWN).sum()) + 1].astype(int).tolist()
    is_whole = most_rows is None or len(shown) <= most_rows
    if most_rows and not is_whole:
        first, last = shown[int((tails > 1 - _SMALLEST_SHOWN).sum()) - 1], shown[-1]
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if last - first <= step * most_rows // 2)
        shown = [*range(first // step * step, last + 1, step)]
    rows = [(one, _share(float(tails[outcomes.searchsorted(one)]), estimate)) for one in shown]
    return _outcome_words(estimate), rows, is_whole


def _outcome_words(estimate: Estimate) -> str:
    words = estimate.metric(estimate.distribution).words
    return words.removeprefix("mean ") if words.startswith("mean ") else estimate.distribution


def _ending_words(metric: str) -> str:
    return f"won by {side_words(metric.removesuffix('.win'))}" if metric.endswith(".win") else metric


def endings(answers: SweepResults, chosen: NDArray[np.bool_]) -> Grid:
    """The grid has one more axis: the way that a trial ends."""
    names = answers.part.points[0].shares
    grids = [answers.grid(name).where(chosen) for name in names]
    sweep = grids[0].sweep.times(label_axis("ending", (_ending_words(name) for name in names)))
    numbers = np.stack([grid.numbers for grid in grids], axis=1).reshape(-1, 3)
    return Grid(sweep, numbers, "share of fights", True, grids[0].sampled)


def day_endings(answers: SweepResults, chosen: NDArray[np.bool_]) -> Grid:
    """The grid has one more axis: the fight that ends the day."""
    gauges = answers.part.points[int(chosen.argmax())].drain
    names = [*dict.fromkeys(gauge.reached_by for gauge in gauges)][1:]
    numbers = []
    for estimate in (answers.estimates[point] for point in np.flatnonzero(chosen)):
        going = [1.0, *(estimate.value(estimate.metric(name)) for name in names), 0.0]
        numbers += [_share(max(0.0, before - after), estimate) for before, after in pairwise(going)]
    labels = [*(f"stopped at {name.removesuffix('.win')}" for name in names), "gets through"]
    sweep = answers.part.sweep.only(np.flatnonzero(chosen).tolist()).times(label_axis("ending", labels))
    return Grid(sweep, np.array(numbers), "share of days", True, answers.any_sampled)


def drain(answers: SweepResults, chosen: NDArray[np.bool_]) -> Grid:
    """With two more axes: the stage of the day, and what is left then."""
    points, numbers = np.flatnonzero(chosen).tolist(), []
    gauges = [{(one.stage, one.name): one for one in answers.part.points[point].drain} for point in points]
    stages, names = ([*dict.fromkeys(key[part] for each in gauges for key in each)] for part in (0, 1))
    for estimate, each in zip((answers.estimates[point] for point in points), gauges, strict=True):
        for stage in stages:
            counted = each[stage, names[0]].reached_by
            reached = estimate.value(estimate.metric(counted)) if counted else 1.0
            numbers += [_left(each.get((stage, name)), reached, estimate) for name in names]
            numbers.append(_share(reached, estimate))
    series = [*(f"{name} left" for name in names), "days that get this far"]
    sweep = (
        answers.part.sweep.only(points)
        .times(label_axis("stage", stages))
        .times(label_axis("share of", series))
    )
    return Grid(sweep, np.array(numbers), "share", True, answers.any_sampled)


def _share(chance: float, estimate: Estimate) -> tuple[float, float, float]:
    return (chance, *wilson(chance, estimate.trials)) if estimate.trials else (chance, chance, chance)


def _left(gauge: Gauge | None, reached: float, estimate: Estimate) -> tuple[float, float, float]:
    days = reached * max(1, estimate.trials)
    if not gauge or days < (2 if estimate.trials else 1e-12):
        return np.nan, np.nan, np.nan
    mean, margin = estimate.tally.sums[gauge.column] / days, 0.0
    if estimate.trials:
        variance = max(0.0, estimate.tally.squares[gauge.column] / days - mean**2)
        margin = student(round(days), 0.025) * (variance / (days - 1)) ** 0.5
    return mean / gauge.full, max(0.0, (mean - margin) / gauge.full), min(1.0, (mean + margin) / gauge.full)
