"""Being stunned or staggered, and what else a script may set.

Source: the book, on stuns and effects.
"""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.engine.fight.field import NOBODY, fighter_at, has_the_turn, is_standing
from tenagain.rulesets.witcher.records import Battle, Fighter
from tenagain.rulesets.witcher.rules.stats import most_stamina
from tenagain.rulesets.witcher.steps import StateKey


@rule
def recount(battle: Battle, fighter: Fighter) -> None:
    """Ours: a fighter outnumbers its latest melee target, unless it is down or stunned."""
    state = fighter["state"]
    foe = state["foe"] if is_standing(fighter) and not state["stunned"] else NOBODY
    if state["counted_on"] != NOBODY:
        fighter_at(battle, state["counted_on"])["state"]["mobbed_by"] -= 1
    if foe != NOBODY:
        fighter_at(battle, foe)["state"]["mobbed_by"] += 1
    state["counted_on"] = foe


@rule
def set_stunned(dice: Dice, battle: Battle, fighter: Fighter, stunned: bool) -> None:
    note(dice, "  {} is {}stunned.", fighter, "" if stunned else "no longer ")
    fighter["state"]["stunned"] = stunned
    if stunned:
        fighter["state"]["evading"] = False
    recount(battle, fighter)


@rule
def stagger(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    """A stagger lasts until the victim's next turn ends. In its own turn, that is two ends away."""
    note(dice, "  {} is staggered.", fighter)
    fighter["state"]["staggered"] = 2 if has_the_turn(battle, fighter) else 1


@rare_rule
def set_state(dice: Dice, battle: Battle, fighter: Fighter, which: int, value: int) -> None:
    state, is_on = fighter["state"], value > 0
    if which == StateKey.STA_LEFT:
        state["sta"] = min(max(0, value), most_stamina(fighter))
        note(dice, "  {} has {} STA left.", fighter, state["sta"])
    elif which == StateKey.STUNNED:
        set_stunned(dice, battle, fighter, is_on)
    elif which == StateKey.PRONE:
        note(dice, "  {} is {:not prone|prone}.", fighter, is_on)
        state["prone"] = is_on
    elif which == StateKey.STAGGERED and is_on:
        stagger(dice, battle, fighter)
    elif which == StateKey.STAGGERED:
        note(dice, "  {} is not staggered.", fighter)
        state["staggered"] = 0
    else:
        set_bleeding(dice, fighter, is_on)


@rule
def set_bleeding(dice: Dice, fighter: Fighter, bleeds: bool) -> None:
    """What a script starts is like a weapon's bleeding: it does not stack, and ends with the fight."""
    state = fighter["state"]
    if bleeds != (state["injuries"]["bleed"] > 0):
        note(dice, "  {} {:stops bleeding|starts to bleed}.", fighter, bleeds)
        state["injuries"]["bleed"], state["cut"], state["injured"] = int(bleeds), bleeds, True
