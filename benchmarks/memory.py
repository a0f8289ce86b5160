"""Peak memory of a whole process, against the number of trials."""

import json
import subprocess
import sys

from timing import show_ratio

DUEL = {
    "ruleset": "starwars",
    "attack": {"attacker": {"pool": 7, "weapon": "lightsaber"}, "target": {"block": 5}, "mode": "duel"},
}
# Linux's own count starts afresh in a new program. getrusage() would include this parent's peak.
CHILD = """
import json, re, sys, tenagain
table = tenagain.run(json.loads(sys.argv[1]), method="sampled", trials=int(sys.argv[2]), workers=1).table
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
print(table.memory_usage(deep=True).sum() // 1024)
"""


def kib(scenario: dict, trials: int) -> tuple[int, int]:
    """The peak, and the size of the table."""
    peak, table = subprocess.check_output(
        [sys.executable, "-c", CHILD, json.dumps(scenario), str(trials)]
    ).split()
    return int(peak), int(table)


def compare(name: str, scenario: dict, trials: int = 10**7) -> None:
    if sys.platform != "linux":
        print(f"Peak memory of {name}: measured on Linux only")
        return
    kib(scenario, 1)  # compiling takes more memory than any run
    few, many = kib(scenario, trials)[0], kib(scenario, 10 * trials)[0]
    print(f"Peak memory of {name}: {few / 1024:.0f} MiB at {trials:,} trials")
    show_ratio("ten times the trials, against that", many / few)


def main() -> None:
    compare("a sampled Duel attack", DUEL)
