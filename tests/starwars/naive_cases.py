"""Fights in which rules meet too rarely to move an average, though the same dice show it."""

from starwars.reference_fights import armed, fight, jedi, thrower

RARE_FIGHTS = {
    "a lent sheet stays spent": fight(
        {
            "squad": armed("blaster_carbine", 1, scale="group"),
            "captain": thrower(
                {"small_grenade": 2},
                {"lend_sheet": True, "willpower": "attack", "aim": 1, "throw": "at_short_range"},
                inside="squad",
                willpower=2,
                health=4,
            ),
        },
        {"gang": armed("vibro_weapon", 6, scale="group", health=9), "rifle": armed("e_web", 5)},
        distance=30,
    ),
    "nets against stances and dives": fight(
        {"netters": armed("net_launcher", 3, count=2), "bomber": thrower({"stun_grenade": 2})},
        {
            "berserker": armed("large_melee", 4, {"stance": "all_out"}, athletics=4, health=9),
            "coward": armed("small_melee", 4, {"stance": "dodge_when_hurt"}, athletics=4, health=5),
        },
    ),
    "gunners who are duelled": fight(
        {
            "sprayer": armed("automatic_blaster_rifle", 3, {"fire": "wide_burst"}, health=10),
            "launcher": armed("grenade_launcher", 3, health=10),
            "torch": armed("flamethrower", 2, health=10),
        },
        {"pikes": armed("energy_pike", 4, count=2), "pistol": armed("light_blaster_pistol", 3)},
        duel=True,
        distance=15,
        max_rounds=5,
    ),
    "volleys among several partners": fight(
        {"knight": jedi({"volley": True, "volley_reserve": 1, "redirect": True}, deflect=10, health=12)},
        {
            "lords": jedi({"volley": True, "deflect_from": "formations"}, deflect=8, count=2),
            "rifles": armed("heavy_blaster_rifle", 4, count=2),
        },
        duel=True,
        max_rounds=3,
    ),
    "a ruined blade redirects": fight(
        {"blade": jedi({"improvise": True, "redirect": True}, weapon="vibro_weapon", weaponry=8, speed=0)},
        {"rifles": armed("blaster_carbine", 6, count=2)},
        {"redirect_dice": "deflecting_weapon"},
        distance=5,
        max_rounds=3,
    ),
    "a stray passed to the fallen": fight(
        {"knight": jedi({"volley": True}, deflect=10), "burster": armed("e_web", 5, {"fire": "burst"})},
        {"brute": armed("large_melee", 5, {"target": "first"}, health=8)},
        duel=True,
    ),
}
