"""This machine's cores."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tenagain.engine.waiting import result_of
from tenagain.runner.jobs import Done, Job


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Threads:
    stride = 1

    def __init__(self, size: int) -> None:
        self.size = size
        self._pool, self._halt = ThreadPoolExecutor(size), threading.Event()
        self._compiled: set[object] = set()

    def submit(self, job: Job) -> Callable[[], Done]:
        """A pool's thread that waits for the compiler would outlast Ctrl-C, so this one does that."""
        kind = job.setup.trial, job.trials is None
        if kind not in self._compiled:
            job.compile()
            self._compiled.add(kind)
        return partial(result_of, self._pool.submit(job.run, self._halt.is_set))

    def close(self) -> None:
        self._halt.set()
        self._pool.shutdown(wait=False, cancel_futures=True)
