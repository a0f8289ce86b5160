"""Telling people how long they will have to wait, and what that figure leaves out."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tenagain.common.prose import counted, listing, printable
from tenagain.engine.compiler import is_compiling
from tenagain.engine.waiting import activity, calling_now_and_then
from tenagain.runner.forecast import Clock
from tenagain.scenario.model import Part

WORTH_TELLING = 5
"""A wait of fewer seconds gets no line."""
FAIR_SAMPLE = 3
FIRST_PAUSE, LONGEST_PAUSE = 60, 900
"""The seconds between two lines double, from the one to the other."""


def roughly(seconds: float) -> str:
    if seconds < 55:
        return f"{max(5, 5 * round(seconds / 5))} seconds"
    if seconds < 90 * 60:
        return counted(round(seconds / 60), "minute")
    if seconds < 10 * 3600:
        return f"{round(seconds / 1800) / 2:g} hours"
    if seconds < 48 * 3600:
        return counted(round(seconds / 3600), "hour")
    return counted(round(seconds / 86400), "day")


def batch_time_left(done: int, count: int, seconds: float) -> str:
    """Scenarios differ a hundredfold, so this waits for a few of them. A short wait gets no line."""
    left = seconds / done * (count - done)
    if done < FAIR_SAMPLE or left < FIRST_PAUSE / 2:
        return ""
    return f"{done:,} of {count:,} scenarios are done. At this pace, the rest take about {roughly(left)}."


class Agenda:
    """A forecast covers one sweep, or one step of a study. This knows what else is to come."""

    def __init__(
        self, parts: Sequence[Part] = (), studies: bool = True, rulings: bool = False, later_files: int = 0
    ) -> None:
        """`rulings` says that claims bring a study of their own, as in a report."""
        self._parts, self._studies, self._rulings, self._later_files = parts, studies, rulings, later_files
        self._begun, self._latest = 0, ("", "")

    def status(self) -> str:
        """What is being done, and how long it will take if that is known."""
        if is_compiling():
            return "compiling the rules"
        time_left = self._latest[1] if self._latest[0] == activity() else ""
        return ", ".join(filter(None, (activity(), time_left))) or "working out the results"

    def note(self, setups: object, seconds: float | None) -> None:
        self._latest = activity(), self.time_left(setups, seconds)

    def time_left(self, setups: object, seconds: float | None) -> str:
        """It must be asked at every step, or it loses track of the parts."""
        if self._begun < len(self._parts) and setups is self._parts[self._begun].points:
            self._begun += 1
        if seconds is None:
            return ""
        told, uncounted = f"about {roughly(seconds)} left", []
        if not self._begun or setups is not self._parts[self._begun - 1].points:
            told += " in this step"
            uncounted.append("later steps")
        elif self._has_studies(self._parts[self._begun - 1]):
            uncounted.append("the studies")
        if later_parts := len(self._parts) - self._begun:
            uncounted.append(counted(later_parts, "more part"))
        if self._later_files:
            uncounted.append(counted(self._later_files, "more scenario"))
        return f"{told}, not counting {listing(uncounted)}" if uncounted else told

    def _has_studies(self, part: Part) -> bool:
        if self._rulings and part.claims and part.template.experiment.reads:
            return True
        return self._studies and bool(part.studies)


class Lines:
    """Progress as a line in the log now and then: for notebooks, and wherever there is no terminal."""

    def __init__(self, title: str, agenda: Agenda, clock: Clock) -> None:
        self._title, self._agenda, self._clock = printable(title), agenda, clock
        self._told_at, self._promised, self._pause = clock(), 0.0, FIRST_PAUSE
        self._activities: set[str] = set()

    def __call__(self, setups: object, seconds: float | None) -> None:
        self._agenda.note(setups, seconds)
        if seconds is not None and seconds > 2 * self._promised + WORTH_TELLING:
            self._promised = seconds
            self._tell()
        self.beat()

    def beat(self) -> None:
        silence = self._clock() - self._told_at
        if silence >= self._pause:
            self._pause = min(2 * self._pause, LONGEST_PAUSE)
            self._tell()
        elif silence >= WORTH_TELLING and activity() not in self._activities and not is_compiling():
            self._tell()

    def _tell(self) -> None:
        self._told_at = self._clock()
        self._activities.add(activity())
        logging.getLogger("tenagain").warning("%s: %s.", self._title, self._agenda.status())


@contextmanager
def logging_progress(title: str, agenda: Agenda, clock: Clock = time.monotonic) -> Iterator[Lines]:
    lines = Lines(title, agenda, clock)
    with calling_now_and_then(lines.beat):
        yield lines
