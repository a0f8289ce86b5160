"""One house rule as boxes to type in, with the names that it can read and how it was read."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from tenagain.app.document import Document, with_value
from tenagain.app.editing import with_fields
from tenagain.app.house_rules import HouseRule, about, house_rules
from tenagain.app.recipes import recipes_for
from tenagain.app.sheets import block_sheet
from tenagain.app.yaml_text import on_one_line, typed_value
from tenagain.common.errors import NOWHERE, InputError
from tenagain.common.prose import spaced
from tenagain.files.tree import Map, from_python
from tenagain.games.formulas.syntax import read_formula
from tenagain.games.formulas.words import formula_words, name_words
from tenagain.games.house.declarations import SECTIONS, BookStep, Owner
from tenagain.games.house.forms import RULES, ClauseForm
from tenagain.games.house.script_forms import ACTIONS, MOVES, TRIGGERS
from tenagain.results.wording import sentence_case
from tenagain.scenario.key_paths import Path

_LABELS = {
    "when": "When", "then": "Then it becomes", "uses": "At most so many times", "do": "What happens",
    "needs": "Possible only if", "target": "Aimed at", "per": "Uses come back each",
}  # fmt: skip
_HINTS = {
    "then": "unchanged",
    "when": "always",
    "needs": "always possible",
    "uses": "no limit",
    "target": "nobody",
}
_EXAMPLES = ({"then": "value + 1"}, {"when": "round = 1", "then": "value * 2"})


class Box(NamedTuple):
    keys: Path
    """These lead from the rule to the box. They are empty for a rule that is one value."""
    label: str
    text: str
    hint: str
    is_a_script: bool


@dataclass(frozen=True)
class RuleEditor:
    document: Document
    rule: HouseRule

    @property
    def _book(self) -> Any:
        assert self.document.game.rulebook
        return self.document.game.rulebook.rules.get(self.rule.name)

    @property
    def _is_an_entry(self) -> bool:
        return self.rule.path[-2] != RULES

    @property
    def title(self) -> str:
        if self._is_an_entry:
            return f"The {SECTIONS[self.rule.name].noun} “{spaced(self.rule.path[-1])}”"
        return sentence_case(self.document.game.label(self.rule.name))

    @property
    def about(self) -> str:
        return about(self._book) if self._book and not self._is_an_entry else ""

    @property
    def _usual(self) -> tuple[str, ...]:
        """These keys always have a box. A rule that is written as one value is the second."""
        if isinstance(self._book, BookStep):
            return "when", "then", "uses"
        return ("when", "do", "needs", "target") if self._is_an_entry and self.rule.name == ACTIONS else ()

    @property
    def _fields(self) -> Any:
        value = self.rule.value
        if not self._usual:
            return value
        given = value.spelt_as(self._usual) if isinstance(value, Map) else {self._usual[1]: value}
        return from_python({**dict.fromkeys(sorted(self._usual, key=[*_LABELS].index)), **given})

    def boxes(self) -> list[Box]:
        return [*self._boxes(self._fields, ())]

    def _boxes(self, node: Any, keys: Path) -> Iterator[Box]:
        if isinstance(node, Map):
            for key, inner in node.items():
                yield from self._boxes(inner, (*keys, key))
            return
        words = (
            _LABELS.get(key, self.document.game.label(key)) for key in keys if key not in (RULES, TRIGGERS)
        )
        is_a_script = keys[-1:] == ("do",) or TRIGGERS in keys or self.rule.name in (TRIGGERS, MOVES)
        label = sentence_case(", ".join(words)) or (_LABELS["do"] if is_a_script else self.title)
        text = "" if node is None else on_one_line(node).rstrip()
        yield Box(keys, label, text, _HINTS.get("".join(keys[-1:]), ""), is_a_script)

    def typed(self, keys: Path, text: str) -> Document:
        value = text.rstrip() if "\n" in text.strip() else typed_value(text)
        if value is None and not self._usual:
            raise InputError("type a value, or remove the rule.")
        fields = with_value(self._fields, keys, from_python(value))
        if self._usual:
            fields = fields.only(key for key in fields if fields[key] is not None)
            if self._usual[1] == "then" and "do" not in fields:
                fields.put("then", fields.get("then", "value"), NOWHERE)
            fields = fields[self._usual[1]] if [*fields] == [self._usual[1]] else fields
        return with_fields(self.document, [(self.rule.path, fields)])

    def reading(self) -> str:
        """It is empty while a box cannot be read, which the box then says."""
        with suppress(InputError):
            if isinstance(self._book, BookStep):
                return self._step_reading(ClauseForm.read(from_python(self.rule.value), NOWHERE))
            if self._usual:
                when, needs = (self._words(self._fields[key]) for key in ("when", "needs"))
                wanted = f"A plain fighter takes it {f'when {when}' if when else 'whenever it can'}."
                return f"It is possible only if {needs}. {wanted}" if needs else wanted
        return ""

    def _words(self, formula: Any) -> str:
        def name_of(name: str) -> str:
            return {"value": "its usual value", "reroll": "a new roll"}.get(name.lower(), name_words(name))

        return "" if formula is None else formula_words(read_formula(str(formula)), name_of)

    def _step_reading(self, clause: ClauseForm) -> str:
        what = f"“{self.document.game.label(self.rule.name)}”"
        then = "stays as it is" if clause.keeps_the_value else f"becomes {self._words(clause.then)}"
        when = f"When {self._words(clause.when)}, " if clause.when else "Each time, "
        uses = "" if clause.uses is None else f" Each fighter has {clause.uses} of these a {clause.per.word}."
        return f"{when}{what} {then}{', and the script runs' if clause.do else ''}.{uses}"

    def examples(self) -> list[dict[str, str]]:
        if not isinstance(self._book, BookStep):
            return []
        cooked = (one.rules().get(self.rule.name) for one in recipes_for(self.document.game).values())
        every = [one if isinstance(one, Map) else {"then": one} for one in cooked if one is not None]
        return [*_EXAMPLES, *(one for one in every if "then" in one)][:5]

    def names(self) -> dict[str, list[str]]:
        """Returns what its formulas can read, by how each name starts."""
        sheet, book = block_sheet(self.document), self.document.game.rulebook
        is_a_step = isinstance(self._book, BookStep)
        if not book or not (is_a_step or self.rule.name in SECTIONS):
            return {}
        paths = [state.name.lower() for state in book.states]
        with suppress(InputError):
            paths = [*sheet.bench.facts(next(iter(self.document.catalog.names("characters")), None)), *paths]
        own = sorted({path for path in paths if "." not in path})
        gear = {
            key: sorted(one.partition(".")[2] for one in paths if one.startswith(f"{key}."))
            for key in book.gear
        }
        gear = {key: names for key, names in gear.items() if names}
        if not is_a_step:
            return {"": ["round", "allies", "enemies"], "me.": own} | {
                f"me.{key}.": gear[key] for key in gear
            }
        plain = ["value", *self._book.knows, *(["reroll"] if self._book.rerolls else []), "round"]
        if self._book.owner == Owner.OWN:
            return {"": plain, "me.": own} | {f"me.{key}.": gear[key] for key in gear}
        return {"": plain, "attacker. or target.": own} | {f"{key}.": gear[key] for key in gear}


def rule_editors(document: Document) -> list[RuleEditor]:
    return [RuleEditor(document, rule) for rule in house_rules(document)]


def editor_at(document: Document, path: Path) -> RuleEditor:
    for editor in rule_editors(document):
        if editor.rule.path == path:
            return editor
    raise InputError("this house rule is no longer there.")
