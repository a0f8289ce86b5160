"""A search plays all its candidates on one scene, with dice that are kept in step."""

import random

import numpy as np
import pytest

from asking import setup_of, values
from playing import any_habit, fight, troopers
from tenagain.common.errors import InputError
from tenagain.dice.streams import key_of
from tenagain.engine.fight.loop import WIN
from tenagain.engine.fight.menu import PLAIN, Habit
from tenagain.engine.patching import PatchingSampler, ShortRun
from tenagain.engine.play import sample

KEY = key_of(0)
RULED = {"attack_pool": "value + 2 * target.dodging + attacker.willpower_left"}
ENDLESS = {"actions": {"breathe": {"cost": 0, "when": "round > 200", "do": "me.willpower_left = 1"}}}
DAY = {
    "party": {"ana": "drifter", "bo": "veteran"},
    "fights": {name: {"enemies": {"foe": "drifter"}} for name in ("gate", "hall")},
}
QUESTIONS = {
    "formulas": {"fight": fight("padawan", troopers(2), distance=15, rules=RULED, play="best")},
    "faults": {"fight": fight("smuggler", troopers(1), rules=ENDLESS, play="best")},
    "witcher": {"ruleset": "witcher", "fight": fight("witcher", "werewolf", play="best")},
    "day": {"ruleset": "last_ditch", "day": DAY | {"play": "best"}},
}


def any_mixes(menu, chance):
    def profile(side):
        return tuple(
            any_habit(slot, chance) if slot.side == side and chance.random() < 0.4 else PLAIN
            for slot in menu.slots
        )

    shares = chance.choice([[1.0], [1.0], [0.25, 0.75]])
    return [tuple((profile(0), share) for share in shares), ((profile(1), 1.0),)]


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_run_is_that_of_a_new_scene_whatever_was_played_before(name):
    setup, chance, outcomes = setup_of(**QUESTIONS[name]), random.Random(1), []
    kept, reads = PatchingSampler(setup, KEY), frozenset()
    for _ in range(30):
        mixes = any_mixes(setup.menu, chance)
        played = kept.play(ShortRun(setup.menu.patches(mixes), range(70, 200)))
        outcomes.append(isinstance(played, InputError))
        if outcomes[-1]:
            with pytest.raises(InputError, match="free action"):
                sample(setup.playing(mixes), KEY, 70, 200)
        else:
            fresh = sample(setup.playing(mixes), KEY, 70, 200)
            assert np.array_equal(played.lanes, fresh.lanes)
            reads |= fresh.reads
    assert {*outcomes} == {False, name == "faults"}
    assert reads == kept.reads or (name == "faults" and reads <= kept.reads)


def test_a_survey_keeps_nothing_of_the_one_before():
    setup = setup_of(**QUESTIONS["formulas"])
    menu, kept = setup.menu, PatchingSampler(setup, KEY)
    slots = [n for n, slot in enumerate(menu.slots) if slot.tactic == "willpower"]
    one, other = (ShortRun(menu.patches([menu.plain] * 2, slot), range(20)) for slot in slots)
    assert kept.play(one).survey
    assert kept.play(other).survey == PatchingSampler(setup, KEY).play(other).survey != []
    assert kept.play(ShortRun(((1.0, ()),), range(20))).survey == []


def test_dice_in_step_are_fair():
    block, trials = fight("smuggler", troopers(1)), 1 << 18
    exact = values(fight=block, method="exact")["heroes.win"]
    played = PatchingSampler(setup_of(fight=block), KEY).play(ShortRun(((1.0, ()),), range(trials), True))
    assert played.lanes[:, WIN].sum() / trials == pytest.approx(exact, abs=3 * 0.5 / trials**0.5)


def test_dice_in_step_give_two_plans_more_of_the_same_luck():
    """One plan draws for a target, and the other does not. Each lane has one trial."""
    setup = setup_of(fight=fight({"from": "smuggler", "count": 4}, troopers(4), play="best"))
    menu, kept = setup.menu, PatchingSampler(setup, KEY)
    focused = tuple(Habit(slot.side == 0 and slot.tactic == "target") for slot in menu.slots)
    plans = [menu.patches([ours, menu.plain]) for ours in (menu.plain, ((focused, 1.0),))]

    def unlike_endings(is_in_step):
        blocks = [range(first, first + 64) for first in range(0, 4096, 64)]
        wins = [[kept.play(ShortRun(mix, one, is_in_step)).lanes[:, WIN] for one in blocks] for mix in plans]
        return np.not_equal(*wins).mean()

    assert unlike_endings(True) < 0.8 * unlike_endings(False)
