"""From `workers` or `executor` to a runner."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from tenagain.files import limits
from tenagain.files.errors import InputError
from tenagain.files.values import expected
from tenagain.runner import Runner
from tenagain.runner.cluster import backend_of, connected
from tenagain.runner.jobs import Backend
from tenagain.runner.remote import Remote
from tenagain.runner.threads import Threads, cores


@contextmanager
def open_runner(workers: int | None = None, executor: Any = None) -> Iterator[Runner]:
    """An executor stays its owner's, and is left running."""
    backend = _backend(workers, executor)
    try:
        yield Runner(backend)
    finally:
        backend.close()


@contextmanager
def open_runner_at(workers: int | None, scheduler: str | None) -> Iterator[Runner]:
    with (
        nullcontext() if scheduler is None else connected(scheduler) as client,
        open_runner(workers, client) as runner,
    ):
        yield runner


def _backend(workers: int | None, executor: Any) -> Backend:
    if executor is None:
        workers = cores() if workers is None else workers
        if isinstance(workers, bool) or not isinstance(workers, int) or not 1 <= workers <= limits.WORKERS:
            raise InputError(
                expected(f"a whole number from 1 to {limits.WORKERS:,}", workers), at=("workers",)
            )
        return Threads(workers)
    if workers is not None:
        cause = (
            "this counts threads on this machine. A scheduler or an executor has its own, so leave it out."
        )
        raise InputError(cause, at=("workers",))
    client = getattr(executor, "_client", executor)  # that of Client.get_executor()
    if "distributed" in sys.modules and isinstance(client, sys.modules["distributed"].Client):
        return backend_of(client, getattr(executor, "_kwargs", {}))
    if not callable(getattr(executor, "submit", None)):
        raise InputError(
            expected("a Dask Client or a concurrent.futures.Executor", executor), at=("executor",)
        )
    return Remote(executor.submit, getattr(executor, "_max_workers", cores()))
