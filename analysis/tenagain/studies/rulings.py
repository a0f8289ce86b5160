"""The `rulings` study: whether the verdicts survive another reading of the rules."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tenagain.engine.rulings import word_of
from tenagain.engine.setup import Metric
from tenagain.files.errors import InputError
from tenagain.files.words import counted, listing
from tenagain.results.answers import Answers
from tenagain.results.chart import GREY, PALE, Chart, choose_chart
from tenagain.results.grid import JOINT, Grid
from tenagain.results.pairs import gap, jointly, side_of
from tenagain.results.tables import frame_table
from tenagain.results.wording import shift, some_of
from tenagain.runner import Runner
from tenagain.scenario.axes import label_axis
from tenagain.scenario.claims import Claim
from tenagain.scenario.model import Part
from tenagain.scenario.stage import RULINGS
from tenagain.scenario.sweep import ONE_POINT
from tenagain.studies.rereading import Rereader
from tenagain.studies.study import MOST_TOLD, Asked, Found, MetricStudy, Plan
from tenagain.studies.verdicts import UNRESOLVED, judge

NO_CHANGE, SAME, UNCLEAR, FLIPS, MOVES = "no change", "same verdict", "unclear", "flips", "moves"
_TONES = {NO_CHANGE: PALE, SAME: 0, UNCLEAR: GREY, FLIPS: 1}
FEWEST = 16_384
"""A reading is said to change nothing only after this many trials."""
TITLE = "Under other readings of the rules"


class RulingsStudy(MetricStudy):
    def plan(self, asked: Asked) -> Plan:
        part = asked.part
        if not part.points.reads:
            raise asked.refusal(
                f"this study needs a ruling to switch, and no rule of this {part.stage.kind} reads one."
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


class _Row(NamedTuple):
    ruling: str
    reading: str
    says: str
    effect: str
    verdict: str
    becomes: str
    metric: str
    shift: float
    low: float
    high: float
    summary: str

    @property
    def switch(self) -> str:
        return f"{self.ruling}: {self.reading}"


@dataclass(frozen=True)
class _Plan(Plan):
    title: str
    subjects: list[_Subject]
    fewest: int

    @property
    def judges_claims(self) -> bool:
        return self.subjects[0].claim is not None

    def run(self, answers: Answers, runner: Runner) -> Found:
        part, points = answers.part, sorted({point for subject in self.subjects for point in subject.points})
        reader = Rereader(answers, runner, points, self.fewest)
        verdicts = [
            judge(claim, part.sweep, answers.estimates).verdict if claim else ""
            for claim, *_ in self.subjects
        ]
        in_play = [name for name in part.points.reads if reader.affected(name)]
        rows = [
            row
            for name in in_play
            for reading in part.stage.ruleset.rulings[name].readings
            if reading != part.readings[name]
            for row in self._rows(reader, name, reading, verdicts)
        ]
        table = pd.DataFrame(rows, columns=list(_Row._fields))
        telling = table[table["effect"] != NO_CHANGE].drop(columns="summary")
        shown = frame_table(
            "Readings that change a result", telling, part.points.metrics, ("shift", "low", "high"), 7
        )
        trials = sum(reader.as_read[point].trials for point in points)
        swept = [
            name
            for name in part.points.reads
            if any((RULINGS, name) in axis.paths for axis in part.sweep.axes)
        ]
        sentence = " ".join(self._sentences(rows, trials, [name for name in swept if name not in in_play]))
        charts = [self._chart(rows, bool(trials))] if rows else []
        flipped = dict.fromkeys(row.ruling for row in rows if row.effect == FLIPS)
        gist = "No verdict hangs on a ruling."
        if flipped:
            gist = f"A verdict flips under another reading of {listing(flipped, 'or')}."
        elif any(row.effect == UNCLEAR for row in rows):
            gist = "No verdict is seen to hang on a ruling, but under some readings it is too close to call."
        return Found(
            self.title, sentence or "No ruling bears on these points.", table, charts,
            [shown] * bool(shown.rows), gist=gist,
            uneventful=not {row.effect for row in rows} - {NO_CHANGE, SAME},
        )  # fmt: skip

    def _rows(self, reader: Rereader, ruling: str, reading: Any, verdicts: list[str]) -> Iterator[_Row]:
        try:
            first, trouble = reader.first_look(ruling, reading), ""
        except InputError as error:
            first, trouble = {}, f"It cannot be played under this reading: {error.cause}"
        found = dict(first)
        for (claim, metric, points), verdict in zip(self.subjects, verdicts, strict=True):
            gaps = [
                gap(first[point], reader.as_read[point], metric.name) for point in points if point in first
            ]
            summaries = [one.summary(jointly(len(gaps))) for one in gaps] or [
                (math.nan if trouble else 0.0,) * 3
            ]
            largest = max(summaries, key=lambda one: (abs(side_of(one)), abs(one[0])))
            effect, becomes, summary = NO_CHANGE, verdict, trouble
            if trouble:
                effect, becomes = UNCLEAR, ""
            elif claim and not all(one.is_nil for one in gaps):
                judged = reader.verdict(claim, ruling, reading, found)
                becomes, summary = judged.verdict, judged.summary
                effect = (
                    UNCLEAR if UNRESOLVED in (verdict, becomes) else SAME if becomes == verdict else FLIPS
                )
            elif not all(one.is_nil for one in gaps):
                effect = MOVES if side_of(largest) else UNCLEAR
            says = claim.says if claim else ""
            yield _Row(
                ruling, word_of(reading), says, effect, verdict, becomes, metric.name, *largest, summary
            )

    def _sentences(self, rows: list[_Row], trials: int, swept: list[str]) -> Iterator[str]:
        metric = self.subjects[0].metric
        flips, unclear = ([row for row in rows if row.effect == effect] for effect in (FLIPS, UNCLEAR))
        for switches, claims in _grouped(flips).items():
            yield f"With {switches}, {listing(f'“{row.says}” {row.becomes}' for row in claims)} instead."
        if moves := sorted((row for row in rows if row.effect == MOVES), key=lambda row: -abs(row.shift)):
            told = [
                f"{shift((row.shift, row.low, row.high), metric.percent)} with {row.switch}" for row in moves
            ]
            yield f"The {metric.words} moves by up to {some_of(told, MOST_TOLD)}."
        if self.judges_claims and rows and not flips:
            yield "No verdict is seen to flip." if unclear else "No verdict flips."
        for switches, claims in _grouped(unclear).items():
            whether = listing(f"“{row.says}”" if row.says else "whether it moves" for row in claims)
            yield f"With {switches}, it is too close to call: {whether}."
        effects: dict[str, set[str]] = {}
        for row in rows:
            effects.setdefault(row.ruling, set()).add(row.effect)
        if mild := [name for name, found in effects.items() if found - {NO_CHANGE} == {SAME}]:
            yield f"These change some results, but no verdict: {listing(mild)}."
        if idle := [name for name, found in effects.items() if found == {NO_CHANGE}]:
            how = f"changed nothing in {counted(trials, 'trial')}" if trials else "change nothing"
            yield f"These do not matter here, as they {how}: {listing(idle)}."
        if swept:
            yield f"The sweep already sets {listing(swept)}."

    def _chart(self, rows: list[_Row], sampled: bool) -> Chart:
        telling = {row.switch for row in rows if row.effect != NO_CHANGE}
        left_out = ["Readings that change nothing are left out."] * (
            0 < len(telling) < len({row.switch for row in rows})
        )
        rows = [row for row in rows if row.switch in telling or not telling]
        readings = ONE_POINT.times(label_axis("reading", dict.fromkeys(row.switch for row in rows)))
        if not self.judges_claims:
            metric, numbers = (
                self.subjects[0].metric,
                np.array([(row.shift, row.low, row.high) for row in rows]),
            )
            grid = Grid(
                readings, numbers, f"largest change in {metric.words}", metric.percent, sampled, True, JOINT
            )
            return replace(choose_chart(grid, "bars", 0), notes=left_out)
        claims = label_axis("claim", (row.says for row in rows[: len(self.subjects)]))
        numbers = np.array([[[*_TONES].index(row.effect)] * 3 for row in rows], float)
        grid = Grid(readings.times(claims), numbers, "", False, sampled)
        chart = choose_chart(grid, "map", 0, 1, "What each other reading does to each claim")
        return replace(chart, tones=dict(enumerate(_TONES.items())), notes=left_out)


def _grouped(rows: list[_Row]) -> dict[str, list[_Row]]:
    """One row for each claim, under the readings that have this effect on it."""
    by_claim: dict[str, list[_Row]] = {}
    for row in rows:
        by_claim.setdefault(row.says, []).append(row)
    groups: dict[str, list[_Row]] = {}
    for same in by_claim.values():
        groups.setdefault(listing((row.switch for row in same), "or"), []).append(same[0])
    return groups
