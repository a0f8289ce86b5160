"""A hero who always acts first against one shooter at a time, as a Markov chain apart from the package."""

from collections import Counter
from dataclasses import dataclass, field

from starwars.markov_chain import chances, shooter

HEALTH, MOST_DAMAGE = 7, 36


def hero(dice=7, **keys):
    return shooter(dice, 10, HEALTH, 20) | keys


def foe(dice=4, **keys):
    return shooter(dice, 10, HEALTH, 0) | keys


def duel(left=None, right=None, **keys):
    return {"sides": {"party": {"hero": left or hero()}, "enemies": {"foe": right or foe()}}, **keys}


def day_of(*fights, party=None):
    """The fights are called first, second and third. Each is its keys, with a plain foe by default."""
    legs = ({"enemies": {"foe": foe()}} | keys for keys in fights)
    return {
        "party": party or {"hero": hero()},
        "fights": dict(zip(("first", "second", "third"), legs, strict=False)),
    }


@dataclass
class Ends:
    """`won` and `lost` give the chance of each pair of the hero's empty boxes and damage taken."""

    won: Counter = field(default_factory=Counter)
    lost: Counter = field(default_factory=Counter)
    fled: float = 0
    held: float = 0
    rounds: float = 0


def fresh(wounds=0):
    return {(HEALTH - wounds, 0): 1.0}


def rested(states, heal):
    after = Counter()
    for (boxes, taken), chance in states.items():
        after[min(HEALTH, boxes + heal), taken] += chance
    return after


def shots(dice, boxes):
    return enumerate(chances(dice - max(0, 3 - boxes), 10, MOST_DAMAGE))


def play(start, dice=7, their_dice=4, their_wounds=0, arrives=1, flees_at=0, hold=None):
    """The foe flees with `flees_at` boxes or fewer, and the hero wins by lasting `hold` rounds."""
    ends, number = Ends(), 0
    going = {(boxes, taken, HEALTH - their_wounds): chance for (boxes, taken), chance in start.items()}
    while sum(going.values()) > 1e-14:
        number += 1
        ends.rounds += sum(going.values())
        if number >= arrives:
            going = their_turn(my_turn(going, dice, ends), their_dice, flees_at, ends)
        if number == hold:
            ends.held = sum(going.values())
            for (boxes, taken, _), chance in going.items():
                ends.won[boxes, taken] += chance
            break
    return ends


def my_turn(going, dice, ends):
    after = Counter()
    for (boxes, taken, theirs), chance in going.items():
        for damage, share in shots(dice, boxes):
            if damage >= theirs:
                ends.won[boxes, taken] += chance * share
            else:
                after[boxes, taken, theirs - damage] += chance * share
    return after


def their_turn(going, dice, flees_at, ends):
    after = Counter()
    for (boxes, taken, theirs), chance in going.items():
        if theirs <= flees_at:
            ends.won[boxes, taken] += chance
            ends.fled += chance
            continue
        for damage, share in shots(dice, theirs):
            if damage >= boxes:
                ends.lost[0, taken + damage] += chance * share
            else:
                after[boxes - damage, taken + damage, theirs] += chance * share
    return after


def damage_taken(*states):
    """The chance of each total, over these ways to end."""
    totals = Counter()
    for (_, taken), chance in (pair for one in states for pair in one.items()):
        totals[taken] += chance
    return totals


def mean_boxes(states):
    return sum(boxes * chance for (boxes, _), chance in states.items()) / sum(states.values())
