"""The command, as a process of its own."""

import subprocess
import sys

COMMAND = [sys.executable, "-m", "tenagain"]
ROLL = "ruleset: starwars\nroll: {dice: 3}\n"


def start(*words, **keys):
    keys = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | keys
    return subprocess.Popen([*COMMAND, *map(str, words)], **keys)


def ended(process):
    """Its status and its messages, among which there is never a traceback."""
    _, err = process.communicate(timeout=120)
    assert not any(sign in (err or "") for sign in ("Traceback", "Exception ignored")), err
    return process.returncode, err
