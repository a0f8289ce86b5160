"""What every wizard shares: it asks for each choice as it needs it, and the page shows what was asked."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple

from tenagain.api.view import PartView
from tenagain.app.document import Document
from tenagain.app.yaml_text import typed_value
from tenagain.common.errors import InputError
from tenagain.common.prose import spaced
from tenagain.common.values import expected
from tenagain.plots.chart import Chart
from tenagain.results.text_tables import Table


@dataclass(frozen=True)
class Prompt:
    """Its `value` is one of the options, a list of them, a number within the bounds, or any text."""

    key: str
    label: str
    value: Any
    options: Mapping[str, str] = field(default_factory=dict)
    bounds: range = range(0)
    hint: str = ""
    section: str = ""
    """Its options are the entries of this section of the catalog."""
    most: int = 0
    """A list takes at most so many."""
    may_repeat: bool = False
    is_kept: bool = True
    """Otherwise it follows the other choices, until it is picked."""

    def fits(self, value: Any) -> bool:
        if self.most:
            return (
                isinstance(value, list) and 0 < len(value) <= self.most and all(map(self._is_offered, value))
            )
        if self.bounds:
            return type(value) is int and value in self.bounds
        return self._is_offered(value) if self.options else isinstance(value, str)

    def _is_offered(self, value: Any) -> bool:
        return isinstance(value, str) and value in self.options

    def read(self, text: str) -> Any:
        """Returns the value that the page's control stands for."""
        value = typed_value(text.removesuffix("%")) if self.most or self.bounds else " ".join(text.split())
        value = [*value] if isinstance(value, list) else int(value) if isinstance(value, int) else value
        if self.fits(value):
            return value
        if self.bounds:
            raise InputError(expected(f"a whole number from {self.bounds[0]} to {self.bounds[-1]}", value))
        raise InputError("this choice is no longer offered.")


@dataclass
class Asking:
    document: Document
    chosen: Mapping[str, Any]
    prompts: list[Prompt] = field(default_factory=list)

    def __call__(
        self, key: str, label: str, default: Any, options: Mapping[str, str] = {}, **more: Any
    ) -> Any:
        """Returns what was chosen, if that still fits, or else the default, or else the first option."""
        prompt = Prompt(key, label, default, options, **more)
        first = [[*options][:1]] if prompt.most else [*options][:1]
        fitting = [value for value in (self.chosen.get(key), default, *first) if prompt.fits(value)]
        if not fitting or (prompt.section and not options):
            raise InputError(f"there is nothing to choose for “{label}”.")
        is_kept = prompt.is_kept or prompt.fits(self.chosen.get(key))
        self.prompts.append(replace(prompt, value=fitting[0], is_kept=is_kept))
        return fitting[0]

    def entries(self, section: str) -> dict[str, str]:
        """The user's own come first."""
        catalog = self.document.catalog
        return {name: spaced(name) for name in (*catalog.own_names(section), *catalog.names(section))}

    def entry(self, key: str, label: str, section: str, default: Any, **more: Any) -> Any:
        return self(key, label, default, self.entries(section), section=section, **more)


class Reply(NamedTuple):
    sentence: str
    chart: Chart | None
    """Without one, the usual chart is drawn."""
    table: Table | None


class Wizard(ABC):
    title: ClassVar[str]
    example: ClassVar[str]
    """The list of questions shows this under the title."""
    compares_rules: ClassVar[bool] = False
    """Whether its answer is the question before and after its house rules."""

    @abstractmethod
    def __init__(self, ask: Asking) -> None: ...

    @abstractmethod
    def scenario(self) -> dict[str, Any]: ...

    @abstractmethod
    def reply(self, view: PartView) -> Reply | None:
        """Returns None to leave the answer as any scenario has it."""
