"""The `weights` study: what one more, or one less, of each stat is worth."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from tenagain.common.errors import InputError
from tenagain.common.names import name_key, unknown
from tenagain.common.prose import counted, listing
from tenagain.engine.setup import Metric, Setup
from tenagain.files.values import Text, Whole, between
from tenagain.plots.chart import Chart, choose_chart
from tenagain.results.answers import SweepResults
from tenagain.results.wording import sentence_at, sentence_case, some_of
from tenagain.runner import Runner
from tenagain.scenario.axes import label_axis
from tenagain.scenario.key_paths import Change
from tenagain.scenario.labels import label_at
from tenagain.scenario.sweep import Sweep
from tenagain.studies.differences.paired import Difference, Pair, change_grid, differences, largest_first
from tenagain.studies.findings import MOST_NAMED, Layout
from tenagain.studies.study import MOST_TOLD, Asked, MetricPlan, MetricStudy, Plan, StudyResult
from tenagain.studies.variants import play_each, refuse_too_many, variant

NO_EFFECT = "it changes no number that a rule reads"
LAYOUT = Layout(
    ("stat", "start", "step", "change", "low", "high", "note"),
    ("change", "low", "high"),
    labels=1,
    headings={"start": "now", "step": "changed by", "change": "change in the {metric}"},
)


@dataclass(frozen=True, eq=False)
class _Nudge:
    point: int
    stat: str
    words: str
    """A sentence calls the stat this."""
    start: int | str
    step: int
    variant: Setup | str
    """This is its set-up, or why it is not played."""

    @property
    def refusal(self) -> str:
        return self.variant if isinstance(self.variant, str) and self.variant != NO_EFFECT else ""

    def note(self, difference: Difference) -> str:
        if isinstance(self.variant, str):
            return self.variant
        return "it changed no result" if difference.is_nil else ""


class WeightsStudy(MetricStudy):
    columns = LAYOUT.own

    of: Text = ""
    stats: Any = None
    step: Annotated[Whole, between(1, 1000)] = 1

    def plan(self, asked: Asked) -> Plan:
        points = asked.points()
        metric = asked.metric(points)
        refuse_too_many(asked, 2 * len(points) * len(self._stats(asked, points[0])))
        nudges = [nudge for point in points for nudge in self._nudges(asked, point, metric.name)]
        return _Plan(self.title or f"What each stat is worth in {metric.words}", metric, points, nudges)

    def _nudges(self, asked: Asked, point: int, metric: str) -> Iterator[_Nudge]:
        part, place = asked.part, asked.place("stats")
        for stat, start in self._stats(asked, point).items():
            path = part.template.resolve(stat, place)[0]
            for step in (self.step, -self.step):
                nudged = f"({start}) + {step}" if isinstance(start, str) else start + step
                setup = variant(part, part.sweep.changes(point, Change(path, nudged, place)), metric)
                if isinstance(setup, Setup) and setup.plays_as(part.points[point]):
                    setup = NO_EFFECT
                yield _Nudge(point, stat, label_at(part.template, path).words, start, step, setup)

    def _stats(self, asked: Asked, point: int) -> dict[str, Any]:
        every = asked.part.template.form(asked.part.sweep.changes(point)).weighed()
        every |= self._named_rules(asked, point)
        owners = {
            path.rsplit(".", depth)[0]: None for path in every for depth in range(1, path.count(".") + 1)
        }
        prefix = next((f"{owner}." for owner in owners if name_key(owner) == name_key(self.of)), "")
        if self.of and not prefix:
            raise asked.refusal(
                unknown("character", self.of, (one for one in owners if "." not in one)), "of"
            )
        stats = {
            path: getattr(value, "text", value) for path, value in every.items() if path.startswith(prefix)
        }
        if self.stats is not None:
            known = {name_key(name): path for path in stats for name in (path.removeprefix(prefix), path)}
            chosen = []
            for name, _ in asked.names("stats"):
                if name_key(name) not in known:
                    cause = unknown("stat", name, (path.removeprefix(prefix) for path in stats))
                    hint = "A number that follows from others counts once the scenario gives it."
                    raise asked.refusal(f"{cause} {hint}", "stats")
                chosen.append(known[name_key(name)])
            stats = {path: stats[path] for path in chosen}
        if not stats:
            raise asked.refusal("this study needs stats to weigh, and finds no whole number here.")
        return stats

    def _named_rules(self, asked: Asked, point: int) -> dict[str, Any]:
        """A rule's number is weighed on request, even where the scenario leaves it at the book's."""
        template, found = asked.part.template, {}
        for name, place in asked.names("stats"):
            for written in (name, f"{self.of}.{name}"):
                with suppress(InputError):
                    path = template.resolve(written, place)[0]
                    if (number := template.number_at(path, asked.part.sweep.changes(point))) is not None:
                        found[template.short_name(path)] = number
                    break
        return found


@dataclass(frozen=True)
class _Plan(MetricPlan):
    nudges: list[_Nudge]

    def run(self, answers: SweepResults, runner: Runner) -> StudyResult:
        sweep, found = answers.part.sweep, self._differences(answers, runner)
        rows = [
            (one.point, self.metric.name, one.stat, one.start, one.step, *its.change, one.note(its))
            for one, its in found.items()
        ]
        table = LAYOUT.frame(sweep, rows)
        shown = LAYOUT.shown(self.title, table.assign(stat=[one.words for one in found]), [self.metric])
        sentence = self._sentence(sweep, found)
        return StudyResult(self.title, sentence, table, [_tornado(sweep, found, self.metric)], [shown])

    def _sentence(self, sweep: Sweep, found: dict[_Nudge, Difference]) -> str:
        """Of many cases, the first and the last tend to be a sure win and a sure loss, which say nothing."""
        swings = dict.fromkeys(self.points, 0.0)
        for one, its in found.items():
            swings[one.point] += abs(np.nan_to_num(its.change.value))
        points = self.points if len(self.points) < MOST_TOLD else [max(swings, key=swings.__getitem__)]
        stories = [sentence_at(sweep, one, ". ".join(self._story(one, found))) for one in points]
        if others := len(self.points) - len(points):
            stories.append(f"The stats matter most in that case. The table has the {others:,} others.")
        return " ".join(stories)

    def _differences(self, answers: SweepResults, runner: Runner) -> dict[_Nudge, Difference]:
        setups = {one: one.variant for one in self.nudges if isinstance(one.variant, Setup)}
        played = play_each(setups, answers.part.settings, runner)
        pairs = {one: Pair(answers.estimates[one.point], after, self.metric) for one, after in played.items()}
        nothing, unknown = Difference(self.metric), Difference.unknown(self.metric)
        return {one: unknown if one.refusal else nothing for one in self.nudges} | differences(pairs)

    def _story(self, point: int, found: dict[_Nudge, Difference]) -> Iterator[str]:
        gains = [one for one in self.nudges if one.point == point and one.step > 0]
        step, played = f"+{gains[0].step}", [one for one in gains if not one.refusal]
        if sure := [*largest_first({one: found[one] for one in played if found[one].is_sure()})]:
            worths = (f"{found[one].words} for {one.words}" for one in sure[:MOST_NAMED])
            yield f"{step} changes the {self.metric.words} by {listing(worths)}"
            if others := [one.words for one in sure[MOST_NAMED:]]:
                yield f"It also counts for {some_of(others, MOST_TOLD)}"
            if rest := [found[one].change for one in played if one not in sure]:
                how = "No sure change is seen" if np.any(rest) else "Nothing changes"
                yield f"{how} at {step} for {counted(len(rest), 'other stat')}"
        elif played:
            yield f"{step} makes no sure change to the {self.metric.words} for {_any_of(played)}"
        if refused := [one for one in gains if one.refusal]:
            why = refused[0].refusal if len(refused) == 1 else "the table says why"
            yield f"{step} was not played for {_any_of(refused)}: {why}"


def _any_of(nudges: list[_Nudge]) -> str:
    return some_of([one.words for one in nudges], MOST_NAMED, "or")


def _tornado(sweep: Sweep, found: dict[_Nudge, Difference], metric: Metric) -> Chart:
    """The chart leaves out the stats that change nothing, unless none changes anything."""
    moving = {one.stat for one, its in found.items() if not its.is_nil}
    drawn = [one for one in found if one.stat in moving or not moving]
    words = {one.stat: one.words for one in drawn}
    swing = dict.fromkeys(words, 0.0)
    for one in drawn:
        swing[one.stat] += abs(np.nan_to_num(found[one].change.value))
    order, step = sorted(swing, key=lambda stat: -swing[stat]), drawn[0].step
    stats = label_axis("stat", map(words.__getitem__, order))
    signs = label_axis("change", (f"+{step}", f"−{step}"))
    steps = [[*sweep.points[one.point], order.index(one.stat), one.step < 0] for one in drawn]
    bars = Sweep((*sweep.axes, stats, signs), np.array(steps, np.int64))
    sampled = any(one.change.low < one.change.high for one in found.values())
    grid = change_grid(bars, [found[one].change for one in drawn], metric, sampled)
    title = f"{sentence_case(grid.words)}, by stat"
    chart = choose_chart(grid, "tornado", len(sweep.axes), len(sweep.axes) + 1, title)
    if any(one.refusal for one in drawn):
        return chart.noting("A step that the rules do not allow has no bar and no figure.")
    return chart
