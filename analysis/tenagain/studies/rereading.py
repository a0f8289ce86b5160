"""Playing some of a part's points again under another reading of one ruling, as coarsely as will do."""

from dataclasses import dataclass

from tenagain.engine.ruleset import Experiment
from tenagain.engine.setup import Setup
from tenagain.results.answers import Answers
from tenagain.results.estimate import Estimate
from tenagain.runner import Runner
from tenagain.scenario.claims import Claim
from tenagain.scenario.stage import RULINGS
from tenagain.studies.verdicts import RISK, UNRESOLVED, Verdict, judge, points_in_doubt

LOOKS = (1024, 4096, 16_384, 65_536)
"""The trials of each look at a sampled claim. Only the cases still in doubt get the next."""


@dataclass(frozen=True)
class _Setups:
    forms: list[Experiment]
    readings: list[dict[str, object]]

    def __len__(self) -> int:
        return len(self.forms)

    def __getitem__(self, number: int) -> Setup:
        return self.forms[number].set_up(self.readings[number])


class Rereader:
    def __init__(self, answers: Answers, runner: Runner, points: list[int], fewest: int) -> None:
        """The first look has at least the `fewest` trials, over all of the points."""
        self.answers, self.runner, self.points = answers, runner, points
        part = answers.part
        most = max(answers.estimates[point].trials for point in points) or LOOKS[-1]
        self.looks = sorted(
            {min(look, most) for look in LOOKS if look * len(points) >= fewest or look == LOOKS[-1]}
        )
        self.forms = {point: part.stage.form(part.sweep.changes(point)) for point in points}
        self.readings = {point: part.stage.readings_after(part.sweep.changes(point)) for point in points}
        self.unread = {point: part.points[point].unread for point in points}
        self.as_read = {point: answers.estimates[point] for point in points}
        """At the first look's trials, to be paired with those of other readings."""
        self.as_read |= self._play(
            [point for point in points if self.as_read[point].trials], {}, self.looks[0]
        )

    def _play(self, points: list[int], change: dict[str, object], trials: int) -> dict[int, Estimate]:
        setups = _Setups(
            [self.forms[point] for point in points], [self.readings[point] | change for point in points]
        )
        settings = self.answers.part.settings.model_copy(update={"trials": trials, "precision": None})
        return dict(zip(points, self.runner.estimate(setups, settings), strict=True))

    def affected(self, ruling: str) -> list[int]:
        """The points that can read it, and whose axes do not set it."""
        sweep = self.answers.part.sweep
        return [
            point
            for point in self.points
            if ruling not in self.unread[point]
            and not any(
                change.path == (RULINGS, ruling)
                for axis, step in zip(sweep.axes, sweep.points[point], strict=True)
                for change in axis.steps[step].changes
            )
        ]

    def first_look(self, ruling: str, reading: object) -> dict[int, Estimate]:
        return self._play(self.affected(ruling), {ruling: reading}, self.looks[0])

    def verdict(self, claim: Claim, ruling: str, reading: object, found: dict[int, Estimate]) -> Verdict:
        """Closer looks are added to `found`, for the next claim."""
        sweep, risk = self.answers.part.sweep, RISK / len(self.looks)
        for trials in [*self.looks[1:], 0]:
            estimates = {point: found.get(point, self.answers.estimates[point]) for point in claim.points}
            verdict = judge(claim, sweep, estimates, risk)
            if verdict.verdict != UNRESOLVED or not trials:
                break
            doubted = {*points_in_doubt(claim, estimates, risk)} & found.keys()
            found |= self._play(
                sorted(p for p in doubted if 0 < found[p].trials < trials), {ruling: reading}, trials
            )
        return verdict
