"""Naming the formula that went wrong as a trial ran."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from tenagain.common import limits
from tenagain.common.errors import InputError, Place, Steps
from tenagain.common.prose import shortened
from tenagain.dice.rule import TrialFailed
from tenagain.engine.formulas.machine import FAULTS, Fault

_CAUSES = {
    Fault.DIVISION: "divides by zero on some rolls. Guard it with an 'if'",
    Fault.OVERFLOW: "works with numbers that grow too large, or fractions that grow too fine",
    Fault.ARGUMENT: "asks on some rolls for dice that cannot be rolled or worked out, such as more than {0}",
    Fault.RESULT: "can come to a number outside what is allowed here: {1:,} to {2:,}",
    Fault.INDEX: "asks on some rolls for an item that its list does not have. Items count from 1",
    Fault.MODIFIER: f"gives on some rolls a modifier past the limit of ±{limits.POOL_DICE}",
    Fault.WORK: f"takes one turn past the limit of {limits.TURN_WORK:,} actions, triggers and passes of "
    "loops. Shorten the loop, or give a free action a 'needs' that its script makes false",
    Fault.WAITING: f"is set off past the limit of {limits.SCRIPTS:,} triggers that wait at one time",
    Fault.REACHED: "was reached",
}


class FormulaSource(NamedTuple):
    """A formula of a set-up, by where it was written."""

    text: str
    place: Place
    at: Steps
    bounds: range
    readings: tuple[str, ...]
    """A sentence for each dice term."""
    most_dice: int
    """A count of dice that is worked out may be at most this."""
    noun: str = "formula"


@contextmanager
def naming_faults(formulas: Sequence[FormulaSource], workspace: Any = None) -> Iterator[None]:
    """A kernel cannot put a number in an exception, so it leaves it in its `workspace`."""
    try:
        yield
    except TrialFailed as failure:
        number, fault = divmod(failure.args[0] if workspace is None else int(workspace["failure"][0]), FAULTS)
        one = formulas[number]
        cause = _CAUSES[Fault(fault)].format(one.most_dice, one.bounds[0], one.bounds[-1])
        raise InputError(f"the {one.noun} '{shortened(one.text)}' {cause}.", one.place, one.at) from None
