"""One check, or one roll of damage dice."""

from typing import Annotated, Self, TypedDict

from pydantic import model_validator

from tenagain.common.errors import NOWHERE, InputError
from tenagain.dice.rule import Dice, draw, rule
from tenagain.dice.spellings import TABLE_DICE
from tenagain.engine.fight.field import FieldSlot
from tenagain.engine.records import blank
from tenagain.engine.setup import Setup, Trial, chance, mean, metrics_of
from tenagain.files.values import given
from tenagain.games.house.building import HouseBuilder
from tenagain.games.rulings import Readings
from tenagain.rulesets import find_ruleset
from tenagain.rulesets.witcher.distributions import CHECK, TableCache
from tenagain.rulesets.witcher.experiments.base import RuledExperiment
from tenagain.rulesets.witcher.records import Fighter, Rules
from tenagain.rulesets.witcher.rules.checks import check, roll_table, total_of
from tenagain.rulesets.witcher.sheets.characters import CharacterSheet
from tenagain.rulesets.witcher.sheets.weapons import DamageDice, Modifier


class Scene(TypedDict):
    base: int
    is_check: bool
    table: int
    opposed: bool
    against: int
    rules: Rules


class Outcome(TypedDict):
    total: Annotated[int, mean("mean total", least=0)]
    success: Annotated[bool, chance("chance of success")]
    fumble: Annotated[bool, chance("chance of a fumble", good=-1)]


@rule
def one_roll(dice: Dice, scene: Scene, outcome: Outcome) -> None:
    """A check must exceed its opponent or its DC."""
    if scene["is_check"]:
        roll = draw(dice, CHECK)
        outcome["total"], outcome["fumble"] = total_of(scene["base"], roll, scene["rules"]), roll < 0
    else:
        outcome["total"] = max(0, scene["base"] + roll_table(dice, scene["table"]))
    against = check(dice, CHECK, scene["against"], scene["rules"]) if scene["opposed"] else scene["against"]
    outcome["success"] = outcome["total"] > against


class RollExperiment(RuledExperiment):
    reads = ("fumble_counts_one",)

    opposing = ("against", "dc")

    base: Modifier | None = None
    damage: DamageDice | None = None
    against: Modifier | None = None
    dc: Modifier | None = None

    @model_validator(mode="after")
    def _one_question(self) -> Self:
        if (self.base is None) == (self.damage is None):
            raise InputError("a roll needs one of 'base', for a check, and 'damage', for dice such as 2d6+2.")
        if self.against is not None and (self.dc is not None or self.damage):
            raise InputError(
                "'against' opposes a check: it takes neither 'dc' nor 'damage'.", at=("against",)
            )
        return self

    def set_up(self, rulings: Readings) -> Setup:
        house, opposed = self.house(rulings), self.against is not None
        table_cache = house.table_cache
        table = table_cache.table(self.damage.dice) if self.damage else CHECK
        scene = Scene(
            base=self.damage.flat if self.damage else given(self.base, 0), is_check=not self.damage,
            table=table, opposed=opposed, against=given(self.against, given(self.dc, 0)), rules=house.rules,
        )  # fmt: skip
        asked = {"total": True, "success": opposed or self.dc is not None, "fumble": not self.damage}
        # No step is part of a lone roll, but the names in its formula are checked all the same.
        anyone = [_anyone(table_cache, house)] if house.has_formulas else []
        setup = Setup(
            Trial(one_roll, Scene, Outcome),
            scene,
            table_cache.tables(),
            tuple(metric for metric in metrics_of(Outcome) if asked[metric.name]),
            distribution="total",
            lead="success" if asked["success"] else "total",
        )
        return house.finish(setup, anyone)

    def surprise(self) -> str:
        if self.damage and len(self.damage.dice) + self.damage.flat < 0:
            return f"{self.damage} can be negative, but Witcher damage stops at 0"
        if self.damage and any(str(faces) in TABLE_DICE for faces in self.damage.dice):
            return "d66 is one d6 for each digit in most books, but has 66 faces in Witcher damage"
        return ""

    def words(self) -> str:
        if self.damage:
            told = f"the damage dice {self.damage}"
            if len(self.damage.dice) + self.damage.flat < 0:
                told += ", whose total stops at 0"
            return told if self.dc is None else f"{told}. A success is a total above {self.dc}"
        told = f"a check of {self.base} plus a d10 that can explode and fumble"
        if self.against is not None:
            return f"{told}, which must exceed such a check at {self.against}"
        return told if self.dc is None else f"{told}, which must exceed {self.dc}"


def _anyone(table_cache: TableCache, house: HouseBuilder) -> Fighter:
    sheet = CharacterSheet.read(None, NOWHERE, find_ruleset("witcher").catalog)
    return sheet.record("anyone", "anyone", blank(FieldSlot), sheet.tactics, table_cache, house)
