"""Where a fighter chooses. Each choice follows its tactics, which may be formulas."""

from typing import Any

from tenagain.dice.rule import Dice, rule
from tenagain.engine.fight.choices import choice_of
from tenagain.engine.fight.field import NOBODY, enemies_of, fighter_at
from tenagain.engine.fight.targets import one_of
from tenagain.rulesets.witcher.records import Battle, Fighter
from tenagain.rulesets.witcher.rules.ground import list_those_in_reach
from tenagain.rulesets.witcher.rules.house import CALLBACKS
from tenagain.rulesets.witcher.rules.stats import weapon_in_hand
from tenagain.rulesets.witcher.tactics import Tactic


@rule
def decide(dice: Dice, battle: Battle, fighter: Fighter, tactic: Tactic, target: Fighter) -> Any:
    """The `target` is whoever the choice is about: the one that it attacks, or that attacks it."""
    return choice_of(dice, battle, CALLBACKS, fighter, tactic, target)


@rule
def decide_ahead(dice: Dice, battle: Battle, fighter: Fighter, tactic: Tactic) -> Any:
    """The fighter decides before it has a target."""
    return choice_of(dice, battle, CALLBACKS, fighter, tactic, fighter)


@rule
def choose_enemy(dice: Dice, battle: Battle, fighter: Fighter) -> Fighter:
    """There must be one. A fighter who stands its ground picks one in reach, if there is any."""
    candidates, count = enemies_of(battle, fighter)["standing"], enemies_of(battle, fighter)["left"]
    if battle["distance"] > 0 and not decide_ahead(dice, battle, fighter, Tactic.ADVANCE):
        in_reach = list_those_in_reach(battle, fighter, weapon_in_hand(fighter), NOBODY)
        if in_reach > 0:
            candidates, count = battle["shortlist"], in_reach
    enemy: Fighter = fighter_at(battle, one_of(dice, battle, CALLBACKS, fighter, candidates, count, hp_left))
    return enemy


@rule
def choose_target(dice: Dice, battle: Battle, fighter: Fighter, count: int) -> int:
    """The fighter picks among the first `count` on the shortlist."""
    return one_of(dice, battle, CALLBACKS, fighter, battle["shortlist"], count, hp_left)


@rule
def hp_left(fighter: Fighter) -> int:
    return fighter["state"]["hp"]
