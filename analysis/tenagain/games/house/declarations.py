"""How a game names what a house rule may change. Forms, listings and the manual all follow from this."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, Self

from tenagain.dice.multipliers import PARTS, fraction_words
from tenagain.engine.records import fields_of
from tenagain.files.forms import Form
from tenagain.games.formulas.translation import OwnRoll

ARTICLE, BOOK, OURS = "the article", "the core book", "ours"


class Owner(Enum):
    """Whose rule it is, and so which entries may hold it beside the scenario."""

    SCENARIO = "scenario", ()
    ATTACKER = "attacker", ("character", "weapon", "explosive")
    TARGET = "target", ("character", "armor")
    DEFENDER = "target", ("character", "weapon", "armor")
    OWN = "own", ("character", "weapon", "armor")
    HOLDER = "holder", ("character", "weapon", "explosive", "armor")

    def __init__(self, word: str, holders: tuple[str, ...]) -> None:
        self.word, self.holders = word, holders


@dataclass(frozen=True)
class BookNumber:
    """Annotates a record's field. A Fraction makes it a multiplier, a bool a switch, and a tuple a list."""

    book: int | Fraction | tuple[int, ...]
    about: str
    source: str = BOOK
    bounds: tuple[int, int] = (0, 100)
    owner: Owner = Owner.SCENARIO
    rising: bool = False
    """Whether no item of the list may be below the one before."""
    on_a_weapon: str = ""
    """What to add to the warning, when a weapon holds it in vain."""


@dataclass(frozen=True)
class BookTable:
    """One of the book's tables, or a game file's script. The game itself uses what is given for it."""

    form: Any
    about: str
    source: str = BOOK
    owner: Owner = Owner.SCENARIO


@dataclass(frozen=True)
class BookStep:
    owner: Owner
    about: str
    bounds: tuple[int, int]
    knows: Mapping[str, Any] = field(default_factory=dict)
    """The type of each fact that the rule hands over, in order: int, bool, a Choice, or Fraction."""
    stops: bool = False
    """Whether a result below the bounds counts as the lower one, as damage stops at 0."""
    rerolls: bool = False
    """Whether it knows `reroll`. The rule then hands over one more fact, which says what to roll."""


@dataclass(frozen=True)
class Section:
    """A key of `rules` whose entries add something to the game."""

    noun: str
    about: str
    owner: Owner = Owner.HOLDER


SECTIONS = {
    "actions": Section("action", "Things to do with a turn, each with a script"),
    "conditions": Section("condition", "States that last some turns, with rules that hold meanwhile"),
    "triggers": Section("trigger", "Scripts that run when something happens, such as a hit or a fall"),
    "moves": Section("move", "Scripts that other scripts call by name"),
    "choices": Section("choice", "Questions of yes or no that a script asks, each with its plain answer"),
    "team": Section("team number", "Numbers that a side shares, with their first values"),
}


class Steps(IntEnum):
    """A game's steps. Each member is declared with its BookStep, and a rule sees it as a number."""

    step: BookStep

    def __new__(cls, step: BookStep) -> Self:
        member = int.__new__(cls, len(cls.__members__))
        member._value_, member.step = int(member), step
        return member


@cache
def numbers_in(record: Any) -> dict[str, BookNumber]:
    return {name: marks[-1] for name, (_, marks) in fields_of(record).items()}


def words_of(value: Any) -> str:
    """A number's value, as people write it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Form) and type(value).__str__ is Form.__str__:
        return "{" + ", ".join(f"{key}: {words_of(inner)}" for key, inner in value if inner is not None) + "}"
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(str, value))}]"
    return fraction_words(value) if isinstance(value, Fraction) else str(value)


@dataclass(frozen=True, eq=False)
class Rulebook:
    records: tuple[Any, ...]
    """These records hold the rulebook's numbers. The first has those of the whole scenario."""
    steps: type[Steps]
    states: type[IntEnum]
    """What a formula may read of a fighter's state."""
    changeable: tuple[IntEnum, ...]
    """A script may change these states."""
    of_health: tuple[str, ...]
    """Only the verbs `hurt` and `heal` change what these names read."""
    own_rolls: tuple[OwnRoll, ...]
    tables: Mapping[str, BookTable] = field(default_factory=dict)
    yielding: tuple[IntEnum, ...] = ()
    """A saved file may have an own number with the name of one of these states. The number then wins."""
    gear: Mapping[str, str] = field(default_factory=lambda: {"weapon": "weapons", "armor": "armor"})
    """Each piece that a fighter has, by key, with its section of the catalog."""
    is_a_file: bool = False
    """A game file has no attack of its own, and so no verbs. Its scripts change the sheets' numbers."""

    @cached_property
    def rules(self) -> dict[str, BookNumber | BookTable | BookStep | Section]:
        numbers = {name: number for record in self.records for name, number in numbers_in(record).items()}
        steps = {member.name.lower(): member.step for member in self.steps}
        return {**numbers, **self.tables, **steps, **SECTIONS}


def as_held(value: Any) -> Any:
    """Returns the value as a record holds it."""
    if isinstance(value, Fraction):
        return int(value * PARTS)
    return [*value] if isinstance(value, tuple) else value


@cache
def book_numbers(record: Any) -> dict[str, Any]:
    return {name: as_held(number.book) for name, number in numbers_in(record).items()}
