"""The exact answer of a fight: the rules' own turn is played down every path, and equal states are merged.

Initiative is rolled once, so each order of turns is a Markov chain of its own, and they are solved in turn.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple, get_args, get_origin, is_typeddict

import numpy as np
from numpy.typing import NDArray

from tenagain.common.limits import COMBATANTS
from tenagain.dice.kernel_dice import new_workspace
from tenagain.dice.streams import STEP, mix
from tenagain.engine.exact.graph import ENDLESS, FOUND, NEEDS_ROOM, SIDES, Graph, explorer, flow, new_graph
from tenagain.engine.fight.field import NOBODY
from tenagain.engine.fight.loop import DAMAGE_TAKEN, ROUNDS
from tenagain.engine.formulas.faults import naming_faults
from tenagain.engine.formulas.machine import Program
from tenagain.engine.house.records import KEPT, Ledger, Turn
from tenagain.engine.reads import names_read
from tenagain.engine.records import Role, dtype_of, fields_of, role_in, word_at
from tenagain.engine.setup import Setup
from tenagain.engine.tally import Histogram, Tally

MOST_WORK_AT_ONCE = 2 * 10**9
"""One order of turns of three or more may take this much work.

A fight that is too large shows it in the first, and so soon.
"""
MOST_BYTES = 384 << 20
FIRST_STATES, TRANSITIONS_A_STATE = 1 << 10, 16


class TooManyWays(Exception):
    pass


class EndlessTurn(TooManyWays):
    """Free actions may follow each other for ever."""


class Opening(NamedTuple):
    """States in which a first round starts, with the chance of each."""

    states: NDArray[np.int32]
    chances: NDArray[np.float64]
    gains: NDArray[np.float64]
    """Scripts may gain these as the fight starts."""

    def times(self, chance: float) -> "Opening":
        return Opening(self.states, chance * self.chances, chance * self.gains)


class Solved(NamedTuple):
    """The fights that follow one order of turns. All is weighted by their chance."""

    sums: NDArray[np.float64]
    gains: NDArray[np.float64]
    lengths: NDArray[np.float64]
    states: NDArray[np.int32]
    """The fights end in these states."""
    outcomes: NDArray[np.int32]
    chances: NDArray[np.float64]
    starts: NDArray[np.float64]
    """This has the share of fights that start in each state of the solver's graph."""


def solve_fight(solver: "Solver", budget: int, halted: Callable[[], bool]) -> Tally:
    setup = solver.setup
    sums, histogram = np.zeros(setup.width), Histogram()
    opening = solver.opening(budget)
    sums[solver.gain_columns] += opening.gains
    for solved in solver.solve([opening], budget, halted):
        sums[: solver.width] += solved.sums
        sums[solver.gain_columns] += solved.gains
        sums[ROUNDS] += solved.lengths @ np.arange(1, len(solved.lengths) + 1)
        if (column := setup.distribution_column) == ROUNDS:
            histogram.add(1, solved.lengths)
        else:
            is_a_gain = solver.watched != NOBODY
            totals = solved.states[:, solver.watched_word] if is_a_gain else solved.outcomes[:, column]
            lowest = int(totals.min(initial=0))
            histogram.add(lowest, np.bincount(totals - lowest, solved.chances).astype(float))
    return exact_tally(sums, histogram, names_read(setup.trial.scene, solver.battles))


def exact_tally(sums: NDArray[np.float64], histogram: Histogram, reads: frozenset[str]) -> Tally:
    mass = histogram.weights.sum()
    if abs(mass - 1) > 1e-9:
        raise AssertionError(f"The chances of all fights add up to {mass}, not 1.")
    weights = np.trim_zeros(histogram.weights, "b") / mass
    return Tally(0, (sums / mass).tolist(), [], Histogram(histogram.lowest, weights), reads=reads)


class Solver:
    def __init__(self, setup: Setup, battle: Any, battles: Any) -> None:
        """`battles` is an array of one record of the type `battle`."""
        self.setup, self.battles = setup, battles
        field, house = battles[0]["field"], battles[0]["rules"]["house"]
        tallies = range(setup.width - house["tally_count"], setup.width)
        self.gain_columns = [*range(DAMAGE_TAKEN, DAMAGE_TAKEN + SIDES), *tallies]
        column = setup.distribution_column
        self.watched = self.gain_columns.index(column) if column in self.gain_columns else NOBODY
        self.max_rounds, self.fighters, self.width = (
            int(field[key]) for key in ("max_rounds", "count", "columns")
        )
        self.words, self.places = (
            battles.view(np.int64),
            _state_words(
                battle,
                self.fighters,
                int(house["keeping"]),
                bool(house["is_scripted"]),
                bool(house["has_ledger"]),
            ),
        )
        order = word_at(battle, "field", "state", "order")
        self.order_words = (self.places >= order) & (self.places < order + COMBATANTS)
        self.watched_word = self.places.tolist().index(word_at(battle, "field", "state", "watched_gain"))
        counters: Any = np.arange(1, len(self.places) + 1, dtype=np.uint64) * STEP
        self.factors = mix(counters)
        self.graph, self.work = self._new_graph(FIRST_STATES), 0

    def compile(self) -> None:
        with suppress(TooManyWays, OverflowError):  # solving it will tell that it is too large
            self.opening(0)
        self.graph.stages[0] = self.graph.first_transition[:2] = 0
        flow(self.graph, np.zeros((4, 1)), np.zeros(1), np.zeros(0), np.zeros(2))

    def _new_graph(self, states: int) -> Graph:
        words, gains = len(self.places), len(self.gain_columns)
        if states * (4 * (words + self.width) + 8 * gains + 12 * TRANSITIONS_A_STATE + 64) > MOST_BYTES:
            raise TooManyWays
        return new_graph(states, TRANSITIONS_A_STATE * states, words, self.width, gains)

    def opening(self, budget: int) -> Opening:
        """The opening starts from the battle as it stands."""
        before = self.words[self.places].astype(np.int32)[np.newaxis]
        count = self._explore(before, min(budget, MOST_WORK_AT_ONCE) // 2, opening=True)
        graph = self.graph
        return Opening(
            graph.states[graph.targets[: count - 1]], graph.chances[: count - 1].copy(), graph.gains[0].copy()
        )

    def solve(self, openings: list[Opening], budget: int, halted: Callable[[], bool]) -> Iterator[Solved]:
        states, chances, _ = (np.concatenate(every) for every in zip(*openings, strict=True))
        orders: dict[bytes, list[int]] = {}
        for number, order in enumerate(states[:, self.order_words]):
            orders.setdefault(order.tobytes(), []).append(number)
        allowance = min(budget // len(orders), budget if self.fighters == 2 else MOST_WORK_AT_ONCE)
        for number, alike in enumerate(orders.values()):
            if halted():
                raise CancelledError
            # Once the first order is paid for, the rest get more room, so that it is seldom paid in vain.
            count = self._explore(
                states[alike], min(4 * allowance, 2 * budget - self.work) if number else allowance
            )
            rounds = min(
                self.max_rounds, 1 + 2 * allowance // max(1, int(self.graph.first_transition[count]))
            )
            yield self._flow(chances[alike], count, rounds)

    def _explore(self, sources: NDArray[np.int32], budget: int, opening: bool = False) -> int:
        """Returns the number of states."""
        tables = self.setup.tables
        while True:
            graph, ending = self.graph, NEEDS_ROOM
            if len(sources) < len(graph.states):
                graph.slots[:], graph.states[: len(sources)], graph.latest_arrival[: len(sources)] = (
                    0,
                    sources,
                    -1,
                )
                with naming_faults(self.setup.formulas, workspace := new_workspace()):
                    ending, count, work = explorer(self.setup.trial.fight)(
                        workspace, tables.guide, tables.rows, self.battles, self.words, self.places,
                        self.factors, graph, opening, budget, len(sources), self.watched,
                    )  # fmt: skip
            if ending == FOUND:
                self.work += work
                return int(count)
            if ending != NEEDS_ROOM:
                raise TooManyWays
            states = len(graph.states)
            del graph, self.graph  # or both would be in memory at once
            self.graph = self._new_graph(states * (8 if states < 1 << 16 else 2))

    def _flow(self, starts: NDArray[np.float64], count: int, rounds: int) -> Solved:
        """`rounds` is as many as can be afforded."""
        shares, lengths, sums, gains = (
            np.zeros((4, count)),
            np.zeros(rounds),
            np.zeros(self.width),
            np.zeros(len(self.gain_columns)),
        )
        chance = starts.sum()
        shares[2, : len(starts)] = starts / chance
        played = flow(self.graph, shares, lengths, sums, gains)
        if played == ENDLESS:
            raise EndlessTurn
        if played == rounds < self.max_rounds:
            raise TooManyWays
        ends = np.flatnonzero(shares[3])
        graph = self.graph
        return Solved(
            chance * sums,
            chance * gains,
            chance * lengths,
            graph.states[ends],
            graph.outcomes[ends],
            chance * shares[3, ends],
            np.pad(starts, (0, count - len(starts))),
        )


@lru_cache(maxsize=64)
def _state_words(
    battle: Any, fighters: int, keeping: int, is_scripted: bool, has_ledger: bool
) -> NDArray[np.uint32]:
    positions = np.arange(dtype_of(battle).itemsize // 8).view(dtype_of(battle))[0]
    used = {COMBATANTS: fighters, KEPT: keeping}
    unused = (Program, *[Turn] * (not is_scripted), *[Ledger] * (not has_ledger))
    return np.array([*_words_of(battle, positions, used, unused, False)], np.uint32)


def _words_of(
    kind: Any, positions: Any, used: dict[int, int], unused: tuple[Any, ...], is_state: bool
) -> Iterator[int]:
    """`used` says how much of a list with each capacity is in use. `unused` types are left out."""
    if is_typeddict(kind):
        for name, (inner, marks) in fields_of(kind).items():
            if role_in(marks) in (None, Role.STATE) and inner not in unused:
                yield from _words_of(inner, positions[name], used, unused, is_state or bool(role_in(marks)))
    elif get_origin(kind) is list:
        if is_state or _holds_state(get_args(kind)[0]):
            for item in positions[: used.get(len(positions))]:
                yield from _words_of(get_args(kind)[0], item, used, unused, is_state)
    elif is_state:
        yield int(positions)


def _holds_state(kind: Any) -> bool:
    return is_typeddict(kind) and any(Role.STATE in marks for _, marks in fields_of(kind).values())
