"""The catalog and the character sheets of the naive fight, read from a scenario's own keys."""

from math import ceil
from types import SimpleNamespace


def gun(bonus, **keys):
    return {"bonus": bonus, "skill": "firearms", **keys}


WEAPONS = {
    "none": {"skill": "brawl", "damage": "bashing", "unarmed": True},
    "light_blaster_pistol": gun(1, range=20),
    "heavy_blaster_pistol": gun(2, range=20),
    "blaster_carbine": gun(2),
    "heavy_blaster_rifle": gun(3, again=9),
    "automatic_blaster_rifle": gun(2, again=9, automatic=True),
    "e_web": gun(3, again=9, automatic=True),
    "blaster_cannon": gun(4, again=9, halves_armor=True, heavy=True, deflect_cost=2),
    "turbolaser": gun(4, again=8, halves_armor=True, heavy=True, range=500, deflect_cost=4, redirect_cost=2),
    "sonic_rifle": gun(2, damage="bashing", deflectable=False, range=20),
    "flamethrower": gun(2, deflectable=False, reach=10, area=6),
    "grenade_launcher": gun(2, launches="small_grenade", primes=True),
    "net_launcher": gun(2, net=True, reach=10),
    "small_melee": {"bonus": 1, "skill": "brawl"},
    "large_melee": {"bonus": 2, "skill": "brawl"},
    "shock_weapon": {"bonus": 3, "skill": "brawl", "damage": "bashing"},
    "energy_pike": {"bonus": 3, "energy_field": True},
    "vibro_weapon": {"bonus": 3, "again": 9},
    "special_vibro_weapon": {"bonus": 4, "again": 9},
    "lightsaber": {"bonus": 5, "again": 8, "deflects": True, "energy_blade": True},
}
ARMOR = {
    "primitive": {"rating": 1, "primitive": True},
    "light": {"rating": 1, "athletics": -1},
    "heavy": {"rating": 2, "dexterity": -1, "athletics": -1},
    "battle": {"rating": 3, "dexterity": -1, "athletics": -2},
}


def explosive(successes, dice, near, **keys):
    return {"far_successes": successes, "far_dice": dice, "near_radius": near, "far_radius": 2 * near, **keys}


EXPLOSIVES = {
    "small_grenade": explosive(1, 2, 3, delayed=False),
    "standard_grenade": explosive(2, 3, 4),
    "heavy_grenade": explosive(3, 3, 5),
    "stun_grenade": explosive(3, 3, 5, damage="bashing"),
    "thermal_detonator": explosive(4, 6, 25, again=9),
}

PLAIN_WEAPON = {
    **{"bonus": 0, "again": 10, "skill": "weaponry", "damage": "lethal", "range": 50, "area": 0},
    **{"deflectable": True, "deflect_cost": 1, "redirect_cost": 1, "fires_every": 1, "launches": None},
    **dict.fromkeys(["unarmed", "automatic", "halves_armor", "net", "heavy", "primes"], False),
    **dict.fromkeys(["deflects", "energy_field", "energy_blade"], False),
}
PLAIN_ARMOR = {"rating": 0, "dexterity": 0, "athletics": 0, "primitive": False, "removes_successes": False}
PLAIN_EXPLOSIVE = {"far_successes": 0, "again": 10, "damage": "lethal", "simple": False, "delayed": True}
PLAIN_SHEET = {
    **dict.fromkeys(["strength", "dexterity", "stamina", "wits", "composure", "resolve"], 2),
    **dict.fromkeys(["brawl", "weaponry", "firearms", "athletics"], 0),
    **dict.fromkeys(["specialty", "deflection_specialty", "force_user", "cornered", "vehicle"], False),
    **{"size": 5, "weapon": "none", "armor": 0, "grenades": {}, "tactics": {}, "wounds": 0},
}
PLAIN_SITUATION = {
    **dict.fromkeys(["concealment", "cover", "under_fire", "modifier"], 0),
    **{"surprised": False, "notices": "always", "arrives": 1, "flees": None},
}
PLAIN_TACTICS = {
    **{"target": "random", "fire": "single", "aim": 0, "willpower": "never", "stance": "normal"},
    **{"clinch": "wait", "throw": "first", "dive": "always", "deflect": "self", "deflect_from": "anyone"},
    **dict.fromkeys(["improvise", "redirect", "volley", "lend_sheet"], False),
    **{"redirect_reserve": 0, "volley_reserve": 0},
}
PLAIN_RULINGS = {
    "armor_dexterity": "attribute",
    "armor_halving": "round_down",
    "odd_damage": "bashing",
    "blasts_on_groups": "scaled",
    "duel_armor": "attack_pool",
    "blocks_lightsaber": "any_weapon",
    "clinch_on_zero": True,
    "surcharges": "tiered",
    "short_budget": "kept",
    "redirect_dice": "blaster",
    "knockout": "stamina_roll",
    "dive_cost": "action",
    "blasts_hit": "enemies",
    "placing_roll": True,
    "defense_against_shots": "made_to_deflect",
    "shell_successes": "ignored",
    "simple_grenades": False,
}


def look_up(entry, catalog, plain):
    entry = {"from": entry} if isinstance(entry, str) else entry
    return SimpleNamespace(**{**plain, **(catalog[entry["from"]] if "from" in entry else {}), **entry})


def read_explosive(entry):
    return look_up(entry, EXPLOSIVES, PLAIN_EXPLOSIVE)


def read_weapon(entry):
    weapon = look_up(entry, WEAPONS, PLAIN_WEAPON)
    weapon.gun = weapon.skill == "firearms"
    weapon.launches = weapon.launches and read_explosive(weapon.launches)
    if hasattr(weapon, "reach"):
        weapon.range = weapon.reach if weapon.range == PLAIN_WEAPON["range"] else weapon.range
    else:
        weapon.reach = 4 * weapon.range if weapon.gun else 0
    return weapon


BARE_HANDS = read_weapon("none")


def read_sheet(keys, rulings):
    sheet = SimpleNamespace(**{**PLAIN_SHEET, **keys})
    weapon = sheet.weapon = read_weapon(sheet.weapon)
    worn = {"rating": sheet.armor} if isinstance(sheet.armor, int) else sheet.armor
    armor = sheet.armor = look_up(worn, ARMOR, PLAIN_ARMOR)
    sheet.tactics = SimpleNamespace(**{**PLAIN_TACTICS, **sheet.tactics})
    sheet.grenades = [read_explosive(name) for name, count in sheet.grenades.items() for _ in range(count)]

    def skill(name):
        return getattr(sheet, name) or -1

    dexterity = sheet.dexterity + armor.dexterity
    nimbleness = dexterity if rulings.armor_dexterity == "attribute" else sheet.dexterity
    attribute = dexterity if weapon.gun else sheet.strength
    sheet.pool = keys.get("pool", attribute + skill(weapon.skill)) + sheet.specialty
    sheet.brawling = sheet.strength + skill("brawl")
    sheet.punching = keys.get("pool", sheet.brawling) if sheet.weapon.skill == "brawl" else sheet.brawling
    sheet.agility = dexterity + skill("athletics") + armor.athletics
    sheet.alertness = sheet.wits + sheet.composure
    sheet.redirecting = keys.get("deflect", dexterity + skill("weaponry"))  # a given pool serves for both
    sheet.always_blocks = "block" in keys
    sheet.block = keys.get("block", max(sheet.strength, dexterity) + skill("weaponry") + sheet.specialty)
    sheet.force_user = sheet.force_user or "deflect" in keys
    sheet.made_to_deflect = "deflect" in keys or (sheet.force_user and weapon.deflects)
    improvising = 0 if sheet.made_to_deflect else 2
    sheet.deflect = keys.get("deflect", sheet.redirecting + sheet.deflection_specialty - improvising)
    sheet.health = keys.get("health", sheet.stamina + sheet.size)
    sheet.defense = keys.get("defense", min(nimbleness, sheet.wits))
    sheet.speed = keys.get("speed", sheet.strength + nimbleness + 5)
    sheet.initiative = keys.get("initiative", nimbleness + sheet.composure)
    sheet.willpower = keys.get("willpower", sheet.resolve + sheet.composure)
    return sheet


def formations(keys):
    """The scale and head count of each thing that a combatant puts in the line."""
    count, size = keys.get("count", 1), keys.get("group_size", 1)
    if "scale" in keys:
        return [(keys["scale"], 1)] * count
    heaps = [0] * ceil(count / size)
    for person in range(count):
        heaps[person % len(heaps)] += 1
    line = []
    for heads in heaps:
        line += [("individual", 1)] * heads if heads < 3 else [("group" if heads <= 8 else "unit", heads)]
    return line


def read_line(fight, side, rulings):
    """What never changes about each fighter of a side, in file order."""
    combatants, duel, line = fight["sides"][side], fight.get("duel", False), []
    for name, keys in combatants.items():
        lenders = [
            other
            for other in combatants.values()
            if other.get("inside") == name and other.get("tactics", {}).get("lend_sheet")
        ]
        for number, (scale, heads) in enumerate(formations(keys)):
            fighter = vars(read_sheet(lenders[0] if lenders and number == 0 else keys, rulings))
            fighter |= {key: keys.get(key, plain) for key, plain in PLAIN_SITUATION.items()}
            fighter |= {"name": name, "side": side, "scale": scale, "heads": heads, "place": len(line)}
            fighter["inside"] = keys.get("inside")
            fighter["duellist"] = duel if isinstance(duel, bool) else name in duel or side in duel
            line.append(fighter)
    return line
