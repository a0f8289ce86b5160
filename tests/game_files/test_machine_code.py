"""Seeded, generated games. Machine code, the interpreter, a trace and the exact answer all agree on each."""

import math
import random

import pytest

from asking import run, setup_of
from house.test_generated_scripts import EVENTS, Writer
from same_dice import assert_a_batch_is_its_trials
from tenagain import InputError
from tenagain.dice.streams import key_of
from tenagain.engine.exact.solving import solve_exactly
from tenagain.engine.house import machine_code
from tenagain.engine.play import sample

RISKY = [
    "me.hp -= 6 / (d6 - 1)", "me.hp += table[d4]", "me.luck = (me.luck + 9) * 999", "me.hp -= (d6 - 2)d6",
    "repeat 4000 * d3: me.luck = 1", "me.hp -= me.steps[d3]",
    "let big = d6 * 90000\nme.hp -= big * big * big / big / big / big",
]  # fmt: skip


class GameWriter(Writer):
    def __init__(self, seed, small=False):
        super().__init__("starwars", seed, small)
        self.reads = ["hp", "full.hp", "blow", "kit.edge", "steps[2]", "half_hp"]
        self.changes = ["hp", "kit.charges"]

    def number(self, fighters, names, depth=0):
        who = self.rng.choice(fighters)
        own = ["bonus", "table[2]", "round", f"({who}.kit.type in me.resists)", f"({who}.kit.type = fire)"]
        return self.rng.choice(own) if self.rng.random() < 0.15 else super().number(fighters, names, depth)

    def script(self, *fighters, verbs=False):
        return super().script(*fighters, verbs=False)

    def game(self, risky=""):
        rng, rules = self.rng, self.rules()
        strike = "let hand = 3d6\ntarget.hp -= count(hand >= 4) + highest(hand, 2) / 3 - lowest(hand) / 4"
        strike = "target.hp -= me.blow" if self.small else f"{strike}\n{risky}"
        return {
            **{key: rules[key] for key in ("team", "choices", "moves")},
            "numbers": {"bonus": 2, "table": [3, 1, 2]},
            "sheet": {
                "hp": "d2 + 1" if self.small else "2d6", "luck": 1, "blow": "d2 - 1", "half_hp": "me.hp / 2",
                "steps": [1, 2], "resists": [], "kit": {"edge": 1, "charges": 2, "type": "blunt"},
            },
            "health": "hp",
            "down": rng.choice(["me.hp <= 0", "me.hp <= 0 or (me.hot > 1 and allies > 1)"]),
            "initiative": rules["initiative"] | {"then": "d2" if self.small else "d6 + me.luck"},
            "actions_per_turn": rng.choice([1, "1 + me.hot"]),
            "conditions": rules["conditions"] | {"hot": {"ends": rng.choice(["start", "end", "never"])}},
            "actions": rules["actions"] | {"strike": {"target": "enemy", "do": strike}},
            "triggers": {event: self.script() for event in rng.sample(EVENTS, 1 if self.small else 3)},
            "rest": self.script(),
        }  # fmt: skip


def generated(seed):
    game = GameWriter(seed).game(RISKY[seed // 3 % len(RISKY)] if seed % 3 == 0 else "")
    party = {"hero": {"luck": 2, "blow": "d4 + me.luck", "kit": {"type": "fire"}}, "friend": {"hp": 9}}
    foes = {"foes": {"count": 2, "flees": "me.hot > 1", "resists": ["fire"]}, "late": {"arrives": 2}}
    if seed % 5 == 1:
        game["actions"]["act"] = game["actions"]["free"] = game["actions"]["strike"]
        game |= {"triggers": {}, "rest": "me.hp += 1"}
        return setup_of(ruleset=game, attack={"attacker": party["hero"]})
    if seed % 2:
        return setup_of(ruleset=game, fight={"sides": {"a": party, "b": foes}, "max_rounds": 6})
    fights = {
        "one": {"enemies": {"weak": {"hp": 1}}, "max_rounds": 6},
        "two": {"enemies": foes, "max_rounds": 6},
    }
    return setup_of(ruleset=game, day={"party": party, "fights": fights})


def played(setup, trials_to_come):
    try:
        tally = sample(setup, key_of(5), 0, 500, trials_to_come)
    except InputError as error:
        return str(error)
    return tally.sums, tally.squares, tally.lanes.tolist()


@pytest.mark.slow
def test_machine_code_gives_the_interpreters_trials_and_errors():
    errors, ran = set(), 0
    for seed in range(42):
        setup, before = generated(seed), machine_code.translations()
        machine_code._kept.clear()
        interpreted = played(setup, 0)
        assert machine_code.translations() == before
        assert played(setup, math.inf) == interpreted, seed
        assert machine_code.translations() == before + 1
        if isinstance(interpreted, str):
            errors.add(interpreted.split("' ")[-1][:30])
        else:
            assert_a_batch_is_its_trials(setup, 2)
            ran += 1
    assert ran >= 20 and len(errors) >= 5


@pytest.mark.slow
def test_exact_and_sampled_agree():
    solved, trials = 0, 30_000
    for seed in range(14):
        game, hero, foe = GameWriter(seed, small=True).game(), {"hero": {"luck": 2}}, {"foe": {}}
        fights = {name: {"enemies": foe, "max_rounds": 2} for name in ("one", "two")}
        block = (
            {"day": {"party": hero, "fights": fights}}
            if seed % 2
            else {"fight": {"sides": {"a": hero, "b": foe}, "max_rounds": 3}}
        )
        setup = setup_of(ruleset=game, **block)
        try:
            exact, sampled = solve_exactly(setup, 3 * 10**8), sample(setup, key_of(1), 0, trials)
        except InputError as error:
            assert "takes one turn past the limit" in error.cause
            continue
        solved += exact is not None
        for metric in setup.metrics if exact else ():
            mean, square = (totals[metric.column] / trials for totals in (sampled.sums, sampled.squares))
            error = (max(square - mean**2, 1 / trials) / trials) ** 0.5
            assert exact.sums[metric.column] == pytest.approx(mean, abs=5 * error), (seed, metric.name)
    assert solved >= 8


@pytest.mark.slow
def test_a_sweep_over_numbers_and_counts_is_translated_once():
    machine_code._kept.clear()
    before, sides = machine_code.translations(), {"a": {"hero": "wizard"}, "b": {"foes": "goblin"}}
    sweep = {"rules.area": [0, 1, 3], "hero.ac": [0, 1, 15], "hero.hp": [1, 30], "foes.count": [1, 3]}
    result = run(ruleset="fifth_edition", fight={"sides": sides}, sweep=sweep, method="sampled", trials=6000)
    assert machine_code.translations() == before + 1
    assert result.wide()["a.win"].nunique() > 12


def test_a_mangled_game_is_refused_in_words_or_runs():
    rng, accepted = random.Random(0), 0
    junk = [
        None,
        [],
        {},
        "",
        "x",
        0,
        -1,
        1.5,
        True,
        "d6",
        "me.hp",
        "fire",
        [1, "a"],
        {"a": {}},
        "me.",
        10**9,
        "target.hp",
    ]
    for seed in range(60):
        game = node = GameWriter(seed % 4, small=True).game()
        while isinstance(node[key := rng.choice([*node])], dict) and node[key] and rng.random() < 0.8:
            node = node[key]
        node[key] = rng.choice(junk)
        try:
            sample(
                setup_of(ruleset=game, fight={"sides": {"a": {"hero": {}}, "b": {"foe": {}}}}),
                key_of(0),
                0,
                5,
            )
        except InputError as error:
            assert error.at, error
        else:
            accepted += 1
    assert 3 <= accepted <= 45
