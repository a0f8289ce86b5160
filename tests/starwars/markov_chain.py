"""Two shooters who take turns, as a Markov chain that shares no code with the package."""

from functools import cache

import numpy as np

from starwars.reference_fights import armed


@cache
def chances(pool, again, most):
    """Of 0 to `most` - 1 successes."""
    explodes, hits = ((11 - again) / 10, 0.3) if pool > 0 else (0.1, 0.1)
    die = [1 - hits]
    die += [explodes ** (k - 1) * (hits - explodes * hits) for k in range(1, most)]
    total = [1.0]
    for _ in range(max(pool, 1)):
        total = np.convolve(total, die)[:most]
    return total


def chain(first, second):
    """The chance that the first to act wins, and the mean of rounds. Each is (net dice, again, Health)."""

    def damage(attacker, boxes, enemy_boxes):
        return chances(attacker[0] - max(0, 3 - boxes), attacker[1], enemy_boxes)

    @cache
    def from_round_start(mine, theirs):
        dealt = damage(first, mine, theirs)
        wins, rounds, unchanged = 1 - sum(dealt), 1, 0
        for given, chance in enumerate(dealt):
            for taken, reply in enumerate(damage(second, theirs - given, mine)):
                if given == taken == 0:
                    unchanged = chance * reply
                    continue
                later_wins, later_rounds = from_round_start(mine - taken, theirs - given)
                wins += chance * reply * later_wins
                rounds += chance * reply * later_rounds
        return wins / (1 - unchanged), rounds / (1 - unchanged)

    return from_round_start(first[2], second[2])


def shooter(dice, again, health, initiative):
    return armed({"skill": "firearms", "again": again}, dice, health=health, initiative=initiative)
