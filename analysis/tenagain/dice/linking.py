"""Teaching Numba to call a rule.

`register_jitable` would do, but it optimises and assembles every rule on its own, with all the rules
below it, and again for each caller. Here a rule stays unoptimised until a whole kernel is linked, which
compiles a fight several times faster. This leans on Numba's internals, so its version is bounded.
"""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from numba import typeof, types
from numba.core import cgutils, compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin


class _Unassembled(JITCodeLibrary):  # type: ignore[misc]
    attributes: tuple[str, ...] = ()

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            for attribute in () if function.is_declaration else self.attributes:
                function.attributes.add(attribute)
        super().add_ir_module(module)

    def finalize(self) -> None:
        self._finalized = True

    def with_callees(self) -> list[Any]:
        """Each comes after all of its callers: the linker drops a function that nothing calls yet."""
        return [self, *reversed(dict.fromkeys(reversed(self._linking_libraries)))]


@cache
def _compile(function: Callable[..., Any], arguments: tuple[Any, ...], rare: bool) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.error_model = False, "numpy"  # no reference counts, and no checks for dividing by zero
    target = cpu_target.target_context
    library = _Unassembled(target.codegen(), function.__qualname__)
    library.attributes = ("cold", "noinline") if rare else ("alwaysinline",)
    return compiler.compile_extra(
        cpu_target.typing_context, target, function, arguments, None, flags, {}, library
    )


def _plain(kind: Any) -> Any:
    """One compiled version serves a Choice, a constant and a number alike."""
    return types.int64 if isinstance(kind, types.IntEnumMember) else types.unliteral(kind)


def _call(context: Any, builder: Any, rule: Any, arguments: Any) -> Any:
    """As Numba's own call, less its zeroing of the result, which every turn would pay for rare calls."""
    callee = context.declare_function(builder.module, rule)
    with builder.goto_entry_block():
        result, error = (builder.alloca(slot.pointee) for slot in callee.function_type.args[:2])
    packed = context.get_arg_packer(rule.argtypes).as_arguments(builder, arguments)
    code = builder.call(callee, [result, error, *packed])
    with cgutils.if_unlikely(builder, builder.icmp_signed(">", code, code.type(0))):
        status = context.call_conv._get_return_status(builder, code, builder.load(error))
        context.call_conv.return_status_propagate(builder, status)
    return context.get_returned_value(builder, rule.restype, builder.load(result))


def register(
    function: Callable[..., Any], rare: bool = False, body: Callable[..., Any] | None = None
) -> None:
    """`body` picks, from the argument types, what to compile in place of `function`."""
    parameters = inspect.signature(function)

    def compiled(arguments: tuple[Any, ...]) -> Any:
        return _compile(body(*arguments) if body else function, tuple(arguments), rare)

    class Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: Any, keywords: Any) -> Any:
            given = parameters.bind(*arguments, **keywords).arguments
            kinds = tuple(
                _plain(given[name] if name in given else typeof(parameter.default))
                for name, parameter in parameters.parameters.items()
            )
            return signature(compiled(kinds).signature.return_type, *kinds).replace(pysig=parameters)

    def call(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
        result = compiled(called.args)
        context.add_linking_libs(result.library.with_callees())
        return _call(context, builder, result.fndesc, arguments)

    infer_global(function)(Typing)
    lower_builtin(function, types.VarArg(types.Any))(call)
