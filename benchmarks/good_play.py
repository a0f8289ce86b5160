"""What the searches cost: for both sides' best tactics, and for the best of a million builds."""

import re
from functools import partial
from itertools import product

import tenagain
from timing import agree, best_times

PLAIN_TRIALS, MOST_TRIALS, MOST_BUILDS = 1_000_000, 5_000_000, 10_000
BOTH_WELL = 0.180  # by trying every combination of habits, which provisos move a little
BANDITS = {"sides": {"hunter": {"witcher": "witcher"}, "gang": {"bandits": {"from": "bandit", "count": 4}}}}
JEDI = {"force_user": True, "weapon": "lightsaber"}
STATS = ("strength", "dexterity", "stamina", "wits", "composure", "weaponry", "resolve", "athletics", "brawl")


def against_bandits(play: str, trials: int) -> float:
    scenario = {"ruleset": "witcher", "fight": BANDITS | {"play": play}}
    return tenagain.run(scenario, trials=trials, workers=1).table["value"][0]


def tactics() -> None:
    """Best play is the search, and then enough trials for ±0.3 points."""
    works = {
        "best": partial(against_bandits, "best", 65_536),
        "plain": partial(against_bandits, "plain", PLAIN_TRIALS),
    }
    agree("Trying every combination", works["best"](), BOTH_WELL, within=0.03)
    times = best_times(works, rounds=3)
    cost = PLAIN_TRIALS * times["best"] / times["plain"]
    print(f"Best play for both sides, the witcher against four bandits: {times['best']:.1f} s")
    print(f"  as much as {cost:,.0f} plain trials; the limit is {MOST_TRIALS:,}")


def against_troopers(trials: int, **keys: object) -> tenagain.Result:
    sides = {"jedi": {"hero": JEDI}, "empire": {"troopers": {"from": "stormtrooper", "count": 4}}}
    return tenagain.run({"ruleset": "starwars", "fight": {"sides": sides}, **keys}, trials=trials)


def search(stats: tuple[str, ...], budget: int) -> tuple[tuple[int, ...], int, int]:
    """The build that it finds, how many it played, and of how many."""
    study = {"kind": "best_build", "of": "hero", "budget": budget, "stats": dict.fromkeys(stats, "1..5")}
    found = against_troopers(65_536, studies=[study]).studies[0]
    counts = re.search(r"tried ([\d,]+) of the ([\d,]+) builds", found.sentence)
    assert counts, "a space that is small enough to try in full would not test the search"
    played, every = (int(count.replace(",", "")) for count in counts.groups())
    return tuple(found.table.loc[0, [*stats]].tolist()), played, every


def chances(stats: tuple[str, ...], builds: list[tuple[int, ...]], trials: int) -> dict[tuple, float]:
    heroes = {str(build): JEDI | dict(zip(stats, build, strict=True)) for build in builds}
    table = against_troopers(trials, sweep={"hero": heroes}).wide()
    return dict(zip(builds, table["jedi.win"], strict=True))


def builds() -> None:
    _, played, every = search(STATS, 18)
    print(f"The best of {every:,} builds: {played:,} are played; the limit is {MOST_BUILDS:,}")
    stats, budget = STATS[:6], 9
    found, played, every = search(stats, budget)
    space = [one for one in product(range(1, 6), repeat=len(stats)) if sum(one) - len(stats) <= budget]
    rough = chances(stats, space, 1024)
    close = chances(stats, [*{found, *sorted(rough, key=rough.get)[-40:]}], 100_000)
    agree("The best of every build", close[found], max(close.values()), within=0.004)
    print(f"The best of {every:,} builds: {played:,} are played, and the one found wins {close[found]:.1%}")
    print(f"  the best of all {len(space):,}, by a sweep, wins {max(close.values()):.1%}")


def main() -> None:
    tactics()
    builds()
