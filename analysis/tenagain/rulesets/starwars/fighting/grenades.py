"""Grenades in a fight: throwing, noticing, the delay, and a blast along the line."""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.engine.fight.field import allies_of
from tenagain.rulesets.starwars.fighting.battle import Battle, Combatant, Notices
from tenagain.rulesets.starwars.fighting.casualties import check_wounds
from tenagain.rulesets.starwars.fighting.ground import gap, places_within, stretch
from tenagain.rulesets.starwars.records import Explosive
from tenagain.rulesets.starwars.rules.blasts import FAR, NEAR, roll_blast, suffer_blast, zone_after_dive
from tenagain.rulesets.starwars.rules.pools import roll_pool
from tenagain.rulesets.starwars.rules.ranges import LONG_RANGE, THROWING_RANGE, range_penalty
from tenagain.rulesets.starwars.rules.wounds import wound_penalty
from tenagain.rulesets.starwars.tactics import Dive, Throw


@rule
def grenade_number(fighter: Combatant, number: int) -> Explosive:
    """Grenades are thrown in the order listed."""
    pouch = 0
    while number >= fighter["pouches"][pouch]["count"]:
        number -= fighter["pouches"][pouch]["count"]
        pouch += 1
    return fighter["pouches"][pouch]["explosive"]


@rule
def blast_area(battle: Battle, explosive: Explosive, middle: int) -> tuple[int, int]:
    """It hurts only the side that it lands among."""
    side = allies_of(battle, battle["fighters"][middle])
    return stretch(side, middle, places_within(battle, explosive["far_radius"]))


@rule
def zone_of(battle: Battle, explosive: Explosive, middle: int, index: int) -> int:
    return NEAR if abs(index - middle) * battle["spacing"] <= explosive["near_radius"] else FAR


@rare_rule
def wants_to_throw(battle: Battle, fighter: Combatant, target: Combatant) -> bool:
    when, metres = fighter["tactics"]["throw"], gap(battle, fighter, target)
    if when == Throw.NEVER or metres > THROWING_RANGE * (1 if when == Throw.AT_SHORT_RANGE else LONG_RANGE):
        return False
    if when != Throw.AT_CROWDS:
        return True
    first, stop = blast_area(
        battle, grenade_number(fighter, fighter["progress"]["thrown"]), target["seat"]["index"]
    )
    crowd = 0
    for index in range(first, stop):
        crowd += battle["fighters"][index]["seat"]["standing"]
    return crowd > 1


@rare_rule
def throw_grenade(dice: Dice, battle: Battle, thrower: Combatant, target: Combatant, extra: int) -> None:
    """One success places it, and more add nothing."""
    progress, middle = thrower["progress"], target["seat"]["index"]
    explosive = grenade_number(thrower, progress["thrown"])
    progress["thrown"] += 1
    progress["foes"] = progress["aimed"] = 0
    modifier = thrower["modifier"] + extra - range_penalty(gap(battle, thrower, target), THROWING_RANGE)
    wounds = wound_penalty(thrower)
    note(dice, "{0} throws a {1} at {2}.\n  Pool {0[athletics]}, modifiers {3:+}, wounds -{4}.",
         thrower, explosive, target, modifier, wounds)  # fmt: skip
    if roll_pool(dice, thrower["athletics"] + modifier - wounds) == 0:
        note(dice, "  It goes wide.")
        return
    progress["fuse_lit"], progress["grenade_at"] = True, middle
    battle["field"]["pending"] += 1
    if not explosive["delayed"]:
        fuse_runs_out(dice, battle, thrower)
        return
    note(dice, "  It lands, and will go off as the next turn of {} starts.", thrower)
    first, stop = blast_area(battle, explosive, middle)
    for index in range(first, stop):
        if battle["fighters"][index]["seat"]["standing"]:
            react(dice, battle["fighters"][index], zone_of(battle, explosive, middle, index))


@rule
def react(dice: Dice, fighter: Combatant, zone: int) -> None:
    """Whoever is alarmed dives on their turn, which always comes before the blast."""
    dive = fighter["tactics"]["dive"]
    if dive == Dive.NEVER or (dive == Dive.WHEN_NEAR and zone != NEAR) or fighter["notices"] == Notices.NEVER:
        return
    if fighter["notices"] == Notices.ON_A_ROLL:
        note(dice, "  {} rolls wits and composure to notice it.", fighter)
        if roll_pool(dice, fighter["perception"] - wound_penalty(fighter)) == 0:
            return
    fighter["progress"]["alarmed"] = True


@rare_rule
def fuse_runs_out(dice: Dice, battle: Battle, thrower: Combatant) -> None:
    progress = thrower["progress"]
    progress["fuse_lit"] = False
    battle["field"]["pending"] -= 1
    explode(dice, battle, grenade_number(thrower, progress["thrown"] - 1), progress["grenade_at"], True)


@rare_rule
def explode(dice: Dice, battle: Battle, explosive: Explosive, middle: int, thrown: bool) -> None:
    fighters = battle["fighters"]
    note(dice, "The {} goes off at the place of {}.", explosive, fighters[middle])
    results = roll_blast(dice, explosive, NEAR)
    first, stop = blast_area(battle, explosive, middle)
    for index in range(first, stop):
        target = fighters[index]
        if target["seat"]["standing"]:
            dived = thrown and target["progress"]["dived"] != 0
            zone = zone_after_dive(zone_of(battle, explosive, middle, index), dived, explosive)
            suffer_blast(dice, explosive, results, target, zone, target["cover"], battle["rulings"])
    for index in range(first, stop):  # afterwards, so that nobody leaves a Group into the same blast
        check_wounds(dice, battle, fighters[index])
