"""What `draw`, `roll_die`, `note` and `clear` mean to Numba."""

import operator
from typing import Any, NamedTuple

from numba import from_dtype, types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import intrinsic, lower_builtin

from tenagain.dice import rule
from tenagain.dice.linking import register
from tenagain.dice.paths import draw_along_path, face_along_path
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
        register(*rule.unregistered.pop())


def _draw(dice: Any, table: Any) -> Any:
    return _DRAWS[dice.instance_class]


def _roll_die(dice: Any, faces: Any) -> Any:
    return _FACES[dice.instance_class]


_DRAWS = {
    RandomDice: lambda dice, table: draw_at_random(dice.stream, dice.guide, dice.rows, table),
    ExhaustiveDice: lambda dice, table: draw_along_path(dice.path, dice.guide, dice.rows, table),
}
_FACES = {
    RandomDice: lambda dice, faces: face_at_random(dice.stream, faces),
    ExhaustiveDice: lambda dice, faces: face_along_path(dice.path, faces),
}


class _ReturnsNothing(AbstractTemplate):  # type: ignore[misc]
    def generic(self, arguments: Any, keywords: Any) -> Any:
        return signature(types.none, *arguments)


def _note(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
    return context.get_dummy_value()


def _clear(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
    cgutils.memset(builder, arguments[0], context.get_constant(types.intp, called.args[0].size), 0)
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
register(rule.draw, body=_draw)
register(rule.roll_die, body=_roll_die)
infer_global(rule.note)(_ReturnsNothing)
infer_global(rule.clear)(_ReturnsNothing)
lower_builtin(rule.note, types.VarArg(types.Any))(_note)
lower_builtin(rule.clear, types.Record)(_clear)
lower_builtin(operator.is_, types.Record, types.Record)(_same_record)
