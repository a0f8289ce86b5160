"""Translating a house's program to machine code, for long sampled runs.

The interpreter stays the reference. Machine code does the common instructions, and hands back at any other,
and at any fault. So it needs no messages of its own, and both give the same trials.
It is made from whole numbers alone: the shape of the code. Sheets stay in memory, so a sweep shares it.
"""

import threading
from collections import OrderedDict
from typing import Any, NamedTuple

import numpy as np

from tenagain.common import limits
from tenagain.dice.streams import LOW_BITS, MIXING, STEP
from tenagain.dice.tables import GUIDE, ROW
from tenagain.engine.formulas.machine import ZERO, Operation
from tenagain.engine.house.reading import Where
from tenagain.engine.house.records import NOBODY
from tenagain.engine.records import word_at

MOST_KEPT = 32
_SHAPE = ("operation", "into", "left", "left_plus", "right", "right_plus", "detail")
_SMALL = 2**26
"""The product of two numbers below this cannot overflow."""
_lock = threading.Lock()
_kept: OrderedDict[Any, "MachineCode"] = OrderedDict()
_translations = 0


class MachineCode(NamedTuple):
    address: int
    engine: Any
    """The code lasts as long as this does."""


class _Line(NamedTuple):
    operation: int
    into: int
    left: int
    left_plus: int
    right: int
    right_plus: int
    detail: int


def translations() -> int:
    """Returns how many programs this process has translated."""
    return _translations


def machine_code(battle: Any, program: Any, rolls: bool, may_translate: bool) -> MachineCode | None:
    """`battle` is the type of record that holds the packed `program`. Only random dice allow `rolls`."""
    global _translations
    shape = np.column_stack([program["code"][key][: program["length"]] for key in _SHAPE])
    key = battle, rolls, shape.tobytes()
    with _lock:
        if key in _kept:
            _kept.move_to_end(key)
        elif may_translate:
            _kept[key] = _assembled(_Translator(battle, [*map(_Line._make, shape.tolist())], rolls).module)
            _translations += 1
            if len(_kept) > MOST_KEPT:
                _kept.popitem(last=False)
        return _kept.get(key)


def _assembled(module: Any) -> MachineCode:
    from llvmlite import binding

    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    machine = binding.Target.from_default_triple().create_target_machine(opt=1, jit=True)
    parsed = binding.parse_assembly(str(module), binding.create_context())
    passes = binding.create_pass_builder(machine, binding.create_pipeline_tuning_options(speed_level=1))
    passes.getModulePassManager().run(parsed, passes)
    engine = binding.create_mcjit_compiler(parsed, machine)
    engine.finalize_object()
    return MachineCode(engine.get_function_address("run"), engine)


class _Translator:
    """Writes `run(program, registers, stream, guide, rows, place)`, which returns where it stops."""

    def __init__(self, battle: Any, lines: list[_Line], rolls: bool) -> None:
        from llvmlite import ir

        self.battle, self.rolls, self.ir, self.word = battle, rolls, ir, ir.IntType(64)
        self.module, pointer = ir.Module(), self.word.as_pointer()
        self.draw = self._write_draw(pointer)
        run = ir.Function(self.module, ir.FunctionType(self.word, [pointer] * 5 + [self.word]), "run")
        self.program, self.registers, *self.dice, start = run.args
        for given in run.args[:-1]:
            given.add_attribute("noalias")
        self.out = ir.IRBuilder(run.append_basic_block())
        self.blocks = [run.append_basic_block() for _ in lines]
        entries = self.out.switch(start, elsewhere := run.append_basic_block())
        ir.IRBuilder(elsewhere).ret(start)
        is_entry = True
        for self.place, line in enumerate(lines):
            if is_entry:
                entries.add_case(self.word(self.place), self.blocks[self.place])
            self.out.position_at_end(self.blocks[self.place])
            is_entry = not self._write(line)
            if is_entry:
                self.out.ret(self.word(self.place))
            elif not self.out.block.is_terminated:
                self.out.branch(self.blocks[self.place + 1])

    def _write_draw(self, pointer: Any) -> Any:
        """This is `outcome_of(next_word(stream), …)`."""
        word = self.word
        draw = self.ir.Function(self.module, self.ir.FunctionType(word, [pointer] * 3 + [word]), "draw")
        draw.linkage, (stream, guides, rows, table) = "internal", draw.args
        first, search, found = (draw.append_basic_block() for _ in range(3))
        out = self.ir.IRBuilder(first)
        out.store(mixed := out.add(out.load(stream), word(int(STEP))), stream)
        for shift, factor in MIXING:
            mixed = out.mul(out.xor(mixed, out.lshr(mixed, word(int(shift)))), word(int(factor)))
        guide = out.gep(guides, [out.mul(table, word(GUIDE.itemsize // 8))])
        hints = out.bitcast(guide, self.ir.IntType(16).as_pointer())
        hint = out.sext(out.load(out.gep(hints, [out.lshr(mixed, word(int(LOW_BITS)))])), word)
        with out.if_then(out.not_(out.trunc(hint, self.ir.IntType(1))), likely=True):
            out.ret(out.ashr(hint, word(1)))
        first_row = out.load(out.gep(guide, [word(_word_in(GUIDE, "first_row"))]))
        start, before = out.add(first_row, out.ashr(hint, word(1))), out.block
        out.branch(search)
        out.position_at_end(search)
        number = out.phi(word)
        row = out.gep(rows, [out.mul(number, word(ROW.itemsize // 8))])
        number.add_incoming(start, before)
        number.add_incoming(out.add(number, word(1)), search)
        upto = out.load(out.gep(row, [word(_word_in(ROW, "upto"))]))
        out.cbranch(out.icmp_unsigned(">", mixed, upto), search, found)
        out.position_at_end(found)
        out.ret(out.load(out.gep(row, [word(_word_in(ROW, "outcome"))])))
        return draw

    def _at(self, *path: Any, plus: Any = None) -> Any:
        """Returns the address of a field of the battle, or of the word that is `plus` further on."""
        offset = word_at(self.battle, *path) - word_at(self.battle, "rules", "house", "program")
        field = self.out.gep(self.program, [self.word(offset)])
        return field if plus is None else self.out.gep(field, [plus])

    def _of_fighter(self, who: Any, *path: str) -> Any:
        size = word_at(self.battle, "fighters", 1) - word_at(self.battle, "fighters", 0)
        return self.out.load(self._at("fighters", 0, *path, plus=self.out.mul(who, self.word(size))))

    def _register(self, number: int) -> Any:
        return self.out.gep(self.registers, [self.word(number)])

    def _operand(self, register: int, plus: int) -> Any:
        if register == ZERO:
            return self.word(plus)
        value = self.out.load(self._register(register))
        return self.out.add(value, self.word(plus)) if plus else value

    def _test(self, left: Any, sign: str, right: Any) -> Any:
        return self.out.icmp_signed(sign, left, self.word(right) if isinstance(right, int) else right)

    def _hand_back_if(self, test: Any) -> None:
        with self.out.if_then(test, likely=False):
            self.out.ret(self.word(self.place))

    def _hand_back_past(self, number: Any, most: int) -> None:
        shifted = self.out.add(number, self.word(most))
        self._hand_back_if(self.out.icmp_unsigned(">", shifted, self.word(2 * most)))

    def _write(self, line: _Line) -> bool:
        """Returns False for an instruction that is left to the interpreter."""
        out, operation = self.out, line.operation
        left, right = self._operand(line.left, line.left_plus), self._operand(line.right, line.right_plus)
        if operation == Operation.JUMP_UNLESS:
            out.cbranch(self._test(left, "==", 0), self.blocks[line.detail], self.blocks[self.place + 1])
        elif operation == Operation.END_BRANCH:
            out.store(left, self._register(line.into))
            out.store(right, self._register(line.into + 1))
            out.branch(self.blocks[line.detail])
        elif operation == Operation.REPEAT:
            work = self._at("rules", "house", "program", "work")
            self._hand_back_if(self._test(done := out.load(work), ">=", limits.TURN_WORK))
            out.store(out.add(done, self.word(1)), work)
            out.branch(self.blocks[line.detail])
        elif operation != Operation.SHOW:
            is_look_up = operation == Operation.LOOK_UP
            result = (
                self._look_up(line.detail, left, right)
                if is_look_up
                else self._result(operation, left, right)
            )
            if result is None:
                return False
            out.store(result, self._register(line.into))
        return True

    def _result(self, operation: int, left: Any, right: Any) -> Any:
        out = self.out
        match operation:
            case Operation.ADD:
                return out.add(left, right)
            case Operation.SUBTRACT:
                return out.sub(left, right)
            case Operation.MULTIPLY:
                self._hand_back_past(left, _SMALL)
                self._hand_back_past(right, _SMALL)
                return out.mul(left, right)
            case Operation.DIVIDE:
                self._hand_back_if(self._test(right, "<=", 0))
                rounds_up = out.zext(self._test(out.srem(left, right), "<", 0), self.word)
                return out.sub(out.sdiv(left, right), rounds_up)
            case Operation.SMALLER | Operation.LARGER:
                return out.select(
                    self._test(left, "<" if operation == Operation.SMALLER else ">", right), left, right
                )
            case Operation.EQUAL | Operation.LESS:
                return out.zext(
                    self._test(left, "==" if operation == Operation.EQUAL else "<", right), self.word
                )
            case Operation.WITHIN:
                self._hand_back_if(out.or_(self._test(left, "<", 0), self._test(left, ">", right)))
                return left
            case Operation.SET:
                self._hand_back_past(left, limits.FORMULA_RESULT)
                return left
            case Operation.LOAD:
                return out.load(out.gep(self.registers, [out.add(left, right)]))
            case Operation.ROLL if self.rolls:
                return out.call(self.draw, [*self.dice, out.add(left, right)])
        return None

    def _look_up(self, where: int, who: Any, value: Any) -> Any:
        """`which` is read from the code in memory, as it moves with the number of fighters."""
        out = self.out
        which = out.load(self._at("rules", "house", "program", "code", self.place, "which"))

        def column(name: str, place: Any) -> Any:
            return self._at("rules", "house", name, plus=out.add(which, place))

        if where == Where.TELL:
            return self.word(0)
        if where == Where.ITEM:
            return out.load(column("facts", who))
        if where == Where.ROUND:
            return out.load(self._at("rules", "house", "round"))
        if where not in (
            Where.SHEET,
            Where.KEPT,
            Where.TEAM,
            Where.KEEP,
            Where.KEEP_UNTOLD,
            Where.KEEP_FOR_TEAM,
        ):
            return None
        self._hand_back_if(self._test(who, "==", NOBODY))
        if where == Where.SHEET:
            return out.load(column("facts", self._of_fighter(who, "row")))
        is_shared = where in (Where.TEAM, Where.KEEP_FOR_TEAM)
        kept = column("kept", self._of_fighter(who, "slot", "side") if is_shared else who)
        if where in (Where.KEPT, Where.TEAM):
            return out.load(kept)
        out.store(value, kept)
        return self.word(0)


def _word_in(record: Any, name: str) -> int:
    return int(record.fields[name][1]) // 8
