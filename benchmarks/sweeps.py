"""Time and memory against the number of sweep points."""

import sys
from functools import partial

import memory
import tenagain
from timing import best_times, show_ratio

ATTACK = {"attacker": {"weapon": "lightsaber"}, "target": {"defense": 2}}


def sweep_of(points: int) -> dict:
    sweep = {"attacker.pool": "1..10", "target.armor": "0..9", "target.health": f"1..{points // 100}"}
    return {"ruleset": "starwars", "attack": ATTACK, "sweep": sweep}


def main() -> None:
    for method, keys in (("exact", {}), ("sampled", {"trials": 10_000})):
        run = partial(tenagain.run, method=method, workers=1, **keys)
        times = best_times(
            {str(n): lambda n=n, run=run: run(sweep_of(n)).table for n in (2000, 20_000)}, rounds=4
        )
        print(f"A sweep of 2,000 {method} attacks, from scenario to table: {times['2000']:.2f} s")
        show_ratio("20,000 points against 2,000", times["20000"] / times["2000"], 11, at_most=True)
    if sys.platform == "linux":
        few, many = (memory.kib(sweep_of(points), 10_000) for points in (2000, 20_000))
        peak, table = ((large - small) / 18_000 for small, large in zip(few, many, strict=True))
        print(f"Each further sampled point adds {peak:.1f} KiB of peak memory")
        show_ratio("against what it adds to the table", peak / table)
