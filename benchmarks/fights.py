"""One fight: Health 7 each; 4 dice that always act first, against 5 dice with 9-again."""

import random
from dataclasses import replace
from functools import partial

import numba
import numpy as np

import memory
import tenagain
from timing import TUNED, USUAL, Style, best_times, seconds_each, show_ratio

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


def ours(fights: int, workers: int = 1) -> float:
    return tenagain.run(SCENARIO, trials=fights, workers=workers).table.value[0]


def numpy_pools(rng: np.random.Generator, sizes: np.ndarray, again: int) -> np.ndarray:
    whole = sizes.dtype
    faces = rng.integers(1, 11, (sizes.max(), len(sizes)), whole)
    faces *= np.arange(len(faces), dtype=whole)[:, None] < sizes
    successes = (faces >= 8).sum(axis=0, dtype=whole)
    owners = np.flatnonzero(faces >= again) % len(sizes)
    while len(owners):
        faces = rng.integers(1, 11, len(owners), whole)
        successes += np.bincount(owners[faces >= 8], minlength=len(sizes)).astype(whole)
        owners = owners[faces >= again]
    return successes


def with_numpy(style: Style, fights: int) -> float:
    """Die by die, dropping each fight as it ends. It tallies the winner alone."""
    rng, wins = np.random.default_rng(0), 0
    for _ in range(fights // style.batch):
        (mine, theirs), turn = np.full((2, style.batch), HEALTH, style.whole), 0
        while len(mine):
            theirs -= numpy_pools(rng, POOLS[turn] - np.maximum(0, 3 - mine), AGAINS[turn])
            going = np.flatnonzero(theirs > 0)
            wins += (len(mine) - len(going)) * (turn == 0)
            mine, theirs, turn = theirs[going], mine[going], 1 - turn
    return wins / fights


def with_python(tuned: bool, fights: int) -> float:
    rng, wins = random.Random(0), 0
    for _ in range(fights):
        boxes, turn = [HEALTH, HEALTH], 1
        while boxes[1 - turn] > 0:
            turn = 1 - turn
            dice = POOLS[turn] - max(0, 3 - boxes[turn])
            while dice:
                face = int(10 * rng.random()) + 1 if tuned else rng.randint(1, 10)
                boxes[1 - turn] -= face >= 8
                dice -= face < AGAINS[turn]
        wins += turn == 0
    return wins / fights


@numba.njit
def with_numba(tuned: bool, fights: int) -> float:
    """Die by die. Tuned, it has SplitMix64 written in, in place of Numba's own generator."""
    np.random.seed(0)  # noqa: NPY002
    state, wins, word = np.uint64(0), 0, np.uint64
    for _ in range(fights):
        mine, theirs, turn = HEALTH, HEALTH, 0
        while mine > 0:
            dice = POOLS[turn] - max(0, 3 - mine)
            while dice:
                if tuned:
                    state += word(0x9E3779B97F4A7C15)
                    mixed = (state ^ state >> word(30)) * word(0xBF58476D1CE4E5B9)
                    mixed = (mixed ^ mixed >> word(27)) * word(0x94D049BB133111EB)
                    face = 1 + np.int64((mixed >> word(32)) * word(10) >> word(32))
                else:
                    face = np.random.randint(1, 11)  # noqa: NPY002
                theirs -= face >= 8
                dice -= face < AGAINS[turn]
            mine, theirs, turn = theirs, mine, 1 - turn
        wins += turn
    return wins / fights


def main() -> None:
    others = {
        f"NumPy: {USUAL.name}": (partial(with_numpy, USUAL), 1_000_000),
        f"NumPy: {TUNED.name}": (partial(with_numpy, replace(TUNED, whole=np.int8)), 1_000_000),
        "Numba: its own randint()": (partial(with_numba, False), 1_000_000),
        "Numba: a faster generator written in": (partial(with_numba, True), 1_000_000),
        "plain Python: randint()": (partial(with_python, False), 20_000),
        "plain Python: scaled random()": (partial(with_python, True), 40_000),
    }
    each = seconds_each({"tenagain": (ours, 2_000_000)} | others, FIRST_WINS, spread=0.5)
    threads = best_times({str(n): partial(ours, 10_000_000, workers=n) for n in (1, 2)}, rounds=8)
    print(f"A one-on-one Star Wars fight, sampled: {1e9 * each['tenagain']:.0f} ns each")
    for name in others:
        show_ratio(f"against {name}", each[name] / each["tenagain"])
    show_ratio("two threads against one", threads["1"] / threads["2"])
    memory.compare("that fight", SCENARIO)
