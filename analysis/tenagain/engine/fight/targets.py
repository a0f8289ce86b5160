"""Choosing whom to attack."""

from collections.abc import Callable
from typing import Any

from tenagain.common.values import Choice
from tenagain.dice.rule import Dice, note, prefers, rare_rule, roll_die, rule
from tenagain.engine.fight.choices import BY_FORMULA, choice_of
from tenagain.engine.fight.field import NOBODY, fighter_at
from tenagain.engine.house.records import GameCallbacks
from tenagain.engine.records import at

TARGET = 0
"""A game numbers its tactics with a Choice, which starts with this one."""
Vigor = Callable[[Any], int]
"""A rule for what a fighter has left, by which it is weak or strong."""


class Targeting(Choice):
    RANDOM, FIRST, WEAKEST, STRONGEST = range(4)


WAYS = len(Targeting)
ANY_TARGET = BY_FORMULA - 1
"""This `target` tactic leaves the pick to perfect play."""


def by_priority(start: int, otherwise: Targeting) -> int:
    """Returns the `target` tactic that follows the list at this place of the field's `priorities`."""
    return WAYS * (start + 1) + otherwise


@rule
def fair_draw(dice: Dice, count: int) -> int:
    """Returns a number from 0 to `count - 1`. With one choice, nothing is rolled."""
    return roll_die(dice, count) - 1 if count > 1 else 0


@rule
def one_of(
    dice: Dice,
    battle: Any,
    game: GameCallbacks,
    chooser: Any,
    candidates: list[int],
    count: int,
    vigor: Vigor,
) -> int:
    """One of the first `count` candidates, who are in file order."""
    targeting, chosen = choice_of(dice, battle, game, chooser, TARGET, chooser), candidates[0]
    if targeting >= WAYS:
        if targeting == ANY_TARGET:
            return preferred(dice, chooser, candidates, count)
        named = first_named(battle, targeting // WAYS - 1, candidates, count, vigor)
        if named != NOBODY:
            return named
        targeting = targeting % WAYS
    if count == 1 or targeting == Targeting.FIRST:
        return chosen
    if targeting == Targeting.RANDOM:
        note(dice, "{} draws for one of {} targets, in file order.", chooser, count)
        return int(at(candidates, roll_die(dice, count) - 1))
    sign = 1 if targeting == Targeting.STRONGEST else -1
    best = sign * vigor(fighter_at(battle, chosen))
    for place in range(count):
        score = sign * vigor(fighter_at(battle, candidates[place]))
        if score > best:
            chosen, best = candidates[place], score
    return chosen


@rare_rule
def preferred(dice: Dice, chooser: Any, candidates: list[int], count: int) -> int:
    place = 0
    while place < count - 1 and prefers(dice, chooser["slot"]["side"]):
        place += 1
    return candidates[place]


@rare_rule
def first_named(battle: Any, place: int, candidates: list[int], count: int, vigor: Vigor) -> int:
    """Returns the weakest candidate of the first combatant on the list that has any, or NOBODY."""
    priorities, chosen = battle["field"]["priorities"], NOBODY
    while chosen == NOBODY and at(priorities, place) != 0:
        for number in range(count):
            fighter = fighter_at(battle, candidates[number])
            is_weaker = chosen == NOBODY or vigor(fighter) < vigor(fighter_at(battle, chosen))
            if fighter["slot"]["column"] == at(priorities, place) and is_weaker:
                chosen = candidates[number]
        place += 1
    return chosen
