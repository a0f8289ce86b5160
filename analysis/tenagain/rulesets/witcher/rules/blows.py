"""One blow, from the attack roll to the fumbles.

Source: the article, on attacking and aiming; the book, on blocks.
"""

from tenagain.dice.rule import Dice, ask, draw_band, note, rule
from tenagain.engine.fight.field import NOBODY, index_of
from tenagain.engine.fight.tactics import decide
from tenagain.rulesets.witcher.book import Fumbled
from tenagain.rulesets.witcher.distributions import CHECK
from tenagain.rulesets.witcher.records import Battle, Fighter, Weapon
from tenagain.rulesets.witcher.rules.checks import fumble_of, total_of
from tenagain.rulesets.witcher.rules.criticals import MISS, PLAIN_HIT, roll_critical_row, suffer_wound
from tenagain.rulesets.witcher.rules.damage import land, roll_damage, roll_location
from tenagain.rulesets.witcher.rules.defenses import choose_defense, defend, is_guard, uses_shield
from tenagain.rulesets.witcher.rules.fumbles import attack_column, fumble, wear
from tenagain.rulesets.witcher.rules.states import recount, stagger, stun_save
from tenagain.rulesets.witcher.rules.stats import attack_base, hindrance, weapon_in_hand
from tenagain.rulesets.witcher.rulings import Rulings
from tenagain.rulesets.witcher.tactics import Aim, Defense, Tactic

STRONG_PENALTY, REAR_BONUS, EVASION = 3, 3, 2


@rule
def blow(
    dice: Dice, battle: Battle, attacker: Fighter, target: Fighter, strong: bool, behind: bool, modifier: int,
    last: bool,
) -> None:  # fmt: skip
    """An experiment of one turn ends with the `last` blow, before a fumble can cost the attacker anything."""
    weapon = ask(dice, "weapon", weapon_in_hand(attacker), attacker)
    aim = decide(dice, battle, attacker, Tactic.AIM)
    note(dice, "{} attacks {} with {}{}.", attacker, target, weapon, ", from behind" if behind else "")
    engage(battle, attacker, NOBODY if weapon["shoots"] else index_of(target))
    modifier += attack_modifiers(dice, battle, attacker, weapon, target, aim, strong, behind)
    base = attack_base(attacker, weapon)
    attack, attackers_fumble = draw_band(dice, CHECK, read_attack, base, modifier, battle["rulings"])

    defense = choose_defense(dice, battle, target, weapon)
    severity, defenders_fumble = defend(dice, battle, target, defense, behind, attack)
    held, shield = weapon_in_hand(target), uses_shield(target, defense)
    armed = shield or (is_guard(defense) and not held["unarmed"])
    if severity != MISS:
        hit(dice, battle, attacker, weapon, target, aim, strong, severity)
    elif defense == Defense.PARRY:
        stagger(dice, battle, attacker)
    elif armed:
        wear(dice, target, shield, 1)

    if attackers_fumble and not (last and battle["one_turn"]):
        fumble(dice, battle, attacker, weapon, attack_column(weapon), attackers_fumble, False)
    if defenders_fumble:
        column = Fumbled.ARMED_DEFENCE if armed else Fumbled.UNARMED
        fumble(dice, battle, target, held, column, defenders_fumble, shield)


@rule
def engage(battle: Battle, attacker: Fighter, foe: int) -> None:
    if attacker["state"]["foe"] != foe:
        attacker["state"]["foe"] = foe
        recount(battle, attacker)


@rule
def attack_modifiers(
    dice: Dice, battle: Battle, attacker: Fighter, weapon: Weapon, target: Fighter, aim: Aim, strong: bool,
    behind: bool,
) -> int:  # fmt: skip
    modifier = attacker["modifier"] + hindrance(attacker)
    if strong:
        modifier -= STRONG_PENALTY
    if behind:
        modifier += REAR_BONUS
    if target["state"]["evading"] and not weapon["shoots"]:
        modifier -= EVASION
    if aim != Aim.NONE:
        spot = battle["book"]["spots"][aim]
        note(dice, "  The aim is the {0}, at {0[aim]}.", spot)
        modifier += spot["aim"]
    return modifier


@rule
def read_attack(dice: Dice, roll: int, base: int, modifier: int, rulings: Rulings) -> tuple[int, int]:
    """The total, and any fumble."""
    total = total_of(base + modifier, roll, rulings)
    note(dice, "  Base {}, modifiers {:+}, making {}.", base, modifier, total)
    return total, fumble_of(roll, rulings)


@rule
def hit(
    dice: Dice, battle: Battle, attacker: Fighter, weapon: Weapon, target: Fighter, aim: Aim, strong: bool,
    severity: int,
) -> None:  # fmt: skip
    """A critical's bonus, wound and stun save apply even if armor stops the blow."""
    book, row, bonus = battle["book"], 0, 0
    attacker["tallies"]["hits"] += 1
    if severity == PLAIN_HIT:
        location = roll_location(dice, book, target) if aim == Aim.NONE else int(aim)
    else:
        attacker["tallies"]["criticals"] += 1
        row, bonus = roll_critical_row(dice, book, aim), book["severities"][severity]["bonus"]
        location = book["rows"][row]["location"]
    land(dice, battle, weapon, target, roll_damage(dice, attacker, weapon, target, strong), location, bonus)
    if severity != PLAIN_HIT:
        if battle["rulings"]["critical_wounds"]:
            suffer_wound(dice, battle, target, row, severity)
        stun_save(dice, battle, target)
