"""A catalog kept in a spreadsheet: a header of keys, then one entry a row."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tenagain.files.entry import Entry
from tenagain.files.errors import InputError, Place
from tenagain.files.forms import fields_by_key, keys_of
from tenagain.files.scalars import plain_scalar, with_hyphens
from tenagain.files.sheets import Row, Sheet, read_sheets
from tenagain.files.text import Written
from tenagain.files.tree import Map, from_python, to_python
from tenagain.files.words import listing, name_key, spelling, unknown
from tenagain.files.yaml import parse_yaml

Forms = Mapping[str, type[Entry]]
_NAME = ("name", "název", "jméno", "név")
_SECTION = ("section", "kind")
_NOTES = ("note", "comment", "remark", "description", "pozn.", "poznámka", "poznámky", "megjegyzés")
_NO_HEADER = "no row is a header. One needs a 'name' column, and the entries' keys over the others"


def read_sheet_catalog(path: Path, forms: Forms) -> tuple[Map, Written]:
    """`forms` are the sections that it may hold."""
    reader = _Reader(path, forms)
    sheets, written = read_sheets(path, lambda cells: reader.name_column(cells) is not None)
    for sheet in sheets:
        reader.read(sheet)
    if not reader.headers:
        keys = listing(list(reader.keys[next(iter(forms))].values())[2:5]) if forms else "these"
        raise InputError(f"{_NO_HEADER}, such as {keys}.", Place(str(path), 1))
    return reader.catalog, Written(written.text, (*written.doubts, *reader.doubts))


def _first_step(column: str) -> str:
    return name_key(column.split(".")[0])


def _is_note(column: str) -> bool:
    return column.startswith("#") or not {name_key(column), name_key(column).removesuffix("s")}.isdisjoint(
        _NOTES
    )


def _is_comment(cells: list[str], name: int) -> bool:
    """A spreadsheet's errors, such as #REF! and #N/A, are none."""
    text = "".join(cells[name : name + 1]) or next(filter(None, cells))
    return text.startswith("#") and not re.fullmatch(r"#[^\sa-z]+[!?]|#N/A", text)


class _Reader:
    def __init__(self, path: Path, forms: Forms) -> None:
        self.path, self.catalog, self.doubts, self.headers = path, Map(Place(str(path), 1)), list[str](), 0
        self.forms = forms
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
            return named[0] if keys > (words[named[0]] == "name") else None
        numbers = any(word.lstrip("+-").isdigit() for word in words)
        titled = len(filled) > 1 and words[filled[0]] in self.words and not numbers
        return filled[0] if titled and keys > len(filled) // 2 - (len(filled) == 2 and keys == 1) else None

    def read(self, sheet: Sheet) -> None:
        header: list[str] = []
        titles: list[Row] = []
        name = 0
        for row in sheet.rows:
            if (found := self.name_column(row.cells)) is not None:
                header, name, self.headers = row.cells, found, self.headers + 1
                hints = [
                    header[name],
                    *(" ".join(title.cells) for title in titles),
                    sheet.name,
                    self.path.stem,
                ]
                self._doubt_data_in(titles)
                section, titles = self._section_of(row, name, hints), []
            elif not header or sum(map(bool, row.cells)) == 1 or _is_comment(row.cells, name):
                titles.append(row)
            else:
                self._pass_over(titles, name)
                self._add(header, name, section, row)
                titles = []
        if header:
            self._pass_over(titles, name)
        elif sheet.rows:
            self.doubts.append(
                f"The sheet '{sheet.name}' of {self.path.name} has no header, so it is not read."
            )

    def _doubt_data_in(self, titles: list[Row]) -> None:
        for cells, place in titles:
            numbers = any(isinstance(plain_scalar(cell), int) for cell in cells)
            if numbers and sum(map(bool, cells)) > 1 and not _is_comment(cells, 0):
                self.doubts.append(
                    f"Row {place.line} of {self.path.name} is under no header, so it is not read."
                )

    def _pass_over(self, rows: list[Row], name: int) -> None:
        for row in rows:
            if not _is_comment(row.cells, name):
                text = "".join(row.cells)
                self.doubts.append(
                    f"Row {row.place.line} of {self.path.name} holds only '{text}', so it is taken for a "
                    "heading. Start it with # if it is one."
                )

    def _section_of(self, header: Row, name: int, hints: list[str]) -> str:
        """The columns decide, and then the nearest hint. Empty where each row names its own."""
        columns = [cell for n, cell in enumerate(header.cells) if cell and n != name and not _is_note(cell)]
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

    def _add(self, header: list[str], name: int, section: str, row: Row) -> None:
        fields, entry = Map(row.place), ""
        for number, cell in enumerate(row.cells):
            column = "".join(header[number : number + 1])
            if number == name:
                entry = " ".join(cell.split())
            elif with_hyphens(cell) in ("", "-") or _is_note(column):
                continue
            elif not column:
                cause = f"'{cell}' stands under no header."
                cause += " If a cell holds the separator, put it in quotes." * (
                    row.place.file == str(self.path)
                )
                raise InputError(cause, row.place)
            elif name_key(column) not in _SECTION:
                _put(fields, [step.strip() for step in column.split(".")], _value(cell, row.place), row.place)
            elif not (section := self.words.get(name_key(cell), "")):
                raise InputError(unknown("catalog section", cell, self.keys), row.place)
        if not (entry and section):
            raise InputError(f"this row has no {'section' if entry else 'name'}.", row.place)
        for key, field in fields_by_key(self.forms[section]).items():
            if field.annotation is bool and fields.get(key := spelling(key, fields)) in (0, 1):
                fields[key] = bool(fields[key])
        if section not in self.catalog:
            self.catalog.put(section, Map(row.place), row.place)
        if entry in self.catalog[section]:
            raise InputError(f"'{entry}' is repeated from {self.catalog[section].places[entry]}.", row.place)
        self.catalog[section].put(entry, fields, row.place)


def _value(cell: str, place: Place) -> Any:
    cell = re.sub(r"^'(?=[-+=])", "", cell)  # as typed to keep a spreadsheet from reading a formula
    if cell.startswith(("[", "{")):
        return from_python(to_python(parse_yaml(cell, str(place), numbered=False)), place)
    if re.fullmatch(r"\S?\d{1,3}( \d{3})*(,00?)?", cell):  # a whole number, as formatted in much of Europe
        cell = cell.replace(" ", "").split(",")[0]
    return plain_scalar(cell)


def _put(fields: Map, steps: list[str], value: Any, place: Place) -> None:
    """Beside a column such as `weapon.bonus`, the column `weapon` is what it starts from."""
    key = next((known for known in fields if name_key(known) == name_key(steps[0])), steps[0])
    if key not in fields and len(steps) == 1:
        fields.put(key, value, place)
        return
    if not isinstance(fields.get(key), Map):
        fields.put(key, from_python({"from": fields[key]} if key in fields else {}, place), place)
    _put(fields[key], steps[1:] or ["from"], value, place)
