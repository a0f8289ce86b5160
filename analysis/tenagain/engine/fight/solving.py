"""The exact answer of a fight or a day, under any mix of tactics."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from tenagain.engine.fight.exact import EndlessTurn, TooManyWays, compile_solver, exact_tally, solve_fight
from tenagain.engine.fight.exact_day import solve_day
from tenagain.engine.play import sample
from tenagain.engine.setup import Setup
from tenagain.engine.tally import Histogram, Tally


def solve_exactly(setup: Setup, budget: int, halted: Callable[[], bool] = bool) -> Tally | None:
    """Returns None if it would take more work than the `budget`, or too much memory."""
    solve, sums, histogram = solve_day if setup.trial.day else solve_fight, np.zeros(setup.width), Histogram()
    reads = frozenset[str]()
    for share, patch in setup.mix:
        try:
            tally = solve(replace(setup, mix=((1.0, patch),)), budget // len(setup.mix), halted)
        except EndlessTurn:
            sample(setup, np.uint64(0), 0, 4096)  # a trial that runs into it names the script
            return None
        except (TooManyWays, OverflowError):  # the second is a turn of too many draws
            return None
        sums += share * np.array(tally.sums)
        histogram.add(tally.histogram.lowest, share * tally.histogram.weights)
        reads |= tally.reads
    return exact_tally(sums, histogram, reads)


def compile_exactly(setup: Setup) -> None:
    if setup.trial.day:
        compile_solver(setup, setup.trial.battle, setup.new_scene()["battles"][0, :1])
    else:
        compile_solver(setup, setup.trial.scene, setup.new_scene()[:1])
