"""Sweeps, claims, studies, charts, traces and reports work on a day. The chain gives the right values."""

from pathlib import Path

import pytest
import yaml

import tenagain
from asking import run
from encounters.chain import HEALTH, day_of, foe, fresh, hero, mean_boxes, play, rested

TWO = day_of({}, {})
FIRST = play(fresh())


def through(heal=0, **keys):
    return play(rested(FIRST.won, heal), **keys).won.total()


def exact(day=TWO, **keys):
    return run(day=day, method="exact", **keys)


@pytest.mark.parametrize(
    "path", ["second.foe.pool", "second.enemies.foe.pool", "fights.second.enemies.foe.pool"]
)
def test_a_path_changes_one_of_two_enemies_with_one_name(path):
    wide = exact(sweep={path: [2, 6]}).wide()
    assert [*wide["first.win"]] == pytest.approx([FIRST.won.total()] * 2)
    assert [*wide["party.win"]] == pytest.approx([through(their_dice=2), through(their_dice=6)])


@pytest.mark.parametrize(
    ("sweep", "expected"),
    [
        ({"second.rest.heal": [0, 3]}, [through(), through(heal=3)]),
        ({"boss.wounds": [0, 4]}, [through(), through(their_wounds=4)]),
        ({"second.goal.party": ["round >= 1", "round >= 2"]}, [through(hold=1), through(hold=2)]),
        ({"hero.wounds": [0, 2]}, [through(), play(play(fresh(2)).won).won.total()]),
    ],
)
def test_a_sweep_reaches_into_a_day(sweep, expected):
    day = day_of({}, {"enemies": {"boss": foe()}})
    assert [*exact(day, sweep=sweep).wide()["party.win"]] == pytest.approx(expected)


def test_a_house_rule_holds_all_day():
    found = exact(rules={"attack_pool": "value + 1"}).wide()["party.win"][0]
    assert found == pytest.approx(play(play(fresh(), 8, 5).won, 8, 5).won.total())


def test_claims_are_judged():
    claims = [
        {"says": "Most get through", "metric": "party.win", "at_least": "50%"},
        {"says": "Two in three do", "metric": "party.win", "at_least": "66%"},
        {
            "says": "Rest helps",
            "metric": "party.win",
            "of": {"second.rest.heal": 3},
            "at_least": {"second.rest.heal": 0},
        },
    ]
    found = exact(sweep={"second.rest.heal": [0, 3]}, claims=claims).claims
    assert through() < 0.66 < through(heal=3)
    assert [*found.verdict] == ["holds", "fails", "holds"]
    assert [*found.failed] == [0, 1, 0]


def test_solve_sizes_the_last_fight():
    study = {"kind": "solve", "for": "second.foe.pool", "target": "80%", "over": "1..6"}
    row = exact(studies=[study]).studies[0].table.iloc[0]
    chances = {dice: through(their_dice=dice) for dice in range(1, 7)}
    assert chances[row.after] > 0.8 > chances[row.before]
    assert row.nearest == min(chances, key=lambda dice: abs(chances[dice] - 0.8))
    assert row.value == pytest.approx(chances[row.nearest])


def test_weights_reach_the_party_and_each_fight():
    table = exact().study("weights").table.set_index(["stat", "step"])
    assert table.loc[("second.foe.pool", 1), "change"] == pytest.approx(through(their_dice=5) - through())
    assert table.loc[("hero.pool", 1), "change"] == pytest.approx(
        play(play(fresh(), 8).won, 8).won.total() - through()
    )


def test_the_party_finds_tactics_for_the_whole_day():
    day = day_of({}, {}, party={"hero": hero(willpower=2)})
    plain, best = (
        run(day=day | keys, trials=20_000, workers=1) for keys in ({}, {"play": {"party": "best"}})
    )
    assert best.wide()["party.win"][0] > plain.wide()["party.win"][0] + 0.05
    assert ("hero", "willpower") in {(row.combatant, row.tactic) for row in best.tactics.itertuples()}


def drawn(axes):
    """Each line of a chart by its label."""
    return {line.get_label(): [*line.get_ydata()] for line in axes.get_lines() if line.get_label()[0] != "_"}


def test_the_drain_chart_shows_what_is_left_of_those_who_get_there():
    second = play(before := rested(FIRST.won, 2))
    lines = drawn(exact(day_of({}, {"rest": {"heal": 2}})).plot())
    assert lines["Health left"] == pytest.approx(
        [1, mean_boxes(before) / HEALTH, mean_boxes(second.won) / HEALTH]
    )
    assert lines["days that get this far"] == pytest.approx([1, FIRST.won.total(), second.won.total()])
    assert lines["Willpower left"] == pytest.approx([1, 1, 1])


def test_a_sampled_drain_chart_agrees_with_the_exact_one():
    day = day_of(
        {}, {"rest": {"willpower": 1}}, party={"hero": hero(4, willpower=4, tactics={"willpower": "attack"})}
    )
    sure, sampled = drawn(exact(day).plot()), drawn(run(day=day, trials=100_000, workers=1).plot())
    assert sure["Willpower left"][2] < sure["Willpower left"][1] < 0.9
    assert sampled == {name: pytest.approx(line, abs=0.01) for name, line in sure.items()}


def test_a_witcher_drain_chart_counts_hp_sta_and_armor():
    # In its one round Geralt pays 3 STA for the extra action, and the enemy only dodges.
    geralt = {"from": "witcher", "hp": 40, "sta": 30, "wounds": 10, "tactics": {"extra_action": True}}
    fight = {"enemies": {"foe": {"from": "bandit", "tactics": {"actively_dodge": "always"}}}}
    fight |= {"goal": {"party": "round >= 1"}}
    day = day_of(fight, fight | {"rest": {"heal": 4}}, party={"geralt": geralt})
    off = {"fumble_effects": False, "critical_wounds": False}
    result = run(ruleset="witcher", day=day, rules={"damage_taken": 0}, rulings=off, trials=100)
    assert drawn(result.plot()) == {
        "HP left": pytest.approx([30 / 40, 34 / 40, 34 / 40]),
        "STA left": pytest.approx([1, 27 / 30, 24 / 30]),
        "armor left": pytest.approx([1, 1, 1]),
        "days that get this far": pytest.approx([1, 1, 1]),
    }


def test_the_chart_of_endings_shows_where_the_day_stops():
    axes = exact().plot(kind="wins")
    won = FIRST.won.total()
    assert [bar.get_width() for bar in axes.patches] == pytest.approx([1 - won, won - through(), through()])


def test_a_sampled_distribution_is_of_the_trials_that_gave_the_mean():
    day = {"party": {"geralt": "witcher"}, "fights": {name: {"enemies": {"foe": "bandit"}} for name in "ab"}}
    result = run(ruleset="witcher", day=day, run={"distributions": "party.damage_taken"}, trials=2000)
    table = result.distributions.query("variable == 'party.damage_taken'")
    assert table.probability.sum() == pytest.approx(1)
    assert table.outcome @ table.probability == pytest.approx(result.wide()["party.damage_taken"][0])


def test_a_trace_tells_each_fight_and_the_rest_between(write, cli):
    day = day_of({}, {"rest": {"heal": 1}}, party={"hero": hero(wounds=3)})
    # Two rolls of initiative and one shot win the first fight. The second is lost to the reply.
    scenario = {"ruleset": "starwars", "day": day, "replay": {"dice": [5, 5, 7, 5, 5, 0, 5]}}
    done = cli("trace", write(yaml.safe_dump(scenario, sort_keys=False)))
    order = ["== first ==", "Victory for party", "== second ==", "hero heals. Boxes filled: 2 of 7"]
    order += ["Victory for enemies", "party.win 0, first.win 1, second.win 0, fights_won 1"]
    places = [done.out.index(words) for words in order]
    assert places == sorted(places)


@pytest.mark.slow
def test_a_report_gives_the_answer_and_both_charts(write, cli):
    claims = [{"says": "Most get through", "metric": "party.win", "at_least": "50%"}]
    scenario = {"ruleset": "starwars", "day": TWO, "claims": claims, "run": {"method": "exact"}}
    assert cli("report", write(yaml.safe_dump(scenario, sort_keys=False))).status == 0
    page = Path("reports/question.html").read_text()
    for words in ("Most get through", "59.0%", "How the day drains the party", "Where the day ends"):
        assert words in page


@pytest.mark.parametrize("kind", ["wins", "drain"])
def test_a_chart_of_days_takes_the_fights_of_the_cases_that_it_shows(kind):
    lengths = {"one": day_of({})["fights"], "two": day_of({}, {})["fights"]}
    result = run(day=day_of({}), sweep={"fights": lengths}, method="exact")
    with pytest.raises(tenagain.InputError, match="needs days of the same fights"):
        result.plot(kind=kind)
    chart = result.plot(kind=kind, where={"fights": "two"})
    last = chart.patches[-1].get_width() if kind == "wins" else chart.lines[-1].get_ydata()[-1]
    assert last == pytest.approx(play(play(fresh()).won).won.total())
