"""Stats and bases as wounds leave them.

Source: the book, on derived stats and critical wounds. Their order is ours.
"""

from tenagain.dice.rule import rare_rule, rule
from tenagain.rulesets.witcher.records import Fighter, Weapon

OFF_BALANCE = 2


@rule
def quartered(value: int, times: int) -> int:
    for _ in range(times):
        value //= 4
    return value


@rule
def is_wounded(fighter: Fighter) -> bool:
    return fighter["state"]["hp"] < fighter["threshold"]


@rule
def damage_bonus(body: int) -> int:
    """From -4 at body 1 or 2, in steps of 2, up to +8 from body 13."""
    return min(8, (body + 1) // 2 * 2 - 6)


@rule
def as_wounds_leave(fighter: Fighter, stat: int) -> int:
    return max(1, stat // 2 if is_wounded(fighter) else stat)


@rare_rule
def update_stats(fighter: Fighter) -> None:
    """Subtract first, then multiply, then halve for the wound threshold. A stat never falls below 1."""
    state, stats, injuries = fighter["state"], fighter["stats"], fighter["state"]["injuries"]
    state["ref"] = as_wounds_leave(fighter, stats["ref"] + injuries["ref"])
    state["dex"] = as_wounds_leave(fighter, stats["dex"] + injuries["dex"])
    state["intelligence"] = as_wounds_leave(fighter, stats["intelligence"] + injuries["intelligence"])
    body = quartered(stats["body"] + injuries["body"], injuries["quarter_body"])
    state["damage_bonus"] = damage_bonus(max(1, body))


@rule
def is_disarmed(fighter: Fighter) -> bool:
    return bool(fighter["state"]["weapon_lost"] or fighter["state"]["weapon_unusable"])


@rule
def weapon_in_hand(fighter: Fighter) -> Weapon:
    return fighter["fists"] if is_disarmed(fighter) else fighter["weapon"]


@rule
def hindrance(fighter: Fighter) -> int:
    """What any attack or defence suffers."""
    state = fighter["state"]
    modifier = state["injuries"]["actions"]
    if state["staggered"]:
        modifier -= OFF_BALANCE
    if state["prone"]:
        modifier -= OFF_BALANCE
    return modifier


@rule
def arm_penalty(fighter: Fighter) -> int:
    """With the weapon arm useless, the other one punches."""
    injuries = fighter["state"]["injuries"]
    return 0 if injuries["arm_useless"] else injuries["arm"]


@rule
def attack_base(fighter: Fighter, weapon: Weapon) -> int:
    stat = fighter["state"]["dex"] if weapon["shoots"] else fighter["state"]["ref"]
    return stat + weapon["skill"] + weapon["accuracy"] + arm_penalty(fighter)


@rule
def mobile_base(fighter: Fighter, base: int) -> int:
    """Leg wounds act on the whole base."""
    injuries = fighter["state"]["injuries"]
    return quartered(max(0, base + injuries["mobility"]), injuries["quarter_mobility"])


@rule
def awareness_base(fighter: Fighter) -> int:
    state, injuries = fighter["state"], fighter["state"]["injuries"]
    return state["intelligence"] + fighter["awareness"] + injuries["awareness"] + injuries["actions"]
