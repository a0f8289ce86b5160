"""One blow, from the attack roll to the fumbles."""

from tenagain.dice.rule import Dice, ask, draw_compared, note, rule
from tenagain.engine.fight.field import at
from tenagain.rulesets.witcher.book import WORST_FUMBLE, Fumbled
from tenagain.rulesets.witcher.dice import CHECK
from tenagain.rulesets.witcher.records import NOBODY, Battle, Fighter, Weapon
from tenagain.rulesets.witcher.rules.checks import total_of
from tenagain.rulesets.witcher.rules.criticals import (
    NO_CRITICAL,
    roll_critical_row,
    severity_of,
    suffer_wound,
)
from tenagain.rulesets.witcher.rules.damage import land, roll_damage, roll_location
from tenagain.rulesets.witcher.rules.defenses import (
    UNDEFENDED,
    pay_for_defense,
    roll_defense,
    usable_defense,
    uses_shield,
)
from tenagain.rulesets.witcher.rules.fumbles import attack_column, fumble, has_effect, wear
from tenagain.rulesets.witcher.rules.states import recount, stagger, stun_save
from tenagain.rulesets.witcher.rules.stats import attack_base, hindrance, weapon_in_hand
from tenagain.rulesets.witcher.tactics import Aim, Defense

STRONG_PENALTY, REAR_BONUS, EVASION = 3, 3, 2
HIGHEST_ROLL = 1000


@rule
def blow(
    dice: Dice, battle: Battle, attacker: Fighter, target: Fighter, strong: bool, behind: bool, modifier: int,
    last_word: bool,
) -> None:  # fmt: skip
    """After a trial's `last_word`, what a fumble does to the attacker cannot matter."""
    rulings = battle["rulings"]
    weapon, aim = (
        ask(dice, "weapon", weapon_in_hand(attacker), attacker),
        ask(dice, "aim", attacker["tactics"]["aim"]),
    )
    note(dice, "{} attacks {} with {}{}.", attacker, target, weapon, ", from behind" if behind else "")
    engage(battle, attacker, NOBODY if weapon["shoots"] else target["seat"]["index"])
    modifier += attacker["modifier"] + hindrance(attacker) - STRONG_PENALTY * strong + REAR_BONUS * behind
    if target["now"]["evading"] and not (weapon["shoots"] or target["now"]["stunned"]):
        modifier -= EVASION
    if aim != Aim.NONE:
        note(dice, "  The aim is the {0}, at {0[aim]}.", at(battle["book"]["spots"], aim))
        modifier += at(battle["book"]["spots"], aim)["aim"]
    base = attack_base(attacker, weapon) + modifier
    # Fumbles that are past both the table and a total of 0 are all alike.
    attack_roll = draw_compared(dice, CHECK, (0,), (min(1 - WORST_FUMBLE, -base), HIGHEST_ROLL))
    attack = total_of(base, attack_roll, rulings)
    note(dice, "  Base {}, modifiers {:+}, making {}.", base - modifier, modifier, attack)

    defense = usable_defense(target, ask(dice, "defense", target["tactics"]["defense"]), weapon)
    if defense != Defense.NONE and pay_for_defense(dice, target):
        against, defense_roll = roll_defense(dice, battle, target, defense, behind, attack)
    else:
        note(dice, "  {} makes no defence, which counts as {}.", target, UNDEFENDED)
        defense, against, defense_roll = Defense.NONE, UNDEFENDED, 0
    held, shield = weapon_in_hand(target), uses_shield(target, defense)
    armed = shield or ((defense == Defense.BLOCK or defense == Defense.PARRY) and not held["unarmed"])

    if attack > against:
        hit(dice, battle, attacker, weapon, target, aim, strong, attack - against)
    else:
        note(dice, "  A miss.")
        if defense == Defense.PARRY:
            stagger(dice, battle, attacker)
        elif armed:
            wear(dice, target, shield, 1)
    if has_effect(attack_roll, rulings) and not last_word:
        fumble(dice, battle, attacker, weapon, attack_column(weapon), attack_roll, False)
    if has_effect(defense_roll, rulings):
        fumble(
            dice,
            battle,
            target,
            held,
            Fumbled.ARMED_DEFENCE if armed else Fumbled.UNARMED,
            defense_roll,
            shield,
        )


@rule
def engage(battle: Battle, attacker: Fighter, foe: int) -> None:
    if attacker["now"]["foe"] != foe:
        attacker["now"]["foe"] = foe
        recount(battle, attacker)


@rule
def hit(
    dice: Dice, battle: Battle, attacker: Fighter, weapon: Weapon, target: Fighter, aim: Aim, strong: bool,
    margin: int,
) -> None:  # fmt: skip
    """A critical's bonus, wound and stun save apply even if armor stops the blow."""
    book = battle["book"]
    severity, row, bonus = severity_of(book, margin), 0, 0
    attacker["now"]["hits"] += 1
    if severity == NO_CRITICAL:
        note(dice, "  A hit, by {}.", margin)
        location = roll_location(dice, book, target) if aim == Aim.NONE else int(aim)
    else:
        note(dice, "  A hit, by {}: a {} critical.", margin, at(book["severities"], severity))
        attacker["now"]["criticals"] += 1
        row, bonus = roll_critical_row(dice, book, aim), at(book["severities"], severity)["bonus"]
        location = at(book["rows"], row)["location"]
    land(dice, battle, weapon, target, roll_damage(dice, attacker, weapon, target, strong), location, bonus)
    if severity != NO_CRITICAL:
        if battle["rulings"]["critical_wounds"]:
            suffer_wound(dice, battle, target, row, severity)
        stun_save(dice, battle, target)
