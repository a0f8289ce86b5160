"""Sizes past which input is refused before any work starts."""

FILE_BYTES = 1 << 20
NESTING = 32
POOL_DICE = 100
SWEEP_POINTS = 100_000
TRIALS = 10**10
EXACT_PATHS = 10**9
COMPARISONS = 10**7
WORKERS = 1024
