"""The checked points of a sweep, ready to be played."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tenagain.common.errors import MOST_ERRORS, InputError, Place, as_one
from tenagain.common.names import spelling, unknown
from tenagain.common.prose import listing
from tenagain.engine.house.summary import HouseSummary, RuleInForce
from tenagain.engine.notes import Notes, shared_notes
from tenagain.engine.setup import Metric, Setup
from tenagain.games.fight.deeds import is_a_deed
from tenagain.scenario.axes import RESULT_COLUMNS
from tenagain.scenario.settings import RunSettings
from tenagain.scenario.sweep import Sweep
from tenagain.scenario.template import ExperimentTemplate, Impossible, wrong_values
from tenagain.scenario.unused_settings import unused_warnings

MOST_WHOLE = 32
"""Later set-ups are kept slim, so that a sweep takes about as much memory as its table."""
_SHARED = ("trial", "metrics", "notes", "shares", "lead", "house", "formulas", "menu", "drain")


class Points:
    """Building this checks every point, so that nothing is refused once work has begun."""

    def __init__(
        self, template: ExperimentTemplate, sweep: Sweep, settings: RunSettings, method_place: Place
    ) -> None:
        self.template, self.sweep, self.method_place = template, sweep, method_place
        self.kept: list[Setup] = []
        self.houses: dict[HouseSummary, None] = {}
        self._kinds: dict[tuple[Metric, ...], list[int]] = {}
        self._build(len(sweep) - 1)  # the likeliest to pass a limit, which is then refused at once
        shared: dict[tuple[Any, ...], dict[str, Any]] = {}
        alike: dict[str, Any] = {}
        noted: dict[Notes, list[int]] = {}
        for point in range(len(sweep)):
            setup = self._build(point)
            try:
                settings.exact_budget(setup)
            except InputError as error:
                raise InputError(error.cause, method_place, (template.kind,)) from None
            self._kinds.setdefault(setup.metrics, []).append(point)
            noted.setdefault(setup.notes, []).append(point)
            self.houses[setup.house] = None
            if point >= MOST_WHOLE:
                own = {key: getattr(setup, key) for key in _SHARED}
                alike = alike if own == alike else shared.setdefault(tuple(own.values()), own)
                setup = setup.slim(**alike)
            self.kept.append(setup)
        notes = shared_notes([*noted])
        of_all_points = [*sorted(notes.warnings_if_everywhere), *unused_warnings(template, sweep, noted)]
        self.warnings, self.remarks = notes.warning_of(of_all_points).warnings, notes.remarks
        self.metrics = {metric.name: metric for metrics in self._kinds for metric in metrics}
        for axis in sweep.axes:
            if (axis.varied or template.experiment.has_free_names) and axis.name in self.metrics:
                raise InputError(f"an axis cannot be called '{axis.name}': that is a metric.", axis.place)
            if axis.name in RESULT_COLUMNS and template.experiment.has_free_names:
                raise InputError(
                    f"an axis cannot be called '{axis.name}': that is a column of the results.", axis.place
                )

    def __len__(self) -> int:
        return len(self.sweep)

    def __getitem__(self, point: int) -> Setup:
        return self.kept[point]

    def _build(self, point: int) -> Setup:
        try:
            return self.template.setup(self.sweep.changes(point))
        except Impossible as error:
            where = ""
            if self.sweep.axes:
                where = f" This is the sweep point {self.sweep.describe(point)}; 'skip' can leave it out."
            raise as_one(InputError(one.cause + where, one.place, one.at) for one in error.errors) from None
        except InputError as error:
            raise as_one([*error.errors, *self._wrong_steps()]) from None

    def _wrong_steps(self) -> Iterator[InputError]:
        """The errors at the first point of each step of an axis."""
        for steps in self.sweep.points.T:
            for point in np.unique(steps, return_index=True)[1][: 5 * MOST_ERRORS].tolist():
                yield from wrong_values(self.template, self.sweep.changes(point))

    @property
    def house_rules(self) -> list[RuleInForce]:
        """Each once, though its value may differ from point to point."""
        return [*{rule.key: rule for house in self.houses for rule in house.rules}.values()]

    @property
    def lead(self) -> str:
        return self.kept[0].lead or self.kept[0].distribution

    def metric(self, name: str, place: Place, needed_at: Iterable[int] = ()) -> Metric:
        if (name := spelling(name, self.metrics)) not in self.metrics:
            if is_a_deed(name) and self.kept[0].fighters and not self.template.keeps_ledger:
                raise InputError(
                    f"'{name}' is worked out only where the scenario names it. Add it to 'show'.", place
                )
            raise InputError(unknown("metric", name, self.metrics), place)
        having = self.having(name)
        for point in needed_at:
            if not having[point]:
                raise InputError(f"the point {self.sweep.describe(point)} has no metric '{name}'.", place)
        return self.metrics[name]

    def distributed(self, name: str, place: Place) -> str:
        """The proper name of a metric whose distribution is asked for."""
        lead = self.kept[0].distribution
        metric = self.metric(name, place, range(len(self)))
        if metric.percent and metric.name != lead:
            means = (one.name for one in self.metrics.values() if not one.percent)
            raise InputError(
                f"'{metric.name}' has no distribution. Choose from {listing(means, 'or')}.", place
            )
        return metric.name

    def having(self, name: str) -> NDArray[np.bool_]:
        chosen = np.zeros(len(self), bool)
        for metrics, points in self._kinds.items():
            chosen[points] = any(metric.name == name for metric in metrics)
        return chosen
