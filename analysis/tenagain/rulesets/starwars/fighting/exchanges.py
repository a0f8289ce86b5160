"""One attack in a fight, with all that follows from it: strays, redirected shots and the fall."""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.engine.fight.targets import fair_draw
from tenagain.rulesets.starwars.fighting.battle import NOBODY, Battle, Combatant
from tenagain.rulesets.starwars.fighting.casualties import check_wounds
from tenagain.rulesets.starwars.fighting.deflecting import (
    deflector_for,
    redirect,
    spend_weapon,
    volley,
)
from tenagain.rulesets.starwars.fighting.partners import list_partners
from tenagain.rulesets.starwars.records import Fire, Manner, Scale
from tenagain.rulesets.starwars.rules.armor import armor_dice
from tenagain.rulesets.starwars.rules.attacks import land, roll_weapon_dice
from tenagain.rulesets.starwars.rules.defense import is_melee
from tenagain.rulesets.starwars.rules.deflection import declare_deflection, deflect_cost, pay_to_deflect
from tenagain.rulesets.starwars.rules.pools import roll_extra_dice
from tenagain.rulesets.starwars.rules.strikes import strike


@rule
def exchange(
    dice: Dice, battle: Battle, attacker: Combatant, target: Combatant, fire: Fire, wide: bool, modifier: int
) -> None:
    weapon = attacker["weapon"]
    note(dice, "{} attacks {} with {}.", attacker, target, weapon)
    if fire != Fire.SINGLE:
        note(dice, "  The fire mode is {0.word}.", fire)
    if battle["duels"] | weapon["net"] | (weapon["deflectable"] & battle["deflectors"]):
        contested_exchange(dice, battle, attacker, target, fire, wide, modifier)
    else:
        strike(dice, attacker, target, target, Manner.NORMAL, fire, modifier, battle["rulings"])
    check_wounds(dice, battle, target)


@rare_rule
def contested_exchange(
    dice: Dice, battle: Battle, attacker: Combatant, target: Combatant, fire: Fire, wide: bool, modifier: int
) -> None:
    """Where a Duel, a net or a deflection may come into it."""
    weapon, deflector, manner, partners = attacker["weapon"], target, Manner.NORMAL, 0
    distracted = False
    if is_melee(weapon):
        manner = Manner.DUEL if target["duellist"] else Manner.NORMAL
    elif weapon["net"]:
        if target["scale"] != Scale.INDIVIDUAL:
            note(dice, "  A net cannot hold so many.")
            return
    else:
        partners = 0 if wide else list_partners(battle, target, attacker)
        if partners and fire == Fire.SINGLE:
            note(dice, "  It is a shot into a Duel.")
            manner = Manner.INTO_DUEL
            distracted = target["round"]["defense_lost"] == 0  # Defense is at least 1 lower, for this shot
        chosen = deflector_for(battle, attacker, target, fire)
        if chosen != NOBODY:
            deflector, manner = battle["fighters"][chosen], Manner.DEFLECT
            note(dice, "  {} declares a deflection.", deflector)
    target["round"]["defense_lost"] += distracted
    successes, deflected = strike(
        dice, attacker, target, deflector, manner, fire, modifier, battle["rulings"]
    )
    target["round"]["defense_lost"] -= distracted
    if deflected or partners:
        follow_shot(dice, battle, attacker, target, deflector, fire, successes, deflected, partners)


@rare_rule
def follow_shot(
    dice: Dice, battle: Battle, shooter: Combatant, target: Combatant, deflector: Combatant, fire: Fire,
    successes: int, deflected: bool, partners: int,
) -> None:  # fmt: skip
    """The target's partners are on the shortlist. A single shot strays at one, and autofire at all."""
    single, own = fire == Fire.SINGLE, deflector is target
    volleys = deflected and own and single and partners > 0 and target["tactics"]["volley"] != 0
    first, stop = 0, 0 if single else partners
    if partners and single and (volleys or successes == 0):
        first = fair_draw(dice, partners)
        stop = first + (successes == 0)
    if volleys:
        send_volley(
            dice, battle, shooter, target, battle["fighters"][battle["shortlist"][first]], successes, True
        )
    elif deflected:
        redirect(dice, battle, deflector, shooter, fire, successes, not own)
        spend_weapon(dice, deflector)
    for place in range(first, stop):
        if battle["fighters"][battle["shortlist"][place]]["seat"]["standing"]:
            stray_shot(dice, battle, shooter, battle["fighters"][battle["shortlist"][place]], target)


@rare_rule
def stray_shot(dice: Dice, battle: Battle, shooter: Combatant, victim: Combatant, partner: Combatant) -> None:
    """The weapon dice alone, minus armor and without Defense, which is lowered all the same."""
    weapon, rulings = shooter["weapon"], battle["rulings"]
    armor = armor_dice(victim["armor"], weapon, rulings)
    note(dice, "  A shot strays at {0}: weapon {1[bonus]:+}, armor -{2}.", victim, weapon, armor)
    victim["round"]["defense_lost"] += 1
    chosen = deflector_for(battle, shooter, victim, Fire.SINGLE)
    deflector = victim if chosen == NOBODY else battle["fighters"][chosen]
    if chosen != NOBODY:
        declare_deflection(dice, deflector)
    successes = roll_extra_dice(dice, weapon["bonus"] - armor, weapon["again"])
    cost = deflect_cost(shooter, Fire.SINGLE, successes, rulings)
    if not (chosen != NOBODY and successes > 0 and pay_to_deflect(dice, deflector, cost, rulings)):
        land(dice, shooter["scale"], weapon, victim, successes, Fire.SINGLE, rulings)
        check_wounds(dice, battle, victim)
    elif deflector is victim and victim["tactics"]["volley"] and partner["seat"]["standing"]:
        send_volley(dice, battle, shooter, victim, partner, successes, False)
    else:
        spend_weapon(dice, deflector)  # it came from an ally, so there is nobody to send it back to


@rare_rule
def send_volley(
    dice: Dice, battle: Battle, shooter: Combatant, sender: Combatant, receiver: Combatant, successes: int,
    aimed: bool,
) -> None:  # fmt: skip
    """A stray's successes are its weapon dice already. An aimed shot has those still to roll."""
    weapon, rulings = shooter["weapon"], battle["rulings"]
    loser = volley(dice, shooter, sender, receiver, successes, rulings)
    if loser != NOBODY:
        victim = battle["fighters"][loser]
        successes += roll_weapon_dice(dice, weapon, victim, Fire.SINGLE, rulings) if aimed else 0
        land(dice, shooter["scale"], weapon, victim, successes, Fire.SINGLE, rulings)
        check_wounds(dice, battle, victim)
