"""Duels: an attack against a block. Source: the article, "Duely a srážení střel"."""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.rulesets.starwars.records import Fighter, Weapon
from tenagain.rulesets.starwars.rules.attacks import land, roll_bare, roll_weapon_dice, weapon_in_hand
from tenagain.rulesets.starwars.rules.pools import roll_pool
from tenagain.rulesets.starwars.rules.wounds import wound_penalty
from tenagain.rulesets.starwars.rulings import BlocksLightsaber, Rulings
from tenagain.rulesets.starwars.tactics import Fire

CLASH_PENALTY = 2
"""Blocking and deflecting in one round: whichever comes second suffers."""


@rule
def weapon_blocks(target: Fighter, weapon: Weapon, rulings: Rulings) -> bool:
    held = weapon_in_hand(target)
    if weapon["energy_blade"] and rulings["blocks_lightsaber"] == BlocksLightsaber.ENERGY_FIELD:
        return held["blocks"] and held["energy_field"]
    return held["blocks"]


@rule
def can_block(target: Fighter, weapon: Weapon, rulings: Rulings) -> bool:
    return target["always_blocks"] or weapon_blocks(target, weapon, rulings)


@rule
def roll_block(dice: Dice, target: Fighter) -> int:
    this_round = target["state"]["round"]
    wounds, clash = wound_penalty(target), CLASH_PENALTY if this_round["deflecting"] else 0
    this_round["blocked"] = True
    note(dice, "  {0} blocks: pool {0[block]}, wounds -{1}, earlier deflection -{2}.", target, wounds, clash)
    return roll_pool(dice, target["block"] - wounds - clash)


@rare_rule
def duel_attack(
    dice: Dice, attacker: Fighter, weapon: Weapon, target: Fighter, modifier: int, rulings: Rulings
) -> None:
    """The weapon counts only once the block is beaten. Ours: no block is no successes, and no clinch."""
    attack, block, successes = roll_bare(dice, attacker, weapon, target, modifier, False, rulings), 0, 0
    if can_block(target, weapon, rulings):
        block = roll_block(dice, target)
        if attack == block and (attack > 0 or rulings["clinch_on_zero"]):
            note(dice, "  Attack and block are equal: a clinch.")
            attacker["state"]["conditions"]["clinched"] = target["state"]["conditions"]["clinched"] = True
    if attack > block:
        successes = attack - block + roll_weapon_dice(dice, weapon, target, Fire.SINGLE, rulings)
    land(dice, attacker["scale"], weapon, target, successes, Fire.SINGLE, rulings)
