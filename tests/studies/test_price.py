"""Mean damage is linear in the pool, so a price by damage has a closed form."""

import math

import pytest

from asking import run

TARGET = {"defense": 0, "health": 7}


def priced(weapon, metric="damage", pool=7, sweep=None, **keys):
    block = {"attacker": {"pool": pool, "weapon": weapon}, "target": TARGET, **keys.pop("attack", {})}
    return run(attack=block, sweep=sweep, studies=[{"kind": "price", "metric": metric}], **keys).studies[0]


def test_along_a_sweep():
    study = priced({"bonus": 4, "again": 8}, sweep={"attacker.pool": [2, 7, 60]})
    assert study.table.price.tolist() == pytest.approx([(pool + 4) * 9 / 7 - pool for pool in (2, 7, 60)])
    assert "a plain +5.7 with the attacker's dice pool at 2" in study.sentence


def test_a_weapon_may_be_worth_less_than_nothing():
    assert priced({"bonus": 0, "again": "none"}, pool=20).table.price[0] == pytest.approx(-2)


def test_again_is_worth_nothing_by_chance_to_hit():
    assert priced({"bonus": 4, "again": 8}, "hit").table.price[0] == 4


def test_by_knockouts_a_legal_weapon_equals_a_plain_six():
    assert priced({"bonus": 4, "again": 9}, "down").table.price[0] == pytest.approx(6, abs=0.01)


def test_a_gun_is_priced_against_plain_guns():
    attack = {"target": {"defense": 3, "armor": 4}, "fire": "burst"}
    study = priced({"from": "e_web", "again": 10, "halves_armor": True}, attack=attack)
    assert study.table.price[0] == pytest.approx(5)


@pytest.mark.parametrize(
    ("weapon", "metric", "attack", "note"),
    [
        ("lightsaber", "hit", {"mode": "duel", "target": {"block": 4}}, "does not change"),
        ("net_launcher", "caught", {}, "no plain weapon"),
        ("net_launcher", "damage", {}, "below"),
        ("small_melee", "damage", {"modifier": -10}, "several"),
    ],
)
def test_no_price_is_made_up(weapon, metric, attack, note):
    study = priced(weapon, metric, attack=attack)
    assert math.isnan(study.table.price[0])
    assert note in study.sentence


def test_a_sampled_price_has_an_interval_around_the_truth():
    row = priced({"bonus": 4, "again": 8}, method="sampled", trials=100_000).table.iloc[0]
    assert row.low < 50 / 7 < row.high < row.low + 0.3


def test_a_witcher_weapon_is_priced_in_flat_damage():
    """Halving SP 8 lets 4 more points through, as 4 more points of damage would."""
    attacker = {"attack": 14, "weapon": {"damage": "2d6+3", "improved_armor_piercing": True}}
    block = {"attacker": attacker, "target": {"armor": 8}, "strike": "single"}
    result = run(
        ruleset="witcher", attack=block, rulings={"fumble_effects": False}, studies=[{"kind": "price"}]
    )
    assert result.studies[0].table.price[0] == pytest.approx(4)
