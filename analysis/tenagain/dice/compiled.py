"""What the words of `rule.py` mean to Numba."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from numba import from_dtype, types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import intrinsic, lower_builtin

from tenagain.dice import rule
from tenagain.dice.linking import register
from tenagain.dice.paths import band_along_path, draw_along_path, face_along_path
from tenagain.dice.streams import STREAM, draw_at_random, face_at_random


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
        function = rule.unregistered.pop()
        register(function, rule.is_rare(function))


def _by_dice(
    function: Callable[..., Any], random: Callable[..., Any], exhaustive: Callable[..., Any]
) -> None:
    register(function, body=lambda dice, *_: random if dice.instance_class is RandomDice else exhaustive)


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


def _new_stream(typing: Any) -> Any:
    """A stream on the stack, where no other write can touch it, so that it lives in a register."""
    record = from_dtype(STREAM)

    def allocate(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
        state = cgutils.alloca_once(builder, context.get_value_type(types.uint64))
        return builder.bitcast(state, context.get_value_type(record))

    return record(), allocate


new_stream = intrinsic(_new_stream)
_by_dice(
    rule.draw,
    lambda dice, table: draw_at_random(dice.stream, dice.guide, dice.rows, table),
    lambda dice, table: draw_along_path(dice.path, dice.guide, dice.rows, table),
)
_by_dice(
    rule.draw_compared,
    lambda dice, table, cuts, apart: draw_at_random(dice.stream, dice.guide, dice.rows, table),
    lambda dice, table, cuts, apart: band_along_path(dice.path, dice.guide, dice.rows, table, cuts, apart),
)
_by_dice(
    rule.roll_die,
    lambda dice, faces: face_at_random(dice.stream, faces),
    lambda dice, faces: face_along_path(dice.path, faces),
)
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
