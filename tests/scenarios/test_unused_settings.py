"""A setting that the rules pass over gets a warning, and each such warning is true."""

import random
import re

import pytest

import tenagain
from asking import run, setup_of
from tenagain.rulesets import find_ruleset


def unused(**keys):
    return [
        found[1] for one in run(**keys, trials=1).warnings if (found := re.match(r"'(.*?)' changes", one))
    ]


def fight(one, other="stormtrooper", **keys):
    return {"fight": {"sides": {"a": {"one": one}, "b": {"two": other}}, **keys}}


def test_stats_beside_a_pool_and_grenades_in_an_attack():
    attacker = {
        "pool": 6,
        "strength": 5,
        "weaponry": 4,
        "weapon": "vibro_weapon",
        "grenades": {"heavy_grenade": 1},
    }
    assert run(attack={"attacker": attacker}).warnings == [
        "'attacker.strength' changes nothing here: 'pool' is given, and a final number wins over the sheet.",
        "'attacker.weaponry' changes nothing here: 'pool' is given, and a final number wins over the sheet.",
        "'attacker.grenades' changes nothing here: that counts only in a fight.",
    ]


@pytest.mark.parametrize(
    ("keys", "paths"),
    [
        ({"attack": {"attacker": {"from": "jedi_knight", "pool": 7}}}, []),
        ({"attack": {"attacker": {"from": "walker", "Firearms": 3}}}, ["attacker.firearms"]),
        ({"attack": {"attacker": {"dexterity": 3, "firearms": 3}}}, ["attacker.firearms"]),
        ({"attack": {"attacker": "padawan", "target": {"health": 7, "stamina": 4}}}, ["target.stamina"]),
        (
            {"attack": {}, "sweep": {"attacker": {"a": {"pool": 3, "brawl": 2}, "b": {"brawl": 2}}}},
            ["attacker.brawl"],
        ),
        ({"attack": {"attacker": {"strength": 3}}, "vary": {"x": {"a": {}, "b": {"attacker.pool": 2}}}}, []),
        ({"blast": {"explosive": "heavy_grenade", "target": {"defense": 3}}}, ["target.defense"]),
        (fight({"pool": 6, "strength": 4, "block": 5}), ["one.strength", "one.block"]),
        (fight({"pool": 6, "strength": 4, "block": 5}, distance=9, duel=True), []),
        (fight({"from": "walker", "tactics": {"dive": "always"}}), ["one.tactics.dive"]),
    ],
)
def test_in_star_wars(keys, paths):
    assert unused(**keys) == paths


SWORD = {"attack": 14, "weapon": "4d6"}
BOW = {"damage": "4d6", "skill": "archery", "range": 50}


@pytest.mark.parametrize(
    ("keys", "paths"),
    [
        ({"attack": {"attacker": SWORD | {"ref": 9}}}, ["attacker.ref"]),
        (
            {"attack": {"attacker": SWORD | {"skills": {"swordsmanship": 7}}}},
            ["attacker.skills.swordsmanship"],
        ),
        (
            {"attack": {"attacker": SWORD, "target": {"shield": True, "block": 14}}},
            ["target.shield", "target.block"],
        ),
        (
            {
                "attack": {"attacker": SWORD, "target": {"shield": True}},
                "sweep": {"defense": ["dodge", "block"]},
            },
            [],
        ),
        (fight(SWORD | {"ref": 9, "shield": True}, "bandit"), ["one.shield"]),
        (fight(SWORD | {"shield": True, "tactics": {"defense": "block"}}, "bandit"), []),
        (fight(SWORD | {"spd": 9}, "bandit"), ["one.spd"]),
        (fight(SWORD | {"spd": 9}, "bandit", distance=20), []),
        (fight({"weapon": BOW}, "bandit"), ["one.weapon.range"]),
        (fight({"weapon": BOW}, "bandit", distance=20), []),
        (fight({"weapon": {"damage": "d6", "range": 20}}, "bandit", distance=20), ["one.weapon.range"]),
        ({"attack": {"attacker": SWORD, "target": {"regeneration": 5}}}, ["target.regeneration"]),
        (
            {"attack": {"attacker": SWORD, "target": {"armor": {"head": 9, "narrows_sight": True}}}},
            ["target.armor.narrows_sight"],
        ),
    ],
)
def test_in_the_witcher(keys, paths):
    assert unused(ruleset="witcher", **keys) == paths


def day(one, *legs):
    fights = {f"f{n}": {"enemies": {"two": "bandit"}, **keys} for n, keys in enumerate(legs)}
    return {"ruleset": "witcher", "day": {"party": {"one": one}, "fights": fights}}


def test_in_a_day_a_setting_of_the_party_is_unused_only_if_it_is_so_in_every_fight():
    runner = SWORD | {"spd": 9}
    assert unused(**day(runner, {}, {})) == ["one.spd"]
    assert unused(**day(runner, {}, {"distance": 20})) == []
    assert unused(**day(SWORD, {"distance": 20}, {"enemies": {"fast": runner}})) == ["fast.spd"]


def test_gear_that_a_formula_or_good_play_may_use_is_not_unused():
    bearer = SWORD | {"shield": True}
    chooser = bearer | {"tactics": {"defense": "if round > 1 then block else dodge"}}
    assert unused(ruleset="witcher", **fight(chooser, "bandit")) == []

    def paths(**keys):
        return [
            one.path[-1]
            for one in setup_of(ruleset="witcher", **fight(bearer, "bandit", **keys)).notes.unused
        ]

    assert ("shield" in paths(), "shield" in paths(play="best")) == (True, False)


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        (
            fight({"from": "padawan", "flees": "allies > 1"}),
            "'flees' changes nothing for one: allies > 1 never",
        ),
        (fight("padawan", goal={"a": "round > 500"}), "The goal of a (round > 500) is never met"),
        (day("witcher", {"goal": {"party": "round > 500"}}), "No goal of f0 is ever met"),
        (day("witcher", {"rest": {"heal": 5}}), "'f0.rest.heal' changes nothing here"),
    ],
)
def test_an_event_that_never_comes_gets_a_warning(keys, warning):
    assert [one for one in run(**keys, trials=2000).warnings if one.startswith(warning)]


def test_what_is_set_from_outside_counts_as_written():
    scenario = tenagain.load({"ruleset": "starwars", "attack": {"attacker": {"pool": 5}}})
    assert "'attacker.strength'" in run(scenario.set({"attacker.strength": 4})).warnings[0]


NUMBERS = {
    "starwars": "strength dexterity stamina wits composure resolve size brawl weaponry firearms "
    "athletics stealth pool defense health block deflect initiative speed willpower",
    "witcher": "ref dex spd attack dodge block athletics brawling shield skills.swordsmanship skills.dodge "
    "skills.melee skills.brawling skills.archery skills.athletics",
}
TACTICS = {
    "starwars": [{}, {}, {"willpower": "attack"}, {"clinch": "punch"}, {"stance": "dodge_when_hurt"}],
    "witcher": [{"defense": word} for word in ("dodge", "block", "parry", "reposition", "none")],
}


def generated(game, chance):
    """A scenario, and the numbers to set in it."""
    catalog, kind = find_ruleset(game).catalog, chance.choice(["attack", "fight"])
    sheets = [{"weapon": chance.choice(catalog.names("weapons"))} for _ in range(2)]
    if kind == "attack":
        names, keys = ("attacker", "target"), {"attack": {"attacker": sheets[0], "target": sheets[1]}}
        modes = {"mode": chance.choice(["normal", "duel", "deflect"])}
        keys["attack"] |= modes if game == "starwars" else chance.choice(TACTICS[game])
    else:
        names, keys = (
            ("one", "two"),
            fight(*(one | {"tactics": chance.choice(TACTICS[game])} for one in sheets)),
        )
        if game == "starwars":
            keys["fight"] |= {"duel": chance.random() < 0.4, "distance": chance.choice([0, 0, 15])}
        else:
            keys["fight"]["distance"] = chance.choice([0, 0, 15])
    if kind == "fight" and chance.random() < 0.4:
        party, enemies = keys["fight"].pop("sides").values()
        second = {"enemies": {"three": {}}, "distance": chance.choice([0, 15])}
        keys = {"day": {"party": party, "fights": {"f1": keys["fight"] | {"enemies": enemies}, "f2": second}}}
    stats = NUMBERS[game].split()
    numbers = {f"{name}.{stat}": chance.randint(2, 6) for name in names for stat in chance.sample(stats, 9)}
    return {"ruleset": game, **keys}, numbers


@pytest.mark.parametrize("game", NUMBERS)
@pytest.mark.slow
def test_changing_what_is_called_unused_changes_no_trial(game):
    chance, changed = random.Random(1), set()
    for _ in range(150):
        written, numbers = generated(game, chance)
        try:
            scenario = tenagain.load(written).set(numbers)
        except tenagain.InputError:
            continue
        before = run(scenario, method="sampled", trials=300)
        paths = [
            path for path in numbers if any(f"'{path}' changes nothing" in one for one in before.warnings)
        ]
        after = run(scenario.set({path: numbers[path] + 3 for path in paths}), method="sampled", trials=300)
        assert after.table.equals(before.table), (written, numbers, paths)
        changed |= {path.split(".", 1)[1] for path in paths}
    assert len(changed) > len(NUMBERS[game].split()) / 2


ARMS = {"damage": "2d6"}
STRIKERS = {
    "a sword": {"weapon": ARMS},
    "a rate of fire": {"weapon": ARMS | {"rate_of_fire": 2}},
    "a rate of fire of 1": {"weapon": ARMS | {"rate_of_fire": 1}},
    "a bow": {"weapon": ARMS | {"skill": "archery"}},
    "a crossbow": {"weapon": ARMS | {"skill": "crossbow"}},
    "a minor character": {"weapon": ARMS, "npc": True},
}


@pytest.mark.parametrize("striker", STRIKERS)
@pytest.mark.parametrize("strike", [None, "strong", "single", "by_armor"])
def test_a_second_blows_tactic_is_called_unused_just_where_it_changes_no_trial(striker, strike):
    def played(**tactics):
        hero = STRIKERS[striker] | {"attack": 16, "tactics": tactics | ({"strike": strike} if strike else {})}
        block = fight(hero, {"from": "bandit", "count": 3, "attack": 0}, max_rounds=1)
        return run(ruleset="witcher", rulings={"npc_strikes": False}, trials=300, **block)

    if striker == "a crossbow" and strike in ("strong", "by_armor"):
        with pytest.raises(tenagain.InputError, match="only single shots"):
            played()
        return
    plain, moving_on = played(), played(second_target="another")
    is_warned = any("so 'second_target' changes nothing" in one for one in moving_on.warnings)
    assert is_warned == plain.table.equals(moving_on.table)


@pytest.mark.parametrize("may_strike", [False, True])
def test_a_minor_characters_strong_strike(may_strike):
    block = fight({"from": "bandit", "npc": True, "tactics": {"strike": "strong"}}, "bandit")
    said = run(ruleset="witcher", rulings={"npc_strikes": may_strike}, trials=1, **block).warnings
    assert ("one makes no strong strike, because of 'npc_strikes: false'." in said) != may_strike
