"""Stats and bases as wounds leave them."""

from tenagain.dice.rule import rare_rule, rule
from tenagain.rulesets.witcher.records import Fighter, Weapon

OFF_BALANCE = 2


@rule
def quartered(value: int, times: int) -> int:
    return value >> 2 * times


@rule
def is_wounded(fighter: Fighter) -> bool:
    return fighter["now"]["hp"] < fighter["threshold"]


@rule
def damage_bonus(body: int) -> int:
    """From -4 at body 1 or 2, in steps of 2, up to +8 from body 13."""
    return min(8, (body + 1) // 2 * 2 - 6)


@rare_rule
def update_stats(fighter: Fighter) -> None:
    """Subtract first, then multiply, then halve for the wound threshold. A stat never falls below 1."""
    now, stats, injuries = fighter["now"], fighter["stats"], fighter["injuries"]
    divisor = 2 if is_wounded(fighter) else 1
    now["ref"] = max(1, (stats["ref"] + injuries["ref"]) // divisor)
    now["dex"] = max(1, (stats["dex"] + injuries["dex"]) // divisor)
    now["intelligence"] = max(1, (stats["intelligence"] + injuries["intelligence"]) // divisor)
    now["damage_bonus"] = damage_bonus(
        max(1, quartered(stats["body"] + injuries["body"], injuries["quarter_body"]))
    )


@rule
def is_disarmed(fighter: Fighter) -> bool:
    return fighter["now"]["weapon_lost"] | fighter["now"]["weapon_unusable"]


@rule
def weapon_in_hand(fighter: Fighter) -> Weapon:
    return fighter["fists"] if is_disarmed(fighter) else fighter["weapon"]


@rule
def hindrance(fighter: Fighter) -> int:
    """What any attack or defence suffers."""
    now = fighter["now"]
    return fighter["injuries"]["actions"] - OFF_BALANCE * ((now["staggered"] > 0) + now["prone"])


@rule
def arm_penalty(fighter: Fighter) -> int:
    """With the weapon arm useless, the other one punches."""
    return 0 if fighter["injuries"]["arm_useless"] else fighter["injuries"]["arm"]


@rule
def attack_base(fighter: Fighter, weapon: Weapon) -> int:
    stat = fighter["now"]["dex"] if weapon["shoots"] else fighter["now"]["ref"]
    return stat + weapon["skill"] + weapon["accuracy"] + arm_penalty(fighter)


@rule
def mobile_base(fighter: Fighter, base: int) -> int:
    """Leg wounds act on the whole base."""
    return quartered(max(0, base + fighter["injuries"]["mobility"]), fighter["injuries"]["quarter_mobility"])


@rule
def awareness_base(fighter: Fighter) -> int:
    injuries = fighter["injuries"]
    return fighter["now"]["intelligence"] + fighter["awareness"] + injuries["awareness"] + injuries["actions"]
