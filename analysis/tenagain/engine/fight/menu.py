"""What good play chooses from, and what it found. A choice changes a few words of the packed scene."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from tenagain.common.values import as_typed
from tenagain.engine.fight.cues import Condition, Cue
from tenagain.engine.house.provisos import BY_PROVISO, THE_TARGET, ProvisoKind
from tenagain.engine.house.reading import Where
from tenagain.engine.house.records import CueSource, House, Proviso
from tenagain.engine.records import pack, word_at

Patch = tuple[tuple[int, int], ...]
"""Places in the scene, each with its number."""
Versions = tuple[tuple[float, Patch], ...]
"""Versions of a scene, each with its share of the trials."""
SETTLED = 0.01
"""Where a side's last answer gained more than this, a longer search could well gain it two points."""


class Line(NamedTuple):
    condition: Condition
    option: int


class Habit(NamedTuple):
    """How a combatant settles one tactic. The first line that holds decides, and otherwise the option."""

    option: int = 0
    lines: tuple[Line, ...] = ()

    @property
    def options(self) -> set[int]:
        return {self.option, *(line.option for line in self.lines)}

    def tidied(self) -> "Habit":
        """Returns the same habit, in the one way in which it is written."""
        option, lines = self
        while lines and lines[-1].option == option:
            lines = lines[:-1]
        if lines and lines[-1].option == 0:
            return Habit(0, (*lines[:-1], Line(lines[-1].condition.opposite, option)))
        return Habit(option, lines)


PLAIN = Habit()
Profile = tuple[Habit, ...]
"""A profile gives one side a habit in each slot. Those of the other side stay plain."""
Mix = tuple[tuple[Profile, float], ...]
"""Profiles, each with the share of fights that it is played in."""


class Option(NamedTuple):
    value: Any
    """This is as a file writes it."""
    advice: str
    """These words tell a player to take it, as in "fire bursts"."""
    patch: Patch = ()
    word: int | None = None
    """A proviso gives it as this number. An option without one is taken for a whole fight, or not at all."""


class TacticSlot(NamedTuple):
    """Options of one combatant that exclude each other. The first is the plain one."""

    side: int
    combatant: str
    at: tuple[str, ...]
    """The keys that lead to the combatant."""
    tactic: str
    options: tuple[Option, ...]
    places: tuple[int, ...] = ()
    """The combatant's fighters have this tactic at these places of the scene."""
    cues: tuple[Cue, ...] = ()
    for_a_target: Patch = ()
    """A condition on the target needs this too."""
    left_open: Patch = ()
    """This leaves the slot to perfect play, where a pick among its options' words would not."""
    is_always_told: bool = False
    """Whether a player needs to hear even its plain option."""
    is_the_designers: bool = False
    """Whether it is about an action or a choice that a script brings."""

    def written(self, habit: Habit) -> Any:
        """Returns the habit as a file writes it."""
        last = self.options[habit.option].value
        if not habit.lines:
            return last
        if len(habit.lines) == 1 and {
            type(last),
            type(first := self.options[habit.lines[0].option].value),
        } == {bool}:
            return (habit.lines[0].condition if first else habit.lines[0].condition.opposite).formula
        words = [
            as_typed(self.options[option].value)
            for option in (*(one.option for one in habit.lines), habit.option)
        ]
        *thens, otherwise = (word if word.isidentifier() or word.isdigit() else f"({word})" for word in words)
        tests = (
            f"if {line.condition.formula} then {then}" for line, then in zip(habit.lines, thens, strict=True)
        )
        return " else ".join([*tests, otherwise])

    def moved(self, start: int) -> "TacticSlot":
        """Returns the slot for a scene that has this one's at `start`."""
        return self._replace(
            options=tuple(one._replace(patch=_moved(one.patch, start)) for one in self.options),
            places=tuple(start + place for place in self.places),
            for_a_target=_moved(self.for_a_target, start),
            left_open=_moved(self.left_open, start),
        )


def _moved(patch: Patch, start: int) -> Patch:
    return tuple((start + place, number) for place, number in patch)


class Home(NamedTuple):
    """The scene has a fight's house at `start`. A condition on the round needs it counted to `last_round`."""

    start: int
    last_round: int


class SpeltOut(NamedTuple):
    """A tactic that the file gives a combatant, and that therefore stays."""

    at: tuple[str, ...]
    tactic: str
    value: str
    advice: str | None
    """This is empty where it goes without saying, and None where the game has no words for it."""


@dataclass(frozen=True)
class Menu:
    sides: tuple[str, str]
    choosing: tuple[int, ...]
    slots: tuple[TacticSlot, ...]
    score: tuple[tuple[int, float], ...]
    """What the first side wants more of, and the second less: columns of the outcome, with their weights."""
    homes: tuple[Home, ...] = ()
    spelt_out: tuple[SpeltOut, ...] = ()
    is_perfect: bool = False
    """Whether those who choose play perfectly. A search then only finds the nearest simple tactics."""

    @property
    def plain(self) -> Mix:
        return (((PLAIN,) * len(self.slots), 1.0),)

    def chosen(self, profile: Profile) -> Iterator[tuple[TacticSlot, Habit]]:
        return (pair for pair in zip(self.slots, profile, strict=True) if pair[1] != PLAIN)

    def patches(self, mixes: Sequence[Mix], surveyed: int | None = None) -> Versions:
        """Returns a patch and a share for each meeting of one side's profile with one of the other's."""
        found = []
        for (ours, our_share), (theirs, their_share) in product(*mixes):
            patcher = _Patcher(self.homes)
            for number, habits in enumerate(zip(ours, theirs, strict=True)):
                if (habit := habits[habits[0] == PLAIN]) != PLAIN or number == surveyed:
                    patcher.settle(self.slots[number], habit, number == surveyed)
            found.append((our_share * their_share, tuple(patcher.words)))
        return tuple(found)

    def open_patch(self, kept: Profile | None = None, side: int | None = None) -> Patch:
        """Leaves every slot to perfect play, but those of a `side` that has `kept` to a profile."""
        patcher = _Patcher(self.homes)
        for number, slot in enumerate(self.slots):
            if kept and slot.side == side:
                patcher.settle(slot, kept[number], False)
            else:
                patcher.leave_open(slot)
        return tuple(patcher.words)


class _Patcher:
    def __init__(self, homes: Sequence[Home]) -> None:
        self.homes, self.words, self._provisos = homes, list[tuple[int, int]](), 0

    def settle(self, slot: TacticSlot, habit: Habit, is_surveyed: bool) -> None:
        if not (habit.lines or is_surveyed):
            self.words += slot.options[habit.option].patch
            return
        choice = slot.options[habit.option].word or 0
        for (cue, bound, is_above), option in reversed(habit.lines):
            word = slot.options[option].word or 0
            up_to, above = (choice, word) if is_above else (word, choice)
            choice = self._proviso(ProvisoKind.TEST, up_to, above, cue, bound)
        if is_surveyed:
            choice = self._proviso(ProvisoKind.SURVEY, choice, choice)
            self._at_home([(word_at(House, "cue_count"), len(slot.cues)), (word_at(House, "surveyed"), 0)])
            for number, cue in enumerate(slot.cues):
                self._at_home(_words_of(CueSource, _source_of(cue), "cues", number))
        self.words += ((place, choice) for place in slot.places)
        cues = slot.cues if is_surveyed else [line.condition.cue for line in habit.lines]
        if any(cue.who == THE_TARGET or cue.where == Where.DISTANCE for cue in cues):
            self.words += slot.for_a_target
        if any(cue.where == Where.ROUND for cue in cues):
            self.words += ((one.start + word_at(House, "last_round"), one.last_round) for one in self.homes)

    def leave_open(self, slot: TacticSlot) -> None:
        self.words += slot.left_open
        if not slot.left_open and (words := [one.word for one in slot.options if one.word is not None]):
            choice = words.pop()
            for word in reversed(words):
                choice = self._proviso(ProvisoKind.FREE, word, choice)
            self.words += ((place, choice) for place in slot.places)

    def _proviso(self, kind: int, up_to: int, above: int, cue: Cue | None = None, bound: int = 0) -> int:
        """Returns the choice that leads to it."""
        self._at_home(_proviso_words(self._provisos, kind, up_to, above, cue, bound))
        self._provisos += 1
        return BY_PROVISO + self._provisos - 1

    def _at_home(self, patch: Iterable[tuple[int, int]]) -> None:
        self.words += [(home.start + place, number) for place, number in patch for home in self.homes]


@lru_cache(maxsize=4096)
def _proviso_words(number: int, kind: int, up_to: int, above: int, cue: Cue | None, bound: int) -> Patch:
    source = _source_of(cue) if cue else CueSource(who=0, where=0, which=0)
    proviso = Proviso(kind=kind, cue=source, bound=bound, up_to=up_to, above=above)
    return _words_of(Proviso, proviso, "provisos", number)


def _words_of(kind: Any, record: Any, *path: str | int) -> Patch:
    """Returns the patch that puts a record at this place of the house."""
    return _moved(pack(kind, record).T.tolist(), word_at(House, *path))


def _source_of(cue: Cue) -> CueSource:
    return CueSource(who=cue.who, where=cue.where, which=cue.which)


@dataclass(frozen=True)
class Play:
    menu: Menu
    mixes: tuple[Mix, Mix]
    gain: float
    """The most that a side gained in win chance with its last answer, which was then left out."""
    reads: frozenset[str] = frozenset()
    """The names of the tracked values that the search read. They may be why a tactic was not chosen."""
    unused: frozenset[int] = frozenset()
    """No option of these slots changed any trial."""
    plans: tuple[Sequence[Profile], ...] = ((), ())
    """Where both sides choose, these were each one's replies, whether or not they are in its mix."""
    losses: tuple[float, ...] = ()
    """Under perfect play, each side that chooses loses this much by playing its first profile instead."""

    @property
    def is_settled(self) -> bool:
        return self.gain <= SETTLED

    def carried_to(self, menu: Menu) -> tuple[Mix, ...]:
        """The same tactics in another version of the fight, as far as its menu has them."""

        def carried(profile: Profile) -> Profile:
            chosen = {(slot.at, slot.tactic): (slot, habit) for slot, habit in self.menu.chosen(profile)}
            return tuple(
                _carried(*chosen[slot.at, slot.tactic], slot) if (slot.at, slot.tactic) in chosen else PLAIN
                for slot in menu.slots
            )

        return tuple(tuple((carried(profile), share) for profile, share in mix) for mix in self.mixes)


def _carried(old: TacticSlot, habit: Habit, new: TacticSlot) -> Habit:
    values, cues = [one.value for one in new.options], {cue.name: cue for cue in new.cues}

    def option(number: int) -> int:
        value = old.options[number].value
        return values.index(value) if value in values else 0

    lines = (
        Line(condition._replace(cue=cues[condition.cue.name]), option(number))
        for condition, number in habit.lines
        if condition.cue.name in cues
    )
    return Habit(option(habit.option), tuple(lines)).tidied()
