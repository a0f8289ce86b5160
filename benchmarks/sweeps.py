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


def tables(points: int, times: int, **keys: object) -> list[int]:
    return [len(tenagain.run(sweep_of(points), workers=1, **keys).table) for _ in range(times)]


def main() -> None:
    for method, keys in (("exact", {}), ("sampled", {"trials": 10_000})):
        # The small sweep runs ten times over, or its best time alone would fit between two busy moments.
        works = {str(n): partial(tables, n, 20_000 // n, method=method, **keys) for n in (2000, 20_000)}
        small, large = best_times(works, rounds=4).values()
        print(f"A sweep of 2,000 {method} attacks, from scenario to table: {small / 10:.2f} s")
        show_ratio("20,000 points against 2,000", 10 * large / small)
    if sys.platform == "linux":
        few, many = (memory.kib(sweep_of(points), 10_000) for points in (2000, 20_000))
        peak, table = ((large - small) / 18_000 for small, large in zip(few, many, strict=True))
        print(f"Each further sampled point adds {peak:.1f} KiB of peak memory")
        show_ratio("against what it adds to the table", peak / table)
