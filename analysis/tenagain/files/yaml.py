"""From YAML text to a tree with line numbers.

The tree is built from the parser's events, so that limits apply before anything is expanded and
keys stay as they were typed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from tenagain.files import limits
from tenagain.files.errors import InputError, Place
from tenagain.files.text import TOO_BIG
from tenagain.files.tree import TOO_DEEP, Map, Seq, TypedFloat, TypedInt, as_typed, items_of

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_WHOLE = re.compile(r"[-+]?[0-9]{1,40}(_[0-9]{3}){0,12}")
_DECIMAL = re.compile(r"[-+]?([0-9]{1,40}\.?[0-9]{0,40}|\.[0-9]{1,40})([eE][-+]?[0-9]{1,2})?")


def parse_yaml(text: str, file: str, numbered: bool = True) -> Any:
    builder = _Builder(YAML(typ="safe", pure=True).parse(text), file, numbered)
    try:
        return builder.document()
    except MarkedYAMLError as error:
        raise _syntax_error(error, text, builder) from None
    except ReaderError as error:
        place = builder.place(text.count("\n", 0, error.position))
        raise InputError("this line holds a control character. Save it as plain UTF-8 text.", place) from None
    except (AssertionError, OverflowError, ValueError) as error:  # ruamel on odd directives and escapes
        if isinstance(error, InputError):
            raise
        raise InputError(f"this is not valid YAML: {error}.", Place(file)) from None


def plain_scalar(text: str) -> Any:
    """What an unquoted word stands for. Dates and the like stay text."""
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if _WHOLE.fullmatch(text):
        number: TypedInt | TypedFloat = TypedInt(text)
    elif _DECIMAL.fullmatch(text):
        number = TypedFloat(text)
    else:
        return text
    number.typed = text
    return number.real if str(number) == text else number


def _syntax_error(error: MarkedYAMLError, text: str, builder: "_Builder") -> InputError:
    line = (error.problem_mark or error.context_mark).line
    cause = f"this is not valid YAML: {error.problem}"
    if error.context_mark and error.context_mark.line != line:
        cause += f", {error.context} that starts on line {error.context_mark.line + 1}"
    if "\xa0" in "".join(text.split("\n")[max(0, line - 1) : line + 1]):
        cause += ". There is a non-breaking space here: type an ordinary one"
    elif "\t" in "".join(text.split("\n")[line : line + 1]):
        cause += ". Use spaces in place of tabs"
    elif "mapping values are not allowed" in str(error.problem):
        cause += ". Check the indentation, and put quotes around text that holds a colon"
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
            self.grow(len(event.value.encode(errors="replace")) + 1, depth, place)
            value = event.value if event.style else plain_scalar(event.value)
        else:
            self.grow(1, depth + 1, place)
            read = self.mapping if isinstance(event, events.MappingStartEvent) else self.sequence
            value = read(place, depth + 1)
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
        items = Seq(place)
        while not isinstance(event := next(self.stream), events.SequenceEndEvent):
            items.add(self.node(event, depth), self.place(event.start_mark.line))
        return items

    def mapping(self, place: Place, depth: int) -> Map:
        mapping = Map(place)
        while not isinstance(event := next(self.stream), events.MappingEndEvent):
            here = self.place(event.start_mark.line)
            read = self.node(event, depth)
            if isinstance(read, Map | Seq):
                raise InputError("a key must be a word, not a list or a mapping.", here)
            key = event.value if isinstance(event, events.ScalarEvent) else as_typed(read)
            if key in mapping:
                first = mapping.places[key].line
                raise InputError(
                    f"the key '{key}' is repeated" + (f" from line {first}." if first else "."), here
                )
            mapping.put(key, self.node(next(self.stream), depth), here)
        return _merged(mapping) if "<<" in mapping else mapping


def _merged(mapping: Map) -> Map:
    """YAML's merge key: the mapping's own keys win, then the earlier sources."""
    merged = Map(mapping.place)
    for source, place in reversed(items_of(mapping["<<"], mapping.places["<<"])):
        if not isinstance(source, Map):
            raise InputError("only mappings can be merged with <<.", place)
        merged = merged.overlaid(source)
    return merged.overlaid(mapping.without("<<"))
