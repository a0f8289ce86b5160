"""The `rulings` study: whether the verdicts survive another reading of the rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tenagain.common.errors import InputError
from tenagain.engine.setup import Metric
from tenagain.games.rulings import word_of
from tenagain.plots.chart import GREY, PALE, Chart, choose_chart
from tenagain.results.answers import SweepResults
from tenagain.results.grid import Grid
from tenagain.results.text_tables import frame_table
from tenagain.runner import Runner
from tenagain.scenario.claims import Claim, quoted
from tenagain.scenario.model import Part
from tenagain.studies.differences.paired import Difference, Pair, change_grid, differences
from tenagain.studies.differences.ruling_effects import (
    COLUMNS,
    FLIPS,
    MOVES,
    NO_CHANGE,
    SAME,
    UNCLEAR,
    Effect,
    gist_of,
    sentences_on,
)
from tenagain.studies.differences.ruling_reruns import RulingReruns
from tenagain.studies.findings import labelled
from tenagain.studies.study import Asked, Basis, MetricStudy, Plan, StudyResult
from tenagain.studies.verdicts import UNRESOLVED, judge

_TONES = {NO_CHANGE: PALE, SAME: 0, UNCLEAR: GREY, FLIPS: 1}
FEWEST = 16_384
"""A reading is said to change nothing only after this many trials."""
TITLE = "Under other readings of the rules"


class RulingsStudy(MetricStudy):
    def plan(self, asked: Asked) -> Plan:
        part = asked.part
        if not part.template.experiment.reads:
            raise asked.refusal(
                f"this study needs a ruling to switch, and no rule of this {part.template.kind} reads one."
            )
        if part.claims and not (self.metric or self.where):
            return plan_for_claims(part, self.title)
        points = asked.points()
        return _Plan(
            self.title or TITLE, [_Subject(None, asked.metric(points), points)], FEWEST * len(points)
        )


def plan_for_claims(part: Part, title: str = "") -> Plan:
    return _Plan(
        title or TITLE, [_Subject(claim, claim.metric, claim.points) for claim in part.claims], FEWEST
    )


class _Subject(NamedTuple):
    """A claim, or with none, a metric alone."""

    claim: Claim | None
    metric: Metric
    points: list[int]


@dataclass(frozen=True)
class _Plan(Plan):
    subjects: list[_Subject]
    fewest: int

    @property
    def judges_claims(self) -> bool:
        return self.subjects[0].claim is not None

    def basis(self) -> Basis:
        return Basis() if self.judges_claims else Basis(self.subjects[0].metric, self.subjects[0].points)

    def run(self, answers: SweepResults, runner: Runner) -> StudyResult:
        part, points = answers.part, sorted({point for subject in self.subjects for point in subject.points})
        reruns = RulingReruns(answers, runner, points, self.fewest)
        judged = [claim and judge(claim, part.sweep, answers.estimates) for claim, *_ in self.subjects]
        verdicts = [one.verdict if one else "" for one in judged]
        rows: list[Effect] = []
        kept = []
        for name in answers.rulings_read:
            switchable = [reruns.switchable(name, claim, points) for claim, _, points in self.subjects]
            pairs = zip(self.subjects, switchable, strict=True)
            if any(reruns.swept(name, subject.points) - {*switched} for subject, switched in pairs):
                kept.append(name)
            for reading in part.template.ruleset.rulings[name].readings:
                if any(reruns.readings[point][name] != reading for some in switchable for point in some):
                    rows += self._rows(reruns, name, reading, verdicts, switchable)
        table = pd.DataFrame([row[: len(COLUMNS)] for row in rows], columns=COLUMNS)
        telling = table[table["effect"] != NO_CHANGE].drop(columns="summary")
        headings = {"says": "claim", "verdict": "", "becomes": "", "shift": "largest change"}
        shown = frame_table(
            "Readings that change a result", telling, part.points.metrics, ("shift",), 7, headings
        )
        trials = sum(reruns.as_read[point].trials for point in points)
        sentence = " ".join(sentences_on(rows, self.subjects[0].metric, trials, kept))
        sentence = sentence or "No ruling bears on these points."
        if any(estimate.play for estimate in answers.estimates):
            sentence += " Each reading is played with the same tactics."
        return StudyResult(
            self.title,
            sentence,
            table,
            charts=[self._chart(rows, bool(trials))] if rows else [],
            shown=[shown] if shown.rows else [],
            gist=gist_of(rows, kept),
            uneventful=not {row.effect for row in rows} - {NO_CHANGE, SAME},
            unfinished=min(one.out_of_time if one else 0.0 for one in judged),
        )

    def _rows(
        self,
        reruns: RulingReruns,
        ruling: str,
        reading: Any,
        verdicts: list[str],
        switchable: list[list[int]],
    ) -> Iterator[Effect]:
        try:
            first, trouble = reruns.first_look(ruling, reading, set().union(*switchable)), ""
        except InputError as error:
            first, trouble = {}, f"It cannot be played under this reading: {error.cause}"
        found = dict(first)
        names = quoted([claim for claim, *_ in self.subjects if claim]) or [""]
        for (claim, metric, _), name, verdict, points in zip(
            self.subjects, names, verdicts, switchable, strict=True
        ):
            pairs = {one: Pair(reruns.as_read[one], first[one], metric) for one in points if one in first}
            shifts = [*differences(pairs).values()] or [Difference(metric)]
            largest = max(shifts, key=lambda one: (one.is_sure(), abs(one.change.value)))
            becomes, summary = verdict, trouble
            if trouble:
                effect, becomes, largest = UNCLEAR, "", Difference.unknown(metric)
            elif all(one.is_nil for one in shifts):
                effect = NO_CHANGE
            elif claim:
                judged = reruns.verdict(claim, ruling, reading, found, points)
                becomes, summary = judged.verdict, judged.summary
                effect = _effect_on(verdict, becomes)
            else:
                effect = MOVES if largest.is_sure() else UNCLEAR
            case = ruling, word_of(reading), claim.says if claim else ""
            outcome = effect, verdict, becomes, metric.name
            yield Effect(*case, *outcome, *largest.change, summary, name, played=not trouble)

    def _chart(self, rows: list[Effect], sampled: bool) -> Chart:
        turning = {row.switch for row in rows if row.effect in (FLIPS, UNCLEAR)} if self.judges_claims else ()
        telling = turning or {row.switch for row in rows if row.effect != NO_CHANGE}
        left_out = []
        if 0 < len(telling) < len({row.switch for row in rows}):
            left_out.append(f"Readings that change {'no verdict' if turning else 'nothing'} are left out.")
        rows = [row for row in rows if row.switch in telling or not telling]
        readings = labelled("reading", dict.fromkeys(row.switch for row in rows))
        if not self.judges_claims:
            shifts = [(row.shift, row.low, row.high) for row in rows]
            grid = change_grid(readings, shifts, self.subjects[0].metric, sampled, "largest change")
            return replace(choose_chart(grid, "bars", 0), notes=left_out)
        claims = labelled("claim", (row.says for row in rows[: len(self.subjects)]), readings)
        numbers = np.array([[[*_TONES].index(row.effect)] * 3 for row in rows], float)
        grid = Grid(claims, numbers, "", False, sampled)
        chart = choose_chart(grid, "map", 0, 1, "What each other reading does to each claim")
        return replace(chart, tones=dict(enumerate(_TONES.items())), notes=left_out)


def _effect_on(verdict: str, becomes: str) -> str:
    if UNRESOLVED in (verdict, becomes):
        return UNCLEAR
    return SAME if becomes == verdict else FLIPS
