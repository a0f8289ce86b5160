"""Grenades in a fight: throwing, noticing, the delay, and a blast along the line.

Source: the article, "Speciální pravidla", on grenades and the delayed blast. Where one lands is ours.
"""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.engine.fight.field import (
    Line,
    allies_of,
    are_allies,
    enemies_of,
    fighter_at,
    index_of,
    is_standing,
)
from tenagain.engine.reads import reading
from tenagain.rulesets.starwars.records import Battle, Combatant, Explosive, Notices, Weapon
from tenagain.rulesets.starwars.rules.blasts import (
    CLEAR,
    FAR,
    NEAR,
    WIDE,
    is_placed,
    place_shell,
    roll_blast,
    suffer_blast,
    zone_after_dive,
)
from tenagain.rulesets.starwars.rules.casualties import fall_if_beaten
from tenagain.rulesets.starwars.rules.choices import decide
from tenagain.rulesets.starwars.rules.ground import gap
from tenagain.rulesets.starwars.rules.house import own_step
from tenagain.rulesets.starwars.rules.modifiers import shot_modifiers
from tenagain.rulesets.starwars.rules.partners import leave_duels
from tenagain.rulesets.starwars.rules.penalties import wound_penalty
from tenagain.rulesets.starwars.rules.pools import roll_own_pool
from tenagain.rulesets.starwars.rules.ranges import range_penalty
from tenagain.rulesets.starwars.rulings import BlastsHit
from tenagain.rulesets.starwars.steps import Step
from tenagain.rulesets.starwars.tactics import Dive, Tactic, Throw


@rule
def has_grenades(fighter: Combatant) -> bool:
    return fighter["state"]["thrown"] < fighter["grenades"]


@rule
def grenade_number(fighter: Combatant, number: int) -> Explosive:
    """Grenades are thrown in the order listed."""
    pouch = 0
    while number >= fighter["pouches"][pouch]["count"]:
        number -= fighter["pouches"][pouch]["count"]
        pouch += 1
    return fighter["pouches"][pouch]["explosive"]


@rule
def zone_of(battle: Battle, explosive: Explosive, middle: Combatant, fighter: Combatant) -> int:
    """On the side that it lands among, a fighter's zone goes by the place in the line.

    On the other, by the gap between them.
    """
    if not is_standing(fighter):
        return CLEAR
    if are_allies(fighter, middle):
        metres = abs(index_of(fighter) - index_of(middle)) * battle["spacing"]
    elif reading(battle["rules"]["blasts_hit"]) == BlastsHit.EVERYONE:
        metres = gap(battle, fighter, middle)
    else:
        return CLEAR
    if metres <= explosive["near_radius"]:
        return NEAR
    return FAR if metres <= explosive["far_radius"] else CLEAR


@rule
def count_caught(battle: Battle, explosive: Explosive, middle: Combatant, line: Line) -> int:
    caught = 0
    for place in range(line["left"]):
        if zone_of(battle, explosive, middle, fighter_at(battle, line["standing"][place])) != CLEAR:
            caught += 1
    return caught


@rare_rule
def wants_to_throw(dice: Dice, battle: Battle, fighter: Combatant, target: Combatant) -> bool:
    when, metres = decide(dice, battle, fighter, Tactic.THROW, target), gap(battle, fighter, target)
    explosive = grenade_number(fighter, fighter["state"]["thrown"])
    numbers = explosive["numbers"]
    if when == Throw.NEVER or metres > numbers["long_range"] * numbers["throwing_range"]:
        return False
    if when == Throw.FIRST:
        return True
    if count_caught(battle, explosive, target, allies_of(battle, fighter)) > 0:
        return False
    if when == Throw.AT_SHORT_RANGE:
        return metres <= numbers["throwing_range"]
    return count_caught(battle, explosive, target, enemies_of(battle, fighter)) > 1


@rare_rule
def throw_grenade(dice: Dice, battle: Battle, thrower: Combatant, target: Combatant, extra: int) -> None:
    state = thrower["state"]
    explosive = grenade_number(thrower, state["thrown"])
    state["thrown"] += 1
    state["aimed"] = 0
    leave_duels(battle, thrower)
    numbers = explosive["numbers"]
    distance = range_penalty(numbers, gap(battle, thrower, target), numbers["throwing_range"])
    modifier = thrower["modifier"] + extra - distance
    wounds = wound_penalty(dice, battle, thrower)
    note(dice, "{0} throws a {1} at {2}.\n  Pool {0[athletics]}, modifiers {3:+}, wounds -{4}.",
         thrower, explosive, target, modifier, wounds)  # fmt: skip
    pool = own_step(dice, battle, Step.THROW_POOL, thrower, thrower["athletics"] + modifier - wounds)
    if not is_placed(dice, explosive, roll_own_pool(dice, thrower, pool)):
        return
    if not explosive["delayed"]:
        explode(dice, battle, thrower, explosive, target, True, 0)
    else:
        note(dice, "  It lands, and will go off as the next turn of {} starts.", thrower)
        state["fuse_lit"], state["grenade_at"] = True, index_of(target)
        battle["field"]["state"]["pending"] += 1
        for index in range(battle["field"]["count"]):
            fighter = fighter_at(battle, index)
            if index != index_of(thrower):  # ours: the thrower has no turn in which to dive
                react(dice, battle, fighter, thrower, zone_of(battle, explosive, target, fighter))


@rule
def react(dice: Dice, battle: Battle, fighter: Combatant, thrower: Combatant, zone: int) -> None:
    """Whoever is alarmed dives on their turn, which always comes before the blast. A vehicle cannot."""
    if zone == CLEAR or fighter["vehicle"]:
        return
    dive = decide(dice, battle, fighter, Tactic.DIVE, thrower)
    if dive == Dive.NEVER or (dive == Dive.WHEN_NEAR and zone != NEAR) or fighter["notices"] == Notices.NEVER:
        return
    if fighter["notices"] == Notices.ON_A_ROLL:
        note(dice, "  {} rolls wits and composure to notice it.", fighter)
        if roll_own_pool(dice, fighter, fighter["perception"] - wound_penalty(dice, battle, fighter)) == 0:
            return
    fighter["state"]["conditions"]["alarmed"] = True


@rare_rule
def fuse_runs_out(dice: Dice, battle: Battle, thrower: Combatant) -> None:
    state = thrower["state"]
    middle = fighter_at(battle, state["grenade_at"])
    state["fuse_lit"], state["grenade_at"] = False, 0
    battle["field"]["state"]["pending"] -= 1
    explode(dice, battle, thrower, grenade_number(thrower, state["thrown"] - 1), middle, True, 0)


@rare_rule
def explode(
    dice: Dice,
    battle: Battle,
    thrower: Combatant,
    explosive: Explosive,
    middle: Combatant,
    thrown: bool,
    spare: int,
) -> None:
    note(dice, "The {} goes off at the place of {}.", explosive, middle)
    results = roll_blast(dice, thrower, explosive, NEAR, spare)
    for index in range(battle["field"]["count"]):
        target = fighter_at(battle, index)
        zone = zone_of(battle, explosive, middle, target)
        if zone != CLEAR:
            zone = zone_after_dive(
                target, zone, bool(thrown and target["state"]["conditions"]["dived"]), explosive
            )
            suffer_blast(dice, battle, thrower, explosive, target, results, zone, target["cover"])
    for index in range(
        battle["field"]["count"]
    ):  # afterwards, so that nobody leaves a Group into the same blast
        fall_if_beaten(dice, battle, fighter_at(battle, index))


@rare_rule
def launch(
    dice: Dice, battle: Battle, fighter: Combatant, weapon: Weapon, target: Combatant, extra: int
) -> None:
    note(dice, "{} fires {} at {}.", fighter, weapon, target)
    leave_duels(battle, fighter)
    modifier = shot_modifiers(dice, battle, fighter, weapon, target) + extra
    spare = place_shell(dice, battle, fighter, weapon, target, modifier)
    if spare != WIDE:
        explode(dice, battle, fighter, weapon["shell"], target, False, spare)
