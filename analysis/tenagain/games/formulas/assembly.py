"""Writing a program, one operation on exact fractions at a time. What is constant is worked out at once."""

from collections.abc import Sequence
from enum import Enum
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from tenagain.common import limits
from tenagain.common.errors import InputError
from tenagain.dice.tables import Distribution
from tenagain.engine.formulas.machine import (
    INSTRUCTIONS,
    LARGEST,
    REGISTERS,
    ZERO,
    Instruction,
    Operation,
    Program,
    calculate,
    is_faulty,
)
from tenagain.engine.records import named
from tenagain.games.formulas.hand_reads import HandReads


class Operand(NamedTuple):
    register: int = ZERO
    plus: int = 0

    @property
    def is_known(self) -> bool:
        return self.register == ZERO


def known(number: int) -> Operand:
    return Operand(ZERO, number)


NIL, ONE = known(0), known(1)


class Hand(NamedTuple):
    """The dice of a named roll lie in a run of registers, highest first."""

    first: Operand
    """This comes to the number of the highest die's register."""
    size: Operand
    reads: HandReads


class Sort(Enum):
    """A fighter is held as its position, and a word as its number among the set-up's words."""

    NUMBER, FIGHTER, WORD = "number", "fighter", "word"


class Value(NamedTuple):
    """A fraction, whose denominator is positive."""

    above: Operand
    below: Operand = ONE
    is_test: bool = False
    hand: Hand | None = None
    sort: Sort = Sort.NUMBER

    @property
    def is_fighter(self) -> bool:
        return self.sort is Sort.FIGHTER

    @property
    def constant(self) -> Fraction | None:
        return (
            Fraction(self.above.plus, self.below.plus)
            if self.above.is_known and self.below.is_known
            else None
        )


def constant(number: Fraction | int) -> Value:
    if max(abs(number.numerator), number.denominator) > LARGEST:
        raise InputError("this number has too many digits.")
    return Value(known(number.numerator), known(number.denominator), isinstance(number, bool))


class Assembler:
    def __init__(self, first_table: int, reserved: int) -> None:
        """Its dice get the tables from `first_table` on. It leaves the first `reserved` registers alone."""
        self.code: list[Instruction] = []
        self.distributions: list[Distribution] = []
        self.first_table, self.reserved = first_table, reserved
        self.formula = -1
        self.wants_constant = False
        """Whether what is being written picks a table of dice, so that it must be known now."""
        self.registers = self.most_registers = reserved

    def start_formula(self) -> int:
        """Returns where it starts."""
        self.formula, self.registers = self.formula + 1, self.reserved
        return len(self.code)

    def program(self) -> Program:
        return Program(
            work=0,
            ended_at=0,
            machine_code=0,
            length=len(self.code),
            registers=[0] * self.most_registers,
            code=self.code,
        )

    def new_registers(self, count: int) -> int:
        if self.registers + count > REGISTERS:
            raise InputError(f"the formulas together keep more numbers than the limit of {REGISTERS:,}.")
        self.registers += count
        self.most_registers = max(self.most_registers, self.registers)
        return self.registers - count

    def write(
        self,
        operation: Operation,
        left: Operand = NIL,
        right: Operand = NIL,
        detail: int = 0,
        into: int = ZERO,
    ) -> Instruction:
        if len(self.code) == INSTRUCTIONS:
            raise InputError(
                f"the formulas and scripts together take more steps than the limit of {INSTRUCTIONS:,}."
            )
        line = Instruction(
            operation=operation, into=into, left=left.register, left_plus=left.plus, right=right.register,
            right_plus=right.plus, detail=detail, which=0, formula=self.formula,
        )  # fmt: skip
        self.code.append(line)
        return line

    def land(self, jumps: Sequence[Instruction]) -> None:
        """Has these jumps lead to the next instruction."""
        for jump in jumps:
            jump["detail"] = len(self.code)

    def name_last(self, name: str) -> None:
        """Gives the latest instruction the words that a trace tells it with."""
        self.code[-1] = named(name, self.code[-1])

    def checked(self, number: Operand) -> Operand:
        """Refuses a number that is too large to keep."""
        if not number.is_known:
            return Operand(self.write(Operation.SET, number, into=self.new_registers(1))["into"])
        if abs(number.plus) > limits.FORMULA_RESULT:
            raise InputError(f"{number.plus:,} is past the limit of ±{limits.FORMULA_RESULT:,}.")
        return number

    def compute(
        self, operation: Operation, left: Operand = NIL, right: Operand = NIL, detail: int = 0
    ) -> Operand:
        is_sum = operation in (Operation.ADD, Operation.SUBTRACT)
        if right.is_known and is_sum:
            return Operand(left.register, calculate(operation, left.plus, right.plus))
        if right == ONE and operation in (Operation.MULTIPLY, Operation.DIVIDE):
            return left
        if left.is_known and not right.is_known and operation in (Operation.ADD, Operation.MULTIPLY):
            return self.compute(operation, right, left)
        is_pure = left.is_known and right.is_known and operation not in (Operation.ROLL, Operation.LOOK_UP)
        if is_pure and not is_faulty(
            operation, left.plus, right.plus
        ):  # a fault waits: its branch may not run
            return known(calculate(operation, left.plus, right.plus))
        return Operand(self.write(operation, left, right, detail, self.new_registers(1))["into"])

    def tables_for(self, distributions: Sequence[Distribution]) -> int:
        """The position of the first."""
        for start, first in enumerate(self.distributions):
            if first is distributions[0] and self.distributions[start:][: len(distributions)] == [
                *distributions
            ]:
                return self.first_table + start
        self.distributions += distributions
        return self.first_table + len(self.distributions) - len(distributions)

    def times(self, left: Operand, right: Operand) -> Operand:
        return self.compute(Operation.MULTIPLY, left, right)

    def on_common_terms(self, operation: Operation, one: Value, other: Value) -> Value:
        """An operation on the numerators, once both have one denominator."""
        if one.below.is_known and other.below.is_known:
            common = lcm(one.below.plus, other.below.plus)
            factors = known(common // one.below.plus), known(common // other.below.plus)
        else:
            factors = other.below, one.below
        above = self.compute(
            operation, self.times(one.above, factors[0]), self.times(other.above, factors[1])
        )
        if operation in (Operation.EQUAL, Operation.LESS):
            return Value(above, ONE, True)
        return self._fraction(above, self.times(one.below, factors[0]), one, other)

    def multiply(self, one: Value, other: Value) -> Value:
        return self._fraction(
            self.times(one.above, other.above), self.times(one.below, other.below), one, other
        )

    def invert(self, value: Value) -> Value:
        sign = self.compute(Operation.SIGN, value.above)
        return Value(self.times(value.below, sign), self.times(value.above, sign))

    def negate(self, value: Value) -> Value:
        return Value(self.compute(Operation.SUBTRACT, NIL, value.above), value.below)

    def floor(self, value: Value) -> Value:
        return Value(self.compute(Operation.DIVIDE, value.above, value.below))

    def deny(self, value: Value) -> Value:
        return Value(self.compute(Operation.EQUAL, value.above), ONE, True)

    def _fraction(self, above: Operand, below: Operand, one: Value, other: Value) -> Value:
        """A fraction is reduced where that is free, or where it could otherwise grow out of bounds."""
        if (above.is_known and below.is_known) or not (one.below.is_known or other.below.is_known):
            factor = self.compute(Operation.COMMON_FACTOR, above, below)
            above, below = (self.compute(Operation.DIVIDE, part, factor) for part in (above, below))
        return Value(above, below)
