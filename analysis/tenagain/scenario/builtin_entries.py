"""Finding built-in entries by name, without loading the games' rules."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tenagain.common.errors import InputError
from tenagain.common.names import name_key, unknown
from tenagain.common.values import as_typed
from tenagain.files.builtin import builtin_catalogs, other_names, unaccented
from tenagain.files.tree import Map
from tenagain.rulesets import find_ruleset, folder_of, is_file_name, proper_name, ruleset_names


class BuiltinEntry(NamedTuple):
    ruleset: str
    section: str
    name: str
    source: str
    fields: Map


def _entries_of(ruleset: str) -> Iterator[tuple[str, str, Map]]:
    if is_file_name(ruleset):
        for section, entries in find_ruleset(ruleset).catalog.entries.items():
            yield from ((section, name, fields) for name, fields in entries.values())
        return
    for catalog in builtin_catalogs(folder_of(ruleset)):
        for section, named in catalog.without("format").items():
            yield from ((section, name, fields) for name, fields in named.items())


def find_entries(words: Sequence[str], ruleset_name: str | None = None) -> list[BuiltinEntry]:
    """Returns the entries whose ruleset, section or name is each of the words."""
    entries = [
        BuiltinEntry(
            ruleset,
            section,
            name,
            as_typed(fields.get("source", "not given")),
            fields.without("name", "source"),
        )
        for ruleset in ([proper_name(ruleset_name)] if ruleset_name else ruleset_names())
        for section, name, fields in _entries_of(ruleset)
    ]
    for word in map(as_typed, words):
        known = [name for entry in entries for name in entry[:3]]
        games = {entry.ruleset for entry in entries}
        others = {game: {} if is_file_name(game) else other_names(folder_of(game)) for game in games}
        entries = [
            entry
            for entry in entries
            if name_key(word) in map(name_key, entry[:3])
            or others[entry.ruleset].get((entry.section, unaccented(word))) == entry.name
        ]
        if not entries:
            raise InputError(unknown("name", word, known))
    return entries
