"""The game on the page "Adding a game", installed from outside the package."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from asking import ROOT


def test_a_third_game_needs_nothing_but_its_own_folder(write, tmp_path):
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/adding-a-game.md").read_text(), re.S))
    write(blocks["toml"], "game/pyproject.toml")
    write(blocks["python"], "game/d20_game.py")
    question = write(blocks["yaml"])
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--target", "site", "./game"], check=True)

    def tenagain(*words):
        settings = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        done = subprocess.run(
            [sys.executable, "-m", "tenagain", *words], env=settings, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    for method, tolerance in (("exact", 1e-12), ("sampled", 0.003)):
        rows = json.loads(tenagain("run", question, "--format", "json", "--method", method))
        hits = {
            row["armor_class"]: row["value"]
            for row in rows
            if (row["edge"], row["metric"]) == ("advantage", "hit")
        }
        assert hits == pytest.approx(
            {needed: 1 - ((needed - 1) / 20) ** 2 for needed in range(6, 21)}, abs=tolerance
        )
    assert "fails in 14 of 15 cases" in tenagain("check", question)
    pinned = ["--set", "armor_class=12", "--set", "edge=advantage"]
    assert "damage 7" in tenagain("trace", question, *pinned, "--dice", "3 12 7")
    tenagain("report", question)
    assert all(
        text in Path("reports/question.html").read_text() for text in ("<svg", "ties_hit", "Our own rules.")
    )
    module = tmp_path / "site/d20_game.py"
    module.write_text(module.read_text().replace("Our own rules.", "Our second draft."))
    tenagain("report", question)
    assert "Our second draft." in Path("reports/question.html").read_text()
