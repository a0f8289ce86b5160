"""A spreadsheet's entries go into the scenario itself, so that its download and its link hold them too."""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tenagain.app.document import Document, value_at, with_value
from tenagain.files.confinement import confined_to
from tenagain.files.errors import NOWHERE, Errors, InputError
from tenagain.files.sheet_catalog import read_sheet_catalog
from tenagain.files.sheets import is_spreadsheet
from tenagain.files.tree import Map
from tenagain.prose import listing, spaced
from tenagain.results.wording import some_of


def with_spreadsheet(document: Document, upload: Path, name: str) -> tuple[Document, list[str]]:
    """Also says what was read, and what was assumed."""
    if not is_spreadsheet(Path(name)):
        raise InputError(f"{name} is not a spreadsheet. Save it as XLSX or CSV.")
    with TemporaryDirectory() as folder, confined_to(Path(folder)):
        file = Path(folder).resolve() / re.sub(r'[\\/:*?"<>|\0]', "_", name)[-100:]
        shutil.copyfile(upload, file)
        try:
            document.catalog.extended(file.name, NOWHERE, file.parent)
        except InputError as error:
            raise InputError(str(error).replace(str(file), name).removeprefix("catalog: ")) from None
        with Errors() as errors:
            tree, written, _, assumed = read_sheet_catalog(file, document.catalog.forms, Map(), errors)
    had = value_at(document.tree, ("catalog",))
    layers = [] if had is None else [*had] if isinstance(had, list) else [had]
    last = layers.pop() if layers and isinstance(layers[-1], Map) and _is_inline(layers[-1]) else Map()
    for section, entries in tree.items():
        for entry, fields in entries.items():
            last = with_value(last, (section, entry), fields)
    read = listing(f"{section} ({some_of([*map(spaced, entries)], 4)})" for section, entries in tree.items())
    told = [f"From {name}, the drop-downs now also have these {read}.", *written.warnings, *assumed]
    return document.changed((("catalog",), [*layers, last] if layers else last)), [
        line.replace(str(file), name) for line in told
    ]


def _is_inline(layer: Map) -> bool:
    return all(isinstance(entries, Map) for entries in layer.values())
