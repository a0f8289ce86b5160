"""Runs every benchmark, or those named on the command line."""

import importlib
import sys

for name in sys.argv[1:] or ["pools", "duels", "memory", "fights", "witcher_turns", "sliders"]:
    importlib.import_module(name).main()
