"""Playing one trial as plain Python, to tell it."""

from dataclasses import dataclass
from typing import Any

from tenagain.dice.narrated import NarratedDice, ReplayOver, Rolls, Script
from tenagain.engine.formulas.faults import naming_faults
from tenagain.engine.house.numbers import tell_changed_numbers
from tenagain.engine.records import blank, unshared
from tenagain.engine.setup import Setup


@dataclass(frozen=True)
class Story:
    lines: list[str]
    rolls: list[str]
    outcome: dict[str, int]


def narrate(setup: Setup, rolls: Rolls, script: Script | None = None) -> Story:
    """A replay that stops before the trial's end has no outcome."""
    dice, kind = NarratedDice(setup.tables, rolls, script), setup.trial.outcome
    outcome: Any = blank(kind) if kind else [0] * setup.width
    scene = unshared(setup.scene)
    tell_changed_numbers(scene, dice)
    try:
        with naming_faults(setup.formulas):
            setup.trial.play(dice, scene, outcome)
    except ReplayOver:
        return Story(dice.lines, dice.rolls, {})
    if script:
        script.finish()
    rolls.finish()
    row = [*outcome.values()] if kind else outcome
    return Story(dice.lines, dice.rolls, {metric.name: int(row[metric.column]) for metric in setup.metrics})
