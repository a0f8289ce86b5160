"""The weapons, armor and characters that the user has named. They stand in the scenario's own catalog."""

from collections.abc import Collection, Iterator
from itertools import count
from typing import Any

from tenagain.app.document import CATALOG, Document, mapping_at, value_at
from tenagain.app.editing import layers_in, with_fields
from tenagain.app.sheets import NONE, Sheet, block_sheet
from tenagain.common.errors import InputError
from tenagain.common.names import name_key
from tenagain.common.prose import spaced
from tenagain.common.values import as_typed
from tenagain.files.entry import is_entry
from tenagain.files.excerpts import without_sources
from tenagain.files.forms import entries_listed
from tenagain.files.tree import Map
from tenagain.scenario.key_paths import Path, keys_under
from tenagain.scenario.keys import QUESTION_KEYS

_RESERVED = ("mine", "all", NONE)
_WORDS = ("says", "title", "name", "kind", "metric")
"""These keys of a claim, a study or a chart never hold the name of an entry."""


def own_sheets(document: Document) -> list[Sheet]:
    sheets = {}
    for home in dict.fromkeys([(), document.home]):
        for layer in layers_in(value_at(document.tree, (*home, CATALOG))):
            for section, form in document.catalog.forms.items():
                for name, node in mapping_at(layer, (section,)).items():
                    path = (CATALOG, section, name)
                    sheets[path] = Sheet(document, form, path, spaced(name), node, node)
    return [*sheets.values()]


def own_sheet(document: Document, section: str, name: str) -> Sheet | None:
    return next((one for one in own_sheets(document) if one.path[1:] == (section, name)), None)


def every_sheet(document: Document, opened: Collection[Path] | None = None) -> Iterator[Sheet]:
    for sheet in (block_sheet(document), *own_sheets(document)):
        yield from sheet.all_sheets(opened)


def base_of(sheet: Sheet | None) -> str:
    """Returns the name of the entry that it is a copy of, or nothing."""
    return as_typed(value_at(sheet.own, ("from",)) or "") if sheet else ""


def free_name(document: Document, section: str, base: str) -> str:
    stem = "my " + spaced(base).removeprefix("my ")
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if not document.catalog.has(document.catalog.forms[section], name))


def _checked_name(document: Document, section: str, typed: str, old: str = "") -> str:
    name, form = " ".join(typed.split()), document.catalog.forms[section]
    if not any(letter.isalpha() for letter in name) or "." in name:
        raise InputError("a name needs a letter, and may not hold a dot.")
    if name_key(name) in _RESERVED:
        raise InputError(f"“{name}” already has a meaning in a list of entries. Choose another name.")
    if document.catalog.has(form, name) and name_key(name) != name_key(old):
        raise InputError(f"the catalog already has “{name}”. Choose another name.")
    return name


def with_copy(document: Document, section: str, base: str, name: str) -> Document:
    """Uploads are laid over the scenario's catalog, so the copy of an uploaded entry is spelt out."""
    entry: Any = {"from": base}
    if any(value_at(sections, (section, base)) is not None for sections in document.uploaded.values()):
        entry = without_sources(document.catalog.find(document.catalog.forms[section], base).without("name"))
    return with_fields(document, [((CATALOG, section, _checked_name(document, section, name)), entry)])


def renamed(document: Document, section: str, old: str, typed: str) -> Document:
    sheet, name = own_sheet(document, section, old), _checked_name(document, section, typed, old)
    if not sheet or name == old:
        return document
    if base_of(sheet) == old:
        raise InputError("this changes the catalog's entry of that name. Copy it to give it another.")
    document = with_fields(_with_uses_as(document, section, old, name), [(sheet.path, None)])
    return with_fields(document, [((CATALOG, section, name), sheet.own)])


def removed(document: Document, section: str, name: str) -> Document:
    """What it was a copy of takes its place."""
    base = base_of(own_sheet(document, section, name)) or name
    return with_fields(_with_uses_as(document, section, name, base), [((CATALOG, section, name), None)])


def is_in_use(sheet: Sheet) -> bool:
    _, section, name = sheet.path
    return base_of(sheet) != name and any(
        as_typed(value_at(sheet.document.tree, keys)) != as_typed(value)
        for keys, value in _uses_as(sheet.document, section, name, "")
    )


def _with_uses_as(document: Document, section: str, old: str, new: str) -> Document:
    return document.changed(*_uses_as(document, section, old, new))


def _uses_as(document: Document, section: str, old: str, new: str) -> Iterator[tuple[Path, Any]]:
    """Yields each key of the scenario that may name the entry, with its value under the new name."""

    def swapped(node: Any, kind: Any) -> Any:
        """Outside the forms, the `kind` is Any, and any text may be a name."""
        if isinstance(node, list):
            return [swapped(item, kind) for item in node]
        if isinstance(node, Map):
            return {key: swapped(inner, inner_kind(kind, key)) for key, inner in node.items()}
        is_a_name = kind is Any or (is_entry(kind) and kind.section == section)
        return new if is_a_name and isinstance(node, str) and name_key(node) == name_key(old) else node

    def inner_kind(kind: Any, key: str) -> Any:
        if kind is Any or key == "from":
            return None if key in _WORDS else kind
        return keys_under(kind).get(key, keys_under(kind).get("*")) or entries_listed(kind, key)

    kinds: dict[str, Any] = {CATALOG: {key: {"*": form} for key, form in document.catalog.forms.items()}}
    kinds |= {**document.game.experiments, **dict.fromkeys(QUESTION_KEYS, Any)}
    for home in [(), *(("parts", name) for name in document.parts)]:
        for key, node in mapping_at(document.tree, home).only(kinds).items():
            yield (*home, key), swapped(node, kinds[key])
