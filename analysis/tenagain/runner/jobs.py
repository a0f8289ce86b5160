"""A job, and what a runner needs of those who work on it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from tenagain.engine.play import exhaust, sample
from tenagain.engine.setup import Setup
from tenagain.engine.tally import Tally
from tenagain.files.errors import InputError

SMALL_EXACT = 100_000
"""Handing out fewer paths than this costs more than following them."""

Done = tuple[Tally, float]
"""With the seconds that it took."""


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
        started = time.perf_counter()
        if self.trials is None:
            tally = exhaust(self.setup, halted)
        else:
            tally = sample(self.setup, self.key, self.trials.start, self.trials.stop)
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
