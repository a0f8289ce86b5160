"""What a formula or a script asks of the scene as it runs. A fighter is its position, or NOBODY."""

from enum import IntEnum
from typing import Any

import numpy as np

from tenagain.dice.rule import Dice, note, rare_rule, rule, run_machine_code
from tenagain.engine.formulas.machine import Instruction, Operation, operands_of, work_out
from tenagain.engine.house.keeping import give_condition, is_acting
from tenagain.engine.house.records import ME, NOBODY, OTHER, WEAPON, GameCallbacks, Group, House
from tenagain.engine.records import at


class Where(IntEnum):
    """Up to `END_TURN`, the left operand is a fighter. NOBODY reads as 0, and nothing is done to it."""

    SHEET, STATE, KEPT, TEAM, IS_DOWN, COUNT = range(6)
    KEEP, KEEP_FOR_TEAM, KEEP_UNTOLD, GIVE, ADD_TURNS, SET_STATE, TALLY, TELL, END_TURN = range(6, 15)
    ITEM, ROUND, NEXT, PERSON, HEADS, HEADS_DOWN, DISTANCE, REROLL, OWN_ROLL = range(15, 24)


@rule
def fill_frame(house: House, frame: int, me: int, other: int, weapon: int) -> None:
    registers = house["program"]["registers"]
    registers[np.uint64(frame + ME)], registers[np.uint64(frame + OTHER)] = me, other
    registers[np.uint64(frame + WEAPON)] = weapon


@rule
def run_from(dice: Dice, scene: Any, game: GameCallbacks, start: int) -> tuple[int, int]:
    """Runs the house's program from this place in its code. Machine code seldom needs the interpreter."""
    program = scene["rules"]["house"]["program"]
    if program["machine_code"]:
        start = run_machine_code(dice, program, start)
        if at(program["code"], start)["operation"] == Operation.END:
            program["ended_at"] = start
            return operands_of(program, at(program["code"], start))
    return interpret(dice, scene, game, start)


@rare_rule
def interpret(dice: Dice, scene: Any, game: GameCallbacks, start: int) -> tuple[int, int]:
    return work_out(dice, scene["rules"]["house"]["program"], start, look_up, scene, game)


@rule
def look_up(dice: Dice, line: Instruction, left: int, right: int, scene: Any, game: GameCallbacks) -> int:
    if line["detail"] <= Where.TEAM and left != NOBODY:
        return read(scene, game, line["detail"], line["which"], at(scene["fighters"], left))
    return look_further(dice, line, left, right, scene, game)


@rule
def read(scene: Any, game: GameCallbacks, where: int, which: int, fighter: Any) -> int:
    house = scene["rules"]["house"]
    if where == Where.STATE:
        return game.state_of(fighter, which)
    if where == Where.SHEET:
        return int(at(house["facts"], which + fighter["row"]))
    slot = fighter["slot"]
    return int(at(house["kept"], which + (slot["side"] if where == Where.TEAM else slot["index"])))


@rare_rule
def look_further(
    dice: Dice, line: Instruction, left: int, right: int, scene: Any, game: GameCallbacks
) -> int:
    where, which, house = line["detail"], line["which"], scene["rules"]["house"]
    if where <= Where.END_TURN and left == NOBODY:
        return 0
    if where == Where.IS_DOWN:
        return int(at(scene["fighters"], left)["state"]["down"])
    if where == Where.COUNT:
        return count_of(scene, which, at(scene["fighters"], left))
    if where <= Where.END_TURN:
        change(dice, scene, game, line, at(scene["fighters"], left), right)
        return 0
    if where == Where.ITEM:
        return int(at(house["facts"], which + left))
    if where == Where.ROUND:
        return int(house["round"])
    if where == Where.NEXT:
        return next_in(scene, which, left, right)
    if where <= Where.HEADS_DOWN:
        return about_person(scene, where, at(house["people"], which))
    if where == Where.DISTANCE:
        return distance_between(scene, game, left, right)
    if where == Where.REROLL:
        return game.reroll(dice, scene["rules"], left)
    return game.own_roll(dice, scene["rules"], where - Where.OWN_ROLL, left, right)


@rule
def distance_between(scene: Any, game: GameCallbacks, one: int, other: int) -> int:
    """Allies stand together."""
    if one == NOBODY or other == NOBODY:
        return 0
    first, second = at(scene["fighters"], one), at(scene["fighters"], other)
    return 0 if first["slot"]["side"] == second["slot"]["side"] else game.distance(scene, first, second)


@rule
def count_of(scene: Any, group: int, me: Any) -> int:
    count = 0
    for who in range(scene["rules"]["house"]["fighters"]):
        count += belongs(group, me, at(scene["fighters"], who))
    return count


@rule
def belongs(group: int, me: Any, other: Any) -> bool:
    """The fallen are only those who fell in this fight."""
    is_ally, state = me["slot"]["side"] == other["slot"]["side"], other["state"]
    if group == Group.FALLEN:
        return bool(is_ally and state["down"] and not state["away"])
    return bool(state["standing"] and is_ally == (group == Group.ALLIES))


@rule
def next_in(scene: Any, group: int, me: int, after: int) -> int:
    """Returns the next of a group in file order, or NOBODY."""
    for who in range(after + 1, 0 if me == NOBODY else scene["rules"]["house"]["fighters"]):
        if belongs(group, at(scene["fighters"], me), at(scene["fighters"], who)):
            return who
    return NOBODY


@rule
def about_person(scene: Any, where: int, person: Any) -> int:
    if where == Where.PERSON:
        return int(person["first"]) if person["heads"] else NOBODY
    if where == Where.HEADS:
        return int(max(1, person["heads"]))
    heads = 0
    for who in range(person["first"], person["stop"]):
        fighter = at(scene["fighters"], who)
        heads += fighter["slot"]["heads"] * fighter["state"]["down"]
    return heads


@rule
def change(dice: Dice, scene: Any, game: GameCallbacks, line: Instruction, fighter: Any, value: int) -> None:
    """In a trace, the line has the name of what it changes."""
    where, which, house = line["detail"], line["which"], scene["rules"]["house"]
    if where <= Where.KEEP_UNTOLD:
        slot = fighter["slot"]
        place = which + (slot["side"] if where == Where.KEEP_FOR_TEAM else slot["index"])
        if where != Where.KEEP_UNTOLD and value != at(house["kept"], place):
            note(dice, "  {} {}: {} becomes {}.", line, fighter, at(house["kept"], place), value)
        house["kept"][np.uint64(place)] = value
    elif where == Where.GIVE or where == Where.ADD_TURNS:
        give_condition(dice, house, fighter, which, value, where == Where.GIVE)
    elif where == Where.SET_STATE:
        game.set_state(dice, scene, fighter, which, value)
    elif where == Where.TALLY:
        number = at(house["facts"], which + fighter["row"])
        if number >= 0:
            note(dice, "  {} counts {} towards '{}'.", fighter, value, line)
            house["tallies"][np.uint64(number)] += value
    elif where == Where.TELL:
        note(dice, "  For {}, {} is {:no|yes}.", fighter, line, value != 0)
    elif is_acting(house, fighter["slot"]["index"]):
        note(dice, "  {} does nothing more this turn.", fighter)
        house["turn"]["is_ended"] = True
