"""Range bands, as multiples of a weapon's short range.

Source: the core book, on range. The metres are ours.
"""

from tenagain.dice.rule import rule
from tenagain.rulesets.starwars.records import Rules


@rule
def range_penalty(rules: Rules, metres: int, short_range: int) -> int:
    if metres <= short_range:
        return 0
    return (
        rules["medium_range_penalty"]
        if metres <= rules["medium_range"] * short_range
        else rules["long_range_penalty"]
    )
