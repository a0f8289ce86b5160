"""Tactics: what a fighter chooses to do. The first of each choice is the default."""

from typing import Annotated

from tenagain.common.values import Choice
from tenagain.files.values import Flag, Text, Whole, between
from tenagain.games.fight.tactics import Tactics
from tenagain.rulesets.witcher.numbers import MOST_AIM

Points = Annotated[Whole, between(0, 10_000)]


class Tactic(Choice):
    """What a rule may have a fighter decide."""

    TARGET, STRIKE, STRONG_FROM, STRONG_UP_TO, AIM, DEFENSE = range(6)
    FEINT, FLANK, EXTRA_ACTION, STAMINA_RESERVE, RECOVER_BELOW, ACTIVELY_DODGE = range(6, 12)
    SECOND_TARGET, SECOND_AIM, AIM_TURNS, ADVANCE = range(12, 16)


class Strike(Choice):
    FAST, STRONG, SINGLE, BY_ARMOR = range(4)


class Aim(Choice):
    """After `none`, these are the locations in their order."""

    NONE, HEAD, TORSO, ARM, LEG = range(-1, 4)


class SecondTarget(Choice):
    SAME, ANOTHER = range(2)


class SecondAim(Choice):
    """Beside `same`, these are the aims."""

    SAME, NONE, HEAD, TORSO, ARM, LEG = range(-2, 4)


class Defense(Choice):
    DODGE, REPOSITION, BLOCK, PARRY, NONE = range(5)


class Evade(Choice):
    NEVER, WHEN_WOUNDED, WHEN_OUTNUMBERED, ALWAYS = range(4)


class TacticsSheet(Tactics):
    numbered = Tactic
    menu = (
        *({"target": whom} for whom in ("first", "weakest", "strongest")),
        {"strike": "strong"},
        {"strike": "if target.sp >= 12 then strong else fast"},
        {"strike": "if target.stunned then strong else fast"},
        *({"aim": location} for location in ("head", "torso", "arm", "leg")),
        {"aim": "if target.stunned or target.wounded then head else torso"},
        *({"defense": defense} for defense in ("reposition", "block", "parry")),
        {"feint": True},
        {"flank": True},
        {"extra_action": True},
        {"extra_action": True, "stamina_reserve": 10},
        {"extra_action": "enemies > allies"},
        {"recover_below": 5},
        *({"actively_dodge": when} for when in ("when_wounded", "when_outnumbered", "always")),
        {"second_target": "another"},
        {"aim_turns": 1},
        {"advance": False},
    )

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
    second_target: SecondTarget = SecondTarget.SAME
    second_aim: SecondAim = SecondAim.SAME
    aim_turns: Annotated[Whole, between(0, MOST_AIM)] = 0
    advance: Flag = True
    weapon: Text = ""
    second_weapon: Text = ""
    """These two are settled before the fight, as the weapons are drawn."""


PLAIN_TACTICS = TacticsSheet.model_validate(None)
