import csv
import io
import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

from asking import ROOT, run

DUEL = """
    ruleset: starwars
    attack: {attacker: {pool: 7, weapon: lightsaber}, target: {block: 4}, mode: duel}
"""


def test_csv_and_json_are_the_tidy_table_at_full_precision(write, cli):
    file = write(DUEL + "    sweep: {attacker.pool: [3, 4]}")
    table = run(file).table
    assert json.loads(cli("run", file, "--format", "json").out) == table.to_dict("records")
    rows = [*csv.DictReader(io.StringIO(cli("run", file, "--format", "csv").out))]
    assert [float(row["value"]) for row in rows] == table.value.tolist()
    assert list(rows[0]) == list(table)


def test_roll(cli):
    assert "91.8%" in cli("roll", 7, "--again", 9).out  # 1 - 0.7**7
    for words, mean in ((["7", "--again=8"], 3), (["--rote", "--dice", "3"], 1.7), (["-2"], 1 / 9)):
        assert json.loads(cli("roll", *words, "--format", "json").out)[0]["value"] == pytest.approx(mean)
    assert "Did you mean 'again'?" in cli("roll", 7, "--agian", 9).err
    assert "limit of 100" in cli("roll", 101).err
    assert "'2d6+', at its end" in cli("roll", "2d6+").err
    assert "is missing" in cli("roll", 7, 9).err


@pytest.mark.parametrize(
    ("claim", "flags", "status"),
    [
        ("at_most: 2", [], 0),
        ("at_most: 0.5", [], 1),
        ("at_most: 0.5, expect: fails", [], 0),
        ("at_most: 1", ["--method", "sampled"], 1),
        ("at_most: 1, expect: fails", ["--method", "sampled"], 1),
    ],
)
def test_check_exits_1_on_an_unexpected_verdict(write, cli, claim, flags, status):
    file = write(f"ruleset: starwars\nroll: {{dice: 3}}\nclaims: [{{metric: successes, {claim}}}]")
    assert cli("check", file, *flags).status == status
    assert cli("run", file, *flags).status == 0
    batch = cli("check", "missing.yaml", file, *flags)
    assert (batch.status, "1 claim" in batch.out) == (2, True)


def test_a_traces_rolls_replay_it(write, cli):
    file = write(DUEL)
    for trial in range(8):
        told = cli("trace", file, "--trial", trial, "--seed", 3).out.splitlines()
        replayed = cli("trace", file, "--dice", told[-1].removeprefix("Rolls: ")).out.splitlines()
        assert replayed[2:] == told[2:]
    assert "damage 6" in cli("trace", write(DUEL + "    replay: {dice: [3, 1, 4]}")).out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--dice", "3"], "ran out after 1 roll: 4 dice comes next"),
        (["--dice", "0 1 5"], "left over: 5"),
        (["--dice", "3 x"], "roll 2 is 'x'"),
        (["--dice", "3 -1"], "cannot give"),
        (["--dice", "0 1", "--trial", "2"], "leave out"),
        (["--trial", "-1"], "numbered from 0"),
    ],
)
def test_trace_refusals(write, cli, flags, cause):
    done = cli("trace", write(DUEL), *flags)
    assert (done.status, cause in done.err) == (2, True), done.err


def test_trace_needs_one_point(write, cli):
    file = write(DUEL + "    sweep: {modifier: [1, 2]}")
    assert '--set "modifier=1"' in cli("trace", file).err
    assert "modifiers +2" in cli("trace", file, "--set", "modifier=2").out
    assert "--part" in cli("trace", ROOT / "scenarios/starwars/weapon_cap.yaml").err


def test_catalog_and_rulings(cli):
    assert "thermal_detonator" in cli("catalog").out
    saber = cli("catalog", "Light Saber").out
    assert ("again: 8" in saber, "Star Wars podle" in saber, "e_web" in saber) == (True, True, False)
    assert "Did you mean 'weapons'?" in cli("catalog", "wepons").err
    assert "duel_armor: attack_pool (default) | weapon_dice" in cli("rulings").out


@pytest.mark.slow
def test_long_work_shows_a_bar_on_a_terminal_and_keeps_stdout_clean():
    ours, theirs = pty.openpty()
    words = ["roll", "7", "--method", "sampled", "--trials", "3e8", "--format", "json"]
    settings = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(
        [sys.executable, "-m", "tenagain", *words], stdout=subprocess.PIPE, stderr=theirs, env=settings
    ) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # how Linux ends a terminal's output
            while more := os.read(ours, 4096):
                shown += more
        assert json.load(process.stdout)[0]["trials"] == 300_000_000
    os.close(ours)
    assert "━".encode() in shown


@pytest.mark.parametrize(
    ("line", "game"),
    [("7 --against 5", "The Witcher"), ("7 --dc 12", "The Witcher"), ("7", "Star Wars"), ("7 --again 9", ""),
     ("2d6+2", ""), ("7 --against 5 --ruleset witcher", "")],
)  # fmt: skip
def test_a_roll_that_could_be_meant_for_another_game_says_how_it_was_read(cli, line, game):
    done = cli("roll", *line.split())
    notes = [line for line in done.err.splitlines() if "--ruleset" in line]
    assert done.status == 0
    assert [f"read as a roll in {game}" in note for note in notes] == ([True] if game else [])
