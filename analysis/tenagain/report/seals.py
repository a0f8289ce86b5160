"""A page or chart ends with a check of its own text, so that it is known without the folder's manifest."""

import re
from pathlib import PurePosixPath

from tenagain.report.stamps import digest_of

_SEAL = re.compile(r"<!-- generator: tenagain; (?P<notes>[^>]*)check: (?P<check>\w+) -->\r?\n?")
_BARE_MARK = re.compile('<meta name="generator" content="tenagain">|<!-- generator: tenagain -->')


def _check(name: str, text: str, notes: str) -> str:
    """The name counts, because a copy under another name is the user's."""
    return digest_of(f"{PurePosixPath(name).name}\n{notes}\n{text}")


def sealed(name: str, text: str, **notes: str) -> str:
    written = "".join(f"{key}: {value}; " for key, value in notes.items())
    return f"{text}<!-- generator: tenagain; {written}check: {_check(name, text, written)} -->\n"


def is_intact(name: str, text: str) -> bool:
    seal = _SEAL.search(text)
    if not seal or seal.end() != len(text):
        return False
    return seal["check"] == _check(name, text[: seal.start()], seal["notes"])


def is_marked(text: str) -> bool:
    """Whether tenagain wrote it, whatever has been done to it since."""
    return bool(_SEAL.search(text) or _BARE_MARK.search(text))


def notes_of(text: str) -> dict[str, str]:
    seal = _SEAL.search(text)
    return dict(re.findall(r"(\w+): ([^;]*); ", seal["notes"])) if seal else {}
