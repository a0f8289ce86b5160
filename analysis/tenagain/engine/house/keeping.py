"""What house rules keep from turn to turn: the round, uses, conditions, own numbers and tallies."""

from typing import Any

import numpy as np

from tenagain.dice.rule import Dice, clear, note, rule
from tenagain.dice.sets import including, is_in
from tenagain.engine.house.ledger import open_the_ledger
from tenagain.engine.house.records import NONE, Ends, House, Span
from tenagain.engine.records import at


@rule
def open_the_house(house: House) -> None:
    """Resets the house rules as a trial starts."""
    house["round"] = 1
    renew(house, house["renews"])
    if house["has_ledger"]:
        open_the_ledger(house)
    if house["is_scripted"]:
        house["program"]["work"] = 0
        clear(house["turn"])
        for number in range(house["tally_count"]):
            house["tallies"][number] = 0


@rule
def next_round(house: House) -> None:
    if house["round"] < house["last_round"]:
        house["round"] += 1
    if house["renews_each_round"]:
        renew(house, Span.ROUND)


@rule
def renew(house: House, span: Span) -> None:
    """Starts afresh all that lasts no longer than this."""
    for place in range(house["keeping"]):
        if house["spans"][place] <= span:
            house["kept"][place] = house["firsts"][place]


@rule
def carry_over(last: House, house: House) -> None:
    """Takes over what lasts all day. The rest starts afresh with the fight."""
    for place in range(house["keeping"]):
        house["kept"][place] = last["kept"][place] if house["spans"][place] == Span.DAY else 0


@rule
def add_tallies(house: House, outcome: list[int]) -> None:
    """They are the last columns of the outcome."""
    for number in range(house["tally_count"]):
        outcome[np.uint64(len(outcome) - house["tally_count"] + number)] += house["tallies"][number]


@rule
def is_acting(house: House, who: int) -> bool:
    return house["turn"]["acting"] == who + 1


@rule
def takes_the_move(house: House, who: int) -> bool:
    """Returns whether a script's attack may move the fighter into reach. There is one move a turn."""
    may_move = is_acting(house, who) and bool(house["turn"]["may_move"])
    house["turn"]["may_move"] = house["turn"]["may_move"] and not may_move
    return may_move


@rule
def take_over_numbers(house: House, who: int, other: int) -> None:
    """The fighter's own numbers become those that the other has left."""
    for number in range(house["own_column_count"]):
        house["kept"][house["own_columns"][number] + who] = house["kept"][
            house["own_columns"][number] + other
        ]


@rule
def holds_for(house: House, condition: int, who: int) -> bool:
    """Whether the fighter has the condition in this column. Everyone has NONE."""
    return condition == NONE or bool(at(house["kept"], condition + who) > 0)


@rule
def give_condition(dice: Dice, house: House, fighter: Any, number: int, turns: int, is_anew: bool) -> None:
    """A condition is given anew by `=`. It may also be only lengthened or shortened."""
    condition, who, turn = at(house["conditions"], number), fighter["slot"]["index"], house["turn"]
    before, turns = at(house["kept"], condition["column"] + who), max(0, turns)
    house["kept"][np.uint64(condition["column"] + who)] = turns
    if is_acting(house, who) and turns > 0 and (is_anew or before == 0):
        turn["just_given"] = including(turn["just_given"], number)
    if turns == 0 and before > 0:
        note(dice, "  The condition '{}' ends for {}.", condition, fighter)
    elif turns > 0 and condition["ends"] == Ends.NEVER:
        note(dice, "  {} has the condition '{}', at {}.", fighter, condition, turns)
    elif turns > 0:
        note(dice, "  {} has the condition '{}' for {:turn}.", fighter, condition, turns)


@rule
def count_down(dice: Dice, house: House, fighter: Any, moment: Ends) -> None:
    for number in range(house["condition_count"]):
        condition = house["conditions"][number]
        place = np.uint64(condition["column"] + fighter["slot"]["index"])
        is_due = house["kept"][place] > 0 and condition["ends"] == moment
        if is_due and not is_in(number, house["turn"]["just_given"]):
            house["kept"][place] -= 1
            if house["kept"][place] == 0 and fighter["state"]["standing"]:
                note(dice, "The condition '{}' ends for {}.", condition, fighter)


@rule
def skipping_conditions(house: House, fighter: Any) -> int:
    """Returns the set of the fighter's conditions that skip turns."""
    skipping = 0
    for number in range(house["condition_count"]):
        condition = house["conditions"][number]
        if condition["skips_turn"] and holds_for(house, condition["column"], fighter["slot"]["index"]):
            skipping = including(skipping, number)
    return skipping
