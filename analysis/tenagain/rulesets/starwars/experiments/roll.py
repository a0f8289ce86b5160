"""One pool of dice."""

from typing import Annotated, TypedDict

from tenagain.dice.rule import Dice, draw, rule
from tenagain.engine.ruleset import Experiment
from tenagain.engine.setup import Setup, Trial, chance, mean, metrics_of
from tenagain.files.values import Flag
from tenagain.rulesets.starwars.distributions import pool_tables
from tenagain.rulesets.starwars.rules.pools import DRAMATIC_FAILURE, EXCEPTIONAL, pool_table, successes_of
from tenagain.rulesets.starwars.rulings import Rulings
from tenagain.rulesets.starwars.sheets.gear import Again, Modifier


class Scene(TypedDict):
    dice: int
    again: int
    rote: bool


class Outcome(TypedDict):
    successes: Annotated[int, mean("mean number of successes", least=0)]
    success: Annotated[bool, chance("chance of success")]
    exceptional: Annotated[bool, chance("chance of an exceptional success")]
    dramatic_failure: Annotated[bool, chance("chance of a dramatic failure")]


@rule
def one_roll(dice: Dice, scene: Scene, outcome: Outcome) -> None:
    roll = draw(dice, pool_table(scene["dice"], scene["again"], scene["rote"]))
    outcome["successes"] = successes_of(roll)
    outcome["success"] = roll > 0
    outcome["exceptional"] = roll >= EXCEPTIONAL
    outcome["dramatic_failure"] = roll == DRAMATIC_FAILURE


class RollExperiment(Experiment):
    dice: Modifier
    again: Again = 10
    rote: Flag = False

    def set_up(self, rulings: Rulings) -> Setup:
        return Setup(
            Trial(one_roll, Scene, Outcome),
            Scene(dice=self.dice, again=self.again, rote=self.rote),
            pool_tables(),
            metrics_of(Outcome),
            distribution="successes",
        )
