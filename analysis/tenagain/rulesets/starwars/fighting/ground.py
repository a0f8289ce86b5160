"""There is no grid: each side is a line in file order, and the lines are some metres apart."""

from tenagain.dice.rule import Dice, note, rule
from tenagain.engine.fight.field import Side, enemies_of
from tenagain.rulesets.starwars.fighting.battle import Battle, Combatant


@rule
def gap(battle: Battle, one: Combatant, other: Combatant) -> int:
    return max(0, battle["distance"] - one["progress"]["advanced"] - other["progress"]["advanced"])


@rule
def can_reach_anyone(battle: Battle, fighter: Combatant) -> bool:
    enemies = enemies_of(battle, fighter)
    for place in range(enemies["left"]):
        if gap(battle, fighter, battle["fighters"][enemies["standing"][place]]) <= fighter["speed"]:
            return True
    return False


@rule
def close_in(dice: Dice, fighter: Combatant, target: Combatant, metres: int) -> bool:
    """Moves at Speed and may still attack, or runs at twice that. Returns whether it may attack."""
    moved = min(metres, 2 * fighter["speed"])
    fighter["progress"]["advanced"] += moved
    note(
        dice,
        "{} moves {} m towards {}, of the {} m needed, at Speed {}.",
        fighter,
        moved,
        target,
        metres,
        fighter["speed"],
    )
    if metres > fighter["speed"]:
        note(dice, "  That is a run, which takes the action.")
    return metres <= fighter["speed"]


@rule
def stretch(side: Side, middle: int, places: int) -> tuple[int, int]:
    """The positions in a side's line within some places of the middle. The fallen leave gaps."""
    return max(side["first"], middle - places), min(side["stop"], middle + places + 1)


@rule
def places_within(battle: Battle, metres: int) -> int:
    return metres // battle["spacing"] if battle["spacing"] else battle["field"]["count"]
