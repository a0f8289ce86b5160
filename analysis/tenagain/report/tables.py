"""A table as a page shows it: in words, where files and Python have keys."""

from dataclasses import replace

from tenagain.common.prose import spaced, unkeyed
from tenagain.report.sheets import stat_words
from tenagain.results.tactics import ADVICE, TO_PASTE
from tenagain.results.text_tables import Table
from tenagain.results.wording import axis_words, sentence_case
from tenagain.scenario.model import Part

_HEADERS = {
    "says": "claim", "metric": "measure", "shift": "largest change",
    "low": "interval from", "high": "interval to",
}  # fmt: skip
_SWITCHES = {"true": "on", "false": "off"}


def in_words(table: Table, part: Part) -> Table:
    metrics = {name: metric.words for name, metric in part.points.metrics.items()}
    names = _HEADERS | metrics | {axis.name: axis_words(axis) for axis in part.sweep.axes}
    header = [names.get(name, unkeyed(name)) for name in table.header]

    def cell_words(column: str, cell: str) -> str:
        if column in (ADVICE, TO_PASTE):
            return cell
        key, _, value = cell.partition(": ")
        if column == "option" and value:
            return stat_words(part.template.ruleset.label(key, "tactics"), value)
        if column == "combatant":
            return " in ".join(map(spaced, reversed(cell.split("."))))
        known = {"metric": metrics, "tie": {"true": "yes", "false": "no"}}.get(column, _SWITCHES)
        return known.get(cell, " = ".join(map(unkeyed, cell.split(" = "))))

    rows = [[*map(cell_words, table.header, row)] for row in table.rows]
    return replace(table, header=[*map(sentence_case, header)], rows=rows)


def upright(table: Table) -> Table:
    """The results of a single point, a row each."""
    if table.labels or len(table.rows) != 1:
        return table
    return Table(
        "All results", ["Measure", "Result"], [*map(list, zip(table.header, table.rows[0], strict=True))], 1
    )
