"""Nets catch, and do no damage."""

from tenagain.dice.rule import Dice, note, rare_rule
from tenagain.rulesets.starwars.records import Fighter
from tenagain.rulesets.starwars.rules.pools import roll_pool
from tenagain.rulesets.starwars.rules.wounds import wound_penalty


@rare_rule
def face_net(dice: Dice, target: Fighter, successes: int) -> None:
    if successes == 0:
        note(dice, "  The net misses.")
        return
    note(dice, "  {} rolls dexterity and athletics against the net.", target)
    jump = roll_pool(dice, target["athletics"] - wound_penalty(target))
    if jump == successes:
        note(dice, "  {} is tangled, and loses an action.", target)
        target["now"]["tangled"] = True
    elif jump < successes or target["cornered"]:
        note(dice, "  {} is caught.", target)
        target["now"]["caught"] = True
    else:
        note(dice, "  {} jumps clear.", target)
