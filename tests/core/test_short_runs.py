"""A short run is played as plain Python. It compiles nothing, and gives the kernel's very numbers."""

import os
import random
import subprocess
import sys
from types import SimpleNamespace

import pytest

from asking import setup_of
from house.test_every_rule import SCENARIOS, generated_rules
from playing import any_habit
from starwars.naive_encounters import DAYS
from tenagain import InputError
from tenagain.dice.streams import key_of
from tenagain.engine.fight.menu import PLAIN
from tenagain.engine.interpreted import interpret
from tenagain.engine.play import sample
from tenagain.runner import short_runs
from witcher import naive_encounters

KNIGHT = {"sides": {"a": {"knight": "jedi_knight"}, "b": {"foes": {"from": "stormtrooper", "count": 4}}}}
EVERY_KIND = {
    "starwars": [*SCENARIOS["starwars"], *DAYS.values(), {"blast": {"explosive": "standard_grenade"}}],
    "witcher": [
        *SCENARIOS["witcher"],
        *(
            {"ruleset": "witcher", "day": day, "rulings": rulings}
            for day, rulings in naive_encounters.DAYS.values()
        ),
    ],
}


def assert_same_tallies(setup, trials):
    plain = interpret(setup.slim(), key_of(3), trials, lambda played: None)
    compiled = sample(setup, key_of(3), trials.start, trials.stop)
    assert (plain.trials, plain.sums, plain.squares) == (compiled.trials, compiled.sums, compiled.squares)
    assert plain.histogram.lowest == compiled.histogram.lowest
    assert plain.histogram.weights.tolist() == compiled.histogram.weights.tolist()
    assert plain.lanes.tolist() == compiled.lanes.tolist()


@pytest.mark.parametrize("game", EVERY_KIND)
@pytest.mark.slow
def test_by_the_book_and_under_generated_house_rules(game):
    for seed, scenario in enumerate(EVERY_KIND[game]):
        assert_same_tallies(setup_of(**scenario), range(60, 70))
        assert_same_tallies(setup_of(**scenario, rules=generated_rules(game, random.Random(seed))), range(6))


def test_quasi_random_trials_and_dice_formulas():
    assert_same_tallies(setup_of(ruleset="dice", roll={"ask": "4d6kh3 - d20"}), range(100, 400))
    assert_same_tallies(setup_of(**SCENARIOS["witcher"][-2]), range(100, 400))


def test_a_mix_of_tactics():
    setup = setup_of(fight=KNIGHT | {"play": "best"})
    changed = tuple(PLAIN if slot.side else any_habit(slot, random.Random(2)) for slot in setup.menu.slots)
    mix = (changed, 0.4), (setup.menu.plain[0][0], 0.6)
    assert_same_tallies(setup.playing([mix, setup.menu.plain]), range(50))


def test_a_formulas_fault_is_named_as_in_a_kernel():
    setup, causes = setup_of(ruleset="dice", roll={"ask": "6 / (d4 - 1)"}), []
    for play in (
        lambda: interpret(setup, key_of(0), range(99), bool),
        lambda: sample(setup, key_of(0), 0, 99),
    ):
        with pytest.raises(InputError, match="zero") as refusal:
            play()
        causes.append(refusal.value.cause)
    assert causes[0] == causes[1]


@pytest.mark.slow
def test_a_first_short_fight_never_loads_the_compiler(write, cli, tmp_path):
    words = ["run", write(f"ruleset: starwars\nfight: {KNIGHT}\nrun: {{trials: 50}}"), "--format", "csv"]
    settings = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    done = subprocess.run(
        [sys.executable, "-m", "tenagain", *words], env=settings, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == (cli(*words).out, "")
    assert not [*tmp_path.rglob("*.kernel")]


APART = """
import tenagain
from tenagain.engine import compiler
from tenagain.runner.executors import open_runner

if __name__ == "__main__":
    compiler._say_once = None  # this process would fail if it compiled a game's rules
    scenario = tenagain.load({"ruleset": "starwars", "roll": {"dice": 3}, "run": {"method": "sampled"}})
    part = scenario._checked.question.parts[0]
    with open_runner(compiles_apart=True) as runner:
        print(runner.estimate(part.points, part.settings)[0].tally.sums)
"""


@pytest.mark.slow
def test_a_server_leaves_compiling_to_another_process(write, tmp_path):
    settings = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    printed = subprocess.check_output([sys.executable, write(APART, "apart.py")], env=settings, text=True)
    assert printed == f"{sample(setup_of(roll={'dice': 3}), key_of(0), 0, 1 << 20).sums}\n"


def test_one_early_pause_does_not_call_for_a_compile(monkeypatch):
    job = SimpleNamespace(setup=SimpleNamespace(trial="a fight"), trials_to_come=2000)
    monkeypatch.setattr(short_runs, "COMPILE_SECONDS", 8)
    monkeypatch.setattr(short_runs, "_not_cached", {"a fight"})
    monkeypatch.setattr(short_runs, "time", SimpleNamespace(perf_counter=lambda: 1))
    short_runs._Watch(job, 0, started=0.9).check(played=1)
    with pytest.raises(short_runs._TooSlow):
        short_runs._Watch(job, 0, started=0).check(played=100)
