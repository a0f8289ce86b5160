"""What is refused or warned of, and what names may be."""

import pytest

from asking import run, setup_of, values
from encounters.chain import day_of, duel, foe, hero
from tenagain import InputError

FIGHT = """
    ruleset: {0}
    fight:
      sides:
        party:
          hero: {{from: {1}, {3}}}
        gang: {{thugs: {{from: {2}, count: 2}}}}
      {4}
"""
DAY = """
    ruleset: {0}
    day:
      party:
        hero: {{from: {1}, {3}}}
      fights:
        road: {{enemies: {{thugs: {2}}}}}
        camp:
          enemies: {{thugs: {2}, boss: {2}}}
          {4}
"""
GAMES = [("starwars", "smuggler", "stormtrooper"), ("witcher", "witcher", "bandit")]


def refusal(write, text):
    with pytest.raises(InputError) as caught:
        run(write(text))
    return str(caught.value).removeprefix("question.yaml:")


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game[0])
@pytest.mark.parametrize(
    ("own", "key", "start", "cause"),
    [
        ("wounds: 99", "", "5: fight.sides.party.hero.wounds", "99 wounds would"),
        ("arrives: 5", "max_rounds: 4", "5: fight.sides.party.hero.arrives", "round 5, after the last"),
        ("arrives: 0", "", "5: fight.sides.party.hero.arrives", "the least is 1"),
        ("flees: 50%", "", "5: fight.sides.party.hero.flees", "such as 'chance(50%)'"),
        ("flees: me.courage < 2", "", "5: ", "unknown name 'me.courage'"),
        ("flees: target.ref > 2", "", "5: ", "unknown name 'target.ref'"),
        ("tactics: {target: if round = 1 then frist else random}", "", "5: ", "Did you mean 'first'?"),
        (
            "",
            "goal: {gangs: round >= 2}",
            "7: fight.goal.gangs",
            "unknown side 'gangs'. Did you mean 'gang'?",
        ),
        ("", "goal: {gang: round > 1, Gang: round > 2}", "7: fight.goal.Gang", "'gang' is named twice"),
        ("", "goal: {party: 5}", "7: fight.goal.party", "such as 'round >= 5'"),
        ("", "goal: {party: thugs.down >= 2}", "7: fight.goal.party", "'thugs.down' is a share"),
        ("", "goal: {party: 2 <= thugs.down}", "7: fight.goal.party", "'thugs.down' is a share"),
        ("", "goal: {party: me.wounds > 1}", "7: ", "unknown name 'me.wounds'"),
    ],
)
def test_a_fight_is_refused_by_name(write, game, own, key, start, cause):
    message = refusal(write, FIGHT.format(*game, own, key))
    assert message.startswith(start)
    assert cause in message


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game[0])
@pytest.mark.parametrize(
    ("own", "key", "start", "cause"),
    [
        ("wounds: 99", "", "4: day.party.hero.wounds", "99 wounds would"),
        ("count: 0", "", "3: day.party", "has nobody in it"),
        ("arrives: 4", "max_rounds: 3", "4: day.party.hero.arrives", "is 3. This is in the fight 'camp'."),
        ("flees: boss.down", "", "4: ", "This is in the fight 'road'."),
        ("", "goal: {heroes: round >= 2}", "9: day.fights.camp.goal.heroes", "Choose from party or enemies"),
        ("", "rest: {sleep: 1}", "9: day.fights.camp.rest.sleep", "Choose from heal or"),
        ("", "rules: {initiative: 0}", "9: day.fights.camp.rules", "unknown key 'rules'"),
        ("", "play: best", "9: day.fights.camp.play", "in every fight or in none"),
    ],
)
def test_a_day_is_refused_by_name(write, game, own, key, start, cause):
    message = refusal(write, DAY.format(*game, own, key))
    assert message.startswith(start)
    assert cause in message


@pytest.mark.parametrize(
    ("ruleset", "sheet", "cause"),
    [
        ("starwars", {"health": 7, "wounds": 7}, "7 wounds would fill the track: Health is 7"),
        ("witcher", {"hp": 20, "wounds": 20}, "20 wounds would leave target no HP"),
    ],
)
def test_wounds_must_leave_something(ruleset, sheet, cause):
    with pytest.raises(InputError, match=f"attack.target.wounds: {cause}"):
        setup_of(ruleset=ruleset, attack={"attacker": {}, "target": sheet})


def test_the_last_round_is_not_too_late_to_arrive():
    found = values(fight=duel(right=foe(arrives=3, wounds=6), max_rounds=3), method="exact")
    assert (found["rounds"], found["party.win"]) == pytest.approx((3, 1 - 0.7**7))


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"fight": duel(goal={"party": "allies > 1"})}, "The goal of party (allies > 1) is never met"),
        (
            {"day": day_of({"goal": {"party": "round > 1", "enemies": "allies > 1"}})},
            "The goal of the enemies in first is never met",
        ),
        ({"day": day_of({}, {"enemies": {"foe": foe(flees="allies > 1")}})}, "Nobody ever flees from second"),
        ({"fight": duel(hero(flees="enemies > 1"))}, "'flees' changes nothing for hero: enemies > 1 never"),
        ({"fight": duel(right=foe(count=2), goal={"party": "foe.down"})}, "as soon as one of them is down"),
        ({"fight": duel(right=foe(count=2, flees="foe.down >= 1 or round > 2"))}, "so 1 is all of them"),
        (
            {"fight": duel(right=foe(count=2, tactics={"aim": "if foe.down then 1 else 0"}))},
            "as soon as one of them is down",
        ),
        ({"day": day_of({}, {"goal": {"party": "allies > 1"}})}, "No goal of second is ever met"),
        (
            {"day": day_of({"rest": {"heal": 1}}, {})},
            "first.rest.heal' changes nothing here: a rest comes before",
        ),
    ],
)
def test_what_cannot_do_what_it_says_gets_a_warning(keys, warning):
    (found,) = run(**keys, trials=2000, workers=1).warnings
    assert warning in found


@pytest.mark.parametrize(
    "keys",
    [
        {"fight": duel(goal={"party": "round >= 2"}), "sweep": {"goal.party": ["round >= 2", "allies > 1"]}},
        {"fight": duel(right=foe(count=2, flees="foe.down >= 50%"))},
        {"day": day_of({"rest": {"heal": 1}}, party={"hero": hero(wounds=2)})},
    ],
)
def test_what_acts_somewhere_gets_no_warning(keys):
    assert run(**keys, trials=2000, workers=1).warnings == []


@pytest.mark.parametrize("name", ["goal", "play", "rules"])
@pytest.mark.parametrize("kind", ["fight", "day"])
def test_a_combatant_may_have_the_name_of_a_later_key(kind, name):
    def wins(name):
        party, keys = {name: hero()}, {"goal": {"enemies": f"round >= 2 and not {name}.down"}}
        block = day_of(keys, party=party)
        if kind == "fight":
            block = {"sides": {"party": party, "enemies": {"foe": foe()}}, **keys}
        sweep = {f"{name}.pool": [4, 7]}
        wide = run(**{kind: block}, rules={"success_from": 7}, sweep=sweep, method="exact").wide()
        return [*wide["party.win"], *wide[f"{name}.down"]]

    assert wins(name) == wins("hero")
    assert wins(name)[0] < wins(name)[1]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("foe.pool", "'foe' is in several fights. Write 'first.foe' or 'second.foe'."),
        ("fights.third.distance", "unknown fight 'third'"),
        ("second.enemies.fo.pool", "unknown combatant 'fo'"),
        ("party.heroine.pool", "unknown combatant 'heroine'"),
    ],
)
def test_a_path_must_lead_to_one_place(path, cause):
    with pytest.raises(InputError, match=cause):
        setup_of(day=day_of({}, {}), sweep={path: [1, 2]})


def test_a_witcher_day_has_no_exact_answer():
    day = {"party": {"geralt": "witcher"}, "fights": {"road": {"enemies": {"thug": "bandit"}}}}
    with pytest.raises(InputError, match="one Witcher blow alone"):
        run(ruleset="witcher", day=day, method="exact")
