"""One turn's whole chain of blows, against a fresh target."""

from collections.abc import Iterator
from typing import Annotated, Any, TypedDict, cast

from pydantic import Field

from tenagain.dice.rule import Dice, rule
from tenagain.engine.fight.field import NOBODY, Seat, field_of, is_standing, muster
from tenagain.engine.records import blank
from tenagain.engine.ruleset import Currency
from tenagain.engine.rulings import rulings_of
from tenagain.engine.setup import IdleSetting, Setup, Trial, chance, mean, metrics_of
from tenagain.files.errors import InputError
from tenagain.files.values import Flag
from tenagain.rulesets.witcher.distributions import Handfuls
from tenagain.rulesets.witcher.experiments.base import RuledExperiment, finished
from tenagain.rulesets.witcher.records import Battle, Fighter, Rules
from tenagain.rulesets.witcher.rules.strikes import take_actions
from tenagain.rulesets.witcher.rulings import Rulings
from tenagain.rulesets.witcher.sheets import idle
from tenagain.rulesets.witcher.sheets.characters import CharacterSheet
from tenagain.rulesets.witcher.sheets.weapons import Modifier
from tenagain.rulesets.witcher.tactics import PLAIN_TACTICS, Aim, Defense, Strike, Tactic

FLAT_DAMAGE = Currency(
    "attacker.weapon",
    "bonus",
    "points of flat damage",
    ("damage", "skill", "types", "unarmed", "lethal"),
    least=-100,
)
_CHOICES = ("strike", "aim", "feint", "extra_action")
_DEFENDS_WITH = {
    Defense.DODGE: ("ref", "dodge"),
    Defense.REPOSITION: ("dex", "athletics"),
    Defense.BLOCK: ("ref", "block"),
    Defense.PARRY: ("ref", "block"),
}


class Scene(TypedDict):
    behind: bool
    ambush: bool
    battle: Battle


class Outcome(TypedDict):
    hit: Annotated[bool, chance("chance of a hit")]
    critical: Annotated[bool, chance("chance of a critical")]
    damage: Annotated[int, mean("mean damage", least=0)]
    effective_damage: Annotated[int, mean("mean damage short of overkill", least=0)]
    down: Annotated[bool, chance("chance that the target goes down")]
    stunned: Annotated[bool, chance("chance that the target is left stunned")]


@rule
def one_turn(dice: Dice, scene: Scene, outcome: Outcome) -> None:
    battle = scene["battle"]
    attacker, target = battle["fighters"][0], battle["fighters"][1]
    muster(battle)
    take_actions(dice, battle, attacker, bool(scene["behind"]), bool(scene["ambush"]))
    outcome["hit"] = attacker["tallies"]["hits"] > 0
    outcome["critical"] = attacker["tallies"]["criticals"] > 0
    outcome["damage"] = target["tallies"]["damage_taken"]
    outcome["effective_damage"] = min(outcome["damage"], target["fresh"]["hp"])
    outcome["down"] = target["state"]["down"]
    outcome["stunned"] = target["state"]["stunned"] and is_standing(target)


def battle_of(sides: list[str], fighters: list[Fighter], max_rounds: int, rules: Rules) -> Battle:
    battle = blank(Battle)
    battle["field"], battle["fighters"] = field_of(sides, fighters, max_rounds), fighters
    battle["ambushers"], battle["rules"] = NOBODY, rules
    return battle


def irrelevant_to(attackers: list[Fighter], flanking: bool) -> frozenset[str]:
    """The rulings that cannot matter to these."""
    in_play = {
        **dict.fromkeys(("turn_to_face", "rear_defense_penalty"), flanking),
        "extra_action_penalty": any(fighter["tactics"][Tactic.EXTRA_ACTION] for fighter in attackers),
        "npc_strikes": any(fighter["npc"] for fighter in attackers),
    }
    return frozenset(ruling for ruling, matters in in_play.items() if not matters)


class AttackExperiment(RuledExperiment):
    reads = tuple(rulings_of(Rulings))
    currency = FLAT_DAMAGE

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

    def set_up(self, rulings: Rulings) -> Setup:
        offence = PLAIN_TACTICS.model_copy(
            update={key: getattr(self, key) for key in self.model_fields_set & {*_CHOICES}}
        )
        defence = PLAIN_TACTICS.model_copy(update={"defense": self.defense})
        house = self.house(rulings, handfuls := Handfuls())
        fighters = [
            sheet.record(name, name, Seat(index=side, side=side, column=0, heads=1), tactics, handfuls, house)
            for side, (name, sheet, tactics) in enumerate(
                (("attacker", self.attacker, offence), ("target", self.target, defence))
            )
        ]
        lacks = *self.attacker.lacks(offence, fighters[0]), *self.target.lacks(defence, fighters[1])
        for key, lack in (*lacks, *self._lacks()):
            raise InputError(f"{lack}.", at=(key,))
        fighters[0]["modifier"] = self.modifier
        battle = battle_of(["attacker", "target"], fighters, 1, house.rules)
        battle["one_turn"] = True
        setup = Setup(
            Trial(one_turn, Scene, Outcome),
            Scene(behind=self.behind, ambush=self.ambush, battle=battle),
            handfuls.tables(house.rules),
            metrics_of(Outcome),
            distribution="damage",
            effort=4,
            warnings=tuple(self._warnings(rulings)),
            warnings_if_everywhere=frozenset(
                [*self.attacker.warnings("the attacker"), *self.target.warnings("the target")]
            ),
            irrelevant_rulings=irrelevant_to(fighters[:1], self.behind),
            idle=tuple(self._idle()),
        )
        return finished(house, setup, fighters)

    def _idle(self) -> Iterator[IdleSetting]:
        attacker, target = (self.attacker, ("attacker",)), (self.target, ("target",))
        yield from idle.stat_beside(*attacker, "dex" if self.attacker.weapon.shoots else "ref", "attack")
        yield from idle.overridden(*attacker)
        yield from idle.in_attacking(*attacker)
        if self.defense in _DEFENDS_WITH:
            yield from idle.stat_beside(*target, *_DEFENDS_WITH[self.defense])
        yield from idle.overridden(*target)
        yield from idle.in_defending(*target, self.defense)

    def _lacks(self) -> Iterator[tuple[str, str]]:
        if self.strike == Strike.BY_ARMOR:
            yield "strike", "'by_armor' is a tactic for fights. Sweep fast and strong instead"
        if self.attacker.weapon.shoots and self.defense == Defense.PARRY:
            yield "defense", "arrows cannot be parried"
        if self.attacker.weapon.shoots and self.defense == Defense.BLOCK and not self.target.shield:
            yield "defense", "only a shield blocks arrows, and the target has none"

    def _warnings(self, rulings: Rulings) -> Iterator[str]:
        for name, sheet in (("attacker", self.attacker), ("target", self.target)):
            if "tactics" in sheet.model_fields_set:
                yield f"Tactics act only in a fight, so the {name}'s change nothing."
        if self.attacker.npc and not rulings["npc_strikes"] and (self.feint or self.strike == Strike.STRONG):
            yield "With 'npc_strikes: false' the attacker makes a single blow, whatever the block says."
        if self.behind and rulings["turn_to_face"]:
            yield "With 'turn_to_face' the target faces a lone attacker, so 'behind' changes nothing."
