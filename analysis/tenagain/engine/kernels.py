"""The compiled loops. Each fills an array, one row a trial or a path."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from tenagain.dice.compiled import ExhaustiveDice, RandomDice, new_stream
from tenagain.dice.paths import start_path, turn_path
from tenagain.dice.streams import draw_thriftily, next_word, start_trial
from tenagain.dice.tables import GUIDE_BITS
from tenagain.engine.compiler import Kernel


@cache
def sampler(play: Callable[[Any, Any, Any], None]) -> Kernel:
    def sample(guide: Any, rows: Any, scenes: Any, outcomes: Any, key: Any, first: int) -> None:
        dice = RandomDice(new_stream(), guide, rows)
        scene = scenes[0]
        for index in range(len(outcomes)):
            start_trial(dice.stream, key, first + index)
            play(dice, scene, outcomes[index])

    return Kernel(sample)


@cache
def exhauster(play: Callable[[Any, Any, Any], None]) -> Kernel:
    def exhaust(paths: Any, guide: Any, rows: Any, scenes: Any, outcomes: Any, chances: Any) -> int:
        """Goes on from where `paths` stands, and returns how many rows it filled."""
        dice = ExhaustiveDice(paths[0], guide, rows)
        scene = scenes[0]
        filled = 0
        while filled < len(outcomes) and not dice.path["finished"]:
            start_path(dice.path)
            play(dice, scene, outcomes[filled])
            chances[filled] = dice.path["chance"]
            turn_path(dice.path)
            filled += 1
        return filled

    return Kernel(exhaust)


@cache
def roller(read: Callable[[int], int]) -> Kernel:
    def fill(guide: Any, rows: Any, tables: Any, results: Any, key: Any) -> None:
        """Draws from each of `tables` in turn, over and over, and stores how each draw is `read`."""
        stream, words = new_stream(), np.empty(len(tables) // 4 + 1, np.uint64)
        quarters = words.view(np.uint16)
        start_trial(stream, key, 0)
        for start in range(0, len(results), len(tables)):
            part = results[start : start + len(tables)]
            # In separate loops, the first and the last step handle several numbers at once.
            for index in range(len(words)):
                words[index] = next_word(stream)
            for index in range(len(part)):
                top = np.uint64(quarters[index] >> 16 - GUIDE_BITS)
                part[index] = draw_thriftily(top, stream, guide, rows, tables[index])
            for index in range(len(part)):
                part[index] = read(part[index])

    return Kernel(fill)


def _add_up(outcomes: Any, sums: Any, squares: Any) -> Any:
    """`sums` and `squares` span several rows, which lets the processor add those side by side.

    Returns a number with as many bits as the largest, so that the caller can rule out an overflow.
    """
    numbers, largest = outcomes.ravel(), 0
    for start in range(0, len(numbers), len(sums)):
        part = numbers[start : start + len(sums)]
        for index in range(len(part)):
            number = part[index]
            sums[index] += number
            squares[index] += np.int64(np.int32(number)) ** 2  # the narrow product is much faster
            largest |= abs(number)
    return largest


def _weigh(outcomes: Any, chances: Any, sums: Any) -> Any:
    """Returns the total of the chances."""
    mass = 0.0
    for index in range(len(outcomes)):
        mass += chances[index]
        for column in range(outcomes.shape[1]):
            sums[column] += chances[index] * outcomes[index, column]
    return mass


def _histogram(outcomes: Any, column: int, weights: Any) -> Any:
    """The lowest number in a column, and the weight on it and on each number above."""
    lowest = highest = outcomes[0, column]
    for index in range(len(outcomes)):
        lowest = min(lowest, outcomes[index, column])
        highest = max(highest, outcomes[index, column])
    bins = np.zeros(highest - lowest + 1)
    for index in range(len(outcomes)):
        bins[outcomes[index, column] - lowest] += weights[index]
    return lowest, bins


add_up = Kernel(_add_up)
weigh = Kernel(_weigh)
histogram = Kernel(_histogram)
