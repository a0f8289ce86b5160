"""Groups and Units scale the final damage, after armor.

Source: the article, "Skupiny, Jednotky a další srandy".
"""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.rulesets.starwars.records import ATTACKS_AN_ACTION, Damage, Fighter, Scale
from tenagain.rulesets.starwars.rules.autofire import is_burst, is_full_auto
from tenagain.rulesets.starwars.rules.wounds import wound
from tenagain.rulesets.starwars.rulings import OddDamage, Rulings
from tenagain.rulesets.starwars.tactics import Fire


@rule
def attacks_allowed(attacker: Scale, target: Scale) -> int:
    return ATTACKS_AN_ACTION[attacker - target] if attacker > target else ATTACKS_AN_ACTION[0]


@rule
def deal_damage(
    dice: Dice, source: Scale, target: Fighter, points: int, kind: Damage, fire: Fire, rulings: Rulings
) -> None:
    lethal = bashing = 0
    if source != target["scale"] and points > 0:
        points, lethal, bashing = scaled(dice, source, target["scale"], points, fire, rulings)
    if kind == Damage.LETHAL:
        lethal += points
    else:
        bashing += points
    wound(dice, target, lethal, bashing)


@rare_rule
def scaled(
    dice: Dice, source: Scale, target: Scale, points: int, fire: Fire, rulings: Rulings
) -> tuple[int, int, int]:
    """The points that are left, and the lethal and the bashing point that dividing may add."""
    if source > target:
        note(dice, "  The larger scale doubles {}.", points)
        return 2 * points, 0, 0
    divisor = 1 + target - source  # by 2 for one step up in scale, and by 3 for two
    if is_full_auto(fire):
        divisor -= 1
    note(dice, "  The target's scale divides {} by {}{}.",
         points, divisor, ", and a burst adds 1" if is_burst(fire) else "")  # fmt: skip
    lethal = 1 if is_burst(fire) else 0
    bashing = 1 if points % divisor > 0 and rulings["odd_damage"] == OddDamage.BASHING else 0
    return points // divisor, lethal, bashing
