"""What the game's experiments share."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tenagain.engine.records import blank
from tenagain.engine.setup import Setup
from tenagain.games.house.building import HouseBuilder
from tenagain.games.ruleset import Currency, Experiment
from tenagain.games.rulings import Readings
from tenagain.rulesets.witcher.book import the_book
from tenagain.rulesets.witcher.distributions import TableCache
from tenagain.rulesets.witcher.numbers import OwnNumbers
from tenagain.rulesets.witcher.records import Reroll
from tenagain.rulesets.witcher.steps import RULEBOOK, HouseRules


class WitcherHouse(HouseBuilder):
    """It also gathers the dice that the weapons roll."""

    def __init__(self, rulings: Readings, rules: HouseRules | None) -> None:
        super().__init__(RULEBOOK, rulings, rules)
        self.table_cache = TableCache(self.numbers(OwnNumbers))
        self.rules.update(
            book=the_book(self.table("wound_table"), self.table("fumble_table"), self.table_cache),
            initiative_table=self.table_cache.table((self.rules["initiative_die"],)),
            reads_margin=False,
            reroll=blank(Reroll),
        )

    def finish(
        self,
        setup: Setup,
        fighters: Sequence[Any],
        people: Mapping[str, int] | None = None,
        max_rounds: int = 1,
    ) -> Setup:
        setup = super().finish(replace(setup, tables=self.table_cache.tables()), fighters, people, max_rounds)
        self.rules["reads_margin"] = "margin" in self.names_read
        return setup


class RuledExperiment(Experiment):
    armor_currency = Currency("", "torso", "SP at every location", also=("head", "arms", "legs"))

    rules: HouseRules | None = None

    def house(self, rulings: Readings) -> WitcherHouse:
        return WitcherHouse(rulings, self.rules)
