"""An exact sweep of 1,000 Duel attacks, from scenario to table."""

from collections.abc import Callable
from functools import cache
from itertools import product

import icepool
import pandas as pd

import tenagain
from timing import agree, best_times, show_ratio

SWEEP = {
    "attacker.pool": range(3, 13),
    "target.block": range(1, 11),
    "attacker.weapon.bonus": range(1, 6),
    "attacker.weapon.again": [10, 9],
}
SCENARIO = {
    "ruleset": "starwars",
    "attack": {"attacker": {"weapon": {}}, "target": {"defense": 0, "health": 7}, "mode": "duel"},
    "sweep": SWEEP,
}
DEPTH = {10: 10, 9: 15}  # enough explosions to agree to 1e-9


def pool_of(size: int, again: int) -> icepool.Die:
    def face(number: int) -> object:
        return 1 + icepool.Again if number >= again else int(number >= 8)

    return size @ icepool.d10.map(face, again_depth=DEPTH[again])


def row_of(margin: icepool.Die, damage: icepool.Die) -> dict[str, float]:
    return {
        "damage": float(damage.mean()),
        "hit": float(damage.probability(">", 0)),
        "down": float(damage.probability(">=", 7)),
        "clinch": float(margin.probability(0)),
    }


def with_icepool() -> pd.DataFrame:
    """The rule as it reads, with each pool built only once."""
    pool = cache(pool_of)

    def duel(attack: int, block: int, bonus: int, again: int) -> dict[str, float]:
        margin = pool(attack, 10) - pool(block, 10)
        return row_of(margin, margin.map(lambda lead: lead + pool(bonus, again) if lead > 0 else 0))

    return pd.DataFrame([duel(*point) for point in product(*SWEEP.values())])


def with_icepool_tuned() -> pd.DataFrame:
    """Reworked for this sweep alone: tails trimmed, margins shared, and the rule as one convolution."""

    @cache
    def pool(size: int, again: int) -> icepool.Die:
        whole = pool_of(size, again)
        return whole.clip(max_outcome=max(n for n in whole if whole.probability(">=", n) > 1e-13))

    @cache
    def margin_of(attack: int, block: int) -> icepool.Die:
        return (pool(attack, 10) - pool(block, 10)).clip(min_outcome=-1)

    def duel(attack: int, block: int, bonus: int, again: int) -> dict[str, float]:
        margin = margin_of(attack, block)
        return row_of(margin, (margin > 0).if_else(margin.truncate(min_outcome=1) + pool(bonus, again), 0))

    return pd.DataFrame([duel(*point) for point in product(*SWEEP.values())])


def main() -> None:
    ours = tenagain.run(SCENARIO, workers=1).wide()

    def checked(rival: Callable[[], pd.DataFrame]) -> None:
        theirs = rival()
        agree(rival.__name__, 0, (ours[theirs.columns] - theirs).abs().max().max(), within=1e-9)

    rivals = {
        "tenagain": lambda: tenagain.run(SCENARIO, workers=1).table,
        "icepool": lambda: checked(with_icepool),
        "tuned": lambda: checked(with_icepool_tuned),
    }
    times = best_times(rivals, rounds=2)
    print(f"An exact sweep of {len(ours):,} Duel attacks: {times['tenagain']:.2f} s")
    show_ratio("against icepool", times["icepool"] / times["tenagain"])
    show_ratio("against icepool, with the maths reworked for this sweep", times["tuned"] / times["tenagain"])
