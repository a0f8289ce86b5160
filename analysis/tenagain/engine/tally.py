"""What is kept of many trials: totals, never the trials themselves."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tenagain.dice.sobol import LANES


def lane_counts(trials: int) -> NDArray[np.float64]:
    """How many of the first `trials` each lane has."""
    return np.floor((trials + LANES - 1 - np.arange(LANES)) / LANES)


@dataclass
class Histogram:
    """Counts are whole numbers below 2**53, so adding them as floats is exact in any order."""

    lowest: int = 0
    weights: NDArray[np.float64] = field(default_factory=lambda: np.zeros(0))

    def add(self, lowest: int, weights: NDArray[np.float64]) -> None:
        if not len(self.weights):
            self.lowest, self.weights = lowest, weights
            return
        start = min(self.lowest, lowest)
        merged = np.zeros(max(self.lowest + len(self.weights), lowest + len(weights)) - start)
        for first, part in ((self.lowest, self.weights), (lowest, weights)):
            merged[first - start : first - start + len(part)] += part
        self.lowest, self.weights = start, merged


@dataclass
class Tally:
    """Sampled totals are Python integers. An exact tally has no trials, and its sums are means."""

    trials: int
    sums: list[float]
    squares: list[int]
    histogram: Histogram
    lanes: NDArray[np.int64] | None = None
    """Trial `n` is also added up in lane `n % LANES`. Lanes let any two points be compared in pairs."""
    checks: dict[int, NDArray[np.int64]] = field(default_factory=dict)
    """The lanes as they stood after each number of trials at which the precision was checked."""
    reads: frozenset[str] = frozenset()
    """The names of the tracked values that the set-up or any of the trials read."""
    _errors: tuple[int, list[float]] = field(default=(0, []), compare=False, repr=False)

    @classmethod
    def empty(cls, width: int) -> "Tally":
        return cls(0, [0] * width, [0] * width, Histogram())

    def add(self, other: "Tally") -> None:
        self.trials += other.trials
        self.sums = [mine + theirs for mine, theirs in zip(self.sums, other.sums, strict=True)]
        self.squares = [mine + theirs for mine, theirs in zip(self.squares, other.squares, strict=True)]
        self.histogram.add(other.histogram.lowest, other.histogram.weights)
        self.lanes = other.lanes if self.lanes is None or other.lanes is None else self.lanes + other.lanes
        self.reads = other.reads if self.reads <= other.reads else self.reads | other.reads

    def lane_errors(self) -> list[float]:
        """Each column's standard error, from how far its lanes disagree."""
        assert self.lanes is not None
        if self._errors[0] != self.trials:
            strays = (self.lanes - np.outer(lane_counts(self.trials), self.sums) / self.trials) / self.trials
            self._errors = self.trials, np.sqrt((strays**2).sum(axis=0) * LANES / (LANES - 1)).tolist()
        return self._errors[1]

    def mark_check(self) -> None:
        """Narrow numbers keep a large sweep small. Adding more trials widens them again."""
        assert self.lanes is not None
        narrow = np.min_scalar_type(-1 - int(abs(self.lanes).max()))
        self.lanes = self.checks[self.trials] = self.lanes.astype(narrow)
