"""The order of turns. Fighters are counted into tiers of equal initiative, as sorting a crowd is slow."""

from typing import Any

import numpy as np

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.engine.fight.field import Away, Side, Tier, fighter_at, is_standing
from tenagain.engine.fight.rules import FightRules
from tenagain.engine.fight.targets import fair_draw
from tenagain.engine.records import at

_TIE_BREAKS, _HEAD_START = 1 << 20, 1 << 40
NO_ROLL = -_TIE_BREAKS
"""The initiative of one who has no part in the round. Its position breaks the tie."""


@rule
def roll_initiative(dice: Dice, battle: Any, rules: FightRules) -> None:
    """The highest acts first. Each fighter draws for a place among those who tie with it."""
    field, drawn, count = battle["field"], battle["field"]["initiatives"], 0
    tiers, order = drawn["tiers"], field["state"]["order"]
    for index in range(field["count"]):
        fighter, total, tie_break = fighter_at(battle, index), NO_ROLL, index
        if not field["eventful"] or rolls_now(dice, battle, fighter):
            modifier = rules.initiative_modifier(dice, battle, fighter)
            if modifier != NO_ROLL:
                total, tie_break = rules.initiative(dice, battle, fighter, modifier)
                total += _HEAD_START * (fighter["slot"]["side"] + 1 == field["goes_first"])
        score = total * _TIE_BREAKS + tie_break
        number = tier_of(tiers, count, score)
        tier, lot = at(tiers, number), 0
        if number == count:
            tier["score"], tier["size"], count = score, 0, count + 1
        elif not field["ties_by_file_order"]:
            note(dice, "  A tie with {} more. A draw of 1 acts last of them.", tier["size"])
            lot = fair_draw(dice, tier["size"] + 1)
        tier["size"] += 1
        drawn["tier_of"][index], drawn["lots"][index] = number, lot
    for number in range(count):
        tiers[number]["next"] = fighters_above(tiers, count, tiers[number]["score"])
    for index in range(field["count"]):
        line_up(order, at(tiers, drawn["tier_of"][index]), index, drawn["lots"][index])
    for place in range(field["count"]):
        fighter = fighter_at(battle, order[place])
        if tiers[drawn["tier_of"][order[place]]]["score"] > (NO_ROLL + 1) * _TIE_BREAKS:
            note(dice, "In the order of turns, number {} is {}.", place + 1, fighter)


@rare_rule
def roll_for_sides(dice: Dice, battle: Any, rules: FightRules) -> None:
    """All of one side act before the other, in file order."""
    field = battle["field"]
    one, other = (
        side_score(dice, battle, rules, field["sides"][0]),
        side_score(dice, battle, rules, field["sides"][1]),
    )
    draws = one == other and not field["ties_by_file_order"]
    if draws:
        note(dice, "  A tie. A draw of 1 lets {} go first.", field["sides"][0])
    winner = fair_draw(dice, 2) if draws else int(other > one)
    side = at(field["sides"], field["goes_first"] - 1 if field["goes_first"] else winner)
    note(dice, "The side {} goes first.", side)
    for place in range(field["count"]):
        field["state"]["order"][place] = (side["first"] + place) % field["count"]


@rule
def side_score(dice: Dice, battle: Any, rules: FightRules, side: Side) -> int:
    """The fighter with the best modifier rolls for the side, of those who would roll for themselves."""
    best, roller = NO_ROLL, 0
    for index in range(side["first"], side["stop"]):
        is_coming = fighter_at(battle, index)["state"]["away"] == Away.TO_COME
        if is_standing(fighter_at(battle, index)) or (is_coming and not battle["field"]["initiative_again"]):
            modifier = rules.initiative_modifier(dice, battle, fighter_at(battle, index))
            if modifier > best:
                best, roller = modifier, index
    if best == NO_ROLL:
        return NO_ROLL * _TIE_BREAKS
    note(dice, "The side {} rolls for initiative together.", side)
    total, tie_break = rules.initiative(dice, battle, fighter_at(battle, roller), best)
    return total * _TIE_BREAKS + tie_break


@rule
def rolls_now(dice: Dice, battle: Any, fighter: Any) -> bool:
    """Where the others keep their places, a latecomer's roll is as good now as when it arrives."""
    if fighter["state"]["away"] == Away.TO_COME and not battle["field"]["initiative_again"]:
        note(dice, "{0} will arrive in round {0[slot][arrives]}, and rolls now for its place.", fighter)
        return True
    return bool(fighter["state"]["away"] == Away.NO)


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
        tier = tiers[number]
        above += tier["size"] * (tier["score"] > score)  # a branch here is often guessed wrong
    return above


@rule
def line_up(order: list[int], tier: Tier, index: int, lot: int) -> None:
    """Whoever had the place that was drawn goes to the end of the tier, which makes a fair shuffle."""
    drawn = tier["next"] - lot
    order[np.uint64(tier["next"])] = at(order, drawn)
    order[np.uint64(drawn)] = index
    tier["next"] += 1
