"""Playing one trial as plain Python, to tell it."""

from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from tenagain.dice.narrated import NarratedDice, ReplayOver, Rolls, Script
from tenagain.engine.formulas.faults import naming_faults
from tenagain.engine.records import blank, unshared
from tenagain.engine.setup import Setup
from tenagain.engine.waiting import setting

_narrator: ContextVar[NarratedDice | None] = ContextVar("narrator", default=None)


@dataclass(frozen=True)
class Story:
    lines: list[str]
    rolls: list[str]
    outcome: dict[str, int]


def narrate(setup: Setup, rolls: Rolls, script: Script | None = None) -> Story:
    """A replay that stops before the trial's end has no outcome."""
    dice, kind = NarratedDice(setup.tables, rolls, script), setup.trial.outcome
    outcome: Any = blank(kind) if kind else [0] * setup.width
    try:
        with naming_faults(setup.formulas), setting(_narrator, dice):
            setup.trial.play(dice, unshared(setup.scene), outcome)
    except ReplayOver:
        return Story(dice.lines, dice.rolls, {})
    if script:
        script.finish()
    rolls.finish()
    row = [*outcome.values()] if kind else outcome
    return Story(dice.lines, dice.rolls, {metric.name: int(row[metric.column]) for metric in setup.metrics})


class ChangedNumbers(dict[str, Any]):
    """These tell a story when one of them is read."""

    changes: Mapping[str, str]
    """A line for each number that is not the book's."""

    def __getitem__(self, name: str) -> Any:
        if name in self.changes and (dice := _narrator.get()) and self.changes[name] not in dice.lines[-3:]:
            dice.note("{}", self.changes[name])
        return super().__getitem__(name)
