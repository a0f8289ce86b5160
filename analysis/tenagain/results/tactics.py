"""The tactics that good play found, as tables and as YAML."""

import json
import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

from tenagain.common.prose import side_words
from tenagain.common.values import as_typed
from tenagain.engine.fight.menu import Play, Profile
from tenagain.results.answers import SweepResults
from tenagain.results.text_tables import MOST_ROWS, Table
from tenagain.scenario.model import Part

COLUMNS = ("combatant", "tactic", "value", "share")


def points_words(gap: float) -> str:
    """A bound on a difference between two chances, so it is rounded up."""
    return f"{max(1, math.ceil(1000 * gap)) / 10:.1f} points"


def rows_of(play: Play) -> Iterator[tuple[str, str, str, float]]:
    """Yields the share of fights for each value of each tactic that is not always the plain one."""
    for number, slot in enumerate(play.menu.slots):
        mix, shares = play.mixes[slot.side], Counter[tuple[str, str]]()
        for profile, share in mix if any(profile[number] for profile, _ in mix) else ():
            for key, value in slot.options[profile[number]].settings:
                shares[key, as_typed(value)] += round(100 * share)
        yield from ((slot.combatant, key, value, percent / 100) for (key, value), percent in shares.items())


def tactics_by_combatant(play: Play, side: int, profile: Profile) -> dict[str, dict[str, Any]]:
    """The tactics include those that the file spells out, so that one line can replace the file's."""
    found = {slot.combatant: dict(slot.fixed) for slot in play.menu.slots if slot.side == side}
    for slot, option in play.menu.chosen(profile):
        found[slot.combatant] |= dict(option.settings)
    return found


class TacticsLine(str):
    """A line of YAML to paste under a combatant. It keeps its tactics, which a report puts in words."""

    tactics: dict[str, Any]


def as_yaml(tactics: dict[str, Any]) -> TacticsLine:
    pairs = (f"{key}: {_quoted(as_typed(value))}" for key, value in tactics.items())
    line = TacticsLine("tactics: {" + ", ".join(pairs) + "}")
    line.tactics = tactics
    return line


def _quoted(text: str) -> str:
    return text if text.isidentifier() or text.isdigit() else json.dumps(text, ensure_ascii=False)


def found_table(answers: SweepResults) -> Table | None:
    """Each line can be pasted under its combatant."""
    sweep, rows = answers.part.sweep, []
    for point, play in enumerate(estimate.play for estimate in answers.estimates):
        labels = [as_typed(sweep.label(point, axis)) for axis in range(len(sweep.axes))]
        rows += [[*labels, *row] for row in plans_of(play)] if play else []
    header = [*(axis.name for axis in sweep.axes), "combatant", "to paste", "share of fights"]
    table = Table(
        "The tactics found", header, rows[:MOST_ROWS], len(header) - 1, max(0, len(rows) - MOST_ROWS)
    )
    return table if rows else None


def plans_of(play: Play) -> Iterator[list[str]]:
    for side in play.menu.choosing:
        for number, (profile, share) in enumerate(play.mixes[side], 1):
            found = tactics_by_combatant(play, side, profile)
            plan = f"plan {number}: " if len(found) > 1 and share < 1 else ""  # its lines go together
            for combatant, tactics in found.items():
                yield [combatant, as_yaml(tactics), f"{plan}{share:.0%}"]


def gain_words(answers: SweepResults) -> str:
    gains = [estimate.play.gain for estimate in answers.estimates if estimate.play]
    return (
        f"No change that was tried could gain a side more than {points_words(max(gains))}." if gains else ""
    )


def plain_players(part: Part) -> str:
    """Who is not searched for, as the subject of a sentence. Empty if nobody, or if the sweep decides."""
    choosing = {setup.menu and setup.menu.choosing for setup in part.points.kept}
    if not part.points[0].fighters or len(choosing) > 1:
        return ""
    if not (menu := part.points[0].menu):
        return "both sides"
    return side_words(menu.sides[1 - menu.choosing[0]]) if len(menu.choosing) == 1 else ""


def plain_play_note(part: Part) -> str:
    """The note goes with a chart or a sentence that may be read by itself."""
    return f"These results are for plain play by {who}." if (who := plain_players(part)) else ""


def plain_play_words(part: Part) -> str:
    is_a_file = part.template.ruleset.game_file
    otherwise = "takes the first action that it can and wants to take" if is_a_file else "makes plain attacks"
    meaning = f"A plain fighter keeps to the tactics written for it, and otherwise {otherwise}."
    return f"{note} {meaning}" if (note := plain_play_note(part)) else ""
