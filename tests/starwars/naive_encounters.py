"""Fights with wounds, arrivals, flight, goals and formulas, and days of them."""

from starwars.reference_fights import armed, fight, jedi, thrower

HURT = "me.boxes_left <= 3"
CAREFUL = {"willpower": "if me.boxes_left <= 4 then defense else attack"}
HOSING = {"fire": "if enemies >= 3 then wide_auto else burst"}


def guns(pool=3, **keys):
    return armed("blaster_carbine", pool, **{"health": 4, **keys})


def day(party, rulings=None, **fights):
    fights = {name: {"max_rounds": 6, **keys} for name, keys in fights.items()}
    return {"day": {"party": party, "fights": fights}, "rulings": rulings or {}}


ENCOUNTERS = {
    "the hurt against waves": fight(
        {"veteran": armed("vibro_weapon", 8, wounds=5), "medic": guns(5, wounds=1, arrives=2)},
        {"scout": guns(health=2), "wave": guns(count=2, arrives=4, surprised=True)},
        distance=10,
    ),
    "an empty field": fight(
        {"late": guns(6, arrives=3)},
        {"later": armed("large_melee", 6, {"stance": "all_out"}, arrives=2), "last": guns(arrives=8)},
    ),
    "morale breaks": fight(
        {"heroes": guns(6, count=2, health=7, flees=HURT)},
        {"boss": guns(5), "thugs": guns(count=2, flees="boss.down"), "rat": guns(flees="right.down >= 50%")},
    ),
    "a thrower runs from a lit fuse": fight(
        {"bomber": thrower({"heavy_grenade": 2}, flees="round >= 2")},
        {
            "sapper": thrower({"standard_grenade": 1}, flees=HURT, health=6),
            "late": guns(arrives=2, flees=HURT),
        },
    ),
    "a Group comes and goes with its captain": fight(
        {
            "squad": guns(1, scale="group", health=5, arrives=2, flees=HURT),
            "captain": guns(5, inside="squad", wounds=1, surprised=True),
            "lookout": guns(),
        },
        {"gunner": armed("e_web", 6, health=12)},
    ),
    "duellists break off": fight(
        {"knights": jedi(count=2, flees=HURT), "rifle": guns(5, arrives=2)},
        {"lord": jedi({"volley": True}, health=12), "guards": guns(5, count=2, flees="enemies > allies")},
        duel=True,
    ),
    "two goals": fight(
        {"guards": guns(4, count=2), "relief": guns(arrives=5)},
        {"boss": guns(4, health=9), "bomber": thrower({"standard_grenade": 3})},
        goal={"left": "round >= 3", "right": "round >= 3 and allies >= 2"},
        max_rounds=5,
    ),
    "a goal in the last round": fight(
        {"assassin": guns(5, health=9)},
        {"boss": guns(1), "guards": guns(1, count=3, group_size=3)},
        goal={"left": "boss.down"},
        max_rounds=2,
    ),
    "tactics by formula": fight(
        {
            "gunner": armed("e_web", 5, HOSING | {"target": "if round = 1 then strongest else weakest"}),
            "sniper": armed(
                "heavy_blaster_rifle", 4, HOSING | {"aim": "if target.boxes_left >= 5 then 1 else 0"}
            ),
        },
        {
            "brutes": armed(
                "large_melee", 3, CAREFUL | {"stance": "if enemies = 1 then all_out else normal"}, count=3
            )
        },
    ),
}

DAYS = {
    "Willpower and grenades run out": day(
        {
            "knight": armed("vibro_weapon", 6, CAREFUL, willpower=3, wounds=2, health=9),
            "bomber": thrower({"small_grenade": 2, "stun_grenade": 1}, health=6),
        },
        gate={"enemies": {"guards": guns(count=2)}, "rest": {"heal": 1}},
        yard={"enemies": {"guards": armed("shock_weapon", 3, count=2, health=4)}, "distance": 12},
        hall={"enemies": {"boss": guns(6, health=7)}, "rest": {"heal": 2, "willpower": 2}},
    ),
    "the fled come back, and the down do not": day(
        {"coward": guns(6, health=5, flees=HURT), "late": guns(6, arrives=2), "tank": guns(6, health=14)},
        {"knockout": "at_once"},
        raid={"enemies": {"stunners": armed("sonic_rifle", 4, count=2, health=3)}},
        siege={"enemies": {"horde": guns(count=3)}, "goal": {"party": "round >= 2"}, "rest": {"heal": 3}},
        chase={
            "enemies": {"boss": guns(health=9), "dog": guns(arrives=2)},
            "goal": {"enemies": "round >= 3"},
        },
    ),
    "a Group is lost, and a blade ruined": day(
        {
            "squad": guns(2, scale="group", health=3),
            "captain": guns(7, tactics={"lend_sheet": True, "willpower": "attack"}, inside="squad", health=4),
            "blade": jedi({"improvise": True}, weapon="vibro_weapon", brawl=3, health=9),
        },
        first={"enemies": {"rifles": guns(7, count=2)}},
        second={"enemies": {"pikes": armed("energy_pike", 6, count=2, health=3)}, "duel": True},
        third={"enemies": {"rifles": guns(5, count=2)}, "rest": {"heal": 1, "willpower": 9}},
    ),
}
