"""Named entries: a ruleset's own, with the user's layered on top."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import Any

from tenagain.files import limits
from tenagain.files.builtin import builtin_catalogs, other_names, unaccented
from tenagain.files.entry import Entry
from tenagain.files.errors import InputError, Place
from tenagain.files.forms import Form
from tenagain.files.scalars import as_number
from tenagain.files.sheet_catalog import Forms, read_sheet_catalog
from tenagain.files.sheets import is_spreadsheet
from tenagain.files.text import Written, beside, read_text
from tenagain.files.tree import Map, items_of
from tenagain.files.values import expected
from tenagain.files.words import listing, name_key, unknown
from tenagain.files.yaml import parse_yaml

FORMAT = 1


def check_format(tree: Map) -> None:
    """Comes before every other check: a newer file may hold keys that this release cannot know."""
    number = as_number(tree.get("format", 1))
    if isinstance(number, bool) or not isinstance(number, int) or number < 1:
        raise InputError(expected("the number 1", number), tree.places["format"], ("format",))
    if number > FORMAT:
        cause = f"this file has format {number}, and this release reads format {FORMAT}. Upgrade tenagain."
        raise InputError(cause, tree.places["format"])


class Catalog:
    def __init__(self, forms: Forms, folder: Path | None) -> None:
        """The entries in a game's folder are read when one is first needed."""
        self.forms, self._folder = forms, folder
        self.files: Mapping[Path, Written] = {}
        """The user's, as they were read."""

    @cached_property
    def entries(self) -> dict[str, dict[str, tuple[str, Map]]]:
        filled = Catalog(self.forms, None)
        filled.entries = {section: {} for section in self.forms}
        for source in builtin_catalogs(self._folder) if self._folder else ():
            filled._add(source, Path())
        return filled.entries

    @cached_property
    def _other_names(self) -> dict[tuple[str, str], str]:
        return other_names(self._folder) if self._folder else {}

    def proper_name(self, section: str, name: str) -> str:
        if name_key(name) in self.entries[section]:
            return name
        return self._other_names.get((section, unaccented(name)), name)

    def find(self, form: type[Form], name: str) -> Map:
        assert issubclass(form, Entry)
        if not self.has(form, name):
            raise InputError(unknown(form.called, name, self.names(form.section)))
        return self.entries[form.section][name_key(self.proper_name(form.section, name))][1]

    def names(self, section: str) -> list[str]:
        return [name for name, _ in self.entries[section].values()]

    def has(self, form: type[Form], name: str) -> bool:
        assert issubclass(form, Entry)
        return name_key(self.proper_name(form.section, name)) in self.entries[form.section]

    def extended(self, sources: Any, place: Place, folder: Path) -> "Catalog":
        """A new catalog with a mapping, a file or a list of these on top. Later entries win."""
        catalog, added = copy(self), []
        catalog.entries = {section: dict(entries) for section, entries in self.entries.items()}
        for source, here in items_of(sources, place):
            home = folder
            if isinstance(source, str):
                path = beside(folder, source)
                source, here = catalog._read(path, here, self.forms), Place(str(path), 1)
                home = path.parent
            if not isinstance(source, Map):
                raise InputError(expected("a catalog: a mapping, or the name of a file", source), here)
            added += catalog._add(source, home)
        for form, name, fields in added:
            form.read(fields, fields.places["name"], catalog, (form.section, name))
        return catalog

    def _read(self, path: Path, place: Place, forms: Forms) -> Any:
        try:
            if is_spreadsheet(path):
                tree, written = read_sheet_catalog(path, forms)
                written = Written(written.text, (*written.doubts, *self._losses(tree, path)))
            else:
                written = read_text(path)
                tree = parse_yaml(written.text, str(path))
        except InputError as error:
            if error.place.line or error.place.file != str(path):
                raise
            raise InputError(f"{path.name}: {error.cause}", place, ("catalog",)) from None
        self.files = {**self.files, path: written}
        return tree

    def _losses(self, tree: Map, path: Path) -> Iterator[str]:
        """A row of a few columns looks like a change to an entry, but replaces all of it."""
        for section, entries in tree.items():
            for name, row in entries.items():
                old = self.find(self.forms[section], name) if self.has(self.forms[section], name) else Map()
                lost = [*old.without("name", "source", *row.spelt_as(old))]
                if lost and "from" not in row.spelt_as(("from",)):
                    yield (
                        f"'{name}' in {path.name} replaces the whole entry of that name, which loses its "
                        f"{listing(lost)}. To keep the rest, repeat the name in a 'from' column."
                    )

    def _add(self, source: Map, folder: Path) -> list[tuple[type[Entry], str, Map]]:
        source, added = source.spelt_as(["format", *self.forms]), []
        check_format(source)
        for section, entries in source.without("format").items():
            place = source.places[section]
            if section not in self.forms:
                raise InputError(unknown("catalog section", section, self.forms), place)
            if isinstance(entries, str) and is_spreadsheet(path := beside(folder, entries)):
                entries = self._read(path, place, {section: self.forms[section]}).get(section, Map())
            if not isinstance(entries, Map):
                raise InputError(
                    expected("a mapping of names to entries, or a spreadsheet", entries), place, (section,)
                )
            layer = _Layer(self, self.forms[section], entries)
            flattened = {
                key: (self.proper_name(section, name), layer.flatten(name))
                for key, name in layer.names.items()
            }
            self.entries[section].update(flattened)
            added += [(layer.form, name, fields) for name, fields in flattened.values()]
        return added


class _Layer:
    """One section being added. Its entries may start from each other, or from what they replace."""

    def __init__(self, below: Catalog, form: type[Entry], entries: Map) -> None:
        self.below, self.form, self.entries = below, form, entries
        self.names = unique_names(entries, self.key)
        self.open: list[str] = []

    def key(self, name: str) -> str:
        """An entry under another name of a built-in one replaces that."""
        return name_key(self.below.proper_name(self.form.section, name))

    def flatten(self, name: str) -> Map:
        place = self.entries.places[name]
        if name in self.open or len(self.open) > limits.NESTING:
            cause = f"'from' goes round in a circle, or through more than {limits.NESTING} entries."
            raise InputError(cause, place)
        self.open.append(name)
        try:
            fields = self.form.spelt_out(self.entries[name], self).overlaid()
        except InputError as error:
            raise InputError(error.cause, error.place if error.place.file else place) from None
        self.open.pop()
        written = self.entries[name]
        if not (isinstance(written, Map) and "name" in written.spelt_as(("name",))):
            fields.put("name", name, place)
        return fields

    def has(self, form: type[Form], name: str) -> bool:
        return self.key(name) in self.names or self.below.has(form, name)

    def find(self, form: type[Form], name: str) -> Map:
        sibling = self.names.get(self.key(name))
        if sibling is not None and sibling != self.open[-1]:
            return self.flatten(sibling)
        if not self.below.has(form, name):
            known = [*self.below.names(self.form.section), *self.entries.without(self.open[-1])]
            raise InputError(unknown(self.form.called, name, known))
        return self.below.find(form, name)


def unique_names(entries: Map, key: Callable[[str], str] = name_key) -> dict[str, str]:
    names: dict[str, str] = {}
    for name in entries:
        if (first := names.setdefault(key(name), name)) != name:
            why = (
                "case, spaces and hyphens do not count"
                if name_key(first) == name_key(name)
                else "both name one entry"
            )
            raise InputError(f"'{name}' repeats '{first}': {why}.", entries.places[name])
    return names
