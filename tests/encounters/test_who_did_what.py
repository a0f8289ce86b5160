"""The metrics of each combatant, `ask` and `show`."""

import pytest
import yaml

import tenagain
from asking import run, values
from playing import fight, troopers

DEEDS = ("damage_dealt", "felled", "healing", "turns", "wasted_turns", "down_early")
CLOCKWORK = {
    "game": "Clockwork",
    "sheet": {"hp": 10, "blow": 0, "salve": 0, "hex": 0, "thorns": 0},
    "health": "hp",
    "conditions": {"hexed": {"ends": "never"}},
    "actions": {
        "mend": {"target": "ally", "needs": "me.salve", "do": "target.hp = min(10, target.hp + me.salve)"},
        "curse": {"target": "enemy", "needs": "me.hex", "do": "target.hexed = 1"},
        "hit": {"target": "enemy", "do": "target.hp -= me.blow\nme.hp -= target.thorns"},
    },
}
FIRST = {"tactics": {"target": "first"}}
SIDES = {
    "party": {"axe": FIRST | {"blow": 6}, "doc": FIRST | {"salve": 2}, "witch": FIRST | {"hex": 1}},
    "foes": {"rat": FIRST | {"hp": 2}, "ogre": FIRST | {"hp": 12, "blow": 3, "thorns": 1}},
}


def deeds_of(found, name):
    return [found[f"{name}.{deed}"] for deed in DEEDS]


@pytest.mark.parametrize("method", ["exact", "sampled"])
def test_a_fight_without_dice_by_hand(method):
    """Round 1: the rat falls to 6 points, the salve finds no wound, the ogre is hexed, and it hits for 3.

    Round 2: the ogre takes 6 and its thorns give 1, the salve heals 2, a second hex changes nothing, and the
    ogre hits again. Round 3: it falls.
    """
    asks = {
        "first": "foes.first_fall",
        "last": "ogre.first_fall",
        "safe": "party.first_fall = 0",
        "length": "round",
    }
    found = values(
        ruleset=CLOCKWORK, fight={"sides": SIDES, "ask": asks}, show="doc.healing", method=method, trials=9
    )
    assert deeds_of(found, "axe") == [18, 2, 0, 3, 0, 0]
    assert deeds_of(found, "doc") == [0, 0, 2, 2, 1, 0]
    assert deeds_of(found, "witch") == [0, 0, 0, 2, 1, 0]
    assert deeds_of(found, "rat") == [0, 0, 0, 0, 0, 1]
    assert deeds_of(found, "ogre") == [6, 0, 0, 2, 0, 0]
    assert found["party.damage_taken"] == 6 + 2  # no enemy's turn dealt what the thorns did
    assert [found[name] for name in asks] == [1, 3, 1, 3]


GRENADIER = {"from": "stormtrooper", "count": 3, "grenades": {"standard_grenade": 1}}
HEROES = {name: name for name in ("fighter", "cleric")}
FIGHTS = {
    "starwars": fight({"from": "padawan", "tactics": {"redirect": True}}, GRENADIER, distance=20),
    "witcher": fight("witcher", {"from": "bandit", "count": 3}, rules={"bleed_damage": 0}),
    "fifth_edition": {"sides": {"heroes": HEROES, "villains": {"foes": {"from": "orc", "count": 3}}}},
}
NO_SELF_HARM = {"witcher": {"rulings": {"fumble_effects": False, "critical_wounds": False}}}


@pytest.mark.parametrize("game", FIGHTS)
def test_the_numbers_add_up_and_change_no_other(game):
    keys = {"ruleset": game, "fight": FIGHTS[game], "trials": 2000, **NO_SELF_HARM.get(game, {})}
    plain, found = values(**keys), values(**keys, show="foes.turns")
    assert {name: found[name] for name in plain} == plain
    assert not [name for name in plain if name.endswith(DEEDS)]
    ours = [*FIGHTS[game]["sides"]["heroes"]]
    assert sum(found[f"{name}.damage_dealt"] for name in ours) == pytest.approx(
        found["villains.damage_taken"]
    )
    assert found["foes.damage_dealt"] == pytest.approx(found["heroes.damage_taken"])
    assert sum(found[f"{name}.felled"] for name in ours) == pytest.approx(3 * found["foes.down"])
    assert 0 < found["foes.wasted_turns"] < found["foes.turns"] <= 3 * found["rounds"]
    assert found["foes.down_early"] < found["foes.down"]
    assert found["foes.down_early"] > 0 or game == "starwars"  # there, nobody starts in the hero's reach


SMALL = {"pool": 4, "health": 3, "defense": 1}
ASKS = {"brisk": "round >= 2 and round <= 3", "left": "hero.boxes_left", "early": "heroes.first_fall = 1"}
DAY = {
    "party": {"hero": SMALL | {"pool": 7, "health": 5}},
    "fights": {
        name: {"enemies": {"foe": SMALL}, "max_rounds": 6, "ask": {"long": "round > 1"}}
        for name in ("gate", "hall")
    },
}


@pytest.mark.parametrize(
    "block", [{"fight": fight(SMALL, SMALL | {"count": 2}, ask=ASKS, max_rounds=8)}, {"day": DAY}]
)
def test_exact_and_sampled_agree(block):
    exact, sampled = (
        run(**block, show="hero.felled", **how).table for how in ({"method": "exact"}, {"trials": 50_000})
    )
    assert {"hero.wasted_turns", "hero.down_early", "rounds"} < {*exact.metric}
    assert ((exact.value - sampled.value).abs() <= sampled.high - sampled.low).all()


@pytest.mark.parametrize("keys", [{"method": "exact"}, {"trials": 3000}])
def test_an_ask_reads_the_round_in_which_the_fight_ended(keys):
    block = fight(SMALL, SMALL, ask={"brisk": ASKS["brisk"], "length": "round"}, max_rounds=4)
    result = run(fight=block, **keys)
    rounds, lengths = (
        result.distribution(name).set_index("outcome")["probability"] for name in ("rounds", "length")
    )
    assert result.wide()["brisk"][0] == pytest.approx(rounds[2] + rounds[3])
    assert lengths.to_dict() == pytest.approx(rounds.to_dict())


def test_a_day_counts_over_its_fights():
    sides = {"party": {"axe": {"blow": 6}}}
    day = sides | {
        "fights": {
            name: {"enemies": {"rat": {"hp": hp}}, "ask": {"length": "round"}}
            for name, hp in (("a", 6), ("b", 13))
        }
    }
    found = values(ruleset=CLOCKWORK, day=day, show="axe.felled")
    assert deeds_of(found, "axe") == [24, 2, 0, 4, 0, 0]
    assert (found["rounds"], found["a.length"], found["b.length"]) == (4, 1, 3)


@pytest.mark.parametrize(
    "keys",
    [
        {"claims": {"metric": "hero.felled", "at_least": 0}},
        {"plots": {"kind": "bars", "metric": "Hero.Felled"}},
        {"studies": {"kind": "weights", "metric": "hero.felled", "stats": ["hero.pool"]}},
        {"run": {"distributions": ["hero.felled"]}},
        {"answer": "It fells {hero.felled}."},
    ],
)
def test_naming_one_anywhere_is_enough(keys):
    assert "foes.turns" in values(fight=fight(SMALL, SMALL), trials=50, **keys)


def test_show_leads_the_table(write, cli):
    scenario = {
        "ruleset": "starwars",
        "fight": fight(SMALL, SMALL),
        "sweep": {"hero.pool": [4, 5]},
        "show": ["rounds", "foes.felled"],
    }
    assert [*run(scenario).wide()][:4] == ["hero.pool", "rounds", "foes.felled", "heroes.win"]
    file = write(yaml.safe_dump(scenario, sort_keys=False))
    assert "hero.pool rounds foes.felled heroes.win" in " ".join(cli("run", file).out.split())
    assert "hero.pool hero.turns draw heroes.win" in " ".join(
        cli("run", file, "--show", "hero.turns, draw").out.split()
    )
    assert "Did you mean 'rounds'?" in cli("run", file, "--show", "round").err
    assert (
        "smuggler.healing"
        in cli("fight", "smuggler", "vs", "padawan", "--play", "plain", "--show", "smuggler.healing").out
    )


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        ({"rounds": "round"}, "'rounds' is a metric already"),
        ({"luck": "d6"}, "cannot roll dice"),
        ({"losses": "villains.down"}, "a test or a whole number"),
        ({"early": "heros.first_fall = 1"}, "Did you mean 'heroes.first_fall'"),
    ],
)
def test_refusals(ask, cause):
    with pytest.raises(tenagain.InputError, match=cause):
        run(fight=fight("smuggler", troopers(2), ask=ask))


def test_a_later_question_is_told_how_to_get_one():
    with pytest.raises(tenagain.InputError, match="Add it to 'show'"):
        run(fight=fight(SMALL, SMALL)).distribution("hero.damage_dealt")
