"""The games: packages that the entry point group `tenagain.rulesets` names, and game files."""

from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tenagain.common.errors import InputError
from tenagain.common.names import name_key, unknown
from tenagain.common.values import as_typed
from tenagain.engine.version import RULESETS
from tenagain.files.text import beside
from tenagain.files.tree import Map
from tenagain.files.yaml import parse_yaml

if TYPE_CHECKING:
    from tenagain.games.ruleset import Ruleset

DEFAULT = "starwars"
STARTER_GAME = Path(__file__).with_name("starter_game.yaml")


@cache
def _installed() -> dict[str, EntryPoint]:
    return {name_key(point.name): point for point in entry_points(group=RULESETS)}


@cache
def shipped_games() -> dict[str, Path]:
    """Returns the game files by name. An installed package of the same name wins."""
    files = sorted(Path(__file__).parent.glob("game_files/*.yaml"))
    return {file.stem: file for file in files if name_key(file.stem) not in _installed()}


def package_names() -> list[str]:
    return sorted(point.name for point in _installed().values())


def ruleset_names() -> list[str]:
    return sorted([*package_names(), *shipped_games()])


def proper_name(name: str) -> str:
    if is_file_name(name):
        return name
    if not (found := [known for known in ruleset_names() if name_key(known) == name_key(name)]):
        cause = unknown("ruleset", name, ruleset_names())
        own = "" if "Did you mean" in cause else " Name a game file of your own with its ending, .yaml."
        raise InputError(cause + own)
    return found[0]


def folder_of(name: str) -> Path:
    """Returns a package's folder, or a shipped game's file.

    The folder is found without importing the game, so that listing its catalog is quick.
    """
    if (name := proper_name(name)) in shipped_games():
        return shipped_games()[name]
    spec = find_spec(_installed()[name_key(name)].module)
    assert spec and spec.origin
    return Path(spec.origin).parent


def is_file_name(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml"))


def find_ruleset(written: Any, folder: Path = Path()) -> "Ruleset":
    """It is written as a name, as the name of a game file in the `folder`, or as that file's mapping."""
    if not isinstance(written, Map) and not is_file_name(as_typed(written)):
        return _loaded(proper_name(as_typed(written)))
    from tenagain.games.game_files.reading import read_game, read_game_file  # it brings the engine

    if isinstance(written, Map):
        return read_game(written, folder)
    return read_game_file(beside(folder, written), Path(written.replace("\\", "/")).name)


@cache
def _loaded(name: str) -> "Ruleset":
    if file := shipped_games().get(name):
        from tenagain.games.game_files.reading import read_game

        return read_game(parse_yaml(file.read_text("utf-8"), file.name), file.parent, name)
    ruleset: Ruleset = _installed()[name_key(name)].load()
    return replace(ruleset, folder=folder_of(name))
