"""Finding a table's header, and the section of the catalog that it is for."""

import re
from collections.abc import Iterable, Iterator, Mapping

from tenagain.common.errors import InputError, Place, as_one
from tenagain.common.names import name_key, unknown
from tenagain.common.prose import listing
from tenagain.files.book_tables import EFFECTS
from tenagain.files.cells import is_note
from tenagain.files.entry import Entry, is_entry
from tenagain.files.forms import fields_by_key, keys_of
from tenagain.files.rows import Row, has_numbers, without_marks

Forms = Mapping[str, type[Entry]]
SECTION = ("section", "kind")
_NAME = ("name", "název", "jméno", "név")


class Headers:
    def __init__(self, forms: Forms) -> None:
        self.forms = forms
        self.keys = {section: [*keys_of(form), "from"] for section, form in forms.items()}
        self.words = {name_key(word): key for key, form in forms.items() for word in (key, form.called)}
        self._columns: dict[tuple[str, str], str | None] = {}

    def column(self, section: str, header: str) -> str | None:
        """What it stands for. Empty where the books have it and we do not, and None where it is unknown."""
        if (section, header) not in self._columns:
            known = self.forms[section].book_columns.column(header, self.keys[section])
            self._columns[section, header] = known
        return self._columns[section, header]

    def known(self, cells: list[str]) -> int:
        words = (cell for cell in cells if cell[:1].isalpha())
        return sum(any(self.column(section, cell) is not None for section in self.forms) for cell in words)

    def name_column(self, cells: list[str]) -> int | None:
        """Returns the column of names in a header that calls it 'name', or a word such as 'weapon'."""
        words = [name_key(without_marks(cell)) for cell in cells]
        filled = [column for column, word in enumerate(words) if word]
        if named := [column for column in filled if words[column] in _NAME]:
            needed = 2 if words[named[0]] == "name" else 1  # 'name' is itself a key
            return named[0] if self.known(cells) >= needed else None
        if len(filled) < 2 or words[filled[0]] not in self.words or has_numbers(cells):
            return None
        keys = self.known(cells)
        return filled[0] if keys > len(filled) // 2 or (len(filled) == 2 and keys == 1) else None

    def first_column(self, cells: list[str], least_known: int = 1) -> int | None:
        """Returns the column of names in a header that has any title over it, or none."""
        filled = [column for column, cell in enumerate(cells) if cell]
        if len(filled) < 2 or has_numbers(cells) or cells[filled[0]].startswith("#"):
            return None
        is_key = any(self.column(section, cells[filled[0]]) for section in self.forms)
        first = (
            filled[0] - 1 if filled[0] > 0 and is_key and name_key(cells[filled[0]]) != "type" else filled[0]
        )
        others = [cell for cell in cells[first + 1 :] if cell and not is_note(cell)]
        is_known = self.known([cells[first], *others]) >= least_known
        return first if is_known and self.known(others) >= max(1, len(others) / 3) else None

    def heads_values(self, title: str) -> bool:
        """Whether a title over the names is more often seen over numbers or effects. 'Monster' is not."""
        meant = ((fields_by_key(form), self.column(section, title)) for section, form in self.forms.items())
        return name_key(title) not in (*self.words, *_NAME) and any(
            key == EFFECTS or (key in fields and fields[key].annotation is not bool) for fields, key in meant
        )

    def section_of(self, header: Row, name: int, hints: list[str]) -> str:
        """The columns decide, and then the nearest hint. Empty where each row names its own."""
        columns: dict[str, Place] = {}
        for number, column in enumerate(header.cells):
            if column and number != name and not is_note(column):
                if name_key(column) in map(name_key, columns):
                    raise InputError(f"the column '{column}' is repeated.", header.place_of(number))
                columns[column] = header.place_of(number)
        if any(name_key(column) in SECTION for column in columns):
            return ""
        meant = {key: [self.column(key, column) for column in columns] for key in self.forms}
        fitting = _least({key: (found.count(None), found.count("")) for key, found in meant.items()})
        for hint in hints:
            named = {self.words.get(name_key(word)) for word in re.findall(r"[^\W_]+", hint)}
            if len(hinted := [key for key in fitting if key in named]) == 1:
                fitting = hinted
        fitting = _least({key: self._misfit(key, columns) for key in fitting})
        whole = [key for key in fitting if self._has_what_it_needs(key, meant[key])]
        if len(whole) == 1 or (whole and "from" not in map(name_key, columns)):
            fitting = whole
        misses = [
            InputError(cause, columns[one])
            for one in columns
            for cause in self.near_misses(fitting[0], one, columns)
        ]
        if misses:
            raise as_one(misses)
        if len(fitting) > 1:
            cause = f"these columns fit {listing(fitting, 'or')}. Write which in a title above the header."
            raise InputError(cause, header.place)
        return fitting[0]

    def _misfit(self, section: str, columns: Iterable[str]) -> tuple[int, int]:
        """How many of the columns are not the section's own keys, and how many lead inside another key."""
        own = {*map(name_key, self.keys[section])}
        others = [column for column in columns if name_key(column.split(".")[0]) not in own]
        return len(others), sum("." in (self.column(section, column) or "") for column in others)

    def _has_what_it_needs(self, section: str, keys: list[str | None]) -> bool:
        needs = self.forms[section].book_columns.needs
        return not needs or any(key in needs for key in keys)

    def near_misses(self, section: str, column: str, beside: Iterable[str] = ()) -> Iterator[str]:
        """A header is offered only if it could take the place: none of those `beside` it, and no mapping."""
        if self.column(section, column) is not None:
            return
        keys, taken = keys_of(self.forms[section]), {self.column(section, other) for other in beside}
        inner = (
            f"{key}.{column}"
            for key, form in keys.items()
            if isinstance(form, type) and name_key(column) in map(name_key, keys_of(form))
        )
        plain = (key for key in self.keys[section] if not keys.get(key) or is_entry(keys[key]))
        known = (
            self.keys[section] if "." in column.rstrip(".") else [key for key in plain if key not in taken]
        )
        cause = unknown("column", column.split(".")[0] or column, known)
        cause = next((f"unknown column '{column}'. Did you mean '{path}'?" for path in inner), cause)
        if "Did you mean" in cause:
            yield f"{cause} To keep it as a note, start its header with #."


def _least(scores: Mapping[str, tuple[int, ...]]) -> list[str]:
    return [key for key, score in scores.items() if score == min(scores.values())]
