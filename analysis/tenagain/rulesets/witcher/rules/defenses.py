"""Defending against one blow.

Source: the article, on defending and being outnumbered; the book, on the four defences.
"""

from tenagain.dice.rule import Dice, draw_band, note, rule
from tenagain.engine.fight.tactics import decide
from tenagain.rulesets.witcher.distributions import CHECK
from tenagain.rulesets.witcher.records import Battle, Fighter, Weapon
from tenagain.rulesets.witcher.rules.checks import NO_FUMBLE, fumble_of, total_of
from tenagain.rulesets.witcher.rules.criticals import severity_of
from tenagain.rulesets.witcher.rules.stats import arm_penalty, hindrance, is_disarmed, mobile_base
from tenagain.rulesets.witcher.tactics import Defense, Tactic

UNDEFENDED = 10
PARRY_PENALTY, REAR_PENALTY = 3, 3


@rule
def is_guard(defense: Defense) -> bool:
    return defense == Defense.BLOCK or defense == Defense.PARRY


@rule
def uses_shield(target: Fighter, defense: Defense) -> bool:
    return defense == Defense.BLOCK and target["state"]["shield"] > 0


@rule
def choose_defense(dice: Dice, battle: Battle, target: Fighter, against: Weapon) -> Defense:
    """Arrows cannot be parried, and only shields block them. Ours: who cannot block or parry dodges."""
    if target["state"]["stunned"]:
        return Defense.NONE
    defense: Defense = decide(dice, battle, target, Tactic.DEFENSE)
    if defense == Defense.NONE or not pays_for_defense(dice, target):
        return Defense.NONE
    needs_weapon = is_guard(defense) and not uses_shield(target, defense)
    if needs_weapon and (against["shoots"] or is_disarmed(target) or target["weapon"]["shoots"]):
        return Defense.DODGE
    return defense


@rule
def pays_for_defense(dice: Dice, target: Fighter) -> bool:
    """The first in a round is free. Ours: nobody spends their last point of STA."""
    state = target["state"]
    if state["round"]["defences"] > 0 and not state["evading"]:
        if state["sta"] <= 1:
            return False
        state["sta"] -= 1
        note(dice, "  Another defence this round leaves {} {} STA.", target, state["sta"])
    state["round"]["defences"] += 1
    return True


@rule
def defense_base(target: Fighter, defense: Defense) -> int:
    state = target["state"]
    if defense == Defense.DODGE:
        return mobile_base(target, state["ref"] + target["dodge"])
    if defense == Defense.REPOSITION:
        return mobile_base(target, state["dex"] + target["athletics"])
    base = state["ref"] + target["block"] + arm_penalty(target)
    return base - PARRY_PENALTY if defense == Defense.PARRY else base


@rule
def defend(
    dice: Dice, battle: Battle, target: Fighter, defense: Defense, behind: bool, attack: int
) -> tuple[int, int]:
    """The blow's severity, and any fumble."""
    if defense == Defense.NONE:
        note(dice, "  {} makes no defence, which counts as {}.", target, UNDEFENDED)
        return severity_of(dice, battle["book"], attack - UNDEFENDED), NO_FUMBLE
    outnumbered = max(0, target["state"]["mobbed_by"] - 1)
    modifier = hindrance(target) - outnumbered
    if behind and battle["rulings"]["rear_defense_penalty"]:
        modifier -= REAR_PENALTY
    base = defense_base(target, defense)
    return draw_band(dice, CHECK, read_defense, battle, target, defense, base, modifier, attack)


@rule
def read_defense(
    dice: Dice,
    roll: int,
    battle: Battle,
    target: Fighter,
    defense: Defense,
    base: int,
    modifier: int,
    attack: int,
) -> tuple[int, int]:
    total = total_of(base + modifier, roll, battle["rulings"])
    note(dice, "  {0} defends with a {1.word}: base {2}, modifiers {3:+}, making {4}.",
         target, defense, base, modifier, total)  # fmt: skip
    return severity_of(dice, battle["book"], attack - total), fumble_of(roll, battle["rulings"])
