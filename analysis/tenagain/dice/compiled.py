"""What the words of `rule.py` mean to Numba."""

import operator
from collections.abc import Callable
from typing import Any

from numba import from_dtype, types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin

from tenagain.dice import rule
from tenagain.dice.linking import register
from tenagain.dice.streams import STREAM, new_stream


def register_rules() -> None:
    while rule.unregistered:
        function = rule.unregistered.pop()
        register(function, rule.is_rare(function))


def _by_dice(function: Callable[..., Any]) -> None:
    register(function, body=lambda dice, *_: getattr(dice.instance_class, function.__name__))


class _ReturnsDefault(AbstractTemplate):  # type: ignore[misc]
    def generic(self, arguments: Any, keywords: Any) -> Any:
        return signature(arguments[2], *arguments)


class _ReturnsNothing(AbstractTemplate):  # type: ignore[misc]
    def generic(self, arguments: Any, keywords: Any) -> Any:
        return signature(types.none, *arguments)


def _note(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
    return context.get_dummy_value()


def _clear(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
    cgutils.memset(builder, arguments[0], context.get_constant(types.intp, called.args[0].size), 0)
    return context.get_dummy_value()


def _restore(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
    cgutils.raw_memcpy(builder, *arguments, context.get_constant(types.intp, called.args[0].size), 1)
    return context.get_dummy_value()


def _add_to(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
    whole = context.get_value_type(types.int64)
    for name in called.args[1].fields:
        total, more = (
            cgutils.get_record_member(builder, record, kind.offset(name), whole)
            for kind, record in zip(called.args, arguments, strict=True)
        )
        builder.store(builder.add(builder.load(total), builder.load(more)), total)
    return context.get_dummy_value()


def _same_record(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
    """`one is other`, as for dicts."""
    return builder.icmp_unsigned("==", *(builder.bitcast(one, cgutils.voidptr_t) for one in arguments))


class _ReturnsStream(AbstractTemplate):  # type: ignore[misc]
    def generic(self, arguments: Any, keywords: Any) -> Any:
        return signature(from_dtype(STREAM))


def _new_stream(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
    """A stream on the stack, where no other write can touch it, so that it lives in a register."""
    state = cgutils.alloca_once(builder, context.get_value_type(types.uint64))
    return builder.bitcast(state, context.get_value_type(called.return_type))


_by_dice(rule.draw)
_by_dice(rule.draw_compared)
_by_dice(rule.roll_die)
infer_global(new_stream)(_ReturnsStream)
lower_builtin(new_stream)(_new_stream)
infer_global(rule.ask)(_ReturnsDefault)
lower_builtin(rule.ask, types.VarArg(types.Any))(lambda context, builder, called, arguments: arguments[2])
infer_global(rule.add_to)(_ReturnsNothing)
lower_builtin(rule.add_to, types.Record, types.Record)(_add_to)
infer_global(rule.restore)(_ReturnsNothing)
lower_builtin(rule.restore, types.Record, types.Record)(_restore)
infer_global(rule.note)(_ReturnsNothing)
infer_global(rule.clear)(_ReturnsNothing)
lower_builtin(rule.note, types.VarArg(types.Any))(_note)
lower_builtin(rule.clear, types.Record)(_clear)
lower_builtin(operator.is_, types.Record, types.Record)(_same_record)
