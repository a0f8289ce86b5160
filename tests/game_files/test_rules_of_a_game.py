"""What each key of a game file does, on games so small that the answer can be worked out by hand."""

import json
from pathlib import Path

import pytest

from app_states import words
from asking import replay, run, values
from tenagain import InputError

STRIKE = {"strike": {"target": "enemy", "do": "target.hp -= me.blow"}}


def game(sheet=(), **keys):
    return {"sheet": {"hp": 3, "blow": 1, **dict(sheet)}, "health": "hp", "actions": STRIKE} | keys


def fight(ruleset, one=None, other=None, rules=None, **keys):
    block = {"sides": {"a": {"x": one or {}}, "b": {"y": other or {}}}} | keys
    return values(ruleset=ruleset, rules=rules, fight=block, method="exact")


def damage(script, sheet=(), attacker=None, target=None, **keys):
    ruleset = game({"hp": 100, **dict(sheet)}, actions={"strike": {"target": "enemy", "do": script}}, **keys)
    attack = {"attacker": attacker or {}, "target": target or {}}
    return values(ruleset=ruleset, attack=attack, method="exact")["damage"]


def test_a_formula_is_rolled_at_each_reading_with_its_owner_as_me():
    sheet = {"might": 1, "blow": "d2 + me.might"}
    assert damage("target.hp -= me.blow = me.blow", sheet) == 0.5
    assert damage("target.hp -= target.blow", sheet, target={"might": 5}) == 6.5
    assert damage("target.hp -= me.blow + target.blow", sheet, {"blow": 10}) == 12.5
    assert damage("target.hp -= 2 * me.half", {"half": "me.blow / 2"}) == 1


def test_a_changed_number_is_worked_out_once_after_those_that_it_reads():
    sheet = {"mana": "me.full.vim * 10", "vim": "d2"}
    script = "target.hp -= me.mana + (me.vim = me.full.vim)\nme.mana = 0\nme.vim = 0"
    assert damage(script, sheet) == 16


def test_full_reads_a_formula_as_the_fight_began():
    assert damage("me.blow = 5\ntarget.hp -= me.full.twice + me.twice", {"twice": "2 * me.blow"}) == 12


def test_words_and_lists():
    sheet = {"kind": "beast", "resists": [], "steps": [1, 2], "weapon": {"type": "blunt"}}
    foe = {"kind": "Un-dead", "resists": "Fire, cold", "steps": [10, 20, 30]}
    for test, expected in {
        "target.kind = undead": 1, "target.kind != me.kind": 1, "cold in target.resists": 1,
        "acid in target.resists": 0, "me.weapon.type in target.resists": 1,
        "target.weapon.type in target.resists": 0, "fire not in me.resists": 1,
        "target.steps[3] + me.steps[d2]": 31.5, "has(target, radiant)": 0, "has(target, cold)": 1,
    }.items():  # fmt: skip
        moves = {"has(foe, type)": "return type in foe.resists"}
        assert (
            damage(f"target.hp -= {test}", sheet, {"weapon": {"type": "fire"}}, foe, moves=moves) == expected
        ), test


def test_dice_take_their_count_and_sides_from_sheets_and_numbers():
    assert damage("target.hp -= (me.blow)d(me.die)", {"die": 4}, {"blow": 2, "die": 10}) == pytest.approx(11)
    numbers = {"sides": 8, "luck": "25%"}
    assert damage("target.hp -= d(sides) + chance(luck) + luck * 4", numbers=numbers) == pytest.approx(5.75)


def test_a_game_may_name_its_moves_as_the_built_in_verbs():
    assert damage("target.hurt(4)", moves={"hurt(points)": "me.hp -= points"}) == 4


def test_down_is_tested_at_once_inside_a_script():
    assert damage("target.hp -= 100\nif target.down: target.hp -= 7") == 107


def test_damage_is_what_health_loses_over_a_script():
    assert damage("target.hp -= 150\ntarget.hp = max(0, target.hp)") == 100
    assert damage("target.cuts += 4", {"cuts": 0}, health="me.hp - me.cuts") == 4


def test_ties_go_by_file_order():
    assert fight(game())["a.win"] == 1
    assert fight(game(initiative="d2"))["a.win"] == 0.75
    assert fight(game(initiative={"then": "d2", "by": "side"}))["a.win"] == 0.75
    assert fight(game(initiative="me.blow"), {"hp": 2}, {"blow": 2, "hp": 1})["b.win"] == 1


def test_initiative_as_a_step_and_every_round():
    assert fight(game(initiative="d2"), other={"rules": {"initiative": "value + 1"}})["a.win"] == 0.25
    each = game({"hp": 2}, initiative={"then": "d2", "every": "round"})
    assert fight(each, other={"hp": 2})["a.win"] == 0.75
    rolls = replay(
        [1, 2],
        ruleset=each,
        rules={"initiative": {"every": "fight"}},
        fight={"sides": {"a": {"x": {}}, "b": {"y": {}}}},
    )
    assert rolls.outcome["b.win"] == 1


def test_a_turn_spends_its_actions_in_written_order():
    actions = {"smash": {"target": "enemy", "cost": 2, "do": "target.hp -= 10"}} | STRIKE
    ruleset = game({"hp": 100, "speed": 0}, actions=actions, actions_per_turn="me.speed")
    assert fight(ruleset, {"speed": 5}, max_rounds=1)["b.damage_taken"] == 21
    found = fight(ruleset, {"speed": 1}, rules={"actions_per_turn": "value + 1"}, max_rounds=1)
    assert (found["a.damage_taken"], found["b.damage_taken"]) == (1, 10)


def test_one_who_is_healed_stands_again_and_the_dead_do_not():
    ruleset = game({"dead": False}, triggers={"falls": "me.hp = me.full.hp\nme.dead = me.blow = 0"})
    assert fight(ruleset, {"blow": 3}, {"hp": 1}, max_rounds=2)["timeout"] == 1
    found = fight(ruleset, {"blow": 3}, {"blow": 0})
    assert (found["a.win"], found["y.dead"], found["b.any_dead"], found["a.any_dead"]) == (1, 1, 1, 0)


def test_down_may_read_the_whole_fight():
    ruleset = game(
        team={"nerve": 2},
        down="me.team.nerve = 0",
        actions={"scare": {"target": "enemy", "do": "target.team.nerve -= 1"}},
    )
    found = fight(ruleset, other={"count": 3, "rules": {"actions": {"scare": None}}})
    assert (found["a.win"], found["rounds"], found["y.down"]) == (1, 2, 1)


def test_one_who_starts_or_arrives_without_health_is_down():
    assert fight(game(), {"hp": 0})["b.win"] == 1
    found = fight(game(), other={"hp": 0, "arrives": 2})
    assert (found["a.win"], found["rounds"], found["a.damage_taken"]) == (1, 2, 0)


def test_house_rules_replace_add_and_remove():
    jab = {"target": "enemy", "do": "target.hp -= 2"}
    ruleset = game(
        {"hp": 50}, actions={"jab": jab | {"needs": "false"}} | STRIKE, triggers={"turn_end": "me.hp -= 10"}
    )

    def taken(**rules):
        return fight(ruleset, rules=rules, max_rounds=1)["b.damage_taken"]

    assert taken() == 11
    assert taken(triggers={"turn_end": None}) == 1
    assert taken(triggers={"turn_end": "me.hp -= 20"}) == 21
    assert taken(actions={"kick": jab}) == 12
    assert taken(actions={"jab": jab}) == 12
    assert taken(actions={"strike": None}) == 10
    assert fight(ruleset, rules={"down": "me.hp < 45"})["b.win"] == 1


def test_gear_has_rules_and_changing_numbers():
    zap = {"target": "enemy", "needs": "me.wand.charges > 0", "do": "me.wand.charges -= 1\ntarget.hp -= 10"}
    catalog = {"wands": {"spark": {"charges": 2, "rules": {"actions": {"zap": zap}}}}}
    ruleset = game({"hp": 50, "wand": {"charges": 0}}, catalog=catalog)
    found = fight(ruleset, {"wand": "spark"}, {"wand": "none"}, max_rounds=3)
    assert (found["a.damage_taken"], found["b.damage_taken"]) == (3, 21)


def test_a_sweep_reaches_into_the_games_own_entries():
    ruleset = game({"hp": 50}, actions_per_turn=6)
    block = {"sides": {"a": {"x": {}}, "b": {"y": {}}}, "max_rounds": 1}
    result = run(ruleset=ruleset, fight=block, sweep={"rules.actions.strike.cost": [1, 2, 3]})
    assert result.wide()["b.damage_taken"].tolist() == [6, 3, 2]


@pytest.mark.parametrize("method", ["exact", "sampled"])
def test_a_day_carries_numbers_and_rests_towards_the_full_sheet(method):
    def day(script, **third):
        fights = {name: {"enemies": {"foe": {"hp": 3}}} for name in ("one", "two", "three")}
        fights["three"] |= third
        block = {"party": {"hero": {"hp": 5}}, "fights": fights}
        return values(ruleset=game(rest=script), day=block, method=method, trials=4000)["party.win"]

    assert day("me.hp = me.hp") == 0  # each fight costs 2
    assert day("me.hp = me.full.hp") == 1
    assert day("me.hp += 1") == 1
    assert day("me.hp += 1", rest=False) == 0
    assert day("me.hp += d2 - 1") == pytest.approx(0.25, abs=0.03 if method == "sampled" else 1e-9)


@pytest.mark.parametrize(("rest", "down"), [("me.hp = 9", 0), ("if not me.down: me.hp = 9", 1)])
def test_a_rest_may_bring_back_the_fallen(rest, down):
    foes = {"foe": {"hp": 3, "tactics": {"target": "first"}}}
    block = {
        "party": {"frail": {"hp": 1}, "hero": {"hp": 9}},
        "fights": {"one": {"enemies": foes}, "two": {"enemies": foes}},
    }
    assert values(ruleset=game(rest=rest), day=block)["frail.down"] == down


def test_an_attack_tells_when_its_action_cannot_be_taken():
    ruleset = game(actions={"strike": STRIKE["strike"] | {"needs": "d4 > 1", "when": "false"}})
    result = run(ruleset=ruleset, attack={"attacker": {}, "action": "strike"})
    assert result.wide().iloc[0].to_dict() == {"damage": 0.75, "down": 0, "no_action": 0.25}
    assert "cannot take the action" in result.warnings[0]


def test_slips_and_unread_settings_get_warnings():
    ruleset = game(
        {"resists": [], "luck": 0},
        actions={"burn": {"target": "enemy", "do": "if fire not in target.resists: target.hp -= 1"}},
    )
    warnings = run(
        ruleset=ruleset, attack={"attacker": {"luck": 2}, "target": {"resists": ["fier"]}}
    ).warnings
    assert any("'fier'" in one and "'fire'" in one for one in warnings)
    assert any("'attacker.luck' changes nothing" in one for one in warnings)


def script(text):
    return {"actions": {"strike": {"target": "enemy", "do": text}}}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"health": "hpp"}, "Did you mean 'hp'"),
        ({"health": 10}, "names a number of the sheet"),
        ({"health": "me.hp + d6"}, "would roll"),
        ({"down": "hp <= 0"}, "Did you mean 'me.hp'"),
        ({"down": "me.hp <= 0 or me.down"}, "worked out from itself"),
        ({"health": "me.hp / 4"}, "must be a whole number"),
        ({"sheet": {"hp": 0, "blow": 1}, "down": "me.hp >= 3"}, "must fall"),
        ({"sheet": {"hp": 3, "blow": "1-6"}}, "a range or a subtraction"),
        ({"sheet": {"hp": 3, "blow": "hp"}}, "write 'me.hp' in place of 'hp'"),
        (script("target.hp =- me.blow"), "write '-='"),
        ({"rules": {}}, "at its top level"),
        ({"sheet": {"hp": 3, "blow": 1, "count": 2}}, "means something already"),
        ({"sheet": {"hp": 3, "blow": None}}, "needs a default"),
        ({"sheet": {"hp": 3, "blow": "me.other", "other": "me.blow"}}, "worked out from itself"),
        ({"sheet": {"hp": "me.full.hp", "blow": 1}}, "worked out from itself"),
        ({"sheet": {"hp": 3, "blow": "target.hp"}}, "sees only 'me'"),
        ({"sheet": {"hp": 3, "blow": "strength"}}, "this is a word, and no number"),
        ({"sheet": {"hp": 2.5, "blow": 1}}, "must be whole"),
        ({"sheet": {"hp": 3, "blow": [1, "a"]}}, "a list of words, or a list of whole numbers"),
        ({"numbers": {"die": "d6"}}, "go on the 'sheet'"),
        ({"triggers": {"hits": "me.hp += 1"}}, "only the built-in games"),
        ({"actions": {"strike": None}}, "nothing is written here"),
        (script("hurt(target, 1)"), "no verb 'hurt'"),
        (script("target.hpp -= 1"), "Did you mean 'target.hp'"),
        (script("target.down = 1"), "says who is down"),
        ({"sheet": {"hp": 3, "kind": "beast"}} | script("target.kind = 1"), "is a word"),
        ({"sheet": {"hp": 3, "kind": "beast"}} | script("if me.kind > beast: stop"), "no order"),
        (
            {"sheet": {"hp": 3, "kind": "beast"}} | script("if me.kind = orc or elf: stop"),
            "repeat the whole test",
        ),
        ({"sheet": {"hp": 3, "steps": [1]}} | script("target.hp -= me.steps"), "is a list"),
        ({"sheet": {"hp": 3, "steps": [1]}} | script("target.hp -= me.steps[2]"), "its list does not have"),
    ],
)
def test_refusals(keys, cause):
    with pytest.raises(InputError, match=cause):
        fight(game() | keys)


def test_a_script_fixes_only_the_formulas_that_it_can_change():
    ruleset = game({"hp": 9, "blow": "d2 - 1"})
    raging = {"rules": {"triggers": {"turn_end": "me.blow += 0"}}}
    block = {"sides": {"a": {"x": {}}, "b": {"y": raging}}, "max_rounds": 2}
    result = run(ruleset=ruleset, fight=block, method="exact")
    for side, odds in {"b": {0: 0.25, 1: 0.5, 2: 0.25}, "a": {0: 0.5, 2: 0.5}}.items():
        table = result.distribution(f"{side}.damage_taken").query("probability > 0")
        assert dict(zip(table["outcome"], table["probability"], strict=True)) == odds
    assert "'blow' is worked out only once" in words(result._repr_html_())


def test_one_who_stood_again_has_still_fallen():
    ruleset = game(triggers={"falls": "me.hp = 3"})
    found = fight(ruleset, {"blow": 3}, {"blow": 0}, max_rounds=1)
    assert (found["b.any_down"], found["y.down"], found["a.any_down"]) == (1, 0, 0)
    foes = {"enemies": {"foe": {"hp": 3, "tactics": {"target": "first"}}}}
    block = {
        "party": {"frail": {"hp": 1}, "hero": {"hp": 9}},
        "fights": {"one": foes, "two": foes, "three": foes},
    }
    assert values(ruleset=game(rest="me.hp = 9"), day=block)["party.any_down"] == 1


def test_a_number_that_would_overflow_only_after_the_last_round_is_no_fault():
    ruleset = game({"xp": 0}, **script("me.xp += 40000\nif d2 = 1: target.hp -= 3"))
    assert fight(ruleset, max_rounds=20)["a.win"] == pytest.approx(2 / 3)
    with pytest.raises(InputError, match="outside what is allowed"):
        fight(ruleset, max_rounds=30)


def test_an_attack_pays_for_its_action():
    actions = {"smash": {"target": "enemy", "cost": 2, "do": "target.hp -= 9"}} | STRIKE
    for each_turn, dealt in ((1, 1), (2, 9)):
        ruleset = game(actions=actions, actions_per_turn=each_turn)
        assert values(ruleset=ruleset, attack={"attacker": {}})["damage"] == dealt


def test_two_keys_share_a_kind_of_gear_and_a_chance_comes_from_a_sheet():
    sheet = {"knife": {"edge": 1}, "offhand": {"from": "knife"}, "luck": "50%"}
    catalog, attacker = {"knives": {"dirk": {"edge": 8}}}, {"offhand": "dirk", "luck": "25%"}
    assert (
        damage(
            "target.hp -= me.knife.edge + me.offhand.edge * chance(me.luck)", sheet, attacker, catalog=catalog
        )
        == 3
    )


def test_weights_add_to_dice():
    result = run(ruleset=game({"blow": "d6"}), attack={"attacker": {}})
    table = result.study("weights", stats=["attacker.blow"]).table
    assert table["change"].tolist() == pytest.approx([1, -1])


@pytest.mark.parametrize(("hp", "has_drain"), [("2 + me.blow", True), ("2 + d2", False)])
def test_a_day_draws_its_charts_whatever_the_health(hp, has_drain, write, cli, quick_charts):
    block = {"party": {"hero": {"hp": hp}}, "fights": {"one": {"enemies": {"foe": {"hp": 2}}}}}
    scenario = {"ruleset": game(), "day": block}
    assert cli("report", write(json.dumps(scenario))).status == 0
    assert len([*Path("reports").rglob("*.svg")]) == 1 + has_drain
    assert cli("run", write(json.dumps(scenario | {"plots": {"kind": "drain"}}))).status == (
        0 if has_drain else 2
    )


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"initiative": "d20 + me.blow / 100"}, "breaks no tie"),
        ({"sheet": {"hp": 3, "skill": "60%"}} | script("target.hp -= d100 <= me.skill"), "write 60"),
        (
            {"sheet": {"hp": "me.most", "most": "d2"}}
            | script("target.hp = min(target.most, target.hp - 1)"),
            "me.full.hp",
        ),
        ({"conditions": {"slow": {"rules": {"initiative": "value - 5"}}}}, "Initiative is rolled once"),
        ({"conditions": {"dazed": {}}}, "No script gives the condition 'dazed'"),
        ({"actions": STRIKE | {"hide": "me.hp += 1"}}, "'hide' is never taken: 'strike' comes before it"),
        ({"actions": {"hide": {"cost": 2, "do": "me.hp += 1"}} | STRIKE}, "costs 2 actions"),
    ],
)
def test_warnings(keys, warning):
    block = {"sides": {"a": {"x": {}}, "b": {"y": {}}}, "max_rounds": 5}
    assert any(warning in one for one in run(ruleset=game() | keys, fight=block).warnings)


def test_a_use_for_each_round_fits_a_game_that_rolls_initiative_every_round():
    each = game({"hp": 2}, initiative={"then": "d2", "every": "round"})
    quick = {"hp": 2, "rules": {"initiative": {"then": "value + 2", "uses": 1, "per": "round"}}}
    assert fight(each, other=quick)["b.win"] == 1
