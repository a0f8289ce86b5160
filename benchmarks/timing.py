"""Timing rivals against each other in one run."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

Work = Callable[[], object]


@dataclass(frozen=True)
class Style:
    """How a NumPy rival is written. The same code runs in both styles."""

    name: str
    whole: type
    batch: int


USUAL = Style("default integers, one batch", np.int64, 1_000_000)
TUNED = Style("small integers, batches that fit the cache", np.int16, 25_000)


def seconds_each(
    rivals: dict[str, tuple[Callable[[int], float], int]], expected: float, spread: float
) -> dict[str, float]:
    """Each rival is a function of a number of trials, with that number. One trial varies by `spread`."""
    for name, (work, trials) in rivals.items():
        agree(name, expected, work(trials), within=0.005 * expected + 4 * spread / trials**0.5)
    works = {name: partial(work, trials) for name, (work, trials) in rivals.items()}
    return {name: seconds / rivals[name][1] for name, seconds in best_times(works, rounds=5).items()}


def best_times(rivals: dict[str, Work], rounds: int) -> dict[str, float]:
    """Rivals take turns, so that a busy moment cannot favour one. Each keeps its best time."""
    best = dict.fromkeys(rivals, float("inf"))
    for _ in range(rounds):
        for name, work in rivals.items():
            started = time.perf_counter()
            work()
            best[name] = min(best[name], time.perf_counter() - started)
    return best


def show_ratio(what: str, ratio: float) -> None:
    print(f"  {what:<70}{ratio:8.2f}x", flush=True)


def agree(what: str, ours: float, theirs: float, within: float) -> None:
    """A rival that computes something else would make its ratio meaningless."""
    if abs(ours - theirs) > within:
        raise SystemExit(f"{what} gives {theirs}, and tenagain gives {ours}.")
