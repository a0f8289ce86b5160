"""A study that does not fit is refused as the scenario is read, with what it needs."""

import html

import pytest

import tenagain
from tenagain.studies.kinds import STUDIES

ROLL = "roll: {dice: 3}"
ATTACK = "attack: {attacker: {pool: 5}}\nsweep: {attacker.weapon: [e_web, lightsaber], target.armor: 0..2}"
CROWD = "fight: {sides: {a: {one: {}, two: {}}, b: {three: {}}}}"
PAIR = "of: {attacker.weapon: e_web}, against: {attacker.weapon: lightsaber}"
CASES = [
    (ROLL, "kind: brake_even", "Did you mean 'break_even'?"),
    (ROLL, "kind: rulings", "no rule of this roll reads one"),
    (ROLL, "kind: break_even", "needs 'of' and 'against'"),
    (ROLL, "kind: difference, of: {dice: 1}, against: {dice: 2}", "unknown sweep axis 'dice'"),
    (ATTACK, "kind: difference, of: {target.armor: 1}, against: {target.armor: 1}", "not the same one"),
    (ATTACK, f"kind: break_even, {PAIR}, along: attacker.weapon", "whose values are numbers"),
    (
        ATTACK,
        f"kind: break_even, {PAIR}, where: {{target.armor: 1}}",
        "at least two values of 'target.armor'",
    ),
    (ROLL, "kind: best_choice", "needs 'among'"),
    (ATTACK, "kind: best_choice, metric: win", "unknown metric 'win'"),
    (ATTACK, "kind: best_choice, within: 5%", "is a mean"),
    (ROLL, "kind: solve, for: dice", "'target'"),
    (ROLL, "kind: solve, for: dise, target: 2", "Did you mean 'dice'?"),
    (ROLL, "kind: solve, for: rote, target: 2", "true or false"),
    (ROLL, "kind: solve, for: dice, target: 2, over: 90..110", "limit of 100"),
    (ROLL, "kind: solve, for: dice, metric: success, target: 50", "Did you mean 50%?"),
    (ATTACK, "kind: solve, for: attacker.weapon, target: 2", "all of them numbers"),
    (ATTACK, "kind: weights, of: atacker", "Did you mean 'attacker'?"),
    (ATTACK, "kind: weights, stats: [target.health]", "once the scenario gives it"),
    (ROLL, "kind: matchups", "two paths that each take a catalog entry"),
    (CROWD, "kind: matchups", "needs 'of' and 'against'"),
    (CROWD, "kind: matchups, of: one, against: one.weapon", "two separate places"),
    (CROWD, "kind: matchups, of: one, against: three, section: wepons", "Did you mean 'weapons'?"),
    (CROWD, "kind: matchups, of: one, against: three, entries: [padawan]", "at least two entries"),
    (ATTACK, "kind: matchups", "Pick one with 'where'"),
    (ROLL, "kind: compare", "needs 'before' or 'after'"),
    (ROLL, "kind: compare, before: gone.yaml", "gone.yaml"),
    (ROLL, "kind: compare, after: {sett: {dice: 4}}", "Did you mean 'set'?"),
    (ATTACK, "kind: compare, after: {set: {target.armor: 4}}", "sets 'target.armor' already"),
    (ATTACK, "kind: compare, after: {ruleset: starwars, roll: {dice: 1}}", "must sweep the same axes"),
    (ROLL, "kind: tactics", "fight"),
    (CROWD, "kind: best_build, of: one, budget: 0, stats: {strength: 1..3}", "buys no step"),
    (CROWD, "kind: best_build, of: one, budget: 2, stats: {strenth: 1..3}", "Did you mean 'strength'?"),
    (ROLL, "kind: fix, levers: {dice: 1..5}", "claim"),
]


@pytest.mark.parametrize(("block", "study", "cause"), CASES)
def test_it_is_refused_with_its_line(write, block, study, cause):
    with pytest.raises(tenagain.InputError) as refusal:
        tenagain.load(write(f"ruleset: starwars\nstudies: [{{{study}}}]\n{block}\n"))
    assert str(refusal.value).startswith("question.yaml:2: ")
    assert cause in str(refusal.value)


def test_an_axis_cannot_take_the_name_of_a_studys_column():
    scenario = {"ruleset": "starwars", "roll": {}, "vary": {"best": {"a": {"dice": 1}, "b": {"dice": 2}}}}
    with pytest.raises(tenagain.InputError, match="rename the axis 'best'"):
        tenagain.load(scenario | {"studies": [{"kind": "best_choice"}]})


BLOCKS = {
    "starwars blast": ({"blast": {"explosive": "heavy_grenade"}}, "target.health", "zone", ["near", "far"]),
    "starwars fight": (
        {"fight": {"sides": {"a": {"one": "smuggler"}, "b": {"two": "stormtrooper"}}}},
        "two.count", "one.tactics.aim", {"hasty": 0, "aimed": 1},
    ),
    "starwars day": (
        {"day": {"party": {"one": "smuggler"}, "fights": {"gate": {"enemies": {"two": {"health": 2}}}}}},
        "two.count", "one.tactics.aim", {"hasty": 0, "aimed": 1},
    ),
    "witcher roll": ({"roll": {"base": 12}}, "dc", "rulings.fumble_counts_one", [False, True]),
    "witcher attack": ({"attack": {"attacker": "bandit"}}, "target.hp", "strike", ["fast", "strong"]),
    "witcher fight": (
        {"fight": {"sides": {"a": {"one": "witcher"}, "b": {"two": "ghoul"}}}},
        "two.count", "one.tactics.aim", ["none", "head"],
    ),
}  # fmt: skip
SHEETS = {
    "starwars blast": ("target", "armor.rating", "damage"),
    "starwars fight": ("one", "firearms", "a.win"),
    "starwars day": ("one", "firearms", "party.win"),
    "witcher roll": ("", "base", "success"),
    "witcher attack": ("attacker", "body", "damage"),
    "witcher fight": ("one", "body", "a.win"),
}
"""For each block: a character, a stat of theirs, and a metric."""


@pytest.mark.slow
@pytest.mark.parametrize("name", BLOCKS)
def test_every_study_gives_a_table_a_sentence_and_a_chart_on_every_experiment(name):
    block, number, option, values = BLOCKS[name]
    (first, second), base = values, {"ruleset": name.split()[0], **block}
    pair, one = {"of": {option: first}, "against": {option: second}}, {number: 2, option: first}
    who, stat, metric = SHEETS[name]
    keys = {
        "tactics": {"where": one},
        "best_build": {"of": who, "budget": 2, "stats": {stat: "1..4"}, "where": one},
        "fix": {"levers": {f"{who}.{stat}".lstrip("."): "1..4"}},
        "find": {"levers": {f"{who}.{stat}".lstrip("."): "1..4"}}, "feel": {"where": one},
        "rulings": {}, "difference": pair, "break_even": pair, "best_choice": {}, "weights": {"where": one},
        "solve": {"for": number, "target": 0.5}, "matchups": {"where": one},
        "compare": {"after": base | {"sweep": {number: [2, 3], option: values}}},
    }  # fmt: skip
    assert {*keys, "price"} == {*STUDIES}
    if name.endswith("day"):
        keys["matchups"] |= {"of": "one", "against": "two"}
    unfit = {"matchups", "best_build"} if name == "witcher roll" else set()
    unfit |= set() if name.endswith(("fight", "day")) else {"tactics", "feel"}
    studies = [{"kind": kind, **more} for kind, more in keys.items() if kind not in unfit]
    claims = {"metric": metric, "at_most": 0.01}
    scenario = base | {"sweep": {number: [1, 2, 4], option: values}, "claims": claims, "studies": studies}
    for found in tenagain.run(scenario, method="sampled", trials=300, workers=1).studies:
        assert found.sentence.endswith(".")
        assert "nan" not in found.sentence.split()
        assert found.title in html.unescape(found._repr_html_())
        if (found.kind, name) != ("rulings", "witcher roll"):  # its only ruling is swept
            assert len(found.table) or found.kind == "compare" or " none " in found.sentence
            assert found.plot().has_data()
