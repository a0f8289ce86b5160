"""The one error that bad input raises, and the one warning for input that is merely doubtful."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tenagain.prose import printable

Steps = tuple[str | int, ...]


@dataclass(frozen=True)
class Place:
    """Where something was written. Input built in Python has neither file nor line."""

    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line) if part)


NOWHERE = Place()


class InputError(ValueError):
    """Bad input: its `place`, the keys that lead to it (`at`), and its `cause`."""

    def __init__(self, cause: str, place: Place = NOWHERE, at: Steps = ()) -> None:
        super().__init__(cause, place, at)
        self.cause, self.place, self.at = cause, place, at

    def __str__(self) -> str:
        keys = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in self.at)
        return printable(": ".join(filter(None, (str(self.place), keys.removeprefix("."), self.cause))))


@contextmanager
def mentioning(warnings: Iterable[str]) -> Iterator[None]:
    """Adds these to a refusal, which may come from a guessed encoding or from a row that was not read."""
    try:
        yield
    except InputError as error:
        unsaid = [warning for warning in warnings if warning not in error.cause]
        raise type(error)(" ".join([error.cause, *unsaid]), error.place, error.at) from None


@contextmanager
def inside(steps: Steps) -> Iterator[None]:
    """Puts these keys before those of a refusal."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, error.place, (*steps, *error.at)) from None


class ScenarioWarning(UserWarning):
    """The scenario runs, but a setting in it may not do what its author thinks."""
