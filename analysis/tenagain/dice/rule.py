"""What a rule is written with.

As plain Python they narrate. `compiled.py` gives them their meaning inside a kernel.
"""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, Protocol, TypeVar

Answer = TypeVar("Answer")
Function = TypeVar("Function", bound=Callable[..., Any])

# Rules are handed to Numba only when something is compiled, because importing it is slow.
unregistered: list[Callable[..., Any]] = []


class Dice(Protocol):
    """Random, exhaustive or narrated dice. A rule cannot tell which."""

    def draw(self, table: int) -> int: ...

    def draw_compared(self, table: int, cuts: tuple[int, ...], apart: tuple[int, int]) -> int: ...

    def roll_die(self, faces: int) -> int: ...

    def ask(self, question: str, default: Answer, *context: Any) -> Answer: ...

    def note(self, text: str, *details: object) -> None: ...


def rule(function: Function) -> Function:
    """Marks a function that also runs compiled. It may not allocate, and works on whole numbers."""
    unregistered.append(function)
    return function


def rare_rule(function: Function) -> Function:
    """A rule that most turns never reach. It is compiled out of the way of those that they do."""
    vars(function)["rare"] = True
    return rule(function)


def is_rare(function: Callable[..., Any]) -> bool:
    return "rare" in vars(function)


def draw(dice: Dice, table: int) -> int:
    """One roll, from the distribution at that position of the tables."""
    return dice.draw(table)


def draw_compared(dice: Dice, table: int, cuts: tuple[int, ...], apart: tuple[int, int] = (1, 0)) -> int:
    """A roll of which the rule only asks whether it reaches each of the `cuts`.

    Exhaustive dice then follow one outcome for each band between cuts, which makes far fewer paths.
    The outcomes from the first to the last of `apart` are still followed one by one.
    """
    return dice.draw_compared(table, cuts, apart)


def ask(dice: Dice, question: str, default: Answer, *context: Any) -> Answer:
    """A choice that a replay's turns may override. Compiled, it is just the default."""
    return dice.ask(question, default, *context)


def roll_die(dice: Dice, faces: int) -> int:
    """A fair draw from 1 to `faces`, which is at most 2,048."""
    return dice.roll_die(faces)


def note(dice: Dice, text: str, *details: object) -> None:
    """A line of a trace, as for `str.format`. It compiles to nothing."""
    dice.note(text, *details)


def clear(record: Any) -> None:
    """Sets every field of a record to zero."""
    for key, value in record.items():
        if isinstance(value, dict):
            clear(value)
        elif isinstance(value, list):
            value[:] = [0] * len(value)
        else:
            record[key] = 0


def restore(record: Any, source: Any) -> None:
    """Sets every field of a record to that of another of its type. Assigning would share the source."""
    record.update(deepcopy(source))


def add_to(record: Any, more: Any) -> None:
    """Adds each field of a flat record to the field of that name in another."""
    for key, value in more.items():
        record[key] += value
