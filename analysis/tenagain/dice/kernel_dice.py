"""Random, quasi-random and exhaustive dice. Numba compiles their methods, which also run as they are.

They are one type, so that a game's rules are translated once for all of its kernels. Each kernel fixes the
`kind`, and the compiler then drops the others' code.
"""

from typing import Any, NamedTuple

import numpy as np

from tenagain.dice.dealing import deal_along_path, insert
from tenagain.dice.paths import PATH, answer_along_path, band_along_path, number_along_path
from tenagain.dice.rule import TrialFailed, rule
from tenagain.dice.sobol import LANES, SOBOL, next_sobol_word, prepare_sobol, start_sobol_trial
from tenagain.dice.streams import face_of, next_word, outcome_of, skip_to_multiple, start_trial

RANDOM, QUASI_RANDOM, EXHAUSTIVE = range(3)
ROLLOUT = np.dtype([("paths", "i8", (LANES,)), ("own_state", "u8")], align=True)
"""Each lane follows the dice of the trial in `paths`, unless that is 0."""
WORKSPACE = np.dtype(
    [("sobol", SOBOL), ("path", PATH), ("rollout", ROLLOUT), ("in_step", "i8"), ("failure", "i8")], align=True
)


class KernelDice(NamedTuple):
    kind: int
    stream: Any
    workspace: Any
    guide: Any
    rows: Any

    def draw(self, table: int) -> int:
        if self.kind != EXHAUSTIVE:
            return int(outcome_of(random_word(self), self.guide, self.rows, table))
        guide, path = self.guide[np.uint64(table)], self.workspace["path"]
        place = number_along_path(path, self.stream, guide["first_row"], guide["last_row"])
        path["chance"] *= self.rows[np.uint64(place)]["chance"]
        return int(self.rows[np.uint64(place)]["outcome"])

    def draw_band(self, table: int, read: Any, facts: Any) -> Any:
        if self.kind == EXHAUSTIVE:
            roll = int(band_along_path(self, table, read, facts))
        else:
            roll = int(outcome_of(random_word(self), self.guide, self.rows, table))
        return read(self, roll, *facts)

    def roll_die(self, faces: int) -> int:
        if self.kind != EXHAUSTIVE:
            return int(face_of(random_word(self), faces))
        path = self.workspace["path"]
        path["chance"] /= faces
        return int(number_along_path(path, self.stream, 1, faces))

    def deal(self, table: int, count: int, depth: int, cells: Any, hand: int) -> None:
        if self.kind == EXHAUSTIVE:
            deal_along_path(self, table + 1, count, depth, cells, hand)
            return
        for _ in range(count):
            insert(cells, hand, int(outcome_of(random_word(self), self.guide, self.rows, table)))

    def ask(self, question: str, default: Any, *context: Any) -> Any:
        return default

    def prefers(self, side: int) -> bool:
        return self.kind == EXHAUSTIVE and answer_along_path(self.workspace["path"], side)

    def branch_off(self) -> None:
        self.stream["state"] = self.workspace["rollout"]["own_state"]

    def skip_ahead(self, stride: int) -> None:
        if self.kind == RANDOM and self.workspace["in_step"]:
            skip_to_multiple(self.stream, stride)

    def note(self, text: str, *details: object) -> None:
        """Nobody reads these trials."""

    def fail(self, reason: int) -> None:
        self.workspace["failure"] = reason
        raise TrialFailed


def new_workspace(key: np.uint64 | None = None) -> Any:
    """An array of one WORKSPACE. With a `key`, it is ready for quasi-random dice."""
    workspace = np.zeros(1, WORKSPACE)
    if key is not None:
        prepare_sobol(workspace[0]["sobol"], key)
    return workspace


@rule
def start_dice(dice: KernelDice, key: np.uint64, trial: int) -> None:
    start_trial(dice.stream, key, trial)
    if dice.kind == QUASI_RANDOM:
        start_sobol_trial(dice.stream, dice.workspace["sobol"], trial)


@rule
def follow_path(dice: KernelDice, key: np.uint64, trial: int, lane: int) -> int:
    """Returns the trial whose dice this one starts with."""
    rollout = dice.workspace["rollout"]
    path: int = rollout["paths"][np.uint64(lane)]
    if path != 0:
        rollout["own_state"] = dice.stream["state"]
        start_trial(dice.stream, key, path)
    return path if path != 0 else trial


@rule
def random_word(dice: KernelDice) -> Any:
    if dice.kind == QUASI_RANDOM:
        return next_sobol_word(dice.stream, dice.workspace["sobol"])
    return next_word(dice.stream)
