"""A gear table as a rulebook prints it. Each game says what its headers and cells stand for."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field

from tenagain.files.errors import InputError
from tenagain.files.names import likely_meant, name_key, spelling
from tenagain.files.scalars import with_hyphens

EFFECTS, CATEGORY = "effects", "category"
_SHARED_HEADERS = {
    **dict.fromkeys(("effect", "effects", "special", "qualities", "properties", "traits"), EFFECTS),
    "price": "cost",
}
_EFFECT = re.compile(r"(?:[^,;(]|\([^)]*\)?)+")


def header_key(header: str) -> str:
    """Without a unit in brackets, or the point of an abbreviation."""
    return name_key(re.sub(r"\s*[(\[].*", "", header).rstrip(".:"))


def is_blank(cell: str) -> bool:
    return with_hyphens(cell).casefold() in ("", "-", "--", "n/a", "n.a.")


@dataclass
class BookRow:
    """An entry, as its cells are read into those that a table of our own keys would have."""

    name: str
    cells: dict[str, str] = field(default_factory=dict)
    hints: dict[str, str] = field(default_factory=dict)
    """Categories, which are no keys but may settle some."""
    kept: dict[str, str] = field(default_factory=dict)
    """Cells that can be read only once the rest is known."""
    unused: list[str] = field(default_factory=list)
    """Effects and cells that no rule here reads."""
    guesses: list[str] = field(default_factory=list)
    """Each ends "In this table, …", and has {} for the entries' names."""

    def give(self, key: str, cell: str) -> None:
        if name_key(self.cells.setdefault(spelling(key, self.cells), cell)) != name_key(cell):
            raise InputError(f"this row gives '{key}' twice, with different values.")

    def has(self, key: str) -> bool:
        return spelling(key, self.cells) in self.cells

    def lacks(self, key: str) -> bool:
        """An entry with a `from` has every key."""
        return not (self.has(key) or self.has("from"))


CellReader = Callable[[BookRow, str], None]


@dataclass(frozen=True)
class BookColumns:
    headers: Mapping[str, str] = field(default_factory=dict)
    """The books' own, each with the key or the reader that it stands for."""
    unused_headers: Collection[str] = ()
    readers: Mapping[str, CellReader] = field(default_factory=dict)
    """For cells that are not simply their key's value."""
    effects: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """By its words: the key, and the value. An empty value is the one in brackets after it."""
    unused_effects: Collection[str] = ()
    lists: Collection[str] = ()
    """Keys that several effects may each add to."""
    read_category: Callable[[BookRow, str], bool] = lambda row, text: False
    """Settles what the text makes plain and the row lacks. Returns whether it knows the text."""
    complete: Callable[[BookRow], None] = lambda row: None
    """Draws what it can from the other cells."""

    def column(self, header: str, keys: Collection[str]) -> str | None:
        """The key or the reader under this header. Empty for one of the books that is not used."""
        wanted = header_key(header)
        known = {**_SHARED_HEADERS, **dict.fromkeys(self.unused_headers, ""), **self.headers}
        known |= {key: key for key in (*self.readers, *keys)}
        if "." in header.rstrip(".") and name_key(header.split(".")[0]) in map(name_key, keys):
            return header
        found = next((key for word, key in known.items() if name_key(word) == wanted), None)
        return "" if found == EFFECTS and not self.effects else found

    def read(self, row: BookRow, column: str, cell: str) -> None:
        if column == EFFECTS:
            for effect in _effects_in(cell):
                self.read_effect(row, effect)
        elif column in self.readers:
            self.readers[column](row, cell)
        else:
            row.give(column, cell)

    def read_effect(self, row: BookRow, effect: str) -> None:
        found = re.fullmatch(r"(.*?[^\W\d].*?)\s*\(?\s*([-+]?\s?[0-9][\w+%. ]*?)\s*\)?", with_hyphens(effect))
        words, amount = found.groups() if found else (effect, "")
        for name, given in ((effect, ""), (words, amount)):
            if (name := spelling(name, self.effects)) in self.effects:
                key, value = self.effects[name]
                if bool(value) != bool(given):
                    several = key in self.lists and key in row.cells
                    row.give(key, f"{row.cells.pop(key)}, {value}" if several else value or given)
                    return
        known = {name_key(name): name for name in self.effects}
        is_known = name_key(words) in (*known, *map(name_key, self.unused_effects))
        if not is_known and (meant := likely_meant(name_key(words), known)):
            raise InputError(f"unknown effect '{effect}'. Did you mean '{known[meant]}'?")
        row.unused.append(effect)


def _effects_in(cell: str) -> Iterator[str]:
    for effect in (found[0].strip(" .") for found in _EFFECT.finditer(cell.replace("\n", ","))):
        if not is_blank(effect) and name_key(effect) != "none":
            yield effect


def in_metres(cell: str) -> str:
    return re.sub(r"(?<=[0-9]) ?(m|met(er|re)s?)\.?$", "", cell, flags=re.IGNORECASE)


def word_for(text: str, meanings: Mapping[str, Collection[str]]) -> str:
    """The first meaning that has one of its words in the text, in the singular or the plural."""
    words = {
        form for word in re.findall(r"[^\W\d_]+", text.casefold()) for form in (word, word.removesuffix("s"))
    }
    return next((meaning for meaning, known in meanings.items() if words & {*known}), "")
