"""`schema`: a JSON Schema of scenario files, from which editors complete and check them.

It follows the forms that read a scenario. No key of a block is required, as a sweep may give it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args, get_origin

from tenagain.common.values import Choice
from tenagain.engine.fight.targets import Targeting
from tenagain.files.entry import Entry
from tenagain.files.forms import Form, bounds_of, fields_by_key, keys_of
from tenagain.games.fight.block import Style
from tenagain.games.fight.tactics import Tactics
from tenagain.games.game_files.game import GAME_KEYS
from tenagain.games.game_files.sheet import SheetForm
from tenagain.games.house.forms import RULES, ClauseForm, RulesForm
from tenagain.games.house.listing import rules_of
from tenagain.games.house.script_forms import ActionForm
from tenagain.games.ruleset import Ruleset
from tenagain.games.rulings import form_of
from tenagain.plots.requests import KINDS
from tenagain.rulesets import find_ruleset, ruleset_names
from tenagain.scenario.claims import ClaimForm
from tenagain.scenario.keys import EXPERIMENT, PARTS, QUESTION_KEYS, SHARED_KEYS
from tenagain.scenario.settings import RunSettings
from tenagain.studies.kinds import STUDIES

Schema = dict[str, Any]
OWN_TACTIC: Schema = {"type": ["boolean", "string"], "pattern": "[^a-z]|^(always|never|yes|no|on|off)$"}
"""The test for a designer's own action. Any other lone word belongs to a misspelt tactic."""


def scenario_schema(games: Sequence[str] = ()) -> Schema:
    """`games` are the user's game files. The blocks of a scenario for any other such file go unchecked."""
    writers = [_Writer(find_ruleset(name)) for name in (*ruleset_names(), *games)]
    game = next(one for one in writers if one.ruleset.game_file).game()
    ruleset = [{"enum": ruleset_names()}, {"type": "string", "pattern": "\\.[yY][aA]?[mM][lL]$"}, game]
    by_ruleset = [{"if": _has("ruleset", one.ruleset.name), "then": one.scenario()} for one in writers]
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A tenagain scenario",
        "type": "object",
        "properties": {
            "ruleset": {"anyOf": ruleset, "description": SHARED_KEYS["ruleset"]},
            "parts": {"description": PARTS, "additionalProperties": {"allOf": by_ruleset}},
        },
        "allOf": [*by_ruleset, {"if": {"required": ["sheet"]}, "then": game}],
        "definitions": {name: schema for one in writers for name, schema in one.definitions.items()},
    }


def _has(key: str, value: str) -> Schema:
    return {"type": "object", "properties": {key: {"const": value}}, "required": [key]}


def _mapping(properties: Mapping[str, Schema], others: Schema | bool = False) -> Schema:
    return {"type": ["object", "null"], "properties": properties, "additionalProperties": others}


def _one_or_many(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "array", "items": schema}, {"type": "null"}]}


def _or_formula(tactic: Schema) -> Schema:
    """One that chooses between words starts with 'if'. Any other may be as short as a name."""
    start = {"pattern": "^[( ]*[iI][fF]\\b"} if "enum" in tactic else {}
    return {"anyOf": [tactic, {"type": "string", **start}]}


def _paths(kind: Any, above: tuple[Any, ...] = ()) -> Iterator[str]:
    for key, inner in keys_of(kind).items():
        yield key
        if isinstance(inner, type) and inner not in above and not issubclass(kind, RulesForm):
            yield from (f"{key}.{path}" for path in _paths(inner, (*above, inner)))


class _Writer:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset, self.prefix = ruleset, re.sub(r"\W", "_", ruleset.name)
        self.definitions: dict[str, Schema] = {}
        self.names: dict[type[Form], str] = {}

    def scenario(self) -> Schema:
        ruleset, blocks = self.ruleset, self.ruleset.experiments
        sections = {
            form.section: {"anyOf": [{"type": "string"}, _mapping({}, self.form(form))]}
            for form in ruleset.entries
        }
        table: Schema = {"file": {"type": "string"}, "defaults": {"type": "object"}}
        paths = [
            *(path for block in blocks.values() for path in _paths(block)),
            *(f"rulings.{name}" for name in ruleset.rulings),
        ]
        shapes = {
            "format": {"const": 1},
            "featured": {"type": "boolean"},
            "answer_is_outdated": {"type": "boolean"},
            "rulings": self.form(form_of(ruleset.rulings_record)),
            "catalog": _one_or_many(
                {"anyOf": [{"type": "string"}, _mapping(sections | {"format": {"const": 1}} | table)]}
            ),
            **({RULES: self._rules(next(iter(blocks.values())))} if ruleset.rulebook else {}),
            "run": self.form(RunSettings),
            "sweep": _mapping({path: {} for path in paths}, True),
            "claims": _one_or_many(self.form(ClaimForm)),
            "studies": _one_or_many(self._kinds(STUDIES)),
            "plots": _one_or_many(self._kinds(KINDS)),
            "replay": _mapping({"dice": {"type": "array"}, "turns": {"type": "array"}}),
            **{name: self.form(block) for name, block in blocks.items()},
        }
        about = {**SHARED_KEYS, **QUESTION_KEYS, **dict.fromkeys(blocks, EXPERIMENT)}
        keys = {key: {"description": text, "allOf": [shapes.get(key, {})]} for key, text in about.items()}
        part = self._define("part", _mapping(keys))
        part = {"if": {"required": ["ruleset"]}, "else": part}  # it is then checked as one of that ruleset
        return self._define("scenario", _mapping(keys | {"parts": _mapping({}, part)}))

    def game(self) -> Schema:
        """All game files have the same keys, so any one's forms serve."""
        rules = keys_of(self.ruleset.experiments["fight"])[RULES]
        shapes = {key: self._field(rules, key) for key in keys_of(rules)} | {"sheet": {"type": "object"}}
        keys = {key: {"description": text, "allOf": [shapes.get(key, {})]} for key, text in GAME_KEYS.items()}
        return self._define("game", {**_mapping(keys), "type": "object", "required": ["sheet", "health"]})

    def _rules(self, block: type[Form]) -> Schema:
        return _one_or_many({"anyOf": [{"type": "string"}, self.form(keys_of(block)[RULES])]})

    def _define(self, name: str, schema: Schema) -> Schema:
        self.definitions[f"{self.prefix}.{name}"] = schema
        return {"$ref": f"#/definitions/{self.prefix}.{name}"}

    def _kinds(self, forms: Mapping[str, type[Form]]) -> Schema:
        return {
            "type": "object",
            "required": ["kind"],
            "properties": {"kind": {"enum": [*forms]}},
            "allOf": [{"if": _has("kind", kind), "then": self.form(form)} for kind, form in forms.items()],
        }

    def form(self, form: type[Form]) -> Schema:
        if form in self.names:
            return {"$ref": f"#/definitions/{self.prefix}.{self.names[form]}"}
        name = self.names[form] = f"{form.__name__.strip('_')}{len(self.names)}"
        fields = {key: self._field(form, key) for key in keys_of(form)}
        if issubclass(form, Tactics):
            fields |= {key.word: _or_formula(fields[key.word]) for key in form.numbered}
            fields["target"] = {"anyOf": [self._typed(Targeting), {"type": ["string", "array"]}]}
        if issubclass(form, ClauseForm | ActionForm):
            return self._define(
                name, {"anyOf": [{"type": ["string", "number", "boolean"]}, _mapping(fields)]}
            )
        if issubclass(form, RulesForm):
            about = {
                row.rule: f"{row.about}." + (f" By the book: {row.book}." if row.book else "")
                for row in rules_of(form.rulebook)
            }
            fields = {key: {"description": about[key], "allOf": [shape]} for key, shape in fields.items()}
        if not issubclass(form, Entry):
            others = OWN_TACTIC if form.has_own_keys else False
            return self._define(name, _mapping(fields, others))
        # The user's own names and the shorthands of a ruleset are open to any text, number or list.
        names = {
            "anyOf": [
                {"enum": self.ruleset.catalog.names(form.section) or [""]},
                {"type": ["string", "number"]},
            ]
        }
        return self._define(name, {"anyOf": [_mapping(fields | {"from": names}), names, {"type": "array"}]})

    def _field(self, form: type[Form], key: str) -> Schema:
        field = fields_by_key(form)[key]
        if key == "play":
            style = self._typed(Style)
            return {"anyOf": [style, _mapping({}, style)]}
        if issubclass(form, RulesForm) and isinstance(entries := keys_of(form)[key], dict):
            return _mapping({}, {"anyOf": [self._typed(entries["*"]), {"type": "null"}]})
        if issubclass(form, SheetForm) and field.annotation is Any:
            return {}  # a number, a formula or a list
        if bounds := bounds_of(form, key):
            kinds = ["integer", "null"] if field.default is None else ["integer"]
            return {"type": kinds, "minimum": bounds[0], "maximum": bounds[-1]}
        return self._typed(field.annotation)

    def _typed(self, kind: Any) -> Schema:
        if get_origin(kind) is dict:
            return _mapping({}, self._typed(get_args(kind)[1]))
        if kind is bool:
            return {"type": "boolean"}
        if isinstance(kind, type) and issubclass(kind, Choice):
            return {"enum": [member.word for member in kind]}
        forms = [one for one in (kind, *get_args(kind)) if isinstance(one, type) and issubclass(one, Form)]
        return self.form(forms[0]) if forms and get_origin(kind) not in (list, tuple) else {}
