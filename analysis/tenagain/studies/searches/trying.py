"""What `fix` and `find` share: levers and claims, and judging many combinations on ever more trials."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tenagain.common.errors import InputError
from tenagain.common.names import name_key, unknown
from tenagain.common.prose import counted
from tenagain.common.values import expected
from tenagain.engine.setup import Setup
from tenagain.files.tree import Map
from tenagain.results.estimate import Estimate
from tenagain.runner import Runner
from tenagain.scenario.claims import Claim
from tenagain.scenario.settings import RunSettings
from tenagain.studies.searches.candidates import SearchPlan
from tenagain.studies.searches.levers import Lever, Move, read_lever
from tenagain.studies.study import Asked, Study
from tenagain.studies.variants import play_groups, with_trials
from tenagain.studies.verdicts import FAILS, HOLDS, RISK, UNRESOLVED, Verdict, judge, worst_excess

MOST_COMBINATIONS, MOST_POINTS, MOST_SEARCHES = 5000, 500_000, 500
BATCH = 256
"""About this many set-ups are kept at once."""
Combination = tuple[Move, ...]
"""It has at most one move of each lever."""


class LeverStudy(Study):
    levers: Any
    claims: Any = None

    def chosen_claims(self, asked: Asked, purpose: str) -> list[Claim]:
        every = asked.part.claims
        if not every:
            raise asked.lacking(f"{purpose}, and this scenario has none.")
        chosen = []
        for name, place in asked.names("claims"):
            named = [one for one in every if name_key(name) in (name_key(one.name), name_key(one.says))]
            if not named:
                cause = unknown("claim", name, (one.name for one in every if one.name))
                raise InputError(f"{cause} A claim goes by its 'name'.", place)
            chosen += named
        return [one for one in every if any(one is other for other in chosen)] or every

    def read_levers(self, asked: Asked, points: list[int]) -> list[Lever]:
        if not isinstance(self.levers, Map) or not self.levers:
            wanted = "paths, each with a range or a list, such as {rules.success_from: 7..9}"
            raise asked.refusal(expected(wanted, self.levers), "levers")
        part, places = asked.part, self.levers.places
        levers = [
            read_lever(name, values, places[name], part, points) for name, values in self.levers.items()
        ]
        for place, lever in enumerate(levers):
            if twins := [one.name for one in levers[:place] if one.paths & lever.paths]:
                raise InputError(
                    f"the levers '{twins[0]}' and '{lever.name}' set the same thing.", places[lever.name]
                )
        return levers


def refuse_too_many(asked: Asked, count: int, noun: str, points: list[int]) -> None:
    if count > MOST_COMBINATIONS:
        cause = f"these levers make {count:,} {noun}, past the limit of {MOST_COMBINATIONS:,}."
        raise asked.refusal(cause, "levers")
    searched = any(asked.part.points[point].menu for point in points)
    if count * len(points) > (most := MOST_SEARCHES if searched else MOST_POINTS):
        cause = f"these levers make {count:,} {noun} of {counted(len(points), 'point')} each"
        why = ", as each gets a search for its best tactics" if searched else ""
        raise asked.refusal(f"{cause}, past the limit of {most:,} points in all{why}.", "levers")


@dataclass(frozen=True)
class Tried:
    moves: Combination
    verdicts: Sequence[Verdict] = ()
    """There are none where the rules refuse the combination."""
    estimates: dict[int, Estimate] | None = None
    miss: float = math.inf
    first_values: tuple[float, ...] = ()

    @property
    def verdict(self) -> str:
        found = {one.verdict for one in self.verdicts}
        return next((kind for kind in (FAILS, UNRESOLVED, HOLDS) if kind in found), "")

    @property
    def out_of_time(self) -> float:
        return max(one.out_of_time for one in self.verdicts) if self.verdict == UNRESOLVED else 0.0


@dataclass(frozen=True)
class LeverPlan(SearchPlan):
    claims: list[Claim]
    levers: list[Lever]

    def setups_of(self, moves: Combination) -> list[Setup]:
        """Returns none if the rules refuse the combination, or if it lacks a metric of the claims."""
        template = self.part.template
        try:
            for move in moves:
                template = move.applied(template)
        except InputError:  # two moves may not fit in one catalog entry
            return []
        setups = self.setups([change for move in moves for change in move.changes], template)
        by_point = dict(zip(self.points, setups, strict=False))
        needed = ((point, claim.metric.name) for claim in self.claims for point in claim.points)
        return setups if setups and all(by_point[point].metric(name) for point, name in needed) else []

    def tried(
        self,
        combinations: Sequence[Combination],
        runner: Runner,
        looks: Sequence[RunSettings],
        fewest: int = 0,
    ) -> Iterator[Tried]:
        """Only one in doubt goes on to the next look, or one that holds on fewer than the `fewest` trials."""
        size = max(1, BATCH // len(self.points))
        for first in range(0, len(combinations), size):
            found = {moves: Tried(moves) for moves in combinations[first : first + size]}
            setups = {
                moves: [runner.well_played(one, self.part.settings.seed) for one in own]
                for moves in found
                if (own := self.setups_of(moves))
            }
            going = [*setups]
            for look in looks:
                due = {
                    moves: setups[moves]
                    for moves in going
                    if look is looks[-1] or not self._is_small(setups[moves])
                }
                for moves, estimates in play_groups(due, look, runner).items():
                    found[moves] = self._judged(found[moves], estimates, RISK / len(looks))
                    is_rough = found[moves].verdict == HOLDS and 0 < estimates[0].trials < fewest
                    if found[moves].verdict != UNRESOLVED and not is_rough:
                        going.remove(moves)
            yield from found.values()

    def _is_small(self, setups: list[Setup]) -> bool:
        """A fight that may be solved exactly needs no rough look."""
        return bool(setups[0].fighters and self.part.settings.exact_budget(setups[0]))

    def _judged(self, before: Tried, played: list[Estimate], risk: float) -> Tried:
        estimates = dict(zip(self.points, played, strict=True))
        values = before.first_values or tuple(
            round(one.value(one.metric(claim.metric.name)), 12)
            for claim in self.claims
            for one in map(estimates.__getitem__, claim.points)
        )
        verdicts = [judge(claim, self.part.sweep, estimates, risk) for claim in self.claims]
        return Tried(
            before.moves,
            verdicts,
            estimates,
            sum(worst_excess(one, estimates) for one in self.claims),
            values,
        )

    def looks(self, trials: Sequence[int], seed: int) -> list[RunSettings]:
        """Returns looks of these trials under this seed, and then the scenario's own settings."""
        asked = self.part.settings
        return [*(with_trials(asked, one, seed=seed) for one in trials if one < asked.most_trials), asked]

    @property
    def measures(self) -> dict[str, Claim]:
        """Returns a claim for each column of results. Claims about the same numbers share one."""
        found: dict[object, tuple[str, Claim]] = {}
        taken = {lever.name for lever in self.levers}
        for number, claim in enumerate(self.claims, 1):
            key = (claim.metric.name, int(claim.left[0])) if len(claim.left) == 1 else number
            name = next(
                one for one in (claim.metric.name, claim.name, f"claim {number}") if one and one not in taken
            )
            taken.add(found.setdefault(key, (name, claim))[0])
        return dict(found.values())
