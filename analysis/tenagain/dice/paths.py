"""Exhaustive dice: a trial is run again down every path of draws, each with its chance."""

from typing import Any

import numpy as np

from tenagain.dice.rule import rule

MOST_DRAWS = 64
_WHEELS = [("at", "i8", (MOST_DRAWS,)), ("last", "i8", (MOST_DRAWS,))]
PATH = np.dtype(
    [("drawn", "i8"), ("length", "i8"), ("chance", "f8"), ("finished", "i8"), *_WHEELS], align=True
)


@rule
def start_path(path: Any) -> None:
    path["drawn"] = 0
    path["chance"] = 1.0


@rule
def next_wheel(path: Any, first: int, last: int) -> Any:
    """Where the next draw stands, between `first` and `last`. A new one starts at `first`."""
    step = path["drawn"]
    if step == path["length"]:
        if step == MOST_DRAWS:
            raise OverflowError("A trial draws too often to be worked out exactly.")
        path["at"][step], path["last"][step] = first, last
        path["length"] += 1
    path["drawn"] += 1
    return path["at"][step]


@rule
def draw_along_path(path: Any, guide: Any, rows: Any, table: int) -> Any:
    row = rows[next_wheel(path, guide[table]["first_row"], guide[table]["last_row"])]
    path["chance"] *= row["chance"]
    return row["outcome"]


@rule
def face_along_path(path: Any, faces: int) -> Any:
    path["chance"] /= faces
    return next_wheel(path, 1, faces)


@rule
def turn_path(path: Any) -> None:
    """Like an odometer: the last draw that has another outcome takes it, and later ones start over."""
    length = path["length"]
    while length > 0 and path["at"][length - 1] == path["last"][length - 1]:
        length -= 1
    path["length"] = length
    if length == 0:
        path["finished"] = 1
    else:
        path["at"][length - 1] += 1
