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
tenagain.run(json.loads(sys.argv[1]), method="sampled", trials=int(sys.argv[2]), workers=1).table
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def peak_kib(scenario: dict, trials: int) -> int:
    return int(subprocess.check_output([sys.executable, "-c", CHILD, json.dumps(scenario), str(trials)]))


def compare(name: str, scenario: dict) -> None:
    if sys.platform != "linux":
        print(f"Peak memory of {name}: measured on Linux only")
        return
    peak_kib(scenario, 1)  # compiling takes more memory than any run
    few, many = peak_kib(scenario, 10**7), peak_kib(scenario, 10**8)
    print(f"Peak memory of {name}: {few / 1024:.0f} MiB at 10 million trials")
    show_ratio("100 million trials against 10 million", many / few, 1.1, at_most=True)


def main() -> None:
    compare("a sampled Duel attack", DUEL)
