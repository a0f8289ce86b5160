"""How the win chance moves through a fight or a day, by playing many endings of the same beginning.

A path is one seeded trial. A rollout follows its dice up to some round, and then rolls its own.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tenagain.common.errors import InputError
from tenagain.dice.sobol import LANES
from tenagain.engine.exact.fight import TooManyWays
from tenagain.engine.exact.prospects import BANDS, EDGES, Prospects, band_of, exact_prospects, is_behind
from tenagain.engine.fight.loop import ROUNDS, WIN
from tenagain.engine.patching import ShortRun
from tenagain.engine.records import word_at
from tenagain.engine.setup import Setup
from tenagain.engine.tally import Histogram, Tally
from tenagain.runner.heats import Player
from tenagain.runner.jobs import Done, Job

PATHS, FEWEST_PATHS, SHORT = 1024, 256, 200
"""Fights with more than `SHORT` fighters times rounds times rounds get fewer paths."""
ROLLOUTS = (32, 128, 512, 2048)
"""A state gets the next of these as long as noise could put it on the wrong side of an edge."""
IN_DOUBT, FRESH_ROLLOUTS = 2.0, 64
_FIRST_PATH = 1 << 40


@dataclass
class ProspectsTally(Tally):
    prospects: Prospects | None = None


class ExactProspects(Job):
    def run(self, halted: Callable[[], bool] = bool) -> Done:
        try:
            return ProspectsTally(
                0, [], [], Histogram(), prospects=exact_prospects(self.setup, self.budget, halted)
            ), None
        except (TooManyWays, OverflowError):
            return None, None


@dataclass
class SampledProspects(Prospects):
    paths: int = 0
    each_fell: NDArray[np.float64] | None = None
    each_came_back: NDArray[np.float64] | None = None
    """These two have a row for each path, and give the intervals."""


class Rollouts:
    """A stage is a round of a fight, or a fight of a day."""

    def __init__(self, setup: Setup, player: Player) -> None:
        self.setup, self.player, self._next_trial = setup.slim(), player, 0

    def _branching(self, stage: int) -> Setup:
        scene = self.setup.trial.scene
        if self.setup.trial.day:
            return self.setup.patched(((word_at(scene, "encounters", stage, "branches_off"), 1),))
        field = {"branches_after": stage, "eventful": 1}
        return self.setup.patched(tuple((word_at(scene, "field", key), word) for key, word in field.items()))

    def _sums(self, setup: Setup, paths: NDArray[np.int64], rollouts: int) -> NDArray[np.int64]:
        """Returns a row of the outcome's sums for each path. Each lane of a run follows one."""
        wanted = []
        for first in range(0, len(paths), LANES):
            followed = tuple(np.resize(_FIRST_PATH + paths[first : first + LANES], LANES).tolist())
            trials = range(self._next_trial, self._next_trial + LANES * rollouts)
            wanted.append(ShortRun(setup.mix, trials, paths=followed))
            self._next_trial = trials.stop
        lanes = [np.zeros((0, setup.width), np.int64)]
        for played in self.player.play(wanted, LANES * rollouts * len(wanted)):
            if isinstance(played, InputError):
                raise played
            lanes.append(played.lanes)
        return np.concatenate(lanes)[: len(paths)]

    def _wins(self, setup: Setup, paths: NDArray[np.int64], rollouts: int) -> NDArray[np.float64]:
        return self._wins_in(self._sums(setup, paths, rollouts), rollouts)

    def _wins_in(self, sums: NDArray[np.int64], rollouts: int) -> NDArray[np.float64]:
        """A day that the party does not get through is the enemies' win."""
        wins = sums[:, WIN : WIN + 2].astype(float)
        if self.setup.trial.day:
            wins[:, 1] = rollouts - wins[:, 0]
        return wins

    def _chances(self, setup: Setup, paths: NDArray[np.int64]) -> NDArray[np.float64]:
        scores, counts, unsure = np.zeros(len(paths)), np.zeros(len(paths)), np.arange(len(paths))
        for before, total in zip((0, *ROLLOUTS), ROLLOUTS, strict=False):
            wins = self._wins(setup, paths[unsure], total - before)
            scores[unsure] += (total - before + wins[:, 0] - wins[:, 1]) / 2
            counts[unsure], edges = total, np.array(EDGES)
            doubts = abs((scores[unsure] / total)[:, np.newaxis] - edges) / np.sqrt(
                edges * (1 - edges) / total
            )
            unsure = unsure[doubts.min(axis=1, initial=np.inf) < IN_DOUBT]
        return scores / counts

    def prospects(self) -> SampledProspects:
        whole = self._sums(self.setup, np.arange(PATHS), 1)
        lengths = whole[:, ROUNDS] + (1 - whole[:, WIN] if self.setup.trial.day else 0)
        work = self.setup.fighters * float(np.mean(lengths**2)) * (10 if self.setup.trial.day else 1)
        count = int(np.clip(PATHS * SHORT / work, FEWEST_PATHS, PATHS)) // LANES * LANES
        lengths, wins = lengths[:count], self._wins_in(whole[:count], 1)
        endings, bands = (1 + wins[:, 0] - wins[:, 1]) / 2, np.zeros((lengths.max(), BANDS))
        fell, came_back = np.zeros((2, count, 2))
        for stage in range(1, len(bands) + 1):
            chances, going = endings.copy(), np.flatnonzero(lengths > stage)
            if len(going):
                chances[going] = self._chances(setup := self._branching(stage), going)
            bands[stage - 1] = np.bincount(band_of(chances, lengths <= stage), minlength=BANDS) / count
            for side in range(2):
                # Fresh rollouts, or those that made a side look behind would also make it lose.
                if len(behind := going[is_behind(chances[going], side) & (fell[going, side] == 0)]):
                    fell[behind, side] = 1
                    came_back[behind, side] = (
                        self._wins(setup, behind, FRESH_ROLLOUTS)[:, side] / FRESH_ROLLOUTS
                    )
        return SampledProspects(bands, fell.mean(axis=0), came_back.mean(axis=0), count, fell, came_back)
