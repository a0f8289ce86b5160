"""Mappings, lists and numbers that remember where and how they were written."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, MappingView, Sequence, Set
from itertools import islice
from numbers import Integral, Real
from os import PathLike, fspath
from typing import Any

from tenagain.common import limits
from tenagain.common.errors import NOWHERE, InputError, Place, Steps
from tenagain.common.names import name_key, spelling
from tenagain.common.prose import shortened
from tenagain.common.values import Typed, as_typed

TOO_DEEP = f"the nesting is deeper than the limit of {limits.NESTING} levels."


class Map(dict[str, Any]):
    __slots__ = ("place", "places")

    def __init__(self, place: Place = NOWHERE) -> None:
        self.place = place
        self.places: dict[str, Place] = {}

    def put(self, key: str, value: Any, place: Place) -> None:
        self[key] = value
        self.places[key] = place

    def overlaid(self, other: "Map | None" = None) -> "Map":
        """A copy, in which the keys of `other` win."""
        merged = Map(self.place)
        for layer in (self, other) if other else (self,):
            merged.update(layer)
            merged.places.update(layer.places)
        return merged

    def spelt_as(self, known: Collection[str]) -> "Map":
        """Returns the mapping with each key that stands for a known one spelt as that is."""
        strangers = {name_key(key) for key in self if key not in known}
        if not strangers or strangers.isdisjoint(map(name_key, known)):
            return self
        spelt = Map(self.place)
        for key, value in self.items():
            if (proper := spelling(key, known)) in spelt:
                first = next(other for other in self if name_key(other) == name_key(key))
                cause = f"the key '{key}' repeats '{first}': case, spaces and hyphens do not count."
                raise InputError(cause, self.places[key])
            spelt.put(proper, value, self.places[key])
        return spelt

    def only(self, keys: Iterable[str]) -> "Map":
        kept = Map(self.place)
        for key in keys:
            if key in self:
                kept.put(key, self[key], self.places[key])
        return kept

    def without(self, *keys: str) -> "Map":
        return self.only(key for key in self if key not in keys)


class Seq(list[Any]):
    __slots__ = ("place", "places")

    def __init__(self, place: Place = NOWHERE) -> None:
        self.place = place
        self.places: list[Place] = []

    def add(self, value: Any, place: Place) -> None:
        self.append(value)
        self.places.append(place)


class TypedInt(Typed, int):
    """Keeps `+5` apart from `5`, because either may be a label."""


class TypedFloat(Typed, float):
    pass


def whole_text(text: str, place: Place) -> str:
    """JSON escapes an emoji as two halves, such as \\ud83c\\udfb2. This joins them."""
    try:
        return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeDecodeError:
        cause = f"'{shortened(text)}' holds half of an escaped character. Type the character itself."
        raise InputError(cause, place) from None


def items_of(value: Any, place: Place) -> list[tuple[Any, Place]]:
    """The items of a list with their places. Anything else is a list of one."""
    return [*zip(value, value.places, strict=True)] if isinstance(value, Seq) else [(value, place)]


def place_of(node: Any, steps: Steps, place: Place) -> Place:
    """The place of the deepest of `steps` that was written down."""
    for step in steps:
        step = spelling(step, node) if isinstance(node, Map) and isinstance(step, str) else step
        if not isinstance(node, Map | Seq) or step not in (
            node if isinstance(node, Map) else range(len(node))
        ):
            break
        written: Any = node
        place, node = written.places[step] if written.places[step].file else place, written[step]
    if isinstance(node, str) and "\n" in node and place.line and steps and isinstance(steps[-1], int):
        return Place(place.file, place.line + 1 + steps[-1])  # a line of a block of text
    return place


def from_python(value: Any, place: Place = NOWHERE, depth: int = 0) -> Any:
    """Dicts, iterables and NumPy values, as if they had been read from YAML."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if type(value).__name__ in ("NAType", "NaTType"):  # pandas' empty cells, without importing pandas
        return math.nan
    if hasattr(value, "columns"):  # iterating over a table would give only its headers
        raise InputError(
            "a scenario cannot hold a DataFrame. For a catalog, use its to_dict('index').", place
        )
    is_nested = isinstance(value, Iterable) and not isinstance(value, str | bytes | bytearray)
    if is_nested and depth >= limits.NESTING:
        raise InputError(TOO_DEEP, place)
    if isinstance(value, Mapping):
        mapping = Map(place)
        for key, inner in value.items():
            if as_typed(key) in mapping:
                raise InputError(f"the key '{key}' is repeated.", place)
            mapping.put(as_typed(key), from_python(inner, place, depth + 1), place)
        return mapping
    if is_nested:
        items = Seq(place)
        for inner in _listed(value, place):
            items.add(from_python(inner, place, depth + 1), place)
        return items
    if isinstance(value, int) and abs(value) > 1e100:
        raise InputError("a number here has more than 100 digits.", place)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    if isinstance(value, PathLike):
        return fspath(value)
    raise InputError(f"a scenario cannot hold a {type(value).__name__}.", place)


def _listed(values: Iterable[Any], place: Place) -> list[Any]:
    items = [*islice(values, limits.FILE_BYTES + 1)]
    if len(items) > limits.FILE_BYTES:
        raise InputError(f"a list is longer than the limit of {limits.FILE_BYTES:,} items.", place)
    if not items and isinstance(values, Iterator):
        raise InputError("a generator here is empty, or was used up by an earlier call. Give a list.", place)
    if isinstance(values, Set) and not isinstance(values, MappingView | Sequence):
        # A set's own order changes from one run of Python to the next.
        items.sort(key=lambda item: (0, item) if isinstance(item, Real) else (1, str(item)))
    return items


def to_python(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: to_python(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [*map(to_python, value)]
    return value.real if isinstance(value, TypedInt | TypedFloat) else value
