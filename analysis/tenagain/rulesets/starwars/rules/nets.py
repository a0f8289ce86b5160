"""Nets catch, and do no damage. Source: the article, "Speciální pravidla", on the net."""

from tenagain.dice.rule import Dice, note, rare_rule
from tenagain.engine.house.ledger import log_help
from tenagain.engine.house.triggers import after_attack
from tenagain.rulesets.starwars.records import Fighter, Scale, Scene
from tenagain.rulesets.starwars.rules.attacks import roll_attack
from tenagain.rulesets.starwars.rules.defense import use_defense
from tenagain.rulesets.starwars.rules.penalties import wound_penalty
from tenagain.rulesets.starwars.rules.pools import roll_own_pool


@rare_rule
def cast_net(dice: Dice, scene: Scene, attacker: Fighter, target: Fighter, modifier: int) -> None:
    """Ours: it is a normal attack at each individual, which armor does not help against."""
    if target["scale"] != Scale.INDIVIDUAL:
        note(dice, "  A net cannot hold so many.")
        return
    weapon = attacker["weapon"]
    defense = use_defense(dice, scene, attacker, weapon, target, False)
    successes = roll_attack(dice, scene, attacker, weapon, target, False, modifier, defense, 0)
    after_attack(dice, scene, attacker, weapon, target, successes > 0, 0)
    if successes == 0:
        note(dice, "  The net misses.")
        return
    note(dice, "  {} rolls dexterity and athletics against the net.", target)
    jump = roll_own_pool(dice, target, target["athletics"] - wound_penalty(dice, scene, target))
    if jump == successes:
        note(dice, "  {} is tangled, and loses an action.", target)
        target["state"]["conditions"]["tangled"] = True
        log_help(scene["rules"]["house"], attacker["slot"]["index"])
    elif jump < successes or target["cornered"]:
        note(dice, "  {} is caught.", target)
        target["state"]["conditions"]["caught"] = True
        log_help(scene["rules"]["house"], attacker["slot"]["index"])
    else:
        note(dice, "  {} jumps clear.", target)
