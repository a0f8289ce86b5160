"""Whole distributions, against the rules written a second time in icepool."""

from functools import cache
from itertools import product

import icepool
import pytest

from asking import run

DEPTH = 26  # the default cuts the tail


@cache
def die(again=10, success=8):
    def face(number):
        return 1 + icepool.Again if number >= again else int(number >= success)

    return icepool.d10.map(face, again_depth=DEPTH if again < 10 else 14)


@cache
def extra(size, again=10):
    return max(size, 0) @ die(again)


def pool(size, again=10):
    return extra(size, again) if size > 0 else die(10, success=10)


def assert_same(result, expected):
    found = dict(zip(result.distributions.outcome, result.distributions.probability, strict=True))
    for outcome in {*found, *expected.outcomes()}:
        assert found.get(outcome, 0) == pytest.approx(float(expected.probability(outcome)), abs=1e-11)
    assert sum(found.values()) == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize(("size", "again"), [*product([1, 4], [8, 9, 10])])
def test_rote(size, again):
    rerolled = die(again).map(lambda successes: successes or die(again))
    assert_same(run(roll={"dice": size, "again": again, "rote": True}), size @ rerolled)


@pytest.mark.parametrize(("base", "armor", "defense"), [(2, 3, 4), (7, 0, 0), (12, 3, 2)])
@pytest.mark.parametrize(("bonus", "again"), [(4, 8), (4, 9), (5, 10), (5, 8)])
def test_normal_attack(base, armor, defense, bonus, again):
    attack = {
        "attacker": {"pool": base, "weapon": {"bonus": bonus, "again": again}},
        "target": {"armor": armor, "defense": defense},
    }
    assert_same(run(attack=attack), pool(base + bonus - armor - defense, again))


@pytest.mark.parametrize("ruling", ["attack_pool", "weapon_dice"])
@pytest.mark.parametrize(("base", "block", "armor"), [(7, 5, 0), (3, 2, 2), (9, 0, 3), (8, 4, 6)])
def test_duel(ruling, base, block, armor):
    first, second = (armor, 0) if ruling == "attack_pool" else (0, armor)
    margin = pool(base - 2 - first) - pool(block)
    attack = {
        "attacker": {"pool": base, "weapon": "lightsaber"},
        "target": {"armor": armor, "defense": 2, "block": block},
        "mode": "duel",
    }
    result = run(attack=attack, rulings={"duel_armor": ruling})
    assert_same(result, margin.map(lambda over: over + extra(5 - second, 8) if over > 0 else 0))
    assert result.wide().clinch[0] == pytest.approx(float(margin.probability(0)), abs=1e-11)


@pytest.mark.parametrize(
    ("fire", "scale", "cost", "first", "second", "times"),
    [
        ("single", "individual", 1, 0, 0, 1),
        ("burst", "individual", 2, 0, 1, 1),
        ("full_auto", "group", 3, 0, 2, 2),
        ("wide_burst", "unit", 4, -1, 0, 2),
        ("wide_auto", "individual", 2, -2, 0, 1),
    ],
)
def test_deflection(fire, scale, cost, first, second, times):
    def paid(shot, budget):
        return shot > 0 and budget >= cost + (2 if shot >= 5 else 1 if shot >= 3 else 0)

    def damage(shot, budget):
        return 0 if shot == 0 or paid(shot, budget) else (shot + extra(3 + second, 9)) * times

    target = {"force_user": True, "weapon": "lightsaber", "dexterity": 3, "weaponry": 4, "armor": 1}
    attacker = {"pool": 9, "weapon": "e_web", "scale": scale}
    result = run(attack={"attacker": attacker, "target": target, "mode": "deflect", "fire": fire})
    rolls = pool(9 - 2 - 1 + first), pool(7)
    assert_same(result, icepool.map(damage, *rolls))
    assert result.wide().deflected[0] == pytest.approx(float(icepool.map(paid, *rolls).mean()), abs=1e-11)


@pytest.mark.parametrize(
    ("zone", "dive", "attacks"), [("near", False, 2), ("near", True, 1), ("far", False, 1), ("far", True, 0)]
)
def test_blast(zone, dive, attacks):
    blast = {
        "explosive": "thermal_detonator",
        "target": {"armor": "battle"},
        "cover": 2,
        "zone": zone,
        "dive": dive,
    }
    assert_same(run(blast=blast), (extra(6 * attacks, 9) + 4 * attacks - 5).map(lambda left: max(left, 0)))


def test_grenade_launcher():
    result = run(attack={"attacker": {"pool": 2, "weapon": "grenade_launcher"}, "target": {"armor": 1}})
    assert_same(result, pool(4).map(lambda placed: extra(4) + 2 - 1 if placed else 0))


def test_net():
    result = run(
        attack={
            "attacker": {"pool": 5, "weapon": "net_launcher"},
            "target": {"athletics": 3, "armor": "light"},
        }
    )
    assert result.wide().caught[0] == pytest.approx(float((pool(7) > pool(4)).mean()), abs=1e-11)
    assert result.wide().damage[0] == 0
