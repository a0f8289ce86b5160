"""Tables for machines, at full precision, and for people."""

import csv
import io
import json
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from tenagain.common.prose import counted, listing, printable
from tenagain.common.values import as_typed
from tenagain.games.fight.deeds import is_a_deed
from tenagain.results.answers import SweepResults
from tenagain.results.estimate import Estimate
from tenagain.results.tactics import plain_play_words, search_words
from tenagain.results.text_tables import Table
from tenagain.results.wording import some_of, with_margin

if TYPE_CHECKING:
    import pandas as pd

_FORMULA_STARTS = ("=", "+", "-", "@")


def _rows(frame: "pd.DataFrame") -> Iterator[list[Any]]:
    for row in zip(*(frame[column].tolist() for column in frame), strict=True):
        yield [None if isinstance(cell, float) and not math.isfinite(cell) else cell for cell in row]


def to_json(frame: "pd.DataFrame") -> str:
    rows = (json.dumps(dict(zip(frame.columns, row, strict=True))) for row in _rows(frame))
    return "[\n" + ",\n".join(rows) + "\n]\n"


def to_csv(frame: "pd.DataFrame") -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_defused, frame.columns))
    writer.writerows(map(_defused, row) for row in _rows(frame))
    return text.getvalue()


def to_csv_file(frame: "pd.DataFrame") -> str:
    """Excel reads accents rightly only after a byte order mark."""
    return text if (text := to_csv(frame)).isascii() else f"\ufeff{text}"


def _defused(cell: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if not isinstance(cell, str):
        return cell
    risky = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{printable(cell)}" if risky else printable(cell)


def for_people(answers: SweepResults, most_rows: int | None) -> Table:
    """One row a point. Chances are percentages, and sampled values carry a margin."""
    sweep, names = answers.part.sweep, answers.part.metric_order
    rows = []
    for steps, estimate in zip(sweep.points[:most_rows], answers.estimates, strict=False):
        labels = [as_typed(axis.steps[step].label) for axis, step in zip(sweep.axes, steps, strict=True)]
        shown = {metric.name: value_words(estimate, metric.name) for metric in estimate.metrics}
        rows.append([*labels, *(shown.get(name, "") for name in names)])
    header = [*(axis.name for axis in sweep.axes), *names]
    title = f"All results ({counted(len(sweep), 'case')})"
    return Table(title, header, rows, len(sweep.axes), len(sweep) - len(rows))


def value_words(estimate: Estimate, name: str) -> str:
    """Returns the metric's value with its margin, and for a mean of rounded outcomes the unrounded one."""
    metric = estimate.metric(name)
    words, unrounded = with_margin(*estimate.summary(metric), metric.percent), estimate.unrounded(metric)
    return f"{words} ({with_margin(*unrounded, False)} unrounded)" if unrounded else words


def essentials(answers: SweepResults, width: int, most_rows: int | None) -> tuple[Table, str]:
    """Returns `for_people`, less those metrics of a fight that do not fit. Also says which are left out."""
    table, part = for_people(answers, most_rows), answers.part
    if not part.points[0].fighters:
        return table, ""
    every = [*zip(table.header, *table.rows, strict=True)]
    kept, columns = every[: table.labels], {column[0]: column for column in every[table.labels :]}
    leading = [*part.show, part.points.lead, *(claim.metric.name for claim in part.claims)]
    columns = {name: column for name, column in columns.items() if name in leading or not is_a_deed(name)}
    never = [name for name in columns if name not in leading and not _is_seen(answers, name)]
    names = [name for name in dict.fromkeys([*leading, *columns]) if name not in never]
    note = f"{'Never seen' if answers.any_sampled else 'Always 0'}: {listing(never)}." if never else ""
    if not part.sweep.axes:
        return Table(table.title, ["metric", "value"], [[*columns[name]] for name in names], 1), note
    left_out = []
    for name in names:
        if name in (part.show or [part.points.lead]) or _width([*kept, columns[name]]) <= width:
            kept.append(columns[name])
        else:
            left_out.append(name)
    if left_out:
        note += f" The full table, as CSV or in a report, also has {some_of(left_out, 3)}."
    header, *rows = map(list, zip(*kept, strict=True))
    return replace(table, header=header, rows=rows), note.strip()


def _is_seen(answers: SweepResults, metric: str) -> bool:
    return bool(np.nansum(answers.grid(metric).numbers[:, 0]))


def _width(columns: list[tuple[str, ...]]) -> int:
    """Columns have two spaces between them."""
    return sum(max(map(len, column)) + 2 for column in columns) - 2


def footnote(answers: SweepResults) -> str:
    part = answers.part
    searched = search_words(estimate.play for estimate in answers.estimates)
    told = [_method_words(answers), *part.points.remarks, plain_play_words(part), searched]
    return " ".join(filter(None, [*dice_readings(answers), *told]))


def dice_readings(answers: SweepResults) -> list[str]:
    """How each dice term of the part's formulas was read, a sentence each."""
    formulas = (formula for setup in answers.part.points.kept for formula in setup.formulas)
    return [*dict.fromkeys(reading for formula in formulas for reading in formula.readings)]


def _method_words(answers: SweepResults) -> str:
    counts = sorted({estimate.trials for estimate in answers.estimates})
    if counts == [0]:
        return "Exact: every combination of dice is counted."
    sampled = [count for count in counts if count]
    trials = f"{sampled[0]:,}" + (f" to {sampled[-1]:,}" if len(sampled) > 1 else "")
    lead = "Sampled" if counts[0] else "Exact where possible, and otherwise sampled"
    each = "trial" if sampled == [1] else "trials"
    return f"{lead}: {trials} {each} a case, seed {answers.part.settings.seed}. ± marks a 95% interval."
