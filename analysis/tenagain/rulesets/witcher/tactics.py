"""Tactics: what a fighter chooses to do. The first of each choice is the default."""

from typing import Annotated, TypedDict, cast

from tenagain.engine.fight.field import Targeting
from tenagain.engine.records import fields_of
from tenagain.files.forms import Form
from tenagain.files.values import Choice, Flag, Whole, between

Points = Annotated[Whole, between(0, 10_000)]


class Strike(Choice):
    FAST, STRONG, SINGLE, BY_ARMOR = range(4)


class Aim(Choice):
    """After `none`, these are the locations in their order."""

    NONE, HEAD, TORSO, ARM, LEG = range(-1, 4)


class Defense(Choice):
    DODGE, REPOSITION, BLOCK, PARRY, NONE = range(5)


class Evade(Choice):
    NEVER, WHEN_WOUNDED, WHEN_OUTNUMBERED, ALWAYS = range(4)


class Tactics(TypedDict):
    strike: Strike
    strong_from: int
    strong_up_to: int
    aim: Aim
    defense: Defense
    feint: bool
    flank: bool
    extra_action: bool
    stamina_reserve: int
    recover_below: int
    actively_dodge: Evade


class TacticsSheet(Form):
    noun = "tactic"

    target: Targeting = Targeting.RANDOM
    strike: Strike = Strike.FAST
    strong_from: Points = 10
    strong_up_to: Points = 10_000
    aim: Aim = Aim.NONE
    defense: Defense = Defense.DODGE
    feint: Flag = False
    flank: Flag = False
    extra_action: Flag = False
    stamina_reserve: Points = 0
    recover_below: Points = 0
    actively_dodge: Evade = Evade.NEVER

    def record(self) -> Tactics:
        return cast(Tactics, {key: getattr(self, key) for key in fields_of(Tactics)})


PLAIN_TACTICS = TacticsSheet.model_validate(None)
