"""The `day` block: a party, and the fights that it meets."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Self

from pydantic import PrivateAttr, create_model, model_validator

from tenagain.common import limits
from tenagain.common.errors import InputError, Steps
from tenagain.common.names import name_key, spelling, unknown
from tenagain.common.prose import counted, listing
from tenagain.engine.fight.day import Rest
from tenagain.engine.notes import UnusedSetting
from tenagain.engine.setup import Setup
from tenagain.files.forms import Form, keys_of
from tenagain.files.tree import Map
from tenagain.files.values import Whole, between
from tenagain.games.fight.block import PlayField, Style, check_sides, is_perfect
from tenagain.games.fight.builder import FightBlock
from tenagain.games.fight.day_setup import ENEMIES, PARTY, DayPlan, set_up_day
from tenagain.games.ruleset import Experiment

Points = Annotated[Whole, between(0, 100_000)]


class RestForm(Form):
    """A game adds the key for its own points."""

    heal: Points = 0

    @abstractmethod
    def record(self) -> Rest: ...


def encounter_form(fight: type[FightBlock], combatant: Any, rest: Any) -> Any:
    """A fight in a day: the keys of a `fight` but its sides, with the enemies and the rest before it."""
    fields: dict[str, Any] = {
        name: (field.annotation, field)
        for name, field in fight.model_fields.items()
        if name not in ("sides", "rules")
    }
    fields |= {ENEMIES: (dict[str, combatant], ...), "rest": (rest | None, None)}
    return create_model("Encounter", __base__=Form, **fields)


def _members(node: Any) -> Map:
    return node if isinstance(node, Map) else Map()


def _enemies(block: Map) -> list[tuple[str, str]]:
    """Returns the name of each enemy, after that of its fight."""
    return [
        (fight, name)
        for fight, keys in _members(block.get("fights")).items()
        for name in _members(_members(keys).spelt_as((ENEMIES,)).get(ENEMIES))
    ]


class DayBlock(Experiment):
    """A game narrows `party` and `fights` to its own forms."""

    plan: ClassVar[DayPlan]
    fight: ClassVar[type[FightBlock]]

    party: dict[str, Any]
    fights: dict[str, Any]
    play: PlayField = Style.PLAIN
    _keeps_ledger: bool = PrivateAttr(False)

    def keep_ledger(self) -> None:
        self._keeps_ledger = True

    @classmethod
    def shortcuts(cls, block: Map) -> dict[str, tuple[str, ...]]:
        """Enemies go by their own name where no other fight has it."""
        enemies = _enemies(block)
        counts = Counter(name_key(name) for _, name in enemies)
        found: dict[str, tuple[str, ...]] = {
            name: ("fights", fight, ENEMIES, name) for fight, name in enemies if counts[name_key(name)] == 1
        }
        found |= {name: ("fights", name) for name in _members(block.get("fights"))}
        return found | {name: (PARTY, name) for name in _members(block.get(PARTY))}

    @classmethod
    def route(cls, block: Map, path: tuple[str, ...]) -> tuple[str, ...]:
        """A path never adds a fight or a combatant. After a fight, 'enemies' may be left out."""
        steps = [*super().route(block, path)]
        meant = [
            f"'{fight}.{name}'" for fight, name in _enemies(block) if name_key(name) == name_key(steps[0])
        ]
        if meant and steps[0] not in keys_of(cls):
            raise InputError(f"'{steps[0]}' is in several fights. Write {listing(meant, 'or')}.")

        def settle(depth: int, what: str, names: Map) -> Map:
            steps[depth] = spelling(steps[depth], names)
            if steps[depth] not in names:
                raise InputError(unknown(what, steps[depth], names))
            return _members(names[steps[depth]])

        if len(steps) > 1 and steps[0] == PARTY:
            settle(1, "combatant", _members(block.get(PARTY)))
        if len(steps) > 1 and steps[0] == "fights":
            enemies = _members(
                settle(1, "fight", _members(block.get("fights"))).spelt_as((ENEMIES,)).get(ENEMIES)
            )
            if len(steps) > 2 and spelling(steps[2], enemies) in enemies:
                steps.insert(2, ENEMIES)
            if len(steps) > 3 and name_key(steps[2]) == ENEMIES:
                settle(3, "combatant", enemies)
        return tuple(steps)

    @model_validator(mode="after")
    def _has_clear_names(self) -> Self:
        if not 1 <= len(self.fights) <= limits.FIGHTS:
            raise InputError(
                f"a day has 1 to {limits.FIGHTS} fights, not {len(self.fights)}.", at=("fights",)
            )
        taken = set()
        for at in (*((PARTY, name) for name in self.party), *(("fights", name) for name in self.fights)):
            if "." in at[1] or not name_key(at[1]):
                raise InputError(f"the name '{at[1]}' may not hold a dot, or be empty.", at=at)
            if name_key(at[1]) in taken:
                raise InputError(f"the name '{at[1]}' is repeated in this day.", at=at)
            taken.add(name_key(at[1]))
        check_sides("play", self.play, (PARTY, ENEMIES))
        self._refuse_perfect_play()
        return self

    def _refuse_perfect_play(self) -> None:
        plays: dict[Steps, Any] = {
            ("fights", name, "play"): dict(one)["play"] for name, one in self.fights.items()
        }
        for at in (at for at, play in (plays | {("play",): self.play}).items() if is_perfect(play)):
            raise InputError(
                "perfect play is for a single fight, and not for a day. Use 'play: best'.", at=at
            )

    def blocks(self) -> Iterator[tuple[str, FightBlock]]:
        """Each fight as it would be written alone. Its names are not checked yet."""
        for name, encounter in self.fights.items():
            keys = {key: getattr(encounter, key) for key in encounter.model_fields_set - {ENEMIES, "rest"}}
            sides = {PARTY: self.party, ENEMIES: encounter.enemies}
            shared = {"sides": sides, "play": self.play, "rules": getattr(self, "rules", None)}
            yield name, self.fight.model_construct(None, **(shared | keys))

    def set_up(self, rulings: Any) -> Setup:
        rests = [
            encounter.rest.record() if encounter.rest else Rest(heal=0, points=0)
            for encounter in self.fights.values()
        ]
        setup = set_up_day(self.plan, dict(self.blocks()), rests, rulings, self._keeps_ledger)
        return replace(setup, notes=replace(setup.notes, unused=(*setup.notes.unused, *self._unused_rest())))

    def _unused_rest(self) -> Iterator[UnusedSetting]:
        name, first = next(iter(self.fights.items()))
        is_hurt = any(sheet.wounds for sheet in self.party.values())
        for key, amount in first.rest or ():
            if amount and not (key == "heal" and is_hurt):
                why = "a rest comes before its fight, and the party has lost none of this yet"
                yield UnusedSetting(("fights", name, "rest", key), why)

    def side_of(self, path: tuple[str, ...]) -> int | None:
        key = path[2] if path[0] == "fights" and path[2:] else path[0]
        return {PARTY: 0, "rest": 0, ENEMIES: 1}.get(key)

    def weighed(self) -> dict[str, int]:
        stats = {path: value for path, value in super().weighed().items() if path.startswith("rules.")}
        sheets = {
            **self.party,
            **{
                f"{fight}.{name}": sheet
                for fight, encounter in self.fights.items()
                for name, sheet in encounter.enemies.items()
            },
        }
        return stats | {
            f"{name}.{path}": value
            for name, sheet in sheets.items()
            if sheet.count
            for path, value in sheet.weighed().items()
        }

    def words(self) -> str:
        return f"a day of {counted(len(self.fights), 'fight')} for {listing(self.party)}"
