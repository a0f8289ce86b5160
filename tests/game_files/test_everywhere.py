"""A game file in commands, studies, reports, the schema, other processes and the app."""

import json
import pickle
import re
import subprocess
import sys

import jsonschema
import pytest
import yaml

import tenagain
from app_states import checked, do, downloaded, settled, words
from asking import ROOT, run
from tenagain.app.document import Document
from tenagain.app.sharing import document_in
from tenagain.app.starters import new_question
from tenagain.app.state import SessionState
from tenagain.app.view import facts_of
from tenagain.rulesets import shipped_games
from tenagain.studies.kinds import STUDIES

pytestmark = pytest.mark.filterwarnings("ignore::tenagain.ScenarioWarning")
GAME = """\
game: Brawl
source: Made up by the tests.
numbers: {hit_from: 4}
sheet: {hp: 3, weapon: {dice: 1d2, bonus: 0}}
health: hp
actions:
  strike:
    target: enemy
    do: |
      if d6 >= hit_from:
        target.hp -= me.weapon.dice + me.weapon.bonus
catalog:
  - gear.csv
  - characters: {thug: {weapon: club}, boss: {hp: 5}}
"""
GEAR = "name;dice;bonus;source\nclub;1d2;1;SECRET note\nSECRET axe;1d4;2;\n"
ATTACK = "ruleset: brawl.yaml\nattack: {attacker: thug, target: boss}\n"
FIGHT = {"ruleset": "brawl.yaml", "fight": {"sides": {"a": {"hero": "boss"}, "b": {"foes": "thug"}}}}


@pytest.fixture(autouse=True)
def _files(write):
    write(GAME, "brawl.yaml")
    write(GEAR, "gear.csv")


def test_the_manual_shows_real_output(write, cli, monkeypatch):
    """Each named block of YAML replaces or adds its keys in that file."""
    monkeypatch.setenv("COLUMNS", "120")
    files, commands = {}, 0
    text = (ROOT / "docs/your-own-game.md").read_text()
    for language, name, block in re.findall(r"```(yaml|console) ?(\S*)\n(.*?)```", text, re.S):
        if language == "yaml":
            keys = {part.partition(":")[0]: part for part in re.split(r"(?m)^(?=\w)", block)}
            write("".join(files.setdefault(name, {}).update(keys) or files[name].values()), name)
            continue
        command, *shown = block.splitlines()
        done, commands = cli(*command.split()[2:]), commands + 1
        assert [line for line in shown if line != "…" and line not in done.out] == [], done.out
        assert "warning" not in done.err
    assert commands == 6


def test_the_reference_pages_examples_run_without_a_warning(write):
    (game, name), *scenarios = (
        found[::-1]
        for found in re.findall(
            r"```yaml ?(\S*)\n(.*?)```", (ROOT / "docs/reference/game-files.md").read_text(), re.S
        )
    )
    write(game, name)
    assert [run(write(text)).warnings for text, _ in scenarios] == [[]] * 4


@pytest.mark.parametrize("name", ["game", *shipped_games()])
def test_new_writes_a_game_that_checks(cli, name):
    assert cli("new", name, "mine.yaml").status == 0
    done = cli("check", "mine.yaml")
    assert (done.status, done.err) == (0, "") and "can be played" in done.out


def test_check_names_the_file_and_the_line(write, cli):
    done = cli("check", write(GAME.replace("me.weapon.bonus", "me.weapon.bonsu"), "brawl.yaml"))
    assert done.status == 2 and "brawl.yaml:11" in done.err and "Did you mean 'me.weapon.bonus'" in done.err
    write(GEAR.replace("1d4", "1d4 + me.hpp"), "gear.csv")
    assert "gear.csv:3" in cli("check", write(GAME, "brawl.yaml")).err


def test_a_fault_in_play_names_its_line(write, cli):
    write(GAME.replace("d6 >=", "6 / (d6 - 1) >="), "brawl.yaml")
    assert re.search(r"brawl.yaml:10: .* divides by zero", cli("run", write(ATTACK)).err)


def test_commands_take_a_game_file(write, cli):
    assert "hit_from" in cli("rules", "brawl.yaml").out
    assert "goblin" in cli("catalog", "fifth_edition").out
    assert "thug" in cli("catalog", "--ruleset", "brawl.yaml").out
    assert "boss" in cli("catalog", "brawl.yaml", "characters").out
    assert (
        "first.win"
        in cli("fight", "boss", "vs", "2", "thug", "--ruleset", "brawl.yaml", "--play", "plain").out
    )
    assert "this is a game, and no question" in cli("run", "brawl.yaml").err
    assert "Did you mean 'brawl.yaml'" in cli("run", write(ATTACK.replace("brawl", "brawk"))).err
    assert "2.50" in cli("run", write(ATTACK), "--rules", write("hit_from: 1", "easy.yaml")).out
    assert (
        "Did you mean 'hit_from'"
        in cli("run", write(ATTACK), "--rules", write("hit_form: 1", "easy.yaml")).err
    )


def test_a_report_holds_its_game_and_only_the_rows_in_use(write, cli, tmp_path, quick_charts):
    write(ATTACK)
    assert cli("report", ".").status == 0
    page = words((tmp_path / "reports/question.html").read_text("utf-8"))
    assert "if d6 >= hit_from:" in page and "Made up by the tests" in page and "club" in page
    assert "SECRET" not in page and "House rule" not in page
    write(GAME.replace("hit_from: 4", "hit_from: 1"), "brawl.yaml")
    cli("report", ".")
    assert "2.50" in (tmp_path / "reports/question.md").read_text("utf-8")


@pytest.mark.slow
def test_every_study_runs_and_the_result_opens_in_another_process(write, tmp_path):
    write(GAME.replace("hit_from: 4", "hit_from: 2"), "easy.yaml")
    pair = {"of": {"hero.weapon": "club"}, "against": {"hero.weapon": "SECRET axe"}}
    one = {"where": {"hero.weapon": "club", "foes.count": 2}}
    studies = {
        "difference": pair, "break_even": pair, "best_choice": {"among": "hero.weapon"},
        "solve": {"for": "hero.hp", "target": "50%"} | one, "weights": one, "matchups": one,
        "compare": {"after": "easy.yaml"}, "price": {"path": "hero.weapon"}, "tactics": one,
        "best_build": {"of": "hero", "budget": 2, "stats": {"hp": "4..6", "weapon.bonus": "0..2"}} | one,
        "fix": {"levers": {"rules.hit_from": [2, 3, 4], "hero.hp": [5, 20]}},
        "find": {"levers": {"hero.hp": [5, 20, 40]}}, "feel": one,
    }  # fmt: skip
    assert studies.keys() == STUDIES.keys() - {"rulings"}  # a game file has none
    result = run(
        **FIGHT, sweep={"hero.weapon": ["club", "SECRET axe"], "foes.count": [1, 2]},
        claims={"metric": "a.win", "at_least": "80%"},
        studies=[{"kind": kind} | keys for kind, keys in studies.items()],
    )  # fmt: skip
    told = [str(finding) for finding in result.studies]
    assert len(told) == len(studies) and all(told)
    (tmp_path / "saved").write_bytes(pickle.dumps(result))
    code = "import pickle; result = pickle.load(open('saved', 'rb'))"
    code += "; print(result.study('weights', where={'foes.count': 1}).table.to_csv())"
    elsewhere = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert elsewhere.strip() == result.study("weights", where={"foes.count": 1}).table.to_csv().strip()


def test_the_schema_covers_games_and_their_scenarios(cli):
    check = jsonschema.Draft7Validator(json.loads(cli("schema", "brawl.yaml").out)).is_valid
    game = yaml.safe_load(GAME)
    assert all(check(yaml.safe_load(file.read_text("utf-8"))) for file in shipped_games().values())
    assert check(game) and check(FIGHT) and check(FIGHT | {"ruleset": game})
    assert not check(game | {"helth": "hp"}) and not check(game | {"actions": {"strike": {"targt": "enemy"}}})
    assert not check({"ruleset": "brawl.yaml", "attack": {"attacker": {"hpp": 3}}})


def test_links_and_downloads_carry_the_game(tmp_path):
    state = SessionState(tmp_path, bool)
    state.open(Document(ATTACK, tmp_path / "q.yaml"), "")
    assert "1.25" in words("".join(settled(state).values()))
    (elsewhere := tmp_path / "elsewhere").mkdir()
    for text in (downloaded(state, "yaml"), document_in(facts_of(state)["link"], elsewhere).text):
        (elsewhere / "saved.yaml").write_text(text, "utf-8")
        assert tenagain.run(elsewhere / "saved.yaml").wide().damage[0] == pytest.approx(1.25)
        assert "SECRET" not in text and "do: |" in text
    assert "hit_from" in (page := downloaded(state, "html")) and "SECRET" not in page


@pytest.mark.parametrize("kind", ["attack", "fight", "day"])
def test_the_app_starts_a_question_for_any_game(tmp_path, kind):
    state = SessionState(tmp_path, bool)
    assert "Brawl" in "".join(do(state, "begin", False, None).values())
    do(state, "new", ["brawl.yaml", kind])
    assert state.answering.display
    assert all(len(checked(new_question(tmp_path, game, kind)).points) == 1 for game in shipped_games())


@pytest.mark.parametrize(("foes", "is_checked"), [(1, False), (2, True)])
def test_a_claim_is_checked_under_good_play_only_where_there_is_a_choice(write, cli, foes, is_checked):
    sides = {"a": {"hero": "boss"}, "b": {"foes": {"count": foes}}}
    scenario = FIGHT | {"fight": {"sides": sides}, "claims": {"metric": "a.win", "at_least": "1%"}}
    assert ("with good play by" in cli("run", write(json.dumps(scenario))).out) == is_checked
