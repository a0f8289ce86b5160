"""What is valid in a game file, but seldom what its author means."""

from collections.abc import Iterator, Sequence

from tenagain.common.names import likely_meant, name_key
from tenagain.common.prose import counted
from tenagain.engine.house.records import NONE, Action, Group
from tenagain.games.game_files.records import Step
from tenagain.games.game_files.sheet import Percentage
from tenagain.games.game_files.writing import GameWriter
from tenagain.games.house.names import Items, SheetRow, Word
from tenagain.games.house.script_forms import CONDITIONS
from tenagain.games.house.sources import Source
from tenagain.games.house.vocabulary import Vocabulary


def words_on(row: SheetRow) -> Iterator[str]:
    for value in row.facts.values():
        yield from (one for one in (value if isinstance(value, Items) else [value]) if isinstance(one, Word))


def word_warnings(known: Vocabulary, own_words: Sequence[str]) -> Iterator[str]:
    """A word that is spelt in two ways would never match, and 60% is never above a d100."""
    named, spelt, games = known.game.words_named, known.columns.words, {*map(name_key, own_words)}
    held = {name_key(word): row.title for row in known.columns.fighters for word in words_on(row)}
    for key in (key for key in spelt if key not in games and (key in named) != (key in held)):
        if meant := likely_meant(key, {*games, *(held if key in named else named)} - {key}):
            where = "in a script" if key in named else f"on the sheet of {held[key]}"
            yield f"The word '{spelt[key]}' {where} matches no other. Did you mean '{spelt[meant]}'?"
    if any("of 100 sides" in reading for formula in known.formulas for reading in formula.readings):
        for path, value in (pair for row in known.columns.fighters for pair in row.facts.items()):
            if isinstance(value, Percentage) and name_key(path.rpartition(".")[2]) not in known.game.fixed:
                told = f"'{path}' is {float(value):g}, as it is written with %."
                yield f"{told} To compare it with a d100, write {float(100 * value):g}."


def unused_entries(writer: GameWriter, game: Source) -> Iterator[str]:
    """A game holds much that one fight has no use for, so only what could never be used is told."""
    known, house = writer.known, writer.house
    for one in game.entries(CONDITIONS):
        if one.key not in known.changed:
            yield f"No script gives the condition '{one.name}'."
    has_one_action = (
        writer.formulas.actions_per_turn is None and not house["steps"] >> Step.ACTIONS_PER_TURN & 1
    )
    reasons, possible = dict[str, str](), set[str]()
    for row, repertoire in zip(known.columns.fighters, house["repertoires"], strict=True):
        actions = house["actions"][repertoire["first_action"] : repertoire["stop_action"]]
        for place, action in enumerate(actions):
            hiding = (
                one for one in actions[:place] if _is_always_taken(one) and one["cost"] <= action["cost"]
            )
            if has_one_action and action["cost"] > 1:
                reasons[f"{action}"] = f"it costs {counted(action['cost'], 'action')}, and a turn has 1"
            elif (earlier := next(hiding, None)) and not row.tactics.order:
                reasons[f"{action}"] = f"'{earlier}' comes before it, and has no 'needs' or 'when'"
            else:
                possible.add(f"{action}")
    for name, reason in reasons.items():
        if name not in possible and name_key(name) in known.game.actions:
            yield f"The action '{name}' is never taken: {reason}."


def _is_always_taken(action: Action) -> bool:
    is_untested = (
        action["needs"]["start"] == action["when"]["start"] == action["routine"]["condition"] == NONE
    )
    return is_untested and action["group"] != Group.FALLEN
