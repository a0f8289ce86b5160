"""One pool of dice."""

from typing import Annotated, TypedDict

from tenagain.common.prose import counted
from tenagain.dice.rule import Dice, draw, rule
from tenagain.engine.setup import Setup, Trial, chance, mean, metrics_of
from tenagain.files.values import Flag
from tenagain.games.rulings import Readings
from tenagain.rulesets.starwars.distributions import pool_tables
from tenagain.rulesets.starwars.experiments.base import RuledExperiment
from tenagain.rulesets.starwars.rules.pools import (
    DRAMATIC_FAILURE,
    NO_AGAIN,
    PLAIN_AGAIN,
    joint_again,
    pool_table,
    roll_pool,
    successes_of,
)
from tenagain.rulesets.starwars.sheets.characters import ANYONE
from tenagain.rulesets.starwars.sheets.gear import Again, Modifier


class Scene(TypedDict):
    dice: int
    again: int
    rote: bool
    opposed: bool
    against: int
    against_again: int
    exceptional_from: int


class Outcome(TypedDict):
    successes: Annotated[int, mean("mean number of successes", least=0)]
    success: Annotated[bool, chance("chance of success")]
    exceptional: Annotated[bool, chance("chance of an exceptional success")]
    dramatic_failure: Annotated[bool, chance("chance of a dramatic failure", good=-1)]
    tie: Annotated[bool, chance("chance of a tie", good=0)]


@rule
def one_roll(dice: Dice, scene: Scene, outcome: Outcome) -> None:
    """An opposed roll needs more successes than the other."""
    roll = draw(dice, pool_table(scene["dice"], scene["again"], scene["rote"]))
    successes = successes_of(roll)
    against = roll_pool(dice, scene["against"], scene["against_again"]) if scene["opposed"] else 0
    outcome["successes"], outcome["success"], outcome["tie"] = (
        successes,
        successes > against,
        successes == against,
    )
    outcome["exceptional"] = roll >= scene["exceptional_from"]
    outcome["dramatic_failure"] = roll == DRAMATIC_FAILURE


class RollExperiment(RuledExperiment):
    dice: Modifier
    again: Again = PLAIN_AGAIN
    rote: Flag = False
    against: Modifier | None = None

    def set_up(self, rulings: Readings) -> Setup:
        house, opposed = self.house(rulings), self.against is not None
        plain = house.rules["plain_again"]
        scene = Scene(
            dice=self.dice, again=joint_again(self.again, plain), rote=self.rote, opposed=opposed,
            against=self.against or 0, against_again=plain, exceptional_from=house.rules["exceptional_from"],
        )  # fmt: skip
        metrics = tuple(one for one in metrics_of(Outcome) if one.name != "tie" or opposed)
        setup = Setup(
            Trial(one_roll, Scene, Outcome), scene, pool_tables(house.rules), metrics, "successes",
            lead="success" if opposed else "",
        )  # fmt: skip
        # No step is part of a lone roll, but the names in its formula are checked all the same.
        return house.finish(setup, [ANYONE.alone("anyone", house, 0)] if house.has_formulas else [])

    def words(self) -> str:
        again = "no again" if self.again == NO_AGAIN else f"{self.again}-again"
        told = (
            f"a pool of {counted(self.dice, 'd10', 'd10s')} with {again}"
            if self.dice > 0
            else "the chance die"
        )
        if self.rote:
            told += ", as a rote action"
        if self.against is not None:
            told += (
                f", against a plain pool of {self.against}. A success takes more successes than that one gets"
            )
        return told
