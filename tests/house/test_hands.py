"""A named roll keeps its dice. The answers come from icepool, or from every sequence of rolls."""

import math
from collections import Counter
from itertools import product

import pytest
from icepool import d6, d10

from asking import replay, run, setup_of
from tenagain import InputError
from tenagain.engine.exact.exhaust import exhaust
from tenagain.engine.formulas.machine import Operation
from tenagain.games.formulas.repeats import repeated_pools
from tenagain.games.formulas.syntax import read_formula


def asked(ask, **let):
    return {"ruleset": "dice", "roll": {"let": let, "ask": ask}}


def exactly(ask, **let):
    """Returns each metric, under the default settings."""
    table = run(asked(ask, **let)).table
    assert (table["method"] == "exact").all()
    return dict(zip(table["metric"], table["value"], strict=True))


def close_to(expected):
    return pytest.approx(expected, abs=1e-9)


def test_one_pool_is_read_twice():
    ask = {
        "succeeds": "count(hand >= 6) > count(hand = 1)",
        "botch": "count(hand >= 6) = 0 and count(hand = 1) > 0",
        "risk": "highest(mine) > highest(theirs) and highest(mine, 2) > highest(theirs, 2)",
    }
    net = 5 @ d10.map(lambda face: (face >= 6) - (face == 1))
    assert exactly(ask, hand="5d10", mine="3d6", theirs="2d6") == close_to(
        {"succeeds": float(net.probability(">", 0)), "botch": 0.5**5 - 0.4**5, "risk": 2890 / 7776}
    )


@pytest.mark.parametrize("hand", ["5d10!!", "5d10!!k3"])
def test_roll_and_keep(hand):
    found = exactly("highest(hand) + highest(hand, 2) + highest(hand, 3)", hand=hand)
    assert found["total"] == close_to(float(d10.explode(depth=13).highest(5, 3).mean()))


def test_ten_d10_are_exact():
    found = exactly({"set": "matches(hand)", "sum": "hand", "third": "lowest(hand, 3)"}, hand="10d10")
    pool = d10.pool(10)
    assert found == close_to(
        {"set": float(pool.largest_count().mean()), "sum": 55, "third": float(pool[2].mean())}
    )


def test_large_pools_are_exact_where_little_of_them_is_read():
    ask = {"hits": "count(hand >= 8)", "no_ones": "count(hand = 1) = 0"}
    assert exactly(ask, hand="100d10") == close_to({"hits": 30, "no_ones": 0.9**100})
    # Each die ends on one of the seven faces that do not explode.
    assert exactly(ask, hand="20d10x>=8") == close_to({"hits": 20 * 3 / 7, "no_ones": (6 / 7) ** 20})
    lowest = sum((face / 100) ** 40 for face in range(1, 101))
    assert exactly("lowest(hand)", hand="40d100")["total"] == close_to(lowest)


def test_a_hand_with_too_many_sets_is_given_up_at_once():
    setup, blocks = setup_of(**asked("matches(hand)", hand="22d10")), []
    assert exhaust(setup, math.comb(22 + 9, 9) - 1, halted=lambda: blocks.append(1)) is None
    assert len(blocks) == 2


def fair(*faces):
    return {face: 1 / len(faces) for face in faces}


def alone(die):
    return {(face,): chance for face, chance in die.items()}


def chains(first, later, explode, less=0, depth=24):
    """Returns the chance of each list of dice that one die leads to."""
    found = Counter()
    for face, chance in first.items():
        if face not in explode or not depth:
            found[face,] += chance
            continue
        for (added, *rest), more in chains(later, later, explode, less, depth - 1).items():
            found[(face, *sorted([added - less, *rest]))] += chance * more
    return found


D3, D4, D6 = fair(1, 2, 3), fair(1, 2, 3, 4), fair(1, 2, 3, 4, 5, 6)
REROLLED = {1: 1 / 16, 2: 5 / 16, 3: 5 / 16, 4: 5 / 16}
EVERY = slice(None)
TERMS = {
    "3d6": ([3], alone(D6), EVERY),
    "[[3d4]]": ([3], alone(D4), EVERY),
    "d6": ([1], alone(D6), EVERY),
    "0d6": ([0], alone(D6), EVERY),
    "4dF": ([4], alone(fair(-1, 0, 1)), EVERY),
    "d%": ([1], alone(fair(*range(1, 101))), EVERY),
    "3d4r1": ([3], alone(REROLLED), EVERY),
    "3d4rr1": ([3], alone(fair(2, 3, 4)), EVERY),
    "3d6min2max4": ([3], alone({2: 1 / 3, 3: 1 / 6, 4: 1 / 2}), EVERY),
    "4d4kh3": ([4], alone(D4), slice(3)),
    "4d4kl2": ([4], alone(D4), slice(-2, None)),
    "5d3dl1dh2": ([5], alone(D3), slice(2, -1)),
    "5d3dh1dl1": ([5], alone(D3), slice(1, -1)),
    "4d4cs>=3": ([4], alone(D4), EVERY),
    "4d4kh2cs>=3": ([4], alone(D4), slice(2)),
    "(d4 - 1)d4": ([0, 1, 2, 3], alone(D4), EVERY),
    "(d4 - 1)d4kl2": ([0, 1, 2, 3], alone(D4), slice(-2, None)),
    "(d4 - 1)d4dh2": ([0, 1, 2, 3], alone(D4), slice(2, None)),
    "2d4!": ([2], chains(D4, D4, [4]), EVERY),
    "(d3 - 1)d4!": ([0, 1, 2], chains(D4, D4, [4]), EVERY),
    "2d4r1!": ([2], chains(REROLLED, D4, [4]), EVERY),
    "2d4rr4!": ([2], alone(D3), EVERY),
    "2d4!p": ([2], chains(D4, D4, [4], less=1), EVERY),
    "2d4xo>=3": ([2], chains(D4, D4, [3, 4], depth=1), EVERY),
    "2d3xo>=1": ([2], chains(D3, D3, [1, 2, 3], depth=1), EVERY),
    "2d4!!": ([2], {(sum(dice),): chance for dice, chance in chains(D4, D4, [4]).items()}, EVERY),
}
READS = {
    "count(hand >= 3)": lambda dice: sum(die >= 3 for die in dice),
    "count(hand > 1.5) * count(hand != 3)": lambda dice: (
        sum(die > 1.5 for die in dice) * sum(die != 3 for die in dice)
    ),
    "count(2 >= hand) * count(hand < 4)": lambda dice: (
        sum(die <= 2 for die in dice) * sum(die < 4 for die in dice)
    ),
    "count(hand = highest(hand))": lambda dice: dice.count(max(dice, default=0)),
    "count(hand)": len,
    "highest(hand) * highest(hand, 2)": lambda dice: nth(dice, 1) * nth(dice, 2),
    "lowest(hand, 2)": lambda dice: nth(dice[::-1], 2),
    "highest(hand) * lowest(hand)": lambda dice: nth(dice, 1) * nth(dice[::-1], 1),
    "lowest(hand, d6 - 2)": lambda dice: sum(nth(dice[::-1], place) for place in range(-1, 5)) / 6,
    "matches(hand)": lambda dice: max(Counter(dice).values(), default=0),
}


def nth(dice, place):
    return dice[place - 1] if 1 <= place <= len(dice) else 0


def hands_of(term):
    """Returns the chance of each hand, highest die first, by going through every sequence."""
    (counts, die, kept), hands = TERMS[term], Counter()
    for count in counts:
        for rolls in product(die, repeat=count):
            chance = 1 / len(counts)
            for roll in rolls:
                chance *= die[roll]
            hands[tuple(sorted(sum(rolls, ()), reverse=True)[kept])] += chance
    return hands


@pytest.mark.parametrize("term", TERMS)
def test_every_kind_of_term(term):
    """Each read is asked alone, since what is read decides which paths are followed."""
    hands = hands_of(term)
    result = (lambda dice: sum(die >= 3 for die in dice)) if "cs" in term else sum
    with_result = {"hand * count(hand = 2)": lambda dice: result(dice) * dice.count(2)}
    for formula, read in (READS | with_result).items():
        expected = sum(chance * read(dice) for dice, chance in hands.items())
        assert exactly(formula, hand=term)["total"] == close_to(expected), formula


@pytest.mark.parametrize("term", ["4d4kh3", "(d3 - 1)d4!", "2d4!p"])
def test_sampled_hands(term):
    ask, hands = {f"read_{place}": formula for place, formula in enumerate(READS)}, hands_of(term)
    expected = [sum(chance * read(dice) for dice, chance in hands.items()) for read in READS.values()]
    found = run(asked(ask, hand=term), method="sampled", trials=1 << 16, seed=1).table
    assert found["value"].tolist() == pytest.approx(expected, rel=0.02)


def test_a_hand_outlives_the_formulas_after_it():
    let = {"early": "d4 * d4", "hand": "2d6", "other": "(d2)d4", "late": "max(early, highest(other)) / 2"}
    assert exactly("highest(hand) + 0 * late", **let)["total"] == close_to(float(d6.highest(2).mean()))


def test_a_name_keeps_its_dice_only_if_they_are_read():
    setup = setup_of(**asked("big + highest(small)", big="100d6", small="2d6"))
    operations = [line["operation"] for line in setup.scene["program"]["code"]]
    assert (operations.count(Operation.ROLL), operations.count(Operation.DEAL)) == (1, 1)


def test_the_functions_take_no_name():
    let = {"count": 3, "highest": "(count)d6", "matches": 5}
    assert exactly("count(highest >= matches) + count", **let)["total"] == close_to(4)


def test_a_trace_tells_the_dice_and_a_replay_takes_them_in_any_order():
    story = replay([2, 6, 1, 6], **asked("matches(hand)", hand="4d6kh3"))
    assert story.lines[3:6] == ["    [one d6kh3: 6]", "hand holds 6, 6 and 2.", "hand (4d6kh3) is 14."]
    assert story.outcome == {"total": 2}
    exploded = replay([2, 10, 10, 3, 8], **asked("count(hand >= 8)", hand="2d10!"))
    assert "hand holds 10, 10, 8 and 3." in exploded.lines
    for rolls, dice in (([0, 5], "5"), ([1, 1, 6, 5, 2], "6, 5 and 2")):
        assert f"hand holds {dice}." in replay(rolls, **asked("lowest(hand)", hand="d6!p")).lines
    assert "hand holds no dice." in replay([], **asked("lowest(hand)", hand="0d6")).lines


@pytest.mark.parametrize(
    ("hand", "roll", "words"), [("3d6", 11, "one die at a time"), ("3d6!", 9999, "how many dice explode")]
)
def test_a_typed_roll_that_does_not_fit_is_refused(hand, roll, words):
    with pytest.raises(InputError, match=words):
        replay([roll], **asked("highest(hand)", hand=hand))


@pytest.mark.parametrize(
    ("hand", "ask", "words"),
    [
        ("5d10 + 1", "highest(hand)", "'hand' keeps none. With 'let', give a name to one dice term alone"),
        ("5d10", "highest(3d6)", "3d6kh1"),
        ("5d10", "lowest(2, 3)", r"min\(a, b\)"),
        ("5d10", "count(hand + 1 >= 6)", "Put that name first in the test, by itself"),
        ("5d10", "count(hand >= 3 and hand <= 5)", "For a range"),
        ("5d10", "count(hand, 6)", r"as in count\(hand >= 6\)"),
        ("5d10", "highest(hand > 2)", r"as in highest\(hand\)"),
        ("5d10", "matches(hand, 2)", r"as in matches\(hand\)"),
        ("5d10", "matches(hnad)", "Did you mean 'hand'"),
        ("(101)d10", "matches(hand)", "must be 0 to 100"),
        ("(d2 + 99)d10", "highest(hand)", "more than 100"),
        ("(d2 - 2)d10", "highest(hand)", "cannot be rolled"),
        ("90d10x>=2", "highest(hand)", "more than the 1,000 dice that a name can keep"),
        ("d1000x>=2", "highest(hand)", "more than the 1,000 dice that a name can keep"),
        ("2d1000!!x>=500", "highest(hand)", "can pass the limit"),
        ("d6min99999", "highest(hand)", "can pass the limit"),
    ],
)
def test_refusals(hand, ask, words):
    with pytest.raises(InputError, match=words) as refusal:
        run(asked(ask, hand=hand))
    assert str(refusal.value).count("formula '") == 1


def test_too_many_hands_are_refused():
    let = {f"hand_{number}": "100d6" for number in range(90)}
    with pytest.raises(InputError, match="keep more numbers than the limit"):
        run(asked(" + ".join(f"lowest({name})" for name in let), **let))


@pytest.mark.parametrize(
    ("formula", "pools"),
    [
        ("5d10cs>=6 > 5d10cs1", ["5d10"]),
        ("5d10cs>=6 = 0 and 5d10cs1 > 0", ["5d10"]),
        ("3d6kh1 > 2d6kh1 and 3d6kh2 - 3d6kh1 > 2d6kl1", ["3d6", "2d6"]),
        ("(n)d10cs>=6 - (n)D10cs1", ["(n)d10"]),
        ("4d6 - 4d6kl1", ["4d6"]),
        ("2d6 >= 7 and 2d6 <= 9", ["2d6"]),
        ("if 5d10cs>=8 >= 5 then 5d10cs>=8 else 0", ["5d10"]),
        ("d6 + d6", []),
        ("d20 > d20", []),
        ("2d6 + 2d6", []),
        ("2d6r1 + 2d6", []),
        ("5d10cs>=8 > 5d10cs>=8", []),
        ("max(4d6kh3, 4d6kh3)", []),
        ("2d6 >= 7 and 2d6 >= 7", []),
        ("5d10cs>=8 - 4d10cs1", []),
        ("if lucky then 2d20kh else 2d20kl", []),
    ],
)
def test_a_pool_that_is_rolled_twice_is_found(formula, pools):
    assert [hint.split()[1] for hint in repeated_pools(read_formula(formula))] == pools


def test_the_hint_names_the_way_on():
    (warning,) = run(asked("5d10cs>=6 > 5d10cs1")).warnings
    assert "rolls 5d10 more than once" in warning
    assert "name it under 'let', as in 'hand: 5d10'" in warning
