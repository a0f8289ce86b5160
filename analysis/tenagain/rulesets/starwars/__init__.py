"""Star Wars on the Storytelling System."""

from tenagain.games.ruleset import Ruleset
from tenagain.rulesets.starwars.experiments.attack import AttackExperiment
from tenagain.rulesets.starwars.experiments.blast import BlastExperiment
from tenagain.rulesets.starwars.experiments.day import DayExperiment
from tenagain.rulesets.starwars.experiments.fight import FightExperiment
from tenagain.rulesets.starwars.experiments.roll import RollExperiment
from tenagain.rulesets.starwars.labels import EXAMPLES, LABELS
from tenagain.rulesets.starwars.rulings import Rulings
from tenagain.rulesets.starwars.sheets.characters import CharacterSheet
from tenagain.rulesets.starwars.sheets.gear import ArmorSheet, ExplosiveSheet, WeaponSheet
from tenagain.rulesets.starwars.steps import RULEBOOK

RULESET = Ruleset(
    name="starwars",
    title="Star Wars on the Storytelling System",
    credit='Rules from "Star Wars podle STs (WoD)" by sirien (d20.cz, 2010), which builds on the World of '
    "Darkness core book (2004). This project is unofficial.",
    rulings_record=Rulings,
    experiments={
        "roll": RollExperiment,
        "attack": AttackExperiment,
        "blast": BlastExperiment,
        "fight": FightExperiment,
        "day": DayExperiment,
    },
    entries=(WeaponSheet, ArmorSheet, ExplosiveSheet, CharacterSheet),
    roll_fields=("dice",),
    rulebook=RULEBOOK,
    labels=LABELS,
    examples=EXAMPLES,
    about="An attacker rolls a pool of d10s, and each 8 or more is a success, which fills one box of the "
    "target's Health. A weapon's bonus, such as +4, adds dice. Defense and armor take dice away, and a "
    "weapon with armor/2 halves the armor. Each 10 is rolled again for more successes: 9-again and 8-again "
    "do that for lower faces too. A point of Willpower buys a better attack or defence. In a Duel, a blow "
    "must first beat a block. A Group is a few people who fight as one, and a Unit is a larger body.",
)
