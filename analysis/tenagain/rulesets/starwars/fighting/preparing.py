"""What may come before an attack, or in its place: throwing, closing in, priming, aiming, Willpower."""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.rulesets.starwars.fighting.actions import shot_modifiers
from tenagain.rulesets.starwars.fighting.battle import Battle, Combatant
from tenagain.rulesets.starwars.fighting.grenades import explode, throw_grenade, wants_to_throw
from tenagain.rulesets.starwars.fighting.ground import close_in, gap
from tenagain.rulesets.starwars.fighting.rounds import has_willpower
from tenagain.rulesets.starwars.records import Weapon
from tenagain.rulesets.starwars.rules.blasts import place_shell
from tenagain.rulesets.starwars.rules.defense import is_melee
from tenagain.rulesets.starwars.tactics import Willpower

WILLPOWER_DICE = 3


def needs_lead_up(battle: Battle, fighter: Combatant) -> bool:
    """Whether `lead_up` may have anything to do."""
    weapon, tactics = fighter["weapon"], fighter["tactics"]
    slow = weapon["launches"] or weapon["primes"] or weapon["fires_every"] > 1
    return any((slow, battle["distance"], fighter["grenades"], tactics["aim"], tactics["willpower"]))


@rare_rule
def lead_up(dice: Dice, battle: Battle, fighter: Combatant, target: Combatant) -> tuple[bool, int]:
    """Returns whether an attack follows, and with how many extra dice."""
    weapon, progress, metres = fighter["weapon"], fighter["progress"], gap(battle, fighter, target)
    if progress["thrown"] < fighter["grenades"] and wants_to_throw(battle, fighter, target):
        throw_grenade(dice, battle, fighter, target, effort(dice, fighter))
        return False, 0
    if metres > weapon["reach"] and not close_in(dice, fighter, target, metres - weapon["reach"]):
        return False, 0
    if not is_ready(dice, battle, fighter, weapon):
        return False, 0
    if progress["aimed"]:
        note(dice, "{0} has aimed: +{0[progress][aimed]}.", fighter)
    extra = progress["aimed"] + effort(dice, fighter)
    progress["aimed"], progress["primed"] = 0, False
    progress["ready_in_round"] = battle["field"]["round"] + weapon["fires_every"]
    if weapon["launches"]:
        note(dice, "{} fires {} at {}.", fighter, weapon, target)
        progress["foes"] = 0
        if place_shell(dice, fighter, shot_modifiers(dice, battle, fighter, target) + extra):
            explode(dice, battle, weapon["shell"], target["seat"]["index"], False)
    return not weapon["launches"], extra


@rule
def is_ready(dice: Dice, battle: Battle, fighter: Combatant, weapon: Weapon) -> bool:
    """Priming and aiming take actions of their own. Both can be done while a slow weapon recharges."""
    progress = fighter["progress"]
    if weapon["primes"] and not progress["primed"]:
        note(dice, "{} primes {}.", fighter, weapon)
        progress["primed"] = True
    elif progress["aimed"] < fighter["tactics"]["aim"] and not is_melee(weapon):
        progress["aimed"] += 1
        note(dice, "{} aims: +{} so far.", fighter, progress["aimed"])
    elif battle["field"]["round"] < progress["ready_in_round"]:
        note(dice, "{} waits for {} to recharge.", fighter, weapon)
    else:
        return True
    return False


@rule
def effort(dice: Dice, fighter: Combatant) -> int:
    """The dice that Willpower adds to one roll."""
    if fighter["tactics"]["willpower"] != Willpower.ATTACK or not has_willpower(fighter):
        return 0
    fighter["now"]["willpower_spent"] += 1
    note(dice, "{0} spends Willpower for +3: {0[now][willpower_spent]} of {0[willpower]} points.", fighter)
    return WILLPOWER_DICE
