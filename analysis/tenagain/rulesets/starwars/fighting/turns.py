"""One combatant's turn."""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.engine.fight.field import at, enemies_of, is_over
from tenagain.engine.fight.targets import choose_target
from tenagain.rulesets.starwars.fighting.actions import attack_action, attack_each
from tenagain.rulesets.starwars.fighting.battle import Battle, Combatant
from tenagain.rulesets.starwars.fighting.casualties import stay_conscious
from tenagain.rulesets.starwars.fighting.grenades import fuse_runs_out
from tenagain.rulesets.starwars.fighting.ground import close_in, gap
from tenagain.rulesets.starwars.fighting.preparing import effort, lead_up
from tenagain.rulesets.starwars.rules.pools import roll_pool
from tenagain.rulesets.starwars.rules.wounds import boxes_left, track_is_full, wound_penalty
from tenagain.rulesets.starwars.rulings import DiveCost
from tenagain.rulesets.starwars.tactics import InClinch


@rule
def take_turn(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    if is_troubled(fighter) and not face_troubles(dice, battle, fighter):
        return
    if fighter["seat"]["standing"] and enemies_of(battle, fighter)["left"] > 0:
        target = pick_target(dice, battle, fighter)
        attacks, extra = lead_up(dice, battle, fighter, target) if fighter["leads_up"] else (True, 0)
        if attacks:
            attack_action(dice, battle, fighter, target, extra)


@rule
def pick_target(dice: Dice, battle: Battle, fighter: Combatant) -> Combatant:
    enemies, fighters = enemies_of(battle, fighter), battle["fighters"]
    return at(
        fighters, choose_target(dice, fighters, fighter, enemies["standing"], enemies["left"], boxes_left)
    )


@rule
def is_troubled(fighter: Combatant) -> bool:
    """Whether `face_troubles` has anything to do. One test of them all is faster than one of each."""
    now, state, progress = fighter["now"], fighter["round"], fighter["progress"]
    grenades = progress["fuse_lit"] | progress["alarmed"] | progress["dived"]
    held = now["clinched"] | now["tangled"] | now["caught"] | progress["startled"] | state["dodging"]
    return grenades | held | (track_is_full(fighter) & fighter["seat"]["standing"])


@rare_rule
def face_troubles(dice: Dice, battle: Battle, fighter: Combatant) -> bool:
    """Returns whether the action is left. A thrown grenade goes off even if the thrower is out."""
    if fighter["progress"]["fuse_lit"]:
        fuse_runs_out(dice, battle, fighter)
    if fighter["seat"]["standing"] and track_is_full(fighter) and not is_over(battle["field"]):
        stay_conscious(dice, battle, fighter)
    clinched = fighter["now"]["clinched"]
    fighter["now"]["clinched"] = False
    if not fighter["seat"]["standing"]:
        fighter["progress"]["startled"] = False  # inside a Group, the Group is the one surprised
        return False
    if is_hindered(dice, battle, fighter):
        return False
    if clinched and fighter["tactics"]["clinch"] == InClinch.PUNCH:
        punch(dice, battle, fighter)
    elif clinched:
        note(dice, "{} is in a clinch, and loses the action.", fighter)
    return not clinched


@rule
def punch(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    """A clinch forbids only a weapon attack."""
    if enemies_of(battle, fighter)["left"] == 0:
        return
    target = pick_target(dice, battle, fighter)
    metres = gap(battle, fighter, target)
    if metres == 0 or close_in(dice, fighter, target, metres):
        fighter["weapon"] = fighter["fists"]
        attack_each(dice, battle, fighter, target, effort(dice, fighter))
        if not fighter["now"]["bare_handed"]:
            fighter["weapon"] = fighter["own_weapon"]


@rule
def is_hindered(dice: Dice, battle: Battle, fighter: Combatant) -> bool:
    """Whether surprise, a net, a Dodge or a dive takes this action."""
    now, progress = fighter["now"], fighter["progress"]
    surprised, progress["startled"] = progress["startled"], False
    busy = surprised or fighter["round"]["dodging"] or now["tangled"] or now["caught"]
    free_dive = battle["rulings"]["dive_cost"] == DiveCost.FREE
    progress["dived"] = progress["alarmed"] and not (now["caught"] if free_dive else busy)
    progress["alarmed"] = False
    if progress["dived"]:
        note(dice, "{} dives{}.", fighter, " for free" if free_dive else ", which takes the action")
        if not free_dive:
            return True
    if not busy:
        return False
    if surprised:
        note(dice, "{} is surprised, and loses the action.", fighter)
    elif now["caught"] and not fighter["round"]["dodging"]:
        note(dice, "{} struggles with the net: strength and brawl.", fighter)
        now["caught"] = roll_pool(dice, fighter["brawl"] - wound_penalty(fighter)) == 0
        now["tangled"] = False
    elif not fighter["round"]["dodging"]:
        note(dice, "{} spends the action getting untangled.", fighter)
        now["tangled"] = False
    return True
