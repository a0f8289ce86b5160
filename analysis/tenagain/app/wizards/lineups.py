"""The fights that wizards write: who is in them, and how a sentence names them."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from tenagain.app.wizards.prompts import Asking
from tenagain.common.names import name_key
from tenagain.common.prose import listing, named, plural, spaced

CHARACTERS, WIN, MOST_IN_A_PARTY = "characters", "heroes.win", 6
RUN = {"trials": 65_536}
"""So many trials give a win chance to within half a point."""
_STYLES = {"plain": "plainly, as their sheets say", "best": "well, with tactics that a search finds"}


def usual_hero(ask: Asking) -> str:
    return ask.document.game.examples.get("hero") or "".join(_characters(ask)[:1])


def usual_foes(ask: Asking) -> list[str]:
    """A catalog tends to list its heroes first, so the foes start at its middle."""
    names, foe = _characters(ask), ask.document.game.examples.get("foe")
    return names[names.index(foe) if foe in names else len(names) // 2 :][:2] or [""]


def _characters(ask: Asking) -> list[str]:
    """The user's own are passed over, so that a new one changes no default."""
    return ask.document.game.catalog.names(CHARACTERS) or ask.document.catalog.names(CHARACTERS)


def ask_party(ask: Asking, usual_size: int = 1) -> list[str]:
    usual = [usual_hero(ask)] * usual_size
    return [*ask.entry("party", "The heroes", CHARACTERS, usual, most=MOST_IN_A_PARTY, may_repeat=True)]


def ask_foe(ask: Asking, label: str = "Fighting") -> str:
    return str(ask.entry("foe", label, CHARACTERS, usual_foes(ask)[0]))


def ask_play(ask: Asking) -> str:
    return str(ask("play", "Both sides play", "plain", _STYLES))


def head_count(name: str, count: int) -> str:
    return f"one {spaced(name)}" if count == 1 else f"{count} {plural(spaced(name))}"


def party_words(party: Iterable[str]) -> str:
    return listing(
        named(name) if count == 1 else head_count(name, count) for name, count in Counter(party).items()
    )


class Lineup:
    """Gives each combatant a name of its own, which a story and a chart then use."""

    def __init__(self, ask: Asking, play: str) -> None:
        self.sides: dict[str, dict[str, Any]] = {"heroes": {}, "foes": {}}
        self.play, self._taken = (
            play,
            {*self.sides, *ask.document.game.experiments["fight"].model_fields, "rulings"},
        )

    def add(self, side: str, entry: str, count: int = 1, called: str = "", varies: bool = True) -> str:
        """Foes whose number `varies` get a plural name."""
        name = called or spaced(entry).replace(".", " ")
        name = plural(name) if ((side == "foes" and varies) or count > 1) and not called else name
        while name_key(name) in map(name_key, self._taken):
            name = f"other {name}"
        self._taken.add(name)
        self.sides[side][name] = entry if count == 1 else {"from": entry, "count": count}
        return name

    def add_party(self, party: Iterable[str]) -> list[str]:
        return [self.add("heroes", entry, count) for entry, count in Counter(party).items()]

    @property
    def block(self) -> dict[str, Any]:
        return {"play": self.play, "sides": self.sides}
