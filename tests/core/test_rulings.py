"""Switching any ruling changes a result, and a run knows which rulings it read."""

from copy import deepcopy
from dataclasses import replace

import pytest

from asking import run, setup_of
from starwars.reference_fights import FIGHTS as STARWARS_FIGHTS
from tenagain.dice.narrated import TrialRolls
from tenagain.dice.streams import key_of
from tenagain.engine import kernels
from tenagain.engine.exact import exhaust
from tenagain.engine.interpreted import interpret
from tenagain.engine.narrate import narrate
from tenagain.engine.play import sample
from tenagain.engine.tally import Tally
from tenagain.games.rulings import word_of
from tenagain.rulesets import find_ruleset
from tenagain.runner.jobs import Job

RULINGS = [(game, name) for game in ("starwars", "witcher") for name in find_ruleset(game).rulings]
AMBUSH = {"attacker": "bandit", "target": "witcher", "behind": True, "extra_action": True}
DUEL = {"attacker": {"pool": 7, "weapon": "lightsaber"}, "mode": "duel"}


def fight(one, other, **keys):
    return {"fight": {"sides": {"left": {"one": one}, "right": {"other": other}}, **keys}}


SHOWN_BY = {
    **{name: {"attack": AMBUSH} for name in find_ruleset("witcher").rulings},
    "turn_to_face": fight({"from": "bandit", "tactics": {"flank": True}}, "bandit"),
    "wound_threshold": fight("bandit", "bandit"),
    "layer_wear": {
        "attack": {
            "attacker": "witcher",
            "target": {"hp": 200, "armor": [{"torso": 1}, {"torso": 8}]},
            "aim": "torso",
        }
    },
    "blasts_hit": fight({"from": "smuggler", "grenades": {"standard_grenade": 1}}, "stormtrooper"),
    "placing_roll": {"attack": {"attacker": "walker"}},
    "shell_successes": {"attack": {"attacker": "walker"}},
    "simple_grenades": {"blast": {"explosive": "standard_grenade", "target": {"armor": "primitive"}}},
    "ambush_round": fight(
        {"from": "bandit", "count": 3, "stealth": 10}, {"from": "bandit", "awareness": 10}, ambush="left"
    ),
    "unguarded": fight(
        {"weapon": "long_bow"}, {"from": "bandit", "tactics": {"defense": "parry"}}, distance=20
    ),
    "fall_hits_head": fight("bandit", "bandit"),
    "defense_against_shots": {
        "attack": {"attacker": "stormtrooper", "target": {"force_user": True, "weapon": "vibro_weapon"}}
    },
    "short_budget": fight({"from": "stormtrooper", "count": 6, "firearms": 6}, "padawan"),
    "redirect_dice": fight(
        "stormtrooper", {"from": "jedi_knight", "speed": 0, "tactics": {"redirect": True}}, distance=9
    ),
    "knockout": fight({"pool": 6}, {"pool": 6}),
    "dive_cost": fight({"from": "smuggler", "grenades": {"standard_grenade": 1}}, "stormtrooper"),
    "armor_dexterity": {"attack": {"attacker": {"pool": 7}, "target": {"armor": "heavy"}}},
    "armor_halving": {"attack": {"attacker": {"weapon": "blaster_cannon"}, "target": {"armor": 7}}},
    "odd_damage": {"attack": {"attacker": {"pool": 7}, "target": {"scale": "group"}}},
    "blasts_on_groups": {"blast": {"explosive": "heavy_grenade", "target": {"scale": "unit"}}},
    "duel_armor": {"attack": {**DUEL, "target": {"block": 4, "armor": 2}}},
    "blocks_lightsaber": {"attack": {**DUEL, "target": {"weapon": "vibro_weapon"}}},
    "clinch_on_zero": {"attack": {**DUEL, "target": {"block": 4}}},
    "surcharges": {
        "attack": {"attacker": {"pool": 9, "weapon": "e_web"}, "target": {"deflect": 8}, "mode": "deflect"}
    },
}


def reads_of(setup, trials=2000):
    return sample(setup, key_of(0), 0, trials).reads


def assert_readings_differ(game, name, experiment):
    readings = [word_of(reading) for reading in find_ruleset(game).rulings[name].readings]
    readings = [{"true": True, "false": False}.get(word, word) for word in readings]
    wide = run(ruleset=game, **experiment, sweep={f"rulings.{name}": readings}, trials=20_000).wide()
    assert not wide.drop(columns=f"rulings.{name}").duplicated().any()


@pytest.mark.parametrize(("game", "name"), RULINGS)
def test_each_reading_gives_its_own_result(game, name):
    assert_readings_differ(game, name, SHOWN_BY[name])


@pytest.mark.parametrize(("game", "name"), RULINGS)
def test_experiments_declare_what_they_read(game, name):
    (kind,) = SHOWN_BY[name]
    declared, setup = find_ruleset(game).experiments[kind].reads, setup_of(ruleset=game, **SHOWN_BY[name])
    assert name in declared
    assert name in reads_of(setup, 20_000)
    scene = deepcopy(setup.scene)
    holder = scene.get("battle", scene)
    undeclared = {*find_ruleset(game).rulings} - {*declared}
    holder["rules"] = {key: value for key, value in holder["rules"].items() if key not in undeclared}
    for trial in range(50):  # reading any other ruling raises KeyError
        narrate(replace(setup, scene=scene), TrialRolls.of(0, trial))


@pytest.mark.parametrize(("game", "name"), [one for one in RULINGS if "fight" in SHOWN_BY[one[1]]])
def test_a_day_reads_the_rulings_of_any_of_its_fights(game, name):
    keys = deepcopy(SHOWN_BY[name]["fight"])
    party, enemies = keys.pop("sides").values()
    if "ambush" in keys:
        keys["ambush"] = "party"
    fights = {"quiet": {"enemies": {"nobody": {}}}, "telling": {"enemies": enemies, **keys}}
    day = {"day": {"party": party, "fights": fights}}
    assert name in find_ruleset(game).experiments["day"].reads
    assert name in reads_of(setup_of(ruleset=game, **day), 20_000)
    assert_readings_differ(game, name, day)


def test_an_energy_field_blocks_a_lightsaber_under_either_reading():
    for weapon in ("energy_pike", "lightsaber"):
        sweep = {"rulings.blocks_lightsaber": ["any_weapon", "energy_field"]}
        assert run(attack={**DUEL, "target": {"weapon": weapon}}, sweep=sweep).wide().damage.nunique() == 1


@pytest.mark.parametrize("game", ["starwars", "witcher"])
@pytest.mark.slow
@pytest.mark.thorough
def test_switching_a_ruling_that_was_not_read_changes_no_trial(game):
    """With only a few trials, even the rulings of common rules go unread somewhere."""
    rulings, tried = find_ruleset(game).rulings, set()
    scenarios = [{"ruleset": game, **SHOWN_BY[name]} for name in rulings]
    for scenario in [*scenarios, *(STARWARS_FIGHTS.values() if game == "starwars" else ())]:
        for trials in (1, 2000):
            usual = sample(setup_of(**scenario), key_of(0), 0, trials)
            for name in rulings.keys() - usual.reads:
                for reading in rulings[name].readings:
                    other = setup_of(**scenario | {"rulings": scenario.get("rulings", {}) | {name: reading}})
                    assert (sample(other, key_of(0), 0, trials).lanes == usual.lanes).all(), name
                tried.add(name)
    assert rulings.keys() - tried <= {"armor_dexterity", "wound_threshold", "ablation"}


def test_a_rare_ruling_is_found_however_the_trials_are_shared_out():
    setup, key = setup_of(ruleset="witcher", **SHOWN_BY["fall_hits_head"]), key_of(0)
    apart = [sample(setup, key, trial, trial + 1) for trial in range(1000)]
    assert 0 < sum("fall_hits_head" in one.reads for one in apart) < 100
    joined = Tally.empty(setup.width)
    for one in apart:
        joined.add(one)
    assert joined.reads == reads_of(setup, 1000) == interpret(setup, key, range(1000), bool).reads


GRAZES = {"pool": 4, "health": 2}
QUIET_THEN_TELLING = {
    "quiet": {"enemies": {"nobody": {"health": 1, "pool": 1}}},
    "telling": {"enemies": {"mob": {**GRAZES, "scale": "group"}}},
}


@pytest.mark.parametrize(
    ("scenario", "name"),
    [
        (SHOWN_BY["clinch_on_zero"], "clinch_on_zero"),
        (fight(GRAZES, GRAZES), "knockout"),
        ({"day": {"party": {"hero": GRAZES}, "fights": QUIET_THEN_TELLING}}, "odd_damage"),
    ],
    ids=["attack", "fight", "day"],
)
def test_an_exact_answer_reads_what_many_trials_do(scenario, name):
    setup = setup_of(**scenario)
    exact, _ = Job(setup.slim(), key_of(0), None, 10**10).run()
    assert name in exact.reads
    assert exact.reads == reads_of(setup, 20_000)


def test_paths_that_are_followed_as_plain_python_tell_what_they_read(monkeypatch):
    setup = setup_of(**SHOWN_BY["clinch_on_zero"])
    compiled = exhaust.exhaust(setup.slim(), 10**6)
    monkeypatch.setattr(exhaust, "PLAIN_PATHS", 10**6)
    monkeypatch.setattr(exhaust, "_plain_paths", 0)
    monkeypatch.setattr(kernels.exhauster(setup.trial.play), "compiled", None)
    assert exhaust.exhaust(setup, 10**6).reads == compiled.reads
    assert exhaust._plain_paths


def test_a_ruling_that_the_scenario_sets_is_warned_of_unless_a_trial_or_the_search_reads_it():
    def warnings(bandit="bandit", **keys):
        scenario = fight({"weapon": "long_bow"}, bandit, **keys)
        found = run(ruleset="witcher", **scenario, rulings={"unguarded": "undefended"}, trials=200)
        return [one for one in found.warnings if "ruling" in one]

    assert warnings() == [
        "The ruling 'unguarded' changes nothing here: no rule in play reads it, in any trial."
    ]
    assert not warnings(play={"right": "best"})
    assert not warnings({"from": "bandit", "tactics": {"defense": "if round > 1 then parry else dodge"}})


def test_the_study_plays_only_the_rulings_that_were_read():
    sweep = {"target.scale": ["individual", "group"]}
    found = run(attack={"attacker": {"pool": 7}}, sweep=sweep, studies=[{"kind": "rulings"}])
    effects = found.studies[0].table.set_index("ruling").effect
    assert effects.to_dict() == {"armor_dexterity": "no change", "odd_damage": "moves"}


def test_a_swept_ruling_is_not_called_untried_at_points_that_never_read_it():
    sweep = {"target.scale": ["individual", "group"], "rulings.odd_damage": ["bashing", "dropped"]}
    claims = [{"metric": "damage", "at_least": 0.1}]
    found = run(attack={"attacker": {"pool": 7}}, sweep=sweep, claims=claims).study("rulings")
    assert "“odd damage”" in found.sentence
    assert "no other reading" not in found.sentence
