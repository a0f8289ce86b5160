"""A character as people write one: a sheet, bases and totals, or some of each."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, ClassVar, Self, cast

from pydantic import BeforeValidator, Field, PlainValidator

from tenagain.common.errors import InputError
from tenagain.common.names import name_key, unknown
from tenagain.common.values import expected
from tenagain.dice.sets import set_of, union
from tenagain.engine.fight.field import NOBODY, FieldSlot
from tenagain.engine.reads import reading
from tenagain.engine.records import blank, named
from tenagain.files.forms import Entries, Form
from tenagain.files.scalars import as_flag
from tenagain.files.tree import Map
from tenagain.files.values import Flag, Whole, as_list, between, given, read_whole
from tenagain.games.house.building import HouseBuilder
from tenagain.games.house.forms import RuledEntry
from tenagain.games.house.names import Facts, Words, facts_of, under
from tenagain.games.house.sources import Held
from tenagain.rulesets.witcher.distributions import TableCache
from tenagain.rulesets.witcher.numbers import BY_THE_BOOK, AttackNumbers, OwnNumbers
from tenagain.rulesets.witcher.records import Back, Fighter, Shoots, State, Stats, Tallies, Weapon
from tenagain.rulesets.witcher.rules.armor import layered
from tenagain.rulesets.witcher.rules.stats import damage_bonus, update_stats
from tenagain.rulesets.witcher.sheets.armor import KEYS, ArmorSheet, StoppingPower
from tenagain.rulesets.witcher.sheets.book_columns import CHARACTERS
from tenagain.rulesets.witcher.sheets.weapons import DamageType, Skill, Types, WeaponSheet, read_types
from tenagain.rulesets.witcher.steps import HouseRules
from tenagain.rulesets.witcher.tactics import PLAIN_TACTICS, Defense, Strike, TacticsSheet

Stat = Annotated[Whole, between(1, 100)]
Rank = Annotated[Whole, between(0, 100)]
Total = Annotated[Whole, between(1, 100_000)]


def _resistance(value: Any) -> bool | int:
    return flag if isinstance(flag := as_flag(value), bool) else read_types(value)


def _shield(value: Any) -> int:
    if not isinstance(value := read_whole(as_flag(value)), int) or not 0 <= value <= 1000:
        raise InputError(expected("true, false or the shield's reliability", value))
    return value if value is True else int(value)


def _as_second(weapon: Weapon) -> Weapon:
    weapon["is_second"] = True
    return weapon


def _resisted(fighter: Fighter) -> int:
    """Returns the set of types that the fighter resists without armor, from a weapon that is not silver."""
    if fighter["resists_all"]:
        return set_of(DamageType)
    by_nature = set_of({*DamageType} - {DamageType.FIRE}) if fighter["resists_all_but_silver"] else 0
    return union(by_nature, fighter["resists"])


class Skills(Form):
    noun = "skill"

    swordsmanship: Rank = 0
    small_blades: Rank = 0
    staff_spear: Rank = 0
    melee: Rank = 0
    brawling: Rank = 0
    archery: Rank = 0
    crossbow: Rank = 0
    dodge: Rank = 0
    athletics: Rank = 0
    stealth: Rank = 0
    awareness: Rank = 0
    deceit: Rank = 0


class CharacterSheet(RuledEntry):
    section = "characters"
    called = "character"
    derived = ("hp", "sta", "stun", "attack", "dodge", "block")
    book_columns = CHARACTERS
    unweighed: ClassVar[tuple[str, ...]] = ("tactics", "fists", "cover", "wounds")

    ref: Stat = 5
    dex: Stat = 5
    body: Stat = 5
    will: Stat = 5
    intelligence: Stat = Field(5, alias="int")
    emp: Stat = 5
    spd: Stat = 5
    skills: Skills = Field(cast(Any, None), validate_default=True)

    attack: Rank | None = None
    dodge: Rank | None = None
    block: Rank | None = None
    brawling: Rank | None = None
    athletics: Rank | None = None
    stealth: Rank | None = None
    awareness: Rank | None = None
    deceit: Rank | None = None
    hp: Total | None = None
    sta: Total | None = None
    stun: Rank | None = None
    wounds: Annotated[Whole, between(0, 100_000)] = 0

    weapon: WeaponSheet = Field(cast(Any, None), validate_default=True)
    weapons: Annotated[tuple[WeaponSheet, ...], BeforeValidator(as_list)] = ()
    fists: WeaponSheet = Field(cast(Any, None), validate_default=True)
    armor: ArmorSheet = Field(cast(Any, None), validate_default=True)
    shield: Annotated[int, PlainValidator(_shield)] = 0
    natural_armor: StoppingPower = 0
    regeneration: StoppingPower = 0
    cover: StoppingPower = 0
    resistant: Annotated[bool | int | None, PlainValidator(_resistance)] = None
    susceptible: Types = 0
    monster: Flag = False
    npc: Flag = False
    tactics: TacticsSheet = Field(default_factory=lambda: PLAIN_TACTICS)
    rules: HouseRules | None = None

    @classmethod
    def spelt_out(cls, value: Any, catalog: Entries) -> Map:
        """The first of `weapons` is in hand, unless a `weapon` is written beside them."""
        fields, own = (
            super().spelt_out(value, catalog),
            value.spelt_as(("weapon", "weapons")) if isinstance(value, Map) else Map(),
        )
        if isinstance(listed := as_list(own.get("weapons")), list) and listed and "weapon" not in own:
            fields = fields.overlaid()
            fields.put("weapon", listed[0], own.places["weapons"])
        return fields

    def armed(self, tactics: TacticsSheet) -> Self:
        """Returns the sheet with the weapon in hand that the tactics name."""
        if not tactics.weapon:
            return self
        weapons = self.weapons if self.weapon in self.weapons else (*self.weapons, self.weapon)
        return self.model_copy(update={"weapon": self.carried(tactics.weapon, "weapon"), "weapons": weapons})

    def carried(self, name: str, tactic: str) -> WeaponSheet:
        """Finds a weapon by its name, or its number in `weapons`.

        A monster's may leave out the monster's own name.
        """
        every = [*(self.weapons or [self.weapon]), self.weapon, self.fists]
        if name.isdigit() and 1 <= int(name) <= len(every) - 2:
            return every[int(name) - 1]
        exact = [one for one in every if name_key(one.name) == name_key(name)]
        for weapon in exact or [one for one in every if name_key(one.name).endswith(name_key(name))]:
            return weapon
        cause = unknown(
            "weapon", name, (one.name or str(number) for number, one in enumerate(every[:-2] + every[-1:], 1))
        )
        raise InputError(f"{cause} It must be among the character's 'weapons'.", at=("tactics", tactic))

    def stats(self, numbers: OwnNumbers) -> Stats:
        load = self.armor.total_encumbrance
        ref, dex = (max(numbers["least_stat"], stat - load) for stat in (self.ref, self.dex))
        return Stats(ref=ref, dex=dex, body=self.body, intelligence=self.intelligence, spd=self.spd)

    @property
    def physique(self) -> int:
        return (self.body + self.will) // 2

    def stamina(self, numbers: OwnNumbers) -> int:
        return given(self.sta, numbers["sta_multiplier"] * self.physique)

    def skill(self, name: str, stat: int) -> int:
        """A base that is given sets the skill, so that wounds still act through the stat."""
        base = getattr(self, name, None)
        return int(getattr(self.skills, name) if base is None else base - stat)

    def skill_with(self, weapon: WeaponSheet, stats: Stats) -> int:
        stat = stats["dex" if weapon.shoots else "ref"]
        if self.attack is not None and (
            weapon.skill == self.weapon.skill or any(weapon is one for one in self.weapons)
        ):
            return self.attack - stat
        return self.skill(weapon.skill.word, stat)

    def block_skill(self, stats: Stats) -> int:
        if self.block is not None:
            return self.block - stats["ref"]
        return self.skill(Skill.MELEE.word, 0) if self.weapon.shoots else self.skill_with(self.weapon, stats)

    def warnings(self, name: str) -> Iterator[str]:
        yield from self.armor.warnings(name)
        bonus = damage_bonus(BY_THE_BOOK, self.body)
        if (
            self.monster
            and bonus
            and not self.weapon.shoots
            and "body_bonus" not in self.weapon.model_fields_set
        ):
            yield (
                f"The monster {name} adds {bonus:+} for its body to {self.weapon.title}. A monster's printed "
                "damage is final: give the weapon 'body_bonus: false', or 'true' to keep this."
            )
        # A character sheet lists skills under the words that are bases here.
        stats = {"dodge": "ref", "brawling": "ref", "athletics": "dex", "stealth": "dex"}
        for key, stat in (stats | {"awareness": "intelligence", "deceit": "emp"}).items():
            base = getattr(self, key)
            if base is not None and stat in self.model_fields_set and base < getattr(self, stat):
                yield f"The '{key}' of {name} is a base, yet below its stat. Did you mean 'skills.{key}'?"

    def impossible_tactics(self, tactics: TacticsSheet, fighter: Fighter) -> Iterator[tuple[str, str]]:
        """Each of these tactics that the character cannot use, and why."""
        weapon = self.weapon
        if (
            weapon.shoots == Shoots.CROSSBOW
            and not weapon.rate_of_fire
            and "strike" in tactics.model_fields_set
            and tactics.strike != Strike.SINGLE
        ):
            yield (
                "strike",
                f"a crossbow makes only single shots, so {weapon.title} has no {tactics.strike.word} strike",
            )
        if tactics.feint and weapon.shoots:
            yield "feint", f"a feint takes a melee weapon, not {weapon.title}"
        if tactics.feint and tactics.strike in (Strike.STRONG, Strike.SINGLE):
            yield "feint", "a feint takes the place of a fast strike's first blow"
        if tactics.flank and weapon.shoots:
            yield "flank", f"getting behind a target takes a melee weapon, not {weapon.title}"
        if tactics.aim_turns and not weapon.shoots:
            yield "aim_turns", f"only a shot can be aimed for turns, and {weapon.title} makes none"
        if tactics.aim_turns > (most := fighter["weapon"]["numbers"]["most_aim"]):
            yield (
                "aim_turns",
                f"{tactics.aim_turns} is past the limit of {most}, which the rule 'most_aim' sets",
            )
        sta, cost, kept = (
            fighter["fresh"]["sta"],
            fighter["numbers"]["extra_action_cost"],
            max(1, tactics.stamina_reserve),
        )
        if tactics.extra_action and sta - cost < kept:
            yield "extra_action", f"{sta} STA cannot pay {cost} and keep {kept}"
        guard = tactics.defense == Defense.PARRY or (tactics.defense == Defense.BLOCK and not self.shield)
        if guard and weapon.shoots:
            yield "defense", f"{weapon.title} cannot {tactics.defense.word}"

    def facts(self, fighter: Fighter) -> Facts:
        fresh, stats = fighter["fresh"], fighter["stats"]
        finals = {
            "attack": (stats["dex"] if self.weapon.shoots else stats["ref"]) + fighter["weapon"]["skill"],
            "dodge": stats["ref"] + fighter["dodge"],
            "block": stats["ref"] + fighter["block"],
            "brawling": stats["ref"] + self.skill("brawling", stats["ref"]),
            "athletics": stats["dex"] + fighter["athletics"],
            "awareness": stats["intelligence"] + fighter["awareness"],
            **{
                key: cast(Any, fighter)[key] for key in ("stealth", "deceit", "stun", "threshold", "modifier")
            },
            **{key: cast(Any, fresh)[key] for key in ("sta", "shield", "damage_bonus")},
            "hp": fighter["most_hp"],
            "count": getattr(self, "count", 1),
            "susceptible": Words(DamageType, self.susceptible),
            "resists": Words(DamageType, _resisted(fighter)),
        }
        parts = {
            "skills": facts_of(self.skills)
            | {key: fighter[key] for key in ("dodge", "athletics", "awareness")}
            | {self.weapon.skill.word: fighter["weapon"]["skill"]},
            "weapon": self.weapon.facts(),
            "armor": self.armor.facts(fighter["numbers"]),
        }
        return (
            facts_of(self)
            | finals
            | {path: one for key in parts for path, one in under(key, parts[key]).items()}
        )

    def _in_hand(
        self, weapon: WeaponSheet, own: Held, stats: Stats, table_cache: TableCache, house: HouseBuilder
    ) -> Weapon:
        held = weapon.held_by(own.title)
        row, numbers = house.add_weapon(held, weapon.facts), house.numbers(AttackNumbers, own, held)
        return weapon.record(self.skill_with(weapon, stats), table_cache, row, numbers)

    def record(
        self,
        name: str,
        title: str,
        slot: FieldSlot,
        tactics: TacticsSheet,
        table_cache: TableCache,
        house: HouseBuilder,
    ) -> Fighter:
        """`title` is its name in the file, which may stand for several."""
        rules, own, armor, fresh = house.rules, Held(title, self), self.armor.pieces(title), blank(State)
        numbers = house.numbers(OwnNumbers, own, self.weapon.held_by(title), *armor)
        stats, hp = self.stats(numbers), given(self.hp, numbers["hp_multiplier"] * self.physique)
        if self.wounds >= hp:
            raise InputError(
                f"{self.wounds} wounds would leave {title} no HP: the sheet has {hp}.", at=("wounds",)
            )
        fresh["standing"], fresh["hp"], fresh["sta"] = True, hp - self.wounds, self.stamina(numbers)
        fresh["reliability"] = self.weapon.reliability
        fresh["shield"] = rules["shield_reliability"] if self.shield is True else self.shield
        layers = [self.armor.layers_at(key, numbers) for key in KEYS]
        fresh["armor"] = [layered(numbers, one, 0) for one in layers]
        second = (
            self.carried(tactics.second_weapon, "second_weapon") if tactics.second_weapon else self.weapon
        )
        if second != self.weapon:
            fresh["second_reliability"] = second.reliability
        fresh["foe"] = fresh["counted_on"] = NOBODY
        fighter = Fighter(
            row=0,
            numbers=numbers,
            check_table=table_cache.check_table(numbers),
            state=fresh,
            tallies=blank(Tallies),
            slot=slot,
            tactics=tactics.answers(),
            weapon=self._in_hand(self.weapon, own, stats, table_cache, house),
            fists=self._in_hand(self.fists, own, stats, table_cache, house),
            second=_as_second(self._in_hand(second, own, stats, table_cache, house))
            if fresh["second_reliability"]
            else blank(Weapon),
            natural_armor=self.natural_armor,
            regeneration=self.regeneration,
            layers=layers,
            stats=stats,
            dodge=self.skill("dodge", stats["ref"]),
            athletics=self.skill("athletics", stats["dex"]),
            block=self.block_skill(stats),
            awareness=self.skill("awareness", self.intelligence),
            stealth=stats["dex"] + self.skill("stealth", stats["dex"]),
            deceit=self.emp + self.skill("deceit", self.emp),
            stun=given(self.stun, min(self.physique, numbers["most_stun"])),
            recovery=self.physique,
            most_hp=hp,
            most_sta=fresh["sta"],
            threshold=hp // numbers["threshold_divisor"] if reading(rules["wound_threshold"]) else 0,
            monster=self.monster,
            resists_all=self.resistant is True,
            resists_all_but_silver=self.monster and self.resistant is not False,
            resists=0 if isinstance(self.resistant, bool) else self.resistant or 0,
            susceptible=self.susceptible,
            armor_resists=[*map(self.armor.resisted, KEYS)],
            cover=self.cover,
            narrow_sight=self.armor.blinkered,
            back=Back.OPEN,
            npc=self.npc,
            modifier=0,
            fresh=fresh,
        )
        update_stats(fighter)
        facts = partial(self.facts, fighter)
        weapons = [weapon.held_by(title) for weapon in (self.weapon, *self.weapons, self.fists)]
        fighter["row"] = house.add_fighter((title, id(self)), own, weapons, armor, facts)
        return named(name, fighter)
