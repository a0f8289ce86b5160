"""Exhaustive dice: a trial is run again down every path of draws, each with its chance."""

from typing import Any

import numpy as np

from tenagain.dice.rule import rule

MOST_DRAWS = 64
WHEEL = np.dtype([("at", "i8"), ("next", "i8"), ("last", "i8"), ("chance", "f8")], align=True)
PATH = np.dtype(
    [
        ("drawn", "i8"),
        ("length", "i8"),
        ("chance", "f8"),
        ("finished", "i8"),
        ("wheels", WHEEL, (MOST_DRAWS,)),
    ],
    align=True,
)


@rule
def start_path(path: Any) -> None:
    path["drawn"] = 0
    path["chance"] = 1.0


@rule
def next_wheel(path: Any, first: int, last: int) -> Any:
    """The wheel of the next draw. A new one starts at `first`."""
    step = path["drawn"]
    if step == MOST_DRAWS:
        raise OverflowError("A trial draws too often to be worked out exactly.")
    wheel = path["wheels"][np.uint64(step)]
    if step == path["length"]:
        wheel["at"] = wheel["next"] = first
        wheel["last"] = last
        path["length"] += 1
    path["drawn"] += 1
    return wheel


@rule
def draw_along_path(path: Any, guide: Any, rows: Any, table: int) -> Any:
    wheel = next_wheel(path, guide[table]["first_row"], guide[table]["last_row"])
    wheel["next"] = wheel["at"] + 1
    path["chance"] *= rows[wheel["at"]]["chance"]
    return rows[wheel["at"]]["outcome"]


@rule
def band_along_path(path: Any, guide: Any, rows: Any, table: int, cuts: Any, apart: tuple[int, int]) -> Any:
    """The lowest outcome of a band stands for all of it."""
    wheel = next_wheel(path, guide[table]["first_row"], guide[table]["last_row"])
    outcome = rows[wheel["at"]]["outcome"]
    if wheel["next"] == wheel["at"]:  # it has just turned, so the band is not measured yet
        stop = 1 << 62 if outcome > apart[1] or apart[0] > apart[1] else max(outcome + 1, apart[0])
        for cut in cuts:
            stop = min(stop, cut) if cut > outcome else stop
        wheel["chance"] = 0.0
        while wheel["next"] <= wheel["last"] and rows[wheel["next"]]["outcome"] < stop:
            wheel["chance"] += rows[wheel["next"]]["chance"]
            wheel["next"] += 1
    path["chance"] *= wheel["chance"]
    return outcome


@rule
def face_along_path(path: Any, faces: int) -> Any:
    wheel = next_wheel(path, 1, faces)
    wheel["next"] = wheel["at"] + 1
    path["chance"] /= faces
    return wheel["at"]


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
