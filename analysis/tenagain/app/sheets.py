"""The forms of an experiment block, from the game's own declarations."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from tenagain.app.document import CATALOG, Document, mapping_at, value_at
from tenagain.app.editing import KEPT, as_fields, readable_fields
from tenagain.app.yaml_text import on_one_line
from tenagain.common.errors import NOWHERE, InputError
from tenagain.common.names import spelling
from tenagain.common.prose import side_words, spaced
from tenagain.common.values import Choice, as_typed
from tenagain.files.entry import is_entry
from tenagain.files.forms import bounds_of, fields_by_key, keys_of
from tenagain.files.scalars import as_flag
from tenagain.files.tree import Map
from tenagain.games.game_files.sheet import SheetForm
from tenagain.games.house.forms import RULES, rules_over
from tenagain.results.wording import sentence_case
from tenagain.scenario.derived import Bench, Derived, derived_numbers
from tenagain.scenario.key_paths import Path
from tenagain.scenario.rule_files import RuleReader
from tenagain.scenario.template import RULINGS

_LEFT_OUT = ("name", "source", RULES)
NONE = "none"


@dataclass(frozen=True)
class Field:
    path: Path
    label: str
    value: str
    is_own: bool
    """Whether it is written here, and so can be taken back."""
    options: dict[str, str] = field(default_factory=dict)
    """Labels by value, for a drop-down."""
    bounds: range = range(0)
    is_flag: bool = False
    example: str = ""
    worked_out: str = ""
    """The stats give this while the box is empty."""


@dataclass(frozen=True)
class Sheet:
    """A form, or a mapping of free names. `node` is as written or inherited, and `own` as written."""

    document: Document
    kind: Any
    path: Path
    label: str
    node: Any
    own: Any
    can_be_removed: bool = False

    @cached_property
    def _values(self) -> Map:
        return readable_fields(self.kind, self.node, self.document.catalog)

    @cached_property
    def _own(self) -> Map:
        return Map() if self.own is None else as_fields(self.kind, self.own, self.document.catalog)

    @property
    def is_list(self) -> bool:
        return isinstance(self.kind, dict)

    @property
    def is_always_open(self) -> bool:
        return not self.path or (self.is_list and not self.is_minor)

    @property
    def is_minor(self) -> bool:
        return self.is_list and not self.kind["*"]

    def has(self, key: str) -> bool:
        """Whether it or its catalog entry gives the key, which is then no mere default."""
        return key in self._values

    @property
    def goes_last(self) -> bool:
        """What few sheets have comes after the fields."""
        return self.is_minor or (self.node is None and len(self.path) > 1 and self.path[-1] != "armor")

    @property
    def can_grow(self) -> bool:
        """A fight has two sides."""
        return self.is_list and not isinstance(self.kind["*"], dict)

    @property
    def picker(self) -> Field | None:
        if not is_entry(self.kind) or not (names := self.document.catalog.names(self.kind.section)):
            return None
        base = value_at(as_fields(self.kind, self.node, self.document.catalog), ("from",))
        name = (
            ""
            if base is None
            else spelling(self.document.catalog.proper_name(self.kind.section, as_typed(base)), names)
        )
        name = NONE if self.node == NONE else name
        names = [*dict.fromkeys([*self.document.catalog.own_names(self.kind.section), *names])]
        names = [NONE, *names] if self._may_be_none() else names
        blank = "a sheet of its own" if self._values else "not chosen"
        options = {"": blank} | {one: spaced(one) for one in (*names, name) if one}
        return Field((*self.path, "from"), self.label, name, False, options)

    def _may_be_none(self) -> bool:
        with suppress(InputError):
            self.kind.read(NONE, NOWHERE, self.document.catalog)
            return not self.document.catalog.has(self.kind, NONE)
        return False

    @property
    def changes(self) -> list[str]:
        """What differs from the catalog entry that it starts from."""
        own = self._own.without("from", *KEPT) if "from" in self._own else ()
        return [self.document.game.label(key) for key in own]

    @cached_property
    def derived(self) -> dict[str, Derived]:
        return derived_numbers(self.bench, self.kind, self.node) if is_entry(self.kind) else {}

    @property
    def bench(self) -> Bench:
        document = self.document
        rulings = mapping_at(document.tree, (RULINGS,)).overlaid(mapping_at(document.own(), (RULINGS,)))
        reader, rules = RuleReader(document.game, document.file.parent), Map()
        for written in filter(None, document.scenario_rules):
            with suppress(InputError):
                rules = rules_over(rules, reader.merged(written, NOWHERE))
        return Bench(document.game, document.catalog, rulings, rules)

    @property
    def examples(self) -> list[str]:
        """The examples are of a free name and its value."""
        return [*self.document.game.examples.get(self.path[-1], ": ").partition(": ")[::2]]

    def fields(self, is_open: bool = True) -> Iterator[Field]:
        keys = dict.fromkeys(self._values, self.kind["*"]) if self.is_list else keys_of(self.kind)
        for key, inner in keys.items():
            is_hidden = not self.is_list and key in _LEFT_OUT
            if not is_hidden and (is_open or key in KEPT) and not self._is_sheet(key, inner):
                yield self._field(key)

    def sheets(self) -> Iterator["Sheet"]:
        keys = dict.fromkeys(self._values, self.kind["*"]) if self.is_list else keys_of(self.kind)
        for key, inner in keys.items():
            if (self.is_list or key not in _LEFT_OUT) and self._is_sheet(key, inner):
                node, own, label = self._values.get(key), value_at(self._own, (key,)), self._label(key)
                is_spare = self.can_grow and len(keys) > 1  # a side needs somebody
                yield Sheet(self.document, inner, (*self.path, key), label, node, own, is_spare)

    def _is_sheet(self, key: str, inner: Any) -> bool:
        """Free names may have a shorthand, which is then edited as text."""
        is_short = isinstance(inner, dict) and not isinstance(self._values.get(key), Map | None)
        return inner is not None and not is_short and (self.is_list or key != "play")

    def _label(self, key: str) -> str:
        if self.is_list:
            return sentence_case(spaced(key))
        return sentence_case(self.document.game.label(key, self.path[-1] if self.path else ""))

    def _field(self, key: str) -> Field:
        path, written, is_own = (
            (*self.path, key),
            self._values.get(key),
            spelling(key, self._own) in self._own,
        )
        text = "" if written is None else on_one_line(written)
        if self.is_list:
            return Field(path, self._label(key), text, True)
        default, options = fields_by_key(self.kind)[key].default, {}
        if key == "play":
            options, text = self._ways_to_play(), text or ("" if self.path else "plain")
        elif isinstance(default, Choice):
            options = {member.word: spaced(member.word) for member in type(default)}
            text = spelling(text, options) or default.word
        elif fields_by_key(self.kind)[key].annotation is bool:
            if isinstance(flag := default if written is None else as_flag(written), bool):
                return Field(path, self._label(key), as_typed(flag), is_own, is_flag=True)
        elif (bounds := bounds_of(self.kind, key)) and not self._takes_a_formula(default, written):
            text = text or (str(default) if isinstance(default, int) else "")
            worked_out = str(self.derived[key].from_stats) if not text and key in self.derived else ""
            return Field(path, self._label(key), text, is_own, bounds=bounds, worked_out=worked_out)
        options |= {text: options.get(text, text)} if options else {}
        return Field(
            path, self._label(key), text, is_own, options, example=self.document.game.examples.get(key, "")
        )

    def _takes_a_formula(self, default: Any, written: Any) -> bool:
        """A game file's number gets a box for text, if it is not a whole number here."""
        return issubclass(self.kind, SheetForm) and not isinstance(
            default if written is None else written, int
        )

    def _ways_to_play(self) -> dict[str, str]:
        sides = mapping_at(self._values, ("sides",))
        lone = {on_one_line({side: "best"}): f"good play for {side_words(side)} only" for side in sides}
        shared = {"": "as for the whole day"} if self.path else {}
        return shared | {"plain": "plain play: as on the sheets", "best": "good play for both sides", **lone}

    def all_sheets(self, opened: Collection[Path] | None = None) -> Iterator["Sheet"]:
        """Itself and those inside it: as far as they are `opened`, or else as far as they hold anything."""
        yield self
        if self.is_always_open or (self.path in opened if opened is not None else self._values):
            for sheet in self.sheets():
                yield from sheet.all_sheets(opened)

    @property
    def owner(self) -> str:
        """Whose it is, such as "Attacker, weapon"."""
        if self.path[:1] == (CATALOG,):
            return sentence_case(", ".join(map(spaced, self.path[2:])))
        steps = [spaced(step) for step in self.path if step not in ("sides", "party", "fights", "enemies")]
        return sentence_case(", ".join(steps[self.path[:1] == ("sides",) and len(steps) > 1 :]))


def block_sheet(document: Document) -> Sheet:
    label = sentence_case(f"the {spaced(document.kind)}")
    return Sheet(document, document.experiment, (), label, document.block, document.block)
