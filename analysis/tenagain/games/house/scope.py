"""What the names in one formula or script stand for, and which of them a script may change."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from fractions import Fraction
from typing import Any

from tenagain.common.errors import InputError
from tenagain.common.names import likely_meant, name_key, spelling, unknown
from tenagain.common.prose import listing
from tenagain.common.values import Choice
from tenagain.dice.multipliers import PARTS
from tenagain.engine.house.reading import Where
from tenagain.engine.house.records import FRAME, VALUE, Group
from tenagain.engine.house.summary import OwnNumber
from tenagain.games.formulas.assembly import NIL, Operand, Sort, Value, constant, known
from tenagain.games.formulas.translation import TRUTHS, OwnRoll
from tenagain.games.house.addresses import Address
from tenagain.games.house.names import SheetRow, Word
from tenagain.games.house.script_forms import TEAM
from tenagain.games.house.vocabulary import Vocabulary


class Power(IntEnum):
    """A formula only reads, a step's script changes numbers, and an action or a trigger has verbs too."""

    READ, CHANGE, ACT = range(3)


def fighter_value(who: Operand) -> Value:
    return Value(who, sort=Sort.FIGHTER)


@dataclass
class Scope:
    known: Vocabulary
    fighters: dict[str, Operand]
    """These are such as `attacker` and `me`."""
    me: Operand | None = None
    """Moves, choices and groups are this fighter's."""
    other: Operand | None = None
    """A choice is about this fighter."""
    weapon: tuple[Operand, Operand] | None = None
    """The weapon of an attack comes as its row, and its wielder."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """The type of each number that the frame holds from VALUE on."""
    frame: int = FRAME
    own_weapon: Operand | None = None
    """This is the row of the weapon that holds the script."""
    rerolls: bool = False
    is_step: bool = False
    is_full: bool = False
    """Whether every number is read as the fight began, as inside a sheet's formula that is read so."""
    power: Power = Power.READ
    words: Sequence[Choice] = ()
    """These are what a tactic may come to."""
    people: Mapping[str, int] | None = None
    """The names of one fight narrow those of the whole set-up."""
    ending: str = ""
    """A sentence to end the refusal of a name with."""
    names: dict[str, Value] = field(default_factory=dict)
    """A script has named these, by key."""
    rounded: set[str] = field(default_factory=set)
    """These names were rounded down as they were given."""
    hints: dict[str, str] = field(default_factory=dict)
    """For a name that is not known here, the reason why."""
    fighters_read: set[str] = field(default_factory=set)
    own_numbers: dict[OwnNumber, str] = field(default_factory=dict)
    """Names that are on no sheet, each with the cause for when it is not among the user's either."""

    @property
    def own_rolls(self) -> tuple[OwnRoll, ...]:
        return self.known.rulebook.own_rolls

    @property
    def holders(self) -> list[str]:
        return [*self.fighters, *(["weapon"] if self.weapon else []), *(["armor"] if self._has_armor else [])]

    @property
    def _has_armor(self) -> bool:
        return "attacker" in self.fighters

    @property
    def _people(self) -> Mapping[str, int]:
        return self.people or self.known.people or {}

    @property
    def plain_names(self) -> list[str]:
        counts = ["allies", "enemies"] if self.me and not (self.is_step and self.power == Power.READ) else []
        reroll, melee = ["reroll"] if self.rerolls else [], ["melee"] if self.weapon else []
        distance = ["distance"] if self.me and self.other and not self.known.rulebook.is_a_file else []
        return [*self.facts, *reroll, "round", *melee, *counts, *distance]

    def choices_of(self, name: str) -> type[Choice] | None:
        kind: type[Any]
        if "." not in name:
            kind = int if name_key(name) in self.names else self.facts.get(spelling(name, self.facts), int)
        else:
            kind = type(self.on_the_sheet(name))
        return kind if issubclass(kind, Choice) else None

    def is_fighter(self, name: str) -> bool:
        if (key := name_key(name)) in self.names:
            return self.names[key].is_fighter
        others = (*self.plain_names, *self.known.numbers, *(member.word for member in self.words))
        is_person = key in map(name_key, self._people) and key not in map(name_key, others)
        return key in self.fighters or is_person

    def value_of(self, name: str) -> Value:
        self.known.names_read.add(name_key(name.rpartition(".")[2]))
        if (key := name_key(name)) in self.names:
            return self.names[key]
        for member in (member for member in self.words if name_key(member.word) == key):
            return constant(int(member))
        if person := self._person_down(name):
            number = self.known.person(person)
            return Value(
                self.known.look_up(Where.HEADS_DOWN, number), self.known.look_up(Where.HEADS, number)
            )
        if person := self._person_with(name, "first_fall"):
            self.known.reads_falls = True
            self.known.names_read.add("round")  # or the rounds would not be counted
            return Value(self.known.look_up(Where.FIRST_FALL, self.known.person(person)))
        if "." in name:
            return self.address(name).read()
        return fighter_value(self.fighter(name)) if self.is_fighter(name) else self._plain(name)

    def _plain(self, name: str) -> Value:
        numbers = self.known.numbers
        if (name := spelling(name, [*self.plain_names, *numbers])) in self.facts:
            register = Operand(self.frame + VALUE + [*self.facts].index(name))
            return Value(register, known(PARTS if self.facts[name] is Fraction else 1))
        if isinstance(numbers.get(name), list):
            raise InputError(f"'{name}' is a list. Name one of its items, as in '{name}[1]'.")
        if name in numbers:
            return self._game_number(constant(numbers[name]))
        if name not in self.plain_names:
            if name_key(name) in self.known.columns.words and not self.is_a_stat(name):
                return self.word(name)
            raise InputError(self.unknown(name))
        if name == "melee":
            return self.address("weapon.melee").read()
        if name == "round":
            return Value(self.known.look_up(Where.ROUND))
        if name == "distance":
            self.fighters_read.add("target")
            return Value(self.known.look_up(Where.DISTANCE, 0, self.me or NIL, self.other or NIL))
        if name == "reroll":
            return Value(self.known.look_up(Where.REROLL, left=Operand(self.frame + VALUE + len(self.facts))))
        return Value(self.known.look_up(Where.COUNT, Group.read(name), self.me or NIL))

    def _game_number(self, number: Value) -> Value:
        """A game file's is looked up, so that a sweep over it leaves the code as it is."""
        if self.known.out.wants_constant or not self.known.rulebook.is_a_file:
            return number
        parts = 1 if number.below.plus == 1 else PARTS
        held = [number.above.plus * parts // number.below.plus]
        return Value(self.known.look_up(Where.ITEM, self.known.columns.added(held)), known(parts))

    def is_a_stat(self, name: str) -> bool:
        return name_key(name) in self.known.columns.fighters[0].values

    def word(self, name: str) -> Value:
        self.known.game.words_named.add(name_key(name))
        return Value(known(self.known.columns.word(name)), sort=Sort.WORD)

    def is_word(self, name: str) -> bool:
        """Whether it holds a word, or is one that a sheet has and that means nothing else here."""
        if name_key(name) in self.names:
            return self.names[name_key(name)].sort is Sort.WORD
        if "." not in name:
            return (
                name_key(name) in self.known.columns.words
                and self.is_free(name)
                and not self.is_fighter(name)
            )
        return isinstance(self.on_the_sheet(name), Word)

    def is_free(self, name: str) -> bool:
        """Whether a name without a dot may be taken for a word. A word wins over a combatant's name."""
        taken = (*self.names, *self.fighters, *self.plain_names, *self.known.numbers, *TRUTHS)
        return "." not in name and name_key(name) not in map(name_key, taken)

    def on_the_sheet(self, name: str) -> Any:
        """Returns what the first row has at this name, without writing any code."""
        if "." not in name or name_key(name) in self.names:
            return None
        if self._person_down(name) or self._person_with(name, "first_fall"):
            return None
        rows, path = self._sheets_at(name)
        return rows[0].values.get(name_key(re.sub(r"(?i)^full\.", "", path)))

    def unknown(self, name: str) -> str:
        if hint := self.hints.get(name_key(name.partition(".")[0])):
            return f"unknown name '{name}'. {hint}"
        downs = [f"{person}.down".replace(" ", "_") for person in self._people]
        dotted = [f"{holder}.{path}" for holder in self.holders for path in self._names_under(holder)]
        falls = (one.replace(".down", ".first_fall") for one in downs)
        cause = unknown("name", name, [*self.names, *self.plain_names, *downs, *dotted, *falls])
        if "value" in self.facts and name_key(name) in ("damage", "result", "pool", "dice", "roll"):
            cause = f"unknown name '{name}'. Did you mean 'value'?"
        cause = cause if "Did you mean" in cause else f"unknown name '{name}'."
        here = [*self.names, *self.plain_names, *(() if self.is_step else downs)]
        here += [f"{holder}.*" for holder in self.holders]
        return f"{cause} {'This step knows' if self.is_step else 'Known here:'} {listing(here)}.{self.ending}"

    def _person_down(self, name: str) -> str:
        return self._person_with(name, "down")

    def _person_with(self, name: str, ending: str) -> str:
        """Returns the combatant or the side that this name is about, if it has this ending."""
        person, _, last = name.rpartition(".")
        is_local = name_key(person) in self.names or (
            self.people is None and name_key(person) in self.holders
        )
        is_person = name_key(person) in map(name_key, self._people) and not is_local
        return person if name_key(last) == name_key(ending) and is_person else ""

    def fighter(self, name: str) -> Operand:
        self._check_fighter(name, name)
        if (key := name_key(name)) in self.names:
            return self.names[key].above
        if key in self.fighters:
            self.fighters_read.add(key)
            return self.fighters[key]
        return self.known.look_up(Where.PERSON, self.known.person(name))

    def _check_fighter(self, first: str, name: str) -> None:
        key, people = name_key(first), self._people
        if key in self.names and not self.names[key].is_fighter:
            raise InputError(f"'{first}' is a number, and no fighter.")
        if key in self.names or key in self.fighters:
            return
        if self.may_be_absent(first):
            return
        if spelling(first, people) not in people:
            raise InputError(self.unknown(name))
        if (count := people[spelling(first, people)]) > 1:
            cause = (
                f"'{first}' stands for {count} fighters. Read '{first}.down', or go through them in a script"
            )
            raise InputError(f"{cause}, as in 'for foe in enemies:'.")

    def may_be_absent(self, name: str) -> bool:
        """Where no combatants are known, any name may be one's, unless it looks like a slip."""
        key = name_key(name)
        is_slip = likely_meant(key, self.holders) or key in ("me", "attacker", "target", "other")
        return self.known.people is None and not is_slip and key not in self.names

    def _split(self, name: str) -> tuple[str, str]:
        """Returns whose it is, and its path there. The first is empty for the weapon of an attack."""
        first, _, rest = name.partition(".")
        steps = [step for step in rest.split(".") if name_key(step) != "numbers"]
        if name_key(first) == "weapon" and self.weapon:
            return "", ".".join(steps)
        if name_key(first) == "armor" and self._has_armor:
            return "target", ".".join(["armor", *steps])
        self._check_fighter(first, name)
        return first, ".".join(steps)

    def _sheets_at(self, name: str) -> tuple[list[SheetRow], str]:
        whose, path = self._split(name)
        return self.known.columns.rows(not whose), path

    def located(self, name: str) -> Address:
        """Returns the address, without checking that anything is there."""
        whose, path = self._split(name)
        first, _, rest = path.partition(".")
        is_full = bool(rest) and name_key(first) == "full"
        path, is_full = (
            rest if is_full else path,
            (is_full or self.is_full) and not self.known.game.is_opening,
        )
        if whose or not self.weapon:
            return self._with_its_weapon(Address(self.known, self.fighter(whose), path, None, is_full))
        return Address(self.known, self.weapon[1], path, self.weapon[0], is_full)

    def address(self, name: str) -> Address:
        if (address := self.located(name)).is_shared:
            shared, team = address.path.partition(".")[2], self.known.team
            cause = unknown("team number", shared, (one.name for one in team.values()))
            self.expect(TEAM, shared, f"{cause} Declare one under 'rules', as in 'team: {{{shared}: 2}}'.")
        elif address.is_own_number:
            self._expect_own_number(address, name)
        return address

    def sheet_formula(self, name: str) -> Address | None:
        """Returns the address, if what is there is worked out each time that it is read."""
        is_down = name_key(name.rpartition(".")[2]) == "down" and "." in name and not self._person_down(name)
        if not is_down and self.on_the_sheet(name) is None:
            return None
        self.known.names_read.add(name_key(name.rpartition(".")[2]))
        address = self.located(name)
        return address if address.formulas_that(are_changed=False) else None

    def _with_its_weapon(self, address: Address) -> Address:
        """In a weapon's own script, `me.weapon` is that weapon. Elsewhere it is the one first in hand."""
        first, _, rest = address.path.partition(".")
        if name_key(first) != "weapon" or not rest or not self.known.columns.weapons:
            return address
        if self.own_weapon and address.who == self.me:
            return address._replace(path=rest, weapon=self.own_weapon)
        if address.key not in self.known.changed:
            return address
        in_hand = self.known.columns.added([row.weapon for row in self.known.columns.fighters])
        return address._replace(path=rest, weapon=address.in_column(in_hand))

    def expect(self, section: str, name: str, cause: str) -> None:
        """Its holder may sit this point out, so the name is checked once every point is known."""
        if (section, name_key(name)) in self.known.missed:
            raise InputError(cause)
        self.own_numbers[OwnNumber(section, name_key(name))] = cause

    def _names_under(self, holder: str) -> list[str]:
        rows, prefix = self._sheets_at(f"{holder}.")
        paths = [path for row in rows for path in (*row.facts, *row.numbers)]
        if rows is self.known.columns.fighters:
            paths += [state.name.lower() for state in self.known.rulebook.states]
            paths += [one.name for one in self.known.conditions.values()]
        inside = (path.removeprefix(prefix) for path in paths if path.startswith(prefix))
        return [*dict.fromkeys(path for path in inside if "." not in path)]

    def _expect_own_number(self, address: Address, name: str) -> None:
        gear, _, last = address.key.rpartition(".")
        holder = ".".join(step for step in name.split(".")[:-1] if name_key(step) != "full")
        known_here = self._names_under(holder)
        cause = unknown("name", name, (f"{holder}.{one}" for one in known_here))
        cause = cause if "Did you mean" in cause else f"unknown name '{name}'."
        cause += f" '{holder}' has {listing(known_here)}."
        sections = {"": "characters", **self.known.rulebook.gear}
        if gear not in sections or address.key in sections:
            raise InputError(cause)
        cause += (
            " It is not on the game's 'sheet'"
            if self.known.rulebook.is_a_file
            else " No entry has it under 'numbers'"
        )
        if last in self.known.removed:
            cause += f". A condition with nothing in it is written '{last}: {{}}'"
        elif self.power > Power.READ and not gear:
            cause += ", and it is none of the 'conditions'"
        self.expect(sections[gear], last, f"{cause}.")
