"""A game file's fight of four against six: against rivals, after an edit, in a sweep, and in a crowd."""

import subprocess
import sys
import tempfile
from functools import partial
from itertools import count
from pathlib import Path

import tenagain
from d20_rivals import plain_python, tuned_numba
from memory import compare
from tenagain.engine.house.machine_code import translations
from timing import best_times, seconds_each, show_ratio

GAME = Path(__file__).with_name("d20_party.yaml")
HEROES = ("knight", "cleric", "rogue", "wizard")
RUN = "import sys, tenagain; tenagain.run(eval(sys.argv[1]), trials=100_000, workers=1)"


def scenario(game: Path = GAME, times: int = 1) -> dict:
    party = {name: {"from": name, "count": times} for name in HEROES}
    sides = {"party": party, "foes": {"goblins": {"from": "goblin", "count": 6 * times}}}
    return {"ruleset": str(game), "fight": {"sides": sides}, "run": {"method": "sampled"}}


def win_chance(trials: int, **keys: object) -> float:
    return tenagain.run(scenario(**keys), trials=trials, workers=1).wide()["party.win"][0]


def against_rivals() -> None:
    rivals = {
        "ours": (win_chance, 1_000_000),
        "numba": (tuned_numba, 1_000_000),
        "python": (plain_python, 20_000),
    }
    each = seconds_each(rivals, win_chance(2_000_000), 0.5)
    print(f"A game file's fight of four against six: {1e9 * each['ours']:,.0f} ns")
    show_ratio("its time, against Numba tuned for that fight", each["ours"] / each["numba"])
    show_ratio("times as fast as plain Python", each["python"] / each["ours"])


def after_an_edit(folder: Path) -> None:
    file, edits = folder / "edited.yaml", count(1000)

    def edited(play: partial) -> None:
        file.write_text(GAME.read_text().replace("roll = 20", f"roll = 20 or roll = {next(edits)}"))
        play()

    plays = {
        "in one process": partial(win_chance, 100_000, game=file),
        "from the start of Python": partial(
            subprocess.check_call, [sys.executable, "-c", RUN, repr(scenario(file))]
        ),
    }
    for where, play in plays.items():
        times = best_times({"edited": partial(edited, play), "unedited": play}, rounds=5)
        print(f"100,000 trials after an edit of a script, {where}: {times['edited']:.2f} s")
        show_ratio("its time, against an unedited run", times["edited"] / times["unedited"])


def main() -> None:
    against_rivals()
    with tempfile.TemporaryDirectory() as folder:
        after_an_edit(Path(folder))
    before = translations()
    sweep = {"goblins.armor": "10..19", "knight.hp": [1, 12, 30], "goblins.count": [3, 6]}
    tenagain.run(scenario() | {"sweep": sweep}, trials=20_000, workers=1)
    print(f"A sweep of 60 points over its numbers translates {translations() - before} more programs")
    times = best_times({n: partial(win_chance, 100_000, times=n) for n in (1, 10)}, rounds=3)
    show_ratio("the time of 100 fighters, against 10", times[10] / times[1])
    compare("a game file's fight", scenario(), 10**6)
