"""What a day costs, against the same fights played apart.

A day that ends early, or whose party is worn down, would do other work than its fights do apart. So here
the party cannot fall, nothing wears out, and each rest gives everything back.
"""

from functools import partial

import tenagain
from timing import agree, best_times, show_ratio

FIGHTS_PLAYED = 600_000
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


def apart(fight: dict, count: int, trials: int) -> float:
    return sum(damage_taken(fight | {"run": {"seed": seed}}, trials) for seed in range(count))


def main() -> None:
    for name, (game, party, enemies, rest) in GAMES.items():
        fight = game | {"fight": {"sides": {"party": party, "enemies": enemies}}}
        print(f"{name}, {FIGHTS_PLAYED:,} fights in all")
        for count in (3, 50):
            fights = {"first": {"enemies": enemies}}
            fights |= {f"fight {n}": {"enemies": enemies, "rest": rest} for n in range(2, count + 1)}
            day, trials = game | {"day": {"party": party, "fights": fights}}, FIGHTS_PLAYED // count
            works = {
                "day": partial(damage_taken, day, trials),
                "apart": partial(apart, fight, count, trials),
                "one": partial(damage_taken, fight, FIGHTS_PLAYED),
            }
            expected = works["day"]()
            agree("Playing them apart", expected, works["apart"](), within=0.02 * expected)
            times = best_times(works, rounds=4)
            show_ratio(
                f"a day of {count}, against a run for each of its fights", times["day"] / times["apart"]
            )
            show_ratio("  against one run that sets up only one fight", times["day"] / times["one"])
