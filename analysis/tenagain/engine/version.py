"""A digest of the installed code and data: this package's, and those of games from elsewhere."""

import hashlib
from functools import cache
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

RULESETS = "tenagain.rulesets"
"""The entry point group of games."""
_ENDINGS = (".py", ".yaml", ".jinja")


@cache
def code_version(*games: str) -> str:
    """It is the same from a checkout and from a wheel, and whatever ends their lines."""
    packages = {point.module.split(".")[0] for point in entry_points(group=RULESETS) if point.name in games}
    digest = hashlib.sha256()
    for package in sorted({"tenagain", *packages}):
        spec = find_spec(package)
        assert spec
        roots = [*map(Path, spec.submodule_search_locations or [spec.origin or ""])]
        files = {
            file.relative_to(root).as_posix(): file for root in roots for file in (root, *root.rglob("*"))
        }
        for name, file in sorted(files.items()):
            if file.suffix in _ENDINGS and not name.startswith("shipped/") and "/." not in f"/{name}":
                digest.update(f"\0{name}\0".encode() + file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:24]
