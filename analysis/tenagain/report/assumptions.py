"""What a part takes as given, in words: who is there, what else is set, and what is varied."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tenagain.engine.house.forms import RULES
from tenagain.files.entry import Entry
from tenagain.files.names import name_key
from tenagain.files.scalars import as_flag
from tenagain.files.tree import Map, as_typed
from tenagain.prose import listing, side_words, spaced
from tenagain.results.text_tables import Table
from tenagain.results.wording import label_words, sentence_case, step_words, the_axis
from tenagain.scenario.axes import Axis
from tenagain.scenario.key_paths import Path, fields_in, keys_under
from tenagain.scenario.model import Part

_UNTOLD = ("name", "source", "from", "count", "tactics", "play", RULES)


class StatBlock(NamedTuple):
    name: str
    role: str
    lines: list[tuple[str, str]]


class Assumptions(NamedTuple):
    blocks: list[StatBlock]
    sentences: list[str]
    house_rules: Table | None


def assumptions(part: Part) -> Assumptions:
    teller = _Teller(part)
    block = part.template.applied(part.sweep.fixed)[0]
    settings = [*teller.walk(part.template.experiment, block, ())]
    sentences = [f"{sentence_case('; '.join(settings))}."] if settings else []
    sentences += [f"{sentence_case(the_axis(axis))} is varied: {_span(axis)}." for axis in part.sweep.axes]
    return Assumptions(teller.blocks, [*sentences, *_play_words(part)], _house_rules(part))


def _play_words(part: Part) -> Iterator[str]:
    menus = {menu and menu.choosing for menu in (setup.menu for setup in part.points.kept)}
    if not part.points[0].fighters or len(menus) > 1:
        return
    if not (menu := part.points[0].menu):
        yield "Nobody plays for advantage: all keep to the tactics shown, and otherwise make plain attacks."
    else:
        who = "both sides" if len(menu.choosing) > 1 else side_words(menu.sides[menu.choosing[0]])
        yield f"A search picks the other tactics of {who}, for the best chance of winning."


def _span(axis: Axis) -> str:
    steps = range(len(axis.steps))
    names = [step_words(axis, n) if axis.value_under(n) else label_words(axis, n) for n in steps]
    if axis.numbers and len(axis.steps) > 3:
        least, *_, most = (names[step] for step in np.argsort(axis.numbers))
        return f"{len(names):,} values from {least} to {most}"
    return listing(names, "or") if len(names) <= 8 else f"{len(names):,} values"


def _house_rules(part: Part) -> Table | None:
    rows, label = [], part.template.ruleset.label
    for rule in part.points.house_rules:
        is_fixed = all(rule in house.rules for house in part.points.houses)
        rows.append(
            [
                sentence_case(label(rule.name)),
                spaced(rule.holder) or "everyone",
                rule.text if is_fixed else "varies",
                rule.book,
            ]
        )
    return Table("House rules", ["House rule", "For", "Becomes", "By the book"], rows, 4) if rows else None


class _Teller:
    def __init__(self, part: Part) -> None:
        self.part, self.template, self.label = part, part.template, part.template.ruleset.label
        self.swept = {path for axis in part.sweep.axes for path in axis.paths}
        self.always = {path for axis in part.sweep.axes if not axis.varied for path in axis.paths}
        self.blocks: list[StatBlock] = []

    def _fields(self, kind: Any, node: Any) -> Map:
        return fields_in(kind, node, self.template.place, self.template.catalog)

    def walk(self, kind: Any, node: Any, path: Path) -> Iterator[str]:
        """The settings in words. Each entry that it meets becomes a stat block."""
        for key, value in self._fields(kind, node).items():
            inner, here = keys_under(kind).get(key, keys_under(kind).get("*")), (*path, key)
            inner = None if isinstance(inner, dict) and not isinstance(value, Map | None) else inner
            if here in self.always or (key in ("play", RULES) and not isinstance(kind, dict)):
                continue
            if isinstance(inner, type) and issubclass(inner, Entry):
                self.blocks.append(self._stat_block(inner, value, here))
            elif inner is not None and (own := [*self.walk(inner, value, here)]):
                is_a_fight = len(here) == 2 and here[0] == "fights"
                yield f"in “{key}”, {listing(own)}" if is_a_fight else listing(own)
            elif inner is None and not isinstance(kind, dict):
                yield self._setting(key, value, path, "the {} is {}")
            elif inner is None:
                yield f"the {self.label(path[-1])} “{key}” is {as_typed(value)}"

    def _setting(self, key: str, value: Any, path: Path, shape: str = "{} {}") -> str:
        label, varies = (
            self.label(key, path[-1] if path else ""),
            " (varied)" if (*path, key) in self.swept else "",
        )
        if (*path, key) in self.always:
            return f"{label} varied"
        if isinstance(flag := as_flag(value), bool) and shape == "{} {}":
            return ("" if flag else "no ") + label + varies
        return shape.format(label, _value_words(value)) + varies

    def _stats(self, kind: Any, node: Any, path: Path) -> str:
        told = []
        for key, value in self._fields(kind, node).without(*_UNTOLD).items():
            if isinstance(inner := keys_under(kind).get(key), type) and issubclass(inner, Entry):
                told.append(f"{self.label(key)} {self._gear(inner, value, (*path, key))}")
            else:
                told.append(self._setting(key, value, path))
        return ", ".join(told)

    def _gear(self, kind: Any, node: Any, path: Path) -> str:
        if path in self.always:
            return "varied"
        name, stats = (
            spaced(as_typed(self._fields(kind, node).get("name", ""))),
            self._stats(kind, node, path),
        )
        words = f"{name} ({stats})" if name and stats else name or stats or "none"
        return f"{words}, or as varied" if path in self.swept else words

    def _stat_block(self, kind: Any, node: Any, path: Path) -> StatBlock:
        fields, inner = self._fields(kind, node), keys_under(kind)
        nested = [key for key in fields if isinstance(inner.get(key), type) and key != RULES]
        lines = [("Stats", self._stats(kind, fields.without(*nested), path))]
        for key in nested:
            is_gear = issubclass(inner[key], Entry)
            words = (self._gear if is_gear else self._stats)(inner[key], fields[key], (*path, key))
            lines.append((sentence_case(self.label(key)), words))
        if (*path, "from") in self.always:
            lines = [("Sheet", "varied")]
        elif "source" in fields and "name" in fields and self._is_built_in(kind, as_typed(fields["name"])):
            lines.append(("Source", as_typed(fields["source"])))
        elif any(words for _, words in lines):
            lines.append(("Source", "Made for this question"))
        count = (
            "" if (*path, "count") in self.always or fields.get("count", 1) == 1 else f"{fields['count']} × "
        )
        base = spaced(as_typed(fields.get("name", ""))) if (*path, "from") not in self.always else ""
        role = [base if base != spaced(path[-1]) else "", _place_words(path)]
        return StatBlock(
            count + sentence_case(spaced(path[-1])),
            ", ".join(filter(None, role)),
            [one for one in lines if one[1]] or [("Stats", "the defaults")],
        )

    def _is_built_in(self, kind: Any, name: str) -> bool:
        """A user's own `source` is a private note."""
        return name_key(name) not in map(name_key, self.template.catalog.own_names(kind.section))


def _place_words(path: Path) -> str:
    if path[0] == "fights":
        return f"in “{path[1]}”"
    return f"for {side_words(path[-2])}" if len(path) > 1 else ""


def _value_words(value: Any) -> str:
    if isinstance(value, dict):
        return listing(f"{spaced(key)} {_value_words(inner)}" for key, inner in value.items())
    if isinstance(value, list):
        return listing(map(_value_words, value))
    text = as_typed(value)
    return {"true": "on", "false": "off"}.get(text, spaced(text) if text.isidentifier() else text)
