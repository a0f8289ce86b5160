"""`play: perfect`, against published values and against games solved here by plain recursion."""

from functools import cache

import pytest

import tenagain
from asking import run, setup_of, values
from playing import choosing, fight, troopers, wins
from tenagain.common import limits
from tenagain.engine.exact.solving import solve_exactly


def pig(finish, play="perfect", **keys):
    return {"ruleset": "pig", "fight": fight("player", "player", play=play, rules={"finish": finish}, **keys)}


def test_pig_to_20():
    """The value was worked out by another program."""
    found = values(**pig(20))
    assert (found["heroes.win"], found["draw"]) == pytest.approx((0.6155585, 0), abs=5e-8)


@pytest.mark.slow
@pytest.mark.thorough
def test_pig_to_100():
    """Neller and Presser, 2004."""
    tally = solve_exactly(setup_of(**pig(100)).left_open(), limits.EXACT_WORK)
    assert tally.sums[0] == pytest.approx(0.5305927, abs=5e-8)


def test_the_round_limit_cuts_the_fight_short_but_changes_no_choice():
    """At 20, the first player never holds. With one round, it wins if it gets there without a 1."""

    @cache
    def gets_there(pot):
        return 1 if pot >= 20 else sum(gets_there(pot + face) for face in range(2, 7)) / 6

    found = values(**pig(20, max_rounds=1))
    assert found["heroes.win"] == pytest.approx(gets_there(0), abs=1e-12)
    assert found["timeout"] == pytest.approx((1 - gets_there(0)) ** 2, abs=1e-12)


PRESS = {
    "game": "Press",
    "sheet": {"hp": 5},
    "health": "hp",
    "choices": {"again": False},
    "actions": {
        "hit": {
            "target": "enemy",
            "do": [
                "let roll = d4",
                "if choose(again):",
                "  roll = d6 - 1",
                "  tally rerolls",
                "target.hp -= max(1, roll)",
            ],
        }
    },
}


def test_a_choice_in_the_middle_of_a_turn_sees_the_dice_so_far():
    @cache
    def chance(mine, theirs):
        """Returns the win chance of whoever is to move."""

        def after(roll):
            if theirs - max(1, roll) <= 0:
                return 1.0
            return 1 - chance(theirs - max(1, roll), mine)

        return sum(max(after(roll), sum(map(after, range(6))) / 6) for roll in range(1, 5)) / 4

    found = values(ruleset=PRESS, fight=fight({"hp": 7}, {"hp": 9}, play="perfect"))
    assert found["heroes.win"] == pytest.approx(chance(7, 9), abs=1e-12)
    assert 0 < found["hero.rerolls"] < found["rounds"]


def test_a_target_is_picked_exactly():
    """Each blow fells. The hero has time for both only if the quick one goes first."""
    game = {
        "game": "Order",
        "sheet": {"hp": 1, "fuse": 1},
        "health": "hp",
        "actions": {"hit": {"target": "enemy", "do": "me.fuse -= 1\nif me.fuse <= 0: target.hp = 0"}},
    }
    sides = {"heroes": {"hero": {}}, "villains": {"slow": {"fuse": 2}, "quick": {}}}
    chances = [
        values(ruleset=game, fight={"sides": sides, "play": play})["heroes.win"]
        for play in ("plain", "perfect")
    ]
    assert chances == [0.5, 1]


def stand_off(hit, *more):
    """A blow that misses is fatal to whoever made it."""
    blow = {"target": "enemy", "do": f"if chance({hit}): target.hp = 0\nelse: me.hp = 0"}
    actions = {"hit": blow, **{name: {"do": "tally waits"} for name in more}}
    return {"game": "Stand-off", "sheet": {"hp": 1}, "health": "hp", "actions": actions}


@pytest.mark.parametrize(
    ("game", "win", "draw"),
    [(stand_off("40%"), 0.4, 0), (stand_off("40%", "wait"), 0, 1), (stand_off("60%", "wait"), 0.6, 0)],
    ids=["no waiting", "waiting is best", "striking is best"],
)
def test_a_fighter_waits_only_by_an_action_and_only_where_that_pays(game, win, draw):
    found = values(ruleset=game, fight=fight({}, {}, play="perfect"))
    assert (found["heroes.win"], found["draw"]) == pytest.approx((win, draw), abs=1e-12)


def test_waiting_does_not_hold_on_to_a_value_that_it_never_earns():
    """A leap wins at once 30% of the time. Else a slow poison decides, which spares the leaper one in two."""
    game = {
        "game": "Leap",
        "sheet": {"hp": 1, "sick": 0},
        "health": "hp",
        "actions": {
            "wait": {"needs": "not me.sick", "do": "me.sick = 0"},
            "leap": {
                "target": "enemy",
                "needs": "not me.sick",
                "do": "if chance(30%): target.hp = 0\nelse: me.sick = 1",
            },
            "suffer": {
                "target": "enemy",
                "needs": "me.sick",
                "do": "let roll = d20\nif roll <= 2: target.hp = 0\nelse if roll <= 5: me.hp = 0",
            },
        },
    }
    sitter = {"tactics": {"wait": True, "leap": False}}
    found = values(ruleset=game, fight=fight({}, sitter, play={"heroes": "perfect"}, max_rounds=500))
    assert found["heroes.win"] == pytest.approx(0.3 + 0.7 * 2 / 5, abs=1e-9)


def test_a_built_in_game_gains_on_every_habit_and_keeps_what_is_spelt_out():
    block = fight(choosing("stormtrooper", "willpower", "aim") | {"willpower": 1}, troopers(1))
    sweep = {
        "hero.tactics.willpower": ["never", "attack", "if round > 1 then attack else never"],
        "hero.tactics.aim": [0, 1],
    }
    every = wins(fight=block, sweep=sweep, method="exact")
    (perfect,) = wins(fight=block | {"play": {"heroes": "perfect"}})
    assert max(every) <= perfect < max(every) + 0.03
    fixed = fight(choosing("stormtrooper", "aim") | {"willpower": 1}, troopers(1), play={"heroes": "perfect"})
    assert wins(fight=fixed) == pytest.approx([every[0]], abs=0.002)


def test_the_answer_tells_the_nearest_simple_tactics_and_what_they_lose():
    block = fight({"hp": 7}, {"hp": 9}, play={"heroes": "perfect"})
    result = run(ruleset=PRESS, fight=block)
    view = result._parts[0]
    assert view.tactics.title == "The simple tactics found nearest to perfect play"
    habit = dict(zip(result.tactics["tactic"], result.tactics["value"], strict=True))
    (simple,) = wins(ruleset=PRESS, fight=fight({"hp": 7, "tactics": habit}, {"hp": 9}))
    loss = 100 * (result.table["value"][0] - simple)
    assert loss > 1  # no formula can read the roll
    assert f"in place of perfect play, costs the heroes {loss:.1f} points of win chance." in view.footnote


def test_a_sweep_and_its_studies_stay_perfect():
    block = fight({"hp": 7}, {"hp": 9})
    sweep = {"play": ["plain", "perfect"], "foes.hp": [8, 9]}
    studies = {
        "kind": "best_build",
        "of": "hero",
        "budget": 1,
        "stats": {"hp": "6..7"},
        "where": {"play": "perfect", "foes.hp": 9},
    }
    result = run(ruleset=PRESS, fight=block, sweep=sweep, studies=studies)
    alone = values(ruleset=PRESS, fight=block | {"play": "perfect"})["heroes.win"]
    assert result.wide()["heroes.win"][3] == result.studies[0].table["value"][0] == alone


DAY = {"party": {"kira": "smuggler"}, "fights": {"gate": {"enemies": {"guard": troopers(1)}}}}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (
            {"fight": fight("jedi_knight", troopers(4), play="perfect")},
            "can go too many ways. Use 'play: best'",
        ),
        (
            {"ruleset": "witcher", "fight": fight("bandit", "bandit", play="perfect")},
            "ways. Use 'play: best'",
        ),
        ({"day": DAY | {"play": "perfect"}}, "not for a day. Use 'play: best'"),
        ({"fight": fight({}, {}, play={"heroes": "perfect", "villains": "best"})}, "Give both the same"),
        (pig(20) | {"method": "sampled"}, "perfect play is worked out exactly"),
    ],
    ids=["large", "witcher", "day", "mixed", "sampled"],
)
def test_refusals(keys, cause):
    with pytest.raises(tenagain.InputError, match=cause):
        run(**keys)
