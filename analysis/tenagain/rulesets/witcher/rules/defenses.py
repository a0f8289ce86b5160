"""Defending against one blow."""

from tenagain.dice.rule import Dice, draw_compared, note, rule
from tenagain.rulesets.witcher.book import MILDEST_FUMBLE, WORST_FUMBLE
from tenagain.rulesets.witcher.dice import CHECK
from tenagain.rulesets.witcher.records import Battle, Fighter, Weapon
from tenagain.rulesets.witcher.rules.checks import roll_needed, total_of
from tenagain.rulesets.witcher.rules.stats import arm_penalty, hindrance, is_disarmed, mobile_base
from tenagain.rulesets.witcher.tactics import Defense

UNDEFENDED = 10
PARRY_PENALTY, REAR_PENALTY = 3, 3


@rule
def uses_shield(target: Fighter, defense: Defense) -> bool:
    return defense == Defense.BLOCK and target["now"]["shield"] > 0


@rule
def usable_defense(target: Fighter, wanted: Defense, against: Weapon) -> Defense:
    """Arrows cannot be parried, and only shields block them. Who cannot block or parry dodges."""
    if target["now"]["stunned"]:
        return Defense.NONE
    guards = wanted == Defense.BLOCK or wanted == Defense.PARRY
    if (
        guards
        and not uses_shield(target, wanted)
        and (against["shoots"] or is_disarmed(target) or target["weapon"]["shoots"])
    ):
        return Defense.DODGE
    return wanted


@rule
def pay_for_defense(dice: Dice, target: Fighter) -> bool:
    """The first in a round is free. Nobody spends their last point of STA."""
    now = target["now"]
    if now["defences"] > 0 and not now["evading"]:
        if now["sta"] <= 1:
            return False
        now["sta"] -= 1
        note(dice, "  Another defence this round leaves {0} {0[now][sta]} STA.", target)
    now["defences"] += 1
    return True


@rule
def defense_base(target: Fighter, defense: Defense) -> int:
    now = target["now"]
    if defense == Defense.DODGE:
        return mobile_base(target, now["ref"] + target["dodge"])
    if defense == Defense.REPOSITION:
        return mobile_base(target, now["dex"] + target["athletics"])
    return now["ref"] + target["block"] + arm_penalty(target) - PARRY_PENALTY * (defense == Defense.PARRY)


@rule
def roll_defense(
    dice: Dice, battle: Battle, target: Fighter, defense: Defense, behind: bool, attack: int
) -> tuple[int, int]:
    """The total and the roll. All that matters of them is the margin's band, and any fumble."""
    rulings, severities = battle["rulings"], battle["book"]["severities"]
    outnumbered = max(0, target["now"]["mobbed_by"] - 1)
    modifier = hindrance(target) - outnumbered - REAR_PENALTY * behind * rulings["rear_defense_penalty"]
    base = defense_base(target, defense) + modifier
    cuts = (
        roll_needed(base, attack, rulings),
        roll_needed(base, attack - severities[0]["margin"] + 1, rulings),
        roll_needed(base, attack - severities[1]["margin"] + 1, rulings),
        roll_needed(base, attack - severities[2]["margin"] + 1, rulings),
        roll_needed(base, attack - severities[3]["margin"] + 1, rulings),
    )
    fumbles = (1 - WORST_FUMBLE, -MILDEST_FUMBLE) if rulings["fumble_effects"] else (1, 0)
    roll = draw_compared(dice, CHECK, cuts, fumbles)
    total = total_of(base, roll, rulings)
    note(dice, "  {0} defends with a {1.word}: base {2}, modifiers {3:+}, making {4}.",
         target, defense, base - modifier, modifier, total)  # fmt: skip
    return total, roll
