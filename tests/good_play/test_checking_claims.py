"""Claims, played again with both sides at their best."""

import json
import re

import pytest
import yaml

import tenagain
from asking import run
from playing import choosing, fight, troopers, wins
from tenagain.engine.fight.menu import Play
from tenagain.report.page import hangs_on

BLOCK = fight(choosing("padawan", "willpower", "target"), choosing("stormtrooper", "willpower"))
DUEL = fight("smuggler", troopers(1))
SWEEP = {"foes.count": "1..3"}
TRIALS = 8192


def scenario(*claims, block=BLOCK, **keys):
    claims = [{"says": "It is so", "metric": "heroes.win", **claim} for claim in claims]
    keys = keys or {"sweep": SWEEP}
    return {"ruleset": "starwars", "run": {"trials": TRIALS}, "fight": block, "claims": claims, **keys}


def checked(*claims, **keys):
    return tenagain.run(scenario(*claims, **keys), good_play=True).claims.to_dict("records")


FLIPS = {"of": {"foes.count": "1..2"}, "at_least": "85%"}
STANDS = {"of": {"foes.count": "1..2"}, "at_least": "50%"}


def test_a_flipped_verdict_says_so_and_names_its_case():
    (plain,), (best,), (alone,) = (
        wins(fight=BLOCK | {"play": play}, sweep={"foes.count": [2]}, trials=TRIALS)
        for play in ("plain", "best", {"villains": "best"})
    )
    assert plain > 0.85 > best > 0.5
    flipped, standing = checked(FLIPS, STANDS)
    assert (flipped["verdict"], flipped["flips"], standing["flips"]) == ("holds", True, False)
    assert flipped["good_play"] == (
        "The claim is no longer true with good play by both sides: with 2 foes, the win chance of "
        f"the heroes is {best:.1%}, where the claim says at least 85%. "
        "The claim is no longer true with good play by the villains alone: "
        f"with 2 foes, the win chance of the heroes is {alone:.1%}, where the claim says at least 85%."
    )
    assert standing["good_play"].startswith(
        "The claim still holds with good play by both sides, in the closest"
    )


def test_check_fails_on_a_flip_unless_told_not_to_look(write, cli):
    file = write(yaml.safe_dump(scenario(FLIPS), sort_keys=False))
    unasked, asked = cli("check", file, "--no-good-play"), cli("check", file)
    assert (unasked.status, asked.status) == (0, 1)
    assert "good play" not in unasked.out
    assert "These results are for plain play by both sides." in unasked.out
    assert "holds, but not under good play: It is so" in asked.out
    assert "Good play by both sides turns the closest case of 1 claim" in asked.out
    assert cli("check", write(yaml.safe_dump(scenario(STANDS), sort_keys=False))).status == 0


def test_a_verdict_that_needs_a_passive_hero_says_so_and_passes(write, cli):
    """Against one trooper, a smuggler wins 55% of the time, and 83% if only she spends Willpower."""
    claims = {"says": "She is no sure winner", "at_most": "70%"}, {"says": "She can win", "at_least": "10%"}
    shown = cli("check", write(yaml.safe_dump(scenario(*claims, block=DUEL, title="t"), sort_keys=False)))
    assert shown.status == 0
    assert "holds, but hangs on plain play by the heroes: She is no sure winner" in shown.out
    assert "holds: She can win" in shown.out
    assert shown.out.count("Good play by one side alone does not turn it.") == 1


@pytest.mark.parametrize(
    ("play", "good_play", "is_checked"),
    [({}, None, True), ({}, False, False), ({"play": "plain"}, None, False), ({"play": "plain"}, True, True)],
)
def test_only_a_fight_that_leaves_play_out_is_checked_by_default(play, good_play, is_checked):
    result = tenagain.run(scenario({"at_least": "1%"}, block=DUEL | play, title="t"), good_play=good_play)
    assert ("good_play" in result.claims) == is_checked
    assert [*result.table] == ["metric", "value", "low", "high", "method", "trials"]


def test_every_view_of_a_plain_number_says_that_it_is_one():
    result = run(fight=DUEL, sweep={"hero.count": [1, 2]}, trials=100)
    found = result.study("best_choice", among="hero.count")
    charts = [" ".join(text.get_text() for text in one.plot().figure.texts) for one in (result, found)]
    for text in (result.answer, result._repr_html_(), found.sentence, *charts):
        assert "plain play by both sides" in " ".join(text.split())
    assert "plain play by the villains" in run(fight=DUEL | {"play": {"heroes": "best"}}, trials=100).answer
    assert "plain play" not in run(fight=DUEL | {"play": "best"}, trials=100).answer


def test_the_fight_command_gives_the_win_chance_both_ways(cli):
    words = "fight", "smuggler", "vs", "stormtrooper", "--trials", TRIALS
    plain, best = (
        json.loads(cli(*words, "--play", one, "--format", "json").out)[0] for one in ("plain", "best")
    )
    figures = re.search(r"is ([\d.]+)% ± \S+ with plain play, and ([\d.]+)% ± \S+ when both", cli(*words).out)
    assert [*map(float, figures.groups())] == pytest.approx(
        [100 * plain["value"], 100 * best["value"]], abs=0.06
    )
    assert "both sides play well" not in cli(*words, "--play", "plain").out
    assert json.loads(cli(*words, "--format", "json").out)[0] == plain


def test_one_case_cannot_prove_a_claim_about_them_all(write, cli):
    claim = {"of": {"foes.count": "2..3"}, "at_most": "85%", "expect": "fails"}
    shown = cli("run", write(yaml.safe_dump(scenario(claim), sort_keys=False)), "--good-play").out
    assert "fails, but perhaps not under good play: It is so" in shown
    assert "The claim may become true with good play by both sides" in shown


def test_a_comparison_of_tactics_stays_one():
    """If the point that does not spell it out could spend Willpower too, the two would tie."""
    vary = {"hero": {"saves": {}, "spends": {"hero.tactics.willpower": "attack"}}}
    claim = {"of": {"hero": "spends"}, "at_least": {"hero": "saves"}}
    (verdict,) = checked(claim, block=DUEL, vary=vary)
    saves, spends = wins(
        fight=fight("smuggler", troopers(1), play="best"),
        sweep={"hero.tactics.willpower": ["never", "attack"]},
        trials=TRIALS,
    )
    assert (
        f"by both sides: the win chance of the heroes is {spends:.1%} with “spends”, against {saves:.1%}"
        in verdict["good_play"]
    )


@pytest.mark.parametrize(
    "unused",
    [
        scenario({"at_least": "1%"}, block=DUEL | {"play": "best"}, title="Already"),
        scenario({"at_least": "1%"}, block=DUEL, sweep={"play": ["plain", "best"]}),
        {
            "ruleset": "starwars",
            "roll": {"dice": 3},
            "claims": [{"says": "x", "metric": "success", "at_least": 0}],
        },
    ],
    ids=["already best", "swept", "no fight"],
)
def test_a_check_with_nothing_to_do_is_warned_of(unused, write, cli):
    with pytest.warns(tenagain.ScenarioWarning, match="good_play changes nothing here"):
        assert "good_play" not in tenagain.run(unused, good_play=True).claims
    file = write(yaml.safe_dump(unused, sort_keys=False))
    for command in ("run", "check"):
        assert "--good-play changes nothing here" in cli(command, file, "--good-play").err


def test_a_format_without_claims_is_warned_of(write, cli):
    file = write(yaml.safe_dump(scenario(FLIPS), sort_keys=False))
    assert "CSV has no verdicts" in cli("run", file, "--good-play", "--format", "csv").err


def test_a_day_is_checked_unless_all_its_fights_are_at_their_best():
    fights = {name: {"enemies": {name[0]: troopers(1)}} for name in ("gate", "hall")}
    day = {"party": {"kira": "smuggler"}, "fights": fights, "play": "best"}
    best = run(day=day, trials=TRIALS).table["value"][0]
    fights["hall"]["play"] = {"party": "best"}
    claims = [{"says": "She gets through", "metric": "party.win", "at_least": "1%"}]
    result = tenagain.run(
        {"ruleset": "starwars", "day": day, "claims": claims}, trials=TRIALS, good_play=True
    )
    assert result.table["value"][0] > best
    assert f"is {best:.1%}" in result.claims["good_play"][0]


@pytest.mark.slow
def test_a_report_checks_by_itself(write, cli, tmp_path):
    assert cli("report", write(yaml.safe_dump(scenario(FLIPS), sort_keys=False)), "--out", "out").status == 0
    for page in ("question.md", "question.html"):
        assert "The claim is no longer true with good play" in (tmp_path / "out" / page).read_text()


@pytest.mark.parametrize("gain", [0.0, 0.04])
@pytest.mark.parametrize("asked", ["claim", "study", "sweep"])
def test_whatever_rests_on_a_search_that_did_not_settle_says_so(asked, gain, monkeypatch):
    monkeypatch.setattr(
        "tenagain.runner.find_good_play", lambda one: Play(one.menu, (one.menu.plain,) * 2, gain)
    )
    study = {"kind": "solve", "for": "foes.count", "over": "2..3", "metric": "heroes.win", "target": "50%"}
    question = {
        "claim": scenario(STANDS),
        "study": scenario(block=BLOCK | {"play": "best"}, studies=[study]),
        "sweep": scenario(block=BLOCK | {"play": "best"}),
    }[asked]
    result = tenagain.run({key: value for key, value in question.items() if value})
    told = {
        "claim": lambda: result.claims["good_play"][0],
        "study": lambda: result.studies[0].sentence,
        "sweep": lambda: result._view.parts[0].footnote,
    }[asked]()
    assert ("a late one still gained 4.0 points" in told) == bool(gain)
    assert any("may be several points off" in line for line in hangs_on(result._view)) == bool(gain)
