"""Runs every benchmark, or those named on the command line."""

import importlib
import sys

EVERY = [
    "precision", "release", "formulas", "pools", "duels", "memory", "fights", "days",
    "game_files", "crowds", "witcher_turns", "good_play", "play_quality", "game_night",
    "sweeps", "sliders", "app", "commands", "first_run",
]  # fmt: skip

for name in sys.argv[1:] or EVERY:
    importlib.import_module(name).main()
