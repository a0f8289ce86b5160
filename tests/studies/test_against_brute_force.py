"""Each study's table and sentence, over seeded, generated scenarios, against a sweep of every value."""

import random
import re
from functools import cache
from itertools import pairwise

import pytest

from asking import run
from tenagain.rulesets import find_ruleset

pytestmark = pytest.mark.slow

SEEDS = range(25)
TIE = 1e-9


def weapon(chance):
    again = chance.choice([10, 9, 8, "none"])
    return {"bonus": chance.randint(0, 6), "again": again, "halves_armor": chance.random() < 0.4}


@cache
def generated(seed):
    """A block, three weapons and a metric."""
    chance = random.Random(seed)
    target = {"defense": chance.randint(0, 3), "armor": chance.choice([0, 1, 3, 5, 12]), "health": 4}
    attack = {"attacker": {"pool": chance.randint(1, 9), "weapon": weapon(chance)}, "target": target}
    if chance.random() < 0.3:
        attack |= {"mode": "duel", "target": target | {"block": chance.randint(1, 5)}}
    elif chance.random() < 0.3:
        attack["target"] = target | {"scale": "group"}
    return (
        attack,
        {name: weapon(chance) for name in ("a", "A-", "b")},
        chance.choice(["damage", "hit", "down"]),
    )


def swept(attack, metric, sweep, **keys):
    """The metric by the labels of each point."""
    table = run(attack=attack, sweep=sweep, **keys).wide()
    return dict(zip(map(tuple, table[[*sweep]].to_numpy().tolist()), table[metric], strict=True))


def sign(difference):
    return int(difference > TIE) - int(difference < -TIE)


def values_named(span):
    """Those that "at 1 and 4" or "from 1 to 4" speaks of. Of "the values tried", the ends are known."""
    numbers = [*map(int, re.findall(r"\d+", span.split("tried")[-1]))]
    return range(numbers[0], numbers[1] + 1) if span.startswith("from") else numbers


@pytest.mark.parametrize("seed", SEEDS)
def test_solve(seed):
    attack, _, metric = generated(seed)
    truth = {pool: value for (pool,), value in swept(attack, metric, {"attacker.pool": "0..40"}).items()}
    target = round(truth[seed + 3] * 0.97, 3)
    sweep = {"attacker.pool": {1: 0, 2: 13, 3: 40} if seed % 2 else [40, 0, 13]}
    found = run(attack=attack, sweep=sweep).study("solve", for_="attacker.pool", metric=metric, target=target)
    sure = [pool for pool in truth if sign(truth[pool] - target)]
    changes = [[a, b] for a, b in pairwise(sure) if sign(truth[a] - target) != sign(truth[b] - target)]
    assert found.table[["after", "before"]].dropna().to_numpy().tolist() == changes
    for row in found.table.dropna(subset="nearest").itertuples():
        assert row.value == pytest.approx(truth[row.nearest])
        assert abs(row.value - target) == pytest.approx(min(abs(one - target) for one in truth.values()))
    quoted = re.findall(r"([\d.]+)(%?) at (\d+)", found.sentence)
    assert quoted or "is met" in found.sentence
    for figure, percent, pool in quoted:
        assert float(figure) == pytest.approx(truth[int(pool)] * (100 if percent else 1), abs=0.051)


@pytest.mark.parametrize("seed", SEEDS)
def test_break_even(seed):
    attack, weapons, metric = generated(seed)
    truth = swept(attack, metric, {"attacker.weapon": weapons, "attacker.pool": "0..30"})
    sides = [sign(truth["a", pool] - truth["A-", pool]) for pool in range(31)]
    found = run(attack=attack, sweep={"attacker.weapon": weapons, "attacker.pool": [0, 7, 18, 30]}).study(
        "break_even", metric=metric, of={"attacker.weapon": "a"}, against={"attacker.weapon": "A-"}
    )
    stretches = re.findall(r"(“a” leads|“A-” leads|hey tie) (.*?)(?:, then|:|\.$)", found.sentence)
    assert stretches
    for who, span in stretches:
        assert {sides[pool] for pool in values_named(span)} == {{"“a”": 1, "“A-": -1, "hey": 0}[who[:3]]}
    for row in found.table.dropna(subset="crossing").itertuples():
        ahead = 1 if row.leader == "a" else -1
        ties = [0] * int(row.before - row.after - 1)
        assert sides[int(row.after) : int(row.before) + 1] == [-ahead, *ties, ahead]


@pytest.mark.parametrize("seed", SEEDS)
def test_best_choice_and_difference(seed):
    attack, weapons, metric = generated(seed)
    chance, sweep = random.Random(seed), {"attacker.weapon": weapons, "attacker.pool": "1..8"}
    skip = [{"attacker.weapon": name, "attacker.pool": chance.sample(range(2, 9), 3)} for name in weapons]
    truth, result = swept(attack, metric, sweep, skip=skip), run(attack=attack, sweep=sweep, skip=skip)
    bests = {}
    for pool in range(1, 9):
        rivals = {name: truth[name, pool] for name in weapons if (name, pool) in truth}
        if len(rivals) > 1:
            bests[pool] = " = ".join(name for name in rivals if not sign(rivals[name] - max(rivals.values())))
    found = result.study("best_choice", metric=metric)
    assert dict(zip(found.table["attacker.pool"], found.table.best, strict=True)) == bests
    told = {name: int(count) for name, count in re.findall(r"“(.*?)” is best in (\d+)", found.sentence)}
    assert told == {name: [*bests.values()].count(name) for name in weapons if name in bests.values()}
    assert found.sentence.startswith(f"Of {len(bests)} case")

    found = result.study(
        "difference", metric=metric, of={"attacker.weapon": "b"}, against={"attacker.weapon": "a"}
    )
    gaps = [
        truth["b", pool] - truth["a", pool] for pool in range(1, 9) if {("a", pool), ("b", pool)} <= {*truth}
    ]
    assert found.table.difference.tolist() == pytest.approx(gaps, abs=2 * TIE)
    for words, side in (("higher", 1), ("lower", -1), ("the same", 0)):
        count = [*map(sign, gaps)].count(side)
        assert (f"{words} in {count} " in found.sentence.replace(",", " ")) == (count > 0 and len(gaps) > 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_price(seed):
    attack, _, metric = generated(seed)
    result = run(attack=attack)
    value, (row,) = result.wide()[metric][0], result.study("price", metric=metric).table.itertuples()
    plain = {bonus: {"bonus": bonus} for bonus in range(-20, 41)}
    truth = {int(bonus): one for (bonus,), one in swept(attack, metric, {"attacker.weapon": plain}).items()}
    equal = [bonus for bonus in truth if not sign(truth[bonus] - value)]
    if row.note.startswith("several"):
        assert len(equal) > 1
    elif "does not change" in row.note:
        assert not sign(max(truth.values()) - min(truth.values()))
    elif row.note:
        assert {sign(value - one) for one in truth.values()} == {1 if row.note.startswith("above") else -1}
    else:
        whole, part = divmod(row.price, 1)
        assert truth[whole] + part * (truth[whole + 1] - truth[whole]) == pytest.approx(value, abs=1e-8)


STATS = {
    "attacker.pool": "attacker's dice pool",
    "target.defense": "target's Defense",
    "target.health": "target's Health",
}


@pytest.mark.parametrize("seed", SEEDS)
def test_weights_and_compare(seed):
    attack, weapons, metric = generated(seed)
    result = run(attack=attack)
    found = result.study("weights", metric=metric, stats=[*STATS])
    for row in found.table.itertuples():
        if row.start + row.step < 0:
            assert "too low" in row.note
            continue
        (moved,) = swept(attack, metric, {row.stat: [row.start + row.step]}).values()
        assert row.change == pytest.approx(moved - result.wide()[metric][0], abs=2 * TIE)
        if row.step > 0:
            worth = found.sentence.partition("+1 changes the")[2].split(". ")[0]
            assert (STATS[row.stat] in worth) == bool(sign(row.change))

    truth = swept(attack, metric, {"attacker.weapon": weapons, "modifier": [0, 1]})
    found = run(attack=attack, sweep={"attacker.weapon": weapons}).study(
        "compare", metric=metric, after={"set": {"modifier": 1}}
    )
    moves = {
        name: truth[name, 1] - truth[name, 0] for name in weapons if sign(truth[name, 1] - truth[name, 0])
    }
    assert dict(zip(found.table["attacker.weapon"], found.table.change, strict=True)) == pytest.approx(moves)
    assert f"Of 3 results, {len(moves) or 'none'} moved" in found.sentence


@pytest.mark.parametrize("seed", SEEDS)
def test_rulings(seed):
    attack, _, metric = generated(seed)
    sweep = {"rulings.armor_halving": ["round_up", "round_down"]} if seed % 2 else {"modifier": [0, 1]}
    claims = [{"metric": metric, "at_least": min(1, run(attack=attack).wide()[metric][0])}]
    result, flips = run(attack=attack, sweep=sweep, claims=claims), set()
    for name, ruling in find_ruleset("starwars").rulings.items():
        for reading in ruling.readings:
            word = getattr(reading, "word", str(reading).lower())
            other = run(attack=attack, sweep=sweep | {f"rulings.{name}": [word]}, claims=claims)
            if other.claims.verdict[0] != result.claims.verdict[0]:
                flips.add(f"{name}: {word}")
    found = result.study("rulings")
    assert {
        f"{row.ruling}: {row.reading}" for row in found.table.itertuples() if row.effect == "flips"
    } == flips
    for switch in flips:
        assert "“{}” read as “{}”".format(*switch.replace("_", " ").split(": ")) in found.sentence
    assert ("No verdict flips" in found.sentence) == (not flips)


@pytest.mark.parametrize("seed", SEEDS)
def test_matchups(seed):
    attack, weapons, metric = generated(seed)
    own, armors = dict(zip("xyz", weapons.values(), strict=True)), ["primitive", "light", "heavy", "battle"]
    truth = swept(attack, metric, {"attacker.weapon": own | {"cap": {"bonus": 4}}, "target.armor": armors})
    scores = {name: sum(truth[name, armor] for armor in armors) / 4 for name in (*own, "cap")}
    found = run(attack=attack, catalog={"weapons": own}).study(
        "matchups", metric=metric, of="attacker.weapon", against="target.armor", entries=[*own]
    )
    for row in found.table.itertuples():
        peer = sum(scores[name] for name in own if name != row.entry) / 2
        assert row.score == pytest.approx(scores[row.entry])
        assert row.rank == 1 + sum(sign(scores[name] - row.score) > 0 for name in own)
        assert (row.audit == "far stronger") == (sign(row.score - 1.5 * peer) > 0)
        assert (f"{row.entry} is worth" in found.sentence) <= (sign(row.score - scores["cap"]) > 0)
        if row.audit != "far stronger":
            assert (row.audit == "above the cap") == (sign(row.score - scores["cap"]) > 0)
