"""`fix`. With 10-again, a die deals (11 - the target number) / 9, so the expected values are by hand."""

from itertools import product

import pytest

import tenagain
from asking import run
from playing import choosing, fight, wins
from tenagain.studies.searches import fix

ATTACK = {"attacker": {"pool": 6, "weapon": "club"}, "target": {"defense": 0, "health": 100}}
CATALOG = {"weapons": {"club": {"bonus": 0}}}
LEVERS = {"weapons.club.bonus": "0..4", "rules.success_from": "6..9"}


def hurts(damage, **keys):
    return {"says": "It hurts", "metric": "damage", "at_least": damage, **keys}


def fixed(wanted, levers=LEVERS, sweep=None, **keys):
    scenario = {"attack": ATTACK, "catalog": CATALOG} | ({"sweep": sweep} if sweep else {})
    return run(**scenario, claims=wanted, studies={"kind": "fix", "levers": levers, **keys})


@pytest.fixture
def tried(monkeypatch):
    sizes, trying = [], fix._Plan.tried

    def recorded(plan, changes, *arguments):
        sizes.extend(map(fix._size, changes))
        return trying(plan, changes, *arguments)

    monkeypatch.setattr(fix._Plan, "tried", recorded)
    return sizes


@pytest.mark.parametrize("damage", [1.9, 2.3, 2.6, 3.2, 3.5, 4.9])
def test_the_changes_are_those_found_by_hand_in_order_of_size(damage, tried):
    deals = {
        (bonus, target): (6 + bonus) * (11 - target) / 9 for bonus, target in product(range(5), range(6, 10))
    }
    holding = {change for change, dealt in deals.items() if dealt >= damage}
    unbeaten = [
        [bonus, target, (bonus != 0) + (target != 8), bonus + abs(target - 8)]
        for bonus, target in sorted(holding)
        if len(holding & {*product(range(bonus + 1), range(min(target, 8), max(target, 8) + 1))}) == 1
    ]
    table = fixed([hurts(damage)]).studies[0].table
    assert [*table] == [*LEVERS, "moved", "steps", "damage"]
    assert sorted(table.iloc[:, :4].to_numpy().tolist()) == unbeaten
    assert table["damage"].tolist() == pytest.approx([deals[*row] for row in table[[*LEVERS]].to_numpy()])
    assert (sizes := table[["moved", "steps"]].to_numpy().tolist()) == sorted(sizes)
    assert tried == sorted(tried)


def test_the_sentence_gives_the_change_and_what_it_does():
    study = fixed([hurts(2.3)]).studies[0]
    assert study.sentence == (
        "The smallest change under which “It hurts” holds takes the bonus of “club” from 0 to 1. With that, "
        "the mean damage is 2.33, where the claim says at least 2.3. As small: the target number from 8 to 7."
    )
    assert [bar.get_width() for bar in study.plot().patches[:2]] == pytest.approx([6 / 3, 7 / 3])


def test_none_is_said_only_after_trying_them_all(tried):
    study = fixed([hurts(6)]).studies[0]
    assert len(tried) == 5 * 4
    assert study.table.empty
    assert study.sentence == (
        "All 19 changes were tried, and there is none under which “It hurts” holds. The nearest takes the "
        "bonus of “club” from 0 to 4 and the target number from 8 to 6. With that, the mean damage is 5.56, "
        "where the claim says at least 6."
    )


def test_a_change_that_makes_it_worse_is_not_called_the_nearest():
    sentence = fixed([hurts(6)], {"rules.success_from": [9, 10]}).studies[0].sentence
    assert sentence.endswith("there is none under which “It hurts” holds. None even comes nearer.")


def test_claims_that_hold_need_no_fix():
    assert fixed([hurts(1)]).studies[0].sentence == "Nothing needs fixing: “It hurts” holds already."


def test_all_the_chosen_claims_must_hold_at_every_point():
    """The pools are 5 and 6, so a bonus of 3 deals 2.67 and 3."""
    claims = [hurts(2.6, name="floor"), {"says": "Not too much", "metric": "damage", "at_most": 3.1}]
    keys = {"levers": {"weapons.club.bonus": "0..5"}, "sweep": {"attacker.pool": [5, 6]}}
    both, one = fixed(claims, **keys).studies[0], fixed(claims, **keys, claims="Floor").studies[0]
    assert both.table["weapons.club.bonus"].tolist() == one.table["weapons.club.bonus"].tolist() == [3]
    assert ([*both.table][3:], [*one.table][3:]) == (["damage", "claim 2"], ["damage"])
    assert "both claims hold" in both.sentence
    assert (
        "does worst is “It hurts”: with the attacker's dice pool at 5, the mean damage is 2.67"
        in both.sentence
    )
    assert [bar.get_width() for bar in both.plot().patches] == [0.5, 0.5, 0.75, 1]


def test_two_levers_on_one_entry_both_count():
    """Only a bonus of 1 with 8-again will do: 7 dice of 3/7 each."""
    table = fixed([hurts(2.99)], {"weapons.club.bonus": [1], "weapons.club.again": [9, 8]}).studies[0].table
    assert table.to_numpy().tolist() == [[1, 8, 2, 3, pytest.approx(3)]]


def test_a_change_in_doubt_is_not_called_a_failure():
    """A mirror match is even, which no number of trials can show."""
    block = fight("stormtrooper", "stormtrooper")
    block["sides"]["heroes"]["hero"] = {"from": "stormtrooper", "firearms": 0}
    claims = [{"says": "It is even", "metric": "heroes.win", "at_least": "50%"}]
    study = {"kind": "fix", "levers": {"hero.firearms": [1, 2]}}
    sentence = run(fight=block, claims=claims, studies=study, trials=2000).studies[0].sentence
    assert "there is none under which “It is even” holds for sure." in sentence
    assert "Too close to call: 1 change." in sentence


def test_under_good_play_each_change_gets_its_own_tactics():
    """Dice for aiming help only a smuggler who takes to aiming, which the scenario's does not."""
    hero = choosing("smuggler", "aim") | {"rules": {"aim_dice": 0}}
    block = fight(hero, choosing("stormtrooper") | {"armor": 6}, play={"heroes": "best"})
    before, after = wins(fight=block, sweep={"hero.rules.aim_dice": [0, 20]}, trials=8192)
    claims = [{"says": "He wins", "metric": "heroes.win", "at_least": f"{(before + after) / 2:.0%}"}]
    study = {"kind": "fix", "levers": {"hero.rules.aim_dice": [20]}}
    found = run(fight=block, claims=claims, studies=study, trials=8192).studies[0]
    assert found.table.to_numpy().tolist() == [[20, 1, 1, after]]
    assert f"the win chance of the heroes is {after:.1%}" in found.sentence


def test_a_lever_that_changes_no_result_is_warned_of():
    result = fixed([hurts(3)], {"weapons.lightsaber.bonus": "1..2", "attacker.pool": "6..9"})
    assert result.warnings == ["The lever 'weapons.lightsaber.bonus' changes no result of these claims."]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"levers": {"rules.success_from": [8]}}, "the lever 'rules.success_from' changes nothing"),
        ({"levers": {"rules.sucess_from": [7]}}, "Did you mean 'success_from'"),
        ({"levers": {"weapons.clbu.bonus": [1]}}, "Did you mean 'club'"),
        ({"levers": {"weapons.club": [1]}}, "names an entry and a key"),
        ({"levers": {"weapons.club.bonus": ["x"]}}, "expected a whole number, not 'x'"),
        ({"levers": ["attacker.pool"]}, "expected paths, each with a range or a list"),
        ({"levers": {"attacker.pool": [7], "Attacker.Pool": [8]}}, "set the same thing"),
        (
            {"levers": {"attacker.pool": "1..80", "target.armor": "0..79"}},
            "6,399 changes, past the limit of 5,000",
        ),
        ({"levers": {"attacker.pool": [7]}, "sweep": {"attacker.pool": [1, 2]}}, "attacker.pool"),
        ({"claims": "hrts"}, "unknown claim 'hrts'. Did you mean 'hurts'"),
        ({"wanted": []}, "a fix needs claims"),
    ],
)
def test_refusals(keys, cause):
    with pytest.raises(tenagain.InputError, match=cause):
        fixed(**{"wanted": [hurts(3, name="hurts")]} | keys)


def test_too_many_searches_are_refused():
    claims = [{"says": "He wins", "metric": "heroes.win", "at_least": "50%"}]
    study = {"kind": "fix", "levers": {"hero.wits": "1..25", "hero.firearms": "1..25"}}
    with pytest.raises(tenagain.InputError, match=r"624 changes .* past the limit of 500 points"):
        run(fight=fight("smuggler", "stormtrooper", play="best"), claims=claims, studies=study)


@pytest.mark.parametrize(
    ("target", "levers", "told"),
    [
        ({"stamina": 2}, {"target.health": "1..12"}, "Health from 7 to 6."),
        ({}, {"target.armor": ["battle"], "target.health": [1]}, "Health to 1."),
        (
            {"armor": "battle", "health": 6},
            {"target.armor": ["battle", "none"]},
            "armor from “battle” to “none”.",
        ),
        (
            {"armor": {"from": "light", "rating": 9}, "health": 4},
            {"target.armor": ["light"]},
            "armor to “light”.",
        ),
    ],
    ids=["derived", "unset", "named", "altered"],
)
def test_a_lever_starts_where_the_scenario_stands(target, levers, told):
    """The claim asks for more knockouts than a Health of 7 allows, and fewer than one of 6."""
    attack = {"attacker": {"pool": 6}, "target": {"defense": 0}}
    six, seven = run(attack=attack, sweep={"target.health": [6, 7]}).wide()["down"]
    claims = [{"says": "It fells", "metric": "down", "at_least": (six + seven) / 2}]
    attack["target"] |= target
    study = run(attack=attack, claims=claims, studies={"kind": "fix", "levers": levers}).studies[0]
    assert f"holds takes the target's {told}" in study.sentence
    assert "rating" not in str(study._found.shown[0].rows)
