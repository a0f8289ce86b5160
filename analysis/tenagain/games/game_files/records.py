"""A game file's fight, as a trial sees it. Its fighters' numbers are in the house's `facts` and `kept`."""

from enum import IntEnum
from typing import Annotated, TypedDict

from tenagain.common.limits import ACTIONS, COMBATANTS, FIGHTS, FORMULA_RESULT
from tenagain.common.values import Choice
from tenagain.engine.fight.day import Encounter
from tenagain.engine.fight.field import Field, FieldSlot, FighterState, FighterTallies
from tenagain.engine.house.records import House
from tenagain.engine.records import Capacity, Role
from tenagain.games.house.declarations import BookStep, Owner, Steps


class Tactic(Choice):
    TARGET = 0


class Step(Steps):
    INITIATIVE = BookStep(Owner.OWN, "A fighter's initiative", (-FORMULA_RESULT, FORMULA_RESULT))
    ACTIONS_PER_TURN = BookStep(
        Owner.OWN, "The actions that a fighter has in a turn", (0, ACTIONS), stops=True
    )


class Standing(IntEnum):
    UP, DOWN, DEAD = range(3)


class Round(TypedDict):
    """The engine clears this as each round ends. A game file keeps such things in conditions."""

    nothing: int


class State(FighterState):
    health: int
    """This is as the last script left it."""
    dead: bool
    round: Round


class Fighter(TypedDict):
    row: int
    slot: FieldSlot
    tactics: Annotated[list[int], Capacity(len(Tactic))]
    fresh: State
    state: Annotated[State, Role.STATE]
    tallies: Annotated[FighterTallies, Role.TALLIES]


class GameCode(TypedDict):
    """Where the code for each of a game's keys starts. It is NONE for one that the game lacks."""

    opening: int
    """This works out a fighter's first numbers."""
    assessment: int
    """This gives a fighter's health and its Standing."""
    initiative: int
    actions_per_turn: int
    rest: int
    rest_frame: int
    changed: int
    """This register and the next hold the first and the last fighter who must be assessed again."""
    assesses_everyone: bool
    """Whether an assessment reads more than the fighter's own numbers."""


class Rules(TypedDict):
    game: GameCode
    house: House


class Battle(TypedDict):
    has_rest: bool
    """Whether the party rests before it."""
    field: Field
    shortlist: Annotated[list[int], Capacity(COMBATANTS), Role.SCRATCH]
    rules: Rules
    fighters: Annotated[list[Fighter], Capacity(COMBATANTS)]


class Day(TypedDict):
    count: int
    encounters: Annotated[list[Encounter], Capacity(FIGHTS)]
    battles: Annotated[list[Battle], Capacity(FIGHTS)]
