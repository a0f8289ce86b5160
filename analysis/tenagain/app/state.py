"""One open page: its question, what was done to it, and the work on it."""

import json
import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tenagain.app.display import Display
from tenagain.app.document import UNNAMED, Document, value_at
from tenagain.app.starters import first_question
from tenagain.app.uploads import Upload
from tenagain.app.wizards import wizard_of
from tenagain.app.work import (
    AnswerWork,
    RedrawWork,
    ReportWork,
    Sliders,
    StoryWork,
    TryingWork,
    UploadWork,
    Work,
)
from tenagain.files.tree import Map
from tenagain.scenario.key_paths import Path as Keys
from tenagain.scenario.model import Part

UNASKED_SECONDS = 5.0
"""How long a question from a link is worked on before the user has said to."""
MOST_UNDONE = 200
TRYING_SECONDS = 15.0
"""The choices that are still untried after so long are offered as they are."""

Job = TypeVar("Job", bound=Work)


class Snapshot(NamedTuple):
    """What Undo, Redo and a reload bring back."""

    document: Document
    original: Document
    is_from_a_link: bool = False


class SessionState:
    def __init__(self, folder: Path, on_news: Callable[[], None]) -> None:
        self.folder, self.on_news = folder, on_news
        self.document = first_question(folder)
        self.original = self.document
        """The question that its words were written for."""
        self.uploads = ""
        """A new question starts with these uploads."""
        self.history: list[Snapshot] = []
        self.undone: list[Snapshot] = []
        self.is_from_a_link = False
        self.tab, self.is_narrow, self.opened = "start", False, set[Keys]()
        self.searches: dict[str, str] = {}
        """Each search box has its words here."""
        self.draft: tuple[str, dict[str, Any]] = "", {}
        """The study that is being drawn up has this kind, and these choices."""
        self.sliders = Sliders(self.document)
        self.touched = ""
        """The control that made the last change."""
        self.refusal: tuple[str, str] | None = None
        """A control, and why what it asked for was not done."""
        self.notices: list[str] = []
        self.last_upload: Upload | None = None
        self.case, self.trial = "", 0
        self.answering = self._work(AnswerWork)
        self.telling: StoryWork | None = None
        self.reporting: ReportWork | None = None
        self.uploading: UploadWork | None = None
        self.trying: TryingWork | None = None
        self._refusals: dict[str, str | None] = {}
        self._blamed: dict[str, str] = {}
        self._last_part: Part | None = None
        self._last_display: Display | None = None

    def _work(self, kind: type[Job]) -> Job:
        seconds = UNASKED_SECONDS if self.is_from_a_link else math.inf
        return kind(self.document, self.original, self.folder, self.on_news, seconds)

    @property
    def works(self) -> list[Work]:
        return [work for work in (self.uploading, self.reporting, self.answering, self.telling) if work]

    def halt(self) -> None:
        for work in filter(None, (*self.works, self.trying)):
            work.halt()

    def answer(self, follows_a_removal: bool = False) -> None:
        """A report that is being written goes on, for the question as it was."""
        for work in filter(None, (self.answering, self.trying)):
            work.halt()
        self.trying, self._refusals = None, {}
        if self.reporting and not (self.reporting.is_running or self.reporting.page):
            self.reporting = None
        self._last_part, self._last_display, self._blamed = self.part, self.display, self.blamed
        self.answering = self._work(AnswerWork)
        self.answering.is_narrow, self.answering.sliders = self.is_narrow, self.sliders
        self.answering.follows_a_removal = follows_a_removal
        self.answering.start()
        self.tell()

    def refusal_of(self, edit: str, key: Any, value: Any) -> str:
        """Returns why the rules would refuse this choice, once `try_offers` has found that out."""
        return self._refusals.setdefault(json.dumps([edit, key, value]), None) or ""

    @property
    def has_untried_offers(self) -> bool:
        """While the question has an error, every choice stays open, as any may be the way out."""
        is_over = self.trying and (self.trying.is_halted or self.trying.failure)
        return None in self._refusals.values() and not (
            is_over or self.answering.errors or self.answering.is_halted
        )

    def try_offers(self) -> None:
        """This waits for the first answer, which it would slow down."""
        if (
            self.has_untried_offers
            and self.answering.display
            and not (self.trying and self.trying.is_running)
        ):
            self.trying = self._work(TryingWork)
            self.trying.refusals = self._refusals
            self.trying.deadline = min(self.trying.deadline, time.monotonic() + TRYING_SECONDS)
            self.trying.start()

    def resize(self, is_narrow: bool) -> None:
        self.answering.is_narrow = self.is_narrow = is_narrow
        if self.answering.answered:
            redrawing = self._work(RedrawWork)
            redrawing.answering = self.answering
            redrawing.start()

    def tell(self) -> None:
        if self.telling:
            self.telling.halt()
        self.telling = self._work(StoryWork) if self.tab in ("story", "game") else None
        if self.telling:
            self.telling.case, self.telling.trial = self.case, self.trial
            self.telling.start()

    def report(self) -> None:
        self.is_from_a_link = False
        if self.reporting:
            self.reporting.halt()
        self.reporting = self._work(ReportWork)
        self.reporting.start()

    def upload(self, file: Path, name: str) -> None:
        self.uploading = self._work(UploadWork)
        self.uploading.file, self.uploading.name, self.uploading.deadline = file, name, math.inf
        self.uploading.start()

    def change(
        self, control: str, document: Document, keeps_sliders: bool = False, is_a_removal: bool = False
    ) -> None:
        if document == self.document:
            return
        if (document.text, document.uploads) != (self.document.text, self.document.uploads):
            self._remember()
        is_reworded = value_at(document.tree, ("answer",)) not in (
            None,
            value_at(self.original.tree, ("answer",)),
        )
        if is_reworded or wizard_of(document):
            self.original = document  # its words speak of the question as it now is
        self.sliders = self.sliders if keeps_sliders else Sliders(document)
        was_blamed = self.blamed
        self.document, self.touched = document, control
        self.answer(is_a_removal)
        self._blamed = was_blamed

    def confirm(self, document: Document) -> None:
        """Records that the document's words fit it as it is."""
        self._remember()
        self.restore(Snapshot(document, document, self.is_from_a_link))

    def open(self, document: Document, control: str, is_from_a_link: bool = False) -> None:
        """Another question, in place of this one."""
        self._remember()
        self.opened, self.searches, self.draft, self.case, self.trial = set(), {}, ("", {}), "", 0
        self.restore(Snapshot(document, document, is_from_a_link))
        self.touched, self._last_part, self._blamed = control, None, {}

    @property
    def made(self) -> list[Document]:
        """Returns the questions that were begun in the app, the latest first."""
        every = (self.document, *(one.document for one in reversed(self.history)))
        return [one for one in every if one.file.name == UNNAMED]

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot(self.document, self.original, self.is_from_a_link)

    def restore(self, snapshot: Snapshot) -> None:
        (self.document, self.original, self.is_from_a_link), self.touched = snapshot, ""
        self.sliders = Sliders(self.document)
        self.answer()

    def _remember(self) -> None:
        self.history, self.undone = [*self.history[-MOST_UNDONE:], self.snapshot], []

    def step(self, source: list[Snapshot], other: list[Snapshot]) -> None:
        """Undo and Redo: from one of the two lists, and onto the other."""
        if source:
            other.append(self.snapshot)
            self.restore(source.pop())

    @property
    def is_altered(self) -> bool:
        """Whether it has words that were written for other numbers than those it has now."""
        words = (
            value_at(self.original.tree, (key,))
            for key in ("description", "answer", "claims", "vary", "parts")
        )
        return self.document.asked != self.original.asked and bool(self.original.wizard or any(words))

    def is_varied(self, path: Keys) -> bool:
        """Whether every case replaces the field."""
        axes = self.part.sweep.axes if self.part else ()
        always = (
            set.intersection(*({one.path for one in step.changes} for step in axis.steps)) for axis in axes
        )
        return any(path[: len(swept)] == swept for paths in always for swept in paths)

    @property
    def part(self) -> Part | None:
        """The drop-downs offer from the part as it last made sense."""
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
        """The messages include those whose error lies at the control's `keys` in the block."""
        causes = [cause for cause, source_of in self.blamed.items() if source_of == control]
        causes += [error.cause for error in self.answering.errors if keys and error.at[1:] == tuple(keys)]
        refused = [self.refusal[1]] if self.refusal and self.refusal[0] == control else []
        return [*dict.fromkeys([*refused, *causes])]

    def messages_in(self, item: Any) -> list[str]:
        """Returns the errors on the lines of a claim, a study or a chart."""
        lines = {place.line for place in item.places.values()} if isinstance(item, Map) else set()
        own = (error for error in self.answering.errors if error.place.file == self.document.file.name)
        return [error.cause for error in own if error.place.line in lines]
