"""This machine's cores."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from multiprocessing.process import BaseProcess

from tenagain.engine.compiler import NotCached, only_from_the_cache
from tenagain.engine.waiting import WAKE_SECONDS, checkpoint, doing, result_of
from tenagain.runner.jobs import Done, Job
from tenagain.runner.short_runs import play_if_short

_compilers: dict[object, BaseProcess] = {}
"""They outlive a runner, so that work which is halted and begun again does not compile again."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Threads:
    stride = 1

    def __init__(self, size: int, compiles_apart: bool = False) -> None:
        """Compiling holds Python's lock, so a server that must stay quick leaves it to another process."""
        self.size, self._compiles_apart = size, compiles_apart
        self._pool, self._halt = ThreadPoolExecutor(size), threading.Event()
        self._compiled: set[object] = set()

    def submit(self, job: Job) -> Callable[[], Done]:
        """A pool's thread that waits for the compiler would outlast Ctrl-C, so this one does that."""
        kind = job.setup.trial, job.trials is None, job.setup.is_perfect
        if kind not in self._compiled:
            if job.trials and (
                tally := play_if_short(job, kind in _compilers and _compilers[kind].is_alive())
            ):
                return lambda: (tally, None)
            if self._compiles_apart:
                _fill_the_cache(kind, job)
            job.compile()
            self._compiled.add(kind)
        return partial(result_of, self._pool.submit(job.run, self._halt.is_set))

    def close(self) -> None:
        self._halt.set()
        self._pool.shutdown(wait=False, cancel_futures=True)


def _fill_the_cache(kind: object, job: Job) -> None:
    if kind not in _compilers:
        try:
            with only_from_the_cache():
                return job.compile()
        except NotCached:
            process = multiprocessing.get_context("spawn").Process(target=_compile, args=(job,), daemon=True)
            process.start()
            _compilers[kind] = process
    with doing("compiling the rules"):
        while _compilers[kind].is_alive():
            checkpoint()
            _compilers[kind].join(WAKE_SECONDS)
    return None


def _compile(job: Job) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # its parent ends it
    logging.disable()
    job.compile()
