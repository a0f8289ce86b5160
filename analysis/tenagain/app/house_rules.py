"""The house rules that a scenario spells out, those that it could have, and the scenario without them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tenagain.app.claiming import listed
from tenagain.app.document import CATALOG, Document, value_at
from tenagain.app.editing import rules_in, with_fields
from tenagain.app.own_entries import every_sheet
from tenagain.app.recipes import recipes_for, with_recipe
from tenagain.app.searching import best_matches
from tenagain.app.sheets import NONE, Sheet
from tenagain.app.wizards import wizard_of
from tenagain.app.yaml_text import typed_value
from tenagain.common.errors import InputError
from tenagain.common.names import spelling
from tenagain.common.prose import named
from tenagain.files.entry import is_entry
from tenagain.files.tree import Map
from tenagain.games.house.declarations import SECTIONS, BookNumber, BookStep, words_of
from tenagain.games.house.forms import RULES
from tenagain.results.wording import sentence_case
from tenagain.scenario.key_paths import Path
from tenagain.scenario.keys import OUTDATED
from tenagain.scenario.model import Part

EVERYONE = "everyone"


class Holder(NamedTuple):
    words: str
    kind: Any = None
    written: Any = None


class HouseRule(NamedTuple):
    path: Path
    holder: str
    name: str
    """This is the rulebook's name for it, or for its section."""
    value: Any


class Offer(NamedTuple):
    """A rule or a recipe that can be added."""

    name: str
    title: str
    about: str
    holders: dict[Path, str]
    is_a_recipe: bool = False


def _holder_of(document: Document, sheet: Sheet) -> tuple[Path, Holder]:
    """A wizard writes the block anew at each choice, so there a rule goes on the catalog's entry."""
    if sheet.path[0] == CATALOG and len(sheet.path) == 3:
        return sheet.path, Holder(named(sheet.path[2]), sheet.kind, sheet.own)
    if wizard_of(document) and sheet.picker and sheet.picker.value:
        return (CATALOG, sheet.kind.section, sheet.picker.value), Holder(
            named(sheet.picker.value), sheet.kind
        )
    return sheet.path, Holder(sheet.owner, sheet.kind, sheet.own)


def holders(document: Document) -> dict[Path, Holder]:
    """Returns those whom a rule can be for, by their paths."""
    found: dict[Path, Holder] = {(): Holder(EVERYONE, None, {RULES: rules_in(document.scenario_rules)})}
    for sheet in (
        one for one in every_sheet(document) if is_entry(one.kind) and one.node not in (None, NONE)
    ):
        path, holder = _holder_of(document, sheet)
        is_a_piece = path[0] == CATALOG and len(path) > 3 and not value_at(holder.written, (RULES,))
        if not is_a_piece and (path not in found or holder.written is not None):
            found[path] = holder
    return found


def house_rules(document: Document) -> Iterator[HouseRule]:
    """Each entry of a section such as `actions` is a rule by itself."""
    if not document.kind or not document.game.rulebook or RULES not in document.text.lower():
        return
    for path, holder in holders(document).items():
        written = holder.written.get(RULES) if not path else value_at(holder.written, (RULES,))
        for key, value in rules_in(written).items():
            name = spelling(key, document.game.rulebook.rules)
            if name in SECTIONS and isinstance(value, Map) and value:
                for entry, inner in value.items():
                    yield HouseRule((*path, RULES, key, entry), holder.words, name, inner)
            else:
                yield HouseRule((*path, RULES, key), holder.words, name, value)


def offers(document: Document, typed: str = "") -> list[Offer]:
    """Returns the recipes and the rules, or those that fit the typed words."""
    assert document.game.rulebook
    every, found = holders(document), []
    for recipe in recipes_for(document.game).values():
        own: dict[Path, str] = {(): EVERYONE}
        if recipe.entry:
            section, name, _ = recipe.entry
            own = {path: one.words for path, one in every.items() if path and one.kind.section == section}
            own[()] = f"a new entry among my things, {named(name)}"
        found.append(Offer(recipe.title, recipe.title, recipe.about, own, True))
    for name, rule in document.game.rulebook.rules.items():
        if isinstance(rule, BookNumber | BookStep):
            own = {
                path: one.words
                for path, one in every.items()
                if not path or one.kind.held_as() in rule.owner.holders
            }
            found.append(Offer(name, sentence_case(document.game.label(name)), about(rule), own))
    return best_matches(typed, found, lambda one: (f"{one.title} {one.name}", one.about)) if typed else found


def about(rule: Any) -> str:
    words = f"{sentence_case(rule.about).removesuffix('.')}."
    return f"{words} By the book: {words_of(rule.book)}." if isinstance(rule, BookNumber) else words


def with_offer(document: Document, name: str, holder: Path) -> Document:
    """A rule starts as the book has it."""
    assert document.game.rulebook
    if recipe := recipes_for(document.game).get(name):
        return with_recipe(document, recipe, holder)
    if (path := (*holder, RULES, name)) in (rule.path for rule in house_rules(document)):
        raise InputError("this house rule is there already.")
    rule = document.game.rulebook.rules[name]
    return with_fields(
        document, [(path, typed_value(words_of(rule.book)) if isinstance(rule, BookNumber) else "value")]
    )


def without_rule(document: Document, path: Path) -> Document:
    """A section goes with its last entry."""
    is_last = path[-2] in SECTIONS and sum(one.path[:-1] == path[:-1] for one in house_rules(document)) == 1
    return with_fields(document, [(path[:-1] if is_last else path, None)])


def without_house_rules(document: Document) -> Document | None:
    """Returns None if the document has no house rules."""
    paths = dict.fromkeys(
        one.path[:-1] if one.path[-2] != RULES else one.path for one in house_rules(document)
    )
    fewer = document
    for path in paths:
        fewer = with_fields(fewer, [(path, None)])
    if fewer is document:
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
