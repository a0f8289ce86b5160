"""Whole commands, from start to exit."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import best_times, show_ratio

TENAGAIN = str(Path(sys.executable).with_name("tenagain"))


def command(*words: str) -> partial:
    return partial(subprocess.run, words, check=True, capture_output=True)


def main() -> None:
    ours = {words: command(TENAGAIN, *words.split()) for words in ("--help", "catalog", "roll 7")}
    imports = {
        code: command(sys.executable, "-c", code) for code in ("import pandas", "import numba, pandas")
    }
    times = best_times(ours | imports, rounds=12)
    for words, code in zip(ours, ("import pandas", *imports), strict=True):
        print(f"tenagain {words}: {times[words]:.2f} s")
        show_ratio(f"against {code}", times[words] / times[code])
    with tempfile.TemporaryDirectory() as out:
        report = partial(command, TENAGAIN, "report", "--out", out)
        forced = best_times({"all": report("--force")}, rounds=2)["all"]  # the first round may compile
        again = best_times({"again": report()}, rounds=2)["again"]
    print(f"All shipped reports, on every core: {forced:.0f} s, and {again:.1f} s when nothing has changed")
