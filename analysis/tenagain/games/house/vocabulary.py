"""What all the formulas and scripts of one set-up can name, and what they turn out to read."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tenagain.common import limits
from tenagain.common.errors import InputError, Place, Steps
from tenagain.common.names import name_key
from tenagain.engine.formulas.faults import FormulaSource
from tenagain.engine.formulas.machine import Operation
from tenagain.engine.house.reading import Where
from tenagain.engine.house.records import KEPT, MOST_CONDITIONS, MOST_TALLIES, NONE, Span, Wish
from tenagain.engine.house.summary import Lookup
from tenagain.games.formulas.assembly import NIL, Assembler, Operand
from tenagain.games.formulas.translation import FormulaError
from tenagain.games.house.declarations import Rulebook
from tenagain.games.house.names import Answer, Columns, SheetRow
from tenagain.games.house.script_forms import CHOICES, CONDITIONS, MOVES, TEAM, VERBS
from tenagain.games.house.script_syntax import Statement
from tenagain.games.house.sources import Declared, Source, by_name

OWN = "numbers"
RESULTS = range(-limits.FORMULA_RESULT, limits.FORMULA_RESULT + 1)


class KeptColumn(NamedTuple):
    start: int
    span: Span
    firsts: Sequence[int]
    """The fighters of each row start with these. Without them, all start with 0."""


@dataclass
class GameFacts:
    """What only a game file has. It is filled in before any script is written."""

    down: Answer | None = None
    actions: Sequence[str] = ()
    """The keys of the game's own actions, in their order."""
    watched: Collection[int] = ()
    """Who is down depends on these columns."""
    changed: int = 0
    """This register and the next hold the first and the last fighter for whom one of those has changed."""
    is_opening: bool = False
    """Whether the code that works out each fighter's first numbers is being written."""
    words_named: set[str] = field(default_factory=set)
    """The keys of the words that scripts and formulas spell out."""
    fixed: set[str] = field(default_factory=set)
    """The last words of the stats that stand for a chance, or for the sides of a die."""


def path_key(name: str) -> str:
    """Returns the path on a fighter's sheet, as `weapon.charges` for `me.weapon.charges`."""
    steps = [step for step in map(name_key, name.split(".")) if step != "numbers"]
    return ".".join(steps if steps[0] in ("weapon", "armor") else steps[1:])


class Vocabulary:
    def __init__(
        self, out: Assembler, rulebook: Rulebook, numbers: Mapping[str, Any], columns: Columns,
        sources: Sequence[Source], left_out: Collection[tuple[str, str]], people: Mapping[str, int] | None,
        stride: int,
    ) -> None:  # fmt: skip
        """`people` has the most fighters that each name stands for, and is None where any name may be one.

        `stride` is the most fighters that a fight has.
        """
        self.out, self.rulebook, self.numbers, self.columns = out, rulebook, numbers, columns
        self.left_out, self.people, self.stride = left_out, people, max(2, stride)
        self.verbs = () if rulebook.is_a_file else VERBS
        self.formulas: list[FormulaSource] = []
        self.lookups: list[Lookup] = []
        self.names_read: set[str] = set()
        """The last words of the names that were met."""
        self.named: list[str] = []
        """The combatants and the sides that were named, by key."""
        self.most_passes = self.passes = 1
        """These estimate the passes of the longest loops that count, and of those being written."""
        self.kept: dict[tuple[Any, ...], KeptColumn] = {}
        self.snapshots: dict[tuple[Where, int], int] = {}
        """The column for each number that is read as `full`."""
        self.game = GameFacts()
        self.reads_falls = False
        self.is_searched = False
        """Whether good play may overrule when a fighter wants an action, or says yes to a choice."""
        self.wishes: dict[tuple[str, str], int] = {}
        """The column of the wishes about each, by its section and its key."""
        self.choices_about_nobody: set[str] = set()
        self.actions: list[tuple[SheetRow, Declared]] = []
        """Each of the house's actions was written for this row, from this entry."""
        self.conditions = self._conditions(sources)
        self.condition_rules = [rules for one in self.conditions.values() for rules in one.own_rules]
        self.team = by_name(sources, TEAM, left_out)
        self.declared = {
            (one.section, one.key): one for source in sources for one in source.declared() if one.section
        }
        self.missed = {key for key, one in self.declared.items() if one.is_in(left_out)}
        self.removed = {one.key for source in sources for one in source.declared() if one.value is None}
        changes = _statements([*sources, *self.condition_rules], "change")
        self.changed = {path_key(one.name) for one in changes if "." in one.name}
        self._changed_on_others = {
            path_key(one.name) for one in _statements([*sources, *self.condition_rules], "change")
            if "." in one.name and not name_key(one.name).startswith("me.")
        }  # fmt: skip
        self.moves, self.choices = (
            [by_name(row.sources, section, left_out) for row in columns.fighters]
            for section in (MOVES, CHOICES)
        )
        self.tallies = self._tallies()
        self.has_scripts = any(one.script for source in sources for one in source.declared())

    def _conditions(self, sources: Sequence[Source]) -> dict[str, Declared]:
        """Whoever declares a condition, anyone may be given it."""
        found: dict[str, Declared] = {}
        for one in (one for source in sources for one in source.entries(CONDITIONS) if one.value):
            if dict((first := found.setdefault(one.key, one)).value) != dict(one.value):
                cause = f"the {first.heading} differs from this one. A condition is the same for everyone"
                raise FormulaError(f"{cause}, so rename one of them.", *one.where())
            taken = [state.name for state in self.rulebook.states]
            taken += [path for row in self.columns.fighters for path in (*row.facts, *row.numbers)]
            if one.key in map(name_key, taken):
                raise FormulaError(f"a fighter has '{one.name}' already. Rename the condition.", *one.where())
            if len(found) > MOST_CONDITIONS:
                raise FormulaError(f"this is past the limit of {MOST_CONDITIONS} conditions.", *one.where())
        for one in (one for source in sources for one in source.entries(CONDITIONS) if not one.value):
            if one.key in found:
                cause = "a condition is the same for everyone, so it cannot be taken from one holder."
                raise FormulaError(f"{cause} Test for that fighter where it is given.", *one.where())
        return found

    def _tallies(self) -> dict[tuple[str, str], str]:
        """Returns the name of each tally, by its combatant and its key."""
        found = {
            (row.title, name_key(one.name)): one.name
            for row in self.columns.fighters
            for one in _statements([*row.sources, *self.condition_rules], "tally")
        }
        if len(found) > MOST_TALLIES:
            raise InputError(f"the combatants' tallies together are past the limit of {MOST_TALLIES}.")
        return found

    def may_change(self, row: SheetRow, key: str) -> bool:
        """Whether a script can change this number of a fighter in the row."""
        own = _statements([*row.sources, *self.condition_rules], "change")
        return key in self._changed_on_others or any(
            "." in one.name and path_key(one.name) == key for one in own
        )

    def tally_column(self, name: str) -> int:
        numbers = {key: number for number, key in enumerate(self.tallies)}
        return self.columns.added(
            [numbers.get((row.title, name_key(name)), NONE) for row in self.columns.fighters]
        )

    def column(self, key: tuple[Any, ...], span: Span, firsts: Sequence[int] = ()) -> int:
        """Returns where something that is kept for each fighter starts."""
        if key not in self.kept:
            if (len(self.kept) + 1) * self.stride > KEPT:
                cause = "counts of 'uses', conditions and numbers that scripts change, over all fighters"
                raise InputError(f"the house rules are past the limit of {KEPT:,} {cause}.")
            self.kept[key] = KeptColumn(len(self.kept) * self.stride, span, firsts)
        return self.kept[key].start

    def snapshot_of(self, where: Where, which: int) -> int:
        span = Span.DAY if self.rulebook.is_a_file else Span.FIGHT
        return self.snapshots.setdefault((where, which), self.column(("full", where, which), span))

    def look_up(self, where: int, which: int = 0, left: Operand = NIL, right: Operand = NIL) -> Operand:
        line = self.out.write(Operation.LOOK_UP, left, right, where, self.out.new_registers(1))
        line["which"] = which
        return Operand(line["into"])

    @contextmanager
    def unless_overruled(self, one: Declared, me: Operand, target: Operand, into: int) -> Iterator[None]:
        """The code inside leaves its answer in the register `into`. Good play may put its own there."""
        if not self.is_searched:
            yield
            return
        if (key := (one.section, one.key)) not in self.wishes:
            self.wishes[key] = self.columns.reserved()
        # Machine code reads a column by itself, so only a wish that was patched needs the interpreter.
        unpatched = self.out.write(Operation.JUMP_UNLESS, self.look_up(Where.SHEET, self.wishes[key], me))
        wish = self.look_up(Where.WISH, self.wishes[key], me, target)
        as_written = self.out.write(Operation.JUMP_UNLESS, wish)
        self.out.write(Operation.SET, wish._replace(plus=-Wish.NO), into=into)
        overruled = self.out.write(Operation.JUMP_UNLESS, NIL)
        self.out.land([unpatched, as_written])
        yield
        self.out.land([overruled])

    def condition_column(self, name: str) -> int:
        return self.column((CONDITIONS, name_key(name)), Span.FIGHT) if name else NONE

    def person(self, name: str) -> int:
        if name_key(name) not in self.named:
            self.named.append(name_key(name))
        return self.named.index(name_key(name))

    @contextmanager
    def repeating(self, passes: int) -> Iterator[None]:
        outer, self.passes = self.passes, min(limits.TURN_WORK, self.passes * passes)
        self.most_passes = max(self.most_passes, self.passes)
        yield
        self.passes = outer

    @contextmanager
    def writing(
        self, text: str, place: Place, at: Steps, bounds: range = RESULTS, noun: str = "formula"
    ) -> Iterator[int]:
        """Code that is written inside belongs to this formula or line, and so does a refusal."""
        outer, self.out.formula = self.out.formula, len(self.formulas)
        self.formulas.append(FormulaSource(text, place, at, bounds, (), limits.POOL_DICE, noun))
        try:
            yield self.out.formula
        except FormulaError:
            raise
        except InputError as error:
            raise FormulaError(error.cause, place, at) from None
        finally:
            self.out.formula = outer


def _statements(sources: Sequence[Source], kind: str) -> Iterator[Statement]:
    scripts = (one.script for source in sources for one in source.declared())
    return (line for script in scripts if script for line in script.statements() if line.kind == kind)
