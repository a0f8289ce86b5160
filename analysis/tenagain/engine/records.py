"""Records: declared once as a TypedDict of whole numbers, and packed into an array for kernels.

A field is an int, a bool, a Choice, another record, or `Annotated[list[Record], Capacity(n)]`.
It is part of the sheets, which play never writes, unless it is annotated with a `Role`.
Narrated rules get the dicts themselves, because NumPy's scalars wrap around and add bools wrongly.
"""

import mmap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints, is_typeddict

import numpy as np
from numpy.typing import NDArray

from tenagain.dice.rule import rule

ALIGNMENT = 32
"""Inner records start and end on this many bytes, so that a processor clears one in a few strokes."""

_NESTED = (dict, list)

Record = TypeVar("Record", bound=Mapping[str, Any])


@dataclass(frozen=True)
class Capacity:
    """The most items that a list in a record can hold."""

    items: int


class Role(Enum):
    """How play treats a field. A scene is packed without these fields, but for its `READS`."""

    STATE = "all that the rest of a fight depends on"
    TALLIES = "only added to, and never read by a rule"
    MEMO = "results that are kept from trial to trial, to save working them out again"
    SCRATCH = "room to work in, which means nothing from one turn to the next"
    READS = "set when a value is read, in play or before it, and never cleared or read by a rule"


class Named(dict[str, Any]):
    """A record that a note can print by name."""

    name: str

    def __format__(self, spec: str) -> str:
        return self.name


def named(name: str, record: Record) -> Record:
    copy = Named(record)
    copy.name = name
    return cast(Record, copy)


@cache
def fields_of(kind: Any) -> dict[str, tuple[Any, tuple[Any, ...]]]:
    """Each field's type, and whatever it is annotated with."""
    return {name: _taken_apart(hint) for name, hint in get_type_hints(kind, include_extras=True).items()}


def _taken_apart(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    """A generic record loses its type arguments, which change nothing in its layout."""
    kind, marks = (hint.__origin__, hint.__metadata__) if hasattr(hint, "__metadata__") else (hint, ())
    return get_origin(kind) if is_typeddict(get_origin(kind)) else kind, marks


@cache
def dtype_of(kind: Any) -> np.dtype[Any]:
    if not is_typeddict(kind):
        return np.dtype(np.int64)
    formats, offsets, size = [], [], 0
    for inner, marks in fields_of(kind).values():
        is_list = bool(marks) and isinstance(marks[0], Capacity)
        item = get_args(inner)[0] if is_list else inner
        part = np.dtype(np.int64)
        if is_typeddict(item):
            size, part = _aligned(size), _padded(dtype_of(item))
        formats.append(np.dtype((part, (marks[0].items,))) if is_list else part)
        offsets.append(size)
        size += formats[-1].itemsize
    return np.dtype({"names": [*fields_of(kind)], "formats": formats, "offsets": offsets, "aligned": True})


def _aligned(size: int) -> int:
    return -(-size // ALIGNMENT) * ALIGNMENT


def _padded(record: Any) -> Any:
    formats, offsets = zip(*(record.fields[name] for name in record.names), strict=True)
    layout: Any = {"names": record.names, "formats": formats, "offsets": offsets, "aligned": True}
    return np.dtype(layout | {"itemsize": _aligned(record.itemsize)})


@cache
def word_at(kind: Any, *path: str | int) -> int:
    """The place of a field in the dtype's layout."""
    layout: Any = dtype_of(kind)
    offset = 0
    for step in path:
        if isinstance(step, str):
            layout, offset = layout.fields[step][0], offset + layout.fields[step][1]
        else:
            layout, offset = layout.base, offset + step * layout.base.itemsize
    return offset // 8


def aligned_zeros(count: int) -> NDArray[np.int64]:
    room = np.zeros(count + ALIGNMENT // 8, np.int64)
    return room[-room.ctypes.data % ALIGNMENT // 8 :][:count]


def lazy_zeros(count: int) -> NDArray[np.int64]:
    """A scene has room for far more than it holds. The system clears only the pages that get used."""
    return np.frombuffer(mmap.mmap(-1, 8 * max(1, count), access=mmap.ACCESS_COPY), np.int64, count)


@rule
def at(items: Any, index: int) -> Any:
    """`items[index]`, spared Numba's check for an index that counts from the end."""
    return items[np.uint64(index)]


def role_in(marks: tuple[Any, ...]) -> Role | None:
    return next((mark for mark in marks if isinstance(mark, Role)), None)


@cache
def _zeros(kind: Any) -> Any:
    if not is_typeddict(kind):
        return 0
    return {
        name: [_zeros(get_args(inner)[0])] * marks[0].items if get_origin(inner) is list else _zeros(inner)
        for name, (inner, marks) in fields_of(kind).items()
    }


def blank(kind: type[Record]) -> Record:
    """A record with all at zero. Its inner records and lists are shared, so replace those to change them."""
    return cast(Record, _zeros(cast(Any, kind)).copy())


def unshared(value: Any) -> Any:
    """A copy to play on. `deepcopy` would keep a record that stands in two places as one."""
    if isinstance(value, list):
        return [*map(unshared, value)] if value and isinstance(value[0], dict) else value.copy()
    copy = type(value)(value)
    for key, one in value.items():
        if type(one) is not int and isinstance(one, _NESTED):
            copy[key] = unshared(one)
    if type(value) is not dict:
        vars(copy).update(vars(value))
    return copy


def unpacked(memory: Any) -> Any:
    """Returns a packed record as plain Python. The records in its lists are unpacked when first read."""
    if isinstance(memory, np.void):
        return {name: unpacked(memory[name]) for name in memory.dtype.names or ()}
    return _Records(memory) if memory.dtype.names else memory.tolist()


class _Records(dict[int, Any]):
    def __init__(self, memory: NDArray[Any]) -> None:
        self._memory = memory

    def __missing__(self, index: int) -> Any:
        return self.setdefault(index, unpacked(self._memory[index]))

    def __len__(self) -> int:
        return len(self._memory)

    def keys(self) -> Any:
        return range(len(self._memory))


def pack(kind: Any, record: Mapping[str, Any]) -> NDArray[np.int64]:
    """Two rows: the places in the dtype's layout that are not 0, and the numbers there."""
    runs: list[_Run] = []
    numbers: list[int] = []
    _writer(kind)(record, runs, numbers, 0)
    words = np.fromiter(numbers, np.int64, len(numbers))
    (kept,) = words.nonzero()
    return np.array([_places(tuple(runs))[kept], words[kept]])


_Run = tuple[int, Sequence[int]]
"""Some numbers go to these offsets from a start."""
_Writer = Callable[[Any, list[_Run], list[int], int], None]


@lru_cache(maxsize=16)
def _places(runs: tuple[_Run, ...]) -> NDArray[np.int64]:
    """The points of a sweep mostly share these."""
    return np.array([start + offset for start, offsets in runs for offset in offsets], np.int64)


@cache
def _writer(kind: Any) -> _Writer:
    """Sweeps pack thousands of records, so all the plain fields of one are copied in one step."""
    plain: dict[str, int] = {}
    nested: list[tuple[int, str, _Writer]] = []
    for name, (inner, marks) in fields_of(kind).items():
        if role_in(marks) not in (None, Role.READS):
            continue
        if marks and isinstance(marks[0], Capacity):
            nested.append((word_at(kind, name), name, _list_writer(get_args(inner)[0], marks[0].items)))
        elif is_typeddict(inner):
            nested.append((word_at(kind, name), name, _writer(inner)))
        else:
            plain[name] = word_at(kind, name)
    get = itemgetter(*plain) if len(plain) > 1 else lambda record: [record[name] for name in plain]
    zeros, offsets = _zeros(kind), tuple(plain.values())

    def write(record: Any, runs: list[_Run], numbers: list[int], start: int) -> None:
        if record is zeros:
            return
        runs.append((start, offsets))
        numbers += get(record)
        for first, name, write_inner in nested:
            if inner := record[name]:
                write_inner(inner, runs, numbers, start + first)

    return write


def _list_writer(kind: Any, room: int) -> _Writer:
    width = _aligned(dtype_of(kind).itemsize) // 8
    write_item = _writer(kind) if is_typeddict(kind) else None

    def write(items: Any, runs: list[_Run], numbers: list[int], start: int) -> None:
        if len(items) > room:
            raise ValueError(f"A list of {len(items)} does not fit a record's room for {room}.")
        if write_item:
            for index, item in enumerate(items):
                write_item(item, runs, numbers, start + index * width)
        else:
            runs.append((start, range(len(items))))
            numbers += items

    return write
