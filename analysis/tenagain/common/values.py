"""Values as their authors typed them, and choices among a few words."""

from enum import IntEnum
from functools import cache
from typing import Any, Self

from pydantic_core import core_schema

from tenagain.common.errors import InputError
from tenagain.common.names import name_key, unknown
from tenagain.common.prose import listing, shortened


class Typed:
    """A number that remembers how it was written, such as +3."""

    typed: str


def as_typed(value: Any) -> str:
    """A value as its author wrote it, on one line."""
    if isinstance(value, Typed):
        return value.typed
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {as_typed(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_typed, value)) + "]"
    return "null" if value is None else str(value)


def expected(what: str, value: Any) -> str:
    """The cause of a wrong type."""
    if value is None:
        return f"expected {what}, but nothing is written here."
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
        if isinstance(value, str) and name_key(value) in _by_key(cls):
            return cls(_by_key(cls)[name_key(value)])
        words = [member.word for member in cls]
        if not isinstance(value, str):
            raise InputError(expected(listing(words, "or"), value))
        raise InputError(unknown("choice", value, words))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(cls.read)


@cache
def _by_key(choice: type[Choice]) -> dict[str, Choice]:
    return {name_key(member.word): member for member in choice}
