"""Timing rivals against each other in one run."""

import time
from collections.abc import Callable

Work = Callable[[], object]


def best_times(rivals: dict[str, Work], rounds: int) -> dict[str, float]:
    """Rivals take turns, so that a busy moment cannot favour one. Each keeps its best time."""
    best = dict.fromkeys(rivals, float("inf"))
    for _ in range(rounds):
        for name, work in rivals.items():
            started = time.perf_counter()
            work()
            best[name] = min(best[name], time.perf_counter() - started)
    return best


def show_ratio(what: str, ratio: float, goal: float | None = None, at_most: bool = False) -> None:
    verdict = ""
    if goal is not None:
        met = ratio <= goal if at_most else ratio >= goal
        verdict = f"  (goal: at {'most' if at_most else 'least'} {goal:g}, {'met' if met else 'MISSED'})"
    print(f"  {what:<58}{ratio:8.2f}x{verdict}", flush=True)


def agree(what: str, ours: float, theirs: float, within: float) -> None:
    """A rival that computes something else would make its ratio meaningless."""
    if abs(ours - theirs) > within:
        raise SystemExit(f"{what} gives {theirs}, and tenagain gives {ours}.")
