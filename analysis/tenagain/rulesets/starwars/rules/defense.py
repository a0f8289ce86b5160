"""Defense, and how it wears down."""

from tenagain.dice.rule import rule
from tenagain.rulesets.starwars.records import Fighter, Skill, Weapon


@rule
def is_melee(weapon: Weapon) -> bool:
    return weapon["skill"] != Skill.FIREARMS


@rule
def use_defense(target: Fighter, weapon: Weapon) -> int:
    """The dice that Defense takes from this attack. Each use lowers it until the round ends."""
    if target["now"]["caught"] or not (is_melee(weapon) or target["defends_shots"]):
        return 0
    defense = max(0, target["defense"] - target["round"]["defense_lost"])
    target["round"]["defense_lost"] += 1
    return defense
