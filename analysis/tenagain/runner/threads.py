"""This machine's cores."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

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
        # The first job of a kind may compile. A pool's thread that waits for that would outlast Ctrl-C.
        kind = job.setup.trial, job.trials is None
        first = kind not in self._compiled and not job.small
        if first:
            self._compiled.add(kind)
            if job.trials is not None:
                replace(job, trials=range(1)).run()
        if self.size == 1 or job.small or (first and job.trials is None):
            done = job.run()
            return lambda: done
        return self._pool.submit(job.run, self._halt.is_set).result

    def dismiss(self) -> None:
        self._halt.set()
        self._pool.shutdown(wait=False, cancel_futures=True)
