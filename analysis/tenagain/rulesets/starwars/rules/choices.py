"""Where a fighter chooses. Each choice follows its tactics, which may be formulas."""

from typing import Any

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.engine.fight.choices import choice_of
from tenagain.engine.fight.field import NOBODY, enemies_of, fighter_at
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
    """The fighter decides before it has a target."""
    return choice_of(dice, battle, CALLBACKS, fighter, tactic, fighter)


@rule
def choose_enemy(dice: Dice, battle: Battle, fighter: Combatant, weapon: Weapon) -> Combatant:
    """There must be one. A fighter who stands its ground picks one in reach, if there is any."""
    enemies = enemies_of(battle, fighter)
    index = choose_without_moving(dice, battle, fighter, weapon) if battle["distance"] > 0 else NOBODY
    if index == NOBODY:
        index = one_of(dice, battle, CALLBACKS, fighter, enemies["standing"], enemies["left"], boxes_left)
    enemy: Combatant = fighter_at(battle, index)
    return enemy


@rare_rule
def choose_without_moving(dice: Dice, battle: Battle, fighter: Combatant, weapon: Weapon) -> int:
    if decide_ahead(dice, battle, fighter, Tactic.ADVANCE):
        return NOBODY
    in_reach = list_those_in_reach(battle, fighter, weapon)
    return choose_target(dice, battle, fighter, in_reach) if in_reach > 0 else NOBODY


@rule
def gets_in_reach(dice: Dice, battle: Battle, fighter: Combatant, weapon: Weapon, target: Combatant) -> bool:
    """Returns whether it may attack."""
    return gap(battle, fighter, target) <= weapon["reach"] or advances(dice, battle, fighter, weapon, target)


@rare_rule
def advances(dice: Dice, battle: Battle, fighter: Combatant, weapon: Weapon, target: Combatant) -> bool:
    if decide_ahead(dice, battle, fighter, Tactic.ADVANCE):
        return closes_in(dice, battle, fighter, weapon, target)
    note(dice, "{} has no enemy in reach, and stands its ground.", fighter)
    return False


@rule
def choose_target(dice: Dice, battle: Battle, fighter: Combatant, count: int) -> int:
    """The fighter picks among the first `count` on the shortlist."""
    return one_of(dice, battle, CALLBACKS, fighter, battle["shortlist"], count, boxes_left)
