"""From a game file to a Ruleset."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from tenagain.common.errors import InputError, Place, mentioning
from tenagain.common.names import name_key
from tenagain.common.prose import spaced
from tenagain.common.values import as_typed, expected
from tenagain.files.catalog import Catalog
from tenagain.files.entry import is_entry
from tenagain.files.sheets import is_spreadsheet
from tenagain.files.text import Written, name_as_text, read_text
from tenagain.files.tree import Map
from tenagain.files.yaml import parse_yaml
from tenagain.games.fight.labels import FIGHT_EXAMPLES, FIGHT_LABELS
from tenagain.games.game_files.game import Game, NoRulings
from tenagain.games.ruleset import GameFile, Ruleset


def is_game(tree: Map) -> bool:
    keys = {*map(name_key, tree)}
    return "ruleset" not in keys and bool(keys & {"game", "sheet"})


def read_game_file(path: Path, name: str) -> Ruleset:
    """`name` is what the scenario calls it."""
    if is_spreadsheet(path):
        raise InputError("a spreadsheet holds a catalog, and no game.", Place(str(path)))
    written = read_text(path)
    with mentioning(written.warnings):
        tree = parse_yaml(written.text, str(path))
        if not isinstance(tree, Map):
            raise InputError(expected("a game: keys such as 'sheet' and 'health'", tree), Place(str(path), 1))
        return read_game(tree, path.parent, name, {path: written})


def read_game(
    tree: Map, folder: Path, name: str = "", files: Mapping[Path, Written] | None = None
) -> Ruleset:
    """The files that its catalog names are in the `folder`."""
    game = _game_in(_Keyed(_key_of(tree), tree))
    forms, heading = game.forms, game.heading
    entries = tuple(form for form in forms.values() if is_entry(form) and form is not forms["Combatant"])
    catalog = Catalog({form.section: form for form in entries}, None)
    if heading.catalog is not None:
        catalog = catalog.extended(heading.catalog, game.tree.places["catalog"], folder).as_the_games()
    title = heading.game or spaced(name_as_text(Path(name).stem)) or "A game of your own"
    defaults = {key: as_typed(value) for key, value in _defaults(game.tree["sheet"]).items()}
    return Ruleset(
        name or title, title, " ".join(heading.source.split()), NoRulings,
        {kind: forms[kind.title()] for kind in ("attack", "fight", "day")}, entries,
        rulebook=game.rulebook, labels=FIGHT_LABELS, examples=FIGHT_EXAMPLES | defaults,
        game_file=GameFile(game.tree, catalog, files or {}), about=" ".join(heading.about.split()),
    )  # fmt: skip


def _defaults(sheet: Map) -> dict[str, Any]:
    found = {key: value for piece in sheet.values() if isinstance(piece, Map) for key, value in piece.items()}
    return found | sheet


@dataclass(frozen=True)
class _Keyed:
    key: Hashable
    tree: Map = field(compare=False)


def _key_of(node: Any) -> Any:
    if isinstance(node, Map):
        return tuple((key, node.places[key], _key_of(inner)) for key, inner in node.items())
    return (list, *map(_key_of, node)) if isinstance(node, list) else (type(node), as_typed(node))


@lru_cache(maxsize=16)
def _game_in(keyed: _Keyed) -> Game:
    """Building a game's forms is slow, and the app reads the same game at each change."""
    return Game(keyed.tree)
