"""The scenario format. Mean damage is a third of the pool, which makes the expected values plain."""

import json

import numpy as np
import pytest

import tenagain
from asking import run

ATTACK = {"attacker": {"pool": 6, "weapon": {"bonus": 0}}, "target": {"defense": 0}}


def dice_rolled(result):
    return (3 * result.wide().damage).round(6).tolist()


def test_the_tidy_table(write):
    file = write("""
        ruleset: starwars
        attack: {attacker: {pool: 6}, target: {defense: 0}}
        sweep:
          attacker.weapon:
            +5: {bonus: 5}
            5.50: large_melee
          target.armor: [0, 2..3]
    """)
    result = run(file)
    axes = ["attacker.weapon", "target.armor"]
    assert list(result.table) == [*axes, "metric", "value", "low", "high", "method", "trials"]
    assert list(result.wide()) == [*axes, "hit", "damage", "lethal", "bashing", "down", "clinch", "deflected"]
    assert list(result.distributions) == [*axes, "variable", "outcome", "probability"]
    assert result.wide()[axes].to_numpy().tolist() == [[w, a] for w in ("+5", "5.50") for a in (0, 2, 3)]
    assert dice_rolled(result) == [11, 9, 8, 8, 6, 5]
    assert (result.table.low == result.table.high).all()
    assert set(zip(result.table.method, result.table.trials, strict=True)) == {("exact", 0)}


def test_a_path_reaches_into_a_named_entry_and_shorter_paths_apply_first():
    sweep = {"attacker.weapon.bonus": [1], "attacker.weapon": ["lightsaber", "energy_pike"]}
    assert dice_rolled(run(attack=ATTACK, sweep=sweep)) == [9, 7]


def test_a_path_reaches_through_a_catalog_character():
    catalog = {"characters": {"guard": {"pool": 4, "weapon": "lightsaber"}, "cook": {"pool": 1}}}
    attack = {**ATTACK, "attacker": "guard"}
    assert dice_rolled(run(attack=attack, catalog=catalog, sweep={"attacker.weapon.bonus": [3]})) == [9]
    sweep = {"attacker.weapon": ["large_melee"], "attacker.from": ["guard", "cook"]}
    assert dice_rolled(run(attack=attack, catalog=catalog, sweep=sweep)) == [6, 3]


def test_a_path_into_no_weapon_makes_an_inline_one():
    sheet = {"attacker": {"strength": 3, "weaponry": 4}, "target": {"defense": 0}}
    assert (3 * run(attack=sheet, sweep={"attacker.weapon.bonus": [2]}).wide().lethal).round().tolist() == [9]


def test_paths_move_together():
    assert dice_rolled(run(attack=ATTACK, sweep={"attacker.pool and modifier": range(1, 4)})) == [2, 4, 6]


@pytest.mark.parametrize("inside", [False, True])
def test_vary_and_skip(inside):
    keys = {
        "vary": {"gear": {"cheap": {}, "dear": {"attacker.weapon": "energy_pike", "target.armor": 1}}},
        "skip": [{"gear": "cheap", "modifier": "1..9"}],
    }
    sweep = {"modifier": np.arange(2)}
    result = run(attack=ATTACK, sweep=sweep | keys) if inside else run(attack=ATTACK, sweep=sweep, **keys)
    assert result.wide().gear.tolist() == ["cheap", "dear", "dear"]
    assert dice_rolled(result) == [6, 8, 9]


def test_skip_removes_an_impossible_point():
    sweep = {"attacker.weapon": ["e_web", "blaster_carbine"], "fire": ["single", "burst"]}
    with pytest.raises(tenagain.InputError, match=r"attacker\.weapon = blaster_carbine, fire = burst"):
        run(attack=ATTACK, sweep=sweep)
    skip = [{"attacker.weapon": "Blaster Carbine", "fire": "burst"}]
    assert len(run(attack=ATTACK, sweep=sweep, skip=skip).wide()) == 3


def test_the_users_catalog_wins_and_may_build_on_what_it_replaces(write):
    write(
        "weapons: {Light Saber: {from: lightsaber, again: 10}, twig: {from: stick}, stick: {bonus: 1}}",
        "a/gear.yaml",
    )
    file = write("""
        ruleset: starwars
        catalog: [gear.yaml, {weapons: {club: {from: twig, bonus: 2}}}]
        attack: {attacker: {pool: 6}, target: {defense: 0}}
        sweep: {attacker.weapon: [lightsaber, twig, club]}
    """, "a/question.yaml")  # fmt: skip
    assert dice_rolled(run(file)) == [11, 7, 8]
    assert dice_rolled(run(attack=ATTACK, sweep={"attacker.weapon": ["lightsaber"]})) == [round(99 / 7, 6)]


def test_parts_inherit_and_join():
    result = run(
        run={"method": "sampled", "trials": 100},
        rulings={"odd_damage": "dropped"},
        catalog={"weapons": {"stick": {"bonus": 1}}},
        parts={
            "dice": {"roll": {}, "sweep": {"dice": [1, 2]}, "run": {"trials": 50}},
            "blow": {"attack": {"attacker": {"pool": 9, "weapon": "stick"}, "target": {"scale": "group"}}},
        },
    )
    assert list(result.table)[:3] == ["part", "dice", "metric"]
    assert result.table.groupby("part").trials.max().to_dict() == {"dice": 50, "blow": 100}
    assert [repr(dice) for dice in result.table.dice.dropna().unique()] == ["1", "2"]
    assert "part" not in result.parts["blow"].table
    assert result.parts["blow"].wide().bashing[0] == 0


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"sweep": {"target.wits": [1, 2]}}, "The axis 'target.wits' changes no result."),
        ({"sweep": {"target.wits": [1, 2]}, "method": "sampled", "trials": 99}, "changes no result"),
        ({"sweep": {"target.block": [4]}}, "takes 'mode: duel'"),
        ({"rulings": {"duel_armor": "weapon_dice"}}, "'duel_armor' changes nothing"),
        ({"trials": 10}, "no use for trials"),
        ({"run": {"method": "sampled", "trials": 99, "precision": "1%"}}, "not reached within 99"),
    ],
)
def test_no_setting_is_ignored_silently(keys, warning):
    assert [warning in said for said in run(attack=ATTACK, **keys).warnings] == [True]


def test_a_ruling_that_nothing_reads_is_pointed_out():
    assert (
        "'duel_armor' changes nothing"
        in run(roll={"dice": 3}, rulings={"duel_armor": "weapon_dice"}).warnings[0]
    )


@pytest.mark.parametrize(
    ("sets", "expected"),
    [
        (["attacker.weapon=big"], [("big", 10), ("big", 11)]),
        (["attacker.weapon=big", "attacker.pool=2"], [("big", 6)]),
        (["attacker.weapon={bonus: 3}", "attacker.pool=6"], [("{bonus: 3}", 9)]),
        (["attacker.weapon.bonus=2", "attacker.pool=6"], [("small", 8), ("big", 8)]),
    ],
)
def test_set_pins_an_axis_or_changes_a_field(write, cli, sets, expected):
    file = write("""
        ruleset: starwars
        attack: {attacker: {}, target: {defense: 0}}
        sweep:
          attacker.weapon: {small: {bonus: 1}, big: {bonus: 4}}
          attacker.pool: 6..7
        claims: [{metric: damage, of: {attacker.weapon: small}, at_most: {attacker.weapon: big}}]
    """)
    done = cli("run", file, "--format", "json", *(f"--set={one}" for one in sets))
    rows = [row for row in json.loads(done.out) if row["metric"] == "damage"]
    assert [(row["attacker.weapon"], round(3 * row["value"])) for row in rows] == expected
    assert ("is not checked" in done.err) == (len(dict(expected)) == 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    text = "title: Šance\r\nruleset: starwars\r\nroll: &a {dice: 3}\r\n"
    (tmp_path / "a.yaml").write_bytes(text.encode(encoding))
    scenario = tenagain.load(tmp_path / "a.yaml")
    assert (scenario.title, run(scenario).wide().successes[0]) == ("Šance", pytest.approx(1))


def test_merge_keys(write):
    file = write("""
        ruleset: starwars
        attack:
          attacker: &same {pool: 6, defense: 3}
          target: {<<: *same, defense: 1}
    """)
    assert dice_rolled(run(file)) == [5]
