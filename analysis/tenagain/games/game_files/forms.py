"""The forms of one game file's characters, gear and experiments, made from its sheet."""

import copyreg
from collections.abc import Collection, Iterator
from typing import Any

from pydantic import Field, create_model

from tenagain.common.names import name_key, spelling
from tenagain.common.prose import spaced
from tenagain.files.forms import Form
from tenagain.files.values import Flag
from tenagain.games.fight.day_block import encounter_form
from tenagain.games.game_files.experiments import Attack, Combatant, Day, Fight, GameTactics
from tenagain.games.game_files.sheet import GearForm, SheetForm, Stat, StatKind, section_of, stat_fields
from tenagain.games.ruleset import Currency


class _Made(type(Form)):  # type: ignore[misc]
    """This is the type of these forms. No module holds them, so each is pickled as part of its game."""


class _MadeForm(Form, metaclass=_Made):
    pass


def _form_of(game: Any, name: str) -> Any:
    return game.forms[name]


copyreg.pickle(_Made, lambda form: (_form_of, (form.game, form.__name__)))


def _by_name(kind: Any) -> Any:
    return dict[str, kind]


def forms_of(
    game: Any, stats: tuple[Stat, ...], numbers: Collection[str], house_rules: Any
) -> dict[str, Any]:
    """Returns them by name. `numbers` has the keys of the game's own."""
    forms: dict[str, Any] = {}

    def make(name: str, bases: tuple[Any, ...], fields: dict[str, Any], **settings: Any) -> Any:
        form = forms[name] = create_model(name, __base__=(*bases, _MadeForm), **fields)
        for key, value in {**settings, "game": game}.items():
            setattr(form, key, value)
        return form

    rules = {"rules": (make("HouseRules", (house_rules,), {}) | None, None)}
    pieces, gear = [stat for stat in stats if stat.kind is StatKind.GEAR], dict[str, Any]()
    for number, (key, _, own, _, kind) in enumerate(pieces):
        if kind != key:
            gear[key] = gear[kind]
            continue
        fields = rules | stat_fields(own, numbers, {})
        gear[key] = make(
            f"Gear{number}", (GearForm,), fields, stats=own, section=section_of(key), called=spaced(key)
        )
    fields = (
        rules
        | stat_fields(stats, numbers, gear)
        | {"tactics": (GameTactics, Field(None, validate_default=True))}
    )
    character = make("Character", (SheetForm,), fields, stats=stats, section="characters", called="character")
    sheets = {"attacker": (character, ...), "target": (character, Field(None, validate_default=True))}
    make("Attack", (Attack,), rules | sheets, **_currencies(pieces, "attacker."))
    combatant = make("Combatant", (Combatant, character), {})
    fight = make(
        "Fight", (Fight,), rules | {"sides": (_by_name(_by_name(combatant)), ...)}, **_currencies(pieces)
    )
    encounter = make("Encounter", (encounter_form(fight, combatant, bool),), {"rest": (Flag, True)})
    fields = rules | {"party": (_by_name(combatant), ...), "fights": (_by_name(encounter), ...)}
    make("Day", (Day,), fields, fight=fight, **_currencies(pieces))
    return forms


def _currencies(pieces: list[Stat], owner: str = "") -> dict[str, Currency]:
    """Only the first two pieces of gear that have a currency can be priced."""
    found = (
        currency
        for piece in pieces
        if piece.key == piece.kind_of_gear
        for currency in _currency(piece, owner and owner + piece.key)
    )
    return dict(zip(("currency", "armor_currency"), found, strict=False))


def _currency(piece: Stat, path: str) -> Iterator[Currency]:
    """Gear is priced in its `bonus`, or else in its first plain number, beside its own dice and words."""
    plain = [stat.key for stat in piece.default if type(stat.default) is int and name_key(stat.key) != "cost"]
    kept = [stat for stat in piece.default if not isinstance(stat.default, int)]
    dice = next((stat.key for stat in kept if stat.kind is StatKind.NUMBER), "")
    if plain:
        key = bonus if (bonus := spelling("bonus", plain)) in plain else plain[0]
        yield Currency(
            path, key, f"points of {spaced(key)}", tuple(stat.key for stat in kept), -100, on_top_of=dice
        )
