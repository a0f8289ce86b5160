"""Playing a set-up with random dice, a block of rows at a time."""

from collections.abc import Callable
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
from tenagain.engine.formulas.faults import naming_faults
from tenagain.engine.house.machine_code import MachineCode, machine_code
from tenagain.engine.house.provisos import survey_in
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


def cuts_of(setup: Setup) -> NDArray[np.uint64]:
    """Where the share of each version of the scene but the last ends, out of 2**64."""
    return np.array(np.cumsum([share for share, _ in setup.mix])[:-1] * 2.0**64, np.uint64)


def refuse_large_totals(largest: int) -> None:
    if largest > limits.OUTCOME:
        cause = f"a total in one trial, such as a side's damage, is past the limit of {limits.OUTCOME:,}."
        raise InputError(f"{cause} Use smaller numbers, or fewer combatants or rounds.")


def _surveyed(setup: Setup, scenes: Any) -> list[tuple[int, ...]]:
    rows = []
    for scene in scenes if setup.is_surveyed else ():
        for battle in scene["battles"][: scene["count"]] if setup.trial.day else [scene]:
            rows += survey_in(battle["rules"]["house"])
    return rows


def _use_machine_code(setup: Setup, scenes: Any, is_long: bool) -> MachineCode | None:
    """A short run uses it only if it is there already. The caller keeps it while the scenes are played."""
    if not setup.trial.has_machine_code or is_jit_disabled():
        return None
    battles = scenes["battles"][:, : scenes["count"][0]] if setup.trial.day else scenes
    programs = battles["rules"]["house"]["program"]
    if code := machine_code(setup.trial.battle, programs.flat[0], not setup.is_quasi_random, is_long):
        programs["machine_code"] = code.address
    return code


class _Sampler:
    def __init__(self, setup: Setup, key: np.uint64, is_long: bool = False) -> None:
        self.kernel, self.key = kernels.sampler(setup.trial.play, setup.is_quasi_random), key
        workspace = new_workspace(key if setup.is_quasi_random else None)
        if setup.paths:
            workspace["rollout"]["paths"] = setup.paths
        self.scenes = setup.new_scene()
        self.stage = workspace, setup.tables.guide, setup.tables.rows, self.scenes, cuts_of(setup)
        self.numbers, self.outcomes = new_rows(setup, LANES)
        self.column, self.formulas = setup.distribution_column, setup.formulas
        self.machine_code = _use_machine_code(setup, self.scenes, is_long)

    def play(self, kept: Any, first: int) -> Any:
        """A trial for each place in `kept`. Returns the sums and the squares, by lane."""
        totals = aligned_zeros(2 * self.numbers.size)
        buffers = self.outcomes, self.numbers.ravel(), totals.reshape(2, -1), self.column, kept
        with naming_faults(self.formulas, self.stage[0]):
            largest = self.kernel(*self.stage, *buffers, self.key, first)
        refuse_large_totals(largest)
        return totals.reshape(2, LANES, -1)


def compile_sampler(setup: Setup) -> None:
    _Sampler(setup, np.uint64(0)).play(np.empty(0, np.int64), 0)
    kernels.histogram(np.zeros(1, np.int64), _ONES)


def sample(setup: Setup, key: np.uint64, first: int, last: int, trials_to_come: float = 0) -> Tally:
    """Tallies the trials numbered from `first` up to, but not including, `last`."""
    is_long = trials_to_come * max(2, setup.fighters) >= LONG_RUN
    sampler, tally = _Sampler(setup, key, is_long), Tally.empty(setup.width)
    room = np.empty(min(last - first, TRIALS_A_CALL), np.int64)
    for start in range(first, last, TRIALS_A_CALL):
        kept = room[: last - start]
        lanes, squares = sampler.play(kept, start)
        sums, squares = lanes.sum(axis=0).tolist(), squares.sum(axis=0, dtype=np.uint64).tolist()
        histogram = Histogram(*kernels.histogram(kept, _ONES))
        tally.add(Tally(len(kept), sums, squares, histogram, np.roll(lanes, start % LANES, axis=0)))
    tally.reads, tally.survey = (
        names_read(setup.trial.scene, sampler.scenes),
        _surveyed(setup, sampler.scenes),
    )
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
