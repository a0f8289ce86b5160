"""The scenario that is being worked on. Even a wrong one shows in the forms, so that it can be mended."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from tenagain import limits
from tenagain.app.yaml_text import parsed, rewritten
from tenagain.engine.ruleset import Experiment, Ruleset
from tenagain.files.catalog import Catalog
from tenagain.files.errors import NOWHERE, InputError, Place
from tenagain.files.names import spelling
from tenagain.files.text import TOO_BIG, Written
from tenagain.files.tree import Map, as_typed, from_python
from tenagain.files.values import expected
from tenagain.rulesets import find_ruleset
from tenagain.scenario.key_paths import Path as Keys
from tenagain.scenario.loading import spelt_properly
from tenagain.scenario.model import Options, Source

UNNAMED = "question.yaml"


def value_at(node: Any, keys: Keys) -> Any:
    for key in keys:
        node = node.get(spelling(key, node)) if isinstance(node, Map) else None
    return node


def mapping_at(node: Any, keys: Keys) -> Map:
    return found if isinstance(found := value_at(node, keys), Map) else Map()


def with_value(node: Any, keys: Keys, value: Any) -> Any:
    """A copy. None removes the key."""
    if not keys:
        return value
    copy = node.overlaid() if isinstance(node, Map) else Map()
    key = spelling(keys[0], copy)
    if (inner := with_value(copy.get(key), keys[1:], value)) is None:
        return copy.without(key)
    copy.put(key, inner, copy.places.get(key, NOWHERE))
    return copy


@dataclass(frozen=True)
class Document:
    text: str
    file: Path
    """Where it is, or would be. The files that it names are beside this."""
    wanted_part: str = ""

    @cached_property
    def _read(self) -> Map | InputError:
        place = Place(self.file.name, 1)
        if len(self.text) > limits.FILE_BYTES:
            return InputError(f"{TOO_BIG}.", place)
        try:
            tree = parsed(self.text, self.file.name)
        except InputError as error:
            return error
        if not isinstance(tree, Map):
            return InputError(expected("a scenario: keys such as 'title' and 'ruleset'", tree), place)
        return tree

    @property
    def tree(self) -> Map:
        return self._read if isinstance(self._read, Map) else Map()

    def source(self) -> Source:
        if isinstance(self._read, InputError):
            raise self._read
        return Source(spelt_properly(self.tree), self.file, Written(self.text), self.file.parent)

    @property
    def parts(self) -> dict[str, str]:
        """Their titles by their names."""
        parts = mapping_at(self.tree, ("parts",))
        return {name: as_typed(value_at(part, ("title",)) or name) for name, part in parts.items()}

    @property
    def part(self) -> str:
        return self.wanted_part if self.wanted_part in self.parts else next(iter(self.parts), "")

    @property
    def options(self) -> Options:
        return Options(part=self.part or None)

    @property
    def home(self) -> Keys:
        """Where the keys of the chosen part are."""
        return ("parts", self.part) if self.part else ()

    def own(self, *keys: str) -> Any:
        return value_at(self.tree, (*self.home, *keys))

    @cached_property
    def ruleset(self) -> Ruleset | None:
        with suppress(InputError):
            return find_ruleset(as_typed(self.own("ruleset") or value_at(self.tree, ("ruleset",))))
        return None

    @cached_property
    def kind(self) -> str:
        """Of its experiment. Empty if that is not clear."""
        own = mapping_at(self.tree, self.home)
        return next(
            (
                kind
                for kind in (self.ruleset.experiments if self.ruleset else ())
                if spelling(kind, own) in own
            ),
            "",
        )

    @property
    def game(self) -> Ruleset:
        """Only of one with a `kind`."""
        assert self.ruleset
        return self.ruleset

    @property
    def experiment(self) -> type[Experiment]:
        return self.game.experiments[self.kind]

    @property
    def block(self) -> Map:
        return mapping_at(self.tree, (*self.home, self.kind))

    @cached_property
    def catalog(self) -> Catalog:
        """As much of it as can be read."""
        catalog = self.game.catalog
        for home in dict.fromkeys([(), self.home]):
            if (written := value_at(self.tree, (*home, "catalog"))) is not None:
                with suppress(InputError):
                    catalog = catalog.extended(written, NOWHERE, self.file.parent)
        return catalog

    def changed(self, *changes: tuple[Keys, Any]) -> "Document":
        """With each value at its keys. The written `answer` spoke of another question, so it goes."""
        tree = self.tree
        for keys, value in changes:
            tree = with_value(tree, keys, from_python(value))
        if as_typed(tree) == as_typed(self.tree):
            return self
        return replace(
            self, text=rewritten(self.text, self.file.name, self.tree, with_value(tree, ("answer",), None))
        )

    def with_own(self, key: str, value: Any) -> "Document":
        return self.changed(((*self.home, key), value))
