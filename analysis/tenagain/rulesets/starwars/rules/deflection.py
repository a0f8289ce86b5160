"""Deflecting shots out of a budget that is rolled once a round."""

from tenagain.dice.rule import Dice, note, rule
from tenagain.rulesets.starwars.records import Fighter, Fire
from tenagain.rulesets.starwars.rules.autofire import is_full_auto
from tenagain.rulesets.starwars.rules.duels import CLASH_PENALTY
from tenagain.rulesets.starwars.rules.pools import roll_pool
from tenagain.rulesets.starwars.rules.wounds import wound_penalty
from tenagain.rulesets.starwars.rulings import Rulings, ShortBudget, Surcharges


@rule
def base_cost(shooter: Fighter, fire: Fire) -> int:
    """What is known before the shot is rolled. A Group's costs one more, and a Unit's two."""
    return max(shooter["weapon"]["deflect_cost"], 1 if fire == Fire.SINGLE else 2) + shooter["scale"]


@rule
def surcharge(successes: int, rulings: Rulings) -> int:
    if successes >= 5:
        return 3 if rulings["surcharges"] == Surcharges.CUMULATIVE else 2
    return 1 if successes >= 3 else 0


@rule
def deflect_cost(shooter: Fighter, fire: Fire, successes: int, rulings: Rulings) -> int:
    return base_cost(shooter, fire) + surcharge(successes, rulings)


@rule
def redirect_cost(shooter: Fighter, fire: Fire, successes: int, protecting: bool) -> int:
    """On top of the cost of deflecting."""
    return max(shooter["weapon"]["redirect_cost"], 1 + is_full_auto(fire)) + (successes >= 5) + protecting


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
def pay_to_deflect(dice: Dice, deflector: Fighter, cost: int, rulings: Rulings) -> bool:
    state = deflector["round"]
    if state["budget"] < cost:
        note(dice, "  Deflecting costs {}, and {} has only {}.", cost, deflector, state["budget"])
        if rulings["short_budget"] == ShortBudget.LOST:
            state["budget"] = 0
        return False
    state["budget"] -= cost
    note(dice, "  {} deflects it for {}, which leaves {}.", deflector, cost, state["budget"])
    return True
