"""Every named rule changes some result, and exact, sampled and narrated answers agree under any of them."""

import random
from fractions import Fraction

import pytest

from asking import ROOT, run, setup_of
from same_dice import assert_traces_match_tallies
from starwars.naive_cases import RARE_FIGHTS
from starwars.reference_fights import FIGHTS, armed, fight, jedi
from tenagain import InputError
from tenagain.dice.streams import key_of
from tenagain.engine.play import sample
from tenagain.games.house.declarations import SECTIONS, BookNumber
from tenagain.rulesets import find_ruleset
from witcher import naive_cases

BOOKS = {game: find_ruleset(game).rulebook for game in ("starwars", "witcher")}
JEDI = jedi({"redirect": True}, deflect=12, speed=0)
SCENARIOS = {
    "starwars": [
        *(FIGHTS | RARE_FIGHTS).values(),
        {"roll": {"dice": 6}},
        {
            "attack": {"attacker": {"weapon": "blaster_cannon"}, "target": {"armor": 6}},
            "rulings": {"armor_halving": "pierce_two"},
        },
        fight({"knight": "jedi_knight"}, {"squad": armed("e_web", 5, count=30, group_size=30)}),
        fight(
            {"knight": JEDI},
            {way: armed("e_web", 5, {"fire": way}) for way in ("burst", "full_auto")},
            distance=5,
        ),
    ],
    "witcher": [
        *(
            {"ruleset": "witcher", "fight": block, "rulings": rulings}
            for block, rulings in naive_cases.FIGHTS.values()
        ),
        {
            "ruleset": "witcher",
            "attack": {"attacker": "witcher", "target": {"armor": ["gambeson", "brigandine"]}},
        },
        {
            "ruleset": "witcher",
            "fight": naive_cases.duel(
                "witcher", {"body": 14, "will": 14, "shield": True, "tactics": {"defense": "block"}}
            ),
        },
    ],
}
TABLES = {
    "wound_table": {"sprained_leg": {"bleed": 1}},
    "fumble_table": {"armed_attack": {3: {"reliability": "3d10"}}},
}


def other_values(name, rule):
    if not isinstance(rule, BookNumber):
        return [
            TABLES.get(name, "value + 1"),
            *(["not value"] if name in ("defense_applies", "initiative") else []),
        ]
    if isinstance(rule.book, bool):
        return [not rule.book]
    least, most = rule.bounds
    if isinstance(rule.book, tuple):
        return [[min(most, number + 2) for number in rule.book]]
    wanted = [rule.book + 1, rule.book - 1, rule.book * 3, rule.book // 3]
    return [str(Fraction(one)) for one in wanted if least <= one <= most and one != rule.book]


def played(scenario, rules=None):
    try:
        return sample(setup_of(**scenario, rules=rules), key_of(0), 0, 1500).squares
    except InputError:
        return None


@pytest.fixture(scope="module")
def by_the_book():
    return {game: [*map(played, scenarios)] for game, scenarios in SCENARIOS.items()}


@pytest.mark.parametrize(
    ("game", "name"),
    [(game, name) for game, book in BOOKS.items() for name in book.rules if name not in SECTIONS],
)
def test_changing_it_changes_a_result(by_the_book, game, name):
    assert None not in by_the_book[game]
    assert any(
        played(scenario, {name: value}) != usual
        for value in other_values(name, BOOKS[game].rules[name])
        for scenario, usual in zip(SCENARIOS[game], by_the_book[game], strict=True)
    )


@pytest.mark.parametrize("game", BOOKS)
def test_the_books_own_values_change_nothing(by_the_book, game):
    rules = {
        name: (str(rule.book) if isinstance(rule.book, Fraction) else rule.book)
        if isinstance(rule, BookNumber)
        else "value"
        for name, rule in BOOKS[game].rules.items()
        if name not in (*TABLES, *SECTIONS)
    }
    assert [played(scenario, rules) for scenario in SCENARIOS[game]] == by_the_book[game]


def generated_rules(game, rng):
    book, rules = BOOKS[game], {}
    for member in rng.sample([*book.steps], 4):
        whose = "me" if member.step.owner.word == "own" else rng.choice(["attacker", "target"])
        facts = [name for name, kind in member.step.knows.items() if kind in (int, bool, Fraction)]
        state, sheet = f"{whose}.{rng.choice([*book.states]).name}", f"{whose}.weapon.bonus"
        name = rng.choice([*facts, *facts, state, state, sheet, "round"])
        then = rng.choice(
            [f"value + min(2, {name} / 2)", f"if {name} > 1 then value - 1 else value + 1", "value + d2"]
        )
        per = "fight" if member.name.lower() == "initiative" else "round"
        rules[member.name] = {"then": "max(value, reroll)" if member.step.rerolls else then} | rng.choice(
            [{}, {}, {"uses": 1}, {"uses": 1, "per": per}, {"when": "chance(50%)"}]
        )
    return rules


@pytest.mark.parametrize("game", BOOKS)
@pytest.mark.slow
def test_traces_tell_what_was_tallied_under_generated_rules(game):
    for seed, scenario in enumerate(SCENARIOS[game]):
        setup = setup_of(**scenario, rules=generated_rules(game, random.Random(seed)))
        assert_traces_match_tallies(setup, 4)
        many, each = (
            sample(setup, key_of(5), 0, 40),
            [sample(setup, key_of(5), n, n + 1).sums for n in range(40)],
        )
        assert many.sums == [*map(sum, zip(*each, strict=True))], "a remembered result went stale"


SMALL = {"health": 3, "defense": 1, "pool": 3, "weapon": "small_melee"}
EXACT = {
    "starwars": [
        fight({"one": SMALL}, {"other": SMALL}, max_rounds=4),
        {"attack": {"attacker": SMALL | {"pool": 7}}},
    ],
    "witcher": [
        {
            "ruleset": "witcher",
            "attack": {
                "attacker": {"attack": 12, "weapon": "d4+4"},
                # With a reroll, three exploding dice would take a minute to solve.
                "target": {"rules": {"tens_explode": False, "ones_fumble": False}},
                "strike": "single",
                "aim": "torso",
            },
        }
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(n, marks=pytest.mark.thorough) for n in (4, 5))])
@pytest.mark.parametrize("game", BOOKS)
def test_exact_and_sampled_agree_under_generated_rules(game, seed):
    for scenario in EXACT[game]:
        keys = scenario | {"rules": generated_rules(game, random.Random(seed))}
        exact, sampled = (
            run(**keys, method="exact").table,
            run(**keys, method="sampled", trials=100_000).table,
        )
        assert ((exact.value - sampled.value).abs() <= 2.3 * (sampled.high - sampled.low) / 2).all()


def test_the_manual_lists_every_name(cli):
    assert (ROOT / "docs/reference/rule-names.md").read_text() == cli("rules", "--format", "markdown").out
