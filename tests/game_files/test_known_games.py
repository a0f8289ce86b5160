"""Game files against published values, the built-in Star Wars rules, and icepool."""

from fractions import Fraction
from functools import cache
from pathlib import Path

import icepool
import pytest
import yaml
from icepool import d

from asking import run, values

HERE = Path(__file__).parent


def duel(game, one, other, method="exact", **keys):
    fight = {"sides": {"a": {"x": one}, "b": {"y": other}}} | keys.pop("fight", {})
    return values(ruleset=game, fight=fight, method=method, **keys)


def distribution(metric, **keys):
    table = run(method="exact", **keys).distribution(metric)
    return dict(zip(table["outcome"], table["probability"], strict=True))


def same_odds(found, die):
    outcomes = {*found, *die.outcomes()}
    wanted = {one: float(die.probability(one)) for one in outcomes}
    assert {one: found.get(one, 0) for one in outcomes} == pytest.approx(wanted, abs=1e-9)


# Osborne, Mathematics Magazine 76(2), 2003
@pytest.mark.parametrize(
    ("attackers", "defenders", "chance", "within"),
    [
        (1, 1, 0.417, 5e-4),
        (3, 3, 0.470, 5e-4),
        (5, 6, 0.397, 5e-4),
        (5, 3, 0.7693749, 1e-7),
        (10, 10, 0.5675929, 1e-7),
    ],
)
def test_risk(attackers, defenders, chance, within):
    sides = str(HERE / "armies.yaml"), {"armies": attackers, "attacks": True}, {"armies": defenders}
    assert duel(*sides)["a.win"] == pytest.approx(chance, abs=within)
    assert duel(*sides, "sampled", trials=200_000)["a.win"] == pytest.approx(chance, abs=0.005)


@pytest.mark.parametrize("game", [str(HERE / "plain_pig.yaml"), "pig"], ids=["plain", "shipped"])
def test_pig_to_30(game):
    assert duel(game, {}, {}, rules={"finish": 30})["a.win"] == pytest.approx(0.5854602, abs=1e-7)
    sampled = duel(game, {}, {}, "sampled", rules={"finish": 30}, trials=200_000)
    assert sampled["a.win"] == pytest.approx(0.5854602, abs=0.005)


STAR_WARS = yaml.safe_load("""
sheet:
  boxes: 7
  pool: 5
  defense: 0
  again: 10
  initiative: 0
  penalty: max(0, 3 - me.boxes)
health: boxes
initiative: 100 * (d10 + me.initiative) + me.initiative
actions:
  attack:
    target: enemy
    do: |
      let dice = me.pool - me.penalty - target.defense
      if dice <= 0: target.boxes -= d10x>=10cs>=10
      else if me.again = 9: target.boxes -= (dice)d10x>=9cs>=8
      else: target.boxes -= (dice)d10x>=10cs>=8
""")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"pool": 4, "initiative": 30}, {"pool": 5, "again": 9}),
        ({"pool": 3, "defense": 2, "initiative": 5, "boxes": 5}, {"pool": 4, "defense": 1, "initiative": 3}),
    ],
)
def test_a_plain_star_wars_fight_gives_the_built_in_answer(one, other):
    def built_in(sheet):
        weapon = {"bonus": 0, "again": sheet.get("again", 10)}
        plain = {key: sheet.get(key, 0) for key in ("pool", "defense", "initiative")}
        return plain | {"health": sheet.get("boxes", 7), "weapon": weapon}

    ours, theirs = duel(STAR_WARS, one, other), duel("starwars", built_in(one), built_in(other))
    assert ours == pytest.approx({metric: theirs[metric] for metric in ours}, abs=1e-9)
    assert one["pool"] != 4 or ours["a.win"] == pytest.approx(0.3444918630, abs=1e-9)


THREE_ACTIONS = yaml.safe_load("""
numbers: {penalties: [0, 5, 10]}
sheet: {hp: 200, ac: 18, attack: 9, damage: 1d8 + 4, strikes: 0, actions: 3}
health: hp
actions_per_turn: me.actions
triggers: {turn_end: me.strikes = 0}
moves:
  degree(bonus, dc): |
    let face = d20
    let margin = face + bonus - dc
    let degree = (margin > -10) + (margin >= 0) + (margin >= 10)
    return max(0, min(3, degree + (face = 20) - (face = 1)))
actions:
  strike:
    target: enemy
    do: |
      me.strikes += 1
      let result = degree(me.attack - penalties[me.strikes], target.ac)
      if result >= 2: target.hp -= (result - 1) * me.damage
""")


@pytest.mark.parametrize("ac", [8, 18, 29])
def test_three_actions_with_four_degrees_of_success(ac):
    def strike(bonus):
        def damage(face):
            total = face + bonus
            degree = 3 if total >= ac + 10 else 2 if total >= ac else 0 if total <= ac - 10 else 1
            degree = min(3, degree + 1) if face == 20 else max(0, degree - 1) if face == 1 else degree
            return {3: 2 * (d(8) + 4), 2: d(8) + 4}.get(degree, 0)

        return d(20).map(damage)

    fight = {"sides": {"a": {"x": {}}, "b": {"y": {"ac": ac, "actions": 0}}}, "max_rounds": 1}
    found = distribution("b.damage_taken", ruleset=THREE_ACTIONS, fight=fight)
    same_odds(found, strike(9) + strike(4) + strike(-1))


WILD_DIE = yaml.safe_load("""
sheet: {wounds: 0, fighting: 8, parry: 5, toughness: 6, damage: 2d6!}
health: 4 - me.wounds
actions:
  strike:
    target: enemy
    do: |
      let trait = d(me.fighting)!
      let wild = d6!
      let roll = max(trait, wild)
      if roll < target.parry or (trait = 1 and wild = 1): return
      let damage = me.damage
      if roll >= target.parry + 4: damage += d6!
      target.wounds += max(0, (damage - target.toughness) / 4)
""")


@pytest.mark.parametrize(
    ("fighting", "parry", "damage", "method"),
    [(4, 1, 7, "exact"), (12, 7, 9, "exact"), (8, 5, "2d6!", "sampled")],
)
def test_exploding_dice_with_a_wild_die_and_raises(fighting, parry, damage, method):
    six = d(6).explode(depth=16)
    weapon = 2 @ six if damage == "2d6!" else icepool.Die([damage])

    @cache
    def wounds(dice):
        return (weapon + (dice - 2) @ six).map(lambda total: max(0, (total - 6) // 4))

    def blow(trait, wild):
        return 0 if max(trait, wild) < parry or trait == wild == 1 else 2 + (max(trait, wild) >= parry + 4)

    expected = icepool.map(blow, d(fighting).explode(depth=20), six).map(lambda dice: dice and wounds(dice))
    attack = {"attacker": {"fighting": fighting, "damage": damage}, "target": {"parry": parry}}
    found = values(ruleset=WILD_DIE, attack=attack, method=method)
    wanted = {"damage": float(expected.mean()), "down": float(expected.probability(">=", 4))}
    assert found == pytest.approx(wanted, abs=1e-8 if method == "exact" else 0.002)


PERCENTILE = yaml.safe_load("""
sheet: {hp: 50, fighting: 50, dodge: 40, damage: 1d6}
health: hp
choices: {fight_back: me.fighting > me.dodge}
moves:
  level(skill): |
    let roll = d100
    return (roll <= skill) + (roll <= skill / 2) + (roll <= skill / 5)
  defend(foe, theirs): |
    if not choose(fight_back): return level(me.dodge) >= theirs
    let mine = level(me.fighting)
    if mine > theirs: foe.hp -= me.damage
    return mine > theirs or theirs = 0
actions:
  strike:
    target: enemy
    do: |
      if not target.defend(me, level(me.fighting)): target.hp -= me.damage
""")


@pytest.mark.parametrize(
    ("defender", "fights_back"),
    [({}, True), ({"dodge": 65}, False), ({"tactics": {"fight_back": False}}, False)],
)
def test_opposed_percentile_rolls_with_a_defenders_choice(defender, fights_back):
    def level(skill):
        return d(100).map(
            lambda roll: 3 if roll <= skill // 5 else 2 if roll <= skill // 2 else int(roll <= skill)
        )

    attacker, other = level(72), level(50 if fights_back else defender.get("dodge", 40))
    hit = icepool.map(lambda a, b: a > 0 and (a >= b if fights_back else a > b), attacker, other)
    hurt = (other > attacker).probability(True) if fights_back else 0
    passive = defender | {"rules": {"actions": {"strike": None}}}
    found = duel(PERCENTILE, {"fighting": 72}, passive, fight={"max_rounds": 1})
    assert found["b.damage_taken"] == pytest.approx(3.5 * float(hit.probability(True)))
    assert found["a.damage_taken"] == pytest.approx(3.5 * float(hurt))


def swing(roll, bonus, ac, dice, flat, critical_from=20):
    return roll.map(
        lambda face: (
            2 @ dice + flat
            if face >= critical_from
            else dice + flat
            if face > 1 and face + bonus >= ac
            else 0
        )
    )


STURDY = {"hp": 500}


@pytest.mark.parametrize(
    ("attacker", "target", "expected"),
    [
        ("goblin", "fighter", swing(d(20), 4, 18, d(6), 2)),
        ("fighter", "goblin", swing(d(20), 5, 15, d(8), 5, 19)),
        ("ogre", "specter", swing(d(20), 6, 12, 2 @ d(8), 4) // 2),
        ("cleric", "skeleton", 2 * swing(d(20), 4, 13, d(6), 2)),
        ("specter", "specter", icepool.Die([0])),
    ],
)
def test_fifth_edition_attacks(attacker, target, expected):
    attack = {"attacker": attacker, "target": {"from": target} | STURDY, "action": "attack"}
    same_odds(distribution("damage", ruleset="fifth_edition", attack=attack), expected)


@pytest.mark.parametrize(
    ("attacker", "state", "roll", "critical_from"),
    [
        ("goblin", "me.prone = 1", d(20).highest(2), 20),
        ("drow", "me.prone = 1", d(20).lowest(2), 20),
        ("goblin", "me.paralyzed = 10", d(20).highest(2), 11),
    ],
)
def test_fifth_edition_conditions(attacker, state, roll, critical_from):
    target = STURDY | {"ac": 15, "rules": {"triggers": {"fight_start": state}}}
    found = distribution("damage", ruleset="fifth_edition", attack={"attacker": attacker, "target": target})
    same_odds(found, swing(roll, 4, 15, d(6), 2, critical_from))


def test_fifth_edition_saves_for_half():
    attack = {"attacker": "wizard", "target": {"from": "goblin"} | STURDY, "action": "burning_hands"}
    expected = icepool.map(lambda flames, saves: flames // 2 if saves else flames, 3 @ d(6), d(20) + 2 >= 13)
    same_odds(distribution("damage", ruleset="fifth_edition", attack=attack), expected)


def test_fifth_edition_death_saves():
    @cache
    def dies(made, failed):
        if failed >= 3 or made == 3:
            return Fraction(failed >= 3)
        return (dies(made, failed + 2) + 8 * dies(made, failed + 1) + 10 * dies(made + 1, failed)) / 20

    idle = {"attacks": 0}
    dying = idle | {"death_saves": True, "rules": {"triggers": {"fight_start": "me.hp = 0"}}}
    fight = {"sides": {"a": {"hero": dying, "friend": idle}, "b": {"foe": idle}}, "max_rounds": 6}
    found = values(ruleset="fifth_edition", rules={"initiative": 0}, fight=fight, method="exact")
    assert found["hero.dead"] == found["a.any_dead"] == pytest.approx(float(dies(0, 0)))


@pytest.mark.parametrize("pushes", [False, True])
def test_last_ditch_pushes_the_misses(pushes):
    attack = {"attacker": {"dice": 3, "tactics": {"push": pushes}}, "target": {"grit": 50, "guard": 1}}
    die = (d(6) >= 5).map(lambda hit: 1 if hit else 1 * (d(6) >= 5) if pushes else 0)
    same_odds(distribution("damage", ruleset="last_ditch", attack=attack), (3 @ die - 1).clip(0, None))
