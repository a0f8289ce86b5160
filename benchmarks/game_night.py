"""What the metrics of who did what cost, and what `find` saves against playing every encounter in full."""

import time
from functools import partial

import tenagain
from release import FIGHTS
from timing import agree, best_times, show_ratio

TRIALS = 20_000
"""A game master needs no more. With the default, `find` would save more."""
FOES = {"troopers": "stormtrooper", "thugs": "smuggler", "rookies": {"pool": 3, "health": 3}}
LEVERS = {"troopers.count": "1..5", "thugs.count": "0..3", "rookies.count": "0..4", "distance": "5..24"}
PARTY = {"vex": "bounty_hunter", "mira": "smuggler", "doc": "rebel_soldier", "kira": "padawan"}
NIGHT = {"ruleset": "starwars", "fight": {"play": "plain", "sides": {"party": PARTY, "foes": FOES}}}
CLAIMS = [
    {"metric": "party.win", "about": "85%", "within": "5%"},
    {"metric": "rounds", "about": 4, "within": 1},
]


def main_metric(scenario: dict, trials: int) -> float:
    return tenagain.run(scenario, trials=trials, workers=1).table["value"][0]


def who_did_what() -> None:
    """Naming one of the metrics works out all of them, for everybody."""
    for name, (scenario, trials) in FIGHTS.items():
        anyone = next(iter(next(iter(scenario["fight"]["sides"].values()))))
        named = scenario | {"show": f"{anyone}.turns"}
        works = {"none": partial(main_metric, scenario, trials), "all": partial(main_metric, named, trials)}
        agree("With the metrics", works["none"](), works["all"](), within=0)
        times = best_times(works, rounds=10)
        show_ratio(f"{name}: with who did what, against without", times["all"] / times["none"])


def finding() -> None:
    """Each is timed once, as the sweep takes minutes."""
    started = time.perf_counter()
    found = tenagain.run(NIGHT | {"claims": CLAIMS}, trials=TRIALS).study("find", levers=LEVERS)
    halfway = time.perf_counter()
    every = tenagain.run(NIGHT | {"sweep": LEVERS}, trials=TRIALS).wide()
    ratio = (halfway - started) / (time.perf_counter() - halfway)
    surely = every[every["party.win"].between(0.81, 0.89) & every["rounds"].between(3.1, 4.9)]
    agree("The sweep's sure fits", len(surely.merge(found.table, on=[*LEVERS])), len(surely), within=0)
    print(f"{len(found.table)} of {len(every):,} encounters fit: {halfway - started:.1f} s")
    show_ratio("its time, against a sweep of them all", ratio)


def main() -> None:
    who_did_what()
    finding()
