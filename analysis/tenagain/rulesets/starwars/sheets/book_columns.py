"""Gear tables as the Storytelling System's books print them."""

import re

from tenagain.files.book_tables import CATEGORY, BookColumns, BookRow, in_metres, word_for
from tenagain.files.scalars import with_hyphens

_SKILLS = {
    "firearms": ("firearm", "ranged", "gun", "handgun", "pistol", "rifle", "carbine", "shotgun", "blaster"),
    "brawl": ("brawl", "brawling"),
    "weaponry": ("weaponry", "melee", "blade", "sword", "knife", "knives", "axe", "blunt", "polearm"),
}
_DAMAGE = {"l": "lethal", "b": "bashing", "lethal": "lethal", "bashing": "bashing"}
_SWITCHES = (
    "automatic",
    "halves armor",
    "heavy",
    "net",
    "deflects",
    "energy field",
    "energy blade",
    "primes",
)


def _read_damage(row: BookRow, cell: str) -> None:
    """`2 (B)` is +2 and bashing. The brackets may also hold an effect, as in `3 (9 again)`."""
    found = re.fullmatch(r"([-+]?[0-9]+) ?([LB]\b|lethal|bashing)?((?: ?\(.*\))?)", with_hyphens(cell), re.I)
    if not found:
        row.give("damage", _DAMAGE.get(cell.lower(), cell))
        return
    row.give("bonus", found[1])
    for word in filter(None, [found[2], *re.findall(r"[^(), ][^(),]*", found[3])]):
        if word.lower() in _DAMAGE:
            row.give("damage", _DAMAGE[word.lower()])
        else:
            WEAPONS.read_effect(row, word)


def _read_ranges(row: BookRow, cell: str) -> None:
    """Medium and long range follow from the short one."""
    short, *longer = (in_metres(band.strip()) for band in cell.split("/"))
    row.give("range", short)
    if longer and short.isdigit() and longer != [str(2 * int(short)), str(4 * int(short))][: len(longer)]:
        row.guesses.append("the longer ranges of {} are passed over: they follow from the short one.")


def _read_category(row: BookRow, text: str) -> bool:
    if (skill := word_for(text, _SKILLS)) and row.lacks("skill"):
        row.give("skill", skill)
    return bool(skill)


def _complete(row: BookRow) -> None:
    is_gun = any(row.cells.get(key, "0") != "0" for key in ("range", "reach"))
    if is_gun and row.lacks("skill"):
        row.give("skill", "firearms")


def _read_rating(row: BookRow, cell: str) -> None:
    """The hack's armor has one rating."""
    general, *others = cell.split("/")
    row.give("rating", general.strip())
    if others:
        row.guesses.append("only the first rating of {} counts: the second, against bullets, is passed over.")


WEAPONS = BookColumns(
    headers={"dmg": "damage", "ranges": "range", "rng": "range", "type": CATEGORY, "class": CATEGORY},
    unused_headers=(
        "size", "strength", "str", "clip", "capacity", "initiative", "init", "availability", "durability",
        "structure", "example", "weight",
    ),
    readers={
        "damage": _read_damage,
        "range": _read_ranges,
        CATEGORY: lambda row, cell: row.hints.update({cell: cell}),
    },
    effects={
        **{f"{again} again": ("again", f"{again}") for again in (8, 9, 10)},
        **{words: (words.replace(" ", "_"), "yes") for words in _SWITCHES},
        "no 10 again": ("again", "none"),
        "autofire": ("automatic", "yes"),
        "armor/2": ("halves_armor", "yes"),
        "bashing": ("damage", "bashing"),
    },
    unused_effects=("stun", "armor piercing", "two handed", "concealed", "reach", "thrown", "knockdown"),
    read_category=_read_category,
    complete=_complete,
)  # fmt: skip
ARMOR = BookColumns(
    headers={"armor": "rating", "armor rating": "rating"},
    unused_headers=("strength", "defense", "speed", "availability", "coverage", "type", "class", "weight"),
    readers={"rating": _read_rating},
)
