"""What people call the keys whose own words would not do."""

from tenagain.games.fight.labels import FIGHT_EXAMPLES, FIGHT_LABELS

LABELS = FIGHT_LABELS | {
    **{
        key: key.title()
        for key in ("strength", "dexterity", "stamina", "wits", "composure", "resolve", "size")
    },
    **{key: key.title() for key in ("brawl", "weaponry", "firearms", "athletics", "stealth")},
    **{key: key.title() for key in ("defense", "health", "speed", "willpower", "duel")},
    "dice": "number of dice",
    "again": "again value",
    "against": "opposing pool",
    "pool": "dice pool",
    "block": "block pool",
    "deflect": "deflection pool",
    "force_user": "Force user",
    "mode": "kind of attack",
    "fire": "kind of fire",
    "modifier": "dice modifier",
    "distance": "distance in metres",
    "spacing": "spacing in metres",
    "group_size": "Group size",
    "inside": "place in a Group",
    "notices": "way of noticing grenades",
    "under_fire": "penalty for being under fire",
    "damage": "kind of damage",
    "halves_armor": "armor/2",
    "delayed": "delay",
    "primes": "priming",
    "automatic": "automatic fire",
    "deflects": "made for deflecting",
    "fires_every": "rounds between shots",
    "far_dice": "dice in the far zone",
    "far_successes": "automatic successes in the far zone",
    "removes_successes": "plating that removes successes",
    "success_from": "target number",
    "rest.willpower": "Willpower regained beforehand",
    "tactics.aim": "turns of aiming",
    "tactics.willpower": "use of Willpower",
    "tactics.clinch": "action in a clinch",
    "tactics.throw": "habit of throwing",
    "tactics.dive": "habit of diving",
    "tactics.deflect": "habit of deflecting",
    "tactics.deflect_from": "choice of shots to deflect",
    "tactics.redirect": "redirecting",
    "tactics.volley": "volleying",
}
EXAMPLES = FIGHT_EXAMPLES | {
    "hero": "smuggler",
    "foe": "stormtrooper",
    "duel": "yes, or names",
    "inside": "a combatant",
    "grenades": "standard grenade: 2",
    "again": "10, 9, 8, none",
}
