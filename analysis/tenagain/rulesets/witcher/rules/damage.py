"""Where a blow lands, and what it does."""

from tenagain.dice.rule import Dice, draw_compared, note, rule
from tenagain.engine.fight.field import at
from tenagain.rulesets.witcher.book import Book, Location
from tenagain.rulesets.witcher.dice import D10
from tenagain.rulesets.witcher.records import Battle, Fighter, Piercing, Weapon
from tenagain.rulesets.witcher.rules.checks import roll_table
from tenagain.rulesets.witcher.rules.states import hurt, set_stunned
from tenagain.rulesets.witcher.rulings import CriticalBonus


@rule
def roll_location(dice: Dice, book: Book, target: Fighter) -> int:
    spots = book["spots"]
    if target["monster"]:
        cuts = spots[1]["monster_from"], spots[2]["monster_from"], spots[3]["monster_from"]
    else:
        cuts = spots[1]["human_from"], spots[2]["human_from"], spots[3]["human_from"]
    face = draw_compared(dice, D10, cuts)
    return (face >= cuts[0]) + (face >= cuts[1]) + (face >= cuts[2])


@rule
def roll_damage(dice: Dice, attacker: Fighter, weapon: Weapon, target: Fighter, strong: bool) -> int:
    """The weapon, any silver and the body bonus, all doubled by a strong strike."""
    table = weapon["monster_table"] if target["monster"] else weapon["table"]
    flat = weapon["monster_flat"] if target["monster"] else weapon["flat"]
    flat += 0 if weapon["shoots"] else attacker["now"]["damage_bonus"]
    rolled = max(0, roll_table(dice, table) + flat)
    note(
        dice,
        "  With {:+} the damage is {}{}.",
        flat,
        rolled,
        ", doubled for a strong strike" if strong else "",
    )
    return rolled << strong


@rule
def is_resisted(weapon: Weapon, target: Fighter, location: int) -> bool:
    """A weapon of several types is resisted only if all of them are."""
    types = target["resists"] | (0 if weapon["piercing"] else at(target["armor_resists"], location))
    steel_on_monster = target["resists_all_but_silver"] and not weapon["silver"]
    return (target["resists_all"] | steel_on_monster | (weapon["types"] & ~types == 0)) != 0


@rule
def past_armor(
    dice: Dice, battle: Battle, target: Fighter, rolled: int, location: int, halving: bool, bonus: int
) -> int:
    """Armor comes off before the location multiplies. A blow that gets through wears it."""
    spot, armor = at(battle["book"]["spots"], location), target["now"]["armor"]
    stopping = at(armor, location) >> halving
    points = max(0, rolled - stopping)
    armor[location] -= (points > 0) & (at(armor, location) > 0) & battle["rulings"]["ablation"]
    times = spot["times"] + (location == Location.HEAD) * target["injuries"]["head_multiplier"]
    note(dice, "  On the {}: {} less {} SP leaves {}, times {}{}.",
         spot, rolled, stopping, points, times, "/2" if spot["halved"] else "")  # fmt: skip
    if bonus:
        note(dice, "  The critical's {} is added before that multiplier.", bonus)
    return (points + bonus) * times >> spot["halved"]


@rule
def land(
    dice: Dice, battle: Battle, weapon: Weapon, target: Fighter, rolled: int, location: int, bonus: int
) -> None:
    """Cover and armor, the location, resistance, and then a critical's bonus, which armor never stops."""
    early = bonus if battle["rulings"]["critical_bonus"] == CriticalBonus.MULTIPLIED else 0
    halving = weapon["piercing"] == Piercing.IMPROVED
    if target["cover"]:
        note(dice, "  Cover stops {0[cover]}.", target)
    points = past_armor(dice, battle, target, max(0, rolled - target["cover"]), location, halving, early)
    if is_resisted(weapon, target, location):
        note(dice, "  Resistance halves {}.", points)
        points //= 2
    if weapon["types"] & target["susceptible"]:
        note(dice, "  Susceptibility doubles {}.", points)
        points *= 2
    if bonus and not early:
        note(dice, "  The critical adds {} to {}.", bonus, points)
    if target["now"]["stunned"]:
        set_stunned(dice, battle, target, False)
    hurt(dice, battle, target, points + bonus - early, weapon["lethal"])
