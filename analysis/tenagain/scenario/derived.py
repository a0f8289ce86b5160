"""The numbers that follow from a character's stats, such as Health. The game's own set-up works them out."""

from contextlib import suppress
from typing import Any, NamedTuple

from tenagain.common.errors import NOWHERE, InputError
from tenagain.files.catalog import Catalog
from tenagain.files.entry import Entry
from tenagain.files.forms import keys_of
from tenagain.files.tree import Map, from_python
from tenagain.games.fight.block import FightForm
from tenagain.games.house.forms import RULES
from tenagain.games.house.names import Facts
from tenagain.games.ruleset import Ruleset
from tenagain.games.rulings import form_of
from tenagain.scenario.key_paths import fields_in


class Bench(NamedTuple):
    """All that a character's numbers depend on, beside its own sheet."""

    game: Ruleset
    catalog: Catalog
    rulings: Map
    rules: Map | None

    def facts(self, character: Any) -> Facts:
        """Returns what a formula could read of the character in a fight. Raises InputError."""
        block = {"sides": {"one": {"it": character}, "other": {"twin": character}}, RULES: self.rules}
        fight = self.game.experiments["fight"].read(from_python(block), NOWHERE, self.catalog)
        assert isinstance(fight, FightForm)
        fight.draft(house := fight.house(dict(form_of(self.game.rulings_record).read(self.rulings, NOWHERE))))
        return house.columns.fighters[0].facts


class Derived(NamedTuple):
    in_play: int
    from_stats: int
    is_overridden: bool

    def __str__(self) -> str:
        return (
            f"{self.in_play} (overridden; the stats give {self.from_stats})"
            if self.is_overridden
            else f"{self.in_play}"
        )


def derived_numbers(bench: Bench, kind: type[Entry], node: Any) -> dict[str, Derived]:
    """Returns nothing for a sheet that cannot be played."""
    with suppress(InputError):
        if kind.derived:
            sheet = fields_in(kind, node, NOWHERE, bench.catalog).only(
                keys_of(bench.catalog.forms[kind.section])
            )
            if isinstance(tactics := sheet.get("tactics"), Map):  # the others may name combatants
                sheet["tactics"] = tactics.only(["weapon"])
            given = [key for key in kind.derived if sheet.get(key) is not None]
            in_play = bench.facts(sheet)
            plain = bench.facts(sheet.without(*given, "wounds")) if given else in_play
            return {key: Derived(in_play[key], plain[key], key in given) for key in kind.derived}
    return {}
