"""The tables of critical wounds and fumbles, read from their YAML into one record."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypedDict, cast

from pydantic import PlainValidator, create_model

from tenagain.common.errors import InputError
from tenagain.common.names import unknown
from tenagain.common.values import Choice
from tenagain.dice.notation import Handful, read_notation
from tenagain.engine.records import Capacity, Record, blank, fields_of, named
from tenagain.files.forms import Form
from tenagain.files.tree import Map
from tenagain.files.values import Flag, Whole, between, is_none
from tenagain.files.yaml import parse_yaml
from tenagain.rulesets.witcher.distributions import TableCache

SEVERITY_NAMES = ("simple", "complex", "difficult", "deadly")
SEVERITIES, CRITICAL_ROWS = len(SEVERITY_NAMES), 6
WORST_FUMBLE = 10
_DICE_OF_A_MISHAP = ("reliability", "head_damage")


class Location(Choice):
    HEAD, TORSO, ARM, LEG = range(4)


class Fumbled(Choice):
    """The columns of the fumble table. Dodging and repositioning count as unarmed."""

    ARMED_ATTACK, RANGED_ATTACK, ARMED_DEFENCE, UNARMED = range(4)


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


class Column(TypedDict):
    mishaps: Annotated[list[Mishap], Capacity(WORST_FUMBLE + 1)]
    """The mishaps are listed by the amount that was subtracted."""


class Book(TypedDict):
    mildest_fumble: int
    """The least amount that has an effect."""
    rows: Annotated[list[CriticalRow], Capacity(CRITICAL_ROWS)]
    fumbles: Annotated[list[Column], Capacity(len(Fumbled))]


@cache
def _table(name: str) -> Any:
    path = Path(__file__).parent / "tables" / f"{name}.yaml"
    return parse_yaml(path.read_text("utf-8"), str(path))


def _key_of(wound: Map) -> str:
    return str(wound["name"]).replace(" ", "_")


def _read_dice(value: Any) -> Handful:
    if is_none(value) or value == 0:
        return ()
    if (notation := read_notation(value)).flat:
        raise InputError("give dice alone, such as 2d6, or none.")
    return notation.dice


def _form(name: str, kinds: dict[str, Any]) -> Any:
    fields: dict[str, Any] = {key: (kind | None, None) for key, kind in kinds.items()}
    return create_model(name, __base__=Form, **fields)


_MODIFIERS = (
    "ref",
    "dex",
    "intelligence",
    "will",
    "body",
    "spd",
    "stun",
    "awareness",
    "actions",
    "mobility",
    "arm",
)
_Effects = _form(
    "Effects",
    {key: Annotated[Whole, between(-100 if key in _MODIFIERS else 0, 100)] for key in fields_of(Wound)},
)
_Dice = Annotated[Handful, PlainValidator(_read_dice)]
_Cell = _form("Mishap", {key: _Dice if key in _DICE_OF_A_MISHAP else Flag for key in fields_of(Mishap)})
_Amounts = _form("Amounts", {str(amount): _Cell for amount in range(1, WORST_FUMBLE + 1)})
WoundTable = _form(
    "WoundTable",
    {_key_of(row[severity]): _Effects for row in _table("criticals")["rows"] for severity in SEVERITY_NAMES},
)
FumbleTable = _form("FumbleTable", {column.word: _Amounts for column in Fumbled})


def _changes(table: Any, *keys: str) -> dict[str, Any]:
    """What a house rule gives for one cell."""
    for key in keys:
        table = getattr(table, key, None)
    return {key: value for key, value in table or () if value is not None}


def _filled(kind: type[Record], name: str, written: Map, changes: dict[str, Any]) -> Record:
    """A misspelt effect would otherwise be no effect."""
    record = blank(kind)
    for key in written.without("name", *record):
        raise InputError(unknown("key", key, record), written.places[key])
    return named(written.get("name", name), cast(Record, {**record, **written.without("name"), **changes}))


def _mishap(column: Fumbled, amount: int, table: Any, table_cache: TableCache) -> Mishap:
    written, changes = (
        _table("fumbles")[column.word].get(str(amount), Map()),
        _changes(table, column.word, str(amount)),
    )
    for key in _DICE_OF_A_MISHAP:
        changes[key] = table_cache.table(changes[key] if key in changes else _read_dice(written.get(key)))
    return _filled(Mishap, "mishap", written, changes)


def the_book(wounds: Any, fumbles: Any, table_cache: TableCache) -> Book:
    """Returns the book with the cells of any WoundTable and FumbleTable laid over it."""
    return _book(wounds, fumbles, table_cache) if wounds or fumbles else _plain_book()


@cache
def _plain_book() -> Book:
    return _book(None, None, TableCache())


def _book(wounds: Any, fumbles: Any, table_cache: TableCache) -> Book:
    rows = [
        CriticalRow(
            location=Location.read(row["location"]),
            wounds=[
                _filled(Wound, one, row[one], _changes(wounds, _key_of(row[one]))) for one in SEVERITY_NAMES
            ],
        )
        for row in _table("criticals")["rows"]
    ]
    amounts = range(WORST_FUMBLE + 1)
    columns = [
        Column(mishaps=[_mishap(column, n, fumbles, table_cache) for n in amounts]) for column in Fumbled
    ]
    felt = (n for n in amounts if any(column["mishaps"][n] != column["mishaps"][0] for column in columns))
    return Book(mildest_fumble=next(felt, WORST_FUMBLE), rows=rows, fumbles=columns)
