"""The habits that a search tries next: one more condition, or one of them a little earlier or later."""

import random
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from tenagain.engine.fight.cues import Condition
from tenagain.engine.fight.menu import Habit, Line, TacticSlot

MOST_LINES = 3
SHARES = (0.5, 0.2)
"""A new condition holds at about these shares of the moments at which its tactic is chosen."""


class Moments:
    """A survey of the moments at which one tactic is chosen. Conditions that split them alike are one."""

    def __init__(self, slot: TacticSlot, survey: Sequence[tuple[int, ...]]) -> None:
        self.slot, self.count = slot, len(survey)
        self.values = dict(
            zip(slot.cues, np.array(survey, np.int64).reshape(-1, len(slot.cues)).T, strict=True)
        )

    def _where(self, condition: Condition) -> np.ndarray:
        return np.equal(self.values[condition.cue] > condition.bound, condition.is_above)

    def choices(self, habit: Habit) -> np.ndarray:
        chosen = np.full(self.count, habit.option)
        for condition, option in reversed(habit.lines):
            chosen[self._where(condition)] = option
        return chosen

    @cached_property
    def conditions(self) -> list[Condition]:
        """Of those that split the moments alike, the one with the earlier cue stands for all."""
        found: dict[bytes, Condition] = {}
        for condition in self._conditions():
            found.setdefault(self._where(condition).tobytes(), condition)
        return [*found.values()]

    def _conditions(self) -> Iterator[Condition]:
        for cue, values in self.values.items():
            bounds = np.unique(values if not cue.is_a_switch else np.minimum(values, 1))[:-1]
            below = (values <= bounds[:, np.newaxis]).mean(axis=1) if len(bounds) else bounds
            for share in SHARES if len(bounds) else ():
                yield Condition(cue, int(bounds[abs(below - share).argmin()]), False)
                yield Condition(cue, int(bounds[abs(1 - below - share).argmin()]), True)
            if 0 in bounds:  # having none left is a case of its own
                yield from (Condition(cue, 0, is_above) for is_above in (False, True))

    def grown(
        self, habit: Habit, option: int, in_use: Sequence[Condition], chance: random.Random
    ) -> Iterator[Habit]:
        """Yields the habit with one more line, the likeliest first.

        Those are the conditions `in_use`, which let two tactics change together, and states such as stunned.
        """
        if len(habit.lines) == MOST_LINES or not self.count:
            return
        known = [one for used in in_use if used.cue in self.values for one in (used, used.opposite)]
        others = chance.sample(self.conditions, len(self.conditions))
        seen = {self.choices(habit).tobytes()}
        for condition in (
            *known,
            *sorted(others, key=lambda one: not (one.cue.is_a_switch and one.is_above)),
        ):
            new = Habit(habit.option, (Line(condition, option), *habit.lines)).tidied()
            chosen = self.choices(new)
            if chosen.tobytes() not in seen and chosen.min() < chosen.max():
                seen.add(chosen.tobytes())
                yield new

    def shifted(self, habit: Habit) -> Iterator[Habit]:
        """Yields the habit with the bound of one line moved, by a step or by a few."""
        for place, (condition, option) in enumerate(habit.lines if self.count else ()):
            values = np.unique(self.values[condition.cue])
            reach = max(1, int(values[-1] - values[0]) // 8)
            for step in () if condition.cue.is_a_switch else sorted({1, reach, 2 * reach}):
                for bound in (condition.bound - step, condition.bound + step):
                    if values[0] <= bound < values[-1] + step:
                        line = Line(condition._replace(bound=bound), option)
                        yield Habit(habit.option, (*habit.lines[:place], line, *habit.lines[place + 1 :]))


def simplified(habit: Habit) -> Iterator[Habit]:
    """Yields the habit without one of its lines, and with one line's option for the whole fight."""
    for place in range(len(habit.lines)):
        yield Habit(habit.option, habit.lines[:place] + habit.lines[place + 1 :]).tidied()
    if habit.lines:
        yield Habit(habit.lines[-1].option, habit.lines[:-1]).tidied()
