"""The `fight` block: its sides and names, and the field and metrics that follow from them."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, PlainValidator, PrivateAttr, model_validator

from tenagain.common import limits
from tenagain.common.errors import InputError, Steps
from tenagain.common.names import name_key, spelling, unknown
from tenagain.common.prose import counted, listing, side_words
from tenagain.common.values import Choice
from tenagain.engine.fight import loop
from tenagain.engine.fight.field import FieldSlot
from tenagain.engine.records import blank
from tenagain.engine.setup import Kind, Metric
from tenagain.files.tree import Map
from tenagain.files.values import Whole, between
from tenagain.games.fight.roster import FightDraft, Member, RosterEntry
from tenagain.games.formulas.syntax import FormulaField
from tenagain.games.house.building import HouseBuilder
from tenagain.games.ruleset import Experiment


class Style(Choice):
    PLAIN, BEST, PERFECT = range(3)


def read_play(value: Any) -> Style | dict[str, Style]:
    """How both sides play, or each that is named."""
    if not isinstance(value, Map):
        return Style.read(value)
    styles = {side: Style.read(style) for side, style in value.items()}
    if {Style.BEST, Style.PERFECT} <= {*styles.values()}:
        raise InputError("one side cannot play 'best' while the other plays 'perfect'. Give both the same.")
    return styles


def is_perfect(play: Style | dict[str, Style]) -> bool:
    return Style.PERFECT in (play.values() if isinstance(play, dict) else [play])


PlayField = Annotated[Style | dict[str, Style], PlainValidator(read_play)]


def check_sides(key: str, named: Any, sides: Collection[str]) -> None:
    """Where the value of this key is a mapping, it names each side at most once."""
    left = {name_key(side) for side in sides}
    for side in named if isinstance(named, dict) else ():
        if spelling(side, sides) not in sides:
            raise InputError(unknown("side", side, sides), at=(key, side))
        if name_key(side) not in left:
            raise InputError(f"the side '{spelling(side, sides)}' is named twice.", at=(key, side))
        left.remove(name_key(side))


class FightForm(Experiment):
    """A game narrows `sides` to its own form of combatant, and builds the battle in `draft`."""

    never_exact: ClassVar[str] = ""
    """Why this game's fights have no exact answer, if even the smallest has none."""

    sides: dict[str, dict[str, Any]]
    max_rounds: Annotated[Whole, between(1, limits.ROUNDS)] = 100
    goal: dict[str, FormulaField] = Field(default_factory=dict)
    play: PlayField = Style.PLAIN
    ask: dict[str, FormulaField] = Field(default_factory=dict)
    _keeps_ledger: bool = PrivateAttr(False)

    def keep_ledger(self) -> None:
        self._keeps_ledger = True

    @abstractmethod
    def house(self, rulings: Any) -> HouseBuilder: ...

    @abstractmethod
    def draft(self, house: HouseBuilder) -> FightDraft:
        """The battle, with all but what the engine adds for every game."""

    @abstractmethod
    def impossible_tactics(self, entry: RosterEntry, fighter: Any) -> Iterator[tuple[str, str]]:
        """Each of the entry's tactics that it cannot use, and why."""

    def deaths(self, number: int, side: str) -> Iterator[Metric]:
        words = f"chance that any of {side_words(side)} is dead or dying"
        yield Metric(Kind.CHANCE, words, f"{side}.any_dead", loop.ANY_DEAD + number, side=number, good=-1)

    def starts_in_reach(self, battle: Any, fighter: Any) -> bool:
        """Whether it could attack without a move, as the fight starts."""
        return True

    def is_worth_trying(self, entry: RosterEntry, tactics: Any, key: str) -> bool:
        """Whether an option of the menu could change anything here. `tactics` hold it, under this key."""
        return True

    def rearmed(
        self, entry: RosterEntry, fighter: Any, house: HouseBuilder
    ) -> Iterator[tuple[str, str, Any]]:
        """Yields each choice of `weapon`, the plain one first: its value, its title, and the fighter."""
        yield from ()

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
    def _has_clear_names(self) -> Self:
        return self.check_names()

    def check_names(self) -> Self:
        if len(self.sides) != 2:
            raise InputError(f"a fight has two sides, not {len(self.sides)}.", at=("sides",))
        taken = set()
        for side, members in self.sides.items():
            if not any(member.count for member in members.values()):
                raise InputError(f"the side '{side}' has nobody in it.", at=("sides", side))
            for at in [("sides", side), *(("sides", side, name) for name in members)]:
                name = at[-1]
                if "." in name or not name_key(name):
                    raise InputError(f"the name '{name}' may not hold a dot, or be empty.", at=at)
                if name_key(name) in taken:
                    raise InputError(f"the name '{name}' is repeated in this fight.", at=at)
                taken.add(name_key(name))
        for key, named in (("goal", self.goal), ("play", self.play)):
            check_sides(key, named, self.sides)
        if self.is_perfect and self.never_exact:
            raise InputError(f"play cannot be perfect: {self.never_exact}. Use 'play: best'.", at=("play",))
        return self

    def of_side(self, named: Mapping[str, Any], side: str) -> Any:
        return named.get(spelling(side, named))

    def style_of(self, side: str) -> Style:
        return (self.of_side(self.play, side) if isinstance(self.play, dict) else self.play) or Style.PLAIN

    @property
    def is_perfect(self) -> bool:
        return is_perfect(self.play)

    def words(self) -> str:
        sides = (
            listing(f"{sheet.count} × {sheet.name or name}" for name, sheet in members.items())
            + f" (the side '{side}')"
            for side, members in self.sides.items()
        )
        return f"a fight of {' against '.join(sides)}, for at most {counted(self.max_rounds, 'round')}"

    def side_of(self, path: tuple[str, ...]) -> int | None:
        side = spelling(path[1], self.sides) if path[0] in ("sides", "goal", "play") and path[1:] else ""
        return [*self.sides].index(side) if side in self.sides else None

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
        """Returns the fighters in file order.

        For each fighter that a sheet's `count` makes, `heads_of` gives the people in it.
        """
        head_counts = [(entry, heads_of(entry.sheet)) for entry in self.roster()]
        if (count := sum(len(heads) for _, heads in head_counts)) > limits.COMBATANTS:
            cause = f"the fight has {count:,} combatants, past the limit of {limits.COMBATANTS}."
            raise InputError(cause, at=("sides",))
        members: list[Member] = []
        for entry, every in head_counts:
            for number, heads in enumerate(every):
                name = f"{entry.name} {number + 1}" if len(every) > 1 else entry.name
                slot = blank(FieldSlot)
                slot["index"], slot["side"], slot["column"], slot["heads"] = (
                    len(members),
                    entry.side,
                    entry.column,
                    heads,
                )
                members.append(Member(entry, number, name, slot))
        return members
