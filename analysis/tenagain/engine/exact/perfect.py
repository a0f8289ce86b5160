"""Perfect play: each choice is a branch of the exact fight, and the best is found by value iteration."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tenagain.dice.kernel_dice import new_workspace
from tenagain.dice.paths import MOST_DRAWS
from tenagain.engine.exact.fight import MOST_BYTES, MOST_WORK_AT_ONCE, Opening, Solved, Solver, TooManyWays
from tenagain.engine.exact.game_tree import (
    EDGES,
    EXPLORED,
    STATES,
    WORK,
    Tree,
    follow_choices,
    pack_state,
    tree_explorer,
    weigh_choices,
)
from tenagain.engine.exact.graph import OVER, Graph, flow, new_graph
from tenagain.engine.fight.loop import WIN
from tenagain.engine.formulas.faults import naming_faults
from tenagain.engine.setup import Setup

MOST_STATES = 1 << 21
WORK_BETWEEN_LOOKS = 20_000_000
ORDERS = 3
"""All orders of turns are solved at once. Three or more fighters get the work of this many."""
CONVERGED, AGREED, MOST_RESTARTS = 1e-13, 1e-9, 20


class PerfectSolver(Solver):
    """Once the choices are made, the fight is a graph like any other."""

    def __init__(self, setup: Setup, battle: Any, battles: Any, halted: Callable[[], bool] = bool) -> None:
        super().__init__(setup, battle, battles)
        self.halted = halted

    def opening(self, budget: int) -> Opening:
        budget = budget if self.fighters == 2 else min(budget, ORDERS * MOST_WORK_AT_ONCE)
        tree = self._explored(budget)._replace(packed=np.empty(0, np.uint8), slots=np.empty(0, np.int32))
        graph = self.graph = _followed(tree, self._answers(tree, budget))
        self.watched_word, stop = 0, graph.first_transition[1]
        return Opening(graph.targets[:stop], graph.chances[:stop], graph.gains[0])

    def solve(self, openings: list[Opening], budget: int, halted: Callable[[], bool]) -> Iterator[Solved]:
        count, (opening,) = len(self.graph.states), openings
        rounds = min(self.max_rounds, 1 + 2 * budget // int(self.graph.first_transition[count]))
        yield self._flow(np.bincount(opening.states, opening.chances).astype(float), count, rounds)

    def compile(self) -> None:
        """The battle as it stands before a fight is one state, which leads nowhere."""
        tree = self._new_tree()
        self._explore_until(tree, 0, 0)
        tree.counts[STATES] = 1
        self._answers(tree, 1 << 20)
        flow(_followed(tree, np.zeros(1, np.int8)), np.zeros((4, 1)), np.zeros(1), np.zeros(0), np.zeros(2))

    def _new_tree(self) -> Tree:
        """Each part has its share of the memory allowed. Pages that are never touched cost none."""

        def room(share: float, kind: Any, *row: int) -> Any:
            return np.zeros((int(share * MOST_BYTES / np.dtype(kind).itemsize / np.prod(row)), *row), kind)

        gains, chances = room(0.16, float, len(self.gain_columns)), room(0.2, float)
        by_state = ("first_byte", "first_node", "first_edge", "endings", "latest_arrival")
        return Tree(
            counts=np.zeros(WORK + 1, np.int64), packed=room(0.2, np.uint8),
            stages=np.zeros(MOST_STATES, np.int8), slots=np.zeros(2 * MOST_STATES, np.int32),
            outcomes=room(0.07, np.int32, self.width + 1), gains=gains,
            choosers=np.zeros(len(gains), np.int8),
            sources=np.zeros(len(chances), np.int32),
            targets=np.zeros(len(chances), np.int32), chances=chances,
            **{name: np.zeros(MOST_STATES, np.int32) for name in by_state},
        )  # fmt: skip

    def _explored(self, budget: int) -> Tree:
        tree = self._new_tree()
        pack_state(tree, 0, self.words[self.places])
        counts, counts[STATES] = tree.counts, 1
        while counts[EXPLORED] < counts[STATES]:
            self._stop_if_halted()
            has_room = self._explore_until(tree, counts[WORK] + WORK_BETWEEN_LOOKS, budget)
            found_so_far = counts[STATES] / max(1, counts[EXPLORED])  # at this rate, those may be too many
            if (
                not has_room
                or counts[WORK] * found_so_far > budget
                or counts[EDGES] * found_so_far > len(tree.targets)
            ):
                raise TooManyWays
        return tree

    def _stop_if_halted(self) -> None:
        if self.halted():
            raise CancelledError

    def _explore_until(self, tree: Tree, pause: int, budget: int) -> bool:
        tables, at_hand = self.setup.tables, new_graph(2, 0, len(self.places), self.width, 0)
        with naming_faults(self.setup.formulas, workspace := new_workspace()):
            return bool(
                tree_explorer(self.setup.trial.fight)(
                    workspace, tables.guide, tables.rows, self.battles, self.words, self.places, self.factors,
                    tree, at_hand, np.zeros(MOST_DRAWS, np.int64), int(pause), budget, self.watched,
                    self.watched_word,
                )
            )  # fmt: skip

    def _answers(self, tree: Tree, budget: int) -> NDArray[np.int8]:
        """Returns the best answer at each fork. A fight that never ends is a draw.

        A fighter who can wait may hold on to a value that waiting never earns. So the answers are then
        weighed afresh as they stand, and the search goes on from there until both agree.
        """
        count = tree.counts[STATES]
        outcomes = tree.outcomes[tree.endings[:count], WIN : WIN + 2]
        at_the_end = np.where(tree.stages[:count] == OVER, outcomes[:, 0] - outcomes[:, 1], 0.0)
        answers, worth = np.zeros(len(tree.choosers), np.int8), _room_for_a_step(tree)
        sweeps = iter(range(budget // (tree.counts[EDGES] + 1000)))

        def iterated(values: NDArray[np.float64], may_change: bool) -> NDArray[np.float64]:
            for _ in sweeps:
                self._stop_if_halted()
                if weigh_choices(tree, values, answers, worth, may_change) < CONVERGED:
                    return values
            raise TooManyWays

        earned = at_the_end.copy()
        for _ in range(MOST_RESTARTS):
            hoped, earned = iterated(earned, True), iterated(at_the_end.copy(), False)
            if abs(hoped - earned).max() < AGREED:
                return answers
        raise TooManyWays


def _room_for_a_step(tree: Tree) -> NDArray[np.float64]:
    return np.zeros(1 + np.diff(tree.first_node[: tree.counts[STATES] + 1]).max())


def _followed(tree: Tree, answers: NDArray[np.int8]) -> Graph:
    """Its `states` have only the watched gain."""
    order, numbers = np.zeros((2, tree.counts[STATES]), np.int32)
    graph = new_graph(1, tree.counts[EDGES], 1, 1, 1)._replace(
        gains=np.zeros((len(order), tree.gains.shape[1])), first_transition=np.zeros(len(order) + 1, np.int64)
    )
    order = order[: follow_choices(tree, answers, _room_for_a_step(tree), order, numbers, graph)]
    rows = tree.endings[order]
    return graph._replace(
        states=tree.outcomes[rows, -1:], stages=tree.stages[order], outcomes=tree.outcomes[rows, :-1]
    )
