"""The `best_build` study: the strongest character for a budget of points."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise, zip_longest
from typing import Any

import pandas as pd

from tenagain.common.errors import InputError
from tenagain.common.names import spelling, unknown
from tenagain.common.prose import listing, spaced
from tenagain.common.values import as_typed, expected
from tenagain.engine.setup import Metric, Setup
from tenagain.files.scalars import as_number
from tenagain.files.tree import Map
from tenagain.files.values import Number, Text
from tenagain.games.house.forms import read_fraction
from tenagain.plots.chart import Chart, choose_chart
from tenagain.results.answers import SweepResults
from tenagain.results.estimate import Estimate
from tenagain.results.pairs import NoisyValue, mean_of, together
from tenagain.results.tactics import tactics_table
from tenagain.results.text_tables import Table
from tenagain.results.wording import step_words
from tenagain.runner import Runner
from tenagain.runner.racing import SEARCH_SEED
from tenagain.scenario.axes import Axis, path_axis, refuse_overlaps
from tenagain.scenario.key_paths import Change, Path
from tenagain.scenario.settings import Method
from tenagain.studies.findings import labelled
from tenagain.studies.rankings.ranking import Ranking
from tenagain.studies.searches.build_story import BuildStory, plain
from tenagain.studies.searches.build_tactics import Style, styles_for
from tenagain.studies.searches.builds import Build, BuildSearch, Space
from tenagain.studies.searches.candidates import SearchPlan
from tenagain.studies.study import Asked, Basis, Goal, MetricStudy, Plan, StudyResult
from tenagain.studies.variants import play_groups, with_trials

MOST_STATS, MOST_BUILDS, MOST_POINTS = 20, 10**12, 20
FEWEST_SHOWN, MOST_SHOWN, MOST_SEARCHED = 10, 40, 6
"""These are counts of the leading builds. The last is for good play, where each gets a search of its own."""


class BestBuildStudy(MetricStudy):
    columns = ("cost", "rank")

    of: Text
    budget: Number
    stats: Any
    costs: Any = None
    goal: Goal | None = None

    @classmethod
    def placeholders(cls, written: Map) -> Iterable[str]:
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
        if self.budget.percent:
            raise asked.refusal(expected("a number of points", asked.written["budget"]), "budget")
        if space.count < 2:
            raise asked.refusal(
                f"a budget of {as_typed(asked.written['budget'])} buys no step of any stat.", "budget"
            )
        metric, goal = self._aim(asked, points, next(iter(stats.values())).steps[0].changes[0].path)
        title = self.title or f"The best build of {spaced(self.of)}"
        plan, blank = _Plan(title, part, points, stats, space, metric, goal), (0,) * len(sizes)
        for place, size in enumerate(sizes):  # a wrong value is refused now, and no build is lost to it
            for step in range(size):
                changes = plan.changes((*blank[:place], step, *blank[place + 1 :]))
                part.template.form(part.sweep.changes(points[0], *changes))
        return plan

    def _aim(self, asked: Asked, points: list[int], path: Path) -> tuple[Metric, Goal]:
        """A combatant goes by its own side's win chance, unless the study says what to go by."""
        metric = asked.metric(points)
        if path[0] == "sides" and not {"metric", "goal"} & self.model_fields_set:
            metric = asked.part.points.metric(f"{path[1]}.win", asked.place("of"), points)
        return metric, asked.goal(self.goal, metric, [path])

    def _costs(self, asked: Asked) -> tuple[Fraction, ...]:
        given = self.costs.spelt_as(self.stats) if isinstance(self.costs, Map) else Map()
        for name in given:
            if spelling(name, self.stats) not in self.stats:
                raise InputError(unknown("stat", name, self.stats), given.places[name])
        otherwise = 1 if self.costs is None or isinstance(self.costs, Map) else self.costs
        return tuple(_cost(given.get(name, otherwise), asked) for name in self.stats)


def _cost(written: Any, asked: Asked) -> Fraction:
    cost = as_number(written)
    if (
        not isinstance(cost, int | float)
        or isinstance(cost, bool)
        or not 0 <= cost == round(cost, 2) < math.inf
    ):
        wanted = "the points that a step costs: 0 or more, with at most two decimals"
        raise asked.refusal(expected(wanted, written), "costs")
    return Fraction(round(100 * cost), 100)


@dataclass(frozen=True)
class _Plan(SearchPlan):
    stats: dict[str, Axis]
    space: Space
    metric: Metric
    goal: Goal
    built: dict[Build, list[Setup]] = field(default_factory=dict)

    def basis(self) -> Basis:
        return Basis(self.metric)

    def changes(self, build: Build) -> list[Change]:
        steps = (axis.steps[step] for axis, step in zip(self.stats.values(), build, strict=True))
        return [change for step in steps for change in step.changes]

    def _setups(self, build: Build) -> list[Setup]:
        if build not in self.built:
            self.built[build] = self.setups(self.changes(build))
        return self.built[build]

    def _styles(self, answers: SweepResults, runner: Runner) -> list[Style]:
        own, part = [answers.estimates[point].play for point in self.points], self.part
        path = next(iter(self.stats.values())).steps[0].changes[0].path
        side = part.template.form(part.sweep.changes(self.points[0])).side_of(path)
        if side is None or not any(own):
            return [own]
        is_ranked = [all(type(step.label) is int for step in axis.steps) for axis in self.stats.values()]
        specialists = map(self._setups, self.space.specialists(is_ranked))
        return styles_for(own, specialists, side, runner, part.settings.seed)

    def _search(self, style: Style, runner: Runner) -> BuildSearch:
        settings, played = self.part.settings, dict[tuple[Build, int], list[Estimate]]()
        method = Method.SAMPLED if self.part.points[0].fighters else settings.method

        def scores(builds: list[Build], trials: int) -> list[NoisyValue]:
            new = {
                one: [*map(Setup.with_tactics_of, self._setups(one), style)]
                for one in builds
                if self._setups(one) and not {(one, trials), (one, 0)} & played.keys()
            }
            rough = with_trials(settings, trials, seed=settings.seed ^ SEARCH_SEED, method=method)
            for build, estimates in play_groups(new, rough, runner).items():
                played[build, max(one.trials for one in estimates)] = estimates
            return [self._score(played.get((one, trials)) or played.get((one, 0))) for one in builds]

        return BuildSearch(self.space, scores, settings.seed)

    def _score(self, estimates: list[Estimate] | None) -> NoisyValue:
        """More is better. A build that the rules refuse has no estimates, and loses to any other."""
        if not estimates:
            return NoisyValue(-1e100)
        return mean_of(together(estimates, self.metric.name)) * self.goal.sign

    def run(self, answers: SweepResults, runner: Runner) -> StudyResult:
        searches = [self._search(style, runner) for style in self._styles(answers, runner)]
        by_style, counts = zip(*(search.leaders() for search in searches), strict=True)
        leaders = [*dict.fromkeys(build for row in zip_longest(*by_style) for build in row if build)]
        running = max(counts)
        if not (allowed := [one for one in leaders if self._setups(one)]):
            changes = self.part.sweep.changes(self.points[0], *self.changes(leaders[0]))
            self.part.template.setup(changes)  # it raises the cause
        own_tactics = any(answers.estimates[point].play for point in self.points)
        most = (
            max(MOST_SEARCHED, 2 * len(searches))
            if own_tactics
            else min(MOST_SHOWN, max(FEWEST_SHOWN, running))
        )
        builds = {self._words(one): one for one in allowed[:most]}
        setups = {name: self._setups(build) for name, build in builds.items()}
        ranking = Ranking(play_groups(setups, self.part.settings, runner), self.metric, self.goal)
        # Among builds that tie, the cheapest leads.
        order = sorted(ranking.order, key=lambda name: (ranking.ranks[name], self.space.cost(builds[name])))
        story = BuildStory(
            self.space,
            stats=[*map(self._stat_words, self.stats)],
            leaders={name: builds[name] for name in order},
            ranking=ranking,
            tried=len({build for search in searches for build in search.tried}),
            refused=sum(not setups for setups in self.built.values()),
            more_may_tie=running > len(order),
            own_tactics=own_tactics,
        )
        return self._result(story)

    def _result(self, story: BuildStory) -> StudyResult:
        ranking, rows, cells = story.ranking, [], []
        for name, build in story.leaders.items():
            labels, rank = [*self._labels(build), plain(self.space.cost(build))], ranking.ranks[name]
            rows.append((*labels, *ranking.summary(name), rank))
            cells.append([*map(as_typed, labels), ranking.score_words(name), str(rank)])
        builds = Table("The leading builds", [*story.stats, "cost", self.metric.words, "rank"], cells, 0)
        cases = (
            ([name, *self.axis_cells(point)], estimate)
            for name in story.leaders
            for point, estimate in zip(self.points, ranking.results[name], strict=True)
        )
        tactics = tactics_table("Their tactics", ["build", *self.axis_names], cases)
        best = {"build": next(iter(story.leaders)), "value": cells[0][-2]}
        return StudyResult(
            self.title,
            " ".join(story.sentences()),
            pd.DataFrame(rows, columns=[*self.stats, "cost", "value", "low", "high", "rank"]),
            charts=[self._chart(story)],
            shown=[builds, tactics] if tactics.rows else [builds],
            warnings=[*story.warnings()],
            facts=best | dict(zip(self.stats, cells[0], strict=False)),
        )

    def _chart(self, story: BuildStory) -> Chart:
        """A bar goes by its build's values, as the stats' names would not fit beside it."""
        names = [*story.leaders][:FEWEST_SHOWN]
        labels = (" / ".join(map(as_typed, self._labels(story.leaders[name]))) for name in names)
        sampled = any(low < high for _, low, high in map(story.ranking.summary, story.leaders))
        grid = story.ranking.grid(labelled("build", labels), names, self.metric.words, sampled)
        chart = choose_chart(grid, "bars", 0, title=self.title)
        return replace(chart, notes=[f"A build is its {' / '.join(story.stats)}."])

    def _labels(self, build: Build) -> list[Any]:
        return [axis.steps[step].label for axis, step in zip(self.stats.values(), build, strict=True)]

    def _stat_words(self, name: str) -> str:
        steps = ["", *self.stats[name].steps[0].changes[0].path[-name.count(".") - 1 :]]
        return " ".join(
            self.part.template.ruleset.label(key, under) for under, key in pairwise(steps) if key != "skills"
        )

    def _words(self, build: Build) -> str:
        return listing(
            f"{self._stat_words(name)} {step_words(axis, step)}"
            for (name, axis), step in zip(self.stats.items(), build, strict=True)
        )
