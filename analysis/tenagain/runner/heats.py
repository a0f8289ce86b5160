"""A search's many short runs, as a few jobs. One job each would spend its time on being handed out."""

import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from uuid import uuid4

import numpy as np

from tenagain.common.errors import InputError
from tenagain.dice.sobol import LANES
from tenagain.engine.patching import PatchingSampler, Played, ShortRun
from tenagain.engine.setup import Setup
from tenagain.engine.tally import Histogram, Tally
from tenagain.runner.jobs import Done, Job

UNSPLIT = 512
"""A run of at most this many trials stays whole, so a survey is the same for any number of workers."""
_latest = threading.local()
"""Each worker keeps the sampler of the search that it last played for."""


@dataclass
class HeatTally(Tally):
    each: list[tuple[int, Played | InputError]] = field(default_factory=list)


@dataclass(frozen=True)
class Heat(Job):
    search: str = ""
    """This tells one search from another. All the heats of one have the same set-up and key."""
    entries: tuple[tuple[int, ShortRun], ...] = ()
    """Each is the number of a run, with some of its trials."""

    def run(self, halted: Callable[[], bool] = bool) -> Done:
        if getattr(_latest, "search", None) != self.search:
            _latest.sampler, _latest.search = PatchingSampler(self.setup, self.key), self.search
        each = [(number, _latest.sampler.play(run)) for number, run in self.entries]
        trials = sum(len(run.trials) for _, run in self.entries)
        return HeatTally(trials, [], [], Histogram(), reads=_latest.sampler.reads, each=each), None


class Player:
    """It plays the short runs of one search, and notes what they read."""

    def __init__(
        self, setup: Setup, key: np.uint64, size_of: Callable[[int], int],
        work_on: Callable[[Iterable[Heat]], Iterator[HeatTally]],
    ) -> None:  # fmt: skip
        """`size_of` gives the trials of one heat, from those of all."""
        self._setup, self._key, self._search = setup, key, uuid4().hex
        self._size_of, self._work_on = size_of, work_on
        self.reads = frozenset[str]()

    def play(self, runs: Iterable[ShortRun], trials: int) -> list[Played | InputError]:
        """The runs have this many `trials` in all. Each is asked for only when a worker needs it.

        A run that takes a script into a fault gives that fault.
        """
        found: dict[int, Played | InputError] = {}
        for tally in self._work_on(self._heats(runs, max(UNSPLIT, self._size_of(trials) // LANES * LANES))):
            self.reads |= tally.reads
            for number, part in tally.each:
                found[number] = _joined(found[number], part) if number in found else part
        return [*found.values()]

    def _heats(self, runs: Iterable[ShortRun], size: int) -> Iterator[Heat]:
        entries, room = list[tuple[int, ShortRun]](), size
        for number, run in enumerate(runs):
            for first in range(0, len(run.trials), size):
                entries.append((number, run._replace(trials=(part := run.trials[first : first + size]))))
                if (room := room - len(part)) <= 0:
                    yield Heat(self._setup, self._key, range(0), search=self._search, entries=(*entries,))
                    entries, room = [], size
        if entries:
            yield Heat(self._setup, self._key, range(0), search=self._search, entries=(*entries,))


def _joined(one: Played | InputError, other: Played | InputError) -> Played | InputError:
    if isinstance(one, Played) and isinstance(other, Played):
        return Played(one.lanes + other.lanes, one.survey + other.survey)
    return other if isinstance(one, Played) else one
