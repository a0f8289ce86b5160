"""Tactics: what a fighter chooses to do. The first of each choice is the default."""

from typing import Annotated

from tenagain.common.values import Choice
from tenagain.files.values import Flag, Text, Whole, between
from tenagain.games.fight.options import ADVANCING, TARGETS, About, Amount, Options, State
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


_MENU = {
    "target": TARGETS,
    "advance": ADVANCING,
    "strike": Options(
        About.TARGET, {"fast": "make fast strikes", "strong": "make strong strikes"}, is_always_told=True
    ),
    "aim": Options(
        About.TARGET,
        {
            "none": "leave your blows unaimed",
            "head": "aim at the head",
            "torso": "aim at the torso",
            "arm": "aim at an arm",
            "leg": "aim at a leg",
        },
        is_always_told=True,
    ),
    "aim_turns": Options(About.TARGET, {0: "shoot at once", 1: "spend a turn aiming before a shot"}),
    "feint": Options(About.TARGET, {False: "do not feint", True: "open a fast strike with a feint"}),
    "second_target": Options(
        About.TARGET,
        {"same": "keep both blows on one enemy", "another": "turn your second blow on another enemy"},
    ),
    "flank": Options(
        About.TARGET, {False: "stay in front of your target", True: "circle behind your target"}
    ),
    "extra_action": Options(
        About.NOBODY, {False: "go without the extra action", True: "take the extra action"}
    ),
    "defense": Options(
        About.ATTACKER,
        {
            "dodge": "defend by dodging",
            "reposition": "defend by repositioning",
            "block": "defend by blocking",
            "parry": "defend by parrying",
        },
        is_always_told=True,
    ),
    "actively_dodge": Options(
        About.NOBODY,
        {"never": "attack as usual", "always": "spend your turn actively dodging"},
        {
            "when_wounded": "spend your turn actively dodging once you are wounded",
            "when_outnumbered": "spend your turn actively dodging when you are outnumbered",
        },
    ),
    "recover_below": Options(
        About.NOBODY,
        {0: "do not stop to recover"},
        {least: f"spend your turn recovering when your STA is below {least}" for least in (5, 10)},
    ),
}
_CUES: dict[str, Amount | State] = {
    "hp_left": Amount("HP", "HP", "left"),
    "sta_left": Amount("STA", "STA", "left"),
    "sp": Amount("SP", "SP", "on the torso"),
    "attackers": Amount("attacker", "attackers", "at hand"),
    **{state: State(state) for state in ("wounded", "stunned", "staggered", "prone", "bleeding")},
}


class TacticsSheet(Tactics):
    numbered = Tactic
    menu = _MENU
    cues = _CUES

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
