"""Where compiled kernels are kept. Numba's own files have no checksum, and damaged code may still run."""

import hashlib
import pickle
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

from tenagain.dice.numba_internals import serialized

UNUSED_SECONDS = 30 * 24 * 3600
_CHECKSUM = hashlib.sha256().digest_size


class KernelFile:
    """Stands in for Numba's index and data files. Any fault only means compiling again."""

    def __init__(self, folder: str, digest: str) -> None:
        self.folder, self.digest = Path(folder), digest

    def _path(self, key: Any) -> Path:
        processor = hashlib.sha256(repr(key[1]).encode()).hexdigest()[:8]
        return self.folder / f"tenagain-{self.digest}-{processor}.kernel"

    def _checksum(self, key: Any, code: bytes) -> bytes:
        return hashlib.sha256(self._path(key).name.encode() + code).digest()

    def load(self, key: Any) -> Any:
        try:
            stored = self._path(key).read_bytes()
        except OSError:
            return None
        if stored[:_CHECKSUM] != self._checksum(key, stored[_CHECKSUM:]):
            return None
        with suppress(OSError):
            self._path(key).touch()
        return pickle.loads(stored[_CHECKSUM:])

    def save(self, key: Any, kernel: Any) -> None:
        code, draft = serialized(kernel), self.folder / f"tenagain-{uuid.uuid4().hex}.kernel"
        with suppress(OSError):
            try:
                draft.write_bytes(self._checksum(key, code) + code)
                draft.replace(self._path(key))
            finally:
                draft.unlink(missing_ok=True)
            for other in self.folder.glob("tenagain-*.kernel"):
                if time.time() - other.stat().st_mtime > UNUSED_SECONDS:
                    other.unlink()
