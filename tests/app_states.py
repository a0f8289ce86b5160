"""Using the app without a browser: the same actions, and the HTML that the page would get."""

import re
import time
from html import unescape
from textwrap import dedent

from asking import ROOT
from tenagain.api.checking import prepare
from tenagain.app.actions import ACTIONS, Event, act, take_upload, upload
from tenagain.app.document import Document
from tenagain.app.downloads import file_of
from tenagain.app.state import SessionState
from tenagain.app.view import regions_of


def document(text, part=""):
    return Document(dedent(text).lstrip("\n"), ROOT / "q.yaml", part)


def checked(document):
    return prepare(document.source(), document.options).question.parts[0]


def settled(state):
    while any(work.is_running for work in state.works):
        time.sleep(0.01)
    assert not any(work.failure for work in state.works)
    return regions_of(state)


def tried(state):
    """The page once the app has tried all that it offers."""
    settled(state)
    while state.has_untried_offers:
        state.try_offers()
        time.sleep(0.01)
    assert not (state.trying and state.trying.failure)
    return regions_of(state)


def opened(text):
    state = SessionState(ROOT, bool)
    state.open(document(text), "")
    settled(state)
    return state


def do(state, action, key=None, value=None):
    act(state, ACTIONS[action], Event("control", key, value))
    assert (state.refusal, state.notices) == (None, [])
    return settled(state)


def load(state, file):
    act(state, upload, Event("spreadsheet", file, file.name))
    settled(state)
    act(state, take_upload, Event("spreadsheet"))
    return settled(state)


def downloaded(state, kind):
    if kind == "html":
        do(state, "report")
    return file_of(state, kind)["text"]


def words(html):
    return " ".join(unescape(re.sub(r"(?s)<svg.*?</svg>|<[^>]*>", " ", html)).split())
