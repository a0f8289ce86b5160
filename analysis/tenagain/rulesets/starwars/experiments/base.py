"""What the game's experiments share."""

from tenagain.engine.house.building import HouseBuilder
from tenagain.engine.ruleset import Experiment
from tenagain.rulesets.starwars.rulings import Rulings
from tenagain.rulesets.starwars.steps import RULEBOOK, HouseRules


class RuledExperiment(Experiment):
    rules: HouseRules | None = None

    def house(self, rulings: Rulings) -> HouseBuilder:
        return HouseBuilder(RULEBOOK, rulings, self.rules)
