"""Tactics: the one point at which a rule has a fighter choose."""

from typing import Any

from tenagain.dice.rule import Dice, ask, rule
from tenagain.files.forms import Form
from tenagain.files.values import Choice

TARGET = 0
"""A game numbers its tactics with a Choice, which starts with this one."""


class Targeting(Choice):
    RANDOM, FIRST, WEAKEST, STRONGEST = range(4)


class Tactics(Form):
    """Fixed answers, as people write them. A game adds a field for each member of its Choice of tactics."""

    noun = "tactic"

    target: Targeting = Targeting.RANDOM

    def answers(self, tactics: type[Choice]) -> list[Any]:
        """For a fighter's `tactics`."""
        assert tactics(TARGET).word == "target"
        return [getattr(self, tactic.word) for tactic in tactics]


@rule
def decide(dice: Dice, battle: Any, fighter: Any, tactic: int) -> Any:
    """What the fighter chooses now: its fixed tactic, unless a replay says otherwise."""
    return ask(dice, "tactic", fighter["tactics"][tactic], tactic)
