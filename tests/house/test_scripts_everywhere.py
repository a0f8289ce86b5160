"""Scripts work wherever a house rule does: in every study, in files of rules, in reports and in the app."""

import json
from html import unescape

import jsonschema
import pytest
from ruamel.yaml import YAML

from app_states import do, downloaded, opened, words
from asking import run
from tenagain.app.view import TABS
from tenagain.studies.kinds import STUDIES

TEXT = """\
ruleset: starwars
catalog:
  weapons:
    club: {bonus: 1, cost: 1}
    sap:
      bonus: 1
      cost: 2
      rules:
        triggers:
          hits: other.dazed = 1
  characters:
    thug: {pool: 3, health: 2, defense: 0, willpower: 0, weapon: club}
    medic:
      from: thug
      health: 3
      numbers: {kits: 1}
      tactics: {patch_up: me.boxes_left = 1, order: [patch_up]}
      rules:
        actions:
          patch_up:
            needs: me.kits > 0
            do: |
              me.kits -= 1  # <b>one</b> `kit`
              if true:
                heal(me, 2)
              tally patches
rules:
  conditions:
    dazed: {skips_turn: true}
fight:
  sides:
    a: {doc: {from: medic, weapon: sap}}
    b: {foe: thug}
"""
SCENARIO = YAML(typ="safe").load(TEXT)
KITS, WEAPONS = {"sweep": {"doc.numbers.kits": "0..3"}}, {"sweep": {"doc.weapon": ["club", "sap"]}}
CLAIM = {"claims": {"metric": "a.win", "at_least": "90%"}}
BEFORE = SCENARIO | {"rules": {"conditions": {"dazed": {}}}}
EACH_STUDY = {
    "difference": (WEAPONS, {"of": {"doc.weapon": "sap"}, "against": {"doc.weapon": "club"}}),
    "compare": ({}, {"before": BEFORE}),
    "weights": ({}, {"stats": ["doc.numbers.kits"]}),
    "rulings": (CLAIM, {}),
    "solve": ({"sweep": {"foe.pool": "1..12"}}, {"for": "foe.pool", "target": "60%"}),
    "break_even": (
        {"sweep": {"foe.pool": "1..4", "doc.weapon": ["club", "sap"]}},
        {"along": "foe.pool", "of": {"doc.weapon": "sap"}, "against": {"doc.weapon": "club"}},
    ),
    "price": (WEAPONS, {"of": {"doc.weapon": "sap"}}),
    "best_choice": (WEAPONS, {"among": "doc.weapon"}),
    "matchups": ({}, {"section": "characters", "entries": ["medic", "thug"]}),
    "fix": (CLAIM, {"levers": {"doc.defense": [0, 9]}}),
    "best_build": ({}, {"of": "doc", "budget": 1, "stats": {"pool": "3..4", "numbers.kits": "1..2"}}),
    "tactics": ({}, {}),
    "find": (CLAIM, {"levers": {"doc.defense": [0, 9]}}),
    "feel": ({}, {}),
}


@pytest.mark.parametrize("kind", STUDIES)
def test_a_study(kind):
    keys, study = EACH_STUDY[kind]
    (finding,) = run(SCENARIO | keys | {"studies": {"kind": kind} | study}).studies
    assert len(finding.table) > 0


def test_a_study_sees_what_the_script_does():
    with_sap, with_club = run(SCENARIO | WEAPONS).wide()["a.win"][::-1]
    (finding,) = run(SCENARIO | {"studies": {"kind": "compare", "before": BEFORE, "metric": "a.win"}}).studies
    assert with_sap > with_club + 0.01
    assert f"+{100 * (with_sap - with_club):.1f} points" in finding.sentence


def test_good_play_keeps_a_fighters_own_tactics_in_what_it_gives_to_paste(write, cli):
    shown = cli("run", write(TEXT + "  play: best\n")).out
    assert "patch_up: me.boxes_left = 1" in shown.replace('"', "")
    assert "order: patch_up" in shown.replace('"', "")


def test_a_file_of_rules_may_hold_scripts_and_name_a_combatant(write, cli):
    write(TEXT + "claims: {metric: b.win, at_least: 5%}\n")
    rules = write('triggers: {fight_start: "if me = doc: hurt(foe, foe.boxes_left)"}', "mine.yaml")
    assert "fails (was: holds)" in cli("check", "question.yaml", "--rules", rules, "--no-good-play").out


def test_a_report_shows_each_script_as_it_was_written(write, cli, tmp_path, quick_charts):
    cli("report", write(TEXT + "sweep: {doc.from: [medic, thug]}\n"), "--out", "out")
    script = "me.kits -= 1  # <b>one</b> `kit`\nif true:\n  heal(me, 2)\ntally patches"
    page, markdown = ((tmp_path / f"out/question.{kind}").read_text("utf-8") for kind in ("html", "md"))
    assert "<b>one" not in page
    assert f"<pre>{script}</pre>" in unescape(page)
    assert "The action 'patch_up', for doc, in some cases." in unescape(page)
    assert "".join(f"\n    {line}" for line in script.splitlines()) in markdown


def test_the_schema_takes_scripts(cli):
    jsonschema.validate(SCENARIO, json.loads(cli("schema").out))


def test_the_app_answers_and_keeps_scripts_whole():
    state = opened(TEXT)
    for tab in TABS:
        assert "mean count of “patches” for doc" in words(do(state, "tab", tab, tab)["answer"])
    assert YAML(typ="safe").load(downloaded(state, "yaml")) == SCENARIO
