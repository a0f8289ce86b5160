"""Falling, and what a destroyed Group leaves.

Source: the core book, on incapacitation; for Groups, the article, "Skupiny, Jednotky a další srandy".
"""

from tenagain.dice.rule import Dice, clear, note, rare_rule, rule
from tenagain.engine.fight.field import fighter_at, index_of, is_standing, side_of, take_out, take_the_field
from tenagain.rulesets.starwars.records import Battle, Combatant, Scale
from tenagain.rulesets.starwars.rules.pools import roll_pool
from tenagain.rulesets.starwars.rules.wounds import track_is_full, wound
from tenagain.rulesets.starwars.rulings import Knockout, Rulings

THIRDS = 3


@rule
def is_dying(fighter: Combatant) -> bool:
    return fighter["state"]["lethal_boxes"] == fighter["health"]


@rule
def must_fall(fighter: Combatant, rulings: Rulings) -> bool:
    return track_is_full(fighter) and (is_dying(fighter) or rulings["knockout"] == Knockout.AT_ONCE)


@rule
def check_wounds(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    if must_fall(fighter, battle["rulings"]) and is_standing(fighter):
        fall(dice, battle, fighter)


@rare_rule
def stays_conscious(dice: Dice, battle: Battle, fighter: Combatant) -> bool:
    """At the start of a turn with a full track. Wounds do not hamper this roll."""
    note(dice, "{} has a full track, and rolls stamina.", fighter)
    if roll_pool(dice, fighter["stamina"]) == 0:
        fall(dice, battle, fighter)
    return is_standing(fighter)


@rule
def fall(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    take_out(battle, fighter)
    clear(fighter["state"]["conditions"])
    if fighter["scale"] == Scale.INDIVIDUAL:
        note(dice, "  {} is out.", fighter)
    else:
        break_up(dice, battle, fighter)


@rare_rule
def break_up(dice: Dice, battle: Battle, group: Combatant) -> None:
    note(dice, "  {} is destroyed: a third dead or dying, a third badly hurt, a third routed.", group)
    side = side_of(battle, group)
    for index in range(side["first"], side["stop"]):
        if fighter_at(battle, index)["host"] == index_of(group):
            emerge(dice, battle, fighter_at(battle, index), group)


@rule
def emerge(dice: Dice, battle: Battle, character: Combatant, group: Combatant) -> None:
    """A character in a destroyed Group takes a third of its wounds, rounded up, and fights on alone."""
    note(dice, "  {} was inside.", character)
    state, groups = character["state"], group["state"]
    points, lethal = (groups["boxes"] + 2) // THIRDS, (groups["lethal_boxes"] + 2) // THIRDS
    wound(dice, character, lethal, points - lethal)
    state["advanced"] = groups["advanced"]
    if character["lends_sheet"]:
        state["willpower_spent"], state["thrown"] = groups["willpower_spent"], groups["thrown"]
    if must_fall(character, battle["rulings"]):
        note(dice, "  {} is out.", character)
        state["down"] = True
    else:
        take_the_field(battle, character)


@rule
def thirds_dying(fighter: Combatant) -> int:
    """How many thirds of it are dead or dying."""
    if fighter["scale"] == Scale.INDIVIDUAL:
        return THIRDS if is_dying(fighter) else 0
    return 1 if fighter["state"]["down"] else 0
