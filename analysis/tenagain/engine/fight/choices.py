"""The one point at which a rule has a fighter choose, and the formulas that a fight asks."""

from typing import Any

from tenagain.dice.rule import Dice, ask, note, rare_rule, rule
from tenagain.engine.fight.field import enemies_of, fighter_at, index_of
from tenagain.engine.house.lookups import fill_frame, run_from
from tenagain.engine.house.provisos import BY_PROVISO, follow_provisos
from tenagain.engine.house.records import FRAME, GameCallbacks
from tenagain.engine.records import at

BY_FORMULA = 1 << 40
"""A fighter's `tactics` hold this plus the number of a formula, where one decides."""


@rule
def choice_of(dice: Dice, battle: Any, game: GameCallbacks, fighter: Any, tactic: int, target: Any) -> Any:
    """Returns the fighter's tactic, unless a replay says otherwise.

    Before a target is chosen, pass the fighter itself.
    """
    choice = fighter["tactics"][tactic]
    if choice >= BY_FORMULA:
        choice = choice_just_now(dice, battle, game, fighter, choice, target)
    return ask(dice, "tactic", choice, tactic)


@rare_rule
def choice_just_now(
    dice: Dice, battle: Any, game: GameCallbacks, fighter: Any, choice: int, target: Any
) -> Any:
    if index_of(target) == index_of(fighter):
        target = first_enemy(battle, fighter)
    if choice >= BY_PROVISO:
        return follow_provisos(dice, battle, game, choice, index_of(fighter), index_of(target))
    return choice_by_formula(dice, battle, game, fighter, choice - BY_FORMULA, target)


@rule
def choice_by_formula(
    dice: Dice, battle: Any, game: GameCallbacks, fighter: Any, number: int, target: Any
) -> Any:
    asked = at(battle["rules"]["house"]["asked"], number - 1)
    result = answer(dice, battle, game, number, fighter, target)
    for place in range(asked["count"]):
        if asked["options"][place] == result:
            note(dice, "  {} decides on {}: {:word}.", fighter, asked, asked["options"][place])
            return asked["options"][place]
    if asked["count"] == 0 and 0 <= result <= asked["most"]:
        note(dice, "  {} decides on {}: {}.", fighter, asked, result)
        return result
    note(dice, "  {} decides on {}. That is not allowed, so it makes the plain choice: {:word}.",
         fighter, asked, asked["plain"])  # fmt: skip
    return asked["plain"]


@rule
def first_enemy(battle: Any, fighter: Any) -> Any:
    enemies = enemies_of(battle, fighter)
    if enemies["left"] > 0:
        return fighter_at(battle, enemies["standing"][0])
    return fighter_at(battle, at(battle["field"]["sides"], 1 - fighter["slot"]["side"])["first"])


@rare_rule
def answer(dice: Dice, battle: Any, game: GameCallbacks, number: int, me: Any, target: Any) -> int:
    """Formulas are numbered from 1."""
    house = battle["rules"]["house"]
    asked = at(house["asked"], number - 1)
    fill_frame(house, FRAME, index_of(me), index_of(target), 0)
    above, below = run_from(dice, battle, game, asked["start"])
    if asked["is_test"]:
        return 1 if above != 0 else 0
    return above // below
