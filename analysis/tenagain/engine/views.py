"""A kernel's records as plain Python sees them, for NUMBA_DISABLE_JIT=1.

Rules get Python's own whole numbers, as in a trace, because NumPy's scalars add bools wrongly.
"""

from typing import Any

import numpy as np


class _Items:
    def __init__(self, memory: Any) -> None:
        self._memory = memory

    def __len__(self) -> int:
        return len(self._memory)

    def __getitem__(self, key: Any) -> Any:
        found = self._memory[key]
        if isinstance(found, np.int64):
            return int(found)
        if isinstance(found, np.void):
            return _Record(found)
        return _Items(found) if isinstance(found, np.ndarray) else found

    def __setitem__(self, key: Any, value: Any) -> None:
        self._memory[key] = value


class _Record(_Items):
    def keys(self) -> Any:
        return self._memory.dtype.names


def as_plain_python(argument: Any) -> Any:
    return _Items(argument) if isinstance(argument, np.ndarray) and argument.dtype.names else argument
