"""What a game declares. Sweeps, claims, studies, traces and reports need nothing else from it."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from tenagain.engine.rulings import Ruling, rulings_of
from tenagain.engine.setup import Setup
from tenagain.files.catalog import Catalog, Entry
from tenagain.files.errors import NOWHERE
from tenagain.files.forms import Form
from tenagain.files.tree import from_python


@dataclass(frozen=True)
class Currency:
    """The field that prices are quoted in.

    A plain version of the thing at `path` has only that `field`, and the fields in `keeps`, which
    say how it is used and not how good it is.
    """

    path: str
    field: str
    unit: str
    """Names the axis of a chart of prices."""
    keeps: tuple[str, ...] = ()
    least: int = 0
    most: int = 100


class Experiment(Form):
    """The form of an experiment block."""

    reads: ClassVar[tuple[str, ...]] = ()
    """The rulings that its rules can read."""
    currency: ClassVar[Currency | None] = None

    @abstractmethod
    def set_up(self, rulings: Any) -> Setup:
        """Checks every bound that the rules rely on: kernels do not. Raises InputError."""


@dataclass(frozen=True, eq=False)
class Ruleset:
    name: str
    title: str
    credit: str
    rulings_record: Any
    experiments: Mapping[str, type[Experiment]]
    entries: tuple[type[Entry], ...]
    catalog_folder: Path
    roll_field: str
    """The key of the `roll` block that `tenagain roll N` fills."""

    @property
    def rulings(self) -> dict[str, Ruling]:
        return rulings_of(self.rulings_record)

    @cached_property
    def catalog(self) -> Catalog:
        files = from_python(sorted(path.name for path in self.catalog_folder.glob("*.yaml")))
        catalog = Catalog({form.section: form for form in self.entries})
        catalog = catalog.extended(files, NOWHERE, self.catalog_folder)
        catalog.files = ()  # these are the user's files alone
        return catalog
