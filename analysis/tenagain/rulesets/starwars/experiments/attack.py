"""One attack on one fresh target."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from tenagain.common.errors import InputError
from tenagain.common.values import Choice
from tenagain.dice.rule import Dice, note, rule
from tenagain.engine.notes import Notes, UnusedSetting
from tenagain.engine.setup import Setup, Trial, chance, metrics_of
from tenagain.games.ruleset import Currency
from tenagain.games.rulings import Readings
from tenagain.rulesets.starwars.distributions import check_pool, pool_tables
from tenagain.rulesets.starwars.experiments.base import RuledExperiment
from tenagain.rulesets.starwars.experiments.harm import Harm, measure_harm
from tenagain.rulesets.starwars.records import Fighter, LoneScene, Rules, Scale
from tenagain.rulesets.starwars.rules.autofire import autofire_bonus
from tenagain.rulesets.starwars.rules.deflection import split_shot
from tenagain.rulesets.starwars.rules.duels import can_block, duel_attack, weapon_blocks
from tenagain.rulesets.starwars.rules.lone import open_the_scene, plain_attack, run_triggers
from tenagain.rulesets.starwars.sheets import unused
from tenagain.rulesets.starwars.sheets.characters import ANYONE, CharacterSheet
from tenagain.rulesets.starwars.sheets.gear import Modifier
from tenagain.rulesets.starwars.tactics import Fire

PLAIN_BONUS = Currency(
    "attacker.weapon", "bonus", "plain bonus dice", ("skill", "automatic", "range"), least=-100, cap=4
)


class Mode(Choice):
    NORMAL, DUEL, DEFLECT = range(3)


class Scene(LoneScene):
    mode: Mode
    fire: Fire
    modifier: int


class Outcome(Harm):
    clinch: Annotated[bool, chance("chance of a clinch")]
    deflected: Annotated[bool, chance("chance of a deflection", good=-1)]
    caught: Annotated[bool, chance("chance of being caught in the net")]


@rule
def one_attack(dice: Dice, scene: Scene, outcome: Outcome) -> None:
    attacker, target = scene["fighters"][0], scene["fighters"][1]
    weapon, fire, modifier = attacker["weapon"], scene["fire"], scene["modifier"]
    open_the_scene(dice, scene)
    note(dice, "{} attacks {} with {}.", attacker, target, weapon)
    if scene["mode"] == Mode.DUEL:
        duel_attack(dice, scene, attacker, weapon, target, modifier)
    elif scene["mode"] == Mode.DEFLECT and weapon["deflectable"]:
        _, outcome["deflected"] = split_shot(
            dice, scene, attacker, target, target, True, True, fire, modifier
        )
    else:
        plain_attack(dice, scene, attacker, target, fire, modifier)
    run_triggers(dice, scene)
    measure_harm(target, outcome)
    outcome["clinch"] = target["state"]["conditions"]["clinched"]
    outcome["caught"] = target["state"]["conditions"]["caught"]


class AttackExperiment(RuledExperiment):
    reads = (
        "armor_dexterity", "armor_halving", "odd_damage", "blasts_on_groups", "duel_armor",
        "blocks_lightsaber", "clinch_on_zero", "surcharges", "short_budget", "placing_roll",
        "defense_against_shots", "shell_successes", "simple_grenades",
    )  # fmt: skip
    currency = PLAIN_BONUS

    attacker: CharacterSheet
    target: CharacterSheet = Field(default_factory=lambda: ANYONE)
    mode: Mode = Mode.NORMAL
    fire: Fire = Fire.SINGLE
    modifier: Modifier = 0

    def set_up(self, rulings: Readings) -> Setup:
        self._refuse_the_impossible()
        house = self.house(rulings)
        attacker, target = self.attacker.alone("attacker", house, 0), self.target.alone("target", house, 1)
        self._check_pools(attacker, target)
        setup = Setup(
            Trial(one_attack, Scene, Outcome),
            Scene(
                distance=0,
                fighters=[attacker, target],
                mode=self.mode,
                fire=self.fire,
                modifier=self.modifier,
                rules=house.rules,
            ),
            pool_tables(house.rules),
            tuple(one for one in metrics_of(Outcome) if one.name != "caught" or self.attacker.weapon.net),
            distribution="damage",
            notes=Notes(
                warnings_if_everywhere=frozenset(self._warnings_if_everywhere()),
                warnings=tuple(self._warnings(attacker, target, house.rules)),
                unused=tuple(self._unused()),
            ),
        )
        return house.finish(setup, [attacker, target])

    def _refuse_the_impossible(self) -> None:
        weapon = self.attacker.weapon
        if self.fire != Fire.SINGLE and not weapon.automatic:
            raise InputError(f"{self.fire.word} needs an automatic weapon, not {weapon.title}.", at=("fire",))
        if self.mode == Mode.DUEL and not weapon.melee:
            raise InputError(f"a Duel needs a melee weapon, not {weapon.title}.", at=("mode",))
        if self.mode == Mode.DEFLECT and weapon.melee:
            cause = f"only a shot can be deflected, not {weapon.title}. A gun has 'skill: firearms'."
            raise InputError(cause, at=("mode",))
        if self.mode == Mode.DEFLECT and not self.target.can_deflect:
            cause = "the target cannot deflect. Give it 'deflect', or 'force_user: true' and a weapon."
            raise InputError(cause, at=("mode",))
        if weapon.net and self.target.scale != Scale.INDIVIDUAL:
            raise InputError(
                f"a net catches an individual, not a {self.target.scale.word}.", at=("target", "scale")
            )

    def _check_pools(self, attacker: Fighter, target: Fighter) -> None:
        """Refuses a pool that may be too large, before the work. `pool_table` has the last word."""
        weapon = attacker["weapon"]
        bare, extra = weapon["pool"] + self.modifier, weapon["bonus"] + autofire_bonus(weapon, self.fire)
        if self.mode == Mode.DUEL:
            largest = max(bare, extra, target["block"])
        elif self.mode == Mode.DEFLECT and weapon["deflectable"]:
            largest = max(bare, extra, target["deflect"])
        else:
            largest = max(bare + extra, target["athletics"] if weapon["net"] else 0)
        check_pool(largest, "a pool of this attack", ("attacker",))

    def _warnings(self, attacker: Fighter, target: Fighter, rules: Rules) -> Iterator[str]:
        weapon = attacker["weapon"]
        yield from (*self.attacker.unused_tactics("attacker"), *self.target.unused_tactics("target"))
        if self.mode == Mode.DUEL and not can_block(target, weapon, rules):
            fix = "a weapon with an energy field" if target["weapon"]["blocks"] else "a melee weapon"
            yield f"The Duel's target cannot block. Give it {fix}, or a 'block' pool."
        elif (
            self.mode == Mode.DUEL and target["weapon"]["blocks"] and not weapon_blocks(target, weapon, rules)
        ):
            yield "A 'block' pool always applies, so the target blocks whatever 'blocks_lightsaber' says."
        if self.mode == Mode.DEFLECT and not weapon["deflectable"]:
            yield f"A shot from {weapon} cannot be deflected, so it is a normal attack."

    def _unused(self) -> Iterator[UnusedSetting]:
        defenses = ["defense", "health"]
        if self.mode != Mode.NORMAL:
            defenses.append("block" if self.mode == Mode.DUEL else "deflect")
        if self.attacker.weapon.net:
            defenses.append("athletics roll")
        for name, in_use in (("attacker", ["pool", "health"]), ("target", defenses)):
            yield from unused.overridden(getattr(self, name), (name,), in_use)
            yield from unused.outside_a_fight(getattr(self, name), (name,))
        yield from unused.of_the_weapon(self.attacker, ("attacker",), self.fire, None)

    def _warnings_if_everywhere(self) -> Iterator[str]:
        for key, mode in (("block", Mode.DUEL), ("deflect", Mode.DEFLECT)):
            if getattr(self.target, key) is not None and self.mode != mode:
                yield f"The target's '{key}' pool is never rolled: that takes 'mode: {mode.word}'."
