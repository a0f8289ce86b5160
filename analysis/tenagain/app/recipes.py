"""The cookbook's recipes, read from the manual's own page, and putting one into a question."""

import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tenagain.app.document import CATALOG, Document, mapping_at, value_at
from tenagain.app.editing import with_fields
from tenagain.app.own_entries import own_sheet
from tenagain.common.errors import InputError
from tenagain.files.tree import Map
from tenagain.files.yaml import parse_yaml
from tenagain.games.house.declarations import SECTIONS
from tenagain.games.house.forms import RULES
from tenagain.games.ruleset import Ruleset
from tenagain.scenario.key_paths import Path as Keys

_RECIPE = re.compile(r"^### (.*)\n((?s:.*?))```yaml\n((?s:.*?))```", re.MULTILINE)


class Recipe(NamedTuple):
    title: str
    about: str
    tree: Map

    @property
    def entry(self) -> tuple[str, str, Map] | None:
        """Returns the section, the name and the fields of whoever has the recipe's talent."""
        for section, entries in mapping_at(self.tree, (CATALOG,)).items():
            for name, fields in entries.items():
                return section, name, fields
        return None

    def rules(self) -> Map:
        return mapping_at(self.tree, (RULES,)).overlaid(self.entry and mapping_at(self.entry[2], (RULES,)))


@cache
def _chapters() -> list[str]:
    """A wheel holds a copy of the page."""
    page = Path(__file__).with_name("cookbook.md")
    page = page if page.exists() else Path(__file__).parents[3] / "docs" / page.name
    return re.split("^## ", page.read_text("utf-8"), flags=re.MULTILINE)[1:]


@cache
def _recipes(game: str) -> dict[str, Recipe]:
    own = (chapter for chapter in _chapters() if game.startswith(re.split("[:\n]", chapter)[0]))
    return {
        title: Recipe(title, " ".join(about.replace("`", "").split()), parse_yaml(text, "", numbered=False))
        for chapter in own
        for title, about, text in _RECIPE.findall(chapter)
    }


def recipes_for(game: Ruleset) -> dict[str, Recipe]:
    return {} if game.game_file else _recipes(game.title)


def with_recipe(document: Document, recipe: Recipe, holder: Keys) -> Document:
    """Its talent goes to the `holder`. With none, its character or its gear joins the user's own."""
    changes = _each_rule((RULES,), mapping_at(recipe.tree, (RULES,)))
    if recipe.entry:
        section, name, fields = recipe.entry
        if holder:
            changes += _each_rule((*holder, RULES), mapping_at(fields, (RULES,)))
            changes += [
                ((*holder, "numbers", key), one) for key, one in mapping_at(fields, ("numbers",)).items()
            ]
        elif own_sheet(document, section, name):
            raise InputError("this is among your own things already.")
        else:
            changes.append(((CATALOG, section, name), fields))
    for path, value in changes:  # one by one, so that each sees the others
        if value_at(document.tree, path) not in (None, value):
            raise InputError("this would replace a house rule that you have. Remove that one first.")
        document = with_fields(document, [(path, value)])
    return document


def _each_rule(path: Keys, rules: Map) -> list[tuple[Keys, Any]]:
    """A section such as `actions` gains entries, and keeps those that it has."""
    plain = [((*path, name), rule) for name, rule in rules.without(*SECTIONS).items()]
    sections = rules.only(SECTIONS).items()
    return plain + [((*path, key, name), one) for key, entries in sections for name, one in entries.items()]
