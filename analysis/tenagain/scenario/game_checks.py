"""Checking a game file by itself, by setting up a fight for each of its characters and each piece of gear."""

from pathlib import Path
from typing import Any

from tenagain.common.names import name_key
from tenagain.common.prose import counted, listing
from tenagain.files.forms import keys_of
from tenagain.files.tree import from_python
from tenagain.games.house.declarations import SECTIONS
from tenagain.rulesets import find_ruleset
from tenagain.scenario.loading import read_scenario
from tenagain.scenario.model import Options, Source


def check_game(file: Path) -> tuple[str, list[str]]:
    """Returns a sentence about what it holds, and its warnings. Raises InputError."""
    game = find_ruleset(file.name, file.parent)
    assert game.game_file
    tree, catalog = game.game_file.tree, game.catalog
    sheets: list[Any] = [{}, *catalog.names("characters")]
    for key, form in keys_of(catalog.forms["characters"]).items():
        sheets += [{key: name} for name in catalog.names(form.section)] if form in game.entries else []
    sides = [{"first side": {"a character": sheet}, "second side": {"another": {}}} for sheet in sheets]
    parts = {str(number): {"fight": {"sides": one}} for number, one in enumerate(sides)}
    question = read_scenario(
        Source(from_python({"ruleset": file.name, "parts": parts}), folder=file.parent), Options()
    )
    warnings = [*question.warnings, *(warning for part in question.parts for warning in part.warnings)]
    lines = " ".join(one.text for part in question.parts for one in part.points[0].formulas).lower()
    for name in (key.partition("(")[0].strip() for key in tree.get("moves") or ()):
        if name_key(name) not in name_key(lines):
            warnings.append(f"No script calls the move '{name}', so its lines were not checked.")
    held = [counted(len(tree[key]), section.noun) for key, section in SECTIONS.items() if tree.get(key)]
    held += [
        counted(count, form.called, form.section)
        for form in game.entries
        if (count := len(catalog.names(form.section)))
    ]
    return f"The game “{game.title}” can be played. It has {listing(held or ['no action'])}.", [
        *dict.fromkeys(warnings)
    ]
