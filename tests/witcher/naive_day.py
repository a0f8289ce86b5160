"""A day of naive fights. The party is the same fighters throughout."""

from same_dice import events_of
from witcher.naive_fight import RULINGS, Fight, muster


def rest(who, heal=0, sta=0):
    who.hp = min(who.full_hp, who.hp + heal)
    who.sta = min(who.most_sta(), who.sta + sta)


def play_day(day, rulings, dice):
    """The metrics of one trial, for a scenario's `day` block."""
    rulings = {**RULINGS, **rulings}
    party, won, played = muster("party", day["party"], rulings), [], {}
    for name, keys in day["fights"].items():
        for who in party:
            who.start_a_fight()
            if not who.down:
                rest(who, **keys.get("rest", {}))
        battle = Fight(
            party + muster("enemies", keys["enemies"], rulings), rulings, dice, keys.get("distance", 0)
        )
        battle.play(keys)
        played[name] = {*battle.goals_met}, any(one.fled for one in battle.fighters)
        if battle.winner() != "party":
            break
        won.append(name)
    return {
        **{"party.win": won == [*day["fights"]], "fights_won": len(won), "timeout": not battle.over()},
        **{f"{name}.win": name in won for name in day["fights"]},
        **events_of(day, played),
        **battle.losses("party", day["party"]),
    }
