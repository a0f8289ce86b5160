"""Where house rules stand, and which of them hold for one fighter."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from tenagain.common.errors import Place, Steps
from tenagain.common.names import name_key
from tenagain.engine.house.summary import RuleInForce
from tenagain.games.house.declarations import SECTIONS, words_of
from tenagain.games.house.forms import RULES, RuledEntry, RulesForm
from tenagain.games.house.script_forms import CHOICES, CONDITIONS, MOVES, TEAM, TRIGGERS, read_signature
from tenagain.games.house.script_syntax import Script


class Held(NamedTuple):
    """An entry, by what a trace calls it."""

    title: str
    sheet: RuledEntry


class Source(NamedTuple):
    """The `rules` of the scenario, of an entry, or of a condition."""

    title: str
    called: str
    row: int
    rules: RulesForm
    condition: str = ""
    is_the_games: bool = False
    """A game file's own rules stand at its top level, and are no house rules."""

    def declared(self) -> Iterator["Declared"]:
        """Yields the numbers, tables and steps, and then the entries of each section."""
        for name, value in self.rules.given():
            yield Declared(self, "", name, value)
        for section in SECTIONS:
            yield from self.entries(section)

    def entries(self, section: str) -> Iterator["Declared"]:
        """An entry that is None takes away an earlier one of its name."""
        for name, value in self.rules.entries(section):
            yield Declared(self, section, name, value)


class Declared(NamedTuple):
    """One rule, or one entry of a section such as `actions`."""

    source: Source
    section: str
    name: str
    value: Any

    @property
    def key(self) -> str:
        return name_key(read_signature(self.name).name if self.section == MOVES else self.name)

    @property
    def label(self) -> str:
        """Returns words such as "action 'patch_up'"."""
        own = f"{SECTIONS[self.section].noun} '{self.name}'" if self.section else self.name
        return f"{own} while {self.source.condition}" if self.source.condition else own

    @property
    def heading(self) -> str:
        return f"{self.label} of {self.source.title}" if self.source.title else self.label

    def where(self, *keys: str | int) -> tuple[Place, Steps]:
        source, own = self.source, (*filter(None, [self.section]), self.name, *keys)
        inside = (CONDITIONS, source.condition, RULES) if source.condition else ()
        above = () if source.is_the_games else (*filter(None, [source.title]), RULES)
        return source.rules.place_of(*own), (*above, *inside, *own)

    def is_in(self, keys: Collection[tuple[str, str]]) -> bool:
        return (self.source.title, self.label) in keys and not self.source.is_the_games

    @property
    def script(self) -> Script | None:
        script = self.value if isinstance(self.value, Script) else getattr(self.value, "do", None)
        return script if isinstance(script, Script) else None

    def in_force(self, book: str, advice: str) -> RuleInForce:
        """Returns what a report or a warning tells of it."""
        told = {TEAM: "It starts at {}.", CHOICES: "The plain answer is {}.", MOVES: "", TRIGGERS: ""}
        text = told.get(self.section, "{}").format(words_of(self.value))
        script = self.script.text if self.script else ""
        return RuleInForce(self.source.title, self.label, text, book, self.section, script, advice)

    @property
    def own_rules(self) -> list[Source]:
        """Returns those that a condition holds, if this is one."""
        if self.section != CONDITIONS or not (self.value and self.value.rules):
            return []
        return [self.source._replace(called="condition", row=0, rules=self.value.rules, condition=self.name)]


def by_name(
    sources: Iterable[Source], section: str, left_out: Collection[tuple[str, str]] = ()
) -> dict[str, Declared]:
    """Of two entries with one name, the later wins."""
    every = (one for source in sources for one in source.entries(section))
    found = {one.key: one for one in every if not one.is_in(left_out)}
    return {key: one for key, one in found.items() if one.value is not None}


def triggers_of(sources: Iterable[Source]) -> list[Declared]:
    """Triggers add up, so that a talent does not take away the scenario's."""
    found: list[Declared] = []
    for one in (one for source in sources for one in source.entries(TRIGGERS)):
        found = [*found, one] if one.value else [other for other in found if other.name != one.name]
    return found
