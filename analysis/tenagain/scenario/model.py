"""A scenario that has been read and checked."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tenagain.files.errors import Place
from tenagain.files.tree import Map
from tenagain.scenario.claims import Claim
from tenagain.scenario.points import Points
from tenagain.scenario.settings import RunSettings
from tenagain.scenario.stage import Stage
from tenagain.scenario.sweep import Sweep

Listed = list[tuple[Any, Place]]


@dataclass(frozen=True)
class Replay:
    dice: Listed
    turns: Listed


@dataclass(frozen=True, eq=False)
class Part:
    """One experiment with its sweep. A scenario without `parts` has a single one, with no name."""

    name: str
    title: str
    description: str
    points: Points
    settings: RunSettings
    claims: list[Claim]
    studies: Listed
    plots: Listed
    replay: Replay | None
    place: Place
    doubts: list[str]

    @property
    def stage(self) -> Stage:
        return self.points.stage

    @property
    def sweep(self) -> Sweep:
        return self.points.sweep


@dataclass(frozen=True)
class Source:
    """What a scenario is read from."""

    tree: Map
    file: Path | None = None
    text: str = ""
    folder: Path = field(default_factory=Path)


@dataclass(frozen=True, eq=False, repr=False)
class Scenario:
    """A checked scenario, as `tenagain.load` gives it. Its `title` and `description` are public."""

    title: str
    description: str
    parts: list[Part]
    source: Source
    doubts: list[str]

    @property
    def has_parts(self) -> bool:
        return "parts" in self.source.tree

    def __repr__(self) -> str:
        return f"<Scenario {self.title!r}: {sum(len(part.points) for part in self.parts):,} points>"
