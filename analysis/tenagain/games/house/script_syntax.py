"""From a script's text to its statements. Each line is one, and its expressions are formulas."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from textwrap import dedent
from typing import Annotated, Any, NamedTuple

from pydantic import PlainValidator

from tenagain.common import limits
from tenagain.common.errors import InputError
from tenagain.common.names import name_key, with_hyphens
from tenagain.common.prose import shortened
from tenagain.common.values import as_typed, expected
from tenagain.engine.house.records import Group
from tenagain.games.formulas.syntax import KEYWORDS, Formula, read_formula

WORD = r"[^\W\d]\w*"
RESERVED = (
    *KEYWORDS,
    "true",
    "false",
    "let",
    "for",
    "in",
    "where",
    "limit",
    "repeat",
    "stop",
    "return",
    "tally",
)
_PATH = rf"{WORD}(?:\.{WORD})*"
_HEADS = r"(?i)(if|else|for|repeat)\b"
_SLIPS = {
    r"when\b": "a script tests with 'if', as in 'if damage >= 3: …'. 'when' is a key of an action or a step.",
    r"(elif|elseif|elsif)\b": "write 'else if'.",
    r"(while|until)\b": "every loop has an end. Write 'repeat 10:', and 'stop' to leave it early.",
    r"(break|continue)$": "write 'stop' to leave a loop.",
    r"(end ?(if|for|repeat)?|fi|done|\})$": "a block ends where its indent does. Take this line out.",
    r"(then|do)\b": "a block follows a colon, as in 'if damage >= 3: other.dazed = 1'.",
    r"(var|set|const|local)\s": "name a value with 'let', as in 'let roll = d20'.",
    r"let\b": "'let' takes one plain name, as in 'let roll = d20'. To change a number, leave out 'let'.",
    r"tally\b": "write 'tally NAME', or 'tally NAME += 2'.",
    r".*;": "put each statement on a line of its own.",
    rf"{_PATH}\s*==": "'==' only compares. To set it, write one '='.",
    rf"{_PATH}\s*(\*|/)=": "a change is '=', '+=' or '-='. To double a number, write 'x = x * 2'.",
    rf"{_PATH}\s*(\+\+|--)$": "write '+= 1' or '-= 1'.",
    rf"{_PATH}\s*=\+": "write '+=' to add to it.",
    rf"{_PATH}\s*=-": "write '-=' to take from it, or '= -3' to set it.",
    rf"{_PATH}\s*[-+][^=]": "this changes nothing. Write '+=' or '-=', as in 'me.kits -= 1'.",
}


@dataclass(frozen=True)
class Statement:
    kind: str
    """This is let, change, if, for, count, stop, call, return, end or tally."""
    line: int = field(compare=False)
    """Lines count from 0."""
    text: str
    name: str = ""
    word: str = ""
    """This is the operator of a change, or the group of a loop."""
    formulas: tuple[Formula | None, ...] = ()
    body: tuple["Statement", ...] = ()
    otherwise: tuple["Statement", ...] = ()


@dataclass(frozen=True)
class Script:
    body: tuple[Statement, ...]
    text: str = field(compare=False)
    """This is the script as it was written."""

    def __str__(self) -> str:
        return "; ".join(line.strip() for line in self.text.splitlines() if line.strip())

    def statements(self) -> Iterator[Statement]:
        """Yields those inside blocks too."""
        waiting = [*reversed(self.body)]
        while waiting:
            yield (statement := waiting.pop())
            waiting += reversed(statement.body + statement.otherwise)


class _Line(NamedTuple):
    number: int
    indent: int
    text: str

    def error(self, cause: str) -> InputError:
        return InputError(f"in the line '{shortened(self.text)}': {cause}", at=(self.number,))


def check_name(name: str, what: str) -> None:
    if not re.fullmatch(WORD, name) or re.fullmatch(r"(?i)[dk]([0-9].*|f)", name) or name.lower() in RESERVED:
        cause = f"a script could not read '{shortened(name)}' as the name of {what}."
        raise InputError(f"{cause} Start with a letter, put _ for a space, and avoid dice and keywords.")


def check_test(test: Formula) -> None:
    if test.number not in (None, 0, 1):
        like = f"chance({test})" if test.text.endswith("%") else f"round >= {test}"
        raise InputError(f"a plain {test} is always true. Write a test, such as '{like}'.")


def read_script(value: Any) -> Script:
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        value = "\n".join(value)
    if isinstance(value, dict | list):
        raise InputError("a script is text. Put | after its key, or put one line of it in quotes.")
    if not isinstance(value, str):
        raise InputError(expected("a script, such as 'me.kits -= 1'", value))
    return _parsed(as_typed(value))


ScriptField = Annotated[Script, PlainValidator(read_script)]


@lru_cache(maxsize=256)
def _parsed(text: str) -> Script:
    lines = []
    for number, written in enumerate(with_hyphens(text).expandtabs(4).split("\n")):
        if code := written.partition("#")[0].rstrip():
            lines.append(_Line(number, len(code) - len(code.lstrip()), " ".join(code.split())))
    if not lines:
        raise InputError("this script is empty.")
    if len(lines) > limits.SCRIPT_LINES:
        raise InputError(f"this script is past the limit of {limits.SCRIPT_LINES} lines.")
    reader = _Reader(lines)
    body = reader.block(0)
    if reader.waiting:
        raise reader.waiting[-1].error("its indent matches no line above it.")
    return Script(body, dedent(text.expandtabs(4)).strip())


class _Reader:
    def __init__(self, lines: list[_Line]) -> None:
        self.waiting = lines[::-1]

    def block(self, depth: int) -> tuple[Statement, ...]:
        """Reads the lines that share the next one's indent."""
        indent, body = self.waiting[-1].indent, list[Statement]()
        while self.waiting and self.waiting[-1].indent >= indent:
            line = self.waiting.pop()
            if line.indent > indent:
                why = (
                    "matches no line above it"
                    if body[-1].body
                    else "opens a block, but the line above has no colon"
                )
                raise line.error(f"its indent {why}. Line it up with the others of its block.")
            body.append(self._statement(line, depth))
        return tuple(body)

    def _statement(self, line: _Line, depth: int, is_inline: bool = False) -> Statement:
        if depth > limits.NESTING:
            raise line.error(f"it nests deeper than the limit of {limits.NESTING} levels.")
        if not re.match(_HEADS, line.text):
            return _placed(_simple, line)
        head, rest = _split(line)
        statement = replace(_placed(_head, head), body=self._body(line, rest, depth))
        following = self.waiting[-1] if self.waiting and statement.kind == "if" and not is_inline else None
        if not (following and following.indent == line.indent and re.match(r"(?i)else\b", following.text)):
            return statement
        after = self.waiting.pop()
        if re.match(r"(?i)else if\b", after.text):
            return replace(
                statement, otherwise=(self._statement(after._replace(text=after.text[5:]), depth + 1),)
            )
        head, rest = _split(after)
        if head.text.lower() != "else":
            raise after.error("write 'else:', or 'else if' before a test.")
        return replace(statement, otherwise=self._body(after, rest, depth))

    def _body(self, line: _Line, rest: str, depth: int) -> tuple[Statement, ...]:
        has_block = bool(self.waiting) and self.waiting[-1].indent > line.indent
        if rest and has_block and not rest.endswith(":"):
            raise self.waiting[-1].error(
                "the line above has its statement after the colon. Move that down too."
            )
        if rest:
            return (self._statement(line._replace(text=rest), depth + 1, is_inline=True),)
        if not has_block:
            raise line.error("nothing follows its colon. Indent the lines that belong to it.")
        return self.block(depth + 1)


def _split(line: _Line) -> tuple[_Line, str]:
    head, colon, rest = line.text.partition(":")
    if re.search(r"(?i)\bthen$", head.strip()) or (not colon and re.search(r"(?i)\bthen\b", head)):
        raise line.error("a script's 'if' takes a colon in place of 'then', as in 'if damage >= 3: …'.")
    if not colon:
        raise line.error("a colon is missing, as in 'if damage >= 3:' or 'else:'.")
    return line._replace(text=head.strip()), rest.strip()


def _placed(read: Any, line: _Line) -> Statement:
    try:
        return Statement(line=line.number, text=line.text, **read(line.text))
    except InputError as error:
        is_told = error.cause.startswith("in the formula")
        raise InputError(error.cause, at=(line.number,)) if is_told else line.error(error.cause) from None


def _match(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)


def _formulas(*texts: str | None) -> tuple[Formula | None, ...]:
    if "" in (text and text.strip() for text in texts):
        raise InputError("a formula is missing.")
    return tuple(None if text is None else read_formula(text) for text in texts)


def _head(text: str) -> dict[str, Any]:
    if found := _match(r"if\b(.*)", text):
        return {"kind": "if", "formulas": _formulas(found[1])}
    if found := _match(r"repeat\b(.*?)(?: times)?", text):
        return {"kind": "count", "formulas": _formulas("1", found[1])}
    if text.lower().startswith("else"):
        raise InputError("no 'if' stands above it with the same indent.")
    if not (found := _match(r"for (\S+) in (.*)", text)):
        raise InputError("write 'for foe in enemies:' or 'for place in 1..3:'.")
    check_name(name := found[1], "a loop")
    if "..." in found[2] or "…" in found[2]:
        raise InputError("write two dots between the bounds, as in '1..3'.")
    if bounds := _match(r"(.*?)\.\.(.*)", found[2]):
        return {"kind": "count", "name": name, "formulas": _formulas(*bounds.groups())}
    if not (parts := _match(r"(\w+)(?: where\b(.*?))?(?: limit\b(.*))?", found[2])):
        raise InputError(
            "write 'for foe in enemies where TEST limit 3:', or count as in 'for place in 1..3:'."
        )
    group = Group.read(parts[1]).word
    return {"kind": "for", "name": name, "word": group, "formulas": _formulas(parts[2], parts[3])}


def _simple(text: str) -> dict[str, Any]:
    if ";" not in text and not re.match(rf"{_PATH} =-", text):
        if found := _match(r"let (\w+) ?=(?!=)(.*)", text):
            check_name(found[1], "a value")
            return {"kind": "let", "name": found[1], "formulas": _formulas(found[2])}
        if name_key(text) in ("stop", "endturn"):
            return {"kind": "stop" if name_key(text) == "stop" else "end"}
        if found := _match(r"return(?:\b(.+))?", text):
            return {"kind": "return", "formulas": _formulas(found[1])}
        if found := _match(rf"tally ({WORD})(?: ?([-+]=)(.*))?", text):
            return {
                "kind": "tally",
                "name": found[1],
                "word": found[2] or "+=",
                "formulas": _formulas(found[3] or "1"),
            }
        if found := _match(rf"({_PATH}) ?([-+]=|=(?![=+]|- ))(.*)", text):
            return {"kind": "change", "name": found[1], "word": found[2], "formulas": _formulas(found[3])}
    for pattern, cause in _SLIPS.items():
        if re.match(pattern, text, re.IGNORECASE):
            raise InputError(cause)
    if _match(rf"{_PATH}( ?\(.*)?", text):
        formula = read_formula(text if "(" in text else f"{text}()")
        if formula.tree.kind == "call":
            return {"kind": "call", "formulas": (formula,)}
    raise InputError(
        "this is no statement. A line changes a number ('me.kits -= 1'), calls a verb or a move "
        "('heal(target, 3)'), or starts with let, if, for, repeat, stop, return, tally or end turn."
    )
