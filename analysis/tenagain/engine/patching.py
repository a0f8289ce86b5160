"""Many short runs of one set-up, each with a few words of its scene changed."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tenagain.common.errors import InputError
from tenagain.engine.fight.menu import Versions
from tenagain.engine.house.provisos import survey_in
from tenagain.engine.play import Sampler, cuts_of
from tenagain.engine.reads import names_read
from tenagain.engine.setup import Setup


class ShortRun(NamedTuple):
    mix: Versions
    trials: range
    is_in_step: bool = False
    """Whether each turn has dice of its own, however many the turns before it rolled."""
    paths: tuple[int, ...] = ()
    """Its trials are rollouts, if each lane has a trial here to follow."""


class Played(NamedTuple):
    lanes: NDArray[np.int64]
    survey: list[tuple[int, ...]]
    """If the patches survey a choice, this has the cues as they stood at some of those moments."""


class PatchingSampler:
    """It keeps its scene from run to run, because a new one takes as long as a short run does."""

    def __init__(self, setup: Setup, key: np.uint64) -> None:
        self.setup, self.key, self._earlier_reads = setup, key, frozenset[str]()
        self._set_the_scene(1)

    def _set_the_scene(self, versions: int) -> None:
        self._sampler = Sampler(replace(self.setup, mix=((0.0, ()),) * versions), self.key, is_long=True)
        self._words = self._sampler.scenes.view(np.int64).reshape(versions, -1)
        self._houses: list[Any] = [*self._sampler.battles["rules"]["house"].flat]
        self._memos = [house["memo"].view(np.int64) for house in self._houses if house["steps"]]

    @property
    def reads(self) -> frozenset[str]:
        """These are the names of the tracked values that any of its runs read."""
        return self._earlier_reads | names_read(self.setup.trial.scene, self._sampler.scenes)

    def _start_afresh(self, versions: int) -> None:
        self._earlier_reads = self.reads
        self._set_the_scene(versions)

    def play(self, run: ShortRun) -> Played | InputError:
        """Returns the fault if the run takes a script into one, as with a free action without end."""
        if len(run.mix) > len(self._words):
            self._start_afresh(len(run.mix))
        sampler, undoing = self._sampler, []
        for words, (_, patch) in zip(self._words, run.mix, strict=False):
            changes = dict(patch)
            places = np.fromiter(changes, np.intp, len(changes))
            undoing.append((words, places, words[places]))
            words[places] = np.fromiter(changes.values(), np.int64, len(changes))
        for memo in self._memos:  # a formula may read what a patch changes
            memo[:] = 0
        sampler.cuts, sampler.workspace["in_step"] = cuts_of(run.mix), run.is_in_step
        sampler.workspace["rollout"]["paths"] = run.paths or 0
        try:
            lanes, _ = sampler.play(np.empty(len(run.trials), np.int64), run.trials.start)
        except InputError as fault:  # the trial stopped halfway, and left its scene in any state
            self._start_afresh(1)
            return fault
        survey = [row for house in self._houses if house["surveyed"] for row in survey_in(house)]
        for words, places, before in undoing:
            words[places] = before
        return Played(lanes, survey)
