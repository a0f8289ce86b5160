"""Compiling a kernel on first use, through a disk cache that cannot go stale or stop a run."""

import logging
import threading
from collections.abc import Callable
from typing import Any

import numba
from numba.core import event
from numba.core.errors import NumbaError

from tenagain.dice.compiled import register_rules
from tenagain.engine.fingerprint import fingerprint

_log = logging.getLogger("tenagain")
_lock = threading.Lock()


class _FirstRunNotice(event.Listener):  # type: ignore[misc]
    said = False

    def on_start(self, started: Any) -> None:
        if not self.said:
            self.said = True
            _log.warning("Compiling the rules for this first run. Later runs start faster.")

    def on_end(self, ended: Any) -> None:
        """Numba requires both halves of a listener."""


_notice = _FirstRunNotice()


class Kernel:
    """A function compiled for the argument types of its first call. It releases the GIL."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.compiled: Callable[..., Any] | None = None

    def __call__(self, *arguments: Any) -> Any:
        if self.compiled is None:
            with _lock, event.install_listener("numba:compile", _notice):
                self.compiled = self.compiled or self._compile(tuple(map(numba.typeof, arguments)))
        return self.compiled(*arguments)

    def _compile(self, signature: tuple[Any, ...]) -> Any:
        register_rules()
        # The name decides the cache file. One file for each version of each kernel also means
        # that two runs at once never write different code to the same place.
        digest = fingerprint(self.function, str(signature), numba.config.BOUNDSCHECK)
        self.function.__qualname__ = f"{self.function.__name__}_{digest}"
        for attempt in ("use the cache", "replace a damaged cache"):
            try:
                kernel = numba.njit(self.function, nogil=True, cache=True, error_model="numpy")
                if attempt == "replace a damaged cache":
                    kernel.recompile()
                kernel.compile(signature)
            except NumbaError:
                raise
            except Exception as error:  # unpickling a damaged file can raise anything
                _log.debug("Could not %s: %r", attempt, error)
            else:
                kernel.disable_compile()
                return kernel
        return numba.njit([signature], nogil=True, error_model="numpy")(self.function)
