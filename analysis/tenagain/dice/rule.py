"""What a rule is written with.

As plain Python, these words narrate. `numba_internals.py` gives them their meaning inside a kernel.
"""

from collections.abc import Callable, Iterable
from typing import Any, Protocol, TypeVar

Answer = TypeVar("Answer")
Function = TypeVar("Function", bound=Callable[..., Any])

# Rules are handed to Numba only when something is compiled, because importing it is slow.
unregistered: list[Callable[..., Any]] = []


class Dice(Protocol):
    """Random, exhaustive or narrated dice. A rule cannot tell which."""

    def draw(self, table: int) -> int: ...

    def draw_band(self, table: int, read: Callable[..., Answer], facts: tuple[Any, ...]) -> Answer: ...

    def roll_die(self, faces: int) -> int: ...

    def deal(self, table: int, count: int, depth: int, cells: Any, hand: int) -> None: ...

    def ask(self, question: str, default: Answer, *context: Any) -> Answer: ...

    def prefers(self, side: int) -> bool: ...

    def branch_off(self) -> None: ...

    def skip_ahead(self, stride: int) -> None: ...

    def note(self, text: str, *details: object) -> None: ...

    def fail(self, reason: int) -> None: ...


class TrialFailed(Exception):
    """What was asked for cannot be played. Its number says why."""


def rule(function: Function) -> Function:
    """Marks a function that also runs compiled. It may not allocate, and works on whole numbers."""
    unregistered.append(function)
    return function


def rare_rule(function: Function) -> Function:
    """A rule that most turns never reach. It is compiled out of the way of those that they do."""
    vars(function)["rare"] = True
    return rule(function)


def bundle_of_rules(bundle: Function) -> Function:
    """Marks a NamedTuple whose fields are rules, so that one rule can hand several to another."""
    unregistered.append(bundle)
    return bundle


def is_rare(function: Callable[..., Any]) -> bool:
    return "rare" in vars(function)


def draw(dice: Dice, table: int) -> int:
    """One roll, from the distribution at that position of the tables."""
    return dice.draw(table)


def draw_band(dice: Dice, table: int, read: Callable[..., Answer], *facts: Any) -> Answer:
    """What the rule `read(dice, roll, *facts)` makes of a roll. The roll itself is not given out.

    Exhaustive dice follow one path for each band of rolls that read alike, which makes far fewer paths.
    They call `read` on every roll to find those, so it may not roll, or change anything.
    """
    return dice.draw_band(table, read, facts)


def ask(dice: Dice, question: str, default: Answer, *context: Any) -> Answer:
    """A choice that a replay's turns may override. Compiled, it is just the default."""
    return dice.ask(question, default, *context)


def prefers(dice: Dice, side: int) -> bool:
    """A yes or no that is left to a side. Exhaustive dice follow both answers, and all others say no."""
    return dice.prefers(side)


def branch_off(dice: Dice) -> None:
    """A rollout has followed the dice of its path so far, and rolls its own from here on."""
    dice.branch_off()


def skip_ahead(dice: Dice, stride: int) -> None:
    """Dice that are kept in step skip to the next multiple of so many rolls. All others do nothing.

    Two plans that rolled unlike numbers of dice then share their luck again, so fewer trials tell them apart.
    """
    dice.skip_ahead(stride)


def roll_die(dice: Dice, faces: int) -> int:
    """A fair draw from 1 to `faces`, which is at most 2,048."""
    return dice.roll_die(faces)


def deal(dice: Dice, table: int, count: int, depth: int, cells: Any, hand: int) -> None:
    """Adds `count` rolls from a table to the hand at that place of the `cells`, which must have room.

    Exhaustive dice follow only what the caller reads. They roll from the next table, which may merge faces,
    and get only the highest `depth` dice right, or the lowest if it is negative.
    """
    dice.deal(table, count, depth, cells, hand)


def run_machine_code(dice: Dice, program: Any, place: int) -> int:
    """Runs a program's machine code from this place, and returns the first place that it leaves undone.

    As plain Python, it leaves all undone.
    """
    return place


def note(dice: Dice, text: str, *details: object) -> None:
    """A line of a trace, as for `str.format`. It compiles to nothing."""
    dice.note(text, *details)


def fail(dice: Dice, reason: int) -> None:
    """Ends the whole run with `TrialFailed`."""
    dice.fail(reason)


def _keys(record: Any) -> Iterable[Any]:
    keys: Iterable[Any] = record.keys() if hasattr(record, "keys") else range(len(record))
    return keys


def clear(record: Any) -> None:
    """Sets every field of a record to zero."""
    for key in _keys(record):
        if isinstance(record[key], int):
            record[key] = 0
        else:
            clear(record[key])


def restore(record: Any, source: Any) -> None:
    """Sets every field of a record to that of another of its type. Assigning would share the source."""
    for key in _keys(source):
        if isinstance(source[key], int):
            record[key] = source[key]
        else:
            restore(record[key], source[key])


def add_to(record: Any, more: Any) -> None:
    """Adds each field of a flat record to the field of that name in another."""
    for key in _keys(more):
        record[key] += more[key]


def has_any(record: Any) -> bool:
    """Whether any field of a flat record is set."""
    return any(record[key] for key in _keys(record))
