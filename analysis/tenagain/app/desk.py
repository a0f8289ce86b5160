"""One open page: its question, what was done to it, and the work on it."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from tenagain.app.display import Display, Screen
from tenagain.app.document import Document, value_at
from tenagain.app.starters import dice_question
from tenagain.app.work import Answering, Reporting, Sliders, Telling, Work
from tenagain.files.tree import Map
from tenagain.scenario.key_paths import Path as Keys
from tenagain.scenario.model import Part

FIRST_FORMULA = "2d6"
UNASKED_SECONDS = 5.0
"""How long a question from a link is worked on before the user has said to."""
MOST_UNDONE = 100

Job = TypeVar("Job", bound=Work)


class Desk:
    def __init__(self, folder: Path, on_news: Callable[[], None]) -> None:
        self.folder, self.on_news = folder, on_news
        self.document = dice_question(folder, FIRST_FORMULA)
        self.original = self.document
        """As it was opened."""
        self.uploaded: dict[str, Any] = {}
        """The catalog that each game's next new question starts with."""
        self.history: list[tuple[Document, Document, bool]] = []
        self.is_from_a_link = False
        self.tab, self.screen, self.opened = "start", Screen(), set[Keys]()
        self.sliders = Sliders(self.document)
        self.touched = ""
        """The control that made the last change."""
        self.refusal: tuple[str, str] | None = None
        """A control, and why what it asked for was not done."""
        self.notices: list[str] = []
        self.point = self.trial = 0
        self.answering = self._work(Answering)
        self.telling: Telling | None = None
        self.reporting: Reporting | None = None
        self._blamed: dict[str, str] = {}
        self._last_part: Part | None = None
        self._last_display: Display | None = None

    def _work(self, kind: type[Job]) -> Job:
        return kind(
            self.document, self.folder, self.on_news, UNASKED_SECONDS if self.is_from_a_link else math.inf
        )

    @property
    def works(self) -> list[Work]:
        return [work for work in (self.reporting, self.answering, self.telling) if work]

    def halt(self) -> None:
        for work in self.works:
            work.halt()

    def answer(self) -> None:
        self.halt()
        self._last_part, self._last_display, self._blamed = self.part, self.display, self.blamed
        self.answering, self.reporting, self.telling = self._work(Answering), None, None
        self.answering.screen, self.answering.sliders = self.screen, self.sliders
        self.answering.start()
        self.tell()

    def tell(self) -> None:
        if self.telling:
            self.telling.halt()
        if self.tab == "story":
            self.telling = self._work(Telling)
            self.telling.point, self.telling.trial = self.point, self.trial
            self.telling.start()

    def report(self) -> None:
        self.is_from_a_link = False
        if self.reporting:
            self.reporting.halt()
        self.reporting = self._work(Reporting)
        self.reporting.start()

    def change(
        self, control: str, document: Document, keeps_sliders: bool = False, typing: bool = False
    ) -> None:
        """While someone is `typing` in one control, their changes are undone as one."""
        if document == self.document:
            return
        if document.text != self.document.text and not (typing and control == self.touched):
            self._remember()
        self.sliders = self.sliders if keeps_sliders else Sliders(document)
        was_blamed = self.blamed
        self.document, self.touched = document, control
        self.answer()
        self._blamed = was_blamed

    def open(
        self, document: Document, control: str, is_from_a_link: bool = False, typing: bool = False
    ) -> None:
        """Another question, in place of this one."""
        if not (typing and control == self.touched):
            self._remember()
        self.document, self.touched, self.is_from_a_link = document, control, is_from_a_link
        self.screen, self.opened, self.point = Screen(is_narrow=self.screen.is_narrow), set(), 0
        self.sliders, self.original = Sliders(document), document
        self.answer()
        self._last_part, self._blamed = None, {}

    def _remember(self) -> None:
        self.history = [*self.history[-MOST_UNDONE:], (self.document, self.original, self.is_from_a_link)]

    def undo(self) -> None:
        if self.history:
            (self.document, self.original, self.is_from_a_link), self.touched = self.history.pop(), ""
            self.sliders = Sliders(self.document)
            self.answer()

    @property
    def is_altered(self) -> bool:
        """Whether it has words that were written for other numbers than those it has now."""
        words = ("description", "answer", "claims", "vary", "parts")
        return self.document.text != self.original.text and any(
            value_at(self.original.tree, (key,)) for key in words
        )

    def is_varied(self, path: Keys) -> bool:
        """Whether every case replaces the field."""
        axes = self.part.sweep.axes if self.part else ()
        always = (
            set.intersection(*({one.path for one in step.changes} for step in axis.steps)) for axis in axes
        )
        return any(path[: len(swept)] == swept for paths in always for swept in paths)

    @property
    def part(self) -> Part | None:
        """As it last made sense, which is what the drop-downs offer from."""
        return self.answering.part or self._last_part

    @property
    def display(self) -> Display | None:
        """The last one stays, greyed, until there is a new one."""
        return self.answering.display or (self._last_display if self.answering.is_running else None)

    @property
    def blamed(self) -> dict[str, str]:
        """Each error's cause, with the control that brought it about."""
        if self.answering.is_running and not self.answering.part:
            return self._blamed
        return {error.cause: self._blamed.get(error.cause, self.touched) for error in self.answering.errors}

    def messages_at(self, control: str, keys: Any = None) -> list[str]:
        """Also those whose error lies at the control's `keys` in the block."""
        causes = [cause for cause, culprit in self.blamed.items() if culprit == control]
        causes += [error.cause for error in self.answering.errors if keys and error.at[1:] == tuple(keys)]
        refused = [self.refusal[1]] if self.refusal and self.refusal[0] == control else []
        return [*dict.fromkeys([*refused, *causes])]

    def messages_in(self, item: Any) -> list[str]:
        """Of the errors on the lines of a claim, a study or a chart."""
        lines = {place.line for place in item.places.values()} if isinstance(item, Map) else set()
        own = (error for error in self.answering.errors if error.place.file == self.document.file.name)
        return [error.cause for error in own if error.place.line in lines]
