"""The forms and what they write, without a browser."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from textwrap import dedent

import pytest

import tenagain
from app_states import checked, document, settled
from asking import ROOT
from tenagain.app import starters, varying
from tenagain.app.actions import ACTIONS, Event, act
from tenagain.app.document import Document
from tenagain.app.editing import with_fields
from tenagain.app.house_rules import without_house_rules
from tenagain.app.sheets import block_sheet
from tenagain.app.state import SessionState
from tenagain.app.view import TABS, regions_of
from tenagain.app.yaml_text import typed_value
from tenagain.files.tree import to_python

STARTERS = [(game.name, kind) for game in starters.games(ROOT / "scenarios") for kind in game.experiments]
SHIPPED = starters.shipped_questions(ROOT)


def every_tab(document):
    state = SessionState(ROOT, bool)
    state.document = document
    state.opened = {sheet.path for sheet in block_sheet(document).all_sheets()} if document.kind else set()
    pages = []
    for state.tab in TABS:
        pages.append(regions_of(state)["panel"])
    return pages


@pytest.mark.parametrize(("game", "kind"), STARTERS)
@pytest.mark.slow
@pytest.mark.thorough
def test_a_new_question_can_be_played_and_its_forms_show_what_is_played(game, kind):
    """Writing down a value that a form shows changes nothing. Some tactics may not even be named."""
    new = starters.new_question(ROOT, game, kind)
    setup, same = checked(new).points[0], []
    sheets = (sheet for sheet in block_sheet(new).all_sheets() if "launches" not in sheet.path)  # it has none
    fields = [one for sheet in sheets for one in sheet.fields() if one.value]
    for one in {(one.path[-2:], one.value): one for one in fields}.values():
        with suppress(tenagain.InputError):
            same.append(
                checked(with_fields(new, [(one.path, typed_value(one.value))])).points[0].plays_as(setup)
            )
            assert same[-1], one
    assert len(same) > len({one.path[-2:] for one in fields}) * 0.9
    assert all(every_tab(new))


@pytest.mark.parametrize(("game", "kind"), STARTERS)
def test_all_that_is_offered_to_vary_is_a_path(game, kind):
    new = starters.new_question(ROOT, game, kind)
    template, names = (
        checked(new).template,
        [*varying.variables(new)],
    )
    assert len({template.resolve(name, template.place)[0] for name in names}) == len(names) > 3


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.thorough
def test_each_part_of_a_shipped_question_has_forms(name):
    shipped = SHIPPED[name].document
    for part in shipped.parts or [""]:
        assert "Mend the YAML" not in "".join(every_tab(Document(shipped.text, shipped.file, part)))


@pytest.mark.parametrize(
    "text",
    [
        "", "[", "5", "ruleset: nope", "ruleset: starwars\nfight: 3", "ruleset: starwars\nparts: {a: 3}",
        "ruleset: starwars\nfight: {sides: {a: 3, b: {x: nobody, y: [1], z: {from: [], armor: {from: 7}}}}}",
        "ruleset: witcher\nattack: {attacker: {armor: [], tactics: 4, rules: 3}}\nrules: [a.yaml, {nope: 1}]",
        "ruleset: witcher\ncatalog: 3\nday: {party: [], fights: {a: b}}\nsweep: 3\nvary: {a: 1}\nclaims: 3",
    ],
)  # fmt: skip
def test_a_wrong_question_still_shows(text):
    assert len(every_tab(document(text))) == len(TABS)
    with pytest.raises(tenagain.InputError):
        checked(document(text))


def test_an_edit_writes_little_and_keeps_comments():
    start = document("""
        # mine
        ruleset: starwars
        attack:
          attacker: jedi_knight  # the hero
          modifier: +2
        """)
    path = ("attacker", "weapon", "bonus")
    edited = with_fields(start, [(path, 7), (("attacker", "tactics", "aim"), 1)])
    assert to_python(edited.block["attacker"]) == {
        "from": "jedi_knight", "weapon": {"from": "lightsaber", "bonus": 7}, "tactics": {"aim": 1},
    }  # fmt: skip
    assert all(words in edited.text for words in ("# mine", "# the hero", "modifier: +2"))
    back = with_fields(edited, [(("attacker", "weapon"), None), (("attacker", "tactics", "aim"), None)])
    assert back.block["attacker"] == "jedi_knight"


@pytest.mark.parametrize(
    "start",
    [
        "a: &x {b: 1}\nc: *x\n",
        "a:\n\tb: 1\nc: {b: 1}\n",
        "a: {b: 1}\nc: {<<: {b: 1}}\n",
        "a: {b: 1}  # one\nc: {b: 1}\n---\n",
    ],
)
@pytest.mark.parametrize("value", [2, "true", "−3", "a: b, c", "max(1, 2)", "two\nlines", "“q”", "#x", "ž"])
def test_an_edit_changes_one_value_and_text_stays_text(start, value):
    assert to_python(document(start).changed((("a", "b"), value)).tree) == {"a": {"b": value}, "c": {"b": 1}}


def test_before_lacks_every_house_rule_that_is_spelt_out():
    ruled = document("""
        ruleset: starwars
        rules: {success_from: 7, ten_counts: 2}
        parts:
          a:
            rules: {success_from: 6}
            attack: {attacker: {pool: 5, rules: {attack_pool: value + 1}}, rules: {one_counts: -1}}
        """)
    assert len(checked(ruled).points.house_rules) == 4
    assert checked(without_house_rules(ruled)).points.house_rules == []
    assert without_house_rules(starters.new_question(ROOT, "starwars", "attack")) is None


@pytest.mark.slow
def test_a_third_game_gets_its_forms_for_nothing():
    code = """
        import pathlib, time
        from tenagain.app.actions import ACTIONS, Event, act
        from tenagain.app.state import SessionState
        from tenagain.app.view import regions_of
        state = SessionState(pathlib.Path.cwd(), bool)
        print(regions_of(state)["panel"])
        act(state, ACTIONS["new"], Event("", ["d20", "attack"]))
        act(state, ACTIONS["field"], Event("", ["armor_class"], "11"))
        act(state, ACTIONS["field"], Event("", ["advantage"], True))
        act(state, ACTIONS["metric"], Event("", None, "hit"))
        while state.answering.is_running:
            time.sleep(0.01)
        print(*regions_of(state).values())
        """
    paths = [str(ROOT / "tests/compatibility/released/d20"), *sys.path]
    page = subprocess.check_output(
        [sys.executable, "-c", dedent(code)],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths), "PYTHONUTF8": "1"},
    ).decode()
    assert all(words in page for words in ("A d20 game", "Armor class", "The chance to hit is 75.0%"))


def picked(start, *changes):
    for path, value in changes:
        start = with_fields(start, [(tuple(path.split(".")), value)])
    return to_python(start.block)


def test_a_change_that_is_taken_back_leaves_nothing_behind():
    start = document("ruleset: starwars\nattack: {attacker: stormtrooper}")
    changes = ("attacker.weapon.bonus", 5), ("attacker.weapon.bonus", None), ("attacker.from", "jedi_knight")
    assert picked(start, *changes) == {"attacker": "jedi_knight"}
    ruled = ("attacker.armor.rules.damage_taken", 1), ("attacker.armor.rules.damage_taken", None)
    assert picked(start, *ruled) == {"attacker": "stormtrooper"}


def test_picking_gear_replaces_what_was_worn():
    start = document("ruleset: witcher\nattack: {target: bandit, attacker: {attack: 15, armor: [gambeson]}}")
    assert picked(start, ("target.armor.from", "plate"))["target"] == {"from": "bandit", "armor": "plate"}
    assert picked(start, ("attacker.armor.from", "plate"))["attacker"] == {"attack": 15, "armor": "plate"}
    own = with_fields(start, [(("target", "weapon", "from"), None)])
    assert "damage" in own.block["target"]["weapon"]
    assert checked(own).points[0].plays_as(checked(start).points[0])


def test_a_new_combatant_is_the_character_that_its_name_names():
    state = SessionState(ROOT, bool)
    state.document, state.answer = starters.new_question(ROOT, "witcher", "fight"), bool
    for name in ("nekkers", "Bob"):
        act(state, ACTIONS["add"], Event("", ["sides", "opposition"], {"name": name}))
    assert state.document.block["sides"]["opposition"] == {
        "foes": "witcher",
        "nekkers": "nekker",
        "Bob": "witcher",
    }


def test_a_varied_field_has_no_box_and_a_stranded_claim_says_why():
    state = SessionState(ROOT, bool)
    claims = "claims: [{metric: success, of: {dice: 2}, at_least: 50%}]"
    state.open(document(f"ruleset: starwars\nroll: {{}}\nsweep: {{dice: 1..3}}\n{claims}"), "")
    state.tab = "setup"
    assert re.search(r"Number of dice</label>\s*<button[^>]*>varied", settled(state)["panel"])
    act(state, ACTIONS["field"], Event("", ["dice"], "2"))
    act(state, ACTIONS["axis"], Event("", ["sweep", "dice"], None))
    state.tab = "vary"
    page = settled(state)
    assert (
        "still used by the claim “success”" in page["answer"]
        and "You have changed this question" in page["answer"]
    )
