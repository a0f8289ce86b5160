"""The experiments of a game file. Each game narrows them to its own sheet and its own house rules."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, ClassVar

import numpy as np

from tenagain.common import limits
from tenagain.common.errors import InputError
from tenagain.common.names import name_key, unknown
from tenagain.common.prose import side_words
from tenagain.dice.narrated import NarratedDice, TrialRolls
from tenagain.engine.fight.day import Rest
from tenagain.engine.fight.field import FieldSlot, field_of, muster
from tenagain.engine.formulas.faults import naming_faults
from tenagain.engine.house.records import NONE, Group, Test
from tenagain.engine.notes import Notes, UnusedSetting
from tenagain.engine.records import blank, named, unshared
from tenagain.engine.setup import Metric, Setup, Trial, metrics_of
from tenagain.files.values import Text, Whole, between
from tenagain.games.fight.builder import FightBlock
from tenagain.games.fight.day_block import DayBlock
from tenagain.games.fight.day_setup import DayPlan, set_up_day
from tenagain.games.fight.roster import Arrival, FightDraft, Flight, RosterEntry
from tenagain.games.fight.tactics import Tactics
from tenagain.games.game_files import records, rules
from tenagain.games.game_files.house import GameHouse, GameRules
from tenagain.games.game_files.records import Battle, Fighter, State, Tactic
from tenagain.games.game_files.sheet import SheetForm, StatKind
from tenagain.games.house.building import HouseBuilder
from tenagain.games.house.sources import Held
from tenagain.games.ruleset import Experiment

_ONE_TRIAL = {
    "fight": Trial(rules.one_fight, Battle, fight=rules.RULES, has_machine_code=True),
    "day": Trial(rules.one_day, records.Day, fight=rules.RULES, day=rules.DAY_RULES, has_machine_code=True),
    "attack": Trial(rules.one_attack, Battle, rules.AttackOutcome, has_machine_code=True),
}
_NO_ACTION = "In {} of trials{}, the attacker cannot take the action, so those count as no damage."


class GameTactics(Tactics):
    numbered = Tactic


class Combatant(SheetForm):
    unweighed = ("count", "arrives")

    count: Annotated[Whole, between(0, limits.COMBATANTS)] = 1
    arrives: Arrival = 1
    flees: Flight = None


class _OfAGame(Experiment):
    game: ClassVar[GameRules]

    rules: Any = None

    def house(self, rulings: Any) -> GameHouse:
        return GameHouse(self.game, rulings, self.rules)


def _fighter(name: str, title: str, slot: FieldSlot, sheet: Any, house: GameHouse) -> Fighter:
    fighter, fresh, row = blank(Fighter), blank(State), house.add_sheet(Held(title, sheet))
    fresh["standing"] = True
    fighter["row"], fighter["slot"], fighter["fresh"] = row, slot, fresh
    fighter["tactics"] = sheet.tactics.answers()
    return named(name, fighter)


def _battle(sides: list[str], fighters: list[Fighter], max_rounds: int, house: GameHouse) -> Battle:
    battle = blank(Battle)
    battle["field"], battle["fighters"] = field_of(sides, fighters, max_rounds), fighters
    battle["field"]["ties_by_file_order"], battle["rules"] = True, house.rules
    return battle


def _unread(sheet: SheetForm, at: tuple[str, ...]) -> Iterator[UnusedSetting]:
    """The house then drops those that something reads."""
    for stat, value in sheet.values():
        if stat.kind is StatKind.GEAR:
            yield from _unread(value, (*at, stat.key))
        elif name_key(stat.key) != "cost":
            yield UnusedSetting((*at, stat.key), "no formula or script reads it")


class Fight(_OfAGame, FightBlock):
    def draft(self, house: HouseBuilder) -> FightDraft:
        assert isinstance(house, GameHouse)
        members, roster = self.members(), self.roster()
        fighters = [_fighter(one.name, one.entry.name, one.slot, one.entry.sheet, house) for one in members]
        battle = _battle([*self.sides], fighters, self.max_rounds, house)
        unused = tuple(one for entry in roster for one in _unread(entry.sheet, entry.at))
        metrics = tuple(metric for entry in roster for metric in self._losses(entry))
        setup = Setup(
            _ONE_TRIAL["fight"], battle, house.tables, metrics, "rounds", notes=Notes(unused=unused)
        )
        return FightDraft(setup, members, [member.entry for member in members])

    def _losses(self, entry: RosterEntry) -> Iterator[Metric]:
        yield entry.down()
        if self.game.has_deaths:
            yield entry.share("dead", "dead by the end", entry.column + 1, entry.sheet.count)

    def deaths(self, number: int, side: str) -> Iterator[Metric]:
        for metric in super().deaths(number, side) if self.game.has_deaths else ():
            yield replace(metric, words=f"chance that any of {side_words(side)} dies")

    def impossible_tactics(self, entry: RosterEntry, fighter: Any) -> Iterator[tuple[str, str]]:
        yield from ()

    def is_worth_trying(self, entry: RosterEntry, tactics: Any, key: str) -> bool:
        return sum(one.sheet.count for one in self.roster()) > 2


class Day(_OfAGame, DayBlock):
    def set_up(self, rulings: Any) -> Setup:
        has_rest = self.house(rulings).rest is not None
        rests = [has_rest and number > 0 and one.rest for number, one in enumerate(self.fights.values())]
        health = self.game.health.formula.text.removeprefix("me.")
        gauges = (f"{health}, without the rest" if any(rests) else health, "", "")
        plan = DayPlan(_ONE_TRIAL["day"], gauges, lambda fighter: (1, 0, 0))
        setup = set_up_day(
            plan, dict(self.blocks()), [blank(Rest) for _ in rests], rulings, self._keeps_ledger
        )
        for battle, rest in zip(setup.scene["battles"], rests, strict=True):
            battle["has_rest"] = rest
        full = _note_first_health(setup)
        why = "a rest comes between two fights" if has_rest else "the game has no 'rest'"
        fights = [*self.fights][: 1 if has_rest else None]
        unused = (*setup.notes.unused, *(UnusedSetting(("fights", name, "rest"), why) for name in fights))
        drain = tuple(gauge._replace(full=full) for gauge in setup.drain)
        return replace(setup, drain=drain, notes=replace(setup.notes, unused=unused))


def _note_first_health(day: Setup) -> int:
    """Gives the party the health that it starts the day with, and returns the total, or 0 if it is rolled."""
    battle, dice = unshared(day.scene["battles"][0]), NarratedDice(day.tables, TrialRolls.of(0, 0))
    muster(battle)
    party = day.scene["battles"][0]["fighters"][: battle["field"]["sides"][0]["stop"]]
    with naming_faults(day.formulas), np.errstate(over="ignore"):
        for fighter in party:
            if battle["rules"]["game"]["opening"] != NONE:
                rules.worked_out(dice, battle, battle["rules"]["game"]["opening"], fighter)
            fighter["fresh"]["health"] = rules.worked_out(
                dice, battle, battle["rules"]["game"]["assessment"], fighter
            )[0]
    return 0 if dice.rolls else max(0, sum(fighter["fresh"]["health"] for fighter in party))


class Attack(_OfAGame):
    attacker: Any
    target: Any
    action: Text = ""

    def set_up(self, rulings: Any) -> Setup:
        house, sheets = self.house(rulings), {"attacker": self.attacker, "target": self.target}
        fighters = []
        for side, (name, sheet) in enumerate(sheets.items()):
            slot = blank(FieldSlot)
            slot["index"], slot["side"], slot["heads"] = side, side, 1
            fighters.append(_fighter(f"the {name}", name, slot, sheet, house))
        unused = tuple(one for name, sheet in sheets.items() for one in _unread(sheet, (name,)))
        battle, (*metrics, no_action) = (
            _battle([*sheets], fighters, 1, house),
            metrics_of(rules.AttackOutcome),
        )
        setup = Setup(
            _ONE_TRIAL["attack"], battle, house.tables, tuple(metrics), "damage", notes=Notes(unused=unused)
        )
        setup = house.finish(setup, fighters)
        actions = self._narrowed(house.rules["house"])
        if all(
            one["cost"] > 1 or one["needs"]["start"] != NONE or one["when"]["start"] != NONE
            for one in actions
        ):
            return replace(setup, metrics=(*metrics, replace(no_action, alarm=_NO_ACTION)))
        return setup

    def _narrowed(self, house: Any) -> list[Any]:
        """Leaves the attacker only the action that is named, or else those that are aimed at an enemy."""
        repertoire = house["repertoires"][0]
        held = house["actions"][repertoire["first_action"] : repertoire["stop_action"]]
        actions = [one for one in held if one["group"] == Group.ENEMIES]
        if self.action:
            always = Test(start=NONE, reads_target=False)
            actions = [
                named(one.name, one | {"when": always})
                for one in held
                if name_key(one.name) == name_key(self.action)
            ]
            if not actions:
                raise InputError(unknown("action", self.action, (one.name for one in held)), at=("action",))
            if actions[0]["group"] not in (NONE, Group.ENEMIES):
                raise InputError(f"'{self.action}' is for an ally, so it is no attack.", at=("action",))
        elif not actions:
            raise InputError("the attacker has no action with 'target: enemy'. Name one under 'action'.")
        house["actions"], repertoire["first_action"], repertoire["stop_action"] = actions, 0, len(actions)
        house["repertoires"][1]["first_action"] = house["repertoires"][1]["stop_action"] = 0
        return actions
