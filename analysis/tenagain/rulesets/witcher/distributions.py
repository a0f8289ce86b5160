"""The tables of a set-up: the rolls that every one needs, then its weapons' damage."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from tenagain.dice.notation import Handful, total_of
from tenagain.dice.tables import Distribution, Tables

CHECK, D10, D6, TWO_D6 = range(4)
NO_DICE = -1
_COMMON: tuple[Handful, ...] = ((10,), (6,), (6, 6))
_EXPLOSIONS = 13  # the chance of more is under 1e-13, and goes to the last outcome


@cache
def _check() -> Distribution:
    """A fumble is the negative of what it subtracts. People type the faces."""
    chances, words = np.zeros(20 * _EXPLOSIONS + 1), {}
    for tens in range(_EXPLOSIONS):
        for face in range(1, 10):
            total, faces, chance = 10 * tens + face, "10+" * tens + str(face), 0.1 ** (tens + 1)
            chance += 0.1**_EXPLOSIONS * (total == 10 * _EXPLOSIONS - 1)
            words[-total], chances[10 * _EXPLOSIONS - total] = f"1+{faces}", chance / 10
            if total > 1:
                words[total], chances[10 * _EXPLOSIONS + total] = faces, chance
    hint = "Type its faces: 7, or 10+7 when it explodes, or 1+7 for a fumble."
    return Distribution("a check's d10", chances, -10 * _EXPLOSIONS, words=words, hint=hint)


class Handfuls:
    """Gives each handful of dice its table."""

    def __init__(self, handfuls: Iterable[Handful] = ()) -> None:
        self.known = [*dict.fromkeys([*_COMMON, *filter(None, handfuls)])]

    def table(self, dice: Handful) -> int:
        return 1 + self.known.index(dice) if dice else NO_DICE

    @property
    def tables(self) -> Tables:
        return _tables(tuple(self.known))


@lru_cache(maxsize=256)
def _tables(handfuls: tuple[Handful, ...]) -> Tables:
    return Tables([_check(), *map(total_of, handfuls)])
