"""The wait for an answer of a given precision, by whatever method `auto` takes."""

from functools import cache, partial

import icepool
import pandas as pd

import fights
import tenagain
import witcher_turns
from timing import TUNED, agree, best_times, show_ratio

PRECISION, Z95 = 0.001, 1.96
FIRST_WIN, DAMAGE = 0, 2  # rows of the tables


def ours(scenario: dict) -> pd.DataFrame:
    """Every metric reaches the precision, where a rival computes one."""
    return tenagain.run(scenario | {"run": {"precision": PRECISION}}, workers=1).table


def with_icepool() -> float:
    """An absorbing Markov chain over both wound tracks. Each pool is built once, and cut at the Health."""

    @cache
    def pool(size: int, again: int) -> icepool.Die:
        def face(number: int) -> object:
            return 1 + icepool.Again if number >= again else int(number >= 8)

        return (size @ icepool.d10.map(face, again_depth=fights.HEALTH)).clip(max_outcome=fights.HEALTH)

    def attack(side: int, own: int, enemy: int) -> icepool.Die:
        return (enemy - pool(fights.POOLS[side] - max(0, 3 - own), fights.AGAINS[side])).clip(min_outcome=0)

    def one_round(first: int, second: int) -> object:
        if not (first and second):
            return first, second
        return attack(0, first, second).map(
            lambda left: icepool.tupleize(attack(1, left, first) if left else first, left)
        )

    ends = icepool.Die([(fights.HEALTH, fights.HEALTH)]).map(one_round, repeat="inf", star=True)
    return float(ends.marginals[1].probability(0))


def fight() -> None:
    trials = round(Z95**2 * fights.FIRST_WINS * (1 - fights.FIRST_WINS) / PRECISION**2)
    rivals = {
        "tenagain": lambda: ours(fights.SCENARIO)["value"][FIRST_WIN],
        f"tuned Numba, with the {trials:,} trials that it needs": partial(fights.with_numba, True, trials),
        "icepool's exact Markov chain": with_icepool,
    }
    for name, work in rivals.items():
        agree(name, fights.FIRST_WINS, work(), within=2 * PRECISION)
    times, method = best_times(rivals, rounds=15), ours(fights.SCENARIO)["method"][FIRST_WIN]
    print(f"A one-on-one Star Wars fight, to ±0.1%: {1e3 * times['tenagain']:.1f} ms, {method}")
    for name in [*rivals][1:]:
        show_ratio(f"against {name}", times[name] / times["tenagain"])


def chain() -> None:
    seen, mean = tenagain.run(witcher_turns.CHAIN).distributions, witcher_turns.CHAIN_DAMAGE
    variance = seen.probability @ (seen.outcome - mean) ** 2
    trials = TUNED.batch * int(Z95**2 * variance / (PRECISION * mean) ** 2 / TUNED.batch)
    rivals = {
        "tenagain": lambda: ours(witcher_turns.CHAIN)["value"][DAMAGE],
        "NumPy": partial(witcher_turns.chains_with_numpy, TUNED, trials),
    }
    for name, work in rivals.items():
        agree(name, mean, work(), within=2 * PRECISION * mean)
    times, used = best_times(rivals, rounds=15), ours(witcher_turns.CHAIN)["trials"][DAMAGE]
    print(f"A Witcher fast strike, to ±0.1% of its mean: {1e3 * times['tenagain']:.1f} ms, {used:,} trials")
    show_ratio(f"against tuned NumPy, with the {trials:,} that it needs", times["NumPy"] / times["tenagain"])


def main() -> None:
    fight()
    chain()
