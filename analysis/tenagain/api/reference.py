"""`catalog`, `rulings` and `rules`: what the rulesets hold, as tables."""

import pandas as pd

from tenagain.api.display import WholeText
from tenagain.common.values import as_typed
from tenagain.games.house.listing import RuleRow, rules_of
from tenagain.games.rulings import word_of
from tenagain.rulesets import find_ruleset, package_names
from tenagain.scenario.builtin_entries import find_entries


def catalog(*names: str) -> pd.DataFrame:
    """The built-in entries of a ruleset, a section or a name, with their fields as a scenario writes them."""
    rows = [(*entry[:3], as_typed(entry.fields), entry.source) for entry in find_entries(names)]
    return WholeText(rows, columns=["ruleset", "section", "name", "fields", "source"])


def rulings(ruleset: str) -> pd.DataFrame:
    """A ruleset's rulings, each with its default reading and the others."""
    rows = [
        (name, word_of(ruling.default), ", ".join(map(word_of, ruling.readings[1:])), ruling.about)
        for name, ruling in find_ruleset(as_typed(ruleset)).rulings.items()
    ]
    return WholeText(rows, columns=["ruling", "default", "others", "about"])


def rules(ruleset: str | None = None) -> pd.DataFrame:
    """The numbers and steps that house rules can change: of one ruleset, or of the built-in ones."""
    games = map(find_ruleset, package_names() if ruleset is None else [as_typed(ruleset)])
    rows = [(*row, game.name) for game in games if game.rulebook for row in rules_of(game.rulebook)]
    return WholeText(rows, columns=[*RuleRow._fields, "ruleset"])
