"""What may come before an attack, or in its place: throwing, closing in, priming, aiming, Willpower.

Source: the core book, on aiming and Willpower; the article, "Speciální pravidla" for the launcher and "Těžká
technika" for slow weapons. Their order is ours.
"""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.rulesets.starwars.records import Battle, Combatant, Weapon
from tenagain.rulesets.starwars.rules.actions import attack_action, shot_modifiers
from tenagain.rulesets.starwars.rules.blasts import WIDE, place_shell
from tenagain.rulesets.starwars.rules.choices import decide
from tenagain.rulesets.starwars.rules.grenades import explode, has_grenades, throw_grenade, wants_to_throw
from tenagain.rulesets.starwars.rules.ground import closes_in
from tenagain.rulesets.starwars.rules.hands import is_melee, weapon_in_hand
from tenagain.rulesets.starwars.rules.partners import leave_duels
from tenagain.rulesets.starwars.rules.rounds import has_willpower
from tenagain.rulesets.starwars.tactics import Tactic, Willpower


@rule
def act_against(dice: Dice, battle: Battle, fighter: Combatant, target: Combatant) -> None:
    weapon = weapon_in_hand(fighter)
    if has_grenades(fighter) and wants_to_throw(dice, battle, fighter, target):
        throw_grenade(dice, battle, fighter, target, effort(dice, battle, fighter, target))
    elif closes_in(dice, battle, fighter, weapon, target) and is_ready(dice, battle, fighter, weapon, target):
        extra = use_weapon(dice, fighter, weapon) + effort(dice, battle, fighter, target)
        if weapon["launches"]:
            launch(dice, battle, fighter, weapon, target, extra)
        else:
            attack_action(dice, battle, fighter, weapon, target, extra)


@rule
def is_ready(dice: Dice, battle: Battle, fighter: Combatant, weapon: Weapon, target: Combatant) -> bool:
    """Priming and aiming take actions of their own. Both can be done while a slow weapon recharges."""
    state = fighter["state"]
    if weapon["primes"] and not state["primed"]:
        note(dice, "{} primes {}.", fighter, weapon)
        state["primed"] = True
    elif not is_melee(weapon) and state["aimed"] < decide(dice, battle, fighter, Tactic.AIM, target):
        state["aimed"] += 1
        note(dice, "{} aims: +{} so far.", fighter, state["aimed"] * fighter["numbers"]["aim_dice"])
    elif state["recharge"] > 0:
        note(dice, "{} waits for {} to recharge.", fighter, weapon)
    else:
        return True
    return False


@rule
def use_weapon(dice: Dice, fighter: Combatant, weapon: Weapon) -> int:
    """It spends any priming and aiming, and returns the dice that aiming has earned."""
    state, aimed = fighter["state"], 0
    if state["aimed"]:
        aimed = state["aimed"] * fighter["numbers"]["aim_dice"]
        note(dice, "{} has aimed: +{}.", fighter, aimed)
    state["aimed"], state["primed"] = 0, False
    if weapon["fires_every"] > 1:
        state["recharge"] = weapon["fires_every"]
    return aimed


@rule
def effort(dice: Dice, battle: Battle, fighter: Combatant, target: Combatant) -> int:
    """The dice that Willpower adds to one roll. It can be spent once a round."""
    this_round = fighter["state"]["round"]
    if decide(dice, battle, fighter, Tactic.WILLPOWER, target) != Willpower.ATTACK:
        return 0
    if not has_willpower(fighter):
        note(dice, "{} has no Willpower left, so the attack is a plain one.", fighter)
        return 0
    if this_round["willed"]:
        note(dice, "{} has spent Willpower this round already, so the attack is a plain one.", fighter)
        return 0
    this_round["bracing"], this_round["willed"] = False, True
    fighter["state"]["willpower_spent"] += 1
    note(dice, "{0} spends Willpower for +{1}: {0[state][willpower_spent]} of {0[willpower]} points.",
         fighter, fighter["numbers"]["willpower_dice"])  # fmt: skip
    return fighter["numbers"]["willpower_dice"]


@rare_rule
def launch(
    dice: Dice, battle: Battle, fighter: Combatant, weapon: Weapon, target: Combatant, extra: int
) -> None:
    note(dice, "{} fires {} at {}.", fighter, weapon, target)
    leave_duels(battle, fighter)
    modifier = shot_modifiers(dice, battle, fighter, weapon, target) + extra
    spare = place_shell(dice, battle["rules"], fighter, weapon, target, modifier)
    if spare != WIDE:
        explode(dice, battle, fighter, weapon["shell"], target, False, spare)
