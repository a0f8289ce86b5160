"""Sampled fights, against the first release, which is taken from the repository's history."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import fights
import witcher_turns
from timing import agree, best_times, show_ratio

RELEASE = "9701ffd"
ROOT = Path(__file__).parents[1]
TROOPERS = {"from": "stormtrooper", "count": 5}
KNIGHT = {
    "ruleset": "starwars",
    "fight": {"sides": {"jedi": {"knight": "jedi_knight"}, "empire": {"troopers": TROOPERS}}},
}
FIGHTS = {
    "The one-on-one fight": (fights.SCENARIO, 500_000),
    "A knight against five troopers": (KNIGHT, 100_000),
    "The witcher against two bandits": (witcher_turns.FIGHT, 200_000),
}
PLAYER = """
import json, sys, tenagain
for line in sys.stdin:
    scenario, trials = json.loads(line)
    print(tenagain.run(scenario, trials=trials, workers=1).table.value[0], flush=True)
"""


@contextmanager
def player(package: Path) -> Iterator[subprocess.Popen]:
    """A process that answers scenarios with the package in that folder."""
    environment = os.environ | {"PYTHONPATH": str(package)}
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE) | {"stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", PLAYER], env=environment, text=True, **pipes) as process:
        yield process


def play(process: subprocess.Popen, scenario: dict, trials: int | None) -> float:
    print(json.dumps([scenario, trials]), file=process.stdin, flush=True)
    return float(process.stdout.readline())


def sampled(packages: dict[str, Path]) -> None:
    with player(packages["now"]) as now, player(packages["then"]) as then:
        for name, (scenario, trials) in FIGHTS.items():
            works = {
                "now": partial(play, now, scenario, trials),
                "then": partial(play, then, scenario, trials),
            }
            agree("The release", works["now"](), works["then"](), within=0.01)
            times = best_times(works, rounds=40)
            print(f"{name}, sampled: {1e9 * times['now'] / trials:.0f} ns each")
            show_ratio("its time, against the release's", times["now"] / times["then"])


@contextmanager
def package_at(commit: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "analysis"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder, "analysis")


def main() -> None:
    with package_at(RELEASE) as then:
        sampled({"now": ROOT / "analysis", "then": then})
