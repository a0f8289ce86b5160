"""What a user's program sees of tenagain, as plain data.

`answers.json.gz` is what commit 9701ffd gave. To record it again, check that commit out elsewhere and run:

    PYTHONPATH=THAT_CHECKOUT/analysis python tests/compatibility/observing.py
"""

import gzip
import inspect
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import tenagain

RELEASED = Path(__file__).parent / "released"
ANSWERS = RELEASED / "answers.json.gz"
SCENARIOS = sorted(
    file.relative_to(RELEASED).as_posix()
    for folder in ("scenarios", "manual")
    for file in (RELEASED / folder).rglob("*.yaml")
)
PROGRAMS = sorted(file.name for file in RELEASED.glob("manual/*.py.txt"))
COMMANDS = [
    "run manual/cap.yaml",
    "run manual/axe.yaml",
    "run manual/axe.yaml --format csv --workers 1 --set target.defense=1",
    "run manual/axe.yaml --format json --method sampled --trials 50000 --seed 3",
    "run scenarios/starwars/weapon_cap.yaml --part duel --set attacker.pool=7 --format json",
    "check manual/axe.yaml",
    "check scenarios/starwars/explosives.yaml",
    "report manual/axe.yaml --out pages --force",
    "roll 7 --again 9 --rote",
    "roll 17 --against 12",
    "roll 7 --against 5 --format json",
    "roll 2d6+2",
    "roll 1d6-3 --ruleset witcher --format json",
    "trace manual/axe.yaml --set attacker.weapon=vibro_axe --set attacker.pool=6 --dice 3",
    "trace scenarios/witcher/worked_example.yaml",
    "catalog starwars weapons",
    "rulings witcher",
    "new melee_weapons",
    "run d20/question.yaml --format json",
    "run d20/question.yaml --format json --method sampled --trials 50000",
    "check d20/question.yaml",
    "trace d20/question.yaml --set armor_class=12 --set edge=advantage --dice '3 12 7'",
    "report d20/question.yaml",
]


def plain(frame):
    return json.loads(frame.to_json(orient="split", index=False, double_precision=12))


def seen_in(result):
    return {
        "table": plain(result.table),
        "wide": [*result.wide()],
        "distributions": [*result.distributions],
        "claims": plain(result.claims),
        "studies": [{"kind": one.kind, "table": plain(one.table)} for one in result.studies],
    }


def scenario(name, settings=None):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", tenagain.ScenarioWarning)
        file = RELEASED / name
        return seen_in(tenagain.run(tenagain.load(file).set(settings) if settings else file))


def program(name):
    names = {}
    exec((RELEASED / "manual" / name).read_text(encoding="utf-8"), names)
    seen = {"names": sorted(key for key in names if not key.startswith("_"))}
    if "result" in names:
        rolls = names["rolls"]
        seen |= seen_in(names["result"]) | {"found": plain(names["found"].table)}
        seen["rolls"] = [str(rolls.dtype), [*rolls.shape], rolls.mean(axis=0).tolist()]
    return seen


def command(line):
    """In a copy of the released files, with the d20 game installed."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(RELEASED, Path(scratch, "work"))
        before = {*folder.rglob("*")}
        path = os.pathsep.join([str(RELEASED / "d20"), *sys.path])
        done = subprocess.run(
            [sys.executable, "-m", "tenagain", *shlex.split(line)],
            cwd=folder, env=os.environ | {"PYTHONPATH": path}, capture_output=True, encoding="utf-8",
        )  # fmt: skip
        written = sorted(file.relative_to(folder).as_posix() for file in {*folder.rglob("*")} - before)
    return {"status": done.returncode, "out": done.stdout, "written": written}


def surface():
    """Each public name, with its parameters if it takes any."""
    things = {name: getattr(tenagain, name) for name in tenagain.__all__}
    for name in ("Scenario", "Result", "Finding"):
        members = inspect.getmembers(things[name])
        things |= {f"{name}.{key}": member for key, member in members if not key.startswith("_")}
    return {
        name: [[key, one.kind.name] for key, one in inspect.signature(thing).parameters.items()]
        if inspect.isfunction(thing)
        else []
        for name, thing in things.items()
    }


if __name__ == "__main__":
    answers = {"surface": surface()}
    for observe, names in ((scenario, SCENARIOS), (program, PROGRAMS), (command, COMMANDS)):
        answers |= {name: observe(name) for name in names}
    ANSWERS.write_bytes(gzip.compress(json.dumps(answers).encode(), mtime=0))
