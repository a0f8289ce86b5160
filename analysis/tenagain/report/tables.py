"""A table as a page shows it: in words, where files and Python have keys."""

from collections.abc import Iterable
from dataclasses import replace

from tenagain.common.prose import spaced, unkeyed
from tenagain.report.sheets import stat_words
from tenagain.results.tactics import ADVICE, TO_PASTE
from tenagain.results.text_tables import Table
from tenagain.results.wording import axis_words, sentence_case
from tenagain.scenario.model import Part

_HEADERS = {"metric": "measure"}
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
        known = metrics if column == "metric" else _SWITCHES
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


def asked_about(table: Table, part: Part, others: Iterable[str]) -> Table:
    """A sweep's results keep the columns that the question is about. The CSV has them all."""
    if not table.labels:
        return table
    wanted = {*part.show, part.points.lead, *(claim.metric.name for claim in part.claims), *others}
    table = table.only({*table.header[: table.labels], *wanted})
    return replace(table, title=table.title.replace("All results", "The results"))
