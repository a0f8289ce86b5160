"""One explosion, and one target."""

from collections.abc import Iterator

from pydantic import Field

from tenagain.dice.rule import Dice, rule
from tenagain.engine.notes import Notes, UnusedSetting
from tenagain.engine.setup import Setup, Trial, metrics_of
from tenagain.files.values import Flag
from tenagain.games.rulings import Readings
from tenagain.rulesets.starwars.distributions import pool_tables
from tenagain.rulesets.starwars.experiments.base import RuledExperiment
from tenagain.rulesets.starwars.experiments.harm import Harm, measure_harm
from tenagain.rulesets.starwars.records import Explosive, LoneScene, Zone
from tenagain.rulesets.starwars.rules.blasts import blast_one, zone_after_dive
from tenagain.rulesets.starwars.rules.lone import open_the_scene, run_triggers
from tenagain.rulesets.starwars.sheets import unused
from tenagain.rulesets.starwars.sheets.characters import ANYONE, CharacterSheet
from tenagain.rulesets.starwars.sheets.gear import Dots, ExplosiveSheet


class Scene(LoneScene):
    explosive: Explosive
    zone: Zone
    dive: bool
    cover: int


@rule
def one_blast(dice: Dice, scene: Scene, outcome: Harm) -> None:
    explosive, target = scene["explosive"], scene["fighters"][1]
    open_the_scene(dice, scene)
    zone = zone_after_dive(target, scene["zone"], scene["dive"], explosive)
    blast_one(dice, scene, scene["fighters"][0], explosive, target, zone, scene["cover"], 0)
    run_triggers(dice, scene)
    measure_harm(target, outcome)


class BlastExperiment(RuledExperiment):
    reads = ("odd_damage", "blasts_on_groups", "simple_grenades")

    opposing = ("target", "dive", "cover")

    explosive: ExplosiveSheet
    target: CharacterSheet = Field(default_factory=lambda: ANYONE)
    zone: Zone = Zone.NEAR
    dive: Flag = False
    cover: Dots = 0

    def set_up(self, rulings: Readings) -> Setup:
        house = self.house(rulings)
        explosive, target = self.explosive.record(house), self.target.alone("target", house, 1)
        thrower = ANYONE.alone("thrower", house, 0)
        warnings = [*self.target.unused_tactics("target")]
        if self.dive and not self.explosive.delayed:
            warnings.insert(0, f"The {explosive} goes off at once, so diving from it changes nothing.")
        if self.dive and self.target.vehicle:
            warnings.append("A vehicle cannot dive, so 'dive' changes nothing.")
        setup = Setup(
            Trial(one_blast, Scene, Harm),
            Scene(
                explosive=explosive,
                distance=0,
                fighters=[thrower, target],
                zone=self.zone,
                dive=self.dive and not self.target.vehicle,
                cover=self.cover,
                rules=house.rules,
            ),
            pool_tables(house.rules),
            metrics_of(Harm),
            distribution="damage",
            notes=Notes(warnings=tuple(warnings), unused=tuple(self._unused())),
        )
        return house.finish(setup, [thrower, target])

    def _unused(self) -> Iterator[UnusedSetting]:
        yield from unused.overridden(self.target, ("target",), ["health"])
        yield from unused.outside_a_fight(self.target, ("target",))
        for key in ("defense", "block", "deflect"):
            if getattr(self.target, key) is not None:
                yield UnusedSetting(("target", key), "only armor, cover and diving help against a blast")
