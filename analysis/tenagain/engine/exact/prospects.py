"""How the win chance moves from round to round, in a fight that is solved exactly."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tenagain.engine.exact.fight import Solved
from tenagain.engine.exact.graph import BETWEEN_ROUNDS, MID_ROUND, NEGLIGIBLE, OVER, Graph
from tenagain.engine.exact.solving import solver_for
from tenagain.engine.fight.loop import WIN
from tenagain.engine.setup import Setup

DECIDED, BEHIND = 0.9, 0.25
EDGES = (1 - DECIDED, BEHIND, 1 - BEHIND, DECIDED)
BANDS = len(EDGES) + 2
"""The first side is past 90% in the first band, and below 10% in the last but one. The last has draws."""
_HAIR = 1e-9


def band_of(chances: NDArray[np.float64], is_over: Any) -> NDArray[np.int64]:
    """`chances` are the first side's, with a draw as half. One that is just on an edge has not passed it."""
    lead = chances - 0.5
    passed = (abs(lead) > 0.5 - BEHIND + _HAIR).astype(int) + (abs(lead) > DECIDED - 0.5 + _HAIR)
    return np.where(is_over & (passed == 0), BANDS - 1, 2 - np.sign(lead).astype(int) * passed)


def is_behind(chances: NDArray[np.float64], side: int) -> NDArray[np.bool_]:
    return (1 - chances if side else chances) < BEHIND - _HAIR


@dataclass
class Prospects:
    """All are shares of the fights."""

    bands: NDArray[np.float64]
    """It has a row for the end of each round."""
    fell: NDArray[np.float64] = field(default_factory=lambda: np.zeros(2))
    came_back: NDArray[np.float64] = field(default_factory=lambda: np.zeros(2))
    """These two are for each side: it was behind at the end of some round, and it then won."""


def exact_prospects(setup: Setup, budget: int, halted: Callable[[], bool]) -> Prospects:
    found = Prospects(np.zeros((int(setup.new_scene()[0]["field"]["max_rounds"]), BANDS)))
    for share, patch in setup.mix:
        solver = solver_for(replace(setup, mix=((1.0, patch),)), halted)
        for solved in solver.solve([solver.opening(budget).times(share)], budget, halted):
            _Rounds(solver.graph, solved).add_to(found)
    return found


class _Rounds:
    """The fights that follow one order of turns, a round at a time."""

    def __init__(self, graph: Graph, solved: Solved) -> None:
        from scipy.sparse import csr_array

        count, stop = len(solved.starts), graph.first_transition[len(solved.starts)]
        moves = graph.chances[:stop], graph.targets[:stop], graph.first_transition[: count + 1]
        self.moves, self.starts = csr_array(moves, shape=(count, count)), solved.starts
        self.is_mid, self.is_between, self.is_over = (
            graph.stages[:count] == stage for stage in (MID_ROUND, BETWEEN_ROUNDS, OVER)
        )
        self.wins = graph.outcomes[:count, WIN : WIN + 2].astype(float)
        self.rounds = len(np.trim_zeros(solved.lengths, "b"))

    def _wins_after_each_round(self) -> list[NDArray[np.float64]]:
        """Returns both sides' win chances from each state between rounds. After the last, they have none."""
        found, wins = [self.wins[self.is_between]], self.wins.copy()
        for _ in range(self.rounds - 1):
            wins[self.is_between], change = found[-1], 1.0
            while change > NEGLIGIBLE:
                ahead = self.moves @ wins
                change = abs(ahead[self.is_mid] - wins[self.is_mid]).max(initial=0)
                wins[self.is_mid] = ahead[self.is_mid]
            found.append(ahead[self.is_between])
        return found[::-1]

    def _played(self, shares: NDArray[np.float64]) -> NDArray[np.float64]:
        """Returns where these shares of the fights stand after one more round."""
        stopped, moving = shares * self.is_over[:, np.newaxis], shares
        while moving.sum() > NEGLIGIBLE:
            moving = self.moves.T @ moving
            stopped += moving * ~self.is_mid[:, np.newaxis]
            moving *= self.is_mid[:, np.newaxis]
        return np.asarray(stopped)

    def add_to(self, found: Prospects) -> None:
        """The columns of `shares` have all fights, and those in which each side has not yet been behind."""
        shares, wins = np.tile(self.starts[:, np.newaxis], 3), self.wins.copy()
        for number, between in enumerate(self._wins_after_each_round()):
            shares, wins[self.is_between] = self._played(shares), between
            chances, is_last = (1 + wins[:, 0] - wins[:, 1]) / 2, number == self.rounds - 1
            bands = np.bincount(band_of(chances, self.is_over | is_last), shares[:, 0], BANDS)
            found.bands[number : None if is_last else number + 1] += bands
            for side in range(2):
                behind = self.is_between & is_behind(chances, side)
                found.fell[side] += shares[behind, 1 + side].sum()
                found.came_back[side] += shares[behind, 1 + side] @ wins[behind, side]
                shares[behind, 1 + side] = 0
