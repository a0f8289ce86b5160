"""Answering a document on a thread of its own: roughly at once, and then in full."""

import json
import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tenagain.api.answering import Depth, PartResults, ScenarioResults, answer, rough_estimates
from tenagain.api.checking import CheckedScenario, prepare
from tenagain.api.controls import Control
from tenagain.api.offering import Offering, Positions, changes_of, restarted
from tenagain.api.story import Told, tell_trial
from tenagain.api.view import AnswerView, PartView
from tenagain.api.written_answer import WrittenAnswer
from tenagain.app.display import Display, Drawn, display_of, drawing, first_request, with_studies
from tenagain.app.document import Document, value_at, with_value
from tenagain.app.editing import with_fields
from tenagain.app.edits import checked, edited
from tenagain.app.good_play import played_cases
from tenagain.app.house_rules import varies_house_rules, with_comparison, without_house_rules
from tenagain.app.sharing import shared
from tenagain.app.stranded import Stranded, stranded_in
from tenagain.app.uploads import Upload, read_upload
from tenagain.app.wizards import wizard_of
from tenagain.common.errors import InputError
from tenagain.engine.fight.menu import Play
from tenagain.engine.waiting import Halted, activity, calling_now_and_then, checkpoint, halting_when
from tenagain.files.scalars import as_flag
from tenagain.files.text import confined_to
from tenagain.report.documents import lone_report
from tenagain.results.answers import SweepResults
from tenagain.results.estimate import Estimate
from tenagain.runner import Runner
from tenagain.runner.executors import open_runner
from tenagain.runner.progress import Agenda
from tenagain.scenario.keys import OUTDATED
from tenagain.scenario.model import Options, Part
from tenagain.studies.verdicts import judge

ROUGH_TRIALS, LEAST_TRIALS = 2048, 256
"""A first guess has the first number of trials in all, and at least the second for each point."""
HEAD_START_SECONDS = 0.04
"""The first answer gets this long to reach the page, before more work competes for Python's lock."""
MOST_PLAYS = 200
_plays: dict[tuple[object, ...], Play] = {}


def _found_before() -> dict[tuple[object, ...], Play]:
    """A story, or a slider that moves back, then needs no second search for good play."""
    global _plays
    _plays = _plays if len(_plays) < MOST_PLAYS else {}
    return _plays


def logged_bug(error: Exception) -> str:
    logging.getLogger("tenagain").error("The app met a bug.", exc_info=error)
    return f"tenagain itself failed here, which is a bug. Your question is not lost. The error: {error!r}"


@dataclass
class Sliders:
    """They move the question as it was when they were first offered, so that their ranges stay put."""

    start: Document
    positions: Positions = field(default_factory=dict)
    part: Part | None = None
    controls: list[Control] | None = None
    offered: list[Control] | None = None

    def moved(self, path: str, label: str) -> Document:
        assert self.part and self.controls
        self.controls, self.positions = restarted(self.part, self.controls, {**self.positions, path: label})
        now = {one.path: one for one in self.controls}
        self.offered = [
            one if one.start == now[one.path].start else replace(now[one.path], moves=one.moves)
            for one in self.offered or ()
        ]
        changes = sorted(changes_of(self.part, self.controls, self.positions), key=lambda one: one.order)
        return with_fields(self.start, [(one.path, one.value) for one in changes])


class Work:
    """Each step leaves what it has found in the fields, and then calls `on_news` from the work's thread."""

    def __init__(
        self,
        document: Document,
        original: Document,
        folder: Path,
        on_news: Callable[[], None],
        seconds: float,
    ) -> None:
        """It halts by itself after those seconds."""
        self.document, self.original, self.folder, self.on_news = document, original, folder, on_news
        self.deadline = time.monotonic() + seconds
        self.is_running, self.is_halted = True, False
        self.step, self.time_left, self.failure = "Reading the question", "", ""
        self.activity = ""
        """What the step is busy with, such as a study."""
        self.errors: list[InputError] = []

    def start(self) -> None:
        threading.Thread(target=self._run, daemon=True).start()

    def halt(self) -> None:
        self.is_halted = self.is_halted or self.is_running
        self.is_running = False

    def work(self, runner: Runner) -> None:
        raise NotImplementedError

    def _must_halt(self) -> bool:
        return self.is_halted or time.monotonic() > self.deadline

    def _note_activity(self) -> None:
        if activity() != self.activity:
            self.activity, self.time_left = activity(), ""

    def _run(self) -> None:
        try:
            with (
                halting_when(self._must_halt),
                confined_to(self.folder),
                open_runner(compiles_apart=True) as runner,
            ):
                runner.progress, runner.plays = lambda *_: checkpoint(), _found_before()
                with calling_now_and_then(self._note_activity):
                    self.work(runner)
        except Halted:
            self.is_halted = True
        except InputError as error:
            self.errors = error.errors
        except Exception as error:  # or the page would say for ever that it is working
            self.failure = logged_bug(error)
        self.is_running = False
        self.on_news()

    def _next(self, step: str) -> None:
        checkpoint()
        self.step, self.time_left = step, ""
        self.on_news()

    def _answer(self, scenario: CheckedScenario, runner: Runner, depth: Depth) -> ScenarioResults:
        agenda = Agenda(scenario.question.parts, depth != Depth.NO_STUDIES, depth == Depth.WITH_RULINGS)

        def progress(setups: Any, seconds: float | None) -> None:
            checkpoint()
            self.time_left = agenda.time_left(setups, seconds)

        runner.progress = progress
        return answer(scenario, runner, depth)


class AnswerWork(Work):
    is_narrow = False
    sliders: Sliders
    follows_a_removal = False
    stranded: Stranded | None = None
    part: Part | None = None
    display: Display | None = None
    answered: ScenarioResults | None = None
    """These are the chosen part's results, once they are no longer rough."""
    before: ScenarioResults | None = None
    plain: Sequence[Estimate] = ()
    """Where a side plays well, these are the results of plain play."""
    shared: Document | None = None
    written = WrittenAnswer()

    def work(self, runner: Runner) -> None:
        self.shared = shared(self.document, self.original)
        source = self.document.source()
        if self.is_outdated:
            source = replace(source, tree=with_value(source.tree, (OUTDATED,), True))
        try:
            scenario = prepare(source, self.document.options)
        except InputError:
            self.stranded = stranded_in(self.document) if self.follows_a_removal else None
            raise
        self.part, was_narrow = scenario.question.parts[0], self.is_narrow
        before = self._before(self.part)
        self.step, self.activity = "Making a first guess", ""
        rough = [_roughly(one, runner) if one else None for one in (scenario, before)]
        assert rough[0]
        self.display = display_of(self.document, rough[0], rough[1], was_narrow)
        self._next("Refining")
        time.sleep(HEAD_START_SECONDS)
        if not (has_a_wizard := wizard_of(self.document)):
            self._offer(runner)
            self._next("Refining")
        whole = prepare(source, Options()) if self.document.parts else scenario
        self.before = self._answer(before, runner, Depth.NO_STUDIES) if before else None
        answered = self._answer(scenario, runner, Depth.STUDIES)
        if self.lacks_good_play:
            setups = [replace(setup, menu=None) for setup in self.part.points.kept]
            self.plain = runner.estimate(setups, self.part.settings)
        is_same = not (self.plain or self.part.studies or self.part.plots) and was_narrow == self.is_narrow
        is_same = is_same and not any(one.answers.any_sampled for one in filter(None, rough))
        self.show(answered, self.display.chart if is_same else None)
        self.answered = answered
        if has_a_wizard:  # its sliders are out of sight, so they can wait
            self._offer(runner)
        if whole.question.answer and not self.is_outdated:
            self._next("Working out the other parts, for the author's answer")
            of_all_parts = answered if whole is scenario else self._answer(whole, runner, Depth.STUDIES)
            self.written = AnswerView(of_all_parts).written

    def show(self, answered: ScenarioResults, chart: Drawn | None = None) -> None:
        is_narrow, view = self.is_narrow, AnswerView(answered)
        earlier = PartView(self.before.parts[0]) if self.before else None
        display = display_of(self.document, view.parts[0], earlier, is_narrow, chart)
        display = replace(display, warnings=view.warnings, played=played_cases(view.parts[0], self.plain))
        self.display = with_studies(display, self.document, view.parts[0], is_narrow)
        if is_narrow != self.is_narrow:  # the window was resized meanwhile
            self.show(answered)

    @property
    def is_outdated(self) -> bool:
        tree = self.shared.tree if self.shared else None
        return bool(value_at(tree, ("answer",))) and as_flag(value_at(tree, (OUTDATED,))) is True

    @property
    def lacks_good_play(self) -> bool:
        return bool(self.part and not self.answered and any(setup.menu for setup in self.part.points.kept))

    def _before(self, part: Part) -> CheckedScenario | None:
        """Returns None if there is nothing to compare, or if it cannot be played without house rules."""
        if _has_a_before(self.document, part) and (plain := without_house_rules(self.document)):
            with suppress(InputError):
                return checked(plain)
        return None

    def _offer(self, runner: Runner) -> None:
        self._next("Finding what else moves the answer")
        sliders, positions = self.sliders, self.sliders.positions
        if not sliders.part:
            start = sliders.start
            sliders.part = self.part if start is self.document else checked(start).question.parts[0]
        part = sliders.part
        assert part
        request = first_request(part, self.document.metric)
        shown = part.sweep.selects(request.where or {}) & part.points.having(request.metric)
        offering = Offering(part, shown.nonzero()[0].tolist(), request.metric, runner)
        if sliders.controls is None:
            sliders.controls = offering.controls()
        shown_before = {one.path for one in sliders.offered or ()}
        offered = offering.offered(sliders.controls, positions)
        checkpoint()
        sliders.offered = [one for one in offered if one.moves or one.path in shown_before]


def _has_a_before(document: Document, part: Part) -> bool:
    """To most wizards, house rules are simply part of the game."""
    filled = wizard_of(document)
    return not varies_house_rules(part) and (not filled or filled.wizard.compares_rules)


def _roughly(scenario: CheckedScenario, runner: Runner) -> PartView:
    """Claims about good play wait for the search."""
    part = scenario.question.parts[0]
    trials = max(LEAST_TRIALS, ROUGH_TRIALS // len(part.points))
    answers = SweepResults(part, rough_estimates(part.points.kept, part.settings, trials, runner))
    claims = [] if any(setup.menu for setup in part.points.kept) else part.claims
    verdicts = [judge(claim, part.sweep, answers.estimates) for claim in claims]
    return PartView(PartResults(answers, verdicts, [], [*scenario.question.warnings, *part.warnings], {}))


class RedrawWork(Work):
    """An answer's charts, for a window of another width."""

    answering: AnswerWork

    def work(self, runner: Runner) -> None:
        assert self.answering.answered
        self.answering.show(self.answering.answered)


class ReportWork(Work):
    page = ""

    def work(self, runner: Runner) -> None:
        document = shared(self.document, self.original)
        scenario = prepare(document.source(), Options())
        part = next(one for one in scenario.question.parts if one.name == document.part)
        has_answer = scenario.question.answer and not scenario.question.answer_is_outdated
        if not has_answer and _has_a_before(self.document, part):
            with suppress(InputError):  # it may make no sense without its house rules
                scenario = prepare(with_comparison(document).source(), Options())
        self._next("Writing the report, which tries every other reading of the rules and may take minutes")
        answered = self._answer(scenario, runner, Depth.WITH_RULINGS)
        filled = wizard_of(self.document)
        reply = filled and filled.wizard.reply(PartView(answered.parts[0]))
        self._next("Drawing the report's charts")
        with drawing():
            page = lone_report(scenario, answered, reply.sentence if reply else "")
        checkpoint()
        self.page = page


class UploadWork(Work):
    file: Path
    name: str
    upload: Upload | None = None

    def work(self, runner: Runner) -> None:
        self._next(f"Reading {self.name}")
        self.upload = read_upload(self.document, self.file, self.name)


class StoryWork(Work):
    case, trial = "", 0
    part: Part | None = None
    point = 0
    """This is the point of the case, or the first if the question has no such case."""
    told: Told | None = None

    def work(self, runner: Runner) -> None:
        part = checked(self.document).question.parts[0]
        self.point = next((n for n in range(len(part.sweep)) if part.sweep.describe(n) == self.case), 0)
        self.part = part
        self._next("Playing the story")
        with_deeds = replace(part.template, keeps_ledger=True)
        self.told = tell_trial(part.varied(with_deeds, part.sweep.only([self.point])), 0, self.trial, runner)


class TryingWork(Work):
    """Tries the choices that the page offers, so that those which the rules refuse can be greyed out."""

    refusals: dict[str, str | None]
    """Each choice is its edit, key and value as JSON. It has None until it is tried, and "" if it works."""

    def work(self, runner: Runner) -> None:
        for choice in [choice for choice, refusal in [*self.refusals.items()] if refusal is None]:
            checkpoint()
            try:
                checked(edited(self.document, *json.loads(choice)))
                self.refusals[choice] = ""
            except InputError as error:
                self.refusals[choice] = error.cause
