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


def test_the_odds_of_a_roll_and_of_two(user):
    user.click("What are the odds of a roll?")
    user.type("Roll", "4d6kh3")
    assert f"averages {float(icepool.d6.highest(4, 3).mean()):.2f}" in user.answer
    assert "18 1.6% 1.6%".replace(" ", "") in user.text("#answer table")  # 21 in 1,296
    user.type("Roll", "2d6")
    user.type("Compare it with", "d12")
    assert "2d6 is higher 50% of the time, and d12 42%" in user.answer  # 6 and 5 faces of 12, on average
    rows = csv.DictReader(io.StringIO(user.download("Download the results as CSV").decode("utf-8-sig")))
    odds = {(row["dice"], row["metric"]): float(row["value"]) for row in rows}
    assert (odds["2d6", "total exactly 7"], odds["d12", "total at least 10"]) == pytest.approx((1 / 6, 1 / 4))
    user.type("Compare it with", "")
    user.type("Roll", "2d6 >= 8")
    assert "41.7%" in user.answer
    user.type("Roll", "7d10>=8")
    assert "cs>=8" in user.text("#panel .error")
    assert (user.answer, user.control("Roll").input_value()) == ("", "7d10>=8")


def wins(hero, foes):
    sides = {"a": {"hero": hero}, "b": {"foes": {"from": "stormtrooper", "count": foes}}}
    asked = {"ruleset": "starwars", "run": {"trials": 65_536, "seed": 1}, "fight": {"sides": sides}}
    return pytest.approx(100 * tenagain.run(asked).table.value[0], abs=1.3)


def test_a_home_made_weapon_is_compared_with_the_catalogs_and_kept_for_the_next_question(user):
    user.click("Is this weapon, talent or character too good?")
    user.choose("The one to test", "heavy_blaster_pistol")
    user.click("Copy and change: The one to test")
    user.type("Name", "hand cannon")
    user.type("Bonus", "9", "hand cannon")
    answer = user.answer
    assert (
        answer.strip().startswith("Yes, it adds more")
        and "with the hand cannon, the smuggler beats" in answer
    )
    assert "with the heavy blaster pistol" in answer
    foes = int(re.search(r"beats (\w+)", answer)[1].replace("one", "1"))
    armed = {"from": "smuggler", "weapon": {"from": "heavy_blaster_pistol", "bonus": 9}}
    assert [*map(int, re.findall(r"(\d+)%", answer))] == [wins(armed, foes), wins("smuggler", foes)]
    user.type("Bonus", "lots", "hand cannon")
    assert "whole number" in user.text(".field:has(input[value=lots]) .error")
    user.type("Bonus", "9", "hand cannon")
    user.page.reload()
    assert user.answer == answer
    user.ask("Who wins, and how many foes make it fair?")
    user.choose("Add to The heroes", '["smuggler", "jedi_knight"]')
    user.click("Remove smuggler")
    assert re.search(r"usually beats 4 stormtroopers \(7[234]%\), but not 5 \(3[012]%\)", user.answer)
    user.click("My things")
    assert user.control("Name").input_value() == "hand cannon"


def test_an_encounter_and_a_fix_are_found(user):
    user.click("Find me an encounter")
    assert 75 <= percent(user.answer) <= 95
    assert user.page.locator("#answer figure:visible, #answer table:visible").count() == 2
    user.ask("What is the smallest fix?")
    user.type("How many", "3")
    assert "The smallest fix takes" in user.answer and 45 <= percent(user.answer) <= 55


def test_a_house_rule_is_found_written_and_read_back(user):
    user.click("What does this house rule change?")
    user.choose("Does what", "attack")
    user.type("Search", "dmg dealt")
    user.choose("Add Damage dealt", "[]")
    user.type("Then it becomes", "value + 1")
    user.type("When", "attacker.boxes_left > 99")
    assert "When the attacker's boxes left is above 99" in user.text(".reading")
    assert "do not change" in user.answer
    user.type("When", "atacker.boxes_left > 0")
    assert "Did you mean 'attacker.boxes_left'?" in user.text(".rule .error")
    user.type("When", "")
    assert "The house rules raise the mean damage" in user.answer


def test_a_game_file_is_edited_beside_its_answer_and_a_story(user):
    user.click("A small new game")
    editor, first = user.page.locator("#yaml textarea"), percent(user.answer)
    text = editor.input_value()
    assert text.startswith("game: My game") and " won in round " in user.text("#answer .story")
    editor.fill(text.replace("target.armor:", "target.armr:"))
    assert "Line 17: " in user.text("#panel .error") and "armr" in user.text("#yaml .wrong")
    editor.fill(text.replace("speed: 2}", "speed: 2"))
    assert "goblin" in user.text("#yaml .wrong") and "starts on line 23" in user.text("#panel .error")
    editor.fill(text := text.replace("goblin: {hp: 6", "goblin: {hp: 60"))
    assert percent(user.answer) < first - 30
    assert user.download("Download the game file").decode() == text


@pytest.mark.thorough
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
    user.click("My things")
    user.page.set_input_files("#spreadsheet", file)
    expect(user.page.locator(".notice").first).to_contain_text("meč")
    assert "meč bonus: 7" in " ".join(user.page.locator("#uploaded .read").first.inner_text().split())
    user.page.reload()
    user.click("Set up")
    user.click("Edit Attacker")
    user.choose("Weapon", "meč", "Attacker")
    assert "4.00" in user.answer
    saved = tmp_path / "saved.yaml"
    saved.write_bytes(user.download("Download the YAML"))
    assert tenagain.run(saved).wide().damage[0] == pytest.approx(4, abs=1e-3)
    file.write_text("name,bonus\nclub,lots\n")
    user.click("My things")
    user.page.set_input_files("#spreadsheet", file)
    expect(user.page.locator("#upload-error")).to_contain_text("zbraně.csv:2", ignore_case=True)


def test_a_fight_under_good_play_and_its_story(user):
    """How well the search plays is tested in `good_play`."""
    user.click("Fight", STAR_WARS)
    user.choose("Hero", "smuggler")
    assert "Health 7 · Defense 3" in user.text(".derived")  # Stamina 2 + Size 5, and Dexterity or Wits
    user.type("Count", "1", "Foes")
    assert user.answer.count("for plain play by both sides") == 1
    passive = percent(user.answer)
    user.choose("Style of play", "best")
    sides = {"heroes": {"hero": "smuggler"}, "villains": {"foes": "stormtrooper"}}
    well = (
        100 * tenagain.run({"ruleset": "starwars", "fight": {"sides": sides, "play": "best"}}).table.value[0]
    )
    assert percent(user.answer) == pytest.approx(well, abs=1) != passive
    assert f"is {passive:.0f}% with plain play, and {well:.0f}% with good play" in user.answer
    assert user.text("#played").count("Willpower") >= 2
    user.click("Story")
    story = user.text(".story")
    assert (
        "Round 1" in story and " won in round " in story and "Under good play" in story and "_" not in story
    )
    user.click("Tell another")
    assert user.text(".story") != story
    user.click("Previous story")
    assert user.text(".story") == story


def test_an_impossible_choice_is_explained_beside_its_control(user):
    user.click("Attack", STAR_WARS)
    user.click("Edit Attacker")
    user.choose("Weapon", "lightsaber", "Attacker")
    burst = user.page.locator("option[value=burst]").first
    expect(burst).to_have_attribute("title", re.compile("automatic weapon"), timeout=PATIENCE)
    user.type("Strength", "lots", "Attacker")
    assert "expected a whole number" in user.text(".field:has(input[value=lots])").lower()
    user.choose("Kind of fire", "burst")  # while there is an error, every choice is open
    user.type("Strength", "4", "Attacker")
    assert "automatic weapon" in user.text(".field:has(option[value=burst])")
    assert (user.answer, user.control("Kind of fire").input_value()) == ("", "burst")
    user.choose("Weapon", "e_web", "Attacker")
    assert (bool(user.answer), user.text("#panel .error").strip()) == (True, "")
    assert user.control("Strength", "Attacker").input_value() == "4"


@pytest.mark.thorough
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
    user.type("Search", "target number")
    user.choose("Add Target number", "[]")
    user.type("Target number", "7")
    assert "from 3.00 to 4.00" in user.answer  # 9 dice × 0.3 / 0.9, and × 0.4 / 0.9
    assert "+1.00" in user.text("#answer table")
    rows = csv.DictReader(io.StringIO(user.download("Download the results as CSV").decode("utf-8-sig")))
    damage = {row["house rules"]: round(float(row["value"]), 2) for row in rows if row["metric"] == "damage"}
    assert damage == {"before": 3, "after": 4}
    assert "from 3.00 to 4.00" in user.download("Download the report").decode()
    assert "# six dice" in user.download("Download the YAML").decode()


def test_something_is_varied_and_a_claim_gets_its_verdict(user):
    user.write(ATTACK)
    user.click("Vary and study")
    user.type("Also vary", "dice pool")
    user.click("Attacker: dice pool")
    user.wait()
    user.page.locator("#panel input.long").first.fill("3, 6, 9")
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
    assert "holds" in user.text(".claims li:nth-child(2) .badge") and "It is true that" in user.answer
    user.click("Stop varying Attacker's dice pool")
    user.wait()
    user.click("Remove that too")
    assert "3.00" in user.answer and user.page.locator(".claims li").count() == 1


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
    user.choose("Show", "hit")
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


@pytest.mark.thorough
def test_a_large_question_outlasts_a_reload_and_a_double_click_takes_one_claim(user):
    claims = "".join(f"  - {{metric: hit, at_least: {n}%}}\n" for n in (1, 2, 3))
    user.write(f"# {'long ' * 25_000}\n{ATTACK}claims:\n{claims}")
    user.page.reload()
    user.click("Vary and study")
    assert "at least 1%" in user.answer
    user.page.get_by_role("button", name="Remove").first.dblclick(delay=200)
    for button, left in ((None, 2), ("Undo", 3), ("Redo", 2)):
        user.click(button or "Vary and study")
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
    for tab in ("Set up", "Sliders", "House rules", "Vary and study", "Story", "YAML"):
        user.click(tab)
        assert evil in user.text("h1")
        assert user.page.locator("img").count() == 0
    assert "damaged" in visit(link(text, folder)[:40]).text(".notice")
    assert user.faults == []


def test_it_fits_a_phone(visit):
    user = visit(width=360)
    user.click("Fight", WITCHER)
    user.click("Edit Hero")
    for tab in ("Set up", "Sliders", "House rules", "Vary and study", "Story", "YAML", "Questions"):
        user.click(tab)
        user.wait()
        assert user.page.evaluate("document.documentElement.scrollWidth") <= 360, tab
    user.click("Set up")
    user.type("HP", "3", "Hero")
    assert user.text("#glance").strip() in user.answer and "%" in user.answer
    expect(user.page.locator("#glance")).to_be_in_viewport(ratio=0.9)
    user.context.close()
