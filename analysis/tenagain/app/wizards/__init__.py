"""A wizard asks for a few choices, writes the scenario from them, and gives a short reply."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from tenagain.app.document import CATALOG, Document
from tenagain.app.wizards.fights import FairFight, HouseRuleChange, TooGood
from tenagain.app.wizards.odds import Odds
from tenagain.app.wizards.prompts import Asking, Prompt, Wizard
from tenagain.app.wizards.searches import Encounter, SmallestFix
from tenagain.common.errors import InputError
from tenagain.common.values import as_typed
from tenagain.files.tree import from_python
from tenagain.games.house.forms import RULES

WIZARDS: dict[str, type[Wizard]] = {
    "odds": Odds, "too_good": TooGood, "fair": FairFight, "house_rule": HouseRuleChange,
    "encounter": Encounter, "fix": SmallestFix,
}  # fmt: skip
KEPT = ("ruleset", CATALOG, RULES, "rulings")
"""These keys are the user's. The wizard writes all the others."""


@dataclass(frozen=True)
class Filled:
    """A wizard with its choices made."""

    name: str
    wizard: Wizard
    prompts: list[Prompt]

    @property
    def chosen(self) -> dict[str, Any]:
        return {one.key: one.value for one in self.prompts if one.is_kept}


def _filled(document: Document, name: str, chosen: dict[str, Any]) -> Filled:
    asking = Asking(document, chosen)
    return Filled(name, WIZARDS[name](asking), asking.prompts)


def written(document: Document, name: str, chosen: dict[str, Any]) -> Document:
    filled = _filled(document, name, chosen)
    keys = dict.fromkeys(document.tree.without(*KEPT)) | filled.wizard.scenario()
    document = document.changed(*(((key,), value) for key, value in keys.items()))
    return replace(document, wizard=json.dumps([name, filled.chosen]))


@lru_cache(maxsize=4)
def wizard_of(document: Document) -> Filled | None:
    """Returns None once the scenario is no longer what its wizard would write, as a reply might then lie."""
    with suppress(InputError, ValueError, TypeError, KeyError, RecursionError):  # a link may hold anything
        name, chosen = json.loads(document.wizard)
        filled = _filled(document, name, dict(chosen))
        own = {key: as_typed(value) for key, value in document.tree.without(*KEPT).items()}
        if own == {key: as_typed(value) for key, value in from_python(filled.wizard.scenario()).items()}:
            return filled
    return None


def following(old: Document, new: Document, **chosen: Any) -> Document:
    """After a change to the user's own keys, the wizard writes the rest again."""
    filled = wizard_of(old)
    return written(new, filled.name, filled.chosen | chosen) if filled else new
