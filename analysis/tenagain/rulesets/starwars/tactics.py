"""Tactics: what a combatant chooses to do in a fight. The first of each choice is the default."""

from typing import Annotated, TypedDict, cast

from tenagain.engine.fight.field import Targeting
from tenagain.engine.records import fields_of
from tenagain.files.forms import Form
from tenagain.files.values import Choice, Flag, Whole, between
from tenagain.rulesets.starwars.records import Fire

MOST_AIM = 3


class Willpower(Choice):
    NEVER, ATTACK, DEFENSE = range(3)


class Stance(Choice):
    NORMAL, ALL_OUT, DODGE, DODGE_WHEN_HURT = range(4)


class InClinch(Choice):
    WAIT, PUNCH = range(2)


class Throw(Choice):
    FIRST, AT_SHORT_RANGE, AT_CROWDS, NEVER = range(4)


class Dive(Choice):
    ALWAYS, WHEN_NEAR, NEVER = range(3)


class Deflect(Choice):
    SELF, NEIGHBOURS, NEVER = range(3)


class DeflectFrom(Choice):
    ANYONE, INDIVIDUALS, FORMATIONS = range(3)


class Tactics(TypedDict):
    fire: Fire
    aim: int
    willpower: Willpower
    stance: Stance
    clinch: InClinch
    throw: Throw
    dive: Dive
    deflect: Deflect
    deflect_from: DeflectFrom
    redirect: bool
    redirect_reserve: int
    volley: bool
    volley_reserve: int


class TacticsSheet(Form):
    noun = "tactic"

    target: Targeting = Targeting.RANDOM
    fire: Fire = Fire.SINGLE
    aim: Annotated[Whole, between(0, MOST_AIM)] = 0
    willpower: Willpower = Willpower.NEVER
    stance: Stance = Stance.NORMAL
    clinch: InClinch = InClinch.WAIT
    throw: Throw = Throw.FIRST
    dive: Dive = Dive.ALWAYS
    deflect: Deflect = Deflect.SELF
    deflect_from: DeflectFrom = DeflectFrom.ANYONE
    improvise: Flag = False
    redirect: Flag = False
    redirect_reserve: Annotated[Whole, between(0, 100)] = 0
    volley: Flag = False
    volley_reserve: Annotated[Whole, between(0, 100)] = 0
    lend_sheet: Flag = False

    def record(self, can_deflect: bool) -> Tactics:
        tactics = cast(Tactics, {key: getattr(self, key) for key in fields_of(Tactics)})
        tactics["deflect"] = self.deflect if can_deflect else Deflect.NEVER
        return tactics


PLAIN_TACTICS = TacticsSheet.model_validate(None)
