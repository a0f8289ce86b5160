"""Gathering a game file's own rules and sheets, under the scenario's house rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any, Protocol

from tenagain.common.names import likely_meant, name_key, unknown
from tenagain.dice.tables import Tables
from tenagain.dice.terms import happening
from tenagain.engine.setup import Setup
from tenagain.games.formulas.translation import FormulaError
from tenagain.games.game_files.lint import unused_entries, word_warnings, words_on
from tenagain.games.game_files.sheet import SheetForm
from tenagain.games.game_files.writing import GameFormulas, GameWriter
from tenagain.games.house.building import HouseBuilder
from tenagain.games.house.declarations import SECTIONS, Rulebook, numbers_in
from tenagain.games.house.forms import RulesForm
from tenagain.games.house.names import Answer, SheetRow
from tenagain.games.house.script_forms import ACTIONS, CONDITIONS, TRIGGERS
from tenagain.games.house.sources import Declared, Held, Source
from tenagain.games.house.vocabulary import Vocabulary
from tenagain.games.house.writing import HouseWriter


class GameRules(Protocol):
    """What a set-up needs of a game."""

    rulebook: Rulebook
    rules: RulesForm
    heading: Any
    health: Answer
    initiative: Answer | None
    actions_per_turn: Answer | None

    @property
    def has_deaths(self) -> bool: ...

    @property
    def words(self) -> list[str]: ...


@cache
def _no_tables() -> Tables:
    """Tables cannot be empty."""
    return Tables([happening(1.0)])


class GameHouse(HouseBuilder):
    def __init__(self, game: GameRules, rulings: Mapping[str, Any], scenarios: RulesForm | None) -> None:
        super().__init__(game.rulebook, rulings, scenarios)
        self.game, self.tables = game, _no_tables()
        own = Source("", "scenario", 0, self._less_the_replaced(game.rules), is_the_games=True)
        self._sources.insert(0, own)
        self._scenarios.insert(0, own)
        for word in game.words:
            self.columns.word(word)

    def _less_the_replaced(self, rules: RulesForm) -> RulesForm:
        """Elsewhere the later of two entries wins anyway, but triggers add up and conditions must agree."""
        given = [one for source in self._scenarios for one in source.declared()]
        kept: dict[str, Any] = {one.name: None for one in self._given(self._scenarios) if one.name == "rest"}
        for section in (ACTIONS, CONDITIONS, TRIGGERS):
            replaced = {
                one.key
                for one in given
                if one.section == section and not (section == TRIGGERS and one.is_in(self._left_out))
            }
            kept[section] = {
                name: value for name, value in rules.entries(section) if name_key(name) not in replaced
            }
        return rules.model_copy(update=kept)

    def _part(self, name: str) -> Declared | None:
        return next((one for one in reversed([*self._given(self._scenarios)]) if one.name == name), None)

    @property
    def rest(self) -> Declared | None:
        return self._part("rest")

    def add_sheet(self, character: Held) -> int:
        """Returns its row."""
        title, sheet = character
        assert isinstance(sheet, SheetForm)
        if (key := (title, id(sheet))) not in self._rows:
            gear = {
                key: Held(piece.name or f"the {piece.called} of {title}", piece)
                for key, piece in sheet.gear().items()
            }
            numbers = sheet.numbers | {
                f"{key}.{name}": number
                for key, piece in gear.items()
                for name, number in piece.sheet.numbers.items()
            }
            row = SheetRow(title, partial(sheet.facts, title), numbers, (character, *gear.values()))
            self._rows[key] = len(self.columns.fighters)
            self.columns.fighters.append(row)
            for prefix, holder in (("", character), *((f"{key}.", piece) for key, piece in gear.items())):
                self._add_holder(holder, self._rows[key], row, prefix)
            for word in words_on(row):
                self.columns.word(word)
        return self._rows[key]

    @property
    def has_formulas(self) -> bool:
        return True

    def _readable_numbers(self) -> dict[str, Any]:
        numbers = {name: number.book for name, number in numbers_in(self.rulebook.records[1]).items()}
        numbers |= {one.name: one.value for one in self._given(self._scenarios) if one.name in numbers}
        return {name: [*value] if isinstance(value, tuple) else value for name, value in numbers.items()}

    def _writer(self, known: Vocabulary) -> HouseWriter:
        game, down = self.game, self._part("down")
        health = [row.values.get(name_key(game.health.formula.text[3:])) for row in self.columns.fighters]
        if down and all(one == 0 for one in health):
            cause = "health must fall as a fighter is hurt. For a rising count, write it like '3 - me.cuts'."
            raise FormulaError(cause, game.health.place, game.health.at)
        known.game.actions = [name_key(name) for name, _ in game.rules.entries(ACTIONS)]
        formulas = GameFormulas(
            game.health, down and Answer(down.value, *down.where()), game.has_deaths, game.initiative,
            game.actions_per_turn, self.rest,
        )  # fmt: skip
        self._game_writer = GameWriter(known, formulas)
        self.rules["game"] = self._game_writer.code
        if game.heading.initiative:
            self._game_writer.roll_initiative_as(game.heading.initiative)
        return self._game_writer

    def finish(
        self,
        setup: Setup,
        fighters: Sequence[Any],
        people: Mapping[str, int] | None = None,
        max_rounds: int = 1,
    ) -> Setup:
        self._check_removals()
        setup = super().finish(setup, fighters, people, max_rounds)
        formulas = tuple(one._replace(readings=_worth_telling(one.readings)) for one in setup.formulas)
        writer, is_a_fight = self._game_writer, setup.trial.fight is not None
        notes = setup.notes.warning_of(word_warnings(writer.known, self.game.words))
        unused = frozenset(unused_entries(writer, self._scenarios[0]) if is_a_fight else ())
        notes = replace(
            notes,
            remarks=(*notes.remarks, *writer.remarks),
            warnings_if_everywhere=notes.warnings_if_everywhere | unused,
        )
        return replace(setup, formulas=formulas, notes=notes)

    def _removals(self) -> Iterator[Declared]:
        return (
            one for source in self._sources for one in source.declared() if one.value is None and one.section
        )

    def _check_removals(self) -> None:
        whole = [Source("", "scenario", 0, self.game.rules), *self._sources]
        for one in (one for one in self._removals() if one.source.is_the_games):
            raise FormulaError("nothing is written here.", *one.where())
        for one in (one for one in self._removals() if one.section in (ACTIONS, CONDITIONS)):
            known = [other.name for source in whole for other in source.entries(one.section) if other.value]
            if one.key not in map(name_key, known) and likely_meant(one.key, [*map(name_key, known)]):
                raise FormulaError(unknown(SECTIONS[one.section].noun, one.name, known), *one.where())

    def _with_tallies(self, setup: Setup, known: Vocabulary, fighters: Sequence[Any]) -> Setup:
        """A lone attack has no use for the game's tallies, and that is nobody's slip."""
        return super()._with_tallies(setup, known, fighters) if setup.trial.fight else setup


def _worth_telling(readings: tuple[str, ...]) -> tuple[str, ...]:
    """A game has many plain dice. A reading has a comma only if its dice are kept, counted or the like."""
    return tuple(one for one in readings if "sides, " in one)
