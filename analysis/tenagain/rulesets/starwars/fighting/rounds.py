"""What happens as a fight starts, and as each round does."""

from tenagain.dice.rule import Dice, clear, note, rare_rule, roll_die, rule
from tenagain.rulesets.starwars.fighting.battle import Battle, Combatant
from tenagain.rulesets.starwars.fighting.ground import can_reach_anyone
from tenagain.rulesets.starwars.rules.wounds import wound_penalty
from tenagain.rulesets.starwars.tactics import Stance, Willpower


@rule
def get_ready(fighter: Combatant) -> None:
    if fighter["now"]["bare_handed"]:
        fighter["weapon"] = fighter["own_weapon"]
    clear(fighter["now"])
    clear(fighter["progress"])


@rule
def roll_initiative(dice: Dice, fighter: Combatant) -> int:
    """Ties go to the higher modifier."""
    note(dice, "{0} rolls initiative at {0[initiative]:+}.", fighter)
    return 1000 * (roll_die(dice, 10) + fighter["initiative"]) + fighter["initiative"]


@rule
def has_willpower(fighter: Combatant) -> bool:
    return fighter["now"]["willpower_spent"] < fighter["willpower"]


@rule
def start_round(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    """Defense and the deflection budget reset."""
    clear(fighter["round"])
    if fighter["takes_guard"]:
        take_guard(dice, battle, fighter)


def needs_guard(fighter: Combatant) -> bool:
    """Whether `take_guard` may have anything to do."""
    return any((fighter["surprised"], fighter["tactics"]["stance"], fighter["tactics"]["willpower"]))


@rare_rule
def take_guard(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    state = fighter["round"]
    state["bracing"] = fighter["tactics"]["willpower"] == Willpower.DEFENSE and has_willpower(fighter)
    if fighter["surprised"] and battle["field"]["round"] == 1:
        fighter["progress"]["startled"] = state["defenseless"] = True
    elif fighter["tactics"]["stance"] != Stance.NORMAL and fighter["seat"]["standing"]:
        take_stance(dice, battle, fighter)


@rule
def take_stance(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    """A stance lasts the whole round, or whoever acts last would attack all-out for free."""
    stance, now = fighter["tactics"]["stance"], fighter["now"]
    if now["caught"] or now["tangled"]:
        return
    if stance == Stance.ALL_OUT:
        if not now["clinched"] and can_reach_anyone(battle, fighter):
            note(dice, "{} will attack all-out, for +2 and no Defense this round.", fighter)
            fighter["round"]["all_out"] = fighter["round"]["defenseless"] = True
    elif stance == Stance.DODGE or wound_penalty(fighter) > 0:
        note(dice, "{} gives up the action to Dodge, which doubles Defense this round.", fighter)
        fighter["round"]["dodging"] = True
