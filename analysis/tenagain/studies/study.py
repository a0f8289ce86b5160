"""What every study shares: it is checked before anything runs, and gives a StudyResult."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np

from tenagain.common.errors import InputError, Place
from tenagain.common.prose import listing
from tenagain.common.values import Choice, as_typed
from tenagain.engine.setup import Metric
from tenagain.files.forms import Form
from tenagain.files.tree import Map, items_of
from tenagain.files.values import Amount, Text
from tenagain.plots.chart import Chart
from tenagain.results.answers import SweepResults
from tenagain.results.text_tables import Table
from tenagain.runner import Runner
from tenagain.scenario.claims import in_units_of
from tenagain.scenario.contrast import Contrast, read_contrast
from tenagain.scenario.model import Part
from tenagain.scenario.selection import Selection, find_axis, read_selection

if TYPE_CHECKING:
    import pandas as pd

MOST_TOLD = 4
"""A sentence names this many things, and leaves the rest to the table."""


@dataclass(frozen=True, eq=False)
class StudyResult:
    title: str
    sentence: str
    table: "pd.DataFrame"
    charts: list[Chart]
    shown: list[Table]
    """The table, as people read it."""
    matrix: "pd.DataFrame | None" = None
    gist: str = ""
    """The finding in short, for a page's first screen."""
    uneventful: bool = False
    """Whether its chart would add nothing to a report."""
    warnings: Sequence[str] = ()
    name: str = ""
    facts: Mapping[str, str] = field(default_factory=dict)
    """What the placeholders of a scenario's `answer` may name, beside the columns of a table of one row."""
    brief: int = 1
    """How many of the `shown` tables a terminal or a notebook gets."""
    is_a_share: Callable[["pd.DataFrame"], bool] | None = None
    """Where its table names no metric, this says whether the values of some rows are shares."""
    unfinished: float = 0.0
    """Where the round limit leaves a verdict open that it needs: the share of fights that met it."""
    is_unsettled: bool = False
    """Whether it rests on a search for good play that did not settle."""


class Basis(NamedTuple):
    """A study's numbers come from this metric, at these points of the scenario's own sweep."""

    metric: Metric | None = None
    points: Iterable[int] = ()


@dataclass(frozen=True)
class Plan(ABC):
    """A plan is a study that has been checked, and is ready to run."""

    title: str

    sets_play: ClassVar[bool] = False
    """A study that chooses how the sides play needs no note on plain play."""

    @abstractmethod
    def run(self, answers: SweepResults, runner: Runner) -> StudyResult: ...

    def basis(self) -> Basis:
        """The result is withheld if the round limit could decide this. A study of verdicts has no basis."""
        return Basis()

    @property
    def judges_claims(self) -> bool:
        """Whether it tells how the verdicts fare under other rulings."""
        return False

    @property
    def versions(self) -> list[Part]:
        """Returns the other versions of the part that the study has read."""
        return []


@dataclass(frozen=True)
class MetricPlan(Plan):
    metric: Metric
    points: list[int]
    """The study reads these points of the scenario's own sweep."""

    def basis(self) -> Basis:
        return Basis(self.metric, self.points)


class PinnedAway(Exception):
    """Pinning an axis has left the study nothing to work on."""


class Goal(Choice):
    HIGHEST, LOWEST = range(2)

    @property
    def sign(self) -> int:
        return 1 if self == Goal.HIGHEST else -1


@dataclass(frozen=True)
class Asked:
    """A study as it was written, in its part."""

    written: Map
    part: Part

    def place(self, key: str) -> Place:
        return self.written.places.get(key, self.written.place)

    def refusal(self, cause: str, key: str = "") -> InputError:
        return InputError(cause, self.place(key))

    def lacking(self, cause: str, key: str = "") -> Exception:
        return PinnedAway() if self.part.sweep.pinned else self.refusal(cause, key)

    def names(self, key: str) -> list[tuple[str, Place]]:
        """Returns the names that are listed under a key, with their places."""
        if self.written.get(key) is None:
            return []
        return [(as_typed(name), place) for name, place in items_of(self.written[key], self.place(key))]

    def amount(self, key: str, given: Amount | None, metric: Metric) -> float:
        """Returns a key's number in the metric's units, or 0 if it is left out."""
        return in_units_of(metric, given, self.place(key)) if given else 0.0

    def selection(self, key: str) -> Selection:
        return read_selection(self.part.sweep.axes, self.written.get(key), self.place(key))

    def points(self, *keys: str) -> list[int]:
        """Returns the points that `where` and these other selections pick."""
        chosen = self.part.sweep.selects(*map(self.selection, ("where", *keys)))
        if not chosen.any():
            raise self.lacking("this study selects nothing: 'skip' removes all of its points.")
        return [int(point) for point in np.flatnonzero(chosen)]

    def metric(self, needed_at: Sequence[int] = ()) -> Metric:
        name = as_typed(self.written.get("metric", self.part.points.lead))
        return self.part.points.metric(name, self.place("metric"), needed_at)

    def goal(self, given: Goal | None, metric: Metric, paths: Iterable[tuple[str, ...]]) -> Goal:
        """By default, what is good for the owner of the paths, or else for whoever the metric is about."""
        if given is not None:
            return given
        form = self.part.template.form(self.part.sweep.changes(0))
        owners = {form.side_of(path) for path in paths} - {None}
        good = -metric.good if owners == {1 - metric.side} else metric.good
        return Goal.LOWEST if good < 0 else Goal.HIGHEST

    def axis(self, key: str, likely: Sequence[int], what: str) -> int:
        """The axis named under `key`, or else the only likely one."""
        axes = self.part.sweep.axes
        if key in self.written:
            return find_axis(axes, as_typed(self.written[key]), self.place(key))
        if len(likely) != 1:
            choices = listing((axes[axis].name for axis in likely), "or")
            hint = f"Choose from {choices}." if likely else "This scenario sweeps no such axis."
            raise self.refusal(f"this study needs '{key}': {what}. {hint}")
        return likely[0]


class Study(Form):
    columns: ClassVar[tuple[str, ...]] = ()
    """These columns of its table follow the axes."""
    facts: ClassVar[tuple[str, ...]] = ("low", "high")

    kind: Text
    title: Text = ""
    name: Text = ""

    @classmethod
    def placeholders(cls, written: Map) -> Iterable[str]:
        """What an `answer` may take from it, beside its own `columns`."""
        return cls.facts

    @abstractmethod
    def plan(self, asked: Asked) -> Plan:
        """Raises InputError if the study does not fit."""


class MetricStudy(Study):
    metric: Text = ""
    where: Any = None


class ContrastStudy(MetricStudy):
    of: Any = None
    against: Any = None

    def contrast(self, asked: Asked, metric: Metric) -> Contrast:
        if self.of is None or self.against is None:
            raise asked.refusal(
                "this study needs 'of' and 'against': two values of a swept axis, as in "
                "of: {AXIS: one}, against: {AXIS: other}."
            )
        keys, points = ("of", "against"), asked.part.points
        contrast = read_contrast(asked.written, keys, points, asked.selection("where"), metric.name)
        if not contrast.pairs:
            raise asked.lacking("this study selects nothing: no point has both options.")
        return contrast
