"""An experiment block with its rulings and catalog: everything that a sweep point starts from."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tenagain.engine.ruleset import Experiment, Ruleset
from tenagain.engine.rulings import form_of
from tenagain.engine.setup import Setup
from tenagain.files.catalog import Catalog
from tenagain.files.errors import InputError, Place
from tenagain.files.forms import keys_of
from tenagain.files.names import name_key, unknown
from tenagain.files.tree import Map, place_of
from tenagain.scenario.key_paths import Change, Path, changed, fields_at, followed

RULINGS = "rulings"


@dataclass(frozen=True)
class ExperimentTemplate:
    ruleset: Ruleset
    kind: str
    block: Map
    place: Place
    rulings: Map
    catalog: Catalog

    @property
    def experiment(self) -> type[Experiment]:
        return self.ruleset.experiments[self.kind]

    @cached_property
    def readings(self) -> dict[str, Any]:
        """Every ruling's reading, before any sweep."""
        return self._readings(self.rulings)

    def _readings(self, rulings: Map) -> dict[str, Any]:
        return dict(form_of(self.ruleset.rulings_record).read(rulings, rulings.place, at=(RULINGS,)))

    def resolve(self, written: str, place: Place) -> tuple[Path, Any]:
        """The full path that was meant, and the type at its end."""
        path = tuple(step.strip() for step in written.split("."))
        try:
            if name_key(path[0]) == RULINGS:
                if len(path) == 1:
                    raise InputError("name one ruling, as in 'rulings.NAME'.")
                ruling, kind = followed(form_of(self.ruleset.rulings_record), path[1:])
                return (RULINGS, *ruling), kind
            if name_key(path[0]) == self.kind and len(path) > 1:
                raise InputError(f"a path starts inside the block. Did you mean '{'.'.join(path[1:])}'?")
            path = self.experiment.route(self.block, path)
            if path[0] not in keys_of(self.experiment):
                rulings = [
                    f"{RULINGS}.{name}"
                    for name in self.ruleset.rulings
                    if name_key(name) == name_key(path[0])
                ]
                known = [*keys_of(self.experiment), *self.experiment.shortcuts(self.block), RULINGS]
                raise InputError(unknown("key", path[0], rulings or known))
            return followed(self.experiment, path)
        except InputError as error:
            raise InputError(f"the path '{written}' leads nowhere: {error.cause}", place) from None

    def short_name(self, path: Path) -> str:
        """A path as people write it, such as one that starts at a combatant."""
        shortcuts = self.experiment.shortcuts(self.block).items()
        ways = [(name, *path[len(keys) :]) for name, keys in shortcuts if path[: len(keys)] == keys]
        shortest = min([path, *ways], key=len)
        return ".".join(shortest)

    def applied(self, changes: Iterable[Change]) -> tuple[Map, Map]:
        """The block and the rulings after these changes, made in the order given."""
        block, rulings = self.block, self.rulings
        for change in changes:
            if change.path[0] == RULINGS:
                rulings = rulings.overlaid()
                rulings.put(change.path[1], change.value, change.place)
            else:
                block = changed(self.experiment, block, self.place, change.path, change, self.catalog)
        return block, rulings

    def fields_at(self, path: Path, changes: Iterable[Change]) -> Map:
        return fields_at(self.experiment, self.applied(changes)[0], self.place, path, self.catalog)

    def readings_after(self, changes: Iterable[Change]) -> dict[str, Any]:
        rulings = self.applied(change for change in changes if change.path[0] == RULINGS)[1]
        return self.readings if rulings is self.rulings else self._readings(rulings)

    def form(self, changes: Iterable[Change]) -> Experiment:
        return self.experiment.read(self.applied(changes)[0], self.place, self.catalog, (self.kind,))

    def setup(self, changes: Iterable[Change]) -> Setup:
        block, rulings = self.applied(changes)
        readings = self.readings if rulings is self.rulings else self._readings(rulings)
        experiment = self.experiment.read(block, self.place, self.catalog, (self.kind,))
        try:
            return experiment.set_up(readings)
        except InputError as error:
            raise Impossible(
                error.cause, place_of(block, error.at, self.place), (self.kind, *error.at)
            ) from None


class Impossible(InputError):
    """Each value is valid, but the rules do not allow them together."""
