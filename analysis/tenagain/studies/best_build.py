"""The `best_build` study: the strongest character for a budget of points."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from tenagain.engine.house.forms import read_fraction
from tenagain.engine.setup import Metric, Setup
from tenagain.files.errors import InputError
from tenagain.files.names import spelling, unknown
from tenagain.files.tree import Map, as_typed
from tenagain.files.values import Number, Text, expected
from tenagain.prose import counted, listing
from tenagain.results.answers import Answers
from tenagain.results.chart import choose_chart
from tenagain.results.estimate import Estimate
from tenagain.results.grid import Grid
from tenagain.results.pairs import NoisyValue, mean_of, together
from tenagain.results.tactics import plans_of
from tenagain.results.text_tables import Table
from tenagain.results.wording import with_margin
from tenagain.runner import Runner
from tenagain.scenario.axes import Axis, label_axis, path_axis, refuse_overlaps
from tenagain.scenario.model import Part
from tenagain.scenario.settings import Method
from tenagain.scenario.sweep import ONE_POINT
from tenagain.search.builds import Build, BuildSearch, Space
from tenagain.search.racing import SEARCH_SEED
from tenagain.studies.ranking import Ranking
from tenagain.studies.study import Asked, Found, Goal, MetricStudy, Plan

MOST_STATS, MOST_BUILDS, MOST_POINTS = 20, 10**12, 20
FEWEST_SHOWN, MOST_SHOWN, MOST_SEARCHED = 10, 40, 6
"""Of the leading builds. The last is for good play, where each gets a search of its own."""


class BestBuildStudy(MetricStudy):
    columns = ("cost", "rank")

    of: Text
    budget: Number
    stats: Any
    costs: Any = None
    goal: Goal = Goal.HIGHEST

    @classmethod
    def gaps(cls, written: Map) -> Iterable[str]:
        return "build", "value", *written["stats"]

    def plan(self, asked: Asked) -> Plan:
        part, points = asked.part, asked.points()
        if not isinstance(self.stats, Map) or not 1 <= len(self.stats) <= MOST_STATS:
            wanted = f"1 to {MOST_STATS} stats, each with a range or a list, such as {{strength: 1..5}}"
            raise asked.refusal(expected(wanted, self.stats), "stats")
        if len(points) > MOST_POINTS:
            cause = f"a build is judged over at most {MOST_POINTS} sweep points, not {len(points):,}."
            raise asked.refusal(f"{cause} Narrow them with 'where'.")
        stats = {
            name: path_axis(f"{self.of}.{name}", values, self.stats.places[name], part.template)
            for name, values in self.stats.items()
        }
        refuse_overlaps([*part.sweep.axes, *stats.values()])
        sizes, budget = tuple(len(axis.steps) for axis in stats.values()), read_fraction(self.budget.value)
        if math.prod(sizes) > MOST_BUILDS:
            raise asked.refusal(
                f"these stats make {math.prod(sizes):,} builds, past the limit of {MOST_BUILDS:,}.", "stats"
            )
        space = Space(sizes, self._costs(asked), budget)
        if self.budget.percent or budget < 0 or space.count < 2:
            raise asked.refusal(
                f"a budget of {as_typed(asked.written['budget'])} buys no step of any stat.", "budget"
            )
        metric, blank = asked.metric(points), (0,) * len(sizes)
        plan = _Plan(
            self.title or f"The best build of {self.of}", part, points, stats, space, metric, self.goal
        )
        for place, axis in enumerate(
            stats.values()
        ):  # a wrong value is refused now, and no build is lost to it
            for step in range(len(axis.steps)):
                part.template.form(plan.changes((*blank[:place], step, *blank[place + 1 :]), points[0]))
        return plan

    def _costs(self, asked: Asked) -> tuple[Fraction, ...]:
        given = self.costs.spelt_as(self.stats) if isinstance(self.costs, Map) else Map()
        for name in given:
            if spelling(name, self.stats) not in self.stats:
                raise InputError(unknown("stat", name, self.stats), given.places[name])
        otherwise = 1 if self.costs is None or isinstance(self.costs, Map) else self.costs
        try:
            costs = tuple(read_fraction(given.get(name, otherwise)) for name in self.stats)
        except InputError as error:
            raise asked.refusal(error.cause, "costs") from None
        if min(costs) < 0 or any(100 % cost.denominator for cost in costs):
            raise asked.refusal("a cost is at least 0, with at most two decimals.", "costs")
        return costs


@dataclass(frozen=True)
class _Plan(Plan):
    title: str
    part: Part
    points: list[int]
    stats: dict[str, Axis]
    space: Space
    metric: Metric
    goal: Goal
    built: dict[Build, list[Setup]] = field(default_factory=dict)

    def changes(self, build: Build, point: int) -> list[Any]:
        own = (
            one
            for axis, step in zip(self.stats.values(), build, strict=True)
            for one in axis.steps[step].changes
        )
        return self.part.sweep.changes(point, *own)

    def _setups(self, build: Build) -> list[Setup]:
        """One for each point. Empty where the rules refuse the build."""
        if build not in self.built:
            try:
                self.built[build] = [
                    self.part.template.setup(self.changes(build, one)).slim() for one in self.points
                ]
            except InputError:
                self.built[build] = []
        return self.built[build]

    def _search(self, answers: Answers, runner: Runner) -> BuildSearch:
        """Under good play, all builds are tried with the tactics that suit the scenario's own."""
        settings, played = self.part.settings, dict[tuple[Build, int], list[Estimate]]()
        method = Method.SAMPLED if self.part.points[0].fighters else settings.method

        def scores(builds: list[Build], trials: int) -> list[NoisyValue]:
            new = [
                one for one in builds if self._setups(one) and not {(one, trials), (one, 0)} & played.keys()
            ]
            setups = [
                answers.estimates[point].as_played(setup)
                for one in new
                for point, setup in zip(self.points, self._setups(one), strict=True)
            ]
            rough = {
                "trials": trials,
                "precision": None,
                "seed": settings.seed ^ SEARCH_SEED,
                "method": method,
            }
            found = iter(runner.estimate(setups, settings.model_copy(update=rough)))
            for build in new:
                estimates = [next(found) for _ in self.points]
                played[build, max(one.trials for one in estimates)] = estimates
            return [
                mean_of(together(estimates, self.metric.name)) * self.goal.sign
                if estimates
                else NoisyValue(-1e100)
                for estimates in (played.get((one, trials)) or played.get((one, 0)) for one in builds)
            ]

        return BuildSearch(self.space, scores, settings.seed)

    def run(self, answers: Answers, runner: Runner) -> Found:
        search = self._search(answers, runner)
        leaders, running = search.leaders()
        most = (
            MOST_SEARCHED
            if answers.estimates[self.points[0]].play
            else min(MOST_SHOWN, max(FEWEST_SHOWN, running))
        )
        builds = {self._words(one): one for one in [one for one in leaders if self._setups(one)][:most]}
        if not builds:
            self.part.template.setup(self.changes(leaders[0], self.points[0]))  # it raises the cause
        found = iter(
            runner.estimate(
                [one for build in builds.values() for one in self._setups(build)], self.part.settings
            )
        )
        ranking = Ranking(
            {name: [next(found) for _ in self.points] for name in builds}, self.metric, self.goal
        )
        order = sorted(
            ranking.order,
            key=lambda name: (
                ranking.ranks[name],
                -self.goal.sign * round(ranking.scores[name].value, 9),
                self.space.cost(builds[name]),
            ),
        )
        rows = [
            (
                *self._labels(builds[name]),
                _plain(self.space.cost(builds[name])),
                *ranking.summary(name),
                ranking.ranks[name],
            )
            for name in order
        ]
        table = pd.DataFrame(rows, columns=[*self.stats, "cost", "value", "low", "high", "rank"])
        grid = Grid(
            ONE_POINT.times(label_axis("build", order[:FEWEST_SHOWN])),
            table[["value", "low", "high"]].to_numpy()[:FEWEST_SHOWN], self.metric.words, self.metric.percent,
            bool((table["high"] > table["low"]).any()),
        )  # fmt: skip
        cells = [
            [
                *map(as_typed, row[:-4]),
                with_margin(row[-4], row[-3], row[-2], self.metric.percent),
                str(row[-1]),
            ]
            for row in rows
        ]
        shown = [Table("The leading builds", [*self.stats, "cost", self.metric.words, "rank"], cells, 0)]
        plays = ((name, one.play) for name in order for one in ranking.results[name][:1])
        if plans := [[name, *plan] for name, play in plays if play for plan in plans_of(play)]:
            shown.append(
                Table("Their tactics", ["build", "combatant", "to paste", "share of fights"], plans, 3)
            )
        best = {name: builds[name] for name in order if ranking.ranks[name] == 1}
        sentences = self._sentences(
            ranking, best, len(search.tried), bool(plans), running > len(order) == len(best)
        )
        facts = {"build": order[0], "value": cells[0][-2]} | dict(zip(self.stats, cells[0], strict=False))
        return Found(
            self.title,
            " ".join(sentences),
            table,
            [choose_chart(grid, "bars", 0, title=self.title)],
            shown,
            facts=facts,
        )

    def _labels(self, build: Build) -> list[Any]:
        return [axis.steps[step].label for axis, step in zip(self.stats.values(), build, strict=True)]

    def _stat_words(self, name: str) -> str:
        steps = ["", *self.stats[name].steps[0].changes[0].path[-name.count(".") - 1 :]]
        return " ".join(
            self.part.template.ruleset.label(key, under) for under, key in pairwise(steps) if key != "skills"
        )

    def _words(self, build: Build) -> str:
        return listing(
            f"{self._stat_words(name)} {as_typed(label)}"
            for name, label in zip(self.stats, self._labels(build), strict=True)
        )

    def _sentences(
        self, ranking: Ranking, best: dict[str, Build], tried: int, own_tactics: bool, more_tie: bool
    ) -> Iterator[str]:
        first, is_whole = next(iter(best)), tried == self.space.count and not own_tactics
        budget, result = (
            f"{_plain(self.space.budget)} point{'' if self.space.budget == 1 else 's'}",
            with_margin(*ranking.summary(first), self.metric.percent),
        )
        yield (
            f"For {budget}, the best {'build' if is_whole else 'found'} is {first}: the "
            f"{self.metric.words} is {result}."
        )
        if len(best) > 1:
            others = counted(len(best) - 1, "other build ties", "other builds tie")
            yield f"{'At least ' if more_tie else ''}{others} with it."
        # A build that only adds to another of the best has spent its spare points on nothing.
        lean = [
            one
            for one in best.values()
            if not any(other != one and (np.array(other) <= one).all() for other in best.values())
        ]
        if unbought := [
            self._stat_words(name)
            for place, name in enumerate(self.stats)
            if not any(one[place] for one in lean)
        ]:
            yield (
                f"{'It does not need' if len(best) == 1 else 'None of these needs'} any more "
                f"{listing(unbought, 'or')} than the least."
            )
        if tried == self.space.count:
            yield f"All {tried:,} builds that the budget buys were tried."
        else:
            yield f"The search tried {tried:,} of the {self.space.count:,} builds that the budget buys."
        if refused := sum(not setups for setups in self.built.values()):
            yield f"The rules do not allow {refused:,} of them."
        if own_tactics:
            yield f"Only the {len(ranking.order)} leading builds got tactics of their own."
        if len(self.points) > 1:
            yield f"Each result is an average over {len(self.points)} sweep points."


def _plain(number: Fraction) -> int | float:
    return int(number) if number.denominator == 1 else float(number)
