"""A named roll that keeps its dice, and the functions that read them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import ceil, floor

from tenagain.common import limits
from tenagain.common.errors import InputError
from tenagain.common.names import name_key, spelling
from tenagain.dice.terms import Term
from tenagain.engine.formulas.machine import Operation
from tenagain.engine.records import named
from tenagain.games.formulas.assembly import NIL, ONE, Assembler, Hand, Operand, Value, constant, known
from tenagain.games.formulas.dealing import deal_hand
from tenagain.games.formulas.hand_reads import HandReads
from tenagain.games.formulas.syntax import Formula, Node

_EXAMPLES = {
    "count": "count(hand >= 6)",
    "highest": "highest(hand) or highest(hand, 2)",
    "lowest": "lowest(hand) or lowest(hand, 2)",
    "matches": "matches(hand)",
}
HAND_FUNCTIONS = tuple(_EXAMPLES)
_WITHOUT_A_NAME = {
    "count": "A term counts its own dice as 5d10cs>=6.",
    "highest": "For the larger of two numbers write max(a, b), and for a term's highest die 3d6kh1.",
    "lowest": "For the smaller of two numbers write min(a, b), and for a term's lowest die 3d6kl1.",
}
_MIRRORED = str.maketrans("<>", "><")


def lone_term(node: Node) -> Node | None:
    """Returns the dice term that is the whole of this formula, if there is one."""
    while node.kind == "group" and len(node.words) == 1:
        node = node.parts[0]
    is_counted = node.kind == "group" and not node.words[1][0].isdigit()
    return node if node.kind == "dice" or is_counted else None


def reads_dice_of(name: str, readers: Iterable[Formula]) -> bool:
    calls = (
        node for formula in readers for node in formula.tree.nodes() if node.kind == "call" and node.parts
    )
    subjects = (_subject(call) for call in calls if spelling(call.words[0], _EXAMPLES) in _EXAMPLES)
    return any(one.kind == "name" and name_key(one.words[0]) == name_key(name) for one in subjects)


def _subject(call: Node) -> Node:
    """Returns what stands in the hand's place. In a test that is the left side, unless that has no name."""
    first = call.parts[0]
    if first.kind != "test":
        return first
    return first.parts[0 if any(node.kind == "name" for node in first.parts[0].nodes()) else 1]


def roll_hand(out: Assembler, name: str, term: Term, count: Operand) -> Value:
    """Returns the term's result with its dice. The `term` has the most dice that the `count` can come to."""
    # No other code, earlier or later, shares these registers, so the hand's size is always its own.
    out.registers = out.most_registers
    hand = deal_hand(out, term, count)
    out.write(Operation.SHOW, hand.first, hand.size)
    out.code[-1] = named(name, out.code[-1])
    total = _variable(out, NIL)
    with _each_die(out, hand) as worth:
        if term.counted is not None:
            from_start = out.compute(Operation.LESS, known(term.counted.start - 1), worth)
            worth = out.times(from_start, out.compute(Operation.LESS, worth, known(term.counted.stop)))
        out.write(Operation.ADD, total, worth, into=total.register)
    out.reserved = out.registers
    return Value(total, ONE, term.is_test, hand)


def empty_hand() -> Hand:
    """It stands in for a roll that was refused, so that the formulas that read it add no errors."""
    return Hand(NIL, NIL, HandReads(Term(0, "d1", range(1, 2)), []))


def read_hand(
    out: Assembler, function: str, call: Node, value_of: Callable[[Node], Value],
    hand_of: Callable[[str], Hand | None],
) -> Value:  # fmt: skip
    """Returns the value of a call of one of the `HAND_FUNCTIONS`."""
    first, *others = call.parts
    subject = _subject(call)
    hand = hand_of(subject.words[0]) if subject.kind == "name" else None
    if hand is None:
        raise InputError(_why_no_hand(function, first, subject))
    is_test, takes_place = first.kind == "test", function in ("highest", "lowest")
    if len(others) > takes_place or (is_test and (function != "count" or len(first.words) > 1)):
        raise InputError(f"write '{function}' as in {_EXAMPLES[function].replace('hand', subject.words[0])}.")
    if takes_place:
        place = out.floor(value_of(others[0]) if others else constant(1)).above
        return Value(_die_at(out, hand, place, function == "highest"))
    if function == "matches":
        return Value(_matches(out, hand))
    if not is_test:
        return Value(hand.size)
    if subject is first.parts[0]:
        return Value(_count(out, hand, first.words[0], value_of(first.parts[1])))
    return Value(_count(out, hand, first.words[0].translate(_MIRRORED), value_of(first.parts[0])))


def _why_no_hand(function: str, first: Node, subject: Node) -> str:
    if function == "count" and first.kind in ("both", "either", "negation"):
        return "'count' takes one test. For a range, write count(hand >= 3) - count(hand > 5)."
    cause = f"'{function}' reads the dice of a named roll, as in {_EXAMPLES[function]}"
    if subject.kind == "name":
        cause += f", and '{subject.words[0]}' keeps none"
    way_on = "With 'let', give a name to one dice term alone, such as 5d10."
    if first.kind == "test":
        way_on += " Put that name first in the test, by itself."
    return f"{cause}. {way_on} {_WITHOUT_A_NAME.get(function, '')}".strip()


def _count(out: Assembler, hand: Hand, sign: str, other: Value) -> Operand:
    is_equality = sign in ("=", "==", "!=")
    if (number := other.constant) is None:
        hand.reads.note_everything()
    else:
        reaching, passing = ceil(number), floor(number) + 1
        hand.reads.note_bands(
            [reaching, passing] if is_equality else [reaching if sign in ("<", ">=") else passing]
        )
    count = _variable(out, NIL)
    with _each_die(out, hand) as die:
        pair = (other, Value(die)) if sign in (">", "<=") else (Value(die), other)
        met = out.on_common_terms(Operation.EQUAL if is_equality else Operation.LESS, *pair)
        out.write(Operation.ADD, count, met.above, into=count.register)
    return out.compute(Operation.SUBTRACT, hand.size, count) if sign in ("!=", "<=", ">=") else count


def _die_at(out: Assembler, hand: Hand, place: Operand, from_top: bool) -> Operand:
    hand.reads.note_place(place.plus if place.is_known else limits.HAND_DICE, from_top)
    die, before = _variable(out, NIL), out.compute(Operation.SUBTRACT, place, ONE)
    jumps = [
        out.write(Operation.JUMP_UNLESS, out.compute(Operation.LESS, *pair))
        for pair in ((NIL, place), (before, hand.size))
    ]
    offset = before if from_top else out.compute(Operation.SUBTRACT, hand.size, place)
    out.write(Operation.LOAD, hand.first, offset, into=die.register)
    for jump in jumps:
        jump["detail"] = len(out.code)
    return die


def _matches(out: Assembler, hand: Hand) -> Operand:
    hand.reads.note_everything()
    longest, run, last = (_variable(out, NIL) for _ in range(3))
    with _each_die(out, hand) as die:
        so_far = out.times(run, out.compute(Operation.EQUAL, die, last))
        out.write(Operation.ADD, so_far, ONE, into=run.register)
        out.write(Operation.LARGER, longest, run, into=longest.register)
        out.write(Operation.ADD, die, into=last.register)
    return longest


def _variable(out: Assembler, start: Operand) -> Operand:
    return Operand(out.write(Operation.ADD, start, into=out.new_registers(1))["into"])


@contextmanager
def _each_die(out: Assembler, hand: Hand) -> Iterator[Operand]:
    """The code that is written inside runs for each die, from the lowest up."""
    left, die = _variable(out, hand.size), out.new_registers(1)
    start = len(out.code)
    leave = out.write(Operation.JUMP_UNLESS, left)
    out.write(Operation.SUBTRACT, left, ONE, into=left.register)
    out.write(Operation.LOAD, hand.first, left, into=die)
    yield Operand(die)
    out.write(Operation.JUMP_UNLESS, NIL, detail=start)
    leave["detail"] = len(out.code)
