"""An exact fight's kernels: one finds every state and transition, and one lets chance flow through them."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from tenagain.common import limits
from tenagain.dice.kernel_dice import EXHAUSTIVE, KernelDice
from tenagain.dice.paths import start_path, turn_path
from tenagain.dice.rule import clear, rule
from tenagain.dice.streams import mix, new_stream
from tenagain.engine.compiler import Kernel
from tenagain.engine.fight.field import fighter_at, is_over
from tenagain.engine.fight.loop import finish, is_between_rounds, settle_order, start, step
from tenagain.engine.fight.rules import FightRules

MID_ROUND, BETWEEN_ROUNDS, OVER = range(3)
FOUND, NEEDS_ROOM, TOO_MUCH_WORK = range(3)
SIDES = 2
ENDLESS = -1
NEGLIGIBLE = 1e-15
"""Rounds are followed until no more than this share of fights is still going."""


class Graph(NamedTuple):
    """A row for each state, and then one for each transition, sorted by the state that it leaves."""

    states: Any
    """The words of the battle that are state."""
    stages: Any
    outcomes: Any
    """Each state has the outcome, with no tallies, of a fight that ended there."""
    gains: Any
    """The means that the next step adds: to the damage that each side takes, and to each script's tally."""
    first_transition: Any
    latest_arrival: Any
    """The last transition that led there."""
    slots: Any
    """A hash table of the states' numbers, from 1 up."""
    targets: Any
    chances: Any


def new_graph(states: int, transitions: int, words: int, width: int, gains: int) -> Graph:
    """`states` is a power of two."""
    return Graph(
        np.empty((states, words), np.int32), np.empty(states, np.int8), np.empty((states, width), np.int32),
        np.empty((states, gains)), np.empty(states + 1, np.int64), np.empty(states, np.int64),
        np.empty(2 * states, np.int32), np.empty(transitions, np.int32), np.empty(transitions),
    )  # fmt: skip


@cache
def explorer(rules: FightRules) -> Kernel:
    def explore(
        workspace: Any, guide: Any, rows: Any, battles: Any, words: Any, places: Any, factors: Any,
        graph: Graph, opening: bool, budget: int, sources: int, watched: int,
    ) -> Any:  # fmt: skip
        """Finds all that follows from the first `sources` states. With `opening`, only the states in which a
        first round starts. The `watched` one of the gains, if there is one, is kept as part of the state.

        `words` is the battle's memory, and `places` says where its state lies. Returns how it went, the
        number of states, and the work done. Work is counted, not timed, so that every machine agrees on it.
        """
        dice = KernelDice(EXHAUSTIVE, new_stream(), workspace[0], guide, rows)
        return _explore(
            dice, battles[0], rules, words, places, factors, graph, opening, budget, sources, watched
        )

    return Kernel(explore)


@rule
def _explore(
    dice: Any, battle: Any, rules: FightRules, words: Any, places: Any, factors: Any, graph: Graph,
    opening: bool, budget: int, sources: int, watched: int,
) -> Any:  # fmt: skip
    path, source, count, transitions, work = dice.workspace["path"], 0, sources, 0, 0
    while source < count:
        graph.first_transition[source] = transitions
        enter(dice, battle, rules, words, places, graph, source)
        is_too_late = battle["rules"]["house"]["round"] > battle["field"]["max_rounds"]
        path["length"] = 0
        path["finished"] = source > 0 if opening else graph.stages[source] == OVER or is_too_late
        while not path["finished"]:
            if count == len(graph.states) or transitions == len(graph.targets):
                return NEEDS_ROOM, count, work
            start_path(path)
            move_on(dice, battle, rules, opening)
            collect_gains(battle, graph.gains[source], path["chance"], watched)
            target = _number_of(graph, count, take_back(words, places, factors, graph, source, count))
            if target == count:
                graph.latest_arrival[count], count = -1, count + 1
            if graph.latest_arrival[target] < graph.first_transition[source]:
                graph.targets[transitions], graph.chances[transitions] = target, 0.0
                graph.latest_arrival[target], transitions = transitions, transitions + 1
            graph.chances[graph.latest_arrival[target]] += path["chance"]
            work += work_of_path(len(places), path["drawn"])
            if work > budget:
                return TOO_MUCH_WORK, count, work
            turn_path(path)
        source += 1
        if not opening and work // source * count > budget:  # at this rate, those already found would pass it
            return TOO_MUCH_WORK, count, work
    graph.first_transition[count] = transitions
    return FOUND, count, work


@rule
def move_on(dice: Any, battle: Any, rules: FightRules, opening: bool) -> None:
    if opening:
        start(dice, battle, rules)
        if not battle["rules"]["house"]["initiative_every_round"]:
            settle_order(dice, battle, rules)
    else:
        step(dice, battle, rules)


@rule
def work_of_path(words: int, draws: int) -> int:
    """Work is counted in about nanoseconds."""
    return 20 + words + 20 * draws


@rule
def enter(
    dice: Any, battle: Any, rules: FightRules, words: Any, places: Any, graph: Graph, number: int
) -> None:
    """Puts the battle in a state, and notes how it stands there."""
    state, outcome = graph.states[number], graph.outcomes[number]
    for column in range(len(places)):
        words[places[column]] = state[column]
    for column in range(len(graph.gains[number])):
        graph.gains[number, column] = 0.0
    if is_over(battle):
        graph.stages[number] = OVER
    else:
        graph.stages[number] = BETWEEN_ROUNDS if is_between_rounds(battle) else MID_ROUND
    for column in range(len(outcome)):
        outcome[column] = 0
    clear(battle["field"]["tallies"])
    finish(dice, battle, outcome, rules)


@rule
def collect_gains(battle: Any, gains: Any, chance: float, watched: int) -> None:
    for index in range(battle["field"]["count"]):
        fighter = fighter_at(battle, index)
        gains[np.uint64(fighter["slot"]["side"])] += chance * fighter["tallies"]["damage_taken"]
        if fighter["slot"]["side"] == watched:
            battle["field"]["state"]["watched_gain"] += fighter["tallies"]["damage_taken"]
        clear(fighter["tallies"])
    house = battle["rules"]["house"]
    for number in range(house["tally_count"]):
        gains[np.uint64(SIDES + number)] += chance * house["tallies"][number]
        if SIDES + number == watched:
            battle["field"]["state"]["watched_gain"] += house["tallies"][number]
        house["tallies"][number] = 0
    house["program"]["work"] = 0


@rule
def take_back(words: Any, places: Any, factors: Any, graph: Graph, source: int, free: int) -> Any:
    """Moves the battle's state to the `free` row, and puts it back in that of `source`. Returns its hash."""
    before, after, digest = graph.states[source], graph.states[free], np.uint64(0)
    for column in range(len(places)):
        word, words[places[column]] = words[places[column]], before[column]
        after[column] = word
        digest += np.uint64(word & 0xFFFFFFFF) * factors[column]
    return mix(digest)


@rule
def _number_of(graph: Graph, free: int, digest: Any) -> Any:
    """Returns the number of the state in the `free` row: an earlier row's, if one is equal."""
    last = len(graph.slots) - 1
    slot = np.int64(digest >> np.uint64(32)) & last
    while graph.slots[slot]:
        known, new, difference = graph.states[graph.slots[slot]], graph.states[free], 0
        for column in range(len(new)):
            difference |= known[column] ^ new[column]
        if difference == 0:
            return np.int64(graph.slots[slot])
        slot = (slot + 1) & last
    graph.slots[slot] = free
    return free


def _flow(graph: Graph, shares: Any, lengths: Any, sums: Any, gains: Any) -> Any:
    """Plays round after round, on all fights at once. Returns the number of rounds that it took, or ENDLESS.

    `shares` has four rows, with a place for each state. The third holds the share that starts in each, and
    the fourth gets the share that ends there. `lengths` has one for each round allowed, and gets the share of
    fights that end in it. `sums` and `gains` get the means.
    """
    moving, moved, waiting, ended = shares[0], shares[1], shares[2], shares[3]
    going, rounds = 1.0, 0
    while rounds < len(lengths) and going > NEGLIGIBLE:
        moving, waiting, going, steps, under_way = waiting, moving, 0.0, 0, 1.0
        while under_way > (NEGLIGIBLE if steps > limits.COMBATANTS else 0):  # free actions may recur
            if steps > limits.TURN_WORK:
                return ENDLESS
            under_way = 0.0
            for state in range(len(moving)):
                share, moving[state] = moving[state], 0.0
                if share == 0:
                    continue
                if graph.stages[state] == OVER:
                    ended[state] += share
                    lengths[rounds] += share
                elif graph.stages[state] == BETWEEN_ROUNDS and steps > 0:
                    waiting[state] += share
                    going += share
                else:
                    under_way += share
                    for column in range(len(gains)):
                        gains[column] += share * graph.gains[state, column]
                    for one in range(graph.first_transition[state], graph.first_transition[state + 1]):
                        moved[np.uint32(graph.targets[np.uint64(one)])] += (
                            share * graph.chances[np.uint64(one)]
                        )
            moving, moved, steps = moved, moving, steps + 1
        moving[:] = 0.0
        rounds += 1
    out_of_time = 1.0 if rounds == len(lengths) else 0.0
    lengths[rounds - 1] += out_of_time * going
    for state in range(len(ended)):
        ended[state] += out_of_time * waiting[state]
        for column in range(len(sums)):
            sums[column] += ended[state] * graph.outcomes[state, column]
    return rounds


flow = Kernel(_flow)
