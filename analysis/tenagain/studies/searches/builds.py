"""The best choices within a budget. A build is a step on each of several stats."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import permutations

from tenagain.results.pairs import NoisyValue
from tenagain.runner.racing import FIRST_TRIALS, Scores, doubling, race, reach

Build = tuple[int, ...]
ALL_UP_TO, MOST_PLAYED, SCOUTED, STARTS = 2000, 10_000, 200, 4
CLIMBING_TRIALS, MOST_TRIALS = 4096, 32_768
SURE = 3.5
"""This margin is in standard errors. It is high, as there are many builds."""


@dataclass(frozen=True)
class Space:
    sizes: tuple[int, ...]
    costs: tuple[Fraction, ...]
    """A step on each stat costs this much."""
    budget: Fraction

    def cost(self, build: Sequence[int]) -> Fraction:
        return sum((step * cost for step, cost in zip(build, self.costs, strict=False)), Fraction(0))

    @cached_property
    def count(self) -> int:
        """Returns the number of the builds that the budget buys."""
        ways = {Fraction(0): 1}
        for size, cost in zip(self.sizes, self.costs, strict=True):
            before, ways = ways, {}
            for spent, count in before.items():
                for total in (total for step in range(size) if (total := spent + step * cost) <= self.budget):
                    ways[total] = ways.get(total, 0) + count
        return sum(ways.values())

    def builds(self, start: Build = ()) -> Iterator[Build]:
        if len(start) == len(self.sizes):
            yield start
        for step in range(self.sizes[len(start)]) if len(start) < len(self.sizes) else ():
            if self.cost(longer := (*start, step)) <= self.budget:
                yield from self.builds(longer)

    def _with(self, build: Build, stat: int, step: int) -> Build:
        return (*build[:stat], step, *build[stat + 1 :])

    def at_random(self, chance: random.Random) -> Build:
        """One that can buy nothing more."""
        build, stats, spare = (0,) * len(self.sizes), range(len(self.sizes)), self.budget
        liking = [chance.random() ** 2 for _ in stats]  # or all would spread their points evenly
        while open_ := [n for n in stats if build[n] + 1 < self.sizes[n] and self.costs[n] <= spare]:
            stat = chance.choices(open_, [liking[stat] for stat in open_])[0]
            build, spare = self._with(build, stat, build[stat] + 1), spare - self.costs[stat]
        return build

    def specialists(self, is_ranked: Sequence[bool]) -> Iterator[Build]:
        """Each has the most of one stat, or one value of a stat such as a weapon. The rest is even."""
        blank = (0,) * len(self.sizes)
        for stat in range(len(self.sizes)):
            top = self._highest(blank, stat)
            for step in [top] if is_ranked[stat] else range(top + 1):
                build = self._with(blank, stat, step)
                others = [n for n in range(len(build)) if n != stat and is_ranked[n]]
                while open_ := [n for n in others if self._highest(build, n) > build[n]]:
                    lowest = min(open_, key=build.__getitem__)
                    build = self._with(build, lowest, build[lowest] + 1)
                yield build

    def _highest(self, build: Build, stat: int) -> int:
        """The step that its spare points would take a stat to."""
        top, spare = self.sizes[stat] - 1, self.budget - self.cost(build)
        return min(top, build[stat] + spare // self.costs[stat]) if self.costs[stat] else top

    def neighbours(self, build: Build) -> Iterator[Build]:
        """One stat moves a little or to an end, and another gives up what that costs."""
        for stat, payer in permutations(range(len(build)), 2) if len(build) > 1 else [(0, 0)]:
            for step in {build[stat] - 1, build[stat] + 1, build[stat] + 2, self.sizes[stat] - 1}:
                moved = self._with(build, stat, step)
                while self.cost(moved) > self.budget and moved[payer] > 0:
                    moved = self._with(moved, payer, moved[payer] - 1)
                if 0 <= step < self.sizes[stat] and self.cost(moved) <= self.budget and moved != build:
                    yield moved
                    if step != build[stat]:  # what that leaves over goes to whichever of the two was raised
                        gainer = stat if step > build[stat] else payer
                        yield self._with(moved, gainer, self._highest(moved, gainer))


def _still_running(found: dict[Build, NoisyValue]) -> int:
    leader = max(found.values(), key=lambda score: score.value)
    return sum((gap := score - leader).is_nil or reach(gap, SURE) >= 0 for score in found.values())


class BuildSearch:
    def __init__(self, space: Space, scores: Scores[Build], seed: int) -> None:
        self.space, self._scores, self.chance = space, scores, random.Random(seed)
        self.tried: dict[Build, float] = {}
        """Each build has its score in the first trials."""

    def scores(self, builds: list[Build], trials: int) -> list[NoisyValue]:
        found = self._scores(builds, trials)
        for build, score in zip(builds, found, strict=True):
            self.tried.setdefault(build, score.value)
        return found

    def leaders(self) -> tuple[list[Build], int]:
        """Those of the last race, the best first, and how many of them may be as good as that one."""
        if self.space.count <= ALL_UP_TO:
            candidates = [*self.space.builds()]
        else:
            scouts = [*dict.fromkeys(self.space.at_random(self.chance) for _ in range(SCOUTED))]
            self.scores(scouts, FIRST_TRIALS)
            peaks = [*map(self._climb, sorted(scouts, key=lambda one: -self.tried[one])[:STARTS])]
            candidates = [
                *peaks,
                *(one for peak in peaks for one in self.space.neighbours(peak) if one in self.tried),
            ]
        candidates.sort(key=self.space.cost)  # of builds that tie, the cheaper comes first
        rounds = race(candidates, self.scores, doubling(MOST_TRIALS), SURE)
        ranked = [sorted(found, key=lambda one: -round(found[one].value, 9)) for found in rounds[::-1]]
        return [*dict.fromkeys(build for level in ranked for build in level)], _still_running(rounds[-1])

    def _climb(self, build: Build) -> Build:
        seen = {build}
        while len({*self.tried, *(near := [*self.space.neighbours(build)]), build}) <= MOST_PLAYED:
            found = race(near, self.scores, doubling(CLIMBING_TRIALS), errors=2, kept=[build])[-1]
            best = max(found, key=lambda one: found[one].value)
            if best in seen or reach(found[best] - found[build], -1) <= 0:
                break
            seen.add(build := best)
        return build
