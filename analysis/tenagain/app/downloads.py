"""The files that the page gives."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from tenagain.api.view import PartView
from tenagain.app.comparison import VERSIONS
from tenagain.app.game_text import game_text
from tenagain.app.sharing import shared
from tenagain.app.state import SessionState
from tenagain.app.wizards import wizard_of
from tenagain.results.answers import SweepResults
from tenagain.results.formats import to_csv
from tenagain.results.frames import frame_of, tidy_table

MARK = "\ufeff"
"""Excel reads a CSV as UTF-8 only if it starts with this."""


def file_of(state: SessionState, kind: str | int) -> dict[str, str] | None:
    """A number stands for the table of that study."""
    document, answered = state.document, state.answering.answered
    name = f"{document.file.stem}.{kind}"
    if kind == "yaml":
        text = (state.answering.shared or shared(document, state.original)).text
    elif kind == "game":
        name, text = "my_game.yaml", game_text(document) or ""
    elif kind == "html":
        name, text = (f"{work.document.file.stem}.html", work.page) if (work := state.reporting) else ("", "")
    elif not answered:
        return None
    elif isinstance(kind, int) or (wizard_of(document) and answered.parts[0].findings):
        study, found = answered.parts[0].findings[kind if isinstance(kind, int) else 0]
        shown = (pd.DataFrame(one.rows, columns=one.header) for one in found.shown)
        name = f"{document.file.stem}-{study}.csv"
        text = MARK + to_csv(found.table if len(found.table) else next(shown, found.table))
    else:
        text = MARK + to_csv(_results(state))
    return {"name": name, "text": text} if text else None


def _results(state: SessionState) -> pd.DataFrame:
    """A first column tells before from after, and plain play from good."""
    work = state.answering
    assert work.answered
    view = PartView(work.answered.parts[0])
    table = _with_odds(work.answered.table, view)
    if work.plain:
        plain = tidy_table(SweepResults(view.part, [*work.plain]))
        table = _stacked("style of play", {"plain": plain, "good": table})
    if work.before:
        earlier = _with_odds(work.before.table, PartView(work.before.parts[0]))
        earlier = _stacked("style of play", {"good": earlier}) if work.plain else earlier
        table = _stacked("house rules", dict(zip(VERSIONS, (earlier, table), strict=True)))
    return table


def _stacked(column: str, tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=[column, None]).reset_index(level=0, allow_duplicates=True)


def _with_odds(table: pd.DataFrame, view: PartView) -> pd.DataFrame:
    if not view.odds:
        return table
    odds = frame_of(
        view.part.sweep, [*_odds_rows(view)], ["metric", "value", "low", "high", "method", "trials"]
    )
    return pd.concat([table, odds], ignore_index=True)


def _odds_rows(view: PartView) -> Iterator[tuple[Any, ...]]:
    for point, estimate in enumerate(view.answers.estimates):
        words, chances, _ = view.chances(point)
        for number, way in enumerate(("exactly", "at least")):
            for label, both in chances.items():
                yield point, f"{words} {way} {label}", *both[number], estimate.method, estimate.trials
