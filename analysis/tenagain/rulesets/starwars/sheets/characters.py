"""A character as people write one: a sheet, final numbers, or some of each. A final number wins."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from tenagain.common.errors import InputError
from tenagain.engine.fight.field import FieldSlot
from tenagain.engine.reads import reading
from tenagain.engine.records import blank, named
from tenagain.files.values import Flag, Whole, between, given
from tenagain.games.house.building import HouseBuilder
from tenagain.games.house.forms import RuledEntry
from tenagain.games.house.names import Facts, facts_of, under
from tenagain.games.house.sources import Held
from tenagain.rulesets.starwars.numbers import OwnNumbers
from tenagain.rulesets.starwars.records import Fighter, Rules, Scale, Skill, State, Tallies
from tenagain.rulesets.starwars.rulings import ArmorDexterity, DefenseAgainstShots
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
from tenagain.rulesets.starwars.steps import HouseRules
from tenagain.rulesets.starwars.tactics import PLAIN_TACTICS, TacticsSheet


def _in_fights(sheet: "CharacterSheet") -> Facts:
    """A formula may read these outside a fight too."""
    plain = {"count": 1, "group_size": 1, "concealment": 0, "cover": 0, "under_fire": 0, "modifier": 0}
    return {key: getattr(sheet, key, value) for key, value in (plain | {"surprised": False}).items()}


def trained(skill: int, numbers: OwnNumbers) -> int:
    return skill or -numbers["untrained_penalty"]


def specialised(has_specialty: bool, numbers: OwnNumbers) -> int:
    return numbers["specialty_dice"] if has_specialty else 0


class CharacterSheet(RuledEntry):
    section = "characters"
    called = "character"
    derived = ("health", "defense", "pool", "initiative", "speed", "willpower")
    unweighed: ClassVar[tuple[str, ...]] = ("tactics", "wounds")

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
    wounds: Annotated[Whole, between(0, 1000)] = 0

    weapon: WeaponSheet = Field(default_factory=lambda: BARE_HANDS)
    armor: ArmorSheet = Field(default_factory=lambda: NO_ARMOR)
    scale: Scale = Scale.INDIVIDUAL
    force_user: Flag = False
    cornered: Flag = False
    vehicle: Flag = False
    grenades: Grenades = Field(default_factory=dict)
    tactics: TacticsSheet = Field(default_factory=lambda: PLAIN_TACTICS)
    rules: HouseRules | None = None

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.deflect is not None and "force_user" in self.model_fields_set and not self.force_user:
            raise InputError("only a Force user has a deflection pool.", at=("deflect",))
        if self.wounds >= (health := given(self.health, self.stamina + self.size)):
            raise InputError(
                f"{self.wounds} wounds would fill the track: Health is {health}.", at=("wounds",)
            )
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

    @property
    def has_other_blade(self) -> bool:
        """Whether it is a Force user with a melee weapon that is not made to deflect."""
        return self.can_deflect and self.weapon.melee and not self.made_to_deflect

    def attack_pool(self, numbers: OwnNumbers) -> int:
        attribute, skill = (
            self.strength if self.weapon.melee else self.agility,
            getattr(self, self.weapon.skill.word),
        )
        return given(self.pool, attribute + trained(skill, numbers)) + specialised(self.specialty, numbers)

    def block_pool(self, numbers: OwnNumbers) -> int:
        skill = trained(self.weaponry, numbers) + specialised(self.specialty, numbers)
        return given(self.block, max(self.strength, self.agility) + skill)

    def deflect_pool(self, numbers: OwnNumbers) -> int:
        skill = trained(self.weaponry, numbers) + specialised(self.deflection_specialty, numbers)
        penalty = 0 if self.weapon.deflects else numbers["improvised_penalty"]
        return given(self.deflect, self.agility + skill - penalty)

    def brawl_pool(self, numbers: OwnNumbers) -> int:
        return self.strength + trained(self.brawl, numbers)

    @property
    def willpower_points(self) -> int:
        return given(self.willpower, self.resolve + self.composure)

    def quickness(self, rules: Rules) -> int:
        """The dexterity that Defense, initiative and Speed follow."""
        is_lowered = reading(rules["armor_dexterity"]) == ArmorDexterity.ATTRIBUTE
        return self.agility if is_lowered else self.dexterity

    def initiative_modifier(self, rules: Rules) -> int:
        return given(self.initiative, self.quickness(rules) + self.composure)

    def final_speed(self, rules: Rules, numbers: OwnNumbers) -> int:
        return given(self.speed, self.strength + self.quickness(rules) + numbers["speed_base"])

    def finals(self, rules: Rules, numbers: OwnNumbers) -> dict[str, int]:
        return {
            "pool": self.attack_pool(numbers),
            "defense": given(self.defense, min(self.quickness(rules), self.wits)),
            "health": given(self.health, self.stamina + self.size),
            "block": self.block_pool(numbers),
            "deflect": self.deflect_pool(numbers),
            "initiative": self.initiative_modifier(rules),
            "speed": self.final_speed(rules, numbers),
            "willpower": self.willpower_points,
        }

    def unused_tactics(self, name: str) -> tuple[str, ...]:
        if "tactics" not in self.model_fields_set:
            return ()
        return (f"Tactics act only in a fight, so the {name}'s change nothing.",)

    def facts(self, rules: Rules, numbers: OwnNumbers, scale: Scale) -> Facts:
        gear = under("weapon", self.weapon.facts()) | under("armor", facts_of(self.armor))
        own: Facts = {"scale": scale, "again_from": numbers["again_from"]}
        return facts_of(self) | self.finals(rules, numbers) | own | _in_fights(self) | gear

    def alone(self, name: str, house: HouseBuilder, side: int) -> Fighter:
        """Returns the only fighter of its side, outside a fight."""
        slot = blank(FieldSlot)
        slot["index"] = slot["side"] = side
        return self.record(name, name, slot, self.scale, house)

    def record(self, name: str, title: str, slot: FieldSlot, scale: Scale, house: HouseBuilder) -> Fighter:
        """`title` is its name in the file, where that stands for several."""
        rules, weapon = house.rules, self.weapon.held_by(title)
        weapons = weapon, *(kind.held for kind in (self.weapon.launches, *self.grenades) if kind)
        own, armor = Held(title, self), Held(self.armor.name or f"the armor of {title}", self.armor)
        numbers = house.numbers(OwnNumbers, own, weapon, armor)
        finals = self.finals(rules, numbers)
        # A final pool serves for a punch only if the weapon uses brawl.
        punch = given(self.pool if self.weapon.skill == Skill.BRAWL else None, self.brawl_pool(numbers))
        any_blade = (
            self.has_other_blade and reading(rules["defense_against_shots"]) == DefenseAgainstShots.ANY_BLADE
        )
        fighter = Fighter(
            row=house.add_fighter(
                (title, id(self), scale), own, weapons, [armor], lambda: self.facts(rules, numbers, scale)
            ),
            slot=slot,
            numbers=numbers,
            scale=scale,
            health=finals["health"],
            defense=finals["defense"],
            block=finals["block"],
            always_blocks=self.block is not None,
            deflect=finals["deflect"],
            defends_shots=self.made_to_deflect or any_blade,
            athletics=self.agility + trained(self.athletics, numbers) + self.armor.athletics,
            cornered=self.cornered,
            vehicle=self.vehicle,
            willpower=finals["willpower"],
            weapon=self.weapon.record(finals["pool"], own, house),
            armor=self.armor.record(),
            fists=BARE_HANDS.record(punch, own, house),
            fresh=blank(State),
            state=blank(State),
            tallies=blank(Tallies),
        )
        fighter["fresh"]["boxes"] = fighter["fresh"]["lethal_boxes"] = self.wounds
        fighter["fresh"]["standing"] = True
        return named(name, fighter)


ANYONE = CharacterSheet.model_validate(None)
