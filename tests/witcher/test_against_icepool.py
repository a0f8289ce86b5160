"""Single blows, against the rules written a second time in icepool."""

from functools import cache

import icepool
import pytest
from icepool import d6, d10

from asking import run, values

EXPLODING = d10.explode(depth=13)
HEAD, TORSO, ARM, LEG = range(4)
PLAIN = {"critical_wounds": False, "fumble_effects": False}


@cache
def check(base, one=0):
    roll = d10.map({1: one - EXPLODING, 10: 10 + EXPLODING})
    return (base + roll).map(lambda total: max(total, 0))


def damage(margin, rolled, armor, aim=None, monster=False, halved=False, multiplied=False):
    """`rolled` includes any doubling, and `armor` is by location."""

    @cache
    def landed(bonus):
        if aim is not None:
            where = icepool.Die([aim])
        elif bonus:
            where = (2 @ d6).map(
                lambda total: LEG if total < 4 else ARM if total < 6 else TORSO if total < 11 else HEAD
            )
        else:
            where = icepool.Die(
                {HEAD: 1, TORSO: 4, ARM: 4, LEG: 1} if monster else {HEAD: 1, TORSO: 3, ARM: 2, LEG: 4}
            )

        def points(location, amount):
            through = max(0, amount - armor[location]) + bonus * multiplied
            through = [3 * through, through, through // 2, through // 2][location]
            return through // (1 + halved) + bonus * (not multiplied)

        return icepool.map(points, where, rolled)

    bonuses = margin.map(
        lambda by: -1 if by < 1 else 0 if by < 7 else 3 if by < 10 else 5 if by < 13 else 8 if by < 15 else 10
    )
    return bonuses.map(lambda bonus: 0 if bonus < 0 else landed(bonus))


CASES = {
    "plain, through layers": (
        {
            "attacker": {"attack": 14, "weapon": "2k6+2", "body": 9},
            "target": {"dodge": 11, "armor": ["gambeson", "brigandine", "chain_coif"]},
        },
        {},
        lambda: damage(check(14) - check(11), 2 @ d6 + 6, [12, 15, 15, 0]),
    ),
    "strong, at the head, from behind, parried": (
        {
            "attacker": "witcher",
            "target": {"block": 13, "weapon": "spear", "armor": 5},
            "strike": "strong",
            "aim": "head",
            "behind": True,
            "defense": "parry",
        },
        {"critical_bonus": "multiplied"},
        lambda: damage(
            check(17 - 3 - 6 + 3) - check(13 - 3 - 3), (4 @ d6 + 4) * 2, [5] * 4, HEAD, multiplied=True
        ),
    ),
    "steel on a monster, in ambush": (
        {"attacker": "bandit", "target": "drowner", "ambush": True},
        {"fumble_counts_one": True},
        lambda: damage(check(17, 1) - check(12, 1), 2 @ d6 + 2, [0] * 4, monster=True, halved=True),
    ),
    "a weak attacker against a weaker defender": (
        {
            "attacker": {"attack": 4, "weapon": "d6", "body": 1},
            "target": {"athletics": 2},
            "defense": "reposition",
        },
        {"fumble_counts_one": True},
        lambda: damage(check(4, 1) - check(2, 1), d6 - 4, [0] * 4),
    ),
    "a crossbow at an undefended leg behind cover": (
        {
            "attacker": {
                "attack": 9,
                "body": 12,
                "weapon": {"from": "hand_crossbow", "improved_armor_piercing": True},
            },
            "target": {"armor": 7, "cover": 2},
            "aim": "leg",
            "defense": "none",
        },
        {},
        lambda: damage(check(9 + 1 - 2) - 10, 2 @ d6 + 2, [3 + 2] * 4, LEG),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_whole_distribution_of_damage(case):
    block, rulings, expected = CASES[case]
    result = run(ruleset="witcher", attack={"strike": "single", **block}, rulings=PLAIN | rulings)
    found, expected = (
        dict(zip(result.distributions.outcome, result.distributions.probability, strict=True)),
        expected(),
    )
    for outcome in {*found, *expected.outcomes()}:
        assert found.get(outcome, 0) == pytest.approx(float(expected.probability(outcome)), abs=1e-11)


def test_every_critical_forces_a_stun_save():
    block = {
        "attacker": {"attack": 15, "weapon": "d6"},
        "target": {"dodge": 10, "hp": 500, "stun": 4},
        "strike": "single",
    }
    critical = float((check(15) - check(10) >= 7).mean())
    assert values(ruleset="witcher", attack=block, rulings=PLAIN)["stunned"] == pytest.approx(0.7 * critical)


@pytest.mark.parametrize("defense", ["dodge", "block", "parry"])
def test_with_every_switch_on_a_blow_is_exact_and_sampling_agrees(defense):
    """Exhaustive dice follow bands of rolls, and random ones each roll, so this checks the bands."""
    block = {
        "attacker": "witcher",
        "target": {"from": "bandit", "hp": 30},
        "strike": "strong",
        "defense": defense,
    }
    exact = run(ruleset="witcher", attack=block).table
    sampled = run(ruleset="witcher", attack=block, method="sampled", trials=4_000_000).table
    assert set(exact.method) == {"exact"}
    assert (abs(sampled.value - exact.value) <= 2 * (sampled.high - sampled.value)).all()


def test_a_check_against_a_number():
    expected = {"total": check(6).mean(), "success": check(6).probability(">", 14), "fumble": 0.1}
    found = values(ruleset="witcher", roll={"base": 6, "dc": 14})
    assert found == pytest.approx({key: float(value) for key, value in expected.items()}, abs=1e-10)
