"""A question as it leaves the app: in a link, a download or a report."""

import base64
import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from tenagain.api.checking import catalog_uses, prepare
from tenagain.app.document import Document, value_at, with_layers
from tenagain.common.errors import NOWHERE, InputError
from tenagain.common.names import name_key
from tenagain.common.values import as_typed
from tenagain.files.excerpts import without_sources
from tenagain.files.text import is_outside
from tenagain.files.tree import Map, from_python
from tenagain.files.uses import Origin, Uses, needed
from tenagain.games.ruleset import Ruleset
from tenagain.rulesets import find_ruleset, is_file_name
from tenagain.scenario.keys import OUTDATED
from tenagain.scenario.model import Options

START = "#question="
"""A link holds the question after this. A browser does not send that part anywhere."""
MOST_BYTES = 100_000


def shared(document: Document, original: Document) -> Document:
    """It holds its game and the uploads in use. Its `answer` is marked unless it fits the `original`."""
    whole = _with_used_entries(document)
    if not value_at(document.tree, ("answer",)):
        return _with_its_games(whole)
    is_same = document.asked == original.asked and (
        document.uploads == original.uploads or whole.asked == _with_used_entries(original).asked
    )
    return _with_its_games(whole if is_same else whole.changed(((OUTDATED,), True)))


def _with_its_games(document: Document) -> Document:
    """A game file's mapping takes the place of its name."""
    games = []
    for home in [(), *(("parts", name) for name in document.parts)]:
        if is_file_name(name := as_typed(value_at(document.tree, (*home, "ruleset")))):
            with suppress(InputError):
                game = find_ruleset(name, document.file.parent)
                games.append(((*home, "ruleset"), _whole_game(game, document)))
    return document.changed(*games) if games else document


def _whole_game(game: Ruleset, document: Document) -> Map:
    """Of the files that its catalog names, it holds the entries in use."""
    assert game.game_file
    tree, catalog = game.game_file.tree.overlaid(), game.catalog
    tree.put("game", game.title, NOWHERE)
    if catalog.files:
        used = {(one.section, name_key(one.name)) for one in needed(_uses(document))}
        sections: dict[str, dict[str, Map]] = {}
        for section, entries in catalog.entries.items():
            unused = {*map(name_key, catalog.own_names(section))} - {
                key for within, key in used if within == section
            }
            for name, fields in (entry for key, entry in entries.items() if key not in unused):
                sections.setdefault(section, {})[name] = without_sources(fields.without("name"))
        tree.put("catalog", from_python(sections), NOWHERE)
    return tree


def _with_used_entries(document: Document) -> Document:
    if not document.uploaded:
        return document
    offered = {
        Origin(None, section, name)
        for sections in document.uploaded.values()
        for section, entries in sections.items()
        for name in entries
    }
    used, layers = needed(_uses(document), offered), {}
    for home, sections in document.uploaded.items():
        kept = sections.overlaid()
        for section, entries in sections.items():
            kept[section] = entries.only(name for name in entries if Origin(None, section, name) in used)
        if any(kept.values()):
            layers[home] = kept.only(section for section in kept if kept[section])
    tree = with_layers(document.tree, layers)
    catalogs = (((*home, "catalog"), value_at(tree, (*home, "catalog"))) for home in layers)
    return replace(document, uploads="").changed(*catalogs)


def _uses(document: Document) -> list[Uses]:
    """A question that cannot be played yet keeps the entries that it names."""
    with suppress(InputError):
        source = document.source()
        return catalog_uses(prepare(replace(source, tree=source.tree.without("answer")), Options()))
    catalogs = [replace(document, wanted_part=part) for part in document.parts or [""]]
    uses = []
    for catalog in (one.catalog for one in catalogs if one.ruleset):
        for form in catalog.forms.values():
            for word in _words(document.tree.without("title", "description", "answer")):
                with suppress(InputError):
                    if catalog.has(form, word):
                        form.read(word, NOWHERE, catalog)
        uses.append(catalog.uses)
    return uses


def _words(node: Any) -> Iterator[str]:
    if isinstance(node, str):
        yield node
    for inner in node.values() if isinstance(node, Map) else node if isinstance(node, list) else ():
        yield from _words(inner)


def _view_of(document: Document) -> list[str]:
    return [document.metric, document.focus, document.wizard]


def link_to(document: Document, folder: Path) -> str:
    """The link is empty if the document is too large."""
    held = [document.text, document.file.relative_to(folder).as_posix(), document.part]
    data = json.dumps(held + _view_of(document) if any(_view_of(document)) else held).encode()
    return START + base64.urlsafe_b64encode(zlib.compress(data)).decode() if len(data) <= MOST_BYTES else ""


def document_in(link: str, folder: Path) -> Document:
    try:
        packed = base64.urlsafe_b64decode(link.removeprefix(START) + "==")
        text, name, part, *view = held = json.loads(zlib.decompressobj().decompress(packed, MOST_BYTES))
        if len(view) not in (0, 3) or not all(
            isinstance(one, str) and one.encode() is not None for one in held
        ):
            raise ValueError
    except (ValueError, TypeError, RecursionError, zlib.error):
        raise InputError("this link is damaged, cut short or too large, so it cannot be opened.") from None
    return document_kept([text, name, part, "", *view], folder)


def to_keep(document: Document, folder: Path) -> list[str]:
    """The browser holds this, and gives it back after a reload."""
    name = document.file.relative_to(folder).as_posix()
    return [document.text, name, document.part, document.uploads, *_view_of(document)]


def document_kept(kept: list[str], folder: Path) -> Document:
    text, name, *others = kept
    return Document(text, file_in(folder, name), *others)


def file_in(folder: Path, name: str) -> Path:
    if is_outside(file := folder / name) or is_outside(file.parent):
        raise InputError("this link is for a file outside the folder that the app was started for.")
    return file
