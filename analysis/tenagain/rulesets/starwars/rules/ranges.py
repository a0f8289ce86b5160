"""Range bands, as multiples of a weapon's short range.

Source: the core book, on range. The metres are ours.
"""

from tenagain.dice.rule import rule

MEDIUM_RANGE, LONG_RANGE = 2, 4
THROWING_RANGE = 20


@rule
def range_penalty(metres: int, short_range: int) -> int:
    if metres <= short_range:
        return 0
    return 2 if metres <= MEDIUM_RANGE * short_range else 4
