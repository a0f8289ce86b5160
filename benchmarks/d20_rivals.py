"""The fight of d20_party.yaml, written for that fight alone: in plain Python, and tuned for Numba."""

import random
from dataclasses import dataclass

import numpy as np
from numba import njit

HP = np.array([12, 10, 9, 8] + [7] * 6)
ARMOR = np.array([18, 16, 14, 12] + [15] * 6)
HEROES, FIGHTERS, CLERIC, WIZARD = 4, 10, 1, 3
U = np.uint64


@dataclass
class Fighter:
    is_hero: bool
    full: int
    hp: int
    armor: int
    heals: int
    blasts: int
    dazed: bool = False


def d(sides: int) -> int:
    return random.randint(1, sides)


def take_turn(me: Fighter, allies: list[Fighter], enemies: list[Fighter]) -> None:
    if me.heals and (hurt := [one for one in allies if one.hp * 2 <= one.full]):
        me.heals -= 1
        target = random.choice(hurt)
        target.hp = min(target.full, target.hp + d(8) + 3)
    elif me.blasts and len(enemies) >= 3:
        me.blasts -= 1
        harm = d(6) + d(6)
        for foe in enemies[:3]:
            foe.hp -= harm // 2 if d(20) + 1 >= 13 else harm
    else:
        attack, sides, bonus = (5, 8, 3) if me.is_hero else (4, 6, 2)
        target, roll = random.choice(enemies), d(20)
        if roll == 20:
            target.hp -= d(sides) + d(sides) + bonus
            target.dazed = True
        elif roll > 1 and roll + attack >= target.armor:
            target.hp -= d(sides) + bonus


def party_wins() -> bool:
    everyone = [
        Fighter(n < HEROES, hp, hp, armor, 2 * (n == CLERIC), n == WIZARD)
        for n, (hp, armor) in enumerate(zip(HP.tolist(), ARMOR.tolist(), strict=True))
    ]
    order = sorted(everyone, key=lambda _: -d(20))
    while True:
        for me in (one for one in order if one.hp > 0):
            enemies = [one for one in everyone if one.hp > 0 and one.is_hero != me.is_hero]
            if not enemies:
                return me.is_hero
            if me.dazed:
                me.dazed = False
            else:
                take_turn(me, [one for one in everyone if one.hp > 0 and one.is_hero == me.is_hero], enemies)


def plain_python(trials: int) -> float:
    random.seed(0)
    return sum(party_wins() for _ in range(trials)) / trials


@njit(inline="always")
def die(stream, sides):
    stream[0] += U(0x9E3779B97F4A7C15)
    word = (stream[0] ^ stream[0] >> U(30)) * U(0xBF58476D1CE4E5B9)
    word = (word ^ word >> U(27)) * U(0x94D049BB133111EB)
    return 1 + np.int64((word >> U(32)) * U(sides) >> U(32))


@njit(inline="always")
def wound(hp, lines, left, side, who, harm):
    hp[who] -= harm
    if hp[who] <= 0:
        left[side] -= 1
        for place in range(left[side]):
            lines[side, place] = lines[side, place + (lines[side, place] >= who)]


@njit
def tuned_numba(trials):
    stream, wins = np.ones(1, U), 0
    hp, dazed, order, scores, hurt = np.zeros((5, FIGHTERS), np.int64)
    lines, left = np.zeros((2, FIGHTERS), np.int64), np.zeros(2, np.int64)
    for _ in range(trials):
        for who in range(FIGHTERS):
            hp[who], dazed[who], scores[who] = HP[who], 0, die(stream, 20) * 16 - who
            lines[0, who], lines[1, who] = who, HEROES + who
        for who in range(FIGHTERS):
            above = 0
            for other in range(FIGHTERS):
                above += scores[other] > scores[who]
            order[above] = who
        left[0], left[1], heals, blasts, turn = HEROES, FIGHTERS - HEROES, 2, 1, 0
        while left[0] and left[1]:
            me, turn = order[turn], 0 if turn == FIGHTERS - 1 else turn + 1
            if hp[me] <= 0:
                continue
            if dazed[me]:
                dazed[me] = 0
                continue
            if me == CLERIC and heals:
                count = 0
                for place in range(left[0]):
                    hurt[count] = lines[0, place]
                    count += 2 * hp[lines[0, place]] <= HP[lines[0, place]]
                if count:
                    target, heals = hurt[die(stream, count) - 1], heals - 1
                    hp[target] = min(HP[target], hp[target] + die(stream, 8) + 3)
                    continue
            if me == WIZARD and blasts and left[1] >= 3:
                blasts, harm = 0, die(stream, 6) + die(stream, 6)
                for place in range(2, -1, -1):
                    wound(hp, lines, left, 1, lines[1, place], harm // 2 if die(stream, 20) >= 12 else harm)
                continue
            side = np.int64(me < HEROES)
            target, roll = lines[side, die(stream, left[side]) - 1], die(stream, 20)
            if roll == 20 or (roll > 1 and roll + 4 + side >= ARMOR[target]):
                harm = die(stream, 6 + 2 * side) + 2 + side
                if roll == 20:
                    harm, dazed[target] = harm + die(stream, 6 + 2 * side), 1
                wound(hp, lines, left, side, target, harm)
        wins += left[0] > 0
    return wins / trials
