"""Duels: an attack against a block."""

from tenagain.dice.rule import Dice, note, rule
from tenagain.rulesets.starwars.records import Fighter, Fire, Weapon
from tenagain.rulesets.starwars.rules.attacks import roll_bare, roll_weapon_dice
from tenagain.rulesets.starwars.rules.pools import roll_pool
from tenagain.rulesets.starwars.rules.wounds import wound_penalty
from tenagain.rulesets.starwars.rulings import BlocksLightsaber, Rulings

CLASH_PENALTY = 2
"""Blocking and deflecting in one round: whichever comes second suffers."""


@rule
def weapon_blocks(target: Fighter, weapon: Weapon, rulings: Rulings) -> bool:
    held = target["weapon"]
    if weapon["energy_blade"] and rulings["blocks_lightsaber"] == BlocksLightsaber.ENERGY_FIELD:
        return held["blocks"] and held["energy_field"]
    return held["blocks"]


@rule
def can_block(target: Fighter, weapon: Weapon, rulings: Rulings) -> bool:
    return target["always_blocks"] or weapon_blocks(target, weapon, rulings)


@rule
def roll_block(dice: Dice, target: Fighter) -> int:
    wounds, clash = wound_penalty(target), CLASH_PENALTY * target["round"]["deflecting"]
    target["round"]["blocked"] = True
    note(dice, "  {0} blocks: pool {0[block]}, wounds -{1}, earlier deflection -{2}.", target, wounds, clash)
    return roll_pool(dice, target["block"] - wounds - clash)


@rule
def duel_attack(dice: Dice, attacker: Fighter, target: Fighter, modifier: int, rulings: Rulings) -> int:
    """The weapon counts only once the block is beaten."""
    attack, block = roll_bare(dice, attacker, target, modifier, False, rulings), 0
    if can_block(target, attacker["weapon"], rulings):
        block = roll_block(dice, target)
        if attack == block and (attack > 0 or rulings["clinch_on_zero"]):
            note(dice, "  Attack and block are equal: a clinch.")
            attacker["now"]["clinched"] = target["now"]["clinched"] = True
    if attack <= block:
        return 0
    return attack - block + roll_weapon_dice(dice, attacker["weapon"], target, Fire.SINGLE, rulings)
