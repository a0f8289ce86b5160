"""An experiment block with its rulings and catalog: everything that a sweep point starts from."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path as FilePath
from typing import Any

from tenagain.common.errors import InputError, Place, as_one
from tenagain.common.names import name_key, unknown
from tenagain.engine.setup import Setup
from tenagain.engine.waiting import checkpoint
from tenagain.files.catalog import Catalog
from tenagain.files.forms import keys_of
from tenagain.files.text import Written
from tenagain.files.tree import Map, place_of
from tenagain.games.formulas.translation import FormulaError
from tenagain.games.house.declarations import BookNumber
from tenagain.games.house.forms import RULES, read_fraction, rules_over
from tenagain.games.ruleset import Experiment, Ruleset
from tenagain.games.rulings import form_of
from tenagain.scenario.key_paths import Change, Path, changed, fields_at, followed
from tenagain.scenario.rule_files import RuleReader

RULINGS = "rulings"


@dataclass(frozen=True)
class ExperimentTemplate:
    ruleset: Ruleset
    kind: str
    block: Map
    place: Place
    rulings: Map
    catalog: Catalog
    rule_reader: RuleReader
    keeps_ledger: bool = False
    """Whether its fights also tell who did what."""
    _latest: list[tuple[Change, tuple[Map, Map]]] = field(default_factory=list, init=False, compare=False)
    """The trees after each of the latest changes. The next point of a sweep shares its first ones."""

    @property
    def experiment(self) -> type[Experiment]:
        return self.ruleset.experiments[self.kind]

    @property
    def files(self) -> dict[FilePath, Written]:
        """Returns the game file, the catalogs and the files of rules, as they were read."""
        game = self.ruleset.game_file.files if self.ruleset.game_file else {}
        return {**game, **self.catalog.files} | {
            path: one.written for path, one in self.rule_reader.files.items()
        }

    @cached_property
    def readings(self) -> dict[str, Any]:
        """Every ruling's reading, before any sweep."""
        return self._readings(self.rulings)

    def _readings(self, rulings: Map) -> dict[str, Any]:
        return dict(form_of(self.ruleset.rulings_record).read(rulings, rulings.place, at=(RULINGS,)))

    def is_read(self, ruling: str, reads: frozenset[str]) -> bool:
        """Whether a run with these `reads` read the ruling. If not, no other reading changes its trials."""
        return ruling in (reads if self.ruleset.rulings[ruling].is_tracked else self.experiment.reads)

    def resolve(self, written: str, place: Place) -> tuple[Path, Any]:
        """The full path that was meant, and the type at its end. A combatant's name wins over any key."""
        path = tuple(step.strip() for step in written.split("."))
        names = map(name_key, self.experiment.shortcuts(self.block))
        key = "" if name_key(path[0]) in names else name_key(path[0])
        try:
            if key == RULINGS:
                if len(path) == 1:
                    raise InputError("name one ruling, as in 'rulings.NAME'.")
                ruling, kind = followed(form_of(self.ruleset.rulings_record), path[1:])
                return (RULINGS, *ruling), kind
            if key == self.kind and len(path) > 1:
                raise InputError(f"a path starts inside the block. Did you mean '{'.'.join(path[1:])}'?")
            path = self.experiment.route(self.block, path)
            if path[0] not in keys_of(self.experiment):
                rulings = [
                    f"{RULINGS}.{name}"
                    for name in self.ruleset.rulings
                    if name_key(name) == name_key(path[0])
                ]
                rules = self.ruleset.rulebook.rules if self.ruleset.rulebook else {}
                rulings += [f"{RULES}.{name}" for name in rules if name_key(name) == name_key(path[0])]
                known = [*keys_of(self.experiment), *self.experiment.shortcuts(self.block), RULINGS]
                raise InputError(unknown("key", path[0], rulings or known))
            return followed(self.experiment, path)
        except InputError as error:
            raise InputError(f"the path '{written}' leads nowhere: {error.cause}", place) from None

    def short_name(self, path: Path) -> str:
        return self.experiment.short_name(self.block, path)

    def applied(self, changes: Iterable[Change]) -> tuple[Map, Map]:
        """The block and the rulings after these changes, made in the order given."""
        trees, stages, latest = (self.block, self.rulings), [], self._latest[:]
        for place, change in enumerate(changes):
            if place >= len(latest) or latest[place][0] is not change:
                latest = []
            trees = latest[place][1] if latest else self._after(change, *trees)
            stages.append((change, trees))
        self._latest[:] = stages
        return trees

    def _after(self, change: Change, block: Map, rulings: Map) -> tuple[Map, Map]:
        if change.path[0] == RULINGS:
            rulings = rulings.overlaid()
            rulings.put(change.path[1], change.value, change.place)
        elif change.path == (RULES,) and self.ruleset.rulebook:
            block = block.overlaid()
            block.put(RULES, self.rule_reader.merged(change.value, change.place), change.place)
        else:
            block = changed(
                self.experiment,
                self._with_the_games_entry(block, change.path),
                self.place,
                change.path,
                change,
                self.catalog,
            )
        return block, rulings

    def _with_the_games_entry(self, block: Map, path: Path) -> Map:
        """A path into a game file's own action or condition changes a copy of it, as a house rule."""
        if not self.ruleset.game_file or path[0] != RULES or len(path) < 4:
            return block
        section = self.ruleset.game_file.tree.only([path[1]]).overlaid()
        if isinstance(section.get(path[1]), Map):
            section[path[1]] = section[path[1]].spelt_as([path[2]]).only([path[2]])
        block = block.overlaid()
        block.put(RULES, rules_over(section, block.get(RULES) or Map()), block.places.get(RULES, self.place))
        return block

    def fields_at(self, path: Path, changes: Iterable[Change]) -> Map:
        return fields_at(self.experiment, self.applied(changes)[0], self.place, path, self.catalog)

    def readings_after(self, changes: Iterable[Change]) -> dict[str, Any]:
        rulings = self.applied(change for change in changes if change.path[0] == RULINGS)[1]
        return self.readings if rulings is self.rulings else self._readings(rulings)

    def number_at(self, path: Path, changes: list[Change]) -> float | None:
        """The value of a house rule's number there: as given, or else the scenario's, or else the book's."""
        book = self.ruleset.rulebook
        rule = book.rules.get(path[-1]) if book and path[-2:-1] == (RULES,) else None
        if not isinstance(rule, BookNumber) or isinstance(rule.book, bool | tuple):
            return None
        given = (self.fields_at(holder, changes).get(path[-1]) for holder in (path[:-1], (RULES,)))
        number = next((read_fraction(value) for value in given if value is not None), Fraction(rule.book))
        return int(number) if number % 1 == 0 else float(number)

    def form(self, changes: Iterable[Change]) -> Experiment:
        return self._read(self.applied(changes)[0])

    def _read(self, block: Map) -> Experiment:
        try:
            form = self.experiment.read(block, self.place, self.catalog, (self.kind,))
        except InputError as error:  # the scenario's rules are only carried in the block
            raise as_one(
                InputError(one.cause, one.place, one.at[1:] if one.at[1:2] == (RULES,) else one.at)
                for one in error.errors
            ) from None
        if self.keeps_ledger:
            form.keep_ledger()
        return form

    def setup(self, changes: Iterable[Change]) -> Setup:
        checkpoint()
        block, rulings = self.applied(changes)
        readings = self.readings if rulings is self.rulings else self._readings(rulings)
        experiment = self._read(block)
        try:
            setup = experiment.set_up(readings)
        except FormulaError as error:
            place = error.place if error.place.file else place_of(block, error.at, self.place)
            raise InputError(error.cause, place, error.at) from None
        except InputError as error:
            raise as_one(
                Impossible(one.cause, place_of(block, one.at, self.place), (self.kind, *one.at))
                for one in error.errors
            ) from None
        if all(one.place.file for one in setup.formulas):
            return setup
        placed = (one._replace(place=place_of(block, one.at, one.place)) for one in setup.formulas)
        lookups = (one._replace(place=place_of(block, one.at, one.place)) for one in setup.house.lookups)
        return replace(setup, formulas=tuple(placed), house=setup.house._replace(lookups=tuple(lookups)))


class Impossible(InputError):
    """Each value is valid, but the rules do not allow them together."""


def wrong_values(template: ExperimentTemplate, changes: Iterable[Change]) -> list[InputError]:
    """Returns the errors in a block that other errors keep from being played.

    A faulty axis may give what is missing.
    """
    try:
        template.form(changes)
    except InputError as error:
        return [one for one in error.errors if not one.cause.endswith("is missing.")]
    return []
