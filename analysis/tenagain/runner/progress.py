"""Telling people how long they will have to wait, and what that figure leaves out."""

import logging
from collections.abc import Sequence

from tenagain.prose import counted, listing, printable
from tenagain.runner.forecast import Clock
from tenagain.scenario.model import Part

WORTH_TELLING = 20
"""A wait of fewer seconds gets no line."""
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


class Agenda:
    """A forecast covers one sweep, or one step of a study. This knows what else is to come."""

    def __init__(
        self, parts: Sequence[Part] = (), studies: bool = True, rulings: bool = False, later_files: int = 0
    ) -> None:
        """`rulings` says that claims bring a study of their own, as in a report."""
        self._parts, self._studies, self._rulings, self._later_files = parts, studies, rulings, later_files
        self._begun = 0

    def time_left(self, setups: object, seconds: float | None) -> str:
        """It must be asked at every step, or it loses track of the parts."""
        if self._begun < len(self._parts) and setups is self._parts[self._begun].points:
            self._begun += 1
        if seconds is None:
            return ""
        told, uncounted = f"about {roughly(seconds)} left", []
        if not self._begun or setups is not self._parts[self._begun - 1].points:
            told += " in this step of a study"
            uncounted.append("later steps")
        elif self._has_studies(self._parts[self._begun - 1]):
            uncounted.append("the studies")
        if later_parts := len(self._parts) - self._begun:
            uncounted.append(counted(later_parts, "more part"))
        if self._later_files:
            uncounted.append(counted(self._later_files, "more scenario"))
        return f"{told}, not counting {listing(uncounted)}" if uncounted else told

    def _has_studies(self, part: Part) -> bool:
        if self._rulings and part.claims and part.points.reads:
            return True
        return self._studies and bool(part.studies)


class Lines:
    """Progress as a line in the log now and then: for notebooks, and wherever there is no terminal."""

    def __init__(self, title: str, agenda: Agenda, clock: Clock) -> None:
        self._title, self._agenda, self._clock = printable(title), agenda, clock
        self._told_at: float | None = None
        self._promised, self._pause = 0.0, FIRST_PAUSE

    def __call__(self, setups: object, seconds: float | None) -> None:
        told, now = self._agenda.time_left(setups, seconds), self._clock()
        if self._told_at is None:
            self._told_at = now
        silence = now - self._told_at
        is_news = seconds is not None and seconds > 2 * self._promised + WORTH_TELLING
        if not is_news and silence < self._pause:
            return
        if not is_news:
            self._pause = min(2 * self._pause, LONGEST_PAUSE)
        self._told_at, self._promised = now, seconds or 0.0
        told = told or "still working, with no estimate of the time left"
        logging.getLogger("tenagain").warning("%s: %s.", self._title, told)
