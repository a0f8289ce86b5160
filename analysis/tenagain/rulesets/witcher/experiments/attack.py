"""One turn's whole chain of blows, against a fresh target."""

from collections.abc import Iterator
from typing import Annotated, Any, TypedDict, cast

from pydantic import Field

from tenagain.common.errors import InputError, inside
from tenagain.dice.rule import Dice, rule
from tenagain.engine.fight.field import NOBODY, FieldSlot, field_of, is_standing, muster
from tenagain.engine.house.triggers import note_full_numbers
from tenagain.engine.notes import Notes, UnusedSetting
from tenagain.engine.records import blank
from tenagain.engine.setup import Setup, Trial, chance, mean, metrics_of
from tenagain.files.values import Flag, Text, Whole, between
from tenagain.games.ruleset import Currency
from tenagain.games.rulings import Readings, rulings_of
from tenagain.rulesets.witcher.experiments.base import RuledExperiment
from tenagain.rulesets.witcher.records import Battle, Fighter, Rules, Shoots
from tenagain.rulesets.witcher.rules.ground import is_in_reach
from tenagain.rulesets.witcher.rules.house import CALLBACKS
from tenagain.rulesets.witcher.rules.strikes import take_actions
from tenagain.rulesets.witcher.rulings import Rulings
from tenagain.rulesets.witcher.sheets import unused
from tenagain.rulesets.witcher.sheets.characters import CharacterSheet
from tenagain.rulesets.witcher.sheets.weapons import Modifier, WeaponSheet
from tenagain.rulesets.witcher.tactics import PLAIN_TACTICS, Aim, Defense, SecondAim, Strike

FLAT_DAMAGE = Currency(
    "attacker.weapon",
    "bonus",
    "points of flat damage",
    ("damage", "skill", "types", "unarmed", "lethal", "body_bonus", "rate_of_fire", "range"),
    on_top_of="damage",
    least=-100,
)
_ARMS = ("weapon", "second_weapon", "second_aim")
"""The attacker's own tactics count for these, unless the block gives them."""
_CHOICES = ("strike", "aim", "feint", "extra_action", *_ARMS)
_DEFENDS_WITH = {
    Defense.DODGE: ("ref", "dodge"),
    Defense.REPOSITION: ("dex", "athletics"),
    Defense.BLOCK: ("ref", "block"),
    Defense.PARRY: ("ref", "block"),
}


class Scene(TypedDict):
    ambush: bool
    battle: Battle


class Outcome(TypedDict):
    hit: Annotated[bool, chance("chance of a hit")]
    critical: Annotated[bool, chance("chance of a critical")]
    damage: Annotated[int, mean("mean damage", least=0)]
    effective_damage: Annotated[int, mean("mean damage short of overkill", least=0)]
    down: Annotated[bool, chance("chance that the target goes down")]
    stunned: Annotated[bool, chance("chance that the target is left stunned")]
    bleeding: Annotated[bool, chance("chance that the target is left standing and bleeding")]
    poisoned: Annotated[bool, chance("chance that the target is left standing and poisoned")]


@rule
def one_turn(dice: Dice, scene: Scene, outcome: Outcome) -> None:
    battle = scene["battle"]
    attacker, target = battle["fighters"][0], battle["fighters"][1]
    muster(battle)
    note_full_numbers(dice, battle, CALLBACKS)
    battle["rules"]["house"]["turn"]["acting"] = 1
    take_actions(dice, battle, attacker, True, bool(scene["ambush"]))
    outcome["hit"] = attacker["tallies"]["hits"] > 0
    outcome["critical"] = attacker["tallies"]["criticals"] > 0
    outcome["damage"] = target["tallies"]["damage_taken"]
    outcome["effective_damage"] = min(outcome["damage"], target["fresh"]["hp"])
    outcome["down"] = target["state"]["down"]
    outcome["stunned"] = target["state"]["stunned"] and is_standing(target)
    outcome["bleeding"] = target["state"]["injuries"]["bleed"] > 0 and is_standing(target)
    outcome["poisoned"] = target["state"]["injuries"]["poison"] > 0 and is_standing(target)


Metres = Annotated[Whole, between(0, 100_000)]


def battle_of(sides: list[str], fighters: list[Fighter], max_rounds: int, rules: Rules) -> Battle:
    battle = blank(Battle)
    battle["field"], battle["fighters"] = field_of(sides, fighters, max_rounds), fighters
    battle["ambushers"], battle["rules"] = NOBODY, rules
    battle["field"]["initiative_again"] = True
    return battle


class AttackExperiment(RuledExperiment):
    unweighed = ("distance",)
    reads = tuple(rulings_of(Rulings))
    currency = FLAT_DAMAGE

    opposing = ("target", "defense")

    attacker: CharacterSheet
    target: CharacterSheet = Field(cast(Any, None), validate_default=True)
    strike: Strike = Strike.FAST
    aim: Aim = Aim.NONE
    defense: Defense = Defense.DODGE
    behind: Flag = False
    ambush: Flag = False
    feint: Flag = False
    extra_action: Flag = False
    modifier: Modifier = 0
    distance: Metres = 0
    weapon: Text = ""
    second_weapon: Text = ""
    second_aim: SecondAim = SecondAim.SAME

    def set_up(self, rulings: Readings) -> Setup:
        own = {key: getattr(self.attacker.tactics, key) for key in _ARMS}
        chosen = {key: getattr(self, key) for key in self.model_fields_set & {*_CHOICES}}
        offence = PLAIN_TACTICS.model_copy(update=own | chosen | {"flank": self.behind})
        defence = PLAIN_TACTICS.model_copy(update={"defense": self.defense})
        house, attacker, fighters = self.house(rulings), self.attacker.armed(offence), list[Fighter]()
        for name, sheet, tactics in (("attacker", attacker, offence), ("target", self.target, defence)):
            slot = blank(FieldSlot)
            slot["index"] = slot["side"] = len(fighters)
            with inside((name,)):
                fighters.append(sheet.record(name, name, slot, tactics, house.table_cache, house))
        fighters[0]["modifier"] = self.modifier
        battle = battle_of(["attacker", "target"], fighters, 1, house.rules)
        battle["one_turn"], battle["distance"] = True, self.distance
        lacks = (
            *attacker.impossible_tactics(offence, fighters[0]),
            *self.target.impossible_tactics(defence, fighters[1]),
        )
        for key, lack in (*lacks, *self._lacks(attacker.weapon, battle)):
            if key != "flank":  # a shot too may come from behind
                raise InputError(f"{lack}.", at=(key,))
        weapons = fighters[0]["weapon"], fighters[0]["second"]
        unasked = [
            name
            for name, key in (("bleeding", "bleed_table"), ("poisoned", "poison_table"))
            if all(cast(Any, one)[key] <= 0 for one in weapons)
        ]
        doubts = [*attacker.warnings("the attacker"), *self.target.warnings("the target")]
        if self.behind and self.target.armor.blinkered:
            doubts.append(
                "'narrows_sight' changes nothing here: it only lets flankers past an ally, in a fight."
            )
        setup = Setup(
            Trial(one_turn, Scene, Outcome),
            Scene(ambush=self.ambush, battle=battle),
            house.table_cache.tables(),
            tuple(metric for metric in metrics_of(Outcome) if metric.name not in unasked),
            distribution="damage",
            effort=4,
            notes=Notes(
                warnings=(
                    *self._warnings(rulings),
                    *unused.of_the_strikes("The attacker", offence, fighters[0], house.rules),
                ),
                warnings_if_everywhere=frozenset(doubts),
                unused=tuple(self._unused(attacker)),
            ),
        )
        return house.finish(setup, fighters)

    def _unused(self, armed: CharacterSheet) -> Iterator[UnusedSetting]:
        attacker, target = (armed, ("attacker",)), (self.target, ("target",))
        yield from unused.stat_beside(*attacker, "dex" if armed.weapon.shoots else "ref", "attack")
        yield from unused.overridden(*attacker, 0)
        yield from unused.in_attacking(*attacker, self.distance)
        if self.target.regeneration:
            yield UnusedSetting(("target", "regeneration"), "that counts only in a fight")
        if self.target.armor.narrows_sight and not self.behind:
            yield UnusedSetting(("target", "armor", "narrows_sight"), "that counts only in a fight")
        if self.defense in _DEFENDS_WITH:
            yield from unused.stat_beside(*target, *_DEFENDS_WITH[self.defense])
        yield from unused.overridden(*target, 0)
        yield from unused.in_defending(*target, self.defense)

    def _lacks(self, weapon: WeaponSheet, battle: Battle) -> Iterator[tuple[str, str]]:
        if self.strike == Strike.BY_ARMOR:
            yield "strike", "'by_armor' is a tactic for fights. Sweep fast and strong instead"
        attacker, target = battle["fighters"]
        if not is_in_reach(battle, attacker, attacker["weapon"], target):
            yield "distance", f"{weapon.title} does not reach {self.distance} m"
        if self.distance and not weapon.range:
            yield "distance", f"{weapon.title} has no 'range'"
        arrows = weapon.shoots in (Shoots.BOW, Shoots.CROSSBOW)
        if arrows and self.defense == Defense.PARRY:
            yield "defense", "arrows cannot be parried"
        if arrows and self.defense == Defense.BLOCK and not self.target.shield:
            yield "defense", "only a shield blocks arrows, and the target has none"

    def _warnings(self, rulings: Readings) -> Iterator[str]:
        for name, sheet in (("attacker", self.attacker), ("target", self.target)):
            if sheet.tactics.formulas or sheet.tactics.model_fields_set - {
                *(_ARMS if name == "attacker" else ())
            }:
                yield f"Tactics act only in a fight, so the {name}'s change nothing."
        if self.behind and rulings["turn_to_face"]:
            yield "With 'turn_to_face' the target faces a lone attacker, so 'behind' changes nothing."
