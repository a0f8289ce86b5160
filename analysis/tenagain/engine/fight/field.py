"""Who is in a fight, and on which side.

A game's battle record holds a `field`, `fighters`, and `rules` with their `house`. Each fighter holds a
`row`, a `slot`, its `tactics`, its `state` and its `tallies`, and the `fresh` state that it starts from.
The state has a record `round`, which is cleared as each round ends. All else is sheets.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import Annotated, Any, TypedDict

import numpy as np

from tenagain.common.limits import COMBATANTS
from tenagain.dice.rule import Dice, clear, note, rare_rule, restore, rule
from tenagain.dice.sets import is_in
from tenagain.engine.house.keeping import is_acting, open_the_house
from tenagain.engine.house.records import NOBODY as NOBODY
from tenagain.engine.house.triggers import after_fall
from tenagain.engine.records import Capacity, Role, at, blank, named

PRIORITIES, MOST_ASKS = 1000, 50
Lineup = Annotated[list[int], Capacity(COMBATANTS)]
"""A place for each fighter. Most hold positions in `fighters`."""


class Away(IntEnum):
    """Why a fighter has no part in the fight just now. `OUT` is one who fell in an earlier fight."""

    NO, FLED, TO_COME, OUT = range(4)


class FieldSlot(TypedDict):
    index: int
    """This is the fighter's position in `fighters`, which is file order."""
    side: int
    column: int
    """Where the outcome counts it as down. Its casualties are in the next two columns."""
    heads: int
    in_reserve: bool
    """Whether it waits for the game's own rules to bring it on."""
    arrives: int
    """The round. 0 is one who is there from the start."""
    flees: int
    """The number of its formula. 0 is none."""
    fled_column: int


class FighterState(TypedDict):
    """A game's own extends this."""

    standing: bool
    down: bool
    """One that is held in reserve is neither."""
    away: Away
    stood_again: bool


class FighterTallies(TypedDict):
    """A game's own extends this."""

    damage_taken: int


class Side(TypedDict):
    """Its fighters are those from `first` up to, but not including, `stop`."""

    first: int
    stop: int
    goal: int
    """The number of its formula. 0 is none."""
    goal_column: int


class Line(TypedDict):
    """A line holds those of a side on the field: the first `left` of `standing`, in file order."""

    left: int
    coming: int
    standing: Lineup


class FieldState(TypedDict):
    turn: int
    """The place in the `order` of whoever acts now, or next."""
    acting: int
    """How many have a turn this round."""
    ambush: bool
    """Whether this is a round before initiative."""
    needs_initiative: bool
    pending: int
    """Things that must still happen before the fight can end."""
    goals_met: int
    """The set of sides."""
    watched_gain: int
    """One side's damage or one tally so far, where an exact answer is asked for its distribution."""
    lines: Annotated[list[Line], Capacity(2)]
    order: Lineup


class FieldTallies(TypedDict):
    rounds: int


class Tier(TypedDict):
    """A tier holds the fighters with the same initiative."""

    score: int
    size: int
    next: int
    """This is the tier's next free place in the order."""


class Initiatives(TypedDict):
    tiers: Annotated[list[Tier], Capacity(COMBATANTS)]
    tier_of: Lineup
    lots: Lineup
    """How many places up its tier each has drawn."""


class Ask(TypedDict):
    """A metric of the user's own."""

    formula: int
    column: int


class Field(TypedDict):
    count: int
    max_rounds: int
    eventful: bool
    """Whether anyone arrives, flees or is out from the start, or a side has a goal."""
    initiative_again: bool
    """Whether everyone rolls again when someone arrives. If not, latecomers roll with the rest."""
    ties_by_file_order: bool
    """Those who tie on initiative draw lots, unless this is set."""
    goes_first: int
    """This is one more than the side that all act before the other, whatever they roll. It is usually 0."""
    branches_after: int
    """A rollout rolls its own dice after this round, in a fight that is eventful."""
    ask_count: int
    columns: int
    """The fight's outcome has this many columns."""
    sides: Annotated[list[Side], Capacity(2)]
    priorities: Annotated[list[int], Capacity(PRIORITIES)]
    """Lists of combatants to pick first. Each is known by its slot's `column`, and a 0 ends a list."""
    asks: Annotated[list[Ask], Capacity(MOST_ASKS)]
    tallies: Annotated[FieldTallies, Role.TALLIES]
    state: Annotated[FieldState, Role.STATE]
    initiatives: Annotated[Initiatives, Role.SCRATCH]


def field_of(names: Sequence[str], fighters: Sequence[Any], max_rounds: int) -> Field:
    count, split = len(fighters), sum(fighter["slot"]["side"] == 0 for fighter in fighters)
    field = blank(Field)
    field["count"], field["max_rounds"], field["priorities"] = count, max_rounds, []
    field["asks"] = []
    field["sides"] = [
        named(names[0], Side(first=0, stop=split, goal=0, goal_column=0)),
        named(names[1], Side(first=split, stop=count, goal=0, goal_column=0)),
    ]
    return field


@rule
def fighter_at(battle: Any, index: int) -> Any:
    return at(battle["fighters"], index)


@rule
def index_of(fighter: Any) -> int:
    index: int = fighter["slot"]["index"]
    return index


@rule
def is_standing(fighter: Any) -> bool:
    return bool(fighter["state"]["standing"])


@rule
def are_allies(one: Any, other: Any) -> bool:
    return bool(one["slot"]["side"] == other["slot"]["side"])


@rule
def side_of(battle: Any, fighter: Any) -> Side:
    side: Side = at(battle["field"]["sides"], fighter["slot"]["side"])
    return side


@rule
def enemies_of(battle: Any, fighter: Any) -> Line:
    line: Line = at(battle["field"]["state"]["lines"], 1 - fighter["slot"]["side"])
    return line


@rule
def allies_of(battle: Any, fighter: Any) -> Line:
    """The fighter too, if it is standing."""
    line: Line = at(battle["field"]["state"]["lines"], fighter["slot"]["side"])
    return line


@rule
def has_the_turn(battle: Any, fighter: Any) -> bool:
    state, house = battle["field"]["state"], battle["rules"]["house"]
    if house["is_scripted"]:  # a script may also run between turns
        return is_acting(house, index_of(fighter))
    return bool(at(state["order"], state["turn"]) == index_of(fighter))


@rule
def reset(fighter: Any) -> None:
    restore(fighter["state"], fighter["fresh"])
    clear(fighter["tallies"])


@rule
def muster(battle: Any) -> None:
    """Everyone is fresh, and all but reserves are on the field."""
    field, state = battle["field"], battle["field"]["state"]
    open_the_house(battle["rules"]["house"])
    field["tallies"]["rounds"] = state["turn"] = state["pending"] = state["goals_met"] = 0
    for number in range(2):
        side, line, left = field["sides"][number], state["lines"][number], 0
        for index in range(side["first"], side["stop"]):
            reset(fighter_at(battle, index))
            if fighter_at(battle, index)["fresh"]["standing"]:
                line["standing"][np.uint64(left)] = index
                left += 1
        line["left"] = left
    if field["eventful"]:
        count_the_coming(battle)


@rare_rule
def count_the_coming(battle: Any) -> None:
    lines = battle["field"]["state"]["lines"]
    lines[0]["coming"] = lines[1]["coming"] = 0
    for index in range(battle["field"]["count"]):
        if fighter_at(battle, index)["state"]["away"] == Away.TO_COME:
            allies_of(battle, fighter_at(battle, index))["coming"] += 1


@rule
def take_the_field(battle: Any, fighter: Any) -> None:
    line = allies_of(battle, fighter)
    place = line["left"]
    while place > 0 and line["standing"][place - 1] > index_of(fighter):
        line["standing"][place] = line["standing"][place - 1]
        place -= 1
    line["standing"][place] = index_of(fighter)
    line["left"] += 1
    fighter["state"]["standing"] = True


@rule
def take_out(battle: Any, fighter: Any) -> None:
    leave_the_line(battle, fighter)
    fighter["state"]["down"] = True
    after_fall(battle["rules"]["house"], index_of(fighter))


@rule
def stand_again(dice: Dice, battle: Any, fighter: Any) -> None:
    note(dice, "  {} is back in the fight.", fighter)
    fighter["state"]["down"], fighter["state"]["stood_again"] = False, True
    take_the_field(battle, fighter)


@rule
def leave_the_line(battle: Any, fighter: Any) -> None:
    """The fighter must be standing. What can no longer matter is cleared, so that equal states are equal."""
    line, index = allies_of(battle, fighter), index_of(fighter)
    standing, left = line["standing"], line["left"] - 1
    for place in range(left):
        standing[place] = standing[place] if standing[place] < index else standing[place + 1]
    standing[np.uint64(left)], line["left"] = 0, left
    fighter["state"]["standing"] = False
    clear(fighter["state"]["round"])


@rule
def is_beaten(line: Line) -> bool:
    """A side with someone still to come is not."""
    return line["left"] == 0 and line["coming"] == 0


@rule
def is_over(battle: Any) -> bool:
    state = battle["field"]["state"]
    if state["goals_met"]:
        return True
    return (is_beaten(state["lines"][0]) or is_beaten(state["lines"][1])) and state["pending"] == 0


@rule
def has_won(battle: Any, side: int) -> bool:
    """Both goals at once are a draw, as is the fall of both sides."""
    state = battle["field"]["state"]
    if state["goals_met"]:
        return is_in(side, state["goals_met"]) and not is_in(1 - side, state["goals_met"])
    return is_over(battle) and not is_beaten(at(state["lines"], side))
