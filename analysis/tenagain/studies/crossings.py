"""Where a line through points meets a level."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

import numpy as np
from numpy.typing import NDArray

from tenagain.results.estimate import TIE
from tenagain.results.pairs import side_of


def crossings(xs: Sequence[float], ys: Sequence[float], level: float) -> list[float]:
    """Every x at which the straight lines between the points are at `level`."""
    gaps = [0.0 if abs(y - level) <= TIE * max(1, abs(level)) else y - level for y in ys]
    found = [float(x) for x, gap in zip(xs, gaps, strict=True) if gap == 0]
    for index in range(len(xs) - 1):
        before, after = gaps[index], gaps[index + 1]
        if before * after < 0:
            found.append(xs[index] + (xs[index + 1] - xs[index]) * before / (before - after))
    return sorted(found)


@dataclass(frozen=True)
class Crossing:
    """It surely lies between two places on the line. `at`, `low` and `high` take the line as straight."""

    after: int
    before: int
    at: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Line:
    """Differences from a level, each with its interval, along rising `xs`."""

    xs: list[float]
    gaps: NDArray[np.float64]

    @property
    def sides(self) -> list[int]:
        return [*map(side_of, self.gaps.tolist())]

    def runs(self) -> list[tuple[int, list[int]]]:
        """Each stretch on one side of the level, or on neither for sure, with its places."""
        return [(side, [*places]) for side, places in groupby(range(len(self.xs)), self.sides.__getitem__)]

    def span(self, places: Sequence[int]) -> str:
        first, last = self.xs[places[0]], self.xs[places[-1]]
        return f"at {first:g}" if len(places) == 1 else f"from {first:g} to {last:g}"

    def is_exact(self, places: Sequence[int]) -> bool:
        return bool((self.gaps[places, 1] == self.gaps[places, 2]).all())

    def crossings(self) -> list[Crossing]:
        """Only a change from surely one side to surely the other counts, so noise makes none."""
        sides = self.sides
        sure = [place for place, side in enumerate(sides) if side]
        return [self._between(one, other) for one, other in pairwise(sure) if sides[one] != sides[other]]

    def _between(self, after: int, before: int) -> Crossing:
        xs = self.xs[after : before + 1]
        middle, *edges = (crossings(xs, ys, 0) for ys in self.gaps[after : before + 1].T.tolist())
        middle = middle or [(xs[0] + xs[-1]) / 2]
        found = [*middle, *edges[0], *edges[1]]
        ends = found if all(edges) and all(map(math.isfinite, found)) else xs
        return Crossing(after, before, median(middle), min(ends), max(ends))
