"""How good `play: best` is: against perfect play, against a longer search, and against the release's cost."""

from functools import partial

import tenagain
from release import ROOT, package_at, play, player
from tenagain.runner.arena import pure
from tenagain.runner.executors import open_runner
from tenagain.runner.good_play import STEPS_ALONE, best_reply
from tenagain.runner.replies import Reply
from timing import best_times, show_ratio

FIXED_MENU = "63e5693"
"""This release searched a fixed menu, and had no game files."""
LONGER, OTHER_SEED, TRIALS = 4, 77, 200_000


def fight(ruleset: str, ours: dict, theirs: dict, **keys: object) -> dict:
    return {"ruleset": ruleset, "fight": {"sides": {"ours": ours, "theirs": theirs}, **keys}}


def several(character: str, count: int, **keys: object) -> dict:
    return {"from": character, "count": count, **keys}


MEDIC = {
    "from": "smuggler",
    "numbers": {"kits": 2},
    "rules": {"actions": {"patch_up": {"needs": "me.kits > 0", "do": "me.kits -= 1\nheal(me, 5)"}}},
}
SWORD = {"from": "rebel_soldier", "weapon": "special_vibro_weapon"}
KEEN = {"tactics": {"willpower": "attack"}}
PARTY = {name: name for name in ("fighter", "cleric", "rogue", "wizard")}
FIGHTS = {
    "A smuggler, a stormtrooper": fight(
        "starwars", {"hero": "smuggler"}, {"foe": several("stormtrooper", 1, **KEEN)}
    ),
    "A padawan, a bounty hunter": fight(
        "starwars", {"hero": "padawan"}, {"foe": several("bounty_hunter", 1, **KEEN)}
    ),
    "Two soldiers with swords": fight("starwars", {"hero": SWORD}, {"foe": SWORD}),
    "Two padawans in a Duel": fight("starwars", {"hero": "padawan"}, {"foe": "padawan"}, duel=True),
    "A bounty hunter, two smugglers": fight(
        "starwars", {"hero": "bounty_hunter"}, {"foes": several("smuggler", 2)}
    ),
    "A medic with an own action, a stormtrooper": fight("starwars", {"hero": MEDIC}, {"foe": "stormtrooper"}),
    "A knight, four stormtroopers": fight(
        "starwars", {"hero": "jedi_knight"}, {"foes": several("stormtrooper", 4)}
    ),
    "Three heroes, four stormtroopers at 20 m": fight(
        "starwars",
        {"kira": "padawan", "dex": "smuggler", "rook": "rebel_soldier"},
        {"foes": several("stormtrooper", 4)},
        distance=20,
    ),
    "The witcher, four bandits": fight("witcher", {"hero": "witcher"}, {"foes": several("bandit", 4)}),
    "The witcher, a werewolf": fight("witcher", {"hero": "witcher"}, {"foe": "werewolf"}),
    "Two bandits": fight("witcher", {"hero": "bandit"}, {"foe": "bandit"}),
    "Pig to 100": fight("pig", {"hero": "player"}, {"foe": "player"}),
    "Last Ditch: a drifter, a raider": fight("last_ditch", {"hero": "drifter"}, {"foe": "raider"}),
    "Last Ditch: two drifters": fight("last_ditch", {"hero": "drifter"}, {"foe": "drifter"}),
    "Last Ditch: a veteran, three raiders": fight(
        "last_ditch", {"hero": "veteran"}, {"foes": several("raider", 3)}
    ),
    "Fifth edition: a fighter, two orcs": fight(
        "fifth_edition", {"hero": "fighter"}, {"foes": several("orc", 2)}
    ),
    "Fifth edition: four heroes, six orcs": fight("fifth_edition", PARTY, {"foes": several("orc", 6)}),
}


def played(scenario: dict, style: object) -> dict:
    return scenario | {"fight": scenario["fight"] | {"play": style}}


def score(scenario: dict) -> float:
    """The first side's win chance, with a draw as half."""
    row = tenagain.run(scenario, trials=TRIALS).wide().iloc[0]
    return row["ours.win"] + row["draw"] / 2


def behind_perfect(scenario: dict) -> str:
    try:
        perfect = score(played(scenario, {"ours": "perfect"}))
    except tenagain.InputError:
        return "too large"
    best = score(played(scenario, {"ours": "best"}))
    return f"{100 * (perfect - best):4.1f} of {perfect:.1%}"


def longer_gains(scenario: dict) -> str:
    """Each side searches on other dice with more trials, from the plain tactics and from those found."""
    setup = tenagain.load(played(scenario, "best"))._checked.question.parts[0].points[0]
    with open_runner(None, None) as runner:
        found, arena = runner.good_play(setup, 0), runner.arena(setup, OTHER_SEED, effort=LONGER)
        judge, gains = runner.arena(setup, OTHER_SEED + 1), []
        for side, (ours, theirs) in enumerate((found.mixes, found.mixes[::-1])):
            starts = dict.fromkeys((setup.menu.plain[0][0], ours[0][0]))
            replies = [pure(best_reply(Reply(arena, side, theirs), start, STEPS_ALONE)) for start in starts]
            before, *after = judge.scores(side, [ours, *replies], [theirs] * (1 + len(replies)), TRIALS)
            gains.append(max(0, *(one.value - before.value for one in after)))
    return " and ".join(f"{100 * gain:.1f}" for gain in gains) + (
        "" if found.is_settled else ", and it says so"
    )


def quality() -> None:
    print(f"{'In points of win chance':<44}{'behind perfect':>16}   a longer search gains each side")
    for name, scenario in FIGHTS.items():
        print(f"{name:<44}{behind_perfect(scenario):>16}   {longer_gains(scenario)}", flush=True)


def cost() -> None:
    """The release can play only the built-in games, without scripts."""
    totals = {"now": 0.0, "then": 0.0}
    with package_at(FIXED_MENU) as release, player(ROOT / "analysis") as now, player(release) as then:
        for name, scenario in FIGHTS.items():
            if scenario["ruleset"] not in ("starwars", "witcher") or "own action" in name:
                continue
            for who, style in (("one side", {"ours": "best"}), ("both sides", "best")):
                works = {
                    "now": partial(play, now, played(scenario, style), 1000),
                    "then": partial(play, then, played(scenario, style), 1000),
                }
                times = best_times(works, rounds=2)
                totals = {key: totals[key] + times[key] for key in totals}
                show_ratio(f"{name}, {who}: {times['now']:.1f} s", times["now"] / times["then"])
    show_ratio("All these searches, against those of the fixed menu", totals["now"] / totals["then"])


def main() -> None:
    quality()
    cost()
