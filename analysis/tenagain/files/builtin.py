"""The data in a game's folder: its catalog, and other names for the entries."""

import unicodedata
from pathlib import Path

from tenagain.common.names import name_key
from tenagain.files.tree import Map, from_python
from tenagain.files.yaml import parse_yaml


def _read(file: Path) -> Map:
    """The tree has no places, since errors speak of the user's files alone."""
    tree: Map = from_python(parse_yaml(file.read_text("utf-8"), str(file)))
    return tree


def builtin_catalogs(folder: Path) -> list[Map]:
    """A shipped game file stands in place of a folder, and holds its catalog."""
    if folder.is_file():
        return [*_read(folder).only(["catalog"]).values()]
    return [*map(_read, sorted(folder.glob("catalog/*.yaml")))]


def other_names(folder: Path) -> dict[tuple[str, str], str]:
    """Returns the entry that is meant, by section and `unaccented` name."""
    sections = _read(file) if (file := folder / "other_names.yaml").exists() else Map()
    return {
        (section, unaccented(other)): name
        for section, entries in sections.items()
        for name, others in entries.items()
        for other in others
    }


def unaccented(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", name_key(name)) if not unicodedata.combining(c))
