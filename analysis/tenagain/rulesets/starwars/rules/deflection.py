"""Deflecting shots out of a budget that is rolled once a round. Source: the article, "Sražení střel"."""

from tenagain.dice.rule import Dice, note, rule
from tenagain.rulesets.starwars.records import Fighter
from tenagain.rulesets.starwars.rules.attacks import land, roll_bare, roll_weapon_dice
from tenagain.rulesets.starwars.rules.autofire import is_full_auto, spread_penalty
from tenagain.rulesets.starwars.rules.duels import CLASH_PENALTY
from tenagain.rulesets.starwars.rules.pools import roll_pool
from tenagain.rulesets.starwars.rules.wounds import wound_penalty
from tenagain.rulesets.starwars.rulings import Rulings, ShortBudget, Surcharges
from tenagain.rulesets.starwars.tactics import Fire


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
    cost = max(shooter["weapon"]["redirect_cost"], 2 if is_full_auto(fire) else 1)
    if successes >= 5:
        cost += 1
    if protecting:
        cost += 1
    return cost


@rule
def declare_deflection(dice: Dice, deflector: Fighter) -> None:
    this_round = deflector["state"]["round"]
    if not this_round["deflecting"]:
        wounds, clash = wound_penalty(deflector), CLASH_PENALTY if this_round["blocked"] else 0
        note(dice, "  {0} rolls the round's deflection budget: pool {0[deflect]}, wounds -{1}, "
             "earlier block -{2}.", deflector, wounds, clash)  # fmt: skip
        this_round["budget"] = roll_pool(dice, deflector["deflect"] - wounds - clash)
        this_round["deflecting"] = True


@rule
def pay_to_deflect(dice: Dice, deflector: Fighter, cost: int, rulings: Rulings) -> bool:
    this_round = deflector["state"]["round"]
    if this_round["budget"] < cost:
        note(dice, "  Deflecting costs {}, and {} has only {}.", cost, deflector, this_round["budget"])
        if rulings["short_budget"] == ShortBudget.LOST:
            this_round["budget"] = 0
        return False
    this_round["budget"] -= cost
    note(dice, "  {} deflects it for {}, which leaves {}.", deflector, cost, this_round["budget"])
    return True


@rule
def split_shot(
    dice: Dice, shooter: Fighter, target: Fighter, deflector: Fighter, declared: bool, own: bool, fire: Fire,
    modifier: int, rulings: Rulings,
) -> tuple[int, bool]:  # fmt: skip
    """A shot in two rolls: one that a deflection is `declared` against, or one into a Duel.

    `own` says that the target is the deflector. Returns the successes, and whether they were deflected.
    """
    weapon = shooter["weapon"]
    if declared:
        declare_deflection(dice, deflector)
    successes = roll_bare(dice, shooter, weapon, target, modifier - spread_penalty(fire), own, rulings)
    if successes > 0:  # a shot with no success costs nothing
        cost = deflect_cost(shooter, fire, successes, rulings)
        if declared and pay_to_deflect(dice, deflector, cost, rulings):
            return successes, True
        successes += roll_weapon_dice(dice, weapon, target, fire, rulings)
    land(dice, shooter["scale"], weapon, target, successes, fire, rulings)
    return successes, False
