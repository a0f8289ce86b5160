"""From YAML text to a tree with line numbers.

The tree is built from the parser's events, so that limits apply before anything is expanded and
keys stay as they were typed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from tenagain.common import limits
from tenagain.common.errors import InputError, Place
from tenagain.common.values import as_typed
from tenagain.files.scalars import plain_scalar
from tenagain.files.text import TOO_BIG
from tenagain.files.tree import TOO_DEEP, Map, Seq, items_of, whole_text
from tenagain.files.typography import LenientScanner, with_plain_spaces

_TAB_WIDTHS = (2, 4, 8)
_NEEDS_QUOTES = (
    "inside { } or [ ] a comma separates values, so '%s' is cut in two. If it is one number, put it in "
    "quotes, or use a decimal point. If it is two, put a space after the comma."
)
_CUT_FORMULA = (
    "inside { } or [ ] a comma separates values, so the formula '%s, …' is cut there. Put it in quotes."
)


def parse_yaml(text: str, file: str, numbered: bool = True) -> Any:
    return _parse(with_spaces_only(text, file, numbered), file, numbered)


def with_spaces_only(text: str, file: str, numbered: bool = True) -> str:
    """YAML forbids tabs, so each usual width is tried, and those that make sense must agree."""
    text = with_plain_spaces(text)
    indented = re.search(r"^[ -]*\t[ \t]*[^ \t\n]", text, re.MULTILINE)
    if not indented:
        return text.expandtabs(_TAB_WIDTHS[0])
    versions: dict[str, str] = {}
    errors = []
    for version in map(text.expandtabs, _TAB_WIDTHS):
        try:
            shape = re.sub(r"\s+", " ", as_typed(_parse(version, file, numbered)))
            versions.setdefault(shape, version)
        except InputError as error:
            errors.append(error)
    if not versions:
        raise max(errors, key=lambda error: error.place.line or 0)
    # A width that is too narrow leaves keys with nothing under them.
    fewest = min(shape.count(": null") for shape in versions)
    best, *others = (versions[shape] for shape in versions if shape.count(": null") == fewest)
    if others:
        place = Place(file, text.count("\n", 0, indented.start()) + 1 if numbered else None)
        raise InputError(
            "tabs and spaces are mixed, so the nesting depends on a tab's width. Use spaces.", place
        )
    return best


class PlainYaml(YAML):
    def official_plug_ins(self) -> list[str]:
        """Searching the disk for these takes as long as reading a short scenario."""
        return []


def _parse(text: str, file: str, numbered: bool) -> Any:
    yaml = PlainYaml(typ="safe", pure=True)
    yaml.Scanner = LenientScanner
    builder = _Builder(yaml.parse(text), file, numbered)
    try:
        return builder.document()
    except MarkedYAMLError as error:
        raise _syntax_error(error, builder) from None
    except ReaderError as error:
        place = builder.place(text.count("\n", 0, error.position))
        raise InputError("this line holds a control character. Save it as plain UTF-8 text.", place) from None
    except (AssertionError, OverflowError, ValueError) as error:  # ruamel on odd directives and escapes
        if isinstance(error, InputError):
            raise
        raise InputError(f"this is not valid YAML: {error}.", Place(file)) from None


def _syntax_error(error: MarkedYAMLError, builder: "_Builder") -> InputError:
    line = (error.problem_mark or error.context_mark).line
    cause = f"this is not valid YAML: {error.problem}"
    if error.context_mark and error.context_mark.line != line:
        cause += f", {error.context} that starts on line {error.context_mark.line + 1}"
    if "mapping values are not allowed" in str(error.problem):
        cause += ". Check the indentation, and put quotes around text that holds a colon"
    if "'`'" in str(error.problem):
        cause += ". If it was pasted between lines of ```, delete those"
    return InputError(f"{cause}.", builder.place(line))


@dataclass(frozen=True)
class _Anchored:
    value: Any
    size: int
    height: int


class _Builder:
    def __init__(self, stream: Iterator[Any], file: str, numbered: bool) -> None:
        self.stream, self.file, self.numbered = stream, file, numbered
        self.anchors: dict[str, _Anchored] = {}
        self.size = 0
        self.deepest = 0
        self.flowing = False

    def place(self, line: int) -> Place:
        return Place(self.file, line + 1 if self.numbered else None)

    def document(self) -> Any:
        documents: list[Any] = []
        for event in self.stream:
            if isinstance(event, events.NodeEvent):
                value = self.node(event, 0)
                if documents and value is not None:
                    cause = "a second YAML document starts here. Keep one in each file."
                    raise InputError(cause, self.place(event.start_mark.line))
                documents.append(value)
        return documents[0] if documents else None

    def node(self, event: Any, depth: int) -> Any:
        place = self.place(event.start_mark.line)
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                cause = f"*{event.anchor} names no finished anchor. If it is text, put it in quotes."
                raise InputError(cause, place)
            anchored = self.anchors[event.anchor]
            self.grow(anchored.size, depth + anchored.height, place)
            return anchored.value
        if event.tag:
            raise InputError(f"the YAML tag {event.tag} is not read. If it is text, put it in quotes.", place)
        size_before, deepest_before, self.deepest = self.size, self.deepest, depth
        if isinstance(event, events.ScalarEvent):
            event.value = whole_text(event.value, place)
            self.grow(len(event.value.encode()) + 1, depth, place)
            value = event.value if event.style else plain_scalar(event.value)
            if self.flowing and not event.style and _is_cut_call(event.value):
                raise InputError(_CUT_FORMULA % event.value, place)
        else:
            self.grow(1, depth + 1, place)
            read = self.mapping if isinstance(event, events.MappingStartEvent) else self.sequence
            outer, self.flowing = self.flowing, bool(event.flow_style)
            value, self.flowing = read(place, depth + 1), outer
        if event.anchor:
            self.anchors[event.anchor] = _Anchored(value, self.size - size_before, self.deepest - depth)
        self.deepest = max(self.deepest, deepest_before)
        return value

    def grow(self, size: int, depth: int, place: Place) -> None:
        self.size += size
        self.deepest = max(self.deepest, depth)
        if depth > limits.NESTING:
            raise InputError(TOO_DEEP, place)
        if self.size > limits.FILE_BYTES:
            raise InputError(f"{TOO_BIG} once its aliases are expanded.", place)

    def sequence(self, place: Place, depth: int) -> Seq:
        items, seen = Seq(place), []
        while not isinstance(event := next(self.stream), events.SequenceEndEvent):
            items.add(self.node(event, depth), self.place(event.start_mark.line))
            seen.append(event)
        # [1,2,3] and [1,2] are plainly lists. [0,5, 1,5] and [0,5%] are not.
        cuts = ["", *(_cut_number(*pair) for pair in pairwise(seen)), ""]
        lone = [cut for n, cut in enumerate(cuts) if cut and not cuts[n - 1] + cuts[n + 1]]
        if lone and (len(seen) > 2 or "%" in lone[0]):
            raise InputError(_NEEDS_QUOTES % lone[0], place)
        return items

    def mapping(self, place: Place, depth: int) -> Map:
        mapping, last = Map(place), None
        while not isinstance(event := next(self.stream), events.MappingEndEvent):
            here = self.place(event.start_mark.line)
            read = self.node(event, depth)
            if isinstance(read, Map | Seq):
                raise InputError("a key must be a word, not a list or a mapping.", here)
            key = as_typed(read) if isinstance(read, int | float) and not isinstance(read, bool) else None
            key = key or (event.value if isinstance(event, events.ScalarEvent) else as_typed(read))
            cut, last = _cut_number(last, event), next(self.stream)
            if cut and getattr(last, "value", None) == "":
                raise InputError(_NEEDS_QUOTES % cut, here)
            if key in mapping:
                first = mapping.places[key].line
                raise InputError(
                    f"the key '{key}' is repeated" + (f" from line {first}." if first else "."), here
                )
            mapping.put(key, self.node(last, depth), here)
        return _merged(mapping) if "<<" in mapping else mapping


def _is_cut_call(text: str) -> bool:
    is_open = text.count("(") > text.count(")")
    return is_open and bool(
        re.search(r"\b(min|max|pool|extra_dice|highest|lowest|attack|hurt|heal)\(", text, re.IGNORECASE)
    )


def _cut_number(left: Any, right: Any) -> str:
    """What was written, if only a comma stands between two unquoted digits."""
    if not all(isinstance(side, events.ScalarEvent) and not side.style for side in (left, right)):
        return ""
    tight = right.start_mark.index == left.end_mark.index + 1 and right.start_mark.column > 0
    return f"{left.value},{right.value}" if tight and (left.value[-1:] + right.value[:1]).isdigit() else ""


def _merged(mapping: Map) -> Map:
    """YAML's merge key: the mapping's own keys win, then the earlier sources."""
    merged = Map(mapping.place)
    for source, place in reversed(items_of(mapping["<<"], mapping.places["<<"])):
        if not isinstance(source, Map):
            raise InputError("only mappings can be merged with <<.", place)
        merged = merged.overlaid(source)
    return merged.overlaid(mapping.without("<<"))
