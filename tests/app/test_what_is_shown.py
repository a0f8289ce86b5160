"""The page plays what it shows, and loses nothing. A die gives a third of a success."""

import re
import threading
from collections import Counter

import pytest

import tenagain
from app_states import checked, do, document, downloaded, opened, settled, words
from tenagain.app import claiming, varying, work
from tenagain.app.actions import ACTIONS, Event, act
from tenagain.app.downloads import file_of
from tenagain.app.editing import with_fields
from tenagain.app.view import status_of
from tenagain.files.tree import to_python

ATTACK = """
    ruleset: starwars
    attack: {attacker: {pool: 6, weapon: vibro_weapon}, target: {defense: 0, health: 40}}
"""


@pytest.mark.parametrize(
    "text",
    [
        "ruleset: starwars\nattack: {attacker: jedi_knight, target: stormtrooper}",
        "ruleset: witcher\nattack: {attacker: witcher, target: bandit}",
    ],
)
def test_each_slider_plays_the_number_that_it_shows_whoever_is_picked(text):
    state, seen = opened(text), set()
    sliders = state.sliders
    for picker in [one for one in sliders.offered if one.path in ("attacker", "target")]:
        for name in [*picker.options][:6]:
            now = sliders.moved(picker.path, name)
            for one in (one for one in sliders.offered if one.is_inherited):
                if (shown := sliders.positions[one.path]).isdigit():
                    written = with_fields(now, [(tuple(one.path.split(".")), int(shown))])
                    assert checked(written).points[0].plays_as(checked(now).points[0]), (name, one.path)
                    seen.add((one.path, shown))
    assert len(seen) > len({path for path, _ in seen}) > 2


def test_a_slider_can_be_moved_to_the_value_that_the_last_character_had():
    state = opened("""
        ruleset: starwars
        catalog: {characters: {slow: {pool: 3}, quick: {pool: 6}}}
        attack: {attacker: slow, target: {defense: 0, health: 40}}
        """)
    state.tab = "sliders"
    page = do(state, "slide", "attacker", "quick")
    assert re.search(r"Attacker's dice pool 6", words(page["panel"])) and "2.00" in page["answer"]
    assert "1.00" in do(state, "slide", "attacker.pool", "3")["answer"]


def test_the_sliders_of_a_notebook_follow_the_character_too():
    catalog = {"characters": {"slow": {"pool": 3}, "quick": {"pool": 6}}}
    box = tenagain.explore({"ruleset": "starwars", "catalog": catalog, "attack": {"attacker": "slow"}})
    widgets = {one.description: one for one in box.children[0].children}
    widgets["attacker"].value = "quick"
    assert widgets["attacker.pool"].value == "6"


def test_an_edited_weapon_is_compared_with_the_others_as_they_are():
    state = opened(ATTACK)
    do(state, "field", ["attacker", "weapon", "bonus"], "9")
    do(state, "vary", "attacker.weapon")
    table = state.answering.answered.table.query("metric == 'damage'")
    # With 9-again a die gives 3/8 of a success, and the catalog's bonus is 3.
    damage = dict(zip(table["attacker.weapon"], table.value.round(2), strict=True))
    assert (damage["edited vibro weapon"], damage["vibro_weapon"]) == pytest.approx(
        (15 * 3 / 8, 9 * 3 / 8), abs=0.01
    )
    assert '"chip">edited vibro weapon' in do(state, "tab", "vary")["panel"]
    do(state, "axis", ["sweep", "attacker.weapon"], "Edited vibro weapon, knife")
    assert [*state.document.tree["sweep"]["attacker.weapon"].values()] == [
        {"from": "vibro_weapon", "bonus": 9},
        "knife",
    ]
    for _ in range(2):
        do(state, "undo")
    do(state, "field", ["attacker", "weapon", "from"], "lightsaber")
    assert state.document.block["attacker"]["weapon"] == "lightsaber"


def test_each_rival_of_an_edited_combatant_keeps_its_count():
    fight = (
        "ruleset: starwars\nfight: {sides: {a: {x: padawan}, b: {y: {from: smuggler, count: 3, health: 9}}}}"
    )
    which = varying.variables(document(fight))["y"]
    values = to_python(which.values)
    assert values.pop("edited smuggler") == {"from": "smuggler", "count": 3, "health": 9}
    assert values and all(value == {"from": name, "count": 3} for name, value in values.items())


@pytest.mark.parametrize("varied", ["success_from", "ten_counts"])
def test_a_varied_house_rule_has_no_before(varied):
    state = opened(ATTACK + "    rules: {success_from: 7}")
    assert "Before" in do(state, "tab", "rules")["answer"]
    page = do(state, "vary", f"rules.{varied}")
    assert "Before" not in page["answer"] and "no before and after" in page["panel"]
    assert "before" not in downloaded(state, "csv") and "Before and after" not in downloaded(state, "html")


def test_the_story_tells_the_case_that_it_names():
    state = opened("""
        ruleset: starwars
        parts: {a: {roll: {}, sweep: {dice: 1..6}}, b: {roll: {}, sweep: {dice: [9, 2, 7]}}}
        """)
    do(state, "tab", "story")
    steps = [("story", "dice = 6", 6), ("part", "b", 9), ("story", "dice = 2", 2), ("undo", None, 2)]
    for action, value, dice in steps:
        panel = do(state, action, None, value)["panel"]
        if action != "undo":
            assert f'"dice = {dice}" selected' in panel
            assert re.search(rf"\b{dice} dice", panel.partition("<pre")[2])


@pytest.mark.parametrize(
    ("formula", "results"), [("2d6", range(2, 13)), ("2*d4", [2, 4, 6, 8]), ("max(3, d6)", range(3, 7))]
)
def test_the_odds_list_only_results_that_can_occur(formula, results):
    (odds,) = (
        one for one in opened(f"ruleset: dice\nroll:\n  ask: {formula}").display.tables if "odds" in one.title
    )
    assert [int(row[0]) for row in odds.rows] == [*results]


def test_the_answer_says_how_its_dice_were_read_and_what_was_rounded():
    """Halving 1 to 6 gives 0, 1, 1, 2, 2 and 3, or 3.5 / 2 without rounding."""
    page = settled(opened("ruleset: dice\nroll: {let: {hit: d6}, ask: hit / 2}"))["answer"]
    beside = words(page.partition("</section>")[0])
    assert "1.50 (1.75 unrounded)" in beside and "1 die of 6 sides" in beside
    assert page.count("1 die of 6 sides") == 1


COMMENTED = """\
# top
title: "Not # one"  # title
description: >  # header
  Nor # this
attack:  # block
  # above
  attacker:
    pool: 6  # pool
    # inside
    weapon: axe
  target: {defense: 0,  # flow
    health: 4}
claims:
  # first
  - {metric: hit, at_least: 5%}  # claim
  # second
  - {metric: hit, at_most: 99%}
# end
"""


@pytest.mark.parametrize(
    "habit",
    [
        ("", ""), ("  # pool", "\t# pool"), ("  ", "\t"), ("pool: ", "pool:\t"), ("# top", "#\ttop"),
        (": 6", ":\xa06"), ('"Not # one"', "“Not # one”"), ("  - ", "  • "), ("\n", "\r\n"),
        ("  attacker:", "  attacker: &a"), ("  target: {", "  target: {<<: {size: 5}, "),
        ("axe\n", "&w axe\n  other: *w\n"),
    ],
)  # fmt: skip
@pytest.mark.parametrize(
    "change",
    [
        (("attack", "attacker", "pool"), 7), (("attack", "attacker"), "hero"), (("attack", "attacker"), None),
        (("attack", "target", "health"), 5), (("attack", "attacker", "weapon"), "club"), (("claims",), None),
        (("description",), None), (("claims",), [{"metric": "hit", "at_most": "99%"}]),
    ],
)  # fmt: skip
def test_no_edit_loses_a_comment(habit, change):
    start = document(COMMENTED.replace(*habit))
    edited, expected = start.changed(change), to_python(start.tree)
    *path, last = change[0]
    holder = expected
    for key in path:
        holder = holder[key]
    holder.pop(last) if change[1] is None else holder.update({last: change[1]})
    assert to_python(edited.tree) == expected
    found = Counter(re.findall(r"#\s(\w+)", edited.text))
    assert found.keys() >= {*re.findall(r"# (\w+)", COMMENTED)} - {"this"} and max(found.values()) == 1


def test_a_tab_leaves_comments_where_they_are():
    start = document(COMMENTED.replace("  # pool", "\t# pool"))
    assert re.search(
        r"pool: 7 +# pool\n    # inside\n", start.changed((("attack", "attacker", "pool"), 7)).text
    )


def test_a_form_never_writes_over_text_that_cannot_be_read():
    state = opened("title: [mine")
    act(state, ACTIONS["title"], Event("title", None, "Other"))
    assert (state.document.text, state.refusal) == ("title: [mine", ("title", "first mend the YAML."))


def test_each_edit_is_undone_and_redone_by_itself():
    state = opened("ruleset: starwars\nroll: {dice: 1}")
    for dice in "23":
        do(state, "field", ["dice"], dice)
    for step, dice in [("undo", 2), ("undo", 1), ("redo", 2), ("redo", 3), ("redo", 3), ("undo", 2)]:
        do(state, step)
        assert state.document.block["dice"] == dice
    do(state, "field", ["dice"], "5")
    assert not state.undone


def test_a_second_click_on_remove_takes_no_second_claim():
    state = opened(
        f"ruleset: starwars\nroll: {{dice: 3}}\nclaims: {[{'metric': 'success', 'at_least': '5%'}] * 2}"
    )
    key = ["claims", 0, claiming.mark_of(state.document, "claims")]
    for _ in range(2):
        do(state, "remove", key)
    assert len(state.document.tree["claims"]) == 1


def test_a_report_outlasts_all_but_stop(monkeypatch):
    may_end, answer = threading.Event(), work.ReportWork._answer
    monkeypatch.setattr(work.ReportWork, "_answer", lambda *given: may_end.wait() and answer(*given))
    state = opened("title: Asked\nruleset: starwars\nroll: {dice: 3}")
    for action in ("report", "stop"):
        act(state, ACTIONS[action], Event())
    assert "The report was stopped" in status_of(state)
    for action, value in (("report", None), ("resize", None), ("metric", "success"), ("title", "Later")):
        act(state, ACTIONS[action], Event("", True, value))
    assert "as it was when you asked" in status_of(state)
    may_end.set()
    settled(state)
    assert "<h1>Asked</h1>" in file_of(state, "html")["text"]
