"""Measuring how one fight or day feels. The manual has each definition."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tenagain.engine.exact.prospects import BANDS, Prospects
from tenagain.engine.records import word_at
from tenagain.engine.setup import Setup
from tenagain.results.estimate import Z95, Estimate, Summary, wilson
from tenagain.results.pairs import NoisyValue, gap, noisy_value
from tenagain.runner import Runner
from tenagain.runner.rollouts import SampledProspects
from tenagain.scenario.settings import Method, RunSettings
from tenagain.studies.variants import with_trials

MOST_TRIALS, LEAST_HEALING = 100_000, 0.5
"""Less healing than this in a fight makes nobody a healer."""
NO_NUMBER = Summary(np.nan, np.nan, np.nan)


@dataclass(frozen=True)
class Figures:
    sides: tuple[str, str]
    side_of: dict[str, int]
    damage: dict[str, Summary]
    wasted: dict[str, Summary]
    healing: dict[str, Summary]
    played: Estimate
    """Its distribution is that of the rounds."""
    first: Summary
    prospects: Prospects
    is_a_day: bool

    @property
    def is_sampled(self) -> bool:
        return bool(self.played.trials)

    @property
    def paths(self) -> int:
        return self.prospects.paths if isinstance(self.prospects, SampledProspects) else 0

    @property
    def bands(self) -> NDArray[np.float64]:
        return self.prospects.bands

    @property
    def rounds(self) -> Summary:
        return self.played.summary(self.played.metric("rounds"))

    @property
    def lead(self) -> float:
        """Returns the first side's win chance at the start, with a draw as half."""
        wins = [self.played.value(metric) for metric in self.played.metrics[:2]]
        return wins[0] if self.is_a_day else (1 + wins[0] - wins[1]) / 2

    def _rounds_by(self, share: float) -> int:
        rounds, chances = np.array(self.played.outcomes()).T
        return int(rounds[min(len(rounds) - 1, int((chances.cumsum() < share).sum()))])

    @property
    def usual_rounds(self) -> tuple[int, int]:
        return self._rounds_by(0.1), self._rounds_by(0.9)

    @property
    def longest(self) -> int:
        return self._rounds_by(0.995)

    def share_lasting(self, rounds: int) -> Summary:
        return _share(dict(self.played.outcomes()).get(rounds, 0.0), self.played.trials)

    def share_in(self, stage: int, band: int) -> Summary:
        return _share(float(self.bands[min(stage, len(self.bands)) - 1, band]), self.paths)

    def decided_by(self, stage: int) -> Summary:
        return _share(float(self.bands[stage - 1, [0, BANDS - 2, BANDS - 1]].sum()), self.paths)

    def _first_stage_past(self, share: float) -> Summary:
        """Returns the first at whose end more than this share is decided, and those that it might be."""
        decided = [*map(self.decided_by, range(1, len(self.bands) + 1))]
        value, latest, earliest = (
            1 + int(np.argmax(np.array(ends) > share)) for ends in zip(*decided, strict=True)
        )
        return Summary(value, earliest, latest)

    @property
    def decided(self) -> Summary:
        return self._first_stage_past(0.5)

    @property
    def all_but_decided(self) -> int:
        return int(self._first_stage_past(0.95).value)

    def _of_paths(self, above: str, below: str = "") -> Summary:
        """Returns one of the prospects' shares, summed over both sides, or its ratio to another."""
        total = getattr(self.prospects, below).sum() if below else 1.0
        if total == 0:
            return NO_NUMBER
        value = float(getattr(self.prospects, above).sum() / total)
        if not self.paths:
            return Summary(value, value, value)
        tops, bottoms = (
            getattr(self.prospects, f"each_{key}").sum(axis=1) if key else 1 for key in (above, below)
        )
        half = Z95 * float(np.std(tops - value * bottoms, ddof=1) / total) / self.paths**0.5 + 1 / (
            total * self.paths
        )
        return Summary(value, max(0.0, value - half), value + half)

    @property
    def comeback(self) -> Summary:
        return self._of_paths("came_back", "fell")

    @property
    def upset(self) -> Summary:
        return self._of_paths("came_back")

    def rows(self) -> Iterator[tuple[str, str, Summary]]:
        for figure, shares in (("damage", self.damage), ("wasted", self.wasted), ("healing", self.healing)):
            yield from ((figure, name, share) for name, share in shares.items())
        yield from (
            ("rounds", "", self.rounds),
            ("first", self.sides[0], self.first),
            ("decided", "", self.decided),
        )
        yield from (("comeback", "", self.comeback), ("upset", "", self.upset))


def _share(value: float, count: int) -> Summary:
    value = min(1.0, value)
    return Summary(value, *wilson(value, count)) if count else Summary(value, value, value)


def _ratio(above: NoisyValue, below: NoisyValue) -> Summary:
    """This is the delta method. A share of nothing is no number."""
    if below.value <= 0:
        return NO_NUMBER
    value = above.value / below.value
    noise = above - below * value
    _, low, high = noise.summary()
    return Summary(value, max(0.0, value + low / below.value), min(1.0, value + high / below.value))


def _going_first(setup: Setup, side: int) -> Setup:
    homes: list[Any] = [("battles", number) for number in range(setup.fights)] if setup.trial.day else [()]
    return setup.patched(
        tuple((word_at(setup.trial.scene, *home, "field", "goes_first"), side + 1) for home in homes)
    )


def measure(setup: Setup, ledger: Setup, estimate: Estimate, asked: RunSettings, runner: Runner) -> Figures:
    """`ledger` is the set-up with the metrics of who did what. All keep the `estimate`'s tactics."""
    setup, ledger = (runner.well_played(estimate.as_played(one), asked.seed) for one in (setup, ledger))
    settings = asked.model_copy(update={"method": Method.AUTO})
    if estimate.trials:
        settings = with_trials(asked, min(estimate.trials, MOST_TRIALS), method=Method.SAMPLED)
    versions = [replace(ledger, distribution="rounds"), _going_first(setup, 0), _going_first(setup, 1)]
    played, first, second = runner.estimate(versions, settings)
    dealers = [one for one in played.metrics if one.name.endswith(".damage_dealt")]
    side_of = {one.name.removesuffix(".damage_dealt"): one.side for one in dealers}

    def total(names: list[str], deed: str) -> NoisyValue:
        return sum((noisy_value(played, f"{name}.{deed}") for name in names), NoisyValue(0))

    teams = {name: [one for one in side_of if side_of[one] == side] for name, side in side_of.items()}
    wins = [one.name.removesuffix(".win") for one in played.metrics[:2]]
    healing = {name: played.summary(played.metric(f"{name}.healing")) for name in side_of}
    return Figures(
        (wins[0], "enemies" if setup.trial.day else wins[1]),
        side_of,
        {
            name: _ratio(total([name], "damage_dealt"), total(team, "damage_dealt"))
            for name, team in teams.items()
        },
        {name: _ratio(total([name], "wasted_turns"), total([name], "turns")) for name in side_of},
        {name: one for name, one in healing.items() if one.value >= LEAST_HEALING},
        played,
        gap(first, second, setup.lead).summary(),
        runner.prospects(setup, asked.seed, not estimate.trials),
        bool(setup.trial.day),
    )
