"""Wizards, own entries, house rules with help, and stories, without a browser."""

import json
import re
from dataclasses import replace

import pytest

from app_states import checked, do, document, opened, settled, words
from asking import ROOT
from tenagain.app import stories
from tenagain.app.edits import edited
from tenagain.app.house_rules import offers
from tenagain.app.messages import with_labels
from tenagain.app.recipes import recipes_for
from tenagain.app.rule_boxes import rule_editors
from tenagain.app.sharing import document_in, link_to
from tenagain.app.sheets import block_sheet
from tenagain.app.starters import blank_question, new_question
from tenagain.app.varying import variables
from tenagain.app.wizards import wizard_of, written
from tenagain.common.errors import InputError
from tenagain.files.tree import to_python
from tenagain.games.formulas.syntax import read_formula
from tenagain.games.formulas.words import formula_words
from tenagain.games.house.declarations import BookStep
from tenagain.rulesets import find_ruleset

# Whoever acts first wins if its blow lands, and the hero always acts first. So the odds follow by hand.
ONE_BLOW = """
    ruleset:
      sheet: {hp: 1, skill: 10, speed: 0}
      health: hp
      initiative: me.speed
      actions:
        sweep: {do: "let hit = d20 <= me.skill\\nfor foe in enemies:\\n  if hit: foe.hp = 0"}
      catalog:
        characters:
          ace: {skill: 16, speed: 9}
          twin: {skill: 16, speed: 9}
          cadet: {skill: 14, speed: 9}
          dud: {skill: 0, speed: 9}
          killer: {skill: 20}
"""


def reply(name, text=ONE_BLOW, **chosen):
    state = opened("ruleset: dice\nroll: {ask: 1}")
    state.open(written(document(text), name, chosen), "")
    settled(state)
    assert not state.answering.errors
    return state.display.headline


@pytest.mark.parametrize(
    ("tested", "rival", "margin", "start"),
    [
        (
            "ace",
            "cadet",
            5,
            "Yes, it adds more .*: the ace beats .* 80% of the time, against 70% for the cadet",
        ),
        ("ace", "cadet", 15, "No, it never adds more than the 15 points that you allow"),
        ("cadet", "ace", 5, "No, it is the weaker one: the cadet beats .* 70% of the time, against 80%"),
        ("ace", "twin", 5, "No: in these fights, the ace does just as well as the twin."),
    ],
)
def test_too_good(tested, rival, margin, start):
    assert re.match(start, reply("too_good", tested=tested, rival=rival, foe="killer", margin=margin))


def test_a_fight_that_nobody_can_win_tells_nothing():
    hopeless = ONE_BLOW.replace("cadet: {skill: 14, speed: 9}", "cadet: {skill: 0, speed: 1}")
    assert "too one-sided" in reply("too_good", hopeless, tested="dud", rival="cadet", foe="killer")


def test_a_fair_fight_that_is_out_of_reach():
    assert reply("fair", party=["ace"], foe="killer", most=3).startswith(
        "The ace usually beats even 3 killers (80%)"
    )
    assert reply("fair", party=["dud"], foe="killer").startswith(
        "The dud wins 0% of fights against one killer"
    )


def test_the_odds_of_a_total_and_a_test_are_not_compared():
    assert reply("odds", "ruleset: dice") == "2d6 averages 7.00, and is from 4 to 10 in 83% of rolls."
    with pytest.raises(InputError, match="Make both of one kind"):
        written(document("ruleset: dice"), "odds", {"second": "d6 > 3"})


def test_a_wizard_lets_go_of_a_scenario_that_is_not_its_own():
    asked = written(blank_question(ROOT, "starwars"), "too_good", {})
    assert wizard_of(document_in(link_to(asked, ROOT), ROOT)).name == "too_good"
    assert wizard_of(edited(asked, "add_rule", "success_from", "[]"))
    assert not wizard_of(edited(asked, "field", ["distance"], "20"))
    for forged in ('["fair", {}]', '["too_good", {"margin": 9}]', '["nope", 3]', "[", '[[], {"hero": []}]'):
        assert not wizard_of(replace(asked, wizard=forged))


NAMED = """
    ruleset: starwars
    catalog: {weapons: {best: {from: large_melee, bonus: 3}}, characters: {vex: {pool: 6, weapon: best}}}
    fight: {play: best, sides: {a: {best: vex}, b: {x: {from: vex, weapon: {from: best, bonus: 4}}}}}
    sweep: {best.weapon: [best, lightsaber]}
    claims: [{says: best, metric: a.win, of: {best.weapon: best}, at_least: 5%}]
"""


def test_a_new_name_reaches_every_use_and_nothing_else():
    renamed = edited(document(NAMED), "rename", ["catalog", "weapons", "best"], "axe")
    expected = re.sub(r"(weapon: \[?|from: |weapons: {)best", r"\1axe", NAMED)
    assert to_python(renamed.tree) == to_python(document(expected).tree)
    removed = edited(renamed, "remove_entry", ["catalog", "weapons", "axe"], None)
    assert "axe" not in removed.text and len(checked(removed).points) == 2


@pytest.mark.parametrize("name", ["Lightsaber", "mine", "12", "a.b"])
def test_a_name_that_would_mislead_is_refused(name):
    with pytest.raises(InputError):
        edited(document(NAMED), "copy", None, {"entry": '["weapons", "large_melee"]', "name": name})


def test_a_copy_leaves_the_catalogs_files_in_place():
    copied = edited(
        document("ruleset: starwars\ncatalog: {armor: gear.csv}\nattack: {}"),
        "copy", None, {"entry": '["armor", "light"]', "name": ""},
    )  # fmt: skip
    assert to_python(copied.tree["catalog"]) == [
        {"armor": "gear.csv"},
        {"armor": {"my light": {"from": "light"}}},
    ]


@pytest.mark.parametrize(
    ("text", "key", "told"),
    [
        ("starwars\nattack: {attacker: {stamina: 4}}", "health", "9"),
        (
            "starwars\nattack: {attacker: {stamina: 4, health: 3}}",
            "health",
            "3 (overridden; the stats give 9)",
        ),
        ("witcher\nattack: {attacker: {body: 8, will: 5}}", "hp", "30"),
        ("witcher\nrules: {hp_multiplier: 4}\nattack: {attacker: {body: 8, will: 5}}", "hp", "24"),
    ],
)
def test_a_sheet_shows_what_follows_from_its_stats(text, key, told):
    assert str(next(block_sheet(document(f"ruleset: {text}")).sheets()).derived[key]) == told


@pytest.mark.parametrize(
    ("game", "typed", "found"),
    [
        ("starwars", "exploding dice", "again_from"), ("starwars", "difficulty number", "success_from"),
        ("starwars", "counterattack", "A riposte"), ("witcher", "crits", "critical_dealt"),
        ("witcher", "headshot", "head_multiplier"), ("witcher", "initative", "initiative"),
    ],
)  # fmt: skip
def test_a_rule_is_found_by_a_players_words(game, typed, found):
    assert found in [one.name for one in offers(new_question(ROOT, game, "fight"), typed)[:12]]


@pytest.mark.parametrize("game", ["starwars", "witcher"])
def test_each_recipe_fits_a_fight_and_each_name_that_is_listed_can_be_read(game):
    fight, ruleset = new_question(ROOT, game, "fight"), find_ruleset(game)
    assert len(recipes_for(ruleset)) > 15
    for recipe in (one for one in offers(fight) if one.is_a_recipe):
        ruled = edited(fight, "add_rule", recipe.name, json.dumps(next(iter(recipe.holders))))
        assert checked(ruled).points.house_rules and any(one.boxes() for one in rule_editors(ruled)), recipe
    for step in (name for name, rule in ruleset.rulebook.rules.items() if isinstance(rule, BookStep)):
        (editor,) = rule_editors(edited(fight, "add_rule", step, "[]"))
        names = [start.split(" ")[0] + name for start, each in editor.names().items() for name in each[::9]]
        checked(editor.typed(("when",), " and ".join(f"{name} = {name}" for name in names)))


@pytest.mark.parametrize(
    ("formula", "told"),
    [
        ("a + b * 2", "a plus (b times 2)"),
        ("(a + b) / 2 - 1d6", "((a plus b) divided by 2) minus 1d6"),
        ("not a = 1 or b and me.hp_left <= 3", "not (a is 1) or (b and its hp left is at most 3)"),
        ("if a then max(1, b) else -b", "(the highest of 1 and b) if a, and otherwise -b"),
        ("target.weapon.bonus > 2", "the target's weapon's bonus is above 2"),
    ],
)  # fmt: skip
def test_a_formula_is_read_back(formula, told):
    assert formula_words(read_formula(formula)) == told


def test_the_headline_answers_the_latest_question():
    state = opened("""
        ruleset: starwars
        roll: {}
        sweep: {dice: 1..9}
        claims: [{says: One die never fails, metric: success, of: {dice: 1}, at_least: 100%}]
        """)
    assert "the chance of success is 30.0%" in state.display.headline
    do(state, "study", None, '{"kind": "solve", "for": "dice", "metric": "successes", "target": 2.1}')
    assert "mean successes" in state.display.headline.lower().replace("number of ", "")
    assert "between 6 and 7" in words(settled(state)["answer"]).partition("Table:")[2]
    do(state, "metric", None, "success")
    assert state.display.headline.startswith("The chance of success runs from 30.0%")


def test_a_message_names_labels_and_no_paths():
    fight = new_question(ROOT, "starwars", "fight")
    told = with_labels("Raise 'max_rounds', as 'hero.weapon.bonus' in gear.csv is foes.count.", fight)
    assert told == "Raise “limit on rounds”, as “Hero, weapon: bonus” in gear.csv is “Foes: count”."
    assert with_labels("No gun. This is the sweep point one.enemies.x.count = 2.", fight) == "No gun."


def test_a_number_that_may_count_dice_is_never_varied_below_nothing():
    assert variables(new_question(ROOT, "fifth_edition", "fight"))["hero.sneak_dice"].values == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("block", "opening"),
    [
        ("fight: {sides: {heroes: {a: {skill: 20, speed: 1}}, foes: {b: killer}}}",
         "The heroes won in round 1, because none of the foes was left standing."),
        ("fight: {max_rounds: 2, sides: {heroes: {a: dud}, foes: {b: dud}}}",
         "Nobody won: time has run out, in round 2."),
        ("fight: {goal: {foes: round >= 3}, sides: {heroes: {a: dud}, foes: {b: dud}}}",
         "The foes won in round 3, because their goal was met."),
        ("day: {party: {a: {skill: 20, speed: 10}}, fights: {dawn: {enemies: {b: dud}}, "
         "dusk: {enemies: {c: {skill: 20, speed: 11}}}}}",
         "The party was stopped at “dusk”, after winning 1 fight."),
    ],
)  # fmt: skip
def test_a_story_opens_with_who_won_and_why(block, opening):
    state = opened(f"{ONE_BLOW}    {block}")
    do(state, "tab", "story")
    assert stories.opening(state.telling.told).startswith(opening)
    assert any("ound 1" in one.title for one in stories.chapters(state.telling.told))
