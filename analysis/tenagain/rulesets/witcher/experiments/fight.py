"""A whole fight between two sides."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from tenagain import limits
from tenagain.dice.narrated import Script
from tenagain.dice.rule import Dice, rule
from tenagain.engine.fight.block import FightBlock, RosterEntry
from tenagain.engine.fight.loop import play_fight
from tenagain.engine.rulings import rulings_of
from tenagain.engine.setup import IdleSetting, Metric, Setup, Trial
from tenagain.files.catalog import Catalog
from tenagain.files.errors import InputError, Place
from tenagain.files.names import name_key, unknown
from tenagain.files.values import Text, Whole, between, is_none
from tenagain.rulesets.witcher import idle
from tenagain.rulesets.witcher.characters import CharacterSheet
from tenagain.rulesets.witcher.experiments.attack import FLAT_DAMAGE, battle_of, handfuls_of, irrelevant_to
from tenagain.rulesets.witcher.records import NOBODY, Back, Battle, Fighter
from tenagain.rulesets.witcher.replay import Turns
from tenagain.rulesets.witcher.rules.states import get_ready
from tenagain.rulesets.witcher.rules.turns import (
    losses,
    roll_initiative,
    spring_ambush,
    start_round,
    take_turn,
)
from tenagain.rulesets.witcher.rulings import Rulings
from tenagain.rulesets.witcher.tactics import Strike
from tenagain.rulesets.witcher.weapons import Modifier

_DEAD_OR_DYING = (
    "'dead' counts those who have died by the end of the fight. The rest of those who are down are still "
    "dying, or knocked out."
)


@rule
def one_fight(dice: Dice, battle: Battle, outcome: list[int]) -> None:
    play_fight(
        dice, battle, outcome, get_ready, spring_ambush, roll_initiative, start_round, take_turn, losses
    )


class CombatantSheet(CharacterSheet):
    unweighed = (*CharacterSheet.unweighed, "count", "modifier")

    count: Annotated[Whole, between(0, limits.COMBATANTS)] = 1
    back: Back = Back.OPEN
    modifier: Modifier = 0


class FightExperiment(FightBlock):
    reads = tuple(rulings_of(Rulings))
    currency = replace(FLAT_DAMAGE, path="")

    sides: dict[str, dict[str, CombatantSheet]]
    ambush: Text = "none"

    @classmethod
    def script(cls, turns: list[tuple[Any, Place]], setup: Setup, catalog: Catalog) -> Script:
        return Turns(turns, setup.scene["fighters"], catalog)

    def set_up(self, rulings: Rulings) -> Setup:
        roster = self.roster()
        self.check_size(sum(listed.sheet.count for listed in roster))
        handfuls, fighters = handfuls_of([listed.sheet for listed in roster]), list[Fighter]()
        for listed in roster:
            sheet = listed.sheet
            for key, lack in sheet.lacks(sheet.tactics):
                raise listed.cannot(key, lack)
            for number in range(1, sheet.count + 1):
                name, seat = (
                    listed.name + f" {number}" * (sheet.count > 1),
                    listed.seat(len(fighters), sheet.tactics.target),
                )
                fighters.append(sheet.record(name, seat, sheet.tactics, handfuls, rulings))
                fighters[-1]["back"], fighters[-1]["modifier"] = sheet.back, sheet.modifier
        battle = battle_of([*self.sides], fighters, self.max_rounds, rulings)
        battle["ambushers"] = self._ambushers()
        return self.setup_for(
            Trial(one_fight, Battle), battle, handfuls.tables, _metrics(roster), remarks=(_DEAD_OR_DYING,),
            warnings_if_everywhere=frozenset(_warnings_if_everywhere(roster)), idle=tuple(_idle(roster)),
            irrelevant_rulings=irrelevant_to(fighters, any(one["tactics"]["flank"] for one in fighters)),
        )  # fmt: skip

    def _ambushers(self) -> int:
        sides = [*map(name_key, self.sides)]
        if name_key(self.ambush) in sides:
            return sides.index(name_key(self.ambush))
        if not is_none(self.ambush):
            raise InputError(unknown("side", self.ambush, [*self.sides, "none"]), at=("ambush",))
        return NOBODY


def _metrics(roster: list[RosterEntry]) -> Iterator[Metric]:
    for listed in roster:
        yield listed.down(listed.sheet.count)
        words = "dead by the end (the rest of the fallen are still dying, or knocked out)"
        yield listed.deaths("dead", words, listed.sheet.count)


def _idle(roster: list[RosterEntry]) -> Iterator[IdleSetting]:
    for listed in roster:
        yield from idle.overridden(listed.sheet, listed.at)
        yield from idle.in_attacking(listed.sheet, listed.at)
        yield from idle.in_defending(listed.sheet, listed.at, listed.sheet.tactics.defense)


def _warnings_if_everywhere(roster: list[RosterEntry]) -> Iterator[str]:
    for listed in roster:
        tactics = listed.sheet.tactics
        yield from listed.sheet.warnings(listed.name)
        if tactics.model_fields_set & {"strong_from", "strong_up_to"} and tactics.strike != Strike.BY_ARMOR:
            yield f"The armor at which {listed.name} strikes strongly counts only with 'strike: by_armor'."
        if tactics.stamina_reserve and not tactics.extra_action:
            yield f"The 'stamina_reserve' of {listed.name} limits only the extra action, which is off."
