"""A file of house rules that is laid over scenarios from outside, and the games that it is for."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tenagain.common.errors import InputError, Place
from tenagain.common.prose import listing
from tenagain.engine.house.summary import Lookup
from tenagain.files.tree import Map, from_python
from tenagain.games.house.forms import RULES
from tenagain.games.ruleset import Ruleset
from tenagain.rulesets import find_ruleset, is_file_name, package_names
from tenagain.scenario.rule_files import RuleFile, RuleReader, read_rule_file
from tenagain.scenario.template import ExperimentTemplate

PLAIN_FIGHT: dict[str, Any] = {"sides": {"first side": {"one": {}}, "second side": {"another": {}}}}


class OtherGame(InputError):
    """The rules are for none of a scenario's parts."""


@dataclass(frozen=True)
class Overlay:
    file: RuleFile
    games: tuple[str, ...]
    """These are the installed games that it is for."""
    strangers: int = 0
    """Its formulas have this many names that those games lack."""
    refusals: tuple[tuple[Ruleset, InputError], ...] = ()
    """These say why it is for no installed game. It may still be for a game file."""

    def is_for(self, ruleset: Ruleset) -> bool:
        if not ruleset.game_file:
            return ruleset.name in self.games
        return self.file.fits(ruleset) and bool(self.file.ruleset or not self._refusal_of(ruleset))

    def _refusal_of(self, game: Ruleset) -> InputError | None:
        try:
            lookups = _unknown_names(game, self.file)
        except InputError as refusal:
            return refusal
        is_worse = self.games and len(lookups) > self.strangers
        return InputError(*lookups[0][1:]) if is_worse else None

    def check_games(self, rulesets: Sequence[Ruleset]) -> None:
        if any(map(self.is_for, rulesets)):
            return
        files = (one for one in rulesets if one.game_file and self.file.fits(one))
        refusals = [(one, refusal) for one in files if (refusal := self._refusal_of(one))]
        if refusals := [*refusals, *self.refusals]:
            refusal = min(refusals, key=self._distance)[1]
            raise OtherGame(refusal.cause, refusal.place, refusal.at, refusal.errors[1:])
        games, own = self.games or [self.file.ruleset], dict.fromkeys(one.name for one in rulesets)
        cause = f"these are rules for {listing(games, 'or')}, and the scenario is for {listing(own)}."
        raise OtherGame(cause, Place(str(self.file.path)))

    def _distance(self, refused: tuple[Ruleset, InputError]) -> tuple[int, bool]:
        """The game that knows most of the rules is the one that was meant."""
        known = refused[0].rulebook.rules if refused[0].rulebook else {}
        misses = [name for name in self.file.rules.spelt_as(known) if name not in known]
        return len(misses), "Did you mean" not in refused[1].cause


def read_overlay(path: Path) -> Overlay:
    """Unless it names its game, it is for those that know its rules, and most names in its formulas."""
    file = read_rule_file(path)
    if is_file_name(file.ruleset):
        return Overlay(file, ())
    try:
        rulesets = [*map(find_ruleset, [file.ruleset] if file.ruleset else package_names())]
    except InputError as error:
        raise InputError(error.cause, Place(str(path))) from None
    strangers, refusals = {}, []
    for ruleset in (one for one in rulesets if one.rulebook or file.ruleset):
        try:
            strangers[ruleset.name] = len(_unknown_names(ruleset, file))
        except InputError as refusal:
            refusals.append((ruleset, refusal))
    if not strangers:
        return Overlay(file, (), refusals=tuple(refusals))
    fewest = min(strangers.values())
    return Overlay(file, tuple(name for name, count in strangers.items() if count == fewest), fewest)


def _unknown_names(ruleset: Ruleset, file: RuleFile) -> list[Lookup]:
    """The rules are tried on a roll, as that needs no sheets, or on a game file's plainest fight."""
    reader, place = RuleReader(ruleset, Path()), file.rules.place
    kind = "fight" if ruleset.game_file else "roll"
    block = from_python(PLAIN_FIGHT if ruleset.game_file else {ruleset.roll_fields[0]: 1})
    block.put(RULES, reader.merged(file.rules, place), place)
    house = ExperimentTemplate(ruleset, kind, block, place, Map(), ruleset.catalog, reader).setup([]).house
    return [one for one in house.lookups if one.number not in dict(house.held)]
