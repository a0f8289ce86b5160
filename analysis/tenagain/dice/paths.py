"""Exhaustive dice: a trial is run again down every path of draws, each with its chance.

A probe takes one path at random instead, and multiplies the choices that it had. On average that is the
number of paths (Knuth's estimator).
"""

from typing import Any

import numpy as np

from tenagain.dice.rule import rare_rule, rule
from tenagain.dice.streams import face_of, next_word

MOST_DRAWS = 64
WHEEL = np.dtype(
    [("at", "i8"), ("next", "i8"), ("last", "i8"), ("chance", "f8"), ("chooser", "i8")], align=True
)
THE_DICE = -1
"""This is a wheel's `chooser`, unless a side chooses there."""
PATH = np.dtype(
    [
        ("drawn", "i8"),
        ("length", "i8"),
        ("chance", "f8"),
        ("finished", "i8"),
        ("probing", "i8"),
        ("choices", "f8"),
        ("wheels", WHEEL, (MOST_DRAWS,)),
    ],
    align=True,
)


@rule
def start_path(path: Any) -> None:
    path["drawn"] = 0
    path["chance"] = path["choices"] = 1.0


@rule
def next_wheel(path: Any, first: int, last: int) -> Any:
    """The wheel of the next draw. A new one starts at `first`."""
    step = path["drawn"]
    if step == MOST_DRAWS:
        raise OverflowError("A trial draws too often to be worked out exactly.")
    wheel = path["wheels"][np.uint64(step)]
    if step == path["length"]:
        wheel["at"] = wheel["next"] = first
        wheel["last"], wheel["chooser"] = last, THE_DICE
        path["length"] += 1
    path["drawn"] += 1
    return wheel


@rare_rule
def number_along_path(path: Any, stream: Any, first: int, last: int) -> Any:
    wheel = next_wheel(path, first, last)
    if path["probing"]:
        wheel["at"] += face_of(next_word(stream), last - first + 1) - 1
        path["choices"] *= last - first + 1
    wheel["next"] = wheel["at"] + 1
    return wheel["at"]


@rare_rule
def answer_along_path(path: Any, side: int) -> bool:
    """No comes first. The wheel keeps the chance of getting here, and the path's own starts anew."""
    wheel = next_wheel(path, 0, 1)
    wheel["next"], wheel["chooser"] = wheel["at"] + 1, side
    wheel["chance"], path["chance"] = path["chance"], 1.0
    return bool(wheel["at"] == 1)


@rare_rule
def band_along_path(dice: Any, table: int, read: Any, facts: Any) -> Any:
    """The lowest outcome of a band stands for all of it."""
    path = dice.workspace["path"]
    wheel = next_wheel(path, dice.guide[table]["first_row"], dice.guide[table]["last_row"])
    bands, chosen = 0, wheel["at"]
    while wheel["next"] == wheel["at"] or (path["probing"] and wheel["next"] <= wheel["last"]):
        wheel["at"], bands = wheel["next"], bands + 1
        measure_band(dice, wheel, read, facts)
        if not path["probing"] or face_of(next_word(dice.stream), bands) == 1:
            chosen = wheel["at"]
    if path["probing"]:
        path["choices"] *= bands
    path["chance"] *= wheel["chance"]
    return dice.rows[chosen]["outcome"]


@rule
def measure_band(dice: Any, wheel: Any, read: Any, facts: Any) -> None:
    """Finds where the band that the wheel has just turned to ends, and its chance."""
    rows, row, chance = dice.rows, wheel["at"], 0.0
    band = read(dice, int(rows[row]["outcome"]), *facts)
    while row <= wheel["last"] and read(dice, int(rows[np.uint64(row)]["outcome"]), *facts) == band:
        chance += rows[np.uint64(row)]["chance"]
        row += 1
    wheel["next"], wheel["chance"] = row, chance


@rule
def turn_path(path: Any) -> None:
    """Like an odometer: the last draw that has another outcome takes it, and later ones start over."""
    length, wheels = path["length"], path["wheels"]
    while length > 0 and wheels[length - 1]["next"] > wheels[length - 1]["last"]:
        length -= 1
    path["length"] = length
    if length == 0:
        path["finished"] = 1
    else:
        wheels[length - 1]["at"] = wheels[length - 1]["next"]
