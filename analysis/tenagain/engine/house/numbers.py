"""Records of named numbers, which tell a trace when one that was changed is used."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from tenagain.dice.multipliers import PARTS
from tenagain.dice.narrated import NarratedDice
from tenagain.engine.house.declarations import numbers_in


class ChangedNumbers(dict[str, Any]):
    changes: Mapping[str, str]
    """A line for each number that is not the book's."""
    dice: NarratedDice | None = None

    def __getitem__(self, name: str) -> Any:
        if self.dice and name in self.changes and self.changes[name] not in self.dice.lines[-3:]:
            self.dice.note("{}", self.changes[name])
        return super().__getitem__(name)


def as_held(value: Any) -> Any:
    """As a record holds it."""
    if isinstance(value, Fraction):
        return int(value * PARTS)
    return [*value] if isinstance(value, tuple) else value


@cache
def book_numbers(record: Any) -> dict[str, Any]:
    return {name: as_held(number.book) for name, number in numbers_in(record).items()}


def tell_changed_numbers(value: Any, dice: NarratedDice) -> None:
    """Throughout a copy of a scene."""
    if isinstance(value, ChangedNumbers):
        value.dice = dice
    for inner in value.values() if isinstance(value, dict) else value:
        if isinstance(inner, dict) or (isinstance(inner, list) and inner and isinstance(inner[0], dict)):
            tell_changed_numbers(inner, dice)
