"""Sets of small whole numbers, each kept in one field of a record. Rules cannot allocate a real set."""

from collections.abc import Iterable

from tenagain.dice.rule import rule


def set_of(members: Iterable[int]) -> int:
    """Members run from 0 to 62."""
    return sum({1 << member for member in members})


@rule
def is_in(member: int, members: int) -> bool:
    return members >> member & 1 == 1


@rule
def including(members: int, member: int) -> int:
    return members | 1 << member


@rule
def union(one: int, other: int) -> int:
    return one | other


@rule
def overlap(one: int, other: int) -> bool:
    return one & other != 0


@rule
def is_subset(some: int, members: int) -> bool:
    return some & ~members == 0
