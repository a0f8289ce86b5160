"""Tables of gear and monsters as the game's books print them."""

import re

from tenagain.files.book_tables import CATEGORY, BookColumns, BookRow, in_metres, word_for
from tenagain.files.scalars import split_list

_TYPES = {"s": "slashing", "p": "piercing", "b": "bludgeoning", "e": "elemental"}
_SKILLS = {
    "athletics": ("thrown", "throwing", "athletic"),
    "crossbow": ("crossbow",),
    "archery": ("bow", "longbow", "shortbow", "archery"),
    "small_blades": ("blade", "dagger", "knife", "knives"),
    "swordsmanship": ("sword", "swordsmanship"),
    "staff_spear": ("staff", "stave", "spear", "pole", "polearm"),
    "melee": ("axe", "bludgeon", "mace", "hammer"),
    "brawling": ("brawling",),
}
_PLACES = {
    "head": ("head", "helm", "helmet", "hood", "coif", "cap", "mask"),
    "legs": ("leg", "trousers", "greave", "chausses", "leggings", "pants"),
    "torso arms": ("torso", "body", "chest", "gambeson", "aketon", "brigandine", "hauberk", "cuirass", "jack",
                   "jacket", "jerkin", "coat", "plate"),
}  # fmt: skip
_LOCATIONS = ("head", "torso", "arms", "legs")
_WEIGHTS = {weight: (weight,) for weight in ("light", "medium", "heavy")}
_NOT_IN_A_FIGHT = ("avail", "availability", "weight", "wt", "enc", "en", "enhancements", "ae")


def _hint(row: BookRow, cell: str) -> None:
    row.hints[cell] = cell


def _read_types(row: BookRow, cell: str) -> None:
    """Under 'Type', a table has either `S/P` or a category."""
    if word_for(cell, _SKILLS):
        _hint(row, cell)
    else:
        words = split_list(cell) if cell[0].isalpha() else [cell]
        row.give("types", ", ".join(_TYPES.get(word.lower(), word) for word in words))


def _read_range(row: BookRow, cell: str) -> None:
    if re.match(r"body ?[x×*]", cell, re.IGNORECASE):
        row.unused.append(f"range {cell}")
    else:
        row.give("range", in_metres(cell))


def _read_weapon_category(row: BookRow, text: str) -> bool:
    if (skill := word_for(text, _SKILLS)) and row.lacks("skill"):
        row.give("skill", skill)
    return bool(skill)


def _complete_weapon(row: BookRow) -> None:
    if row.has("range") and row.lacks("skill"):
        skill = word_for(row.name, {key: _SKILLS[key] for key in ("athletics", "crossbow", "archery")})
        row.give("skill", skill or "archery")
        if not skill:
            row.guesses.append(
                "the range makes a bow of {}. A 'skill' or a 'category' column can say otherwise."
            )


def _read_armor_category(row: BookRow, text: str) -> bool:
    if (weight := word_for(text, _WEIGHTS)) and row.lacks(CATEGORY):
        row.give(CATEGORY, weight)
    if places := word_for(text, _PLACES):
        row.kept.setdefault("places", places)
    return bool(weight or places)


def _read_places(row: BookRow, cell: str) -> None:
    places = " ".join(place for place in _LOCATIONS if word_for(cell, {place: (place.removesuffix("s"),)}))
    if places and places != "torso":  # in the book, a torso piece covers the arms too
        row.kept["places"] = places
    _hint(row, cell)


def _complete_armor(row: BookRow) -> None:
    if "sp" not in row.kept:
        return
    if not (places := row.kept.get("places") or word_for(row.name, _PLACES)):
        row.guesses.append("the SP of {} counts at every location. A 'location' column can say otherwise.")
    for place in places.split() or _LOCATIONS:
        row.cells.setdefault(place, row.kept["sp"])


WEAPONS = BookColumns(
    headers={
        "wa": "accuracy", "acc": "accuracy", "weapon accuracy": "accuracy", "dmg": "damage",
        "rel": "reliability", "rng": "range", "rof": "rate_of_fire", "type": "types", "class": CATEGORY,
    },
    unused_headers=(*_NOT_IN_A_FIGHT, "hands", "conc", "concealment"),
    readers={
        "types": _read_types,
        "range": _read_range,
        "skill": lambda row, cell: row.give("skill", word_for(cell, _SKILLS) or cell),
        CATEGORY: _hint,
    },
    effects={
        **{key: (key, "") for key in ("bleed", "poison", "stun", "silver")},
        **{key: (key, "yes") for key in ("balanced", "ablating")},
        "bleeding": ("bleed", ""),
        "armor piercing": ("armor_piercing", "yes"),
        "improved armor piercing": ("improved_armor_piercing", "yes"),
        "non-lethal": ("lethal", "no"),
    },
    unused_effects=(
        "long reach", "meteorite", "grappling", "focus", "greater focus", "concealment", "slow reload",
        "parrying", "crushing force", "brawling", "fire", "freeze", "stagger", "knock down", "disease",
    ),
    read_category=_read_weapon_category,
    complete=_complete_weapon,
)  # fmt: skip
ARMOR = BookColumns(
    headers={
        "ev": "encumbrance",
        "stopping power": "sp",
        "covers": "location",
        "coverage": "location",
        "part": "location",
        "slot": "location",
        "type": CATEGORY,
        "class": CATEGORY,
    },
    unused_headers=_NOT_IN_A_FIGHT,
    readers={
        "sp": lambda row, cell: row.kept.update(sp=cell),
        "location": _read_places,
        CATEGORY: _read_places,
    },
    effects={
        "restricted vision": ("narrows_sight", "yes"),
        "narrows sight": ("narrows_sight", "yes"),
        **{f"{kind} resistance": ("resists", kind) for kind in (*_TYPES.values(), "fire")},
    },
    unused_effects=("full cover", "bleed resistance", "poison resistance"),
    lists=("resists",),
    read_category=_read_armor_category,
    complete=_complete_armor,
)
CHARACTERS = BookColumns(
    headers={
        "sp": "armor", "dmg": "weapon.damage", "rof": "weapon.rate_of_fire", "regen": "regeneration",
        "dodge/escape": "dodge",
    },
    unused_headers=("cra", "luck", "run", "leap", "enc", "rec", "vigor", "threat", "bounty", "type"),
)  # fmt: skip
