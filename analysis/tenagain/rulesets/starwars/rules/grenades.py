"""Grenades in a fight: throwing, noticing, the delay, and a blast along the line.

Source: the article, "Speciální pravidla", on grenades and the delayed blast. Where one lands is ours.
"""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.engine.fight.field import fighter_at, index_of, is_standing
from tenagain.engine.fight.tactics import decide
from tenagain.rulesets.starwars.records import Battle, Combatant, Explosive, Notices
from tenagain.rulesets.starwars.rules.blasts import (
    FAR,
    NEAR,
    is_placed,
    roll_blast,
    suffer_blast,
    zone_after_dive,
)
from tenagain.rulesets.starwars.rules.casualties import check_wounds
from tenagain.rulesets.starwars.rules.ground import gap, places_within, stretch
from tenagain.rulesets.starwars.rules.house import own_step
from tenagain.rulesets.starwars.rules.partners import leave_duels
from tenagain.rulesets.starwars.rules.penalties import wound_penalty
from tenagain.rulesets.starwars.rules.pools import roll_pool
from tenagain.rulesets.starwars.rules.ranges import range_penalty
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
def blast_area(battle: Battle, explosive: Explosive, middle: Combatant) -> tuple[int, int]:
    """It hurts only the side that it lands among."""
    return stretch(battle, middle, places_within(battle, explosive["far_radius"]))


@rule
def zone_of(battle: Battle, explosive: Explosive, middle: Combatant, index: int) -> int:
    return NEAR if abs(index - index_of(middle)) * battle["spacing"] <= explosive["near_radius"] else FAR


@rare_rule
def wants_to_throw(dice: Dice, battle: Battle, fighter: Combatant, target: Combatant) -> bool:
    when, metres = decide(dice, battle, fighter, Tactic.THROW), gap(battle, fighter, target)
    rules = battle["rules"]
    if when == Throw.NEVER or metres > rules["long_range"] * rules["throwing_range"]:
        return False
    if when == Throw.AT_SHORT_RANGE:
        return metres <= rules["throwing_range"]
    if when == Throw.AT_CROWDS:
        first, stop = blast_area(battle, grenade_number(fighter, fighter["state"]["thrown"]), target)
        crowd = 0
        for index in range(first, stop):
            if is_standing(fighter_at(battle, index)):
                crowd += 1
        return crowd > 1
    return True


@rare_rule
def throw_grenade(dice: Dice, battle: Battle, thrower: Combatant, target: Combatant, extra: int) -> None:
    state, rules = thrower["state"], battle["rules"]
    explosive = grenade_number(thrower, state["thrown"])
    state["thrown"] += 1
    state["aimed"] = 0
    leave_duels(battle, thrower)
    distance = range_penalty(rules, gap(battle, thrower, target), rules["throwing_range"])
    modifier = thrower["modifier"] + extra - distance
    wounds = wound_penalty(dice, rules, thrower)
    note(dice, "{0} throws a {1} at {2}.\n  Pool {0[athletics]}, modifiers {3:+}, wounds -{4}.",
         thrower, explosive, target, modifier, wounds)  # fmt: skip
    pool = own_step(dice, rules, Step.THROW_POOL, thrower, thrower["athletics"] + modifier - wounds)
    if not is_placed(dice, rules, roll_pool(dice, pool)):
        return
    if not explosive["delayed"]:
        explode(dice, battle, thrower, explosive, target, True)
    else:
        note(dice, "  It lands, and will go off as the next turn of {} starts.", thrower)
        state["fuse_lit"], state["grenade_at"] = True, index_of(target)
        battle["field"]["state"]["pending"] += 1
        first, stop = blast_area(battle, explosive, target)
        for index in range(first, stop):
            if is_standing(fighter_at(battle, index)):
                react(dice, battle, fighter_at(battle, index), zone_of(battle, explosive, target, index))


@rule
def react(dice: Dice, battle: Battle, fighter: Combatant, zone: int) -> None:
    """Whoever is alarmed dives on their turn, which always comes before the blast."""
    dive = decide(dice, battle, fighter, Tactic.DIVE)
    if dive == Dive.NEVER or (dive == Dive.WHEN_NEAR and zone != NEAR) or fighter["notices"] == Notices.NEVER:
        return
    if fighter["notices"] == Notices.ON_A_ROLL:
        note(dice, "  {} rolls wits and composure to notice it.", fighter)
        if roll_pool(dice, fighter["perception"] - wound_penalty(dice, battle["rules"], fighter)) == 0:
            return
    fighter["state"]["conditions"]["alarmed"] = True


@rare_rule
def fuse_runs_out(dice: Dice, battle: Battle, thrower: Combatant) -> None:
    state = thrower["state"]
    middle = fighter_at(battle, state["grenade_at"])
    state["fuse_lit"], state["grenade_at"] = False, 0
    battle["field"]["state"]["pending"] -= 1
    explode(dice, battle, thrower, grenade_number(thrower, state["thrown"] - 1), middle, True)


@rare_rule
def explode(
    dice: Dice, battle: Battle, thrower: Combatant, explosive: Explosive, middle: Combatant, thrown: bool
) -> None:
    note(dice, "The {} goes off at the place of {}.", explosive, middle)
    rules = battle["rules"]
    results = roll_blast(dice, rules, explosive, NEAR)
    first, stop = blast_area(battle, explosive, middle)
    for index in range(first, stop):
        target = fighter_at(battle, index)
        if is_standing(target):
            dived = bool(thrown and target["state"]["conditions"]["dived"])
            zone = zone_after_dive(rules, zone_of(battle, explosive, middle, index), dived, explosive)
            suffer_blast(dice, rules, thrower, explosive, target, results, zone, target["cover"])
    for index in range(first, stop):  # afterwards, so that nobody leaves a Group into the same blast
        check_wounds(dice, battle, fighter_at(battle, index))
