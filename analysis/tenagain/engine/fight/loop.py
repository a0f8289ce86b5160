"""A fight as a state that steps: `start`, `step` for each turn and each free action, and `finish`."""

from typing import Any

import numpy as np

from tenagain.dice.rule import Dice, branch_off, clear, note, rare_rule, rule, skip_ahead
from tenagain.dice.sets import is_in
from tenagain.engine.fight.choices import answer
from tenagain.engine.fight.events import bring_in, check_goals, has_a_turn
from tenagain.engine.fight.field import Away, fighter_at, has_won, is_over, muster
from tenagain.engine.fight.initiative import roll_for_sides, roll_initiative
from tenagain.engine.fight.rules import FightRules
from tenagain.engine.fight.turns import is_mid_turn, play_turn, tell_everyone
from tenagain.engine.house.keeping import add_tallies, next_round
from tenagain.engine.house.ledger import enter, enter_falls
from tenagain.engine.house.records import Event
from tenagain.engine.house.triggers import note_full_numbers
from tenagain.engine.records import at

# The columns of an outcome. Those of a side come in pairs, and each combatant's follow.
WIN, DRAW, TIMEOUT, ROUNDS, ANY_DOWN, DAMAGE_TAKEN, ANY_DEAD, COMBATANT_COLUMNS = 0, 2, 3, 4, 5, 7, 9, 11
COLUMNS_EACH = 3
TURN_STRIDE, FIGHT_STRIDE = 1 << 10, 1 << 24
"""Dice that are kept in step set aside this many rolls for a turn, and for a fight."""


@rule
def play_fight(dice: Dice, battle: Any, outcome: list[int], rules: FightRules) -> None:
    fight_it_out(dice, battle, rules)
    finish(dice, battle, outcome, rules)
    add_tallies(battle["rules"]["house"], outcome)


@rule
def fight_it_out(dice: Dice, battle: Any, rules: FightRules) -> None:
    field = battle["field"]
    start(dice, battle, rules)
    if battle["rules"]["house"]["is_scripted"] and is_over(battle):
        field["tallies"]["rounds"] = 1
        return
    while not (field["tallies"]["rounds"] == field["max_rounds"] and is_between_rounds(battle)):
        step(dice, battle, rules)
        if is_over(battle):
            break


@rule
def is_between_rounds(battle: Any) -> bool:
    return battle["field"]["state"]["turn"] == 0 and not is_mid_turn(battle)


@rule
def start(dice: Dice, battle: Any, rules: FightRules) -> None:
    state = battle["field"]["state"]
    skip_ahead(dice, FIGHT_STRIDE)
    muster(battle)
    if battle["rules"]["house"]["is_scripted"]:
        note_full_numbers(dice, battle, rules.words)
        rules.get_ready(dice, battle)
        tell_everyone(dice, battle, rules, Event.FIGHT_START)
    state["acting"] = rules.spring_ambush(dice, battle)
    state["ambush"] = state["acting"] > 0
    state["needs_initiative"] = state["acting"] == 0
    close_the_step(battle)


@rule
def close_the_step(battle: Any) -> None:
    if battle["rules"]["house"]["has_ledger"] and battle["rules"]["house"]["ledger"]["falls"]:
        enter_falls(battle)


@rule
def settle_order(dice: Dice, battle: Any, rules: FightRules) -> None:
    state = battle["field"]["state"]
    if state["needs_initiative"]:
        if battle["rules"]["house"]["initiative_by_side"]:
            roll_for_sides(dice, battle, rules)
        else:
            roll_initiative(dice, battle, rules)
        state["acting"], state["needs_initiative"] = battle["field"]["count"], False


@rule
def step(dice: Dice, battle: Any, rules: FightRules) -> None:
    field, state, is_scripted = (
        battle["field"],
        battle["field"]["state"],
        bool(battle["rules"]["house"]["is_scripted"]),
    )
    if is_between_rounds(battle):
        start_round(dice, battle, rules)
        if is_scripted and is_over(battle):  # a trigger has ended it
            close_the_step(battle)
            return
    fighter = fighter_at(battle, at(state["order"], state["turn"]))
    has_it = not field["eventful"] or is_mid_turn(battle) or has_a_turn(dice, battle, fighter, rules)
    if not has_it or play_turn(dice, battle, fighter, rules, is_scripted):
        state["turn"] += 1
        skip_ahead(dice, TURN_STRIDE)
        if state["turn"] == state["acting"]:
            end_round(dice, battle, rules)
    close_the_step(battle)


@rule
def start_round(dice: Dice, battle: Any, rules: FightRules) -> None:
    field = battle["field"]
    if field["eventful"]:
        bring_in(dice, battle, rules)
    settle_order(dice, battle, rules)
    field["tallies"]["rounds"] += 1
    if battle["rules"]["house"]["has_ledger"]:
        enter(battle["rules"]["house"], battle["rules"]["house"]["rounds_tally"], 0, 1)
    note(dice, "\nRound {0[rounds]}", field["tallies"])
    for index in range(field["count"]):
        rules.start_round(dice, battle, fighter_at(battle, index))
    tell_everyone(dice, battle, rules, Event.ROUND_START)


@rule
def end_round(dice: Dice, battle: Any, rules: FightRules) -> None:
    field, state, house = battle["field"], battle["field"]["state"], battle["rules"]["house"]
    tell_everyone(dice, battle, rules, Event.ROUND_END)
    if field["eventful"]:
        check_goals(dice, battle, rules.words)
        if field["branches_after"] and field["branches_after"] == field["tallies"]["rounds"]:
            branch_off(dice)
    state["turn"], state["needs_initiative"], state["ambush"] = 0, state["ambush"], False
    for index in range(field["count"]):
        clear(fighter_at(battle, index)["state"]["round"])
    if house["initiative_every_round"]:
        state["needs_initiative"], state["acting"] = True, 0
        for place in range(field["count"]):  # so that equal states are equal
            state["order"][place] = 0
    if not (field["ask_count"] and is_over(battle)):  # `ask` reads the fight as it ended
        next_round(house)


@rule
def finish(dice: Dice, battle: Any, outcome: list[int], rules: FightRules) -> None:
    """A fight that is not over by now has run out of time."""
    field = battle["field"]
    outcome[ROUNDS], outcome[TIMEOUT] = field["tallies"]["rounds"], not is_over(battle)
    outcome[WIN], outcome[WIN + 1] = has_won(battle, 0), has_won(battle, 1)
    outcome[DRAW] = 1 - outcome[WIN] - outcome[WIN + 1]
    tell_the_end(dice, battle)
    for index in range(field["count"]):
        fighter = fighter_at(battle, index)
        add(outcome, DAMAGE_TAKEN + fighter["slot"]["side"], fighter["tallies"]["damage_taken"])
        count_losses(battle, fighter, outcome, rules)
    if field["eventful"]:
        count_events(battle, outcome)
    if field["ask_count"] and (is_over(battle) or is_between_rounds(battle)):
        answer_asks(dice, battle, outcome, rules)


@rare_rule
def answer_asks(dice: Dice, battle: Any, outcome: list[int], rules: FightRules) -> None:
    """Where time ran out, the count of rounds may have gone one past the last."""
    field, house, anyone = battle["field"], battle["rules"]["house"], fighter_at(battle, 0)
    counted, house["round"] = house["round"], min(house["round"], field["max_rounds"])
    for number in range(field["ask_count"]):
        house["program"]["work"], asked = 0, field["asks"][number]
        add(outcome, asked["column"], answer(dice, battle, rules.words, asked["formula"], anyone, anyone))
    house["round"] = counted


@rule
def tell_the_end(dice: Dice, battle: Any) -> None:
    if has_won(battle, 0) or has_won(battle, 1):
        note(dice, "\nVictory for {}.", battle["field"]["sides"][0 if has_won(battle, 0) else 1])
    elif battle["field"]["state"]["goals_met"]:
        note(dice, "\nA draw: both goals are met.")
    else:
        note(dice, "\nA draw: {}.", "everyone has fallen" if is_over(battle) else "time has run out")


@rule
def count_losses(battle: Any, fighter: Any, outcome: list[int], rules: FightRules) -> None:
    slot, down = fighter["slot"], fighter["state"]["down"]
    dying, others = rules.casualties(battle, fighter)
    add(outcome, slot["column"], slot["heads"] * down)
    add(outcome, slot["column"] + 1, slot["heads"] * dying)
    add(outcome, slot["column"] + 2, slot["heads"] * others)
    outcome[np.uint64(ANY_DOWN + slot["side"])] |= down or fighter["state"]["stood_again"]
    outcome[np.uint64(ANY_DEAD + slot["side"])] |= dying > 0


@rare_rule
def count_events(battle: Any, outcome: list[int]) -> None:
    field = battle["field"]
    for index in range(field["count"]):
        fighter = fighter_at(battle, index)
        if fighter["state"]["away"] == Away.FLED and fighter["slot"]["fled_column"]:
            add(outcome, fighter["slot"]["fled_column"], fighter["slot"]["heads"])
    for side in range(2):
        if is_in(side, field["state"]["goals_met"]):
            outcome[field["sides"][side]["goal_column"]] = 1


@rule
def add(outcome: list[int], column: int, number: int) -> None:
    outcome[np.uint64(column)] += number
