"""The order of turns. Fighters are counted into tiers of equal initiative, as sorting a crowd is slow."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tenagain.dice.rule import Dice, note, rule
from tenagain.engine.fight.field import Tier, at
from tenagain.engine.fight.targets import fair_draw


@rule
def roll_initiative(dice: Dice, battle: Any, initiative: Callable[[Dice, Any], int]) -> None:
    """The highest acts first. Each fighter draws for a place among those who tie with it."""
    field, fighters, tiers, count = battle["field"], battle["fighters"], battle["field"]["tiers"], 0
    for index in range(field["count"]):
        score, seat = initiative(dice, fighters[index]), fighters[index]["seat"]
        seat["tier"], seat["lot"] = tier_of(tiers, count, score), 0
        tier = at(tiers, seat["tier"])
        if seat["tier"] == count:
            tier["score"], tier["size"], count = score, 0, count + 1
        else:
            note(dice, "  A tie with {} more. A draw of 1 acts last of them.", tier["size"])
            seat["lot"] = fair_draw(dice, tier["size"] + 1)
        tier["size"] += 1
    for number in range(count):
        tiers[number]["next"] = fighters_above(tiers, count, tiers[number]["score"])
    for index in range(field["count"]):
        line_up(field["order"], at(tiers, fighters[index]["seat"]["tier"]), fighters[index]["seat"])
    for place in range(field["count"]):
        note(dice, "In the order of turns, number {} is {}.", place + 1, fighters[field["order"][place]])


@rule
def tier_of(tiers: list[Tier], count: int, score: int) -> int:
    """`count`, if nobody has this score yet."""
    number = 0
    while number < count and at(tiers, number)["score"] != score:
        number += 1
    return number


@rule
def fighters_above(tiers: list[Tier], count: int, score: int) -> int:
    above = 0
    for number in range(count):
        above += tiers[number]["size"] * (tiers[number]["score"] > score)
    return above


@rule
def line_up(order: list[int], tier: Tier, seat: Any) -> None:
    """Whoever had the place that was drawn goes to the end of the tier, which makes a fair shuffle."""
    drawn = tier["next"] - seat["lot"]
    order[np.uint64(tier["next"])] = at(order, drawn)
    order[np.uint64(drawn)] = seat["index"]
    tier["next"] += 1
