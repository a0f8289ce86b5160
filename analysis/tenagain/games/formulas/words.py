"""A formula read back in words, so that its author sees what binds to what."""

from collections.abc import Callable
from itertools import zip_longest

from tenagain.common.prose import listing, possessive, spaced
from tenagain.games.formulas.syntax import Formula, Node

_OPERATORS = {
    "+": "plus", "-": "minus", "*": "times", "/": "divided by", "=": "is", "==": "is", "!=": "is not",
    "<": "is below", "<=": "is at most", ">": "is above", ">=": "is at least", "in": "is in",
    "not in": "is not in",
}  # fmt: skip
_CALLS = {"max": "the highest of", "min": "the lowest of"}
_LOOSER = {"product": "sum", "both": "either"}


def name_words(name: str) -> str:
    """Returns words such as "the attacker's weapon's bonus"."""
    *owners, last = map(spaced, name.split("."))
    first = ["its"] if owners[:1] == ["me"] else [f"the {possessive(one)}" for one in owners[:1]]
    return " ".join([*first, *map(possessive, owners[1:]), last])


def formula_words(formula: Formula, name_of: Callable[[str], str] = name_words) -> str:
    def told(node: Node, within: str = "") -> str:
        parts = [told(part, node.kind) for part in node.parts]
        if node.kind == "dice" or (node.kind == "group" and node.words[1:]):
            return formula.text[node.at : node.end]
        match node.kind:
            case "number":
                return node.words[0]
            case "name":
                return name_of(node.words[0])
            case "item":
                return f"item {parts[0] if parts else node.words[1][1:-1]} of {name_of(node.words[0])}"
            case "call" if node.words[0].lower() in _CALLS:
                words = f"{_CALLS[node.words[0].lower()]} {listing(parts)}"
                return f"({words})" if within else words
            case "call":
                return f"{spaced(node.words[0])}({', '.join(parts)})"
            case "group":
                return f"({told(node.parts[0])})"
            case "signed":
                return "".join([*node.words, *parts])
            case "negation":
                return "not " * len(node.words) + (f"({parts[0]})" if node.parts[0].parts else parts[0])
            case "choice":
                cases = (f"{then} if {test}" for test, then in zip(parts[:-1:2], parts[1::2], strict=True))
                words = f"{', '.join(cases)}, and otherwise {parts[-1]}"
                return f"({words})" if within else words
        joins = (_OPERATORS.get(word.lower(), word.lower()) for word in node.words)
        words = " ".join(word for pair in zip_longest(parts, joins) for word in pair if word)
        return f"({words})" if _LOOSER.get(node.kind) == within else words

    return told(formula.tree)
