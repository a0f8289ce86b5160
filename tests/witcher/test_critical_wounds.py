"""Each cell of the critical table, on scripted dice."""

import pytest

from asking import replay
from witcher.scripted import MISS, bout, fighter

# What beats an equal base and a roll of 2 by just the margin.
ROLLS = {"simple": 9, "complex": "10+2", "difficult": "10+5", "deadly": "10+7"}
BONUS = {"simple": 3, "complex": 5, "difficult": 8, "deadly": 10}
LEG, ARM, LOW_TORSO, HIGH_TORSO, LOW_HEAD, HIGH_HEAD = 2, 4, 6, 9, 11, 12
UNHURT = {"attack": 16, "dodge": 16, "athletics": 16, "awareness": 16, "damage": 10, "ongoing": 0}
CELLS = {
    ("simple", LEG): {"dodge": 14, "athletics": 14},
    ("complex", LEG): {"dodge": 13, "athletics": 13},
    ("difficult", LEG): {"dodge": 4, "athletics": 4, "ongoing": 2},
    ("deadly", LEG): {"dodge": 4, "athletics": 4, "ongoing": 2},
    ("simple", ARM): {"attack": 14},
    ("complex", ARM): {"attack": 13},
    ("difficult", ARM): {"attack": 12, "damage": 1 + 4, "ongoing": 2},
    ("deadly", ARM): {"attack": 12, "damage": 1 + 4, "ongoing": 2},
    ("simple", LOW_TORSO): {},
    ("complex", LOW_TORSO): {"attack": 15, "dodge": 15, "athletics": 15, "damage": 8},
    ("difficult", LOW_TORSO): {"damage": 6, "ongoing": 3},
    ("deadly", LOW_TORSO): {"attack": 13, "dodge": 13, "athletics": 13, "awareness": 13, "ongoing": 3},
    ("simple", HIGH_TORSO): {"damage": 8},
    ("complex", HIGH_TORSO): {"ongoing": 2},
    ("difficult", HIGH_TORSO): {"attack": 14, "dodge": 14, "athletics": 14, "awareness": 14, "ongoing": 4},
    ("deadly", HIGH_TORSO): {"damage": 2, "ongoing": 2},
    ("simple", LOW_HEAD): {},
    ("complex", LOW_HEAD): {},
    ("difficult", LOW_HEAD): {"attack": 14, "dodge": 14, "athletics": 14, "awareness": 14},
    ("deadly", LOW_HEAD): {"athletics": 12, "awareness": 11, "ongoing": 2},
    ("simple", HIGH_HEAD): {},
    ("complex", HIGH_HEAD): {"awareness": 15},
    ("difficult", HIGH_HEAD): {"athletics": 15, "awareness": 15, "ongoing": 2},
}
FAST = {"strike": "fast"}
QUIET_ROUND = [*MISS, *MISS]


def critical(level, total, arm=1):
    """The rolls of a critical whose saves are passed."""
    death_save = [1] * ((level, total) == ("deadly", HIGH_TORSO))
    return [ROLLS[level], 2, total, *[arm] * (total in (4, 5)), *death_save, 1]


@pytest.mark.parametrize(("level", "total"), CELLS)
def test_what_each_wound_does(level, total):
    wound = critical(level, total)
    concussed, maimed = (level, total) == ("difficult", LOW_HEAD), total == ARM and BONUS[level] >= 8
    reply = bout([*wound, *[6] * concussed, "10+10+2", 2, 7, *[1] * maimed])
    dodging = bout([*wound, 2, 2], fighter(FAST))
    moving = bout([*wound, 2, 2], fighter(FAST), fighter({"defense": "reposition"}))
    fooled = bout([*MISS, *wound, 2, 2], fighter({**FAST, "feint": True, "extra_action": True}))
    assert {
        "attack": reply.attacks("bob")[0] - 22,
        "damage": reply.numbers(r"the damage is (\d+)")[1],
        "ongoing": sum(reply.damage("bob")[1:]),
        "dodge": dodging.defenses("bob")[1] - 2,
        "athletics": moving.defenses("bob")[1] - 2,
        "awareness": fooled.numbers(r"Base (\d+) makes")[3],
    } == {**UNHURT, **CELLS[level, total]}


@pytest.mark.parametrize("level", ROLLS)
@pytest.mark.parametrize(
    ("total", "damage"), [(3, 5), (5, 5), (6, 10), (8, 10), (10, 10), (11, 30), (12, 30)]
)
def test_the_row_gives_the_location_and_the_margin_the_bonus(level, total, damage):
    assert bout([ROLLS[level], 2, total]).damage("bob") == [damage + BONUS[level]]


@pytest.mark.parametrize(("roll", "bonus"), [(8, 0), ("10+1", 3), ("10+4", 5), ("10+6", 8)])
def test_one_short_of_a_margin_is_the_milder_critical(roll, bonus):
    assert bout([roll, 2, 7 if bonus else 2]).damage("bob") == [10 + bonus]


@pytest.mark.parametrize(("face", "ongoing"), [(4, 3), (5, 4)])
def test_a_d6_picks_the_row_of_an_aimed_critical(face, ongoing):
    told = bout([ROLLS["difficult"], 2, face, 1], fighter({"aim": "torso"}, attack=17))
    assert told.damage("bob") == [18, ongoing]


def test_a_deadly_blow_to_the_head_kills_unless_wounds_are_off():
    rolls = [ROLLS["deadly"], 2, HIGH_HEAD]
    assert bout(rolls).outcome["bob.dead"] == 1
    spared = bout([*rolls, 1, *MISS], rulings={"critical_wounds": False}, max_rounds=1)
    assert (spared.outcome["bob.down"], spared.damage("bob")) == (0, [40])


def test_a_damaged_heart_calls_for_a_death_save_at_once():
    assert bout([ROLLS["deadly"], 2, HIGH_TORSO, 8]).outcome["bob.dead"] == 1


def test_armor_stops_neither_bonus_nor_wound():
    assert bout(critical("difficult", LEG), bob=fighter(armor=50)).damage("bob") == [8, 2]


def test_a_fractured_skull_makes_later_head_hits_fourfold():
    assert bout([*critical("difficult", HIGH_HEAD), 5, 2, 1], fighter(FAST)).damage("bob")[:2] == [38, 40]


@pytest.mark.parametrize(("face", "stunned"), [(6, False), (7, True)])
def test_a_minor_head_wound_lowers_stun(face, stunned):
    assert ("bob is stunned" in bout([ROLLS["complex"], 2, HIGH_HEAD, face])) == stunned


def test_a_foreign_object_quarters_recovery():
    told = bout([*critical("simple", LOW_TORSO), *MISS * 3], fighter({**FAST, "extra_action": True}),
                fighter({"recover_below": 40}))  # fmt: skip
    assert told.stamina("bob") == [39, 38, 37, 37 + 2]


@pytest.mark.parametrize("total", [LOW_TORSO, HIGH_TORSO])
def test_deadly_torso_wounds_quarter_stamina_and_its_maximum(total):
    told = bout([*critical("deadly", total), 2, "10+9"], fighter(FAST), fighter({"recover_below": 40}))
    assert told.stamina("bob") == [9, 10]


def test_a_ruptured_spleen_calls_for_a_stun_save_every_fifth_turn():
    assert "bob is stunned" in bout([*critical("complex", HIGH_TORSO), *QUIET_ROUND * 4, 8])
    rolls = [*critical("complex", HIGH_TORSO), *QUIET_ROUND * 4, 1, *QUIET_ROUND * 5, 8]
    told = bout(rolls)
    assert len(told.attacks("bob")) == 9
    assert "bob is stunned" in told


def test_a_concussion_calls_for_a_stun_save_every_d6_turns():
    told = bout([*critical("difficult", LOW_HEAD), 2, *QUIET_ROUND, 1, *QUIET_ROUND, 1, 8])
    assert len(told.attacks("bob")) == 2
    assert "bob is stunned" in told


@pytest.mark.parametrize(("level", "ongoing"), [("complex", []), ("deadly", [2])])
def test_the_other_arm_only_bleeds(level, ongoing):
    told = bout([*critical(level, ARM, arm=2), 2])
    assert (told.attacks("bob"), told.damage("bob")[1:]) == ([18], ongoing)


@pytest.mark.parametrize(("defense", "total"), [("block", 16 - 3 + 2), ("parry", 16 - 3 - 3 + 2)])
def test_the_weapon_arm_hinders_blocks_and_parries(defense, total):
    ann = fighter(FAST, attack=13 if defense == "parry" else 16)
    told = bout([*critical("complex", ARM), 2, 2], ann, fighter({"defense": defense}))
    assert told.defenses("bob")[1] == total


@pytest.mark.parametrize(("second", "attack"), [("simple", 14), ("complex", 11)])
def test_only_different_wounds_stack(second, attack):
    told = bout([*critical("simple", ARM), *critical(second, ARM), 2], fighter(FAST))
    assert told.attacks("bob") == [attack + 2]


@pytest.mark.parametrize(("second", "ongoing"), [(("complex", HIGH_TORSO), 2), (("difficult", LOW_TORSO), 5)])
def test_only_different_kinds_of_ongoing_damage_add_up(second, ongoing):
    told = bout([*critical("deadly", LOW_HEAD), *critical(*second)], fighter(FAST))
    assert told.damage("bob")[2:] == [ongoing]


def test_wounds_subtract_before_the_threshold_halves():
    told = bout([*critical("deadly", LOW_TORSO), 2], fighter(weapon=170))
    assert told.attacks("bob") == [(10 - 3) // 2 + 6 + 2]


def test_a_stat_never_falls_below_1():
    block = {"attacker": {"attack": 16, "weapon": 0}, "target": {"ref": 2, "dodge": 16, "hp": 99}}
    story = replay([*critical("deadly", LOW_TORSO), *MISS], ruleset="witcher", attack=block)
    assert "base 15," in story.lines[-2]


def test_a_brawler_whose_attack_base_is_given_keeps_it_for_the_other_fist():
    bob = {"ref": 10, "attack": 16, "dodge": 16, "hp": 200, "weapon": "punch"}
    assert bout([*critical("difficult", ARM), 2], bob=bob).attacks("bob") == [18]


def test_no_action_is_spent_on_a_dropped_weapon_that_the_arm_cannot_hold():
    told = bout([2, "1+7", 2, ROLLS["difficult"], 2, ARM, 1, 1], fighter(FAST, attack=10),
                fighter({"defense": "block"}, dodge=10))  # fmt: skip
    assert "useless arm" in told
    assert told.weapons("bob") == ["punch"]
