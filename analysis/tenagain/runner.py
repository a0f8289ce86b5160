"""From set-ups to estimates, in short jobs on an executor."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from tenagain.dice.streams import key_of
from tenagain.engine.play import exhaust, sample
from tenagain.engine.setup import Setup
from tenagain.engine.tally import Tally
from tenagain.files import limits
from tenagain.files.errors import InputError
from tenagain.files.values import expected
from tenagain.results.estimate import Estimate
from tenagain.scenario.settings import RunSettings

FIRST_CHECK = 16_384
JOB_EFFORT = 1 << 22
"""The most work that a point's first job might be, in attacks: well under a second."""
JOB_SECONDS = 0.03
"""Later jobs grow to about this long, so that Ctrl-C and progress still work. It changes no result."""
MOST_JOB_TRIALS = 1 << 18
SMALL_EXACT = 100_000
"""Handing fewer paths than this to a thread costs more than following them."""

Progress = Callable[[float], None]
"""Called with the share of the current task that is done."""


class Setups(Protocol):
    def __len__(self) -> int: ...

    def __getitem__(self, point: int, /) -> Setup: ...


@dataclass(frozen=True)
class _Job:
    point: int
    share: float
    work: Callable[..., Tally]
    arguments: tuple[object, ...]
    small: bool = False


def _timed(job: _Job) -> tuple[Tally, float]:
    started = time.perf_counter()
    return job.work(*job.arguments), time.perf_counter() - started


class Runner:
    def __init__(self, executor: Executor | None, workers: int, progress: Progress | None = None) -> None:
        self.executor, self.workers, self.progress = executor, workers, progress
        self._compiled: set[object] = set()
        self._pace: dict[int, float] = {}  # trials a second, at the point being handed out

    def estimate(self, setups: Setups, settings: RunSettings) -> list[Estimate]:
        """With a precision, trials double until it is met. The checks do not depend on the workers."""
        estimates: dict[int, Estimate] = {}
        pending = list(range(len(setups)))
        done, goal = 0, min(FIRST_CHECK, settings.most_trials) if settings.precision else settings.trials
        while pending:
            finished = 0.0
            for job, (tally, seconds) in self._run(
                self._jobs(setups, pending, settings, range(done, goal), estimates)
            ):
                self._pace[job.point] = tally.trials / max(seconds, 1e-6)
                if tally.trials:
                    estimates[job.point].tally.add(tally)
                    if estimates[job.point].trials == goal:
                        estimates[job.point].tally.mark_check()
                else:
                    estimate = estimates[job.point]
                    estimates[job.point] = Estimate(estimate.metrics, estimate.distribution, tally)
                finished += job.share / len(pending)
                if self.progress:
                    self.progress(finished)
            if not settings.precision or goal == settings.most_trials:
                break
            pending = [
                point for point in pending if not estimates[point].is_precise(settings.precision.value)
            ]
            done, goal = goal, min(2 * goal, settings.most_trials)
        return [*estimates.values()]

    def _jobs(
        self,
        setups: Setups,
        points: list[int],
        settings: RunSettings,
        trials: range,
        into: dict[int, Estimate],
    ) -> Iterator[_Job]:
        key = key_of(settings.seed)
        for point in points:
            setup = setups[point]
            into.setdefault(point, Estimate(setup.metrics, setup.distribution, Tally.empty(setup.width)))
            exact = settings.is_exact(setup)
            # The first job of a kind compiles. On this thread, Ctrl-C can stop that.
            first_of_kind = (setup.trial, exact) not in self._compiled
            self._compiled.add((setup.trial, exact))
            if exact:
                yield _Job(point, 1, exhaust, (setup,), first_of_kind or (setup.paths or 0) < SMALL_EXACT)
                continue
            if first_of_kind:
                sample(setup, key, 0, 1)
            size = max(1, min(MOST_JOB_TRIALS, JOB_EFFORT // setup.effort))
            first, self._pace = trials.start, {point: 0.0}
            while first < trials.stop:
                last = min(first + size, trials.stop)
                yield _Job(point, (last - first) / len(trials), sample, (setup, key, first, last))
                first = last
                size = max(size, min(2 * size, MOST_JOB_TRIALS, int(self._pace[point] * JOB_SECONDS)))

    def _run(self, jobs: Iterator[_Job]) -> Iterator[tuple[_Job, tuple[Tally, float]]]:
        """Only a few jobs wait at a time, so memory does not grow with their number."""
        waiting: deque[tuple[_Job, Future[tuple[Tally, float]]]] = deque()
        for job in jobs:
            if self.executor is None or job.small:
                yield job, _timed(job)
                continue
            waiting.append((job, self.executor.submit(_timed, job)))
            if len(waiting) > 4 * self.workers:
                oldest, future = waiting.popleft()
                yield oldest, future.result()
        for job, future in waiting:
            yield job, future.result()


@contextmanager
def threads(workers: int | None, progress: Progress | None = None) -> Iterator[Runner]:
    if workers is None:
        workers = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if isinstance(workers, bool) or not isinstance(workers, int) or not 1 <= workers <= limits.WORKERS:
        raise InputError(expected(f"a whole number from 1 to {limits.WORKERS:,}", workers), at=("workers",))
    executor = ThreadPoolExecutor(workers) if workers > 1 else None
    try:
        yield Runner(executor, workers, progress)
    finally:
        if executor:
            executor.shutdown(cancel_futures=True)
