"""Results, scenarios and findings can be saved, and opened in another process."""

import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import tenagain
from asking import ROOT, run
from tenagain.studies.kinds import STUDIES

ATTACKS = {
    "attack": {"attacker": {"pool": 5, "weapon": {"bonus": 2}}, "target": {"defense": 1}},
    "sweep": {"attacker.pool": "3..5", "attacker.weapon.again": [10, 8]},
    "claims": {"metric": "damage", "at_most": 3},
    "studies": [
        {"kind": "difference", "of": {"attacker.weapon.again": 8}, "against": {"attacker.weapon.again": 10}},
        {"kind": "rulings"},
        {"kind": "price"},
    ],
}
SLIGHT = {"pool": 4, "health": 2, "defense": 1, "willpower": 1}
DAY = {
    "ruleset": "starwars",
    "day": {
        "play": "best",
        "party": {"hero": SLIGHT | {"health": 4, "wounds": 1}},
        "fights": {
            "gate": {"enemies": {"scout": SLIGHT | {"arrives": 2, "flees": "me.boxes_left = 1"}}},
            "hall": {"enemies": {"guard": SLIGHT}, "rest": {"heal": 1}, "goal": {"party": "round >= 3"}},
        },
    },
}
SEARCHES = {
    "claims": {"metric": "party.win", "at_least": "99%"},
    "studies": [
        {"kind": "tactics"},
        {"kind": "weights", "stats": ["hero.pool"]},
        {"kind": "best_build", "of": "hero", "budget": 2, "stats": {"pool": "3..5", "defense": "1..3"}},
        {"kind": "fix", "levers": {"hero.defense": [1, 30]}},
        {"kind": "find", "levers": {"hero.defense": [1, 30]}},
        {"kind": "feel"},
    ],
}
SHIPPED = ["starwars/melee_weapons", "starwars/walker", "witcher/strong_or_fast"]
ELSEWHERE = """
import pickle, sys
import matplotlib
matplotlib.use("Agg")
from outputs.test_pickling import everything_about
from playing import shorten_searches
shorten_searches()
with open(sys.argv[1], "rb") as file:
    copies = pickle.load(file)
with open(sys.argv[1], "wb") as file:
    pickle.dump([everything_about(*copy) for copy in copies], file)
"""


def everything_about(scenario, result, findings):
    part = next(iter(result.parts.values()), result)
    return {
        "tables": [
            table.to_csv() for table in (result.table, result.claims, result.distributions, result.tactics)
        ],
        "cell": result._repr_html_(),
        "warnings": result.warnings,
        "studies": [(one.kind, one.sentence, one.table.to_csv()) for one in (*result.studies, *findings)],
        "charts": [one.plot().get_xlabel() for one in (result, findings[0])],
        "one more study": part.study("rulings").sentence,
        "run again": run(scenario, trials=200).table.to_csv(),
    }


def test_every_kind_of_study_is_tried_here():
    shipped = "".join((ROOT / f"scenarios/{name}.yaml").read_text("utf-8") for name in SHIPPED)
    listed = {one["kind"] for one in (*ATTACKS["studies"], *SEARCHES["studies"])}
    assert [kind for kind in STUDIES if kind not in listed and f"kind: {kind}" not in shipped] == []


@pytest.mark.slow
@pytest.mark.thorough
def test_both_games_parts_and_every_kind_of_study_in_another_process(tmp_path, short_searches):
    originals = []
    for source in [
        {"ruleset": "starwars", **ATTACKS},
        DAY | SEARCHES,
        *(ROOT / f"scenarios/{name}.yaml" for name in SHIPPED),
    ]:
        scenario = tenagain.load(source).replace(run={"trials": 300, "method": "sampled"})
        result = run(scenario, trials=300)
        originals.append((scenario, result, result.studies))
    assert {one.kind for _, _, findings in originals for one in findings} == {*STUDIES}
    assert any(result.parts for _, result, _ in originals)
    file = tmp_path / "saved.pickle"
    file.write_bytes(pickle.dumps(originals))
    subprocess.run([sys.executable, "-c", ELSEWHERE, file], cwd=ROOT / "tests", check=True)
    assert pickle.loads(file.read_bytes()) == [everything_about(*one) for one in originals]


@pytest.mark.slow
@pytest.mark.parametrize("method", ["sampled", "exact"])
def test_a_day_under_good_play_is_the_same_in_a_pool_of_processes(method, short_searches):
    scenario = DAY | {"run": {"method": method}}
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        there = tenagain.run(scenario, executor=executor)
    here, copy = run(scenario, workers=1), pickle.loads(pickle.dumps(there))
    assert ({*here.table.method}, "willpower" in {*here.tactics.tactic}) == ({method}, True)
    for table in ("table", "tactics", "distributions"):
        assert getattr(copy, table).equals(getattr(here, table))


@pytest.mark.parametrize("protocol", [2, 5])
def test_a_copy_leaves_the_executor_behind(protocol):
    scenario = {"ruleset": "starwars", "attack": {"attacker": {"pool": 5}}, "run": {"method": "sampled"}}
    with ThreadPoolExecutor(1) as executor:
        result = tenagain.run(scenario, trials=1000, executor=executor)
        wanted = result.study("weights").sentence
    copy = pickle.loads(pickle.dumps(result, protocol))
    assert copy.table.equals(result.table)
    assert copy.study("weights").sentence == wanted
