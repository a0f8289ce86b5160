"""Listing what the fighters of one fight may go by: all that changes in it, and that a formula can read."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tenagain.common.errors import InputError
from tenagain.common.names import name_key
from tenagain.common.prose import possessive, spaced
from tenagain.engine.fight.cues import Cue, CueWords
from tenagain.engine.house.provisos import THE_CHOOSER, THE_TARGET
from tenagain.engine.house.reading import Where
from tenagain.engine.house.records import MOST_CUES, Group
from tenagain.games.fight.options import About, Amount, State
from tenagain.games.fight.roster import RosterEntry
from tenagain.games.formulas.syntax import read_formula
from tenagain.games.house.addresses import Address
from tenagain.games.house.building import HouseBuilder
from tenagain.games.house.script_forms import CONDITIONS, TEAM
from tenagain.games.house.vocabulary import OWN, Vocabulary
from tenagain.games.house.writing import FIRST

_ROUND = CueWords("", "", "it is round # or earlier", "it is round # or later", (), "it is the first round")
_ENEMIES = CueWords(
    "", "", "you face at most #", "you face at least #", ("enemy", "enemies"), "you face one enemy"
)
_ALLIES = CueWords(
    "", "", "your side is down to #", "your side still has at least #", ("fighter",), "you stand alone"
)
_OF_THE_FIGHT = (
    Cue("round", THE_CHOOSER, Where.ROUND, 0, _ROUND),
    Cue("enemies", THE_CHOOSER, Where.COUNT, Group.ENEMIES, _ENEMIES),
    Cue("allies", THE_CHOOSER, Where.COUNT, Group.ALLIES, _ALLIES),
)
_HOLDERS = ("me", "target", "weapon", "armor")


class Subject(NamedTuple):
    """Whom a cue is about."""

    name: str
    who: int
    words: str

    def has(self, thing: str) -> str:
        return f"{self.words} {'have' if self.who == THE_CHOOSER else 'has'} {thing}"

    def is_(self, state: str) -> str:
        return f"{self.words} {'are' if self.who == THE_CHOOSER else 'is'} {state}"

    def own(self, thing: str) -> str:
        return f"{'your' if self.who == THE_CHOOSER else possessive(self.words)} {thing}"

    def cue(self, path: str, where: int, which: int, words: CueWords) -> Cue:
        return Cue(f"{self.name}.{path}", self.who, where, which, words)


class CueLister:
    def __init__(
        self, house: HouseBuilder, states: Mapping[str, Amount | State], roster: list[RosterEntry],
        lone: Mapping[str, int],
    ) -> None:  # fmt: skip
        """The house must be finished. `lone` has the position of each combatant that is one fighter."""
        self.house, self.roster, self.lone = house, roster, lone
        taken = {key for row in house.columns.fighters for key in row.values}
        self.states = {name: words for name, words in states.items() if name_key(name) not in taken}

    def cues(self, entry: RosterEntry, target: str, is_alone_with_enemies: bool) -> tuple[Cue, ...]:
        """`target` has the words for whom the choice is about, and is empty if a formula knows none.

        Only a combatant that `is_alone_with_enemies` may name them, as a party meets others in each fight.
        """
        found = [*_OF_THE_FIGHT, *self._of(Subject("me", THE_CHOOSER, "you"), True)]
        if target:
            is_ahead = target not in (About.TARGET.value, About.ATTACKER.value)
            found += self._of(Subject("target", THE_TARGET, target), not is_ahead)
            if not self.house.rulebook.is_a_file:
                words = CueWords(
                    f"{target} is next to you",
                    "",
                    f"{target} is within # m",
                    f"{target} is at least # m away",
                )
                found.append(Cue("distance", THE_CHOOSER, Where.DISTANCE, 0, words))
        others = sorted((one for one in self.roster if one.name != entry.name), key=lambda one: one.name)
        enemies = [one for one in others if one.side != entry.side]
        named = [one for one in others if one.side == entry.side]
        if is_alone_with_enemies and not (target and len(enemies) == 1):
            named += enemies
        subjects = [
            Subject(name, self.lone[one.name], spaced(one.name))
            for one in named
            if one.name in self.lone and (name := _as_a_name(one.name))
        ]
        for one in subjects:
            found.append(one.cue("down", Where.IS_DOWN, 0, CueWords(one.is_("still up"), one.is_("down"))))
        if not target:
            found += (cue for one in subjects if self._is_enemy(one, enemies) for cue in self._of(one, False))
        return tuple(found[:MOST_CUES])

    def _is_enemy(self, subject: Subject, enemies: list[RosterEntry]) -> bool:
        return any(self.lone.get(one.name) == subject.who for one in enemies)

    def _of(self, one: Subject, sees_declarations: bool) -> Iterator[Cue]:
        for name, words in self.states.items():
            which = self.house.rulebook.states[name.upper()]
            if isinstance(words, Amount):
                none, some = (one.has(f"{no}{words.many} {words.after}".strip()) for no in ("no ", ""))
                most, least = (one.has(f"at {end} # {words.after}".strip()) for end in ("most", "least"))
                yield one.cue(name, Where.STATE, which, CueWords(none, some, most, least, words[:2]))
            elif sees_declarations or not words.is_declared:
                switch = CueWords(one.is_(f"not {words.words}"), one.is_(words.words))
                yield one.cue(name, Where.STATE, which, switch)
        if self.house.known:
            yield from _kept(self.house.known, one)


def _kept(known: Vocabulary, one: Subject) -> Iterator[Cue]:
    """Yields the conditions, and the numbers that scripts change."""
    paths = {
        ".".join(map(name_key, path.split("."))): path
        for row in known.columns.fighters
        for path in (*row.facts, *row.numbers)
    }
    for (section, key, *more), column in sorted(known.kept.items(), key=lambda pair: str(pair[0][:2])):
        if section == CONDITIONS and (name := _as_a_name(known.conditions[key].name)):
            state = f"the condition “{spaced(name)}”"
            lacks = f"{one.words} {'lack' if one.who == THE_CHOOSER else 'lacks'} {state}"
            yield one.cue(name, Where.KEPT, column.start, CueWords(lacks, one.has(state)))
        elif section == TEAM and key in known.team and (name := _as_a_name(known.team[key].name)):
            yield one.cue(
                f"team.{name}", Where.TEAM, column.start, _number(one.own(f"side's “{spaced(name)}”"))
            )
        elif section == OWN and not more and (name := _as_a_name(paths.get(key, ""))):
            words = _number(one.own(f"“{spaced(name).replace('.', ' ')}”"))
            if not Address(known, FIRST, paths[key]).formulas_that(are_changed=False):
                yield one.cue(name, Where.KEPT, column.start, words)


def _number(subject: str) -> CueWords:
    return CueWords("", "", f"{subject} is at most #", f"{subject} is at least #")


def _as_a_name(text: str) -> str:
    """Returns it as a formula writes it, or nothing if a formula would read it as something else."""
    name = text.replace(" ", "_").replace("-", "_")
    try:
        is_readable = read_formula(f"{name}.down").tree.kind == "name"
    except InputError:
        return ""
    return name if is_readable and name_key(name) not in _HOLDERS else ""
