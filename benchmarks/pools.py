"""Pools of 10 dice with 9-again."""

import numpy as np
from scipy.stats.sampling import DiscreteAliasUrn

import tenagain
from timing import agree, best_times, show_ratio

POOLS, DICE, AGAIN = 5_000_000, 10, 9
BATCH = 50_000  # keeps NumPy's arrays in the processor's cache


def numpy_die_by_die(rng: np.random.Generator) -> np.ndarray:
    results = np.empty(POOLS, np.int32)
    for start in range(0, POOLS, BATCH):
        faces = rng.integers(1, 11, (DICE, BATCH), np.uint8)
        successes = (faces >= 8).sum(axis=0, dtype=np.int32)
        owners = np.flatnonzero(faces >= AGAIN) % BATCH
        while len(owners):
            faces = rng.integers(1, 11, len(owners), np.uint8)
            successes += np.bincount(owners[faces >= 8], minlength=BATCH)
            owners = owners[faces >= AGAIN]
        results[start : start + BATCH] = successes
    return results


def main() -> None:
    rng = np.random.default_rng(0)
    die = np.append(0.7, 0.24 * 0.2 ** np.arange(40))
    chances = np.polynomial.polynomial.polypow(die, DICE)[:40]
    urn = DiscreteAliasUrn(chances, random_state=rng)
    rivals = {
        "tenagain": lambda: tenagain.roll_pools(DICE, AGAIN, size=POOLS, seed=0),
        "SciPy's DiscreteAliasUrn": lambda: urn.rvs(POOLS),
        "NumPy, die by die": lambda: numpy_die_by_die(rng),
        "NumPy's choice() from the known distribution": lambda: rng.choice(40, POOLS, p=chances),
    }
    for name, work in rivals.items():
        agree(name, 3.75, work().mean(), within=0.005)
    times = best_times(rivals, rounds=9)
    print(f"10-die 9-again pools: {1e9 * times['tenagain'] / POOLS:.1f} ns each")
    for name in [*rivals][1:]:
        show_ratio(f"against {name}", times[name] / times["tenagain"])
