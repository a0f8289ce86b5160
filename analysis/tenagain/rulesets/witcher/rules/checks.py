"""The exploding and fumbling d10, and saves.

Source: the article, on checks; the book, on fumbles and saves.
"""

from tenagain.dice.rule import Dice, draw, draw_band, note, rule
from tenagain.rulesets.witcher.book import MILDEST_FUMBLE, WORST_FUMBLE
from tenagain.rulesets.witcher.distributions import CHECK, D10, NO_DICE
from tenagain.rulesets.witcher.rulings import Rulings

NO_FUMBLE = 0


@rule
def total_of(base: int, roll: int, rulings: Rulings) -> int:
    """A fumble's roll is negative. A total never is."""
    if rulings["fumble_counts_one"] and roll < 0:
        roll += 1
    return max(0, base + roll)


@rule
def fumble_of(roll: int, rulings: Rulings) -> int:
    """The row of the fumble table that a roll leads to, by the amount that it subtracts."""
    if -roll < MILDEST_FUMBLE or not rulings["fumble_effects"]:
        return NO_FUMBLE
    return min(-roll, WORST_FUMBLE)


@rule
def check(dice: Dice, base: int, rulings: Rulings) -> int:
    total = total_of(base, draw(dice, CHECK), rulings)
    note(dice, "  Base {} makes {}.", base, total)
    return total


@rule
def is_under(dice: Dice, roll: int, number: int) -> bool:
    return roll < number


@rule
def save(dice: Dice, number: int) -> bool:
    """A plain d10, strictly under the number."""
    return draw_band(dice, D10, is_under, number)


@rule
def roll_table(dice: Dice, table: int) -> int:
    return 0 if table == NO_DICE else draw(dice, table)
