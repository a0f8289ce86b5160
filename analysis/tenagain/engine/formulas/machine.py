"""The rule that runs a formula's program. It knows whole numbers only: a fraction is a pair of them."""

from enum import IntEnum
from typing import Annotated, Any, TypedDict

import numpy as np

from tenagain.common import limits
from tenagain.dice.rule import Dice, deal, draw, fail, note, rule, run_machine_code
from tenagain.engine.records import Capacity, Role, at

INSTRUCTIONS = 4096
REGISTERS = 2 * INSTRUCTIONS
LARGEST = 2**52
"""A thousand of these can be added without overflow, and no formula is long enough for more."""
ZERO = 0
"""The register that always holds 0."""


class Operation(IntEnum):
    ADD, SUBTRACT, MULTIPLY, DIVIDE, COMMON_FACTOR, SIGN, SMALLER, LARGER, EQUAL, LESS = range(10)
    WITHIN, ROLL, LOOK_UP, JUMP_UNLESS, END_BRANCH, END = range(10, 16)
    LOAD, DEAL, SHOW = range(16, 19)
    """LOAD reads register `left + right`, which its writer has checked. DEAL adds `right` rolls of table
    `left` to the hand at `into`. SHOW tells a trace the `right` dice from register `left` on.
    """
    SET, REPEAT = range(19, 21)
    """SET copies a number, if it is small enough to keep. REPEAT jumps back, out of a turn's budget."""


class Fault(IntEnum):
    DIVISION, OVERFLOW, ARGUMENT, RESULT, INDEX, MODIFIER, WORK, WAITING, REACHED = range(9)


FAULTS = len(Fault)


class Instruction(TypedDict):
    """Each of its two operands is a register plus a constant."""

    operation: Operation
    into: int
    left: int
    left_plus: int
    right: int
    right_plus: int
    detail: int
    """This says where to jump, what to look up, what to end with, or which Fault a check gives."""
    which: int
    """This says more about what to look up."""
    formula: int


class Program(TypedDict):
    work: Annotated[int, Role.TALLIES]
    """The turn under way has done this much of its budget."""
    ended_at: Annotated[int, Role.SCRATCH]
    machine_code: Annotated[int, Role.SCRATCH]
    """A long run puts the address of the code's translation here. Otherwise it is 0."""
    length: int
    registers: Annotated[list[int], Capacity(REGISTERS), Role.SCRATCH]
    code: Annotated[list[Instruction], Capacity(INSTRUCTIONS)]


@rule
def fail_in(dice: Dice, formula: int, fault: int) -> None:
    fail(dice, formula * FAULTS + fault)


@rule
def spend_work(dice: Dice, program: Program, formula: int) -> None:
    program["work"] += 1
    if program["work"] > limits.TURN_WORK:
        fail_in(dice, formula, Fault.WORK)


@rule
def operands_of(program: Program, line: Instruction) -> tuple[int, int]:
    registers = program["registers"]
    return at(registers, line["left"]) + line["left_plus"], at(registers, line["right"]) + line["right_plus"]


@rule
def work_out(dice: Dice, program: Program, place: int, look_up: Any, *context: Any) -> tuple[int, int]:
    """The numerator and the denominator of the formula that starts at this `place` in the code.

    `look_up(dice, line, left, right, *context)` is the rule that answers its names.
    """
    registers = program["registers"]
    registers[ZERO] = 0
    while True:
        if program["machine_code"]:
            place = run_machine_code(dice, program, place)
        line = at(program["code"], place)
        operation, into, place = line["operation"], np.uint64(line["into"]), place + 1
        left, right = operands_of(program, line)
        if operation == Operation.END:
            program["ended_at"] = place - 1
            return left, right
        if operation == Operation.JUMP_UNLESS:
            if left == 0:
                place = line["detail"]
        elif operation == Operation.END_BRANCH:
            registers[into], registers[np.uint64(line["into"] + 1)], place = left, right, line["detail"]
        elif operation == Operation.LOOK_UP:
            registers[into] = look_up(dice, line, left, right, *context)
        elif operation == Operation.ROLL:
            registers[into] = draw(dice, left + right)
        elif operation == Operation.SET:
            if abs(left) > limits.FORMULA_RESULT:
                fail_in(dice, line["formula"], Fault.RESULT)
            if line["which"]:
                note(dice, "  {} is {}.", line, left)
            registers[into] = left
        elif operation == Operation.REPEAT:
            spend_work(dice, program, line["formula"])
            place = line["detail"]
        elif operation == Operation.LOAD:
            registers[into] = at(registers, left + right)
        elif operation == Operation.DEAL:
            deal(dice, left, right, line["detail"], registers, line["into"])
        elif operation == Operation.SHOW:
            note(dice, "{} holds {:dice}.", line, registers[left : left + right])
        else:
            if is_faulty(operation, left, right):
                fail_in(dice, line["formula"], line["detail"] or fault_of(operation))
            registers[into] = calculate(operation, left, right)


@rule
def is_faulty(operation: Operation, left: int, right: int) -> bool:
    if operation == Operation.MULTIPLY:
        return abs(float(left) * right) > LARGEST
    if operation == Operation.WITHIN:
        return not 0 <= left <= right
    return operation == Operation.SIGN and left == 0


@rule
def fault_of(operation: Operation) -> int:
    if operation == Operation.MULTIPLY:
        return Fault.OVERFLOW.value
    return Fault.ARGUMENT.value if operation == Operation.WITHIN else Fault.DIVISION.value


@rule
def calculate(operation: Operation, left: int, right: int) -> int:
    if operation == Operation.ADD:
        return left + right
    if operation == Operation.SUBTRACT:
        return left - right
    if operation == Operation.MULTIPLY:
        return left * right
    if operation == Operation.DIVIDE:
        return left // right
    if operation == Operation.SMALLER:
        return min(left, right)
    if operation == Operation.LARGER:
        return max(left, right)
    if operation == Operation.EQUAL:
        return 1 if left == right else 0
    if operation == Operation.LESS:
        return 1 if left < right else 0
    if operation == Operation.SIGN:
        return 1 if left > 0 else -1
    if operation == Operation.COMMON_FACTOR:
        while right:
            left, right = right, left % right
    return left
