"""The `tactics` study: who gains from playing well, and what each option is worth."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tenagain.engine.fight.menu import Play, Slot
from tenagain.engine.setup import Setup
from tenagain.files.tree import as_typed, from_python
from tenagain.prose import counted, possessive, side_words, spaced
from tenagain.results.answers import Answers
from tenagain.results.chart import choose_chart
from tenagain.results.estimate import Estimate
from tenagain.results.frames import frame_of
from tenagain.results.grid import Grid
from tenagain.results.pairs import NoisyValue, jointly, noisy_value, side_of
from tenagain.results.tactics import plans_of, points_words
from tenagain.results.text_tables import Table, cross_tables
from tenagain.results.wording import number, sentence_at, shift, some_of
from tenagain.runner import Runner
from tenagain.scenario.axes import label_axis
from tenagain.scenario.model import Part
from tenagain.scenario.settings import Method
from tenagain.search.good_play import ROUGH, Reply, changed, pure
from tenagain.studies.study import Asked, Found, Plan, Study, told
from tenagain.studies.under_good_play import is_a_fight, played

MOST_POINTS, OPTION_TRIALS = 50, 32_768
NEVER, ALWAYS, IDLE = "never worth taking", "always worth taking", "changes nothing"
Key = tuple[str, str, str]
"""A combatant, a tactic and its value."""


class TacticsStudy(Study):
    columns = ("combatant", "tactic", "option", "share", "worth", "forced", "note")
    facts = ("neither", "first", "second", "both")

    where: Any = None

    def plan(self, asked: Asked) -> Plan:
        part, points = asked.part, asked.points()
        if not is_a_fight(part):
            raise asked.refusal(
                f"a tactics study needs a fight or a day, and this is a {part.template.kind}."
            )
        if len(points) > MOST_POINTS:
            cause = f"a tactics study takes at most {MOST_POINTS} sweep points, not {len(points):,}."
            raise asked.refusal(f"{cause} Narrow it with 'where'.")
        menu = played(part, points[0], "best").menu
        assert menu
        plays = ["plain", *(from_python({side: "best"}) for side in menu.sides), "best"]
        setups = [[played(part, point, play).slim() for play in plays] for point in points]
        return _Plan(self.title or "Who gains from playing well", points, menu.sides, setups)


@dataclass(frozen=True)
class _Option:
    point: int
    key: Key
    share: float
    worth: NoisyValue
    """What its side loses when it is forbidden."""
    forced: NoisyValue
    """What its side gains when it is imposed."""


@dataclass(frozen=True)
class _Plan(Plan):
    title: str
    points: list[int]
    sides: tuple[str, str]
    setups: list[list[Setup]]
    """For each point: with neither side at its best, the first, the second, and both."""

    def run(self, answers: Answers, runner: Runner) -> Found:
        part, sweep = answers.part, answers.part.sweep
        results = [runner.estimate(four, part.settings) for four in self.setups]
        metric = results[0][0].metric(part.points.lead)
        who = ["neither", f"only {self.sides[0]}", f"only {self.sides[1]}", "both"]
        numbers = np.array([one.summary(metric) for four in results for one in four])
        grid = Grid(
            sweep.only(self.points).times(label_axis("who plays well", who)), numbers, metric.words, True,
            any(one.trials for four in results for one in four),
        )  # fmt: skip
        chart = choose_chart(grid, "bars", x=len(sweep.axes))
        options = [
            option
            for point, setups, four in zip(self.points, self.setups, results, strict=True)
            for option in _options(part, point, setups[-1], four[-1].play, runner)
        ]
        notes = _notes(options)
        rows = [
            (one.point, *one.key, one.share, *one.worth.summary(), one.forced.value, notes.get(one.key, ""))
            for one in options
        ]
        columns = ["combatant", "tactic", "option", "share", "worth", "low", "high", "forced", "note"]
        chances = numbers[:, 0].reshape(-1, 4)
        matrix = pd.DataFrame(chances, pd.Index([*map(sweep.describe, self.points)], name="point"), who)
        facts = dict(
            zip(
                ("neither", "first", "second", "both"), (number(one, True) for one in chances[0]), strict=True
            )
        )
        return Found(
            self.title, " ".join(self._sentences(part, results, chances, notes)),
            frame_of(sweep, rows, columns), [chart],
            [self._found(part, results), self._worths(part, options, notes), *cross_tables(chart)], matrix,
            facts=facts if len(self.points) == 1 else {},
        )  # fmt: skip

    def _labels(self, part: Part, point: int) -> list[str]:
        return [as_typed(part.sweep.label(point, axis)) for axis in range(len(part.sweep.axes))]

    def _found(self, part: Part, results: list[list[Estimate]]) -> Table:
        rows = [
            [
                *self._labels(part, point),
                "both" if len(one.play.menu.choosing) > 1 else "its side alone",
                *plan,
            ]
            for point, four in zip(self.points, results, strict=True)
            for one in four[::-1]
            if one.play
            for plan in plans_of(one.play)
        ]
        header = [
            *(axis.name for axis in part.sweep.axes),
            "who plays well",
            "combatant",
            "to paste",
            "share of fights",
        ]
        return Table("The tactics found", header, rows, len(header) - 1)

    def _worths(self, part: Part, options: list[_Option], notes: dict[Key, str]) -> Table:
        rows = [
            [
                *self._labels(part, one.point), one.key[0], f"{one.key[1]}: {one.key[2]}",
                notes.get(one.key, ""), f"{one.share:.0%}",
                shift(one.worth.summary(), True) if one.share else "",
                "" if one.share == 1 else shift(one.forced.summary(), True),
            ]
            for one in sorted(options, key=lambda one: (one.point, -one.worth.value, -one.forced.value))
        ]  # fmt: skip
        header = [
            *(axis.name for axis in part.sweep.axes),
            "combatant",
            "option",
            "note",
            "played in",
            "worth",
            "if imposed",
        ]
        return Table("What each option is worth when both sides play well", header, rows, len(header) - 3)

    def _sentences(
        self, part: Part, results: list[list[Estimate]], chances: Any, notes: dict[Key, str]
    ) -> Iterator[str]:
        words, (first, second) = part.points.metrics[part.points.lead].words, map(side_words, self.sides)
        stories = []
        for point, four in zip(self.points, chances, strict=True):
            neither, ours, theirs, both = (number(one, True) for one in four)
            story = (
                f"the {words} is {neither} when neither side plays well, {ours} with good play by "
                f"{first} alone, "
                f"{theirs} by {second} alone, and {both} by both"
            )
            stories.append(sentence_at(part.sweep, point, story))
        yield told(stories)
        where = "in this fight" if len(self.points) == 1 else f"in these {counted(len(self.points), 'fight')}"
        for note in (ALWAYS, NEVER):
            if named := [
                _option_words(part, who, tactic, value)
                for (who, tactic, value), its in notes.items()
                if its == note
            ]:
                yield f"{note.capitalize()} {where}: {some_of(named, 4)}."
        if ALWAYS in notes.values() or NEVER in notes.values():
            yield "An option that is always right, or never, is no real choice."
        gain = max(one.play.gain for four in results for one in four if one.play)
        yield (
            f"These tactics are the best found in a fixed menu: no change that was tried could gain "
            f"more than {points_words(max(0.001, gain))}."
        )


def _option_words(part: Part, who: str, tactic: str, value: str) -> str:
    own = f"{possessive(spaced(who))} {part.template.ruleset.label(tactic, 'tactics')}"
    return own if value == "true" else f"“{spaced(value)}” as {own}"


def _includes(slot: Slot, option: int, value: Any) -> bool:
    """Whether an option ever makes this choice, as a formula may."""
    own = slot.options[option].settings[0][1]
    is_formula = isinstance(own, str) and " " in own
    return bool(option and (own == value or (is_formula and (value is True or value in own.split()))))


def _options(part: Part, point: int, setup: Setup, play: Play | None, runner: Runner) -> Iterator[_Option]:
    """The other side keeps its tactics. Whoever is forbidden an option searches again without it."""
    assert play
    arena, versions, found = runner.arena(setup, part.settings.seed), [play.mixes], []
    for position, slot in enumerate(play.menu.slots):
        mix, theirs = play.mixes[slot.side], play.mixes[1 - slot.side]
        values = [option.settings[0][1] for option in slot.options]
        for value in dict.fromkeys(values[1:]):
            family = [(position, n) for n in range(len(values)) if _includes(slot, n, value)]
            share = sum(share for profile, share in mix if (position, profile[position]) in family)
            without, imposed = (
                mix,
                tuple(
                    (
                        profile
                        if values[profile[position]] == value
                        else changed(profile, (position, values.index(value, 1))),
                        its,
                    )
                    for profile, its in mix
                ),
            )
            if share:
                without = pure(
                    Reply(arena, slot.side, theirs, ROUGH, family).from_(changed(mix[0][0], (position, 0)))
                )
            versions += [(one, theirs) if slot.side == 0 else (theirs, one) for one in (without, imposed)]
            found.append(
                ((slot.combatant, slot.tactic, as_typed(value)), round(share, 2), -1 if slot.side else 1)
            )
    trials = min(OPTION_TRIALS, part.settings.most_trials)
    settings = part.settings.model_copy(
        update={"trials": trials, "precision": None, "method": Method.SAMPLED}
    )
    distinct = [*dict.fromkeys(versions)]
    scores = dict(
        zip(distinct, map(_score, runner.estimate([*map(setup.playing, distinct)], settings)), strict=True)
    )
    for (key, share, sign), forbidding, imposing in zip(found, versions[1::2], versions[2::2], strict=True):
        best = scores[play.mixes]
        worth = (best - scores[forbidding]) * sign if share else NoisyValue(0)
        yield _Option(point, key, share, worth, (scores[imposing] - best) * sign)


def _score(estimate: Estimate) -> NoisyValue:
    """The first side's wins, with a draw as half."""
    wins = noisy_value(estimate, estimate.metrics[0].name)
    return (
        wins + noisy_value(estimate, "draw") * 0.5
        if any(one.name == "draw" for one in estimate.metrics)
        else wins
    )


def _notes(options: list[_Option]) -> dict[Key, str]:
    grouped: dict[Key, list[_Option]] = {}
    for option in options:
        grouped.setdefault(option.key, []).append(option)
    risk, notes = jointly(len(options)), {}
    for key, each in sorted(
        grouped.items(), key=lambda one: -max(abs(o.worth.value + o.forced.value) for o in one[1])
    ):
        if all(one.share == 1 and side_of(one.worth.summary(risk)) > 0 for one in each):
            notes[key] = ALWAYS
        elif all(not one.share and one.forced.is_nil for one in each):
            notes[key] = IDLE
        elif all(not one.share and side_of(one.forced.summary(risk)) < 0 for one in each):
            notes[key] = NEVER
    return notes
