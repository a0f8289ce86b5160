"""What a day costs, against the same fights played apart.

A day that ends early, or whose party is worn down, would do other work than its fights do apart. So here
the party cannot fall, nothing wears out, and each rest gives everything back.
"""

from functools import partial

import tenagain
from timing import agree, best_times, show_ratio

FIGHTS_PLAYED = 300_000
GAMES = {
    "Two heroes against three troopers": (
        {"ruleset": "starwars"},
        {"kira": {"from": "padawan", "health": 200}, "dex": {"from": "smuggler", "health": 200}},
        {"troopers": {"from": "stormtrooper", "count": 3}},
        {"heal": 200},
    ),
    "The witcher against two bandits": (
        {
            "ruleset": "witcher",
            "rulings": dict.fromkeys(("ablation", "critical_wounds", "fumble_effects"), False),
        },
        {"geralt": {"from": "witcher", "hp": 2000, "sta": 200}},
        {"bandits": {"from": "bandit", "count": 2}},
        {"heal": 2000, "sta": 200},
    ),
}


def damage_taken(scenario: dict, trials: int) -> float:
    return tenagain.run(scenario, trials=trials, workers=1).wide()["party.damage_taken"][0]


def main() -> None:
    for name, (game, party, enemies, rest) in GAMES.items():
        # One run plays all the fights apart, so that they pay for only one set-up.
        fight = game | {"fight": {"sides": {"party": party, "enemies": enemies}}}
        works = {"apart": partial(damage_taken, fight, FIGHTS_PLAYED)}
        each = works["apart"]()
        for count in (3, 50):
            fights = {"first": {"enemies": enemies}}
            fights |= {f"fight {n}": {"enemies": enemies, "rest": rest} for n in range(2, count + 1)}
            day = game | {"day": {"party": party, "fights": fights}}
            works[count] = partial(damage_taken, day, FIGHTS_PLAYED // count)
            agree("Playing them apart", works[count]() / count, each, within=0.02 * each)
        times = best_times(works, rounds=5)
        print(f"{name}: {1e9 * times['apart'] / FIGHTS_PLAYED:.0f} ns a fight")
        for count in (3, 50):
            show_ratio(f"a day of {count}, against as many fights apart", times[count] / times["apart"])
