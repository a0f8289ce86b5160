"""The exact answer of a fight: the rules' own turn is played down every path, and equal states are merged.

Initiative is rolled once, so each order of turns is a Markov chain of its own, and they are solved in turn.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from functools import lru_cache
from typing import Any, get_args, get_origin, is_typeddict

import numpy as np
from numpy.typing import NDArray

from tenagain.dice.kernel_dice import new_workspace
from tenagain.dice.streams import STEP, mix
from tenagain.engine.fight.graph import FOUND, NEEDS_ROOM, Graph, explorer, flow, new_graph
from tenagain.engine.fight.loop import DAMAGE_TAKEN, ROUNDS
from tenagain.engine.formulas.faults import naming_faults
from tenagain.engine.formulas.machine import Program
from tenagain.engine.house.steps import USES
from tenagain.engine.records import Role, dtype_of, fields_of, role_in
from tenagain.engine.setup import Setup
from tenagain.engine.tally import Histogram, Tally
from tenagain.limits import COMBATANTS

MOST_WORK_AT_ONCE = 2 * 10**9
"""For one order of turns of three or more. A fight that is too large shows it in the first, and so soon."""
MOST_BYTES = 384 << 20
FIRST_STATES, TRANSITIONS_A_STATE = 1 << 10, 16


class _TooLarge(Exception):
    pass


def solve_fight(setup: Setup, budget: int, halted: Callable[[], bool] = bool) -> Tally | None:
    """None if it would take more work than the `budget`, or too much memory."""
    try:
        return _Solver(setup).solve(budget, halted)
    except (_TooLarge, OverflowError):  # the second is a turn of too many draws
        return None


def compile_solver(setup: Setup) -> None:
    solve_fight(setup, 0)
    solver = _Solver(setup)
    solver.graph.stages[0] = solver.graph.first_transition[:2] = 0
    flow(solver.graph, np.zeros((4, 1)), np.zeros(1), np.zeros(0), np.zeros(2))


class _Solver:
    def __init__(self, setup: Setup) -> None:
        self.setup, self.battles = setup, setup.new_scene()
        field, house = self.battles[0]["field"], self.battles[0]["rules"]["house"]
        self.max_rounds = int(field["max_rounds"])
        self.places = _state_words(setup.trial.scene, int(field["count"]), int(house["uses"]))
        counters: Any = np.arange(1, len(self.places) + 1, dtype=np.uint64) * STEP
        self.factors = mix(counters)
        self.graph = self._new_graph(FIRST_STATES)

    def _new_graph(self, states: int) -> Graph:
        if states * (4 * (len(self.places) + self.setup.width) + 12 * TRANSITIONS_A_STATE + 80) > MOST_BYTES:
            raise _TooLarge
        return new_graph(states, TRANSITIONS_A_STATE * states, len(self.places), self.setup.width)

    def solve(self, budget: int, halted: Callable[[], bool]) -> Tally:
        count, _ = self._explore(None, min(budget, MOST_WORK_AT_ONCE) // 2)
        openings = self.graph.states[self.graph.targets[: count - 1]], self.graph.chances[: count - 1].copy()
        at_once = budget if self.setup.fighters == 2 else MOST_WORK_AT_ONCE
        allowance, left = min(budget // (count - 1), at_once), 2 * budget
        sums, lengths = np.zeros(self.setup.width), np.zeros(self.max_rounds)
        for number, (state, chance) in enumerate(zip(*openings, strict=True)):
            if halted():
                raise CancelledError
            # Once the first order is paid for, the rest get more room, so that it is seldom paid in vain.
            count, work = self._explore(state, min(4 * allowance, left) if number else allowance)
            transitions = int(self.graph.first_transition[count])
            rounds = min(self.max_rounds, 1 + 2 * allowance // transitions)
            means, ends = self._flow(count, rounds)
            sums += chance * means
            lengths[: len(ends)] += chance * ends
            left -= work
        mass = lengths.sum()
        if abs(mass - 1) > 1e-9:
            raise AssertionError(f"The chances of all fights add up to {mass}, not 1.")
        sums[ROUNDS] = lengths @ np.arange(1, len(lengths) + 1)
        return Tally(0, (sums / mass).tolist(), [], Histogram(1, np.trim_zeros(lengths, "b") / mass))

    def _explore(self, state: NDArray[np.int32] | None, budget: int) -> tuple[int, int]:
        """From this state, or else the opening. Returns the number of states, and the work done."""
        tables, words = self.setup.tables, self.battles.view(np.int64)
        while True:
            graph = self.graph
            graph.slots[:], graph.states[0], graph.latest_arrival[0] = 0, 0 if state is None else state, -1
            with naming_faults(self.setup.formulas, workspace := new_workspace()):
                ending, count, work = explorer(self.setup.trial.fight)(
                    workspace, tables.guide, tables.rows, self.battles, words, self.places, self.factors,
                    graph, state is None, budget,
                )  # fmt: skip
            if ending == FOUND:
                return count, work
            if ending != NEEDS_ROOM:
                raise _TooLarge
            states = len(graph.states)
            del graph, self.graph  # or both would be in memory at once
            self.graph = self._new_graph(states * (8 if states < 1 << 16 else 2))

    def _flow(self, count: int, rounds: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The mean outcome and the chance of each length. `rounds` is as many as can be afforded."""
        means, lengths, damage = np.zeros(self.setup.width), np.zeros(rounds), np.zeros(2)
        if flow(self.graph, np.zeros((4, count)), lengths, means, damage) == rounds < self.max_rounds:
            raise _TooLarge
        means[DAMAGE_TAKEN : DAMAGE_TAKEN + 2] = damage
        return means, lengths


@lru_cache(maxsize=64)
def _state_words(battle: Any, fighters: int, uses: int) -> NDArray[np.uint32]:
    positions = np.arange(dtype_of(battle).itemsize // 8).view(dtype_of(battle))[0]
    return np.array([*_words_of(battle, positions, {COMBATANTS: fighters, USES: uses}, False)], np.uint32)


def _words_of(kind: Any, positions: Any, used: dict[int, int], is_state: bool) -> Iterator[int]:
    """`used` says how much of a list with each capacity is in use."""
    if is_typeddict(kind):
        for name, (inner, marks) in fields_of(kind).items():
            if role_in(marks) in (None, Role.STATE) and inner is not Program:
                yield from _words_of(inner, positions[name], used, is_state or bool(role_in(marks)))
    elif get_origin(kind) is list:
        if is_state or is_typeddict(get_args(kind)[0]):
            for item in positions[: used.get(len(positions))]:
                yield from _words_of(get_args(kind)[0], item, used, is_state)
    elif is_state:
        yield int(positions)
