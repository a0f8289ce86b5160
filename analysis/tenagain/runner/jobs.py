"""A job, and what a runner needs of those who work on it."""

import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from tenagain.engine.compiler import compilations, is_jit_disabled
from tenagain.engine.play import exhaust, sample
from tenagain.engine.setup import Setup
from tenagain.engine.tally import Tally
from tenagain.files.errors import InputError
from tenagain.runner.interpreter import interpreted

SMALL_EXACT = 100_000
"""Handing out fewer paths than this costs more than following them."""

Done = tuple[Tally, float | None]
"""With the seconds that it took, or None if it had to wait for the compiler."""


@dataclass(frozen=True)
class Job:
    setup: Setup
    key: np.uint64
    trials: range | None
    """None asks for the exact answer."""

    @property
    def small(self) -> bool:
        return self.trials is None and (self.setup.paths or 0) < SMALL_EXACT

    def run(self, halted: Callable[[], bool] = bool) -> Done:
        started, compiled = time.perf_counter(), compilations()
        with interpreted(self.setup) if is_jit_disabled() else nullcontext(self.setup) as setup:
            if self.trials is None:
                tally = exhaust(setup, halted)
            else:
                tally = sample(setup, self.key, self.trials.start, self.trials.stop)
        if compilations() != compiled:
            return tally, None
        return tally, time.perf_counter() - started

    def run_here(self) -> Callable[[], Done]:
        done = self.run()
        return lambda: done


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
