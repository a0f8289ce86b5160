"""Small pieces of English for messages and sentences."""

import re
from collections.abc import Iterable

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def listing(words: Iterable[str], last: str = "and") -> str:
    *others, final = [*words] or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def shortened(text: str, room: int = 60) -> str:
    return text if len(text) <= room else text[: room - 1] + "…"


def printable(text: str) -> str:
    """Control characters would drive a terminal or break an SVG, so they are spelt out."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
