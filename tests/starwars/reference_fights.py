"""Small fights that between them put every rule, ruling and tactic in play."""


def fight(left, right, rulings=None, **keys):
    return {
        "fight": {"sides": {"left": left, "right": right}, "max_rounds": 8, **keys},
        "rulings": rulings or {},
    }


def armed(weapon, pool, tactics=None, **keys):
    return {"weapon": weapon, "pool": pool, "tactics": tactics or {}, **keys}


def jedi(tactics=None, **keys):
    sheet = {"dexterity": 4, "wits": 3, "weaponry": 4, "force_user": True, "weapon": "lightsaber"}
    return {**sheet, "tactics": tactics or {}, **keys}


def thrower(grenades, tactics=None, **keys):
    return armed("light_blaster_pistol", 3, tactics, **{"athletics": 4, "grenades": grenades, **keys})


FIGHTS = {
    "fists and stunners wear down a track": fight(
        {"boxer": {"strength": 4, "brawl": 4, "stamina": 3, "armor": "primitive"}},
        {
            "guard": armed("shock_weapon", 2, stamina=1, armor="primitive"),
            "stunner": armed("sonic_rifle", 1, health=3),
        },
    ),
    "a crowd wears down Defense and Willpower": fight(
        {
            "hero": armed(
                "vibro_weapon", 6, {"willpower": "defense", "target": "weakest"}, defense=4, willpower=2
            )
        },
        {"thugs": armed("shock_weapon", 2, {"willpower": "attack"}, count=3, health=4, willpower=1)},
        {"knockout": "at_once"},
    ),
    "stances and surprise": fight(
        {
            "berserker": armed(
                "large_melee", 5, {"stance": "all_out", "target": "strongest"}, defense=3, health=10
            )
        },
        {
            "coward": armed("small_melee", 5, {"stance": "dodge_when_hurt"}, health=5, surprised=True),
            "decoy": {"health": 6, "tactics": {"stance": "dodge"}},
        },
        distance=12,
    ),
    "a charge across the range bands": fight(
        {"runners": {"strength": 3, "weaponry": 3, "weapon": "vibro_weapon", "armor": "heavy", "count": 2}},
        {
            "sniper": armed("heavy_blaster_rifle", 5, {"aim": 2, "target": "first"}),
            "pistol": armed("heavy_blaster_pistol", 6, under_fire=1, armor="battle"),
        },
        distance=52,
    ),
    "armor that slows only pools, against a cannon": fight(
        {
            "troopers": {
                "dexterity": 3,
                "firearms": 3,
                "weapon": "blaster_carbine",
                "armor": "battle",
                "count": 2,
            }
        },
        {
            "gunner": armed("blaster_cannon", 2, concealment=2, modifier=-1),
            "knife": armed("small_melee", 6, specialty=True, health=4),
        },
        {"armor_dexterity": "pools_only", "armor_halving": "round_up"},
    ),
    "wide fire down a line": fight(
        {
            "sweeper": armed("e_web", 4, {"fire": "wide_auto"}),
            "sprayer": armed("automatic_blaster_rifle", 4, {"fire": "wide_burst"}),
        },
        {"mob": armed("light_blaster_pistol", 3, count=6, health=4)},
        spacing=2,
        max_rounds=3,
    ),
    "a flamethrower walks up to a Force user": fight(
        {"torch": armed("flamethrower", 6, health=12)},
        {"mob": armed("light_blaster_pistol", 2, count=3, health=4), "knight": jedi(speed=0, health=4)},
        distance=25,
        spacing=3,
        max_rounds=5,
    ),
    "nets": fight(
        {"netter": armed("net_launcher", 4), "clubber": armed("large_melee", 4)},
        {
            "free": armed("small_melee", 5, athletics=4, defense=4, health=5),
            "stuck": armed("small_melee", 5, athletics=6, brawl=2, defense=4, health=5, cornered=True),
        },
        max_rounds=6,
    ),
    "Groups against individuals": fight(
        {"squads": armed("blaster_carbine", 2, count=7, group_size=4, health=5)},
        {
            "burster": armed("e_web", 5, {"fire": "burst"}, armor=2),
            "hoser": armed("e_web", 3, {"fire": "full_auto"}, armor=2),
            "rifle": armed("heavy_blaster_rifle", 5, armor=2),
        },
    ),
    "a Unit against Groups and individuals": fight(
        {"army": armed("blaster_carbine", 3, count=20, group_size=20, health=9)},
        {
            "squads": armed("e_web", 3, {"fire": "burst"}, count=2, scale="group"),
            "loners": armed("e_web", 2, {"fire": "full_auto"}, count=3, health=4),
        },
        {"odd_damage": "dropped"},
    ),
    "characters inside Groups": fight(
        {
            "squad": armed("blaster_carbine", 1, count=5, group_size=5),
            "captain": armed("heavy_blaster_rifle", 5, {"lend_sheet": True}, inside="squad", health=5),
        },
        {
            "gang": armed("sonic_rifle", 4, count=4, group_size=4, health=4),
            "boss": armed("e_web", 8, inside="gang", health=9),
        },
    ),
    "grenades, noticing and diving": fight(
        {"bomber": thrower({"standard_grenade": 1, "stun_grenade": 1}, health=6)},
        {
            "alert": armed("blaster_carbine", 1, cover=2),
            "dozy": armed("blaster_carbine", 1, notices="on_a_roll", wits=1, composure=1, armor="primitive"),
            "bold": armed("blaster_carbine", 1, {"dive": "when_near"}, armor="light"),
            "deaf": armed("blaster_carbine", 1, notices="never"),
        },
        distance=30,
        spacing=4,
        max_rounds=4,
    ),
    "free dives and full blasts on Groups": fight(
        {"bombers": thrower({"heavy_grenade": 2}, {"throw": "at_crowds", "willpower": "attack"}, count=2)},
        {
            "squad": armed("blaster_carbine", 2, scale="group", health=9, surprised=True),
            "stubborn": armed("blaster_carbine", 4, {"dive": "never"}),
        },
        {"dive_cost": "free", "blasts_on_groups": "full"},
    ),
    "grenades that outlive their throwers": fight(
        {
            "martyr": thrower({"thermal_detonator": 1}, health=3),
            "miser": thrower({"heavy_grenade": 1}, {"throw": "never"}, health=3),
        },
        {
            "squad": armed(
                "vibro_weapon",
                4,
                {"throw": "at_short_range", "dive": "never"},
                grenades={"small_grenade": 1},
                athletics=2,
                scale="group",
            )
        },
        distance=24,
    ),
    "a walker against a launcher and a cannon": fight(
        {
            "walker": armed(
                {
                    "skill": "firearms",
                    "fires_every": 2,
                    "launches": {"far_dice": 5, "near_radius": 2, "far_radius": 4, "delayed": False},
                },
                5,
                armor={"rating": 3, "removes_successes": True},
                health=9,
            )
        },
        {
            "launcher": armed("grenade_launcher", 3, health=5),
            "cannon": armed("blaster_cannon", 1, health=5),
            "rifle": armed("heavy_blaster_rifle", 6, health=5),
        },
        {"armor_halving": "pierce_two"},
        spacing=3,
    ),
    "blasts that reach their own side": fight(
        {
            "rash": thrower({"standard_grenade": 2}, health=12),
            "careful": thrower({"small_grenade": 1, "heavy_grenade": 1}, {"throw": "at_short_range"}),
            "runner": armed("vibro_weapon", 4, {"dive": "when_near"}, notices="on_a_roll", health=9),
        },
        {
            "launcher": armed("grenade_launcher", 4, health=12),
            "choosy": thrower({"small_grenade": 2}, {"throw": "at_crowds"}, health=12),
        },
        {"blasts_hit": "everyone"},
        distance=7,
    ),
    "a vehicle that neither dives nor rolls to place": fight(
        {
            "tank": armed({"from": "grenade_launcher", "primes": False}, 1, vehicle=True, armor=2, health=14),
            "escort": armed("blaster_carbine", 2),
        },
        {"bombers": thrower({"standard_grenade": 2}, count=2, health=9)},
        {"placing_roll": False},
    ),
    "any blade meets shots": fight(
        {
            "blade": jedi({"improvise": True}, weapon="vibro_weapon", health=10),
            "pike": jedi(weapon="energy_pike", health=10),
            "gunman": jedi(weapon="blaster_carbine", health=4),
            "layman": armed("vibro_weapon", 4, defense=3, health=4),
        },
        {
            "rifles": armed("blaster_carbine", 5, count=2, health=10),
            "netter": armed("net_launcher", 4),
            "fencer": armed("energy_pike", 5, weaponry=4),
        },
        {"defense_against_shots": "any_blade"},
        duel=True,
        max_rounds=4,
    ),
    "a net over an area": fight(
        {"netter": armed({"from": "net_launcher", "area": 4}, 4), "clubber": armed("large_melee", 4)},
        {
            "mob": armed("small_melee", 3, athletics=3, count=3, health=4),
            "squad": armed("blaster_carbine", 1, scale="group", health=3),
        },
        max_rounds=4,
    ),
    "a turbolaser is deflected and sent back": fight(
        {"master": jedi({"redirect": True}, deflect=20, speed=0, health=12)},
        {"battery": armed("turbolaser", 5, armor=3, health=12)},
        distance=600,
        max_rounds=3,
    ),
    "a Duel with clinches": fight(
        {"knight": jedi({"clinch": "punch"}, brawl=5, strength=3, specialty=True)},
        {"guard": armed("energy_pike", 9, {"stance": "all_out"}, block=4, armor=2)},
        duel=True,
    ),
    "a Duel under the other rulings": fight(
        {"knight": jedi(strength=3, armor=3, weaponry=3)},
        {
            "pike": armed("energy_pike", 6, weaponry=2, armor=2, health=4),
            "blade": armed("vibro_weapon", 6, weaponry=5, health=4),
        },
        {"duel_armor": "weapon_dice", "blocks_lightsaber": "energy_field", "clinch_on_zero": False},
        duel=True,
    ),
    "only the listed are duellists": fight(
        {"knight": jedi(strength=3)},
        {"thugs": armed("large_melee", 7, count=3, health=3, block=9)},
        duel=["knight"],
    ),
    "shots into a Duel": fight(
        {"knight": jedi({"target": "first"}, health=10)},
        {
            "guards": armed("energy_pike", 5, weaponry=4, count=2, armor=1, health=5),
            "rifle": armed("heavy_blaster_rifle", 5),
        },
        duel=True,
        max_rounds=5,
    ),
    "autofire into a Duel": fight(
        {"fencer": armed("vibro_weapon", 6, {"target": "first"}, block=6, health=14)},
        {
            "guard": armed("energy_pike", 5, weaponry=4),
            "burster": armed("e_web", 1, {"fire": "burst"}),
            "sprayer": armed("automatic_blaster_rifle", 3, {"fire": "wide_burst"}),
        },
        duel=True,
        max_rounds=4,
    ),
    "a budget under mixed fire": fight(
        {"knight": jedi(deflection_specialty=True, weaponry=6, speed=0, health=10)},
        {
            "rifle": armed("heavy_blaster_rifle", 10),
            "burster": armed("e_web", 6, {"fire": "burst"}),
            "cannon": armed("blaster_cannon", 5),
        },
        distance=5,
        max_rounds=3,
    ),
    "cumulative surcharges and lost budgets": fight(
        {"knight": jedi(deflect=12, defense=0, armor=1, speed=0, health=14)},
        {"ace": armed("blaster_carbine", 14, initiative=20), "rifles": armed("blaster_carbine", 5, count=2)},
        {"surcharges": "cumulative", "short_budget": "lost", "duel_armor": "weapon_dice"},
        distance=5,
        max_rounds=3,
    ),
    "redirecting and protecting": fight(
        {
            "knight": jedi({"redirect": True, "deflect": "neighbours"}, weaponry=8, speed=0),
            "senator": {"speed": 0, "health": 4},
        },
        {
            "rifle": armed("heavy_blaster_rifle", 7, armor=2),
            "hoser": armed("e_web", 5, {"fire": "full_auto"}),
        },
        distance=5,
        max_rounds=4,
    ),
    "choosy deflectors against a Group": fight(
        {
            "master": jedi(
                {"redirect": True, "redirect_reserve": 1, "deflect_from": "formations"}, weaponry=9, speed=0
            ),
            "pupil": jedi({"deflect_from": "individuals"}, speed=0),
        },
        {"squad": armed("blaster_carbine", 5, scale="group"), "loner": armed("blaster_carbine", 6)},
        {"redirect_dice": "deflecting_weapon"},
        distance=5,
        max_rounds=4,
    ),
    "improvised deflection": fight(
        {
            "blade": jedi({"improvise": True}, weapon="vibro_weapon"),
            "pike": jedi({"improvise": True}, weapon="energy_pike"),
            "proud": jedi({"deflect": "never"}, health=3),
        },
        {"rifles": armed("blaster_carbine", 6, count=3)},
        distance=15,
        max_rounds=4,
    ),
    "well-placed shells on primitive armor": fight(
        {"launcher": armed("grenade_launcher", 6), "bomber": thrower({"small_grenade": 2})},
        {"tribe": armed("large_melee", 4, armor="primitive", count=4, health=9)},
        {"shell_successes": "added", "simple_grenades": True},
    ),
    "a volley": fight(
        {"knight": jedi({"volley": True, "target": "first"}, deflect=10, block=9)},
        {
            "lord": jedi({"volley": True, "volley_reserve": 2}, deflect=9, block=9),
            "rifles": armed("heavy_blaster_rifle", 5, count=2),
        },
        duel=True,
        max_rounds=4,
    ),
}
