"""Weapons as people write them: a name, `2d6+2`, or fields."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import PlainValidator, model_validator

from tenagain.common.errors import InputError
from tenagain.common.values import Choice, expected
from tenagain.dice.notation import MOST_FLAT, Handful, Notation, looks_like_notation, read_notation
from tenagain.dice.sets import is_in, set_of
from tenagain.engine.records import named
from tenagain.files.forms import Entries
from tenagain.files.scalars import split_list
from tenagain.files.tree import Map, from_python
from tenagain.files.values import Amount, Flag, Whole, between, is_none
from tenagain.games.house.forms import RuledEntry
from tenagain.games.house.names import Facts, Words, facts_of
from tenagain.games.house.sources import Held
from tenagain.rulesets.witcher.distributions import TableCache
from tenagain.rulesets.witcher.numbers import MOST_BLOWS, AttackNumbers
from tenagain.rulesets.witcher.records import Piercing, Shoots, Weapon
from tenagain.rulesets.witcher.sheets.book_columns import WEAPONS
from tenagain.rulesets.witcher.steps import HouseRules


class Skill(Choice):
    SWORDSMANSHIP, SMALL_BLADES, STAFF_SPEAR, MELEE, BRAWLING, ARCHERY, CROSSBOW, ATHLETICS = range(8)


class DamageType(Choice):
    SLASHING, PIERCING, BLUDGEONING, FIRE, ELEMENTAL = range(5)


def read_types(value: Any) -> int:
    """The set of those that are named."""
    words = split_list(value) if isinstance(value, str) else value if isinstance(value, list) else [value]
    return set_of(map(DamageType.read, words))


def _read_chance(value: Any) -> float:
    if not 0 <= (chance := Amount.read(value).value) <= 1:
        raise InputError(expected("a chance from 0% to 100%, such as 25%", value))
    return chance


Chance = Annotated[float, PlainValidator(_read_chance)]
Types = Annotated[int, PlainValidator(read_types)]
DamageDice = Annotated[Notation, PlainValidator(read_notation)]
Modifier = Annotated[Whole, between(-100, 100)]
_SHOOTS = {Skill.ARCHERY: Shoots.BOW, Skill.CROSSBOW: Shoots.CROSSBOW, Skill.ATHLETICS: Shoots.THROWN}


class WeaponSheet(RuledEntry):
    section = "weapons"
    called = "weapon"
    book_columns = WEAPONS
    unweighed = ("rate_of_fire", "range")
    assumed: ClassVar[dict[str, str]] = {
        "skill": "count as melee, and use swordsmanship. Add a '{}' column, such as archery for a bow."
    }

    damage: DamageDice
    bonus: Annotated[Whole, between(-MOST_FLAT, MOST_FLAT)] = 0
    silver: DamageDice | None = None
    accuracy: Modifier = 0
    reliability: Annotated[Whole, between(1, 1000)] = 10
    skill: Skill = Skill.SWORDSMANSHIP
    types: Types = read_types("slashing")
    armor_piercing: Flag = False
    improved_armor_piercing: Flag = False
    unarmed: Flag = False
    lethal: Flag = True
    body_bonus: Flag = True
    rate_of_fire: Annotated[Whole, between(1, MOST_BLOWS)] | None = None
    range: Annotated[Whole, between(1, 100_000)] | None = None
    bleed: Chance = 0.0
    poison: Chance = 0.0
    stun: Modifier | None = None
    balanced: Flag = False
    ablating: Flag = False
    rules: HouseRules | None = None

    @classmethod
    def spelt_out(cls, value: Any, catalog: Entries) -> Map:
        if looks_like_notation(value) and not (isinstance(value, str) and catalog.has(cls, value)):
            read_notation(value)
            return from_python({"damage": value})  # type: ignore[no-any-return]
        return super().spelt_out("punch" if is_none(value) else value, catalog)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.unarmed and self.shoots:
            raise InputError("an unarmed attack does not shoot.", at=("unarmed",))
        _ = self.handfuls  # refuses too many dice
        return self

    @property
    def shoots(self) -> Shoots:
        return _SHOOTS.get(self.skill, Shoots.NO)

    @property
    def title(self) -> str:
        return self.name or f"a {self.damage} weapon"

    @property
    def against_monsters(self) -> Notation:
        return self.damage + (self.silver or Notation())

    @property
    def handfuls(self) -> tuple[Handful, Handful]:
        return self.damage.dice, self.against_monsters.dice

    def facts(self) -> Facts:
        types: Facts = {kind.word: is_in(kind, self.types) for kind in DamageType}
        types |= {"types": Words(DamageType, self.types)}
        optional = {key: getattr(self, key) or 0 for key in ("rate_of_fire", "range", "stun")}
        return (
            facts_of(self) | types | optional | {"silver": self.silver is not None, "melee": not self.shoots}
        )

    def held_by(self, holder: str) -> Held:
        return Held(self.name or f"the weapon of {holder}", self)

    def record(self, skill: int, table_cache: TableCache, row: int, numbers: AttackNumbers) -> Weapon:
        piercing = Piercing.IMPROVED if self.improved_armor_piercing else Piercing(self.armor_piercing)
        weapon = Weapon(
            skill=skill,
            accuracy=self.accuracy,
            table=table_cache.table(self.damage.dice),
            flat=self.damage.flat + self.bonus,
            monster_table=table_cache.table(self.against_monsters.dice),
            monster_flat=self.against_monsters.flat + self.bonus,
            silver=self.silver is not None,
            types=self.types,
            piercing=piercing,
            shoots=self.shoots,
            unarmed=self.unarmed,
            lethal=self.lethal,
            body_bonus=self.body_bonus and not self.shoots,
            fire=is_in(DamageType.FIRE, self.types),
            rate_of_fire=self.rate_of_fire or 0,
            range=self.range or 0,
            stuns=self.stun is not None,
            stun_modifier=self.stun or 0,
            bleed_table=table_cache.table(self.bleed),
            poison_table=table_cache.table(self.poison),
            balanced=self.balanced,
            ablating=self.ablating,
            is_second=False,
            row=row,
            numbers=numbers,
        )
        return named(self.title, weapon)
