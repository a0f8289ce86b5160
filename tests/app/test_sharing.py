"""What leaves the app, and what comes back. A die gives 1/3 of a success, or 4/9 from a 7."""

import base64
import json
import zlib
from pathlib import Path

import openpyxl
import pytest

import tenagain
from app_states import do, downloaded, load, opened, settled, words
from asking import ROOT
from tenagain.app.sharing import START
from tenagain.app.state import SessionState
from tenagain.app.view import facts_of

pytestmark = pytest.mark.filterwarnings("ignore::tenagain.ScenarioWarning")
ATTACK = "ruleset: starwars\nattack:\n  attacker: {pool: 6}\n  target: {defense: 0, health: 40}\n"
ANSWERED = "title: Dice\nruleset: starwars\nroll: {dice: 3}\nanswer: Three dice give {successes}.\n"


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    sheets = {
        "weapons": [
            ["name", "bonus", "source", "notes"], ["axe", 6, "SECRET source", "SECRET note"],
            ["SECRET row", 2], ["SECRET gear", 9], ["lightsaber", 3, "SECRET source"],
        ],
        "characters": [["name", "pool", "weapon"], ["SECRET boss", 9, "SECRET gear"], ["hero", 6, "axe"]],
    }  # fmt: skip
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    hidden = book.create_sheet("armor")
    hidden.append(["name", "rating"])
    hidden.append(["SECRET plate", 3])
    hidden.sheet_state = "hidden"
    book.save(file := tmp_path / "SECRET plans.xlsx")
    return file


def linked(state):
    return zlib.decompress(base64.urlsafe_b64decode(facts_of(state)["link"].removeprefix(START))).decode()


def visited(value):
    do(state := SessionState(ROOT, bool), "begin", False, json.loads(json.dumps(value)))
    return state


def damage(text, tmp_path):
    (file := tmp_path / "saved.yaml").write_text(text, "utf-8")
    return [round(one, 2) for one in tenagain.run(file).wide().damage]


def test_only_what_the_question_uses_leaves_the_app(workbook, tmp_path):
    state = opened(ATTACK + "rules: {success_from: 7}\n")
    load(state, workbook)
    assert "SECRET row" in do(state, "tab", "setup")["panel"] + state.uploads
    do(state, "field", ["attacker", "from"], "SECRET boss")
    assert "SECRET gear" in linked(state)
    do(state, "field", ["attacker", "from"], "hero")
    for text in (linked(state), *(downloaded(state, kind) for kind in ("yaml", "csv", "html"))):
        assert "secret" not in text.lower()
    assert "Before and after" in downloaded(state, "html")
    assert damage(downloaded(state, "yaml"), tmp_path) == [5.33]
    assert "5.33" in settled(visited(facts_of(state)["link"]))["answer"]
    do(state, "field", ["modifier"], "lots")
    for text in (linked(state), downloaded(state, "yaml")):
        assert "secret" not in text.lower()
    assert damage(downloaded(state, "yaml").replace("lots", "0"), tmp_path) == [5.33]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ATTACK.replace("{pool", "{from: jedi_knight, specialty: false, pool"), [3]),  # its saber
        (ATTACK + "sweep: {attacker.weapon: [axe, lightsaber]}", [4, 3]),
        ("parts:\n  a: {ruleset: starwars, attack: {attacker: hero, target: {defense: 0, health: 40}}}", [4]),
    ],
)
def test_an_entry_that_is_used_in_any_way_goes_along(workbook, tmp_path, text, expected):
    state = opened(text)
    load(state, workbook)
    saved = downloaded(state, "yaml")
    assert "secret" not in saved.lower()
    assert damage(saved, tmp_path) == expected


def test_an_upload_builds_on_an_earlier_one_and_shows_its_reading(tmp_path):
    state = opened(ATTACK)
    (first := tmp_path / "a.csv").write_text("name,bonus\naxe,6\nlightsaber,2\n")
    (second := tmp_path / "b.csv").write_text("name,pool,weapon\nhero,6,axe\n")
    page = load(state, first)
    assert "how each row was read" in page["uploaded"] and "axe bonus: 6" in words(page["uploaded"])
    assert "replaces the built-in" in page["uploaded"]
    assert "hero pool: 6; weapon: axe" in words(load(state, second)["uploaded"])
    do(state, "new", ["starwars", "attack"])
    assert 'value="hero"' in settled(state)["panel"]
    assert 'value="hero"' not in do(state, "forget")["panel"]


@pytest.mark.parametrize("saved", json.loads(Path(__file__).with_name("links_of_63e5693.json").read_text()))
def test_a_link_of_the_release_opens_whole(saved):
    state = visited(saved["link"])
    assert saved["mean"] in state.display.headline and downloaded(state, "yaml") == saved["text"]


def test_a_written_answer_is_kept_and_withheld_once_it_is_out_of_date(tmp_path):
    state = opened(ANSWERED)
    assert "Three dice give 1.00." in do(state, "title", None, "Other")["answer"]
    assert "outdated" not in downloaded(state, "yaml")
    for edit in (("field", ["dice"], "6"), ("text", None, ANSWERED.replace("3", "6"))):
        page = do(state, *edit)["answer"]
        assert "withheld" in page and "2.00" in page and "Three dice give 2" not in page
        saved = downloaded(state, "yaml")
        assert "Three dice give {successes}." in saved
        assert "Three dice give 1.00." in do(state, "undo")["answer"]
    do(state, "redo")
    report = downloaded(state, "html")
    assert "withheld, because the question has changed" in report and "Three dice give 2" not in report
    (file := tmp_path / "saved.yaml").write_text(saved)
    assert "Three dice" not in tenagain.run(file).answer
    for again in (visited(facts_of(state)["kept"]), visited(facts_of(state)["link"])):
        assert "withheld" in settled(again)["answer"]
        assert "Three dice give 2.00." in do(again, "confirm")["answer"]
    assert (
        "Six dice give 2.00."
        in do(state, "text", None, state.document.text.replace("Three", "Six"))["answer"]
    )


def test_an_outdated_answer_may_name_what_is_gone():
    state = opened(
        ANSWERED.replace("Three dice give {successes}.", "'{successes where dice: 3}'")
        + "sweep: {dice: 1..3}"
    )
    assert "withheld" in do(state, "axis", ["sweep", "dice"], None)["answer"]
    assert "1.00" in state.display.headline and "1.00" in downloaded(state, "html")


def test_only_an_upload_that_is_used_outdates_the_answer(tmp_path):
    state = opened(ATTACK.replace("6", "6, weapon: lightsaber") + "answer: It does {damage}.")
    for name, is_withheld in (("axe", False), ("lightsaber", True)):
        (file := tmp_path / "a.csv").write_text(f"name,bonus\n{name},1\n")
        assert ("withheld" in load(state, file)["answer"]) == is_withheld
