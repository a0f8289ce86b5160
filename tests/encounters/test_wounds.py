"""A character who starts hurt has the penalties and the threshold of the full sheet."""

import pytest

from asking import run, values

GUN = {"skill": "firearms"}
SWITCHES_OFF = dict.fromkeys(("ablation", "critical_wounds", "stun_saves", "fumble_effects"), False)


@pytest.mark.parametrize(("wounds", "dice"), [(0, 6), (4, 6), (5, 5), (6, 4)])
def test_a_hurt_attacker_loses_dice(wounds, dice):
    attacker = {"pool": 6, "weapon": GUN, "health": 7, "wounds": wounds}
    assert values(attack={"attacker": attacker})["damage"] == pytest.approx(dice / 3)


def test_a_hurt_target_goes_down_sooner():
    # Of five dice, two succeed 50.77% of the time, and one 83.19%. The published table cuts off the rest.
    attack = {"attacker": {"pool": 5, "weapon": GUN}, "target": {"health": 7}}
    wide = run(attack=attack, sweep={"target.wounds": [5, 6]}).wide()
    assert [*wide["down"]] == pytest.approx([0.50775, 0.83195], abs=5e-5)


def blow(attacker, target):
    sheet = {"ref": 8, "skills": {"swordsmanship": 4}, "hp": 35, "weapon": {"damage": "2d6"}}
    attack = {"attacker": sheet | attacker, "target": {"ref": 8, "skills": {"dodge": 4}, "hp": 35} | target}
    return values(
        ruleset="witcher", attack=attack | {"strike": "single"}, rulings=SWITCHES_OFF, method="exact"
    )


@pytest.mark.parametrize("who", ["attacker", "target"])
def test_the_wound_threshold_is_that_of_the_full_sheet(who):
    # 35 HP have a threshold of 7. Below it, ref 8 is halved.
    def hit(**keys):
        return blow(**{"attacker": {}, "target": {}, who: keys})["hit"]

    assert hit(wounds=28) == pytest.approx(0.4591, abs=5e-5)
    assert hit(wounds=29) == pytest.approx(hit(ref=4))
    assert abs(hit(wounds=29) - 0.4591) > 0.2


def test_a_hurt_witcher_target_has_only_what_is_left_to_lose():
    hurt, frail = blow({}, {"wounds": 25}), blow({}, {"hp": 10})
    assert 0.05 < hurt["down"] == pytest.approx(frail["down"])
    assert hurt["effective_damage"] == pytest.approx(frail["effective_damage"])
    assert hurt["effective_damage"] < hurt["damage"]
