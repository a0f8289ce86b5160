"""Fights solved by merging equal states, against a Markov chain, closed forms and sampling."""

import subprocess
import sys

import pytest
from scipy import stats

from asking import run, values
from starwars.markov_chain import chain, shooter
from starwars.reference_fights import armed, fight, jedi, thrower
from tenagain import InputError

pytestmark = pytest.mark.slow

SHOOTOUT = fight({"a": shooter(4, 10, 7, 20)}, {"b": shooter(5, 9, 7, 0)}, max_rounds=1000)
SMALL = {"health": 3, "defense": 1}
SOLVABLE = {
    "a Duel": fight({"knight": "jedi_knight"}, {"lord": "sith_lord"}, duel=True, max_rounds=100),
    "a Group against a Unit": fight(
        {"group": {"from": "rebel_soldier", "scale": "group"}},
        {"unit": {"from": "stormtrooper", "scale": "unit"}},
    ),
    "bashing and stamina rolls": fight(
        {"boxer": {"pool": 5, "stamina": 2}}, {"guard": armed("shock_weapon", 2)}
    ),
    "Willpower, aiming and a charge": fight(
        {"sniper": armed("blaster_carbine", 3, {"aim": 1, "willpower": "attack"}, willpower=2)},
        {"brute": armed("large_melee", 4, {"stance": "all_out"}, surprised=True)},
        distance=40,
    ),
    "grenades that outlive their throwers": fight(
        {"one": thrower({"small_grenade": 1}, **SMALL)}, {"other": thrower({"small_grenade": 2}, **SMALL)}
    ),
    "deflecting two shooters": fight(
        {"knight": jedi(health=3, deflect=3)},
        {"guns": armed("blaster_carbine", 4, count=2, **SMALL)},
    ),
    "a net": fight(
        {"netter": armed("net_launcher", 3), "ally": {"pool": 4, **SMALL}}, {"prey": {"pool": 4, **SMALL}}
    ),
    "a character inside a Group": fight(
        {
            "squad": armed("blaster_carbine", 1, scale="group", health=3),
            "captain": armed("light_blaster_pistol", 3, inside="squad", health=3),
        },
        {"rifle": armed("e_web", 3, health=5)},
    ),
    "slow weapons": fight({"walker": "walker"}, {"cannon": armed("blaster_cannon", 6, health=12)}),
}


def exact(scenario, **keys):
    return run(**scenario, method="exact", **keys)


def test_the_known_fight():
    assert values(**SHOOTOUT, method="exact")["left.win"] == pytest.approx(0.3444918630, abs=1e-10)


@pytest.mark.parametrize(
    ("first", "second"), [((2, 8, 9), (3, 10, 4)), ((1, 10, 3), (2, 9, 2)), ((9, 10, 5), (7, 8, 12))]
)
def test_rolled_initiative_mixes_two_markov_chains(first, second):
    leads = sum(mine + 2 >= theirs for mine in range(10) for theirs in range(10)) / 100
    (wins, rounds), (losses, other_rounds) = chain(first, second), chain(second, first)
    found = values(
        **fight({"a": shooter(*first, 5)}, {"b": shooter(*second, 3)}, max_rounds=2000), method="exact"
    )
    assert found["left.win"] == pytest.approx(leads * wins + (1 - leads) * (1 - losses), abs=1e-9)
    assert found["rounds"] == pytest.approx(leads * rounds + (1 - leads) * other_rounds, abs=1e-9)


def test_rounds_and_timeouts_follow_the_closed_form():
    """With one box each, both roll one die after wounds, and the first success ends it."""
    one = {"a": shooter(3, 10, 1, 20)}, {"b": shooter(3, 10, 1, 0)}
    result = exact(fight(*one, max_rounds=4))
    found = result.table.set_index("metric").value
    assert result.distributions.outcome.tolist() == [1, 2, 3, 4]
    assert result.distributions.probability.tolist() == pytest.approx(
        [0.51, 0.49 * 0.51, 0.49**2 * 0.51, 0.49**3]
    )
    assert (found["timeout"], found["draw"]) == pytest.approx((0.49**4, 0.49**4))
    rounds = (1 - 0.49**4) / 0.51
    assert (found["rounds"], found["left.win"]) == pytest.approx((rounds, 0.3 * rounds))
    assert (found["right.damage_taken"], found["left.damage_taken"]) == pytest.approx(
        (rounds / 3, 0.7 * rounds / 3)
    )


def assert_sampling_agrees(scenario, trials=200_000):
    solved, sampled = exact(scenario), run(**scenario, trials=trials)
    assert (solved.table.method == "exact").all() and (sampled.table.method == "sampled").all()
    assert solved.table.metric.tolist() == sampled.table.metric.tolist()
    allowed = 2.2 * (sampled.table.high - sampled.table.low) / 2  # 4.3 standard errors
    assert ((solved.table.value - sampled.table.value).abs() <= allowed).all()
    expected, seen = (
        one.distributions.set_index("outcome").probability * trials for one in (solved, sampled)
    )
    common = expected.index[expected > 10][:-1]
    counts = [[*one[common], trials - one[common].sum()] for one in (seen, expected)]
    assert stats.chisquare(*counts).pvalue > 1e-4


@pytest.mark.parametrize("name", SOLVABLE)
def test_every_metric_agrees_with_sampling(name):
    assert_sampling_agrees(SOLVABLE[name])


def test_one_against_three():
    gang = {"from": "stormtrooper", "count": 3}
    assert_sampling_agrees(fight({"hunter": "bounty_hunter"}, {"troopers": gang}, max_rounds=100))


def test_auto_is_exact_where_that_is_cheaper_and_no_trials_are_asked_for():
    keys = fight({"knight": "jedi_knight"}, {"troopers": "stormtrooper"}) | {
        "sweep": {"troopers.count": [1, 5]}
    }
    assert run(**keys).table.groupby("troopers.count").method.first().tolist() == ["exact", "sampled"]
    assert {*run(**keys, trials=1000).table.method} == {"sampled"}


def test_workers_change_nothing():
    keys = SHOOTOUT | {"sweep": {"a.pool": "1..9"}}
    assert exact(keys, workers=1).table.equals(exact(keys, workers=3).table)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's own count of memory")
def test_a_fight_that_is_too_large_is_refused_within_a_gibibyte():
    code = """
import re, tenagain
for count in (4, 199):
    sides = {"a": {"knight": "jedi_knight"}, "b": {"troopers": {"from": "stormtrooper", "count": count}}}
    try:
        tenagain.run({"ruleset": "starwars", "fight": {"sides": sides}}, method="exact")
    except tenagain.InputError as error:
        print(error)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""
    exact(SHOOTOUT)  # so that the other process need not compile
    *refusals, peak = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert ["Sample it" in refusal for refusal in refusals] == [True, True]
    assert int(peak) < 1 << 20


def test_a_witcher_fight_is_refused_with_the_reason():
    sides = {"a": {"one": "bandit"}, "b": {"other": "bandit"}}
    with pytest.raises(InputError, match=r"one Witcher blow alone.*'sampled'"):
        run(ruleset="witcher", fight={"sides": sides}, method="exact")
