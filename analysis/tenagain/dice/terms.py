"""A dice term of a formula, such as `4d6kh3` or `7d10x>=9cs>=8`, and its distribution."""

import operator
import re
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from tenagain import limits
from tenagain.dice.sums import exploding, sum_of, sum_of_highest
from tenagain.dice.tables import LARGEST_OUTCOME, Distribution
from tenagain.files.errors import InputError

MOST_FACES = 1000
MOST_KEEPING_STEPS = 250_000
"""The faces, times the square of the dice that are kept. More would take seconds to work out."""
_DIE = re.compile(r"([0-9]*) ?[dk]([0-9]+|%|f)")
_MODIFIER = re.compile(r"(rr|r|x|!|kh|kl|k|dh|dl|cs)(?:(>=|<=|>|<|=|)([0-9]+))?")
_TESTS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_STAGES = {"r": 0, "rr": 0, "x": 1, "!": 1, "kh": 2, "kl": 2, "k": 2, "dh": 2, "dl": 2, "cs": 3}
_KNOWN = (
    "A term may go on with r1 (reroll), x (explode), kh3 or kl1 (keep), and cs>=8 (count), in that order."
)


@dataclass(frozen=True)
class Term:
    count: int
    die: str
    """As it is written, less the count."""
    faces: range
    rerolled: tuple[int, ...] = ()
    rerolled_again: bool = False
    exploding: tuple[int, ...] = ()
    keeps_highest: bool = True
    kept: int | None = None
    dropped: int = 0
    counted: tuple[int, ...] | None = None

    def __str__(self) -> str:
        return self.die if self.count == 1 else f"{self.count}{self.die}"

    @property
    def keeps(self) -> int:
        return max(0, min(self.count - self.dropped, self.count if self.kept is None else self.kept))

    def words(self) -> str:
        """Such as "4 dice of 6 sides, keeping the highest 3"."""
        kind = f"of {len(self.faces)} sides" if self.faces[0] == 1 else "showing -1, 0 or +1"
        told = [f"{self.count} {'die' if self.count == 1 else 'dice'} {kind}"]
        if self.rerolled:
            told.append(f"rerolling {_span(self.rerolled)} {'every time' if self.rerolled_again else 'once'}")
        if self.exploding:
            told.append(f"with another die for each {_span(self.exploding)}")
        if self.keeps < self.count:
            told.append(f"keeping the {'highest' if self.keeps_highest else 'lowest'} {self.keeps}")
        if self.counted is not None:
            told.append(f"counting each {_span(self.counted)} as a success")
        return ", ".join(told)


def _span(faces: tuple[int, ...]) -> str:
    return str(faces[0]) if len(faces) == 1 else f"{faces[0]} to {faces[-1]}"


def read_term(written: str) -> Term:
    found = _DIE.match(text := written.lower())
    assert found, "the grammar lets nothing else through"
    count, sides = int(found[1] or 1), 100 if found[2] == "%" else 3 if found[2] == "f" else int(found[2])
    if count > limits.POOL_DICE:
        raise InputError(f"'{written}' is past the limit of {limits.POOL_DICE} dice.")
    if not 1 <= sides <= MOST_FACES:
        raise InputError(f"in '{written}', a die must have from 1 to {MOST_FACES:,} faces.")
    faces = range(-1, 2) if found[2] == "f" else range(1, sides + 1)
    term, stage, at = Term(count, f"d{text[found.start(2) :]}", faces), -1, found.end()
    while at < len(text):
        modifier = _MODIFIER.match(text, at)
        if not modifier or _STAGES[modifier[1]] <= stage:
            raise InputError(_unreadable(written[:at], written[at:]))
        if modifier[1] == "!" and modifier[3]:
            before, test = written[:at], modifier[2] or ">="
            raise InputError(
                f"tools disagree on '{written}'. Write '{before}x{test}{modifier[3]}' or "
                f"'{before}x={modifier[3]}' "
                f"for the faces that explode, or '{before}! {test} {modifier[3]}' to test the total."
            )
        term, stage, at = _modified(term, written, *modifier.groups()), _STAGES[modifier[1]], modifier.end()
    if term.exploding and (term.kept is not None or term.dropped):
        raise InputError(f"tools disagree on which dice '{written}' keeps. Explode or keep, but not both.")
    if term.kept is not None and found[1] and term.kept > count:
        raise InputError(f"'{written}' keeps more dice than it rolls.")
    return term


def _unreadable(read: str, rest: str) -> str:
    if test := re.fullmatch(r"([<>=]+)([0-9]*)", rest):
        sign, number = test[1], test[2] or "N"
        return (
            f"tools disagree on '{read}{rest}'. Write '{read}cs{sign}{number}' to count successes, "
            f"or '{read} {sign} {number}', with spaces, to test the total."
        )
    return f"'{rest}' cannot follow '{read}'. {_KNOWN}"


def _modified(term: Term, written: str, kind: str, test: str | None, digits: str | None) -> Term:
    if _STAGES[kind] == _STAGES["k"]:
        if test:
            raise InputError(_unreadable(written.partition(test)[0], test + written.partition(test)[2]))
        number, highest = int(digits or 1), kind in ("k", "kh", "dl")
        if kind in ("dh", "dl"):
            return replace(term, keeps_highest=highest, dropped=number)
        return replace(term, keeps_highest=highest, kept=number)
    usual = term.faces[0] if kind in ("r", "rr") else term.faces[-1]
    meets, number = _TESTS.get(test or "", operator.eq), int(digits or usual)
    faces = tuple(face for face in term.faces if meets(face, number))
    if not faces:
        raise InputError(f"in '{written}', no face of the die meets '{kind}{test}{digits}'.")
    if kind == "cs":
        return replace(term, counted=faces)
    if kind in ("r", "rr"):
        term = replace(term, rerolled=faces, rerolled_again=kind == "rr")
    else:
        term = replace(term, exploding=faces)
    if {*term.exploding, *(term.rerolled if term.rerolled_again else ())} == {*term.faces}:
        raise InputError(f"'{written}' would roll for ever, as every face is rolled again.")
    return term


@lru_cache(maxsize=1024)
def distribution_of(term: Term) -> Distribution:
    """Only a term's first dice are rerolled, and not those that an explosion adds."""
    worth = {face: face if term.counted is None else int(face in term.counted) for face in term.faces}
    fair = first = dict.fromkeys(term.faces, 1 / len(term.faces))
    if term.rerolled:
        share = len(term.rerolled) / len(term.faces)
        first = {face: 0.0 if face in term.rerolled else chance for face, chance in fair.items()}
        again = {face: first[face] / (1 - share) for face in fair} if term.rerolled_again else fair
        first = {face: first[face] + share * again[face] for face in fair}
    too_large = InputError(f"the totals of '{term}' can pass the limit of {LARGEST_OUTCOME:,}.")
    if term.keeps * max(worth.values()) > LARGEST_OUTCOME:
        raise too_large
    if term.keeps < term.count:
        if len(term.faces) * term.keeps**2 > MOST_KEEPING_STEPS:
            raise InputError(f"'{term}' keeps too many dice of so many faces to be worked out.")
        best_first = sorted(term.faces, reverse=term.keeps_highest)
        total = sum_of_highest([(worth[face], first[face]) for face in best_first], term.count, term.keeps)
    else:
        try:
            total = sum_of(exploding(first, fair, worth, term.exploding), term.count)
        except OverflowError:
            raise too_large from None
    hint = "Type what the whole term comes to."
    return Distribution(str(term), total.chances, total.lowest, bool(term.exploding), hint=hint)


@lru_cache(maxsize=256)
def happening(chance: float) -> Distribution:
    """1 with this chance, and otherwise 0."""
    name, words = f"a chance of {100 * chance:g}%", {0: "no", 1: "yes"}
    return Distribution(name, np.array([1 - chance, chance]), words=words, hint="Type yes or no.")
