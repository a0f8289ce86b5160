"""Dask: reaching a scheduler, and checking its workers."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from tenagain.engine.version import code_version
from tenagain.files.errors import Place
from tenagain.files.words import listing
from tenagain.runner.jobs import BackendError
from tenagain.runner.remote import OTHER_RULES, Remote

CONNECT_SECONDS = 5
WORKERLESS_SECONDS = 30
"""Long enough for Dask to replace a worker that has died."""


@contextmanager
def connected(address: str) -> Iterator[Any]:
    place = Place(f"--scheduler {address}")
    try:
        from distributed import Client
    except ImportError:
        raise BackendError(
            'this needs the cluster extra: pip install ".[cluster]" in the checkout.', place
        ) from None
    if not address.strip():  # Dask would start a cluster of its own
        raise BackendError("give the scheduler's address, such as tcp://127.0.0.1:8786.", place)
    for name in [
        "distributed",
        "asyncio",
        *logging.root.manager.loggerDict,
    ]:  # their tracebacks repeat our errors
        if name.startswith(("distributed", "tornado", "asyncio")):
            logging.getLogger(name).handlers, logging.getLogger(name).propagate = (
                [logging.NullHandler()],
                False,
            )
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError) as error:
        raise BackendError(f"no Dask scheduler answers at this address ({error}).", place) from None
    with client:
        yield client


class _Watched:
    """A future that does not wait for ever once the last worker is gone."""

    def __init__(self, client: Any, options: dict[str, Any], *call: Any) -> None:
        self.client, self.future = client, client.submit(*call, **options | {"pure": False})
        self.cancel = self.future.release

    def result(self) -> Any:
        staffed = time.monotonic()
        while True:
            try:
                return self.future.result(timeout=1)
            except TimeoutError:
                if self.client.nthreads():
                    staffed = time.monotonic()
                elif time.monotonic() - staffed > WORKERLESS_SECONDS:
                    raise OSError(f"the scheduler has had none for {WORKERLESS_SECONDS} seconds.") from None


def backend_of(client: Any, options: dict[str, Any]) -> Remote:
    """`options` go with each job, as for `Client.submit`."""
    from distributed import KilledWorker
    from distributed.client import ClosedClientError, FutureCancelledError

    if client.status != "running":
        raise BackendError("the Dask client is closed, or has lost its scheduler.")
    try:
        client.wait_for_workers(1, timeout=WORKERLESS_SECONDS)
        versions = client.run(code_version, on_error="return")
    except OSError as error:
        raise BackendError(
            f"the scheduler has no workers to give ({error}). Start some with 'dask worker'."
        ) from None
    # One that has just died is Dask's to replace. Each job checks again, for those that join later.
    if others := [
        at for at, found in versions.items() if found != code_version() and not isinstance(found, OSError)
    ]:
        raise BackendError(OTHER_RULES, Place(listing(others)))
    faults = KilledWorker, ClosedClientError, FutureCancelledError
    return Remote(partial(_Watched, client, options), max(1, sum(client.nthreads().values())), faults)
