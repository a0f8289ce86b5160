"""What the game's experiments share."""

from tenagain.engine.house.building import HouseBuilder
from tenagain.engine.records import blank
from tenagain.engine.ruleset import Currency, Experiment
from tenagain.engine.setup import Setup
from tenagain.rulesets.witcher.book import the_book
from tenagain.rulesets.witcher.distributions import Handfuls
from tenagain.rulesets.witcher.records import Fighter, Reroll
from tenagain.rulesets.witcher.rulings import Rulings
from tenagain.rulesets.witcher.steps import RULEBOOK, HouseRules


class RuledExperiment(Experiment):
    armor_currency = Currency("", "torso", "SP at every location", also=("head", "arms", "legs"))

    rules: HouseRules | None = None

    def house(self, rulings: Rulings, handfuls: Handfuls) -> HouseBuilder:
        house = HouseBuilder(RULEBOOK, rulings, self.rules)
        house.rules.update(
            book=the_book(house.table("wound_table"), house.table("fumble_table"), handfuls),
            initiative_table=handfuls.table((house.rules["initiative_die"],)),
            reads_margin=False,
            reroll=blank(Reroll),
        )
        return house


def finished(house: HouseBuilder, setup: Setup, fighters: list[Fighter], max_rounds: int = 1) -> Setup:
    setup = house.finish(setup, fighters, max_rounds)
    house.rules["reads_margin"] = "margin" in house.names_read
    return setup
