"""The scenario that is being worked on. Even a wrong one shows in the forms, so that it can be mended."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from tenagain.app.yaml_text import parsed, rewritten
from tenagain.common import limits
from tenagain.common.errors import NOWHERE, InputError, Place
from tenagain.common.names import spelling
from tenagain.common.values import as_typed, expected
from tenagain.files.catalog import Catalog
from tenagain.files.text import TOO_BIG, Written
from tenagain.files.tree import Map, Seq, from_python, items_of
from tenagain.files.yaml import parse_yaml
from tenagain.games.house.forms import RULES
from tenagain.games.ruleset import Experiment, Ruleset
from tenagain.rulesets import find_ruleset
from tenagain.scenario.key_paths import Path as Keys
from tenagain.scenario.keys import NOT_ASKED
from tenagain.scenario.loading import spelt_properly
from tenagain.scenario.model import Options, Source

UNNAMED, CATALOG = "question.yaml", "catalog"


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


def with_layers(tree: Map, layers: dict[Keys, Map]) -> Map:
    """Each goes on top of the catalog that stands under its keys."""
    for home, layer in layers.items():
        had, catalog = value_at(tree, (*home, CATALOG)), Seq(layer.place)
        for item in [*([] if had is None else items_of(had, tree.place)), (layer, layer.place)]:
            catalog.add(*item)
        tree = with_value(tree, (*home, CATALOG), layer if had is None else catalog)
    return tree


@lru_cache(maxsize=2)
def uploads_in(text: str) -> Map:
    return mapping_at(parse_yaml(text, "your spreadsheet", numbered=False), ())


@dataclass(frozen=True)
class Document:
    text: str
    file: Path
    """Where it is, or would be. The files that it names are beside this."""
    wanted_part: str = ""
    uploads: str = ""
    """The entries of uploaded spreadsheets, as YAML, under their games' names. They are not in the text."""
    metric: str = ""
    """The user asked to see this one."""
    focus: str = ""
    """The user last added to these, such as "claims", so the headline is about that."""
    wizard: str = ""
    """The wizard that wrote it, and the choices made there, as JSON."""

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
        return Source(
            spelt_properly(with_layers(self.tree, self.uploaded)),
            self.file,
            Written(self.text),
            self.file.parent,
        )

    @cached_property
    def uploaded(self) -> dict[Keys, Map]:
        """Uploads go at the top, or in each part if the parts name their games."""
        homes: list[Keys] = [("parts", name) for name in self.parts]
        if not any(value_at(self.tree, (*home, "ruleset")) for home in homes):
            homes = [()]
        games = {home: self._ruleset_at(home) for home in homes}
        uploads = uploads_in(self.uploads)
        return {home: uploads[game.name] for home, game in games.items() if game and game.name in uploads}

    @cached_property
    def asked(self) -> str:
        """All that a written answer depends on."""
        tree = self.tree
        for home in [(), *(("parts", name) for name in self.parts)]:
            for key in NOT_ASKED:
                tree = with_value(tree, (*home, key), None)
        return as_typed(tree)

    @property
    def parts(self) -> dict[str, str]:
        """Maps each part's name to its title."""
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
        return self._ruleset_at(self.home)

    def _ruleset_at(self, home: Keys) -> Ruleset | None:
        with suppress(InputError):
            name = value_at(self.tree, (*home, "ruleset")) or value_at(self.tree, ("ruleset",))
            return find_ruleset(name, self.file.parent)
        return None

    @cached_property
    def kind(self) -> str:
        """This is the kind of the document's experiment. Empty if that is not clear."""
        own = mapping_at(self.tree, self.home)
        kinds = self.ruleset.experiments if self.ruleset else ()
        return next((kind for kind in kinds if spelling(kind, own) in own), "")

    @property
    def game(self) -> Ruleset:
        """Only a document with a `kind` has a game."""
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
        """The catalog holds as much as can be read, so that a wrong entry keeps its form."""
        catalog, tree = self.game.catalog, with_layers(self.tree, self.uploaded)
        for home in dict.fromkeys([(), self.home]):
            if (written := value_at(tree, (*home, CATALOG))) is not None:
                with suppress(InputError):
                    catalog = catalog.extended(written, NOWHERE, self.file.parent, checks=False)
        return catalog

    def changed(self, *changes: tuple[Keys, Any]) -> "Document":
        """Returns a document with each value at its keys."""
        if self.text and isinstance(self._read, InputError):  # or the text would be written over
            raise InputError("first mend the YAML.")
        tree = self.tree
        for keys, value in changes:
            tree = with_value(tree, keys, from_python(value))
        if as_typed(tree) == as_typed(self.tree):
            return self
        return replace(self, text=rewritten(self.text, self.file.name, self.tree, tree))

    @property
    def scenario_rules(self) -> Any:
        return [value_at(self.tree, (RULES,)), self.own(RULES), value_at(self.block, (RULES,))]

    def with_own(self, key: str, value: Any) -> "Document":
        return self.changed(((*self.home, key), value))
