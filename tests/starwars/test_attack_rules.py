"""Each rule of a single attack or blast, with scripted dice."""

import pytest

import tenagain
from asking import pools, replay, run, values


def attack(rolls, attacker, target=None, rulings=None, **keys):
    return replay(rolls, attack={"attacker": attacker, "target": target or {}, **keys}, rulings=rulings)


def first_pool(attacker, target=None, **keys):
    return pools(attack([0], attacker, target, **keys))[0]


@pytest.mark.parametrize(
    ("weapon", "rolled"),
    [
        ("light_blaster_pistol", "21 dice"),
        ("heavy_blaster_pistol", "22 dice"),
        ("blaster_carbine", "22 dice"),
        ("heavy_blaster_rifle", "23 dice, 9-again"),
        ("automatic_blaster_rifle", "22 dice, 9-again"),
        ("e_web", "23 dice, 9-again"),
        ("blaster_cannon", "24 dice, 9-again"),
        ("sonic_rifle", "22 dice"),
        ("flamethrower", "22 dice"),
        ("grenade_launcher", "22 dice"),
        ("net_launcher", "22 dice"),
        ("small_melee", "31 dice"),
        ("large_melee", "32 dice"),
        ("shock_weapon", "33 dice"),
        ("energy_pike", "13 dice"),
        ("vibro_weapon", "13 dice, 9-again"),
        ("special_vibro_weapon", "14 dice, 9-again"),
        ("Light-Saber", "15 dice, 8-again"),
        ("none", "30 dice"),
    ],
)
def test_each_weapon_uses_its_skill_bonus_and_again(weapon, rolled):
    sheet = {"strength": 4, "dexterity": 3, "weaponry": 6, "firearms": 17, "brawl": 26, "weapon": weapon}
    assert first_pool(sheet, {"defense": 0}) == rolled


@pytest.mark.parametrize("weapon", ["sonic_rifle", "shock_weapon", "none"])
def test_stunning_weapons_and_bare_hands_bash(weapon):
    outcome = attack([3], {"pool": 5, "weapon": weapon}).outcome
    assert (outcome["lethal"], outcome["bashing"]) == (0, 3)


def test_no_skill_costs_a_die_and_a_specialty_adds_one():
    assert first_pool({"weapon": "blaster_carbine"}) == "3 dice"
    assert first_pool({"weapon": "blaster_carbine", "firearms": 1, "specialty": True}) == "6 dice"


def test_defense_meets_melee_and_only_a_jedis_meets_shots():
    shooter, nimble = {"pool": 8, "weapon": "blaster_carbine"}, {"dexterity": 4, "wits": 3}
    assert first_pool({"pool": 8, "weapon": "large_melee"}, nimble) == "7 dice"
    assert first_pool(shooter, {**nimble, "weapon": "lightsaber"}) == "10 dice"
    assert first_pool(shooter, {**nimble, "force_user": True, "weapon": "vibro_weapon"}) == "10 dice"
    assert first_pool(shooter, {**nimble, "force_user": True, "weapon": "lightsaber"}) == "7 dice"


def test_armor_lowers_the_sheet_but_never_a_final_number():
    gun = {"weapon": "blaster_carbine", "armor": "battle"}
    assert first_pool({**gun, "dexterity": 3, "firearms": 3}) == "7 dice"
    assert first_pool({**gun, "pool": 6}) == "8 dice"
    assert first_pool({"pool": 9}, {"armor": "heavy"}) == "6 dice"
    assert first_pool({"pool": 9}, {"armor": "heavy", "defense": 2}) == "5 dice"


@pytest.mark.parametrize(
    ("weapon", "size"), [("none", 7), ("large_melee", 9), ("energy_pike", 11), ("blaster_carbine", 10)]
)
def test_primitive_armor_stops_only_brawl(weapon, size):
    assert first_pool({"pool": 8, "weapon": weapon}, {"armor": "primitive", "defense": 0}) == f"{size} dice"


def test_primitive_armor_stops_only_simple_explosives():
    bomb = {"from": "standard_grenade", "simple": True}
    blasts = [{"explosive": one, "target": {"armor": "primitive"}} for one in ("standard_grenade", bomb)]
    assert [replay([1, 1], blast=blast).outcome["damage"] for blast in blasts] == [6, 5]


@pytest.mark.parametrize(("ruling", "left"), [("round_down", 2), ("round_up", 3), ("pierce_two", 3)])
def test_armor_halving(ruling, left):
    rolled = first_pool(
        {"pool": 6, "weapon": "blaster_cannon"}, {"armor": 5}, rulings={"armor_halving": ruling}
    )
    assert rolled == f"{10 - left} dice, 9-again"


def test_plating_stops_successes_except_from_a_heavy_weapon():
    tank = {"armor": {"rating": 4, "removes_successes": True}}
    light, heavy = (attack([5], {"pool": 6, "weapon": gun}, tank) for gun in ("e_web", "blaster_cannon"))
    assert (pools(light), light.outcome["damage"]) == (["9 dice, 9-again"], 1)
    assert (pools(heavy), heavy.outcome["damage"]) == (["8 dice, 9-again"], 5)


@pytest.mark.parametrize(
    ("fire", "size"), [("burst", 9), ("full_auto", 10), ("wide_burst", 7), ("wide_auto", 6)]
)
def test_autofire(fire, size):
    assert first_pool({"pool": 6, "weapon": "e_web"}, fire=fire, modifier=-1) == f"{size} dice, 9-again"


@pytest.mark.parametrize(
    ("source", "target", "fire", "lethal", "bashing"),
    [
        ("individual", "individual", "burst", 5, 0),
        ("individual", "group", "single", 2, 1),
        ("individual", "unit", "single", 1, 1),
        ("group", "individual", "single", 10, 0),
        ("group", "group", "full_auto", 5, 0),
        ("group", "unit", "single", 2, 1),
        ("unit", "individual", "burst", 10, 0),
        ("unit", "group", "single", 10, 0),
        ("unit", "unit", "single", 5, 0),
        ("individual", "group", "burst", 3, 1),
        ("individual", "unit", "wide_burst", 2, 1),
        ("individual", "group", "wide_auto", 5, 0),
        ("individual", "unit", "full_auto", 2, 1),
    ],
)
def test_five_successes_across_scales(source, target, fire, lethal, bashing):
    outcome = attack(
        [5], {"pool": 6, "weapon": "e_web", "scale": source}, {"scale": target}, fire=fire
    ).outcome
    assert (outcome["lethal"], outcome["bashing"]) == (lethal, bashing)


def test_a_burst_that_misses_a_group_adds_nothing():
    assert (
        attack([0], {"pool": 6, "weapon": "e_web"}, {"scale": "group"}, fire="burst").outcome["damage"] == 0
    )


def test_down_means_a_full_track_and_damage_includes_overkill():
    outcomes = [attack([roll], {"pool": 9}, {"stamina": 3}).outcome for roll in (7, 8, 12)]
    assert [(one["down"], one["damage"]) for one in outcomes] == [(0, 7), (1, 8), (1, 12)]


def test_a_duel_rolls_bare_then_the_block_then_the_weapon():
    target = {"strength": 4, "weaponry": 2, "specialty": True, "weapon": "energy_pike"}
    story = attack([3, 1, 2], {"pool": 8, "weapon": "lightsaber"}, target, mode="duel")
    assert pools(story) == ["6 dice", "7 dice", "5 dice, 8-again"]
    assert story.outcome["damage"] == 4


def test_a_target_without_a_melee_weapon_neither_blocks_nor_clinches():
    duel = {"attacker": {"pool": 8}, "target": {"weapon": "blaster_carbine"}, "mode": "duel"}
    assert replay([0], attack=duel).outcome["clinch"] == 0
    with pytest.warns(tenagain.ScenarioWarning, match="cannot block"):
        tenagain.run({"ruleset": "starwars", "attack": duel})


@pytest.mark.parametrize(
    ("weapon", "successes", "cost", "ruling"),
    [
        ("blaster_carbine", 2, 1, "tiered"),
        ("blaster_carbine", 3, 2, "tiered"),
        ("blaster_carbine", 5, 3, "tiered"),
        ("blaster_carbine", 4, 2, "cumulative"),
        ("blaster_carbine", 5, 4, "cumulative"),
        ("blaster_cannon", 1, 2, "tiered"),
        ({"skill": "firearms", "bonus": 6, "deflect_cost": 4}, 1, 4, "tiered"),
    ],
)
def test_deflection_costs(weapon, successes, cost, ruling):
    keys = {"attacker": {"pool": 8, "weapon": weapon}, "target": {"deflect": 6}, "mode": "deflect"}
    assert attack([cost, successes], rulings={"surcharges": ruling}, **keys).outcome["deflected"] == 1
    assert (
        attack([cost - 1, successes, 1], rulings={"surcharges": ruling}, **keys).outcome["damage"]
        == successes + 1
    )


def test_deflecting_with_the_wrong_weapon_costs_two_dice_and_only_its_own_specialty_counts():
    jedi = {"force_user": True, "dexterity": 3, "weaponry": 3, "specialty": True}
    sheets = [
        {"weapon": "lightsaber"},
        {"weapon": "energy_pike"},
        {"weapon": "lightsaber", "deflection_specialty": True},
    ]
    stories = [attack([0, 0], {"weapon": "e_web"}, jedi | sheet, mode="deflect") for sheet in sheets]
    assert [pools(story)[0] for story in stories] == ["6 dice", "4 dice", "7 dice"]


@pytest.mark.parametrize("weapon", ["sonic_rifle", "flamethrower"])
def test_what_cannot_be_deflected_is_a_normal_attack(weapon):
    keys = {"attacker": {"pool": 6, "weapon": weapon}, "target": {"force_user": True, "weapon": "lightsaber"}}
    assert values(attack={**keys, "mode": "deflect"}) == values(attack=keys)
    assert "cannot be deflected" in run(attack={**keys, "mode": "deflect"}).warnings[0]


def test_nobody_dives_from_a_launched_grenade():
    result = run(blast={"explosive": "small_grenade", "dive": True})
    assert result.wide().damage[0] == pytest.approx(10 / 3)
    assert "diving" in result.warnings[0]


def test_a_stun_grenade_bashes():
    assert values(blast={"explosive": "stun_grenade", "zone": "far"})["bashing"] == pytest.approx(4)


def test_a_cornered_target_cannot_jump_clear_of_a_net():
    outcomes = [
        attack([1, 2], {"weapon": "net_launcher"}, {"cornered": flag}).outcome for flag in (False, True)
    ]
    assert [one["caught"] for one in outcomes] == [0, 1]
