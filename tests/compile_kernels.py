"""Compiles one game's kernels before the tests start.

One process translates a game's rules once for all of its kernels. Left to the tests, each worker would do so.
"""

import sys
from dataclasses import replace

import numpy as np

import tenagain
from tenagain.runner.jobs import Job

BLOCKS = {
    "fight": {"sides": {"a": {"x": {}}, "b": {"y": {}}}},
    "day": {"party": {"x": {}}, "fights": {"one": {"enemies": {"y": {}}}}},
    "attack": {"attacker": {}},
}

for kind, block in BLOCKS.items():
    setup = tenagain.load({"ruleset": sys.argv[1], kind: block})._checked.question.parts[0].points[0]
    for trials in [range(1)] if setup.never_exact else [range(1), None]:
        Job(setup, np.uint64(0), trials).compile()
    if kind == "fight" and not setup.never_exact:
        Job(replace(setup, is_perfect=True), np.uint64(0), None).compile()
