"""One attack on one target, in whichever manner applies."""

from tenagain.dice.rule import Dice, rule
from tenagain.rulesets.starwars.records import Fighter, Fire, Manner
from tenagain.rulesets.starwars.rules.attacks import land, normal_attack, roll_bare, roll_weapon_dice
from tenagain.rulesets.starwars.rules.autofire import spread_penalty
from tenagain.rulesets.starwars.rules.deflection import declare_deflection, deflect_cost, pay_to_deflect
from tenagain.rulesets.starwars.rules.duels import duel_attack
from tenagain.rulesets.starwars.rules.nets import face_net
from tenagain.rulesets.starwars.rulings import Rulings


@rule
def strike(
    dice: Dice, attacker: Fighter, target: Fighter, deflector: Fighter, manner: Manner, fire: Fire,
    modifier: int, rulings: Rulings,
) -> tuple[int, bool]:  # fmt: skip
    """Returns the successes, and whether they were deflected. Deflection is declared before the roll."""
    weapon, declared = attacker["weapon"], manner == Manner.DEFLECT
    if manner == Manner.NORMAL:
        successes = normal_attack(dice, attacker, target, fire, modifier, rulings)
    elif manner == Manner.DUEL:
        successes = duel_attack(dice, attacker, target, modifier, rulings)
    else:
        if declared:
            declare_deflection(dice, deflector)
        own = declared and deflector is target
        successes = roll_bare(dice, attacker, target, modifier - spread_penalty(fire), own, rulings)
        if successes > 0:  # a shot with no success costs nothing
            if declared and pay_to_deflect(
                dice, deflector, deflect_cost(attacker, fire, successes, rulings), rulings
            ):
                return successes, True
            successes += roll_weapon_dice(dice, weapon, target, fire, rulings)
    if weapon["net"]:
        face_net(dice, target, successes)
    else:
        land(dice, attacker["scale"], weapon, target, successes, fire, rulings)
    return successes, False
