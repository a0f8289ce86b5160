"""Where a question starts: a dice formula, a new experiment, a shipped question or a file."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from tenagain.app.document import UNNAMED, Document, value_at
from tenagain.app.game_text import with_game_text
from tenagain.app.wizards import KEPT, written
from tenagain.app.wizards.lineups import RUN
from tenagain.common.errors import InputError
from tenagain.common.prose import spaced
from tenagain.common.values import as_typed
from tenagain.files.catalog import Catalog
from tenagain.files.entry import is_entry
from tenagain.files.forms import bounds_of, fields_by_key, keys_of
from tenagain.files.text import read_text
from tenagain.games.ruleset import Ruleset
from tenagain.rulesets import DEFAULT, STARTER_GAME, find_ruleset, package_names, shipped_games
from tenagain.scenario.discovery import holds_a_game, shipped_folder

DICE = "dice"
MOST_FILES, MIDDLING = 100, 6
_NAMES = {
    "sides": ("heroes", "opposition"), "heroes": ("hero",), "opposition": ("foes",),
    "party": ("hero",), "fights": ("first fight",), "enemies": ("foes",),
}  # fmt: skip


class Listed(NamedTuple):
    document: Document
    title: str
    game: str
    warnings: tuple[str, ...] = ()


def new_document(folder: Path, **keys: Any) -> Document:
    return Document("", folder / UNNAMED).changed(*(((key,), value) for key, value in keys.items()))


def first_question(folder: Path) -> Document:
    return written(new_document(folder, title="", ruleset=DICE), "odds", {})


def blank_question(folder: Path, game: str | None, made: Sequence[Document] = ()) -> Document:
    """It has the own entries and the house rules of the last question that was `made` for this game.

    Without a game, it is for the last one that was used.
    """
    for old in (one for one in made if one.kind and not one.parts and game != DICE):
        if old.game.name == game or (not game and "fight" in old.game.experiments):
            return Document(old.text, old.file).changed(
                *(((key,), None) for key in old.tree.without("title", *KEPT))
            )
    return new_document(folder, title="My question", ruleset=find_ruleset(game or DEFAULT, folder).name)


def game_question(folder: Path, name: str) -> Document:
    """The game file's text stands in the scenario, after a fight between its first two characters."""
    if name not in (files := game_files(folder)):
        raise InputError("this file is no longer there.")
    file = files[name][1]
    text = read_text(file).text if file.parent == folder else file.read_text("utf-8")
    names = with_game_text(new_document(folder), text).game.catalog.names("characters")
    sides = {"heroes": {"fighter": next(iter(names), {})}, "foes": {"rival": names[:2][-1] if names else {}}}
    fight = {"play": "plain", "sides": sides}
    return with_game_text(new_document(folder, title="A fight in my game", run=RUN, fight=fight), text)


def game_files(folder: Path) -> dict[str, tuple[str, Path]]:
    """Returns the title and the file of each game that can be edited, by its name."""
    own = (one for one in games(folder) if one.game_file)
    files = {one.name: (one.title, shipped_games().get(one.name, folder / one.name)) for one in own}
    return {"": ("A small new game", STARTER_GAME), **files}


def games(folder: Path) -> Iterator[Ruleset]:
    """Yields the game files in the folder that can be read, and then the shipped games."""
    for file in islice(filter(holds_a_game, sorted(folder.glob("*.y*ml"))), MOST_FILES):
        with suppress(InputError):
            yield find_ruleset(file.name, folder)
    yield from (find_ruleset(name) for name in (*package_names(), *shipped_games()) if name != DICE)


def new_question(folder: Path, ruleset: str, kind: str, made: Sequence[Document] = ()) -> Document:
    game = find_ruleset(ruleset, folder)
    form = game.experiments[kind]
    block = least_of(form, kind, game.catalog) | {
        key: least_of(inner, key, game.catalog) for key, inner in keys_of(form).items() if is_entry(inner)
    }
    if kind == "roll":
        block |= dict.fromkeys(game.roll_fields[:1], MIDDLING)
    return blank_question(folder, game.name, made).changed(
        (("title",), f"My {spaced(kind)}"), ((kind,), block)
    )


def least_of(kind: Any, key: str, catalog: Catalog) -> Any:
    """The least that a form can be played with. An entry is the one that its key names, if any is."""
    if isinstance(kind, dict):
        return {name: least_of(kind["*"], name, catalog) for name in _NAMES.get(key, ("first",))}
    if is_entry(kind) and catalog.names(kind.section):
        named = (name for name in (key, key.removesuffix("s")) if catalog.has(kind, name))
        return next(named, catalog.names(kind.section)[0])
    needed = {}
    for name in (name for name, field in fields_by_key(kind).items() if field.is_required()):
        if inner := keys_of(kind)[name]:
            needed[name] = least_of(inner, name, catalog)
        elif bounds := bounds_of(kind, name):
            needed[name] = min(max(MIDDLING, bounds[0]), bounds[-1])
    return needed


@cache
def _shipped_texts() -> dict[str, str]:
    return {file.name: file.read_text("utf-8") for file in sorted(shipped_folder().rglob("*.yaml"))}


@cache
def shipped_questions(folder: Path) -> dict[str, Listed]:
    """Returns the questions by their files' names, the featured first."""
    listed = {name: _listed(Document(text, folder / name)) for name, text in _shipped_texts().items()}
    return dict(sorted(listed.items(), key=lambda one: not value_at(one[1].document.tree, ("featured",))))


def own_questions(folder: Path) -> Iterator[tuple[str, Listed]]:
    """Yields the questions in the folder and one level below it."""
    files = (file for pattern in ("*.y*ml", "[!.]*/*.y*ml") for file in sorted(folder.glob(pattern)))
    for file in islice(filter(Path.is_file, files), MOST_FILES):
        with suppress(InputError):
            read = read_text(file)
            document = Document(read.text, file)
            if document.kind or (not document.tree and "ruleset" in document.text):
                yield (
                    file.relative_to(folder).as_posix(),
                    _listed(document)._replace(warnings=read.warnings),
                )


def _listed(document: Document) -> Listed:
    title = as_typed(value_at(document.tree, ("title",)) or spaced(document.file.stem))
    return Listed(document, title, document.ruleset.title if document.ruleset else "")
