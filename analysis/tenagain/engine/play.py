"""Playing a set-up with random or exhaustive dice, a block of rows at a time."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from copy import deepcopy
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tenagain import limits
from tenagain.dice.paths import PATH
from tenagain.dice.tables import Tables
from tenagain.engine import kernels
from tenagain.engine.records import aligned_copy, blank, dtype_of
from tenagain.engine.setup import Setup
from tenagain.engine.tally import LANES, Histogram, Tally
from tenagain.files.errors import InputError

# A block stays in the processor's cache, and memory does not grow with trials.
BLOCK_NUMBERS = 1 << 16
TRIALS_A_CALL = 1 << 16
_ONES = np.ones(TRIALS_A_CALL)
PLAIN_PATHS = 3000
"""A process follows about this many paths as plain Python before it loads Numba, which takes longer."""
_plain_paths = 0


class _Block:
    """Rows of outcomes, seen as numbers by the tally and as records by the trial."""

    def __init__(self, setup: Setup, rows: int) -> None:
        self.numbers = aligned_copy(np.zeros(rows * setup.width, np.int64)).reshape(rows, setup.width)
        outcome = setup.trial.outcome
        self.outcomes: Any = self.numbers.view(dtype_of(outcome))[:, 0] if outcome else self.numbers
        self.stage = (
            setup.tables.guide,
            setup.tables.rows,
            aligned_copy(setup.numbers()).view(dtype_of(setup.trial.scene)),
        )
        metric = setup.metric(setup.distribution)
        assert metric, "a set-up's distribution is one of its metrics"
        self.kept = metric.column


def _play_trials(setup: Setup, block: _Block, kept: Any, key: np.uint64, first: int) -> Any:
    """One for each place in `kept`. Returns the sums and the squares, by lane."""
    totals = aligned_copy(np.zeros(2 * block.numbers.size, np.int64))
    buffers = block.outcomes, block.numbers.ravel(), totals.reshape(2, -1), block.kept, kept
    if kernels.sampler(setup.trial.play)(*block.stage, *buffers, key, first) > limits.OUTCOME:
        cause = f"a total in one trial, such as a side's damage, is past the limit of {limits.OUTCOME:,}."
        raise InputError(f"{cause} Use smaller numbers, or fewer combatants or rounds.")
    return totals.reshape(2, LANES, -1)


def compile_sampler(setup: Setup) -> None:
    _play_trials(setup, _Block(setup, LANES), np.empty(0, np.int64), np.uint64(0), 0)


def sample(setup: Setup, key: np.uint64, first: int, last: int) -> Tally:
    """Tallies the trials numbered from `first` up to, but not including, `last`."""
    block, tally = _Block(setup, LANES), Tally.empty(setup.width)
    room = np.empty(min(last - first, TRIALS_A_CALL), np.int64)
    for start in range(first, last, TRIALS_A_CALL):
        kept = room[: last - start]
        lanes, squares = _play_trials(setup, block, kept, key, start)
        sums, squares = lanes.sum(axis=0).tolist(), squares.sum(axis=0, dtype=np.uint64).tolist()
        histogram = Histogram(*kernels.histogram(kept, _ONES))
        tally.add(Tally(len(kept), sums, squares, histogram, np.roll(lanes, start % LANES, axis=0)))
    return tally


def exhaust(setup: Setup, halted: Callable[[], bool] = bool) -> Tally:
    """Follows every path of draws. None is pruned."""
    assert setup.paths, "only a set-up with a bound on its paths has an exact answer"
    block, paths = _Block(setup, max(1, min(setup.paths, BLOCK_NUMBERS // setup.width))), np.zeros(1, PATH)
    steps: list[Any] = [kernels.exhauster(setup.trial.play), kernels.weigh, kernels.histogram]
    if not steps[0].compiled and _may_be_plain(setup):
        steps = [partial(_follow_plainly, setup), *(step.function for step in steps[1:])]
    (follow, weigh, count), histogram = steps, Histogram()
    chances, sums = np.empty(len(block.numbers)), np.zeros(setup.width)
    mass = followed = 0
    while True:
        if halted():
            raise CancelledError
        filled = follow(paths, *block.stage, block.outcomes, chances)
        mass += weigh(block.numbers[:filled], chances, sums)
        lowest, weights = count(block.numbers[:filled, block.kept].copy(), chances)
        histogram.add(int(lowest), weights)
        followed += filled
        if followed > setup.paths:
            raise AssertionError(f"The trial has more than the {setup.paths:,} paths that it declared.")
        if paths["finished"][0]:
            break
        block.numbers.fill(0)
    if abs(mass - 1) > 1e-9:
        raise AssertionError(f"The chances of all paths add up to {mass}, not 1.")
    # Dividing out the rounding error makes a certain event exactly 1.
    histogram.weights /= mass
    return Tally(0, (sums / mass).tolist(), [], histogram)


def _may_be_plain(setup: Setup) -> bool:
    global _plain_paths
    _plain_paths += setup.paths or 0
    return _plain_paths <= PLAIN_PATHS and not setup.packed and setup.trial.outcome is not None


def _follow_plainly(
    setup: Setup, paths: Any, guide: Any, rows: Any, _: Any, outcomes: Any, chances: Any
) -> int:
    """The same loop over dicts, which gives the same numbers to the last bit."""
    found = [blank(setup.trial.outcome) for _ in outcomes]
    follow = kernels.exhauster(setup.trial.play).function
    filled: int = follow(paths, guide, rows, [deepcopy(setup.scene)], found, chances)
    outcomes[:filled] = [tuple(outcome.values()) for outcome in found[:filled]]
    return filled


def roll_many(
    read: Callable[[int], int], tables: Tables, cycle: NDArray[Any], count: int, key: np.uint64
) -> NDArray[np.int32]:
    """`count` draws from the tables in `cycle`, over and over, as the rule `read` sees them."""
    results = np.empty(count, np.int32)
    if count:
        positions = np.tile(cycle.astype(np.uint32), 1 + 1024 // len(cycle))  # a long inner loop is faster
        kernels.roller(read)(tables.guide, tables.rows, positions, results, key)
    return results
