"""A character as people write one: a sheet, bases and totals, or some of each."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, cast

from pydantic import Field, PlainValidator

from tenagain.engine.fight.field import NOBODY, Seat
from tenagain.engine.house.building import Held, HouseBuilder
from tenagain.engine.house.forms import RuledEntry
from tenagain.engine.house.names import Facts, facts_of, under
from tenagain.engine.records import blank, named
from tenagain.files.errors import InputError
from tenagain.files.forms import Form
from tenagain.files.scalars import as_flag
from tenagain.files.values import Flag, Whole, between, expected, given, read_whole
from tenagain.rulesets.witcher.distributions import Handfuls
from tenagain.rulesets.witcher.numbers import AttackNumbers, OwnNumbers
from tenagain.rulesets.witcher.records import Back, Fighter, Rules, Shoots, State, Stats, Tallies, Weapon
from tenagain.rulesets.witcher.rules.stats import attack_base, update_stats
from tenagain.rulesets.witcher.sheets.armor import KEYS, ArmorSheet, StoppingPower
from tenagain.rulesets.witcher.sheets.weapons import Skill, Types, WeaponSheet, read_types
from tenagain.rulesets.witcher.steps import HouseRules
from tenagain.rulesets.witcher.tactics import PLAIN_TACTICS, Defense, Strike, Tactic, TacticsSheet

Stat = Annotated[Whole, between(1, 100)]
Rank = Annotated[Whole, between(0, 100)]
Total = Annotated[Whole, between(1, 100_000)]


def _resistance(value: Any) -> bool | int:
    return flag if isinstance(flag := as_flag(value), bool) else read_types(value)


def _shield(value: Any) -> int:
    if not isinstance(value := read_whole(as_flag(value)), int) or not 0 <= value <= 1000:
        raise InputError(expected("true, false or the shield's reliability", value))
    return value if value is True else int(value)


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
    rules: HouseRules | None = None

    def stats(self, rules: Rules) -> Stats:
        load = self.armor.total_encumbrance
        ref, dex = (max(rules["least_stat"], stat - load) for stat in (self.ref, self.dex))
        return Stats(ref=ref, dex=dex, body=self.body, intelligence=self.intelligence)

    @property
    def physique(self) -> int:
        return (self.body + self.will) // 2

    def stamina(self, rules: Rules) -> int:
        return given(self.sta, rules["sta_multiplier"] * self.physique)

    def skill(self, name: str, stat: int) -> int:
        """A base that is given sets the skill, so that wounds still act through the stat."""
        base = getattr(self, name, None)
        return int(getattr(self.skills, name) if base is None else base - stat)

    def skill_with(self, weapon: WeaponSheet, stats: Stats) -> int:
        stat = stats["dex" if weapon.shoots else "ref"]
        if self.attack is not None and weapon.skill == self.weapon.skill:
            return self.attack - stat
        return self.skill(weapon.skill.word, stat)

    def block_skill(self, stats: Stats) -> int:
        if self.block is not None:
            return self.block - stats["ref"]
        return self.skill(Skill.MELEE.word, 0) if self.weapon.shoots else self.skill_with(self.weapon, stats)

    def warnings(self, name: str) -> Iterator[str]:
        """A character sheet lists skills under the words that are bases here."""
        stats = {"dodge": "ref", "brawling": "ref", "athletics": "dex", "stealth": "dex"}
        for key, stat in (stats | {"awareness": "intelligence", "deceit": "emp"}).items():
            base = getattr(self, key)
            if base is not None and stat in self.model_fields_set and base < getattr(self, stat):
                yield f"The '{key}' of {name} is a base, yet below its stat. Did you mean 'skills.{key}'?"

    def lacks(self, tactics: TacticsSheet, fighter: Fighter) -> Iterator[tuple[str, str]]:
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

    def facts(self, fighter: Fighter, rules: Rules) -> Facts:
        fresh, stats = fighter["fresh"], fighter["stats"]
        finals = {
            "attack": attack_base(fighter, fighter["weapon"]) - self.weapon.accuracy,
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
        }
        parts = {
            "skills": facts_of(self.skills),
            "weapon": self.weapon.facts(),
            "armor": self.armor.facts(rules),
        }
        return (
            facts_of(self)
            | finals
            | {path: one for key in parts for path, one in under(key, parts[key]).items()}
        )

    def _in_hand(self, weapon: WeaponSheet, own: Held, handfuls: Handfuls, house: HouseBuilder) -> Weapon:
        held = weapon.held_by(own.title)
        row, numbers = house.add_weapon(held, weapon.facts), house.numbers(AttackNumbers, own, held)
        return weapon.record(self.skill_with(weapon, self.stats(house.rules)), handfuls, row, numbers)

    def record(
        self,
        name: str,
        title: str,
        seat: Seat,
        tactics: TacticsSheet,
        handfuls: Handfuls,
        house: HouseBuilder,
    ) -> Fighter:
        """`title` is its name in the file, which may stand for several."""
        rules, own, armor, fresh = house.rules, Held(title, self), self.armor.pieces(title), blank(State)
        stats, hp = self.stats(rules), given(self.hp, rules["hp_multiplier"] * self.physique)
        fresh["standing"], fresh["hp"], fresh["sta"] = True, hp, self.stamina(rules)
        fresh["reliability"] = self.weapon.reliability
        fresh["shield"] = rules["shield_reliability"] if self.shield is True else self.shield
        fresh["armor"] = [self.armor.stopping_power(key, rules) for key in KEYS]
        fresh["foe"] = fresh["counted_on"] = NOBODY
        fighter: Fighter = Fighter(
            row=house.add_fighter(title, own, self.weapon, armor, lambda: self.facts(fighter, rules)),
            first_use=0,
            numbers=house.numbers(OwnNumbers, own, self.weapon.held_by(title), *armor),
            state=fresh,
            tallies=blank(Tallies),
            seat=seat,
            tactics=tactics.answers(Tactic),
            weapon=self._in_hand(self.weapon, own, handfuls, house),
            fists=self._in_hand(self.fists, own, handfuls, house),
            stats=stats,
            dodge=self.skill("dodge", stats["ref"]),
            athletics=self.skill("athletics", stats["dex"]),
            block=self.block_skill(stats),
            awareness=self.skill("awareness", self.intelligence),
            stealth=stats["dex"] + self.skill("stealth", stats["dex"]),
            deceit=self.emp + self.skill("deceit", self.emp),
            stun=given(self.stun, min(self.physique, rules["most_stun"])),
            recovery=self.physique,
            most_hp=hp,
            threshold=hp // rules["threshold_divisor"] if rules["wound_threshold"] else 0,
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
        update_stats(rules, fighter)
        fighter = named(name, fighter)
        return fighter
