"""Where a house rule's formula may replace the book's result, and what it can read there."""

from enum import IntEnum

from tenagain.common import limits
from tenagain.engine.house.reading import Where
from tenagain.games.formulas.translation import OwnRoll
from tenagain.games.house.declarations import BookStep, Owner, Rulebook, Steps
from tenagain.games.house.forms import rules_form
from tenagain.rulesets.starwars.numbers import AttackNumbers, GameNumbers, OwnNumbers

_POOL, _POINTS, _ANY = (-limits.FORMULA_RESULT, limits.POOL_DICE), (0, 10_000), (-10_000, 10_000)


class Step(Steps):
    DEFENSE_APPLIES = BookStep(Owner.TARGET, "Whether Defense meets this attack", _ANY)
    TARGET_DEFENSE = BookStep(
        Owner.ATTACKER,
        "The Defense that counts against this attack: 0 where it does not apply",
        _POINTS,
        stops=True,
    )
    TARGET_ARMOR = BookStep(Owner.ATTACKER, "The armor that counts against this attack", _POINTS, stops=True)
    ATTACK_POOL = BookStep(
        Owner.ATTACKER, "The first roll's dice, with every modifier. bonus_dice are the weapon's among them",
        _POOL, {"bonus_dice": int},
    )  # fmt: skip
    SUCCESSES = BookStep(Owner.ATTACKER, "The first roll's successes", _POINTS, stops=True, rerolls=True)
    BLOCK_POOL = BookStep(Owner.DEFENDER, "The dice of a block in a Duel", _POOL, {"successes": int})
    BLOCK_SUCCESSES = BookStep(
        Owner.DEFENDER, "That roll", _POINTS, {"successes": int}, stops=True, rerolls=True
    )
    DEFLECT_POOL = BookStep(Owner.OWN, "The dice for a round's deflection budget", _POOL)
    REDIRECT_POOL = BookStep(Owner.OWN, "The dice for redirecting a shot", _POOL)
    WEAPON_DICE = BookStep(
        Owner.ATTACKER, "The second roll's dice, in a Duel or a deflected shot, or a stray's", _POOL
    )
    THROW_POOL = BookStep(Owner.OWN, "The dice for throwing a grenade", _POOL)
    DAMAGE_DEALT = BookStep(
        Owner.ATTACKER,
        "An attack's points after armor, before scale",
        _POINTS,
        {"successes": int},
        stops=True,
    )
    BLAST_DAMAGE = BookStep(
        Owner.ATTACKER, "A blast's points after armor and cover, before scale", _POINTS,
        {"successes": int, "near": bool}, stops=True,
    )  # fmt: skip
    GROUP_DAMAGE = BookStep(
        Owner.SCENARIO, "What a larger scale deals to a smaller", _POINTS, {"points": int}, stops=True
    )
    DAMAGE_TAKEN = BookStep(Owner.TARGET, "The points in the end", _POINTS, {"blast": bool}, stops=True)
    BASHING_TAKEN = BookStep(
        Owner.TARGET, "How many of those are bashing: at most all", _POINTS, {"damage": int, "blast": bool},
        stops=True,
    )  # fmt: skip
    WOUND_PENALTY = BookStep(Owner.OWN, "The dice that wounds take from a pool", (-limits.POOL_DICE, 10_000))
    STAMINA_POOL = BookStep(Owner.OWN, "The dice for staying conscious on a full track", _POOL)
    HEALING = BookStep(Owner.OWN, "The boxes emptied as each turn starts, bashing first", _POINTS, stops=True)
    INITIATIVE = BookStep(Owner.OWN, "The modifier to the initiative die", _ANY)


class StateKey(IntEnum):
    """What a formula may read of a fighter's state."""

    BOXES_LEFT, BOXES_FILLED, LETHAL_BOXES, WILLPOWER_LEFT, DEFENSE_LOST, BUDGET = range(6)
    ALL_OUT, DODGING, CLINCHED, CAUGHT, BARE_HANDED = range(6, 11)


_OWN_ROLLS = tuple(
    OwnRoll(name, Where.OWN_ROLL + which, (range(-10_000, limits.POOL_DICE + 1), range(8, 12)), 10)
    for which, name in enumerate(("pool", "extra_dice"))
)
RULEBOOK = Rulebook(
    (GameNumbers, AttackNumbers, OwnNumbers),
    Step,
    StateKey,
    changeable=(StateKey.WILLPOWER_LEFT,),
    of_health=("health", "wounds", "boxes_left", "boxes_filled", "lethal_boxes"),
    own_rolls=_OWN_ROLLS,
)


class HouseRules(rules_form(RULEBOOK)):  # type: ignore[misc]
    pass
