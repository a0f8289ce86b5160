"""Named entries: a ruleset's own, with the user's layered on top."""

from collections.abc import Mapping
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import Any

from tenagain.common.errors import NOWHERE, Doubt, Errors, InputError, Place, as_one, mentioning
from tenagain.common.names import name_key, unknown
from tenagain.common.values import as_typed, expected
from tenagain.files.builtin import builtin_catalogs, other_names, unaccented
from tenagain.files.cells import without_missing_values
from tenagain.files.entry import Entry
from tenagain.files.excerpts import Contents
from tenagain.files.forms import Form
from tenagain.files.layers import Layer
from tenagain.files.rows import without_marks
from tenagain.files.scalars import as_number
from tenagain.files.sheet_catalog import read_sheet_catalog
from tenagain.files.sheet_headers import Forms
from tenagain.files.sheets import is_spreadsheet
from tenagain.files.text import Written, beside, read_text
from tenagain.files.tree import Map, items_of
from tenagain.files.uses import Origin, Uses
from tenagain.files.yaml import parse_yaml

FORMAT = 1
DEFAULTS = "defaults"
_Added = tuple[Origin, str, Map]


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
        """These warnings are about what the user's entries mean.

        Those about how a file was read are in `files`.
        """
        self.doubts: list[Doubt] = []
        self.other_rows: list[tuple[Place, str]] = []
        """These rows of the user's spreadsheets are no entry. Each comes with what it was taken for."""
        self.uses = Uses()
        self._origins: dict[tuple[str, str], Origin] = {}

    @cached_property
    def entries(self) -> dict[str, dict[str, tuple[str, Map]]]:
        filled = Catalog(self.forms, None)
        filled.entries = {section: {} for section in self.forms}
        with Errors() as errors:
            for source in builtin_catalogs(self._folder) if self._folder else ():
                for section, entries in source.without("format").items():
                    layer = Layer(filled, self.forms[section], entries)
                    filled.entries[section].update(layer.flattened(errors))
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
        key = self._key(form.section, name)
        if origin := self._origins.get((form.section, key)):
            self.uses.note(origin)
        return self.entries[form.section][key][1]

    def names(self, section: str) -> list[str]:
        return [name for name, _ in self.entries[section].values()]

    def own_names(self, section: str) -> list[str]:
        """Returns the names of the entries that the user gave."""
        return [self.entries[section][key][0] for within, key in self._origins if within == section]

    def has(self, form: type[Form], name: str) -> bool:
        assert issubclass(form, Entry)
        return self._key(form.section, name) in self.entries[form.section]

    def _key(self, section: str, name: str) -> str:
        """A name may be typed with the footnote mark that it has in its table."""
        key = name_key(self.proper_name(section, name))
        return (
            key if key in self.entries[section] else name_key(self.proper_name(section, without_marks(name)))
        )

    def as_given(self) -> "Catalog":
        """The same entries, with none of them counted as the user's own."""
        given = Catalog(self.forms, self._folder)
        given.entries = self.entries
        return given

    def as_the_games(self) -> "Catalog":
        """A game file's own entries are built in. Those of the files that it names stay the user's."""
        games = copy(self)
        games._origins = {key: origin for key, origin in self._origins.items() if origin.file}
        return games

    def extended(self, sources: Any, place: Place, folder: Path, checks: bool = True) -> "Catalog":
        """A new catalog with a mapping, a file or a list of these on top. Later entries win.

        Without `checks`, it also takes an entry with a wrong value, which is refused once it is used.
        """
        catalog, added = copy(self), []
        catalog.entries = {section: dict(entries) for section, entries in self.entries.items()}
        catalog.warnings, catalog._origins = [*self.warnings], {**self._origins}
        catalog.uses = Uses(self.uses.pairs)
        with Errors() as errors:
            for source, here in items_of(sources, place):
                added += catalog._add_source(source, here, folder, errors)
            for origin, name, fields in added if checks else ():
                warnings = catalog.files[origin.file].warnings if origin.file and not errors.found else ()
                with errors.gathered(), catalog.uses.by(origin), mentioning(warnings):
                    catalog._check(origin.section, name, fields)
        return catalog

    def _check(self, section: str, name: str, fields: Map) -> None:
        """A doubt waits for a question that uses the entry."""
        try:
            self.forms[section].read(fields, fields.places["name"], self, (section, name))
        except InputError as error:
            if faults := [one for one in error.errors if not isinstance(one.cause, Doubt)]:
                raise as_one(faults) from None

    def _add_source(self, source: Any, place: Place, folder: Path, errors: Errors) -> list[_Added]:
        file, defaults = None, Map()
        if isinstance(source, Map) and "file" in (own := source.spelt_as(("file", DEFAULTS))):
            for key in own.without("file", DEFAULTS):
                raise InputError(f"beside 'file' there may be only '{DEFAULTS}'.", own.places[key], (key,))
            source, defaults = as_typed(own["file"]), _defaults_in(own, [own["file"]])
        if isinstance(source, str):
            file = beside(folder, source)
            source, place = self._read(file, place, self.forms, defaults, errors), Place(str(file), 1)
        if not isinstance(source, Map):
            raise InputError(expected("a catalog: a mapping, or the name of a file", source), place)
        return self._add(source, file, file.parent if file else folder, errors)

    def _read(self, path: Path, place: Place, forms: Forms, defaults: Map, errors: Errors) -> Any:
        try:
            if is_spreadsheet(path):
                read = read_sheet_catalog(path, forms, defaults, errors)
                tree, written, self.contents = read.tree, read.written, {**self.contents, path: read.cells}
                self.warnings += read.notes
                self.doubts, self.other_rows = (
                    [*self.doubts, *read.doubts],
                    [*self.other_rows, *read.other_rows],
                )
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

    def _add(self, source: Map, file: Path | None, folder: Path, errors: Errors) -> list[_Added]:
        source, added = source.spelt_as(["format", DEFAULTS, *self.forms]), []
        check_format(source)
        sections = source.without("format", DEFAULTS)
        defaults = _defaults_in(source, [*sections.values()])
        for section, entries in sections.items():
            place, home = source.places[section], file
            if section not in self.forms:
                raise InputError(unknown("catalog section", section, self.forms), place)
            if isinstance(entries, str) and is_spreadsheet(sheet := beside(folder, entries)):
                home = sheet
                table = self._read(sheet, place, {section: self.forms[section]}, defaults, errors)
                entries = table.get(section, Map())
            if not isinstance(entries, Map):
                raise InputError(
                    expected("a mapping of names to entries, or a spreadsheet", entries), place, (section,)
                )
            layer = Layer(self, self.forms[section], _as_meant(entries, self.forms[section]), home)
            flattened = layer.flattened(errors)
            for key, (name, fields) in flattened.items():
                self.warnings += layer.warnings(layer.names[key], fields)
                added.append((layer.origin(layer.names[key]), name, fields))
            self.entries[section].update(flattened)
            self._origins.update({(section, key): layer.origin(name) for key, name in layer.names.items()})
        return added


def _defaults_in(source: Map, tables: list[Any]) -> Map:
    if DEFAULTS not in source:
        return Map()
    defaults, place = source[DEFAULTS], source.places[DEFAULTS]
    if not isinstance(defaults, Map):
        raise InputError(expected("keys with their values, such as {skill: firearms}", defaults), place)
    if not tables or not all(isinstance(name, str) and is_spreadsheet(Path(name)) for name in tables):
        cause = f"'{DEFAULTS}' fill a spreadsheet's empty cells, so only spreadsheets may stand beside them."
        raise InputError(cause, place)
    return defaults


def _as_meant(entries: Map, form: type[Entry]) -> Map:
    """Entries that were built in Python may come from a DataFrame."""
    meant = entries.overlaid()
    for name, fields in entries.items():
        if isinstance(fields, Map) and fields.place == NOWHERE:
            meant[name] = without_missing_values(fields, form)
    return meant
