"""Where a fighter chooses. Each choice follows its tactics, which may be formulas."""

from typing import Any

from tenagain.dice.rule import Dice, note, rule
from tenagain.engine.fight.choices import choice_of
from tenagain.engine.fight.field import enemies_of, fighter_at
from tenagain.engine.fight.targets import one_of
from tenagain.rulesets.starwars.records import Battle, Combatant, Weapon
from tenagain.rulesets.starwars.rules.ground import closes_in, gap, list_those_in_reach
from tenagain.rulesets.starwars.rules.house import CALLBACKS
from tenagain.rulesets.starwars.rules.wounds import boxes_left
from tenagain.rulesets.starwars.tactics import Tactic


@rule
def decide(dice: Dice, battle: Battle, fighter: Combatant, tactic: Tactic, target: Combatant) -> Any:
    """The `target` is whoever the choice is about: the one that it attacks, or that attacks it."""
    return choice_of(dice, battle, CALLBACKS, fighter, tactic, target)


@rule
def decide_ahead(dice: Dice, battle: Battle, fighter: Combatant, tactic: Tactic) -> Any:
    """Before there is a target."""
    return choice_of(dice, battle, CALLBACKS, fighter, tactic, fighter)


@rule
def choose_enemy(dice: Dice, battle: Battle, fighter: Combatant, weapon: Weapon) -> Combatant:
    """There must be one. A fighter who stands its ground picks one in reach, if there is any."""
    candidates, count = enemies_of(battle, fighter)["standing"], enemies_of(battle, fighter)["left"]
    if battle["distance"] > 0 and not decide_ahead(dice, battle, fighter, Tactic.ADVANCE):
        in_reach = list_those_in_reach(battle, fighter, weapon)
        if in_reach > 0:
            candidates, count = battle["shortlist"], in_reach
    enemy: Combatant = fighter_at(
        battle, one_of(dice, battle, CALLBACKS, fighter, candidates, count, boxes_left)
    )
    return enemy


@rule
def gets_in_reach(dice: Dice, battle: Battle, fighter: Combatant, weapon: Weapon, target: Combatant) -> bool:
    """Returns whether it may attack."""
    if gap(battle, fighter, target) > weapon["reach"] and not decide_ahead(
        dice, battle, fighter, Tactic.ADVANCE
    ):
        note(dice, "{} has no enemy in reach, and stands its ground.", fighter)
        return False
    return closes_in(dice, battle, fighter, weapon, target)


@rule
def choose_target(dice: Dice, battle: Battle, fighter: Combatant, count: int) -> int:
    """From the first `count` on the shortlist."""
    return one_of(dice, battle, CALLBACKS, fighter, battle["shortlist"], count, boxes_left)
