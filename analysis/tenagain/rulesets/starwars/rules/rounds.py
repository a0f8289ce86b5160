"""What happens as a fight starts, and as each round does.

Source: the core book, on initiative, surprise, all-out attacks and Dodge.
"""

from tenagain.dice.rule import Dice, note, rare_rule, roll_die, rule
from tenagain.engine.fight.field import is_standing
from tenagain.engine.fight.tactics import decide
from tenagain.rulesets.starwars.records import Battle, Combatant
from tenagain.rulesets.starwars.rules.ground import can_reach_anyone
from tenagain.rulesets.starwars.rules.wounds import wound_penalty
from tenagain.rulesets.starwars.tactics import Stance, Tactic, Willpower


@rule
def roll_initiative(dice: Dice, fighter: Combatant) -> tuple[int, int]:
    """Ties go to the higher modifier."""
    note(dice, "{0} rolls initiative at {0[initiative]:+}.", fighter)
    return roll_die(dice, 10) + fighter["initiative"], fighter["initiative"]


@rule
def has_willpower(fighter: Combatant) -> bool:
    return fighter["state"]["willpower_spent"] < fighter["willpower"]


@rule
def start_round(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    state = fighter["state"]
    if state["recharge"] > 0:
        state["recharge"] -= 1
    if decide(dice, battle, fighter, Tactic.WILLPOWER) == Willpower.DEFENSE and has_willpower(fighter):
        state["round"]["bracing"] = True
    if state["conditions"]["startled"]:
        state["round"]["defenseless"] = True
    else:
        stance = decide(dice, battle, fighter, Tactic.STANCE)
        if stance != Stance.NORMAL and is_standing(fighter):
            take_stance(dice, battle, fighter, stance)


@rare_rule
def take_stance(dice: Dice, battle: Battle, fighter: Combatant, stance: Stance) -> None:
    """Ours: a stance lasts the whole round, or whoever acts last would attack all-out for free."""
    conditions, this_round = fighter["state"]["conditions"], fighter["state"]["round"]
    if conditions["caught"] or conditions["tangled"]:
        return
    if stance == Stance.ALL_OUT:
        if not conditions["clinched"] and can_reach_anyone(battle, fighter):
            note(dice, "{} will attack all-out, for +2 and no Defense this round.", fighter)
            this_round["all_out"] = this_round["defenseless"] = True
    elif stance == Stance.DODGE or wound_penalty(fighter) > 0:
        note(dice, "{} gives up the action to Dodge, which doubles Defense this round.", fighter)
        this_round["dodging"] = True
