"""Where house rules come in. Each of these takes the book's result, and gives the one that counts."""

from tenagain.dice.rule import Dice, draw, rare_rule, rule
from tenagain.engine.house.records import GameCallbacks
from tenagain.engine.house.steps import ruled
from tenagain.rulesets.witcher.book import Location
from tenagain.rulesets.witcher.distributions import CHECK
from tenagain.rulesets.witcher.records import Battle, Fighter, Rules, Weapon
from tenagain.rulesets.witcher.rules.armor import stopping_power
from tenagain.rulesets.witcher.rules.checks import check, fumble_of, total_of
from tenagain.rulesets.witcher.rules.conditions import set_state
from tenagain.rulesets.witcher.rules.ground import gap
from tenagain.rulesets.witcher.rules.stats import (
    attack_base,
    dodge_base,
    hindrance,
    is_wounded,
    weapon_in_hand,
)
from tenagain.rulesets.witcher.steps import StateKey, Step


@rule
def state_of(fighter: Fighter, key: int) -> int:
    state = fighter["state"]
    if key >= StateKey.ATTACK_NOW:
        return present_base(fighter, key)
    states = (
        state["hp"], state["sta"], stopping_power(fighter, Location.TORSO.value), state["mobbed_by"],
        int(is_wounded(fighter)), state["stunned"], min(1, state["staggered"]), state["prone"],
        min(1, state["injuries"]["bleed"]), state["dead"],
    )  # fmt: skip
    return int(states[key])


@rare_rule
def present_base(fighter: Fighter, key: int) -> int:
    base = dodge_base(fighter) if key == StateKey.DODGE_NOW else attack_base(fighter, weapon_in_hand(fighter))
    return base + hindrance(fighter)


@rule
def row_in_hand(fighter: Fighter) -> int:
    return weapon_in_hand(fighter)["row"]


@rule
def own_roll(dice: Dice, rules: Rules, which: int, base: int, unused: int) -> int:
    """A formula's dice are nobody's, so they follow the scenario's rules."""
    return check(dice, CHECK, base, rules)


@rule
def reroll(dice: Dice, rules: Rules, base: int) -> int:
    latest = rules["reroll"]
    roll = draw(dice, latest["table"])
    latest["made"], latest["total"], latest["fumble"] = (
        True,
        total_of(base, roll, rules),
        fumble_of(roll, rules),
    )
    return latest["total"]


CALLBACKS = GameCallbacks(state_of, set_state, row_in_hand, own_roll, reroll, gap)


@rule
def attack_step(
    dice: Dice, battle: Battle, step: Step, attacker: Fighter, weapon: Weapon, target: Fighter, *facts: int
) -> int:
    """The first fact is the result."""
    return ruled(dice, battle, CALLBACKS, step, attacker, weapon, target, facts)


@rule
def own_step(dice: Dice, battle: Battle, step: Step, fighter: Fighter, result: int) -> int:
    return ruled(dice, battle, CALLBACKS, step, fighter, fighter["weapon"], fighter, (result,))
