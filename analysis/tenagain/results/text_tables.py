"""Tables of text, as a report or a notebook shows them."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from tenagain.common.values import as_typed
from tenagain.engine.setup import Metric
from tenagain.results.wording import with_margin

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 750


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    labels: int
    """How many leading columns hold labels, not numbers."""
    left_out: int = 0
    """How many more rows there are."""

    @property
    def length(self) -> int:
        return len(self.rows) + self.left_out

    def only(self, columns: Collection[str]) -> "Table":
        kept = [number for number, name in enumerate(self.header) if name in columns]
        header, *rows = ([row[number] for number in kept] for row in (self.header, *self.rows))
        return replace(self, header=header, rows=rows, labels=sum(number < self.labels for number in kept))

    def first(self, count: int) -> "Table":
        return replace(self, rows=self.rows[:count], left_out=max(self.left_out, self.length - count))


def cut_note(rows: int, shown: int) -> str:
    return f"The first {shown} of {rows:,} rows are shown." if rows > shown else ""


def frame_table(
    title: str,
    frame: "pd.DataFrame",
    metrics: Mapping[str, Metric],
    measured: Collection[str],
    labels: int,
    headings: Mapping[str, str],
) -> Table:
    """The `measured` columns are in the units of their row's metric, and the one before `low` gets a margin.

    A column is left out if it is empty, or if its heading is. A heading may name the {metric}.
    """
    columns = [*map(str, frame)]
    with_interval = columns[columns.index("low") - 1] if "low" in columns else ""

    def cell(row: Mapping[Any, Any], column: str) -> str:
        value = row[column]
        if value is None or (isinstance(value, float) and math.isnan(value)):
            return ""
        if column in measured:
            low, high = (row["low"], row["high"]) if column == with_interval else (value, value)
            return with_margin(value, low, high, metrics[row["metric"]].percent)
        return f"{round(value, 2):g}" if isinstance(value, float) else as_typed(value)

    records, named = frame.head(MOST_ROWS).to_dict("records"), {*frame["metric"]}
    words = metrics[named.pop()].words if len(named) == 1 else ""
    is_named = words and any("{metric}" in heading for heading in headings.values())
    headings = {"low": "", "high": "", "metric": "" if is_named else "metric", **headings}
    cells = {name: [cell(row, name) for row in records] for name in columns if headings.get(name, name)}
    kept = [name for name in cells if any(cells[name])]
    rows = [*map(list, zip(*(cells[name] for name in kept), strict=True))]
    header = [headings[name].format(metric=words or "result") if name in headings else name for name in kept]
    return Table(title, header, rows, len({*columns[:labels]} & {*kept}), len(frame) - len(rows))
