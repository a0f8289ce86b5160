"""Finding built-in entries by name."""

from collections.abc import Sequence
from typing import NamedTuple

from tenagain.files.errors import InputError
from tenagain.files.tree import Map, as_typed
from tenagain.files.words import name_key, unknown
from tenagain.rulesets import find_ruleset, ruleset_names


class Listed(NamedTuple):
    ruleset: str
    section: str
    name: str
    source: str
    fields: Map


def find_entries(words: Sequence[str], ruleset_name: str | None = None) -> list[Listed]:
    """Those whose ruleset, section or name is each of the words."""
    entries = [
        Listed(
            ruleset.name,
            section,
            name,
            as_typed(fields.get("source", "not given")),
            fields.without("name", "source"),
        )
        for ruleset in map(find_ruleset, [ruleset_name] if ruleset_name else ruleset_names())
        for section, named in ruleset.catalog.entries.items()
        for name, fields in named.values()
    ]
    for word in map(as_typed, words):
        known = [name for entry in entries for name in entry[:3]]
        entries = [entry for entry in entries if name_key(word) in map(name_key, entry[:3])]
        if not entries:
            raise InputError(unknown("name", word, known))
    return entries
