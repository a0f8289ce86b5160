"""What exact fights rely on: a turn depends on the sheets and the state alone, and changes no sheet."""

import random
from dataclasses import replace
from typing import get_args, get_origin, is_typeddict

import pytest

from asking import setup_of
from starwars.naive_cases import RARE_FIGHTS
from starwars.reference_fights import FIGHTS as STARWARS_FIGHTS
from tenagain.dice.narrated import NarratedDice, TrialRolls
from tenagain.dice.streams import key_of
from tenagain.engine.fight.field import is_over
from tenagain.engine.fight.loop import start, step
from tenagain.engine.play import sample
from tenagain.engine.records import Role, fields_of, role_in, unshared
from witcher.naive_cases import FIGHTS as WITCHER_FIGHTS

STARWARS = STARWARS_FIGHTS | RARE_FIGHTS
FIGHTS = STARWARS | {
    f"Witcher: {name}": {"ruleset": "witcher", "fight": block, "rulings": rulings}
    for name, (block, rulings) in WITCHER_FIGHTS.items()
}


def places(kind, holder, key, role=None):
    """Where each number of a record is kept, with its role. The sheets have none."""
    value = holder[key]
    if is_typeddict(kind):
        for name, (inner, marks) in fields_of(kind).items():
            yield from places(inner, value, name, role_in(marks) or role)
    elif get_origin(kind) is list:
        for index in range(len(value)):
            yield from places(get_args(kind)[0], value, index, role)
    else:
        yield role, holder, key


def history(setup, trial, scrambled):
    """The rolls, and the state after each turn. Before each, fields of the `scrambled` roles get junk."""
    battle, junk = unshared(setup.scene), random.Random(trial)
    dice, rules = NarratedDice(setup.tables, TrialRolls(3, trial)), setup.trial.fight
    everything = [*places(setup.trial.scene, [battle], 0)]

    def numbers(wanted):
        return [holder[key] for role, holder, key in everything if role == wanted]

    sheets, states = numbers(None), []
    start(dice, battle, rules)
    while not is_over(battle) and len(states) < 20:
        for role, holder, key in everything:
            if role in scrambled:
                holder[key] = junk.randrange(2)
        step(dice, battle, rules)
        states.append(numbers(Role.STATE))
    assert numbers(None) == sheets
    return dice.rolls, states


@pytest.mark.parametrize("name", FIGHTS)
def test_no_rule_writes_a_sheet_or_reads_a_tally(name):
    setup = setup_of(**FIGHTS[name])
    for trial in range(3):
        assert history(setup, trial, {Role.TALLIES, Role.SCRATCH}) == history(setup, trial, set())


def test_a_rule_that_read_a_tally_would_show():
    def hot_headed(dice, battle, fighter):
        if fighter["tallies"]["damage_taken"] % 2 == 0:
            rules.take_turn(dice, battle, fighter)

    setup = setup_of(**STARWARS["a Duel with clinches"])
    rules = setup.trial.fight
    setup = replace(setup, trial=replace(setup.trial, fight=rules._replace(take_turn=hot_headed)))
    assert history(setup, 0, {Role.TALLIES}) != history(setup, 0, set())


def test_guards_forced_open_change_no_trial():
    closed = set()
    for scenario in STARWARS.values():
        setup = setup_of(**scenario)
        guards = [key for key in setup.scene if key.startswith("has_")]
        closed |= {key for key in guards if not setup.scene[key]}
        opened = replace(setup, scene=setup.scene | dict.fromkeys(guards, True))
        assert sample(opened, key_of(0), 0, 2000).squares == sample(setup, key_of(0), 0, 2000).squares
    assert closed == set(guards) != set()
