"""The wound track."""

from tenagain.dice.rule import Dice, note, rule
from tenagain.rulesets.starwars.records import Fighter


@rule
def track_is_full(fighter: Fighter) -> bool:
    return fighter["now"]["boxes"] == fighter["health"]


@rule
def boxes_left(fighter: Fighter) -> int:
    return fighter["health"] - fighter["now"]["boxes"]


@rule
def wound_penalty(fighter: Fighter) -> int:
    """One die with two boxes empty, up to three with none."""
    return max(0, 3 - boxes_left(fighter))


@rule
def wound(dice: Dice, fighter: Fighter, lethal: int, bashing: int) -> None:
    """Points fill empty boxes, lethal first. Each point beyond turns a bashing box lethal."""
    now = fighter["now"]
    empty = boxes_left(fighter)
    beyond = max(0, lethal + bashing - empty)
    now["boxes"] = min(fighter["health"], now["boxes"] + lethal + bashing)
    now["lethal_boxes"] = min(now["boxes"], now["lethal_boxes"] + min(lethal, empty) + beyond)
    now["lethal_taken"] += lethal
    now["bashing_taken"] += bashing
    if lethal + bashing == 0:
        note(dice, "  No damage.")
    else:
        note(dice, "  {} takes {} lethal and {} bashing.", fighter, lethal, bashing)
        note(dice, "  Boxes filled: {0[now][boxes]} of {0[health]}, {0[now][lethal_boxes]} lethal.", fighter)
