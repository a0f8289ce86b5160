"""The wound track."""

from tenagain.dice.rule import Dice, note, rule
from tenagain.rulesets.starwars.records import Fighter


@rule
def track_is_full(fighter: Fighter) -> bool:
    return fighter["now"]["boxes"] == fighter["health"]


@rule
def wound_penalty(fighter: Fighter) -> int:
    """One die with two boxes empty, up to three with none. The unhurt have no penalty."""
    boxes = fighter["now"]["boxes"]
    return max(0, 3 - (fighter["health"] - boxes)) if boxes else 0


@rule
def wound(dice: Dice, fighter: Fighter, lethal: int, bashing: int) -> None:
    """Points fill empty boxes, lethal first. Each point beyond turns a bashing box lethal."""
    now = fighter["now"]
    empty = fighter["health"] - now["boxes"]
    beyond = max(0, lethal + bashing - empty)
    now["boxes"] += lethal + bashing - beyond
    now["lethal_boxes"] = min(now["boxes"], now["lethal_boxes"] + min(lethal, empty) + beyond)
    now["lethal_taken"] += lethal
    now["bashing_taken"] += bashing
    note(dice, "  {} takes {} lethal and {} bashing.", fighter, lethal, bashing)
    note(dice, "  Boxes filled: {0[now][boxes]} of {0[health]}, {0[now][lethal_boxes]} with lethal.", fighter)
