"""From a tree back to YAML, keeping the comments and the layout of all that has not changed."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString
from ruamel.yaml.scanner import RoundTripScanner
from ruamel.yaml.tokens import ScalarToken

from tenagain.common.values import as_typed
from tenagain.files.scalars import plain_scalar
from tenagain.files.tree import Map, Seq
from tenagain.files.typography import LenientScanner
from tenagain.files.yaml import PlainYaml, parse_yaml, with_spaces_only

WIDTH, SHORT = 10_000, 60


@lru_cache(maxsize=4)
def parsed(text: str, file: str) -> Any:
    """A text that was just written is read twice: to check it, and to use it."""
    return parse_yaml(text, file)


def rewritten(text: str, file: str, old: Any, new: Any) -> str:
    """`text` reads as `old`. Where aliases tie it, it is laid out anew. No comment is ever lost."""
    text = with_spaces_only(text, file)
    edited = (old and _edited_in_place(text, file, old, new)) or written_anew(new)
    return _with_comments(edited, parsed(edited, file), text, old) if "#" in text else edited


def _edited_in_place(text: str, file: str, old: Any, new: Any) -> str | None:
    """Returns None unless the result reads as `new`. An edit to an anchor would change its aliases too."""
    try:
        edited = _dumped(_updated(_yaml().load(text), old, new))
        return edited if as_typed(parsed(edited, file)) == as_typed(new) else None
    except (YAMLError, ValueError):  # ruamel refuses some files that we read, such as one that ends in ---
        return None


def written_anew(tree: Any) -> str:
    return _dumped(_node(tree, may_flow=False))


def on_one_line(value: Any) -> str:
    if not isinstance(value, dict | list):
        return as_typed(value)
    (node := _node(value)).fa.set_flow_style()
    return _dumped(node).strip()


def typed_value(text: str) -> Any:
    """What was typed in a box. None if it is empty."""
    text = text.strip()
    return parse_yaml(text, "", numbered=False) if text.startswith(("[", "{")) else plain_scalar(text)


def _updated(node: Any, old: Any, new: Any) -> Any:
    if as_typed(old) == as_typed(new):
        return node
    if isinstance(node, list) and isinstance(old, list) and isinstance(new, list) and len(node) == len(old):
        kept = {as_typed(was): item for was, item in zip(old, node, strict=True)}
        node[:] = [kept.pop(as_typed(item)) if as_typed(item) in kept else _node(item) for item in new]
        return node
    if not all(isinstance(one, dict) for one in (node, old, new)) or not old or [*node] != [*old]:
        return _node(new)
    for key in old.keys() - new.keys():
        del node[key]
    for key, value in new.items():
        node[key] = _updated(node[key], old[key], value) if key in old else _node(value)
    return node


def _node(value: Any, may_flow: bool = True) -> Any:
    node: Any
    if isinstance(value, dict):
        node = CommentedMap((key, _node(inner)) for key, inner in value.items())
    elif isinstance(value, list):
        node = CommentedSeq(map(_node, value))
    elif _is_a_block(value):
        return LiteralScalarString(value)
    elif isinstance(value, str):
        is_plain = plain_scalar(value) is value and value.isprintable() and value[0].isalnum()
        return value if is_plain else DoubleQuotedScalarString(value)
    else:
        return as_typed(value)
    inside = value.values() if isinstance(value, dict) else value
    if (
        may_flow
        and len(as_typed(value)) <= SHORT
        and not any(isinstance(one, dict) or _is_a_block(one) for one in inside)
    ):
        node.fa.set_flow_style()
    return node


def _is_a_block(value: Any) -> bool:
    """Whether it is several lines, as a script is, that read back the same under `|`."""
    lines = value.split("\n") if isinstance(value, str) else []
    return (
        len(lines) > 1
        and lines[0][:1].isalnum()
        and all(line.isprintable() and line == line.rstrip() for line in lines)
    )


class _AsTyped(VersionedResolver):
    """Every unquoted word stays the text that it is, so that +4 does not come back as 4."""

    @property
    def versioned_resolver(self) -> Any:
        return {}


class _Scanner(LenientScanner, RoundTripScanner):
    """It reads all that a scenario may hold, and keeps the comments."""


def _yaml() -> YAML:
    yaml = PlainYaml()
    yaml.Resolver, yaml.Scanner = _AsTyped, _Scanner
    yaml.preserve_quotes, yaml.width = True, WIDTH
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def _dumped(node: Any) -> str:
    _yaml().dump(node, text := io.StringIO())
    return text.getvalue()


def _with_comments(text: str, tree: Any, old_text: str, old_tree: Any) -> str:
    """Puts back the comments that ruamel loses when a value is replaced, removed or laid out anew.

    Each goes above the key that it stood by, or else the next that is left.
    """
    kept = Counter(" ".join(comment.split()) for _, comment in _comments(text))
    lines, now = [*text.removesuffix("\n").split("\n"), ""], dict(_lines(tree))
    moves = sorted((line, now[path]) for path, line in _lines(old_tree) if path in now)
    for line, comment in reversed(_comments(old_text)):
        kept[words := " ".join(comment.split())] -= 1
        if kept[words] < 0:
            at = next((new for old, new in moves if old >= line), len(lines)) - 1
            indent = len(lines[at]) - len(lines[at].lstrip(" "))
            lines[at] = f"{' ' * indent}{comment}\n{lines[at]}"
    return "\n".join(lines)


def _lines(node: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], int]]:
    """The line of each key and item. An item is known by what it holds, since its place may change."""
    if isinstance(node, Map):
        inside = [(key, value, node.places[key]) for key, value in node.items()]
    elif isinstance(node, Seq):
        inside = [(as_typed(item), item, place) for item, place in zip(node, node.places, strict=True)]
    else:
        return
    for key, value, place in inside:
        yield (*path, key), place.line or 1
        yield from _lines(value, (*path, key))


def _comments(text: str) -> list[tuple[int, str]]:
    """Returns the comments with their line numbers. A # inside a value starts none."""
    yaml, letters = YAML(typ="safe", pure=True), [*text]
    yaml.Scanner = LenientScanner
    for token in (one for one in yaml.scan(text) if isinstance(one, ScalarToken)):
        start, end = token.start_mark.index, token.end_mark.index
        if token.style in ("|", ">"):  # its first line may end in a comment
            start = f"{text}\n".index("\n", start)
        letters[start:end] = text[start:end].replace("#", "x")
    found = (re.search("#.*", line) for line in "".join(letters).split("\n"))
    return [(number, one[0].rstrip()) for number, one in enumerate(found, 1) if one]
