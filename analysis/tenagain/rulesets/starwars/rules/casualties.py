"""Falling, and what a destroyed Group leaves.

Source: the core book, on incapacitation; for Groups, the article, "Skupiny, Jednotky a další srandy".
"""

from tenagain.dice.multipliers import divided_up
from tenagain.dice.rule import Dice, clear, note, rare_rule, rule
from tenagain.engine.fight.field import (
    Away,
    fighter_at,
    index_of,
    is_standing,
    side_of,
    take_out,
    take_the_field,
)
from tenagain.engine.house.keeping import take_over_numbers
from tenagain.engine.house.records import NOBODY, Event
from tenagain.engine.house.triggers import after_fall, set_off
from tenagain.engine.reads import reading
from tenagain.rulesets.starwars.records import Battle, Combatant, Rules, Scale
from tenagain.rulesets.starwars.rules.house import own_step
from tenagain.rulesets.starwars.rules.pools import roll_own_pool
from tenagain.rulesets.starwars.rules.wounds import track_is_full, wound
from tenagain.rulesets.starwars.rulings import Knockout
from tenagain.rulesets.starwars.steps import Step


@rule
def is_dying(fighter: Combatant) -> bool:
    return fighter["state"]["lethal_boxes"] == fighter["health"]


@rule
def must_fall(fighter: Combatant, rules: Rules) -> bool:
    return track_is_full(fighter) and (is_dying(fighter) or reading(rules["knockout"]) == Knockout.AT_ONCE)


@rule
def fall_if_beaten(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    if must_fall(fighter, battle["rules"]) and is_standing(fighter):
        fall(dice, battle, fighter)


@rare_rule
def roll_to_stay_conscious(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    """A fighter rolls as it starts a turn with a full track. Wounds do not hamper this roll."""
    note(dice, "{} has a full track, and rolls stamina.", fighter)
    if (
        roll_own_pool(dice, fighter, own_step(dice, battle, Step.STAMINA_POOL, fighter, fighter["stamina"]))
        == 0
    ):
        fall(dice, battle, fighter)


@rule
def fall(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    take_out(battle, fighter)
    clear(fighter["state"]["conditions"])
    if fighter["scale"] == Scale.INDIVIDUAL:
        note(dice, "  {} is out.", fighter)
    else:
        break_up(dice, battle, fighter)


@rare_rule
def break_up(dice: Dice, battle: Battle, group: Combatant) -> None:
    note(
        dice,
        "  {} is destroyed: one in {} is dead or dying, and the rest are badly hurt or routed.",
        group,
        battle["rules"]["dying_one_in"],
    )
    side = side_of(battle, group)
    for index in range(side["first"], side["stop"]):
        if fighter_at(battle, index)["host"] == index_of(group):
            emerge(dice, battle, fighter_at(battle, index), group)


@rule
def emerge(dice: Dice, battle: Battle, character: Combatant, group: Combatant) -> None:
    """A character in a destroyed Group takes a third of its wounds, rounded up, and fights on alone."""
    note(dice, "  {} was inside.", character)
    state, left_behind, divisor = character["state"], group["state"], battle["rules"]["inside_divisor"]
    points, lethal = (
        divided_up(left_behind["boxes"], divisor),
        divided_up(left_behind["lethal_boxes"], divisor),
    )
    wound(dice, character, points, points - lethal)
    state["advanced"] = left_behind["advanced"]
    if character["lends_sheet"]:
        state["willpower_spent"], state["thrown"] = left_behind["willpower_spent"], left_behind["thrown"]
        take_over_numbers(battle["rules"]["house"], index_of(character), index_of(group))
    if must_fall(character, battle["rules"]):
        note(dice, "  {} is out.", character)
        state["down"] = True
        after_fall(battle["rules"]["house"], index_of(character))
    else:
        take_the_field(battle, character)
        set_off(dice, battle["rules"]["house"], Event.FIGHT_START, character, NOBODY, 0, 0)


@rule
def casualties_of(battle: Battle, fighter: Combatant) -> tuple[int, int]:
    """How much of it is dead or dying, and how much is badly hurt or routed, out of `dying_one_in` parts."""
    parts = battle["rules"]["dying_one_in"]
    if fighter["scale"] == Scale.INDIVIDUAL:
        return parts if is_dying(fighter) else 0, 0
    return (1, parts - 1) if fighter["state"]["down"] else (0, 0)


@rule
def leave(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    """A Group that flees takes those inside it along."""
    clear(fighter["state"]["conditions"])
    side = side_of(battle, fighter)
    for index in range(side["first"], side["stop"]):
        if fighter_at(battle, index)["host"] == index_of(fighter):
            fighter_at(battle, index)["state"]["away"] = Away.FLED
