"""Playing the meetings that a search asks about."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tenagain.common.errors import InputError
from tenagain.dice.sobol import LANES
from tenagain.engine.fight.menu import Menu, Mix, Profile
from tenagain.engine.patching import Played, ShortRun
from tenagain.engine.setup import Setup
from tenagain.results.pairs import NoisyValue
from tenagain.runner.heats import Player

EFFORT = 1.0
"""Every search plays this many times the trials that it asks for."""
CROWD = 16
"""Each doubling of the fighters past this many halves the trials. In a day, each fight counts."""
FRESH = 1 << 30
"""Trials from this number on confirm a gain. None of them helped to pick the candidate."""
SURVEY_TRIALS = 128
UNPLAYABLE = NoisyValue(-10.0)


def pure(profile: Profile) -> Mix:
    return ((profile, 1.0),)


class Arena:
    """Plays meetings of two mixes, and remembers them."""

    def __init__(self, setup: Setup, player: Player, effort: float = 1) -> None:
        """A search with more `effort` plays that many times the trials."""
        assert setup.menu
        self.player = player
        self.menu: Menu = setup.menu
        self.effort: float = (
            EFFORT * effort / 2 ** ((setup.fighters * setup.fights - 1) // CROWD).bit_length()
        )
        self.weights = np.zeros(setup.width)
        for column, weight in self.menu.score:
            self.weights[column] += weight
        self._played: dict[tuple[Mix, Mix, int], dict[int, NDArray[np.float64]]] = {}
        self.replies: tuple[list[Profile], ...] = ([], [])
        """A search notes here each reply of each side that gained."""

    def scores(
        self, side: int, ours: Sequence[Mix], theirs: Sequence[Mix], trials: int, first: int = 0
    ) -> list[NoisyValue]:
        """Returns that side's score in each pair of mixes. `trials` is for an effort of 1."""
        trials = max(2 * LANES, int(trials * self.effort))
        meetings = [
            (other, one, first) if side else (one, other, first)
            for one, other in zip(ours, theirs, strict=True)
        ]
        records = [self._played.setdefault(meeting, {0: np.zeros(LANES)}) for meeting in meetings]
        wanted = {
            id(record): (meeting, record, max(done for done in record if done < trials))
            for meeting, record in zip(meetings, records, strict=True)
            if trials not in record
        }.values()
        runs = (
            ShortRun(self.menu.patches(meeting[:2]), range(first + done, first + trials), is_in_step=True)
            for meeting, _, done in wanted
        )
        results = self.player.play(runs, sum(trials - done for _, _, done in wanted))
        for (_, record, done), played in zip(wanted, results, strict=True):
            record[trials] = record[done] + self._lanes_of(played)
        return [_score(record[trials] * (-1 if side else 1), trials) for record in records]

    def _lanes_of(self, played: Played | InputError) -> NDArray[np.float64]:
        return played.lanes @ self.weights if isinstance(played, Played) else np.full(LANES, np.nan)

    def surveys(self, side: int, ours: dict[int, Profile], theirs: Mix) -> dict[int, list[tuple[int, ...]]]:
        """Returns how its cues stand when each of these slots is asked for, with a profile for each."""
        patches = (
            self.menu.patches((theirs, pure(one)) if side else (pure(one), theirs), slot)
            for slot, one in ours.items()
        )
        runs = (ShortRun(mix, range(SURVEY_TRIALS)) for mix in patches)
        results = zip(ours, self.player.play(runs, SURVEY_TRIALS * len(ours)), strict=True)
        return {slot: played.survey if isinstance(played, Played) else [] for slot, played in results}


def _score(lanes: NDArray[np.float64], trials: int) -> NoisyValue:
    total = float(lanes.sum())
    if np.isnan(total):
        return UNPLAYABLE
    return NoisyValue(total / trials, (lanes - total / LANES) / trials, 1 / trials)
