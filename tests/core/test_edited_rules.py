"""Nothing restates a rule: with several edited in a copy of the package, exact and sampled still agree."""

import json
import os
import shutil
import subprocess
import sys

import pandas as pd
import pytest

from asking import ROOT, run

EDITS = {
    "witcher/rules/criticals.py": ('["critical_margins"][step]:', '["critical_margins"][step] - 2:'),
    "witcher/rules/checks.py": ("return roll < number", "return roll % 3 == 0 or roll < number - 2"),
    "witcher/rules/damage.py": ("face >= lowest", "11 - face >= lowest"),
    "starwars/rules/penalties.py": ("- boxes_left(fighter))", "- boxes_left(fighter) // 2)"),
    "starwars/rules/defense.py": ('+= numbers["defense_wear"]', "+= 2"),
    "starwars/rules/attacks.py": (
        "successes = successes_of(draw(dice, table))",
        "successes = max(successes_of(draw(dice, table)), draw(dice, table))",
    ),
}
THUG = {"pool": 4, "defense": 1, "health": 3, "weapon": "small_melee"}
QUESTIONS = [
    {
        "ruleset": "witcher",
        "attack": {"attacker": {"attack": 16, "weapon": "d6+8"}, "target": "bandit", "strike": "single"},
    },
    {
        "ruleset": "starwars",
        "fight": {
            "sides": {"a": {"hero": THUG | {"defense": 3, "health": 6}}, "b": {"thugs": THUG | {"count": 2}}}
        },
    },
]
PROGRAM = """
import json, sys, tenagain
for method, trials in (("exact", None), ("sampled", 400_000)):
    print(tenagain.run(json.loads(sys.argv[1]), method=method, trials=trials).table.to_json())
"""


@pytest.mark.slow
@pytest.mark.thorough
@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question["ruleset"])
def test_exact_and_sampled_follow_the_edits_together(tmp_path, question):
    shutil.copytree(
        ROOT / "analysis", tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__")
    )
    for name, (old, new) in EDITS.items():
        file = tmp_path / "tenagain/rulesets" / name
        assert file.read_text("utf-8").count(old) == 1, name
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    settings = os.environ | {"PYTHONPATH": str(tmp_path), "NUMBA_OPT": "1"}  # it compiles faster
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM, json.dumps(question)], env=settings)
    exact, sampled = (pd.DataFrame(json.loads(line)).reset_index() for line in printed.splitlines())
    allowed = 2.2 * (sampled.high - sampled.low) / 2  # 4.3 standard errors
    assert ((exact.value - sampled.value).abs() <= allowed).all()
    assert ((exact.value - run(question, method="exact").table.value).abs() > 5 * allowed).sum() >= 3
