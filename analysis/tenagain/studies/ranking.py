"""Ranking entries by their average against one field of opponents, and auditing the user's own."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tenagain.engine.setup import Metric
from tenagain.files.words import counted
from tenagain.results.estimate import Estimate
from tenagain.results.pairs import Reading, jointly, mean_of, side_of, together
from tenagain.results.wording import number, some_of, with_margin
from tenagain.studies.study import MOST_TOLD, Goal

FLAGGED, UNSURE, IN_LINE = "far stronger", "too close to call", "not far stronger"


class Ranking:
    def __init__(self, results: dict[str, list[Estimate]], metric: Metric, goal: Goal) -> None:
        self.metric, self.goal = metric, goal
        readings = iter(together([one for row in results.values() for one in row], metric.name))
        self.scores = {name: mean_of([next(readings) for _ in row]) for name, row in results.items()}
        self.order = sorted(self.scores, key=lambda name: -goal.sign * round(self.scores[name].value, 9))
        risk = jointly(math.comb(len(results), 2))
        self.ranks = {
            name: 1
            + sum(side_of((other - score).summary(risk)) == goal.sign for other in self.scores.values())
            for name, score in self.scores.items()
        }
        """Only an entry that is surely better pushes another down, so ties share a rank."""

    def typical_peer(self, name: str) -> Reading:
        """The median of the others."""
        peers = [self.scores[other] for other in self.order if other != name]
        return mean_of(peers[(len(peers) - 1) // 2 : len(peers) // 2 + 1])

    def audit(self, own: Sequence[str], far: float) -> dict[str, str]:
        verdicts = {}
        for name in own:
            excess = self.scores[name] - self.typical_peer(name) * far**self.goal.sign
            side = self.goal.sign * side_of(excess.summary(jointly(len(own))))
            verdicts[name] = FLAGGED if side > 0 else UNSURE if side == 0 and excess.one_trial else IN_LINE
        return verdicts

    def summary(self, name: str) -> tuple[float, float, float]:
        value, low, high = self.scores[name].summary()
        return (value, max(0.0, low), min(1.0, high)) if self.metric.percent else (value, low, high)

    def table(self, own: Sequence[str], far: float) -> pd.DataFrame:
        audit = self.audit(own, far)
        rows = [
            (self.ranks[name], name, self.metric.name, *self.summary(name), audit.get(name, ""))
            for name in self.order
        ]
        return pd.DataFrame(rows, columns=["rank", "entry", "metric", "score", "low", "high", "audit"])

    def matrix(self, values: NDArray[np.float64], opponents: list[str]) -> pd.DataFrame:
        return pd.DataFrame(
            values.reshape(len(self.order), -1), pd.Index(self.order, name="entry"), opponents
        )

    def sentence(self, words: str, own: Sequence[str], far: float) -> str:
        first = [name for name in self.order if self.ranks[name] == 1]
        top, bottom = (with_margin(*self.summary(self.order[end]), self.metric.percent) for end in (0, -1))
        lead = (
            f"{first[0]} ranks first, with {top}"
            if len(first) == 1
            else f"{some_of(first, MOST_TOLD)} share first place, near {top}"
        )
        last = f", and the scores run on to {bottom} for {self.order[-1]}" * (len(first) < len(self.order))
        sentences = [f"By {self.goal.word} {words}, {lead}{last}."]
        audit = self.audit(own, far)
        flagged = [
            f"{name} ({number(self.scores[name].value, self.metric.percent)}, against a typical peer's "
            f"{number(self.typical_peer(name).value, self.metric.percent)})"
            for name in self.order
            if audit.get(name) == FLAGGED
        ]
        if flagged:
            sentences.append(f"Far stronger than its peers, among your own entries: {some_of(flagged, 8)}.")
        if unsure := [name for name in audit if audit[name] == UNSURE]:
            sentences.append(f"Too close to call whether far stronger than its peers: {some_of(unsure, 8)}.")
        if own and not (flagged or unsure):
            sentences.append(
                f"Of your own {counted(len(own), 'entry', 'entries')}, none is far stronger than its peers."
            )
        return " ".join(sentences)
