"""Sampling as plain Python. It plays the very trials that a kernel would, and needs no compile."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tenagain.dice.narrated import QuietDice, TrialRolls
from tenagain.dice.sobol import LANES
from tenagain.engine.formulas.faults import naming_faults
from tenagain.engine.kernels import version_of
from tenagain.engine.play import cuts_of, refuse_large_totals
from tenagain.engine.reads import names_read
from tenagain.engine.records import blank, unpacked
from tenagain.engine.setup import Setup
from tenagain.engine.tally import Histogram, Tally


def interpret(setup: Setup, key: np.uint64, trials: range, pause: Callable[[int], None]) -> Tally:
    """`pause` is called often, with the number of trials played. It may raise to end the work."""
    scenes, cuts, kind = [*map(unpacked, setup.new_scene())], cuts_of(setup.mix), setup.trial.outcome
    rows: list[Any] = []
    rolls = TrialRolls(key, setup.is_quasi_random, lambda: pause(len(rows)))
    dice = QuietDice(setup.tables, rolls)
    with naming_faults(setup.formulas), np.errstate(over="ignore"):  # random streams wrap around on purpose
        for trial in trials:
            pause(len(rows))
            rolls.start(trial)
            outcome: Any = blank(kind) if kind else [0] * setup.width
            setup.trial.play(dice, scenes[version_of(trial, cuts)], outcome)
            rows.append([*outcome.values()] if kind else outcome)
    outcomes, lanes = np.array(rows, np.int64), np.zeros((LANES, setup.width), np.int64)
    refuse_large_totals(abs(outcomes).max())
    np.add.at(lanes, np.array(trials) % LANES, outcomes)
    kept = outcomes[:, setup.distribution_column]
    histogram = Histogram(int(kept.min()), np.bincount(kept - kept.min()).astype(float))
    squares = (outcomes**2).sum(axis=0, dtype=np.uint64)
    reads = names_read(setup.trial.scene, scenes)
    return Tally(len(rows), outcomes.sum(axis=0).tolist(), squares.tolist(), histogram, lanes, reads=reads)
