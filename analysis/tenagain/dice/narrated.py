"""Dice that tell what happens, drawing one trial's stream or the rolls that someone typed."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import chain
from string import Formatter
from typing import Any, Protocol, Self

import numpy as np

from tenagain.common.errors import NOWHERE, InputError, Place
from tenagain.common.prose import counted, listing, shortened
from tenagain.dice.dealing import insert
from tenagain.dice.kernel_dice import (
    QUASI_RANDOM,
    RANDOM,
    KernelDice,
    new_workspace,
    random_word,
    start_dice,
)
from tenagain.dice.multipliers import PARTS, fraction_words
from tenagain.dice.rule import TrialFailed
from tenagain.dice.streams import face_of, key_of, new_stream, next_words
from tenagain.dice.tables import Distribution, Tables


class Rolls(Protocol):
    def next(self, tables: Tables, table: int) -> int: ...

    def face(self, faces: int) -> int: ...

    def is_spent(self) -> bool: ...

    def finish(self) -> None: ...


class TrialRolls:
    """The very rolls that a sampled trial gets. `start` picks the trial."""

    def __init__(
        self, key: np.uint64, quasi_random: bool = False, pause: Callable[[], object] = bool
    ) -> None:
        """`quasi_random` is the set-up's `is_quasi_random`. `pause` is called every few rolls."""
        kind = QUASI_RANDOM if quasi_random else RANDOM
        self._dice = KernelDice(
            kind, new_stream(), new_workspace(key if quasi_random else None)[0], None, None
        )
        self._key, self._pause = key, pause

    @classmethod
    def of(cls, seed: int, trial: int, quasi_random: bool = False) -> Self:
        rolls = cls(key_of(seed), quasi_random)
        rolls.start(trial)
        return rolls

    def start(self, trial: int) -> None:
        with np.errstate(over="ignore"):  # the generator is meant to wrap around
            start_dice(self._dice, self._key, trial)
        self._words = chain.from_iterable(iter(self._next_words, None))

    def _next_words(self) -> list[int]:
        self._pause()
        with np.errstate(over="ignore"):
            if self._dice.kind == QUASI_RANDOM:
                return [int(random_word(self._dice)) for _ in range(4)]
            return next_words(self._dice.stream)

    def next(self, tables: Tables, table: int) -> int:
        limits, outcomes = tables.as_lists[table]
        return outcomes[bisect_left(limits, next(self._words))]

    def face(self, faces: int) -> int:
        return int(face_of(np.uint64(next(self._words)), faces))

    def is_spent(self) -> bool:
        return False

    def finish(self) -> None:
        """A stream has no end to check."""


class TypedRolls:
    def __init__(self, rolls: Sequence[tuple[str, Place]], place: Place = NOWHERE) -> None:
        self.rolls, self.place, self.used = rolls, place, 0

    def next(self, tables: Tables, table: int) -> int:
        return self._read(tables.distributions[table])

    def face(self, faces: int) -> int:
        return self._read(Distribution(f"a d{faces}", np.full(faces, 1 / faces), lowest=1))

    def _read(self, distribution: Distribution) -> int:
        if self.used == len(self.rolls):
            cause = f"the dice ran out after {counted(self.used, 'roll')}: {distribution.name} comes next."
            raise InputError(cause, self.place)
        typed, place = self.rolls[self.used]
        self.used += 1
        outcome = distribution.read(typed)
        if outcome is None:
            cause = f"roll {self.used} is '{typed}', which {distribution.name} cannot give."
            raise InputError(f"{cause} {distribution.hint}".strip(), place)
        return outcome

    def is_spent(self) -> bool:
        return self.used == len(self.rolls)

    def finish(self) -> None:
        if left := self.rolls[self.used :]:
            shown = shortened(listing(typed for typed, _ in left))
            cause = f"the trial ended after {counted(self.used, 'roll')}, with dice left over: {shown}."
            raise InputError(cause, left[0][1])


class Script(Protocol):
    """The choices that a replay's turns make."""

    def answer(self, question: str, default: Any, *context: Any) -> Any: ...

    def is_done_at(self, question: str) -> bool:
        """Whether this question lies beyond the last turn."""

    def finish(self) -> None: ...


class ReplayOver(Exception):
    """The turns and the rolls are both used up, though the trial is not."""


class _NoteFormatter(Formatter):
    """Adds `{:multiplier}`, `{:word}` for a choice, `{:fraction}` for a pair, `{:dice}` for a list,
    `{:turn}` for a count of turns, and `{:no|yes}` for a word by its position.
    """

    def format_field(self, value: Any, format_spec: str) -> Any:
        if "|" in format_spec:
            return format_spec.split("|")[value]
        if format_spec == "word":
            return getattr(value, "word", str(value).lower())
        if format_spec == "dice":
            return listing(map(str, value)) if value else "no dice"
        if format_spec == "turn":
            return counted(value, "turn")
        if format_spec == "fraction":
            return fraction_words(Fraction(*value))
        return (
            fraction_words(Fraction(value, PARTS))
            if format_spec == "multiplier"
            else format(value, format_spec)
        )


class NarratedDice:
    def __init__(self, tables: Tables, rolls: Rolls, script: Script | None = None) -> None:
        self.tables, self.source, self.script = tables, rolls, script
        self.lines: list[str] = []
        self.rolls: list[str] = []

    def draw(self, table: int) -> int:
        if table < 0:
            raise IndexError(f"There is no table {table}.")
        distribution = self.tables.distributions[table]
        outcome = self.source.next(self.tables, table)
        self._tell(distribution.name, distribution.show(outcome))
        return outcome

    def draw_band(self, table: int, read: Callable[..., Any], facts: tuple[Any, ...]) -> Any:
        roll, rolled = self.draw(table), len(self.rolls)
        band = read(self, roll, *facts)
        if len(self.rolls) > rolled:
            raise RuntimeError(f"{read.__name__} reads a roll into bands, so it may not roll itself.")
        return band

    def roll_die(self, faces: int) -> int:
        face = self.source.face(faces)
        self._tell(f"d{faces}", str(face))
        return face

    def deal(self, table: int, count: int, depth: int, cells: Any, hand: int) -> None:
        for _ in range(count):
            insert(cells, hand, self.draw(table))

    def ask(self, question: str, default: Any, *context: Any) -> Any:
        if self.script is None:
            return default
        if self.script.is_done_at(question) and self.source.is_spent():
            raise ReplayOver
        return self.script.answer(question, default, *context)

    def prefers(self, side: int) -> bool:
        return False

    def branch_off(self) -> None:
        """A story is never a rollout."""

    def skip_ahead(self, stride: int) -> None:
        """Nor is it a trial of a search."""

    def _tell(self, dice: str, roll: str) -> None:
        self.rolls.append(roll)
        self.lines.append(f"    [{dice}: {roll}]")

    def note(self, text: str, *details: object) -> None:
        self.lines.append(_NoteFormatter().format(text, *details))

    def fail(self, reason: int) -> None:
        raise TrialFailed(reason)


class QuietDice(NarratedDice):
    """These roll the same, and tell nothing."""

    def draw(self, table: int) -> int:
        return self.source.next(self.tables, table)

    def roll_die(self, faces: int) -> int:
        return self.source.face(faces)

    def note(self, text: str, *details: object) -> None:
        """Nobody listens."""


SILENT: Any = object.__new__(QuietDice)
"""These dice run a rule that rolls nothing, outside any trial."""
