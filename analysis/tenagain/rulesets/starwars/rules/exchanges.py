"""One attack in a fight, with all that follows from it: strays, redirected shots and the fall.

Source: the article, "Útok na účastníky Duelu" and "Sražení střel".
"""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.engine.fight.field import NOBODY, fighter_at, index_of, is_standing
from tenagain.engine.fight.targets import fair_draw
from tenagain.rulesets.starwars.records import Battle, Combatant, Weapon
from tenagain.rulesets.starwars.rules.armor import armor_dice
from tenagain.rulesets.starwars.rules.attacks import land, normal_attack, roll_added_dice, roll_weapon_dice
from tenagain.rulesets.starwars.rules.autofire import is_wide
from tenagain.rulesets.starwars.rules.casualties import fall_if_beaten
from tenagain.rulesets.starwars.rules.choices import decide
from tenagain.rulesets.starwars.rules.deflection import (
    declare_deflection,
    pay_to_deflect,
    redirect_cost,
    split_shot,
)
from tenagain.rulesets.starwars.rules.duels import duel_attack
from tenagain.rulesets.starwars.rules.hands import is_melee
from tenagain.rulesets.starwars.rules.modifiers import modifiers
from tenagain.rulesets.starwars.rules.nets import cast_net
from tenagain.rulesets.starwars.rules.partners import add_foe, is_duelling, leave_duels, list_partners
from tenagain.rulesets.starwars.rules.redirecting import (
    deflector_for,
    redirect,
    redirects,
    spend_weapon,
    volley,
)
from tenagain.rulesets.starwars.tactics import Fire, Tactic


@rule
def attack_one(
    dice: Dice, battle: Battle, attacker: Combatant, weapon: Weapon, target: Combatant, fire: Fire, extra: int
) -> None:
    duelling = is_duelling(battle, attacker, weapon, target)
    modifier = modifiers(dice, battle, attacker, weapon, target, target) + extra
    exchange(dice, battle, attacker, weapon, target, fire, modifier)
    leave_duels(battle, attacker)
    if duelling:
        add_foe(attacker["state"]["foes"], target)


@rule
def exchange(
    dice: Dice,
    battle: Battle,
    attacker: Combatant,
    weapon: Weapon,
    target: Combatant,
    fire: Fire,
    modifier: int,
) -> None:
    note(dice, "{} attacks {} with {}.", attacker, target, weapon)
    if fire != Fire.SINGLE:
        note(dice, "  The fire mode is {0.word}.", fire)
    partners, deflector = 0, NOBODY
    if not is_melee(weapon):
        partners = 0 if is_wide(weapon, fire) else list_partners(battle, target, attacker)
        deflector = deflector_for(dice, battle, attacker, target, fire)
    if is_melee(weapon) and target["duellist"]:
        duel_attack(dice, battle, attacker, weapon, target, modifier)
    elif weapon["net"]:
        cast_net(dice, battle, attacker, target, modifier)
    elif partners > 0 or deflector != NOBODY:
        contested_shot(dice, battle, attacker, target, deflector, partners, fire, modifier)
    else:
        normal_attack(dice, battle, attacker, weapon, target, fire, modifier)
    fall_if_beaten(dice, battle, target)


@rare_rule
def contested_shot(
    dice: Dice, battle: Battle, shooter: Combatant, target: Combatant, declaring: int, partners: int,
    fire: Fire, modifier: int,
) -> None:  # fmt: skip
    """One that somebody is `declaring` a deflection against, or whose target has Duel `partners`."""
    this_round = target["state"]["round"]
    into_duel, distraction = partners > 0 and fire == Fire.SINGLE, 0
    if into_duel:
        note(dice, "  It is a shot into a Duel.")
        least = target["numbers"]["duel_distraction"]
        distraction = max(0, least - this_round["defense_lost"])  # for this shot only
    declared, own = declaring != NOBODY, declaring == index_of(target)
    deflector = fighter_at(battle, declaring) if declared else target
    if declared:
        note(dice, "  {} declares a deflection.", deflector)
    this_round["defense_lost"] += distraction
    if declared or into_duel:
        successes, deflected = split_shot(
            dice, battle, shooter, target, deflector, declared, own, fire, modifier
        )
    else:
        successes = normal_attack(dice, battle, shooter, shooter["weapon"], target, fire, modifier)
        deflected = False
    this_round["defense_lost"] -= distraction
    fall_if_beaten(dice, battle, target)

    if into_duel and deflected and own and decide(dice, battle, target, Tactic.VOLLEY, shooter):
        send_volley(dice, battle, shooter, target, draw_partner(dice, battle, partners), successes, True)
    elif deflected:
        cost = redirect_cost(deflector, shooter, fire, successes, not own)
        if redirects(dice, battle, deflector, shooter, cost):
            redirect(dice, battle, deflector, shooter, cost)
        spend_weapon(dice, deflector)
    elif into_duel and successes == 0:
        stray_shot(dice, battle, shooter, draw_partner(dice, battle, partners), target)
    if fire != Fire.SINGLE:  # autofire strays at every partner, hit or miss
        for place in range(partners):
            stray_shot(dice, battle, shooter, fighter_at(battle, battle["shortlist"][place]), target)


@rule
def draw_partner(dice: Dice, battle: Battle, partners: int) -> Combatant:
    """Ours: of those on the shortlist, a fair draw picks one."""
    partner: Combatant = fighter_at(battle, battle["shortlist"][fair_draw(dice, partners)])
    return partner


@rare_rule
def stray_shot(dice: Dice, battle: Battle, shooter: Combatant, victim: Combatant, partner: Combatant) -> None:
    """The weapon dice alone, minus armor and without Defense, which is lowered all the same."""
    if not is_standing(victim):
        return
    weapon, rules = shooter["weapon"], battle["rules"]
    armor = armor_dice(dice, battle, shooter, weapon, victim)
    note(dice, "  A shot strays at {0}: weapon {1[bonus]:+}, armor -{2}.", victim, weapon, armor)
    victim["state"]["round"]["defense_lost"] += victim["numbers"]["defense_wear"]
    declaring = deflector_for(dice, battle, shooter, victim, Fire.SINGLE)
    deflector = victim if declaring == NOBODY else fighter_at(battle, declaring)
    if declaring != NOBODY:
        declare_deflection(dice, battle, deflector)
    successes = roll_added_dice(dice, battle, shooter, weapon, victim, weapon["bonus"] - armor)
    contested = declaring != NOBODY and successes > 0
    if not (contested and pay_to_deflect(dice, rules, deflector, shooter, Fire.SINGLE, successes)):
        land(dice, battle, shooter, weapon, victim, shooter["scale"], successes, Fire.SINGLE)
        fall_if_beaten(dice, battle, victim)
    elif (
        declaring == index_of(victim)
        and is_standing(partner)
        and decide(dice, battle, victim, Tactic.VOLLEY, shooter)
    ):
        send_volley(dice, battle, shooter, victim, partner, successes, False)
    else:
        spend_weapon(dice, deflector)  # it came from an ally, so there is nobody to send it back to


@rare_rule
def send_volley(
    dice: Dice, battle: Battle, shooter: Combatant, sender: Combatant, receiver: Combatant, successes: int,
    aimed: bool,
) -> None:  # fmt: skip
    """A stray's successes are its weapon dice already. An aimed shot has those still to roll."""
    weapon = shooter["weapon"]
    loser = volley(dice, battle, shooter, sender, receiver, successes)
    if loser != NOBODY:
        victim = fighter_at(battle, loser)
        if aimed:
            successes += roll_weapon_dice(dice, battle, shooter, weapon, victim, Fire.SINGLE)
        land(dice, battle, shooter, weapon, victim, shooter["scale"], successes, Fire.SINGLE)
        fall_if_beaten(dice, battle, victim)
