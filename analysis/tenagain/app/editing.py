"""Changing one field, with as little written down as a person would write."""

from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import Any

from tenagain.app.document import CATALOG, Document, mapping_at, value_at, with_value
from tenagain.common.errors import NOWHERE, InputError
from tenagain.common.names import spelling
from tenagain.files.catalog import Catalog
from tenagain.files.entry import is_entry
from tenagain.files.tree import Map, from_python, items_of
from tenagain.games.house.forms import RULES, rules_over
from tenagain.scenario.key_paths import Path, fields_in, kind_at
from tenagain.scenario.template import RULINGS

Changes = list[tuple[Path, Any]]
KEPT = ("count",)
"""Fields that are about a combatant's place in the fight, whoever it is."""


def readable_fields(kind: Any, node: Any, catalog: Catalog) -> Map:
    """Returns the fields with catalog names and shorthands spelt out, if they can be."""
    with suppress(InputError):
        return fields_in(kind, node, NOWHERE, catalog)
    return node if isinstance(node, Map) else Map()


def as_fields(kind: Any, node: Any, catalog: Catalog) -> Map:
    """A node in a shape that a key can be added to."""
    if isinstance(node, str) and is_entry(kind) and catalog.has(kind, node):
        started: Map = from_python({"from": node})
        return started
    return node if isinstance(node, Map) else readable_fields(kind, node, catalog)


def _inherited(kind: Any, fields: Map, key: str, catalog: Catalog) -> Any:
    """What the key holds if it is not written. A part of an entry, such as its tactics, needs no copy."""
    inner, others = kind_at(kind, (key,)), with_value(fields, (key,), None)
    base = readable_fields(kind, others, catalog).get(key)
    return None if isinstance(base, Map) and isinstance(inner, type) and not is_entry(inner) else base


def _edited(kind: Any, node: Any, path: Path, value: Any, catalog: Catalog) -> Any:
    fields, (key, *rest) = as_fields(kind, node, catalog), path
    if key == "from" and not rest and is_entry(kind):
        fields = _based_on(kind, fields, value, catalog)
    elif rest:
        inner, own = kind_at(kind, (key,)), value_at(fields, (key,))
        base = _inherited(kind, fields, key, catalog)
        start = None if own is None and rest == ["from"] and value else base if own is None else own
        value = _edited(inner, start, tuple(rest), value, catalog)
        is_empty = value == {} and not isinstance(kind, dict) and not is_entry(inner) and not base
        is_taken_back = is_empty or (value == base and rest != ["from"])
        fields = with_value(fields, (key,), None if is_taken_back else value)
    else:
        fields = with_value(fields, (key,), value)
    return fields["from"] if [*fields] == ["from"] and is_entry(kind) else fields


def _based_on(kind: Any, fields: Map, name: str | None, catalog: Catalog) -> Map:
    """Changes to a catalog entry are kept, and a sheet of its own is replaced. No name makes it one."""
    if name is None:
        return readable_fields(kind, fields, catalog).without("name", "source")
    fields = fields.spelt_as(("from", *KEPT))
    based: Map = from_python({"from": name})
    return based.overlaid(fields.without("from") if "from" in fields else fields.only(KEPT))


def with_fields(document: Document, changes: Changes) -> Document:
    """Each path starts inside the block, at the rulings or at the catalog. None takes a value away."""
    block, outside = document.block, list[tuple[Path, Any]]()
    for path, value in changes:
        if path[0] == RULINGS:
            outside.append(((*document.home, *path), value))
        elif path[0] == CATALOG:
            outside.append(_catalog_entry(document, path[1:], from_python(value), outside))
        elif path[0] == RULES and spelling(path[1], own := mapping_at(block, (RULES,))) not in own:
            outside.append(_in_layers(document, RULES, path[1:], 1, lambda _, new=value: new, outside))
        else:
            block = _edited(document.experiment, block, path, from_python(value), document.catalog)
    is_changed = block is not document.block and block != document.block
    inside = [((*document.home, document.kind), block)] if is_changed else []
    return document.changed(*inside, *outside)


def _catalog_entry(document: Document, keys: Path, value: Any, earlier: Changes) -> tuple[Path, Any]:
    """A change to a built-in entry makes one of the same name, which starts from it."""
    (section, name, *rest), catalog = keys, document.catalog

    def edited(entry: Any) -> Any:
        entry = _edited(catalog.forms[section], name if entry is None else entry, (*rest,), value, catalog)
        return None if entry == name else {"from": entry} if isinstance(entry, str) else entry

    return _in_layers(document, CATALOG, (section, name), 2, edited if rest else lambda _: value, earlier)


def _in_layers(
    document: Document, key: str, keys: Path, depth: int, edited: Callable[..., Any], earlier: Changes
) -> tuple[Path, Any]:
    """Rules and catalogs are lists of files and mappings. The first `depth` keys name one thing there.

    That thing is changed where it stands, and a new one goes last.
    """

    def holds(layer: Any) -> bool:
        outer = mapping_at(layer, keys[: depth - 1])
        return spelling(keys[depth - 1], outer) in outer

    homes = [(*home, key) for home in (document.home, ())]
    home = next((one for one in homes if any(map(holds, layers_in(value_at(document.tree, one))))), homes[0])
    layers = layers_in(dict(earlier).get(home, value_at(document.tree, home)))
    holding = [n for n, layer in enumerate(layers) if holds(layer)]
    if not holding and not (layers and _takes_entries(layers[-1], keys[: depth - 1])):
        layers.append(Map())
    for number in holding or [-1]:
        layer = with_value(layers[number], keys, from_python(edited(value_at(layers[number], keys))))
        layers[number] = layer.without(keys[0]) if depth > 1 and not value_at(layer, keys[:1]) else layer
    layers = [layer for layer in layers if layer]
    return home, layers if len(layers) > 1 else next(iter(layers), None)


def _takes_entries(layer: Any, keys: Path) -> bool:
    """A layer of a catalog, or one of its sections, may name a spreadsheet instead."""
    is_a_file = keys and any(value_at(layer, (key,)) is not None for key in ("file", "defaults"))
    return isinstance(layer, Map) and not is_a_file and isinstance(value_at(layer, keys), Map | None)


def layers_in(written: Any) -> list[Any]:
    return [] if written is None else [layer for layer, _ in items_of(from_python(written), NOWHERE)]


def rules_in(written: Any) -> Map:
    """Returns the rules that are spelt out, and not in a file."""
    if isinstance(written, list):
        return reduce(rules_over, map(rules_in, written), Map())
    return written if isinstance(written, Map) else Map()
