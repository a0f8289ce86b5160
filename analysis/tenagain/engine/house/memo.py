"""Remembering what a step's formulas gave, where that follows from a few numbers.

Looking it up takes a third of the time of working it out again.
"""

from typing import Annotated, TypedDict

import numpy as np

from tenagain.dice.rule import rule
from tenagain.engine.records import Capacity, at

MEMORIES = 1024
UNKNOWN = -(2**62)


class Memory(TypedDict):
    result: int
    key: Annotated[list[int], Capacity(15)]


@rule
def memory_for(memo: list[Memory], key: tuple[int, ...]) -> Memory:
    """A later key pushes out an earlier one that has the same place."""
    place = 0
    for number in key:
        place = 37 * place + number
    memory: Memory = at(memo, place & (MEMORIES - 1))
    return memory


@rule
def recall(memo: list[Memory], key: tuple[int, ...]) -> int:
    """A trace has an empty memo, so that it tells every step. A key is never all 0."""
    if len(memo) == 0:
        return UNKNOWN
    memory, difference = memory_for(memo, key), 0
    for place, number in enumerate(key):
        difference |= at(memory["key"], place) ^ number
    return memory["result"] if difference == 0 else UNKNOWN


@rule
def remember(memo: list[Memory], key: tuple[int, ...], result: int) -> None:
    if len(memo) > 0:
        memory = memory_for(memo, key)
        memory["result"] = result
        for place, number in enumerate(key):
            memory["key"][np.uint64(place)] = number
