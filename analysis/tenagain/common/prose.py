"""Small pieces of English for messages and sentences."""

import re
from collections.abc import Iterable

PAGE_WIDTH = 100
"""A page is this many characters wide, where no window sets it."""
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
# Marks that act anywhere, underscores at a word's edge, and what starts a list, a rule or a link.
_MARKDOWN = re.compile(
    r"[\\`*\[\]|#~$&<>@]|(?<![^\W_])_|_(?![^\W_])|^[-+=](?=[-+= ]|$)|(?<=\d)[.)](?= )|:(?=//)|(?<=www)\."
)


def listing(words: Iterable[str], last: str = "and") -> str:
    *others, final = [*words] or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def plural(noun: str) -> str:
    for ending, changed in (
        ("man", "men"),
        ("lf", "lves"),
        ("([^aeiou])y", r"\1ies"),
        ("(s|x|[cs]h)", r"\1es"),
    ):
        if re.search(f"{ending}$", noun):
            return re.sub(f"{ending}$", changed, noun)
    return f"{noun}s"


def named(name: str) -> str:
    """Returns "the smuggler", but "Vex" and "my axe"."""
    words = spaced(name)
    return words if re.match("(the|my|our|an?) ", words) or not words.islower() else f"the {words}"


def spaced(name: str) -> str:
    return name.replace("_", " ")


def unkeyed(text: str) -> str:
    """Spaced, if it reads as a key or a catalog name. Any other text is somebody's own."""
    return spaced(text) if re.fullmatch("[a-z0-9]+(_[a-z0-9]+)+", text) else text


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def side_words(name: str) -> str:
    """A side of a fight, as a sentence names it."""
    words = spaced(name)
    if words in ("ours", "theirs", "us", "them"):
        return "our side" if words in ("ours", "us") else "their side"
    if words in ("first", "second", "left", "right", "red", "blue", "good", "evil", "light", "dark"):
        return f"the {words} side"
    if len(words) < 3:
        return f"side {words}"
    return named(name)


def shortened(text: str, room: int = 60) -> str:
    return text if len(text) <= room else text[: room - 1] + "…"


def printable(text: str) -> str:
    """Control characters would drive a terminal or break an SVG, so they are spelt out."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def markdown_text(text: str) -> str:
    def escaped(found: re.Match[str]) -> str:
        before = found.string[: found.start()]
        if found[0] in ".)" and not (before.isdigit() or before.endswith("www")):
            return found[0]
        return _ENTITIES.get(found[0], "\\" + found[0])

    return _MARKDOWN.sub(escaped, " ".join(text.split()))


def markdown_code(text: str) -> str:
    """Returns a code span for a table's cell. Text that could end either stays escaped."""
    return markdown_text(text) if re.search(r"[`|\n]", text) else f"`{text}`"
