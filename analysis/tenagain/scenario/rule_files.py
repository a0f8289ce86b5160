"""A scenario's `rules`: a mapping, a file that holds one, or a list of these."""

from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any

from tenagain.common.errors import InputError, Place
from tenagain.common.names import name_key
from tenagain.common.values import as_typed, expected
from tenagain.files.catalog import check_format
from tenagain.files.text import Written, beside, read_text
from tenagain.files.tree import Map, items_of
from tenagain.files.yaml import parse_yaml
from tenagain.games.house.forms import RULES, rules_over
from tenagain.games.ruleset import Ruleset
from tenagain.rulesets import find_ruleset, package_names

_HEADINGS = ("format", "title", "description", "ruleset")


@dataclass(frozen=True)
class RuleFile:
    path: Path
    written: Written
    rules: Map
    ruleset: str
    """This is empty if the file names no game."""

    def fits(self, ruleset: Ruleset) -> bool:
        names = map(name_key, ("", ruleset.name, ruleset.title if ruleset.game_file else ""))
        return name_key(PureWindowsPath(self.ruleset).name) in names


def read_rule_file(path: Path) -> RuleFile:
    """It holds the mapping itself, or has it under `rules`."""
    written = read_text(path)
    tree = parse_yaml(written.text, str(path))
    if isinstance(tree, Map):
        check_format(tree := tree.spelt_as([*_HEADINGS, RULES]))
        if RULES in tree and (others := tree.without(*_HEADINGS, RULES)):
            cause = f"a file of house rules has no '{next(iter(others))}' beside 'rules'."
            raise InputError(cause, next(iter(others.places.values())))
    rules = tree.get(RULES, tree.without(*_HEADINGS)) if isinstance(tree, Map) else tree
    if not isinstance(rules, Map) or not rules:
        raise InputError(
            expected("house rules, such as 'success_from: 7'", rules or None), Place(str(path), 1)
        )
    return RuleFile(path, written, rules, as_typed(tree.get("ruleset", "")))


def is_rule_file(tree: Map) -> bool:
    keys = {*map(name_key, tree)} - {*_HEADINGS}
    if not keys or keys == {RULES}:
        return bool(keys)
    books = filter(None, (find_ruleset(name).rulebook for name in package_names()))
    return any(keys <= {*map(name_key, book.rules)} for book in books)


@dataclass
class RuleReader:
    ruleset: Ruleset
    folder: Path
    files: dict[Path, RuleFile] = field(default_factory=dict)

    def merged(self, sources: Any, place: Place, below: Map | None = None) -> Map:
        """Of two rules with one name, the later wins."""
        if not self.ruleset.rulebook:
            raise InputError(f"the ruleset '{self.ruleset.name}' has no house rules.", place)
        merged, known = below or Map(place), self.ruleset.rulebook.rules
        for source, here in items_of(sources, place):
            if isinstance(source, str):
                source = self._file(source, here).rules
            if source is not None and not isinstance(source, Map):
                raise InputError(
                    expected("a mapping of names to rules, or the name of a file", source), here, (RULES,)
                )
            merged = rules_over(merged, source := (source or Map()).spelt_as(known))
            for name in source.without(*known):
                if cause := self._misplaced(name):
                    raise InputError(cause, source.places[name], (RULES, name))
        return merged

    def _misplaced(self, name: str) -> str:
        if name_key(name) in map(name_key, self.ruleset.rulings):
            return f"'{name}' is a ruling, and no house rule. Put it under 'rulings'."
        for other in map(find_ruleset, package_names()):
            if other.rulebook and name_key(name) in map(name_key, other.rulebook.rules):
                return f"'{name}' is a rule of '{other.name}', and this is '{self.ruleset.name}'."
        return ""

    def _file(self, name: str, place: Place) -> RuleFile:
        if (path := beside(self.folder, name)) not in self.files:
            try:
                self.files[path] = read_rule_file(path)
            except InputError as error:
                raise (
                    error if error.place.line else InputError(f"{name}: {error.cause}", place, (RULES,))
                ) from None
        if not self.files[path].fits(self.ruleset):
            game = self.files[path].ruleset
            raise InputError(
                f"{name} holds rules for '{game}', and this is '{self.ruleset.name}'.", place, (RULES,)
            )
        return self.files[path]
