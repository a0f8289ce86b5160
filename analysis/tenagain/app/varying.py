"""What a question can vary, and what it does vary."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

from tenagain.app.document import Document, mapping_at
from tenagain.app.editing import KEPT
from tenagain.app.searching import best_matches
from tenagain.app.sheets import NONE, Field, Sheet, block_sheet
from tenagain.app.yaml_text import on_one_line, typed_value
from tenagain.common.names import name_key, spelling
from tenagain.common.prose import spaced
from tenagain.common.values import as_typed
from tenagain.files.entry import is_entry
from tenagain.files.scalars import plain_scalar
from tenagain.files.tree import Map
from tenagain.games.house.declarations import BookNumber
from tenagain.games.house.forms import RULES
from tenagain.games.rulings import word_of
from tenagain.results.wording import sentence_case
from tenagain.scenario.key_paths import Path
from tenagain.scenario.model import Part
from tenagain.scenario.template import RULINGS

SPAN, MOST_NAMES, MOST_OFFERED, LAST = 3, 5, 10, 6


class Variable(NamedTuple):
    name: str
    """The name is its path, as a sweep writes it."""
    owner: str
    label: str
    values: Any
    """Some to start with."""
    options: Mapping[str, str] = {}
    """A choice among words has them all here."""
    rank: int | None = None
    """Only a number that a study may move has one. The lowest are offered first."""
    now: int = 0

    @property
    def upwards(self) -> list[int]:
        """Returns a number's values from where it stands."""
        return [value for value in self.values if value >= self.now]

    @property
    def title(self) -> str:
        return f"{self.owner}: {self.label}"


@lru_cache(maxsize=4)
def variables(document: Document) -> dict[str, Variable]:
    found, game = [*_of_sheets(document)], document.game
    for name, rule in (game.rulebook.rules if game.rulebook else {}).items():
        if isinstance(rule, BookNumber) and type(rule.book) is int:
            values = _around(rule.book, range(rule.bounds[0], rule.bounds[1] + 1))
            found.append(Variable(f"{RULES}.{name}", "House rule", game.label(name), values, rank=LAST))
    for name in document.experiment.reads:
        words = {word_of(one): spaced(word_of(one)) for one in game.rulings[name].readings}
        values = [*map(plain_scalar, words)]
        found.append(Variable(f"{RULINGS}.{name}", "Reading of the rules", game.label(name), values, words))
    return {one.name: one for one in found if one.values}


def _of_sheets(document: Document) -> Iterator[Variable]:
    name_of = partial(document.experiment.short_name, document.block)
    for sheet in block_sheet(document).all_sheets():
        owner = sheet.owner or sheet.label
        if picker := sheet.picker:
            path, values = _rivals(sheet, picker)
            yield Variable(name_of(path), owner, "which one", values, _names_in(picker))
        for one in sheet.fields():
            label = document.game.label(one.path[-1], "".join(one.path[-2:-1]))
            values, rank = _some_values(one), _rank(sheet, one)
            now = plain_scalar(one.value or one.worked_out)
            yield Variable(
                name_of(one.path), owner, label, values, _names_in(one), rank, now if type(now) is int else 0
            )


def _rank(sheet: Sheet, field: Field) -> int | None:
    """Health, how many fight, and a weapon's numbers come before the other stats."""
    key, unweighed = field.path[-1], getattr(sheet.kind, "unweighed", ())
    if not (field.bounds and (field.value or field.worked_out)) or "tactics" in field.path:
        return None
    if key == "count":
        return 1 if sheet.path[-1].endswith("s") else 4
    if key in unweighed or (sheet.node is None and sheet.path):
        return None
    if key in sheet.derived:
        return 0 if key == sheet.kind.derived[0] else 3
    is_gear = is_entry(sheet.kind) and sheet.kind.section != "characters"
    return 5 if not sheet.has(key) else 2 if is_gear else 4


def levers(document: Document) -> list[Variable]:
    """Returns the numbers that a study may move, the likeliest first."""
    return sorted(
        (one for one in variables(document).values() if one.rank is not None), key=lambda one: one.rank or 0
    )


def worth_varying(document: Document, typed: str, moving: Collection[str]) -> list[Variable]:
    """Returns those that fit the typed words, or else the picks and what is `moving` the answer."""
    taken = mapping_at(document.own(), ("sweep",))
    every = [one for one in variables(document).values() if spelling(one.name, taken) not in taken]
    if typed:
        return best_matches(typed, every, lambda one: (one.label, one.owner))[:MOST_OFFERED]
    first = [one for one in every if one.name in moving and not one.name.startswith(RULINGS)]
    picks = [
        one for one in every if one.label == "which one" and one.name.count(".") < 2 and one not in first
    ]
    return [*first[: MOST_OFFERED // 2], *picks, *first[MOST_OFFERED // 2 :]][:MOST_OFFERED]


def _names_in(field: Field) -> dict[str, str]:
    return {name: words for name, words in field.options.items() if name and not name.startswith("{")}


def _rivals(sheet: Sheet, picker: Field) -> tuple[Path, Any]:
    """The path to vary, and some entries for it. An edited one is a case of its own."""
    names = _some_values(picker)
    if not isinstance(sheet.node, Map) or not sheet.node:
        return sheet.path, names
    written = sheet.node.spelt_as(("from", *KEPT))
    if not written.without("from", *KEPT):
        return picker.path, names
    kept, label = written.only(KEPT), f"edited {spaced(picker.value)}" if picker.value else "my own"
    return sheet.path, {label: written} | {name: {"from": name, **kept} if kept else name for name in names}


def _some_values(field: Field) -> Any:
    if field.is_flag:
        return [False, True]
    if field.options:
        names = [name for name in _names_in(field) if name != NONE]
        start = max(0, min(names.index(field.value) if field.value in names else 0, len(names) - MOST_NAMES))
        return names[start : start + MOST_NAMES]
    value = plain_scalar(field.value or field.worked_out)
    if field.path[-1] == "count" and isinstance(value, int):
        return [*range(max(1, value - 2 * SPAN), max(4, value + SPAN) + 1)]
    if field.bounds or type(value) is int:
        return _around(value if isinstance(value, int) else 2 * SPAN, field.bounds or range(-100, 1000))
    return [] if value is None else [field.value]


def as_written(values: Any) -> Any:
    """Whole numbers in a row are written as a range."""
    is_a_row = (
        len(values) > 2
        and all(type(one) is int for one in values)
        and [*values] == [*range(values[0], values[-1] + 1)]
    )
    return f"{values[0]}..{values[-1]}" if is_a_row else values


def _around(value: int, bounds: range) -> list[int]:
    """A large number takes steps of about a tenth. Only one below 0 goes below 0, as it may count dice."""
    near = (value + step * max(1, round(abs(value) / 10)) for step in range(-SPAN, SPAN + 1))
    return [number for number in near if number in bounds and (number >= 0 or value < 0)]


class AxisRow(NamedTuple):
    keys: Path
    """The keys start from the part's top."""
    label: str
    values: str
    picked: list[str]
    options: Mapping[str, str]
    """An axis of catalog names or of choices has a picker, and no text to type."""


def axis_rows(document: Document, part: Part | None) -> Iterator[AxisRow]:
    labels = {axis.name: axis.label.words for axis in (part.sweep.axes if part else ()) if axis.label}
    known = variables(document)
    for home in (("sweep",), ("vary",), ("sweep", "vary")):
        for name, values in mapping_at(document.tree, (*document.home, *home)).items():
            if home != ("sweep",) or name_key(name) not in ("vary", "skip"):
                values = [*values] if _plain_label(values) else values
                text = on_one_line(values)
                is_plain = (
                    isinstance(values, list) and len(values) > 1 and text.count("[") + text.count("{") == 1
                )
                picked = [*map(as_typed, values)] if isinstance(values, list) and "{" not in text else []
                options = known[name].options if picked and name in known and home == ("sweep",) else {}
                yield AxisRow(
                    (*home, name),
                    sentence_case(labels.get(name) or (known[name].title if name in known else spaced(name))),
                    text[1:-1] if is_plain else text,
                    picked,
                    options and {one: spaced(one) for one in picked} | dict(options),
                )


def _plain_label(values: Any) -> str:
    """Returns the label of the first entry that is the catalog's own.

    Such an axis is typed as a list of names.
    """
    for label, value in values.items() if isinstance(values, Map) else ():
        if value == label or (isinstance(value, Map) and value.without(*KEPT) == {"from": label}):
            return label
    return ""


def typed_values(text: str, old: Any) -> Any:
    """A list needs no brackets. A name that was a label of the `old` values keeps its meaning."""
    is_bare = "," in text and not text.strip().startswith(("[", "{"))
    values = typed_value(f"[{text}]" if is_bare else text) or []
    names = values if isinstance(values, list) else [values]
    if not (names and (plain := _plain_label(old)) and all(isinstance(name, str) for name in names)):
        return values
    kept = old[plain].only(KEPT) if isinstance(old[plain], Map) else {}
    return {name: old.get(spelling(name, old), {"from": name, **kept} if kept else name) for name in names}
