"""House rules as people write them, on a scenario or on an entry."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, PlainValidator, PrivateAttr, create_model, model_validator

from tenagain.common import limits
from tenagain.common.errors import NOWHERE, InputError, Place
from tenagain.common.names import name_key, unknown
from tenagain.common.prose import listing, shortened
from tenagain.common.values import Choice, expected
from tenagain.dice.multipliers import PARTS
from tenagain.engine.house.records import Event, Span
from tenagain.files.entry import Entry
from tenagain.files.forms import Entries, Form
from tenagain.files.scalars import as_flag, split_list
from tenagain.files.tree import Map, place_of
from tenagain.files.values import Amount, Cost, Flag, Whole, between, read_whole
from tenagain.games.formulas.syntax import FormulaField
from tenagain.games.house.declarations import SECTIONS, BookNumber, BookStep, BookTable, Rulebook, Section
from tenagain.games.house.script_forms import ConditionForm, section_fields
from tenagain.games.house.script_syntax import ScriptField

RULES = "rules"
_NOT_A_STEP = "This rule is a plain number. Only a step takes a formula: 'tenagain rules' lists them."


class ClauseForm(Form):
    """A formula alone is its `then`."""

    unweighed = ("uses",)

    then: FormulaField
    when: FormulaField | None = None
    uses: Annotated[Whole, between(0, 1000)] | None = None
    per: Span = Span.FIGHT
    do: ScriptField | None = None

    @classmethod
    def spelt_out(cls, value: Any, catalog: Entries) -> Map:
        is_spelt_out = value is None or isinstance(value, Map)
        fields = super().spelt_out(value, catalog).overlaid() if is_spelt_out else Map()
        if not is_spelt_out or ("then" not in fields and fields.keys() & {"do", "every", "by"}):
            fields.put("then", "value" if is_spelt_out else value, NOWHERE)
        return fields

    @model_validator(mode="after")
    def _counts_something(self) -> Self:
        if "per" in self.model_fields_set and self.uses is None:
            raise InputError("'per' says when 'uses' come back, so it needs 'uses'.", at=("per",))
        return self

    def __str__(self) -> str:
        text = "unchanged" if self.keeps_the_value and self.model_fields_set != {"then"} else f"{self.then}"
        text += f" when {self.when}" if self.when else ""
        times = {1: "once", 2: "twice"}.get(self.uses or 0, f"{self.uses} times")
        text += "" if self.uses is None else f", {times} a {self.per.word}"
        return f"{text}, with a script" if self.do else text

    @property
    def keeps_the_value(self) -> bool:
        return self.then.text == "value"


class Rolled(Choice):
    FIGHT, ROUND = range(2)


class RolledBy(Choice):
    FIGHTER, SIDE = range(2)


class InitiativeForm(ClauseForm):
    every: Rolled = Rolled.FIGHT
    by: RolledBy = RolledBy.FIGHTER

    def __str__(self) -> str:
        how = " every round" if self.every == Rolled.ROUND else ""
        how += " by side" if self.by == RolledBy.SIDE else ""
        return super().__str__() + (f", rolled{how}" if how else "")


class RulesForm(Form):
    """`rules_form` adds a field for each rule of a game."""

    noun = "rule"
    rulebook: ClassVar[Rulebook]
    _written: Any = PrivateAttr(None)

    @model_validator(mode="wrap")
    @classmethod
    def _keep_places(cls, value: Any, handler: Any) -> Any:
        form = handler(value)
        form._written = value
        return form

    def given(self) -> Iterator[tuple[str, Any]]:
        """Yields the numbers, tables and steps that are given, in the rulebook's order."""
        named, values = self.model_fields_set - SECTIONS.keys(), vars(self)
        names = filter(named.__contains__, values) if named else ()
        return ((name, values[name]) for name in names if values[name] is not None)

    def entries(self, section: str) -> Iterable[tuple[str, Any]]:
        """Returns the entries of a section such as `actions`, with None for one that is taken away."""
        entries = getattr(self, section, None) or {}
        if isinstance(entries, Form):
            return [(name, value) for name, value in entries if name in entries.model_fields_set]
        return entries.items()

    def place_of(self, *keys: str | int) -> Place:
        return place_of(self._written, keys, NOWHERE)

    @classmethod
    def laid_over(cls, base: Map, own: Map) -> Map:
        return rules_over(base, own)

    @classmethod
    def unknown_key(cls, key: str) -> str:
        if name_key(key) in map(name_key, cls.rulebook.rules):
            return f"a condition holds steps, actions and triggers, and '{key}' is none of those."
        if name_key(key) in (name_key(event.word) for event in Event):
            return f"'{key}' is a trigger. Put it under 'triggers'."
        if "Did you mean" in (cause := unknown(cls.noun, key, cls.model_fields)):
            return cause
        if cls.rulebook.is_a_file:
            return (
                f"unknown rule '{shortened(key)}'. Here it may be {listing(cls.model_fields, 'or')}. "
                "A stat goes on a character. For a condition to change one, read it in the stat's formula."
            )
        return (
            f"unknown rule '{shortened(key)}'. 'tenagain rules' lists the book's. "
            "To add something new, write it under 'actions', 'conditions' or 'triggers'."
        )


def rules_over(base: Map, own: Map) -> Map:
    """Of two rules with one name, the later wins. A section such as `actions` is changed entry by entry."""
    merged = base.overlaid(own)
    for section in SECTIONS:
        if isinstance(base.get(section), Map) and isinstance(own.get(section), Map):
            merged[section] = base[section].spelt_as(own[section]).overlaid(own[section])
    return merged


def rules_form(rulebook: Rulebook) -> Any:
    def form_of(name: str, fields: dict[str, Any]) -> Any:
        form = create_model(name, __base__=RulesForm, **fields)
        form.rulebook = rulebook
        return form

    book = {name: rule for name, rule in rulebook.rules.items() if not isinstance(rule, Section)}
    fields = {name: (_kind_of(name, rule) | None, None) for name, rule in book.items()}
    steps = {name: fields[name] for name, rule in book.items() if isinstance(rule, BookStep)}
    while_it_lasts = form_of("ConditionRules", steps | section_fields(None, rulebook.is_a_file))
    condition = create_model("Condition", __base__=ConditionForm, rules=(while_it_lasts | None, None))
    return form_of("HouseRules", fields | section_fields(condition, rulebook.is_a_file))


def _kind_of(name: str, rule: BookNumber | BookTable | BookStep) -> Any:
    if name == "initiative":
        return InitiativeForm
    if not isinstance(rule, BookNumber):
        return rule.form if isinstance(rule, BookTable) else ClauseForm
    if isinstance(rule.book, bool):
        return Flag
    if isinstance(rule.book, int):
        return Annotated[Whole, between(*rule.bounds), BeforeValidator(_no_formula)]
    if isinstance(rule.book, Fraction):
        return Annotated[Fraction, PlainValidator(partial(_read_multiplier, rule))]
    return Annotated[tuple[int, ...], PlainValidator(partial(_read_list, rule))]


def _no_formula(value: Any) -> Any:
    if isinstance(value, Map) or (isinstance(value, str) and re.search(r"[^\W\d_]{2}|d[0-9]", value)):
        raise InputError(f"{expected('a number', value)} {_NOT_A_STEP}")
    return value


def read_fraction(value: Any) -> Fraction:
    """Reads a number such as 1.5, 3/2, ×1.5 or 150%."""
    if isinstance(value, str):
        value = re.sub(r"^[x×*]\s*", "", value.strip()).replace("½", "1/2")
        if found := re.fullmatch(r"([0-9]{1,6}) ?/ ?([1-9][0-9]{0,5})", value):
            return Fraction(int(found[1]), int(found[2]))
    return Fraction(Amount.read(value).value).limit_denominator(10**7)


def _read_multiplier(rule: BookNumber, value: Any) -> Fraction:
    fraction, (least, most) = read_fraction(_no_formula(value)), rule.bounds
    if not least <= fraction <= most:
        raise InputError(expected(f"a multiplier from {least} to {most}", value))
    if PARTS % fraction.denominator:
        raise InputError(expected("at most three decimals, or a fraction such as 1/3", value))
    return fraction


def _read_list(rule: BookNumber, value: Any) -> tuple[int, ...]:
    assert isinstance(rule.book, tuple)
    items = split_list(value) if isinstance(value, str) else value
    numbers, (least, most) = [*map(read_whole, items)] if isinstance(items, list) else [], rule.bounds
    fitting = [n for n in numbers if isinstance(n, int) and not isinstance(n, bool) and least <= n <= most]
    if not len(fitting) == len(numbers) == len(rule.book):
        kind = f"{len(rule.book)} whole numbers from {least} to {most}, such as {[*rule.book]}"
        raise InputError(expected(f"a list of {kind}", value))
    if rule.rising and any(later < earlier for earlier, later in pairwise(numbers)):
        raise InputError(f"these numbers must rise from first to last, as in {[*rule.book]}.")
    return tuple(map(int, numbers))


def _read_own_number(value: Any) -> Fraction:
    if isinstance(flag := as_flag(value), bool):
        return Fraction(flag)
    if abs(number := read_fraction(value)) > limits.FORMULA_RESULT:
        raise InputError(f"this is past the limit of {limits.FORMULA_RESULT:,}.")
    return number


class RuledEntry(Entry):
    """A game adds the field `rules`, with its own form."""

    merged = ("numbers",)

    cost: Cost = None
    numbers: dict[str, Annotated[Fraction, PlainValidator(_read_own_number)]] = Field(default_factory=dict)

    def __hash__(self) -> int:
        return hash(self.name)

    @classmethod
    def held_as(cls) -> str:
        """Returns the kind of holder whose rules it may have."""
        return cls.called

    @property
    def house_rules(self) -> RulesForm | None:
        rules: RulesForm | None = getattr(self, RULES)
        return rules

    def weighed(self) -> dict[str, int]:
        own = {f"numbers.{name}": int(number) for name, number in self.numbers.items() if number % 1 == 0}
        return super().weighed() | own

    @model_validator(mode="after")
    def _holds_its_own_kind(self) -> Self:
        for name, _ in self.house_rules.given() if self.house_rules else ():
            assert self.house_rules
            owner = self.house_rules.rulebook.rules[name].owner
            if self.held_as() not in owner.holders:
                places = ["the scenario", *(_with_article(holder) for holder in owner.holders)]
                cause = (
                    f"'{name}' is the {owner.word}'s rule, so it cannot stand on "
                    f"{_with_article(self.called)}."
                )
                raise InputError(f"{cause} Put it on {listing(places, 'or')}.", at=(RULES, name))
        seen = set()
        for name in self.numbers:
            if not re.fullmatch(r"[^\W\d]\w*", name_key(name)) or name_key(name) in seen:
                cause = (
                    f"'{name}' is repeated, or is no name that a formula could read: use letters and digits."
                )
                raise InputError(cause, at=("numbers", name))
            seen.add(name_key(name))
        return self


def _with_article(holder: str) -> str:
    return holder if holder == "armor" else f"{'an' if holder[0] in 'aeiou' else 'a'} {holder}"
