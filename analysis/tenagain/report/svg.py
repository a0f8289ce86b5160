"""Charts whose bytes do not depend on the last digits of a float, which vary with the processor."""

import re

_TAG = re.compile(r"<[^>]+>")
_GEOMETRY = re.compile(r' (?:d|x|y|width|height|transform)="[^"]*"')
_DECIMAL = re.compile(r"-?\d+\.\d+|-0\b")
# Matplotlib names clips, markers and images by a hash of their floats.
_HASHED_ID = re.compile(r'(?:(?<=id=")|(?<=href="#)|(?<=url\(#))\w+[0-9a-f]{10}(?=[")])')


def _rounded(number: re.Match[str]) -> str:
    return f"{float(number[0]):z.2f}".rstrip("0").rstrip(".")


def steadied(svg: str) -> str:
    """Lengths are rounded to a hundredth of a point, and ids are numbered in order. Text is left alone."""
    ids: dict[str, str] = {}

    def numbered(found: re.Match[str]) -> str:
        return ids.setdefault(found[0], f"shape{len(ids) + 1}")

    def steady(tag: re.Match[str]) -> str:
        rounded = _GEOMETRY.sub(lambda attribute: _DECIMAL.sub(_rounded, attribute[0]), tag[0])
        return _HASHED_ID.sub(numbered, rounded)

    return _TAG.sub(steady, svg)
