"""Groups and Units scale the final damage, after armor."""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.rulesets.starwars.records import Damage, Fighter, Fire, Scale
from tenagain.rulesets.starwars.rules.autofire import is_burst, is_full_auto
from tenagain.rulesets.starwars.rules.wounds import wound
from tenagain.rulesets.starwars.rulings import OddDamage, Rulings


@rule
def deal_damage(
    dice: Dice, source: Scale, target: Fighter, points: int, kind: Damage, fire: Fire, rulings: Rulings
) -> None:
    points, lethal, bashing = max(0, points), 0, 0
    if source != target["scale"] and points > 0:
        points, lethal, bashing = scaled(dice, source, target["scale"], points, fire, rulings)
    lethal += points * (kind == Damage.LETHAL)
    bashing += points * (kind == Damage.BASHING)
    wound(dice, target, lethal, bashing)


@rare_rule
def scaled(
    dice: Dice, source: Scale, target: Scale, points: int, fire: Fire, rulings: Rulings
) -> tuple[int, int, int]:
    """The points that are left, and the lethal and the bashing point that dividing may add."""
    if source > target:
        note(dice, "  The larger scale doubles {}.", points)
        return 2 * points, 0, 0
    # Each step up in scale divides by one more, and full auto takes one step back.
    divisor = 1 + target - source - is_full_auto(fire)
    note(
        dice,
        "  The target's scale divides {} by {}{}.",
        points,
        divisor,
        ", and a burst adds 1" if is_burst(fire) else "",
    )
    odd = points % divisor > 0 and rulings["odd_damage"] == OddDamage.BASHING
    return points // divisor, int(is_burst(fire)), int(odd)
