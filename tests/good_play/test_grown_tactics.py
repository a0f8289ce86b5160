"""Tactics that grow conditions: what they find, how they read, and that their YAML plays the same."""

import copy
import random
import re

import pytest
import yaml

from asking import ROOT, run, setup_of
from playing import any_habit, choosing, fight, troopers, wins
from tenagain.dice.streams import key_of
from tenagain.engine.fight.cues import Condition
from tenagain.engine.fight.menu import PLAIN, Habit, Line, Play
from tenagain.engine.play import sample
from tenagain.games.fight.options import About
from tenagain.results.advice import habit_words
from tenagain.results.tactics import plans_in, search_words
from tenagain.rulesets.starwars.tactics import TacticsSheet as StarWarsTactics
from tenagain.rulesets.witcher.tactics import TacticsSheet as WitcherTactics

KEEN = troopers(4) | {"tactics": {"willpower": "attack"}}


def advice(result):
    return {row[0]: row[2] for row in result._parts[0].tactics.rows}


def test_a_knight_waits_out_their_willpower():
    """By hand, dodging while they have Willpower wins 59%. No habit for a whole fight wins 40%."""
    result = run(fight=fight("jedi_knight", KEEN, play={"heroes": "best"}), trials=50_000)
    assert result.table["value"][0] > 0.58
    assert re.search(
        "When (the first enemy has Willpower left|it is round 4 or earlier), Dodge", advice(result)["hero"]
    )
    assert advice(result)["hero"].lower().count("when ") <= 4


def test_an_own_action_is_timed():
    """A plain medic uses its kit at once, when it has nothing to heal."""
    kit = {"patch_up": {"needs": "me.kits > 0", "do": "me.kits -= 1\nheal(me, 7)"}}
    medic = choosing("stormtrooper") | {"numbers": {"kits": 1}, "rules": {"actions": kit}}
    habits = ["true", "false", *(f"me.boxes_left <= {boxes}" for boxes in range(1, 7))]
    always, never, *timed = wins(
        fight=fight(medic, troopers(1)), sweep={"hero.tactics.patch_up": habits}, method="exact"
    )
    (found,) = wins(fight=fight(medic, troopers(1), play={"heroes": "best"}), method="exact")
    assert max(timed) > max(always, never) + 0.03
    assert found > max(timed) - 0.005


GAMBLE = {
    "game": "Gamble",
    "sheet": {"hp": 6, "nerve": 0},
    "health": "hp",
    "choices": {"dare": False},
    "actions": {
        "breathe": {"cost": 0, "when": "me.nerve < 1", "do": "me.nerve += 1"},
        "hit": {
            "target": "enemy",
            "do": "target.hp -= if choose(dare) then 6 * (d6 >= 5) else 2",
        },
    },
}


def test_a_choice_is_timed_and_a_candidate_without_end_is_dropped():
    """To breathe always would never end a turn. To dare is pointless once a safe blow would do."""
    foe = {"hp": 8}
    habits = [False, True, "target.hp > 2", "target.hp > 4", "round = 2"]
    plain, daring, *timed = wins(ruleset=GAMBLE, fight=fight({}, foe), sweep={"hero.tactics.dare": habits})
    result = run(ruleset=GAMBLE, fight=fight({}, foe, play={"heroes": "best"}))
    assert max(timed) > max(plain, daring) + 0.02
    assert result.table["value"][0] > max(timed) - 0.005
    assert re.search("When .*, say (yes|no) to “dare”", advice(result)["hero"])


SCRIPTED = {
    "team": {"luck": 2},
    "conditions": {"dazed": {}},
    "choices": {"press on": "chance(50%)"},
    "actions": {
        "trip": {
            "target": "enemy",
            "needs": "me.team.luck > 0",
            "when": "chance(30%)",
            "do": "target.dazed = 2",
        },
        "rally": {"cost": 0, "needs": "me.team.luck > 0", "do": "me.team.luck -= 1"},
    },
    "triggers": {"hits": "if choose(press_on): hurt(other, 1)"},
}
TWO_KINDS = {
    "a": {"kira": "padawan", "dex": "smuggler"},
    "b": {"the boss": "bounty_hunter", "mooks": troopers(2)},
}
PASTED = {
    "starwars": ("starwars", "fight", fight("padawan", troopers(2), distance=15, rules=SCRIPTED)),
    "two kinds": ("starwars", "fight", {"sides": TWO_KINDS}),
    "witcher": ("witcher", "fight", fight("witcher", {"from": "bandit", "count": 3}, distance=6)),
    "pig": ("pig", "fight", fight("player", "player", rules={"finish": 30})),
    "day": ("last_ditch", "day", {
        "party": {"ana": "drifter", "bo": "veteran"},
        "fights": {name: {"enemies": {"foe": "drifter"}} for name in ("gate", "hall")},
    }),
}  # fmt: skip


@pytest.mark.parametrize(("ruleset", "kind", "block"), PASTED.values(), ids=PASTED)
def test_each_cue_plays_as_its_formula_does(ruleset, kind, block):
    setup, chance = setup_of(ruleset=ruleset, **{kind: block | {"play": "best"}}), random.Random(3)
    menu, results = setup.menu, set()
    # Each round gives every slot the next three of its cues. A feint and a strong strike rule each other out.
    for first in range(0, max(len(slot.cues) for slot in menu.slots), 3):
        habits = [
            PLAIN if slot.tactic == "feint" else any_habit(slot, chance, slot.cues[first : first + 3])
            for slot in menu.slots
        ]
        profiles = [
            tuple(one if slot.side == side else PLAIN for slot, one in zip(menu.slots, habits, strict=True))
            for side in (0, 1)
        ]
        play, pasted = Play(menu, tuple(((one, 1.0),) for one in profiles), 0.0), copy.deepcopy(block)
        for side, profile in enumerate(profiles):
            places = dict.fromkeys(slot.at for slot in menu.slots if slot.side == side)
            for (*path, name), plan in zip(places, plans_in(play, side, profile), strict=True):
                holder = pasted
                for key in path:
                    holder = holder[key]
                sheet = {"from": holder[name]} if isinstance(holder[name], str) else holder[name]
                holder[name] = sheet | yaml.safe_load(plan.line)
        sums = sample(setup.playing(play.mixes), key_of(0), 0, 200).sums
        assert sums == sample(setup_of(ruleset=ruleset, **{kind: pasted}), key_of(0), 0, 200).sums
        results.add(tuple(sums))
    assert len(results) > 2


def test_a_tactic_that_is_settled_ahead_reads_no_first_enemy_among_several_kinds():
    slots = setup_of(fight={"sides": TWO_KINDS, "play": "best"}).menu.slots
    cues = {slot.tactic: [cue.name for cue in slot.cues] for slot in slots if slot.combatant == "dex"}
    assert "target.boxes_left" in cues["aim"]
    assert "the_boss.boxes_left" in cues["stance"]
    assert not [name for name in cues["stance"] if name.startswith(("target", "distance", "mooks"))]
    assert not [name for name in cues["stance"] if name in ("the_boss.dodging", "the_boss.all_out")]


@pytest.mark.parametrize(("game", "form"), [("starwars", StarWarsTactics), ("witcher", WitcherTactics)])
def test_the_menu_knows_which_tactics_the_rules_settle_ahead(game, form):
    rules = "".join(
        file.read_text() for file in (ROOT / f"analysis/tenagain/rulesets/{game}/rules").glob("*.py")
    )
    ahead = {name.lower() for name in re.findall(r"decide_ahead\([\w, ]+Tactic\.(\w+)", rules)}
    assert {key for key, one in form.menu.items() if one.about is About.NOBODY} == {
        "target",
        *ahead & {*form.menu},
    }


@pytest.mark.parametrize(
    ("option", "lines", "words", "formula"),
    [
        (1, [], "spend Willpower on attacks", "attack"),
        (
            1, [("me.boxes_left", 3, False, 2)],
            "when you have at most 3 Health boxes left, spend Willpower on Defense; "
            "otherwise, spend Willpower on attacks",
            "if me.boxes_left <= 3 then defense else attack",
        ),
        (
            0, [("enemies", 1, False, 1), ("target.willpower_left", 0, False, 1)],
            "when you face one enemy or when the first enemy has no Willpower left, "
            "spend Willpower on attacks",
            "if enemies <= 1 then attack else if target.willpower_left <= 0 then attack else never",
        ),
        (
            0, [("me.clinched", 0, True, 0), ("round", 2, True, 2)],
            "when it is round 3 or later, but not when you are in a clinch, spend Willpower on Defense",
            "if me.clinched then never else if round >= 3 then defense else never",
        ),
    ],
)  # fmt: skip
def test_a_habit_in_words_and_as_a_formula(option, lines, words, formula):
    slots = setup_of(fight=fight("padawan", troopers(2), play="best")).menu.slots
    slot = next(slot for slot in slots if slot.tactic == "willpower")
    cues = {cue.name: cue for cue in slot.cues}
    habit = Habit(option, tuple(Line(Condition(cues[name], *test), then) for name, *test, then in lines))
    assert (habit_words(slot, habit), slot.written(habit)) == (words, formula)


def test_the_plain_choices_that_matter_are_told():
    told = advice(
        run(ruleset="witcher", fight=fight("bandit", "bandit", play={"heroes": "best"}), trials=100)
    )
    assert "fast strikes" in told["hero"]
    assert "feint" not in told["hero"]


def test_a_search_that_did_not_settle_says_so():
    menu = setup_of(fight=fight("padawan", troopers(2), play="best")).menu
    settled, unsettled = (Play(menu, (menu.plain, menu.plain), gain) for gain in (0.005, 0.04))
    assert search_words([settled, None]) == ""
    assert search_words([settled, unsettled]).startswith(
        "The search did not settle in 1 of 2 cases: plan after plan had an answer, "
        "and a late one still gained 4.0 points."
    )


def test_a_condition_is_found_that_pays_only_beside_an_option_worth_nothing():
    """To spare a push against a raider who is nearly spent pays only if the hero goes for the weakest."""
    plain = "(me.rolled <= target.guard and me.grit > 2)"
    by_hand = {"target": "weakest", "push": f"if target.grit >= 3 and me.rolled <= 3 then true else {plain}"}
    raiders, keys = {"from": "raider", "count": 3}, {"ruleset": "last_ditch", "trials": 65_536}
    (known,) = wins(fight=fight({"from": "veteran", "tactics": by_hand}, raiders), **keys)
    (found,) = wins(fight=fight("veteran", raiders, play="best"), **keys)
    assert found > known - 0.012
