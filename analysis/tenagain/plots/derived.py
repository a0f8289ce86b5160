"""Grids that are worked out from the results: tails of distributions, and differences."""

from dataclasses import replace

import numpy as np

from tenagain.files.errors import NOWHERE
from tenagain.results.answers import Answers
from tenagain.results.estimate import wilson
from tenagain.results.grid import Grid
from tenagain.scenario.axes import Axis, Step

_SMALLEST_SHOWN = 0.001


def at_least(answers: Answers, points: list[int]) -> Grid:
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


def difference(grid: Grid, axis: int, first: int, second: int) -> Grid:
    """One step of an axis less another. The intervals add up, which holds however the two are correlated."""
    mine, theirs = (grid.where(grid.sweep.points[:, axis] == step) for step in (first, second))
    others = {
        key.tobytes(): row
        for key, row in zip(np.delete(theirs.sweep.points, axis, 1), theirs.numbers, strict=True)
    }
    missing = np.full(3, np.nan)
    taken = np.array([others.get(key.tobytes(), missing) for key in np.delete(mine.sweep.points, axis, 1)])
    labels = grid.sweep.axes[axis].labels
    sweep = replace(
        mine.sweep,
        axes=tuple(
            one if n != axis else _contrast(one, first, second) for n, one in enumerate(grid.sweep.axes)
        ),
    )
    words = f"{grid.words}: “{labels[first]}” less “{labels[second]}”"
    return replace(mine, sweep=sweep, numbers=mine.numbers - taken[:, [0, 2, 1]], words=words, signed=True)


def _contrast(axis: Axis, first: int, second: int) -> Axis:
    steps = [*axis.steps]
    steps[first] = Step(f"{axis.labels[first]} against {axis.labels[second]}", ())
    return replace(axis, steps=tuple(steps))
