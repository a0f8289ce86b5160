"""A character as people write one: a sheet, bases and totals, or some of each."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, cast

from pydantic import Field, PlainValidator

from tenagain.engine.fight.field import NOBODY, Seat
from tenagain.engine.records import blank, named
from tenagain.files.entry import Entry
from tenagain.files.errors import InputError
from tenagain.files.forms import Form
from tenagain.files.scalars import as_flag
from tenagain.files.values import Flag, Whole, between, expected, given, read_whole
from tenagain.rulesets.witcher.distributions import Handfuls
from tenagain.rulesets.witcher.records import Back, Fighter, Shoots, State, Stats, Tallies
from tenagain.rulesets.witcher.rules.stats import update_stats
from tenagain.rulesets.witcher.rulings import Rulings
from tenagain.rulesets.witcher.sheets.armor import KEYS, ArmorSheet, StoppingPower
from tenagain.rulesets.witcher.sheets.weapons import Skill, Types, WeaponSheet, read_types
from tenagain.rulesets.witcher.tactics import PLAIN_TACTICS, Defense, Strike, Tactic, TacticsSheet

SHIELD_RELIABILITY = 10
Stat = Annotated[Whole, between(1, 100)]
Rank = Annotated[Whole, between(0, 100)]
Total = Annotated[Whole, between(1, 100_000)]


def _resistance(value: Any) -> bool | int:
    return flag if isinstance(flag := as_flag(value), bool) else read_types(value)


def _shield(value: Any) -> int:
    if not isinstance(value := read_whole(as_flag(value)), int) or not 0 <= value <= 1000:
        raise InputError(expected("true, false or the shield's reliability", value))
    return SHIELD_RELIABILITY if value is True else int(value)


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


class CharacterSheet(Entry):
    section = "characters"
    called = "character"
    unweighed: ClassVar[tuple[str, ...]] = ("tactics", "fists", "cover")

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

    weapon: WeaponSheet = Field(cast(Any, None), validate_default=True)
    fists: WeaponSheet = Field(cast(Any, None), validate_default=True)
    armor: ArmorSheet = Field(cast(Any, None), validate_default=True)
    shield: Annotated[int, PlainValidator(_shield)] = 0
    cover: StoppingPower = 0
    resistant: Annotated[bool | int | None, PlainValidator(_resistance)] = None
    susceptible: Types = 0
    monster: Flag = False
    npc: Flag = False
    tactics: TacticsSheet = Field(default_factory=lambda: PLAIN_TACTICS)

    @property
    def stats(self) -> Stats:
        load = self.armor.total_encumbrance
        ref, dex = max(1, self.ref - load), max(1, self.dex - load)
        return Stats(ref=ref, dex=dex, body=self.body, intelligence=self.intelligence)

    @property
    def physique(self) -> int:
        return (self.body + self.will) // 2

    @property
    def stamina(self) -> int:
        return given(self.sta, 5 * self.physique)

    def skill(self, name: str, stat: int) -> int:
        """A base that is given sets the skill, so that wounds still act through the stat."""
        base = getattr(self, name, None)
        return int(getattr(self.skills, name) if base is None else base - stat)

    def skill_with(self, weapon: WeaponSheet) -> int:
        stat = self.stats["dex" if weapon.shoots else "ref"]
        if self.attack is not None and weapon.skill == self.weapon.skill:
            return self.attack - stat
        return self.skill(weapon.skill.word, stat)

    def block_skill(self) -> int:
        if self.block is not None:
            return self.block - self.stats["ref"]
        return self.skill(Skill.MELEE.word, 0) if self.weapon.shoots else self.skill_with(self.weapon)

    def warnings(self, name: str) -> Iterator[str]:
        """A character sheet lists skills under the words that are bases here."""
        stats = {"dodge": "ref", "brawling": "ref", "athletics": "dex", "stealth": "dex"}
        for key, stat in (stats | {"awareness": "intelligence", "deceit": "emp"}).items():
            base = getattr(self, key)
            if base is not None and stat in self.model_fields_set and base < getattr(self, stat):
                yield f"The '{key}' of {name} is a base, yet below its stat. Did you mean 'skills.{key}'?"

    def lacks(self, tactics: TacticsSheet) -> Iterator[tuple[str, str]]:
        """Each of these tactics that the character cannot use, and why."""
        weapon = self.weapon
        if (
            weapon.shoots == Shoots.CROSSBOW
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
        if tactics.extra_action and self.stamina - 3 < max(1, tactics.stamina_reserve):
            yield (
                "extra_action",
                f"{self.stamina} STA cannot pay 3 and keep {max(1, tactics.stamina_reserve)}",
            )
        guard = tactics.defense == Defense.PARRY or (tactics.defense == Defense.BLOCK and not self.shield)
        if guard and weapon.shoots:
            yield "defense", f"{weapon.title} cannot {tactics.defense.word}"

    def record(
        self, name: str, seat: Seat, tactics: TacticsSheet, handfuls: Handfuls, rulings: Rulings
    ) -> Fighter:
        stats, hp, fresh = self.stats, given(self.hp, 5 * self.physique), blank(State)
        fresh["standing"], fresh["hp"], fresh["sta"] = True, hp, self.stamina
        fresh["reliability"], fresh["shield"] = self.weapon.reliability, self.shield
        fresh["armor"] = [*map(self.armor.stopping_power, KEYS)]
        fresh["foe"] = fresh["counted_on"] = NOBODY
        fighter = Fighter(
            state=fresh,
            tallies=blank(Tallies),
            seat=seat,
            tactics=tactics.answers(Tactic),
            weapon=self.weapon.record(self.skill_with(self.weapon), handfuls),
            fists=self.fists.record(self.skill_with(self.fists), handfuls),
            stats=stats,
            dodge=self.skill("dodge", stats["ref"]),
            athletics=self.skill("athletics", stats["dex"]),
            block=self.block_skill(),
            awareness=self.skill("awareness", self.intelligence),
            stealth=stats["dex"] + self.skill("stealth", stats["dex"]),
            deceit=self.emp + self.skill("deceit", self.emp),
            stun=given(self.stun, min(self.physique, 10)),
            recovery=self.physique,
            threshold=hp // 5 if rulings["wound_threshold"] else 0,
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
        return named(name, fighter)
