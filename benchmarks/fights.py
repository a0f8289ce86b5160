"""One fight: Health 7 each; 4 dice that always act first, against 5 dice with 9-again."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time

import numpy as np

import memory
import tenagain
from timing import agree, best_times, show_ratio

FIRST_WINS = 0.3444918630
HEALTH, POOLS, AGAINS = 7, (4, 5), (10, 9)
SCENARIO = {
    "ruleset": "starwars",
    "fight": {
        "sides": {
            "first": {"a": {"pool": 4, "defense": 0, "health": 7, "initiative": 10, "weapon": {"again": 10}}},
            "second": {"b": {"pool": 5, "defense": 0, "health": 7, "initiative": 0, "weapon": {"again": 9}}},
        }
    },
}
FIGHTS = {"tenagain": 4_000_000, "two threads": 4_000_000, "NumPy": 1_000_000, "plain Python": 40_000}
BATCH = 50_000


def ours(fights: int, workers: int = 1) -> float:
    return tenagain.run(SCENARIO, trials=fights, workers=workers).table.value[0]


def numpy_pools(rng: np.random.Generator, sizes: np.ndarray, again: int) -> np.ndarray:
    faces = rng.integers(1, 11, (sizes.max(), len(sizes)), np.uint8)
    faces *= np.arange(len(faces), dtype=np.int8)[:, None] < sizes
    successes = (faces >= 8).sum(axis=0, dtype=np.int8)
    owners = np.flatnonzero(faces >= again) % len(sizes)
    while len(owners):
        faces = rng.integers(1, 11, len(owners), np.uint8)
        successes += np.bincount(owners[faces >= 8], minlength=len(sizes)).astype(np.int8)
        owners = owners[faces >= again]
    return successes


def with_numpy(fights: int) -> float:
    """Die by die, in batches that fit the cache, dropping each fight as it ends."""
    rng, wins = np.random.default_rng(0), 0
    for _ in range(fights // BATCH):
        mine, theirs, turn = np.full(BATCH, HEALTH, np.int8), np.full(BATCH, HEALTH, np.int8), 0
        while len(mine):
            theirs -= numpy_pools(rng, POOLS[turn] - np.maximum(0, 3 - mine), AGAINS[turn])
            going = np.flatnonzero(theirs > 0)
            wins += (len(mine) - len(going)) * (turn == 0)
            mine, theirs, turn = theirs[going], mine[going], 1 - turn
    return wins / fights


def with_python(fights: int) -> float:
    roll, wins = random.Random(0).random, 0
    for _ in range(fights):
        boxes, turn = [HEALTH, HEALTH], 1
        while boxes[1 - turn] > 0:
            turn = 1 - turn
            dice = POOLS[turn] - max(0, 3 - boxes[turn])
            while dice:
                face = int(10 * roll()) + 1
                boxes[1 - turn] -= face >= 8
                dice -= face < AGAINS[turn]
        wins += turn == 0
    return wins / fights


def first_run_seconds(scenario: dict) -> float:
    code = "import json, sys, tenagain; tenagain.run(json.loads(sys.argv[1]), trials=1, method='sampled')"
    with tempfile.TemporaryDirectory() as empty:
        started = time.perf_counter()
        settings = os.environ | {"NUMBA_CACHE_DIR": empty}
        subprocess.run(
            [sys.executable, "-c", code, json.dumps(scenario)], env=settings, check=True, capture_output=True
        )
        return time.perf_counter() - started


def main() -> None:
    rivals = {
        "tenagain": lambda: ours(FIGHTS["tenagain"]),
        "two threads": lambda: ours(FIGHTS["two threads"], workers=2),
        "NumPy": lambda: with_numpy(FIGHTS["NumPy"]),
        "plain Python": lambda: with_python(FIGHTS["plain Python"]),
    }
    for name, work in rivals.items():
        agree(name, FIRST_WINS, work(), within=2 / FIGHTS[name] ** 0.5)
    each = {name: seconds / FIGHTS[name] for name, seconds in best_times(rivals, rounds=7).items()}
    print(f"A one-on-one Star Wars fight: {1e9 * each['tenagain']:.0f} ns each")
    show_ratio("against NumPy written for this fight alone", each["NumPy"] / each["tenagain"], 3)
    show_ratio(
        "against plain Python written for this fight alone", each["plain Python"] / each["tenagain"], 60
    )
    show_ratio("two threads against one", each["tenagain"] / each["two threads"], 1.6)
    print(f"  A first run, which compiles, takes {first_run_seconds(SCENARIO):.0f} s (goal: under 60)")
    memory.compare("that fight", SCENARIO)
