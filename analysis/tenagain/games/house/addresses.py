"""Where a fighter's number is found: on a sheet, in the game's state, or among what the house keeps."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any, NamedTuple

from tenagain.common.errors import InputError
from tenagain.common.names import name_key
from tenagain.engine.formulas.machine import Operation
from tenagain.engine.house.reading import Where
from tenagain.engine.house.records import Span
from tenagain.games.formulas.assembly import Operand, Sort, Value, known
from tenagain.games.house.names import Answer, Items, SheetRow, Word
from tenagain.games.house.script_forms import TEAM
from tenagain.games.house.vocabulary import OWN, Vocabulary


class Address(NamedTuple):
    """A path on the sheet of a fighter, or on that of one of its weapons."""

    vocabulary: Vocabulary
    who: Operand
    path: str
    weapon: Operand | None = None
    """This is the weapon's row."""
    is_full: bool = False
    """Whether it means the number as the fight began."""

    @property
    def key(self) -> str:
        """This is its path on the fighter's sheet."""
        return ".".join(map(name_key, ("weapon", self.path) if self.weapon else self.path.split(".")))

    @property
    def rows(self) -> list[SheetRow]:
        return self.vocabulary.columns.rows(bool(self.weapon))

    @property
    def is_shared(self) -> bool:
        return self.key.startswith(f"{TEAM}.")

    @property
    def is_on_the_sheet(self) -> bool:
        return name_key(self.path) in map(name_key, self.rows[0].facts)

    @property
    def written(self) -> list[Any]:
        """Returns what each row's sheet has there."""
        return [row.values.get(name_key(self.path), 0) for row in self.rows]

    @property
    def is_changeable(self) -> bool:
        """Whether it is a number or a switch of a game file's sheet, or one of the user's own numbers."""
        if self.is_on_the_sheet:
            return self.vocabulary.rulebook.is_a_file and not isinstance(self.written[0], Word | Items)
        return self.is_own_number

    @property
    def is_changed(self) -> bool:
        return self.is_changeable and self.key in self.vocabulary.changed

    @property
    def formulas(self) -> list[Answer | None]:
        """Returns the formula that each row has there, or an empty list if none has one."""
        if self.is_down:
            return [*filter(None, [self.vocabulary.game.down])] * len(self.rows)
        found = [one if isinstance(one, Answer) else None for one in self.written]
        return found if any(found) else []

    def formulas_that(self, are_changed: bool) -> list[Answer | None]:
        """Those that a script can change are worked out once, and the others at each reading."""
        found = [
            one
            if one and (self.is_changed and self.vocabulary.may_change(row, self.key)) == are_changed
            else None
            for one, row in zip(self.formulas, self.rows, strict=False)
        ]
        return found if any(found) else []

    @property
    def _is_taken(self) -> bool:
        return any(self.key in row.values for row in self.rows)

    @property
    def state(self) -> IntEnum | None:
        states = (one for one in self.vocabulary.rulebook.states if name_key(one.name) == self.key)
        return None if self._is_taken else next(states, None)

    @property
    def is_down(self) -> bool:
        return self.key == "down" and not self._is_taken

    @property
    def is_own_number(self) -> bool:
        is_kept = self.is_shared or self.key in self.vocabulary.conditions
        return not (is_kept or self.is_on_the_sheet or self.is_down or self.state is not None)

    def in_column(self, start: int) -> Operand:
        if self.weapon:
            return self.vocabulary.look_up(Where.ITEM, start, self.weapon)
        return self.vocabulary.look_up(Where.SHEET, start, self.who)

    def as_written(self) -> Value:
        first = self.written[0]
        if isinstance(first, Items):
            raise InputError(
                f"'{self.path}' is a list. Look for a word with 'in', or name an item, as in '[1]'."
            )
        start, below = self.vocabulary.columns.column(bool(self.weapon), self.path)
        return Value(
            self.in_column(start), known(below), sort=Sort.WORD if isinstance(first, Word) else Sort.NUMBER
        )

    def read(self) -> Value:
        vocabulary, out = self.vocabulary, self.vocabulary.out
        is_as_written = not self.is_changed or (self.is_full and self.is_on_the_sheet and not self.formulas)
        if is_as_written and (self.is_on_the_sheet or self.is_own_number):
            return self.as_written()
        into = out.new_registers(1)
        for where, which in self.places():
            if self.is_full:
                where, which = Where.KEPT, vocabulary.snapshot_of(where, which)
            out.write(Operation.LOOK_UP, self.who, detail=where, into=into)["which"] = which
        return Value(Operand(into), is_test=self.is_down)

    def places(self) -> Iterator[tuple[Where, int]]:
        """Yields where it can change. Each weapon keeps its own, and its script runs only for it."""
        vocabulary, out = self.vocabulary, self.vocabulary.out
        if self.is_down or self.state is not None:
            yield (Where.IS_DOWN, 0) if self.state is None else (Where.STATE, self.state)
        elif self.is_shared:
            yield Where.TEAM, vocabulary.column((TEAM, self.key.partition(".")[2]), Span.DAY)
        elif self.key in vocabulary.conditions:
            yield Where.KEPT, vocabulary.condition_column(self.key)
        elif not self.weapon:
            yield Where.KEPT, vocabulary.column((OWN, self.key), Span.DAY, [*map(self._first, self.rows)])
        else:
            for number in [self.weapon.plus] if self.weapon.is_known else range(len(self.rows)):
                skip = out.write(
                    Operation.JUMP_UNLESS, out.compute(Operation.EQUAL, self.weapon, known(number))
                )
                firsts = [self._first(self.rows[number])] * len(vocabulary.columns.fighters)
                yield Where.KEPT, vocabulary.column((OWN, self.key, number), Span.DAY, firsts)
                out.land([skip])

    def _first(self, row: SheetRow) -> int:
        """A formula is worked out as the fight starts."""
        if isinstance(number := row.values.get(name_key(self.path), 0), Answer):
            return 0
        if number % 1:
            raise InputError(
                f"a script changes '{self.path}', so it must be whole. On {row.title} it is not."
            )
        return int(number)
