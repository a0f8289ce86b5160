"""What each control does. The page names an action or an edit, with the control, its key and its value."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tenagain.app import starters
from tenagain.app.edits import EDITS, edited
from tenagain.app.own_entries import own_sheets
from tenagain.app.sharing import document_in, document_kept
from tenagain.app.state import SessionState, Snapshot
from tenagain.app.studies import STUDY_FORMS, draft_of
from tenagain.app.wizards import wizard_of, written
from tenagain.app.work import logged_bug
from tenagain.common.errors import InputError
from tenagain.scenario.keys import OUTDATED


class Event(NamedTuple):
    control: str = ""
    key: Any = None
    value: Any = None


Action = Callable[[SessionState, Event], None]


def _edit(name: str, state: SessionState, event: Event) -> None:
    """An entry that is new, or newly named, is open for editing."""
    old = state.document
    new = edited(old, name, event.key, event.value)
    if name in ("copy", "copy_chosen", "rename") and new.kind:
        state.opened |= {one.path for one in own_sheets(new)} - {one.path for one in own_sheets(old)}
    state.change(event.control, new, is_a_removal=event.value is None)


ACTIONS: dict[str, Action] = {name: partial(_edit, name) for name in EDITS}


def action(function: Action) -> Action:
    ACTIONS[function.__name__] = function
    return function


def act(state: SessionState, does: Action, event: Event) -> None:
    state.refusal, state.notices = None, []
    try:
        does(state, event)
    except InputError as error:
        state.refusal = event.control, " ".join(one.cause for one in error.errors)
    except Exception as error:  # Shiny would close the page
        state.notices = [logged_bug(error)]


@action
def begin(state: SessionState, event: Event) -> None:
    """The key says whether the screen is narrow. The value is what a reload kept, or the address's end."""
    state.is_narrow = bool(event.key)
    try:
        if isinstance(kept := event.value, dict):
            document, original = (document_kept(kept[key], state.folder) for key in ("document", "original"))
            state.tab, state.uploads = kept["tab"], kept["uploads"]
            state.restore(Snapshot(document, original, kept["is_from_a_link"]))
        elif event.value:
            document = document_in(event.value, state.folder)
            state.tab = "choices" if wizard_of(document) else "setup"
            state.open(document, "", is_from_a_link=True)
        else:
            state.answer()
    except InputError as error:
        state.notices = [error.cause.capitalize()]
        state.answer()


@action
def resize(state: SessionState, event: Event) -> None:
    state.resize(bool(event.key))


@action
def tab(state: SessionState, event: Event) -> None:
    state.tab = event.key
    state.tell()


@action
def search(state: SessionState, event: Event) -> None:
    state.searches[event.key] = event.value.strip()[:100]


@action
def wizard(state: SessionState, event: Event) -> None:
    """The key names the wizard, and the value the game. The game and the fighters last used carry over."""
    blank = starters.blank_question(
        state.folder, starters.DICE if event.key == "odds" else event.value, state.made
    )
    last = next((wizard_of(one) for one in state.made if one.wizard), None)
    cast = {
        key: value for key, value in (last.chosen if last else {}).items() if key in ("party", "hero", "foe")
    }
    document = written(replace(blank, uploads=state.uploads), event.key, cast)
    state.tab = "choices"
    state.open(document, event.control)


@action
def new(state: SessionState, event: Event) -> None:
    state.tab = "setup"
    document = starters.new_question(state.folder, event.key[0], event.key[1], state.made)
    state.open(replace(document, uploads=state.uploads), event.control)


@action
def edit_game(state: SessionState, event: Event) -> None:
    document = starters.game_question(state.folder, event.key)
    state.tab = "game"
    state.open(document, event.control)


@action
def open_shipped(state: SessionState, event: Event) -> None:
    state.tab = "sliders"
    state.open(starters.shipped_questions(state.folder)[event.key].document, "")


@action
def open_own(state: SessionState, event: Event) -> None:
    if not (found := dict(starters.own_questions(state.folder)).get(event.key)):
        raise InputError("this file is no longer there.")
    state.tab, state.notices = "sliders", [*found.warnings]
    state.open(found.document, "")


@action
def slide(state: SessionState, event: Event) -> None:
    if any(one.path == event.key and event.value in one.options for one in state.sliders.controls or ()):
        state.change(event.control, state.sliders.moved(event.key, event.value), keeps_sliders=True)


@action
def toggle(state: SessionState, event: Event) -> None:
    state.opened ^= {tuple(event.key)}


@action
def draft(state: SessionState, event: Event) -> None:
    """A choice for the study that is being drawn up. No key stands for its kind."""
    kind, chosen = state.draft
    if event.key is None:
        state.draft = event.value if event.value in STUDY_FORMS else "", {}
    elif state.part and kind:
        for prompt in draft_of(state.document, state.part, kind, chosen).prompts:
            chosen |= {event.key: prompt.read(event.value)} if prompt.key == event.key else {}


@action
def remove_uses(state: SessionState, event: Event) -> None:
    if stranded := state.answering.stranded:
        state.change(event.control, stranded.mended)


def upload(state: SessionState, event: Event) -> None:
    """The key is a file on this machine, so the page cannot name this action."""
    state.upload(Path(event.key), event.value)


def take_upload(state: SessionState, event: Event) -> None:
    """Once it has been read."""
    work, state.uploading, state.last_upload = state.uploading, None, None
    assert work
    if work.upload and not work.is_halted:
        state.uploads, state.last_upload = work.upload.uploads, work.upload
        state.notices = [work.upload.summary]
        state.change(event.control, replace(state.document, uploads=state.uploads))
    else:
        causes = " ".join(error.cause for error in work.errors)
        raise InputError(causes or work.failure or f"you stopped the reading of {work.name}.")


@action
def forget(state: SessionState, event: Event) -> None:
    state.uploads, state.last_upload = "", None
    state.change(event.control, replace(state.document, uploads=""))


@action
def confirm(state: SessionState, event: Event) -> None:
    state.confirm(state.document.changed(((OUTDATED,), None)))


@action
def story(state: SessionState, event: Event) -> None:
    """The key is a step through the trials. Without one, the value describes a case."""
    if event.key is None:
        state.case = event.value
    else:
        state.trial = max(0, state.trial + int(event.key))
    state.tell()


@action
def undo(state: SessionState, event: Event) -> None:
    state.step(state.history, state.undone)


@action
def redo(state: SessionState, event: Event) -> None:
    state.step(state.undone, state.history)


@action
def stop(state: SessionState, event: Event) -> None:
    state.halt()


@action
def resume(state: SessionState, event: Event) -> None:
    state.is_from_a_link = False
    state.answer()


@action
def report(state: SessionState, event: Event) -> None:
    state.report()
