"""Waiting for another thread without going deaf to Ctrl-C, and giving up work that is no longer wanted."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import TypeVar

WAKE_SECONDS = 0.2
_is_halted: ContextVar[Callable[[], bool]] = ContextVar("is_halted", default=bool)

Value = TypeVar("Value")


class Halted(BaseException):
    """What Ctrl-C is to the main thread."""


@contextmanager
def halting_when(is_halted: Callable[[], bool]) -> Iterator[None]:
    token = _is_halted.set(is_halted)
    try:
        yield
    finally:
        _is_halted.reset(token)


def checkpoint() -> None:
    if _is_halted.get()():
        raise Halted


def result_of(future: Future[Value]) -> Value:
    """On Windows, Ctrl-C is noticed only between waits, so each must end soon."""
    checkpoint()
    while not future.done():
        with suppress(TimeoutError):
            future.exception(timeout=WAKE_SECONDS)
        checkpoint()
    return future.result(timeout=0)
