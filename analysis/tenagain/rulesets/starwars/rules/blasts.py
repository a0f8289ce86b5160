"""Explosives. Source: the article, "Speciální pravidla", on grenades and explosives."""

from tenagain.dice.rule import Dice, note, rule
from tenagain.rulesets.starwars.records import Explosive, Fighter, Scale, Weapon, Zone
from tenagain.rulesets.starwars.rules.armor import rating_against_blast
from tenagain.rulesets.starwars.rules.attacks import roll_attack
from tenagain.rulesets.starwars.rules.groups import deal_damage
from tenagain.rulesets.starwars.rules.pools import roll_extra_dice
from tenagain.rulesets.starwars.rulings import BlastsOnGroups, Rulings
from tenagain.rulesets.starwars.tactics import Fire

NEAR, FAR, CLEAR = int(Zone.NEAR), int(Zone.FAR), len(Zone)


@rule
def zone_after_dive(zone: int, dives: bool, explosive: Explosive) -> int:
    """Diving moves a target one zone out, and takes the warning that a delay gives."""
    return min(zone + 1, CLEAR) if dives and explosive["delayed"] else zone


@rule
def roll_far_attack(dice: Dice, explosive: Explosive) -> int:
    note(dice, "  Automatic successes: {0[far_successes]}. Dice: {0[far_dice]}.", explosive)
    return explosive["far_successes"] + roll_extra_dice(dice, explosive["far_dice"], explosive["again"])


@rule
def roll_blast(dice: Dice, explosive: Explosive, nearest: int) -> tuple[int, int]:
    """The near and far results, once for all targets. Near is far plus a second far attack."""
    far = roll_far_attack(dice, explosive) if nearest <= FAR else 0
    near = far + roll_far_attack(dice, explosive) if nearest == NEAR else 0
    return near, far


@rule
def suffer_blast(
    dice: Dice, explosive: Explosive, results: tuple[int, int], target: Fighter, zone: int, cover: int,
    rulings: Rulings,
) -> None:  # fmt: skip
    """Armor and cover remove successes, automatic ones included."""
    if zone == CLEAR:
        note(dice, "  {} is clear of the blast.", target)
        return
    successes, armor = results[zone], rating_against_blast(target["armor"], explosive)
    note(dice, "  {} is {}: successes {}, armor -{}, cover -{}.",
         target, "near" if zone == NEAR else "far", successes, armor, cover)  # fmt: skip
    source = Scale.INDIVIDUAL if rulings["blasts_on_groups"] == BlastsOnGroups.SCALED else target["scale"]
    points = max(0, successes - armor - cover)
    deal_damage(dice, source, target, points, explosive["damage"], Fire.SINGLE, rulings)


@rule
def blast_one(
    dice: Dice, explosive: Explosive, target: Fighter, zone: int, cover: int, rulings: Rulings
) -> None:
    note(dice, "The {} goes off.", explosive)
    suffer_blast(dice, explosive, roll_blast(dice, explosive, zone), target, zone, cover, rulings)


@rule
def place_shell(dice: Dice, shooter: Fighter, weapon: Weapon, modifier: int) -> bool:
    """Ours: a launcher aims at a spot, so neither Defense nor armor counts. One success is enough."""
    placed = roll_attack(dice, shooter, weapon, modifier, 0, 0) > 0
    if not placed:
        note(dice, "  It goes wide.")
    return placed
