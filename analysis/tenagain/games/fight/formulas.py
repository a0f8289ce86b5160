"""Writing the formulas that a fight asks: tactics, reasons to flee, and goals."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from tenagain.common.errors import NOWHERE, InputError, Steps, inside
from tenagain.common.names import name_key
from tenagain.common.prose import listing, shortened
from tenagain.common.values import Choice
from tenagain.engine.formulas.machine import Instruction, Operation
from tenagain.engine.house.reading import Where
from tenagain.engine.house.records import MOST_OPTIONS, Asked, Person
from tenagain.engine.records import named
from tenagain.files.forms import Form, bounds_of, fields_by_key
from tenagain.games.formulas.assembly import ONE, Value
from tenagain.games.formulas.syntax import Formula, Node, number_in
from tenagain.games.house.building import HouseBuilder
from tenagain.games.house.scope import Scope
from tenagain.games.house.script_syntax import check_test
from tenagain.games.house.vocabulary import Vocabulary
from tenagain.games.house.writing import FIRST, SECOND, write_formula

_HOLDERS = {"me": FIRST, "target": SECOND}


@dataclass(frozen=True)
class FightFormulas:
    house: HouseBuilder
    people: Mapping[str, Person]
    inside: Steps = ()
    """The keys that lead to the fight, where it is not the whole block."""
    tests: dict[Steps, bool] = field(default_factory=dict)
    """Once the house is written, this says of each ask whether it is a test."""

    def test(self, formula: Formula, at: Steps, holders: Sequence[str] = ()) -> int:
        with inside(at):
            check_test(formula)
        return self._add(formula, "", at, holders, _asked(is_test=True), ())

    def ask(self, formula: Formula, at: Steps) -> int:
        """It is worked out as the fight ends."""
        return self._add(formula, "", at, (), _asked(is_test=False), (), is_an_ask=True)

    def tactic(self, form: type[Form], key: str, formula: Formula, allowed: Sequence[Any], at: Steps) -> int:
        """A result that is not `allowed` gives the plain choice."""
        plain = fields_by_key(form)[key].default
        asked = _asked(is_test=isinstance(plain, bool))
        asked["plain"], asked["count"], asked["options"] = plain, len(allowed), [*allowed]
        asked["most"] = bounds_of(form, key).stop - 1
        words = [*type(plain)] if isinstance(plain, Choice) else []
        return self._add(formula, f"{key} ({shortened(formula.text, 80)})", at, [*_HOLDERS], asked, words)

    def _add(
        self,
        formula: Formula,
        title: str,
        at: Steps,
        holders: Sequence[str],
        asked: Asked,
        words: Sequence[Choice],
        is_an_ask: bool = False,
    ) -> int:
        self._refuse_counts_of_the_down(formula, at)

        counts = {name: one["stop"] - one["first"] for name, one in self.people.items()}

        def write(known: Vocabulary) -> Asked:
            start, fighters = len(known.out.code), {name: _HOLDERS[name] for name in holders}
            scope = Scope(known, fighters, FIRST, fighters.get("target"), words=words, people=counts)
            scope.ending = where_it_fails(at, self.inside)
            value = write_formula(scope, formula, NOWHERE, placed(at, self.inside))
            if is_an_ask:
                _check_ask(value, known.out.code[start:], placed(at, self.inside))
                self.tests[at] = value.is_test
            known.out.write(Operation.END, value.above, value.below)
            return named(title, asked | {"start": start})

        firsts = {name_key(node.words[0].partition(".")[0]) for node in formula.tree.nodes() if node.words}
        people = tuple(one for one in counts.items() if name_key(one[0]) in firsts)
        return self.house.add_formula(
            (formula.text, title, is_an_ask and (*self.inside, *at), *holders, *asked["options"], people),
            write,
        )

    def _refuse_counts_of_the_down(self, formula: Formula, at: Steps) -> None:
        for name, number in _shares_compared(formula):
            if number_in(number) > 1:
                cause = "is a share, so it never passes 1. Write it like 50%, or count 'enemies'."
                raise InputError(formula.error(f"'{name.words[0]}' {cause}", name.at).cause, at=at)

    def lint_warnings(self, formula: Formula) -> Iterator[str]:
        """Where it may take a share of several people for something else."""
        many = [name_key(f"{name}.down") for name, one in self.people.items() if one["heads"] > 1]
        tested = [formula.tree]
        for node in formula.tree.nodes():
            if node.kind in ("both", "either", "negation", "choice"):
                tested += node.parts[:-1:2] if node.kind == "choice" else node.parts
        for name in (node.words[0] for node in tested if node.kind == "name"):
            if name_key(name) in many:
                yield f"'{name}' is true as soon as one of them is down. For all, write '{name} = 100%'."
        for node, number in _shares_compared(formula):
            if name_key(name := node.words[0]) in many and number.words[0] == "1":
                yield f"'{name}' is a share, so 1 is all of them. Write 100%, or '{name} > 0' for any."


def _check_ask(value: Value, code: Sequence[Instruction], at: Steps) -> None:
    if any(
        line["operation"] in (Operation.ROLL, Operation.DEAL)
        or (line["operation"] == Operation.LOOK_UP and line["detail"] > Where.WISH)
        for line in code
    ):
        raise InputError("an ask reads how the fight ended, so it cannot roll dice.", at=at)
    if value.below != ONE:
        cause = "an ask must be a test or a whole number."
        raise InputError(f"{cause} Compare it, as in 'party.down > 0', or put floor( ) around it.", at=at)


def _shares_compared(formula: Formula) -> Iterator[tuple[Node, Node]]:
    """Each `.down` that is compared with a plain number, and that number."""
    for node in formula.tree.nodes():
        for pair in pairwise(node.parts if node.kind == "test" else ()):
            for name, number in (pair, pair[::-1]):
                if (name.kind, number.kind) == ("name", "number") and name.words[0].lower().endswith(".down"):
                    yield name, number


def placed(at: Steps, inside: Steps) -> tuple[Any, ...]:
    """In a day, the party is written once, and each fight has only its enemies."""
    if inside and at[:1] == ("sides",) and len(at) > 1:
        return at[1:] if at[1] == "party" else (*inside, *at[1:])
    return (*inside, *at)


def where_it_fails(at: Steps, inside: Steps) -> str:
    """A sentence to end a refusal with, if its keys do not name the day's fight."""
    return f" This is in the fight '{inside[-1]}'." if placed(at, inside)[: len(inside)] != inside else ""


def _asked(is_test: bool) -> Asked:
    return Asked(start=0, is_test=is_test, plain=0, count=0, options=[], most=0)


def results_of(form: type[Form], key: str, formula: Formula) -> list[Any]:
    """What a tactic's formula may come to. Empty for a number that has too many values to list."""
    plain = fields_by_key(form)[key].default
    if isinstance(plain, Choice):
        return [*dict.fromkeys([plain, *_words_in(formula, formula.tree, type(plain))])]
    if isinstance(plain, bool):
        return [False, True]
    return [*bounds] if len(bounds := bounds_of(form, key)) <= MOST_OPTIONS else []


def _words_in(formula: Formula, node: Node, choices: type[Choice]) -> Iterator[Choice]:
    if node.kind in ("choice", "group"):
        for branch in (*node.parts[1::2], node.parts[-1]):
            yield from _words_in(formula, branch, choices)
        return
    try:
        yield choices.read(node.words[0] if node.kind == "name" else None)
    except InputError as error:
        wanted = f"this must be {listing((member.word for member in choices), 'or')}."
        raise formula.error(error.cause if node.kind == "name" else wanted, node.at) from None
