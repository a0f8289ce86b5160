"""What a fighter holds."""

from tenagain.dice.rule import rule
from tenagain.rulesets.starwars.records import Fighter, Skill, Weapon


@rule
def weapon_in_hand(fighter: Fighter) -> Weapon:
    return fighter["fists"] if fighter["state"]["bare_handed"] else fighter["weapon"]


@rule
def is_melee(weapon: Weapon) -> bool:
    return weapon["skill"] != Skill.FIREARMS
