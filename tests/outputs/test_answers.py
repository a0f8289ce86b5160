"""A scenario's `answer`. A plain die is worth 1/3 of a success, a 9-again one 3/8 and an 8-again one 3/7."""

import re
from functools import cache

import icepool
import pytest

import tenagain
from asking import ROOT, SHIPPED, run, shipped
from tenagain.api.placeholders import PLACEHOLDER

POOLS = {
    "roll": {},
    "sweep": {"dice": "3..9", "again": {"plain": 10, "nine": 9, "eight": 8}},
    "claims": [
        {"name": "few", "says": "Three is the most", "metric": "successes", "at_most": 3, "expect": "fails"},
        {
            "name": "even", "says": "Again adds nothing", "metric": "successes",
            "at_most": {"again": "plain"}, "expect": "fails",
        },
    ],
    "studies": [{"kind": "solve", "name": "half", "for": "dice", "metric": "successes", "target": 2.5}],
}  # fmt: skip


@pytest.mark.parametrize(
    ("placeholder", "filled"),
    [
        ("successes", "1.00 to 3.86"),
        ("successes where dice: 7, again: eight", "3.00"),
        ("Successes  where dice: 3..6, again: [plain]", "1.00 to 2.00"),
        ("success where dice: 3", "65.7%"),
        ("few.cases", "21"),
        ("few.failed", "3"),
        ("few.value", "3.86"),
        ("few.against", "3.00"),
        ("few.failing", "8 and 9"),
        ("even.failing", "nine and eight"),
        ("half.before", "6 to 8"),
        ("half.before where again: nine", "7"),
        ("half.crossing where again: plain", "7.5"),
        ("half.value where nearest: 6", "2.57"),
        ("half.low where again: eight", "2.57"),
    ],
)
def test_what_fills_a_gap(placeholder, filled):
    assert run(**POOLS, answer=f"It is {{{placeholder}}}.").answer == f"It is {filled}."


def test_a_gap_may_name_a_part():
    parts = {"few": {"roll": {"dice": 3}}, "a lot": {"roll": {"dice": 12}}}
    assert (
        run(parts=parts, answer="{successes}, {few.successes}, {a lot.successes}").answer
        == "1.00, 1.00, 4.00"
    )


def test_the_bounds_of_a_crossing_are_in_its_own_units():
    """3(p + 3)/7 = (p + 5)/3 at a pool of 4."""
    weapons = {"plain": {"bonus": 5}, "again": {"bonus": 3, "again": 8}}
    result = run(
        attack={"target": {"defense": 0}},
        sweep={"attacker.weapon": weapons, "attacker.pool": "2..8"},
        studies=[{"kind": "break_even", "name": "turn", "of": {"attacker.weapon": "again"},
                  "against": {"attacker.weapon": "plain"}}],
        answer="{turn.low}, {turn.leader}",
    )  # fmt: skip
    assert result.answer == "4, again"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("{half.nearst}", "unknown placeholder 'half.nearst'. Did you mean 'half.nearest'?"),
        ("{successes where dise: 3}", "Did you mean 'dice'?"),
        ("{successes where dice: 30}", "this selects nothing on 'dice'"),
        ("{successes where dice = 3}", "needs axes with values"),
        ("{successes where dice: [3}", "needs axes with values"),
        ("{successes where dice: 4, again: nine}", "'skip' removes all of its points"),
        ("{few.value where dice: 3}", "takes no 'where'"),
        ("{successes", "a placeholder needs one { before it"),
    ],
)
def test_a_faulty_gap_is_refused_at_its_line(write, answer, cause):
    rest = "".join(f"{key}: {value}\n" for key, value in POOLS.items())
    file = write(f"ruleset: starwars\nanswer: '{answer}'\nskip: [{{dice: 4, again: nine}}]\n{rest}")
    with pytest.raises(tenagain.InputError, match=f"question.yaml:2: answer: .*{re.escape(cause)}"):
        tenagain.load(file)


def test_a_name_that_two_claims_share_is_refused():
    with pytest.raises(tenagain.InputError, match="could mean several things"):
        run(**POOLS | {"claims": POOLS["claims"][:1] * 2}, answer="{few.value}")


def test_an_answer_is_withheld_if_a_verdict_changes():
    answer = run(**POOLS | {"sweep": POOLS["sweep"] | {"dice": "3..7"}}, answer="Secret.").answer
    assert answer.startswith(
        "The author's answer is withheld, because “Three is the most” holds, where it was expected to fail."
    )
    assert "Secret" not in answer


def test_an_answer_is_withheld_if_a_gap_has_no_number():
    study = POOLS["studies"][0] | {"target": 3.5}
    answer = run(**POOLS | {"studies": [study]}, answer="Secret {half.nearest}.").answer
    assert "withheld, because the results give no number for {half.nearest}." in answer


def test_an_answer_is_withheld_if_an_axis_is_pinned():
    scenario = tenagain.load({"ruleset": "starwars", **POOLS, "answer": "{successes where dice: 3}"})
    assert "only some of the question's cases were played" in run(scenario.set({"dice": 9})).answer


@pytest.mark.parametrize(
    ("keys", "start"),
    [
        (POOLS, "This varies the number of dice"),
        (POOLS | {"studies": []}, "The claim fails. The mean number of successes is higher than"),
        ({"roll": {"dice": 6}}, "The mean number of successes is 2.00."),
    ],
)
def test_without_an_answer_a_finding_or_a_claim_leads(keys, start):
    assert run(**keys).answer.startswith(start)


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.stem)
def test_a_shipped_answer_is_short_and_computes_its_chances(file):
    question = shipped(file)._checked.question
    words = PLACEHOLDER.sub("N", question.answer)
    assert PLACEHOLDER.search(question.answer)
    assert not re.search(r"\d%|\d\.\d", words + question.description)
    assert 1 <= len(re.findall(r"(?<!^No)(?<!^Yes)\.(?:\s|$)", words)) <= 3
    assert any(part.claims for part in question.parts)
    assert question.featured == (file.stem == "weapon_cap")
    if any(part.points[0].fighters for part in question.parts):
        assert re.search("passive|play well|plain play|perfect", " ".join(words.split()))


@cache
def knockouts(dice, again):
    die = icepool.d10.map(lambda face: 1 + icepool.Again if face >= again else int(face >= 8), again_depth=7)
    return float((dice @ die).probability(">=", 7))


@pytest.mark.slow
def test_the_cap_is_answered_with_a_rule_that_holds():
    def is_sound(bonus, again, saved):
        """Normal attacks decide. Armor/2 saves most against armor 3, where it is worth two dice."""
        return all(
            knockouts(dice + bonus + saved, again) <= knockouts(dice + 5, 10) + 0.01
            and (dice + bonus + saved) * 3 / (again - 1) <= (dice + 5) / 3 + 0.1
            for dice in (range(10) if saved else range(13))
        )

    limits = [
        max((bonus for bonus in range(5) if is_sound(bonus, again, saved)), default=None)
        for again, saved in ((9, 0), (8, 0), (10, 2), (9, 2), (8, 2))
    ]
    assert limits == [3, 1, 3, 1, None]
    result = run(ROOT / "scenarios/starwars/weapon_cap.yaml")
    assert (
        "at most +4, or +3 with 9-again, or +1 with 8-again; "
        "armor/2 is only for guns without 8-again, of at most +3, or +1 with 9-again."
    ) in result.answer
    assert result.answer.endswith("outlaws the hack's own blaster cannon and special vibro-weapon.")
    first = result.claims.iloc[0]
    assert (first.verdict, first.failed, first.cases) == ("fails", 81, 88)
    for part, price in (("normal", 7.14), ("duel", 5.14)):
        prices = result.parts[part].studies[0].table.query("`attacker.pool` == 7")
        prices = prices.set_index("attacker.weapon").price
        assert round(prices["+4 with 8-again"], 2) == price
    prices = run(ROOT / "scenarios/starwars/weapon_prices.yaml")
    assert "damage of a plain +8.4." in prices.answer  # 12 dice of 3/7 match 15.4 dice of 1/3
    assert prices.parts["normal"].studies[0].table["attacker.weapon"].nunique() == 18


def test_a_matchups_placeholder_is_of_the_entry_that_ranks_first():
    """Six and nine dice give two and three successes."""
    characters = {"weak": {"pool": 6, "defense": 0, "health": 40}, "strong": {"from": "weak", "pool": 9}}
    study = {"kind": "matchups", "name": "all", "entries": [*characters]}
    found = run(
        catalog={"characters": characters},
        attack={"attacker": "weak"},
        studies=[study],
        answer="{all.entry}: {all.score}",
    )
    assert found.answer == "strong: 3.00"
