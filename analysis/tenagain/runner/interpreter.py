"""Rules as plain Python, for NUMBA_DISABLE_JIT=1.

They get dicts and Python's own numbers, as in a trace, because NumPy's scalars add bools wrongly.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum
from typing import Any, get_args, is_typeddict

from tenagain.engine.records import blank, dtype_of, fields_of
from tenagain.engine.setup import Setup


class _PlainDice:
    def __init__(self, dice: Any) -> None:
        self._dice = dice

    def draw(self, table: int) -> int:
        return int(self._dice.draw(table))

    def draw_compared(self, table: int, cuts: tuple[int, ...], apart: tuple[int, int]) -> int:
        return int(self._dice.draw_compared(table, cuts, apart))

    def roll_die(self, faces: int) -> int:
        return int(self._dice.roll_die(faces))

    def ask(self, question: str, default: Any, *context: Any) -> Any:
        return default

    def note(self, text: str, *details: object) -> None:
        """Nobody reads these trials."""


def _unpacked(kind: Any, packed: Any) -> Any:
    if is_typeddict(kind):
        return {name: _unpacked(inner, packed[name]) for name, (inner, _) in fields_of(kind).items()}
    if packed.ndim:
        return [_unpacked(get_args(kind)[0], item) for item in packed]
    if isinstance(kind, type) and issubclass(kind, Enum):
        return next((member for member in kind if member.value == packed), int(packed))
    return int(packed)


class _PlainRule:
    """Stands in for a set-up's rule. It plays on its own copy of the scene."""

    def __init__(self, setup: Setup) -> None:
        self._trial, self._width = setup.trial, setup.width
        self.scene = _unpacked(setup.trial.scene, setup.numbers().view(dtype_of(setup.trial.scene))[0])

    def __call__(self, dice: Any, _: Any, outcome: Any) -> None:
        found: Any = blank(self._trial.outcome) if self._trial.outcome else [0] * self._width
        self._trial.play(_PlainDice(dice), self.scene, found)
        for key, value in found.items() if self._trial.outcome else enumerate(found):
            outcome[key] = value


@contextmanager
def interpreted(setup: Setup) -> Iterator[Setup]:
    rule = _PlainRule(setup)
    try:
        yield replace(setup, trial=replace(setup.trial, play=rule))
    finally:
        rule.scene.clear()  # the cache of kernels holds on to every rule
