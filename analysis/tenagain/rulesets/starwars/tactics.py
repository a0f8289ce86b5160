"""Tactics: what a combatant chooses to do in a fight. The first of each choice is the default."""

from typing import Annotated

from tenagain.common.values import Choice
from tenagain.files.values import Flag, Whole, between
from tenagain.games.fight.tactics import Tactics
from tenagain.rulesets.starwars.numbers import MOST_AIM


class Tactic(Choice):
    """What a rule may have a fighter decide."""

    TARGET, FIRE, AIM, WILLPOWER, STANCE, CLINCH, THROW, DIVE = range(8)
    DEFLECT, DEFLECT_FROM, REDIRECT, REDIRECT_RESERVE, VOLLEY, VOLLEY_RESERVE, ADVANCE = range(8, 15)


class Fire(Choice):
    SINGLE, BURST, FULL_AUTO, WIDE_BURST, WIDE_AUTO = range(5)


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


class TacticsSheet(Tactics):
    numbered = Tactic
    menu = (
        *({"target": whom} for whom in ("first", "weakest", "strongest")),
        *({"fire": fire} for fire in ("burst", "full_auto", "wide_burst", "wide_auto")),
        {"fire": "if enemies >= 3 then wide_auto else full_auto"},
        {"aim": 1},
        {"willpower": "attack"},
        {"willpower": "defense"},
        {"willpower": "if me.boxes_left <= 3 then defense else attack"},
        {"willpower": "if enemies > allies then attack else never"},
        *({"stance": stance} for stance in ("all_out", "dodge", "dodge_when_hurt")),
        {"stance": "if enemies = 1 then all_out else normal"},
        {"clinch": "punch"},
        *({"throw": when} for when in ("at_short_range", "at_crowds", "never")),
        *({"dive": when} for when in ("when_near", "never")),
        *({"deflect": whom} for whom in ("neighbours", "never")),
        *({"deflect_from": whom} for whom in ("individuals", "formations")),
        {"redirect": True},
        *({"redirect": True, "redirect_reserve": budget} for budget in (2, 3)),
        {"redirect": True, "redirect_reserve": "enemies - 1"},
        {"volley": True},
        {"advance": False},
    )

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
    advance: Flag = True


PLAIN_TACTICS = TacticsSheet.model_validate(None)
