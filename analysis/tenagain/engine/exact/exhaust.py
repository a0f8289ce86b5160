"""The exact answer of a one-turn experiment: every path of draws is followed, if there are not too many."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any

import numpy as np

from tenagain.dice.kernel_dice import new_workspace
from tenagain.engine import kernels
from tenagain.engine.formulas.faults import naming_faults
from tenagain.engine.play import new_rows
from tenagain.engine.reads import names_read
from tenagain.engine.records import unshared
from tenagain.engine.setup import Setup
from tenagain.engine.tally import Histogram, Tally
from tenagain.engine.views import as_plain_python

FIRST_BLOCK, LARGEST_BLOCK = 256, 8192
"""Blocks have this many paths. A block stays in the processor's cache."""
PROBED_PAST = 1000
"""Fewer paths than this are quicker to follow than to estimate."""
PROBES = 64
PLAIN_PATHS = 3000
"""A process follows about this many paths as plain Python before it loads Numba, which takes longer."""
_plain_paths = 0


def exhaust(setup: Setup, budget: int, halted: Callable[[], bool] = bool) -> Tally | None:
    """Returns None if there are more paths than the `budget`. No path is pruned."""
    paths = _Paths(setup)
    try:
        with naming_faults(setup.formulas, paths.workspace):
            return _follow_all(paths, budget, halted)
    except OverflowError:  # a path of too many draws
        return None


def compile_exhauster(setup: Setup) -> None:
    _Paths(setup).follow(0)


class _Paths:
    """It follows the paths of a set-up in order, and sums their outcomes by their chances."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.kernel, self.scenes = setup, kernels.exhauster(setup.trial.play), setup.new_scene()
        self.workspace, self.sums = new_workspace(), np.zeros(setup.width)
        self.path, self.column = self.workspace[0]["path"], setup.distribution_column
        numbers, self.outcomes = new_rows(setup, 1)
        self.numbers = numbers[0]

    def follow(self, count: int, plain_scenes: Any = None) -> tuple[Any, Any, float]:
        """Returns one column of the next paths, their weights, and the sum of those.

        On `plain_scenes` it runs as plain Python, which gives the same to the last bit.
        """
        kept, weights, tables = np.empty(count, np.int64), np.empty(count), self.setup.tables
        kernel = self.kernel.function if plain_scenes else self.kernel
        outcomes = as_plain_python(self.outcomes) if plain_scenes else self.outcomes
        stage = self.workspace, tables.guide, tables.rows, plain_scenes or self.scenes, outcomes
        filled, mass = kernel(*stage, self.numbers, self.sums, self.column, kept, weights)
        return kept[:filled], weights[:filled], mass

    def seem_more_than(self, most: int) -> bool:
        """Returns whether some seeded probes all guess more paths, or guess twice as many on average."""
        path, sums = self.path.copy(), self.sums.copy()
        self.path["probing"], self.path["length"] = True, 0
        _, guesses, total = self.follow(PROBES)
        self.workspace[0]["path"], self.sums = path, sums
        mean = total / PROBES
        return bool(mean > 2 * most or (mean > most and guesses.min() > most))


def _follow_all(paths: _Paths, budget: int, halted: Callable[[], bool]) -> Tally | None:
    global _plain_paths
    setup, histogram, mass, followed, block = paths.setup, Histogram(), 0.0, 0, FIRST_BLOCK
    is_plain = not paths.kernel.compiled and _plain_paths < PLAIN_PATHS and not setup.packed
    plain_scenes = [unshared(setup.scene)] if is_plain else []
    while not paths.path["finished"]:
        if halted():
            raise CancelledError
        is_plain = is_plain and _plain_paths < PLAIN_PATHS and followed < PROBED_PAST
        kept, chances, more = paths.follow(block, plain_scenes if is_plain else None)
        histogram.add(*(kernels.histogram.function if is_plain else kernels.histogram)(kept, chances))
        _plain_paths += len(kept) * is_plain
        is_due = followed < PROBED_PAST <= followed + block == followed + len(kept)
        mass, followed, block = mass + more, followed + len(kept), min(4 * block, LARGEST_BLOCK)
        if followed > budget or (is_due and paths.seem_more_than(budget)):
            return None
    if abs(mass - 1) > 1e-9:
        raise AssertionError(f"The chances of all paths add up to {mass}, not 1.")
    # Dividing out the rounding error makes a certain event exactly 1.
    histogram.weights /= mass
    reads = names_read(setup.trial.scene, paths.scenes)
    if plain_scenes:
        reads |= names_read(setup.trial.scene, plain_scenes)
    return Tally(0, (paths.sums / mass).tolist(), [], histogram, reads=reads)
