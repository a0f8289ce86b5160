"""Armor as people write it: a number, SP by location, a name, or a list of pieces to layer."""

from functools import reduce
from typing import Annotated, Any

from tenagain.dice.sets import union
from tenagain.files.entry import Entry
from tenagain.files.forms import Entries
from tenagain.files.scalars import as_number, split_list
from tenagain.files.tree import Map, Seq, from_python
from tenagain.files.values import Flag, Whole, between, given, is_none
from tenagain.rulesets.witcher.sheets.weapons import Types

KEYS = ("head", "torso", "arms", "legs")
"""In the order of the locations."""
_LAYER_BONUSES = ((4, 5), (8, 4), (14, 3), (20, 2))  # by the largest gap that earns each

StoppingPower = Annotated[Whole, between(0, 1000)]


def layered(ratings: list[int]) -> int:
    """From the lightest up, each pair is the higher plus a bonus that shrinks with the gap."""

    def combined(one: int, other: int) -> int:
        return max(one, other) + next((bonus for gap, bonus in _LAYER_BONUSES if abs(one - other) <= gap), 0)

    return reduce(combined, sorted(filter(None, ratings)) or [0])


class ArmorSheet(Entry):
    section = "armor"
    called = "armor"

    head: StoppingPower | None = None
    torso: StoppingPower | None = None
    arms: StoppingPower | None = None
    legs: StoppingPower | None = None
    encumbrance: Annotated[Whole, between(0, 100)] = 0
    narrows_sight: Flag = False
    resists: Types = 0
    layers: "tuple[ArmorSheet, ...]" = ()

    @classmethod
    def spelt_out(cls, value: Any, catalog: Entries) -> Map:
        if isinstance(value, str) and not catalog.has(cls, value):
            value = from_python(pieces) if len(pieces := split_list(value)) > 1 else as_number(value)
        if isinstance(value, Seq):
            fields = Map(value.place)
            fields.put("layers", value, value.place)
            return fields
        if isinstance(value, int | float):
            return from_python(dict.fromkeys(KEYS, value))  # type: ignore[no-any-return]
        return super().spelt_out(None if is_none(value) else value, catalog)

    def weighed(self) -> dict[str, int]:
        return {key: self.stopping_power(key) for key in KEYS}

    def stopping_power(self, key: str) -> int:
        """A number given for a location wins over the layers there."""
        return given(getattr(self, key), layered([layer.stopping_power(key) for layer in self.layers]))

    def resisted(self, key: str) -> int:
        own = self.resists if self.stopping_power(key) else 0
        return reduce(union, (layer.resisted(key) for layer in self.layers), own)

    @property
    def total_encumbrance(self) -> int:
        return self.encumbrance + sum(layer.total_encumbrance for layer in self.layers)

    @property
    def blinkered(self) -> bool:
        return self.narrows_sight or any(layer.blinkered for layer in self.layers)
