"""Choosing whom to attack."""

from collections.abc import Callable
from typing import Any

from tenagain.dice.rule import Dice, note, roll_die, rule
from tenagain.engine.fight.field import Targeting, at


@rule
def fair_draw(dice: Dice, count: int) -> int:
    """From 0 to `count - 1`. With one choice, nothing is rolled."""
    return roll_die(dice, count) - 1 if count > 1 else 0


@rule
def choose_target(
    dice: Dice, fighters: Any, chooser: Any, candidates: list[int], count: int, vigor: Callable[[Any], int]
) -> int:
    """One of the first `count` candidates, who are in file order. `vigor` is what a fighter has left."""
    targeting = chooser["seat"]["targeting"]
    if targeting == Targeting.RANDOM:
        if count > 1:
            note(dice, "{} draws for one of {} targets, in file order.", chooser, count)
        return at(candidates, fair_draw(dice, count))
    chosen = candidates[0]
    if targeting != Targeting.FIRST:
        sign = 1 if targeting == Targeting.STRONGEST else -1
        best = sign * vigor(at(fighters, chosen))
        for place in range(count):
            score = sign * vigor(at(fighters, candidates[place]))
            if score > best:
                chosen, best = candidates[place], score
    return chosen
