"""Deflection in a fight: who declares it, and where the shot goes afterwards.

Source: the article, "Sražení střel".
"""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.engine.fight.field import NOBODY, are_allies, fighter_at, index_of, is_standing
from tenagain.engine.reads import reading
from tenagain.rulesets.starwars.records import Battle, Combatant, Scale
from tenagain.rulesets.starwars.rules.armor import armor_dice
from tenagain.rulesets.starwars.rules.attacks import land, roll_added_dice
from tenagain.rulesets.starwars.rules.casualties import fall_if_beaten
from tenagain.rulesets.starwars.rules.choices import decide
from tenagain.rulesets.starwars.rules.deflection import (
    base_cost,
    declare_deflection,
    pay_to_deflect,
)
from tenagain.rulesets.starwars.rules.ground import stretch
from tenagain.rulesets.starwars.rules.house import own_step
from tenagain.rulesets.starwars.rules.penalties import wound_penalty
from tenagain.rulesets.starwars.rules.pools import roll_own_pool
from tenagain.rulesets.starwars.rulings import RedirectDice
from tenagain.rulesets.starwars.steps import Step
from tenagain.rulesets.starwars.tactics import Deflect, DeflectFrom, Fire, Tactic


@rule
def can_declare(fighter: Combatant, shooter: Combatant, fire: Fire) -> bool:
    """Ours: not with a budget that is rolled and already too small."""
    if not (fighter["can_deflect"] and shooter["weapon"]["deflectable"]) or fighter["state"]["bare_handed"]:
        return False
    this_round = fighter["state"]["round"]
    return not this_round["deflecting"] or this_round["budget"] >= base_cost(fighter, shooter, fire)


@rule
def declares(
    dice: Dice, battle: Battle, fighter: Combatant, shooter: Combatant, fire: Fire, own: bool
) -> bool:
    """The shot is at the fighter itself, which is its `own`, or at a neighbour."""
    if not can_declare(fighter, shooter, fire):
        return False
    for_whom = decide(dice, battle, fighter, Tactic.DEFLECT, shooter)
    if for_whom == Deflect.NEVER or (for_whom == Deflect.SELF and not own):
        return False
    from_whom = decide(dice, battle, fighter, Tactic.DEFLECT_FROM, shooter)
    if shooter["scale"] == Scale.INDIVIDUAL:
        return bool(from_whom != DeflectFrom.FORMATIONS)
    return bool(from_whom != DeflectFrom.INDIVIDUALS)


@rule
def deflector_for(dice: Dice, battle: Battle, shooter: Combatant, target: Combatant, fire: Fire) -> int:
    """The target, or else a neighbour in the line who protects it."""
    if not battle["has_deflectors"]:
        return NOBODY
    if declares(dice, battle, target, shooter, fire, True):
        return index_of(target)
    first, stop = stretch(battle, target, 1)
    for index in range(first, stop):
        ally = fighter_at(battle, index)
        is_another = index != index_of(target) and index != index_of(shooter)
        if is_another and is_standing(ally) and declares(dice, battle, ally, shooter, fire, False):
            return index
    return NOBODY


@rule
def spend_weapon(dice: Dice, deflector: Combatant) -> None:
    """A weapon that is not made for it, and has no energy field, deflects only once."""
    if deflector["breaks_weapon"]:
        note(dice, "  It ruins {0[weapon]}, and {0} fights on bare-handed.", deflector)
        deflector["state"]["bare_handed"] = True


@rule
def redirects(dice: Dice, battle: Battle, deflector: Combatant, shooter: Combatant, cost: int) -> bool:
    if are_allies(deflector, shooter) or not is_standing(shooter):
        return False
    if not decide(dice, battle, deflector, Tactic.REDIRECT, shooter):
        return False
    left = deflector["state"]["round"]["budget"] - cost
    return bool(left >= decide(dice, battle, deflector, Tactic.REDIRECT_RESERVE, shooter))


@rare_rule
def redirect(dice: Dice, battle: Battle, deflector: Combatant, shooter: Combatant, cost: int) -> None:
    """It goes back to the shooter, as one individual's single shot."""
    blaster, rules = shooter["weapon"], battle["rules"]
    deflector["state"]["round"]["budget"] -= cost
    wounds, armor = (
        wound_penalty(dice, battle, deflector),
        armor_dice(dice, battle, deflector, blaster, shooter),
    )
    note(dice, "  {0} redirects it for {1} more: pool {0[redirect]}, wounds -{2}, armor -{3}.",
         deflector, cost, wounds, armor)  # fmt: skip
    pool = own_step(dice, battle, Step.REDIRECT_POOL, deflector, deflector["redirect"] - wounds - armor)
    successes = roll_own_pool(dice, deflector, pool)
    if successes > 0:
        weapon = blaster if reading(rules["redirect_dice"]) == RedirectDice.BLASTER else deflector["weapon"]
        note(dice, "  It hits, and {} adds its dice.", weapon)
        successes += roll_added_dice(dice, battle, deflector, weapon, shooter, weapon["bonus"])
    land(dice, battle, deflector, blaster, shooter, Scale.INDIVIDUAL, successes, Fire.SINGLE)
    fall_if_beaten(dice, battle, shooter)


@rule
def volley(
    dice: Dice, battle: Battle, shooter: Combatant, sender: Combatant, receiver: Combatant, successes: int
) -> int:
    """Returns who is hit. The sender has chosen to, and has just paid. Each return costs the same again."""
    rules, willing = battle["rules"], True
    while True:
        spend_weapon(dice, sender)
        budget = sender["state"]["round"]["budget"]
        if not willing or budget < decide(dice, battle, sender, Tactic.VOLLEY_RESERVE, receiver):
            note(dice, "  {} throws the shot away.", sender)
            return NOBODY
        note(dice, "  {} passes the shot to {}.", sender, receiver)
        able = can_declare(receiver, shooter, Fire.SINGLE)
        if not able or decide(dice, battle, receiver, Tactic.DEFLECT, shooter) == Deflect.NEVER:
            return index_of(receiver)
        declare_deflection(dice, battle, receiver)
        if not pay_to_deflect(dice, rules, receiver, shooter, Fire.SINGLE, successes):
            return index_of(receiver)
        sender, receiver = receiver, sender
        willing = bool(decide(dice, battle, sender, Tactic.VOLLEY, receiver))
