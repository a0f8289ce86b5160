"""A fight has more metrics than a window has room for."""

import csv
import io
import re

import pytest

from asking import run

FIGHT = """
    ruleset: starwars
    run: {trials: 400}
    fight:
      sides:
        heroes: {knight: jedi_knight, smuggler: smuggler}
        empire: {troopers: {from: stormtrooper, count: 4}, hunter: bounty_hunter}
"""
SWEPT = FIGHT + "    sweep: {troopers.count: 2..5, distance: [0, 20]}\n"


@pytest.fixture(autouse=True)
def _window(monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")


def first_table(out):
    return out.split("\n\n")[1].splitlines()


def cells(out):
    return [re.split(r"\s{2,}", line.strip()) for line in first_table(out)]


def test_a_swept_fight_leads_with_who_wins_and_owns_up_to_the_rest(write, cli):
    file = write(SWEPT)
    out, wide = cli("run", file).out, run(file).wide()
    header, *rows = cells(out)
    assert header[:5] == ["troopers.count", "distance", "heroes.win", "empire.win", "rounds"]
    assert [float(row[2].split("%")[0]) for row in rows] == pytest.approx(100 * wide["heroes.win"], abs=0.051)
    zeros = [name for name in wide if not wide[name].any()]
    assert {"draw", "timeout"} <= {*zeros}
    assert re.split(", | and ", re.search(r"Never seen: (.*?)\. ", out)[1]) == zeros
    named, more = re.search(r"also has (.*) and (\d+) more\.", out).groups()
    rest = [name for name in wide if name not in (*header, *zeros)]
    assert (named.split(", "), int(more)) == (rest[:3], len(rest) - 3)
    assert not {*zeros} & {*header}


@pytest.mark.parametrize("window", [60, 80, 100, 160])
def test_it_fills_the_window_and_no_more_whatever_the_claims(write, cli, monkeypatch, window):
    monkeypatch.setenv("COLUMNS", str(window))
    metrics = "knight.down smuggler.dying heroes.any_dead hunter.down empire.damage_taken troopers.dying"
    claims = "".join(f"\n      - {{metric: {metric}, at_least: 0}}" for metric in metrics.split())
    out = cli("run", write(f"{SWEPT}    claims:{claims}"), "--no-good-play").out
    assert window - 15 < max(map(len, first_table(out))) <= window
    assert cells(out)[0][2:4] == ["heroes.win", "knight.down"]


def test_the_win_chance_stays_where_it_is_zero_or_has_no_room(write, cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "10")
    out = cli("run", write(FIGHT + "      max_rounds: 1\n    sweep: {troopers.count: [20, 30]}")).out
    assert [row[-1].split()[0] for row in cells(out)] == ["heroes.win", "0.0%", "0.0%"]


def test_programs_get_every_metric_and_a_book_gets_the_same_in_any_window(write, cli, monkeypatch):
    file = write(SWEPT)
    rows = csv.DictReader(io.StringIO(cli("run", file, "--format", "csv").out))
    assert {row["metric"] for row in rows} >= {"draw", "timeout", "hunter.dying", "empire.any_dead"}
    page = cli("run", file, "--format", "markdown").out
    monkeypatch.setenv("COLUMNS", "40")
    assert cli("run", file, "--format", "markdown").out == page


def test_a_notebook_says_what_it_leaves_out(write):
    cell = run(write(SWEPT))._repr_html_()
    assert ("Never seen: draw" in cell, "also has" in cell) == (True, True)


def test_a_single_fight_has_a_row_for_each_metric(write, cli):
    file = write(FIGHT)
    wide = run(file).wide()
    assert [row[0] for row in cells(cli("run", file).out)[1:]] == [name for name in wide if wide[name].any()]


def test_a_day_leads_with_getting_through_it(write, cli):
    file = write("""
        ruleset: starwars
        run: {trials: 400}
        day:
          party: {kira: padawan}
          fights: {gate: {enemies: {scout: stormtrooper}}, hall: {enemies: {guards: stormtrooper}}}
        sweep: {guards.count: 1..3}
    """)
    assert cells(cli("run", file).out)[0][:4] == ["guards.count", "party.win", "gate.win", "hall.win"]


def test_an_attack_keeps_its_columns_of_zeros(write, cli):
    out = cli("run", write("ruleset: starwars\nattack: {}\nsweep: {attacker.pool: [3, 4]}")).out
    assert "deflected" in cells(out)[0]


def test_good_play_is_never_asked_for_in_vain(write, cli):
    file = write(FIGHT)
    assert "it checks claims about a fight or a day" in cli("run", file, "--good-play").err
    assert "CSV has no verdicts" in cli("run", file, "--good-play", "--format", "csv").err


def test_a_fight_in_one_line_can_be_played_well(cli):
    words = ["fight", "smuggler", "vs", "stormtrooper", "--trials", "2000"]
    assert "tactics: {" not in cli(*words).out
    assert re.search(
        r"Spend Willpower on attacks\.\s+tactics: \{.*willpower", cli(*words, "--play", "best").out
    )
    assert "Did you mean 'best'?" in cli(*words, "--play", "bets").err
