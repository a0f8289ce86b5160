"""An attack action: whom it reaches, and with what modifiers."""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.engine.fight.field import allies_of, enemies_of
from tenagain.engine.fight.targets import choose_target
from tenagain.rulesets.starwars.fighting.battle import NOBODY, Battle, Combatant
from tenagain.rulesets.starwars.fighting.exchanges import exchange
from tenagain.rulesets.starwars.fighting.ground import gap, places_within, stretch
from tenagain.rulesets.starwars.fighting.partners import are_partners, list_partners, with_foe
from tenagain.rulesets.starwars.records import Fire, Scale
from tenagain.rulesets.starwars.rules.autofire import spread_penalty
from tenagain.rulesets.starwars.rules.defense import is_melee
from tenagain.rulesets.starwars.rules.ranges import range_penalty
from tenagain.rulesets.starwars.rules.wounds import boxes_left

ALL_OUT_DICE = 2
BURST_TARGETS = 3
FULL_AUTO_METRES = 10


@rule
def attacks_allowed(attacker: Scale, target: Scale) -> int:
    """Two against the scale below, and four against the one below that."""
    return 1 << max(0, attacker - target)


@rule
def attack_action(dice: Dice, battle: Battle, attacker: Combatant, target: Combatant, extra: int) -> None:
    weapon, fire = attacker["weapon"], attacker["tactics"]["fire"]
    if attacker["scale"] | fire | weapon["area"] | battle["duels"]:
        attack_each(dice, battle, attacker, target, extra)
    else:
        modifier = modifiers(dice, battle, attacker, target, target) + extra
        exchange(dice, battle, attacker, target, Fire.SINGLE, False, modifier)


@rare_rule
def attack_each(dice: Dice, battle: Battle, attacker: Combatant, first: Combatant, extra: int) -> None:
    """Nobody is attacked twice in one action. `extra` dice go to its first roll only."""
    weapon, target, attacks = attacker["weapon"], first, attacks_allowed(attacker["scale"], first["scale"])
    fire = Fire.SINGLE if is_melee(weapon) else attacker["tactics"]["fire"]
    wide = spread_penalty(fire) > 0 or weapon["area"] > 0
    done = listed = foes = 0
    while True:
        battle["attacked"][listed] = target["seat"]["index"]
        listed += 1
        if battle["duels"] and (are_partners(attacker, target) or (is_melee(weapon) and target["duellist"])):
            foes = with_foe(foes, target)
        if wide:
            listed = cover_area(battle, attacker, target, fire, listed)
        while done < listed and attacker["seat"]["standing"]:
            victim = battle["fighters"][battle["attacked"][done]]
            if victim["seat"]["standing"]:
                # A Duel partner from the shooter's own side stands where the target does.
                spot = target if victim["seat"]["side"] == attacker["seat"]["side"] else victim
                modifier = modifiers(dice, battle, attacker, victim, spot) + extra
                exchange(dice, battle, attacker, victim, fire, wide, modifier)
            done, extra = done + 1, 0
        attacks -= 1
        if attacks == 0 or not attacker["seat"]["standing"]:
            break
        chosen = another_target(dice, battle, attacker, first["scale"], listed)
        if chosen == NOBODY:
            note(dice, "  No other target of that scale is left, so the rest of the action is lost.")
            break
        target = battle["fighters"][chosen]
    attacker["progress"]["foes"] = foes


@rule
def modifiers(dice: Dice, battle: Battle, attacker: Combatant, target: Combatant, spot: Combatant) -> int:
    if is_melee(attacker["weapon"]):
        return attacker["modifier"] + ALL_OUT_DICE * attacker["round"]["all_out"]
    if target["concealment"]:
        note(dice, "{0} is concealed: -{0[concealment]}.", target)
    return shot_modifiers(dice, battle, attacker, spot) - target["concealment"]


@rule
def shot_modifiers(dice: Dice, battle: Battle, shooter: Combatant, target: Combatant) -> int:
    distance = range_penalty(gap(battle, shooter, target), shooter["weapon"]["short_range"])
    if distance or shooter["under_fire"]:
        note(dice, "{0} is {1} m from {2}: range -{3}, under fire -{0[under_fire]}.",
             shooter, gap(battle, shooter, target), target, distance)  # fmt: skip
    return shooter["modifier"] - shooter["under_fire"] - distance


@rule
def is_attacked(battle: Battle, index: int, listed: int) -> bool:
    for place in range(listed):  # noqa: SIM110, as a rule cannot use a generator
        if battle["attacked"][place] == index:
            return True
    return False


@rare_rule
def another_target(dice: Dice, battle: Battle, attacker: Combatant, scale: Scale, listed: int) -> int:
    enemies, count = enemies_of(battle, attacker), 0
    for place in range(enemies["left"]):
        index = enemies["standing"][place]
        enemy = battle["fighters"][index]
        in_reach = gap(battle, attacker, enemy) <= attacker["weapon"]["reach"]
        if enemy["scale"] == scale and in_reach and not is_attacked(battle, index, listed):
            battle["shortlist"][count] = index
            count += 1
    if count == 0:
        return NOBODY
    return choose_target(dice, battle["fighters"], attacker, battle["shortlist"], count, boxes_left)


@rare_rule
def cover_area(battle: Battle, attacker: Combatant, target: Combatant, fire: Fire, listed: int) -> int:
    """Lists the others whom wide fire reaches: the target's Duel partners, then those beside it."""
    burst = fire == Fire.WIDE_BURST
    most = listed - 1 + BURST_TARGETS if burst else battle["field"]["count"]
    for place in range(list_partners(battle, target, attacker)):
        listed = add_target(battle, battle["shortlist"][place], listed, most)
    metres = FULL_AUTO_METRES if fire == Fire.WIDE_AUTO else attacker["weapon"]["area"]
    places = 1 if burst else places_within(battle, metres // 2)
    first, stop = stretch(allies_of(battle, target), target["seat"]["index"], places)
    for index in range(first, stop):
        if gap(battle, attacker, battle["fighters"][index]) <= attacker["weapon"]["reach"]:
            listed = add_target(battle, index, listed, most)
    return listed


@rule
def add_target(battle: Battle, index: int, listed: int, most: int) -> int:
    if (
        listed == most
        or not battle["fighters"][index]["seat"]["standing"]
        or is_attacked(battle, index, listed)
    ):
        return listed
    battle["attacked"][listed] = index
    return listed + 1
