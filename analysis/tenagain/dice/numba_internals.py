"""Every use of Numba's internals.

`pyproject.toml` bounds its version, and a test holds each use to its effect.

`register_jitable` would teach Numba to call a rule, but it optimises and assembles every rule on its own,
with all the rules below it, and again for each caller. Here a rule stays unoptimised until a whole kernel is
linked, which compiles a fight several times faster.
"""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite.ir import FunctionType, ICMPInstr, IntType, MDValue
from numba import from_dtype, typeof, types
from numba.core import cgutils, compiler, serialize
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin, typeof_impl

from tenagain.dice import rule
from tenagain.dice.kernel_dice import KernelDice
from tenagain.dice.streams import STREAM, new_stream

_NO_JUMP_TABLES = '"no-jump-tables"="true"'
"""A processor guesses a few comparisons better than one jump that may go anywhere."""


def _replace(owner: Any, name: str, value: Any) -> None:
    """Setting an attribute that Numba no longer reads would succeed, and do nothing."""
    if not hasattr(owner, name):
        raise RuntimeError(
            f"This Numba has no {type(owner).__name__}.{name}. Install the one that tenagain asks for."
        )
    setattr(owner, name, value)


def keep_in(kernel: Any, file_in: Callable[[str], Any]) -> None:
    """Has a dispatcher that caches load and save through `file_in(folder)`."""
    _replace(kernel._cache, "_cache_file", file_in(kernel._cache.cache_path))


def before_compiling(kernel: Any, action: Callable[[], None]) -> None:
    """It is not called for a kernel that is found in the cache."""
    compile_anew = kernel._compiler.compile

    def compile_after(*kinds: Any) -> Any:
        action()
        return compile_anew(*kinds)

    _replace(kernel._compiler, "compile", compile_after)


def serialized(compiled: Any) -> bytes:
    code: bytes = serialize.dumps(compiled)
    return code


def _short_loop(module: Any) -> Any:
    """A rule's loops are short. Unrolling them costs more in preparation than it saves."""
    hint = module.add_metadata(["llvm.loop.unroll.runtime.disable"])
    loop = MDValue(module, [hint], name=str(len(module.metadata)))
    loop.operands = (loop, hint)  # LLVM tells one loop's hints from another's by this
    return loop


def _tests_a_flag(jump: Any) -> bool:
    """Most of a rule's flags are off. LLVM would guess that a number is not 0, and lay the code out so."""
    test = jump.operands[0]
    if not isinstance(test, ICMPInstr) or test.op != "ne":
        return False
    return bool(test.operands[1] == IntType(64)(0))


class _Unassembled(JITCodeLibrary):  # type: ignore[misc]
    attributes: tuple[str, ...] = ()

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            for attribute in () if function.is_declaration else self.attributes:
                set.add(function.attributes, attribute)  # llvmlite's own `add` knows only some
            for jump in (block.terminator for block in function.blocks if block.terminator.opname == "br"):
                jump.set_metadata("llvm.loop", _short_loop(module))
                if _tests_a_flag(jump):
                    jump.set_weights([1, 20])
        super().add_ir_module(module)

    def finalize(self) -> None:
        _replace(self, "_finalized", True)


def _link(caller: Any, callee: Any) -> None:
    """Each library comes after all of its callers: the linker drops a function that nothing calls yet."""
    linked = [*caller._linking_libraries, callee, *callee._linking_libraries]
    _replace(caller, "_linking_libraries", [*reversed(dict.fromkeys(reversed(linked)))])


def _keep_rules_private(library: Any) -> None:
    """LLVM drops the unused and the constant arguments of a function only if no other module may call it.

    Otherwise each call of a rare rule would copy the dice and every bundle of rules.
    """
    if isinstance(library, _Unassembled) or "_optimize_final_module" in vars(library):
        return
    optimize = library._optimize_final_module

    def optimize_privately() -> None:
        for function in library._final_module.functions:
            if not function.is_declaration and b"cold" in b" ".join(function.attributes):
                function.linkage = "internal"
        optimize()

    _replace(library, "_optimize_final_module", optimize_privately)


class _Unprinted(tuple[Any, ...]):
    """Numba prints a function's argument types before each of its passes, and a battle's runs to pages."""

    def __repr__(self) -> str:
        return "(…)"


@cache
def _compile(function: Callable[..., Any], arguments: tuple[Any, ...], rare: bool) -> Any:
    flags = compiler.Flags()
    for name in ("no_compile", "no_cpython_wrapper", "no_cfunc_wrapper"):
        _replace(flags, name, True)
    _replace(flags, "nrt", False)  # no reference counts
    _replace(flags, "error_model", "numpy")  # no checks for dividing by zero
    target = cpu_target.target_context
    library = _Unassembled(target.codegen(), function.__qualname__)
    library.attributes = ("cold", "noinline", _NO_JUMP_TABLES) if rare else ("alwaysinline",)
    return compiler.compile_extra(
        cpu_target.typing_context, target, function, _Unprinted(arguments), None, flags, {}, library
    )


def _plain(kind: Any) -> Any:
    """One compiled version serves a Choice, a constant and a number alike."""
    if isinstance(kind, tuple):  # the arguments under a star
        return types.Tuple([*map(_plain, kind)])
    return types.int64 if isinstance(kind, types.IntEnumMember) else types.unliteral(kind)


def _call(context: Any, builder: Any, rule: Any, arguments: Any) -> Any:
    """Makes Numba's own call, less its zeroing of the result, which rare calls would cost every turn."""
    callee = context.declare_function(builder.module, rule)
    with builder.goto_entry_block():
        result, error = (builder.alloca(slot.pointee) for slot in callee.function_type.args[:2])
    packed = context.get_arg_packer(rule.argtypes).as_arguments(builder, arguments)
    code = builder.call(callee, [result, error, *packed])
    with cgutils.if_unlikely(builder, builder.icmp_signed(">", code, code.type(0))):
        status = context.call_conv._get_return_status(builder, code, builder.load(error))
        context.call_conv.return_status_propagate(builder, status)
    return context.get_returned_value(builder, rule.restype, builder.load(result))


def _register(function: Callable[..., Any], body: Callable[..., Any], rare: bool = False) -> None:
    """A call of `function` compiles to one of `body`."""
    parameters = inspect.signature(function)

    class Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: Any, keywords: Any) -> Any:
            given = parameters.bind(*arguments, **keywords)
            given.apply_defaults()
            kinds = tuple(
                _plain(kind if isinstance(kind, types.Type | tuple) else typeof(kind))
                for kind in given.arguments.values()
            )
            return signature(_compile(body, kinds, rare).signature.return_type, *kinds).replace(
                pysig=parameters
            )

    def call(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
        result = _compile(body, tuple(called.args), rare)
        _link(context.active_code_library, result.library)
        _keep_rules_private(context.active_code_library)
        return _call(context, builder, result.fndesc, arguments)

    infer_global(function)(Typing)
    lower_builtin(function, types.VarArg(types.Any))(call)


def register_rules() -> None:
    while rule.unregistered:
        function = rule.unregistered.pop()
        if isinstance(function, type):
            typeof_impl.register(function)(_type_of_bundle)
        else:
            _register(function, function, rule.is_rare(function))


def _type_of_bundle(bundle: Any, _: Any) -> Any:
    return types.NamedTuple([*map(cpu_target.typing_context.resolve_value_type, bundle)], type(bundle))


def _means(word: Callable[..., Any], gives: Callable[[Any], Any]) -> Callable[[Callable[..., Any]], None]:
    """Gives a word of `rule.py` its machine code. `gives` is its type, from those of its arguments."""

    class Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: Any, keywords: Any) -> Any:
            return signature(gives(arguments), *arguments)

    def lower(code: Callable[..., Any]) -> None:
        infer_global(word)(Typing)
        lower_builtin(word, types.VarArg(types.Any))(code)

    return lower


def _field(context: Any, builder: Any, record: Any, kind: Any, name: str) -> Any:
    return cgutils.get_record_member(builder, record, kind.offset(name), context.get_value_type(types.int64))


@_means(rule.ask, lambda kinds: kinds[2])
def _ask(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
    return arguments[2]


@_means(rule.note, lambda _: types.none)
def _note(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
    return context.get_dummy_value()


@_means(rule.clear, lambda _: types.none)
def _clear(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
    cgutils.memset(builder, arguments[0], context.get_constant(types.intp, called.args[0].size), 0)
    return context.get_dummy_value()


@_means(rule.restore, lambda _: types.none)
def _restore(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
    """In pieces, or a large record would cost a call of the C library."""
    for start in range(0, called.args[0].size, 128):
        pieces = (cgutils.gep_inbounds(builder, record, 0, start) for record in arguments)
        size = context.get_constant(types.intp, min(128, called.args[0].size - start))
        cgutils.raw_memcpy(builder, *pieces, size, 1)
    return context.get_dummy_value()


@_means(rule.add_to, lambda _: types.none)
def _add_to(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
    for name in called.args[1].fields:
        total, more = (
            _field(context, builder, *pair, name) for pair in zip(arguments, called.args, strict=True)
        )
        builder.store(builder.add(builder.load(total), builder.load(more)), total)
    return context.get_dummy_value()


@_means(rule.has_any, lambda _: types.boolean)
def _has_any(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
    found = context.get_constant(types.int64, 0)
    for name in called.args[0].fields:
        found = builder.or_(found, builder.load(_field(context, builder, arguments[0], called.args[0], name)))
    return cgutils.is_true(builder, found)


@_means(new_stream, lambda _: from_dtype(STREAM))
def _new_stream(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
    """A stream on the stack, where no other write can touch it, so that it may live in registers."""
    words = cgutils.alloca_once(builder, context.get_value_type(types.uint64), STREAM.itemsize // 8)
    return builder.bitcast(words, context.get_value_type(called.return_type))


@_means(rule.run_machine_code, lambda _: types.int64)
def _run_machine_code(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
    """`engine/house/machine_code.py` says what the function takes."""
    (dice, program, place), (dice_kind, program_kind, _) = arguments, called.args
    parts = dict(zip(dice_kind.fields, cgutils.unpack_tuple(builder, dice), strict=True))
    guide, rows = (
        context.make_array(dice_kind[dice_kind.fields.index(name)])(context, builder, parts[name]).data
        for name in ("guide", "rows")
    )
    address, registers = (
        _field(context, builder, program, program_kind, name) for name in ("machine_code", "registers")
    )
    given = [program, registers, parts["stream"], guide, rows, place]
    kind = FunctionType(place.type, [one.type for one in given])
    return builder.call(builder.inttoptr(builder.load(address), kind.as_pointer()), given)


_register(rule.draw, KernelDice.draw)
_register(rule.draw_band, KernelDice.draw_band)
_register(rule.roll_die, KernelDice.roll_die)
_register(rule.deal, KernelDice.deal, rare=True)  # inlined, it slows every formula by a tenth
_register(rule.prefers, KernelDice.prefers)
_register(rule.branch_off, KernelDice.branch_off)
_register(rule.skip_ahead, KernelDice.skip_ahead)
_register(rule.fail, KernelDice.fail)
