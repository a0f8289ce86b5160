"""The `fix` study: the smallest change under which the chosen claims hold."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np
import pandas as pd

from tenagain.engine.setup import Setup
from tenagain.files.errors import InputError
from tenagain.files.names import name_key, unknown
from tenagain.files.tree import Map, as_typed, items_of
from tenagain.files.values import expected
from tenagain.prose import counted, listing
from tenagain.results.answers import Answers
from tenagain.results.chart import Chart, choose_chart
from tenagain.results.estimate import Estimate
from tenagain.results.grid import Grid
from tenagain.results.text_tables import Table
from tenagain.runner import Runner
from tenagain.scenario.axes import label_axis
from tenagain.scenario.claims import Claim
from tenagain.scenario.model import Part
from tenagain.scenario.sweep import ONE_POINT
from tenagain.studies.levers import Lever, Move, read_lever
from tenagain.studies.study import Asked, Found, Plan, Study
from tenagain.studies.verdicts import FAILS, HOLDS, RISK, UNRESOLVED, judge, worst_excess

MOST_CHANGES, MOST_POINTS, MOST_CHARTED = 5000, 500_000, 12
LOOKS = (4096, 65_536)
"""The trials of the first looks at a sampled change. Only one still in doubt gets the scenario's own."""
Fix = tuple[tuple[int, Move], ...]
"""The levers that move, by their positions."""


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
        plan = _Plan(self.title or "The smallest fix", part, claims, points, levers)
        for lever in levers:
            if not lever.moves:
                cause = f"the lever '{lever.name}' changes nothing: it has no value but the present one."
                raise InputError(cause, self.levers.places[lever.name])
            for move in lever.moves:
                changes = () if lever.entry else move.changes
                lever.applied(move, part.template).form(part.sweep.changes(points[0], *changes))
        count = math.prod(len(lever.moves) + 1 for lever in levers) - 1
        if count > MOST_CHANGES or count * len(points) > MOST_POINTS:
            cause = (
                f"these levers make {count:,} changes of {counted(len(points), 'point')} each, "
                f"past the limit of"
            )
            raise asked.refusal(
                f"{cause} {MOST_CHANGES:,} changes, or {MOST_POINTS:,} points in all.", "levers"
            )
        return plan

    def _claims(self, asked: Asked) -> list[Claim]:
        every = asked.part.claims
        if not every:
            raise asked.lacking("a fix needs claims to make hold, and this scenario has none.")
        chosen = []
        for written, place in items_of(self.claims, asked.place("claims")) if self.claims is not None else ():
            named = [
                one
                for one in every
                if name_key(as_typed(written)) in (name_key(one.name), name_key(one.says))
            ]
            if not named:
                cause = unknown("claim", as_typed(written), (one.name for one in every if one.name))
                raise InputError(f"{cause} A claim goes by its 'name'.", place)
            chosen += named
        return chosen or every


@dataclass(frozen=True)
class _Tried:
    fix: Fix
    verdict: str
    """Empty where the rules refuse it."""
    miss: float = math.inf
    met: float = math.nan
    """The share of the claims' cases that it does not fail."""
    values: tuple[float, ...] = ()

    @property
    def size(self) -> tuple[int, int]:
        return len(self.fix), sum(move.steps for _, move in self.fix)


@dataclass(frozen=True)
class _Plan(Plan):
    title: str
    part: Part
    claims: list[Claim]
    points: list[int]
    levers: list[Lever]

    def run(self, answers: Answers, runner: Runner) -> Found:
        """Changes of more levers are tried only if none of fewer will do."""
        tried = [self._try((), runner)]
        for moved in range(1, len(self.levers) + 1):
            if any(one.verdict == HOLDS for one in tried):
                break
            tried += [self._try(fix, runner) for fix in self._fixes(moved)]
        holding = [one for one in tried if one.verdict == HOLDS]
        shown = holding or [min(tried[1:], key=lambda one: (round(one.miss, 9), one.size))]
        rows = [(*self._settings(one.fix), *one.size, one.verdict) for one in shown]
        columns = [*(lever.name for lever in self.levers), "moved", "steps", "verdict"]
        cells = [["" if cell is None else as_typed(cell) for cell in row] for row in rows]
        warnings = [
            f"The lever '{lever.name}' changes no result of these claims."
            for place, lever in enumerate(self.levers)
            if (own := [one for one in tried if place in dict(one.fix)])
            and all(self._is_idle(place, one, tried) for one in own)
        ]
        return Found(
            self.title,
            " ".join(self._sentences(tried, holding, shown[0])),
            pd.DataFrame(rows if holding else [], columns=columns),
            [self._chart(tried, shown)],
            [
                Table(
                    "The changes that will do" if holding else "The nearest change",
                    columns,
                    cells,
                    len(self.levers),
                )
            ],
            warnings=warnings,
            facts={"change": self._words(shown[0].fix)} if holding else {},
        )

    def _is_idle(self, place: int, one: _Tried, tried: list[_Tried]) -> bool:
        without = tuple(move for move in one.fix if move[0] != place)
        return any(other.fix == without and other.values == one.values for other in tried)

    def _fixes(self, moved: int) -> list[Fix]:
        fixes = [
            tuple(zip(places, moves, strict=True))
            for places in combinations(range(len(self.levers)), moved)
            for moves in product(*(self.levers[place].moves for place in places))
        ]
        return sorted(fixes, key=lambda fix: sum(move.steps for _, move in fix))

    def _setups(self, fix: Fix) -> list[Setup]:
        template = self.part.template
        for place, move in fix:
            template = self.levers[place].applied(move, template)
        changes = [change for place, move in fix if not self.levers[place].entry for change in move.changes]
        return [template.setup(self.part.sweep.changes(point, *changes)).slim() for point in self.points]

    def _try(self, fix: Fix, runner: Runner) -> _Tried:
        try:
            setups = self._setups(fix)
        except InputError:
            return _Tried(fix, "")
        asked, values = self.part.settings, ()
        is_small_fight = setups[0].fighters and asked.exact_budget(setups[0])
        looks = [
            asked.model_copy(update={"trials": look, "precision": None})
            for look in LOOKS
            if look < asked.most_trials
        ]
        for settings in [asked] if is_small_fight else [*looks, asked]:
            estimates: dict[int, Estimate] = dict(
                zip(self.points, runner.estimate(setups, settings), strict=True)
            )
            verdicts = [
                judge(claim, self.part.sweep, estimates, RISK / (len(LOOKS) + 1)) for claim in self.claims
            ]
            values = values or tuple(
                round(one.value(metric), 12) for one in estimates.values() for metric in one.metrics
            )  # type: ignore[assignment]
            found = {one.verdict for one in verdicts}
            if (verdict := next(kind for kind in (FAILS, UNRESOLVED, HOLDS) if kind in found)) != UNRESOLVED:
                break
        met = 1 - sum(one.failed for one in verdicts if one.verdict != HOLDS) / sum(
            one.cases for one in verdicts
        )
        return _Tried(fix, verdict, sum(worst_excess(claim, estimates) for claim in self.claims), met, values)

    def _settings(self, fix: Fix) -> list[Any]:
        return [
            dict(fix)[place].label if place in dict(fix) else lever.now
            for place, lever in enumerate(self.levers)
        ]

    def _words(self, fix: Fix) -> str:
        told = []
        for lever, move in ((self.levers[place], move) for place, move in fix):
            start = "" if lever.now is None else f" from {as_typed(lever.now)}"
            told.append(f"{lever.words}{start} to {as_typed(move.label)}")
        return listing(told) if told else "no change"

    def _chart(self, tried: list[_Tried], shown: list[_Tried]) -> Chart:
        charted = [*{one.fix: one for one in (tried[0], *shown, *tried) if one.verdict}.values()][
            :MOST_CHARTED
        ]
        axis = label_axis("change", (self._words(one.fix) for one in charted))
        grid = Grid(
            ONE_POINT.times(axis),
            np.array([[one.met] * 3 for one in charted]),
            "share of the claims' cases that do not fail",
            True,
            False,
        )
        return choose_chart(grid, "bars", 0, title="How far each change goes")

    def _sentences(self, tried: list[_Tried], holding: list[_Tried], first: _Tried) -> Iterator[str]:
        hold = (
            f"“{self.claims[0].says}” holds"
            if len(self.claims) == 1
            else f"all {len(self.claims)} claims hold"
        )
        if holding and not first.fix:
            yield f"Nothing needs fixing: {hold} already."
            return
        if holding:
            yield f"The smallest change under which {hold} takes {self._words(first.fix)}."
            if equals := [self._words(one.fix) for one in holding[1:] if one.size == first.size]:
                yield (
                    f"As small: "
                    f"{'; '.join(equals[:3])}{'; and more in the table' if len(equals) > 3 else ''}."
                )
        else:
            yield (
                f"None of the {counted(len(tried) - 1, 'change')} is one under which {hold}, and "
                f"all were tried."
            )
            if first.verdict:
                yield f"The nearest takes {self._words(first.fix)}."
        rivals = [one for one in tried if not holding or one.size < first.size]
        if unsure := sum(one.verdict == UNRESOLVED for one in rivals):
            yield f"Too close to call: {counted(unsure, 'smaller change' if holding else 'change')}."
        if refused := sum(not one.verdict for one in rivals):
            yield f"The rules do not allow {counted(refused, 'change')}."
