"""A game file, read and checked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, TypedDict

from tenagain.common import limits
from tenagain.common.errors import Errors, InputError, as_one
from tenagain.common.names import name_key, spelling, unknown
from tenagain.common.values import expected
from tenagain.dice.multipliers import PARTS
from tenagain.files.catalog import check_format
from tenagain.files.forms import Form
from tenagain.files.scalars import as_flag
from tenagain.files.tree import Map
from tenagain.files.values import Text
from tenagain.games.formulas.syntax import FormulaField, read_formula
from tenagain.games.game_files.forms import forms_of
from tenagain.games.game_files.records import Step
from tenagain.games.game_files.sheet import (
    Stat,
    StatKind,
    is_switch,
    is_word,
    named_values,
    read_items,
    read_number,
    read_stats,
    section_of,
)
from tenagain.games.house.declarations import SECTIONS, BookNumber, BookTable, Rulebook
from tenagain.games.house.forms import InitiativeForm, RulesForm, rules_form
from tenagain.games.house.names import Answer, Word
from tenagain.games.house.script_syntax import ScriptField

PARTS_OF_A_GAME = {
    "down": BookTable(FormulaField, "The test of whether a fighter is down", ""),
    "rest": BookTable(ScriptField, "The script that runs for each of the party between two fights", ""),
}
_BOUNDS = (-limits.FORMULA_RESULT, limits.FORMULA_RESULT)
_TAKEN = (*SECTIONS, *PARTS_OF_A_GAME, *(step.name for step in Step), "round", "allies", "enemies", "me")


class _Heading(Form):
    """The keys of a game file that are no rules."""

    format: Any = 1
    game: Text = ""
    about: Text = ""
    source: Text = ""
    sheet: Any
    numbers: Any = None
    health: Text
    initiative: InitiativeForm | None = None
    actions_per_turn: FormulaField | None = None
    catalog: Any = None

    @classmethod
    def unknown_key(cls, key: str) -> str:
        if name_key(key) == "rules":
            return "a game file has its 'actions', 'conditions' and the like at its top level."
        if name_key(key) in ("fight", "day", "attack", "sweep", "claims", "ruleset"):
            return (
                f"'{key}' belongs in a scenario. Write one in another file, whose 'ruleset' names this one."
            )
        meant = {"title": "game", "name": "game", "characters": "catalog"}.get(name_key(key))
        return f"unknown key '{key}'. Did you mean '{meant}'?" if meant else unknown("key", key, GAME_KEYS)


GAME_KEYS = {
    "format": "The version of the file format. Leave it out, or write 1.",
    "game": "The game's name.",
    "about": "A few sentences that introduce the game, for the index of the reports.",
    "source": "Whom to credit.",
    "sheet": "What every character has, with its default. A mapping is a piece of gear.",
    "numbers": "The game's own numbers and lists. House rules and sweeps reach them as rules.NAME.",
    "health": "The sheet's number that says how hurt a fighter is.",
    "initiative": "A formula. The highest goes first.",
    "actions_per_turn": "A formula. By default, 1.",
    "catalog": "Characters and gear, or files that hold them.",
    **{key: f"{part.about}." for key, part in (PARTS_OF_A_GAME | SECTIONS).items()},
}


class _NoStates(IntEnum):
    pass


class NoRulings(TypedDict):
    pass


class Game:
    def __init__(self, tree: Map) -> None:
        self.tree = tree = tree.spelt_as(GAME_KEYS)
        check_format(tree)
        rules = tree.only(key for key in tree if key in (*SECTIONS, *PARTS_OF_A_GAME))
        self.heading = _Heading.read(tree.without(*rules), tree.place)
        self.numbers = self._read("numbers", _read_numbers) if self.heading.numbers is not None else {}
        self._keys = frozenset(map(name_key, self.numbers))
        self.stats: tuple[Stat, ...] = self._read("sheet", lambda sheet: read_stats(sheet, self._keys))
        self.gear = {stat.key: stat for stat in self.stats if stat.kind is StatKind.GEAR}
        self._read("sheet", self._check_sections)
        self.rulebook = self._rulebook()
        self._rules_form = rules_form(self.rulebook)
        self.rules: RulesForm = self._rules_form.read(rules, tree.place)
        self.health = self._answer("health", self._read("health", self._health))
        self.actions_per_turn = self._answer("actions_per_turn", self.heading.actions_per_turn)
        self.initiative = self._answer(
            "initiative", self.heading.initiative and self._read("initiative", self._initiative)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self.tree,)

    def _rulebook(self) -> Rulebook:
        numbers = {
            name: Annotated[int, BookNumber(value, "One of the game's numbers", "", _BOUNDS)]
            for name, value in self.numbers.items()
        }
        records = NoRulings, TypedDict("GameNumbers", numbers)  # type: ignore[operator]
        gear = {name_key(key): section_of(stat.kind_of_gear) for key, stat in self.gear.items()}
        return _GameRulebook(
            records, Step, _NoStates, (), (), (), PARTS_OF_A_GAME, gear=gear, is_a_file=True, game=self
        )

    def _read(self, key: str, read: Any) -> Any:
        try:
            return read(self.tree[key])
        except InputError as error:
            raise as_one(
                InputError(one.cause, one.place if one.at else self.tree.places[key], (key, *one.at))
                for one in error.errors
            ) from None

    def _answer(self, key: str, formula: Any) -> Answer | None:
        return Answer(formula, self.tree.places[key], (key,)) if formula else None

    def _check_sections(self, sheet: Map) -> None:
        taken = {"characters", "format", "defaults", "file"}
        for stat in (stat for stat in self.gear.values() if stat.key == stat.kind_of_gear):
            if (section := name_key(section_of(stat.key))) in taken:
                raise InputError(
                    f"the catalog has '{section}' already. Rename this gear.", stat.place, (stat.key,)
                )
            taken.add(section)

    def _health(self, written: Any) -> Any:
        keys, text = [stat.key for stat in self.stats], self.heading.health
        formula = read_formula(re.sub("[ -]", "_", text) if spelling(text, keys) in keys else text)
        if formula.number is not None:
            raise InputError(
                "'health' names a number of the sheet, as in 'health: hp'. Put the default there."
            )
        if formula.tree.kind != "name" or formula.text.lower().startswith("me."):
            return formula
        if spelling(formula.text.partition(".")[0], keys) not in keys:
            raise InputError(unknown("number of the sheet", formula.text, keys))
        return read_formula(f"me.{formula.text}")

    def _initiative(self, written: Any) -> Any:
        form = self.heading.initiative
        assert form
        for key in form.model_fields_set - {"then", "every", "by"}:
            raise InputError(f"a game's initiative has only 'then', 'every' and 'by', and no '{key}'.")
        return None if form.keeps_the_value else form.then

    @property
    def has_deaths(self) -> bool:
        return any(
            name_key(stat.key) == "dead" and stat.kind in (StatKind.NUMBER, StatKind.SWITCH)
            for stat in self.stats
        )

    @cached_property
    def words(self) -> list[str]:
        """Returns those of the sheet's defaults and of the file's own catalog."""
        stats = [*self.stats, *(stat for piece in self.gear.values() for stat in piece.default)]
        keys = {name_key(stat.key) for stat in stats if stat.kind in (StatKind.WORD, StatKind.LIST)}
        values = _values_under([self.tree["sheet"], self.heading.catalog], keys)
        return [*dict.fromkeys(Word(one) for one in values if is_word(one, ()))]

    @cached_property
    def forms(self) -> dict[str, Any]:
        return forms_of(self, self.stats, self._keys, self._rules_form)


@dataclass(frozen=True, eq=False)
class _GameRulebook(Rulebook):
    game: Any = None

    def __reduce__(self) -> tuple[Any, ...]:
        """No module holds its record of numbers, so it is pickled as part of its game."""
        return getattr, (self.game, "rulebook")


def _read_numbers(written: Any) -> dict[str, Any]:
    numbers = {}
    with Errors() as errors:
        for name, value in named_values(written, "a number", (*_TAKEN, *dir(RulesForm), "rulebook")).items():
            try:
                numbers[name] = _game_number(value)
            except InputError as error:
                errors.add(InputError(error.cause, written.places[name], (name,)))
    return numbers


def _game_number(value: Any) -> Any:
    if is_switch(value):
        return as_flag(value)
    if isinstance(value, list):
        if not (items := read_items(value)) or isinstance(items[0], Word):
            raise InputError(expected("a list of whole numbers", value))
        return tuple(items)
    try:
        number = Fraction(read_number(value)) if isinstance(value, float) else read_number(value)
    except InputError as error:
        is_formula = isinstance(value, str) and "expected" in error.cause
        raise InputError(
            f"{error.cause} Dice and formulas go on the 'sheet'." if is_formula else error.cause
        ) from None
    if PARTS % number.denominator:
        raise InputError(expected("at most three decimals, or a fraction such as 1/3", value))
    return number


def _values_under(node: Any, keys: set[str], is_wanted: bool = False) -> Iterator[Any]:
    if isinstance(node, Map):
        for key, inner in node.items():
            yield from _values_under(inner, keys, name_key(key) in keys)
    elif isinstance(node, list):
        for inner in node:
            yield from _values_under(inner, keys, is_wanted)
    elif is_wanted:
        yield node
