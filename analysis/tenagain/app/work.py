"""Answering a document on a thread of its own: roughly at once, and then in full."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tenagain.api.answering import Answered, AnsweredPart, Depth, answer
from tenagain.api.conclusion import conclusion
from tenagain.api.controls import Control
from tenagain.api.offering import Offering, Positions
from tenagain.api.rough import rough_estimates
from tenagain.api.scenario import Scenario, prepare
from tenagain.api.story import Told, tell_trial
from tenagain.app.display import Display, Screen, display_of, first_request, with_studies
from tenagain.app.document import Document
from tenagain.app.drawing import drawing
from tenagain.app.house_rules import with_comparison, without_house_rules
from tenagain.engine.waiting import Halted, checkpoint, halting_when
from tenagain.files.confinement import confined_to
from tenagain.files.errors import InputError
from tenagain.report.documents import lone_report
from tenagain.results.answers import Answers
from tenagain.runner import Runner
from tenagain.runner.executors import open_runner
from tenagain.runner.progress import Agenda
from tenagain.scenario.model import Options, Part
from tenagain.studies.verdicts import judge

ROUGH_TRIALS, LEAST_TRIALS = 2048, 256
"""In all, and for each point."""
HEAD_START_SECONDS = 0.04
"""For the first answer to reach the page, before more work competes with that for Python's lock."""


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


class Work:
    """Each step leaves what it has found in the fields, and then calls `on_news` from the work's thread."""

    def __init__(self, document: Document, folder: Path, on_news: Callable[[], None], seconds: float) -> None:
        """It halts by itself after those seconds."""
        self.document, self.folder, self.on_news = document, folder, on_news
        self.deadline = time.monotonic() + seconds
        self.is_running, self.is_halted = True, False
        self.step, self.time_left, self.failure = "Reading the question", "", ""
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

    def _run(self) -> None:
        try:
            with halting_when(self._must_halt), confined_to(self.folder), open_runner() as runner:
                runner.progress = lambda *_: checkpoint()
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

    def _answer(self, scenario: Scenario, runner: Runner, depth: Depth) -> Answered:
        agenda = Agenda(scenario._question.parts, depth != Depth.NO_STUDIES, depth == Depth.WITH_RULINGS)

        def progress(setups: Any, seconds: float | None) -> None:
            checkpoint()
            self.time_left = agenda.time_left(setups, seconds)

        runner.progress = progress
        return answer(scenario, runner, depth)


class Answering(Work):
    screen: Screen
    sliders: Sliders
    part: Part | None = None
    display: Display | None = None
    answered: Answered | None = None
    """Of the chosen part, once it is no longer rough."""
    before: Answered | None = None
    authors_answer = ""

    def work(self, runner: Runner) -> None:
        scenario = prepare(self.document.source(), self.document.options)
        self.part, before = scenario._question.parts[0], self._before()
        self.step = "Making a first guess"
        rough = [_roughly(one, runner) if one else None for one in (scenario, before)]
        assert rough[0]
        self.display = display_of(rough[0], rough[1], self.screen)
        self._next("Finding the sliders")
        time.sleep(HEAD_START_SECONDS)
        self._offer(runner)
        self._next("Searching for good play" if self.lacks_good_play else "Refining")
        whole = prepare(self.document.source(), Options()) if self.document.parts else scenario
        self.before = self._answer(before, runner, Depth.NO_STUDIES) if before else None
        earlier = self.before.parts[0] if self.before else None
        answered = self._answer(scenario, runner, Depth.STUDIES)
        is_same = not any(one.answers.any_sampled or one.answers.part.plots for one in filter(None, rough))
        display = display_of(answered.parts[0], earlier, self.screen, self.display.chart if is_same else None)
        self.display = with_studies(
            replace(display, warnings=answered.warnings), answered.parts[0], self.screen
        )
        self.answered = answered
        if whole._question.answer:
            self._next("Working out the other parts, for the author's answer")
            found = conclusion(answered if whole is scenario else self._answer(whole, runner, Depth.STUDIES))
            self.authors_answer = found.withheld or found.text

    @property
    def lacks_good_play(self) -> bool:
        return bool(self.part and not self.answered and any(setup.menu for setup in self.part.points.kept))

    def _before(self) -> Scenario | None:
        """None if there is nothing to compare, or if it cannot be played without its house rules."""
        if plain := without_house_rules(self.document):
            with suppress(InputError):
                return prepare(plain.source(), plain.options)
        return None

    def _offer(self, runner: Runner) -> None:
        sliders, positions = self.sliders, self.sliders.positions
        if not sliders.part:
            start = sliders.start
            sliders.part = (
                self.part
                if start is self.document
                else prepare(start.source(), start.options)._question.parts[0]
            )
        part = sliders.part
        assert part
        request = first_request(part, self.screen)
        shown = part.sweep.selects(request.where or {}) & part.points.having(request.metric)
        offering = Offering(part, shown.nonzero()[0].tolist(), request.metric, runner)
        if sliders.controls is None:
            sliders.controls = offering.controls()
        shown_before = {one.path for one in sliders.offered or ()}
        offered = offering.offered(sliders.controls, positions)
        checkpoint()
        sliders.offered = [one for one in offered if one.moves or one.path in shown_before]


def _roughly(scenario: Scenario, runner: Runner) -> AnsweredPart:
    """Claims about good play wait for the search."""
    part = scenario._question.parts[0]
    trials = max(LEAST_TRIALS, ROUGH_TRIALS // len(part.points))
    answers = Answers(part, rough_estimates(part.points.kept, part.settings, trials, runner))
    claims = [] if any(setup.menu for setup in part.points.kept) else part.claims
    verdicts = [judge(claim, part.sweep, answers.estimates) for claim in claims]
    return AnsweredPart(answers, verdicts, [], [*scenario._question.warnings, *part.warnings], {})


class Reporting(Work):
    page = ""

    def work(self, runner: Runner) -> None:
        scenario = prepare(self.document.source(), Options())
        with suppress(InputError):  # it may make no sense without its house rules
            scenario = prepare(with_comparison(self.document).source(), Options())
        self._next("Writing the report, which tries every other reading of the rules and may take minutes")
        answered = self._answer(scenario, runner, Depth.WITH_RULINGS)
        with drawing():
            self.page = lone_report(scenario, answered)


class Telling(Work):
    point = trial = 0
    told: Told | None = None

    def work(self, runner: Runner) -> None:
        part = prepare(self.document.source(), self.document.options)._question.parts[0]
        self._next("Playing the story")
        self.told = tell_trial(part, min(self.point, len(part.points) - 1), self.trial, runner)
