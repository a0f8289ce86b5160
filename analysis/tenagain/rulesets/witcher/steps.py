"""Where a house rule's formula may replace the book's result, and what it can read there."""

from enum import IntEnum
from fractions import Fraction

from tenagain.engine.house.reading import Where
from tenagain.games.formulas.translation import OwnRoll
from tenagain.games.house.declarations import BookStep, BookTable, Owner, Rulebook, Steps
from tenagain.games.house.forms import rules_form
from tenagain.rulesets.witcher.book import FumbleTable, Location, WoundTable
from tenagain.rulesets.witcher.numbers import AttackNumbers, GameNumbers, OwnNumbers
from tenagain.rulesets.witcher.tactics import Defense

_POINTS, _ANY = (0, 100_000), (-10_000, 10_000)
_BLOW = {"strong": bool, "behind": bool, "aimed": bool}


class Step(Steps):
    ATTACK_BASE = BookStep(Owner.ATTACKER, "The attack with every modifier, before the die", _ANY, _BLOW)
    ATTACK_ROLL = BookStep(Owner.ATTACKER, "The attack's total", _POINTS, _BLOW, stops=True, rerolls=True)
    DEFENSE_BASE = BookStep(
        Owner.DEFENDER,
        "The defence with every modifier, before the die",
        _ANY,
        {"defense": Defense, "behind": bool},
    )
    CRITICAL_DEALT = BookStep(
        Owner.ATTACKER, "How bad a hit's critical is: 0 is none, 1 simple, and 4 or more deadly", _POINTS,
        {"margin": int}, stops=True,
    )  # fmt: skip
    CRITICAL_TAKEN = BookStep(Owner.TARGET, "The same, in the end", _POINTS, {"margin": int}, stops=True)
    DAMAGE_ROLL = BookStep(
        Owner.ATTACKER, "The weapon's damage and the body bonus, before a strong strike multiplies them",
        _POINTS, {"strong": bool, "critical": bool}, stops=True,
    )  # fmt: skip
    TARGET_ARMOR = BookStep(Owner.ATTACKER, "The SP that counts", _POINTS, {"location": Location}, stops=True)
    DAMAGE_DEALT = BookStep(
        Owner.ATTACKER,
        "The damage after armor and location; before resistance and a critical's bonus. "
        "rolled is as the strike multiplied it, less any cover",
        _POINTS,
        {
            "rolled": int, "sp": int, "multiplier": Fraction, "location": Location, "margin": int,
            "strong": bool, "critical": bool,
        },
        stops=True,
    )  # fmt: skip
    DAMAGE_TAKEN = BookStep(
        Owner.TARGET,
        "A blow's points in the end",
        _POINTS,
        {"location": Location, "critical": bool},
        stops=True,
    )
    STUN_SAVE = BookStep(Owner.OWN, "The number to roll under against a stun", _ANY)
    DEATH_SAVE = BookStep(Owner.OWN, "The number to roll under against death", _ANY)
    RECOVERY = BookStep(Owner.OWN, "The STA that a turn spent recovering gives back", _POINTS, stops=True)
    HEALING = BookStep(Owner.OWN, "The HP given back as each turn starts", _POINTS, stops=True)
    INITIATIVE = BookStep(Owner.OWN, "The modifier to the initiative die", _ANY)


class StateKey(IntEnum):
    """What a formula may read of a fighter's state."""

    HP_LEFT, STA_LEFT, SP, ATTACKERS, WOUNDED, STUNNED, STAGGERED, PRONE, BLEEDING = range(9)
    DEAD, ATTACK_NOW, DODGE_NOW = range(9, 12)


RULEBOOK = Rulebook(
    (GameNumbers, AttackNumbers, OwnNumbers),
    Step,
    StateKey,
    changeable=(StateKey.STA_LEFT, StateKey.PRONE, StateKey.STUNNED, StateKey.STAGGERED, StateKey.BLEEDING),
    of_health=("hp", "wounds", "hp_left", "dead"),
    own_rolls=(OwnRoll("check", Where.OWN_ROLL, (range(-10_000, 10_001),)),),
    yielding=(StateKey.DEAD, StateKey.ATTACK_NOW, StateKey.DODGE_NOW),
    tables={
        "wound_table": BookTable(
            WoundTable, "What each critical wound does, as in {sprained_leg: {mobility: -1}}"
        ),
        "fumble_table": BookTable(
            FumbleTable, "What each fumble does, as in {armed_attack: {6: {staggered: false}}}"
        ),
    },
)


class HouseRules(rules_form(RULEBOOK)):  # type: ignore[misc]
    pass
