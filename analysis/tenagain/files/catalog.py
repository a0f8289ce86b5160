"""Named entries: a ruleset's own, with the user's layered on top."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import Any

from tenagain import limits
from tenagain.files.builtin import builtin_catalogs, other_names, unaccented
from tenagain.files.entry import Entry
from tenagain.files.entry_warnings import cleared, replaced
from tenagain.files.errors import NOWHERE, InputError, Place, mentioning
from tenagain.files.excerpts import Contents
from tenagain.files.forms import Form
from tenagain.files.gaps import without_gaps
from tenagain.files.names import name_key, unknown
from tenagain.files.scalars import as_number
from tenagain.files.sheet_catalog import Forms, read_sheet_catalog
from tenagain.files.sheets import is_spreadsheet
from tenagain.files.text import Written, beside, read_text
from tenagain.files.tree import Map, as_typed, items_of
from tenagain.files.uses import Origin, Uses
from tenagain.files.values import expected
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
        self.contents: Mapping[Path, Contents] = {}
        self.warnings: list[str] = []
        """About what the user's entries mean. Those about how a file was read are in `files`."""
        self.uses = Uses()
        self._origins: dict[tuple[str, str], Origin] = {}

    @cached_property
    def entries(self) -> dict[str, dict[str, tuple[str, Map]]]:
        filled = Catalog(self.forms, None)
        filled.entries = {section: {} for section in self.forms}
        for source in builtin_catalogs(self._folder) if self._folder else ():
            for section, entries in source.without("format").items():
                filled.entries[section].update(_Layer(filled, self.forms[section], entries).flattened())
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
        key = name_key(self.proper_name(form.section, name))
        if origin := self._origins.get((form.section, key)):
            self.uses.note(origin)
        return self.entries[form.section][key][1]

    def names(self, section: str) -> list[str]:
        return [name for name, _ in self.entries[section].values()]

    def has(self, form: type[Form], name: str) -> bool:
        assert issubclass(form, Entry)
        return name_key(self.proper_name(form.section, name)) in self.entries[form.section]

    def extended(self, sources: Any, place: Place, folder: Path) -> "Catalog":
        """A new catalog with a mapping, a file or a list of these on top. Later entries win."""
        catalog, added = copy(self), []
        catalog.entries = {section: dict(entries) for section, entries in self.entries.items()}
        catalog.warnings, catalog._origins = [*self.warnings], {**self._origins}
        catalog.uses = Uses(self.uses.pairs)
        for source, here in items_of(sources, place):
            file = None
            if isinstance(source, str):
                file = beside(folder, source)
                source, here = catalog._read(file, here, self.forms), Place(str(file), 1)
            if not isinstance(source, Map):
                raise InputError(expected("a catalog: a mapping, or the name of a file", source), here)
            added += catalog._add(source, file, file.parent if file else folder)
        for origin, name, fields in added:
            warnings = catalog.files[origin.file].warnings if origin.file else ()
            with catalog.uses.by(origin), mentioning(warnings):
                self.forms[origin.section].read(
                    fields, fields.places["name"], catalog, (origin.section, name)
                )
        return catalog

    def _read(self, path: Path, place: Place, forms: Forms) -> Any:
        try:
            if is_spreadsheet(path):
                tree, written, cells, assumptions = read_sheet_catalog(path, forms)
                self.contents = {**self.contents, path: cells}
                self.warnings += assumptions
            else:
                written = read_text(path)
                tree = parse_yaml(written.text, str(path))
                if isinstance(tree, Map):
                    sections = tree.spelt_as(forms).only(forms)
                    self.contents = {**self.contents, path: sections}
        except InputError as error:
            if error.place.line or error.place.file != str(path):
                raise
            raise InputError(f"{path.name}: {error.cause}", place, ("catalog",)) from None
        self.files = {**self.files, path: written}
        return tree

    def _add(self, source: Map, file: Path | None, folder: Path) -> list[tuple[Origin, str, Map]]:
        source, added = source.spelt_as(["format", *self.forms]), []
        check_format(source)
        for section, entries in source.without("format").items():
            place, home = source.places[section], file
            if section not in self.forms:
                raise InputError(unknown("catalog section", section, self.forms), place)
            if isinstance(entries, str) and is_spreadsheet(sheet := beside(folder, entries)):
                home = sheet
                entries = self._read(sheet, place, {section: self.forms[section]}).get(section, Map())
            if not isinstance(entries, Map):
                raise InputError(
                    expected("a mapping of names to entries, or a spreadsheet", entries), place, (section,)
                )
            layer = _Layer(self, self.forms[section], _as_meant(entries, self.forms[section]), home)
            flattened = layer.flattened()
            for key, (name, fields) in flattened.items():
                self.warnings += layer.warnings(layer.names[key], fields)
                added.append((layer.origin(layer.names[key]), name, fields))
            self.entries[section].update(flattened)
            self._origins.update({(section, key): layer.origin(name) for key, name in layer.names.items()})
        return added


def _as_meant(entries: Map, form: type[Entry]) -> Map:
    """Entries that were built in Python may come from a DataFrame."""
    meant = entries.overlaid()
    for name, fields in entries.items():
        if isinstance(fields, Map) and fields.place == NOWHERE:
            meant[name] = without_gaps(fields, form)
    return meant


class _Layer:
    """One section being added. Its entries may start from each other, or from what they replace."""

    def __init__(self, below: Catalog, form: type[Entry], entries: Map, file: Path | None = None) -> None:
        self.below, self.form, self.entries, self.file = below, form, entries, file
        self.names = unique_names(entries, self.key)
        self.open: list[str] = []

    def key(self, name: str) -> str:
        """An entry under another name of a built-in one replaces that."""
        return name_key(self.below.proper_name(self.form.section, name))

    def origin(self, name: str) -> Origin:
        return Origin(self.file, self.form.section, name)

    def flattened(self) -> dict[str, tuple[str, Map]]:
        return {
            key: (self.below.proper_name(self.form.section, name), self.flatten(name))
            for key, name in self.names.items()
        }

    def warnings(self, name: str, fields: Map) -> Iterator[str]:
        """Asked before the layer replaces what is below it."""
        written = self.entries[name]
        own = written.spelt_as(("from",)) if isinstance(written, Map) else Map()
        if "from" in own:
            if own.place == NOWHERE and None in own.values():
                yield from cleared(name, self._base_of(name, as_typed(own["from"])), fields)
        elif old := self.below.entries[self.form.section].get(self.key(name)):
            is_alias = isinstance(written, str) and self.has(self.form, written)
            if not is_alias:
                yield from replaced(self.form, name, old[1], fields, self.file)

    def _base_of(self, name: str, base: str) -> Map:
        self.open.append(name)
        with self.below.uses.by(self.origin(name)):
            fields = self.find(self.form, base)
        self.open.pop()
        return fields

    def flatten(self, name: str) -> Map:
        place = self.entries.places[name]
        if name in self.open or len(self.open) > limits.NESTING:
            cause = f"'from' goes round in a circle, or through more than {limits.NESTING} entries."
            raise InputError(cause, place)
        self.open.append(name)
        try:
            with self.below.uses.by(self.origin(name)):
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
            self.below.uses.note(self.origin(sibling))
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
