"""Defense, and how it wears down.

Source: the core book, on Defense, Dodge and Willpower; against shots, the article, "Sražení střel".
"""

from tenagain.dice.rule import Dice, note, rule
from tenagain.rulesets.starwars.records import Fighter, Skill, Weapon

WILLPOWER_DEFENSE = 2


@rule
def is_melee(weapon: Weapon) -> bool:
    return weapon["skill"] != Skill.FIREARMS


@rule
def use_defense(dice: Dice, target: Fighter, weapon: Weapon, deflecting: bool) -> int:
    """The dice that Defense takes from this attack. Each use lowers it until the round ends."""
    this_round = target["state"]["round"]
    if not (is_melee(weapon) or target["defends_shots"] or deflecting):
        return 0
    if this_round["defenseless"] or target["state"]["conditions"]["caught"]:
        return 0
    defense = 2 * target["defense"] if this_round["dodging"] else target["defense"]
    defense = max(0, defense - this_round["defense_lost"])
    if this_round["defense_lost"] or this_round["dodging"]:
        note(dice, "  Defense {0[defense]}{1}, less {2[defense_lost]} for other attackers.",
             target, " doubled by Dodge" if this_round["dodging"] else "", this_round)  # fmt: skip
    this_round["defense_lost"] += 1
    if this_round["bracing"]:
        note(dice, "  {} spends Willpower on Defense.", target)
        this_round["bracing"] = False
        target["state"]["willpower_spent"] += 1
        defense += WILLPOWER_DEFENSE
    return defense
