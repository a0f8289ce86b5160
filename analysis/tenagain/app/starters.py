"""Where a question starts: a dice formula, a new experiment, a shipped question or a file."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from tenagain.app.document import UNNAMED, Document, value_at
from tenagain.common.errors import InputError
from tenagain.common.prose import spaced
from tenagain.common.values import as_typed
from tenagain.files.catalog import Catalog
from tenagain.files.entry import is_entry
from tenagain.files.forms import bounds_of, fields_by_key, keys_of
from tenagain.files.text import read_text
from tenagain.games.ruleset import Ruleset
from tenagain.rulesets import find_ruleset, package_names, shipped_games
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


def dice_question(folder: Path, formula: str) -> Document:
    return new_document(folder, title=f"The odds of {formula}", ruleset=DICE, roll={"ask": formula})


def games(folder: Path) -> Iterator[Ruleset]:
    """Yields the game files in the folder that can be read, and then the shipped games."""
    for file in islice(filter(holds_a_game, sorted(folder.glob("*.y*ml"))), MOST_FILES):
        with suppress(InputError):
            yield find_ruleset(file.name, folder)
    yield from (find_ruleset(name) for name in (*package_names(), *shipped_games()) if name != DICE)


def new_question(folder: Path, ruleset: str, kind: str) -> Document:
    game = find_ruleset(ruleset, folder)
    form = game.experiments[kind]
    block = least_of(form, kind, game.catalog) | {
        key: least_of(inner, key, game.catalog) for key, inner in keys_of(form).items() if is_entry(inner)
    }
    if kind == "roll":
        block |= dict.fromkeys(game.roll_fields[:1], MIDDLING)
    return new_document(folder, title=f"My {spaced(kind)}", ruleset=game.name, **{kind: block})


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
            written = read_text(file)
            document = Document(written.text, file)
            if document.kind or (not document.tree and "ruleset" in document.text):
                yield (
                    file.relative_to(folder).as_posix(),
                    _listed(document)._replace(warnings=written.warnings),
                )


def _listed(document: Document) -> Listed:
    title = as_typed(value_at(document.tree, ("title",)) or spaced(document.file.stem))
    return Listed(document, title, document.ruleset.title if document.ruleset else "")
