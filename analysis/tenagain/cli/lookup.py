"""`catalog` and `rulings`."""

from tenagain.cli.terminal import say, say_table
from tenagain.engine.rulings import word_of
from tenagain.files.errors import InputError
from tenagain.files.tree import as_typed
from tenagain.files.words import listing, name_key, unknown
from tenagain.rulesets import find_ruleset, ruleset_names


def show_catalog(words: list[str], ruleset_name: str | None) -> None:
    """Shows the entries whose ruleset, section or name is each of the words."""
    entries = [
        ((ruleset.name, section, name), fields)
        for ruleset in map(find_ruleset, [ruleset_name] if ruleset_name else ruleset_names())
        for section, named in ruleset.catalog.entries.items()
        for name, fields in named.values()
    ]
    for word in words:
        known = [name for names, _ in entries for name in names]
        entries = [(names, fields) for names, fields in entries if name_key(word) in map(name_key, names)]
        if not entries:
            raise InputError(unknown("name", word, known))
    for group in dict.fromkeys(names[:2] for names, _ in entries):
        shown = {names[2]: fields for names, fields in entries if names[:2] == group}
        sources = [*dict.fromkeys(as_typed(fields.get("source", "not given")) for fields in shown.values())]
        rows = [
            [
                name,
                f"[{sources.index(as_typed(fields.get('source', 'not given'))) + 1}]",
                as_typed(fields.without("name", "source")),
            ]
            for name, fields in shown.items()
        ]
        say_table([" ".join(group), "", ""], rows, labels=3)
        for number, source in enumerate(sources, 1):
            say(f"[{number}] Source: {source}")
        say()


def show_rulings(names: list[str]) -> None:
    for ruleset in map(find_ruleset, dict.fromkeys(names) or ruleset_names()):
        say(f"{ruleset.name}: {ruleset.title}\n")
        for name, ruling in ruleset.rulings.items():
            first, *others = map(word_of, ruling.readings)
            readers = listing(kind for kind, block in ruleset.experiments.items() if name in block.reads)
            say(f"{name}: {' | '.join([f'{first} (default)', *others])}")
            say(f"  {ruling.about}\n  Read by: {readers}.\n")
