"""`catalog`, `rulings` and `rules`."""

from itertools import groupby
from pathlib import Path

from tenagain.cli.terminal import Plain, mention, say, warn
from tenagain.common.errors import InputError, as_one
from tenagain.common.prose import listing
from tenagain.common.values import as_typed
from tenagain.files.sheets import ENDINGS
from tenagain.rulesets import find_ruleset, package_names
from tenagain.scenario.builtin_entries import find_entries


def show_catalog(words: list[str], ruleset_name: str | None, style: Plain) -> None:
    files = [Path(word) for word in words if Path(word).suffix.lower() in (*ENDINGS, ".yaml", ".yml")]
    for file in filter(_holds_a_game, [*files]):
        ruleset_name, words = str(file), [word for word in words if Path(word) != file]
        files.remove(file)
    if files:
        games = [word for word in words if Path(word) not in files] + [*filter(None, [ruleset_name])]
        for file in files:
            _show_file(file, games, style)
        return
    for group, listed in groupby(find_entries(words, ruleset_name), lambda entry: entry[:2]):
        entries = [*listed]
        sources = [*dict.fromkeys(entry.source for entry in entries)]
        rows = [[one.name, f"[{sources.index(one.source) + 1}]", as_typed(one.fields)] for one in entries]
        style.table([" ".join(group), "", ""], rows, labels=3)
        for number, source in enumerate(sources, 1):
            style.line(f"[{number}] Source: {source}")


def _holds_a_game(file: Path) -> bool:
    from tenagain.scenario.discovery import (
        holds_a_game,
    )  # it brings NumPy, which a plain listing does without

    return holds_a_game(file)


def _show_file(file: Path, games: list[str], style: Plain) -> None:
    """Shows the file for each game that can read it."""
    from tenagain.scenario.catalog_reading import games_for, read_catalog

    rulesets, refusals = [*map(find_ruleset, games)] or games_for(file), {}
    for ruleset in rulesets:
        try:
            reading = read_catalog(file, ruleset)
        except InputError as error:
            refusals[ruleset] = error
            continue
        warn(() if reading.doubts else reading.warnings)  # they would repeat the errors
        style.heading(f"{file.name}, read for {ruleset.title}")
        for table in reading.tables:
            style.heading(table.title, 2)
            style.table(table.header, table.rows, labels=len(table.header))
        style.paragraph(" ".join(reading.replaced) or "No built-in entry is replaced.")
        if reading.doubts:
            refusals[ruleset] = as_one(reading.doubts)
    if len(refusals) == len(rulesets):
        closest = min(refusals, key=lambda ruleset: len(refusals[ruleset].errors))
        if not games:
            mention(f"note: {file.name} is read for {closest.title}. To choose the game, add --ruleset.")
        raise refusals[closest]


def show_rulings(names: list[str]) -> None:
    from tenagain.games.rulings import word_of  # it brings NumPy, which `catalog` does without

    for ruleset in map(find_ruleset, dict.fromkeys(names) or package_names()):
        if ruleset.rulings or names:
            say(f"{ruleset.name}: {ruleset.title}\n")
        for name, ruling in ruleset.rulings.items():
            first, *others = map(word_of, ruling.readings)
            readers = listing(kind for kind, block in ruleset.experiments.items() if name in block.reads)
            say(f"{name}: {' | '.join([f'{first} (default)', *others])}")
            say(f"  {ruling.about}\n  Read by: {readers}.\n")


def show_rules(names: list[str], style: Plain) -> None:
    from tenagain.games.house.listing import rules_of

    style.heading("The names of house rules")
    for ruleset in map(find_ruleset, dict.fromkeys(names) or package_names()):
        if not ruleset.rulebook:
            if names:
                say(f"{ruleset.name} has no house rules.")
            continue
        rows, states = rules_of(ruleset.rulebook), (state.name.lower() for state in ruleset.rulebook.states)
        steps = [[one.rule, one.whose, one.about, one.knows] for one in rows if one.kind == "step"]
        numbers = [
            [one.rule, one.whose, one.book, one.about, one.source] for one in rows if one.kind != "step"
        ]
        style.heading(f"{ruleset.name}: {ruleset.title}", 2)
        style.table(["Step", "Whose", "Its value is", "Also knows"], steps, labels=4)
        if ruleset.rulebook.states:
            style.paragraph(
                f"Beside the numbers of its sheet, a formula can read a fighter's {listing(states)}."
            )
        style.table(["Number", "Whose", "By the book", "Meaning", "Source"], numbers, labels=5)
