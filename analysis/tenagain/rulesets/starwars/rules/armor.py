"""What armor takes away: dice from an attack, successes from a blast. Source: the article, "Brnění"."""

from tenagain.dice.rule import rule
from tenagain.rulesets.starwars.records import Armor, Explosive, Skill, Weapon
from tenagain.rulesets.starwars.rulings import ArmorHalving, Rulings


@rule
def rating_against(armor: Armor, weapon: Weapon, rulings: Rulings) -> int:
    if armor["primitive"] and weapon["skill"] != Skill.BRAWL:
        return 0
    if not weapon["halves_armor"]:
        return armor["rating"]
    if rulings["armor_halving"] == ArmorHalving.PIERCE_TWO:
        return max(0, armor["rating"] - 2)
    if rulings["armor_halving"] == ArmorHalving.ROUND_UP:
        return (armor["rating"] + 1) // 2
    return armor["rating"] // 2


@rule
def stops_successes(armor: Armor, weapon: Weapon) -> bool:
    """The article, "Těžká technika": a vehicle's plating does, except against a heavy weapon."""
    return bool(armor["removes_successes"] and not weapon["heavy"])


@rule
def armor_dice(armor: Armor, weapon: Weapon, rulings: Rulings) -> int:
    if armor["rating"] == 0 or stops_successes(armor, weapon):
        return 0
    return rating_against(armor, weapon, rulings)


@rule
def rating_against_blast(armor: Armor, explosive: Explosive) -> int:
    return 0 if armor["primitive"] and not explosive["simple"] else armor["rating"]
