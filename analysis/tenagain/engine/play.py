"""Playing a set-up with random dice, a block of rows at a time."""

from collections.abc import Callable
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tenagain.common import limits
from tenagain.common.errors import InputError
from tenagain.dice.kernel_dice import new_workspace
from tenagain.dice.sobol import LANES
from tenagain.dice.tables import Tables
from tenagain.engine import kernels
from tenagain.engine.compiler import is_jit_disabled
from tenagain.engine.fight.menu import Versions
from tenagain.engine.formulas.faults import naming_faults
from tenagain.engine.house.machine_code import MachineCode, machine_code
from tenagain.engine.reads import names_read
from tenagain.engine.records import aligned_zeros, dtype_of
from tenagain.engine.setup import Setup
from tenagain.engine.tally import Histogram, Tally

TRIALS_A_CALL = 1 << 16
"""Memory does not grow with trials beyond this many."""
LONG_RUN = 300_000
"""From this many trials times fighters on, machine code saves more time than it takes to make."""
_ONES = np.ones(TRIALS_A_CALL)


def new_rows(setup: Setup, rows: int) -> tuple[NDArray[np.int64], Any]:
    """Rows of outcomes: as numbers for the tally, and the same memory as the trial sees it."""
    numbers = aligned_zeros(rows * setup.width).reshape(rows, setup.width)
    outcome = setup.trial.outcome
    return numbers, np.ndarray(rows, dtype_of(outcome), numbers) if outcome else numbers


def cuts_of(mix: Versions) -> NDArray[np.uint64]:
    """Returns where the share of each version of the scene but the last ends, out of 2**64."""
    return np.array([end * 2.0**64 for end in accumulate(share for share, _ in mix[:-1])], np.uint64)


def refuse_large_totals(largest: int) -> None:
    if largest > limits.OUTCOME:
        cause = f"a total in one trial, such as a side's damage, is past the limit of {limits.OUTCOME:,}."
        raise InputError(f"{cause} Use smaller numbers, or fewer combatants or rounds.")


class Sampler:
    def __init__(self, setup: Setup, key: np.uint64, is_long: bool = False) -> None:
        self.kernel, self.key = kernels.sampler(setup.trial.play, setup.is_quasi_random), key
        self.setup, self.workspace = setup, new_workspace(key if setup.is_quasi_random else None)
        self.scenes, self.cuts = setup.new_scene(), cuts_of(setup.mix)
        self.numbers, self.outcomes = new_rows(setup, LANES)
        self.column = setup.distribution_column
        self.machine_code = self._machine_code(is_long)

    @property
    def battles(self) -> Any:
        """These are the fights of all its scenes."""
        return self.scenes["battles"][:, : self.scenes["count"][0]] if self.setup.trial.day else self.scenes

    def _machine_code(self, is_long: bool) -> MachineCode | None:
        """A short run uses it only if it is there already. It must be kept while the scenes are played."""
        if not self.setup.trial.has_machine_code or is_jit_disabled():
            return None
        programs, is_random = self.battles["rules"]["house"]["program"], not self.setup.is_quasi_random
        if code := machine_code(self.setup.trial.battle, programs.flat[0], is_random, is_long):
            programs["machine_code"] = code.address
        return code

    def play(self, kept: Any, first: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Plays a trial for each place in `kept`. Returns the sums by lane, and their squares."""
        tables, totals = self.setup.tables, aligned_zeros(2 * self.numbers.size).reshape(2, -1)
        stage = self.workspace, tables.guide, tables.rows, self.scenes, self.cuts
        buffers = self.outcomes, self.numbers.ravel(), totals, self.column, kept
        with naming_faults(self.setup.formulas, self.workspace):
            largest = self.kernel(*stage, *buffers, self.key, first)
        refuse_large_totals(largest)
        lanes, squares = totals.reshape(2, LANES, -1)
        return np.roll(lanes, first % LANES, axis=0) if first % LANES else lanes, squares


def compile_sampler(setup: Setup) -> None:
    Sampler(setup, np.uint64(0)).play(np.empty(0, np.int64), 0)
    kernels.histogram(np.zeros(1, np.int64), _ONES)


def sample(setup: Setup, key: np.uint64, first: int, last: int, trials_to_come: float = 0) -> Tally:
    """Tallies the trials numbered from `first` up to, but not including, `last`."""
    is_long = trials_to_come * max(2, setup.fighters) >= LONG_RUN
    sampler, tally = Sampler(setup, key, is_long), Tally.empty(setup.width)
    room = np.empty(min(last - first, TRIALS_A_CALL), np.int64)
    for start in range(first, last, TRIALS_A_CALL):
        kept = room[: last - start]
        lanes, squared = sampler.play(kept, start)
        sums, squares = lanes.sum(axis=0).tolist(), squared.sum(axis=0, dtype=np.uint64).tolist()
        histogram = Histogram(*kernels.histogram(kept, _ONES))
        tally.add(Tally(len(kept), sums, squares, histogram, lanes))
    tally.reads = names_read(setup.trial.scene, sampler.scenes)
    return tally


def roll_many(
    read: Callable[[int], int], tables: Tables, cycle: NDArray[Any], count: int, key: np.uint64
) -> NDArray[np.int32]:
    """`count` draws from the tables in `cycle`, over and over, as the rule `read` sees them."""
    results = np.empty(count, np.int32)
    if count:
        positions = np.tile(cycle.astype(np.uint32), 1 + 1024 // len(cycle))  # a long inner loop is faster
        kernels.roller(read)(tables.guide, tables.rows, positions, results, key)
    return results
