"""A search's many short runs, as a few jobs. One job each would spend its time on being handed out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from tenagain.common.errors import InputError
from tenagain.dice.sobol import LANES
from tenagain.engine.fight.menu import Patch
from tenagain.engine.play import sample
from tenagain.engine.setup import Setup
from tenagain.engine.tally import Histogram, Tally
from tenagain.runner.jobs import Done, Job

UNSPLIT = 512
"""A run of at most this many trials stays whole, so a survey is the same for any number of workers."""


class Entry(NamedTuple):
    """Some trials of the candidate with this number."""

    number: int
    mix: tuple[tuple[float, Patch], ...]
    is_surveyed: bool
    paths: tuple[int, ...]
    trials: range


@dataclass
class HeatTally(Tally):
    each: list[Tally | None] = field(default_factory=list)
    """An entry has None if it ran a script into a fault, as with a free action without end."""


@dataclass(frozen=True)
class Heat(Job):
    entries: tuple[Entry, ...] = ()

    def run(self, halted: Callable[[], bool] = bool) -> Done:
        each = [self._played(entry) for entry in self.entries]
        return HeatTally(sum(len(one.trials) for one in self.entries), [], [], Histogram(), each=each), None

    def _played(self, entry: Entry) -> Tally | None:
        setup = replace(self.setup, mix=entry.mix, is_surveyed=entry.is_surveyed, paths=entry.paths)
        try:
            return sample(setup, self.key, entry.trials.start, entry.trials.stop, self.trials_to_come)
        except InputError:
            return None


def heats_of(
    wanted: Sequence[tuple[Setup, range]], key: np.uint64, most: int, workers: int
) -> Iterator[Heat]:
    """The set-ups differ only in their patches. A heat has about the `most` trials, or a share of all."""
    size = max(UNSPLIT, min(most, sum(len(trials) for _, trials in wanted) // (4 * workers)) // LANES * LANES)
    entries, room = list[Entry](), size
    for number, (setup, trials) in enumerate(wanted):
        for first in range(0, len(trials), size):
            entries.append(
                Entry(number, setup.mix, setup.is_surveyed, setup.paths, trials[first : first + size])
            )
            room -= len(entries[-1].trials)
            if room <= 0 or (number == len(wanted) - 1 and first + size >= len(trials)):
                yield Heat(setup, key, range(0), entries=tuple(entries))
                entries, room = [], size
