"""Writing to the terminal. Text is never read as markup."""

import logging
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich.cells import cell_len

from tenagain.files.words import printable, shortened

UNEXPECTED_VERDICT, BAD_INPUT = 1, 2
QUIET_SECONDS = 0.5


def _encodable(text: str, encoding: str | None) -> str:
    return text.encode(encoding or "utf-8", "replace").decode(encoding or "utf-8")


def say(text: str = "") -> None:
    print(_encodable(printable(text), sys.stdout.encoding))


def say_data(text: str) -> None:
    """Machine formats are UTF-8 whatever the terminal is."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode(errors="replace"))


def mention(text: str) -> None:
    print(_encodable(printable(text), sys.stderr.encoding), file=sys.stderr)


def complain(error: Exception) -> None:
    mention(f"error: {error}")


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


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """A bar that appears only on a terminal, and only once the work proves to be long."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    console, started = Console(stderr=True), time.monotonic()
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
    )
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False)
    task = bar.add_task(shortened(printable(label), 40), total=1.001)  # a finished task stops its clock

    def advance(share: float) -> None:
        if console.is_terminal and time.monotonic() - started > QUIET_SECONDS:
            bar.update(task, completed=share)
            bar.start()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
