"""Kernels do not check their indexes, so this pass runs the extremes with the checks on."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from asking import ROOT, run, setup_of
from tenagain.engine.play import exhaust

GUN = {"bonus": 1, "again": 8, "skill": "firearms", "automatic": True}
EXTREMES = [
    {"roll": {}, "sweep": {"dice": [-100, 0, 1, 100], "again": [8, "none"], "rote": [False, True]}},
    {
        "attack": {"attacker": {"weapon": GUN}, "target": {"deflect": 100, "health": 1}, "fire": "full_auto"},
        "sweep": {
            "attacker.pool": [-100, 97],
            "mode": ["normal", "deflect"],
            "target.scale": ["individual", "unit"],
        },
    },
    {
        "attack": {
            "attacker": {"pool": 100, "weapon": {"bonus": 100}},
            "target": {"block": 100},
            "mode": "duel",
        }
    },
    {
        "attack": {"attacker": {"pool": 98}},
        "sweep": {"attacker.weapon": ["net_launcher", "grenade_launcher"]},
    },
    {
        "blast": {"explosive": {"far_dice": 100, "again": 8}},
        "sweep": {"zone": ["near", "far"], "dive": [False, True]},
    },
]


def checked_pass():
    for scenario in EXTREMES:
        for method in ("auto", "sampled"):
            run(**scenario, method=method, trials=20_000)
    setup = setup_of(roll={"dice": 100, "again": "none", "rote": True})
    with pytest.raises(IndexError):  # proves that the checks are on
        exhaust(replace(setup, scene={**setup.scene, "dice": 101}))
    print("in bounds")


def test_no_rule_reads_out_of_bounds(tmp_path):
    settings = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path), "PYTHONPATH": str(ROOT / "tests")}
    done = subprocess.run(
        [sys.executable, __file__], env=os.environ | settings, capture_output=True, text=True
    )
    assert done.stdout == "in bounds\n", done.stderr


if __name__ == "__main__":
    checked_pass()
