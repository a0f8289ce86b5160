"""The tables of locations, criticals and fumbles, read from their YAML into one record."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypedDict, cast

from tenagain.dice.notation import read_notation
from tenagain.engine.records import Capacity, Record, blank, named
from tenagain.files.errors import InputError
from tenagain.files.names import unknown
from tenagain.files.tree import Map
from tenagain.files.values import Choice
from tenagain.files.yaml import parse_yaml
from tenagain.rulesets.witcher.distributions import NO_DICE, Handfuls

SEVERITIES, CRITICAL_ROWS = 4, 6
MILDEST_FUMBLE, WORST_FUMBLE = 6, 10
FUMBLE_ROWS = WORST_FUMBLE - MILDEST_FUMBLE + 1


class Location(Choice):
    HEAD, TORSO, ARM, LEG = range(4)


class Fumbled(Choice):
    """The columns of the fumble table. Dodging and repositioning count as unarmed."""

    ARMED_ATTACK, RANGED_ATTACK, ARMED_DEFENCE, UNARMED = range(4)


class Spot(TypedDict):
    human_from: int
    monster_from: int
    aim: int
    times: int
    halved: bool


class Severity(TypedDict):
    margin: int
    bonus: int


class Wound(TypedDict):
    """Each field adds up over a fighter's wounds."""

    ref: int
    dex: int
    intelligence: int
    will: int
    body: int
    spd: int
    stun: int
    awareness: int
    actions: int
    mobility: int
    arm: int
    arm_useless: int
    quarter_mobility: int
    quarter_body: int
    quarter_spd: int
    quarter_stamina: int
    quarter_recovery: int
    head_multiplier: int
    bleed: int
    poison: int
    suffocation: int
    damage_a_round: int
    save_every: int
    save_every_d6: int
    death_save: int
    death: int


class CriticalRow(TypedDict):
    first: int
    location: Location
    wounds: Annotated[list[Wound], Capacity(SEVERITIES)]


class Mishap(TypedDict):
    staggered: bool
    prone: bool
    stun_save: bool
    weapon_lost: bool
    hits_self: bool
    hits_ally: bool
    reliability: int
    head_damage: int
    """These two are tables."""
    lethal: bool


class Book(TypedDict):
    greater_from: int
    spots: Annotated[list[Spot], Capacity(len(Location))]
    severities: Annotated[list[Severity], Capacity(SEVERITIES)]
    rows: Annotated[list[CriticalRow], Capacity(CRITICAL_ROWS)]
    mishaps: Annotated[list[Mishap], Capacity(len(Fumbled) * FUMBLE_ROWS)]


def _table(name: str) -> Any:
    path = Path(__file__).parent / "tables" / f"{name}.yaml"
    return parse_yaml(path.read_text("utf-8"), str(path))


def _filled(kind: type[Record], name: str, written: Map) -> Record:
    """A misspelt effect would otherwise be no effect."""
    record = blank(kind)
    for key in written.without("name", *record):
        raise InputError(unknown("key", key, record), written.places[key])
    return named(written.get("name", name), cast(Record, {**record, **written.without("name")}))


def _mishap(written: Map) -> Mishap:
    mishap = _filled(Mishap, "mishap", written)
    tables = (
        Handfuls().table(read_notation(written[key]).dice) if key in written else NO_DICE
        for key in ("reliability", "head_damage")
    )
    mishap["reliability"], mishap["head_damage"] = tables
    return mishap


@cache
def the_book() -> Book:
    locations, criticals, fumbles = map(_table, ("locations", "criticals", "fumbles"))
    rows = [
        CriticalRow(
            first=row["from"],
            location=Location.read(row["location"]),
            wounds=[_filled(Wound, severity, row[severity]) for severity in criticals["severities"]],
        )
        for row in criticals["rows"]
    ]
    return Book(
        greater_from=criticals["greater_from"],
        spots=[_filled(Spot, location.word, locations[location.word]) for location in Location],
        severities=[_filled(Severity, name, written) for name, written in criticals["severities"].items()],
        rows=rows,
        mishaps=[
            _mishap(fumbles[column.word].get(str(amount), Map()))
            for column in Fumbled
            for amount in range(MILDEST_FUMBLE, WORST_FUMBLE + 1)
        ],
    )
