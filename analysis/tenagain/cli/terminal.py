"""Writing to the terminal, plainly or as Markdown. Text is never read as markup."""

import errno
import io
import logging
import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from rich.cells import cell_len

from tenagain.common.errors import MOST_ERRORS, InputError, Place
from tenagain.common.prose import PAGE_WIDTH, markdown_code, markdown_text, printable

UNEXPECTED_VERDICT, BAD_INPUT = 1, 2


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to one an invalid argument."""
    return isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL


@contextmanager
def _writing(stream: TextIO) -> Iterator[None]:
    """A reader who has seen enough does not stop the work, so that the exit status stays true."""
    try:
        yield
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # Python would flush again as it exits
        if stream is sys.stdout and not is_closed_pipe(error):
            raise InputError(f"the output cannot be written: {error.strerror}.") from None


def write_files_as_utf8() -> None:
    """Windows gives redirected output a code page, which lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8")


def _print(text: str, stream: TextIO | None) -> None:
    if stream:
        encoding = stream.encoding or "utf-8"
        with _writing(stream):
            print(printable(text).encode(encoding, "replace").decode(encoding), file=stream)


def say(text: str = "") -> None:
    _print(text, sys.stdout)


def say_data(text: str) -> None:
    """Machine formats are UTF-8 whatever the terminal is."""
    flush()
    if sys.stdout:
        with _writing(sys.stdout):
            sys.stdout.buffer.write(text.encode(errors="replace"))


def flush() -> None:
    if sys.stdout:
        with _writing(sys.stdout):
            sys.stdout.flush()


def mention(text: str) -> None:
    _print(text, sys.stderr)


def complain(error: Exception) -> None:
    if isinstance(error, InputError):
        for one in error.errors[:MOST_ERRORS]:
            mention(f"error: {one}")
        if len(error.errors) > MOST_ERRORS:
            mention(str(error).splitlines()[-1])
    else:
        mention(f"error: {_words_for(error)}")


def as_refusal(fault: Exception, file: Path) -> InputError:
    """Returns whatever stopped the work on one file of a batch, as an error that names the file."""
    if isinstance(fault, InputError):
        return fault
    cause = f"tenagain has a fault that this file brings out ({fault!r}). Please report it."
    if isinstance(fault, OSError | MemoryError):
        cause = _words_for(fault)
    return InputError(cause, Place(str(file)))


def _words_for(error: Exception) -> str:
    return "there is not enough memory." if isinstance(error, MemoryError) else str(error)


def warn(warnings: Iterable[str], where: str = "") -> None:
    for warning in warnings:
        mention(f"warning: {where + ': ' if where else ''}{warning}")


def say_table(header: Sequence[str], rows: Iterable[Sequence[str]], labels: int) -> None:
    """Rich's own tables cut or wrap numbers to fit, and take minutes over a large sweep."""
    lines = [[" ".join(printable(cell).split()) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        cells = (
            cell + gap if n < labels else gap + cell
            for n, (cell, gap) in enumerate(zip(line, gaps, strict=True))
        )
        say("  ".join(cells).rstrip())


class _Mention(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        mention(record.getMessage())


def show_log() -> None:
    logging.getLogger("tenagain").handlers = [_Mention(logging.WARNING)]


class Plain:
    most_rows: int | None = 60
    """A table of odds prints at most this many rows."""

    def width(self) -> int:
        """How many characters a table may fill."""
        return shutil.get_terminal_size((PAGE_WIDTH, 24)).columns

    def heading(self, text: str, level: int = 1) -> None:
        say({1: text, 2: f"\n== {text} ==", 3: f"\n{text}"}[level])

    def line(self, text: str, indent: bool = False) -> None:
        """One that belongs to the heading above."""
        say(f"  {text}" if indent else text)

    def paragraph(self, text: str) -> None:
        say(f"\n{text}")

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]], labels: int) -> None:
        say()
        say_table(header, rows, labels)

    def advice(self, title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        """Each row ends with a combatant, its share of the fights, its tactics in words, and their YAML."""
        say(f"\n{title}")
        for *case, combatant, share, words, line in rows:
            told = [f"{name} = {label}" for name, label in zip(header, case, strict=False)]
            told += [] if share == "100%" else [f"{share} of fights"]
            say(f"  {combatant} ({'; '.join(told)}):" if told else f"  {combatant}:")
            for text in (*textwrap.wrap(words, max(40, self.width() - 4)), line):
                say(f"    {text}")


class Markdown(Plain):
    most_rows = None

    def width(self) -> int:
        return PAGE_WIDTH

    def heading(self, text: str, level: int = 1) -> None:
        say_data(f"{'#' * level} {_escaped(text)}\n\n")

    def line(self, text: str, indent: bool = False) -> None:
        self.paragraph(text)

    def paragraph(self, text: str) -> None:
        say_data(f"{_escaped(text)}\n\n")

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]], labels: int) -> None:
        self._rows(header, [[*map(_escaped, row)] for row in rows], labels)

    def _rows(self, header: Sequence[str], rows: Sequence[Sequence[str]], labels: int) -> None:
        top, *body = (f"| {' | '.join(row)} |\n" for row in ([*map(_escaped, header)], *rows))
        rule = "".join("---|" if column < labels else "--:|" for column in range(len(header)))
        say_data("".join([top, f"|{rule}\n", *body, "\n"]))

    def advice(self, title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        """The YAML is code, so that it can be copied as it stands."""
        self._rows(
            header,
            [[*map(_escaped, row[:-1]), markdown_code(printable(row[-1]))] for row in rows],
            len(header),
        )


def _escaped(text: str) -> str:
    return markdown_text(printable(text))


def style_of(shown: str) -> Plain:
    return Markdown() if shown == "markdown" else Plain()
