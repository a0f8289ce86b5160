"""A game file that stands in the scenario, under `ruleset`, and is edited as if it stood alone."""

import re
from dataclasses import replace

from tenagain.app.document import Document
from tenagain.common.errors import InputError

_BLOCK = re.compile(r"^ruleset: *\n((?:  .*\n|\n|#.*\n)+)", re.MULTILINE)


def game_text(document: Document) -> str | None:
    """Returns None if the scenario only names its game."""
    found = _BLOCK.search(document.text)
    return "\n".join(line.removeprefix("  ") for line in found[1][:-1].split("\n")) if found else None


def error_in_game(document: Document, error: InputError) -> tuple[int | None, str]:
    """Returns its line of the game file, and its cause with that file's line numbers."""
    if error.place.file != document.file.name:
        return None, error.cause
    opened = re.search(r"(?<=starts on line )\d+", error.cause)
    if opened and (start := _line_in_game(document, int(opened[0]))):
        return start, error.cause.replace(f"on line {opened[0]}", f"on line {start}")
    if line := _line_in_game(document, error.place.line):
        return line, error.cause
    return None, f"in the fight, which “Set up” changes: {error.cause}"


def _line_in_game(document: Document, line: int | None) -> int | None:
    if not (line and (found := _BLOCK.search(document.text))):
        return None
    line -= document.text.count("\n", 0, found.start(1))
    return line if 0 < line <= found[1].count("\n") else None


def with_game_text(document: Document, text: str) -> Document:
    lines = ("" if line.rstrip() in ("---", "...") else line for line in re.split("\r?\n", text))
    block = "ruleset:\n" + "".join(f"  {line}\n" for line in lines)
    edited, found = _BLOCK.subn(lambda _: block, document.text, count=1)
    return replace(document, text=edited if found else document.text + block)
