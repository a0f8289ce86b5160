"""The `fight` block: its sides and names, and the field and metrics that follow from them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import model_validator

from tenagain import limits
from tenagain.dice.tables import Tables
from tenagain.engine.fight import loop
from tenagain.engine.fight.field import Seat
from tenagain.engine.ruleset import Experiment
from tenagain.engine.setup import Kind, Metric, Setup, Trial
from tenagain.files.errors import InputError, Steps
from tenagain.files.forms import keys_of
from tenagain.files.names import name_key, spelling, unknown
from tenagain.files.tree import Map
from tenagain.files.values import Whole, between
from tenagain.prose import counted, listing

_STALEMATE = "Time ran out in {} of fights{}. Nobody won those, so they count as draws."


@dataclass(frozen=True)
class RosterEntry:
    """A combatant as the file names it. It may stand for many fighters."""

    name: str
    side: int
    column: int
    sheet: Any
    at: tuple[str, ...]

    def cannot(self, tactic: str, lack: str) -> InputError:
        return InputError(f"{self.name} cannot use this tactic: {lack}.", at=(*self.at, "tactics", tactic))

    def down(self, heads: int) -> Metric:
        return Metric(
            Kind.SHARE, f"share of {self.name} out of the fight", f"{self.name}.down", self.column, heads
        )

    def deaths(self, name: str, words: str, out_of: int) -> Metric:
        return Metric(
            Kind.SHARE, f"share of {self.name} {words}", f"{self.name}.{name}", self.column + 1, out_of
        )

    def other_losses(self, name: str, words: str, out_of: int) -> Metric:
        return replace(self.deaths(name, words, out_of), column=self.column + 2)


class Member(NamedTuple):
    """One of the fighters that an entry's `count` stands for."""

    entry: RosterEntry
    number: int
    """Among those of its entry, from 0."""
    name: str
    seat: Seat


class FightBlock(Experiment):
    """A game narrows `sides` to its own form of combatant, which has a `count`."""

    never_exact: ClassVar[str] = ""
    """Why this game's fights have no exact answer, if even the smallest has none."""

    later_keys: ClassVar[tuple[str, ...]] = ("rules",)
    """The first release let combatants have these names, so they still may."""

    sides: dict[str, dict[str, Any]]
    max_rounds: Annotated[Whole, between(1, limits.ROUNDS)] = 100

    @classmethod
    def shortcuts(cls, block: Map) -> dict[str, tuple[str, ...]]:
        sides = block["sides"] if isinstance(block.get("sides"), Map) else {}
        found: dict[str, tuple[str, ...]] = {}
        for side, members in sides.items():
            found[side] = ("sides", side)
            found |= {name: ("sides", side, name) for name in (members if isinstance(members, Map) else ())}
        return found

    @classmethod
    def route(cls, block: Map, path: tuple[str, ...]) -> tuple[str, ...]:
        """A path never adds a side or a combatant: that would be a misspelling."""
        steps, node = [*super().route(block, path)], block.get("sides")
        for depth, what in enumerate(
            ("side", "combatant")[: len(steps) - 1] if steps[0] == "sides" else (), 1
        ):
            names = node if isinstance(node, Map) else Map()
            steps[depth] = spelling(steps[depth], names)
            if steps[depth] not in names:
                raise InputError(unknown(what, steps[depth], names))
            node = names[steps[depth]]
        return tuple(steps)

    @model_validator(mode="after")
    def _two_sides_with_clear_names(self) -> Self:
        if len(self.sides) != 2:
            raise InputError(f"a fight has two sides, not {len(self.sides)}.", at=("sides",))
        keys = {*keys_of(type(self)), "rulings", "fight"} - {*self.later_keys}
        taken = {name_key(key): "is a key of the fight" for key in keys}
        for side, members in self.sides.items():
            if not any(member.count for member in members.values()):
                raise InputError(f"the side '{side}' has nobody in it.", at=("sides", side))
            for at in [("sides", side), *(("sides", side, name) for name in members)]:
                name = at[-1]
                if "." in name or not name_key(name):
                    raise InputError(f"the name '{name}' may not hold a dot, or be empty.", at=at)
                if name_key(name) in taken:
                    raise InputError(f"the name '{name}' {taken[name_key(name)]}.", at=at)
                taken[name_key(name)] = "is repeated in this fight"
        return self

    def words(self) -> str:
        sides = (
            listing(f"{sheet.count} × {sheet.name or name}" for name, sheet in members.items())
            + f" (the side '{side}')"
            for side, members in self.sides.items()
        )
        return f"a fight of {' against '.join(sides)}, for at most {counted(self.max_rounds, 'round')}"

    def rivals(self) -> list[str]:
        names = [entry.name for entry in self.roster()]
        return names if len(names) == 2 else []

    def weighed(self) -> dict[str, int]:
        stats = {path: value for path, value in super().weighed().items() if path.startswith("rules.")}
        for entry in self.roster():
            stats |= {f"{entry.name}.{path}": value for path, value in entry.sheet.weighed().items()}
        return stats

    def roster(self) -> list[RosterEntry]:
        """Those with a count of 0 sit this fight out."""
        present = [
            (name, number, sheet, ("sides", side, name))
            for number, (side, members) in enumerate(self.sides.items())
            for name, sheet in members.items()
            if sheet.count
        ]
        return [
            RosterEntry(name, side, loop.COMBATANT_COLUMNS + loop.COLUMNS_EACH * position, sheet, at)
            for position, (name, side, sheet, at) in enumerate(present)
        ]

    def named_in(self, names: Sequence[str], at: Steps) -> set[str]:
        """The combatants that these names of sides or combatants stand for."""
        meaning = {name: [name] for members in self.sides.values() for name in members}
        meaning |= {side: [*members] for side, members in self.sides.items()}
        loosely = {name_key(name): members for name, members in meaning.items()}
        for name in names:
            if name_key(name) not in loosely:
                raise InputError(unknown("combatant", name, meaning), at=at)
        return {member for name in names for member in loosely[name_key(name)]}

    def members(self, heads_of: Callable[[Any], list[int]] = lambda sheet: [1] * sheet.count) -> list[Member]:
        """In file order. For each fighter that a sheet's `count` makes, `heads_of` gives the people in it."""
        head_counts = [(entry, heads_of(entry.sheet)) for entry in self.roster()]
        if (count := sum(len(heads) for _, heads in head_counts)) > limits.COMBATANTS:
            cause = f"the fight has {count:,} combatants, past the limit of {limits.COMBATANTS}."
            raise InputError(cause, at=("sides",))
        members: list[Member] = []
        for entry, every in head_counts:
            for number, heads in enumerate(every):
                name = f"{entry.name} {number + 1}" if len(every) > 1 else entry.name
                seat = Seat(index=len(members), side=entry.side, column=entry.column, heads=heads)
                members.append(Member(entry, number, name, seat))
        return members

    def setup_for(
        self, trial: Trial, battle: Any, tables: Tables, metrics: Iterable[Metric], **notes: Any
    ) -> Setup:
        """`metrics` are those of the combatants."""
        every = (*self._side_metrics(), *metrics)
        count, columns = battle["field"]["count"], self.roster()[-1].column + loop.COLUMNS_EACH
        return Setup(
            trial, battle, tables, every, distribution="rounds", lead=every[0].name, columns=columns,
            fighters=count, effort=count * self.max_rounds, never_exact=self.never_exact,
            shares=(every[loop.WIN].name, every[loop.DRAW].name, every[loop.WIN + 1].name), **notes,
        )  # fmt: skip

    def _side_metrics(self) -> Iterator[Metric]:
        sides = [*enumerate(self.sides)]
        yield from (Metric(Kind.CHANCE, f"win chance of {s}", f"{s}.win", loop.WIN + n) for n, s in sides)
        yield Metric(Kind.CHANCE, "chance of a draw", "draw", loop.DRAW)
        yield Metric(Kind.CHANCE, "chance that time runs out", "timeout", loop.TIMEOUT, alarm=_STALEMATE)
        yield Metric(Kind.MEAN, "mean number of rounds", "rounds", loop.ROUNDS, least=1)
        for n, side in sides:
            yield Metric(
                Kind.CHANCE, f"chance that any of {side} falls", f"{side}.any_down", loop.ANY_DOWN + n
            )
            words = f"mean damage taken by {side}"
            yield Metric(Kind.MEAN, words, f"{side}.damage_taken", loop.DAMAGE_TAKEN + n, least=0)
