"""Kernels do not check their indexes, so this pass runs the extremes with the checks on."""

import os
import random
import subprocess
import sys
from copy import deepcopy
from dataclasses import replace

import pytest

from asking import ROOT, run, setup_of, values
from house.test_every_rule import SCENARIOS, generated_rules
from house.test_formulas import check_generated_formulas, check_word_salad
from playing import any_habit
from tenagain.dice.streams import key_of
from tenagain.engine.exact import exhaust
from tenagain.engine.fight.menu import Habit
from tenagain.engine.patching import PatchingSampler, ShortRun
from tenagain.engine.play import sample
from tenagain.runner import short_runs

pytestmark = [pytest.mark.slow, pytest.mark.thorough]

GUN = {"bonus": 1, "again": 8, "skill": "firearms", "automatic": True}
EXTREMES = [
    {"roll": {}, "sweep": {"dice": [-100, 0, 1, 100], "again": [8, "none"], "rote": [False, True]}},
    {
        "attack": {"attacker": {"weapon": GUN}, "target": {"deflect": 100, "health": 1}, "fire": "full_auto"},
        "sweep": {
            "attacker.pool": [-100, 97],
            "mode": ["normal", "deflect"],
            "target.scale": ["individual", "unit"],
        },
    },
    {
        "attack": {
            "attacker": {"pool": 100, "weapon": {"bonus": 100}},
            "target": {"block": 100},
            "mode": "duel",
        }
    },
    {
        "attack": {"attacker": {"pool": 98}},
        "sweep": {"attacker.weapon": ["net_launcher", "grenade_launcher"]},
    },
    {
        "blast": {"explosive": {"far_dice": 100, "again": 8}},
        "sweep": {"zone": ["near", "far"], "dive": [False, True]},
    },
]
ARSENAL = dict.fromkeys(["small_grenade", "stun_grenade", "heavy_grenade", "thermal_detonator"], 1)
CROWDS = {
    "starwars": {
        "duel": True,
        "distance": 30,
        "spacing": 0,
        "sides": {
            "left": {
                "jedi": {
                    "from": "jedi_knight",
                    "count": 60,
                    "tactics": {"volley": True, "redirect": True, "deflect": "neighbours"},
                },
                "units": {
                    "from": "rebel_soldier",
                    "count": 1170,
                    "group_size": 30,
                    "weapon": "e_web",
                    "tactics": {"fire": "wide_auto"},
                },
                "hero": {
                    "from": "smuggler",
                    "inside": "units",
                    "grenades": ARSENAL,
                    "tactics": {"lend_sheet": True},
                },
            },
            "right": {
                "sith": {
                    "from": "sith_lord",
                    "count": 50,
                    "tactics": {"volley": True, "clinch": "punch", "stance": "all_out"},
                },
                "netters": {
                    "from": "stormtrooper",
                    "count": 25,
                    "weapon": "net_launcher",
                    "tactics": {"target": "weakest"},
                },
                "walkers": {"from": "walker", "count": 25, "grenades": ARSENAL},
            },
        },
    },
    "witcher": {
        "ambush": "right",
        "sides": {
            "left": {
                "fool": {
                    "count": 199,
                    "hp": 90,
                    "weapon": "mace",
                    "tactics": {"defense": "block", "aim": "leg"},
                }
            },
            "right": {
                "giant": {
                    "hp": 9000,
                    "sta": 999,
                    "attack": 30,
                    "stealth": 30,
                    "weapon": "100d100",
                    "tactics": {"extra_action": True},
                }
            },
        },
    },
}


ARMED_TO_THE_TEETH = {
    "distance": 30,
    "sides": {
        "left": {
            "archers": {
                "count": 100,
                "weapon": {"damage": "d6", "skill": "athletics", "range": 15, "balanced": True, "stun": -100},
                "armor": [*range(1, 12)],
                "tactics": {"aim_turns": 1, "second_target": "another"},
            }
        },
        "right": {
            "horrors": {
                "from": "wyvern",
                "count": 100,
                "weapon": {"damage": "9d6", "rate_of_fire": 10, "ablating": True, "bleed": "100%"},
                "tactics": {"second_weapon": "tail", "second_target": "another", "second_aim": "leg"},
            }
        },
    },
}


def with_events(crowd):
    """Everyone may flee, the last of each side comes late, and both sides have a goal."""
    sides = deepcopy(crowd["sides"])
    for members in sides.values():
        free = [sheet for sheet in members.values() if "inside" not in sheet]
        for sheet in free:
            sheet |= {"flees": "chance(5%) or right.down > 90%", "wounds": 1}
        free[-1]["arrives"] = 3
    return crowd | {"sides": sides, "goal": {"left": "round >= 20", "right": "left.down = 100%"}}


def play_every_option(setup):
    menu = setup.menu
    for turn in range(max(len(slot.options) for slot in menu.slots)):
        profile = tuple(Habit(turn % len(slot.options)) for slot in menu.slots)
        sample(setup.playing([((profile, 1.0),), menu.plain]), key_of(0), 0, 5)
    grown = ((tuple(any_habit(slot, random.Random(1)) for slot in menu.slots), 1.0),)
    widest = max(range(len(menu.slots)), key=lambda number: len(menu.slots[number].cues))
    surveying = ShortRun(menu.patches([grown, menu.plain], widest), range(50), is_in_step=True)
    assert PatchingSampler(setup, key_of(0)).play(surveying).survey


def checked_days():
    for game, crowd in CROWDS.items():
        eventful, deed = with_events(crowd), f"{next(iter(crowd['sides']['left']))}.turns"
        run(ruleset=game, fight=eventful | {"ask": {"fell": "left.first_fall"}}, show=deed, trials=50)
        play_every_option(setup_of(ruleset=game, fight=eventful | {"play": "best"}))
        party, enemies = eventful["sides"].values()
        for sheet in (*party.values(), *enemies.values()):
            sheet["flees"] = "chance(5%)"
        rest = {"heal": 100_000, "willpower" if game == "starwars" else "sta": 100_000}
        keys = {"duel": True, "rest": rest} if game == "starwars" else {"rest": rest}
        held = keys | {"enemies": enemies, "goal": {"party": "round >= 3"}}
        between = {f"fight {n}": keys | {"enemies": {"one": {}}} for n in range(48)}
        fights = {"first": held, **between, "last": held}
        day = {"party": party, "fights": fights}
        assert values(ruleset=game, day=day, show=deed, trials=20)["fights_won"] > 10
    hurt = {"party": {"x": {"pool": 4, "health": 3, "wounds": 1}}}
    late = {"enemies": {"y": {"pool": 3, "health": 2, "arrives": 2, "flees": "me.boxes_left = 1"}}}
    run(day=hurt | {"fights": {"one": late, "two": late | {"rest": {"heal": 1}}}}, method="exact")


def checked_pass():
    exhaust.PLAIN_PATHS = short_runs.COMPILE_SECONDS = 0
    for game, crowd in CROWDS.items():
        run(ruleset=game, fight=crowd, trials=200)
    run(fight=CROWDS["starwars"], rulings={"blasts_hit": "everyone", "placing_roll": False}, trials=50)
    run(fight=CROWDS["starwars"], rulings={"shell_successes": "added", "simple_grenades": True}, trials=50)
    readings = {"ambush_round": "all_if_one_is", "unguarded": "undefended", "fall_hits_head": False}
    run(ruleset="witcher", fight=CROWDS["witcher"], rulings=readings, trials=50)
    run(ruleset="witcher", fight=ARMED_TO_THE_TEETH, rulings={"repeated_wound": "rolled_again"}, trials=50)
    run(ruleset="witcher", attack={"attacker": "witcher", "target": "ghoul", "strike": "strong"})
    run(fight={"duel": True, "sides": {"a": {"x": "padawan"}, "b": {"y": "jedi_knight"}}}, method="exact")
    run(fight={"play": {"a": "perfect"}, "sides": {"a": {"x": {"health": 3}}, "b": {"y": {"health": 3}}}})
    checked_days()
    check_generated_formulas(150)
    check_word_salad(600)
    for game, scenarios in SCENARIOS.items():
        for seed, scenario in enumerate(one for one in scenarios if "fight" in one):
            sample(setup_of(**scenario, rules=generated_rules(game, random.Random(seed))), key_of(0), 0, 300)
    for scenario in EXTREMES:
        run(**scenario)
    setup = setup_of(roll={"dice": 100, "again": "none", "rote": True})
    with pytest.raises(IndexError):  # proves that the checks are on
        exhaust.exhaust(replace(setup, scene={**setup.scene, "again": 12}), 1000)
    print("in bounds")


def test_no_rule_reads_out_of_bounds(tmp_path):
    settings = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    settings["PYTHONPATH"] = os.pathsep.join(str(ROOT / folder) for folder in ("analysis", "tests"))
    settings["NUMBA_OPT"] = "1"  # it compiles faster
    done = subprocess.run(
        [sys.executable, __file__], env=os.environ | settings, capture_output=True, text=True
    )
    assert done.stdout == "in bounds\n", done.stderr


if __name__ == "__main__":
    checked_pass()
