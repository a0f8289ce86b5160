"""Choosing between plain Python and a kernel that is not loaded yet. The choice changes no result."""

import time
from collections import defaultdict
from dataclasses import dataclass

from tenagain.engine import kernels
from tenagain.engine.compiler import NotCached, only_from_the_cache
from tenagain.engine.interpreted import interpret
from tenagain.engine.setup import Trial
from tenagain.engine.tally import Tally
from tenagain.engine.waiting import checkpoint
from tenagain.runner.jobs import Job

LOAD_SECONDS, COMPILE_SECONDS = 0.7, 8.0
"""A process plays as plain Python for this long before it loads a kernel, and before it compiles one."""
GLANCE, FASTEST = 0.02, 1e-5
"""In seconds: a pace is trusted after the first, and no trial takes less than the second."""
LONG_LOOK = 0.5
"""A pace must last this long to call for a compile. One pause to collect garbage can spoil a glance."""

_spent = defaultdict[Trial, float](float)
_not_cached: set[Trial] = set()


class _TooSlow(Exception):
    """The kernel would answer sooner."""


@dataclass
class _Watch:
    job: Job
    spent: float
    started: float

    def check(self, played: int) -> None:
        checkpoint()
        elapsed, trial = time.perf_counter() - self.started, self.job.setup.trial
        pace = elapsed / (played + 1) if elapsed > GLANCE else FASTEST
        seconds = self.spent + pace * self.job.trials_to_come
        surely = seconds if elapsed > LONG_LOOK else self.spent + FASTEST * self.job.trials_to_come
        if surely > COMPILE_SECONDS:
            raise _TooSlow
        if seconds > LOAD_SECONDS and trial not in _not_cached:
            try:
                with only_from_the_cache():
                    self.job.compile()
                raise _TooSlow
            except NotCached:
                _not_cached.add(trial)
                self.started = time.perf_counter() - elapsed


def play_if_short(job: Job, is_being_compiled: bool) -> Tally | None:
    """While another process compiles the kernel, any short run is played, however many came before."""
    setup = job.setup
    if job.trials is None or kernels.sampler(setup.trial.play, setup.is_quasi_random).compiled:
        return None
    if is_being_compiled:
        _not_cached.add(setup.trial)
    watch = _Watch(job, 0 if is_being_compiled else _spent[setup.trial], time.perf_counter())
    try:
        watch.check(0)
        tally = interpret(setup, job.key, job.trials, watch.check)
    except _TooSlow:
        return None
    _spent[setup.trial] += time.perf_counter() - watch.started
    return tally
