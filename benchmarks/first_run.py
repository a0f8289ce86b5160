"""A new user's first fight, with an empty cache of kernels against a full one."""

import json
import os
import subprocess
import sys
import tempfile
from functools import partial

from timing import best_times, show_ratio

TROOPERS = {"from": "stormtrooper", "count": 4}
FIGHT = {
    "ruleset": "starwars",
    "fight": {"sides": {"jedi": {"knight": "jedi_knight"}, "empire": {"troopers": TROOPERS}}},
}
RUN = """
import json, sys, tenagain
print(tenagain.run(json.loads(sys.argv[1]), trials=int(sys.argv[2])).table.to_csv())
"""
FIRST_GUESS = """
import os, sys, time
from pathlib import Path
from tenagain.app.document import Document
from tenagain.app.state import SessionState

state = SessionState(Path(), bool)
state.open(Document(sys.argv[1], Path("question.yaml").resolve()), "")
while not state.answering.display:
    assert state.answering.is_running
    time.sleep(0.01)
print(state.answering.display.headline, flush=True)
os._exit(0)
"""


def printed(cache: str | None, *words: str) -> str:
    """Without a `cache`, the process gets an empty one."""
    with tempfile.TemporaryDirectory() as empty:
        settings = os.environ | {"NUMBA_CACHE_DIR": cache or empty}
        command = [sys.executable, "-c", *words]
        return subprocess.check_output(command, env=settings, text=True, stderr=subprocess.DEVNULL)


def main() -> None:
    fight = json.dumps(FIGHT)
    with tempfile.TemporaryDirectory() as full:
        compiling = best_times({"once": partial(printed, full, RUN, fight, "1000000")}, rounds=1)["once"]
        print(f"A first run of a million fights, which compiles: {compiling:.0f} s")
        for what, words in {
            "A fight of 1,000 trials": (RUN, fight, "1000"),
            "The app's first guess at it": (FIRST_GUESS, fight),
        }.items():
            works = {"empty": partial(printed, None, *words), "full": partial(printed, full, *words)}
            if works["empty"]() != works["full"]():
                raise SystemExit(f"{what} gives other numbers with an empty cache.")
            times = best_times(works, rounds=3)
            print(f"{what}, from the start of Python, with an empty cache: {times['empty']:.1f} s")
            show_ratio("its time, against that with a full cache", times["empty"] / times["full"])
