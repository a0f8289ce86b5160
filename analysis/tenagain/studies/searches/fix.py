"""The `fix` study: the smallest change under which the chosen claims hold."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Any

import numpy as np
import pandas as pd

from tenagain.common.errors import InputError
from tenagain.common.names import name_key, unknown
from tenagain.common.prose import counted, listing
from tenagain.common.values import as_typed, expected
from tenagain.engine.setup import Setup
from tenagain.files.tree import Map
from tenagain.plots.chart import Chart, choose_chart
from tenagain.results.answers import SweepResults
from tenagain.results.estimate import Estimate
from tenagain.results.grid import Grid
from tenagain.results.text_tables import MOST_ROWS, Table
from tenagain.results.wording import number
from tenagain.runner import Runner
from tenagain.scenario.claims import Claim
from tenagain.studies.findings import grid_of, labelled
from tenagain.studies.searches.candidates import SearchPlan
from tenagain.studies.searches.levers import Lever, Move, read_lever
from tenagain.studies.study import Asked, Plan, Study, StudyResult
from tenagain.studies.variants import with_trials
from tenagain.studies.verdicts import (
    FAILS,
    HOLDS,
    RISK,
    UNRESOLVED,
    closest_case,
    judge,
    told_case,
    worst_excess,
)

MOST_CHANGES, MOST_POINTS, MOST_SEARCHES, MOST_CHARTED = 5000, 500_000, 500, 12
LOOKS, LOOK_SEED = (4096, 65_536), 0xF1C5
"""The trials of the first looks at a sampled change. Only one still in doubt gets the scenario's own."""
Fix = tuple[Move, ...]
"""A fix has at most one move of each lever."""


class FixStudy(Study):
    columns = ("moved", "steps")
    facts = ("change",)

    levers: Any
    claims: Any = None

    def plan(self, asked: Asked) -> Plan:
        part, claims = asked.part, self._claims(asked)
        if not isinstance(self.levers, Map) or not self.levers:
            wanted = "paths, each with a range or a list, such as {rules.success_from: 7..9}"
            raise asked.refusal(expected(wanted, self.levers), "levers")
        points = sorted({point for claim in claims for point in claim.points})
        levers = [
            read_lever(name, values, self.levers.places[name], part, points)
            for name, values in self.levers.items()
        ]
        for place, lever in enumerate(levers):
            if not lever.moves:
                cause = f"the lever '{lever.name}' changes nothing: it has no value but the present one."
                raise InputError(cause, self.levers.places[lever.name])
            if twins := [one.name for one in levers[:place] if one.paths & lever.paths]:
                cause = f"the levers '{twins[0]}' and '{lever.name}' set the same thing."
                raise InputError(cause, self.levers.places[lever.name])
            for move in lever.moves:
                move.applied(part.template).form(part.sweep.changes(points[0], *move.changes))
        count = math.prod(len(lever.moves) + 1 for lever in levers) - 1
        if count > MOST_CHANGES:
            cause = f"these levers make {count:,} changes, past the limit of {MOST_CHANGES:,}."
            raise asked.refusal(cause, "levers")
        searched = any(part.points[point].menu for point in points)
        if count * len(points) > (most := MOST_SEARCHES if searched else MOST_POINTS):
            cause = f"these levers make {count:,} changes of {counted(len(points), 'point')} each"
            why = ", as each gets a search for its best tactics" if searched else ""
            raise asked.refusal(f"{cause}, past the limit of {most:,} points in all{why}.", "levers")
        return _Plan(self.title or "The smallest fix", part, points, claims, levers)

    def _claims(self, asked: Asked) -> list[Claim]:
        every = asked.part.claims
        if not every:
            raise asked.lacking("a fix needs claims to make hold, and this scenario has none.")
        chosen = []
        for name, place in asked.names("claims"):
            named = [one for one in every if name_key(name) in (name_key(one.name), name_key(one.says))]
            if not named:
                cause = unknown("claim", name, (one.name for one in every if one.name))
                raise InputError(f"{cause} A claim goes by its 'name'.", place)
            chosen += named
        return [one for one in every if any(one is other for other in chosen)] or every


def _steps(fix: Fix) -> int:
    return sum(move.steps for move in fix)


def _words(fix: Fix) -> str:
    return listing(move.words for move in fix) if fix else "no change"


@dataclass(frozen=True)
class _Tried:
    fix: Fix
    verdict: str
    """The verdict is empty where the rules refuse the change."""
    miss: float = math.inf
    met: float = math.nan
    """The share of the claims' cases that it does not fail."""
    values: tuple[float, ...] = ()
    out_of_time: float = 0.0

    @property
    def size(self) -> tuple[int, int]:
        return len(self.fix), _steps(self.fix)


def _is_unused(lever: Lever, tried: list[_Tried]) -> bool:
    """A lever is unused if it was played, and each change gave the same values without it."""
    values = {one.fix: one.values for one in tried}
    moving = [one for one in tried if one.verdict and any(move in lever.moves for move in one.fix)]
    return bool(moving) and all(
        values.get(tuple(move for move in one.fix if move not in lever.moves)) == one.values for one in moving
    )


@dataclass(frozen=True)
class _Plan(SearchPlan):
    claims: list[Claim]
    levers: list[Lever]

    def run(self, answers: SweepResults, runner: Runner) -> StudyResult:
        """Changes of more levers are tried only if none of fewer will do."""
        tried = [self._try((), runner)]
        for moved in range(1, len(self.levers) + 1):
            if any(one.verdict == HOLDS for one in tried):
                break
            tried += [self._try(fix, runner) for fix in self._fixes(moved)]
        holding = [one for one in tried if one.verdict == HOLDS]
        nearest = min(tried, key=lambda one: (round(one.miss, 9), one.size))
        shown = holding or [nearest]
        rows = [(*(lever.label_in(one.fix) for lever in self.levers), *one.size) for one in shown]
        names = [*(lever.name for lever in self.levers), "moved", "steps"]
        header = [*(lever.words.removeprefix("the ") for lever in self.levers), "levers moved", "steps"]
        cells = [["" if cell is None else as_typed(cell) for cell in row] for row in rows[:MOST_ROWS]]
        title = "The changes that will do" if holding else "The nearest change"
        unused = [lever.name for lever in self.levers if _is_unused(lever, tried)]
        return StudyResult(
            self.title,
            " ".join(self._sentences(tried, holding, shown[0], runner)),
            pd.DataFrame(rows if holding else [], columns=names),
            charts=[self._chart(tried, shown, runner)],
            shown=[Table(title, header, cells, 0, len(rows) - len(cells))] if shown[0].fix else [],
            uneventful=len(tried) == 1,
            warnings=[f"The lever '{name}' changes no result of these claims." for name in unused],
            facts={"change": _words(shown[0].fix)} if holding else {},
            unfinished=max(one.out_of_time for one in tried if not holding or one.size <= holding[0].size),
        )

    def _fixes(self, moved: int) -> list[Fix]:
        choices = combinations((lever.moves for lever in self.levers), moved)
        return sorted((fix for moves in choices for fix in product(*moves)), key=_steps)

    def _setups(self, fix: Fix) -> list[Setup]:
        template = self.part.template
        try:
            for move in fix:
                template = move.applied(template)
        except InputError:  # two moves may not fit in one catalog entry
            return []
        return self.setups([change for move in fix for change in move.changes], template)

    def _played(self, fix: Fix, runner: Runner) -> dict[int, Estimate]:
        """Plays the scenario with this change made."""
        return dict(zip(self.points, runner.estimate(self._setups(fix), self.part.settings), strict=True))

    def _looks(self, setups: list[Setup], runner: Runner) -> Iterator[list[Estimate]]:
        """Ever closer. All but the last are on streams of their own, so that reported trials are fresh."""
        asked = self.part.settings
        setups = [runner.well_played(one, asked.seed) for one in setups]
        is_small_fight = setups[0].fighters and asked.exact_budget(setups[0])
        for trials in () if is_small_fight else LOOKS:
            if trials < asked.most_trials:
                yield runner.estimate(setups, with_trials(asked, trials, seed=asked.seed ^ LOOK_SEED))
        yield runner.estimate(setups, asked)

    def _try(self, fix: Fix, runner: Runner) -> _Tried:
        if not (setups := self._setups(fix)):
            return _Tried(fix, "")
        values: tuple[float, ...] = ()
        for look in self._looks(setups, runner):
            estimates, risk = dict(zip(self.points, look, strict=True)), RISK / (len(LOOKS) + 1)
            verdicts = [judge(claim, self.part.sweep, estimates, risk) for claim in self.claims]
            values = values or tuple(
                round(one.value(one.metric(claim.metric.name)), 12)
                for claim in self.claims
                for one in map(estimates.__getitem__, claim.points)
            )
            found = {one.verdict for one in verdicts}
            if (verdict := next(kind for kind in (FAILS, UNRESOLVED, HOLDS) if kind in found)) != UNRESOLVED:
                break
        failed = sum(one.failed for one in verdicts if one.verdict != HOLDS)
        out_of_time = max(one.out_of_time for one in verdicts) if verdict == UNRESOLVED else 0.0
        miss = sum(worst_excess(claim, estimates) for claim in self.claims)
        return _Tried(
            fix, verdict, miss, 1 - failed / sum(one.cases for one in verdicts), values, out_of_time
        )

    def _chart(self, tried: list[_Tried], shown: list[_Tried], runner: Runner) -> Chart:
        others = sorted(tried, key=lambda one: (one.size, one.miss))
        picked = [*{one.fix: one for one in (tried[0], *shown[: MOST_CHARTED // 2], *others) if one.verdict}]
        charted = [one for one in tried if one.fix in picked[:MOST_CHARTED]]
        labels = (_words(one.fix).removeprefix("the ") for one in charted)
        sweep = labelled("change", labels)
        claim, title = self.claims[0], "How far each change goes"
        if len(self.claims) == len(claim.left) == 1 and claim.right is None:
            estimates = [self._played(one.fix, runner)[self.points[0]] for one in charted]
            grid = grid_of(sweep, estimates, claim.metric)
            notes = [f"The claim's number is {number(claim.number, claim.metric.percent)}."]
        else:
            words = "share of the claims' cases that do not fail"
            grid, notes = Grid(sweep, np.array([[one.met] * 3 for one in charted]), words, True, False), []
        if len(charted) < len(tried):
            notes.append(f"It shows {len(charted) - 1} of the {len(tried) - 1:,} changes that were tried.")
        return replace(choose_chart(grid, "bars", 0, title=title), notes=notes)

    def _outcome(self, fix: Fix, runner: Runner) -> str:
        """The case that comes closest to failing, or that fails by most."""
        estimates = self._played(fix, runner)
        claim = max(self.claims, key=lambda one: worst_excess(one, estimates, least=-math.inf))
        case = told_case(closest_case(claim, estimates), self.part.sweep, estimates)
        if len(self.claims) > 1:
            return f"The deciding case is then one of “{claim.says}”: {case}"
        return f"With that, {case}" if len(claim.left) == 1 else f"The deciding case is then this: {case}"

    def _sentences(
        self, tried: list[_Tried], holding: list[_Tried], first: _Tried, runner: Runner
    ) -> Iterator[str]:
        count = len(self.claims)
        hold = f"“{self.claims[0].says}” holds" if count == 1 else f"all {count} claims hold"
        hold = "both claims hold" if count == 2 else hold
        if holding and not first.fix:
            yield f"Nothing needs fixing: {hold} already."
            return
        rivals = [one for one in tried[1:] if not holding or one.size < first.size]
        unsure = sum(one.verdict == UNRESOLVED for one in rivals)
        if holding:
            yield f"The smallest change under which {hold} takes {_words(first.fix)}."
        else:
            every = {1: "The only change was", 2: "Both changes were"}.get(len(rivals))
            every, sure = every or f"All {len(rivals):,} changes were", " for sure" if unsure else ""
            yield f"{every} tried, and there is none under which {hold}{sure}."
            yield f"The nearest takes {_words(first.fix)}." if first.fix else "None even comes nearer."
        # Where a comparison holds, its closest case tends to be one in which both values are near 0.
        if first.fix and not (holding and any(claim.right is not None for claim in self.claims)):
            yield self._outcome(first.fix, runner)
        if equals := [_words(one.fix) for one in holding[1:] if one.size == first.size]:
            yield f"As small: {'; '.join(equals[:3])}{'; and more in the table' if equals[3:] else ''}."
        kind = "smaller change" if holding else "change"
        if tried[0].verdict == UNRESOLVED:
            yield "With no change, it is too close to call."
        if unsure:
            yield f"Too close to call: {counted(unsure, kind)}."
        if refused := sum(not one.verdict for one in rivals):
            yield f"The rules do not allow {counted(refused, kind)}."
