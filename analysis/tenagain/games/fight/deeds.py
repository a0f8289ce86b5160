"""The metrics of who did what. They are tallies of the house, so that days and exact fights have them too."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from tenagain.common.names import name_key
from tenagain.common.prose import spaced
from tenagain.engine.house.ledger import Deed
from tenagain.engine.house.records import NONE
from tenagain.engine.setup import Kind, Metric, Setup
from tenagain.games.fight.roster import RosterEntry

NAMES = tuple(deed.name.lower() for deed in Deed)
_MEANS = {
    Deed.DAMAGE_DEALT: ("mean damage dealt by", 1),
    Deed.FELLED: ("mean number felled by", 1),
    Deed.HEALING: ("mean healing done by", 1),
    Deed.TURNS: ("mean number of turns of", 0),
    Deed.WASTED_TURNS: ("mean number of wasted turns of", -1),
}


def is_a_deed(metric: str) -> bool:
    return "." in metric and name_key(metric.rpartition(".")[2]) in map(name_key, NAMES)


def _metrics(entry: RosterEntry, column: int) -> Iterator[Metric]:
    for deed, (words, good) in _MEANS.items():
        name, words = f"{entry.name}.{NAMES[deed]}", f"{words} {spaced(entry.name)}"
        yield Metric(Kind.MEAN, words, name, column + deed, least=0, side=entry.side, good=good)
    yield entry.share("down_early", "down before a first turn", column + Deed.DOWN_EARLY, entry.sheet.count)


def with_deeds(setup: Setup, battles: Sequence[Any], entries: Sequence[RosterEntry]) -> Setup:
    """Gives these combatants a page each. A day's are its party, and it also counts its rounds."""
    own = battles[0]["rules"]["house"]["tally_count"]
    pages = {entry.column: own + len(Deed) * number for number, entry in enumerate(entries)}
    first, count = setup.columns - own, own + len(Deed) * len(entries)
    metrics = [metric for entry in entries for metric in _metrics(entry, first + pages[entry.column])]
    if setup.trial.day:
        metrics.append(Metric(Kind.MEAN, "mean number of rounds", "rounds", first + count, least=1, good=0))
    for battle in battles:
        house = battle["rules"]["house"]
        house["has_ledger"], house["rounds_tally"] = True, count if setup.trial.day else NONE
        house["pages"] = [pages.get(fighter["slot"]["column"], NONE) for fighter in battle["fighters"]]
        house["tally_count"] = count + bool(setup.trial.day)
        house["tallies"] = [0] * house["tally_count"]
    taken = {name_key(metric.name) for metric in setup.metrics}  # a script's own tally keeps its name
    new = (metric for metric in metrics if name_key(metric.name) not in taken)
    return replace(setup, metrics=(*setup.metrics, *new), columns=first + house["tally_count"])
