"""One combatant's turn.

Source: the core book, on surprise and Dodge; the article, "Speciální pravidla" for nets and diving, and
"Duely a srážení střel" for the clinch. Their order is ours.
"""

from tenagain.dice.rule import Dice, has_any, note, rare_rule, rule
from tenagain.engine.fight.field import enemies_of, is_over, is_standing
from tenagain.engine.reads import reading
from tenagain.rulesets.starwars.records import Battle, Combatant
from tenagain.rulesets.starwars.rules.actions import attack_several
from tenagain.rulesets.starwars.rules.casualties import roll_to_stay_conscious
from tenagain.rulesets.starwars.rules.choices import choose_enemy, decide_ahead, gets_in_reach
from tenagain.rulesets.starwars.rules.grenades import fuse_runs_out
from tenagain.rulesets.starwars.rules.hands import weapon_in_hand
from tenagain.rulesets.starwars.rules.house import own_step
from tenagain.rulesets.starwars.rules.partners import leave_duels
from tenagain.rulesets.starwars.rules.penalties import wound_penalty
from tenagain.rulesets.starwars.rules.pools import roll_own_pool
from tenagain.rulesets.starwars.rules.preparing import act_against, spend_willpower
from tenagain.rulesets.starwars.rules.wounds import heal, track_is_full
from tenagain.rulesets.starwars.rulings import DiveCost
from tenagain.rulesets.starwars.steps import Step
from tenagain.rulesets.starwars.tactics import Fire, InClinch, Tactic


@rule
def upkeep(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    state = fighter["state"]
    if state["fuse_lit"]:  # a thrown grenade goes off even if the thrower is out
        fuse_runs_out(dice, battle, fighter)
    if not is_standing(fighter):
        state["conditions"]["startled"] = False  # inside a Group, the Group is the one surprised
        return
    healing = own_step(dice, battle, Step.HEALING, fighter, 0)
    if healing > 0:
        heal(dice, fighter, healing)
    if track_is_full(fighter) and not is_over(battle):
        roll_to_stay_conscious(dice, battle, fighter)


@rule
def keeps_the_action(dice: Dice, battle: Battle, fighter: Combatant, skips: bool) -> bool:
    """A turn that is skipped also stands for the action that a clinch or a surprise would take."""
    conditions = fighter["state"]["conditions"]
    if skips:
        conditions["clinched"] = conditions["startled"] = conditions["alarmed"] = conditions["dived"] = False
    if skips or not is_standing(fighter):
        return False
    if has_any(conditions) and not gets_free(dice, battle, fighter):
        return False
    return not fighter["state"]["round"]["dodging"]


@rule
def act(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    if enemies_of(battle, fighter)["left"] > 0:
        act_against(dice, battle, fighter, choose_enemy(dice, battle, fighter, weapon_in_hand(fighter)))


@rule
def before_own_action(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    """Ours: it ends a Duel, as a throw does."""
    leave_duels(battle, fighter)


@rare_rule
def gets_free(dice: Dice, battle: Battle, fighter: Combatant) -> bool:
    """Plays out its conditions. Any action that is lost also ends a clinch."""
    conditions = fighter["state"]["conditions"]
    clinched, conditions["clinched"] = conditions["clinched"], False
    if is_hindered(dice, battle, fighter):
        return False
    if clinched and decide_ahead(dice, battle, fighter, Tactic.CLINCH) == InClinch.PUNCH:
        punch(dice, battle, fighter)
    elif clinched:
        note(dice, "{} is in a clinch, and loses the action.", fighter)
    return not clinched


@rule
def punch(dice: Dice, battle: Battle, fighter: Combatant) -> None:
    """A clinch forbids only a weapon attack."""
    if enemies_of(battle, fighter)["left"] > 0:
        target, fists = choose_enemy(dice, battle, fighter, fighter["fists"]), fighter["fists"]
        if gets_in_reach(dice, battle, fighter, fists, target):
            attack_several(
                dice,
                battle,
                fighter,
                fists,
                target,
                Fire.SINGLE,
                spend_willpower(dice, battle, fighter, target),
            )


@rule
def is_hindered(dice: Dice, battle: Battle, fighter: Combatant) -> bool:
    """Whether a dive, surprise, a Dodge or a net takes this action. Ours: the roll to escape a net."""
    conditions, dodging = fighter["state"]["conditions"], fighter["state"]["round"]["dodging"]
    surprised, conditions["startled"] = conditions["startled"], False
    busy = bool(surprised or dodging or conditions["tangled"] or conditions["caught"])
    free_dive = conditions["alarmed"] and reading(battle["rules"]["dive_cost"]) == DiveCost.FREE
    can_dive = not conditions["caught"] if free_dive else not busy
    conditions["dived"], conditions["alarmed"] = conditions["alarmed"] and can_dive, False
    if conditions["dived"]:
        note(dice, "{} dives{}.", fighter, " for free" if free_dive else ", which takes the action")
        if not free_dive:
            return True
    if surprised:
        note(dice, "{} is surprised, and loses the action.", fighter)
    elif conditions["caught"] and not dodging:
        note(dice, "{} struggles with the net: strength and brawl.", fighter)
        conditions["caught"] = (
            roll_own_pool(dice, fighter, fighter["brawl"] - wound_penalty(dice, battle, fighter)) == 0
        )
        conditions["tangled"] = False
    elif conditions["tangled"] and not dodging:
        note(dice, "{} spends the action getting untangled.", fighter)
        conditions["tangled"] = False
    return busy
