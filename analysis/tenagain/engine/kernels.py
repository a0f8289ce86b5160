"""The compiled loops. Each fills an array, one row a trial or a path."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from tenagain.dice.kernel_dice import EXHAUSTIVE, QUASI_RANDOM, RANDOM, KernelDice, follow_path, start_dice
from tenagain.dice.paths import start_path, turn_path
from tenagain.dice.rule import rule
from tenagain.dice.streams import STEP, draw_thriftily, new_stream, next_word, start_trial
from tenagain.dice.tables import GUIDE_BITS
from tenagain.engine.compiler import Kernel


@cache
def sampler(play: Callable[[Any, Any, Any], None], quasi_random: bool) -> Kernel:
    kind = QUASI_RANDOM if quasi_random else RANDOM

    def sample(
        workspace: Any, guide: Any, rows: Any, scenes: Any, cuts: Any, outcomes: Any, numbers: Any,
        totals: Any, column: int, kept: Any, key: Any, first: int,
    ) -> Any:  # fmt: skip
        """Plays a trial for each place in `kept`, where it leaves one column of the outcome.

        `outcomes` has a row for each lane, and `numbers` is the same memory, flat. `totals` gets their
        sums and squares. Returns a number with as many bits as the largest, to rule out an overflow.
        """
        dice = KernelDice(kind, new_stream(), workspace[0], guide, rows)
        sums, squares, width, largest = totals[0], totals[1], len(numbers) // len(outcomes), 0
        for start in range(0, len(kept), len(outcomes)):
            count = min(len(outcomes), len(kept) - start)
            play_rows(play, dice, scenes, cuts, not quasi_random, outcomes, count, key, first + start)
            for lane in range(count):
                kept[np.uint64(start + lane)] = numbers[np.uint64(lane * width + column)]
            for index in range(len(numbers)):
                number, numbers[index] = numbers[index], 0
                sums[index] += number
                squares[index] += np.int64(np.int32(number)) ** 2  # the narrow product is much faster
                largest |= abs(number)
        return largest

    return Kernel(sample)


@rule
def play_rows(
    play: Any, dice: Any, scenes: Any, cuts: Any, mixed: bool, outcomes: Any, count: int, key: Any, first: int
) -> None:
    """This loop is a rule, so that it counts no references to the rows."""
    for index in range(count):
        start_dice(dice, key, first + index)
        version = version_of(follow_path(dice, key, first + index, index), cuts) if mixed else 0
        play(dice, scenes[np.uint64(version)], outcomes[index])


@rule
def version_of(trial: int, cuts: Any) -> int:
    """Steps of the golden ratio give each version of a scene its share of any run of trials."""
    version = 0
    while version < len(cuts) and np.uint64(trial) * STEP > cuts[version]:
        version += 1
    return version


@cache
def exhauster(play: Callable[[Any, Any, Any], None]) -> Kernel:
    def exhaust(
        workspace: Any, guide: Any, rows: Any, scenes: Any, outcomes: Any, numbers: Any, sums: Any,
        column: int, kept: Any, weights: Any,
    ) -> tuple[int, float]:  # fmt: skip
        """Goes on from where the path stands, for a path to each place in `kept` and `weights`.

        A weight is a path's chance, or a probe's guess at the number of paths. `outcomes` has one row, and
        `numbers` is the same memory. Returns how many paths there were, and their weights in all.
        """
        dice = KernelDice(EXHAUSTIVE, new_stream(), workspace[0], guide, rows)
        scene, path, filled, mass = scenes[0], dice.workspace["path"], 0, 0.0
        while filled < len(kept) and not path["finished"]:
            start_path(path)
            if path["probing"]:
                start_trial(dice.stream, np.uint64(0), filled)
            play(dice, scene, outcomes[0])
            if path["probing"]:
                weight, path["length"] = path["choices"], 0
            else:
                weight = path["chance"]
                turn_path(path)
            kept[filled], weights[filled] = numbers[column], weight
            weigh(numbers, weight, sums)
            filled, mass = filled + 1, mass + weight
        return filled, mass

    return Kernel(exhaust)


@rule
def weigh(numbers: Any, weight: float, sums: Any) -> None:
    for index in range(len(numbers)):
        sums[index] += weight * numbers[index]
        numbers[index] = 0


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


def _histogram(outcomes: Any, weights: Any) -> Any:
    """The lowest outcome, and the weight on it and on each number above."""
    lowest = highest = outcomes[0]
    for index in range(len(outcomes)):
        lowest, highest = min(lowest, outcomes[index]), max(highest, outcomes[index])
    bins = np.zeros(highest - lowest + 1)
    for index in range(len(outcomes)):
        bins[np.uint64(outcomes[index] - lowest)] += weights[index]
    return int(lowest), bins


histogram = Kernel(_histogram)
