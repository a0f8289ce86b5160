"""A catalog kept in a spreadsheet: a header of keys, then one entry a row."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tenagain.files.cells import fields_of, is_note
from tenagain.files.entry import Entry
from tenagain.files.errors import InputError, Place
from tenagain.files.forms import keys_of
from tenagain.files.names import name_key, unknown
from tenagain.files.rows import Row, Sheet
from tenagain.files.scalars import with_hyphens
from tenagain.files.sheet_warnings import ReadRow, Table, assumptions, misleading, unread_row
from tenagain.files.sheets import read_sheets
from tenagain.files.text import Written
from tenagain.files.tree import Map
from tenagain.prose import listing

Forms = Mapping[str, type[Entry]]
_NAME = ("name", "název", "jméno", "név")
_SECTION = ("section", "kind")
_NO_HEADER = "no row is a header. One needs a 'name' column, and the entries' keys over the others"


class SheetCatalog(NamedTuple):
    tree: Map
    written: Written
    cells: dict[str, dict[str, dict[str, str]]]
    """Those that were read, by section, entry and header."""
    assumptions: list[str]


def read_sheet_catalog(path: Path, forms: Forms) -> SheetCatalog:
    """`forms` are the sections that it may hold."""
    reader = _Reader(path, forms)
    sheets, written = read_sheets(path, lambda cells: reader.name_column(cells) is not None)
    for sheet in sheets:
        reader.read(sheet)
    if not reader.headers:
        keys = listing(list(reader.keys[next(iter(forms))].values())[2:5]) if forms else "these"
        raise InputError(f"{_NO_HEADER}, such as {keys}.", Place(str(path), 1))
    written = Written(written.text, (*written.warnings, *reader.warnings))
    return SheetCatalog(reader.catalog, written, reader.cells, reader.assumptions)


def _first_step(column: str) -> str:
    return name_key(column.split(".")[0])


def _is_entry(cells: list[str], name: int) -> bool:
    """A heading has one cell. A comment starts with #, as a spreadsheet's errors do."""
    filled = [cell for cell in cells if cell]
    lead = "".join(cells[name : name + 1]) or filled[0]
    return len(filled) > 1 and not lead.startswith("#")


class _Reader:
    def __init__(self, path: Path, forms: Forms) -> None:
        self.path, self.forms, self.headers = path, forms, 0
        self.catalog = Map(Place(str(path), 1))
        self.cells: dict[str, dict[str, dict[str, str]]] = {}
        self.warnings: list[str] = []
        self.assumptions: list[str] = []
        self.keys = {
            section: {name_key(key): key for key in (*keys_of(form), "from")}
            for section, form in forms.items()
        }
        self.words = {name_key(word): key for key, form in forms.items() for word in (key, form.called)}

    def name_column(self, cells: list[str]) -> int | None:
        """If these cells are a header. The names may also stand under a word such as 'weapon'."""
        words = [name_key(cell) for cell in cells]
        filled = [column for column, word in enumerate(words) if word]
        keys = sum(any(_first_step(cell) in known for known in self.keys.values()) for cell in cells)
        named = [column for column in filled if words[column] in _NAME]
        if named:
            needed = 2 if words[named[0]] == "name" else 1  # 'name' is itself a key
            return named[0] if keys >= needed else None
        numbers = any(word.lstrip("+-").isdigit() for word in words)
        titled = len(filled) > 1 and words[filled[0]] in self.words and not numbers
        mostly_keys = keys > len(filled) // 2 or (len(filled) == 2 and keys == 1)
        return filled[0] if titled and mostly_keys else None

    def read(self, sheet: Sheet) -> None:
        where = f"{self.path.name} ({sheet.name})" if sheet.name else self.path.name
        tables: list[Table] = []
        titles: list[Row] = []
        for row in sheet.rows:
            if (name := self.name_column(row.cells)) is not None:
                above = [" ".join(title.cells) for title in titles]
                hints = [row.cells[name], *above, sheet.name, self.path.stem]
                self._pass_over(titles, tables, where, above_header=True)
                tables.append(Table(row, name, self._section_of(row, name, hints)))
                titles = []
            elif tables and _is_entry(row.cells, tables[-1].name):
                self._pass_over(titles, tables, where)
                self._add(tables[-1], row)
                titles = []
            else:
                titles.append(row)
        if tables:
            self._pass_over(titles, tables, where)
        elif sheet.rows:
            self.warnings.append(
                f"The sheet '{sheet.name}' of {self.path.name} has no header, so it is not read."
            )
        self.headers += len(tables)
        self.warnings += misleading(sheet, tables, where)
        for table in tables:
            self.assumptions += assumptions(table, where)

    def _pass_over(
        self, rows: list[Row], tables: list[Table], where: str, above_header: bool = False
    ) -> None:
        for row in rows:
            self.warnings += unread_row(row, tables[-1] if tables else None, where, above_header)

    def _section_of(self, header: Row, name: int, hints: list[str]) -> str:
        """The columns decide, and then the nearest hint. Empty where each row names its own."""
        columns = [cell for n, cell in enumerate(header.cells) if cell and n != name and not is_note(cell)]
        for number, column in enumerate(columns):
            if name_key(column) in map(name_key, columns[:number]):
                raise InputError(f"the column '{column}' is repeated.", header.place)
        if any(name_key(column) in _SECTION for column in columns):
            return ""
        strangers = {
            key: [c for c in columns if _first_step(c) not in known] for key, known in self.keys.items()
        }
        fitting = [key for key in strangers if len(strangers[key]) == min(map(len, strangers.values()))]
        for hint in hints:
            meant = {self.words.get(name_key(word)) for word in re.findall(r"[^\W_]+", hint)}
            if len(hinted := [key for key in fitting if key in meant]) == 1:
                fitting = hinted
        for column in strangers[fitting[0]]:
            inner = (
                f"{key}.{column}"
                for key, form in keys_of(self.forms[fitting[0]]).items()
                if isinstance(form, type) and name_key(column) in map(name_key, keys_of(form))
            )
            cause = unknown("column", column, self.keys[fitting[0]].values())
            cause = next((f"unknown column '{column}'. Did you mean '{path}'?" for path in inner), cause)
            raise InputError(f"{cause} To keep it as a note, start its header with #.", header.place)
        if len(fitting) > 1:
            cause = f"these columns fit {listing(fitting, 'or')}. Write which in a title above the header."
            raise InputError(cause, header.place)
        return fitting[0]

    def _add(self, table: Table, row: Row) -> None:
        entry, section = "", table.section
        cells, columns = dict[str, str](), [table.name]
        for number, cell in enumerate(row.cells):
            column = "".join(table.header.cells[number : number + 1])
            if number == table.name:
                entry = " ".join(cell.split())
            elif with_hyphens(cell) in ("", "-") or is_note(column):
                continue
            elif not column:
                cause = f"'{cell}' stands under no header."
                if row.place.file == str(self.path):  # a workbook's rows also name their sheet
                    cause += " If a cell holds the separator, put it in quotes."
                raise InputError(cause, row.place)
            elif name_key(column) not in _SECTION:
                cells[column] = cell
                columns.append(number)
            elif not (section := self.words.get(name_key(cell), "")):
                raise InputError(unknown("catalog section", cell, self.keys), row.place)
        if not (entry and section):
            raise InputError(f"this row has no {'section' if entry else 'name'}.", row.place)
        if section not in self.catalog:
            self.catalog.put(section, Map(row.place), row.place)
        if entry in self.catalog[section]:
            raise InputError(f"'{entry}' is repeated from {self.catalog[section].places[entry]}.", row.place)
        fields = fields_of(cells, self.forms[section], row.place)
        self.catalog[section].put(entry, fields, row.place)
        self.cells.setdefault(section, {})[entry] = cells
        table.rows.append(ReadRow(row, columns, self.forms[section], fields))
