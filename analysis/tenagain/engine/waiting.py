"""Waiting for another thread without going deaf to Ctrl-C."""

from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

WAKE_SECONDS = 0.2

Value = TypeVar("Value")


def result_of(future: Future[Value]) -> Value:
    """On Windows, Ctrl-C is noticed only between waits, so each must end soon."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(timeout=WAKE_SECONDS)
    return future.result(timeout=0)
