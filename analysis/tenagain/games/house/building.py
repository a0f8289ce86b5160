"""Gathering one set-up's house rules from the scenario and the sheets, into the records that rules read."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from tenagain.common.errors import InputError
from tenagain.common.names import name_key, spelling, unknown
from tenagain.dice.tables import extended
from tenagain.engine.house.records import (
    FRAME,
    MOST_ASKED,
    MOST_PEOPLE,
    NONE,
    VALUE,
    Asked,
    House,
    Person,
    Span,
)
from tenagain.engine.house.summary import LEFT_OUT, HouseSummary, OwnNumber, RuleInForce
from tenagain.engine.narrate import ChangedNumbers
from tenagain.engine.reads import tracked
from tenagain.engine.setup import Kind, Metric, Setup
from tenagain.games.formulas.assembly import Assembler
from tenagain.games.formulas.translation import FormulaError
from tenagain.games.house.declarations import (
    BookNumber,
    Rulebook,
    as_held,
    book_numbers,
    numbers_in,
    words_of,
)
from tenagain.games.house.forms import ClauseForm, RuledEntry, RulesForm
from tenagain.games.house.lint import lint_warnings
from tenagain.games.house.names import Columns, Facts, SheetRow
from tenagain.games.house.script_forms import ACTIONS, CHOICES, CONDITIONS, TEAM, Aim
from tenagain.games.house.sources import Declared, Held, Source, by_name
from tenagain.games.house.vocabulary import Vocabulary
from tenagain.games.house.writing import HouseWriter, empty_house

MOST_FACTS_OF_A_STEP = 15
_EMPTY = empty_house()
_WEAPONS = ("weapon", "explosive")


class HouseBuilder:
    def __init__(self, rulebook: Rulebook, rulings: Mapping[str, Any], scenarios: RulesForm | None) -> None:
        self.rulebook, self._left_out = rulebook, rulings.get(LEFT_OUT, ())
        self._sources = [Source("", "scenario", 0, scenarios)] if scenarios else []
        self._scenarios = [*self._sources]
        self.columns, self._rows = Columns(), dict[Hashable, int]()
        self._held: dict[tuple[OwnNumber, str], None] = {}
        self._asked: dict[Hashable, Callable[[Vocabulary], Asked]] = {}
        self._spares: list[Source] = []
        """These are the rules of weapons that are only carried."""
        self.known: Vocabulary | None = None
        """This is there once the house is written, if it has any formula."""
        self.is_searched = False
        self._shared: dict[Any, Any] = {}
        readings = {name: tracked(value) for name, value in rulings.items()}
        self.rules: Any = self._numbers(rulebook.records[0], self._scenarios, {**readings, "house": _EMPTY})
        """The rulings and the scenario's numbers, and in the end the `house`."""

    def _given(self, sources: Sequence[Source]) -> Iterator[Declared]:
        every = (Declared(source, "", *rule) for source in sources for rule in source.rules.given())
        return (one for one in every if not one.is_in(self._left_out))

    def table(self, name: str) -> Any:
        return next((one.value for one in self._given(self._scenarios) if one.name == name), None)

    def numbers(self, record: Any, *holders: Held) -> Any:
        """The last holder that gives a number has the last word. Holders without rules share one record."""
        if own := [Source(title, "", 0, sheet.house_rules) for title, sheet in holders if sheet.house_rules]:
            return self._numbers(record, [*self._scenarios, *own], {})
        if record not in self._shared:
            self._shared[record] = self._numbers(record, self._scenarios, {})
        return self._shared[record]

    def _numbers(self, record: Any, sources: Sequence[Source], beside: dict[str, Any]) -> Any:
        declared, numbers = numbers_in(record), book_numbers(record) | beside
        if not (given := [one for one in self._given(sources) if one.name in declared]):
            return numbers
        changed = ChangedNumbers(numbers | {one.name: as_held(one.value) for one in given})
        changed.changes = {
            one.name: f"  House rule {one.heading}: {words_of(declared[one.name].book)} "
            f"becomes {words_of(one.value)}."
            for one in given
        }
        return changed

    def add_weapon(self, weapon: Held, facts: Callable[[], Facts]) -> int:
        """Returns its row. Explosives count as weapons."""
        if (key := id(weapon.sheet)) not in self._rows:
            self._rows[key] = len(self.columns.weapons)
            self.columns.weapons.append(SheetRow(weapon.title, facts, weapon.sheet.numbers))
            self._add_holder(weapon, self._rows[key], self.columns.weapons[-1], "")
        return self._rows[key]

    def add_fighter(
        self, key: Hashable, character: Held, weapons: Sequence[Held], armor: Sequence[Held],
        facts: Callable[[], Facts],
    ) -> int:  # fmt: skip
        """Returns its row, which those of one `key` share. The first of its weapons is in hand.

        The numbers of several pieces of armor add up.
        """
        if key not in self._rows:
            in_hand = {f"weapon.{name}": number for name, number in weapons[0].sheet.numbers.items()}
            numbers = character.sheet.numbers | in_hand
            for name, number in (pair for piece in armor for pair in piece.sheet.numbers.items()):
                path = f"armor.{name_key(name)}"
                numbers[path] = numbers.get(path, Fraction(0)) + number
            self._rows[key] = len(self.columns.fighters)
            row = SheetRow(character.title, facts, numbers, (character, *weapons, *armor))
            self.columns.fighters.append(row)
            self._add_holder(character, self._rows[key], row, "")
            for piece in armor:
                self._add_holder(piece, self._rows[key], row, "armor.")
        return self._rows[key]

    def _add_holder(self, holder: Held, number: int, row: SheetRow, prefix: str) -> None:
        title, sheet = holder
        if sheet.house_rules:
            self._sources.append(Source(title, sheet.held_as(), number, sheet.house_rules))
        for name in sheet.numbers:
            taken = {*self.rulebook.states} - {*self.rulebook.yielding} if sheet.called == "character" else ()
            states = (state.name for state in taken)
            if name_key(prefix + name) in map(name_key, (*row.facts, *states)):
                raise InputError(
                    f"the number '{name}' of {title} has the name of one on its sheet. Rename it."
                )
            section = "weapons" if sheet.called == "explosive" else sheet.section
            self._held[OwnNumber(section, name_key(name)), f"'{name}' of {title}"] = None

    def add_formula(self, key: Hashable, write: Callable[[Vocabulary], Asked]) -> int:
        """One that is at no step. It is written once all sheets are known. Returns its number, from 1."""
        self._asked.setdefault(key, write)
        if len(self._asked) > MOST_ASKED:
            raise InputError(
                f"the tactics, goals and reasons to flee are past the limit of {MOST_ASKED} formulas."
            )
        return [*self._asked].index(key) + 1

    @property
    def names_read(self) -> set[str]:
        return self.known.names_read if self.known else set()

    @property
    def has_formulas(self) -> bool:
        return bool(self._asked) or any(
            one.section or isinstance(one.value, ClauseForm) for one in self._all()
        )

    @property
    def has_actions_on_allies(self) -> bool:
        aims = (one.value.target for one in self._all() if one.section == ACTIONS)
        return any(aim not in (None, Aim.ENEMY) for aim in aims)

    def _in_force(self) -> Iterator[RuleInForce]:
        for one in (one for one in self._all() if not one.source.is_the_games):
            yield one.in_force(self._book_words(one), self._advice(one))

    def _all(self) -> Iterator[Declared]:
        """Yields every rule once. Of a weapon that is only carried, only the sections count."""
        seen: set[tuple[str, str]] = set()
        for one in (one for source in (*self._sources, *self._spares) for one in source.declared()):
            counts = one.value is not None and (
                one.section or not any(one.source is spare for spare in self._spares)
            )
            if counts and (one.source.title, one.label) not in seen:
                seen.add((one.source.title, one.label))
                yield one
                yield from (inner for source in one.own_rules for inner in source.declared() if inner.value)

    def _add_spares(self) -> None:
        for title, sheet in (one for row in self.columns.fighters for one in row.holders):
            if sheet.held_as() in _WEAPONS and sheet.house_rules and id(sheet) not in self._rows:
                self._rows[id(sheet)] = len(self.columns.weapons)
                self.columns.weapons.append(SheetRow(title, getattr(sheet, "facts"), sheet.numbers))  # noqa: B009
                self._spares.append(Source(title, sheet.called, self._rows[id(sheet)], sheet.house_rules))
                self._held |= {(OwnNumber("weapons", name_key(name)), ""): None for name in sheet.numbers}

    def _held_by(self, row: int) -> list[Source]:
        ruled = {id(one.sheet): one for one in self.columns.fighters[row].holders if one.sheet.house_rules}
        return [
            Source(title, sheet.held_as(), self._row_of(sheet, row), sheet.house_rules)
            for title, sheet in ruled.values()
            if sheet.house_rules
        ]

    def _row_of(self, sheet: RuledEntry, holders: int) -> int:
        return self._rows[id(sheet)] if sheet.held_as() in _WEAPONS else holders

    def finish(
        self,
        setup: Setup,
        fighters: Sequence[Any],
        people: Mapping[str, int] | None = None,
        max_rounds: int = 1,
    ) -> Setup:
        """Completes the `rules` in the scene. The dice of formulas go after the set-up's own.

        `people` has the most fighters that each name of a fight stands for.
        """
        self._add_spares()
        sources = [*self._sources, *self._spares]
        self._check_tactics(sources)
        if not (sources or self._held or self._asked):
            return setup
        in_force = tuple(self._in_force())
        summary = HouseSummary(in_force, tuple(self._held))
        if not self.has_formulas:
            return replace(setup, house=summary)
        # A lone roll has no combatants, and is no reason to refuse a rule that names one.
        writer = self._write(setup, sources, fighters, people or ({} if len(fighters) > 1 else None))
        known = writer.known
        self.rules["house"]["last_round"] = max_rounds if "round" in known.names_read else 0
        if people is None:
            self.rules["house"] = self.with_fighters(fighters, {})
        declared = tuple(
            (OwnNumber("characters" if section == CONDITIONS else section, key), "")
            for (section, key), one in known.declared.items()
            if one.value is not None
        )
        unused = tuple(one for one in setup.notes.unused if name_key(one.path[-1]) not in known.names_read)
        setup = replace(
            setup,
            tables=extended(setup.tables, tuple(known.out.distributions)),
            formulas=tuple(known.formulas),
            effort=setup.effort * (1 + known.most_passes // 10),
            house=HouseSummary(in_force, summary.held + declared, tuple(known.lookups)),
            notes=replace(setup.notes.warning_of([*self._lint_warnings(), *writer.warnings]), unused=unused),
        )
        return self._with_tallies(setup, known, fighters)

    def _write(
        self,
        setup: Setup,
        sources: Sequence[Source],
        fighters: Sequence[Any],
        people: Mapping[str, int] | None,
    ) -> HouseWriter:
        for number, row in enumerate(self.columns.fighters):
            row.sources = [*self._scenarios, *self._held_by(number)]
            row.weapon = self._rows[id(row.holders[1].sheet)] if self.columns.weapons else 0
        numbers = self._readable_numbers()
        out = Assembler(len(setup.tables.distributions), FRAME + VALUE + MOST_FACTS_OF_A_STEP)
        stride = 1 + max((fighter["slot"]["index"] for fighter in fighters), default=0)
        known = Vocabulary(out, self.rulebook, numbers, self.columns, sources, self._left_out, people, stride)
        known.is_searched = self.is_searched
        steps = [*self._given([*self._sources, *known.condition_rules])]
        writer = self._writer(known)
        self.known, self.rules["house"] = known, writer.write(steps, [*self._asked.values()])
        if len(known.named) > MOST_PEOPLE:
            raise InputError(f"the formulas name more combatants than the limit of {MOST_PEOPLE}.")
        return writer

    def _readable_numbers(self) -> dict[str, Any]:
        return {
            name: value
            for record in self.rulebook.records
            for name, value in self.numbers(record).items()
            if type(numbers_in(record)[name].book) in (int, tuple)
        }

    def _writer(self, known: Vocabulary) -> HouseWriter:
        return HouseWriter(known)

    def with_fighters(self, fighters: Sequence[Any], people: Mapping[str, Person]) -> House:
        """Returns the finished house, with what these fighters start with, and whom each name stands for."""
        house: House = self.rules["house"] | {"fighters": len(fighters), "firsts": [], "spans": []}
        house["pages"] = [NONE] * len(fighters) if house["has_ledger"] else []
        if not (known := self.known):
            return house
        by_key = {name_key(name): person for name, person in people.items()}
        house["people"] = [by_key.get(key, Person(first=0, stop=0, heads=0)) for key in known.named]
        rows_and_sides = [(one["row"], one["slot"]["side"]) for one in fighters]
        for key, column in known.kept.items():
            firsts = [(column.firsts[row] if column.firsts else 0, side) for row, side in rows_and_sides]
            if key[0] == TEAM:
                firsts = [
                    (self._team_number(key[1], [row for row, at in rows_and_sides if at == side]), side)
                    for side in (0, 1)
                ]
            for first, side in firsts + [(0, 1)] * (known.stride - len(firsts)):
                house["firsts"].append(first)
                house["spans"].append(min(column.span, Span.FIGHT) if side else column.span)
        return house

    def _team_number(self, key: str, rows: Sequence[int]) -> int:
        """One that a fighter gives wins over the scenario's."""
        given = [one for row in rows if (one := by_name(self.columns.fighters[row].sources, TEAM).get(key))]
        own = [one for one in given if one.source.called != "scenario"] or given
        for one in (one for one in own if one.value != own[0].value):
            cause = f"the {own[0].heading} is {own[0].value}. A side has only one, so make them agree."
            raise FormulaError(cause, *one.where())
        return int(own[0].value) if own else 0

    def _check_tactics(self, sources: Sequence[Source]) -> None:
        """A tactic may name an action or a choice that is taken away, so that a sweep can do that."""
        for number, row in enumerate(self.columns.fighters):
            tactics, written = row.tactics, row.tactics.model_fields_set
            if not (tactics.own or tactics.order or (sources and written)):
                continue
            conditions = (
                rules for source in sources for one in source.entries(CONDITIONS) for rules in one.own_rules
            )
            held = [*self._scenarios, *self._held_by(number), *conditions]
            actions, choices = (
                [one.name for source in held for one in source.entries(key)] for key in (ACTIONS, CHOICES)
            )
            for name in (one for one in (*actions, *choices) if spelling(one, written) in written):
                cause = f"'{name}' is one of the game's tactics too. Rename the action or the choice."
                raise FormulaError(cause, tactics.place, (row.title, "tactics", name))
            for name, (_, place) in tactics.own.items():
                if name_key(name) not in map(name_key, (*actions, *choices)):
                    cause = unknown("tactic", name, [*type(tactics).model_fields, *actions, *choices])
                    raise FormulaError(cause, place, (row.title, "tactics", name))
            for name in (name for name in tactics.order if name_key(name) not in map(name_key, actions)):
                raise FormulaError(
                    unknown("action", name, actions), tactics.place, (row.title, "tactics", "order")
                )

    def _with_tallies(self, setup: Setup, known: Vocabulary, fighters: Sequence[Any]) -> Setup:
        if not setup.trial.fight:
            lost = (
                f"The tally '{name}' is a metric only of a fight or a day." for name in known.tallies.values()
            )
            return replace(setup, notes=setup.notes.warning_of(lost))
        sides = {self.columns.fighters[one["row"]].title: one["slot"]["side"] for one in fighters}
        metrics = [*setup.metrics]
        for column, ((title, _), name) in enumerate(known.tallies.items(), setup.columns):
            if name_key(f"{title}.{name}") in (name_key(metric.name) for metric in metrics):
                raise InputError(f"'{title}.{name}' is a metric already. Give the tally another name.")
            words = f"mean count of “{name.replace('_', ' ')}” for {title}"
            metrics.append(Metric(Kind.MEAN, words, f"{title}.{name}", column, side=sides[title], good=0))
        return replace(setup, metrics=tuple(metrics), columns=setup.columns + len(known.tallies))

    def _lint_warnings(self) -> Iterator[str]:
        for one in self._all():
            whose = "game's" if one.source.is_the_games else "house rule"
            yield from (f"The {whose} {one.heading} {warning}" for warning in lint_warnings(one))

    def _book_words(self, one: Declared) -> str:
        rule = None if one.section else self.rulebook.rules[one.name]
        return words_of(rule.book) if isinstance(rule, BookNumber) else ""

    def _advice(self, one: Declared) -> str:
        rule = None if one.section else self.rulebook.rules[one.name]
        return rule.on_a_weapon if isinstance(rule, BookNumber) and one.source.called == "weapon" else ""
