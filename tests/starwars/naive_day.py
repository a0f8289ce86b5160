"""A day of naive fights."""

from types import SimpleNamespace

from same_dice import events_of
from starwars.naive_fight import Fight
from starwars.naive_sheets import PLAIN_RULINGS, read_line


def day_player_of(day, rulings):
    """A function that plays one day with the dice that it is given, and returns its metrics."""
    return lambda dice: play_day(day, SimpleNamespace(**{**PLAIN_RULINGS, **rulings}), dice)


def next_fight(day, keys, party, rulings, dice):
    """`party` is as the last fight left it, and is empty in the morning."""
    written = {**keys, "sides": {"party": day["party"], "enemies": keys["enemies"]}}
    sheets = [sheet for side in written["sides"] for sheet in read_line(written, side, rulings)]
    fight = Fight(written, sheets, rulings, dice)
    for fighter, earlier in zip(fight.fighters, party, strict=False):
        fighter.go_on_from(earlier)
    for fighter in fight.fighters:
        if fighter.host and fighter.host.out:
            fighter.host = None
        if fighter.side == "party" and not fighter.out:
            fighter.rest(**keys.get("rest", {}))
    return fight


def play_day(day, rulings, dice):
    won, played, party = [], {}, []
    for name, keys in day["fights"].items():
        fight = next_fight(day, keys, party, rulings, dice)
        last = fight.play()
        played[name] = {*fight.goals_met}, any(one.fled for one in fight.fighters)
        if not last["party.win"]:
            break
        won.append(name)
        party = [fighter for fighter in fight.fighters if fighter.side == "party"]
    return {
        **{"party.win": last["party.win"], "fights_won": len(won), "timeout": last["timeout"]},
        **{f"{name}.win": name in won for name in day["fights"]},
        **events_of(day, played),
        **fight.losses("party"),
    }
