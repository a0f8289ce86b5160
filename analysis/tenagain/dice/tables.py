"""Each kind of roll is one distribution, built once, so that a whole pool is a single draw."""

import hashlib
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from tenagain.common.names import with_hyphens

TAIL = 1e-13
GUIDE_BITS = 10
LARGEST_OUTCOME = (1 << 14) - 1
"""Twice this fits a hint of the guide."""
LAST_WORD = np.iinfo(np.uint64).max
ROW = np.dtype([("upto", "u8"), ("outcome", "i8"), ("chance", "f8")], align=True)
GUIDE = np.dtype([("hints", "i2", (1 << GUIDE_BITS,)), ("first_row", "i8"), ("last_row", "i8")], align=True)
_FIRST_WORDS = np.arange(1 << GUIDE_BITS, dtype=np.uint64) << np.uint64(64 - GUIDE_BITS)
_LAST_WORDS = _FIRST_WORDS + np.uint64(LAST_WORD >> GUIDE_BITS)


@dataclass(frozen=True, eq=False)
class Distribution:
    """The chances of `lowest`, `lowest + 1`, and so on."""

    name: str
    chances: NDArray[np.float64]
    lowest: int = 0
    open_ended: bool = False
    words: Mapping[int, str] = field(default_factory=dict)
    """Outcomes that people type as something other than their number."""
    hint: str = ""
    """How to type one, for when someone gets it wrong."""

    def rows(self) -> NDArray[np.void]:
        """The possible outcomes. An endless tail is folded into the last, so no mass is lost."""
        at_least = np.cumsum(self.chances[::-1])[::-1]
        if abs(at_least[0] - 1) > 1e-12:
            raise ValueError(f"The chances of {self.name} add up to {at_least[0]}, not 1.")
        (kept,) = np.nonzero((self.chances > 0) & (at_least > (TAIL if self.open_ended else 0)))
        if max(len(kept), *abs(kept[[0, -1]] + self.lowest)) > LARGEST_OUTCOME:
            raise ValueError(f"The outcomes of {self.name} are too large for a table.")
        rows = np.zeros(len(kept), ROW)
        rows["outcome"] = kept + self.lowest
        rows["chance"] = self.chances[kept]
        rows["chance"][-1] = at_least[kept[-1]]
        above = np.append(at_least[kept[1:]], 0).clip(max=np.nextafter(1, 0))
        rows["upto"] = LAST_WORD - (above * 2.0**64).astype(np.uint64)
        return rows

    def show(self, outcome: int) -> str:
        return self.words.get(outcome, str(outcome))

    def read(self, typed: str) -> int | None:
        """The outcome that someone typed, if these dice can give it."""
        text = with_hyphens(typed).replace(" ", "").lower()
        for outcome, word in self.words.items():
            if word == text:
                return outcome
        if not (text.isascii() and text.removeprefix("-").isdigit() and len(text) < 6):
            return None
        index = int(text) - self.lowest
        if index < 0 or int(text) in self.words:
            return None
        possible = self.chances[index] > 0 if index < len(self.chances) else self.open_ended
        return int(text) if possible else None


class Tables:
    """Distributions laid end to end. A rule names one by its position.

    A random word picks the first row whose `upto` is not below it. The word's top bits nearly always
    settle that, so the guide has a hint for each value of them: twice the outcome if they do, or
    else one more than twice the row of that table to search from.
    """

    def __init__(self, distributions: Iterable[Distribution]) -> None:
        self.distributions = tuple(distributions)
        each = [distribution.rows() for distribution in self.distributions]
        self.sizes = [len(rows) for rows in each]
        self.rows = np.concatenate(each, dtype=ROW)
        self.guide = np.zeros(len(each), GUIDE)
        self.guide["first_row"] = np.cumsum([0, *self.sizes[:-1]])
        self.guide["last_row"] = np.cumsum(self.sizes) - 1
        for guide, rows in zip(self.guide, each, strict=True):
            found = rows["upto"].searchsorted(_FIRST_WORDS)
            settled = rows["upto"][found] >= _LAST_WORDS
            guide["hints"] = np.where(settled, 2 * rows["outcome"][found], 2 * found + 1)

    @cached_property
    def as_lists(self) -> list[tuple[list[int], list[int]]]:
        """Each table's `upto` and `outcome`, for plain Python."""
        each = np.split(self.rows, np.cumsum(self.sizes)[:-1])
        return [(rows["upto"].tolist(), rows["outcome"].tolist()) for rows in each]

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.rows.tobytes() + repr(self.sizes).encode()).hexdigest()


@lru_cache(maxsize=32)
def extended(tables: Tables, distributions: tuple[Distribution, ...]) -> Tables:
    """Returns the tables with more at the end. Those that are there already are not built again."""
    if not distributions:
        return tables
    both, more = copy(tables), Tables(distributions)
    for end in ("first_row", "last_row"):
        more.guide[end] += len(tables.rows)
    both.distributions, both.sizes = tables.distributions + distributions, tables.sizes + more.sizes
    both.rows = np.concatenate([tables.rows, more.rows], dtype=ROW)
    both.guide = np.concatenate([tables.guide, more.guide], dtype=GUIDE)
    both.as_lists = tables.as_lists + more.as_lists
    both.digest = hashlib.sha256((tables.digest + more.digest).encode()).hexdigest()
    return both
