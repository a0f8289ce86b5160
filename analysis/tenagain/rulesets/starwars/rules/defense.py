"""Defense, and how it wears down."""

from tenagain.dice.rule import Dice, note, rule
from tenagain.rulesets.starwars.records import Fighter, Skill, Weapon

WILLPOWER_DEFENSE = 2


@rule
def is_melee(weapon: Weapon) -> bool:
    return weapon["skill"] != Skill.FIREARMS


@rule
def use_defense(dice: Dice, target: Fighter, weapon: Weapon, deflecting: bool) -> int:
    """The dice that Defense takes from this attack. Each use lowers it until the round ends."""
    state = target["round"]
    if not (is_melee(weapon) or target["defends_shots"] or deflecting):
        return 0
    if state["defenseless"] or target["now"]["caught"]:
        return 0
    defense = max(0, target["defense"] * (1 + state["dodging"]) - state["defense_lost"])
    if state["defense_lost"] or state["dodging"]:
        note(dice, "  Defense {0[defense]}{1}, less {2} for other attackers.",
             target, " doubled by Dodge" if state["dodging"] else "", state["defense_lost"])  # fmt: skip
    state["defense_lost"] += 1
    if state["bracing"]:
        note(dice, "  {} spends Willpower on Defense.", target)
        state["bracing"] = False
        target["now"]["willpower_spent"] += 1
        defense += WILLPOWER_DEFENSE
    return defense
