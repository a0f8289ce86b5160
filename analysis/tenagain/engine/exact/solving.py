"""The exact answer of a fight or a day, under any mix of tactics."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from operator import getitem

import numpy as np

from tenagain.common.errors import InputError
from tenagain.engine.exact.day import solve_day
from tenagain.engine.exact.fight import EndlessTurn, Solver, TooManyWays, exact_tally, solve_fight
from tenagain.engine.exact.perfect import PerfectSolver
from tenagain.engine.play import sample
from tenagain.engine.records import word_at
from tenagain.engine.setup import Setup
from tenagain.engine.tally import Histogram, Tally


def solve_exactly(setup: Setup, budget: int, halted: Callable[[], bool] = bool) -> Tally | None:
    """Returns None if it would take more work than the `budget`, or too much memory."""
    try:
        return _solve(setup, budget, halted)
    except InputError:  # a number that only grows may have gone wrong in a round that no fight reaches
        return _solve(_counting_rounds(setup), budget, halted)


def _counting_rounds(setup: Setup) -> Setup:
    scene = setup.new_scene()[0]
    homes = [("battles", number) for number in range(scene["count"])] if setup.trial.day else [()]
    patch = tuple(
        (
            word_at(setup.trial.scene, *home, "rules", "house", "last_round"),
            int(reduce(getitem, home, scene)["field"]["max_rounds"]) + 1,
        )
        for home in homes
    )
    return setup.patched(patch)


def _solve(setup: Setup, budget: int, halted: Callable[[], bool]) -> Tally | None:
    solve, sums, histogram = (
        solve_day if setup.trial.day else _solve_fight,
        np.zeros(setup.width),
        Histogram(),
    )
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


def _solve_fight(setup: Setup, budget: int, halted: Callable[[], bool]) -> Tally:
    return solve_fight(solver_for(setup, halted), budget, halted)


def solver_for(setup: Setup, halted: Callable[[], bool] = bool) -> Solver:
    stage = setup, setup.trial.scene, setup.new_scene()[:1]
    return PerfectSolver(*stage, halted) if setup.is_perfect else Solver(*stage)


def compile_exactly(setup: Setup) -> None:
    if setup.trial.day:
        Solver(setup, setup.trial.battle, setup.new_scene()["battles"][0, :1]).compile()
    else:
        solver_for(setup).compile()
