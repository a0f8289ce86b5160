"""There is no grid: each side is a line in file order, and the lines are some metres apart.

Source: ours, with the core book's Speed and running.
"""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.engine.fight.field import enemies_of, fighter_at, index_of, side_of
from tenagain.rulesets.starwars.records import Battle, Combatant, Fighter, Scene, Weapon


@rule
def gap(battle: Scene, one: Fighter, other: Fighter) -> int:
    if battle["distance"] == 0:
        return 0
    return max(0, battle["distance"] - one["state"]["advanced"] - other["state"]["advanced"])


@rule
def can_reach_anyone(battle: Battle, fighter: Combatant) -> bool:
    enemies = enemies_of(battle, fighter)
    for place in range(enemies["left"]):
        if gap(battle, fighter, fighter_at(battle, enemies["standing"][place])) <= fighter["speed"]:
            return True
    return False


@rare_rule
def list_those_in_reach(battle: Battle, fighter: Combatant, weapon: Weapon) -> int:
    """Puts those enemies on the shortlist, and counts them."""
    enemies, count = enemies_of(battle, fighter), 0
    for place in range(enemies["left"]):
        battle["shortlist"][count] = enemies["standing"][place]
        count += gap(battle, fighter, fighter_at(battle, enemies["standing"][place])) <= weapon["reach"]
    return count


@rule
def closes_in(dice: Dice, battle: Battle, fighter: Combatant, weapon: Weapon, target: Combatant) -> bool:
    """Moves into reach at Speed and may still attack, or else runs. Returns whether it may attack."""
    metres = gap(battle, fighter, target) - weapon["reach"]
    if metres <= 0:
        return True
    moved = min(metres, fighter["numbers"]["run_multiplier"] * fighter["speed"])
    fighter["state"]["advanced"] += moved
    note(dice, "{0} moves {1} m towards {2}, of the {3} m needed, at Speed {0[speed]}.",
         fighter, moved, target, metres)  # fmt: skip
    if metres > fighter["speed"]:
        note(dice, "  That is a run, which takes the action.")
    return metres <= fighter["speed"]


@rule
def stretch(battle: Battle, middle: Combatant, places: int) -> tuple[int, int]:
    """The positions in its side's line within some places of a fighter. The fallen leave gaps."""
    side = side_of(battle, middle)
    return max(side["first"], index_of(middle) - places), min(side["stop"], index_of(middle) + places + 1)


@rule
def places_within(battle: Battle, metres: int) -> int:
    return metres // battle["spacing"] if battle["spacing"] else battle["field"]["count"]
