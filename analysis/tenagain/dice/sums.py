"""The chances of sums of dice."""

from collections.abc import Collection, Mapping, Sequence
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tenagain.dice.tables import LARGEST_OUTCOME, TAIL

NEGLIGIBLE = 1e-22
"""Far enough below the tail that a table folds in."""


class Chances(NamedTuple):
    """Holds the chances of `lowest`, `lowest + 1`, and so on."""

    lowest: int
    chances: NDArray[np.float64]

    def plus(self, other: "Chances") -> "Chances":
        """Returns the chances of the sum of the two."""
        return Chances(self.lowest + other.lowest, np.convolve(self.chances, other.chances))

    def or_else(self, other: "Chances") -> "Chances":
        """Returns the chances of either of two cases that exclude each other."""
        lowest = min(self.lowest, other.lowest)
        merged = np.zeros(max(one.lowest + len(one.chances) for one in (self, other)) - lowest)
        for one in (self, other):
            merged[one.lowest - lowest :][: len(one.chances)] += one.chances
        return Chances(lowest, merged)

    def trimmed(self) -> "Chances":
        """Drops the far end of an endless tail. Raises OverflowError if no table could hold the rest."""
        at_least = np.cumsum(self.chances[::-1])
        if self.lowest + np.count_nonzero(at_least > TAIL) > LARGEST_OUTCOME:
            raise OverflowError
        return Chances(self.lowest, self.chances[: max(1, np.count_nonzero(at_least > NEGLIGIBLE))])


NOTHING = Chances(0, np.ones(1))


def one_die(chances: Mapping[int, float], worth: Mapping[int, int], faces: Collection[int]) -> Chances:
    """The part of a die on which it shows one of these faces."""
    lowest = min(worth.values())
    outcomes = np.array([worth[face] - lowest for face in faces] or [0])
    return Chances(lowest, np.bincount(outcomes, [chances[face] for face in faces] or [0.0]).astype(float))


def exploding(
    first: Mapping[int, float], later: Mapping[int, float], worth: Mapping[int, int],
    explode: Collection[int], once: bool = False, less: int = 0,
) -> Chances:  # fmt: skip
    """A die and all that it adds. `first` and `later` are the chances of each face, for it and for those.

    Each added die is worth `less`, and with `once` it does not explode in turn.
    """
    stop = [face for face in worth if face not in explode]
    if not explode:
        return one_die(first, worth, stop)
    lessened = {face: points - less for face, points in worth.items()}
    added = one_die(later, lessened, worth if once else stop)
    run = _tight(one_die(later, lessened, () if once else explode))
    # Each pass doubles the number of explosions that are allowed for.
    while run.chances.sum() > NEGLIGIBLE:
        added, run = added.or_else(added.plus(run)).trimmed(), _tight(run.plus(run))
    return one_die(first, worth, stop).or_else(one_die(first, worth, explode).plus(added)).trimmed()


def _tight(part: Chances) -> Chances:
    (kept,) = np.nonzero(part.chances > NEGLIGIBLE**2)
    return (
        Chances(part.lowest + kept[0], part.chances[kept[0] : kept[-1] + 1])
        if len(kept)
        else Chances(0, np.zeros(1))
    )


def sum_of_highest(faces: Sequence[tuple[int, float]], count: int, kept: int, skipped: int) -> Chances:
    """`faces` has each face's worth and chance, best first. The best `skipped` dice are not kept.

    It goes down the faces, and keeps the sum so far for each number of dice that show better ones.
    """
    if kept == 0:
        return NOTHING
    sums, done = {0: NOTHING}, Chances(0, np.zeros(1))
    each = [chance for _, chance in faces]
    for place, (worth, chance) in enumerate(faces):
        worse, later = sum(each[place + 1 :]), dict[int, Chances]()
        for better, (lowest, chances) in sums.items():
            left, room = count - better, skipped + kept - better
            ways = [comb(left, showing) * chance**showing for showing in range(left + 1)]
            fills = sum(ways[showing] * worse ** (left - showing) for showing in range(room, left + 1))
            done = done.or_else(Chances(lowest + min(room, kept) * worth, chances * fills))
            for showing in range(room):
                counting = max(0, better + showing - max(better, skipped))
                part = Chances(lowest + counting * worth, chances * ways[showing])
                later[better + showing] = (
                    part.or_else(later[better + showing]) if better + showing in later else part
                )
        sums = later
    return done
