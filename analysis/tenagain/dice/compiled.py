"""What `draw`, `note` and `clear` mean to Numba."""

from typing import Any, NamedTuple

from numba import from_dtype, types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import intrinsic, lower_builtin, overload, register_jitable

from tenagain.dice import rule
from tenagain.dice.paths import draw_along_path
from tenagain.dice.streams import STREAM, draw_at_random

# Without reference counting, and inlined, a small rule costs nothing to call.
FAST = {"_nrt": False, "forceinline": True, "error_model": "numpy", "no_cpython_wrapper": True}


class RandomDice(NamedTuple):
    stream: Any
    guide: Any
    rows: Any


class ExhaustiveDice(NamedTuple):
    path: Any
    guide: Any
    rows: Any


def register_rules() -> None:
    while rule.unregistered:
        register_jitable(**FAST)(rule.unregistered.pop())


def _draw(dice, table):  # type: ignore[no-untyped-def]  # Numba compares this signature with the lambdas'
    if dice.instance_class is RandomDice:
        return lambda dice, table: draw_at_random(dice.stream, dice.guide, dice.rows, table)
    return lambda dice, table: draw_along_path(dice.path, dice.guide, dice.rows, table)


class _ReturnsNothing(AbstractTemplate):  # type: ignore[misc]
    def generic(self, arguments: Any, keywords: Any) -> Any:
        return signature(types.none, *arguments)


def _note(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
    return context.get_dummy_value()


def _clear(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
    cgutils.memset(builder, arguments[0], context.get_constant(types.intp, called.args[0].size), 0)
    return context.get_dummy_value()


def _new_stream(typing: Any) -> Any:
    """A stream on the stack, where no other write can touch it, so that it lives in a register."""
    record = from_dtype(STREAM)

    def allocate(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
        state = cgutils.alloca_once(builder, context.get_value_type(types.uint64))
        return builder.bitcast(state, context.get_value_type(record))

    return record(), allocate


new_stream = intrinsic(_new_stream)
overload(rule.draw, jit_options=FAST)(_draw)
infer_global(rule.note)(_ReturnsNothing)
infer_global(rule.clear)(_ReturnsNothing)
lower_builtin(rule.note, types.VarArg(types.Any))(_note)
lower_builtin(rule.clear, types.Record)(_clear)
