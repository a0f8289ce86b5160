"""A table as a page shows it: in words, where files and Python have keys."""

from dataclasses import replace

from tenagain.common.prose import spaced, unkeyed
from tenagain.report.sheets import stat_words
from tenagain.results.tactics import TacticsLine
from tenagain.results.text_tables import Table
from tenagain.results.wording import axis_words, sentence_case
from tenagain.scenario.model import Part

_HEADERS = {
    "says": "claim", "metric": "measure", "shift": "largest change",
    "low": "interval from", "high": "interval to",
}  # fmt: skip
_SWITCHES = {"true": "on", "false": "off"}
_TO_PASTE = "to paste"


def in_words(table: Table, part: Part) -> Table:
    if _TO_PASTE in table.header:
        table = _with_tactics_told(table, part)
    metrics = {name: metric.words for name, metric in part.points.metrics.items()}
    names = _HEADERS | metrics | {axis.name: axis_words(axis) for axis in part.sweep.axes}
    header = [names.get(name, unkeyed(name)) for name in table.header]

    def cell_words(column: str, cell: str) -> str:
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


def _with_tactics_told(table: Table, part: Part) -> Table:
    """The YAML moves to the end, for those who want it."""
    place, label = table.header.index(_TO_PASTE), part.template.ruleset.label

    def told(cell: str) -> str:
        assert isinstance(cell, TacticsLine)
        each = (stat_words(label(key, "tactics"), value) for key, value in cell.tactics.items())
        return "; ".join(each) or ("plain play" if part.template.ruleset.game_file else "plain attacks")

    rows = [[*row[:place], told(row[place]), *row[place + 1 :], row[place]] for row in table.rows]
    return replace(
        table, header=[*table.header[:place], "tactics", *table.header[place + 1 :], _TO_PASTE], rows=rows
    )
