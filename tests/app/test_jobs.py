"""Each thing that the app is for, done in Chromium. Expected odds are counted by hand, or are published."""

import csv
import io
import re
import time

import icepool
import pytest
from playwright.sync_api import expect, sync_playwright

import tenagain
from driving import CHROMIUM, PATIENCE, QUIET, User, running_app
from tenagain.app.document import Document
from tenagain.app.sharing import link_to

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on the PATH to open the app in"),
]
STAR_WARS, WITCHER = "Star Wars on the Storytelling System", "The Witcher TRPG"
ATTACK = """\
# six dice and a +3 weapon: a third of a success a die
ruleset: starwars
attack:
  attacker: {pool: 6, weapon: {bonus: 3}}
  target: {defense: 0, health: 20}
"""
ENDLESS = """\
ruleset: starwars
run: {trials: 10000000000}
fight: {sides: {a: {knight: jedi_knight}, b: {troopers: {from: stormtrooper, count: 4}}}}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    own = tmp_path_factory.mktemp("home") / "own"
    own.mkdir()
    (own.parent / "secret.csv").write_text("name,bonus\nhidden blade,9\n")
    (own / "gear.csv").write_text("name,bonus\naxe,6\n")
    (own / "mine.yaml").write_text("title: My axe\ncatalog: gear.csv\n" + ATTACK.replace("{bonus: 3}", "axe"))
    return own


@pytest.fixture(scope="module")
def visit(folder):
    before = {file: file.read_bytes() for file in folder.iterdir()}
    with running_app(folder) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield lambda ending="", **more: User(browser, address + ending, **more)
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


@pytest.fixture
def user(visit):
    user = visit()
    yield user
    assert user.faults == []
    assert all(
        url.removeprefix("blob:").startswith(user.requests[0].partition("?")[0]) for url in user.requests
    )
    user.context.close()


def percent(text):
    return float(re.search(r"([\d.]+)%", text)[1])


def test_a_dice_formula_gives_its_odds(user):
    user.type("Roll some dice", "4d6kh3")
    assert f"{float(icepool.d6.highest(4, 3).mean()):.2f}" in user.answer
    assert "18 1.6% 1.6%".replace(" ", "") in user.text("#answer table")  # 21 in 1,296
    user.type("Roll some dice", "2d6 >= 8")
    assert "41.7%" in user.answer
    user.type("Roll some dice", "7d10>=8")
    assert "cs>=8" in user.text("#panel .error")
    assert (user.answer, user.control("Roll some dice").input_value()) == ("", "7d10>=8")


def test_a_shipped_question_follows_its_sliders(user):
    user.click("How much does armor help against each explosive?")
    first, chart = user.answer, user.text("#answer figure")
    slider = user.page.locator("#panel input[type=range]").first
    slider.press("End")
    assert user.text("#answer figure") != chart
    assert user.answer != first
    user.click("Undo")
    assert (user.answer, user.text("#answer figure")) == (first, chart)


def test_an_attack_is_set_up_from_the_catalog_and_a_spreadsheet(user, tmp_path):
    user.click("Attack", STAR_WARS)
    for sheet in ("Attacker", "Target"):
        user.click(f"Edit {sheet}")
    user.type("Dice pool", "6", "Attacker")
    user.choose("Weapon", "vibro_weapon", "Attacker")
    user.choose("Armor", "light", "Target")
    user.type("Defense", "0", "Target")
    user.type("Health", "30", "Target")
    assert "3.00" in user.answer  # 6 + 4 - 1 dice
    (file := tmp_path / "zbraně.csv").write_bytes("name;bonus;owner\r\nmeč;7;Jiří\r\n".encode("utf-8-sig"))
    user.page.set_input_files("#spreadsheet", file)
    expect(user.page.locator(".notice").first).to_contain_text("meč")
    assert "meč bonus: 7" in " ".join(user.page.locator("#uploaded .read").first.inner_text().split())
    user.page.reload()
    user.click("Edit Attacker")
    user.choose("Weapon", "meč", "Attacker")
    assert "4.00" in user.answer
    saved = tmp_path / "saved.yaml"
    saved.write_bytes(user.download("Download the YAML"))
    assert tenagain.run(saved).wide().damage[0] == pytest.approx(4, abs=1e-3)
    file.write_text("name,bonus\nclub,lots\n")
    user.page.set_input_files("#spreadsheet", file)
    expect(user.page.locator("#upload-error")).to_contain_text("zbraně.csv:2", ignore_case=True)


def test_a_fight_under_good_play_and_its_story(user):
    """How well the search plays is tested in `good_play`."""
    user.click("Fight", STAR_WARS)
    user.choose("Hero", "smuggler")
    user.type("Count", "1", "Foes")
    assert user.answer.count("for plain play by both sides") == 1
    passive = percent(user.answer)
    user.choose("Style of play", "best")
    sides = {"heroes": {"hero": "smuggler"}, "villains": {"foes": "stormtrooper"}}
    well = (
        100 * tenagain.run({"ruleset": "starwars", "fight": {"sides": sides, "play": "best"}}).table.value[0]
    )
    assert percent(user.answer) == pytest.approx(well, abs=1) != passive
    assert "plain play" not in user.answer
    user.click("Story")
    story = user.text(".story")
    assert "Round 1" in story and "foes" in story and "Under good play" in story
    user.click("Tell another")
    assert user.text(".story") != story


def test_an_impossible_choice_is_explained_beside_its_control(user):
    user.click("Attack", STAR_WARS)
    user.click("Edit Attacker")
    user.choose("Weapon", "lightsaber", "Attacker")
    user.choose("Kind of fire", "burst")
    user.type("Strength", "lots", "Attacker")
    user.wait()
    assert "expected a whole number" in user.text(".field:has(input[value=lots])").lower()
    user.type("Strength", "4", "Attacker")
    assert "automatic weapon" in user.text(".field:has(option[value=burst])")
    assert (user.answer, user.control("Kind of fire").input_value()) == ("", "burst")
    user.choose("Weapon", "e_web", "Attacker")
    assert (bool(user.answer), user.text("#panel .error").strip()) == (True, "")
    assert user.control("Strength", "Attacker").input_value() == "4"


def test_fast_typing_from_box_to_box_loses_nothing(user):
    user.click("Attack", STAR_WARS)
    user.click("Edit Attacker")
    for digits in ("345", "561"):
        user.control("Strength", "Attacker").select_text()
        for key in (digits[0], "Tab", digits[1], "Tab", digits[2]):
            user.page.keyboard.press(key)
        user.wait()
        attacker = "".join(
            f"{stat}: {n}" for stat, n in zip(("strength", ", dexterity", ", stamina"), digits, strict=True)
        )
        assert attacker in user.download("Download the YAML").decode()


def test_a_house_rule_shows_before_and_after(user):
    user.write(ATTACK)
    user.click("House rules")
    user.choose("Rule", "success_from")
    user.click("Add the house rule")
    user.type("Target number", "7")
    before, after = (user.text(f".versions > :nth-child({n})") for n in (1, 2))
    assert "3.00" in before and "4.00" in after  # 9 dice × 0.3 / 0.9, and × 0.4 / 0.9
    assert "+1.00" in user.text("#answer table")
    rows = csv.DictReader(io.StringIO(user.download("Download the results as CSV").decode("utf-8-sig")))
    damage = {row["house rules"]: round(float(row["value"]), 2) for row in rows if row["metric"] == "damage"}
    assert damage == {"before": 3, "after": 4}
    assert "from 3.00 to 4.00" in user.download("Download the report").decode()
    assert "# six dice" in user.download("Download the YAML").decode()


def test_something_is_varied_and_a_claim_gets_its_verdict(user):
    user.write(ATTACK)
    user.click("Vary and claim")
    user.choose("Also vary", "attacker.pool")
    user.wait()
    user.page.locator("#panel input.long").fill("3, 6, 9")
    user.choose("the", "damage")
    user.type("The number", "50%")
    user.click("Get the verdict")
    assert "not a percentage" in user.text("#claim .error")
    assert user.control("The number").input_value() == "50%"
    user.type("The number", "2.5")
    user.click("Get the verdict")
    assert "fails" in user.text(".badge") and "1 of 3 cases" in user.text(".claims")
    user.choose("In", '{"attacker.pool": "9"}')
    user.choose("Compared with", '{"attacker.pool": "6"}')
    user.click("Get the verdict")
    assert "holds" in user.text(".claims li:nth-child(2) .badge")


def test_the_yaml_has_its_errors_at_their_line(user):
    user.write(ATTACK.replace("defense", "defens"))
    assert "Line 5: unknown key 'defens'. Did you mean 'defense'?" in user.text("#panel .error")
    assert "defens:" in user.text("#yaml .wrong")
    user.write(ATTACK)
    user.click("Set up")
    user.type("Dice modifier", "3")
    assert "4.00" in user.answer
    user.click("YAML")
    expect(user.page.locator("#yaml textarea")).to_have_value(ATTACK + "  modifier: 3\n")


def test_downloads_and_a_link(user):
    user.write(ATTACK + "title: Příliš žluťoučký\nvary: {kůň: {šedý: {}, =hnědý: {modifier: 3}}}\n")
    answer, data = user.answer, user.download("Download the results as CSV")
    assert data.startswith(b"\xef\xbb\xbf")
    rows = [row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig"))) if row["metric"] == "damage"]
    assert [(row["kůň"], round(float(row["value"]), 2)) for row in rows] == [("šedý", 3), ("'=hnědý", 4)]
    report = user.download("Download the report").decode()
    assert "<h1>Příliš žluťoučký</h1>" in report and "<svg" in report
    assert not re.search(r'<a [^>]*href="[^#]', report)
    user.click("Copy a link")
    link = user.page.evaluate("navigator.clipboard.readText()")
    assert "token" not in link
    stranger = user.context.browser.new_page()
    assert stranger.goto(link).status == 403
    stranger.get_by_label("The printed address").fill(user.requests[0])
    stranger.keyboard.press("Enter")
    expect(stranger.locator("#answer .answer")).to_have_text(answer, timeout=PATIENCE)
    assert stranger.url == link
    stranger.close()


def test_a_large_question_outlasts_a_reload_and_a_double_click_takes_one_claim(user):
    claims = "".join(f"  - {{metric: hit, at_least: {n}%}}\n" for n in (1, 2, 3))
    user.write(f"# {'long ' * 25_000}\n{ATTACK}claims:\n{claims}")
    user.page.reload()
    user.click("Vary and claim")
    assert "3.00" in user.answer
    user.page.get_by_role("button", name="Remove").first.dblclick(delay=200)
    for button, left in ((None, 2), ("Undo", 3), ("Redo", 2)):
        user.click(button or "Vary and claim")
        user.wait()
        assert user.page.locator(".claims li").count() == left


def test_own_files_open_and_no_others(user, folder):
    user.click("My axe")
    assert "4.00" in user.answer
    for name in ("../secret.csv", folder.parent / "secret.csv", "../missing.csv"):
        user.write(f"catalog: {name}\n{ATTACK}")
        assert "outside the folder" in user.text(".problem")
        assert "hidden blade" not in user.page.content()


def test_long_work_shows_a_rough_answer_and_a_change_cancels_it(user):
    user.write(ENDLESS)
    expect(user.page.locator("[data-stage=rough] .conclusion")).to_contain_text("%", timeout=PATIENCE)
    expect(user.page.locator("#status .busy")).to_contain_text("Refining", timeout=PATIENCE)
    user.write(ATTACK)
    assert "3.00" in user.answer


def link(text, folder):
    return link_to(Document(text, folder / "question.yaml"), folder)


def test_a_link_starts_no_long_run(visit, folder):
    user = visit(link(ENDLESS, folder))
    assert "came from a link" in user.text("#status")
    user.click("Work it out in full")
    time.sleep(0.5)
    user.click("Stop")
    assert "Stopped" in user.text("#status")
    user.context.close()


def test_a_links_text_stays_text(visit, folder):
    evil = "</textarea><img src=x onerror=alert(1)>"
    sides = f"{{a: {{'{evil}': padawan}}, b: {{two: smuggler}}}}"
    claims = f"[{{says: '{evil}', metric: a.win, at_least: 1%}}]"
    text = f"title: '{evil}'\nruleset: starwars\nfight: {{sides: {sides}}}\nclaims: {claims}\n"
    user = visit(link(text, folder))
    for tab in ("Set up", "Sliders", "House rules", "Vary and claim", "Story", "YAML"):
        user.click(tab)
        assert evil in user.text("h1")
        assert user.page.locator("img").count() == 0
    assert "damaged" in visit(link(text, folder)[:40]).text(".notice")
    assert user.faults == []


def test_it_fits_a_phone(visit):
    user = visit(width=360)
    user.click("Fight", WITCHER)
    user.click("Edit Hero")
    for tab in ("Set up", "Sliders", "House rules", "Vary and claim", "Story", "YAML", "Start"):
        user.click(tab)
        user.wait()
        assert user.page.evaluate("document.documentElement.scrollWidth") <= 360, tab
