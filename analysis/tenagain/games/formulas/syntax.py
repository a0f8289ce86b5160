"""From a formula's text to its tree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import Annotated, Any

from pydantic import PlainValidator

from tenagain.common import limits
from tenagain.common.errors import InputError
from tenagain.common.names import with_hyphens
from tenagain.common.prose import shortened
from tenagain.common.values import as_typed, expected
from tenagain.files.scalars import as_flag

GRAMMAR = r"""
?either: both (OR both)*
?both: negation (AND negation)*
?negation: NOT* test
?test: sum ((COMPARISON | IN) sum)*
?sum: product (SIGN product)*
?product: signed (TIMES signed)*
?signed: SIGN* atom LABEL?
?atom: NUMBER -> number
     | DICE -> dice
     | NAME -> name
     | NAME LABEL -> item
     | NAME "[" either "]" -> item
     | NAME "(" (either ("," either)*)? ")" -> call
     | OPEN either ")" DICE? -> group
     | IF either "then"i either "else"i either -> choice
IF: "if"i
OR: "or"i
AND: "and"i
NOT: "not"i
OPEN: "("
COMPARISON: /<=|>=|==|!=|<|>|=/
IN.2: /(?<=\w )(not )?in(?= (?!(then|else|and|or)\b)[^\W\d])/i
SIGN: /[-+]/
TIMES: /[*\/]/
DICE.2: (/([0-9]{1,9} ?)?[dk]/i | /[0-9]{1,9} ?w/i) SIDES ENDING*
SIDES: /[0-9]{1,9}|%|f(?![a-z_])|\(([^()]|\([^()]*\))+\)/i
ENDING: /[a-z0-9]|(?<![0-9%)])[<>=]|[<>=](?!=? ?([^\W\d]|\())|!(?!= )| (?=(k[hl]?|d[hl])[0-9])/i
LABEL: /\[[^\W\d]([^\W\d]|[ ,'-])*\]/
NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)%?/
NAME: /[^\W\d]\w*(\.[^\W\d]\w*)*/
%ignore /\s+/
"""
KEYWORDS = ("if", "then", "else", "and", "or", "not")
_SYMBOLS = {"×": "*", "·": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="}
_CHAT_COMMAND = re.compile(r"^/(r|roll|gr|gmr|gmroll) ", re.IGNORECASE)
_NESTING = ("group", "call", "choice", "item")


@dataclass(frozen=True)
class Node:
    kind: str
    """A rule of the grammar."""
    at: int
    words: tuple[str, ...] = ()
    """These are the node's own text, or its operators."""
    parts: tuple["Node", ...] = ()
    """A choice has each condition with its branch, and then the last `else`.

    Of dice: the last is their sides, if those are in brackets.
    """
    depth: int = 0
    end: int = 0
    """A term of dice, with its count, ends here in the text."""

    def nodes(self) -> Iterator["Node"]:
        """Yields itself and all below it."""
        yield self
        for part in self.parts:
            yield from part.nodes()


@dataclass(frozen=True)
class Formula:
    text: str
    tree: Node

    def __str__(self) -> str:
        return self.text

    @property
    def number(self) -> Fraction | None:
        """Returns the formula's value, if it is one plain number."""
        node = self.tree.parts[0] if self.tree.kind == "signed" else self.tree
        return number_in(node) * (-1) ** self.tree.words.count("-") if node.kind == "number" else None

    def error(self, cause: str, at: int) -> InputError:
        return _error(self.text, cause, at)


def number_in(node: Node) -> Fraction:
    text = node.words[0]
    return Fraction(text[:-1]) / 100 if text.endswith("%") else Fraction(text)


def _error(text: str, cause: str, at: int) -> InputError:
    where = "at its end" if at >= len(text) else f"at character {at + 1}"
    if len(text) > 60:
        where += f" ('{shortened(text[min(at, len(text) - 20) :], 20)}')"
    return InputError(f"in the formula '{shortened(text)}', {where}: {cause}")


def read_formula(value: Any) -> Formula:
    match value:
        case [[str(inline)]]:  # YAML takes Roll20's [[1d20+5]] for a list in a list
            value = inline
    if value is None or isinstance(value, dict | list):
        raise InputError(expected("a number or a formula", value))
    if isinstance(value, str) and value.strip().lower() in ("yes", "no", "on", "off"):
        value = as_flag(value)
    if isinstance(value, float) and "e" in as_typed(value).lower():
        value = f"{value:.12f}".rstrip("0")
    text = " ".join(with_hyphens(as_typed(value)).translate(str.maketrans(_SYMBOLS)).split())
    text = re.sub(r"\]\](?!\](?!\]))", ")", _CHAT_COMMAND.sub("", text).replace("[[", "("))
    if len(text) > limits.FORMULA_LENGTH:
        raise InputError(f"this formula is past the limit of {limits.FORMULA_LENGTH:,} characters.")
    return _parsed(text)


FormulaField = Annotated[Formula, PlainValidator(read_formula)]


@lru_cache(maxsize=1024)
def _parsed(text: str) -> Formula:
    from lark import UnexpectedInput

    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        at = len(text) if token is not None and token.type == "$END" else error.pos_in_stream or 0
        raise _error(text, _what_is_wrong(text, at), at) from None
    if tree.depth > limits.NESTING:
        raise _error(text, f"it nests deeper than the limit of {limits.NESTING} levels.", tree.at)
    return Formula(text, tree)


def _what_is_wrong(text: str, at: int) -> str:
    before, rest = text[:at].rstrip(), text[at:]
    words = re.findall(r"\w+", before.lower())
    if not before or before[-1] in "+-*/<>=(," or (before[-1].isalpha() and words[-1] in KEYWORDS):
        return "a number, a name, dice or a bracket must come here."
    if re.match(r"(?i)x[\s\d(]", rest) or (
        re.search(r"(?i)\dx\d*$", before) and re.match(r"[,.]?[\d(]", rest)
    ):
        return "write * to multiply."
    if re.match(r",[0-9]", rest) and before[-1].isdigit():
        return "write a fraction with a point, as in 1.5."
    if rest[:1] in ("", ")") or rest.lower().startswith("else"):
        if words.count("if") > words.count("then"):
            return "an 'if' needs its 'then'."
        if words.count("if") > words.count("else"):
            return "an 'if' needs its 'else', which may be 'else value'."
    if not rest:
        return "a bracket is still open."
    if rest[0] == ")":
        return "this bracket closes nothing."
    if rest[0] == "[":
        return "a label holds only words, as in 2d6[fire]. To group, use round brackets."
    if re.match(r"(if|when)\s", rest, re.IGNORECASE):
        return "a condition comes first, as in 'if value = 0 then reroll else value'."
    if re.match(r"(drop|keep)\s", rest, re.IGNORECASE):
        return "write 4d6kh3 to keep the highest three, or 4d6kl3 for the lowest."
    if rest[0].isalnum() or rest[0] == "(":
        return "an operator such as + or * is missing here. A name has _ in place of a space."
    return f"'{rest[0]}' means nothing here. The operators are + - * /, = != < <= > >=, and, or and not."


@cache
def _parser() -> Any:
    from lark import Lark, Transformer  # slow to load, and most scenarios have no formula

    class Builder(Transformer[Any, Node]):
        def __default__(self, data: Any, children: Any, meta: Any) -> Any:
            return _node(str(data), children)

    return Lark(GRAMMAR, start="either", parser="lalr", lexer="basic", transformer=Builder())


def _node(kind: str, children: list[Any]) -> Any:
    if kind.startswith("_"):  # one of Lark's own, for a repetition
        from lark import Tree

        return Tree(kind, children)
    if kind == "signed" and getattr(children[-1], "type", "") == "LABEL":
        children = children[:-1]
    parts = [child for child in children if isinstance(child, Node)]
    words = tuple(str(child) for child in children if not isinstance(child, Node))
    last = children[-1]
    if not isinstance(last, Node) and last.type == "DICE" and (sides := re.search(r"\(.*\)", last)):
        parts.append(_parser().parse(" " * (last.start_pos + sides.start()) + sides[0]))
    if kind == "choice" and parts[-1].kind == "choice":
        parts[-1:] = parts[-1].parts
    depth = max((part.depth for part in parts), default=0) + (kind in _NESTING)
    at = children[0].at if isinstance(children[0], Node) else children[0].start_pos
    return Node(kind, at, words, tuple(parts), depth, 0 if isinstance(last, Node) else last.end_pos)
