"""The wound track. Source: the core book, on Health and damage."""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.rulesets.starwars.records import Fighter


@rule
def track_is_full(fighter: Fighter) -> bool:
    return fighter["state"]["boxes"] == fighter["health"]


@rule
def boxes_left(fighter: Fighter) -> int:
    return fighter["health"] - fighter["state"]["boxes"]


@rule
def wound(dice: Dice, fighter: Fighter, points: int, bashing: int) -> None:
    """Points fill empty boxes, and each point beyond turns a bashing box lethal. Ours: lethal comes first."""
    state, lethal, empty = fighter["state"], points - bashing, boxes_left(fighter)
    beyond = max(0, points - empty)
    state["boxes"] = min(state["boxes"] + points, fighter["health"])
    state["lethal_boxes"] = min(state["boxes"], state["lethal_boxes"] + min(lethal, empty) + beyond)
    fighter["tallies"]["damage_taken"] += points
    fighter["tallies"]["bashing_taken"] += bashing
    if points == 0:
        note(dice, "  No damage.")
    else:
        note(dice, "  {} takes {} lethal and {} bashing.", fighter, lethal, bashing)
        note(dice, "  Boxes filled: {0[boxes]} of {1[health]}, {0[lethal_boxes]} lethal.", state, fighter)


@rare_rule
def heal(dice: Dice, fighter: Fighter, boxes: int) -> None:
    """Bashing goes first."""
    state = fighter["state"]
    state["boxes"] = max(0, state["boxes"] - boxes)
    state["lethal_boxes"] = min(state["lethal_boxes"], state["boxes"])
    note(
        dice, "{1} heals. Boxes filled: {0[boxes]} of {1[health]}, {0[lethal_boxes]} lethal.", state, fighter
    )
