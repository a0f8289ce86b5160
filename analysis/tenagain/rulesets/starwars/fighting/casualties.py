"""Falling, and what a destroyed Group leaves."""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.engine.fight.field import allies_of, take_out, take_the_field
from tenagain.rulesets.starwars.fighting.battle import Battle, Combatant
from tenagain.rulesets.starwars.records import Scale
from tenagain.rulesets.starwars.rules.pools import roll_pool
from tenagain.rulesets.starwars.rules.wounds import track_is_full, wound
from tenagain.rulesets.starwars.rulings import Knockout, Rulings

THIRDS = 3


@rule
def is_dying(fighter: Combatant) -> bool:
    return fighter["now"]["lethal_boxes"] == fighter["health"]


@rule
def must_fall(fighter: Combatant, rulings: Rulings) -> bool:
    return track_is_full(fighter) and (is_dying(fighter) or rulings["knockout"] == Knockout.AT_ONCE)


@rule
def check_wounds(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    if must_fall(fighter, battle["rulings"]) and fighter["seat"]["standing"]:
        fall(dice, battle, fighter)


@rare_rule
def stay_conscious(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    """At the start of a turn with a full track. Wounds do not hamper this roll."""
    note(dice, "{} has a full track, and rolls stamina.", fighter)
    if roll_pool(dice, fighter["stamina"]) == 0:
        fall(dice, battle, fighter)


@rule
def fall(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    take_out(battle, fighter)
    if fighter["scale"] == Scale.INDIVIDUAL:
        note(dice, "  {} is out.", fighter)
    else:
        note(dice, "  {} is destroyed: a third dead or dying, a third badly hurt, a third routed.", fighter)
    if fighter["carries"]:
        side = allies_of(battle, fighter)
        for index in range(side["first"], side["stop"]):
            if battle["fighters"][index]["host"] == fighter["seat"]["index"]:
                emerge(dice, battle, battle["fighters"][index], fighter)


@rare_rule
def emerge(dice: Dice, battle: Battle, character: Combatant, group: Combatant) -> None:
    """A character in a destroyed Group takes a third of its wounds, rounded up, and fights on alone."""
    note(dice, "  {} was inside.", character)
    points, lethal = (group["now"]["boxes"] + 2) // THIRDS, (group["now"]["lethal_boxes"] + 2) // THIRDS
    wound(dice, character, lethal, points - lethal)
    character["progress"]["advanced"] = group["progress"]["advanced"]
    if character["lends_sheet"]:
        character["now"]["willpower_spent"] = group["now"]["willpower_spent"]
        character["progress"]["thrown"] = group["progress"]["thrown"]
    if must_fall(character, battle["rulings"]):
        note(dice, "  {} is out.", character)
        character["seat"]["down"] = True
    else:
        take_the_field(battle, character)


@rule
def losses(fighter: Combatant) -> tuple[int, int]:
    """The damage taken, and how many thirds of it are dead or dying."""
    individual = fighter["scale"] == Scale.INDIVIDUAL
    thirds = THIRDS * is_dying(fighter) if individual else int(fighter["seat"]["down"])
    return fighter["now"]["lethal_taken"] + fighter["now"]["bashing_taken"], thirds
