"""Finding scenario files: those shipped with the package, and those in a folder."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from tenagain.common.names import name_key
from tenagain.files.sheets import is_spreadsheet
from tenagain.files.text import read_text
from tenagain.files.tree import Map
from tenagain.files.yaml import parse_yaml
from tenagain.games.game_files.reading import is_game
from tenagain.rulesets import find_ruleset, package_names
from tenagain.scenario.rule_files import is_rule_file


def shipped_folder() -> Path:
    """A wheel holds a copy of the checkout's `scenarios` folder."""
    package = Path(__file__).parents[1]
    return package / "shipped" if (package / "shipped").is_dir() else package.parents[1] / "scenarios"


def find_scenarios(paths: Sequence[Path]) -> Iterator[tuple[Path, Path]]:
    """Each file once, with its name below the path that led to it.

    A path that leads to no scenario is passed on as it is, to fail in its turn.
    """
    seen = set()
    for path in paths:
        files = (
            [
                file
                for file in _yaml_files(path)
                if not (is_catalog(file) or holds_rules(file) or holds_a_game(file))
            ]
            if path.is_dir()
            else []
        )
        for file in files or [path]:
            if (resolved := Path(os.path.realpath(file))) not in seen:
                seen.add(resolved)
                yield file, file.relative_to(path) if files else Path(resolved.name or "scenario")


def _yaml_files(folder: Path) -> Iterator[Path]:
    for file in sorted(folder.rglob("*")):
        hidden = any(step.startswith((".", "~$")) for step in file.relative_to(folder).parts)
        if file.suffix.lower() in (".yaml", ".yml") and not hidden and not file.is_dir():
            yield file


def is_catalog(file: Path) -> bool:
    """People keep their catalogs beside their scenarios."""
    if is_spreadsheet(file):
        return True
    keys = {*map(name_key, _tree_in(file))} - {"format"}
    sections = (name_key(form.section) for name in package_names() for form in find_ruleset(name).entries)
    return bool(keys) and "ruleset" not in keys and ("characters" in keys or keys <= set(sections))


def holds_a_game(file: Path) -> bool:
    return not is_spreadsheet(file) and is_game(_tree_in(file))


def holds_rules(file: Path) -> bool:
    return not is_spreadsheet(file) and is_rule_file(_tree_in(file))


def _tree_in(file: Path) -> Map:
    """The tree is empty if the file cannot be read. It then fails in its turn, as a scenario."""
    try:
        tree = parse_yaml(read_text(file).text, str(file))
    except Exception:
        return Map()
    return tree if isinstance(tree, Map) else Map()
