"""Matching the names that people type, and wording messages about them."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import lru_cache

DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"
"""What is typed or pasted for a hyphen or a minus."""
_SEPARATORS = re.compile(rf"[\s_{DASHES}-]+")
_MINUS = re.compile(rf"(?<![^\s(])[{DASHES}-](?=\d)")
_BRITISH = {"armour": "armor", "defence": "defense", "neighbour": "neighbor"}
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MOST_LISTED = 24


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Names are the same whatever their case, spaces, hyphens and spelling. A minus sign still counts."""
    pieces = _MINUS.split(unicodedata.normalize("NFC", name))
    key = "-".join(_SEPARATORS.sub("", piece) for piece in pieces).casefold()
    for british, american in _BRITISH.items():
        key = key.replace(british, american)
    return key


def spelling(name: str, known: Collection[str]) -> str:
    """The known name that this one stands for, or else itself."""
    if name in known:
        return name
    return next((other for other in known if name_key(other) == name_key(name)), name)


def listing(words: Iterable[str], last: str = "and") -> str:
    *others, final = [*words] or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """The cause of an unknown name, with the nearest valid spelling or else the choices."""
    choices = {name_key(choice): choice for choice in known}
    cause = f"unknown {what} '{shortened(name)}'."
    spelt = not name.lstrip("+-").isdigit()
    if spelt and (nearest := get_close_matches(name_key(name)[:100], choices, n=1)):
        return f"{cause} Did you mean '{choices[nearest[0]]}'?"
    if not choices:
        return f"{cause} There are none to choose from."
    shown = [*choices.values()]
    if len(shown) > _MOST_LISTED:
        shown[_MOST_LISTED - 1 :] = [f"{len(shown) - _MOST_LISTED + 1:,} more"]
    return f"{cause} Choose from {listing(shown, 'or')}."


def shortened(text: str, room: int = 60) -> str:
    return text if len(text) <= room else text[: room - 1] + "…"


def printable(text: str) -> str:
    """Control characters would drive a terminal or break an SVG, so they are spelt out."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
