"""A day: fights in a row, each a battle of its own, with the party's state carried from one to the next.

A game's day record has a `count` of `battles`, and an `Encounter` for each. The party is the first side.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypedDict

from tenagain.dice.rule import Dice, branch_off, bundle_of_rules, note, restore, rule
from tenagain.dice.sets import is_in
from tenagain.engine.fight.field import Away, fighter_at, has_won, is_over
from tenagain.engine.fight.loop import (
    DAMAGE_TAKEN,
    ROUNDS,
    TIMEOUT,
    WIN,
    add,
    answer_asks,
    count_losses,
    fight_it_out,
    tell_the_end,
)
from tenagain.engine.fight.rules import FightRules
from tenagain.engine.house.keeping import add_tallies, carry_over
from tenagain.engine.records import at

FIGHTS_WON = ROUNDS
"""A day's outcome starts as a fight's does, but counts fights in this column."""
GAUGES = 3
WON, ANY_FLED, ANY_GOAL, GOAL_OF, LEFT, ENCOUNTER_COLUMNS = 0, 1, 2, 3, 5, 5 + GAUGES
"""The columns of each fight. What is left in the evening follows the last, as if before one more."""


class Rest(TypedDict):
    heal: int
    points: int
    """These are points of whatever the game spends in a fight."""


class Encounter(TypedDict):
    column: int
    rest: Rest
    """The rest comes before the fight."""
    branches_off: bool
    """Whether a rollout rolls its own dice from this fight on."""


@bundle_of_rules
class DayRules(NamedTuple):
    carry_over: Callable[[Any, Any, Any], None]
    """This rule takes the last battle and a fighter there. It puts all that lasts into the fighter here."""
    rest: Callable[[Dice, Any, Any, Rest], None]
    gauges: Callable[[Any, Any], tuple[int, int, int]]
    """What a fighter has left in a state."""


@rule
def play_day(dice: Dice, day: Any, outcome: list[int], fight: FightRules, rules: DayRules) -> None:
    for number in range(day["count"]):
        if at(day["encounters"], number)["branches_off"]:
            branch_off(dice)
        prepare(dice, day, number, outcome, rules)
        fight_it_out(dice, at(day["battles"], number), fight)
        if not conclude(dice, day, number, outcome, fight, rules):
            return


@rule
def prepare(dice: Dice, day: Any, number: int, outcome: list[int], rules: DayRules) -> None:
    battle, encounter = at(day["battles"], number), at(day["encounters"], number)
    note(dice, "\n== {} ==", encounter)
    if number > 0:
        carry_on(dice, at(day["battles"], number - 1), battle, encounter["rest"], rules)
    for index in range(battle["field"]["sides"][0]["stop"]):
        fighter = fighter_at(battle, index)
        read_gauges(fighter, fighter["fresh"], outcome, encounter["column"], rules)


@rule
def carry_on(dice: Dice, last: Any, battle: Any, rest: Rest, rules: DayRules) -> None:
    """The party starts `fresh` from where the last fight and the rest leave it. The down stay down."""
    party = battle["field"]["sides"][0]["stop"]
    for index in range(party):
        before, fighter = fighter_at(last, index), fighter_at(battle, index)
        state, slot = fighter["state"], fighter["slot"]
        restore(state, fighter["fresh"])
        state["down"], state["away"] = before["state"]["down"], Away.TO_COME if slot["arrives"] else Away.NO
        state["standing"] = not (state["down"] or slot["arrives"] or slot["in_reserve"])
        state["stood_again"] = before["state"]["stood_again"]
        rules.carry_over(last, before, fighter)
        if state["down"]:
            state["away"] = Away.OUT
        elif rest["heal"] or rest["points"]:
            rules.rest(dice, battle["rules"], fighter, rest)
        restore(fighter["fresh"], state)
    carry_over(last["rules"]["house"], battle["rules"]["house"])


@rule
def conclude(
    dice: Dice, day: Any, number: int, outcome: list[int], fight: FightRules, rules: DayRules
) -> bool:
    """Returns whether the day goes on. It ends at the first fight that is not won."""
    battle, column = at(day["battles"], number), at(day["encounters"], number)["column"]
    won, is_last, party = has_won(battle, 0), number == day["count"] - 1, battle["field"]["sides"][0]["stop"]
    tell_the_end(dice, battle)
    add(outcome, column + WON, won)
    add_tallies(battle["rules"]["house"], outcome)
    if battle["field"]["eventful"]:
        count_day_events(battle, outcome, column)
    if battle["field"]["ask_count"]:
        answer_asks(dice, battle, outcome, fight)
    for index in range(party):
        add(outcome, DAMAGE_TAKEN, fighter_at(battle, index)["tallies"]["damage_taken"])
    if won and not is_last:
        return True
    outcome[WIN], outcome[TIMEOUT], outcome[FIGHTS_WON] = won, not is_over(battle), number + won
    for index in range(party):
        fighter = fighter_at(battle, index)
        count_losses(battle, fighter, outcome, fight)
        if won:
            read_gauges(fighter, fighter["state"], outcome, column + ENCOUNTER_COLUMNS, rules)
    return False


@rule
def count_day_events(battle: Any, outcome: list[int], column: int) -> None:
    goals, has_fled = battle["field"]["state"]["goals_met"], False
    for index in range(battle["field"]["count"]):
        has_fled = has_fled or fighter_at(battle, index)["state"]["away"] == Away.FLED
    add(outcome, column + ANY_FLED, has_fled)
    add(outcome, column + ANY_GOAL, goals != 0)
    for side in range(2):
        add(outcome, column + GOAL_OF + side, is_in(side, goals))


@rule
def read_gauges(fighter: Any, state: Any, outcome: list[int], column: int, rules: DayRules) -> None:
    """The down have nothing left."""
    if not state["down"]:
        left = rules.gauges(fighter, state)
        for gauge in range(GAUGES):
            add(outcome, column + LEFT + gauge, left[gauge])
