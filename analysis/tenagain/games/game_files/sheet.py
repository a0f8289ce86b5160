"""A game's `sheet` and `numbers`: the kind of value that each key takes, and the forms that read them."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import partial
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field, PlainValidator, PrivateAttr, ValidationInfo, model_validator

from tenagain.common import limits
from tenagain.common.errors import NOWHERE, Errors, InputError, Place
from tenagain.common.names import name_key, spelling, unknown
from tenagain.common.values import as_typed, expected
from tenagain.files.book_tables import is_blank
from tenagain.files.forms import Entries
from tenagain.files.scalars import as_flag, as_number
from tenagain.files.tree import Map
from tenagain.files.values import Flag, as_list, is_none, read_whole
from tenagain.games.formulas.syntax import Formula, read_formula
from tenagain.games.house.forms import RuledEntry, read_fraction
from tenagain.games.house.names import Answer, Facts, Items, Word
from tenagain.games.house.script_syntax import check_name

TAKEN = (
    "name", "source", "from", "count", "arrives", "flees", "tactics", "rules", "numbers",
    "down", "full", "team",
)  # fmt: skip
"""Every game's characters and gear have these."""
_WORDS = re.compile(r"[^\W\d][\w' -]*")
_DICE_OR_NUMBER = re.compile(r"(?i)[0-9].*|[dk]([0-9].*|f)")


class StatKind(Enum):
    NUMBER, SWITCH, WORD, LIST, GEAR = range(5)


class Stat(NamedTuple):
    """One key of a sheet. A NUMBER may also be a formula."""

    key: str
    kind: StatKind
    default: Any
    """That of a piece of gear is its own stats."""
    place: Place
    kind_of_gear: str = ""
    """This is the key of the first piece of its kind, which is most often its own."""


class Percentage(Fraction):
    """A number that was written with %."""


@dataclass(frozen=True)
class _Bounds:
    """`bounds_of` finds these, so that studies and sliders take the key for a number."""

    ge: int = -limits.FORMULA_RESULT
    le: int = limits.FORMULA_RESULT


def is_word(value: Any, numbers: Collection[str]) -> bool:
    """`numbers` has the keys of the game's own."""
    if not isinstance(value, str) or not _WORDS.fullmatch(value) or name_key(value) in numbers:
        return False
    return not any(
        name_key(one) in numbers or _DICE_OR_NUMBER.fullmatch(one) for one in re.split("[ -]", value)
    )


def is_switch(value: Any) -> bool:
    return isinstance(value, bool) or as_typed(value).lower() in ("yes", "no", "on", "off")


def read_number(value: Any) -> int | Fraction:
    whole = read_whole(value)
    number = int(whole) if isinstance(whole, int) and not isinstance(whole, bool) else read_fraction(value)
    if not -limits.FORMULA_RESULT <= number <= limits.FORMULA_RESULT:
        raise InputError(f"this is past the limit of ±{limits.FORMULA_RESULT:,}.")
    return number


def _read_amount(numbers: Collection[str], value: Any) -> int | Fraction | Formula:
    if is_switch(value):
        return int(as_flag(value))
    if isinstance(as_number(value), int | float):
        return read_number(value)
    if is_word(value, numbers):
        raise InputError(
            f"{expected('a number or a formula', value)} A formula reads the sheet as 'me.NAME'."
        )
    if re.fullmatch(r"[0-9]+ ?- ?[0-9]+", (formula := read_formula(value)).text):
        raise InputError(
            f"'{formula}' may be a range or a subtraction. Write dice, such as 1d6 + 1, or one number."
        )
    return Percentage(formula.number) if formula.number and formula.text.endswith("%") else formula


def _read_word(value: Any) -> Word:
    if not isinstance(value, str) or not value.strip() or "," in value:
        raise InputError(expected("one word", value))
    return Word(value.strip())


def read_items(value: Any) -> Items:
    if is_none(value) or (isinstance(value, str) and is_blank(value)):
        return Items()
    written = as_list(value) if isinstance(value, str | list) else [value]
    items = [read_whole(as_number(one)) for one in written if one != ""]
    if all(isinstance(one, str) and _WORDS.fullmatch(one) for one in items):
        return Items(map(Word, items))
    if all(isinstance(one, int) and not isinstance(one, bool) for one in items):
        return Items(map(read_number, items))
    raise InputError(expected("a list of words, or a list of whole numbers", value))


def named_values(written: Any, what: str, taken: Collection[str]) -> Map:
    """Checks the names in a sheet, in a piece of gear, or among the game's numbers."""
    if not isinstance(written, Map):
        raise InputError(expected("a mapping of names to values, such as {hp: 10}", written))
    if len(written) > limits.SHEET_KEYS:
        raise InputError(f"this is past the limit of {limits.SHEET_KEYS} names.")
    seen = set()
    with Errors() as errors:
        for key, place in written.places.items():
            try:
                check_name(re.sub("[ -]", "_", key), what)
                if name_key(key) in map(name_key, taken) or key.startswith(("_", "model_")):
                    raise InputError(f"'{key}' means something already in every game. Choose another name.")
                if name_key(key) in seen:
                    raise InputError("this name is repeated: case, spaces and hyphens do not count.")
                seen.add(name_key(key))
            except InputError as error:
                errors.add(InputError(error.cause, place, (key,)))
    return written


def read_stats(sheet: Any, numbers: Collection[str], is_gear: bool = False) -> tuple[Stat, ...]:
    stats: list[Stat] = []
    with Errors() as errors:
        for key, value in named_values(sheet, "a stat", TAKEN).items():
            try:
                if isinstance(value, Map) and [*value] == ["from"] and not is_gear:
                    stats.append(
                        _first_piece(as_typed(value["from"]), stats)._replace(
                            key=key, place=sheet.places[key]
                        )
                    )
                else:
                    stats.append(
                        Stat(key, *_kind_and_default(value, numbers, is_gear), sheet.places[key], key)
                    )
            except InputError as error:
                for one in error.errors:
                    errors.add(
                        InputError(one.cause, one.place if one.at else sheet.places[key], (key, *one.at))
                    )
    return tuple(stats)


def _first_piece(name: str, earlier: list[Stat]) -> Stat:
    pieces = {stat.key: stat for stat in earlier if stat.kind is StatKind.GEAR}
    if spelling(name, pieces) not in pieces:
        raise InputError(unknown("piece of gear above this one", name, pieces))
    return pieces[spelling(name, pieces)]


def _kind_and_default(value: Any, numbers: Collection[str], is_gear: bool) -> tuple[StatKind, Any]:
    if value is None:
        raise InputError("this needs a default, such as 0, false, a word or [].")
    if isinstance(value, Map):
        if is_gear:
            raise InputError("a piece of gear holds no other gear. Put both on the sheet itself.")
        return StatKind.GEAR, read_stats(value, numbers, is_gear=True)
    if is_switch(value):
        return StatKind.SWITCH, as_flag(value)
    if isinstance(value, list):
        return StatKind.LIST, read_items(value)
    return (
        (StatKind.WORD, Word(value))
        if is_word(value, numbers)
        else (StatKind.NUMBER, _read_amount(numbers, value))
    )


def section_of(gear: str) -> str:
    """Returns the gear's section of the catalog: `weapons` for `weapon`."""
    if name_key(gear) in ("armor", "gear", "equipment") or re.search("[^s]s$", gear):
        return gear
    if gear.endswith("ife"):
        return f"{gear[:-2]}ves"
    if re.search("[^aeiou]y$", gear):
        return f"{gear[:-1]}ies"
    return f"{gear}es" if gear.endswith(("s", "x", "ch", "sh")) else f"{gear}s"


def _attribute(number: int, stat: Stat) -> str:
    """A stat's own name could hide a method. A `cost` takes the place of the one that every entry has."""
    return "cost" if name_key(stat.key) == "cost" else f"stat_{number}"


def stat_fields(stats: tuple[Stat, ...], numbers: Collection[str], gear: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the fields of a form. `gear` has the form of each piece."""
    kinds = {
        StatKind.NUMBER: Annotated[Any, PlainValidator(partial(_read_amount, numbers)), _Bounds()],
        StatKind.SWITCH: Flag,
        StatKind.WORD: Annotated[str, PlainValidator(_read_word)],
        StatKind.LIST: Annotated[Any, PlainValidator(read_items)],
    }
    return {
        _attribute(number, stat): (
            (gear[stat.key], Field(None, alias=stat.key, validate_default=True))
            if stat.kind is StatKind.GEAR
            else (kinds[stat.kind], Field(stat.default, alias=stat.key))
        )
        for number, stat in enumerate(stats)
    }


class SheetForm(RuledEntry):
    """A character or a piece of gear. Each game adds a field for each of its `stats`."""

    stats: ClassVar[tuple[Stat, ...]]
    _places: dict[str, Place] = PrivateAttr(default_factory=dict)

    @model_validator(mode="wrap")
    @classmethod
    def _keep_places(cls, value: Any, handler: Any, info: ValidationInfo) -> Any:
        fields = cls.spelt_out(value, info.context)  # type: ignore[arg-type]
        form = handler(fields)
        form._places = fields.places
        return form

    def values(self) -> Iterator[tuple[Stat, Any]]:
        return ((stat, getattr(self, _attribute(number, stat))) for number, stat in enumerate(self.stats))

    def weighed(self) -> dict[str, Any]:
        return super().weighed() | {
            stat.key: value for stat, value in self.values() if isinstance(value, Formula)
        }

    def gear(self) -> dict[str, "SheetForm"]:
        return {stat.key: value for stat, value in self.values() if stat.kind is StatKind.GEAR}

    def facts(self, *at: str) -> Facts:
        """`at` leads to it, for an error in one of its formulas."""
        facts: Facts = {}
        for stat, value in self.values():
            if stat.kind is StatKind.GEAR:
                facts |= {f"{stat.key}.{path}": inner for path, inner in value.facts(*at, stat.key).items()}
            elif not isinstance(value, Formula):
                facts[stat.key] = value
            elif stat.key in self._places:
                facts[stat.key] = Answer(value, self._places.get(stat.key, NOWHERE), (*at, stat.key))
            else:
                facts[stat.key] = Answer(value, stat.place, ("sheet", *at[1:], stat.key))
        return facts


class GearForm(SheetForm):
    @classmethod
    def held_as(cls) -> str:
        """Its rules are its owner's, as those of armor are."""
        return "armor"

    @classmethod
    def spelt_out(cls, value: Any, catalog: Entries) -> Map:
        is_bare = isinstance(value, str) and is_none(value) and not catalog.has(cls, value)
        return super().spelt_out(None if is_bare else value, catalog)
