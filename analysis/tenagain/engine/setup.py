"""What the engine needs to play one sweep point."""

import math
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache
from typing import Any, NamedTuple, get_args

import numpy as np

from tenagain.dice.tables import Tables
from tenagain.engine.fight.menu import Menu, Mix, Patch, Play, Profile, Versions
from tenagain.engine.formulas.faults import FormulaSource
from tenagain.engine.house.summary import NO_HOUSE_RULES, HouseSummary
from tenagain.engine.notes import NO_NOTES, Notes
from tenagain.engine.records import dtype_of, fields_of, lazy_zeros, pack


class Kind(Enum):
    CHANCE = "chance"
    MEAN = "mean"
    SHARE = "share"


@dataclass(frozen=True)
class Metric:
    """A column of a trial's outcome. `words` fit "the … is 12"; a share is counted `out_of` a total."""

    kind: Kind
    words: str
    name: str = ""
    column: int = 0
    out_of: int = 1
    alarm: str = ""
    """This warning is given when the value is not negligible. The value and the point are put into it."""
    least: float = -math.inf
    """No outcome of a mean is lower than this, so neither is its interval."""
    if_never: str = ""
    """A warning to give when it is 0 at every point."""
    side: int = 0
    """Whom it is about: 0 for the first side, the attacker or the roller, and 1 for their opponent."""
    good: int = 1
    """This is 1 if more of it is good for that side, -1 if less is, and 0 if neither."""
    trend: int = 1
    """This is 1 if it could only rise as an unfinished fight went on, and -1 if it could only fall."""
    fraction_column: int | None = None
    """Where a mean's outcomes are rounded down, this column holds what is rounded away, in `PARTS`."""

    @property
    def percent(self) -> bool:
        return self.kind is not Kind.MEAN


def chance(words: str, good: int = 1) -> Metric:
    """`good` is -1 where the roller or the attacker wants less of it, and 0 where nobody minds."""
    return Metric(Kind.CHANCE, words, good=good)


def mean(words: str, least: float = -math.inf, good: int = 1) -> Metric:
    return Metric(Kind.MEAN, words, least=least, good=good)


@cache
def metrics_of(outcome: Any) -> tuple[Metric, ...]:
    """The metrics of an outcome record, whose fields are annotated with `chance` or `mean`."""
    return tuple(
        replace(marks[0], name=name, column=column)
        for column, (name, (_, marks)) in enumerate(fields_of(outcome).items())
    )


@dataclass(frozen=True)
class Trial:
    """A rule `play(dice, scene, outcome)`, with the record types of its scene and its outcome.

    The outcome starts at zero. Without an outcome type it is a plain row of numbers.
    A trial that changes its scene must put it back as it starts.
    """

    play: Callable[[Any, Any, Any], None]
    scene: Any
    outcome: Any = None
    fight: Any = None
    """The FightRules of a trial that is a whole fight, or a day of them."""
    day: Any = None
    """The DayRules of the latter."""
    has_machine_code: bool = False
    """Whether long runs translate its house's program."""

    @property
    def battle(self) -> Any:
        """Returns the record type of one fight."""
        return get_args(fields_of(self.scene)["battles"][0])[0] if self.day else self.scene


class Gauge(NamedTuple):
    """What a party has left of something at one stage of a day, summed over the days that get there."""

    stage: str
    name: str
    column: int
    full: int
    """This is 0 where it is rolled."""
    reached_by: str
    """The metric that counts those days. Empty for all of them."""


@dataclass(frozen=True, eq=False, slots=True)
class Setup:
    trial: Trial
    scene: Mapping[str, Any]
    tables: Tables
    metrics: tuple[Metric, ...]
    distribution: str
    """The metric whose whole distribution is kept."""
    lead: str = ""
    """The metric that charts show unless told otherwise. By default, that of the distribution."""
    effort: int = 1
    """An upper bound on a trial's work, in attacks. It keeps jobs short."""
    columns: int = 0
    """The length of an outcome that is a plain row."""
    shares: tuple[str, ...] = ()
    """Chances that add up to 1: the ways in which a trial can end."""
    packed: bytes = b""
    """The scene of a slim set-up."""
    fighters: int = 0
    """A fight has this many fighters, and any other trial has 0."""
    never_exact: str = ""
    """Why there is no exact answer, where it is known that none can be had."""
    formulas: tuple[FormulaSource, ...] = ()
    house: HouseSummary = NO_HOUSE_RULES
    menu: Menu | None = None
    """Where a side is still to find its best tactics."""
    mix: Versions = ((1.0, ()),)
    is_perfect: bool = False
    """Whether its patches leave choices open, which only an exact answer can make."""
    drain: tuple[Gauge, ...] = ()
    notes: Notes = NO_NOTES
    has_default_limit: bool = False
    """Whether a fight ends at a round limit that its author did not choose."""

    @property
    def is_quasi_random(self) -> bool:
        """Whether its trials are quasi-random. A fight draws too often to gain from that."""
        return self.trial.fight is None

    def slim(self, **others: Any) -> "Setup":
        """All that a kernel needs, in a few hundred bytes. It cannot be narrated."""
        packed = self.packed or zlib.compress(pack(self.trial.scene, self.scene).tobytes(), 1)
        return replace(self, scene={}, packed=packed, **others) if others or not self.packed else self

    def plays_as(self, other: "Setup") -> bool:
        """Whether the rules see the very same numbers in both."""
        mine, theirs = (setup.identity for setup in (self, other))
        return mine == theirs

    @property
    def identity(self) -> tuple[Any, ...]:
        return self.trial, self.tables.digest, self.slim().packed, self.menu, self.mix

    def playing(self, mixes: Sequence[Mix]) -> "Setup":
        """Returns the set-up with these choices from its menu."""
        assert self.menu
        return replace(self, menu=None, mix=self.menu.patches(mixes))

    def patched(self, patch: Patch) -> "Setup":
        return replace(self, mix=tuple((share, own + patch) for share, own in self.mix))

    def with_tactics_of(self, play: Play | None) -> "Setup":
        """Returns the set-up with the tactics that were found for another version of its fight."""
        return self.playing(play.carried_to(self.menu)) if play and self.menu else self

    def left_open(self, kept: Profile | None = None, side: int | None = None) -> "Setup":
        """Returns the set-up with perfect play by all who choose, but a `side` that has `kept` a plan."""
        assert self.menu
        return replace(self, menu=None, mix=((1.0, self.menu.open_patch(kept, side)),), is_perfect=True)

    def new_scene(self) -> Any:
        """An array of the scene's versions, for a kernel to play on."""
        if self.packed:
            places, numbers = np.frombuffer(zlib.decompress(self.packed), np.int64).reshape(2, -1)
        else:
            places, numbers = pack(self.trial.scene, self.scene)
        memory = lazy_zeros(len(self.mix) * dtype_of(self.trial.scene).itemsize // 8)
        for version, (_, patch) in zip(memory.reshape(len(self.mix), -1), self.mix, strict=True):
            version[places] = numbers
            for place, number in patch:
                version[place] = number
        return np.ndarray(len(self.mix), dtype_of(self.trial.scene), memory)

    @property
    def fights(self) -> int:
        """One trial of a fight or of a day has this many fights."""
        return max(1, len({gauge.stage for gauge in self.drain}) - 1)

    @property
    def width(self) -> int:
        return len(fields_of(self.trial.outcome)) if self.trial.outcome else self.columns

    @property
    def distribution_column(self) -> int:
        metric = self.metric(self.distribution)
        assert metric, "a set-up's distribution is one of its metrics"
        return metric.column

    def metric(self, name: str) -> Metric | None:
        return next((metric for metric in self.metrics if metric.name == name), None)
