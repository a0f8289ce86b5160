"""Grids that are worked out from the results: distributions, and the shares of each ending."""

import re

import numpy as np
from numpy.typing import NDArray

from tenagain.results.answers import Answers
from tenagain.results.estimate import wilson
from tenagain.results.grid import Grid
from tenagain.scenario.axes import label_axis

_SMALLEST_SHOWN = 0.001
EXACTLY, AT_LEAST = "exactly this", "at least this"


def distribution(answers: Answers, points: list[int], ways: tuple[str, ...]) -> Grid:
    """With two more axes: the outcome, and then each of the `ways` to count its chance."""
    estimates = [answers.estimates[point] for point in points]
    histograms = [estimate.tally.histogram for estimate in estimates]
    lowest = min(histogram.lowest for histogram in histograms)
    chances = np.zeros((len(points), max(h.lowest + len(h.weights) for h in histograms) - lowest + 1))
    for row, histogram in zip(chances, histograms, strict=True):
        row[histogram.lowest - lowest :][: len(histogram.weights)] = (
            histogram.weights / histogram.weights.sum()
        )
    tails = np.cumsum(chances[:, ::-1], axis=1)[:, ::-1].clip(max=1)
    width = int((tails.max(axis=0) >= _SMALLEST_SHOWN).sum()) + 1
    counted = np.stack([(chances if way == EXACTLY else tails)[:, :width] for way in ways], axis=-1)
    numbers = [
        (chance, *(wilson(chance, estimate.trials) if estimate.trials else (chance, chance)))
        for estimate, row in zip(estimates, counted, strict=True)
        for chance in row.ravel().tolist()
    ]
    sweep = answers.part.sweep.only(points).times(
        label_axis(estimates[0].distribution, range(lowest, lowest + width))
    )
    sweep = sweep.times(label_axis("chance of", ways)) if len(ways) > 1 else sweep
    words = "chance" if len(ways) > 1 else f"chance of {ways[0]}"
    return Grid(sweep, np.array(numbers), words, True, answers.any_sampled)


def endings(answers: Answers, chosen: NDArray[np.bool_]) -> Grid:
    """With one more axis: the way that a trial ends."""
    names = answers.part.points[0].shares
    grids = [answers.grid(name).where(chosen) for name in names]
    sweep = grids[0].sweep.times(
        label_axis("ending", (re.sub(r"(.*)\.win$", r"won by \1", name) for name in names))
    )
    numbers = np.stack([grid.numbers for grid in grids], axis=1).reshape(-1, 3)
    return Grid(sweep, numbers, "share of fights", True, grids[0].sampled)
