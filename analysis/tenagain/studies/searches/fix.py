"""The `fix` study: every change under which the chosen claims hold, and that no gentler one beats."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, product

import numpy as np
import pandas as pd

from tenagain.common.errors import InputError
from tenagain.common.prose import counted, listing
from tenagain.common.values import as_typed
from tenagain.plots.chart import Chart, choose_chart
from tenagain.results.answers import SweepResults
from tenagain.results.estimate import Estimate
from tenagain.results.grid import Grid
from tenagain.results.text_tables import MOST_ROWS, Table
from tenagain.results.wording import number
from tenagain.runner import Runner
from tenagain.studies.findings import grid_of, labelled
from tenagain.studies.searches.levers import Lever
from tenagain.studies.searches.trying import Combination, LeverPlan, LeverStudy, Tried, refuse_too_many
from tenagain.studies.study import Asked, Plan, StudyResult
from tenagain.studies.verdicts import (
    HOLDS,
    UNRESOLVED,
    closest_case,
    deciding_values,
    told_case,
    worst_excess,
)

MOST_CHARTED = 12
LOOKS, LOOK_SEED = (4096, 65_536), 0xF1C5
"""The first looks at a sampled change have these trials, on streams that no reported result uses."""


class FixStudy(LeverStudy):
    columns = ("moved", "steps")
    facts = ("change",)

    def plan(self, asked: Asked) -> Plan:
        part, claims = asked.part, self.chosen_claims(asked, "a fix needs claims to make hold")
        points = sorted({point for claim in claims for point in claim.points})
        levers = self.read_levers(asked, points)
        for lever in levers:
            if not lever.moves:
                cause = f"the lever '{lever.name}' changes nothing: it has no value but the present one."
                raise InputError(cause, self.levers.places[lever.name])
            for move in lever.moves:
                move.applied(part.template).form(part.sweep.changes(points[0], *move.changes))
        refuse_too_many(asked, math.prod(len(lever.moves) + 1 for lever in levers) - 1, "changes", points)
        return _Plan(self.title or "The smallest fix", part, points, claims, levers)


def _size(fix: Combination) -> tuple[int, int]:
    return len(fix), sum(move.steps for move in fix)


def _words(fix: Combination) -> str:
    return listing(move.words for move in fix) if fix else "no change"


def _is_unused(lever: Lever, tried: list[Tried]) -> bool:
    """A lever is unused if it was played, and each change gave the same values without it."""
    values = {one.moves: one.first_values for one in tried}
    moving = [one for one in tried if one.verdict and any(move in lever.moves for move in one.moves)]
    return bool(moving) and all(
        values.get(tuple(move for move in one.moves if move not in lever.moves)) == one.first_values
        for one in moving
    )


def _share_met(one: Tried) -> float:
    """Returns the share of the claims' cases that it does not fail."""
    failed = sum(verdict.failed for verdict in one.verdicts if verdict.verdict != HOLDS)
    return 1 - failed / sum(verdict.cases for verdict in one.verdicts)


@dataclass(frozen=True)
class _Plan(LeverPlan):
    played: dict[Combination, dict[int, Estimate]] = field(default_factory=dict)

    def run(self, answers: SweepResults, runner: Runner) -> StudyResult:
        tried, holding = self._search(runner)
        nearest = min(tried, key=lambda one: (round(one.miss, 9), _size(one.moves)))
        shown = holding or [nearest]
        results = [self._results(one.moves, runner) for one in shown]
        rows = [(*(lever.label_in(one.moves) for lever in self.levers), *_size(one.moves)) for one in shown]
        header = [*(lever.words.removeprefix("the ") for lever in self.levers)]
        cells = [
            [*("" if cell is None else as_typed(cell) for cell in row[:-2]), *(words for _, words in own)]
            for row, own in zip(rows[:MOST_ROWS], results, strict=False)
        ]
        whole = [(*row, *(value for value, _ in own)) for row, own in zip(rows, results, strict=True)]
        title = "The changes that will do" if holding else "The nearest change"
        unused = [lever.name for lever in self.levers if _is_unused(lever, tried)]
        rivals = (one for one in tried if not holding or _size(one.moves) <= _size(holding[0].moves))
        return StudyResult(
            self.title,
            " ".join(self._sentences(tried, holding, shown[0], runner)),
            pd.DataFrame(
                whole if holding else [],
                columns=[*(lever.name for lever in self.levers), "moved", "steps", *self.measures],
            ),
            charts=[self._chart(tried, shown, runner)],
            shown=[Table(title, [*header, *self.measures], cells, 0, len(rows) - len(cells))]
            if shown[0].moves
            else [],
            gist=self._gist(bool(holding), shown[0], results[0][0][1]),
            uneventful=len(tried) == 1,
            warnings=[f"The lever '{name}' changes no result of these claims." for name in unused],
            facts={"change": _words(shown[0].moves)} if holding else {},
            unfinished=max(one.out_of_time for one in rivals),
        )

    def _search(self, runner: Runner) -> tuple[list[Tried], list[Tried]]:
        """Returns all that were tried, and those that hold. What could beat a change comes before it."""
        every = product(*((None, *lever.moves) for lever in self.levers))
        fixes = sorted((tuple(filter(None, moves)) for moves in every), key=self._order)
        looks, tried, holding = (
            self.looks(LOOKS, self.part.settings.seed ^ LOOK_SEED),
            list[Tried](),
            list[Tried](),
        )
        for _, alike in groupby(fixes, _size):
            unbeaten = [fix for fix in alike if not any(self._beats(one.moves, fix) for one in holding)]
            tried += (found := [*self.tried(unbeaten, runner, looks)])
            holding += [one for one in found if one.verdict == HOLDS]
        return tried, holding

    def _order(self, fix: Combination) -> tuple[object, ...]:
        return *_size(fix), [number for number, lever in enumerate(self.levers) if {*lever.moves} & {*fix}]

    def _beats(self, gentler: Combination, fix: Combination) -> bool:
        """It does if it moves each lever no further, and none the other way."""
        return all(
            any(move.is_within(other, lever.now) for other in fix if other in lever.moves)
            for lever in self.levers
            for move in gentler
            if move in lever.moves
        )

    def _played(self, fix: Combination, runner: Runner) -> dict[int, Estimate]:
        """Plays the scenario with this change made."""
        if fix not in self.played:
            estimates = runner.estimate(self.setups_of(fix), self.part.settings)
            self.played[fix] = dict(zip(self.points, estimates, strict=True))
        return self.played[fix]

    def _results(self, fix: Combination, runner: Runner) -> list[tuple[float, str]]:
        """Returns the value in the deciding case of each measure, and its words."""
        found = []
        for claim in self.measures.values():
            value, against = deciding_values(claim, self._played(fix, runner))
            rival = "" if claim.right is None else f", against {number(against, claim.metric.percent)}"
            found.append((value, number(value, claim.metric.percent) + rival))
        return found

    def _chart(self, tried: list[Tried], shown: list[Tried], runner: Runner) -> Chart:
        others = sorted(tried, key=lambda one: (_size(one.moves), one.miss))
        picked = [
            *{one.moves: one for one in (tried[0], *shown[: MOST_CHARTED // 2], *others) if one.verdict}
        ]
        charted = [one for one in tried if one.moves in picked[:MOST_CHARTED]]
        labels = (_words(one.moves).removeprefix("the ") for one in charted)
        sweep = labelled("change", labels)
        claim, title = self.claims[0], "How far each change goes"
        if len(self.claims) == len(claim.left) == 1 and claim.right is None:
            estimates = [self._played(one.moves, runner)[self.points[0]] for one in charted]
            grid = grid_of(sweep, estimates, claim.metric)
            notes = [f"The aim is {number(claim.number, claim.metric.percent)}."]
        else:
            words = "share of the claims' cases that do not fail"
            grid, notes = (
                Grid(sweep, np.array([[_share_met(one)] * 3 for one in charted]), words, True, False),
                [],
            )
        if len(charted) < len(tried):
            notes.append(f"It shows {len(charted) - 1} of the {len(tried) - 1:,} changes that were tried.")
        return replace(choose_chart(grid, "bars", 0, title=title), notes=notes)

    def _outcome(self, fix: Combination, runner: Runner) -> str:
        """The case that comes closest to failing, or that fails by most."""
        estimates = self._played(fix, runner)
        claim = max(self.claims, key=lambda one: worst_excess(one, estimates, least=-math.inf))
        case = told_case(closest_case(claim, estimates), self.part.sweep, estimates)
        if len(self.claims) > 1:
            return f"The claim that then does worst is “{claim.says}”: {case}"
        return f"With that, {case}" if len(claim.left) == 1 else f"The deciding case is then this: {case}"

    def _gist(self, holds: bool, first: Tried, value: str) -> str:
        result = f"the {self.claims[0].metric.words} is"
        if not first.moves:
            return f"{'Nothing needs fixing' if holds else 'None of these changes helps'}: {result} {value}."
        lead = "The smallest fix" if holds else "None of these changes is sure to do, and the nearest"
        return f"{lead} takes {_words(first.moves)}, and {result} then {value}."

    def _sentences(
        self, tried: list[Tried], holding: list[Tried], first: Tried, runner: Runner
    ) -> Iterator[str]:
        count = len(self.claims)
        hold = f"“{self.claims[0].says}” holds" if count == 1 else f"all {count} claims hold"
        hold = "both claims hold" if count == 2 else hold
        if holding and not first.moves:
            yield f"Nothing needs fixing: {hold} already."
            return
        rivals = [one for one in tried[1:] if not holding or _size(one.moves) < _size(first.moves)]
        unsure = sum(one.verdict == UNRESOLVED for one in rivals)
        if holding:
            yield f"The smallest change under which {hold} takes {_words(first.moves)}."
        else:
            every = {1: "The only change was", 2: "Both changes were"}.get(len(rivals))
            every, sure = every or f"All {len(rivals):,} changes were", " for sure" if unsure else ""
            yield f"{every} tried, and there is none under which {hold}{sure}."
            yield f"The nearest takes {_words(first.moves)}." if first.moves else "None even comes nearer."
        # Where a comparison holds, its closest case tends to be one in which both values are near 0.
        if first.moves and not (holding and any(claim.right is not None for claim in self.claims)):
            yield self._outcome(first.moves, runner)
        if equals := [_words(one.moves) for one in holding[1:] if _size(one.moves) == _size(first.moves)]:
            yield f"As small: {'; '.join(equals[:3])}{'; and more in the table' if equals[3:] else ''}."
        if larger := [one for one in holding if _size(one.moves) > _size(first.moves)]:
            more = f" The table has {len(larger) - 1:,} more." if larger[1:] else ""
            yield f"Another way takes {_words(larger[0].moves)}.{more}"
        kind = "smaller change" if holding else "change"
        if tried[0].verdict == UNRESOLVED:
            yield "With no change, it is too close to call."
        if unsure:
            yield f"Too close to call: {counted(unsure, kind)}."
        if refused := sum(not one.verdict for one in rivals):
            yield f"The rules do not allow {counted(refused, kind)}."
