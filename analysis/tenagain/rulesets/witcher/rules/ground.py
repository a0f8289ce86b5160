"""Distance, movement and range. There is no grid: the sides start some metres apart.

Source: the article, on the move; the book, on running, range and aiming. How the gap closes is ours.
"""

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.engine.fight.field import enemies_of, fighter_at
from tenagain.rulesets.witcher.records import Battle, Fighter, Weapon
from tenagain.rulesets.witcher.rules.stats import crippled, weapon_in_hand

PERCENT = 100


@rule
def gap(battle: Battle, one: Fighter, other: Fighter) -> int:
    return max(0, battle["distance"] - one["state"]["advanced"] - other["state"]["advanced"])


@rare_rule
def out_of_reach(battle: Battle, fighter: Fighter, weapon: Weapon, target: Fighter) -> int:
    """Returns by how many metres the target is out of reach."""
    if weapon["shoots"] and weapon["range"] == 0:
        return 0
    reach = weapon["range"] * weapon["numbers"]["range_bands"][-1] // PERCENT if weapon["shoots"] else 0
    return max(0, gap(battle, fighter, target) - reach)


@rule
def is_in_reach(battle: Battle, fighter: Fighter, weapon: Weapon, target: Fighter) -> bool:
    return battle["distance"] == 0 or out_of_reach(battle, fighter, weapon, target) == 0


@rare_rule
def list_those_in_reach(battle: Battle, fighter: Fighter, weapon: Weapon, but: int) -> int:
    """Puts those enemies on the shortlist, `but` one, and counts them."""
    enemies, count = enemies_of(battle, fighter), 0
    for place in range(enemies["left"]):
        index = enemies["standing"][place]
        battle["shortlist"][count] = index
        count += index != but and is_in_reach(battle, fighter, weapon, fighter_at(battle, index))
    return count


@rule
def speed_of(fighter: Fighter) -> int:
    """Leg wounds act on it too."""
    injuries = fighter["state"]["injuries"]
    speed = max(0, fighter["stats"]["spd"] + injuries["spd"] + injuries["mobility"])
    speed = crippled(fighter, speed, injuries["quarter_spd"] + injuries["quarter_mobility"])
    return max(fighter["numbers"]["least_stat"], speed)


@rare_rule
def closes_in(dice: Dice, battle: Battle, fighter: Fighter, target: Fighter, may_run: bool) -> bool:
    """Moves just into reach, and says whether it may still act. A run, past SPD, takes the whole turn."""
    metres, speed = out_of_reach(battle, fighter, weapon_in_hand(fighter), target), speed_of(fighter)
    moved = min(metres, fighter["numbers"]["run_multiplier"] * speed if may_run else speed)
    fighter["state"]["advanced"] += moved
    note(
        dice,
        "{} moves {} m towards {}, of the {} m needed, at SPD {}.",
        fighter,
        moved,
        target,
        metres,
        speed,
    )
    if moved > speed:
        note(dice, "  That is a run, which takes the whole turn.")
    return metres <= speed


@rare_rule
def shot_modifier(dice: Dice, battle: Battle, shooter: Fighter, weapon: Weapon, target: Fighter) -> int:
    """The modifier is for the range, and for any aiming, which the shot spends."""
    state, metres, modifier = shooter["state"], gap(battle, shooter, target), 0
    if state["aimed"]:
        modifier, state["aimed"] = state["aimed"] * weapon["numbers"]["aim_bonus"], 0
        note(dice, "  Aiming gives +{}.", modifier)
    if metres > 0 and weapon["range"] > 0:
        band = 0
        while PERCENT * metres > weapon["numbers"]["range_bands"][band] * weapon["range"]:
            band += 1
        note(
            dice,
            "  At {} m of a range of {}: -{}.",
            metres,
            weapon["range"],
            weapon["numbers"]["range_penalties"][band],
        )
        modifier -= weapon["numbers"]["range_penalties"][band]
    return modifier
