"""The exploding and fumbling d10, and saves."""

from tenagain.dice.rule import Dice, draw, draw_compared, note, rule
from tenagain.rulesets.witcher.dice import CHECK, D10, NO_DICE
from tenagain.rulesets.witcher.rulings import Rulings


@rule
def total_of(base: int, roll: int, rulings: Rulings) -> int:
    """A fumble's roll is negative. A total never is."""
    return max(0, base + roll + (roll < 0) * rulings["fumble_counts_one"])


@rule
def roll_needed(base: int, total: int, rulings: Rulings) -> int:
    """The lowest roll that gives at least this total."""
    roll = total - base
    return roll - (roll <= 0) * rulings["fumble_counts_one"]


@rule
def check(dice: Dice, base: int, rulings: Rulings) -> int:
    total = total_of(base, draw(dice, CHECK), rulings)
    note(dice, "  Base {} makes {}.", base, total)
    return total


@rule
def save(dice: Dice, number: int) -> bool:
    """A plain d10, strictly under the number."""
    return draw_compared(dice, D10, (number,)) < number


@rule
def roll_table(dice: Dice, table: int) -> int:
    return 0 if table == NO_DICE else draw(dice, table)
