"""What a report says is assumed, and that it says so without the keys of a file."""

import html
import re
from pathlib import Path

import pytest

import tenagain
from asking import SHIPPED, shipped
from tenagain.report.assumptions import assumptions
from tenagain.rulesets import find_ruleset
from tenagain.scenario.key_paths import keys_under

RAW = re.compile(r"\b[a-z]+_[a-z]+|[a-z]{2}\.[a-z]{2}|[{}\[\]]|\b(?:true|false|None)\b(?! that)")
FIGHT = {
    "ruleset": "starwars",
    "rules": {"success_from": 7},
    "catalog": {"characters": {"guard": {"pool": 4, "health": 5, "source": "my private note"}}},
    "fight": {
        "distance": 15,
        "sides": {
            "ours": {"Kira": {"from": "padawan", "tactics": {"redirect": True, "target": "weakest"}}},
            "theirs": {"troopers": {"from": "stormtrooper", "count": 2}, "guard": "guard"},
        },
    },
    "sweep": {"guard.weapon": ["e_web", "energy_pike"]},
    "vary": {"hero": {"pupil": {}, "master": {"Kira.from": "jedi_knight", "Kira.wounds": 2}}},
}


def given_in(scenario):
    return [assumptions(part) for part in tenagain.load(scenario)._checked.question.parts]


def test_stat_blocks_say_who_fights_and_whose_sheets_they_are():
    (given,) = given_in(FIGHT)
    blocks = {block.name: (block.role, dict(block.lines)) for block in given.blocks}
    assert [*blocks] == ["Kira", "2 × Troopers", "Guard", "Kira: master"]
    assert blocks["2 × Troopers"] == (
        "stormtrooper, for their side",
        {
            "Stats": "Dexterity 3, Firearms 2, Brawl 2, Athletics 2",
            # The armor leaves Dexterity 2. The other attributes are 2, and Size is 5.
            "Worked out": "Health 7, Defense 2, dice pool 4, initiative 4, Speed 9, Willpower 4",
            "Weapon": "blaster carbine (bonus 2, skill: firearms)",
            "Armor": "battle (rating 3, Dexterity -1, Athletics -2, Stealth -2)",
            "Source": "Our own. The article gives no characters",
        },
    )
    assert blocks["Kira"][1]["Tactics"] == "redirecting, choice of target: weakest"
    assert blocks["Guard"][1] == {
        "Stats": "dice pool 4, Health 5",
        "Worked out": "Defense 2, initiative 4, Speed 9, Willpower 4",
        "Source": "Made for this question",
    }
    assert {"Dexterity 4", "wounds 2"} <= {*blocks["Kira: master"][1]["Stats"].split(", ")}


def test_settings_house_rules_and_choices_are_told():
    (given,) = given_in(FIGHT)
    assert "Distance in metres: 15." in given.sentences
    assert "The guard's weapon is varied: e web or energy pike." in given.sentences
    assert any(one.startswith("These results are for plain play") for one in given.sentences)
    assert given.house_rules.rows == [["Target number", "everyone", "7", "8"]]
    assert [row[1:] for row in given.choices.rows][1:] == [
        ["energy pike", "energy pike (bonus 3, energy field)"],
        ["pupil", "as above"],
        ["master", "Kira: jedi knight; Kira's wounds 2"],
    ]


@pytest.mark.parametrize(
    ("play", "start"), [("best", "Both sides play well"), ({"ours": "best"}, "Good play is left to our side")]
)
def test_good_play_is_told(play, start):
    (given,) = given_in(FIGHT | {"fight": FIGHT["fight"] | {"play": play}})
    (told,) = (one for one in given.sentences if "passive" in one or "search" in one)
    assert told.startswith(start)


def test_the_same_enemies_stand_once_in_a_day():
    fights = {name: {"enemies": {"thugs": "bandit"}} for name in ("road", "ford")}
    (given,) = given_in({"ruleset": "witcher", "day": {"party": {"hero": "witcher"}, "fights": fights}})
    assert [block.role for block in given.blocks] == ["witcher, for the party", "bandit, in “road”, “ford”"]


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.stem)
def test_no_shipped_assumption_shows_a_key(file):
    for given in map(assumptions, shipped(file)._checked.question.parts):
        words = [
            *given.sentences,
            *(cell for row in (given.choices.rows if given.choices else ()) for cell in row),
        ]
        for block in given.blocks:
            words += [block.name, block.role, *(text for line in block.lines for text in line)]
        assert [text for text in words if RAW.search(text)] == []


@pytest.mark.slow
def test_a_page_shows_no_key_outside_what_is_to_be_pasted(write, cli, short_searches):
    scenario = FIGHT | {
        "run": {"trials": 500},
        "claims": [{"says": "We win", "metric": "ours.win", "at_least": "1%"}],
        "studies": [
            {"kind": "best_choice", "among": "guard.weapon"},
            {"kind": "weights", "of": "Kira", "stats": ["weapon.bonus"]},
            {"kind": "price", "path": "guard.weapon"},
        ],
        "plots": [{"kind": "bars"}, {"kind": "distribution", "metric": "ours.damage_taken"}],
    }
    assert cli("report", write(str(scenario))).status == 0
    page = Path("reports/question.html").read_text(encoding="utf-8")
    shown = re.sub(r"<style.*?</style>", "", page[: page.index("How to reproduce")], flags=re.S)
    texts = [html.unescape(text) for text in re.findall(r">([^<]+)<", shown)]
    assert {"Win chance of our side", "Guard's weapon", "2 × Troopers"} <= {*texts}
    assert [text for text in texts if RAW.search(text)] == []


def fields(kind, under):
    for key, inner in keys_under(kind).items():
        yield key, under
        yield from () if key in ("rules", "numbers") else fields(inner, getattr(inner, "called", key))


SHORT_WORDS = {
    "starwars": {"name", "cost", "from", "net", "area", "rote", "zone", "dive", "goal", "rest", "*"},
    "witcher": {"name", "cost", "from", "aim", "base", "goal", "rest", "*"},
}


@pytest.mark.parametrize("game", SHORT_WORDS)
def test_every_field_has_a_label(game):
    """A key may be its own label, but not one that is short enough to be an abbreviation, unless listed."""
    ruleset = find_ruleset(game)
    every = {one for form in (*ruleset.entries, *ruleset.experiments.values()) for one in fields(form, "")}
    labels = {(key, ruleset.label(key, under)) for key, under in every}
    assert len(labels) > 80
    assert [label for _, label in labels if "_" in label or "." in label] == []
    assert {key for key, label in labels if key == label and len(key) < 5} == SHORT_WORDS[game]
    known = {key for key, _ in every} | {*ruleset.rulebook.rules, *ruleset.rulings}
    assert [key for key in ruleset.labels if key.rpartition(".")[2] not in known] == []
