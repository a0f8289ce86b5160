"""A point's value for each metric, and how sure it is."""

import math
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

from tenagain.dice.multipliers import PARTS
from tenagain.dice.sobol import LANES
from tenagain.engine.fight.menu import Play
from tenagain.engine.setup import Kind, Metric, Setup
from tenagain.engine.tally import Tally

Z95 = NormalDist().inv_cdf(0.975)
TIE = 1e-9
"""Exact values are equal when they differ by at most this share of max(1, |value|)."""
VISIBLE = 0.001
"""A result that could move by less than this share of max(1, |value|) prints much the same."""
LONGER = 100
"""An unfinished fight may add this many times a mean: the highest round limit is that times the default."""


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
    quasi_random: bool = False
    """Whether its trials are quasi-random, so that only its lanes are independent."""
    play: Play | None = None
    """The tactics that a search found for it."""
    has_default_limit: bool = False

    @property
    def trials(self) -> int:
        return self.tally.trials

    @property
    def method(self) -> str:
        return "sampled" if self.trials else "exact"

    @property
    def reads(self) -> frozenset[str]:
        """The names of the tracked values that its trials, or the search for its tactics, read."""
        return self.tally.reads | self.play.reads if self.play else self.tally.reads

    def as_played(self, setup: Setup) -> Setup:
        """Another version of its fight, with the tactics that were found here and no new search."""
        return setup if setup.menu and setup.menu.is_perfect else setup.with_tactics_of(self.play)

    def metric(self, name: str) -> Metric:
        return next(metric for metric in self.metrics if metric.name == name)

    def value(self, metric: Metric) -> float:
        value = self.tally.sums[metric.column] / (max(1, self.trials) * metric.out_of)
        return min(value, 1.0) if metric.percent else value

    @property
    def unfinished(self) -> float:
        """The share of trials that met a round limit which nobody chose."""
        return self.value(self.metric("timeout")) if self.has_default_limit else 0.0

    def leeway(self, metric: Metric) -> float:
        """How far, up or down, the value could move if the unfinished trials were played on."""
        if not self.unfinished:
            return 0.0
        value = self.value(metric)
        if metric.percent:
            return metric.trend * min(self.unfinished, 1 - value if metric.trend > 0 else value)
        return metric.trend * self.unfinished * LONGER * max(1, abs(value))

    def is_decided_by_time(self, metric: Metric) -> bool:
        """Whether the unfinished trials could move the value by more than its own margin, and visibly."""
        if not (leeway := abs(self.leeway(metric))):
            return False
        value, low, high = self.summary(metric)
        return leeway > max(VISIBLE * max(1, abs(value)), (high - low) / 2)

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
        if self._goes_by_lanes or (self.quasi_random and metric.kind is Kind.CHANCE):
            return Summary(value, *self.bounds(metric, 0.025))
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

    def unrounded(self, metric: Metric) -> Summary | None:
        """The mean before each outcome was rounded down, if that changed any. The two margins add up."""
        if metric.fraction_column is None or not self.tally.sums[metric.fraction_column]:
            return None
        lost = self.summary(Metric(Kind.MEAN, "", column=metric.fraction_column))
        return Summary(
            *(whole + part / PARTS for whole, part in zip(self.summary(metric), lost, strict=True))
        )

    def bounds(self, metric: Metric, risk: float) -> tuple[float, float]:
        """Bounds that each fail with at most about this chance, even for rare events and few trials."""
        value, count, total = self.value(metric), self.trials, self.tally.sums[metric.column]
        if not count:
            return value, value
        if metric.kind is Kind.CHANCE and not self._goes_by_lanes:
            from scipy.special import betaincinv

            # Clopper-Pearson: Wilson is too bold this far into the tails.
            low = float(betaincinv(total, count - total + 1, risk)) if total else 0.0
            high = 1 - float(betaincinv(count - total, total + 1, risk)) if total < count else 1.0
            return low, high
        if count < 2:
            return -math.inf, math.inf
        # The second term allows for outcomes so rare that the spread seen so far leaves them out.
        spreads, error = student(count, risk), self.standard_error(metric)
        if self._goes_by_lanes:
            spreads, error = student(LANES, risk), self.tally.lane_errors()[metric.column] / metric.out_of
        half = spreads * error + spreads**2 * self.typical(metric) / count
        if metric.percent:
            return max(0.0, value - half), min(1.0, value + half)
        return max(metric.least, value - half), value + half

    @property
    def _goes_by_lanes(self) -> bool:
        """With no more than one trial a lane, quasi-random trials are independent too."""
        return self.quasi_random and self.trials > LANES

    @property
    def imprecision(self) -> float:
        """The widest half of an interval, as a share of the larger of 1 and its value."""
        halves = [
            (high - low) / 2 / max(1, abs(value)) for value, low, high in map(self.summary, self.metrics)
        ]
        return math.inf if any(map(math.isnan, halves)) else max(halves)

    def is_precise(self, precision: float) -> bool:
        return self.imprecision <= precision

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
