"""The `feel` study: who did what, how long it lasts, what going first is worth, and when it is decided."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tenagain.common.prose import listing, side_words, spaced
from tenagain.engine.exact.prospects import BANDS, DECIDED
from tenagain.engine.setup import Setup
from tenagain.plots.chart import Chart, choose_chart
from tenagain.results.answers import SweepResults
from tenagain.results.estimate import Summary
from tenagain.results.frames import frame_of
from tenagain.results.grid import Grid
from tenagain.results.text_tables import Table
from tenagain.results.wording import at_point, number, sentence_case, shift, with_margin
from tenagain.runner import Runner
from tenagain.scenario.axes import label_axis
from tenagain.scenario.sweep import Sweep
from tenagain.studies.feel_figures import Figures, measure
from tenagain.studies.searches.candidates import SearchPlan
from tenagain.studies.study import Asked, Basis, Plan, Study, StudyResult
from tenagain.studies.under_good_play import is_a_fight

MOST_POINTS, MOST_TOLD, MOST_STAGES, MOST_NAMED = 12, 2, 12, 6
CHANCES = ("damage", "wasted", "first", "comeback", "upset")
"""These figures are shares. The others count points, rounds, or a day's fights."""
_LEANS = ("#0072B2", "#7FB8D8", "#c9ced4", "#EAAE7F", "#D55E00", "#5B6B7F")
_TITLES = {
    "damage": "share of its side's damage", "wasted": "share of its turns that are wasted",
    "healing": "mean healing done",
    "rounds": "mean number of rounds", "first": "what going first is worth",
    "decided": "{} by which most are decided",
    "comeback": "how often a side below 25% still wins", "upset": "share that end in a comeback",
}  # fmt: skip


class FeelStudy(Study):
    columns = ("figure", "of", "value", "low", "high")
    facts = ()

    where: Any = None

    def plan(self, asked: Asked) -> Plan:
        part, points = asked.part, asked.points()
        if not is_a_fight(part):
            raise asked.refusal(f"a feel study needs a fight or a day, not '{part.template.kind}'.")
        if len(points) > MOST_POINTS:
            cause = f"a feel study takes at most {MOST_POINTS} sweep points, not {len(points):,}."
            raise asked.refusal(f"{cause} Narrow it with 'where'.")
        template = replace(part.template, keeps_ledger=True)
        ledgers = [template.setup(part.sweep.changes(point)).slim() for point in points]
        return _Plan(self.title or f"How the {part.template.kind} feels", part, points, ledgers)


def _are_shares(rows: Any) -> bool:
    return bool(rows["figure"].isin(CHANCES).all())


def _percent(summary: Summary) -> str:
    return f"{summary.value:.0%}" if 0.005 <= summary.value < 0.995 else number(summary.value, True)


def _span(summary: Summary) -> str:
    """Returns a whole number, with the others that noise leaves possible."""
    return f"{summary.value:g}" + (
        f" ({summary.low:g} to {summary.high:g})" if summary.low < summary.high else ""
    )


def _deeds_words(one: Figures, names: list[str]) -> Iterator[str]:
    """The names are those of the first side, and whoever deals the most damage comes first."""
    first, *others = names if len(names) <= MOST_NAMED else (names[0], names[-1])
    if not np.isfinite(one.damage[first].value):
        yield f"no damage is dealt by {side_words(one.sides[0])}"
    elif others:
        shares = [f"{spaced(first)} deals {_percent(one.damage[first])}"]
        shares += [f"{spaced(name)} {_percent(one.damage[name])}" for name in others]
        yield f"of the damage of {side_words(one.sides[0])}, {listing(shares)}"
    if healers := [name for name in names if name in one.healing][:MOST_NAMED]:
        yield listing(f"{spaced(name)} heals {one.healing[name].value:.1f}" for name in healers)
    idlest, *rest = sorted(names, key=lambda name: -np.nan_to_num(one.wasted[name].value))
    close = [spaced(name) for name in rest if one.wasted[name].high >= one.wasted[idlest].low]
    rivals = f", and {listing(close[:MOST_NAMED])} about as many" if close else ", the most" if rest else ""
    yield f"{spaced(idlest)} wastes {_percent(one.wasted[idlest])} of its turns{rivals}"


@dataclass(frozen=True)
class _Plan(SearchPlan):
    ledgers: list[Setup]

    def basis(self) -> Basis:
        return Basis(self.part.points.metrics[self.part.points.lead], self.points)

    @property
    def _is_a_day(self) -> bool:
        return bool(self.ledgers[0].trial.day)

    @property
    def _stage(self) -> str:
        return "fight" if self._is_a_day else "round"

    def run(self, answers: SweepResults, runner: Runner) -> StudyResult:
        found = [
            measure(self.part.points[point], ledger, answers.estimates[point], self.part.settings, runner)
            for point, ledger in zip(self.points, self.ledgers, strict=True)
        ]
        rows = [(point, *row) for point, one in zip(self.points, found, strict=True) for row in one.rows()]
        told = [self._story(point, one) for point, one in zip(self.points[:MOST_TOLD], found, strict=False)]
        told += ["The table has the other cases."] if found[MOST_TOLD:] else []
        charts = [self._deeds(found), self._lengths(found), self._spread(found)]
        is_a_duel = all(len(one.damage) <= 2 for one in found)  # then each deals all of its side's damage
        return StudyResult(
            self.title,
            " ".join(told),
            frame_of(self.part.sweep, [(*row[:-1], *row[-1]) for row in rows], FeelStudy.columns),
            charts=charts[::-1] if is_a_duel else charts,
            shown=[self._table(rows)],
            is_a_share=_are_shares,
        )

    def _story(self, point: int, one: Figures) -> str:
        setting = at_point(self.part.sweep, point).strip() if len(self.points) > 1 else ""
        story = " ".join(f"{sentence_case(sentence)}." for sentence in self._sentences(one))
        return f"{sentence_case(setting)}: {story}" if setting else story

    def _sentences(self, one: Figures) -> Iterator[str]:
        ours, kind = side_words(one.sides[0]), self.part.template.kind
        own = sorted(
            (name for name in one.damage if one.side_of[name] == 0), key=lambda name: -one.damage[name].value
        )
        yield "; ".join(_deeds_words(one, own))
        usual = " to ".join(map(str, dict.fromkeys(one.usual_rounds)))
        yield f"a {kind} lasts {one.rounds.value:.1f} rounds on average, and four in five last {usual}"
        if one.first.low <= 0 <= one.first.high:
            yield f"going first makes no clear difference to the win chance of {ours}"
        else:
            change = f"{abs(100 * one.first.value):.1f} points {'higher' if one.first.value > 0 else 'lower'}"
            yield f"the win chance of {ours} is {change} when that side goes first than when it goes second"
        if max(one.lead, 1 - one.lead) > DECIDED:
            favourite = side_words(one.sides[one.lead < 0.5])
            yield f"it is all but decided before it starts, as the win chance of {favourite} is past 90%"
        else:
            stage = int(one.decided.value)
            yield (
                f"by the end of {self._stage} {stage}, {_percent(one.decided_by(stage))} of {kind}s "
                "are decided, being over or past a 90% chance for one side"
            )
        if np.isnan(one.comeback.value):
            yield f"no side is seen to fall below a 25% chance before the {kind} ends"
        else:
            ours_share, theirs = (number(share, True) for share in one.prospects.came_back.tolist())
            yield (
                f"a side that falls below a 25% chance still wins {_percent(one.comeback)} of the time; "
                f"such a comeback is made by {ours} in {ours_share} of all {kind}s, "
                f"and by {side_words(one.sides[1])} in {theirs}"
            )

    def _table(self, rows: list[tuple[Any, ...]]) -> Table:
        def cells(point: int, figure: str, of: str, summary: Summary) -> list[str]:
            words = with_margin(*summary, figure in CHANCES) if figure != "decided" else _span(summary)
            words = shift(summary, True) if figure == "first" else words
            return [*self.axis_cells(point), _TITLES[figure].format(self._stage), of, words]

        header = [*self.axis_names, "what", "whose", "how much"]
        return Table(self.title, header, [cells(*row) for row in rows], len(header) - 1)

    def _sweep(self, *axes: tuple[str, list[Any]]) -> Sweep:
        sweep = self.part.sweep.only(self.points)
        for name, labels in axes:
            sweep = sweep.times(label_axis(name, labels))
        return sweep

    def _chart(self, grid: Grid, kind: str, title: str) -> Chart:
        """The last two axes of the grid go across and into colours."""
        return choose_chart(grid, kind, len(grid.sweep.axes) - 2, len(grid.sweep.axes) - 1, title)

    def _deeds(self, found: list[Figures]) -> Chart:
        names, missing = [*dict.fromkeys(name for one in found for name in one.damage)], (np.nan,) * 3
        numbers = [
            shares.get(name, missing)
            for one in found
            for name in names
            for shares in (one.damage, one.wasted)
        ]
        sweep = self._sweep(("combatant", names), ("share of", ["its side's damage", "its turns, wasted"]))
        grid = Grid(sweep, np.array(numbers), "share", True, any(one.is_sampled for one in found))
        return self._chart(grid, "bars", "Who deals the damage, and who wastes turns")

    def _lengths(self, found: list[Figures]) -> Chart:
        longest = max(one.longest for one in found)
        numbers = [one.share_lasting(rounds) for one in found for rounds in range(1, longest + 1)]
        sweep = self._sweep(("rounds", [*range(1, longest + 1)]))
        grid = Grid(
            sweep,
            np.array(numbers),
            f"share of {self.part.template.kind}s",
            True,
            any(one.is_sampled for one in found),
        )
        return choose_chart(grid, "lines", len(sweep.axes) - 1, title="How long it lasts")

    def _spread(self, found: list[Figures]) -> Chart:
        last = max(one.all_but_decided for one in found)
        stages = [*range(1, last + 1, -(-last // MOST_STAGES))]
        first, second = map(side_words, found[0].sides)
        labels = [
            f"{first}: over 90%",
            f"{first}: over 75%",
            "open",
            f"{second}: over 75%",
            f"{second}: over 90%",
            "a draw",
        ]
        count = BANDS - (not any(one.bands[-1, -1] >= 0.001 for one in found))
        numbers = [one.share_in(stage, band) for one in found for stage in stages for band in range(count)]
        sweep = self._sweep((f"after {self._stage}", stages), ("win chance", labels[:count]))
        grid = Grid(
            sweep,
            np.array(numbers),
            f"share of {self.part.template.kind}s",
            True,
            any(one.paths for one in found),
        )
        chart = self._chart(grid, "shares", f"Who is likely to win, {self._stage} by {self._stage}")
        paths = min(one.paths for one in found if one.paths) if grid.sampled else 0
        margin = [f"Each share is within {98 / paths**0.5:.0f} points."] if paths else []
        return replace(
            chart,
            colours=_LEANS,
            notes=[f"A {self.part.template.kind} that is over counts for its winner.", *margin],
        )
