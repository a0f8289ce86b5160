"""A fight as a state that steps: `start`, `step` for each turn, and `finish`.

A game passes in its own rules.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tenagain.dice.rule import Dice, bundle_of_rules, clear, note, rule
from tenagain.engine.fight.field import fighter_at, is_over, muster
from tenagain.engine.fight.initiative import Initiative, roll_initiative
from tenagain.engine.house.steps import next_round
from tenagain.engine.records import at

# The columns of an outcome. Those of a side come in pairs, and each combatant's follow.
WIN, DRAW, TIMEOUT, ROUNDS, ANY_DOWN, DAMAGE_TAKEN, COMBATANT_COLUMNS = 0, 2, 3, 4, 5, 7, 9
COLUMNS_EACH = 3

FighterRule = Callable[[Dice, Any, Any], None]


@rule
def no_ambush(dice: Dice, battle: Any) -> int:
    return 0


@rule
def nothing_to_declare(dice: Dice, battle: Any, fighter: Any) -> None:
    pass


@bundle_of_rules
class FightRules(NamedTuple):
    initiative: Initiative
    take_turn: FighterRule
    """Everyone gets a turn, the fallen too."""
    casualties: Callable[[Any, Any], tuple[int, int]]
    """Of one fighter, at the end: its dead, and its other losses."""
    start_round: FighterRule = nothing_to_declare
    spring_ambush: Callable[[Dice, Any], int] = no_ambush
    """Lists in the field's order those who get a round before initiative, and counts them."""


@rule
def play_fight(dice: Dice, battle: Any, outcome: list[int], rules: FightRules) -> None:
    field = battle["field"]
    start(dice, battle, rules)
    while not (field["state"]["turn"] == 0 and field["tallies"]["rounds"] == field["max_rounds"]):
        step(dice, battle, rules)
        if is_over(battle):
            break
    finish(dice, battle, outcome, rules)


@rule
def start(dice: Dice, battle: Any, rules: FightRules) -> None:
    state = battle["field"]["state"]
    muster(battle)
    state["acting"] = rules.spring_ambush(dice, battle)
    state["ambush"] = state["acting"] > 0
    state["needs_initiative"] = state["acting"] == 0


@rule
def settle_order(dice: Dice, battle: Any, rules: FightRules) -> None:
    state = battle["field"]["state"]
    if state["needs_initiative"]:
        roll_initiative(dice, battle, rules.initiative)
        state["acting"], state["needs_initiative"] = battle["field"]["count"], False


@rule
def step(dice: Dice, battle: Any, rules: FightRules) -> None:
    """One turn. Between rounds, the field's `turn` is 0."""
    field, state = battle["field"], battle["field"]["state"]
    if state["turn"] == 0:
        settle_order(dice, battle, rules)
        field["tallies"]["rounds"] += 1
        note(dice, "\nRound {0[rounds]}", field["tallies"])
        for index in range(field["count"]):
            rules.start_round(dice, battle, fighter_at(battle, index))
    rules.take_turn(dice, battle, fighter_at(battle, at(state["order"], state["turn"])))
    state["turn"] += 1
    if state["turn"] == state["acting"]:
        state["turn"], state["needs_initiative"], state["ambush"] = 0, state["ambush"], False
        for index in range(field["count"]):
            clear(fighter_at(battle, index)["state"]["round"])
        next_round(battle["rules"]["house"])


@rule
def finish(dice: Dice, battle: Any, outcome: list[int], rules: FightRules) -> None:
    """A fight that is not over by now has run out of time."""
    field, over = battle["field"], is_over(battle)
    outcome[ROUNDS], outcome[TIMEOUT] = field["tallies"]["rounds"], not over
    for side in range(2):
        outcome[WIN + side] = over and field["state"]["lines"][side]["left"] > 0
    outcome[DRAW] = 1 - outcome[WIN] - outcome[WIN + 1]
    if outcome[DRAW]:
        note(dice, "\nA draw: {}.", "everyone has fallen" if over else "time has run out")
    else:
        note(dice, "\nVictory for {}.", field["sides"][outcome[WIN + 1]])
    for index in range(field["count"]):
        fighter = fighter_at(battle, index)
        seat, down = fighter["seat"], fighter["state"]["down"]
        _add(outcome, DAMAGE_TAKEN + seat["side"], fighter["tallies"]["damage_taken"])
        _add(outcome, seat["column"], seat["heads"] * down)
        dead, others = rules.casualties(battle, fighter)
        _add(outcome, seat["column"] + 1, seat["heads"] * dead)
        _add(outcome, seat["column"] + 2, seat["heads"] * others)
        outcome[np.uint64(ANY_DOWN + seat["side"])] |= down


@rule
def _add(outcome: list[int], column: int, number: int) -> None:
    outcome[np.uint64(column)] += number
