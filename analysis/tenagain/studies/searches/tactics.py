"""The `tactics` study: who gains from playing well, and what each option is worth."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tenagain.common.prose import counted, listing, side_words, spaced
from tenagain.common.values import as_typed
from tenagain.engine.setup import Setup
from tenagain.files.tree import from_python
from tenagain.plots.chart import choose_chart, cross_tables
from tenagain.results.answers import SweepResults
from tenagain.results.estimate import Estimate
from tenagain.results.frames import frame_of
from tenagain.results.pairs import gap, side_of
from tenagain.results.tactics import loss_words, tactics_table
from tenagain.results.text_tables import Table
from tenagain.results.wording import number, sentence_at, sentence_case, shift
from tenagain.runner import Runner
from tenagain.studies.findings import Row, grid_of, labelled, told
from tenagain.studies.searches.candidates import SearchPlan
from tenagain.studies.searches.option_worth import ALWAYS, NEVER, TIMED, Key, Worth, notes_on, worths_at
from tenagain.studies.study import MOST_TOLD, Asked, Plan, Study, StudyResult
from tenagain.studies.under_good_play import is_a_fight, played

MOST_POINTS = 50
COLUMNS = ("combatant", "tactic", "option", "share", "worth", "low", "high", "imposed", "note")


class TacticsStudy(Study):
    columns = ("combatant", "tactic", "option", "share", "worth", "imposed", "note")
    facts = ("neither", "first", "second", "both")

    where: Any = None

    def plan(self, asked: Asked) -> Plan:
        part, points = asked.part, asked.points()
        if not is_a_fight(part):
            raise asked.refusal(f"a tactics study needs a fight or a day, not '{part.template.kind}'.")
        if len(points) > MOST_POINTS:
            cause = f"a tactics study takes at most {MOST_POINTS} sweep points, not {len(points):,}."
            raise asked.refusal(f"{cause} Narrow it with 'where'.")
        menu = played(part, points[0], "best").menu
        assert menu
        plays = ["plain", *(from_python({side: "best"}) for side in menu.sides), "best"]
        setups = [[played(part, point, play).slim() for play in plays] for point in points]
        return _Plan(self.title or "Who gains from playing well", part, points, menu.sides, setups)


def _row(one: Worth, notes: dict[Key, str]) -> Row:
    numbers = [*one.lost.summary(), one.imposed.value] if one.is_known else [np.nan] * 4
    return one.point, *one.key[:2], as_typed(one.key.value), one.share, *numbers, notes.get(one.key, "")


@dataclass(frozen=True)
class _Plan(SearchPlan):
    """The plan has no basis: one option that drags the fight out is no reason to withhold the others."""

    sides: tuple[str, str]
    ways: list[list[Setup]]
    """Each point has four: with neither side at its best, the first, the second, and both."""

    sets_play = True

    @property
    def _who(self) -> list[str]:
        return ["neither", *(f"only {side_words(side)}" for side in self.sides), "both"]

    def run(self, answers: SweepResults, runner: Runner) -> StudyResult:
        sweep, settings = self.part.sweep, self.part.settings
        results = [runner.estimate(four, settings) for four in self.ways]
        metric = results[0][0].metrics[0]
        every = [one for four in results for one in four]
        grid = grid_of(labelled("who plays well", self._who, sweep.only(self.points)), every, metric)
        chart = choose_chart(grid, "bars", x=len(sweep.axes))
        worths: list[Worth] = []
        for point, setups, four in zip(self.points, self.ways, results, strict=True):
            worths += worths_at(point, setups[-1], [one.play for one in four if one.play], settings, runner)
        worths.sort(key=lambda one: (one.point, -one.share, -one.lost.value, -one.imposed.value))
        notes = notes_on(worths)
        chances = grid.numbers[:, 0].reshape(-1, 4)
        matrix = pd.DataFrame(chances, pd.Index([*map(sweep.describe, self.points)], name="point"), self._who)
        facts = {
            name: " to ".join(dict.fromkeys(number(end, True) for end in (column.min(), column.max())))
            for name, column in zip(TacticsStudy.facts, chances.T, strict=True)
        }
        return StudyResult(
            self.title,
            " ".join(self._sentences(results, worths, notes)),
            frame_of(sweep, [_row(one, notes) for one in worths], COLUMNS),
            charts=[chart],
            shown=[self._found(results), self._worths(worths, notes), *cross_tables(chart)],
            matrix=matrix,
            facts=facts,
            brief=2,
            unfinished=max((one.unfinished for one in every if one.is_decided_by_time(metric)), default=0.0),
        )

    def _found(self, results: list[list[Estimate]]) -> Table:
        cases = (
            ([*self.axis_cells(point), who], one)
            for point, four in zip(self.points, results, strict=True)
            for who, one in zip(self._who, four, strict=True)
        )
        return tactics_table("The tactics found", [*self.axis_names, "who plays well"], cases)

    def _worths(self, worths: list[Worth], notes: dict[Key, str]) -> Table:
        def row(one: Worth) -> list[str]:
            lost = shift((one.lost * -1).summary(), True) if one.share and one.is_known else ""
            imposed = shift(one.imposed.summary(), True) if one.imposed.one_trial else ""
            option = f"{one.key.tactic}: {as_typed(one.key.value)}"
            return [one.key.combatant, option, notes.get(one.key, ""), f"{one.share:.0%}", lost, imposed]

        title = "What each option does for its side's win chance, when both sides play well"
        header = [*self.axis_names, "combatant", "option", "note", "played in", "if forbidden", "if imposed"]
        return Table(
            title, header, [self.axis_cells(one.point) + row(one) for one in worths], len(header) - 3
        )

    def _story(self, point: int, four: list[Estimate]) -> str:
        metric, (first, second) = four[0].metrics[0], map(side_words, self.sides)
        neither, ours, theirs, both = (number(one.value(metric), True) for one in four)
        story = (
            f"the {metric.words} is {neither} when neither side plays well, {ours} with good play by "
            f"{first} alone, {theirs} with good play by {second} alone, and {both} when both play well"
        )
        if lean := side_of(gap(four[-1], four[0], metric.name).summary()):
            story += f", so good play favours {first if lean > 0 else second}"
        return sentence_at(self.part.sweep, point, story)

    def _sentences(
        self, results: list[list[Estimate]], worths: list[Worth], notes: dict[Key, str]
    ) -> Iterator[str]:
        yield told([*map(self._story, self.points, results)])
        kind = self.part.template.kind
        where = f"in this {kind}" if len(self.points) == 1 else f"in these {counted(len(self.points), kind)}"
        for note in (TIMED, ALWAYS, NEVER):
            noted = (key for key, its in notes.items() if its == note)
            # To go without something is the other side of taking it, so only the latter is told.
            if keys := [
                key for key in noted if key.value is not False or key._replace(value=True) not in notes
            ]:
                yield f"{sentence_case(note)} {where}: {self._options_words(keys)}."
        if ALWAYS in notes.values() or NEVER in notes.values():
            yield "Each of those was also tried under conditions, such as in the first rounds or when hurt."
        if losses := loss_words(one.play for four in results for one in four):
            yield losses

    def _options_words(self, keys: list[Key]) -> str:
        """Returns words such as "for bandits, aim (arm or leg) and feint".

        Combatants with the same ones go together.
        """
        values: dict[str, dict[str, list[str]]] = {}
        for who, tactic, value in sorted(keys, key=lambda key: (*key[:2], as_typed(key.value))):
            label = self.part.template.ruleset.label(tactic, "tactics")
            own = values.setdefault(who, {}).setdefault(
                f"going without {label}" if value is False else label, []
            )
            own += [] if isinstance(value, bool) else [spaced(as_typed(value))]
        alike: dict[str, list[str]] = {}
        for who, tactics in values.items():
            words = listing(
                f"{name} ({listing(own, 'or')})" if own else name for name, own in tactics.items()
            )
            alike.setdefault(words, []).append(spaced(who))
        groups = [f"for {listing(names)}, {words}" for words, names in alike.items()]
        return "; ".join([*groups[:MOST_TOLD], *(["the table has more"] if groups[MOST_TOLD:] else [])])
