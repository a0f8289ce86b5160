"""The exact answer of a day: each fight is solved from every state that the party can reach it in."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tenagain.dice.narrated import SILENT
from tenagain.engine.exact.fight import Opening, Solver, TooManyWays, exact_tally
from tenagain.engine.fight.day import conclude, prepare
from tenagain.engine.fight.field import NOBODY
from tenagain.engine.fight.loop import DRAW, TIMEOUT, WIN
from tenagain.engine.reads import names_read
from tenagain.engine.records import word_at
from tenagain.engine.setup import Setup
from tenagain.engine.tally import Histogram, Tally
from tenagain.engine.views import as_plain_python

WORK_A_CARRY = 300_000
"""Carrying one of the party to the next fight costs this much work.

The rules between two fights run as plain Python.
"""


def solve_day(setup: Setup, budget: int, halted: Callable[[], bool]) -> Tally:
    return _Day(setup, budget, halted).solve()


class _Day:
    def __init__(self, setup: Setup, budget: int, halted: Callable[[], bool]) -> None:
        self.setup, self.budget, self.halted, self.battle = setup, budget, halted, setup.trial.battle
        self.memory = setup.new_scene()
        self.day = as_plain_python(self.memory)[0]
        self.party = self.day["battles"][0]["field"]["sides"][0]["stop"]
        self.sums, self.histogram = np.zeros(setup.width), Histogram()

    def solve(self) -> Tally:
        arrivals: Iterator[tuple[float, int]] = iter([(1.0, 0)])
        for number in range(self.day["count"]):
            solver = Solver(self.setup, self.battle, self.memory["battles"][0, number : number + 1])
            if not (openings := self._openings(solver, number, arrivals)):
                break
            arrivals = self._survivors(solver, number, self._endings(solver, openings))
        for _ in arrivals:
            raise AssertionError("The last fight ends the day.")
        return exact_tally(self.sums, self.histogram, names_read(self.setup.trial.scene, self.memory))

    def _spend(self, work: int) -> None:
        self.budget -= work
        if self.budget < 0:
            raise TooManyWays

    def _openings(self, solver: Solver, number: int, arrivals: Iterator[tuple[float, int]]) -> list[Opening]:
        """Each arrival leaves the last battle in its state, and gives its chance and watched gain."""
        found: dict[bytes, Opening] = {}
        first, stop = (word_at(self.battle, "fighters", index) for index in (0, self.party))
        chances: dict[bytes, float] = {}
        for chance, damage in arrivals:
            solver.words[solver.places], outcome = 0, [0] * self.setup.width
            solver.words[solver.places[solver.watched_word]] = damage
            prepare(SILENT, self.day, number, outcome, self.setup.trial.day)
            self.sums += chance * np.array(outcome)
            key = solver.words[first:stop].tobytes() + solver.words[solver.places].tobytes()
            if key not in found:
                found[key] = solver.opening(self.budget)
            chances[key] = chances.get(key, 0) + chance
        openings = [one.times(chances[key]) for key, one in found.items()]
        for opening in openings:
            self.sums[solver.gain_columns] += opening.gains
        return openings

    def _endings(self, solver: Solver, openings: list[Opening]) -> list[tuple[NDArray[np.int32], float]]:
        """One state for each way in which the fight and the party can end, with its chance."""
        stop = word_at(self.battle, "fighters", self.party)
        kept, goals = (
            word_at(self.battle, "rules", "house", "kept"),
            word_at(self.battle, "field", "state", "goals_met"),
        )
        lasting = (solver.places >= kept) & (solver.places < stop) | (solver.places == goals)
        away = [word_at(self.battle, "fighters", index, "state", "away") for index in range(solver.fighters)]
        lasting |= np.isin(solver.places, away)
        lasting[solver.watched_word] = True
        lasting |= bool(solver.battles[0]["field"]["ask_count"])  # an ask may read anything
        endings: dict[bytes, list[Any]] = {}
        for solved in solver.solve(openings, self.budget, self.halted):
            self.sums[solver.gain_columns] += solved.gains
            keys = np.column_stack([solved.states[:, lasting], solved.outcomes[:, [WIN, DRAW, TIMEOUT]]])
            for key, state, chance in zip(keys, solved.states, solved.chances.tolist(), strict=True):
                endings.setdefault(key.tobytes(), [state.copy(), 0.0])[1] += chance
        self._spend(solver.work // 2 + WORK_A_CARRY * self.party * len(endings))
        return [(state, chance) for state, chance in endings.values()]

    def _survivors(
        self, solver: Solver, number: int, endings: list[tuple[NDArray[np.int32], float]]
    ) -> Iterator[tuple[float, int]]:
        trial = self.setup.trial
        for state, chance in endings:
            solver.words[solver.places], outcome = state, [0] * self.setup.width
            goes_on = conclude(SILENT, self.day, number, outcome, trial.fight, trial.day)
            self.sums += chance * np.array(outcome)
            damage = int(state[solver.watched_word])
            if goes_on:
                yield chance, damage
            else:
                result = outcome[self.setup.distribution_column] if solver.watched == NOBODY else damage
                self.histogram.add(int(result), np.array([chance]))
