"""A character as people write one: a sheet, final numbers, or some of each. A final number wins."""

from functools import cache
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from tenagain.engine.records import blank, named
from tenagain.files.entry import Entry
from tenagain.files.errors import InputError
from tenagain.files.values import Flag, Whole, between, given
from tenagain.rulesets.starwars.records import Fighter, Scale, Skill, State, Tallies, Weapon
from tenagain.rulesets.starwars.rulings import ArmorDexterity, Rulings
from tenagain.rulesets.starwars.sheets.gear import (
    BARE_HANDS,
    NO_ARMOR,
    ArmorSheet,
    Dots,
    Grenades,
    Metres,
    Modifier,
    WeaponSheet,
)
from tenagain.rulesets.starwars.tactics import PLAIN_TACTICS, TacticsSheet

IMPROVISED_DEFLECTION = -2


@cache
def _fists(pool: int) -> Weapon:
    return BARE_HANDS.record(pool)


def trained(skill: int) -> int:
    """A skill of 0 costs a die."""
    return skill or -1


class CharacterSheet(Entry):
    section = "characters"
    called = "character"
    unweighed: ClassVar[tuple[str, ...]] = ("tactics",)

    strength: Dots = 2
    dexterity: Dots = 2
    stamina: Dots = 2
    wits: Dots = 2
    composure: Dots = 2
    resolve: Dots = 2
    size: Annotated[Whole, between(1, 100)] = 5

    brawl: Dots = 0
    weaponry: Dots = 0
    firearms: Dots = 0
    athletics: Dots = 0
    stealth: Dots = 0
    specialty: Flag = False
    deflection_specialty: Flag = False

    pool: Modifier | None = None
    defense: Dots | None = None
    health: Annotated[Whole, between(1, 1000)] | None = None
    block: Modifier | None = None
    deflect: Modifier | None = None
    initiative: Modifier | None = None
    speed: Metres | None = None
    willpower: Dots | None = None

    weapon: WeaponSheet = Field(default_factory=lambda: BARE_HANDS)
    armor: ArmorSheet = Field(default_factory=lambda: NO_ARMOR)
    scale: Scale = Scale.INDIVIDUAL
    force_user: Flag = False
    cornered: Flag = False
    grenades: Grenades = Field(default_factory=dict)
    tactics: TacticsSheet = Field(default_factory=lambda: PLAIN_TACTICS)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.deflect is not None and "force_user" in self.model_fields_set and not self.force_user:
            raise InputError("only a Force user has a deflection pool.", at=("deflect",))
        return self

    @property
    def agility(self) -> int:
        """Dexterity in armor."""
        return max(0, self.dexterity + self.armor.dexterity)

    @property
    def made_to_deflect(self) -> bool:
        """A `deflect` number stands for a Force user with the right weapon, as `block` does for a blade."""
        return self.deflect is not None or (self.force_user and self.weapon.deflects)

    @property
    def can_deflect(self) -> bool:
        return self.made_to_deflect or (self.force_user and not self.weapon.unarmed)

    def attack_pool(self) -> int:
        attribute = self.strength if self.weapon.melee else self.agility
        return given(self.pool, attribute + trained(getattr(self, self.weapon.skill.word))) + self.specialty

    def block_pool(self) -> int:
        return given(self.block, max(self.strength, self.agility) + trained(self.weaponry) + self.specialty)

    def deflect_pool(self) -> int:
        improvised = 0 if self.weapon.deflects else IMPROVISED_DEFLECTION
        return given(
            self.deflect, self.agility + trained(self.weaponry) + self.deflection_specialty + improvised
        )

    @property
    def brawl_pool(self) -> int:
        return self.strength + trained(self.brawl)

    def quickness(self, rulings: Rulings) -> int:
        """The dexterity that Defense, initiative and Speed follow."""
        return self.agility if rulings["armor_dexterity"] == ArmorDexterity.ATTRIBUTE else self.dexterity

    def unused_tactics(self, name: str) -> tuple[str, ...]:
        if "tactics" not in self.model_fields_set:
            return ()
        return (f"Tactics act only in a fight, so the {name}'s change nothing.",)

    def fists(self) -> Weapon:
        """A final pool serves for a punch only if the weapon uses brawl."""
        return _fists(given(self.pool if self.weapon.skill == Skill.BRAWL else None, self.brawl_pool))

    def record(self, name: str, rulings: Rulings) -> Fighter:
        fighter = Fighter(
            scale=self.scale,
            health=given(self.health, self.stamina + self.size),
            defense=given(self.defense, min(self.quickness(rulings), self.wits)),
            block=self.block_pool(),
            always_blocks=self.block is not None,
            deflect=self.deflect_pool(),
            defends_shots=self.made_to_deflect,
            athletics=self.agility + trained(self.athletics) + self.armor.athletics,
            cornered=self.cornered,
            weapon=self.weapon.record(self.attack_pool()),
            armor=self.armor.record(),
            fists=self.fists(),
            fresh=blank(State),
            state=blank(State),
            tallies=blank(Tallies),
        )
        return named(name, fighter)
