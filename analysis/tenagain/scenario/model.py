"""A scenario that has been read and checked."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tenagain.common.errors import Place
from tenagain.files.text import Written
from tenagain.files.tree import Map
from tenagain.scenario.claims import Claim
from tenagain.scenario.overlays import Overlay
from tenagain.scenario.own_numbers import refuse_unknown_numbers
from tenagain.scenario.points import Points
from tenagain.scenario.settings import RunSettings
from tenagain.scenario.sweep import Setting, Sweep
from tenagain.scenario.template import ExperimentTemplate

PlacedItems = list[tuple[Any, Place]]


@dataclass(frozen=True)
class Source:
    """What a scenario is read from."""

    tree: Map
    file: Path | None = None
    written: Written = field(default_factory=lambda: Written(""))
    folder: Path = field(default_factory=Path)


@dataclass(frozen=True)
class Options:
    """What is asked from outside the file."""

    run: Map = field(default_factory=Map)
    settings: Sequence[Setting] = ()
    part: str | None = None
    rules: Overlay | None = None
    show: PlacedItems = field(default_factory=list)


@dataclass(frozen=True)
class Replay:
    dice: PlacedItems
    turns: PlacedItems


@dataclass(frozen=True, eq=False)
class Part:
    """One experiment with its sweep. A scenario without `parts` has a single one, with no name."""

    name: str
    title: str
    description: str
    points: Points
    settings: RunSettings
    claims: list[Claim]
    studies: PlacedItems
    plots: PlacedItems
    replay: Replay | None
    place: Place
    warnings: list[str]
    source: Source
    options: Options
    show: Sequence[str] = ()
    """Its table leads with these metrics."""

    @property
    def metric_order(self) -> list[str]:
        return [
            *dict.fromkeys(
                [*(name for name in self.show if name in self.points.metrics), *self.points.metrics]
            )
        ]

    @property
    def template(self) -> ExperimentTemplate:
        return self.points.template

    @property
    def sweep(self) -> Sweep:
        return self.points.sweep

    @property
    def readings(self) -> dict[str, Any]:
        """Every ruling's reading, but for what the sweep's axes change."""
        return self.template.readings_after(self.sweep.fixed)

    @property
    def files(self) -> dict[Path, Written]:
        """Returns the files as they were read. The scenario's own comes first."""
        own = {self.source.file: self.source.written} if self.source.file else {}
        return own | self.template.files

    def varied(self, template: ExperimentTemplate, sweep: Sweep) -> "Part":
        """Returns the part with other points, each of them checked."""
        points = Points(template, sweep, self.settings, self.place)
        refuse_unknown_numbers([points, self.points], self.points)
        return replace(self, points=points)


@dataclass(frozen=True, eq=False, repr=False)
class Question:
    title: str
    description: str
    parts: list[Part]
    source: Source
    options: Options
    warnings: list[str]
    answer: str = ""
    featured: bool = False
    answer_is_outdated: bool = False

    @property
    def has_parts(self) -> bool:
        return "parts" in self.source.tree
