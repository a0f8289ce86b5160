"""A catalog kept in a spreadsheet: a header of keys, then one entry a row."""

from pathlib import Path
from typing import NamedTuple

from tenagain.files.book_tables import BookRow, is_blank
from tenagain.files.cells import fields_of, is_note
from tenagain.files.errors import Errors, InputError, Place
from tenagain.files.names import name_key, unknown
from tenagain.files.rows import Row, Sheet
from tenagain.files.sheet_headers import SECTION, Forms, Headers
from tenagain.files.sheet_warnings import ReadRow, Table, assumptions, misleading, not_used, unread_row
from tenagain.files.sheets import read_sheets
from tenagain.files.text import Written
from tenagain.files.tree import Map, as_typed
from tenagain.prose import listing

_NO_HEADER = "no row is a header. One needs a 'name' column, and the entries' keys over the others"
_SURELY_A_HEADER = 3
"""With so many known columns, a row cannot be an entry."""


class SheetCatalog(NamedTuple):
    tree: Map
    written: Written
    cells: dict[str, dict[str, dict[str, str]]]
    """Those that were read, by section, entry and key."""
    assumptions: list[str]


def read_sheet_catalog(path: Path, forms: Forms, defaults: Map, errors: Errors) -> SheetCatalog:
    """`forms` are the sections that it may hold. A faulty row goes to `errors`, and is left out."""
    reader = _Reader(path, headers := Headers(forms), defaults, errors)
    sheets, written = read_sheets(path, (headers.name_column, headers.first_column))
    for sheet in sheets:
        reader.read(sheet)
    if not reader.tables:
        keys = [key for key in next(iter(headers.keys.values()), []) if key not in ("name", "source")]
        raise InputError(f"{_NO_HEADER}, such as {listing(keys[2:5])}.", Place(str(path), 1))
    for key in defaults:
        if not any(headers.column(section, key) for section in reader.catalog or forms):
            known = [known for section in reader.catalog or forms for known in headers.keys[section]]
            errors.add(InputError(unknown("key", key, known), defaults.places[key], ("defaults",)))
    written = Written(written.text, (*written.warnings, *reader.warnings))
    doubts = [*not_used(reader.tables, path.name), *reader.assumptions]
    return SheetCatalog(reader.catalog, written, reader.cells, doubts)


def _is_entry(cells: list[str], name: int) -> bool:
    """A heading has one cell. A comment starts with #, as a spreadsheet's errors do."""
    filled = [cell for cell in cells if cell]
    lead = "".join(cells[name : name + 1]) or filled[0]
    return len(filled) > 1 and not lead.startswith("#")


def _words(rows: list[Row]) -> list[str]:
    return [" ".join(filter(None, row.cells)) for row in rows]


class _Reader:
    def __init__(self, path: Path, headers: Headers, defaults: Map, errors: Errors) -> None:
        self.path, self.headers, self.defaults, self.errors = path, headers, defaults, errors
        self.catalog = Map(Place(str(path), 1))
        self.tables: list[Table] = []
        self.cells: dict[str, dict[str, dict[str, str]]] = {}
        self.warnings: list[str] = []
        self.assumptions: list[str] = []

    def read(self, sheet: Sheet) -> None:
        where = f"{self.path.name} ({sheet.name})" if sheet.name else self.path.name
        tables: list[Table] = []
        titles: list[Row] = []
        names = [self.headers.name_column(row.cells) for row in sheet.rows]
        any_named = any(name is not None for name in names)
        for row, name in zip(sheet.rows, names, strict=True):
            if name is None:
                name = self.headers.first_column(row.cells, _SURELY_A_HEADER if tables or any_named else 1)
            if name is not None:
                hints = [row.cells[name], *_words(titles), sheet.name, self.path.stem]
                self._pass_over(titles, tables, where, above_header=True)
                tables.append(Table(row, name, self.headers.section_of(row, name, hints)))
                self._take_heading(tables[-1], [*_words(titles)[::-1], row.cells[name], sheet.name])
                titles = []
            elif tables and _is_entry(row.cells, tables[-1].name):
                if not self._take_heading(tables[-1], _words(titles)[::-1]):
                    self._pass_over(titles, tables, where)
                with self.errors.gathered():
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
        self.tables += tables
        self.warnings += misleading(sheet, tables, where)
        for table in tables:
            if doubt := self._doubt(table):
                self.warnings.append(
                    f"The table at row {table.header.place.line} of {where} has no 'name'. {doubt}"
                )
            self.assumptions += assumptions(table, where)

    def _doubt(self, table: Table) -> str:
        """Empty unless the first column may hold something else than names."""
        if not self.headers.heads_values(title := table.header.cells[table.name]):
            return ""
        return f"The names are read from under '{title}'. Write 'name' over the column that holds them."

    def _take_heading(self, table: Table, headings: list[str]) -> bool:
        """In a book's table, one such as 'Bows' is the category of the rows below. Returns whether one is."""
        headings = [text for text in headings if text and not text.startswith("#")]
        if not (table.section and headings):
            return False
        keys = [*map(name_key, self.headers.keys[table.section])]
        columns = (cell for n, cell in enumerate(table.header.cells) if n != table.name and not is_note(cell))
        if all(name_key(column.split(".")[0]) in keys for column in columns if column):
            return False
        knows = self.headers.forms[table.section].book_columns.read_category
        table.heading = next((text for text in headings if knows(BookRow(""), text)), "")
        return bool(table.heading)

    def _pass_over(
        self, rows: list[Row], tables: list[Table], where: str, above_header: bool = False
    ) -> None:
        for row in rows:
            self.warnings += unread_row(row, tables[-1] if tables else None, where, above_header)

    def _add(self, table: Table, row: Row) -> None:
        entry, section, filled = "", table.section, dict[int, str]()
        for number, cell in enumerate(row.cells):
            column = "".join(table.header.cells[number : number + 1])
            if number == table.name:
                entry = " ".join(cell.split())
            elif is_blank(cell) or is_note(column):
                continue
            elif not column:
                cause = f"'{cell}' stands under no header."
                if row.place.file == str(self.path):  # a workbook's rows also name their sheet
                    cause += " If a cell holds the separator, put it in quotes."
                raise InputError(cause, row.place)
            elif name_key(column) not in SECTION:
                filled[number] = column
            elif not (section := self.headers.words.get(name_key(cell), "")):
                raise InputError(unknown("catalog section", cell, self.headers.keys), row.place)
        if not (entry and section):
            cause = "this row has no section." if entry else f"this row has no name. {self._doubt(table)}"
            raise InputError(cause.strip(), row.place)
        if section not in self.catalog:
            self.catalog.put(section, Map(row.place), row.place)
        if entry in self.catalog[section]:
            raise InputError(f"'{entry}' is repeated from {self.catalog[section].places[entry]}.", row.place)
        try:
            read = self._in_our_keys(table, section, entry, {filled[n]: row.cells[n] for n in filled})
        except InputError as error:
            raise InputError(error.cause, row.place, (section, entry)) from None
        fields = fields_of(read.cells, self.headers.forms[section], row.place)
        self.catalog[section].put(entry, fields, row.place)
        self.cells.setdefault(section, {})[entry] = read.cells
        used = [number for number, column in filled.items() if self.headers.column(section, column)]
        table.unused_columns |= {number: filled[number] for number in filled if number not in used}
        table.rows.append(ReadRow(row, [table.name, *used], self.headers.forms[section], fields, read))

    def _in_our_keys(self, table: Table, section: str, entry: str, cells: dict[str, str]) -> BookRow:
        """A cell wins over a heading, that over a default, and that over what the other cells suggest."""
        book, row, fallback = self.headers.forms[section].book_columns, BookRow(entry), BookRow(entry)
        for header, cell in cells.items():
            if column := self.headers.column(section, header):
                book.read(row, column, cell)
            for cause in () if table.section else self.headers.near_misses(section, header):
                raise InputError(cause)
        for header, value in self.defaults.items():
            if column := self.headers.column(section, header):
                book.read(fallback, column, as_typed(value))
        for text in (*row.hints.values(), table.heading, *fallback.hints.values()):
            book.read_category(row, text)
        row.cells |= {key: cell for key, cell in fallback.cells.items() if row.lacks(key)}
        book.complete(row)
        return row
