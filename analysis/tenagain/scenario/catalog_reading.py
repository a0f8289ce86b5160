"""How a user's catalog file was read, as plain data for the command and the app to show."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from tenagain.common.errors import NOWHERE, Doubt, InputError, Place
from tenagain.common.names import name_key
from tenagain.common.values import as_typed
from tenagain.files.catalog import Catalog
from tenagain.files.sheet_catalog import known_headers
from tenagain.files.sheets import is_spreadsheet
from tenagain.files.tree import Map
from tenagain.files.values import read_cost
from tenagain.games.ruleset import Ruleset
from tenagain.rulesets import find_ruleset, package_names


class ReadTable(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    """Each starts with where the row stands in the file. Every cell is plain text."""


class CatalogReading(NamedTuple):
    tables: list[ReadTable]
    replaced: list[str]
    """A sentence for each built-in entry that the file replaces."""
    warnings: list[str]
    doubts: list[InputError]
    """Each says why no question can use a row."""


def read_catalog(file: Path, ruleset: Ruleset, below: Catalog | None = None) -> CatalogReading:
    """The entries of a CSV, XLSX or YAML catalog as the game understands them, a table for each section.

    The texts name the file without its folder.
    Its entries may build on those of `below`, a catalog that the user has already added to.
    """
    catalog = (below.as_given() if below else ruleset.catalog).extended(file.name, NOWHERE, file.parent)
    own = {section: names for section in catalog.forms if (names := catalog.own_names(section))}
    replaced = [
        f"'{name}' replaces the built-in {catalog.forms[section].called} of that name."
        for section, names in own.items()
        for name in names
        if name_key(name) in ruleset.catalog.entries[section]
    ]
    tables = [
        ReadTable(
            section.capitalize(), ["row", "name", "read as"], [_row(catalog, section, name) for name in names]
        )
        for section, names in own.items()
    ]
    if others := sorted(catalog.other_rows, key=lambda one: (one[0].file, one[0].line)):
        tables.append(
            ReadTable("Other rows", ["row", "read as"], [[_row_name(at), told] for at, told in others])
        )
    warnings = [warning for written in catalog.files.values() for warning in written.warnings]
    return CatalogReading(
        tables, replaced, [*warnings, *catalog.warnings], [*map(InputError, catalog.doubts)]
    )


def games_for(file: Path) -> list[Ruleset]:
    """Returns the games that know most of a spreadsheet's headers.

    Any that has a catalog may fit another file.
    """
    games = [game for game in map(find_ruleset, package_names()) if game.entries]
    known = [known_headers(file, game.catalog.forms) if is_spreadsheet(file) else 0 for game in games]
    return [game for game, count in zip(games, known, strict=True) if count == max(known)]


def _row(catalog: Catalog, section: str, name: str) -> list[str]:
    fields = catalog.entries[section][name_key(name)][1]
    if any(isinstance(key, Doubt) for key, _ in _paths(fields)):
        return [_row_name(fields.places["name"]), name, "in doubt, so no question can use it"]
    told = "; ".join(f"{key}: {value}" for key, value in _paths(fields.without("name", "source")))
    return [_row_name(fields.places["name"]), name, told or "every key at its default"]


def _row_name(place: Place) -> str:
    """A row of a workbook is named with its sheet."""
    sheet = re.search(r"(?i)\.xls[xm] \((.*)\)$", place.file or "")
    return f"{sheet[1]} {place.line}" if sheet else str(place.line)


def _paths(fields: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in fields.items():
        if isinstance(value, Map):
            yield from _paths(value, f"{prefix}{key}.")
        elif key == "cost" and re.search(r"\d", as_typed(value)):  # 1.075 crowns are over a thousand
            yield f"{prefix}{key}", f"{read_cost(value):.12g}"
        else:
            yield key if isinstance(key, Doubt) else f"{prefix}{key}", as_typed(value)
