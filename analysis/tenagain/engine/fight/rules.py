"""What a game hands to the loop of a fight."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tenagain.dice.rule import Dice, bundle_of_rules, rule
from tenagain.engine.house.records import GameCallbacks, Verbs, nothing_more

FighterRule = Callable[[Dice, Any, Any], None]
"""A rule that is given the battle and one fighter."""


@rule
def no_ambush(dice: Dice, battle: Any) -> int:
    return 0


@rule
def nothing_to_do(dice: Dice, battle: Any, fighter: Any) -> None:
    pass


@bundle_of_rules
class FightRules(NamedTuple):
    initiative_modifier: Callable[[Dice, Any, Any], int]
    """This is NO_ROLL for one who has no part in the fight."""
    initiative: Callable[[Dice, Any, Any, int], tuple[int, int]]
    """Given that modifier, it rolls the fighter's initiative, and gives what breaks a tie."""
    upkeep: FighterRule
    """Each turn starts with this, that of the fallen too."""
    keeps_the_action: Callable[[Dice, Any, Any, bool], bool]
    """It is told whether a script has taken the action already."""
    act: FighterRule
    """The fighter acts by the book."""
    before_own_action: FighterRule
    """The fighter is about to spend its action on a script instead."""
    vigor: Callable[[Any], int]
    """What a fighter has left, by which it is weak or strong."""
    casualties: Callable[[Any, Any], tuple[int, int]]
    """This rule counts one fighter's dead or dying at the end, and one more kind of loss."""
    words: GameCallbacks
    verbs: Verbs
    leave: FighterRule
    """What else changes when a fighter flees."""
    start_round: FighterRule = nothing_to_do
    end_turn: FighterRule = nothing_to_do
    spring_ambush: Callable[[Dice, Any], int] = no_ambush
    """Lists in the field's order those who get a round before initiative, and counts them."""
    get_ready: Callable[[Dice, Any], None] = nothing_more
    """In a fight with scripts, this runs before the first of them."""
