"""How a game lists the options of a tactic for good play, and what a fighter may go by."""

from collections.abc import Mapping
from enum import Enum
from types import MappingProxyType
from typing import Any, NamedTuple


class About(Enum):
    """Whom a formula calls `target`, as the rules ask for a tactic."""

    NOBODY = ""
    """The tactic is settled ahead, so `target` is the first enemy who stands."""
    TARGET = "your target"
    ATTACKER = "the attacker"


class Options(NamedTuple):
    """Each value is as a file writes it, and comes with the words that tell a player to take it."""

    about: About
    advice: Mapping[Any, str]
    """The first is the plain value. Good play may take any of these under a condition."""
    shorthands: Mapping[Any, str] = MappingProxyType({})
    """These have a condition of their own, so they are taken for a whole fight or not at all."""
    is_always_told: bool = False
    """Whether a player needs to hear even the plain value."""


class Amount(NamedTuple):
    """A number of a fighter's state, as in "3 boxes left"."""

    one: str
    many: str
    after: str = ""


class State(NamedTuple):
    """A switch of a fighter's state, as in "is stunned"."""

    words: str
    is_declared: bool = False
    """Whether all declare it at once as a round starts, so that nobody may go by another's."""


TARGETS = Options(
    About.NOBODY,
    {"random": "pick your targets at random"},
    {
        "weakest": "attack the weakest enemy",
        "strongest": "attack the strongest enemy",
    },
    is_always_told=True,
)
ADVANCING = Options(
    About.NOBODY, {True: "close in on the enemy", False: "stand your ground and let the enemy come"}
)
