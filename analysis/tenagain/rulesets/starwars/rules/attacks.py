"""The normal attack, and the two rolls that Duels and deflection split it into.

Source: the core book, on attack rolls; for the split, the article, "Duely a srážení střel".
"""

from tenagain.dice.rule import Dice, note, rule
from tenagain.rulesets.starwars.records import Fighter, Scale, Weapon
from tenagain.rulesets.starwars.rules.armor import armor_dice, rating_against, stops_successes
from tenagain.rulesets.starwars.rules.autofire import autofire_bonus, spread_penalty
from tenagain.rulesets.starwars.rules.defense import use_defense
from tenagain.rulesets.starwars.rules.groups import deal_damage
from tenagain.rulesets.starwars.rules.pools import roll_extra_dice, roll_pool
from tenagain.rulesets.starwars.rules.wounds import wound_penalty
from tenagain.rulesets.starwars.rulings import DuelArmor, Rulings
from tenagain.rulesets.starwars.tactics import Fire


@rule
def weapon_in_hand(fighter: Fighter) -> Weapon:
    return fighter["fists"] if fighter["state"]["bare_handed"] else fighter["weapon"]


@rule
def attack_pool(
    dice: Dice, attacker: Fighter, skill: int, bonus: int, modifier: int, defense: int, armor: int
) -> int:
    wounds = wound_penalty(attacker)
    pool = skill + bonus + modifier - wounds - defense - armor
    note(dice, "  Pool {}, weapon {:+}, modifiers {:+}, wounds -{}, Defense -{}, armor -{}: {} in all.",
         skill, bonus, modifier, wounds, defense, armor, pool)  # fmt: skip
    return pool


@rule
def roll_attack(
    dice: Dice, attacker: Fighter, weapon: Weapon, modifier: int, defense: int, armor: int
) -> int:
    """One roll, with the weapon's `again` on the whole pool."""
    pool = attack_pool(dice, attacker, weapon["pool"], weapon["bonus"], modifier, defense, armor)
    return roll_pool(dice, pool, weapon["again"])


@rule
def normal_attack(
    dice: Dice,
    attacker: Fighter,
    weapon: Weapon,
    target: Fighter,
    fire: Fire,
    modifier: int,
    rulings: Rulings,
) -> int:
    """Returns the successes."""
    if fire != Fire.SINGLE:
        modifier += autofire_bonus(fire) - spread_penalty(fire)
    defense, armor = use_defense(dice, target, weapon, False), armor_dice(target["armor"], weapon, rulings)
    successes = roll_attack(dice, attacker, weapon, modifier, defense, armor)
    land(dice, attacker["scale"], weapon, target, successes, fire, rulings)
    return successes


@rule
def roll_bare(
    dice: Dice, attacker: Fighter, weapon: Weapon, target: Fighter, modifier: int, deflecting: bool,
    rulings: Rulings,
) -> int:  # fmt: skip
    """The first roll: no weapon bonus, and 10-again only."""
    defense, armor = use_defense(dice, target, weapon, deflecting), 0
    if rulings["duel_armor"] == DuelArmor.ATTACK_POOL:
        armor = armor_dice(target["armor"], weapon, rulings)
    return roll_pool(dice, attack_pool(dice, attacker, weapon["pool"], 0, modifier, defense, armor))


@rule
def roll_weapon_dice(dice: Dice, weapon: Weapon, target: Fighter, fire: Fire, rulings: Rulings) -> int:
    """The second roll, once the first has got through."""
    size = weapon["bonus"] + autofire_bonus(fire)
    if rulings["duel_armor"] == DuelArmor.WEAPON_DICE:
        size -= armor_dice(target["armor"], weapon, rulings)
    note(dice, "  It gets through, and {} adds its dice: {}.", weapon, max(0, size))
    return roll_extra_dice(dice, size, weapon["again"])


@rule
def land(
    dice: Dice, source: Scale, weapon: Weapon, target: Fighter, successes: int, fire: Fire, rulings: Rulings
) -> None:
    """One success is one point of damage."""
    if stops_successes(target["armor"], weapon):
        stopped = min(successes, rating_against(target["armor"], weapon, rulings))
        note(dice, "  Armor stops {} of the successes.", stopped)
        successes -= stopped
    deal_damage(dice, source, target, successes, weapon["damage"], fire, rulings)
