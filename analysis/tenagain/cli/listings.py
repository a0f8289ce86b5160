"""`catalog`, `rulings` and `rules`."""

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
        if ruleset.rulings or names:
            say(f"{ruleset.name}: {ruleset.title}\n")
        for name, ruling in ruleset.rulings.items():
            first, *others = map(word_of, ruling.readings)
            readers = listing(kind for kind, block in ruleset.experiments.items() if name in block.reads)
            say(f"{name}: {' | '.join([f'{first} (default)', *others])}")
            say(f"  {ruling.about}\n  Read by: {readers}.\n")


def show_rules(names: list[str], markdown: bool) -> None:
    from tenagain.engine.house.listing import rules_of

    if markdown:
        say(
            "# The names of house rules\n\n`tenagain rules --markdown` writes this page. [How to "
            "use them](house-rules.md).\n"
        )
    for ruleset in map(find_ruleset, dict.fromkeys(names) or ruleset_names()):
        if not ruleset.rulebook:
            if names:
                say(f"{ruleset.name} has no house rules.")
            continue
        rows, states = rules_of(ruleset.rulebook), (state.name.lower() for state in ruleset.rulebook.states)
        steps = [[one.rule, one.whose, one.about, one.knows] for one in rows if one.kind == "step"]
        numbers = [
            [one.rule, one.whose, one.book, one.about, one.source] for one in rows if one.kind != "step"
        ]
        say(f"## {ruleset.title}\n" if markdown else f"{ruleset.name}: {ruleset.title}\n")
        _say_rules(["Step", "Whose", "Its value is", "Also knows"], steps, markdown)
        say(f"Beside the numbers of its sheet, a formula can read a fighter's {listing(states)}.\n")
        _say_rules(["Number", "Whose", "By the book", "Meaning", "Source"], numbers, markdown)


def _say_rules(header: list[str], rows: list[list[str]], markdown: bool) -> None:
    if markdown:
        for row in (header, ["---"] * len(header), *([f"`{name}`", *rest] for name, *rest in rows)):
            say(f"| {' | '.join(row)} |")
    else:
        say_table(header, rows, labels=len(header))
    say()
