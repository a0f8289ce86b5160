"""The distribution of every pool, in the order that `pool_table` expects."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from tenagain import limits
from tenagain.dice.tables import Distribution, Tables
from tenagain.files.errors import InputError, Steps
from tenagain.prose import counted
from tenagain.rulesets.starwars.rules.pools import (
    DRAMATIC_FAILURE,
    NO_AGAIN,
    SUCCESS_FROM,
)

_OUTCOMES = 256  # far past the tail of the largest pool


def _one_die(success_from: int, again: int) -> np.ndarray:
    succeeds, explodes = (11 - success_from) / 10, (11 - again) / 10
    at_least = np.append(1, succeeds * explodes ** np.arange(_OUTCOMES))
    return -np.diff(at_least)


def _chance_die() -> Distribution:
    nothing, *successes = _one_die(success_from=10, again=10)
    chances = np.array([0.1, nothing - 0.1, *successes])
    return Distribution("the chance die", chances, DRAMATIC_FAILURE, True, {DRAMATIC_FAILURE: "dramatic"})


def _pools(again: int, rote: bool) -> Iterator[Distribution]:
    die = _one_die(SUCCESS_FROM, again)
    if rote:
        die = np.append(0, die[1:]) + die[0] * die
    rules = {NO_AGAIN: ", no again", 10: ""}.get(again, f", {again}-again")
    if rote:
        rules += ", rote"
    chances = np.ones(1)
    die = die[die > 1e-30]
    for size in range(1, limits.POOL_DICE + 1):
        chances = np.convolve(chances, die)[:_OUTCOMES]
        yield Distribution(counted(size, "die", "dice") + rules, chances, open_ended=again != NO_AGAIN)


@cache
def pool_tables() -> Tables:
    kinds = [(again, rote) for again in range(SUCCESS_FROM, NO_AGAIN + 1) for rote in (False, True)]
    return Tables([_chance_die(), *(pool for kind in kinds for pool in _pools(*kind))])


def check_pool(size: int, what: str, at: Steps) -> None:
    if size > limits.POOL_DICE:
        raise InputError(f"{what} can reach {size} dice, past the limit of {limits.POOL_DICE}.", at=at)
