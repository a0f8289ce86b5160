"""Break-evens, best choices and solving. Mean damage is 3 × dice / (again - 1)."""

import pytest

from asking import run

WEAPONS = {"plain +5": {"bonus": 5}, "+3 8-again": {"bonus": 3, "again": 8}, "stick": {"bonus": 1}}
CAP = {"attack": {"target": {"defense": 0}}, "sweep": {"attacker.weapon": WEAPONS, "attacker.pool": "1..8"}}
AGAIN_AGAINST_PLAIN = {"of": {"attacker.weapon": "+3 8-again"}, "against": {"attacker.weapon": "plain +5"}}
SWITCHES = ("ablation", "critical_wounds", "stun_saves", "fumble_effects", "wound_threshold")


def test_a_break_even_between_swept_values_is_played():
    """3(p + 3)/7 = (p + 5)/3 at a pool of 4."""
    result = run(**CAP | {"sweep": CAP["sweep"] | {"attacker.pool": [9, 1, 3]}})
    found = result.study("break_even", **AGAIN_AGAINST_PLAIN)
    (row,) = found.table.itertuples()
    assert (row.crossing, row.after, row.before, row.leader) == (4, 3, 5, "+3 8-again")
    assert found.sentence.endswith(
        "leads at 1 and 3, then they tie at 4, then “+3 8-again” leads from 5 to 9."
    )
    assert result.study("break_even", goal="lowest", **AGAIN_AGAINST_PLAIN).table.leader[0] == "plain +5"


def test_strong_strikes_lead_inside_a_band():
    """Fast less strong is 22.59 - 21.43 at SP 8, and 16.05 - 18.64 at SP 12."""
    result = run(
        ruleset="witcher",
        rulings=dict.fromkeys(SWITCHES, False),
        attack={"attacker": {"attack": 17, "weapon": "4d6+4"}, "target": {"dodge": 10, "hp": 10_000}},
        sweep={"strike": ["fast", "strong"], "target.armor": [0, 8, 12, 20, 50]},
        trials=200_000,
    )
    table = result.study("break_even", of={"strike": "strong"}, against={"strike": "fast"}).table
    assert table.leader.tolist() == ["strong", "fast"]
    assert table.crossing[0] == pytest.approx(8 + 4 * 1.16 / (1.16 + 2.59), abs=0.3)
    assert 20 <= table.after[1] < table.before[1] <= table.after[1] + 2


def test_noise_makes_no_crossing():
    """Again never changes the chance to hit, and rote does not either where nothing can fail."""
    pools = {"a": {"dice": 7, "again": 8}, "b": {"dice": 9, "again": 10}}
    vary = {"pool": pools, "x": {str(n): {} for n in range(6)}}
    found = run(roll={}, vary=vary, method="sampled", trials=500).study(
        "break_even", of={"pool": "a"}, against={"pool": "b"}
    )
    assert found.table.crossing.isna().all()
    assert "too close to call from 0 to 5: no crossing is found" in found.sentence


def test_a_sampled_break_even_tells_its_turns():
    """3(p + 3)/7 = (p + 5)/3 at a pool of 4, which no number of trials can settle."""
    weapons = {"plain": {"bonus": 5}, "again": {"bonus": 3, "again": 8}}
    sweep = {"attacker.weapon": weapons, "attacker.pool": [1, 30]}
    found = run(attack={"target": {"defense": 0}}, sweep=sweep, method="sampled", trials=100_000).study(
        "break_even", of={"attacker.weapon": "again"}, against={"attacker.weapon": "plain"}
    )
    assert found.sentence.endswith("“plain” leads at 1, then “again” takes over between 3 and 5.")


def test_the_best_choice_shows_a_tie_as_a_tie():
    found = run(**CAP).study("best_choice")
    assert found.table.best.tolist() == ["plain +5"] * 3 + ["plain +5 = +3 8-again"] + ["+3 8-again"] * 4
    assert found.table.tie.tolist() == [False] * 3 + [True] + [False] * 4
    assert found.table.lead.iloc[-1] == pytest.approx(3 * 11 / 7 - 13 / 3)
    assert found.sentence.endswith("it is a tie in 1. Never best: “stick”.")
    assert [" = " in text.get_text() for text in found.plot().texts] == found.table.tie.tolist()


def test_options_that_are_always_best_or_near_enough():
    result = run(**CAP)
    assert "Always best: “plain +5”." in result.study("best_choice", metric="hit").sentence
    assert "Always best: “stick”." in result.study("best_choice", goal="lowest").sentence
    assert result.study("best_choice", within=0.1).table.tie.tolist() == [p in (3, 4, 5) for p in range(1, 9)]


def test_solving_for_a_field_that_is_not_swept():
    """1 - 0.7^n passes 90% between 6 and 7 dice, whatever the again."""
    found = run(roll={"dice": 1}, sweep={"again": [10, 8]}).study(
        "solve", for_="dice", metric="success", target="90%"
    )
    assert found.table[["again", "after", "before", "nearest"]].to_numpy().tolist() == [
        [10, 6, 7, 7],
        [8, 6, 7, 7],
    ]
    assert found.table.value[0] == pytest.approx(1 - 0.7**7)


def test_solving_says_so_when_no_value_does():
    found = run(roll={"dice": 1}).study("solve", for_="dice", over="1..5", metric="success", target=0.9)
    assert found.table.nearest.isna().all()
    assert (
        "It is not met from 1 to 5: the result stays below, and the nearest is 83.2% at 5." in found.sentence
    )


def test_an_even_fight_is_found_and_values_that_the_rules_refuse_are_passed_over():
    sides = {"a": {"mine": {"from": "stormtrooper", "count": 3}}, "b": {"theirs": "stormtrooper"}}
    found = run(fight={"sides": sides}, trials=3000).study("solve", for_="theirs.count", target="50%")
    assert found.table.nearest.tolist() == [3]
