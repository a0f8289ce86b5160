"""Telling whether a report was written from what is there now."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tenagain.engine.version import code_version
from tenagain.files.errors import InputError
from tenagain.files.sheets import as_written
from tenagain.files.tree import to_python
from tenagain.scenario.model import Options


def digest_of(text: str) -> str:
    """Git may change a file's line ends, and that is no change."""
    return hashlib.sha256(text.replace("\r\n", "\n").encode(errors="replace")).hexdigest()[:24]


@dataclass(frozen=True)
class Stamp:
    games: list[str]
    inputs: list[str]
    """The files that were read, by their paths from the scenario's folder."""
    digest: str

    def fits(self, file: Path, options: Options) -> bool:
        try:
            texts = {name: as_written(file.parent / name).text for name in [file.name, *self.inputs[1:]]}
        except InputError:
            return False
        return self == stamp_of(texts, self.games, options)


def stamp_of(texts: Mapping[str, str], games: Sequence[str], options: Options) -> Stamp:
    asked = [[*texts.items()], sorted(to_python(options.run).items()), code_version(*games)]
    return Stamp([*games], [*texts], digest_of(json.dumps(asked)))
