"""A job, and what a runner needs of those who work on it."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from tenagain.common.errors import InputError
from tenagain.engine.compiler import compilations
from tenagain.engine.exact.exhaust import compile_exhauster, exhaust
from tenagain.engine.exact.solving import compile_exactly, solve_exactly
from tenagain.engine.house.machine_code import translations
from tenagain.engine.play import compile_sampler, sample
from tenagain.engine.setup import Setup
from tenagain.engine.tally import Tally

Done = tuple[Tally | None, float | None]
"""The tally, unless an exact answer proved too large, and the seconds taken, unless it had to compile."""


@dataclass(frozen=True)
class Job:
    setup: Setup
    key: np.uint64
    trials: range | None
    """None asks for the exact answer."""
    budget: int = 0
    """The most paths or work that an exact answer may take."""
    trials_to_come: float = math.inf
    """This counts the trials in this job and in those that follow it, as far as that is known."""

    def compile(self) -> None:
        if self.trials is not None:
            compile_sampler(self.setup)
        elif self.setup.fighters:
            compile_exactly(self.setup)
        else:
            compile_exhauster(self.setup)

    def run(self, halted: Callable[[], bool] = bool) -> Done:
        started, compiled = time.perf_counter(), compilations() + translations()
        tally: Tally | None
        if self.trials is not None:
            tally = sample(self.setup, self.key, self.trials.start, self.trials.stop, self.trials_to_come)
        elif self.setup.fighters:
            tally = solve_exactly(self.setup, self.budget, halted)
        else:
            tally = exhaust(self.setup, self.budget, halted)
        if compilations() + translations() != compiled:
            return tally, None
        return tally, time.perf_counter() - started


class BackendError(InputError):
    """The workers are at fault, so no other scenario would fare better."""


class Backend(Protocol):
    size: int
    stride: int
    """How many times as long as a thread's its jobs should be."""

    def submit(self, job: Job) -> Callable[[], Done]:
        """Starts the job, and returns what waits for it."""

    def close(self) -> None:
        """Drops the jobs that are left, without waiting for them."""
