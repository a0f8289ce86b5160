"""Each choice that a page offers is made, and must give an answer. Nothing here asks the app's own trying."""

import json
import random
import re
from html.parser import HTMLParser

import pytest

from app_states import do, tried
from asking import ROOT
from tenagain.api.answering import answer
from tenagain.api.checking import prepare
from tenagain.api.view import PartView
from tenagain.app import state as app_state
from tenagain.app import studies
from tenagain.app.display import reply_to
from tenagain.app.edits import EDITS, edited
from tenagain.app.messages import with_labels
from tenagain.app.own_entries import every_sheet
from tenagain.app.state import SessionState
from tenagain.app.varying import variables
from tenagain.app.wizards import WIZARDS, wizard_of
from tenagain.files.tree import from_python
from tenagain.runner.executors import open_runner
from tenagain.scenario.model import Options

GAMES = ("starwars", "witcher", "fifth_edition", "last_ditch")
RAW = re.compile(r"\b[a-z]+_[a-z]+\b|\b[a-z]{2,}\.[a-z]{2,}\b|YAML|\bline \d")


class Choices(HTMLParser):
    """Gathers the options, buttons and boxes to tick that change the scenario, and why others are greyed."""

    def __init__(self, html):
        super().__init__()
        self.offered, self.refusals, self.select = [], [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        own = dict(attributes)
        self.select = own if tag == "select" else self.select
        control = self.select if tag == "option" else own
        is_a_choice = tag in ("option", "button") or own.get("type") == "checkbox"
        if not is_a_choice or control.get("data-do") not in EDITS or own.keys() & {"hidden", "selected"}:
            return
        if "disabled" in own:
            self.refusals.append(own.get("title", ""))
        elif "Remove" not in own.get("aria-label", "") or "value" in own:
            value = "checked" not in own if tag == "input" else own.get("value")
            self.offered.append((control["data-do"], json.loads(control["data-key"]), value))


def answered(document, runner):
    """A few trials will do. Good play takes its own time, and has its own tests."""
    scenario = prepare(document.source(), Options(run=from_python({"trials": 128, "method": "sampled"})))
    if any(setup.menu for setup in scenario.question.parts[0].points.kept):
        return []
    view = PartView(answer(scenario, runner, good_play=False).parts[0])
    return [reply_to(document, view, None).sentence, *(with_labels(one, document) for one in view.warnings)]


@pytest.fixture
def make_all(monkeypatch):
    """Makes the choices of a page, or a seeded sample of them."""
    monkeypatch.setattr(app_state, "TRYING_SECONDS", 1000)
    with open_runner() as runner:

        def make_all(state, most=None):
            found = Choices(tried(state)["panel"])
            assert len(found.offered) > len(found.refusals)
            told = found.refusals
            for choice in random.Random(1).sample(found.offered, min(most or 10**6, len(found.offered))):
                new = edited(state.document, *choice)
                assert wizard_of(new) or choice[0] != "choose"
                told += answered(new, runner)
            assert [
                one for one in told if RAW.search(one) and "formula" not in one and "name" not in one
            ] == []
            return len(found.offered)

        make_all.runner = runner
        yield make_all


def started(action, key, value=None):
    state = SessionState(ROOT / "benchmarks", bool)
    do(state, action, key, value)
    return state


def whole_or_sample(*values):
    """The usual run makes a few choices in the first game. `make thorough` makes them all."""
    whole = [pytest.param(*one, None, marks=pytest.mark.thorough) for one in values]
    return [*((*one, 4) for one in values if one[0] == GAMES[0] and one[1] != "fix"), *whole]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "name", "most"), whole_or_sample(*((game, name) for game in GAMES for name in [*WIZARDS][1:]))
)
def test_a_wizards_choices(make_all, game, name, most):
    assert make_all(started("wizard", name, game), most) > 4


@pytest.mark.slow
@pytest.mark.parametrize(("game", "kind", "most"), whole_or_sample(*((game, "attack") for game in GAMES)))
def test_the_choices_of_the_forms(make_all, game, kind, most):
    state = started("new", [game, kind])
    state.opened = set() if most else {sheet.path for sheet in every_sheet(state.document)}
    assert make_all(state, most) > 4
    state.tab, state.opened = "vary", set()
    assert make_all(state, most) > 2


@pytest.mark.thorough
@pytest.mark.parametrize("kind", ["attack", "fight", "day"])
@pytest.mark.parametrize("game", GAMES)
def test_all_that_a_search_can_find(make_all, monkeypatch, game, kind):
    state = started("new", [game, kind])
    monkeypatch.setattr("tenagain.app.varying.worth_varying", lambda one, *_: [*variables(one).values()])
    state.tab = "vary"
    assert make_all(state) > 10
    state.tab = "rules"
    state.opened = {("offers", "recipes"), ("offers", "rules")}
    assert make_all(state) > 2


@pytest.mark.thorough
@pytest.mark.parametrize("game", GAMES[:2])
def test_each_study_can_be_asked_for_without_yaml(make_all, game):
    """Some studies need an attack, and some a fight. Some need a sweep, and some cannot have one."""
    ran = set()
    for kind, varied in (("attack", ()), ("fight", ()), ("fight", ("hero", "foes.count"))):
        state = started("new", [game, kind])
        for name in varied:
            do(state, "vary", name)
        claim = {"of": "every", "relation": "at_least", "against": "", "number": "0.5", "within": ""}
        do(state, "claim", None, claim | {"metric": state.part.points.lead})
        state.tab = "vary"
        for name in studies.STUDY_FORMS.keys() - ran - {"tactics"}:
            state.draft = name, {}
            for choice in (one for one in Choices(tried(state)["panel"]).offered if one[0] == "study"):
                new = edited(state.document, *choice)
                assert new.focus == "studies" and answered(new, make_all.runner)[0]
                ran.add(name)
    assert studies.STUDY_FORMS.keys() - ran == {"tactics"}  # it takes four searches
