"""Fights and chains agree with a naive implementation of the rules on the same dice, and with themselves."""

from functools import partial

import numpy as np
import pytest
from scipy import stats

from asking import run, setup_of, values
from same_dice import assert_a_batch_is_its_trials, assert_same_trials, assert_traces_match_tallies
from tenagain.dice.narrated import TrialRolls
from tenagain.rulesets import find_ruleset
from tenagain.rulesets.witcher.tactics import Tactic
from witcher.naive_cases import ATTACKS, EXTRA, FIGHTS, FLANK, OAF, duel, like
from witcher.naive_day import play_day
from witcher.naive_dice import OwnDice, draw_one
from witcher.naive_encounters import DAYS, ENCOUNTERS
from witcher.naive_fight import RULINGS, play_attack, play_fight, play_many
from witcher.naive_sheets import dice_of

PRODUCT_TRIALS, REFERENCE_TRIALS = 40_000, 1_500
SAMPLED_TRIALS, LOADED_TRIALS = 100, 100
# The fight has fewer than 20 metrics, so sound code fails for fewer than 1 seed in 1,000.
TOLERANCE = stats.norm.isf(0.001 / 2 / 20)
ALL_FIGHTS = FIGHTS | ENCOUNTERS


class LoadedRolls:
    """Rolls for the product that fumble and explode far too often, so that the rarest rules come up."""

    def __init__(self, seed):
        self.dice = OwnDice(seed)

    def next(self, tables, table):
        name = tables.distributions[table].name
        if name == "a check's d10":
            return self.check()
        if name == "2d6":
            return 1 + self.face(11)  # every row of the criticals comes up
        if name.endswith("%"):
            return self.face(2) - 1
        return sum(self.dice.total(dice_of(term)[0]) for term in name.split("+"))

    def check(self):
        match self.face(8):
            case 1:
                return -draw_one(self.dice, [5, 6, 7, 8, 9, 11, 12])
            case 2:
                return 10 + self.face(9)
        return self.dice.check()

    def face(self, faces):
        return self.dice.face(faces)

    def is_spent(self):
        return False

    def finish(self):
        """There is no end to check."""


@pytest.mark.parametrize("name", ALL_FIGHTS)
def test_the_same_dice_give_the_same_fight(name):
    block, rulings = ALL_FIGHTS[name]
    setup = setup_of(ruleset="witcher", fight=block, rulings=rulings)
    sources = [TrialRolls.of(1, trial) for trial in range(SAMPLED_TRIALS)]
    sources += [LoadedRolls(f"{name} {trial}") for trial in range(LOADED_TRIALS)]
    assert_same_trials(setup, partial(play_fight, block, rulings), sources)


@pytest.mark.parametrize("name", DAYS)
def test_the_same_dice_give_the_same_day(name):
    block, rulings = DAYS[name]
    setup = setup_of(ruleset="witcher", day=block, rulings=rulings)
    sources = [TrialRolls.of(1, trial) for trial in range(SAMPLED_TRIALS // 2)]
    sources += [LoadedRolls(f"{name} {trial}") for trial in range(LOADED_TRIALS // 2)]
    assert_same_trials(setup, partial(play_day, block, rulings), sources)


@pytest.mark.slow
@pytest.mark.parametrize("name", DAYS)
def test_no_day_leaves_anything_to_the_next(name):
    block, rulings = DAYS[name]
    assert_a_batch_is_its_trials(setup_of(ruleset="witcher", day=block, rulings=rulings), 20)


def test_the_fights_try_every_tactic():
    sides = [side for block, _ in ALL_FIGHTS.values() for side in block["sides"].values()]
    sheets = [one for side in sides for one in side.values() if isinstance(one, dict)]
    assert {key for one in sheets for key in one.get("tactics", {})} >= {tactic.word for tactic in Tactic}


def test_the_fights_try_every_reading():
    tried = {pair for _, rulings in ALL_FIGHTS.values() for pair in rulings.items()} | {*RULINGS.items()}
    assert len(tried) == sum(len(ruling.readings) for ruling in find_ruleset("witcher").rulings.values())


@pytest.mark.parametrize("name", ATTACKS)
def test_the_same_dice_give_the_same_chain(name):
    block, rulings = ATTACKS[name]
    setup = setup_of(ruleset="witcher", attack=block, rulings=rulings)
    sources = [LoadedRolls(f"{name} {trial}") for trial in range(200)]
    assert_same_trials(setup, partial(play_attack, block, rulings), sources)


@pytest.mark.slow
def test_the_dice_tables_agree_with_dice_rolled_one_by_one():
    block, rulings = FIGHTS["a witcher against bandits"]
    table = run(ruleset="witcher", fight=block, rulings=rulings, trials=PRODUCT_TRIALS, seed=1).table
    outcomes = play_many(block, rulings, REFERENCE_TRIALS, seed=1)
    assert set(table.metric) == set(outcomes[0])
    for row in table.itertuples():
        seen = np.array([outcome[row.metric] for outcome in outcomes])
        # A rare event may never show in the reference, so the product's spread counts too.
        spread = max(seen.std(), (row.high - row.low) / 2 / 1.96 * PRODUCT_TRIALS**0.5)
        error = spread * (1 / REFERENCE_TRIALS + 1 / PRODUCT_TRIALS) ** 0.5
        assert abs(row.value - seen.mean()) <= TOLERANCE * error + 1 / REFERENCE_TRIALS, row.metric


@pytest.mark.parametrize(
    "sheet",
    ["witcher", like("bandit", {**FLANK, **EXTRA}, count=3), like(OAF, {"defense": "parry"}), "ghoul"],
)
def test_a_mirror_match_is_even(sheet):
    found = values(ruleset="witcher", fight=duel(sheet, sheet), trials=PRODUCT_TRIALS)
    assert found["draw"] < 0.5
    assert abs(found["red.win"] - found["blue.win"]) < 4 / PRODUCT_TRIALS**0.5


def test_workers_change_nothing():
    keys = {"fight": FIGHTS["an ambush"][0], "sweep": {"bob.count": [1, 2]}, "trials": 140_001}
    first, *others = (run(ruleset="witcher", **keys, workers=workers) for workers in (1, 2, 5))
    assert all(one.table.equals(first.table) for one in others)
    assert all(one.distributions.equals(first.distributions) for one in others)


@pytest.mark.parametrize("name", ALL_FIGHTS)
def test_a_trace_tells_the_fight_that_was_tallied(name):
    block, rulings = ALL_FIGHTS[name]
    assert_traces_match_tallies(setup_of(ruleset="witcher", fight=block, rulings=rulings), 4)


@pytest.mark.parametrize("name", ATTACKS)
def test_a_trace_tells_the_chain_that_was_tallied(name):
    block, rulings = ATTACKS[name]
    assert_traces_match_tallies(setup_of(ruleset="witcher", attack=block, rulings=rulings), 40)
