"""Exhaustive dice: a trial is run again down every path of draws, each with its chance."""

from typing import Any

import numpy as np

from tenagain.dice.rule import rule

MOST_DRAWS = 64
PATH = np.dtype(
    [("drawn", "i8"), ("length", "i8"), ("chance", "f8"), ("finished", "i8"), ("rows", "i8", (MOST_DRAWS,))],
    align=True,
)


@rule
def start_path(path: Any) -> None:
    path["drawn"] = 0
    path["chance"] = 1.0


@rule
def draw_along_path(path: Any, guide: Any, rows: Any, table: int) -> Any:
    step = path["drawn"]
    if step == path["length"]:
        if step == MOST_DRAWS:
            raise OverflowError("A trial draws too often to be worked out exactly.")
        path["rows"][step] = guide[table]["first_row"]
        path["length"] += 1
    row = rows[path["rows"][step]]
    path["drawn"] += 1
    path["chance"] *= row["chance"]
    return row["outcome"]


@rule
def turn_path(path: Any, rows: Any) -> None:
    """Like an odometer: the last draw that has another outcome takes it, and later ones start over."""
    length = path["length"]
    while length > 0 and rows[path["rows"][length - 1]]["last"]:
        length -= 1
    path["length"] = length
    if length == 0:
        path["finished"] = 1
    else:
        path["rows"][length - 1] += 1
