"""The Witcher: fast-strike chains with the book's switches off, and a fight with every rule on."""

import sys
from functools import partial
from pathlib import Path

import numpy as np

import memory
import tenagain
from timing import TUNED, USUAL, Style, seconds_each, show_ratio

SWITCHES = ("ablation", "critical_wounds", "stun_saves", "fumble_effects", "wound_threshold")
CHAIN = {
    "ruleset": "witcher",
    "rulings": dict.fromkeys(SWITCHES, False),
    "attack": {
        "attacker": {"attack": 17, "weapon": "4d6+4"},
        "target": {"dodge": 10, "armor": 8, "hp": 10_000},
    },
}
FIGHT = {
    "ruleset": "witcher",
    "fight": {
        "sides": {"hunter": {"witcher": "witcher"}, "gang": {"bandits": {"from": "bandit", "count": 2}}}
    },
}
CHAIN_DAMAGE = 22.59

# Twice the multiplier, so that halving is a shift: by the d10, and for a critical by the 2d6.
BY_D10 = np.array([0, 6, 2, 2, 2, 1, 1, 1, 1, 1, 1], np.int16)
BY_2D6 = np.array([0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 6, 6], np.int16)
BONUS = np.array([0] * 7 + [3] * 3 + [5] * 3 + [8] * 2 + [10], np.int16)


def numpy_checks(rng: np.random.Generator, base: int, count: int, whole: type) -> np.ndarray:
    rolls = rng.integers(1, 11, count, whole)
    fumbles = np.flatnonzero(rolls == 1)
    rolls[fumbles] = rng.integers(1, 11, len(fumbles), whole)
    going = np.flatnonzero(rolls == 10)
    while len(going):
        faces = rng.integers(1, 11, len(going), whole)
        rolls[going] += faces
        going = going[faces == 10]
    rolls[fumbles] *= -1
    return np.maximum(base + rolls, 0)


def chains_with_numpy(style: Style, chains: int) -> float:
    """Die by die. It tallies the damage alone."""
    rng, total, blows = np.random.default_rng(0), 0, 2 * style.batch
    for _ in range(chains // style.batch):
        margin = numpy_checks(rng, 17, blows, style.whole) - numpy_checks(rng, 10, blows, style.whole)
        bonus = BONUS[margin.clip(0, 15)]
        d6 = rng.integers(1, 7, (6, blows), style.whole)
        doubled = np.where(bonus > 0, BY_2D6[d6[0] + d6[1]], BY_D10[rng.integers(1, 11, blows, style.whole)])
        through = np.maximum(d6[2:].sum(axis=0, dtype=style.whole) + 4 - 8, 0)
        total += (((through * doubled >> 1) + bonus) * (margin > 0)).sum()
    return total / chains


def ours(scenario: dict, metric: str, trials: int) -> float:
    return tenagain.run(scenario, trials=trials, workers=1).wide()[metric][0]


def chains() -> None:
    others = {
        f"NumPy: {style.name}": (partial(chains_with_numpy, style), 2_000_000) for style in (USUAL, TUNED)
    }
    each = seconds_each(
        {"tenagain": (partial(ours, CHAIN, "damage"), 4_000_000)} | others, CHAIN_DAMAGE, spread=15
    )
    print(f"A Witcher fast-strike chain, with the book's switches off: {1e9 * each['tenagain']:.0f} ns each")
    for name in others:
        show_ratio(f"against {name}", each[name] / each["tenagain"])


def main() -> None:
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    from witcher.naive_fight import play_many

    def naive(trials: int) -> float:
        return sum(one["hunter.win"] for one in play_many(FIGHT["fight"], {}, trials, 0)) / trials

    chains()
    rivals = {"tenagain": (partial(ours, FIGHT, "hunter.win"), 1_000_000), "naive": (naive, 4000)}
    each = seconds_each(rivals, ours(FIGHT, "hunter.win", 1_000_000), spread=0.4)
    print(f"The witcher against two bandits, with every rule on: {1e9 * each['tenagain']:.0f} ns each")
    show_ratio("against the naive Python reference", each["naive"] / each["tenagain"])
    memory.compare("that fight", FIGHT)
