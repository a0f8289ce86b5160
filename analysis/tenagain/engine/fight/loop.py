"""One fight, from initiative to the tally. A game passes in its own rules."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tenagain.dice.rule import Dice, note, rule
from tenagain.engine.fight.field import at, is_over
from tenagain.engine.fight.initiative import roll_initiative

# The columns of an outcome. Those of a side come in pairs, and each combatant's follow.
WIN, DRAW, TIMEOUT, ROUNDS, ANY_DOWN, DAMAGE_TAKEN, COMBATANT_COLUMNS = 0, 2, 3, 4, 5, 7, 9

FighterRule = Callable[[Dice, Any, Any], None]


@rule
def play_fight(
    dice: Dice,
    battle: Any,
    outcome: list[int],
    freshen: Callable[[Any], None],
    spring_ambush: Callable[[Dice, Any], int],
    initiative: Callable[[Dice, Any], int],
    start_round: FighterRule,
    take_turn: FighterRule,
    losses: Callable[[Any], tuple[int, int]],
) -> None:
    """Everyone gets a turn, the fallen too. `losses` gives a fighter's damage taken and deaths.

    `spring_ambush` lists in the field's order those who get a round before initiative, and counts them.
    """
    field, fighters = battle["field"], battle["fighters"]
    muster(battle, freshen)
    acting = spring_ambush(dice, battle)
    rounds_before_initiative = min(acting, 1)
    while field["round"] < field["max_rounds"] and not is_over(field):
        if field["round"] == rounds_before_initiative:
            roll_initiative(dice, battle, initiative)
            acting = field["count"]
        field["round"] += 1
        note(dice, "\nRound {}", field["round"])
        for index in range(field["count"]):
            start_round(dice, battle, fighters[index])
        for place in range(acting):
            take_turn(dice, battle, at(fighters, field["order"][place]))
            if is_over(field):
                break
    tally(dice, battle, outcome, losses)


@rule
def no_ambush(dice: Dice, battle: Any) -> int:
    return 0


@rule
def muster(battle: Any, freshen: Callable[[Any], None]) -> None:
    field = battle["field"]
    field["round"] = field["pending"] = 0
    for number in range(2):
        side, left = field["sides"][number], 0
        for index in range(side["first"], side["stop"]):
            fighter = at(battle["fighters"], index)
            freshen(fighter)
            fighter["seat"]["standing"], fighter["seat"]["down"] = not fighter["seat"]["in_reserve"], False
            side["standing"][np.uint64(left)] = index
            left += fighter["seat"]["standing"]
        side["left"] = left


@rule
def tally(dice: Dice, battle: Any, outcome: list[int], losses: Callable[[Any], tuple[int, int]]) -> None:
    field = battle["field"]
    outcome[ROUNDS] = field["round"]
    outcome[TIMEOUT] = not is_over(field)
    for side in range(2):
        outcome[WIN + side] = not outcome[TIMEOUT] and field["sides"][side]["left"] > 0
    outcome[DRAW] = 1 - outcome[WIN] - outcome[WIN + 1]
    if outcome[DRAW]:
        note(dice, "\nA draw: {}.", "time has run out" if outcome[TIMEOUT] else "everyone has fallen")
    else:
        note(dice, "\nVictory for {}.", field["sides"][outcome[WIN + 1]])
    for index in range(field["count"]):
        seat = battle["fighters"][index]["seat"]
        damage, deaths = losses(battle["fighters"][index])
        add(outcome, DAMAGE_TAKEN + seat["side"], damage)
        add(outcome, seat["column"], seat["heads"] * seat["down"])
        add(outcome, seat["column"] + 1, seat["heads"] * deaths)
        outcome[np.uint64(ANY_DOWN + seat["side"])] |= seat["down"]


@rule
def add(outcome: list[int], column: int, number: int) -> None:
    outcome[np.uint64(column)] += number
