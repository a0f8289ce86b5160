"""The tactics that good play found, as tables, in words and as YAML."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tenagain.common.prose import listing, side_words
from tenagain.common.values import as_typed
from tenagain.engine.fight.menu import PLAIN, Play, Profile
from tenagain.results.advice import advice_for
from tenagain.results.answers import SweepResults
from tenagain.results.estimate import Estimate
from tenagain.results.text_tables import MOST_ROWS, Table
from tenagain.scenario.model import Part

COLUMNS = ("combatant", "tactic", "value", "share")
ADVICE, TO_PASTE = "what to do", "to paste"


def points_words(gap: float) -> str:
    return f"{100 * gap:.1f} points" if gap >= 0.0005 else "less than 0.1 points"


def rows_of(play: Play) -> Iterator[tuple[str, str, str, float]]:
    """Yields the share of fights for each value of each tactic that is not always the plain one."""
    for number, slot in enumerate(play.menu.slots):
        mix, shares = play.mixes[slot.side], Counter[str]()
        for profile, share in mix if any(profile[number] != PLAIN for profile, _ in mix) else ():
            shares[as_typed(slot.written(profile[number]))] += round(100 * share)
        yield from ((slot.combatant, slot.tactic, value, percent / 100) for value, percent in shares.items())


class ToPaste(str):
    """Markdown shows this text as code, so that it can be copied as it stands."""


class CombatantPlan(NamedTuple):
    """What one combatant does under one profile."""

    combatant: str
    advice: str
    line: str
    """This YAML includes the tactics that the file spells out, so that it can replace the file's."""


def plans_in(play: Play, side: int, profile: Profile) -> Iterator[CombatantPlan]:
    menu = play.menu
    for at, combatant in {slot.at: slot.combatant for slot in menu.slots if slot.side == side}.items():
        tactics = {one.tactic: one.value for one in menu.spelt_out if one.at == at}
        tactics |= {slot.tactic: slot.written(habit) for slot, habit in menu.chosen(profile) if slot.at == at}
        pairs = (f"{_quoted(key)}: {_quoted(as_typed(value))}" for key, value in tactics.items())
        yield CombatantPlan(
            combatant, advice_for(play, profile, at), ToPaste("tactics: {" + ", ".join(pairs) + "}")
        )


def _quoted(text: str) -> str:
    return text if text.isidentifier() or text.isdigit() else json.dumps(text, ensure_ascii=False)


def found_table(answers: SweepResults) -> Table | None:
    sweep, axes = answers.part.sweep, answers.part.sweep.axes
    cases = (
        ([as_typed(sweep.label(point, axis)) for axis in range(len(axes))], estimate)
        for point, estimate in enumerate(answers.estimates)
    )
    is_perfect = all(one.play.menu.is_perfect for one in answers.estimates if one.play)
    title = "The simple tactics found nearest to perfect play" if is_perfect else "The tactics found"
    table = tactics_table(title, [axis.name for axis in axes], cases, MOST_ROWS)
    return table if table.rows else None


def tactics_table(
    title: str, header: list[str], cases: Iterable[tuple[Sequence[str], Estimate]], most: int | None = None
) -> Table:
    """The table lists the tactics that were found in each case, after that case's cells under `header`."""
    rows = [[*cells, *row] for cells, one in cases if one.play for row in _rows_of(one.play)]
    header, shown = [*header, "combatant", "share of fights", ADVICE, TO_PASTE], rows[:most]
    return Table(title, header, shown, len(header), len(rows) - len(shown))


def _rows_of(play: Play) -> Iterator[list[str]]:
    for side in play.menu.choosing:
        for number, (profile, share) in enumerate(play.mixes[side], 1):
            plans = [*plans_in(play, side, profile)]
            label = f"plan {number}: " if len(plans) > 1 and share < 1 else ""  # its lines go together
            yield from ([one.combatant, f"{label}{share:.0%}", one.advice, one.line] for one in plans)


def search_words(plays: Iterable[Play | None]) -> str:
    """Says how far the tactics of these searches can be trusted, where there is something to say."""
    found = [play for play in plays if play]
    return " ".join(filter(None, (loss_words(found), unsettled_words(found))))


def unsettled_words(plays: Iterable[Play | None]) -> str:
    """A search that serves several points counts once."""
    found = {id(play): play for play in plays if play}.values()
    if not (gains := [play.gain for play in found if not play.is_settled]):
        return ""
    where = "" if len(found) == 1 else f" in {len(gains):,} of {len(found):,} cases"
    return (
        f"The search did not settle{where}: plan after plan had an answer, and a late one still gained "
        f"{points_words(max(gains))}. The win chance may be several points off."
    )


def loss_words(found: Iterable[Play | None]) -> str:
    """Under perfect play, this says what the simple tactics cost."""
    if not (plays := [play for play in found if play and play.losses]):
        return ""
    losses: dict[str, list[float]] = {}
    for play in plays:
        for side, loss in zip(play.menu.choosing, play.losses, strict=True):
            losses.setdefault(play.menu.sides[side], []).append(loss)
    costs = listing(f"{side_words(side)} {points_words(max(each))}" for side, each in losses.items())
    against = " against a perfect opponent" if any(play.losses[1:] for play in plays) else ""
    worst = ", in the worst case" if len(plays) > 1 else ""
    cost = f"costs {costs} of win chance{against}{worst}"
    return f"Keeping to the simple tactics, in place of perfect play, {cost}."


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
