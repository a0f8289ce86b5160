"""Deflecting shots out of a budget that is rolled once a round."""

from tenagain.dice.rule import Dice, note, rule
from tenagain.rulesets.starwars.records import Fighter, Fire, Weapon
from tenagain.rulesets.starwars.rules.attacks import roll_bare, roll_weapon_dice
from tenagain.rulesets.starwars.rules.autofire import spread_penalty
from tenagain.rulesets.starwars.rules.duels import CLASH_PENALTY
from tenagain.rulesets.starwars.rules.pools import roll_pool
from tenagain.rulesets.starwars.rules.wounds import wound_penalty
from tenagain.rulesets.starwars.rulings import Rulings, Surcharges


@rule
def base_cost(weapon: Weapon, fire: Fire) -> int:
    return max(weapon["deflect_cost"], 1 if fire == Fire.SINGLE else 2)


@rule
def surcharge(successes: int, rulings: Rulings) -> int:
    if successes >= 5:
        return 3 if rulings["surcharges"] == Surcharges.CUMULATIVE else 2
    return 1 if successes >= 3 else 0


@rule
def deflect_cost(shooter: Fighter, fire: Fire, successes: int, rulings: Rulings) -> int:
    """A Group's shot costs one more, and a Unit's two."""
    return base_cost(shooter["weapon"], fire) + surcharge(successes, rulings) + shooter["scale"]


@rule
def declare_deflection(dice: Dice, deflector: Fighter) -> None:
    state = deflector["round"]
    if not state["deflecting"]:
        wounds, clash = wound_penalty(deflector), CLASH_PENALTY * state["blocked"]
        note(dice, "  {0} rolls the round's deflection budget: pool {0[deflect]}, wounds -{1}, "
             "earlier block -{2}.", deflector, wounds, clash)  # fmt: skip
        state["budget"] = roll_pool(dice, deflector["deflect"] - wounds - clash)
        state["deflecting"] = True


@rule
def pay_to_deflect(dice: Dice, deflector: Fighter, cost: int) -> bool:
    state = deflector["round"]
    if state["budget"] < cost:
        note(dice, "  Deflecting costs {}, and {} has only {}.", cost, deflector, state["budget"])
        return False
    state["budget"] -= cost
    state["deflections"] += 1
    note(dice, "  {} deflects it for {}, which leaves {}.", deflector, cost, state["budget"])
    return True


@rule
def deflected_shot(
    dice: Dice, shooter: Fighter, target: Fighter, fire: Fire, modifier: int, rulings: Rulings
) -> int:
    """Deflection is declared before the shot is rolled. A shot with no success costs nothing."""
    declare_deflection(dice, target)
    successes = roll_bare(dice, shooter, target, modifier - spread_penalty(fire), rulings)
    if successes == 0 or pay_to_deflect(dice, target, deflect_cost(shooter, fire, successes, rulings)):
        return 0
    return successes + roll_weapon_dice(dice, shooter["weapon"], target, fire, rulings)
