"""The `price` study: the plain bonus that would give the same result as a weapon does."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from tenagain.engine.ruleset import Currency
from tenagain.engine.setup import Metric
from tenagain.files.errors import InputError
from tenagain.files.tree import Map, as_typed
from tenagain.files.values import Text
from tenagain.files.words import counted
from tenagain.results.answers import Answers, axis_columns
from tenagain.results.grid import Grid
from tenagain.results.wording import at_point, point_words
from tenagain.runner import Runner
from tenagain.scenario.model import Part
from tenagain.scenario.paths import Path, keys_under
from tenagain.scenario.selection import read_selection
from tenagain.studies.ladder import Ladder, Price
from tenagain.studies.study import Finding, Study

MOST_TOLD = 3


class PriceStudy(Study):
    metric: Text = ""
    of: Any = None
    path: Text = ""

    def plan(self, written: Map, part: Part) -> "PricePlan | None":
        currency, place = part.stage.experiment.currency, written.place
        if currency is None:
            raise InputError(
                f"a price study needs a weapon to price, and a {part.stage.kind} has none.", place
            )
        if not (self.path or currency.path):
            raise InputError("this price study needs 'path': which weapon to price, as NAME.weapon.", place)
        path, kind = part.stage.resolve(self.path or currency.path, written.places.get("path", place))
        if currency.field not in keys_under(kind):
            raise InputError(f"'{self.path}' has no '{currency.field}' to quote a price in.", place)
        for axis in part.sweep.axes:
            if axis.name in ("price", "note"):
                raise InputError(
                    f"rename the axis '{axis.name}': a price study has such a column.", axis.place
                )
        selection = read_selection(part.sweep.axes, self.of, written.places.get("of", place))
        points = np.flatnonzero(part.sweep.selects(selection)).tolist()
        if not points and not part.sweep.pinned:
            raise InputError("this study selects nothing: 'skip' removes all of its points.", place)
        metric = part.points.metric(
            self.metric or part.points.lead, written.places.get("metric", place), points
        )
        title = self.title or f"Price by {metric.words}"
        return PricePlan(title, metric, points, path, currency) if points else None


@dataclass(frozen=True)
class PricePlan:
    title: str
    metric: Metric
    points: list[int]
    path: Path
    currency: Currency

    def run(self, answers: Answers, runner: Runner) -> Finding:
        sweep, name = answers.part.sweep, self.metric.name
        results = answers.grid(name)
        ladders = self._ladders(answers.part, results)
        distinct = [*{id(ladder): ladder for ladder in ladders}.values()]
        while wanted := [(ladder, *rung) for ladder in distinct for rung in ladder.next_rungs(name).items()]:
            estimates = runner.estimate([setup for *_, setup in wanted], answers.part.settings)
            for (ladder, bonus, _), estimate in zip(wanted, estimates, strict=True):
                ladder.rungs[bonus] = estimate.summary(estimate.metric(name))
        prices = [
            ladder.price(tuple(results.numbers[point]))
            for ladder, point in zip(ladders, self.points, strict=True)
        ]
        numbers = np.array([(price.value, price.low, price.high) for price in prices])
        table = pd.DataFrame(
            {
                **axis_columns(sweep, self.points),
                "metric": [name] * len(prices),
                **dict(zip(("price", "low", "high"), numbers.T, strict=True)),
                "note": [price.note for price in prices],
            }
        )
        chosen = replace(sweep, points=sweep.points[self.points])
        grid = Grid(chosen, numbers, f"worth in {self.currency.unit}", False, results.sampled)
        return Finding("price", self.title, self._sentence(grid, prices), table, grid)

    def _own_axes(self, grid: Grid) -> list[int]:
        """The axes that change nothing but the weapon."""
        return [
            position
            for position, axis in enumerate(grid.sweep.axes)
            if all(path[: len(self.path)] == self.path for path in axis.paths)
        ]

    def _ladders(self, part: Part, results: Grid) -> list[Ladder]:
        """One for each point. Points that differ only in their weapon share theirs."""
        situations = np.delete(part.sweep.points, self._own_axes(results), axis=1)
        shared: dict[tuple[bytes, str], Ladder] = {}
        ladders = []
        for point in self.points:
            changes = part.sweep.changes(point)
            fields = part.stage.fields_at(self.path, changes)
            plain = fields.only(self.currency.keeps)
            fresh = Ladder(part.stage, changes, self.path, plain, self.currency)
            ladder = shared.setdefault((situations[point].tobytes(), as_typed(plain)), fresh)
            ladder.goods.append(tuple(results.numbers[point]))
            ladder.reach = max(ladder.reach, fields.get(self.currency.field, 0))
            ladders.append(ladder)
        return ladders

    def _sentence(self, grid: Grid, prices: list[Price]) -> str:
        own = self._own_axes(grid)
        others = [axis for axis in grid.moving if axis not in own]
        goods: dict[bytes, list[int]] = defaultdict(list)
        for point, price in enumerate(prices):
            if not math.isnan(price.value):
                goods[grid.sweep.points[point, own].tobytes()].append(point)
        ranked = sorted(goods.values(), key=lambda points: -max(prices[point].value for point in points))
        told = []
        for points in ranked[:MOST_TOLD]:
            least, *_, most = sorted(points * 2, key=lambda point: prices[point].value)
            subject = _subject(grid, most, own)
            ends = [_quoted(prices[point]) + at_point(grid.sweep, point, others) for point in (least, most)]
            if len(points) == 1:
                told.append(f"{subject} is {ends[0]}")
            elif len({_quoted(prices[point]) for point in points}) == 1:
                told.append(f"{subject} is {_quoted(prices[most])} in {len(points)} cases")
            else:
                told.append(f"{subject} runs from {ends[0]} to {ends[1]}")
        still = at_point(grid.sweep, 0, (axis for axis in grid.still if axis not in own))
        sentences = [f"By {self.metric.words}{still}, {'; '.join(told)}."] if told else []
        if len(ranked) > MOST_TOLD:
            sentences.append(f"These are the dearest of {len(ranked)}.")
        notes = [price.note for price in prices if price.note]
        for note in dict.fromkeys(notes):
            sentences.append(f"No price in {counted(notes.count(note), 'case')}: {note}.")
        return " ".join(sentences)


def _subject(grid: Grid, point: int, own: list[int]) -> str:
    """A label names a weapon by itself. Numbers need their axes."""
    labels = [grid.sweep.axes[axis].steps[grid.sweep.points[point, axis]].label for axis in own]
    if len(labels) == 1 and isinstance(labels[0], str):
        return f"“{labels[0]}”"
    return f"the weapon with {point_words(grid.sweep, point, own)}" if own else "the weapon"


def _quoted(price: Price) -> str:
    interval = f" ({price.low:+.2f} to {price.high:+.2f})" if price.high - price.low > 1e-6 else ""
    return f"a plain {price.value * (1 + 1e-11):+.1f}{interval}"
