"""Each case runs fresh processes over a tiny rule, with a cache of its own."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

RULE = """
from tenagain.dice.rule import rule
import numbers_used

@rule
def bonus(number):
    return number + numbers_used.BONUS
"""
MAIN = """
import sys
import numpy as np
from tenagain.engine.compiler import Kernel

sys.dont_write_bytecode = True  # Python itself would miss an edit made within a second
from house_rule import bonus
sys.dont_write_bytecode = False

def kernel(numbers):
    return bonus(numbers[0])

print(Kernel(kernel)(np.array([10])))
"""


@pytest.fixture
def play(write, tmp_path):
    write(RULE, "house_rule.py")
    write("BONUS = 1", "numbers_used.py")
    write(MAIN, "main.py")

    def play(**settings):
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "cache"), **settings}
        done = subprocess.run([sys.executable, "main.py"], env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return int(done.stdout), "Compiling" in done.stderr

    return play


def test_an_edited_rule_or_constant_is_never_stale(play, write):
    assert [play(), play()] == [(11, True), (11, False)]
    write(RULE.replace("number +", "number -"), "house_rule.py")
    assert play() == (9, True)
    write("BONUS = 2", "numbers_used.py")
    assert play() == (8, True)


def test_a_damaged_cache_is_replaced_and_an_unused_one_removed(play, tmp_path):
    play()
    (file,) = (tmp_path / "cache").rglob("*.kernel")
    stored = bytearray(file.read_bytes())
    stored[stored.index(b"\x7fELF") + 70 if b"\x7fELF" in stored else -70] ^= 1  # one bit of machine code
    file.write_bytes(stored)
    old = file.with_name("tenagain-old.kernel")
    old.touch()
    os.utime(old, (0, 0))
    assert [play(), play()] == [(11, True), (11, False)]
    assert not old.exists()


def test_it_runs_with_nowhere_to_cache(play, write, tmp_path):
    for blocker in ("cache", "__pycache__"):  # a file where each folder would go
        write("", blocker)
    assert [play(XDG_CACHE_HOME=str(tmp_path / "cache")) for _ in range(2)] == [(11, True), (11, True)]


def test_using_one_ruleset_never_loads_the_other():
    code = (
        "import sys, tenagain; tenagain.run({'ruleset': sys.argv[1], 'roll': {sys.argv[2]: 3}});"
        "print(*{name.split('.')[2] for name in sys.modules if name.startswith('tenagain.rulesets.')})"
    )
    for game, key in (("starwars", "dice"), ("witcher", "base")):
        assert subprocess.check_output([sys.executable, "-c", code, game, key], text=True) == f"{game}\n"


def test_every_shipped_kernel_is_found_again_by_the_next_process():
    code = """
import importlib, pkgutil, tenagain.rulesets
from tenagain.engine.fingerprint import fingerprint
for found in pkgutil.walk_packages(tenagain.rulesets.__path__, "tenagain.rulesets."):
    for name, value in vars(importlib.import_module(found.name)).items():
        if name.startswith("one_"):
            print(name, fingerprint(value))
"""
    first, second = (subprocess.check_output([sys.executable, "-c", code], text=True) for _ in range(2))
    assert first == second
    assert first.count("one_fight") == 2
