"""What formulas may read of the sheets, as a table with a row for each kind of fighter or weapon."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, NamedTuple

from tenagain.common.errors import InputError, Place, Steps
from tenagain.common.names import name_key
from tenagain.common.values import Choice
from tenagain.dice.multipliers import PARTS
from tenagain.dice.sets import is_in
from tenagain.engine.house.records import FACTS
from tenagain.files.forms import Form, bounds_of
from tenagain.games.formulas.syntax import Formula
from tenagain.games.house.script_forms import ACTIONS
from tenagain.games.house.sources import Declared, Held, Source

Facts = dict[str, Any]
"""By path, what a formula may read of a sheet: numbers, switches, choices and Words.

A game file's may also have a Word, Items, and an Answer for a formula.
"""


class Word(str):
    """A word on a game file's sheet."""


class Items(tuple[Any, ...]):
    """A list on a game file's sheet, of Words or of whole numbers."""


class Words(NamedTuple):
    """A list of words, which a formula can look in."""

    kind: type[Choice]
    members: int
    """This is a set of them."""

    def has(self, word: str) -> bool:
        return is_in(self.kind.read(word), self.members)


class Answer(NamedTuple):
    """A formula, with where it was written."""

    formula: Formula
    place: Place
    at: Steps


def facts_of(form: Form) -> Facts:
    """Returns the form's own fields that are plain numbers, switches or choices."""
    facts = {}
    for name, info in type(form).model_fields.items():
        key, value = info.alias or name, getattr(form, name)
        if isinstance(value, bool | Choice) or (value is not None and bounds_of(type(form), key)):
            facts[key] = value
    return facts


def under(prefix: str, facts: Facts) -> Facts:
    return {f"{prefix}.{path}": value for path, value in facts.items()}


@dataclass
class SheetRow:
    """A fighter's sheet, or a weapon's."""

    title: str
    read_facts: Callable[[], Facts]
    numbers: Mapping[str, Fraction]
    """The user's own, by path."""
    holders: Sequence[Held] = ()
    """A fighter's are its character, and then all its gear."""
    sources: list[Source] = field(default_factory=list)
    """These are the scenario's rules and its holders'. They are filled in once all sheets are known."""
    weapon: int = 0
    """So is the row of the weapon that a fighter starts with."""

    @cached_property
    def _all_facts(self) -> Facts:
        return self.read_facts()

    @cached_property
    def facts(self) -> Facts:
        return {path: value for path, value in self._all_facts.items() if not isinstance(value, Words)}

    @cached_property
    def lists(self) -> dict[str, Words]:
        return {name_key(path): value for path, value in self._all_facts.items() if isinstance(value, Words)}

    @cached_property
    def values(self) -> dict[str, Any]:
        own = {name_key(path): number for path, number in self.numbers.items()}
        return own | {name_key(path): value for path, value in self.facts.items()}

    @property
    def tactics(self) -> Any:
        return getattr(self.holders[0].sheet, "tactics")  # noqa: B009, as only a character has them

    def answer_to(self, one: Declared) -> Answer | None:
        """Returns when this fighter wants an action, or says yes to a choice."""
        for name, (formula, place) in self.tactics.own.items():
            if name_key(name) == one.key:
                return Answer(formula, place, (self.title, "tactics", name))
        if one.section == ACTIONS:
            return Answer(one.value.when, *one.where("when")) if one.value.when else None
        return Answer(one.value, *one.where())

    def in_order(self, actions: Sequence[Declared], last: Sequence[str]) -> list[Declared]:
        """Those that the tactic `order` names come first. Those whose keys are in `last` come last."""
        order = [*map(name_key, self.tactics.order)]
        actions = sorted(actions, key=lambda one: last.index(one.key) if one.key in last else -1)
        return sorted(actions, key=lambda one: order.index(one.key) if one.key in order else len(order))


class Columns:
    """The numbers of the sheets that formulas read."""

    def __init__(self) -> None:
        self.fighters: list[SheetRow] = []
        self.weapons: list[SheetRow] = []
        self.facts: list[int] = []
        self.words: dict[str, str] = {}
        """A game file's words, by key. Each is held as its place here, counted from 1."""
        self._starts: dict[tuple[int, ...], int] = {}

    def word(self, word: str) -> int:
        self.words.setdefault(name_key(word), word)
        return [*self.words].index(name_key(word)) + 1

    def rows(self, of_weapons: bool) -> list[SheetRow]:
        return self.weapons if of_weapons else self.fighters

    def added(self, numbers: Sequence[int]) -> int:
        """Returns where a column of these numbers starts."""
        if (key := tuple(numbers)) not in self._starts:
            self._starts[key] = self._appended(numbers)
        return self._starts[key]

    def reserved(self) -> int:
        """Returns where a column of zeros starts that nothing else shares, so that it can be patched."""
        return self._appended([0] * len(self.fighters))

    def _appended(self, numbers: Sequence[int]) -> int:
        if len(self.facts) + len(numbers) > FACTS:
            raise InputError(f"the formulas read more numbers of sheets than the limit of {FACTS:,}.")
        self.facts += numbers
        return len(self.facts) - len(numbers)

    def column(self, of_weapons: bool, path: str) -> tuple[int, int]:
        """Returns where it starts, and its denominator. A row that has a formula there gets 0."""
        written = (row.values.get(name_key(path), 0) for row in self.rows(of_weapons))
        values = [
            Fraction(self.word(one) if isinstance(one, Word) else 0 if isinstance(one, Answer) else one)
            for one in written
        ]
        if (below := lcm(*(value.denominator for value in values))) > PARTS:
            raise InputError("the formulas read fractions that are too fine.")
        return self.added([int(value * below) for value in values]), below
