"""The kinds of value that a form's fields hold."""

import math
import re
from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PlainValidator, StrictBool, StrictInt
from pydantic_core import core_schema

from tenagain.files.errors import InputError
from tenagain.files.tree import as_typed
from tenagain.files.words import listing, name_key, shortened, unknown

_PERCENT = re.compile(r"([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))\s*%")


def expected(what: str, value: Any) -> str:
    """The cause of a wrong type."""
    if value is None:
        return f"expected {what}, but nothing is written here."
    if isinstance(value, str) and "number" in what and re.fullmatch(r"[-+]?\d+", value.strip()):
        return f"expected {what}, not text. Write {value.strip()} without quotes."
    kind = "a mapping" if isinstance(value, dict) else "a list" if isinstance(value, list) else ""
    shown = shortened(as_typed(value))
    return f"expected {what}, not " + (f"{kind}: {shown}." if kind else f"'{shown}'.")


class Choice(IntEnum):
    """One of a few words. Rules see it as an integer, and people type its name."""

    @property
    def word(self) -> str:
        return self.name.lower()

    @classmethod
    def read(cls, value: Any) -> Self:
        if isinstance(value, cls):
            return value
        words = [member.word for member in cls]
        if not isinstance(value, str):
            raise InputError(expected(listing(words, "or"), value))
        for member in cls:
            if name_key(member.word) == name_key(value):
                return member
        raise InputError(unknown("choice", value, words))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(cls.read)


@dataclass(frozen=True)
class Amount:
    """A number, which may have been written as a percentage."""

    value: float
    percent: bool = False

    @classmethod
    def read(cls, value: Any) -> Self:
        if isinstance(value, str) and (found := _PERCENT.fullmatch(value.strip())):
            return cls(float(found[1]) / 100, percent=True)
        if isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value):
            return cls(float(value))
        raise InputError(expected("a number or a percentage", value))


def _text(value: Any) -> str:
    if value is None or isinstance(value, dict | list):
        raise InputError(expected("text (in quotes, if it holds a colon or starts with a bracket)", value))
    return as_typed(value)


def _whole(value: Any) -> Any:
    """1e6 is a whole number too."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def is_none(value: Any) -> bool:
    return value is None or (isinstance(value, str) and name_key(value) == "none")


def given(final: int | None, otherwise: int) -> int:
    return otherwise if final is None else final


def between(least: int, most: int) -> Any:
    return Field(ge=least, le=most)


Text = Annotated[str, PlainValidator(_text)]
Flag = StrictBool
Whole = StrictInt
Large = Annotated[StrictInt, BeforeValidator(_whole)]
Number = Annotated[Amount, PlainValidator(Amount.read)]
