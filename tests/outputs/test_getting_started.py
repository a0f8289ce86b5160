"""`new` and `schema`."""

import json
from pathlib import Path

import jsonschema
import pytest
from ruamel.yaml import YAML

from asking import ROOT
from tenagain.cli.schema import scenario_schema

SHIPPED = sorted((ROOT / "scenarios").rglob("*.yaml"))
VALIDATOR = jsonschema.Draft7Validator(scenario_schema())


def read(path):
    return YAML(typ="safe").load(Path(path).read_text(encoding="utf-8"))


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.stem)
def test_each_shipped_scenario_fits_the_schema_and_starts_a_commented_copy(write, cli, file):
    VALIDATOR.validate(read(file))
    assert cli("new", file.stem, "mine").out == "mine.yaml\n"
    assert read("mine.yaml") == read(file)
    assert "# Which game.\nruleset:" in Path("mine.yaml").read_text(encoding="utf-8")


def test_new_lists_runs_and_never_overwrites(write, cli):
    assert all(file.stem in cli("new").out for file in SHIPPED)
    assert cli("new", "mine.yaml").status == cli("check", "mine.yaml").status == 0
    write("my work", "mine.yaml")
    assert "exists already" in cli("new", "mine.yaml", "--from", "walker").err
    assert Path("mine.yaml").read_text() == "my work"
    assert "Did you mean 'weapon_cap'?" in cli("new", "weapon-cup").err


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
        {"studies": [{"kind": "solve", "four": "dice"}]},
        {"parts": {"a": {"claims": [{"at_mots": 1}]}}},
        {"parts": {"a": {"ruleset": "witcher", "roll": {"again": 9}}}},
    ],
)
def test_the_schema_catches_mistakes(keys):
    assert not VALIDATOR.is_valid({"ruleset": "starwars", **keys})
