"""What may come before an attack, or in its place: throwing, closing in, priming, aiming, Willpower.

Source: the core book, on aiming and Willpower; the article, "Speciální pravidla" for the launcher and "Těžká
technika" for slow weapons. Their order is ours.
"""

from tenagain.dice.rule import Dice, note, rule
from tenagain.rulesets.starwars.records import Battle, Combatant, Weapon
from tenagain.rulesets.starwars.rules.actions import attack_action
from tenagain.rulesets.starwars.rules.choices import decide, gets_in_reach
from tenagain.rulesets.starwars.rules.grenades import has_grenades, launch, throw_grenade, wants_to_throw
from tenagain.rulesets.starwars.rules.hands import is_melee, use_weapon, weapon_in_hand
from tenagain.rulesets.starwars.rules.rounds import has_willpower
from tenagain.rulesets.starwars.tactics import Tactic, Willpower


@rule
def act_against(dice: Dice, battle: Battle, fighter: Combatant, target: Combatant) -> None:
    weapon = weapon_in_hand(fighter)
    if has_grenades(fighter) and wants_to_throw(dice, battle, fighter, target):
        throw_grenade(dice, battle, fighter, target, spend_willpower(dice, battle, fighter, target))
    elif gets_in_reach(dice, battle, fighter, weapon, target) and is_ready(
        dice, battle, fighter, weapon, target
    ):
        extra = use_weapon(dice, fighter, weapon) + spend_willpower(dice, battle, fighter, target)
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
def spend_willpower(dice: Dice, battle: Battle, fighter: Combatant, target: Combatant) -> int:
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
