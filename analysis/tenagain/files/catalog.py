"""Named entries: a ruleset's own, with the user's layered on top."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

from tenagain.files import limits
from tenagain.files.errors import InputError, Place
from tenagain.files.forms import Entries, Form, keys_of
from tenagain.files.text import read_text
from tenagain.files.tree import Map, as_typed, items_of
from tenagain.files.values import Text, expected
from tenagain.files.words import name_key, unknown
from tenagain.files.yaml import parse_yaml

FORMAT = 1


def check_format(tree: Map) -> None:
    """Comes before every other check: a newer file may hold keys that this release cannot know."""
    number = tree.get("format", 1)
    if isinstance(number, bool) or not isinstance(number, int) or number < 1:
        raise InputError(expected("the number 1", number), tree.places["format"], ("format",))
    if number > FORMAT:
        cause = f"this file has format {number}, and this release reads format {FORMAT}. Upgrade tenagain."
        raise InputError(cause, tree.places["format"])


class Entry(Form):
    """Something that can be written as a catalog name, as its fields, or as `{from: name, …changes}`."""

    section: ClassVar[str]
    called: ClassVar[str]

    name: Text = ""
    source: Text = ""

    @classmethod
    def spelt_out(cls, value: Any, catalog: Entries) -> Map:
        if isinstance(value, str):
            return catalog.find(cls, value)
        if value is not None and not isinstance(value, Map):
            raise InputError(expected(f"the name of a catalog {cls.called}, or its fields", value))
        if not value or "from" not in value:
            return super().spelt_out(value, catalog)
        try:
            if value["from"] is None or isinstance(value["from"], dict | list):
                raise InputError(expected(f"the name of a catalog {cls.called}", value["from"]))
            base = catalog.find(cls, as_typed(value["from"]))
        except InputError as error:
            raise InputError(error.cause, error.place, ("from",)) from None
        fields = base.overlaid(value.without("from"))
        for key, inner in keys_of(cls).items():
            # A part of the entry itself, such as its tactics, is changed key by key.
            is_part = isinstance(inner, type) and not issubclass(inner, Entry)
            if is_part and isinstance(base.get(key), Map) and isinstance(value.get(key), Map):
                fields[key] = base[key].overlaid(value[key])
        return fields


class Catalog:
    def __init__(self, forms: Mapping[str, type[Entry]]) -> None:
        self.forms = forms
        self.entries: dict[str, dict[str, tuple[str, Map]]] = {section: {} for section in forms}
        self.files: tuple[Path, ...] = ()

    def find(self, form: type[Form], name: str) -> Map:
        assert issubclass(form, Entry)
        entries = self.entries[form.section]
        if name_key(name) not in entries:
            raise InputError(unknown(form.called, name, (known for known, _ in entries.values())))
        return entries[name_key(name)][1]

    def names(self, section: str) -> list[str]:
        return [name for name, _ in self.entries[section].values()]

    def has(self, form: type[Form], name: str) -> bool:
        return issubclass(form, Entry) and name_key(name) in self.entries[form.section]

    def extended(self, sources: Any, place: Place, folder: Path) -> "Catalog":
        """A new catalog with a mapping, a file or a list of these on top. Later entries win."""
        catalog = Catalog(self.forms)
        catalog.entries = {section: dict(entries) for section, entries in self.entries.items()}
        catalog.files = self.files
        added = []
        for source, here in items_of(sources, place):
            if isinstance(source, str):
                path = folder / source
                source = _read_beside(path, here)
                catalog.files += (path,)
                here = Place(str(path), 1)
            if not isinstance(source, Map):
                raise InputError(expected("a catalog: a mapping, or the name of a file", source), here)
            added += catalog._add(source)
        for form, name, fields in added:
            form.read(fields, fields.places["name"], catalog, (form.section, name))
        return catalog

    def _add(self, source: Map) -> list[tuple[type[Entry], str, Map]]:
        check_format(source)
        added = []
        for section, entries in source.without("format").items():
            if section not in self.forms:
                raise InputError(unknown("catalog section", section, self.forms), source.places[section])
            if not isinstance(entries, Map):
                cause = expected("a mapping of names to entries", entries)
                raise InputError(cause, source.places[section], (section,))
            layer = _Layer(self, self.forms[section], entries)
            flattened = {key: (name, layer.flatten(name)) for key, name in layer.names.items()}
            self.entries[section].update(flattened)
            added += [(layer.form, name, fields) for name, fields in flattened.values()]
        return added


class _Layer:
    """One section being added. Its entries may start from each other, or from what they replace."""

    def __init__(self, below: Catalog, form: type[Entry], entries: Map) -> None:
        self.below, self.form, self.entries = below, form, entries
        self.names = unique_names(entries)
        self.open: list[str] = []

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
        if not (isinstance(written, Map) and "name" in written):
            fields.put("name", name, place)
        return fields

    def has(self, form: type[Form], name: str) -> bool:
        return name_key(name) in self.names or self.below.has(form, name)

    def find(self, form: type[Form], name: str) -> Map:
        sibling = self.names.get(name_key(name))
        if sibling is not None and sibling != self.open[-1]:
            return self.flatten(sibling)
        below = self.below.entries[self.form.section]
        if name_key(name) not in below:
            known = [*(known for known, _ in below.values()), *self.entries.without(self.open[-1])]
            raise InputError(unknown(self.form.called, name, known))
        return self.below.find(form, name)


def unique_names(entries: Map) -> dict[str, str]:
    names: dict[str, str] = {}
    for name in entries:
        if name_key(name) in names:
            cause = f"'{name}' repeats '{names[name_key(name)]}': case, spaces and hyphens do not count."
            raise InputError(cause, entries.places[name])
        names[name_key(name)] = name
    return names


def _read_beside(path: Path, place: Place) -> Any:
    try:
        text = read_text(path)
    except InputError as error:
        if error.place.line:
            raise
        raise InputError(f"{path.name}: {error.cause}", place, ("catalog",)) from None
    except ValueError:
        raise InputError("this cannot be the name of a file.", place, ("catalog",)) from None
    return parse_yaml(text, str(path))
