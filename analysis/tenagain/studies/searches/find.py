"""The `find` study: every combination of some levers under which the claims hold, such as encounters."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pandas as pd

from tenagain.common.prose import counted, listing
from tenagain.common.values import as_typed
from tenagain.plots.chart import Chart, choose_chart
from tenagain.results.answers import SweepResults
from tenagain.results.estimate import Estimate
from tenagain.results.grid import Grid
from tenagain.results.text_tables import MOST_ROWS, Table
from tenagain.results.wording import number, with_margin
from tenagain.runner import Runner
from tenagain.scenario.claims import Claim
from tenagain.studies.findings import labelled
from tenagain.studies.searches.trying import Combination, LeverPlan, LeverStudy, Tried, refuse_too_many
from tenagain.studies.study import Asked, Plan, StudyResult
from tenagain.studies.verdicts import FAILS, HOLDS, UNRESOLVED, deciding_case

LOOKS, FEWEST_REPORTED = (128, 1024, 4096, 16_384, 65_536, 262_144), 4096
"""One that fits is reported on at least the second of these numbers of trials."""
MOST_NEAR, MOST_CHARTED, SHORTLIST = 5, 12, 20
FITS = "What fits"


class FindStudy(LeverStudy):
    columns = ()
    facts = ("first", "count")

    def plan(self, asked: Asked) -> Plan:
        claims = self.chosen_claims(asked, "a find needs claims that say what to look for")
        points = sorted({point for claim in claims for point in claim.points})
        levers = self.read_levers(asked, points)
        refuse_too_many(asked, math.prod(len(lever.listed) for lever in levers), "combinations", points)
        template, changes = asked.part.template, asked.part.sweep.changes
        for move in (move for lever in levers for move in lever.listed if move.value != 0):
            move.applied(template).form(changes(points[0], *move.changes))  # a wrong value is refused now
        return _Plan(self.title or FITS, asked.part, points, claims, levers)


def _summary(claim: Claim, estimates: dict[int, Estimate] | None) -> tuple[float, float, float]:
    """Returns the value in the claim's deciding case, with its interval."""
    assert estimates
    estimate = estimates[int(claim.left[deciding_case(claim, estimates)])]
    return estimate.summary(estimate.metric(claim.metric.name))


@dataclass(frozen=True)
class _Plan(LeverPlan):
    def run(self, answers: SweepResults, runner: Runner) -> StudyResult:
        looks = self.looks(LOOKS, self.part.settings.seed)
        every = [
            *self.tried([*product(*(lever.listed for lever in self.levers))], runner, looks, FEWEST_REPORTED)
        ]
        fitting = sorted((one for one in every if one.verdict == HOLDS), key=self._off_centre)
        shown = fitting or self._nearest(every, runner)
        unsure = sorted((one for one in every if one.verdict == UNRESOLVED), key=self._off_centre)
        tables = {FITS: fitting, "Too close to call": unsure} if fitting else {"The nearest": shown}
        rows = [
            (
                *(move.label for move in one.moves),
                *(_summary(claim, one.estimates)[0] for claim in self.measures.values()),
            )
            for one in fitting
        ]
        return StudyResult(
            self.title,
            " ".join(self._sentences(every, fitting, shown)),
            pd.DataFrame(rows, columns=[*(lever.name for lever in self.levers), *self.measures]),
            gist=self._gist(every, fitting, shown),
            charts=[self._chart(shown[:MOST_CHARTED], bool(fitting))] if shown else [],
            shown=[self._table(title, listed) for title, listed in tables.items() if listed],
            facts={"count": f"{len(fitting):,}"}
            | ({"first": self._words(fitting[0].moves)} if fitting else {}),
            unfinished=0.0 if fitting else max(one.out_of_time for one in every),
        )

    def _nearest(self, every: list[Tried], runner: Runner) -> list[Tried]:
        """Most were dropped on a few trials, so the nearest of them are played again."""
        near = sorted((one for one in every if one.verdict), key=lambda one: one.miss)[:SHORTLIST]
        looks = self.looks((LOOKS[3],), self.part.settings.seed)[:1]
        again = self.tried([one.moves for one in near], runner, looks)
        closer = (
            old if old.verdict == UNRESOLVED or new.verdict == HOLDS else new
            for old, new in zip(near, again, strict=True)
        )
        return sorted(closer, key=lambda one: one.miss)[:MOST_NEAR]

    def _ranges(self) -> Iterator[tuple[Claim, float, float]]:
        """Yields each measure that the claims bound on both sides, with those bounds."""
        for measure in self.measures.values():
            alike = [
                one
                for one in self.claims
                if one.right is None
                and one.metric.name == measure.metric.name
                and np.array_equal(one.left, measure.left)
            ]
            lows = [one.number - one.within for one in alike if one.relation != "at_most"]
            highs = [one.number + one.within for one in alike if one.relation != "at_least"]
            if lows and highs and max(lows) < min(highs):
                yield measure, max(lows), min(highs)

    def _off_centre(self, one: Tried) -> float:
        """Each range counts alike, whatever its width."""
        return sum(
            ((2 * _summary(claim, one.estimates)[0] - low - high) / (high - low)) ** 2
            for claim, low, high in self._ranges()
        )

    def _words(self, moves: Combination) -> str:
        """Those who are left out go without saying."""
        return listing([move.setting for move in moves if move.setting] or ["none of them"])

    def _told(self, one: Tried) -> str:
        return f"{self._words(one.moves)}: " + listing(
            f"the {claim.metric.words} is {number(_summary(claim, one.estimates)[0], claim.metric.percent)}"
            for claim in [*self.measures.values()][:2]
        )

    def _misses(self, one: Tried) -> str:
        """Returns words such as "misses “A”, and is too close to call on “B”"."""
        named = {
            kind: [f"“{own.says}”" for own in one.verdicts if own.verdict == kind]
            for kind in (FAILS, UNRESOLVED)
        }
        leads = {FAILS: "misses", UNRESOLVED: "is too close to call on"}
        return ", and ".join(f"{leads[kind]} {listing(claims)}" for kind, claims in named.items() if claims)

    def _gist(self, every: list[Tried], fitting: list[Tried], shown: list[Tried]) -> str:
        if fitting:
            lead = f"The best of {len(fitting):,} fits" if fitting[1:] else "The only fit"
            return f"{lead} has {self._told(fitting[0])}."
        nearest = "".join(f", and the nearest has {self._told(one)}" for one in shown[:1])
        sure = " for sure" if any(one.verdict == UNRESOLVED for one in every) else ""
        return f"None of {counted(len(every), 'combination')} fits{sure}{nearest}."

    def _sentences(self, every: list[Tried], fitting: list[Tried], shown: list[Tried]) -> Iterator[str]:
        tried, unsure = counted(len(every), "combination"), sum(one.verdict == UNRESOLVED for one in every)
        if fitting:
            lead = "The nearest to the middle of what you asked for" if [*self._ranges()] else "The first"
            yield f"Of {tried}, {counted(len(fitting), 'fits', 'fit')}."
            yield f"{lead if fitting[1:] else 'It'} has {self._told(fitting[0])}."
        else:
            yield f"Of {tried}, none fits{' for sure' if unsure else ''}."
            yield from (f"The nearest has {self._told(one)}. It {self._misses(one)}." for one in shown[:1])
        if unsure:
            close = counted(unsure, "other is", "others are") if fitting else counted(unsure, "is", "are")
            yield f"{close} too close to call, which more trials may settle."
        if refused := sum(not one.verdict for one in every):
            yield f"{counted(refused, 'combination')} cannot be played, as when a side has nobody in it."

    def _table(self, title: str, shown: list[Tried]) -> Table:
        fit = title == FITS

        def row(one: Tried) -> list[str]:
            values = (
                with_margin(*_summary(claim, one.estimates), claim.metric.percent)
                for claim in self.measures.values()
            )
            return [
                *(as_typed(move.label) for move in one.moves),
                *values,
                *([] if fit else [self._misses(one)]),
            ]

        header = [*(lever.words.removeprefix("the ") for lever in self.levers), *self.measures]
        header += [] if fit else ["why"]
        rows = [*map(row, shown[:MOST_ROWS])]
        return Table(title, header, rows, len(self.levers) if fit else len(header), len(shown) - len(rows))

    def _chart(self, shown: list[Tried], fit: bool) -> Chart:
        claim = self.claims[0]
        numbers = np.array([_summary(claim, one.estimates) for one in shown])
        sweep = labelled("combination", (self._words(one.moves) for one in shown))
        grid = Grid(
            sweep,
            numbers,
            claim.metric.words,
            claim.metric.percent,
            bool((numbers[:, 1] < numbers[:, 2]).any()),
        )
        chart = choose_chart(
            grid, "bars", 0, title="The first that fit" if fit else "The nearest, of which none fits"
        )
        return replace(chart, notes=[f"The claim is: “{claim.says}”."])
