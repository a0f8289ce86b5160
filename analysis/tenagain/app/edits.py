"""The controls that change the scenario. Each takes its key and its value, and returns the new document.

They change nothing else, so the app can try a choice before it offers it.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from tenagain.api.checking import CheckedScenario, prepare
from tenagain.app import claiming, own_entries, starters, varying
from tenagain.app.document import Document, mapping_at, value_at
from tenagain.app.editing import with_fields
from tenagain.app.game_text import with_game_text
from tenagain.app.house_rules import with_offer, without_rule
from tenagain.app.rule_boxes import editor_at
from tenagain.app.sheets import NONE
from tenagain.app.wizards import KEPT, following, wizard_of
from tenagain.app.wizards.prompts import Prompt
from tenagain.app.yaml_text import typed_value
from tenagain.common.errors import InputError
from tenagain.common.names import spelling
from tenagain.common.values import as_typed
from tenagain.files.entry import is_entry
from tenagain.files.tree import from_python
from tenagain.games.house.forms import RULES
from tenagain.scenario.key_paths import Path

Edit = Callable[[Document, Any, Any], Document]
AnEdit = TypeVar("AnEdit", bound=Edit)
EDITS: dict[str, Edit] = {}
RESULT = "result"
"""With this focus, the headline is the main result, whatever claims and studies there are."""


def edit(function: AnEdit) -> AnEdit:
    EDITS[function.__name__] = function
    return function


def edited(document: Document, name: str, key: Any, value: Any) -> Document:
    new = EDITS[name](document, key, value)
    if new.tree and as_typed(new.tree.without(*KEPT)) == as_typed(document.tree.without(*KEPT)):
        with suppress(InputError):
            return following(document, new) if new.wizard == document.wizard else new
    return new


def checked(document: Document) -> CheckedScenario:
    """The written answer is left out, as its placeholders may name what is gone. Raises InputError."""
    source = document.source()
    return prepare(replace(source, tree=source.tree.without("answer")), document.options)


def _prompt(document: Document, key: str) -> Prompt:
    filled = wizard_of(document)
    for prompt in (one for one in (filled.prompts if filled else ()) if one.key == key):
        return prompt
    raise InputError("this choice is no longer offered.")


@edit
def choose(document: Document, key: str, value: str) -> Document:
    return following(document, document, **{key: _prompt(document, key).read(value)})


@edit
def copy_chosen(document: Document, key: str, value: None) -> Document:
    """A wizard's choice becomes a copy of the entry, for the user to change."""
    prompt = _prompt(document, key)
    name = own_entries.free_name(document, prompt.section, prompt.value)
    return following(
        document, own_entries.with_copy(document, prompt.section, prompt.value, name), **{key: name}
    )


@edit
def copy(document: Document, key: None, value: dict[str, str]) -> Document:
    section, base = json.loads(value["entry"])
    name = value["name"].strip() or own_entries.free_name(document, section, base)
    return own_entries.with_copy(document, section, base, name)


def _chosen_as(document: Document, new: Document, section: str, old: str, name: str) -> Document:
    filled = wizard_of(document)
    chosen = {
        one.key: [name if item == old else item for item in one.value] if one.most else name
        for one in (filled.prompts if filled else ())
        if one.section == section and one.is_kept and old in (one.value if one.most else [one.value])
    }
    return following(document, new, **chosen)


@edit
def rename(document: Document, key: Path, value: str) -> Document:
    _, section, old = key
    new = own_entries.renamed(document, section, old, value)
    return _chosen_as(document, new, section, old, " ".join(value.split()))


@edit
def remove_entry(document: Document, key: Path, value: None) -> Document:
    _, section, name = key
    base = own_entries.base_of(own_entries.own_sheet(document, section, name))
    return _chosen_as(document, own_entries.removed(document, section, name), section, name, base)


@edit
def field(document: Document, key: Path, value: Any) -> Document:
    """An empty value takes it back."""
    path = tuple(key)
    if path[-1] == "from":  # a name such as 10 is no number
        path, value = (path[:-1], NONE) if value == NONE else (path, value or None)
    elif not isinstance(value, bool):
        value = typed_value(value or "")
    return with_fields(document, [*_old_gear(document, path, value), (path, value)])


def _old_gear(document: Document, path: Path, name: Any) -> list[tuple[Path, None]]:
    """The numbers that were typed for one weapon are not those of the next one that is picked."""
    sheets = own_entries.every_sheet(document) if path[-1] == "from" and name else ()
    entries = [one for one in sheets if is_entry(one.kind) and one.path == path[: len(one.path)]]
    if len(entries) < 2 or not value_at(entries[-1].own, ("from",)):
        return []
    return [((*path[:-1], key), None) for key in entries[-1].own.without("from", RULES)]


@edit
def add(document: Document, key: Path, value: dict[str, str]) -> Document:
    """Adds an entry to a mapping of free names."""
    path, name = tuple(key), value["name"].strip()
    opened = [path[:depth] for depth in range(len(path))]
    sheet = next(one for one in own_entries.every_sheet(document, opened) if one.path == path)
    if not name:
        raise InputError("type a name first.")
    if spelling(name, taken := mapping_at(sheet.node, ())) in taken:
        raise InputError(f"there is already one called '{name}'.")
    inner = sheet.kind["*"]
    new = starters.least_of(inner, name, document.catalog) if inner else typed_value(value["value"])
    if new is None:
        raise InputError("type its value too.")
    return with_fields(document, [((*path, name), new)])


@edit
def add_rule(document: Document, key: str, value: str) -> Document:
    return replace(with_offer(document, key, tuple(json.loads(value))), focus=RESULT)


@edit
def rule_box(document: Document, key: tuple[Path, Path], value: str) -> Document:
    return editor_at(document, tuple(key[0])).typed(tuple(key[1]), value or "")


@edit
def rule_example(document: Document, key: Path, value: str) -> Document:
    clause = json.loads(value)
    return with_fields(document, [(tuple(key), clause if clause.keys() - {"then"} else clause["then"])])


@edit
def remove_rule(document: Document, key: Path, value: None) -> Document:
    return without_rule(document, tuple(key))


@edit
def vary(document: Document, key: str, value: None) -> Document:
    """It starts with those of the usual values that the rules allow."""
    if not (variable := varying.variables(document).get(key)):
        raise InputError("this can no longer be varied.")
    if value_at(document.own("sweep"), (key,)) is not None:
        raise InputError("this is varied already.")

    def varied(values: Any) -> Document:
        checked(new := document.changed(((*document.home, "sweep", key), varying.as_written(values))))
        return replace(new, focus=RESULT)

    with suppress(InputError):
        return varied(variable.values)
    allowed, refusal = [], InputError("the rules allow only one value of this here.")
    is_labelled = isinstance(variable.values, dict)
    for one in variable.values:
        try:
            varied({one: variable.values[one]} if is_labelled else [one])
            allowed.append(one)
        except InputError as error:
            refusal = error
    if len(allowed) < 2:
        raise refusal
    return varied({one: variable.values[one] for one in allowed} if is_labelled else allowed)


@edit
def axis(document: Document, key: Path, value: str | None) -> Document:
    """No value takes it away."""
    keys = (*document.home, *key)
    values = None if value is None else varying.typed_values(value, value_at(document.tree, keys))
    is_last = values is None and len(mapping_at(document.tree, keys[:-1])) == 1
    return document.changed((keys[:-1] if is_last else keys, values))


def _with_item(document: Document, key: str, item: Any) -> Document:
    items = from_python([*claiming.listed(document, key), item])
    return replace(document.with_own(key, items), focus=key, metric="")


@edit
def claim(document: Document, key: None, value: dict[str, str]) -> Document:
    return _with_item(document, "claims", claiming.new_claim(checked(document).question.parts[0], value))


@edit
def study(document: Document, key: None, value: str) -> Document:
    return _with_item(document, "studies", json.loads(value))


@edit
def remove(document: Document, key: tuple[str, int, int], value: None) -> Document:
    """A claim, a study or a chart."""
    within, number, mark = key
    if mark != claiming.mark_of(document, within):
        return document
    items = [item for n, item in enumerate(claiming.listed(document, within)) if n != number]
    return document.with_own(within, items or None)


@edit
def title(document: Document, key: None, value: str) -> Document:
    return document.changed((("title",), value.strip() or None))


@edit
def text(document: Document, key: None, value: str) -> Document:
    return replace(document, text=value, focus="")


@edit
def game(document: Document, key: None, value: str) -> Document:
    return with_game_text(document, value)


@edit
def part(document: Document, key: None, value: str) -> Document:
    return replace(document, wanted_part=value, metric="", focus="")


@edit
def metric(document: Document, key: None, value: str) -> Document:
    return replace(document, metric=value, focus=RESULT if value else "")
