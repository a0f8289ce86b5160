"""The session state as HTML. The templates escape all that they print."""

import json
from functools import cache
from typing import Any
from zlib import crc32

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tenagain.api.controls import Control
from tenagain.app import claiming, house_rules, own_entries, starters, stories, studies, varying
from tenagain.app.display import title_of
from tenagain.app.game_text import error_in_game, game_text
from tenagain.app.messages import with_labels
from tenagain.app.rule_boxes import rule_editors
from tenagain.app.sharing import link_to, to_keep
from tenagain.app.sheets import block_sheet
from tenagain.app.state import SessionState
from tenagain.app.wizards import WIZARDS, wizard_of
from tenagain.common.errors import NOWHERE
from tenagain.common.prose import listing, printable, spaced
from tenagain.engine.compiler import is_compiling
from tenagain.report.page import paragraphs
from tenagain.results.wording import at_point, case_words, sentence_case
from tenagain.scenario.labels import label_at
from tenagain.scenario.model import Part

TABS = {
    "start": "Questions", "choices": "Choices", "game": "Game file", "sliders": "Sliders", "setup": "Set up",
    "things": "My things", "rules": "House rules", "vary": "Vary and study", "story": "Story", "yaml": "YAML",
}  # fmt: skip
_IN_FULL, _AS_TEXT = ("sliders", "setup", "vary", "yaml"), ("yaml", "game")
MOST_CASES = 500


def _control_label(part: Part, control: Control) -> str:
    return sentence_case(label_at(part.template, part.template.resolve(control.path, NOWHERE)[0]).words)


def _case_names(part: Part) -> dict[str, str]:
    points = range(min(MOST_CASES, len(part.sweep)))
    return {part.sweep.describe(point): case_words(part.sweep, point) for point in points}


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader("tenagain.app"), PackageLoader("tenagain.report")]),
        autoescape=True,
        finalize=lambda value: value if isinstance(value, Markup) else printable(str(value)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "sentence": sentence_case, "spaced": spaced, "json": json.dumps,
        "id": lambda key, kind: f"{kind}-{crc32(json.dumps(key).encode()):x}",
    }  # fmt: skip
    environment.globals |= {
        "starters": starters, "varying": varying, "house": house_rules, "own": own_entries,
        "stories": stories, "claiming": claiming,
        "studies": studies, "WIZARDS": WIZARDS, "wizard_of": wizard_of, "rule_editors": rule_editors,
        "block_sheet": block_sheet, "paragraphs": paragraphs, "control_label": _control_label,
        "case_names": _case_names, "at_point": at_point, "listing": listing, "error_in_game": error_in_game,
    }  # fmt: skip
    return environment


def render(template: str, **values: Any) -> str:
    return _templates().get_template(f"{template}.html.jinja").render(values)


def status_of(state: SessionState) -> str:
    return render("status", state=state, is_compiling=is_compiling())


def tabs_of(state: SessionState) -> dict[str, str]:
    """A wizard's question keeps the other forms behind one tab."""
    document = state.document
    filled, has_rules = wizard_of(document), document.kind and document.game.rulebook
    hidden = {
        "choices": not filled, "things": not (document.kind and document.catalog.forms),
        "rules": not has_rules, "game": game_text(document) is None,
    }  # fmt: skip
    tabs = {name: label for name, label in TABS.items() if not hidden.get(name)}
    if filled and state.tab not in _IN_FULL:
        return {name: label for name, label in tabs.items() if name not in _IN_FULL} | {"setup": "More…"}
    return tabs


def _tab_shown(state: SessionState) -> str:
    if state.tab not in tabs_of(state):
        return "setup" if state.document.kind else "unusable"
    return state.tab if state.document.kind or state.tab in ("start", *_AS_TEXT) else "unusable"


def regions_of(state: SessionState) -> dict[str, str]:
    """Returns the HTML of each region, by its id in the page."""
    document, tab = state.document, _tab_shown(state)
    values = {
        "state": state,
        "document": document,
        "title": title_of(document),
        "tab": tab,
        "tabs": tabs_of(state),
        "worded": lambda text: text if tab in _AS_TEXT else with_labels(text, document),
    }
    status = status_of(state)  # first, so that "Done" never stands beside an older answer
    regions = {name: render(name, **values) for name in ("answer", "glance", "heading", "uploaded")}
    return regions | {"status": status, "panel": render(f"tabs/{tab}", **values)}


def facts_of(state: SessionState) -> dict[str, Any]:
    """What the page's script needs beside the HTML."""
    document, tab = state.document, _tab_shown(state)
    errors = [error for error in state.answering.errors if error.place.file == document.file.name]
    lines = (error_in_game(document, one)[0] if tab == "game" else one.place.line for one in errors)
    return {
        "tab": tab,
        "opened": crc32(
            (title_of(document) if wizard_of(document) else state.original.text).encode(errors="replace")
        ),
        "link": link_to(state.answering.shared, state.folder) if state.answering.shared else None,
        "text": game_text(document) if tab == "game" else document.text,
        "lines": [*filter(None, lines)],
        "has_table": bool(state.answering.answered),
        "is_trying": state.has_untried_offers,
        "kept": {
            "document": to_keep(document, state.folder),
            "original": to_keep(state.original, state.folder),
            "is_from_a_link": state.is_from_a_link,
            "uploads": state.uploads,
            "tab": state.tab,
        },
    }
