"""Where a blow lands, and what it does.

Source: the article, on the five steps of damage; the book, on ablation, piercing, silver, cover and
susceptibility.
"""

from tenagain.dice.rule import Dice, draw_band, note, rule
from tenagain.dice.sets import is_subset, overlap, union
from tenagain.rulesets.witcher.book import Book, Location
from tenagain.rulesets.witcher.distributions import D10
from tenagain.rulesets.witcher.records import Battle, Fighter, Piercing, Weapon
from tenagain.rulesets.witcher.rules.checks import roll_table
from tenagain.rulesets.witcher.rules.states import hurt, set_stunned
from tenagain.rulesets.witcher.rulings import CriticalBonus

LOCATIONS = len(Location)


@rule
def location_of(dice: Dice, face: int, book: Book, target: Fighter) -> int:
    location = 0
    for later in range(1, LOCATIONS):
        spot = book["spots"][later]
        if face >= (spot["monster_from"] if target["monster"] else spot["human_from"]):
            location = later
    return location


@rule
def roll_location(dice: Dice, book: Book, target: Fighter) -> int:
    return draw_band(dice, D10, location_of, book, target)


@rule
def roll_damage(dice: Dice, attacker: Fighter, weapon: Weapon, target: Fighter, strong: bool) -> int:
    """The weapon, any silver and the body bonus, all doubled by a strong strike."""
    table, flat = weapon["table"], weapon["flat"]
    if target["monster"]:
        table, flat = weapon["monster_table"], weapon["monster_flat"]
    if not weapon["shoots"]:
        flat += attacker["state"]["damage_bonus"]
    rolled = max(0, roll_table(dice, table) + flat)
    note(
        dice,
        "  With {:+} the damage is {}{}.",
        flat,
        rolled,
        ", doubled for a strong strike" if strong else "",
    )
    return 2 * rolled if strong else rolled


@rule
def is_resisted(weapon: Weapon, target: Fighter, location: int) -> bool:
    """Ours: a weapon of several types is resisted only if all of them are."""
    if target["resists_all"] or (target["resists_all_but_silver"] and not weapon["silver"]):
        return True
    types = target["resists"]
    if weapon["piercing"] == Piercing.NONE:
        types = union(types, target["armor_resists"][location])
    return is_subset(weapon["types"], types)


@rule
def past_armor(
    dice: Dice, battle: Battle, target: Fighter, rolled: int, location: int, halving: bool, bonus: int
) -> int:
    """Armor comes off before the location multiplies. A blow that gets through wears it."""
    spot, armor = battle["book"]["spots"][location], target["state"]["armor"]
    stopping = armor[location] // 2 if halving else armor[location]
    points = max(0, rolled - stopping)
    if battle["rulings"]["ablation"]:
        armor[location] = max(0, armor[location] - 1) if points > 0 else armor[location]
    times = spot["times"]
    if location == Location.HEAD:
        times += target["state"]["injuries"]["head_multiplier"]
    note(dice, "  On the {}: {} less {} SP leaves {}, times {}{}.",
         spot, rolled, stopping, points, times, "/2" if spot["halved"] else "")  # fmt: skip
    if bonus:
        note(dice, "  The critical's {} is added before that multiplier.", bonus)
    points = (points + bonus) * times
    return points // 2 if spot["halved"] else points


@rule
def land(
    dice: Dice, battle: Battle, weapon: Weapon, target: Fighter, rolled: int, location: int, bonus: int
) -> None:
    """Cover and armor, the location, resistance, and then a critical's bonus, which armor never stops."""
    early = bonus if battle["rulings"]["critical_bonus"] == CriticalBonus.MULTIPLIED else 0
    halving = weapon["piercing"] == Piercing.IMPROVED
    if target["cover"]:
        note(dice, "  Cover stops {0[cover]}.", target)
        rolled = max(0, rolled - target["cover"])
    points = past_armor(dice, battle, target, rolled, location, halving, early)
    if is_resisted(weapon, target, location):
        note(dice, "  Resistance halves {}.", points)
        points //= 2
    if overlap(weapon["types"], target["susceptible"]):
        note(dice, "  Susceptibility doubles {}.", points)
        points *= 2
    if bonus and not early:
        note(dice, "  The critical adds {} to {}.", bonus, points)
    if target["state"]["stunned"]:
        set_stunned(dice, battle, target, False)
    hurt(dice, battle, target, points + bonus - early, weapon["lethal"])
