"""Jobs on someone else's executor, whose workers may be other processes on other machines."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from tenagain.dice.tables import Tables
from tenagain.engine.fingerprint import fingerprint
from tenagain.engine.version import code_version
from tenagain.engine.waiting import result_of
from tenagain.runner.jobs import BackendError, Done, Job

OTHER_RULES = (
    "a worker has another version of the rules, so its results are refused. "
    "Install the same tenagain, games and Python on every machine, and restart the workers."
)
MOST_TABLES = 64
_tables: dict[str, Tables] = {}  # on a worker: the latest that it was sent


class Parcel(NamedTuple):
    """A job that stays sealed until the worker is known to have the code that it names."""

    code: str
    rules: str
    job: bytes
    tables_digest: str
    tables: Tables | None


def work_on(*contents: Any) -> Done | None:
    """Runs on a worker. None means that it lacks the tables."""
    parcel = Parcel(*contents)
    if parcel.code != code_version():
        raise BackendError(OTHER_RULES)
    job, tables = pickle.loads(parcel.job), parcel.tables or _tables.get(parcel.tables_digest)
    if parcel.rules != fingerprint(job.setup.trial.play):
        raise BackendError(OTHER_RULES)
    if tables is None:
        return None
    if len(_tables) > MOST_TABLES:
        _tables.clear()
    _tables[parcel.tables_digest] = tables
    done: Done = replace(job, setup=replace(job.setup, tables=tables)).run()
    return done


@contextmanager
def blaming_workers(*faults: type[BaseException]) -> Iterator[None]:
    try:
        yield
    except faults as error:
        raise BackendError(f"the workers could not finish: {str(error) or type(error).__name__}") from None


class Remote:
    stride = 16

    def __init__(
        self, submit: Callable[..., Any], size: int, faults: tuple[type[BaseException], ...] = ()
    ) -> None:
        """`faults` are the errors by which this executor says that it can do no more."""
        self._submit, self.size = submit, size
        self._faults: tuple[type[BaseException], ...] = (BrokenExecutor, CancelledError, OSError, *faults)
        self._sent: Counter[str] = Counter()
        self._rules: dict[object, str] = {}
        self._waiting: set[Future[Done | None]] = set()

    def submit(self, job: Job) -> Callable[[], Done]:
        tables, play = job.setup.tables, job.setup.trial.play
        if play not in self._rules:
            self._rules[play] = fingerprint(play)
        nothing: Any = None
        sealed = pickle.dumps(replace(job, setup=replace(job.setup.slim(), tables=nothing)))
        whole = Parcel(code_version(), self._rules[play], sealed, tables.digest, tables)
        # Tables can take megabytes. They go with the first few jobs, and then only to a worker that asks.
        self._sent[tables.digest] += 1
        wait = self._send(whole if self._sent[tables.digest] <= self.size else whole._replace(tables=None))

        def result() -> Done:
            done = wait() or self._send(whole)()
            assert done
            return done

        return result

    def _send(self, parcel: Parcel) -> Callable[[], Done | None]:
        with blaming_workers(*self._faults, RuntimeError):  # as from an executor that was shut down
            future = self._submit(work_on, *parcel)
        self._waiting.add(future)

        def wait() -> Done | None:
            with blaming_workers(*self._faults):
                done: Done | None = result_of(future) if isinstance(future, Future) else future.result()
            self._waiting.discard(future)
            return done

        return wait

    def close(self) -> None:
        for future in self._waiting:
            future.cancel()
