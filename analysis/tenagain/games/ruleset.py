"""What a game declares. Sweeps, claims, studies, traces and reports need nothing else from it."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from tenagain.common.errors import InputError, Place
from tenagain.common.names import name_key, spelling
from tenagain.common.prose import spaced
from tenagain.dice.narrated import Script
from tenagain.engine.setup import Setup
from tenagain.files.catalog import Catalog
from tenagain.files.entry import Entry, is_entry
from tenagain.files.forms import Form, keys_of
from tenagain.files.text import Written
from tenagain.files.tree import Map
from tenagain.games.house.declarations import Rulebook
from tenagain.games.rulings import Ruling, rulings_of


@dataclass(frozen=True)
class Currency:
    """The field that prices are quoted in.

    A plain version of the thing at `path` has only that `field`, and the fields in `keeps`, which
    say how it is used and not how good it is.
    """

    path: str
    field: str
    unit: str
    """Names the axis of a chart of prices."""
    keeps: tuple[str, ...] = ()
    least: int = 0
    most: int = 100
    cap: int | None = None
    """The most that the game allows. The audit of matchups tells of entries that are worth more."""
    also: tuple[str, ...] = ()
    """Fields that take the same number."""
    on_top_of: str = ""
    """The kept field, such as the damage dice, without which a price means nothing."""


class Experiment(Form):
    """The form of an experiment block."""

    reads: ClassVar[tuple[str, ...]] = ()
    """The rulings that its rules can read. Each run counts as reading those that are not `Tracked`."""
    currency: ClassVar[Currency | None] = None
    armor_currency: ClassVar[Currency | None] = None
    has_free_names: ClassVar[bool] = False
    """Whether the user names its paths and metrics, which may then clash with the results' columns."""
    opposing: ClassVar[tuple[str, ...]] = ("target", "against")
    """The keys that belong to the opponent of the attacker or the roller."""

    @classmethod
    def shortcuts(cls, block: Map) -> dict[str, tuple[str, ...]]:
        """Names that a sweep path may start at, with the keys that lead to each."""
        return {}

    @classmethod
    def short_name(cls, block: Map, path: tuple[str, ...]) -> str:
        """A path as people write it, such as one that starts at a combatant."""
        shortcuts = cls.shortcuts(block).items()
        ways = [(name, *path[len(keys) :]) for name, keys in shortcuts if path[: len(keys)] == keys]
        shortest = min([path, *ways], key=len)
        return ".".join(shortest)

    @classmethod
    def route(cls, block: Map, path: tuple[str, ...]) -> tuple[str, ...]:
        """The keys that a sweep path stands for."""
        shortcuts = {name_key(name): keys for name, keys in cls.shortcuts(block).items()}
        return (*shortcuts.get(name_key(path[0]), [spelling(path[0], keys_of(cls))]), *path[1:])

    @classmethod
    def script(cls, turns: list[tuple[Any, Place]], setup: Setup, catalog: Catalog) -> Script:
        """Reads the `turns` of a replay."""
        raise InputError(
            "this experiment has no turns to override. Leave only 'dice'.", turns[0][1], ("replay",)
        )

    def side_of(self, path: tuple[str, ...]) -> int | None:
        """Whose the field is, counted as in `Metric.side`. None for what is everyone's, such as a rule."""
        return None if path[0] in ("rules", "rulings") else int(path[0] in self.opposing)

    def keep_ledger(self) -> None:
        """Asks for the metrics of who did what, where the experiment has them."""

    def rivals(self) -> list[str]:
        """The paths of the two catalog entries that meet, where that is clear."""
        kinds = keys_of(type(self))
        return [key for key, kind in kinds.items() if is_entry(kind)]

    def words(self) -> str:
        """What it asks, for a command that builds it from one line. It ends "Read as …"."""
        return ""

    def surprise(self) -> str:
        """Why a one-line roll is not read like this, unless it names the game."""
        return ""

    @abstractmethod
    def set_up(self, rulings: Any) -> Setup:
        """Checks every bound that the rules rely on: kernels do not. Raises InputError."""


@dataclass(frozen=True)
class GameFile:
    """What a game that is written as a file was read from."""

    tree: Map
    catalog: Catalog
    files: Mapping[Path, Written]
    """This is empty for a shipped game, and for one that stands in the scenario itself."""


@dataclass(frozen=True, eq=False)
class Ruleset:
    name: str
    title: str
    credit: str
    rulings_record: Any
    experiments: Mapping[str, type[Experiment]]
    entries: tuple[type[Entry], ...] = ()
    roll_fields: tuple[str, ...] = ()
    """The keys of the `roll` block that the first word of `tenagain roll` may fill."""
    folder: Path | None = None
    """This is the folder of its entry point, filled in as it is loaded."""
    last_resort: bool = False
    """Whether a line goes to it only if it fits no other game."""
    rulebook: Rulebook | None = None
    """The rulebook declares the game's house rules. Each experiment then has the field `rules`."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """What people call a key, or a key under another, as in `weapon.bonus`. By default, its own words."""
    examples: Mapping[str, str] = field(default_factory=dict)
    """The app shows these in the empty box of a key that takes text.

    `hero` and `foe` name the characters that it picks first.
    """
    game_file: GameFile | None = None
    about: str = ""
    """A few sentences that explain the game and its terms. The index of the reports starts with them."""

    def label(self, key: str, under: str = "") -> str:
        return self.labels.get(f"{under}.{key}") or self.labels.get(key) or spaced(key)

    @property
    def rulings(self) -> dict[str, Ruling]:
        return rulings_of(self.rulings_record)

    @cached_property
    def catalog(self) -> Catalog:
        if self.game_file:
            return self.game_file.catalog
        return Catalog({form.section: form for form in self.entries}, self.folder)
