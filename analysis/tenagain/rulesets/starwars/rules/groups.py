"""Groups and Units scale the final damage, after armor."""

from tenagain.dice.rule import Dice, note, rule
from tenagain.rulesets.starwars.records import Damage, Fighter, Fire, Scale
from tenagain.rulesets.starwars.rules.autofire import is_burst, is_full_auto
from tenagain.rulesets.starwars.rules.wounds import wound
from tenagain.rulesets.starwars.rulings import OddDamage, Rulings


@rule
def deal_damage(
    dice: Dice, source: Scale, target: Fighter, points: int, kind: Damage, fire: Fire, rulings: Rulings
) -> None:
    if points <= 0:
        note(dice, "  No damage.")
        return
    lethal = bashing = 0
    # Each step up in scale divides by one more, and full auto takes one step back.
    divisor = 1 + target["scale"] - source - is_full_auto(fire)
    if source > target["scale"]:
        note(dice, "  The larger scale doubles {}.", points)
        points *= 2
    elif divisor > 1:
        note(dice, "  The target's scale divides {} by {}.", points, divisor)
        if points % divisor and rulings["odd_damage"] == OddDamage.BASHING:
            bashing = 1
        if is_burst(fire):
            note(dice, "  The burst adds 1 lethal.")
            lethal = 1
        points //= divisor
    if kind == Damage.LETHAL:
        lethal += points
    else:
        bashing += points
    wound(dice, target, lethal, bashing)
