"""What a fighter can go by when it chooses, and the conditions that good play builds from that."""

from typing import NamedTuple

from tenagain.common.prose import counted


class CueWords(NamedTuple):
    """Each is a clause that can follow "when". The amount takes the place of a `#`."""

    none: str
    some: str
    at_most: str = ""
    at_least: str = ""
    """A switch has neither of these two."""
    unit: tuple[str, ...] = ()
    """It follows the amount, as in "box" and "boxes"."""
    only_one: str = ""
    """A number that starts at 1 has these words for being at most that."""


class Cue(NamedTuple):
    """A number that a formula can read under this `name`. The next three say where a trial finds it."""

    name: str
    who: int
    where: int
    which: int
    words: CueWords

    @property
    def is_a_switch(self) -> bool:
        return not self.words.at_most


class Condition(NamedTuple):
    cue: Cue
    bound: int
    is_above: bool
    """It holds where the cue is above the bound, or else where it is at most that."""

    @property
    def opposite(self) -> "Condition":
        return self._replace(is_above=not self.is_above)

    def holds(self, value: int) -> bool:
        return (value > self.bound) == self.is_above

    @property
    def formula(self) -> str:
        if self.cue.is_a_switch:
            return self.cue.name if self.is_above else f"not {self.cue.name}"
        return f"{self.cue.name} >= {self.bound + 1}" if self.is_above else f"{self.cue.name} <= {self.bound}"

    @property
    def words(self) -> str:
        words, number = self.cue.words, self.bound + self.is_above
        if self.bound == 0 and (plainer := words.some if self.is_above else words.none):
            return plainer
        if self.bound == 1 and words.only_one and not self.is_above:
            return words.only_one
        amount = counted(number, *words.unit) if words.unit else f"{number:,}"
        return (words.at_least if self.is_above else words.at_most).replace("#", amount)
