"""`catalog` and `rulings`."""

from itertools import groupby

from tenagain.cli.terminal import say, say_table
from tenagain.files.tree import as_typed
from tenagain.prose import listing
from tenagain.rulesets import find_ruleset, ruleset_names
from tenagain.scenario.builtin_entries import find_entries


def show_catalog(words: list[str], ruleset_name: str | None) -> None:
    for group, listed in groupby(find_entries(words, ruleset_name), lambda entry: entry[:2]):
        entries = [*listed]
        sources = [*dict.fromkeys(entry.source for entry in entries)]
        rows = [[one.name, f"[{sources.index(one.source) + 1}]", as_typed(one.fields)] for one in entries]
        say_table([" ".join(group), "", ""], rows, labels=3)
        for number, source in enumerate(sources, 1):
            say(f"[{number}] Source: {source}")
        say()


def show_rulings(names: list[str]) -> None:
    from tenagain.engine.rulings import word_of  # it brings NumPy, which `catalog` does without

    for ruleset in map(find_ruleset, dict.fromkeys(names) or ruleset_names()):
        say(f"{ruleset.name}: {ruleset.title}\n")
        for name, ruling in ruleset.rulings.items():
            first, *others = map(word_of, ruling.readings)
            readers = listing(kind for kind, block in ruleset.experiments.items() if name in block.reads)
            say(f"{name}: {' | '.join([f'{first} (default)', *others])}")
            say(f"  {ruling.about}\n  Read by: {readers}.\n")
