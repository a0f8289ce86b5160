"""The `tactics` study, and matchups under good play."""

import pytest

import tenagain
from asking import run
from playing import choosing, fight, troopers, wins

STUDY = {"kind": "tactics"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ruleset", "block", "known", "taken"),
    [
        (
            "starwars",
            fight("jedi_knight", troopers(4)),
            [0.730, 0.910, 0.172, 0.386],
            {"willpower": "attack"},
        ),
        (
            "witcher",
            fight("witcher", {"from": "bandit", "count": 4}),
            [0.304, 0.791, 0.004, 0.180],
            {"flank": "true", "aim": "head", "defense": "block", "extra_action": "true"},
        ),
    ],
    ids=["knight", "witcher"],
)
@pytest.mark.thorough
def test_the_known_fights(ruleset, block, known, taken):
    """The known values come from another program, which tried every habit. Provisos may gain a little."""
    study = run(ruleset=ruleset, fight=block, studies=STUDY, trials=32_768).studies[0]
    neither, first, second, both = study.matrix.iloc[0] - known
    assert abs(neither) < 0.01
    assert -0.01 < first < 0.03
    assert -0.05 < second < 0.01
    assert abs(both) < 0.03
    unknown = study.table[study.table["note"] == "the round limit could decide it"]
    assert unknown[["worth", "imposed"]].isna().all(axis=None)
    assert ("dodge" in {*unknown["option"]}) == (ruleset == "starwars")  # who only dodges ends no fight
    assert "so good play favours the villains." in study.sentence
    for name in ("hero", "foes"):
        played = study.table[(study.table["combatant"] == name) & (study.table["share"] > 0)]
        assert {*taken.items()} <= {*zip(played["tactic"], played["option"], strict=True)}


@pytest.fixture(scope="module")
def shootout():
    block = fight(choosing("smuggler", "willpower", "aim"), choosing("stormtrooper", "willpower"))
    return run(fight=block, studies=STUDY, trials=32_768).studies[0]


def test_an_option_is_worth_what_forbidding_it_loses(shootout):
    """Against exact fights, with the trooper at his best."""
    block = fight("smuggler", troopers(1) | {"tactics": {"willpower": "attack"}})
    sweep = {"hero.tactics.aim": [0, 1], "hero.tactics.willpower": ["never", "attack", "defense"]}
    never, attack, defense, *aiming = wins(fight=block, sweep=sweep, method="exact")
    rows = shootout.table.set_index(["combatant", "tactic", "option"]).loc["hero"].to_dict("index")
    row = rows["willpower", "attack"]
    assert row["low"] < attack - max(never, defense, aiming[0], aiming[2]) < row["high"]
    assert row["high"] - row["low"] < 0.02
    assert rows["aim", "1"]["imposed"] == pytest.approx(aiming[1] - attack, abs=0.01)
    assert (rows["aim", "1"]["share"], rows["aim", "1"]["worth"]) == (0, 0)


def test_options_that_are_always_or_never_worth_taking_are_named(shootout):
    assert (
        "Always worth taking in this fight: for foes and hero, use of Willpower (attack)."
        in shootout.sentence
    )
    assert (
        "Never worth taking in this fight: for foes, use of Willpower (defense); "
        "for hero, turns of aiming (1, 2 or 3) and use of Willpower (defense)."
    ) in shootout.sentence
    assert shootout.plot().get_xlabel() == "Win chance of the heroes"


def test_an_option_that_depends_on_the_fight_is_no_fault():
    """Aiming takes a turn. It is worthless at +1, and the only way through heavy armor at +20."""
    block = fight(choosing("smuggler", "aim"), choosing("stormtrooper") | {"armor": 6})
    study = run(fight=block, sweep={"hero.rules.aim_dice": [0, 20]}, studies=STUDY, trials=8192).studies[0]
    shares = study.table.groupby("hero.rules.aim_dice")["share"].sum()
    assert shares[0] == 0 < shares[20]
    assert {*study.table[study.table["share"] > 0]["note"]} == {""}


def test_an_option_that_gains_when_timed_is_not_called_worthless():
    """Dodging all the time wins nothing. Dodging while they have Willpower gains some 20 points."""
    knight = choosing(
        "jedi_knight", "stance", target="weakest", willpower="defense", redirect=True, redirect_reserve=2
    )
    block = fight(knight, choosing("stormtrooper", count=4, willpower="attack"))
    study = run(fight=block, studies=STUDY, trials=8192).studies[0]
    assert study.table.set_index("option")["note"]["dodge"] == "worth taking at the right moment"
    assert "Worth taking at the right moment in this fight: for hero, stance (" in study.sentence


def test_the_terminal_shows_what_each_option_is_worth(write, cli):
    text = """
        ruleset: starwars
        run: {trials: 4096}
        answer: "{play.neither} becomes {play.first}."
        fight: {sides: {heroes: {hero: smuggler}, villains: {foes: stormtrooper}}}
        studies: {kind: tactics, name: play}
    """
    chances = run(write(text)).studies[0].matrix.iloc[0].tolist()
    shown = cli("run", "question.yaml").out
    assert f"{chances[0]:.1%} becomes {chances[1]:.1%}." in shown
    assert all(words in shown for words in ("tactics: {", "if forbidden", "always worth taking"))


def test_in_a_day_neither_means_neither_in_any_fight():
    def day(**keys):
        return {
            "party": {"kira": "smuggler"},
            "fights": {"gate": {"enemies": {"guard": troopers(1)}, **keys}},
        }

    study = run(day=day(play={"enemies": "best"}), studies=STUDY, trials=4096).studies[0]
    plays = ["plain", {"party": "best"}, {"enemies": "best"}, "best"]
    alone = [run(day=day() | {"play": play}, trials=4096).table["value"][0] for play in plays]
    assert study.matrix.iloc[0].tolist() == alone
    assert "in this day" in study.sentence


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"attack": {"attacker": "smuggler"}, "studies": STUDY}, "needs a fight or a day, not 'attack'"),
        (
            {"fight": fight("smuggler", troopers(1)), "sweep": {"distance": "1..51"}, "studies": STUDY},
            "at most 50 sweep points, not 51",
        ),
        (
            {"attack": {"attacker": "smuggler"}, "studies": {"kind": "matchups", "play": "best"}},
            "'play' needs a fight or a day",
        ),
    ],
)
def test_refusals(keys, cause):
    with pytest.raises(tenagain.InputError, match=cause):
        run(**keys)


def test_matchups_give_each_pairing_its_best_tactics():
    entries = ["smuggler", "stormtrooper"]
    studies = [{"kind": "matchups", "entries": entries, "play": play} for play in ("best", "plain")]
    best, plain = run(fight=fight("padawan", "padawan"), studies=studies, trials=4096).studies
    for ours, theirs in (entries, entries[::-1]):
        alone = run(fight=fight(ours, theirs, play="best"), trials=4096).table["value"][0]
        assert best.matrix.loc[ours, theirs] == alone != plain.matrix.loc[ours, theirs]
    assert "both sides play the best tactics" in best.sentence
    assert "tactics" not in plain.sentence
    assert [
        *entries,
        "foes",
        "100%",
        "Spend Willpower on attacks.",
        "tactics: {willpower: attack}",
    ] in best._found.shown[-1].rows
