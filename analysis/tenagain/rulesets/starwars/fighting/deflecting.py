"""Deflection in a fight: who declares it, and where the shot goes afterwards."""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.engine.fight.field import allies_of
from tenagain.rulesets.starwars.fighting.battle import NOBODY, Battle, Combatant
from tenagain.rulesets.starwars.fighting.casualties import check_wounds
from tenagain.rulesets.starwars.fighting.ground import stretch
from tenagain.rulesets.starwars.records import Fire, Scale
from tenagain.rulesets.starwars.rules.armor import armor_dice
from tenagain.rulesets.starwars.rules.attacks import land
from tenagain.rulesets.starwars.rules.deflection import (
    base_cost,
    declare_deflection,
    deflect_cost,
    pay_to_deflect,
    redirect_cost,
)
from tenagain.rulesets.starwars.rules.pools import roll_extra_dice, roll_pool
from tenagain.rulesets.starwars.rules.wounds import wound_penalty
from tenagain.rulesets.starwars.rulings import RedirectDice, Rulings
from tenagain.rulesets.starwars.tactics import Deflect, DeflectFrom


@rule
def can_declare(fighter: Combatant, shooter: Combatant, fire: Fire) -> bool:
    """Not with a budget that is rolled and already too small."""
    if fighter["tactics"]["deflect"] == Deflect.NEVER or fighter["now"]["bare_handed"]:
        return False
    affordable = not fighter["round"]["deflecting"] or fighter["round"]["budget"] >= base_cost(shooter, fire)
    return affordable and shooter["weapon"]["deflectable"] != 0


@rule
def will_deflect(fighter: Combatant, shooter: Combatant, fire: Fire) -> bool:
    ignored = DeflectFrom.FORMATIONS if shooter["scale"] == Scale.INDIVIDUAL else DeflectFrom.INDIVIDUALS
    return can_declare(fighter, shooter, fire) and fighter["tactics"]["deflect_from"] != ignored


@rule
def deflector_for(battle: Battle, shooter: Combatant, target: Combatant, fire: Fire) -> int:
    """The target, or else a neighbour in the line who protects it."""
    if will_deflect(target, shooter, fire):
        return target["seat"]["index"]
    first, stop = stretch(allies_of(battle, target), target["seat"]["index"], 1)
    for index in range(first, stop):
        ally = battle["fighters"][index]
        protects = ally["seat"]["standing"] and ally["tactics"]["deflect"] == Deflect.NEIGHBOURS
        if protects and ally is not shooter and will_deflect(ally, shooter, fire):
            return index
    return NOBODY


@rule
def spend_weapon(dice: Dice, deflector: Combatant) -> None:
    """A weapon that is not made for it, and has no energy field, deflects only once."""
    if deflector["breaks_weapon"]:
        note(dice, "  It ruins {0[weapon]}, and {0} fights on bare-handed.", deflector)
        deflector["weapon"], deflector["now"]["bare_handed"] = deflector["fists"], True


@rare_rule
def redirect(
    dice: Dice, battle: Battle, deflector: Combatant, shooter: Combatant, fire: Fire, successes: int,
    protecting: bool,
) -> None:  # fmt: skip
    """It goes back to the shooter, as one individual's single shot."""
    tactics, state, rulings = deflector["tactics"], deflector["round"], battle["rulings"]
    cost = redirect_cost(shooter, fire, successes, protecting)
    if (
        not (tactics["redirect"] and shooter["seat"]["standing"])
        or state["budget"] - cost < tactics["redirect_reserve"]
    ):
        return
    if deflector["seat"]["side"] == shooter["seat"]["side"]:
        return
    state["budget"] -= cost
    blaster = shooter["weapon"]
    wounds, armor = wound_penalty(deflector), armor_dice(shooter["armor"], blaster, rulings)
    note(dice, "  {0} redirects it for {1} more: pool {0[redirect]}, wounds -{2}, armor -{3}.",
         deflector, cost, wounds, armor)  # fmt: skip
    successes = roll_pool(dice, deflector["redirect"] - wounds - armor)
    if successes > 0:
        weapon = blaster if rulings["redirect_dice"] == RedirectDice.BLASTER else deflector["own_weapon"]
        note(dice, "  It hits, and {} adds its dice.", weapon)
        successes += roll_extra_dice(dice, weapon["bonus"], weapon["again"])
    land(dice, Scale.INDIVIDUAL, blaster, shooter, successes, Fire.SINGLE, rulings)
    check_wounds(dice, battle, shooter)


@rule
def volley(
    dice: Dice, shooter: Combatant, sender: Combatant, receiver: Combatant, successes: int, rulings: Rulings
) -> int:
    """Returns who is hit. The sender has just paid, and each return costs the same again."""
    cost = deflect_cost(shooter, Fire.SINGLE, successes, rulings)
    while True:
        spend_weapon(dice, sender)
        if not sender["tactics"]["volley"] or sender["round"]["budget"] < sender["tactics"]["volley_reserve"]:
            note(dice, "  {} throws the shot away.", sender)
            return NOBODY
        note(dice, "  {} passes the shot to {}.", sender, receiver)
        if not can_declare(receiver, shooter, Fire.SINGLE):
            return receiver["seat"]["index"]
        declare_deflection(dice, receiver)
        if not pay_to_deflect(dice, receiver, cost, rulings):
            return receiver["seat"]["index"]
        sender, receiver = receiver, sender
