"""The Witcher TRPG."""

from tenagain.games.ruleset import Ruleset
from tenagain.rulesets.witcher.experiments.attack import AttackExperiment
from tenagain.rulesets.witcher.experiments.day import DayExperiment
from tenagain.rulesets.witcher.experiments.fight import FightExperiment
from tenagain.rulesets.witcher.experiments.roll import RollExperiment
from tenagain.rulesets.witcher.labels import EXAMPLES, LABELS
from tenagain.rulesets.witcher.rulings import Rulings
from tenagain.rulesets.witcher.sheets.armor import ArmorSheet
from tenagain.rulesets.witcher.sheets.characters import CharacterSheet
from tenagain.rulesets.witcher.sheets.weapons import WeaponSheet
from tenagain.rulesets.witcher.steps import RULEBOOK

RULESET = Ruleset(
    name="witcher",
    title="The Witcher TRPG",
    credit='Rules from the article "The Witcher TRPG - Emberek és Szörnyek II. - Harcrendszer", and from the '
    "core book (R. Talsorian Games) where it is silent. This project is unofficial.",
    rulings_record=Rulings,
    experiments={
        "roll": RollExperiment,
        "attack": AttackExperiment,
        "fight": FightExperiment,
        "day": DayExperiment,
    },
    entries=(WeaponSheet, ArmorSheet, CharacterSheet),
    roll_fields=("base", "damage"),
    rulebook=RULEBOOK,
    labels=LABELS,
    examples=EXAMPLES,
    about="Attacker and defender each roll a d10 and add a stat and a skill. The attacker's edge is how "
    "far its stat and skill are ahead. Armor has a stopping power, SP, which comes off the damage. A fast "
    "strike is two blows, and a strong strike is one blow at -3 for double damage. Stamina, STA, pays for an "
    "extra action and for Signs, which are a witcher's spells. Monsters take half damage from steel.",
)
