"""`best_build`, against sweeps of every build."""

import re
from fractions import Fraction
from itertools import product

import pytest

import tenagain
from asking import run
from playing import choosing, fight, troopers
from tenagain.results.pairs import NoisyValue
from tenagain.studies.searches import builds
from tenagain.studies.searches.builds import BuildSearch, Space

SHOT = {"attacker": "smuggler", "target": "stormtrooper"}


def best(of, budget, stats, block=None, **keys):
    study = {"kind": "best_build", "of": of, "budget": budget, "stats": stats, **keys}
    return run(**(block or {"attack": SHOT}), studies=study)


def ranked(of, budget, stats, costs, metric, **block):
    """Every build within the budget, the highest first."""
    table = run(**block, sweep={f"{of}.{name}": values for name, values in stats.items()}).wide()
    table = table.rename(columns=lambda name: name.removeprefix(f"{of}."))
    table["cost"] = sum(table[name].map(values.index) * costs.get(name, 1) for name, values in stats.items())
    return table[table["cost"] <= budget].sort_values(metric, ascending=False, kind="stable")


def test_the_leaders_are_those_of_a_sweep():
    stats = {"firearms": [1, 2, 3, 4, 5], "weapon.again": [10, 9, 8], "weapon.bonus": [0, 2, 4]}
    costs = {"weapon.again": 1.5, "weapon.bonus": 2.25}
    every = ranked("attacker", 6, stats, costs, "damage", attack=SHOT)
    study = best("attacker", 6, stats, costs=costs).studies[0]
    assert [*study.table] == [*stats, "cost", "value", "low", "high", "rank"]
    assert study.table["value"].tolist() == pytest.approx(every["damage"].tolist()[:10])
    tied = every[every["damage"] > every["damage"].max() - 1e-9].sort_values("cost")[[*stats, "cost"]]
    assert study.table[study.table["rank"] == 1][[*tied]].to_numpy().tolist() == tied.to_numpy().tolist()
    assert "the best build is" in study.sentence
    assert f"All {len(every)} builds that the budget buys were tried." in study.sentence


def test_ties_are_ties_and_a_useless_stat_is_named():
    """A die from Dexterity is as good as one from Firearms, and Stealth adds none."""
    study = best("attacker", 2, {"dexterity": "2..5", "firearms": "1..5", "stealth": "0..3"}).studies[0]
    first = study.table[study.table["rank"] == 1]
    assert sorted(first[["dexterity", "firearms"]].to_numpy().tolist()) == [[2, 3], [3, 2], [4, 1]]
    assert study.table["rank"][3] == 4
    assert "2 other builds tie with it. None of the 10 leading builds needs to buy Stealth." in study.sentence
    assert study.plot().get_xlabel() == "Mean damage"


def test_spare_points_are_not_taken_for_a_purchase():
    study = best("attacker", 4, {"stealth": "0..3", "firearms": "1..3"}).studies[0]
    assert study.table[["stealth", "rank"]][:3].to_numpy().tolist() == [[0, 1], [1, 1], [2, 1]]
    assert "the best build is Stealth 0 and Firearms 3" in study.sentence
    assert "needs to buy Stealth." in study.sentence


def test_more_ties_than_are_shown_are_not_miscounted():
    sentence = best("attacker", 9, {"stealth": "0..9", "brawl": "0..9"}).studies[0].sentence
    assert "At least 39 other builds tie with it." in sentence


@pytest.mark.parametrize(
    ("block", "of", "strongest"),
    [
        ({"attack": SHOT}, "target", "the lowest mean damage"),
        ({"fight": fight("smuggler", troopers(1))}, "foes", "the highest win chance of the villains"),
    ],
)
def test_the_other_side_gets_its_strongest_build_too(block, of, strongest):
    sentence = best(of, 2, {"armor": "0..3"}, block).studies[0].sentence
    assert f"the best build is armor 2: it gives {strongest}" in sentence


def test_a_goal_that_is_written_is_obeyed():
    assert best("target", 2, {"armor": "0..3"}, goal="highest").studies[0].table["armor"][0] == 0


def test_several_points_are_averaged():
    block = {"attack": SHOT, "sweep": {"target.armor": [0, 2]}}
    study = best("attacker", 1, {"firearms": [3, 4]}, block).studies[0]
    pool = 3 + 4 + 1 + 2 - 1  # Dexterity, Firearms, the specialty and the pistol, less the mean armor
    assert study.table["value"][0] == pytest.approx(pool / 3)
    assert "an average over 2 sweep points" in study.sentence


@pytest.mark.slow
def test_a_climb_finds_the_best_of_a_fight_and_says_how_many_it_tried(monkeypatch):
    monkeypatch.setattr(builds, "ALL_UP_TO", 0)
    monkeypatch.setattr(builds, "SCOUTED", 5)
    stats = {name: [2, 3, 4, 5] for name in ("strength", "dexterity", "stamina")} | {"wits": [2, 3]}
    block = {"fight": fight("padawan", troopers(3)), "trials": 8192}
    every = ranked("hero", 5, stats, {}, "heroes.win", **block)
    study = best("hero", 5, stats, block).studies[0]
    assert study.table["value"][0] == pytest.approx(every["heroes.win"].max(), abs=0.005)
    assert "the best found is" in study.sentence
    tried = re.search(rf"The search tried (\d+) of the {len(every)} builds", study.sentence)
    assert 0 < int(tried[1]) < len(every)


def searched(space, worth):
    search = BuildSearch(space, lambda found, _: [NoisyValue(worth(build)) for build in found], seed=0)
    return search.leaders()[0][0], search.tried


def test_a_search_among_a_million_builds_plays_few():
    """The first stats are worth the most, so by hand the best build fills those."""
    space = Space((5,) * 9, (Fraction(1),) * 9, Fraction(18))
    found, tried = searched(space, lambda build: sum(step * (9 - stat) for stat, step in enumerate(build)))
    assert space.count > 1_000_000
    assert found == (4, 4, 4, 4, 2, 0, 0, 0, 0)
    assert len(tried) <= 10_000
    assert all(sum(build) <= 18 for build in tried)


def test_a_search_stops_at_its_limit(monkeypatch):
    monkeypatch.setattr(builds, "MOST_PLAYED", 300)
    space = Space((5,) * 9, (Fraction(1),) * 9, Fraction(18))
    _, tried = searched(space, lambda build: sum(step * (9 - stat) for stat, step in enumerate(build)))
    assert 200 <= len(tried) <= 300


def test_a_climb_copes_with_uneven_costs_and_thresholds():
    sizes, costs = (8, 8, 4, 6, 6), (0.5, 0.5, 4, 1.5, 1)

    def worth(build):
        return (build[0] + build[1]) // 2 * 1.1 + 3.7 * build[2] + build[3] * build[4] ** 0.5 * 0.8

    every = [one for one in product(*map(range, sizes)) if sum(map(lambda a, b: a * b, one, costs)) <= 15]
    space = Space(sizes, tuple(map(Fraction, costs)), Fraction(15))
    found, tried = searched(space, worth)
    assert len(tried) < space.count == len(every)
    assert worth(found) == pytest.approx(max(map(worth, every)))


@pytest.mark.slow
def test_leading_builds_get_their_own_tactics():
    """Aiming is worth nothing to the scenario's smuggler, and much to one with a scope."""
    block = fight(
        choosing("smuggler", "aim") | {"rules": {"aim_dice": 0}},
        choosing("stormtrooper") | {"armor": 6},
        play={"heroes": "best"},
    )
    stats = {"rules.aim_dice": [0, 20], "firearms": [3, 4]}
    result = best("hero", 1, stats, {"fight": block, "trials": 8192})
    every = ranked("hero", 1, stats, {}, "heroes.win", fight=block, trials=8192)
    assert result.tactics.empty
    assert result.studies[0].table["value"].tolist() == every["heroes.win"].tolist()
    assert ["aim: " in row[-1] for row in result.studies[0]._found.shown[1].rows] == [True, False, False]


def test_it_says_when_only_some_builds_got_their_own_tactics():
    block = fight(choosing("smuggler", "willpower"), choosing("stormtrooper"), play={"heroes": "best"})
    result = best("hero", 3, {"wits": "1..4", "firearms": "1..4"}, {"fight": block, "trials": 1024})
    assert "the best found is" in result.studies[0].sentence
    assert "Only the 6 leading builds got tactics of their own." in result.studies[0].sentence


def test_a_build_that_needs_other_tactics_is_found():
    """Only `smash` reads strength, and the base character has no reason to take it."""
    game = {
        "game": "Two ways",
        "sheet": {"hp": 12, "speed": 0, "strength": 0, "luck": 0},
        "health": "hp",
        "actions": {
            "smash": {"target": "enemy", "when": False, "do": "target.hp -= d2 * me.strength"},
            "stab": {"target": "enemy", "do": "target.hp -= d4 + me.speed / 2 + me.luck / 3"},
        },
    }
    block = fight({}, {"hp": 26, "tactics": {"smash": False}}, play={"heroes": "best"})
    stats = dict.fromkeys(("speed", "strength", "luck"), "0..5")
    study = best("hero", 5, stats, {"ruleset": game, "fight": block, "trials": 4096}).studies[0]
    assert study.table.loc[0, [*stats]].tolist() == [0, 5, 0]


@pytest.mark.parametrize(
    ("budget", "keys", "warning"),
    [
        (3, {"costs": {"dexterity": 4}}, "A budget of 3 points buys no step of Dexterity, which costs 4."),
        (4, {}, "A budget of 4 points buys every stat in full, so no build has to choose."),
    ],
)
def test_warnings(budget, keys, warning):
    result = best("attacker", budget, {"dexterity": "1..3", "firearms": "1..3"}, **keys)
    assert result.warnings == [warning]
    assert "Dexterity" not in result.studies[0].sentence.split(": ")[1]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"budget": 0.5}, "a budget of 0.5 buys no step of any stat"),
        ({"budget": -1}, "a budget of -1 buys no step"),
        ({"budget": "50%"}, "expected a number of points"),
        ({"of": "atacker"}, "Did you mean 'attacker'"),
        ({"stats": {"dexterty": "1..5"}}, "Did you mean 'dexterity'"),
        ({"stats": ["dexterity"]}, "expected 1 to 20 stats"),
        ({"stats": {"dexterity": [1, 500]}}, "500 is past the limit"),
        ({"costs": {"dex": 2}}, "unknown stat 'dex'"),
        ({"costs": {"dexterity": "x"}}, "the points that a step costs.*not 'x'"),
        ({"costs": -1}, "0 or more"),
        ({"costs": 0.333}, "at most two decimals"),
        (
            {
                "stats": dict.fromkeys(
                    ("strength", "dexterity", "stamina", "wits", "brawl", "resolve", "size"), "1..99"
                )
            },
            "builds, past the limit of 1,000,000,000,000",
        ),
        ({"block": {"attack": SHOT, "sweep": {"target.armor": "0..20"}}}, "at most 20 sweep points, not 21"),
        ({"block": {"attack": SHOT, "sweep": {"attacker.dexterity": [1, 2]}}}, "attacker.dexterity"),
    ],
)
def test_refusals(keys, cause):
    with pytest.raises(tenagain.InputError, match=cause):
        best(**{"of": "attacker", "budget": 2, "stats": {"dexterity": "1..5"}} | keys)
