"""Published figures, and figures on which two independent programs agree."""

import math

import pytest

from asking import run, values

# From tionis-cod-wiki.pgs.sh/base/probabilities, which truncates instead of rounding.
AT_LEAST = {
    1: [30.00, 3.00, 0.30, 0.03, 0.00],
    3: [65.70, 26.01, 6.73, 1.30, 0.21],
    5: [83.19, 50.77, 22.53, 7.56, 2.02],
    8: [94.23, 76.44, 50.65, 27.14, 11.91],
    10: [97.17, 86.27, 66.27, 42.93, 23.39],
}


@pytest.mark.parametrize("dice", AT_LEAST)
def test_published_odds(dice):
    odds = run(roll={"dice": dice}).distributions
    found = [odds.probability[odds.outcome >= least].sum() for least in range(1, 6)]
    assert [math.floor(chance * 10_000 + 1e-6) / 100 for chance in found] == AT_LEAST[dice]


@pytest.mark.parametrize("rote", [False, True])
@pytest.mark.parametrize(("again", "r"), [(8, 8), (9, 9), (10, 10), ("none", 11)])
def test_mean_of_every_pool(again, r, rote):
    wide = run(roll={"again": again, "rote": rote}, sweep={"dice": "1..100"}).wide()
    assert wide.successes.tolist() == pytest.approx(wide.dice * (5.1 if rote else 3) / (r - 1), rel=1e-11)


@pytest.mark.parametrize("dice", [0, -4])
def test_chance_die_ignores_again_and_rote(dice):
    expected = {"successes": 1 / 9, "success": 0.1, "exceptional": 1e-5, "dramatic_failure": 0.1}
    assert values(roll={"dice": dice, "again": 8, "rote": True}) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("weapon", "percent"),
    [
        ({"bonus": 4, "again": 9}, 13.5),
        ({"bonus": 3, "again": 8}, 17.5),
        ({"bonus": 4, "again": 8}, 22.5),
        ({"bonus": 5}, 9.8),
        ({"bonus": 6}, 13.5),
        ("lightsaber", 27.8),
    ],
)
def test_knockouts_around_the_cap(weapon, percent):
    attack = {"attacker": {"pool": 7, "weapon": weapon}, "target": {"defense": 0, "health": 7}}
    assert round(100 * values(attack=attack)["down"], 1) == percent


def test_duel():
    attack = {"attacker": {"pool": 6, "weapon": {"bonus": 2}}, "target": {"defense": 2, "block": 5}}
    assert values(attack={**attack, "mode": "duel"})["damage"] == pytest.approx(0.6685909396, abs=1e-10)


def test_blasts():
    names = ["small_grenade", "standard_grenade", "heavy_grenade", "thermal_detonator"]
    assert run(blast={}, sweep={"explosive": names}).wide().damage.tolist() == pytest.approx(
        [10 / 3, 6, 8, 12.5]
    )
    wide = run(blast={"explosive": "standard_grenade"}, sweep={"target.armor": "0..3"}).wide()
    assert (100 * wide.down).round(1).tolist() == [32.0, 13.0, 4.2, 1.1]
