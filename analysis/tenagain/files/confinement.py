"""Keeping a scenario that cannot be trusted to the files of one folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

_folder: ContextVar[Path | None] = ContextVar("folder", default=None)


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    token = _folder.set(folder.resolve())
    try:
        yield
    finally:
        _folder.reset(token)


def is_outside(path: Path) -> bool:
    """By its name first: on Windows, even looking at a path can send a request to another machine."""
    folder = _folder.get()
    if folder is None:
        return False
    if "\0" in str(path) or not Path(os.path.normpath(path.absolute())).is_relative_to(folder):
        return True
    return not Path(os.path.realpath(path)).is_relative_to(folder)
