"""Short ways to put a question to the product."""

import os
import warnings
from functools import cache
from pathlib import Path

import tenagain
from tenagain.common.errors import NOWHERE
from tenagain.dice.narrated import TypedRolls
from tenagain.engine.narrate import narrate

ROOT = Path(__file__).parents[1]
SHIPPED = sorted((ROOT / "scenarios").rglob("*.yaml"))
SAME_KERNELS = {
    "NUMBA_CACHE_DIR": os.environ.get("NUMBA_CACHE_DIR", str(ROOT / "analysis/tenagain/engine/__pycache__"))
}
"""With this in its environment, a copy of the package compiles only the kernels whose rules differ."""


@cache
def shipped(file):
    """Checking all of the shipped scenarios takes seconds, so tests that only read them share them."""
    return tenagain.load(file)


def run(scenario=None, /, *, method=None, trials=None, seed=None, workers=None, **keys):
    """Warnings stay in `result.warnings`. Claims are not checked under good play, which takes a search."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", tenagain.ScenarioWarning)
        scenario = scenario or {"ruleset": "starwars", **keys}
        return tenagain.run(
            scenario, method=method, trials=trials, seed=seed, workers=workers, good_play=False
        )


def values(**keys):
    """Each metric of a scenario with one point."""
    table = run(**keys).table
    return dict(zip(table["metric"], table["value"], strict=True))


def setup_of(**keys):
    return tenagain.load({"ruleset": "starwars", **keys})._checked.question.parts[0].points[0]


def replay(rolls, **keys):
    """Plays one trial with these rolls, all of which it must use."""
    return narrate(setup_of(**keys), TypedRolls([(str(roll), NOWHERE) for roll in rolls]))


def pools(story):
    """What was rolled, in order, such as "7 dice, 9-again"."""
    return [line.strip()[1:].rsplit(":", 1)[0] for line in story.lines if line.startswith("    [")]
