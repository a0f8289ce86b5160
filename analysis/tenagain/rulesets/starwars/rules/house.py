"""Where house rules come in. Each of these takes the book's result, and gives the one that counts."""

from typing import Any

from tenagain.dice.rule import Dice, draw, note, rule
from tenagain.engine.house.records import GameCallbacks
from tenagain.engine.house.steps import is_ruled, ruled
from tenagain.rulesets.starwars.records import Fighter, Rules, Scene
from tenagain.rulesets.starwars.rules.ground import gap
from tenagain.rulesets.starwars.rules.hands import weapon_in_hand
from tenagain.rulesets.starwars.rules.pools import joint_again, roll_extra_dice, roll_pool, successes_of
from tenagain.rulesets.starwars.rules.wounds import boxes_left
from tenagain.rulesets.starwars.steps import Step


@rule
def state_of(fighter: Fighter, key: int) -> int:
    state, this_round = fighter["state"], fighter["state"]["round"]
    states = (
        boxes_left(fighter), state["boxes"], state["lethal_boxes"],
        fighter["willpower"] - state["willpower_spent"], this_round["defense_lost"], this_round["budget"],
        this_round["all_out"], this_round["dodging"], state["conditions"]["clinched"],
        state["conditions"]["caught"], state["bare_handed"],
    )  # fmt: skip
    return int(states[key])


@rule
def set_state(dice: Dice, scene: Scene, fighter: Fighter, state: int, value: int) -> None:
    """Willpower is all that a script may set."""
    left = min(max(0, value), fighter["willpower"])
    fighter["state"]["willpower_spent"] = fighter["willpower"] - left
    note(dice, "  {} has {} Willpower left.", fighter, left)


@rule
def row_in_hand(fighter: Fighter) -> int:
    return weapon_in_hand(fighter)["row"]


@rule
def own_roll(dice: Dice, rules: Rules, which: int, size: int, again: int) -> int:
    """A formula's dice are nobody's, so they follow the scenario's rules."""
    again = joint_again(again, rules["plain_again"])
    return roll_pool(dice, size, again) if which == 0 else roll_extra_dice(dice, size, again)


@rule
def reroll(dice: Dice, rules: Rules, table: int) -> int:
    return successes_of(draw(dice, table))


CALLBACKS = GameCallbacks(state_of, set_state, row_in_hand, own_roll, reroll, gap)


@rule
def attack_step(
    dice: Dice, scene: Scene, step: Step, attacker: Fighter, weapon: Any, target: Fighter, *facts: int
) -> int:
    """The first fact is the result. The `weapon` may be an explosive."""
    return ruled(dice, scene, CALLBACKS, step, attacker, weapon, target, facts)


@rule
def damage_step(
    dice: Dice, scene: Scene, step: Step, attacker: Fighter, weapon: Any, target: Fighter, landed: bool,
    *facts: int,
) -> int:  # fmt: skip
    """The step applies only for an attack that has `landed`, even if armor then stopped it."""
    if is_ruled(scene["rules"], step) and landed:
        return ruled(dice, scene, CALLBACKS, step, attacker, weapon, target, facts)
    return facts[0]


@rule
def own_step(dice: Dice, scene: Scene, step: Step, fighter: Fighter, result: int) -> int:
    return ruled(dice, scene, CALLBACKS, step, fighter, fighter["weapon"], fighter, (result,))
