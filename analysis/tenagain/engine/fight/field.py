"""Who is in a fight, and on which side.

A game's battle record holds a `field` and `fighters`, and each fighter holds a `seat`.
"""

from collections.abc import Sequence
from typing import Annotated, Any, TypedDict, TypeVar

import numpy as np

from tenagain.dice.rule import rule
from tenagain.engine.records import Capacity, blank, named
from tenagain.files.values import Choice
from tenagain.limits import COMBATANTS

Item = TypeVar("Item")
Lineup = Annotated[list[int], Capacity(COMBATANTS)]
"""Positions in `fighters`."""


class Targeting(Choice):
    RANDOM, FIRST, WEAKEST, STRONGEST = range(4)


class Seat(TypedDict):
    index: int
    """Its position in `fighters`, which is file order."""
    side: int
    column: int
    """Where the outcome counts it as down. Its deaths are in the next column."""
    heads: int
    targeting: Targeting
    in_reserve: bool
    """Whether it starts off the field."""
    standing: bool
    down: bool
    tier: int
    lot: int
    """How many places up its tier it has drawn."""


class Tier(TypedDict):
    """Those with the same initiative."""

    score: int
    size: int
    next: int
    """Its next free place in the order."""


class Side(TypedDict):
    first: int
    stop: int
    left: int
    standing: Lineup
    """The first `left` of these are on the field, in file order."""


class Field(TypedDict):
    count: int
    max_rounds: int
    round: int
    pending: int
    """Things that must still happen before the fight can end."""
    sides: Annotated[list[Side], Capacity(2)]
    order: Lineup
    tiers: Annotated[list[Tier], Capacity(COMBATANTS)]


def seat_of(index: int, side: int, targeting: Targeting, column: int = 0) -> Seat:
    seat = blank(Seat)
    seat["index"], seat["side"], seat["targeting"] = index, side, targeting
    seat["column"], seat["heads"] = column, 1
    return seat


def field_of(sides: Sequence[str], fighters: Sequence[Any], max_rounds: int) -> Field:
    count, split = len(fighters), sum(fighter["seat"]["side"] == 0 for fighter in fighters)
    lines = [
        named(name, Side(first=first, stop=stop, left=0, standing=[0] * (stop - first)))
        for name, (first, stop) in zip(sides, ((0, split), (split, count)), strict=True)
    ]
    tiers = [blank(Tier) for _ in fighters]
    return Field(
        count=count, max_rounds=max_rounds, round=0, pending=0, sides=lines, order=[0] * count, tiers=tiers
    )


@rule
def at(items: list[Item], index: int) -> Item:
    """`items[index]`, spared Numba's check for an index that counts from the end."""
    return items[np.uint64(index)]


@rule
def enemies_of(battle: Any, fighter: Any) -> Side:
    side: Side = at(battle["field"]["sides"], 1 - fighter["seat"]["side"])
    return side


@rule
def allies_of(battle: Any, fighter: Any) -> Side:
    side: Side = at(battle["field"]["sides"], fighter["seat"]["side"])
    return side


@rule
def take_the_field(battle: Any, fighter: Any) -> None:
    side, seat = allies_of(battle, fighter), fighter["seat"]
    place = side["left"]
    while place > 0 and side["standing"][place - 1] > seat["index"]:
        side["standing"][place] = side["standing"][place - 1]
        place -= 1
    side["standing"][place] = seat["index"]
    side["left"] += 1
    seat["standing"] = True


@rule
def take_out(battle: Any, fighter: Any) -> None:
    """For a fighter who is standing."""
    side, seat = allies_of(battle, fighter), fighter["seat"]
    standing, index = side["standing"], seat["index"]
    side["left"] -= 1
    for place in range(side["left"]):
        standing[place] = standing[place] if standing[place] < index else standing[place + 1]
    seat["standing"], seat["down"] = False, True


@rule
def is_over(field: Field) -> bool:
    return (field["sides"][0]["left"] == 0 or field["sides"][1]["left"] == 0) and field["pending"] == 0
