"""The kernels of perfect play. One finds every state, one weighs the choices, and one follows the best.

A step of the fight is a small tree. Its nodes are the state that it starts from, and the two branches of each
yes or no in it. An edge leads from a node, by chance, to a new state or to such a fork.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from tenagain.dice.kernel_dice import EXHAUSTIVE, KernelDice
from tenagain.dice.paths import THE_DICE, start_path, turn_path
from tenagain.dice.rule import rule
from tenagain.dice.streams import new_stream
from tenagain.engine.compiler import Kernel
from tenagain.engine.exact.graph import (
    MID_ROUND,
    OVER,
    Graph,
    collect_gains,
    enter,
    move_on,
    take_back,
    work_of_path,
)
from tenagain.engine.fight.rules import FightRules

EXPLORED, STATES, NODES, EDGES, ENDINGS, WORK = range(6)
"""These are the places in a tree's `counts`."""
NO_BETTER = 1e-11
"""A choice is changed only for one that gains more than this."""


class Tree(NamedTuple):
    counts: Any
    packed: Any
    """This has the words of each state, as few bytes each. A million states would not fit otherwise."""
    first_byte: Any
    first_node: Any
    first_edge: Any
    stages: Any
    endings: Any
    """A state between rounds, or at the end, has this row of the `outcomes`."""
    latest_arrival: Any
    slots: Any
    outcomes: Any
    """The last column has the watched gain."""
    gains: Any
    choosers: Any
    """These two have a row for each node. A fork goes by the number of its first branch."""
    sources: Any
    targets: Any
    """An edge to the fork `n` has `~n` here."""
    chances: Any


@cache
def tree_explorer(rules: FightRules) -> Kernel:
    def explore_tree(
        workspace: Any, guide: Any, rows: Any, battles: Any, words: Any, places: Any, factors: Any,
        tree: Tree, at_hand: Graph, forks: Any, pause: int, budget: int, watched: int, watched_word: int,
    ) -> Any:  # fmt: skip
        """Goes on until the work reaches the `pause`. Returns False if it passes the budget or lacks room.

        State 0 is before the fight. The two rows `at_hand` hold the state being left, and the one reached.
        """
        dice, counts = KernelDice(EXHAUSTIVE, new_stream(), workspace[0], guide, rows), tree.counts
        while counts[EXPLORED] < counts[STATES] and counts[WORK] < pause:
            source = counts[EXPLORED]
            _unpack(tree, source, at_hand.states[0])
            enter(dice, battles[0], rules, words, places, at_hand, 0)
            if not _note(tree, source, at_hand, watched_word):
                return False
            if not _branch_out(
                dice, battles[0], rules, words, places, factors, tree, at_hand, forks, budget, watched
            ):
                return False
            counts[EXPLORED] += 1
            tree.first_node[source + 1], tree.first_edge[source + 1] = counts[NODES], counts[EDGES]
        return True

    return Kernel(explore_tree)


@rule
def _note(tree: Tree, state: int, at_hand: Graph, watched_word: int) -> bool:
    stage = tree.stages[state] = at_hand.stages[0] if state > 0 else MID_ROUND
    row = tree.endings[state] = 0 if stage == MID_ROUND else tree.counts[ENDINGS]
    if row == len(tree.outcomes):
        return False
    if stage != MID_ROUND:
        for column in range(len(at_hand.outcomes[0])):
            tree.outcomes[row, column] = at_hand.outcomes[0, column]
        tree.outcomes[row, len(at_hand.outcomes[0])] = at_hand.states[0, watched_word]
        tree.counts[ENDINGS] += 1
    return True


@rule
def _branch_out(
    dice: Any, battle: Any, rules: FightRules, words: Any, places: Any, factors: Any, tree: Tree,
    at_hand: Graph, forks: Any, budget: int, watched: int,
) -> bool:  # fmt: skip
    """Follows every path of one step. `forks` has the fork at each wheel of the path."""
    path, counts, source = dice.workspace["path"], tree.counts, tree.counts[EXPLORED]
    root, path["length"], path["finished"] = counts[NODES], 0, tree.stages[source] == OVER
    counts[NODES] += 1
    while not path["finished"]:
        if counts[WORK] > budget or not _has_room(tree, len(places), len(forks)):
            return False
        node, known = root, path["length"]
        start_path(path)
        move_on(dice, battle, rules, source == 0)
        for place in range(path["drawn"]):
            wheel = path["wheels"][place]
            if wheel["chooser"] != THE_DICE:
                if place >= known:
                    forks[place], counts[NODES] = counts[NODES], counts[NODES] + 2
                    tree.choosers[forks[place]] = wheel["chooser"]
                    _add_edge(tree, node, ~forks[place], wheel["chance"])
                node = forks[place] + wheel["at"]
        collect_gains(battle, tree.gains[node], path["chance"], watched)
        target = _number_of(tree, at_hand.states[1], take_back(words, places, factors, at_hand, 0, 1))
        latest = tree.latest_arrival[target] - 1
        if latest >= 0 and tree.sources[latest] == node:
            tree.chances[latest] += path["chance"]
        else:
            _add_edge(tree, node, target, path["chance"])
            tree.latest_arrival[target] = counts[EDGES]
        counts[WORK] += work_of_path(len(places), path["drawn"])
        turn_path(path)
    return bool(counts[NODES] < len(tree.choosers))


@rule
def _has_room(tree: Tree, words: int, draws: int) -> bool:
    counts = tree.counts
    return bool(
        counts[STATES] + 1 < len(tree.stages)
        and tree.first_byte[counts[STATES]] + 5 * words < len(tree.packed)
        and counts[NODES] + 2 * draws < len(tree.choosers)
        and counts[EDGES] + draws < len(tree.targets)
    )


@rule
def _add_edge(tree: Tree, source: int, target: int, chance: float) -> None:
    edge = tree.counts[EDGES]
    tree.sources[edge], tree.targets[edge], tree.chances[edge] = source, target, chance
    tree.counts[EDGES] += 1


@rule
def _number_of(tree: Tree, state: Any, digest: Any) -> Any:
    """Returns the number of a state, which it is given if it is new."""
    new, last = tree.counts[STATES], len(tree.slots) - 1
    start, size = tree.first_byte[new], pack_state(tree, new, state)
    slot = np.int64(digest >> np.uint64(32)) & last
    while tree.slots[slot]:
        known, alike = tree.first_byte[tree.slots[slot]], 0
        while alike < size and tree.packed[known + alike] == tree.packed[start + alike]:
            alike += 1
        if alike == size:
            return np.int64(tree.slots[slot])
        slot = (slot + 1) & last
    tree.slots[slot], tree.counts[STATES] = new, new + 1
    return new


@rule
def pack_state(tree: Tree, number: int, state: Any) -> Any:
    """Each word becomes a zigzag varint. Returns the number of bytes."""
    place = tree.first_byte[number]
    for column in range(len(state)):
        rest = 2 * int(state[column]) if state[column] >= 0 else -2 * int(state[column]) - 1
        while rest >= 128:
            tree.packed[place], rest, place = 128 + rest % 128, rest // 128, place + 1
        tree.packed[place], place = rest, place + 1
    tree.first_byte[number + 1] = place
    return place - tree.first_byte[number]


@rule
def _unpack(tree: Tree, number: int, state: Any) -> None:
    place = tree.first_byte[number]
    for column in range(len(state)):
        whole, scale = 0, 1
        while tree.packed[place] >= 128:
            whole, scale, place = whole + scale * (int(tree.packed[place]) - 128), 128 * scale, place + 1
        whole, place = whole + scale * int(tree.packed[place]), place + 1
        state[column] = whole // 2 if whole % 2 == 0 else -(whole + 1) // 2


def _weigh(tree: Tree, values: Any, answers: Any, worth: Any, may_change: bool) -> Any:
    """One sweep of value iteration, from the last state to the first. Returns the largest change.

    A value is the first side's win chance less the second's. `worth` has room for the nodes of one step.
    """
    largest = 0.0
    for state in range(tree.counts[STATES] - 1, -1, -1):
        if tree.stages[state] == OVER:
            continue
        root = tree.first_node[state]
        for node in range(tree.first_node[state + 1] - root):
            worth[node] = 0.0
        for edge in range(tree.first_edge[state + 1] - 1, tree.first_edge[state] - 1, -1):
            target = tree.targets[np.uint64(edge)]
            if target >= 0:
                value = values[np.uint32(target)]
            else:  # the edges of a fork come after the one that leads to it
                fork = ~target
                lead = (worth[fork + 1 - root] - worth[fork - root]) * (1 - 2 * tree.choosers[fork])
                if may_change and abs(lead) > NO_BETTER:
                    answers[fork] = lead > 0
                value = worth[fork + answers[fork] - root]
            worth[np.uint64(tree.sources[np.uint64(edge)] - root)] += tree.chances[np.uint64(edge)] * value
        largest, values[state] = max(largest, abs(worth[0] - values[state])), worth[0]
    return largest


def _follow(tree: Tree, answers: Any, reach: Any, order: Any, numbers: Any, graph: Graph) -> Any:
    """Fills a graph's gains and transitions with the fight as these answers play it, and counts its states.

    `order` gets the tree's number for each of them, and `numbers` the graph's for each of the tree's.
    """
    source, count, transitions = 0, 1, 0
    while source < count:
        state, graph.first_transition[source] = order[source], transitions
        root = tree.first_node[state]
        reach[: tree.first_node[state + 1] - root], reach[0] = 0.0, 1.0
        for edge in range(tree.first_edge[state], tree.first_edge[state + 1]):
            target, chance = tree.targets[edge], reach[tree.sources[edge] - root] * tree.chances[edge]
            if target < 0:
                reach[~target + answers[~target] - root] = chance
            elif chance > 0:
                if numbers[target] == 0:
                    order[count], numbers[target], count = target, count, count + 1
                graph.targets[transitions], graph.chances[transitions] = numbers[target], chance
                transitions += 1
        for node in range(root, tree.first_node[state + 1]):
            for column in range(tree.gains.shape[1]):
                graph.gains[source, column] += reach[node - root] * tree.gains[node, column]
        source += 1
    graph.first_transition[count] = transitions
    return count


weigh_choices = Kernel(_weigh)
follow_choices = Kernel(_follow)
