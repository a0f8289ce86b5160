"""`new` and `schema`."""

import json
from pathlib import Path

import jsonschema
import pytest
from ruamel.yaml import YAML

import tenagain
from asking import SHIPPED
from tenagain.cli.schema import scenario_schema

VALIDATOR = jsonschema.Draft7Validator(scenario_schema())


def read(path):
    return YAML(typ="safe").load(Path(path).read_text(encoding="utf-8"))


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.stem)
def test_each_shipped_scenario_fits_the_schema_and_starts_a_commented_copy(write, cli, file):
    VALIDATOR.validate(read(file))
    assert cli("new", file.stem, "mine").out == "mine.yaml\n"
    assert read("mine.yaml") == read(file)
    assert "# Which game: a name, or a game file of your own.\nruleset:" in Path("mine.yaml").read_text(
        encoding="utf-8"
    )


@pytest.mark.slow
def test_new_lists_runs_and_never_overwrites(write, cli):
    listed = cli("new").out
    assert all(file.stem in listed for file in SHIPPED)
    assert cli("new", "mine.yaml").status == cli("check", "mine.yaml").status == 0
    write("my work", "mine.yaml")
    assert "exists already" in cli("new", "mine.yaml", "--from", "walker").err
    assert Path("mine.yaml").read_text() == "my work"
    assert "Did you mean 'weapon_cap'?" in cli("new", "weapon-cup").err


EVENTS = """
    title: Every key of an encounter
    answer: It takes {even.nearest} of them.
    featured: true
    ruleset: witcher
    run: {distributions: party.damage_taken}
    day:
      play: {party: best}
      party:
        geralt:
          from: witcher
          wounds: 3
          tactics:
            strike: (IF target.sp>=12 then strong else fast)
            feint: target.stunned
            recover_below: round
      fights:
        road:
          enemies: {thugs: {from: bandit, arrives: 2, flees: me.hp_left < 9}}
          goal: {party: round >= 5}
        bridge: {enemies: {troll: {flees: never}}, rest: {heal: 1, sta: 5}}
    sweep: {thugs.count: 1..3}
    claims: {name: safe, metric: party.any_dead, at_most: 5%}
    studies:
      - {kind: solve, name: even, for: thugs.count, target: 50%}
      - {kind: tactics}
      - {kind: best_build, of: geralt, budget: 2, stats: {ref: 9..11, body: [7, 8]}, costs: {ref: 2}}
      - {kind: fix, levers: {rules.strong_penalty: 1..3}, claims: [safe]}
    plots: {kind: drain}
"""


def test_the_schema_takes_every_key_of_an_encounter(write):
    file = write(EVENTS)
    assert tenagain.load(file).title
    VALIDATOR.validate(read(file))


def test_the_command_prints_a_valid_schema(cli):
    jsonschema.Draft7Validator.check_schema(json.loads(cli("schema").out))


@pytest.mark.parametrize(
    "keys",
    [
        {"atack": {}},
        {"attack": {"attacker": {"pol": 3}}},
        {"attack": {"mode": "dual"}},
        {"roll": {"dice": 101}},
        {"roll": {"base": 12}},
        {"rulings": {"ablation": False}},
        {"fight": {"sides": {"a": {"b": {"tactics": {"strike": "fast"}}}}}},
        {"fight": {"play": "optimal"}},
        {"fight": {"sides": {"a": {"b": {"arrives": 0}}}}},
        {"fight": {"sides": {"a": {"b": {"tactics": {"stance": "all in"}}}}}},
        {"fight": {"sides": {"a": {"b": {"tactics": {"lend_sheet": "round > 1"}}}}}},
        {"day": {"party": {"a": {"wounds": -1}}}},
        {"day": {"fights": {"a": {"sides": {}}}}},
        {"day": {"fights": {"a": {"rest": {"sta": 1}}}}},
        {"day": {"fights": {"a": {"enemies": {"b": {"flies": True}}}}}},
        {"featured": "first"},
        {"studies": [{"kind": "best_build", "points": 3}]},
        {"studies": [{"kind": "solve", "four": "dice"}]},
        {"parts": {"a": {"claims": [{"at_mots": 1}]}}},
        {"parts": {"a": {"ruleset": "witcher", "roll": {"again": 9}}}},
    ],
)
def test_the_schema_catches_mistakes(keys):
    assert not VALIDATOR.is_valid({"ruleset": "starwars", **keys})
