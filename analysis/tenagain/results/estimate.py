"""A point's value for each metric, and how sure it is."""

import math
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

from tenagain.engine.setup import Kind, Metric
from tenagain.engine.tally import Tally

Z95 = NormalDist().inv_cdf(0.975)
TIE = 1e-9
"""Exact values are equal when they differ by at most this share of max(1, |value|)."""


class Summary(NamedTuple):
    """A value, and the two ends of its interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Estimate:
    metrics: tuple[Metric, ...]
    distribution: str
    tally: Tally

    @property
    def trials(self) -> int:
        return self.tally.trials

    @property
    def method(self) -> str:
        return "sampled" if self.trials else "exact"

    def metric(self, name: str) -> Metric:
        return next(metric for metric in self.metrics if metric.name == name)

    def value(self, metric: Metric) -> float:
        value = self.tally.sums[metric.column] / (max(1, self.trials) * metric.out_of)
        return min(value, 1.0) if metric.percent else value

    def standard_error(self, metric: Metric) -> float:
        count, total = self.trials, self.tally.sums[metric.column]
        if count < 2:
            return math.nan
        spread = count * self.tally.squares[metric.column] - total * total  # exact: these are integers
        return math.sqrt(spread / (count * count * (count - 1))) / metric.out_of

    def typical(self, metric: Metric) -> float:
        """The size of an outcome that is not zero."""
        total = abs(self.tally.sums[metric.column])
        return max(1.0, self.tally.squares[metric.column] / max(1, total) / metric.out_of)

    def summary(self, metric: Metric) -> Summary:
        """The value and its 95% interval."""
        value = self.value(metric)
        if not self.trials:
            return Summary(value, value, value)
        if metric.percent and metric.out_of == 1:
            return Summary(value, *wilson(value, self.trials))
        if metric.percent:
            variance = self.standard_error(metric) ** 2 * self.trials if self.trials > 1 else 0.0
            pull, below, above = Z95**2 / self.trials, value, 1 - value
        elif self.trials > 1:
            variance = self.standard_error(metric) ** 2 * self.trials
            pull, above = student(self.trials, 0.025) ** 2 / self.trials, self.typical(metric)
            below = min(above, value - metric.least)
        else:
            return Summary(value, math.nan, math.nan)
        return Summary(value, value - _reach(variance, below, pull), value + _reach(variance, above, pull))

    def bounds(self, metric: Metric, risk: float) -> tuple[float, float]:
        """Bounds that each fail with at most about this chance, even for rare events and few trials."""
        from scipy.special import betaincinv

        value, count, total = self.value(metric), self.trials, self.tally.sums[metric.column]
        if not count:
            return value, value
        if metric.kind is Kind.CHANCE:  # Clopper-Pearson: Wilson is too bold this far into the tails
            low = float(betaincinv(total, count - total + 1, risk)) if total else 0.0
            high = 1 - float(betaincinv(count - total, total + 1, risk)) if total < count else 1.0
            return low, high
        if count < 2:
            return -math.inf, math.inf
        # The second term allows for outcomes so rare that the spread seen so far leaves them out.
        spreads = student(count, risk)
        half = spreads * self.standard_error(metric) + spreads**2 * self.typical(metric) / count
        return (
            (max(0.0, value - half), min(1.0, value + half))
            if metric.percent
            else (value - half, value + half)
        )

    def is_precise(self, precision: float) -> bool:
        summaries = map(self.summary, self.metrics)
        return all((high - low) / 2 <= precision * max(1, abs(value)) for value, low, high in summaries)

    def outcomes(self) -> list[tuple[int, float]]:
        """Each outcome of the distribution that is possible, or was seen, with its probability."""
        histogram = self.tally.histogram
        chances = (histogram.weights / max(1, self.trials)).tolist()
        return [(histogram.lowest + index, chance) for index, chance in enumerate(chances) if chance > 0]


@lru_cache(maxsize=256)
def student(count: int, risk: float) -> float:
    """How many standard errors a mean of `count` draws strays upwards, with this chance."""
    from scipy.special import stdtrit

    return -float(stdtrit(count - 1, risk))


def _reach(variance: float, distance: float, pull: float) -> float:
    """One side of a score interval, which allows for outcomes `distance` away that were not seen yet.

    For outcomes of 0 and 1 it is Wilson's interval. It never shrinks to nothing, as the normal one does
    when every trial was alike.
    """
    if distance <= 0:
        return 0.0
    lean = pull * (distance - variance / distance) / 2
    return (lean + math.sqrt(lean**2 + (1 + pull) * pull * variance)) / (1 + pull)


def wilson(share: float, count: int) -> tuple[float, float]:
    pull = Z95**2 / count
    middle = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    return (middle - half if share > 0 else 0.0), (middle + half if share < 1 else 1.0)
