"""From a formula's tree to its instructions."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple, Protocol

from tenagain.common import limits
from tenagain.common.errors import InputError, Place, Steps
from tenagain.common.names import name_key, spelling, unknown
from tenagain.common.prose import counted
from tenagain.common.values import Choice
from tenagain.dice.spellings import Setting, read_term
from tenagain.dice.terms import MOST_KEEPING_STEPS, Term, distribution_of, happening
from tenagain.engine.formulas.faults import FormulaSource
from tenagain.engine.formulas.machine import Operation
from tenagain.engine.waiting import checkpoint
from tenagain.games.formulas.assembly import NIL, ONE, Assembler, Operand, Value, constant, known
from tenagain.games.formulas.dealing import most_dice
from tenagain.games.formulas.hands import HAND_FUNCTIONS, lone_term, read_hand, reads_dice_of, roll_hand
from tenagain.games.formulas.syntax import Formula, Node, number_in

_ARGUMENTS = {"min": 0, "max": 0, "abs": 1, "floor": 1, "ceil": 1, "round": 1, "chance": 1}
"""How many each function takes. 0 is two or more."""
FUNCTIONS = (*_ARGUMENTS, *HAND_FUNCTIONS)
TRUTHS = {"true": True, "false": False}


class OwnRoll(NamedTuple):
    """A game's own dice, as a function of one or two whole numbers."""

    name: str
    detail: int
    """What the game is asked to look up."""
    bounds: tuple[range, ...]
    default: int = 0
    """This is the default of the second argument."""


class Scope(Protocol):
    """What the names in a formula mean."""

    @property
    def own_rolls(self) -> tuple[OwnRoll, ...]: ...

    def value_of(self, name: str) -> Value:
        """Raises InputError for one that is unknown."""

    def choices_of(self, name: str) -> type[Choice] | None:
        """The words that this name is compared with, if it is no number."""


class _Placed(InputError):
    """It says where in the formula it is."""


class FormulaError(_Placed):
    """It names its own place and keys, which may be those of a catalog or a file of rules."""


class Translation:
    def __init__(self, assembler: Assembler, scope: Scope, formula: Formula) -> None:
        self.out, self.scope, self.formula = assembler, scope, formula
        self._readings: dict[str, None] = {}
        self._most_dice = limits.POOL_DICE
        self._operands: set[int] = set()

    def result(self) -> Value:
        return self._value(self.formula.tree)

    def named(self, name: str, readers: Iterable[Formula]) -> Value:
        """Returns the result. It has a hand if it is one dice term, whose dice one of the `readers` reads.

        Whoever uses that result other than through a formula must call its `hand.reads.note_result()`.
        """
        node = lone_term(self.formula.tree)
        if node is None or not reads_dice_of(name, readers):
            return self.result()
        with self._at(node):
            term = self._term(node, node.words[-1])
            dice = self._fixed(node.parts[0]) if node.kind == "group" else constant(term.count)
            count = self.out.floor(dice).above
            if count.is_known:
                return roll_hand(self.out, name, _with_count(term, count.plus), count)
            most = most_dice(term)
            self._most_dice = min(self._most_dice, most)
            return roll_hand(self.out, name, replace(term, count=most), self._within(count, range(most + 1)))

    def source_of(self, place: Place, at: Steps, bounds: range) -> FormulaSource:
        """Once there is a result."""
        return FormulaSource(self.formula.text, place, at, bounds, tuple(self._readings), self._most_dice)

    @contextmanager
    def _at(self, node: Node) -> Iterator[None]:
        try:
            yield
        except _Placed:
            raise
        except InputError as error:
            raise _Placed(self.formula.error(error.cause, node.at).cause) from None

    def _value(self, node: Node) -> Value:
        if node.kind in ("sum", "product", "signed", "test"):
            self._operands.update(part.at for part in node.parts)
        with self._at(node):
            value: Value = getattr(self, f"_{node.kind}")(node)
        return value

    def _fixed(self, node: Node) -> Value:
        """Returns a constant, if the value can be one."""
        outer, self.out.wants_constant = self.out.wants_constant, True
        value = self._value(node)
        self.out.wants_constant = outer
        return value

    def _number(self, node: Node) -> Value:
        return constant(number_in(node))

    def _name(self, node: Node) -> Value:
        name = node.words[0]
        if name_key(name) in TRUTHS:
            return constant(TRUTHS[name_key(name)])
        if choices := self.scope.choices_of(name):
            raise InputError(f"'{name}' is a word. Test it, as in '{name} = {next(iter(choices)).word}'.")
        value = self.scope.value_of(name)
        if value.hand:
            value.hand.reads.note_result()
        return value._replace(hand=None)

    def _item(self, node: Node) -> Value:
        """Where the name is no list, words in brackets are a label, as in `blow[fire]`."""
        if node.parts:
            raise InputError(f"'{node.words[0]}' is no list. A label holds only words, as in 2d6[fire].")
        return self._name(node)

    def _dice(self, node: Node) -> Value:
        return self._roll(self._term(node, node.words[0]))

    def _term(self, node: Node, dice: str) -> Term:
        written = self.formula.text[node.at : node.end]
        count, sides = written.removesuffix(dice), re.search(r"\((.*)\)", dice)
        number = self._fixed(node.parts[-1]).constant if sides else Fraction(0)
        if number is None or number % 1:
            raise InputError(f"the sides of '{dice}' must come to one fixed whole number.")
        term = read_term(dice, Setting(int(number), bool(count), node.at in self._operands))
        self._readings[f"{written} is {term.words(count[1:-1], sides[1] if sides else '')}."] = None
        return term

    def _roll(self, term: Term) -> Value:
        if term.count == 0:
            return constant(0)
        checkpoint()
        table = self.out.tables_for([distribution_of(term)])
        return Value(self.out.compute(Operation.ROLL, known(table)), ONE, term.is_test)

    def _group(self, node: Node) -> Value:
        if len(node.words) == 1:
            return self._value(node.parts[0])
        inside = self._fixed(node.parts[0])
        if node.words[1][0].isdigit():
            raise InputError(f"an operator is missing before '{node.words[1]}'.")
        count, term = self.out.floor(inside).above, self._term(node, node.words[1])
        if count.is_known:
            return self._roll(_with_count(term, count.plus))
        every = [*_each_count(term)]
        first = self.out.tables_for([*map(distribution_of, every)])
        self._most_dice = min(self._most_dice, len(every) - 1)
        return Value(self.out.compute(Operation.ROLL, self._within(count, range(len(every))), known(first)))

    def _within(self, number: Operand, bounds: range) -> Operand:
        above_least = Operand(number.register, number.plus - bounds[0])
        checked = self.out.compute(Operation.WITHIN, above_least, known(len(bounds) - 1))
        return Operand(checked.register, checked.plus + bounds[0])

    def _signed(self, node: Node) -> Value:
        value = self._value(node.parts[0])
        return self.out.negate(value) if node.words.count("-") % 2 else value._replace(is_test=False)

    def _product(self, node: Node) -> Value:
        total = self._value(node.parts[0])
        for word, part in zip(node.words, node.parts[1:], strict=True):
            if word == "/" and part.kind == "number" and number_in(part) == 0:
                with self._at(part):
                    raise InputError("it divides by zero.")
            factor = self._value(part)
            total = self.out.multiply(total, self.out.invert(factor) if word == "/" else factor)
        return total

    def _sum(self, node: Node) -> Value:
        total = self._value(node.parts[0])
        for word, part in zip(node.words, node.parts[1:], strict=True):
            operation = Operation.ADD if word == "+" else Operation.SUBTRACT
            total = self.out.on_common_terms(operation, total, self._value(part))
        return total

    def _test(self, node: Node) -> Value:
        if len(node.words) > 1:
            raise InputError("compare two things at a time, as in '1 < value and value < 4'.")
        if node.words[0].lower().endswith("in"):
            raise InputError("'in' looks for a word in a list of a sheet, and there is none here.")
        word, (one, other) = node.words[0], self._compared(*node.parts)
        if word in (">", "<="):
            one, other = other, one
        if word in ("<=", ">=") and one.below == other.below == ONE:  # this saves an operation
            return self.out.on_common_terms(
                Operation.LESS, other, Value(one.above._replace(plus=one.above.plus + 1))
            )
        met = self.out.on_common_terms(
            Operation.EQUAL if word in ("=", "==", "!=") else Operation.LESS, one, other
        )
        return self.out.deny(met) if word in ("!=", "<=", ">=") else met

    def _compared(self, one: Node, other: Node) -> tuple[Value, Value]:
        """A name such as `target.scale` is compared with one of its words, or with another such name."""
        kinds = [
            self.scope.choices_of(part.words[0]) if part.kind == "name" else None for part in (one, other)
        ]
        if not (choices := kinds[0] or kinds[1]):
            return self._value(one), self._value(other)
        values = []
        for part, kind in zip((one, other), kinds, strict=True):
            with self._at(part):
                word = part.words[0] if part.kind in ("name", "number") else "…"
                values.append(
                    self.scope.value_of(word) if kind is choices else constant(int(choices.read(word)))
                )
        return values[0], values[1]

    def _negation(self, node: Node) -> Value:
        denied = self.out.deny(self._value(node.parts[0]))
        return denied if len(node.words) % 2 else self.out.deny(denied)

    def _both(self, node: Node) -> Value:
        return self._decided_by(node, False)

    def _either(self, node: Node) -> Value:
        return self._decided_by(node, True)

    def _decided_by(self, node: Node, truth: bool) -> Value:
        """The first part that is this true settles it, and the later ones are not worked out."""
        into, jumps = self.out.new_registers(2), []
        for part in node.parts:
            if part.kind == "number" or self._is_a_word(part, node.parts[0]):
                with self._at(part):
                    raise InputError("repeat the whole test on each side, as in 'value = 3 or value = 4'.")
            value = self._value(part)
            jumps.append(
                self.out.write(Operation.JUMP_UNLESS, (self.out.deny(value) if truth else value).above)
            )
        self.out.write(Operation.END_BRANCH, known(not truth), ONE, len(self.out.code) + 2, into)
        settled = len(self.out.code)
        self.out.write(Operation.END_BRANCH, known(truth), ONE, settled + 1, into)
        for jump in jumps:
            jump["detail"] = settled
        return Value(Operand(into), ONE, True)

    def _is_a_word(self, node: Node, test: Node) -> bool:
        """Whether it is one more of the words that the `test` compares with."""
        first = test.parts[0] if test.kind == "test" else test
        choices = self.scope.choices_of(first.words[0]) if first.kind == "name" else None
        words = [name_key(member.word) for member in choices or ()]
        return node.kind == "name" and name_key(node.words[0]) in words

    def _choice(self, node: Node) -> Value:
        into, values, ends = self.out.new_registers(2), [], []
        for place in range(0, len(node.parts), 2):
            *condition, branch = node.parts[place : place + 2]
            jumps = [self.out.write(Operation.JUMP_UNLESS, self._value(test).above) for test in condition]
            values.append(value := self._value(branch))
            ends.append(self.out.write(Operation.END_BRANCH, value.above, value.below, into=into))
            self.out.land(jumps)
        self.out.land(ends)
        below = ONE if all(value.below == ONE for value in values) else Operand(into + 1)
        return Value(Operand(into), below, all(value.is_test for value in values))

    def _call(self, node: Node) -> Value:
        own = {roll.name: roll for roll in self.scope.own_rolls}
        name = spelling(node.words[0], [*FUNCTIONS, *own])
        if name not in (*FUNCTIONS, *own):
            hint = " A game's own dice work only in its house rules." if name in ("pool", "check") else ""
            raise InputError(unknown("function", name, [*FUNCTIONS, *own]) + hint)
        if not node.parts:
            raise InputError(f"'{name}' needs something between its brackets.")
        if name in HAND_FUNCTIONS:
            return read_hand(self.out, name, node, self._value, lambda one: self.scope.value_of(one).hand)
        values = [*map(self._fixed if name == "chance" else self._value, node.parts)]
        if name in own:
            return self._own_roll(own[name], values)
        if (len(values) != 1) if _ARGUMENTS[name] else (len(values) < 2):
            raise InputError(f"'{name}' takes {'one number' if _ARGUMENTS[name] else 'two numbers or more'}.")
        if name == "chance":
            return self._chance(values[0])
        if name == "floor":
            return self.out.floor(values[0])
        if name == "round":
            return self.out.floor(
                self.out.on_common_terms(Operation.ADD, values[0], constant(Fraction(1, 2)))
            )
        if name == "ceil":
            return self.out.negate(self.out.floor(self.out.negate(values[0])))
        if name == "abs":
            values.append(self.out.negate(values[0]))
        return reduce(
            partial(self.out.on_common_terms, Operation.SMALLER if name == "min" else Operation.LARGER),
            values,
        )

    def _chance(self, value: Value) -> Value:
        if value.constant is None:
            raise InputError(
                "a chance must be fixed, as in chance(25%). For one that varies, test 'd100 <= …'."
            )
        if not 0 <= value.constant <= 1:
            raise InputError("a chance must lie between 0% and 100%. Write it like chance(25%).")
        table = self.out.tables_for([happening(float(value.constant))])
        return Value(self.out.compute(Operation.ROLL, known(table)), ONE, True)

    def _own_roll(self, roll: OwnRoll, values: list[Value]) -> Value:
        if len(values) > len(roll.bounds):
            raise InputError(f"'{roll.name}' takes at most {counted(len(roll.bounds), 'number')}.")
        arguments = [NIL, known(roll.default)]
        for place, (value, bounds) in enumerate(zip(values, roll.bounds, strict=False)):
            whole = self.out.floor(value).above
            if whole.is_known and whole.plus not in bounds:
                raise InputError(f"'{roll.name}' takes {bounds[0]} to {bounds[-1]} here, not {whole.plus:,}.")
            arguments[place] = self._within(whole, bounds)
        return Value(self.out.compute(Operation.LOOK_UP, arguments[0], arguments[1], roll.detail))


def _with_count(term: Term, count: int) -> Term:
    if not 0 <= count <= limits.POOL_DICE:
        raise InputError(f"this comes to {count:,} dice, and must be 0 to {limits.POOL_DICE}.")
    return replace(term, count=count)


def _each_count(term: Term) -> Iterator[Term]:
    """Yields as many counts as a table can hold, and as can be worked out in a few seconds."""
    steps = 0
    for count in range(limits.POOL_DICE + 1):
        checkpoint()
        counted_term = replace(term, count=count)
        if (steps := steps + counted_term.keeping_steps) > 2 * MOST_KEEPING_STEPS:
            return
        try:
            distribution_of(counted_term)
        except InputError:
            return
        yield counted_term
