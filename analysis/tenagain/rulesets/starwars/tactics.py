"""Tactics: what a combatant chooses to do in a fight. The first of each choice is the default."""

from typing import Annotated

from tenagain.common.values import Choice
from tenagain.files.values import Flag, Whole, between
from tenagain.games.fight.options import ADVANCING, TARGETS, About, Amount, Options, State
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


_MENU = {
    "target": TARGETS,
    "advance": ADVANCING,
    "stance": Options(
        About.NOBODY,
        {"normal": "attack as usual", "all_out": "attack all-out", "dodge": "Dodge"},
        {"dodge_when_hurt": "Dodge once you have a wound penalty"},
    ),
    "willpower": Options(
        About.NOBODY,
        {
            "never": "save your Willpower",
            "attack": "spend Willpower on attacks",
            "defense": "spend Willpower on Defense",
        },
    ),
    "fire": Options(
        About.TARGET,
        {
            "single": "fire single shots",
            "burst": "fire bursts",
            "full_auto": "fire on full auto",
            "wide_burst": "spread bursts over several enemies",
            "wide_auto": "spread full auto over several enemies",
        },
        is_always_told=True,
    ),
    "aim": Options(
        About.TARGET,
        {
            0: "shoot without aiming",
            1: "aim for one turn before a shot",
            3: "aim for three turns before a shot",
        },
        {2: "aim for two turns before a shot"},
    ),
    "clinch": Options(About.NOBODY, {"wait": "wait out a clinch", "punch": "punch in a clinch"}),
    "throw": Options(
        About.TARGET,
        {"first": "throw your grenades first", "never": "keep your grenades"},
        {
            "at_short_range": "throw grenades only at short range",
            "at_crowds": "throw grenades only at crowds",
        },
        is_always_told=True,
    ),
    "dive": Options(
        About.ATTACKER,
        {"always": "dive from grenades", "never": "do not dive from grenades"},
        {"when_near": "dive only from a grenade that lands near you"},
        is_always_told=True,
    ),
    "deflect": Options(
        About.ATTACKER,
        {
            "self": "deflect the shots at you",
            "neighbours": "deflect shots for your neighbours too",
            "never": "do not deflect",
        },
    ),
    "deflect_from": Options(
        About.ATTACKER,
        {"anyone": "deflect anyone's shots"},
        {
            "individuals": "deflect only the shots of individuals",
            "formations": "deflect only the shots of formations",
        },
    ),
    "redirect": Options(About.ATTACKER, {False: "do not send shots back", True: "send deflected shots back"}),
    "redirect_reserve": Options(
        About.ATTACKER,
        {0: "keep none of your deflection budget back"},
        {
            left: f"send a shot back only if that leaves {left} of your deflection budget"
            for left in range(1, 5)
        },
    ),
    "volley": Options(About.ATTACKER, {False: "do not volley", True: "volley shots to your Duel partner"}),
}
_CUES: dict[str, Amount | State] = {
    "boxes_left": Amount("Health box", "Health boxes", "left"),
    "willpower_left": Amount("Willpower", "Willpower", "left"),
    "budget": Amount("point of deflection budget", "points of deflection budget", "left"),
    "defense_lost": Amount("point of Defense", "points of Defense", "used up"),
    "all_out": State("attacking all-out", is_declared=True),
    "dodging": State("Dodging", is_declared=True),
    "clinched": State("in a clinch"),
    "caught": State("caught in a net"),
    "bare_handed": State("disarmed"),
}


class TacticsSheet(Tactics):
    numbered = Tactic
    menu = _MENU
    cues = _CUES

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
