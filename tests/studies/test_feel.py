"""The `feel` study, against a duel that is solved here by plain recursion."""

from collections import Counter
from functools import cache

import pytest

import tenagain
from asking import run
from playing import fight

HP = 5
DUEL = {
    "game": "Duel",
    "sheet": {"hp": HP},
    "health": "hp",
    "actions": {"hit": {"target": "enemy", "do": "target.hp -= d3 - 1"}},
}


def after_a_round(mine, theirs):
    """Yields the nine ways. The first fighter strikes first."""
    for dealt in range(3):
        for taken in range(3):
            yield mine - (taken if theirs > dealt else 0), theirs - dealt


@cache
def chance(mine, theirs):
    if min(mine, theirs) <= 0:
        return float(mine > 0)
    return sum(chance(*state) for state in after_a_round(mine, theirs) if state != (mine, theirs)) / 8


@cache
def by_hand():
    """Returns the shares that are decided after each round, that fall behind, and that come back."""
    shares, decided, fell, won = Counter({(HP, HP, ()): 1.0}), [], 0.0, 0.0
    for _ in range(60):
        before, shares = shares, Counter()
        for (mine, theirs, behind), share in before.items():
            for state in after_a_round(mine, theirs) if min(mine, theirs) > 0 else [(mine, theirs)] * 9:
                own = (chance(*state), 1 - chance(*state))
                new = [side for side in (0, 1) if min(state) > 0 and own[side] < 0.25 and side not in behind]
                fell, won = fell + len(new) * share / 9, won + sum(own[side] for side in new) * share / 9
                shares[*state, (*behind, *new)] += share / 9
        decided.append(sum(share for (*state, _), share in shares.items() if abs(chance(*state) - 0.5) > 0.4))
    return decided, fell, won


def feel(**keys):
    study = run(**{"ruleset": DUEL, "fight": fight({}, {}), "studies": {"kind": "feel"}} | keys).studies[0]
    return study, study.table.drop_duplicates("figure").set_index("figure")


def decided_in(study):
    (chart,) = (one for one in study._found.charts if "likely to win" in one.title)
    bands = chart.grid.numbers[:, 0].reshape(-1, 5)
    return (bands[:, 0] + bands[:, 4]).tolist()


def test_an_exact_fight_gives_exact_figures():
    decided, fell, won = by_hand()
    study, figures = feel(method="exact")
    assert figures["low"].equals(figures["high"])
    assert figures["value"][["comeback", "upset"]].tolist() == pytest.approx([won / fell, won], abs=1e-9)
    assert figures["value"]["first"] == pytest.approx(2 * chance(HP, HP) - 1, abs=1e-9)
    assert figures["value"]["wasted"] == pytest.approx(1 / 3)
    assert figures["value"]["decided"] == 1 + [share > 0.5 for share in decided].index(True)
    assert decided_in(study) == pytest.approx(decided[: len(decided_in(study))], abs=1e-9)
    assert f"still wins {won / fell:.0%} of the time; such a comeback is made by " in study.sentence
    assert study.sentence.count(". ") == 5  # the five, and that play is plain
    assert [study.plot(number).figure is not None for number in range(3)] == [True] * 3


@pytest.mark.parametrize("seed", range(3))
def test_noise_in_rollouts_inflates_no_figure(seed):
    decided, fell, won = by_hand()
    study, figures = feel(trials=20_000, seed=seed)
    known = {"comeback": won / fell, "upset": won, "first": 2 * chance(HP, HP) - 1, "wasted": 1 / 3}
    for name, value in known.items():
        width = figures["high"][name] - figures["low"][name]
        assert abs(figures["value"][name] - value) < width < 0.04
    assert decided_in(study) == pytest.approx(decided[: len(decided_in(study))], abs=0.045)


def test_workers_change_nothing():
    one, three = (feel(trials=2000, workers=workers)[0] for workers in (1, 3))
    assert one.table.equals(three.table)


def test_the_shares_of_a_side():
    game = DUEL | {
        "sheet": {"hp": 1000, "blow": 0},
        "actions": {"hit": {"target": "enemy", "do": "target.hp -= me.blow"}},
    }
    sides = {"party": {"axe": {"blow": 3}, "bow": {"blow": 1}, "bard": {}}, "foes": {"dummy": {"hp": 8}}}
    study, _ = feel(ruleset=game, fight={"sides": sides})
    assert study.sentence.startswith(
        "Of the damage of the party, axe deals 75%, bow 25% and bard 0.0%; "
        "bard wastes 100.0% of its turns, the most. "
        "A fight lasts 2.0 rounds on average, and four in five last 2. Going first makes no clear"
    )
    assert "decided before it starts, as the win chance of the party is past 90%." in study.sentence


def test_a_healer_gets_its_due_and_a_tie_has_no_worst():
    """The doc heals each blow of the dummy, and nobody ever misses."""
    mend = {"needs": "me.salve and me.hp < 1000", "do": "me.hp += me.salve"}
    game = DUEL | {
        "sheet": {"hp": 1000, "blow": 0, "salve": 0},
        "actions": {"mend": mend, "hit": {"target": "enemy", "do": "target.hp -= me.blow"}},
    }
    party = {"doc": {"salve": 2, "blow": 1}, "axe": {"blow": 3}}
    dummy = {"hp": 10, "blow": 2, "tactics": {"target": "doc"}}
    study, _ = feel(ruleset=game, fight={"sides": {"party": party, "foes": {"dummy": dummy}}})
    assert "; doc heals " in study.sentence
    assert "axe wastes 0.0% of its turns, and doc about as many." in study.sentence


def test_a_day_goes_fight_by_fight():
    """The first fight cannot be lost. One roll decides the second, and the hero wins it one time in five."""
    blow = "if target.hp = 1: target.hp = 0\nelse if chance(20%): target.hp = 0\nelse: me.hp = 0"
    game = DUEL | {"actions": {"hit": {"target": "enemy", "do": blow}}}
    day = {
        "party": {"hero": {}},
        "fights": {"a": {"enemies": {"rat": {"hp": 1}}}, "b": {"enemies": {"ogre": {}}}},
    }
    study = run(ruleset=game, day=day, studies={"kind": "feel"}).studies[0]
    figures = study.table.set_index("figure")["value"]
    assert (figures["rounds"], figures["decided"]) == (pytest.approx(2), 2)
    assert figures["comeback"] == pytest.approx(0.2, abs=0.01)
    assert "By the end of fight 2, 100.0% of days are decided" in study.sentence


def test_a_built_in_game_and_a_later_question():
    block = fight({"pool": 5, "health": 5}, {"pool": 5, "health": 5})
    exact, sampled = (
        run(fight=block, **keys).study("feel").table for keys in ({"method": "exact"}, {"trials": 20_000})
    )
    assert ((exact.value - sampled.value).abs() <= sampled.high - sampled.low).all()


def test_it_needs_a_fight():
    with pytest.raises(tenagain.InputError, match="needs a fight or a day, not 'attack'"):
        run(attack={"attacker": "smuggler"}, studies={"kind": "feel"})
