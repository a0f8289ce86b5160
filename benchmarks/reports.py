"""Writing all shipped reports, against the last release writing its own. Both start with nothing compiled."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from release import ROOT, package_at
from timing import show_ratio

RELEASE = "63e5693"
TURN_SECONDS = {"now": 10, "then": 5}
"""The two take turns at the whole machine, so that a busy spell slows both alike."""


def paused_report(checkout: Path, folder: Path) -> subprocess.Popen:
    settings = {"PYTHONPATH": str(checkout / "analysis"), "NUMBA_CACHE_DIR": str(folder / "kernels")}
    command = [sys.executable, "-m", "tenagain", "report", "--out", folder / "reports"]
    process = subprocess.Popen(command, cwd=checkout, env=os.environ | settings, stdout=subprocess.DEVNULL)
    process.send_signal(signal.SIGSTOP)
    return process


def seconds_in_turns(processes: dict[str, subprocess.Popen]) -> dict[str, float]:
    seconds = dict.fromkeys(processes, 0.0)
    while running := [name for name, process in processes.items() if process.returncode is None]:
        for name in running:
            started = time.perf_counter()
            processes[name].send_signal(signal.SIGCONT)
            with suppress(subprocess.TimeoutExpired):
                processes[name].wait(TURN_SECONDS[name])
            processes[name].send_signal(signal.SIGSTOP)
            seconds[name] += time.perf_counter() - started
    if any(process.returncode for process in processes.values()):
        raise SystemExit("A report could not be written.")
    return seconds


def compare(folder: Path) -> None:
    with package_at(RELEASE) as package:
        checkouts = {"now": ROOT, "then": package.parent}
        seconds = seconds_in_turns({name: paused_report(at, folder / name) for name, at in checkouts.items()})
    now, then = (len([*(folder / name).glob("reports/*/*.md")]) for name in checkouts)
    print(f"Writing the {now} shipped reports: {seconds['now']:.0f} s")
    show_ratio(f"its time, against the release's for its {then}", seconds["now"] / seconds["then"])


def main() -> None:
    if hasattr(signal, "SIGSTOP"):
        with tempfile.TemporaryDirectory() as folder:
            compare(Path(folder))
