"""Mistakes that other tools and players have made, and figures on which two independent programs agree."""

import pytest

from asking import ROOT, replay, run, values

SWITCHES_OFF = dict.fromkeys(
    ["ablation", "critical_wounds", "stun_saves", "fumble_effects", "wound_threshold"], False
)


def blow(rolls, weapon="4d6+4", target=None, attack=12, **keys):
    block = {
        "attacker": {"attack": attack, "weapon": weapon},
        "target": {"dodge": 12, "hp": 500, **(target or {})},
    }
    return replay(rolls, ruleset="witcher", attack={"strike": "single", **block, **keys})


@pytest.mark.parametrize(
    ("base", "faces", "total"), [(13, "1+7", 6), (16, "1+10+2", 4), (13, "1+10+4", 0), (3, "10+10+1", 24)]
)
def test_fumbles_subtract_and_never_go_below_zero(base, faces, total):
    assert replay([faces], ruleset="witcher", roll={"base": base}).outcome["total"] == total


def test_armor_comes_before_the_heads_multiplier():
    assert blow([9, 2, 4], target={"armor": 20}, aim="head").outcome["damage"] == 0


def test_a_strong_strike_doubles_before_armor():
    assert blow([9, 3, 19], target={"armor": 10}, strike="strong", aim="torso").outcome["damage"] == 36


@pytest.mark.parametrize(("face", "stunned"), [(1, 0), (10, 1)])
def test_a_save_does_not_explode(face, stunned):
    assert blow([9, 2, 11, 4, face]).outcome["stunned"] == stunned


def test_an_unaimed_criticals_location_comes_from_the_2d6():
    assert [blow([9, 2, total, 6, 1]).outcome["damage"] for total in (2, 7, 11)] == [5 + 3, 10 + 3, 30 + 3]


@pytest.mark.parametrize(("damage", "dodge"), [(16, 12), (17, 9)])
def test_hp_at_the_threshold_is_not_yet_wounded(damage, dodge):
    story = blow([9, 6, 2, 9], weapon=damage, target={"hp": 20}, strike="fast", aim="torso")
    assert f"base {dodge}," in story.lines[-2]


@pytest.mark.parametrize(("damage", "down"), [(19, 0), (20, 1)])
def test_hp_0_is_down(damage, down):
    assert blow([9, 6], weapon=damage, target={"hp": 20}, aim="torso").outcome["down"] == down


def test_a_strong_strike_doubles_silver_and_nothing_is_halved():
    keys = {"target": {"monster": True}, "strike": "strong", "aim": "torso"}
    assert blow([9, 3, 14], "witcher_silver_sword", **keys).outcome["damage"] == 32
    assert blow([9, 3, 14], "witcher_steel_sword", **keys).outcome["damage"] == 16


def test_layers_of_3_12_and_20_give_24():
    assert (
        blow([9, 6], 30, {"armor": ["plate", "gambeson", "brigandine"]}, aim="torso").outcome["damage"] == 6
    )


def test_even_bases():
    block = {"attacker": {"attack": 12, "weapon": "2d6"}, "target": {"dodge": 12}, "strike": "single"}
    found = values(ruleset="witcher", attack=block, rulings=SWITCHES_OFF)
    assert (round(100 * found["hit"], 2), round(100 * found["critical"], 2)) == (45.91, 15.69)
    assert values(ruleset="witcher", roll={"base": 12, "against": 12})["success"] == pytest.approx(
        found["hit"]
    )


def test_fast_against_strong():
    block = {"attacker": {"attack": 17, "weapon": "4d6+4"}, "target": {"dodge": 10, "hp": 10_000}}
    sweep = {"strike": ["fast", "strong", "single"], "target.armor": [0, 5, 8, 12, 20]}
    table = run(ruleset="witcher", attack=block, sweep=sweep, rulings=SWITCHES_OFF).table.query(
        "metric == 'damage'"
    )
    fast, strong, single = (table[table.strike == strike] for strike in sweep["strike"])
    known_fast = [35.83, 27.56, 22.59, 16.05, 7.14]
    assert strong.value.round(2).tolist() == [27.01, 23.36, 21.43, 18.64, 13.06]
    assert (2 * single.value).round(2).tolist() == known_fast
    assert (abs(fast.value - known_fast) < 2 * (fast.high - fast.value) + 0.005).all()
    assert [set(rows.method) for rows in (fast, strong)] == [{"sampled"}, {"exact"}]


def test_the_articles_example_replays_step_by_step(cli):
    told = cli("trace", ROOT / "scenarios/witcher/worked_example.yaml").out
    steps = [
        "makes 12", "makes 14", "makes 17", "0 of them get a round", "witcher has initiative 16",
        "initiative 11", "making 23", "making 12", "by 11: a complex critical", "the damage is 22",
        "takes 56 damage, and goes from 20 to -36 HP", "lost teeth",
        "attacks bandit 2 with punch", "making 10", "making 18", "A miss",
        "Base 3 makes 20", "Base 12 makes 19", "The feint works", "making 21", "parry: base 14", "making 20",
        "the damage is 13", "On the torso", "witcher takes 5 damage", "The replay ends here",
    ]  # fmt: skip
    for step in steps:
        assert step in told
        told = told[told.index(step) + len(step) :]
