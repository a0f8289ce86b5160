"""A whole fight between two sides."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from tenagain.common import limits
from tenagain.common.errors import InputError, Place, inside
from tenagain.common.names import name_key, unknown
from tenagain.common.prose import spaced
from tenagain.dice.narrated import Script
from tenagain.dice.rule import Dice, rule
from tenagain.engine.fight.field import NOBODY, FieldSlot
from tenagain.engine.fight.loop import play_fight
from tenagain.engine.fight.rules import FightRules
from tenagain.engine.notes import Notes, UnusedSetting
from tenagain.engine.setup import Metric, Setup, Trial
from tenagain.files.catalog import Catalog
from tenagain.files.values import Text, Whole, between, is_none
from tenagain.games.fight.builder import FightBlock
from tenagain.games.fight.roster import Arrival, FightDraft, Flight, RosterEntry
from tenagain.games.house.building import HouseBuilder
from tenagain.games.rulings import rulings_of
from tenagain.rulesets.witcher.experiments.attack import FLAT_DAMAGE, Metres, battle_of
from tenagain.rulesets.witcher.experiments.base import RuledExperiment, WitcherHouse
from tenagain.rulesets.witcher.records import Back, Battle, Fighter
from tenagain.rulesets.witcher.replay import Turns
from tenagain.rulesets.witcher.rules.choices import hp_left
from tenagain.rulesets.witcher.rules.ground import is_in_reach
from tenagain.rulesets.witcher.rules.house import CALLBACKS
from tenagain.rulesets.witcher.rules.states import casualties_of, leave
from tenagain.rulesets.witcher.rules.stats import weapon_in_hand
from tenagain.rulesets.witcher.rules.turns import (
    act,
    end_turn,
    get_up,
    initiative_modifier,
    keeps_the_action,
    roll_initiative,
    spring_ambush,
    upkeep,
)
from tenagain.rulesets.witcher.rules.verbs import VERBS
from tenagain.rulesets.witcher.rulings import Rulings
from tenagain.rulesets.witcher.sheets import unused
from tenagain.rulesets.witcher.sheets.characters import CharacterSheet
from tenagain.rulesets.witcher.sheets.weapons import Modifier
from tenagain.rulesets.witcher.tactics import Evade, Strike, TacticsSheet

_DEAD_OR_DYING = (
    "'dead' counts those who have died by the end of the fight. The rest of those who are down are still "
    "dying, or knocked out."
)


RULES = FightRules(
    initiative_modifier,
    roll_initiative,
    upkeep,
    keeps_the_action,
    act,
    get_up,
    hp_left,
    casualties_of,
    CALLBACKS,
    VERBS,
    leave,
    end_turn=end_turn,
    spring_ambush=spring_ambush,
)


@rule
def one_fight(dice: Dice, battle: Battle, outcome: list[int]) -> None:
    play_fight(dice, battle, outcome, RULES)


class CombatantSheet(CharacterSheet):
    unweighed = (*CharacterSheet.unweighed, "count", "arrives", "modifier")

    count: Annotated[Whole, between(0, limits.COMBATANTS)] = 1
    arrives: Arrival = 1
    flees: Flight = None
    back: Back = Back.OPEN
    modifier: Modifier = 0


class FightExperiment(RuledExperiment, FightBlock):
    reads = tuple(rulings_of(Rulings))
    currency = replace(FLAT_DAMAGE, path="")
    never_exact = "one Witcher blow alone can go hundreds of thousands of ways"

    sides: dict[str, dict[str, CombatantSheet]]
    ambush: Text = "none"
    distance: Metres = 0

    @classmethod
    def script(cls, turns: list[tuple[Any, Place]], setup: Setup, catalog: Catalog) -> Script:
        return Turns(turns, setup.scene["fighters"], catalog)

    def draft(self, house: HouseBuilder) -> FightDraft:
        assert isinstance(house, WitcherHouse)
        entries, members = {entry.name: _armed(entry) for entry in self.roster()}, self.members()
        roster, owners = [*entries.values()], [entries[member.entry.name] for member in members]
        fighters = [
            _fighter(one.name, one.slot, entry, house) for one, entry in zip(members, owners, strict=True)
        ]
        warnings = (
            warning
            for entry, fighter in zip(owners, fighters, strict=True)
            for warning in unused.of_the_strikes(entry.name, entry.sheet.tactics, fighter, house.rules)
        )
        battle = battle_of([*self.sides], fighters, self.max_rounds, house.rules)
        battle["ambushers"], battle["distance"] = self._ambushers(), self.distance
        setup = Setup(
            Trial(one_fight, Battle, fight=RULES),
            battle,
            house.table_cache.tables(),
            tuple(_metrics(roster)),
            "rounds",
            notes=Notes(
                remarks=(_DEAD_OR_DYING,),
                warnings=tuple(dict.fromkeys(warnings)),
                warnings_if_everywhere=frozenset(
                    _warnings_if_everywhere(roster, self.distance, any(map(self.style_of, self.sides)))
                ),
                unused=tuple(_unused(roster, battle)),
            ),
        )
        return FightDraft(setup, members, owners)

    def impossible_tactics(self, entry: RosterEntry, fighter: Fighter) -> Iterator[tuple[str, str]]:
        yield from entry.sheet.impossible_tactics(entry.sheet.tactics, fighter)

    def starts_in_reach(self, battle: Battle, fighter: Fighter) -> bool:
        """Before anyone moves, the gap is the same between any two."""
        return is_in_reach(battle, fighter, weapon_in_hand(fighter), fighter)

    def is_worth_trying(self, entry: RosterEntry, tactics: TacticsSheet, key: str) -> bool:
        weapon, foes = (
            entry.sheet.weapon,
            sum(one.sheet.count for one in self.roster() if one.side != entry.side),
        )
        needs = {
            "target": foes > 1,
            "advance": self.distance > 0,
            "strike": not weapon.rate_of_fire,
            "feint": weapon.rate_of_fire != 1,
            "second_target": foes > 1 and weapon.rate_of_fire != 1,
            "actively_dodge": foes > 1 or tactics.actively_dodge != Evade.WHEN_OUTNUMBERED,
        }
        return bool(needs.get(key, True))

    def rearmed(
        self, entry: RosterEntry, fighter: Fighter, house: HouseBuilder
    ) -> Iterator[tuple[str, str, Any]]:
        """Yields the other weapons that suit the same tactics as the one in hand."""
        assert isinstance(house, WitcherHouse)
        sheet = entry.sheet
        yield sheet.weapon.name or "1", spaced(sheet.weapon.title), fighter
        for number, weapon in enumerate(() if sheet.tactics.weapon else sheet.weapons, 1):
            if weapon != sheet.weapon and weapon.shoots == sheet.weapon.shoots:
                other = replace(
                    entry, sheet=sheet.armed(sheet.tactics.model_copy(update={"weapon": str(number)}))
                )
                yield (
                    weapon.name or str(number),
                    spaced(weapon.title),
                    _fighter(entry.name, fighter["slot"], other, house),
                )

    def _ambushers(self) -> int:
        sides = [*map(name_key, self.sides)]
        if name_key(self.ambush) in sides:
            return sides.index(name_key(self.ambush))
        if not is_none(self.ambush):
            raise InputError(unknown("side", self.ambush, [*self.sides, "none"]), at=("ambush",))
        return NOBODY


def _fighter(name: str, slot: FieldSlot, entry: RosterEntry, house: WitcherHouse) -> Fighter:
    sheet: CombatantSheet = entry.sheet
    with inside(entry.at):
        fighter = sheet.record(name, entry.name, slot, sheet.tactics, house.table_cache, house)
    fighter["back"], fighter["modifier"] = sheet.back, sheet.modifier
    return fighter


def _armed(entry: RosterEntry) -> RosterEntry:
    with inside(entry.at):
        return replace(entry, sheet=entry.sheet.armed(entry.sheet.tactics))


def _metrics(roster: list[RosterEntry]) -> Iterator[Metric]:
    for entry in roster:
        yield entry.down()
        words = "dead by the end (the rest of the fallen are still dying, or knocked out)"
        yield from (entry.other_losses("dead", words), entry.dying())


def _unused(roster: list[RosterEntry], battle: Battle) -> Iterator[UnusedSetting]:
    distance = battle["distance"]
    for entry in roster:
        foes = [one.sheet for one in roster if one.side != entry.side]
        yield from unused.against_nobody(entry.sheet, entry.at, foes)
        if not any(foe.tactics.flank for foe in foes):
            yield UnusedSetting(
                (*entry.at, "back"), "no enemy has the tactic 'flank'", for_these_tactics=True
            )
        if not distance:
            yield UnusedSetting((*entry.at, "tactics", "advance"), "the fight starts at a distance of 0")
        if battle["rules"]["npc_strikes"]["value"]:
            yield UnusedSetting((*entry.at, "npc"), "it counts only under the ruling 'npc_strikes: false'")
        yield from unused.overridden(entry.sheet, entry.at, distance)
        yield from unused.in_attacking(entry.sheet, entry.at, distance)
        yield from unused.in_defending(entry.sheet, entry.at, entry.sheet.tactics.defense)


def _warnings_if_everywhere(roster: list[RosterEntry], distance: int, searched: bool) -> Iterator[str]:
    for entry in roster:
        tactics = entry.sheet.tactics
        yield from entry.sheet.warnings(entry.name)
        theirs = [one.sheet.tactics for one in roster if one.side != entry.side]
        flanked = searched or any(one.flank or "flank" in one.formulas for one in theirs)
        if entry.sheet.armor.blinkered and not (flanked and entry.sheet.back == Back.ALLY):
            yield (
                f"'narrows_sight' changes nothing for {entry.name}: it only lets flankers past 'back: ally'."
            )
        if distance and entry.sheet.weapon.shoots and not entry.sheet.weapon.range:
            yield f"The weapon of {entry.name} has no 'range', so it shoots any distance without a penalty."
        if searched or tactics.formulas:
            continue
        if tactics.model_fields_set & {"strong_from", "strong_up_to"} and tactics.strike != Strike.BY_ARMOR:
            yield f"The armor at which {entry.name} strikes strongly counts only with 'strike: by_armor'."
        if tactics.stamina_reserve and not tactics.extra_action:
            yield f"The 'stamina_reserve' of {entry.name} limits only the extra action, which is off."
