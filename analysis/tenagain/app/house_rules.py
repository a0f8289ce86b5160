"""The house rules that a scenario spells out, and the scenario without them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tenagain.app.document import Document, value_at
from tenagain.app.editing import rules_in, with_fields
from tenagain.app.sheets import block_sheet
from tenagain.app.varying import listed
from tenagain.app.yaml_text import on_one_line
from tenagain.common.errors import InputError
from tenagain.common.names import spelling
from tenagain.common.prose import listing
from tenagain.files.entry import is_entry
from tenagain.files.tree import Map
from tenagain.games.house.declarations import BookNumber, BookStep, words_of
from tenagain.games.house.forms import RULES
from tenagain.results.wording import sentence_case
from tenagain.scenario.key_paths import Path, kind_at
from tenagain.scenario.keys import OUTDATED
from tenagain.scenario.model import Part

EVERYONE = "Everyone"


class HouseRule(NamedTuple):
    path: Path
    holder: str
    label: str
    value: str
    about: str


def holders(document: Document) -> dict[Path, str]:
    """Those whom a rule can be for."""
    sheets = block_sheet(document).all_sheets()
    return {(): EVERYONE} | {
        one.path: one.owner for one in sheets if is_entry(one.kind) and one.node is not None
    }


def check_holder(document: Document, name: str, path: Path) -> None:
    assert document.game.rulebook
    allowed = document.game.rulebook.rules[name].owner.holders
    if path and kind_at(document.experiment, path).held_as() not in allowed:
        others = f", or for one {listing(allowed, 'or')}" if allowed else ""
        raise InputError(f"this rule can only be for everyone{others}.")


def rule_choices(document: Document) -> dict[str, dict[str, str]]:
    """Labels by name, under a heading for each kind."""
    rules = document.game.rulebook.rules if document.game.rulebook else {}
    kinds = {"The book's numbers": BookNumber, "Steps, which take a formula": BookStep}
    return {
        heading: {
            name: _label(document, name)
            for name in sorted(rules, key=document.game.label)
            if isinstance(rules[name], kind)
        }
        for heading, kind in kinds.items()
    }


def book_value(document: Document, name: str) -> Any:
    """Returns the book's value as a house rule that changes nothing yet."""
    assert document.game.rulebook
    rule = document.game.rulebook.rules[name]
    return words_of(rule.book) if isinstance(rule, BookNumber) else "value"


def house_rules(document: Document) -> Iterator[HouseRule]:
    if not document.kind or not document.game.rulebook:
        return
    shared = [value_at(document.tree, (RULES,)), document.own(RULES), value_at(document.block, (RULES,))]
    written: dict[Path, Map] = {(): rules_in([rules_in(one) for one in shared])}
    names: dict[Path, str] = holders(document) if RULES in str(document.block) else {(): EVERYONE}
    written |= {path: rules_in(value_at(document.block, (*path, RULES))) for path in names if path}
    for path, rules in written.items():
        for name, value in rules.items():
            proper = spelling(name, document.game.rulebook.rules)
            yield HouseRule(
                (*path, RULES, name),
                names[path],
                _label(document, proper),
                on_one_line(value),
                _about(document, proper),
            )


def without_house_rules(document: Document) -> Document | None:
    """Returns None if the document has no house rules."""
    paths = [(rule.path, None) for rule in house_rules(document)]
    if not paths or (fewer := with_fields(document, paths)) is document:
        return None
    return without_house_rules(fewer) or fewer  # a part's rule may have hidden the scenario's


def varies_house_rules(part: Part) -> bool:
    """Then each case has rules of its own, and there is no one "before"."""
    changes = (change for axis in part.sweep.axes for step in axis.steps for change in step.changes)
    return any(RULES in change.path or _has_rules(change.value) for change in changes)


def _has_rules(node: Any) -> bool:
    if isinstance(node, Map):
        return spelling(RULES, node) in node or any(map(_has_rules, node.values()))
    return isinstance(node, list) and any(map(_has_rules, node))


def with_comparison(document: Document) -> Document:
    """Adds a study to the document, so that its report has the before and after too."""
    if not (plain := without_house_rules(document)):
        return document
    before = plain.tree.without("title", "description", "answer", OUTDATED, "studies", "plots")
    study = {"kind": "compare", "title": "Before and after the house rules", "before": before}
    return document.with_own("studies", [study, *listed(document, "studies")])


def _label(document: Document, name: str) -> str:
    return sentence_case(document.game.label(name))


def _about(document: Document, name: str) -> str:
    assert document.game.rulebook
    if not (rule := document.game.rulebook.rules.get(name)):
        return ""
    about = f"{sentence_case(rule.about).removesuffix('.')}."
    if isinstance(rule, BookStep):
        return f"{about} Write a number or a formula, such as value + 1, where value is the book's result."
    return f"{about} By the book: {words_of(rule.book)}." if isinstance(rule, BookNumber) else about
