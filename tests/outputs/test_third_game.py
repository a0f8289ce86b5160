"""The game on the page "Adding a game", installed from outside the package."""

import importlib
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from asking import ROOT
from tenagain import rulesets
from tenagain.engine import version

pytestmark = pytest.mark.slow


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder of packages, whose games are forgotten afterwards."""
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.setattr(rulesets, "_installed", rulesets._installed.__wrapped__)
    return tmp_path / "site"


def test_a_third_game_needs_nothing_but_its_own_folder(write, cli, site):
    blocks = dict(
        re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/reference/adding-a-game.md").read_text(), re.S)
    )
    write(blocks["toml"], "game/pyproject.toml")
    write(blocks["python"], "game/d20_game.py")
    question = write(blocks["yaml"])
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--target", site, "./game"], check=True)
    importlib.invalidate_caches()

    def tenagain(*words):
        done = cli(*words)
        assert done.status == 0, done.err
        return done.out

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
        text in Path("reports/question.html").read_text() for text in ("<svg", "“ties hit”", "Our own rules.")
    )
    assert "kept" in cli("report", question).err
    write(blocks["python"].replace("dice, 20", "dice, 12"), "site/d20_game.py")
    version._digest.cache_clear()  # as in the next process
    assert "wrote" in cli("report", question).err
