"""Reading a number of the scene. A fighter is its position, or NOBODY."""

from enum import IntEnum
from typing import Any

from tenagain.dice.rule import rare_rule, rule
from tenagain.engine.house.records import NOBODY, GameCallbacks, Group
from tenagain.engine.records import at


class Where(IntEnum):
    """Up to `END_TURN`, the left operand is a fighter. NOBODY reads as 0, and nothing is done to it."""

    SHEET, STATE, KEPT, TEAM, IS_DOWN, COUNT = range(6)
    KEEP, KEEP_FOR_TEAM, KEEP_UNTOLD, GIVE, ADD_TURNS, SET_STATE, TALLY, TELL, END_TURN = range(6, 15)
    ITEM, ROUND, NEXT, PERSON, HEADS, HEADS_DOWN, FIRST_FALL, DISTANCE, WISH, REROLL, OWN_ROLL = range(15, 26)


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
def read_further(scene: Any, game: GameCallbacks, where: int, which: int, left: int, right: int) -> int:
    house = scene["rules"]["house"]
    if where == Where.IS_DOWN:
        return int(at(scene["fighters"], left)["state"]["down"])
    if where == Where.COUNT:
        return count_of(scene, which, at(scene["fighters"], left))
    if where == Where.ITEM:
        return int(at(house["facts"], which + left))
    if where == Where.ROUND:
        return int(house["round"])
    if where == Where.NEXT:
        return next_in(scene, which, left, right)
    if where == Where.DISTANCE:
        return distance_between(scene, game, left, right)
    return about_person(scene, where, at(house["people"], which))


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
    if where == Where.FIRST_FALL:
        return first_fall(scene["rules"]["house"]["ledger"]["fell_in"], person)
    heads = 0
    for who in range(person["first"], person["stop"]):
        fighter = at(scene["fighters"], who)
        heads += fighter["slot"]["heads"] * fighter["state"]["down"]
    return heads


@rule
def first_fall(fell_in: list[int], person: Any) -> int:
    first = 0
    for who in range(person["first"], person["stop"]):
        if at(fell_in, who) > 0 and (first == 0 or at(fell_in, who) < first):
            first = at(fell_in, who)
    return first
