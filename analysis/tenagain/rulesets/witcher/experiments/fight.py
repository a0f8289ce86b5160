"""A whole fight between two sides."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from tenagain import limits
from tenagain.dice.narrated import Script
from tenagain.dice.rule import Dice, rule
from tenagain.engine.fight.block import FightBlock, RosterEntry
from tenagain.engine.fight.field import NOBODY
from tenagain.engine.fight.loop import FightRules, play_fight
from tenagain.engine.rulings import rulings_of
from tenagain.engine.setup import IdleSetting, Metric, Setup, Trial
from tenagain.files.catalog import Catalog
from tenagain.files.errors import InputError, Place, inside
from tenagain.files.names import name_key, unknown
from tenagain.files.values import Text, Whole, between, is_none
from tenagain.rulesets.witcher.distributions import Handfuls
from tenagain.rulesets.witcher.experiments.attack import FLAT_DAMAGE, Metres, battle_of, irrelevant_to
from tenagain.rulesets.witcher.experiments.base import RuledExperiment, finished
from tenagain.rulesets.witcher.records import Back, Battle
from tenagain.rulesets.witcher.replay import Turns
from tenagain.rulesets.witcher.rules.states import casualties_of
from tenagain.rulesets.witcher.rules.turns import roll_initiative, spring_ambush, take_turn
from tenagain.rulesets.witcher.rulings import Rulings
from tenagain.rulesets.witcher.sheets import idle
from tenagain.rulesets.witcher.sheets.characters import CharacterSheet
from tenagain.rulesets.witcher.sheets.weapons import Modifier
from tenagain.rulesets.witcher.tactics import Strike

_DEAD_OR_DYING = (
    "'dead' counts those who have died by the end of the fight. The rest of those who are down are still "
    "dying, or knocked out."
)


RULES = FightRules(roll_initiative, take_turn, casualties_of, spring_ambush=spring_ambush)


@rule
def one_fight(dice: Dice, battle: Battle, outcome: list[int]) -> None:
    play_fight(dice, battle, outcome, RULES)


class CombatantSheet(CharacterSheet):
    unweighed = (*CharacterSheet.unweighed, "count", "modifier")

    count: Annotated[Whole, between(0, limits.COMBATANTS)] = 1
    back: Back = Back.OPEN
    modifier: Modifier = 0


class FightExperiment(FightBlock, RuledExperiment):
    reads = tuple(rulings_of(Rulings))
    currency = replace(FLAT_DAMAGE, path="")
    later_keys = (*FightBlock.later_keys, "distance")
    never_exact = "one Witcher blow alone can go hundreds of thousands of ways"

    sides: dict[str, dict[str, CombatantSheet]]
    ambush: Text = "none"
    distance: Metres = 0

    @classmethod
    def script(cls, turns: list[tuple[Any, Place]], setup: Setup, catalog: Catalog) -> Script:
        return Turns(turns, setup.scene["fighters"], catalog)

    def set_up(self, rulings: Rulings) -> Setup:
        house, roster, fighters = (
            self.house(rulings, handfuls := Handfuls()),
            [*map(_armed, self.roster())],
            [],
        )
        entries, warnings = {entry.name: entry for entry in roster}, list[str]()
        for member in self.members():
            entry = entries[member.entry.name]
            sheet, tactics = entry.sheet, entry.sheet.tactics
            with inside(entry.at):
                fighter = sheet.record(member.name, entry.name, member.seat, tactics, handfuls, house)
            for key, lack in sheet.lacks(tactics, fighter):
                raise entry.cannot(key, lack)
            warnings += sheet.unused_tactics(entry.name, tactics, fighter)
            fighter["back"], fighter["modifier"] = sheet.back, sheet.modifier
            fighters.append(fighter)
        battle = battle_of([*self.sides], fighters, self.max_rounds, house.rules)
        battle["ambushers"], battle["distance"] = self._ambushers(), self.distance
        setup = self.setup_for(
            Trial(one_fight, Battle, fight=RULES), battle, handfuls.tables(house.rules), _metrics(roster),
            remarks=(_DEAD_OR_DYING,), warnings=tuple(dict.fromkeys(warnings)),
            warnings_if_everywhere=frozenset(_warnings_if_everywhere(roster, self.distance)),
            idle=tuple(_idle(roster, self.distance)), irrelevant_rulings=irrelevant_to(fighters, fighters),
        )  # fmt: skip
        return finished(house, setup, fighters, self.max_rounds)

    def _ambushers(self) -> int:
        sides = [*map(name_key, self.sides)]
        if name_key(self.ambush) in sides:
            return sides.index(name_key(self.ambush))
        if not is_none(self.ambush):
            raise InputError(unknown("side", self.ambush, [*self.sides, "none"]), at=("ambush",))
        return NOBODY


def _armed(entry: RosterEntry) -> RosterEntry:
    with inside(entry.at):
        return replace(entry, sheet=entry.sheet.armed(entry.sheet.tactics))


def _metrics(roster: list[RosterEntry]) -> Iterator[Metric]:
    for entry in roster:
        yield entry.down(entry.sheet.count)
        words = "dead by the end (the rest of the fallen are still dying, or knocked out)"
        yield entry.deaths("dead", words, entry.sheet.count)


def _idle(roster: list[RosterEntry], distance: int) -> Iterator[IdleSetting]:
    for entry in roster:
        yield from idle.overridden(entry.sheet, entry.at, distance)
        yield from idle.in_attacking(entry.sheet, entry.at, distance)
        yield from idle.in_defending(entry.sheet, entry.at, entry.sheet.tactics.defense)


def _warnings_if_everywhere(roster: list[RosterEntry], distance: int) -> Iterator[str]:
    for entry in roster:
        tactics = entry.sheet.tactics
        yield from entry.sheet.warnings(entry.name)
        flanked = any(one.sheet.tactics.flank for one in roster if one.side != entry.side)
        if entry.sheet.armor.blinkered and not (flanked and entry.sheet.back == Back.ALLY):
            yield (
                f"'narrows_sight' changes nothing for {entry.name}: it only lets flankers past 'back: ally'."
            )
        if distance and entry.sheet.weapon.shoots and not entry.sheet.weapon.range:
            yield f"The weapon of {entry.name} has no 'range', so it shoots any distance without a penalty."
        if tactics.model_fields_set & {"strong_from", "strong_up_to"} and tactics.strike != Strike.BY_ARMOR:
            yield f"The armor at which {entry.name} strikes strongly counts only with 'strike: by_armor'."
        if tactics.stamina_reserve and not tactics.extra_action:
            yield f"The 'stamina_reserve' of {entry.name} limits only the extra action, which is off."
