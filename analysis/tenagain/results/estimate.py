"""A point's value for each metric, and how sure it is."""

import math
from dataclasses import dataclass
from statistics import NormalDist

from tenagain.engine.setup import Kind, Metric
from tenagain.engine.tally import Tally

Z95 = NormalDist().inv_cdf(0.975)
TIE = 1e-9
"""Exact values are equal when they differ by at most this share of max(1, |value|)."""
Summary = tuple[float, float, float]
"""A value, and the two ends of its interval."""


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
            return value, value, value
        if metric.kind is Kind.CHANCE:
            return value, *wilson(value, self.trials)
        half = Z95 * self.standard_error(metric)
        if metric.kind is Kind.SHARE and self.trials > 1:
            return value, max(0.0, value - half), min(1.0, value + half)
        return value, value - half, value + half

    def bounds(self, metric: Metric, risk: float) -> tuple[float, float]:
        """Bounds that each fail with at most about this chance, even for rare events and few trials."""
        from scipy.special import betaincinv, stdtrit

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
        spreads = -float(stdtrit(count - 1, risk))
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


def wilson(share: float, count: int) -> tuple[float, float]:
    pull = Z95**2 / count
    middle = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    return (middle - half if share > 0 else 0.0), (middle + half if share < 1 else 1.0)
