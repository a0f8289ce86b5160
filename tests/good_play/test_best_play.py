"""`play: best`, against trying every combination of plain options."""

import copy
import re
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import yaml

import tenagain
from asking import ROOT, run, setup_of
from playing import choosing, fight, troopers, wins
from tenagain.common.values import as_typed
from tenagain.dice.sobol import LANES
from tenagain.engine.fight.menu import Habit, Menu, Option, TacticSlot
from tenagain.engine.patching import Played
from tenagain.engine.play import Sampler
from tenagain.results.tactics import found_table
from tenagain.rulesets.starwars.tactics import TacticsSheet as StarWarsTactics
from tenagain.rulesets.witcher.tactics import TacticsSheet as WitcherTactics
from tenagain.runner.arena import Arena
from tenagain.runner.good_play import find_good_play

SMALL = fight("bounty_hunter", {"from": "smuggler", "count": 2}, play="best")


def lines_to_paste(result):
    return [(name, line, share) for name, share, _, line in found_table(result._parts[0].answers).rows]


def test_one_side_comes_within_a_point_of_every_combination():
    reserves = {"no": {}, "all": {"hero.tactics.redirect": True}} | {
        f"keeping {n}": {"hero.tactics.redirect": True, "hero.tactics.redirect_reserve": n} for n in (2, 3)
    }
    sweep = {
        "hero.tactics.target": ["random", "first", "weakest", "strongest"],
        "hero.tactics.willpower": ["never", "attack", "defense"],
        "hero.tactics.stance": ["normal", "all_out"],
    }
    every = wins(
        fight=fight("padawan", troopers(3)), sweep=sweep, vary={"redirects": reserves}, trials=16_384
    )
    (found,) = wins(fight=fight("padawan", troopers(3), play={"heroes": "best"}), trials=65_536)
    assert max(every) > every[0] + 0.2
    assert found > max(every) - 0.01


def test_only_the_side_that_is_named_chooses():
    result = run(fight=SMALL | {"play": {"villains": "best"}}, trials=1000)
    assert result.tactics.to_numpy().tolist() == [["foes", "willpower", "attack", 1.0]]
    assert [*result.tactics] == ["combatant", "tactic", "value", "share"]


def test_results_are_the_same_for_any_workers():
    one, three = (run(fight=SMALL, trials=5000, workers=workers) for workers in (1, 3))
    assert one.table.equals(three.table)
    assert one.tactics.equals(three.tactics)
    assert not one.table.equals(run(fight=SMALL, trials=5000, seed=1).table)


@pytest.mark.parametrize(
    "keys",
    [
        {"fight": SMALL},
        {
            "fight": fight("smuggler", troopers(1)),
            "studies": {"kind": "best_build", "of": "hero", "budget": 2, "stats": {"wits": "2..5"}},
        },
    ],
    ids=["tactics", "builds"],
)
def test_reported_trials_are_not_those_of_the_search(keys, monkeypatch):
    """Only a reported result has 777 trials."""
    played, play = [], Sampler.play

    def recorded(sampler, kept, first):
        played.extend([(int(sampler.key), first + len(kept))] if len(kept) else [])
        return play(sampler, kept, first)

    monkeypatch.setattr(Sampler, "play", recorded)
    run(**keys, trials=777, workers=1)
    reported, searched = ({key for key, last in played if (last == 777) == kind} for kind in (True, False))
    assert len(reported) == len(searched) == 1
    assert reported != searched


def test_tactics_that_are_spelt_out_stay_fixed():
    """Willpower on attacks is far better here, and the search takes it where it may."""
    stubborn = {"from": "bounty_hunter", "tactics": {"willpower": "never"}}
    result = run(fight=fight(stubborn, troopers(2), play={"heroes": "best"}), trials=20_000)
    free = run(fight=fight("bounty_hunter", troopers(2), play={"heroes": "best"}), trials=20_000)
    assert "willpower" not in [*result.tactics["tactic"]]
    assert "willpower" in [*free.tactics["tactic"]]
    assert result.table["value"][0] < free.table["value"][0] - 0.05


DAY = {
    "party": {"kira": {"from": "smuggler"}},
    "fights": {name: {"enemies": {"guard": troopers(1)}} for name in ("gate", "hall")},
}
WITCHER = {
    "from": "bandit",
    "weapons": ["dagger", "mace"],
    "tactics": {"aim": "if round > 1 then head else leg"},
}


@pytest.mark.parametrize(
    ("ruleset", "kind", "block"),
    [
        (
            "starwars",
            "fight",
            fight({"from": "bounty_hunter", "tactics": {"target": "strongest"}}, troopers(2)),
        ),
        ("starwars", "day", DAY),
        pytest.param("witcher", "fight", fight(WITCHER, {"from": "bandit"}), marks=pytest.mark.slow),
    ],
)
def test_the_pasted_lines_give_the_reported_result(ruleset, kind, block):
    found = run({"ruleset": ruleset, kind: block | {"play": "best"}}, trials=3000)
    pasted = copy.deepcopy(block)
    if kind == "day":
        members = pasted["party"] | {
            f"{name}.guard": one["enemies"]["guard"] for name, one in pasted["fights"].items()
        }
    else:
        members = pasted["sides"]["heroes"] | pasted["sides"]["villains"]
    assert [name for name, _, _ in lines_to_paste(found)] == [*members]
    for name, line, share in lines_to_paste(found):
        assert share == "100%"
        members[name] |= yaml.safe_load(line)
    assert run({"ruleset": ruleset, kind: pasted}, trials=3000).table.equals(found.table)
    assert not run({"ruleset": ruleset, kind: block}, trials=3000).table.equals(found.table)


def test_an_exact_fight_is_exact_under_good_play():
    spenders = {"tactics": {"willpower": "attack"}}
    found = run(
        fight=fight(choosing("smuggler", "willpower"), troopers(1) | spenders, play="best"), method="exact"
    )
    every = wins(
        fight=fight("smuggler", troopers(1) | spenders),
        sweep={"hero.tactics.willpower": ["never", "attack", "defense"]},
        method="exact",
    )
    assert found.table["method"][0] == "exact"
    assert found.table["value"][0] == pytest.approx(max(every))


def options_of(name, **keys):
    slots = setup_of(**keys).menu.slots
    return {slot.tactic: [one.value for one in slot.options[1:]] for slot in slots if slot.combatant == name}


def test_options_that_a_combatant_cannot_use_are_left_out():
    gunner = {"from": "stormtrooper", "weapon": "automatic_blaster_rifle", "count": 2}
    block = fight("jedi_knight", gunner, play="best")
    assert {*options_of("hero", fight=block)} == {
        "target",
        "willpower",
        "stance",
        "deflect",
        "redirect",
        "redirect_reserve",
    }
    assert {*options_of("foes", fight=block)} == {"fire", "aim", "willpower", "stance"}
    assert options_of("foes", fight=block)["fire"][:2] == ["burst", "full_auto"]
    assert "wide_burst" not in options_of("foes", fight=block)["fire"]  # there is only one to shoot at
    block = fight({"from": "bandit", "weapon": "hand_crossbow"}, "bandit", play="best")
    archer, swordsman = ({*options_of(name, ruleset="witcher", fight=block)} for name in ("hero", "foes"))
    assert (archer - swordsman, swordsman - archer) == ({"aim_turns"}, {"strike", "feint", "flank"})


def test_a_side_with_nothing_to_choose_is_warned_of():
    result = run(fight=fight(choosing("smuggler"), troopers(1), play={"heroes": "best"}), trials=100)
    assert "'play: best' changes nothing for heroes: no tactic is left for it to choose." in result.warnings


@pytest.mark.parametrize(
    ("play", "cause"), [("bset", "Did you mean 'best'"), ({"heros": "best"}, "side 'heros'")]
)
def test_a_wrong_play_is_refused(play, cause):
    with pytest.raises(tenagain.InputError, match=cause):
        run(fight=SMALL | {"play": play})


def solved(chance, *sizes):
    """Good play in a made-up game. A side has slots of these sizes, and `chance` reads the options."""
    sided = [(side, size) for side in (0, 1) for size in sizes[side]]
    slots = tuple(
        TacticSlot(side, "", (), "move", tuple(Option(n, "", ((place, n),)) for n in range(size)))
        for place, (side, size) in enumerate(sided)
    )
    menu = Menu(("a", "b"), tuple(side for side in (0, 1) if sizes[side]), slots, ((0, 1.0),))
    setup = replace(setup_of(fight=SMALL), menu=menu)

    def play(runs, _):
        for one in runs:
            value = sum(
                share * chance(*(dict(patch).get(n, 0) for n in range(len(slots))))
                for share, patch in one.mix
            )
            yield Played(np.full((LANES, setup.width), value * len(one.trials) / LANES), [])

    return find_good_play(Arena(setup, SimpleNamespace(play=play, reads=frozenset())))


def test_a_mix_is_the_equilibrium_of_its_game():
    """Rock, paper, scissors, where rock beats scissors twice as clearly. By hand: 25%, 50%, 25%."""
    table = [[0.5, 0.4, 0.7], [0.6, 0.5, 0.4], [0.3, 0.6, 0.5]]
    play = solved(lambda ours, theirs: table[ours][theirs], [3], [3])
    for side, mix in enumerate(play.mixes):
        assert {profile[side].option: share for profile, share in mix} == {0: 0.25, 1: 0.5, 2: 0.25}
    assert play.gain == pytest.approx(0, abs=1e-9)


def test_the_search_finds_a_pair_that_pays_only_together():
    play = solved(lambda a, b, c: 0.5 - 0.01 * (a + b + c) + 0.2 * (a and b), [2, 2, 2], [])
    assert play.mixes[0] == (((Habit(1), Habit(1), Habit(0)), 1.0),)


def test_the_search_leaves_a_low_hill():
    """From the plain tactics, every change of one or two loses."""
    play = solved(lambda *moves: [0.5, 0.4, 0.45, 0.6, 0.7][sum(map(bool, moves))], [4] * 4, [])
    assert all(habit.option for habit in play.mixes[0][0][0])


def test_a_trace_tells_the_trial_that_was_counted(write, cli):
    file = write(yaml.safe_dump({"ruleset": "starwars", "fight": SMALL}, sort_keys=False))
    told = [cli("trace", file, "--trial", trial).out for trial in range(3)]
    assert "Under good play, the tactics of foes are: Spend Willpower on attacks." in told[0]
    assert "spends Willpower" in told[0]
    damage = [int(re.search(r"villains.damage_taken (\d+)", story)[1]) for story in told]
    assert run(file, trials=3).wide()["villains.damage_taken"][0] == pytest.approx(np.mean(damage))


def test_the_result_says_what_it_is_and_is_not(cli):
    shown = cli("fight", "smuggler", "vs", "stormtrooper", "--play", "best", "--trials", 1000).out
    assert "tactics: {willpower: attack}" in shown
    assert "no figure allows for that search's own error." in " ".join(shown.split())
    assert "Spend Willpower on attacks." in shown


def test_nothing_is_ever_called_optimal():
    files = [
        *(file for kind in ("py", "jinja", "yaml") for file in (ROOT / "analysis").rglob(f"*.{kind}")),
        *(ROOT / "scenarios").rglob("*.yaml"),
        *(ROOT / "docs").rglob("*.md"),
    ]
    assert len(files) > 100
    assert [file.name for file in files if "optimal" in file.read_text().lower()] == []


@pytest.mark.parametrize(("game", "form"), [("starwars", StarWarsTactics), ("witcher", WitcherTactics)])
def test_the_manual_has_the_whole_menu(game, form):
    options = (ROOT / "docs/good-play.md").read_text().split(f"In [`{game}`]")[1].split("\n\n")[1]
    rows = {words[0]: {*words} for row in options.splitlines() if (words := re.findall("`(.*?)`", row))}
    menu = {"weapon": {"weapon", "weapons"}} if game == "witcher" else {}
    for key, listed in form.menu.items():
        menu[key] = {key, *map(as_typed, [*listed.advice, *listed.shorthands][1:])}
    assert rows == menu
