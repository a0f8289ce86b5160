"""What the page shows of an answer."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tenagain.api.view import PartView
from tenagain.app.comparison import Comparison, comparing_chart, comparison
from tenagain.app.document import Document, value_at
from tenagain.app.good_play import PlayedCase
from tenagain.app.wizards import wizard_of
from tenagain.app.wizards.prompts import Reply
from tenagain.common.values import as_typed
from tenagain.engine.waiting import checkpoint
from tenagain.plots.chart import Chart, page_palette
from tenagain.plots.figures import to_svg
from tenagain.plots.requests import Request, likely_plots, plan_plots
from tenagain.report.assumptions import Assumptions, assumptions
from tenagain.report.tables import in_words, upright
from tenagain.results.text_tables import Table
from tenagain.scenario.model import Part
from tenagain.studies.study import StudyResult
from tenagain.studies.verdicts import Verdict

_lock = threading.Lock()


class Drawn(NamedTuple):
    title: str
    caption: str
    svg: str


@contextmanager
def drawing() -> Iterator[None]:
    """Matplotlib's settings are shared by all threads, so they draw one at a time."""
    with _lock:
        checkpoint()
        yield


def drawn(chart: Chart, name: str, narrow: bool) -> Drawn:
    with drawing():
        return Drawn(chart.title, chart.caption, to_svg(chart, name, narrow).with_tips)


class ShownStudy(NamedTuple):
    result: StudyResult
    charts: list[Drawn]
    tables: list[Table]


@dataclass(frozen=True)
class Display:
    title: str
    """It stays with its answer, which is shown greyed until there is a new one."""
    headline: str
    notes: list[str]
    chart: Drawn
    table: Table | None
    """This small one goes with the headline. The other `tables` are folded."""
    verdicts: list[Verdict]
    compared: Comparison | None
    tables: list[Table]
    footnote: str
    warnings: list[str]
    studies: list[ShownStudy] = field(default_factory=list)
    played: list[PlayedCase] = field(default_factory=list)
    given: Assumptions | None = None


def title_of(document: Document) -> str:
    return as_typed(value_at(document.tree, ("title",)) or "")


def first_request(part: Part, metric: str) -> Request:
    if metric in part.points.metrics:
        return Request("auto", metric)
    return (plan_plots(part) or likely_plots(part))[0]


def reply_to(document: Document, after: PartView, before: PartView | None) -> Reply:
    """Answers what the user asked last: a wizard's question, a study, a claim, or else the whole."""
    filled, metric = wizard_of(document), first_request(after.part, document.metric).metric
    if filled and not document.metric and (reply := filled.wizard.reply(after)):
        return reply
    if document.focus == "studies" and (studies := after.studies[: len(after.part.studies)]):
        return Reply(studies[-1].result.sentence, next(iter(studies[-1].charts), None), None)
    if document.focus == "claims" and after.verdicts:
        chart = Request("auto", after.part.claims[-1].metric.name).chart(after.answers)
        return Reply(after.verdict_words(after.verdicts[-1]), None if before else chart, None)
    if before:
        compared = comparison(before, after, metric)
        is_played_well = any(one.play for one in after.answers.estimates)
        sentence = f"Under good play, t{compared.sentence[1:]}" if is_played_well else compared.sentence
        return Reply(sentence, None, compared.table)
    if (after.studies or after.verdicts) and not document.focus:
        return Reply(after.conclusion, None, None)
    return Reply(after.main_result(metric), None, None)


def _usual_chart(document: Document, after: PartView, before: PartView | None) -> Chart:
    request = first_request(after.part, document.metric)
    if before:
        return comparing_chart(before, after, request.metric)
    if request.distribution and request.distribution not in after.answers.others:
        request = Request("auto", request.metric)
    return request.chart(after.answers)


def display_of(
    document: Document, after: PartView, before: PartView | None, is_narrow: bool, chart: Drawn | None = None
) -> Display:
    """A `chart` that is still right saves drawing it again."""
    part, reply, filled = after.part, reply_to(document, after, before), wizard_of(document)
    points = zip(part.points.kept, after.answers.estimates, strict=True)
    lacks_good_play = any(setup.menu and not estimate.play for setup, estimate in points)
    reading = after.reading if part.template.kind == "roll" and not (part.sweep.axes or filled) else ""
    dice = " ".join(after.dice_readings)
    notes = [f"{reading} {dice}".strip() if part.template.kind == "roll" else "", after.play_note]
    if filled and filled.wizard.compares_rules and not before:
        notes.insert(0, "That is by the book. Add a house rule to see what it changes.")
    footnote = "" if lacks_good_play else after.footnote.removeprefix(dice if notes[-2] else "").strip()
    is_a_search = filled and part.studies  # its fights have their own numbers of trials
    tactics = after.tactics and in_words(after.tactics, part)
    results = upright(in_words(after.table, part))
    return Display(
        title=title_of(document),
        headline=reply.sentence,
        notes=[note for note in notes if note and note not in reply.sentence],
        chart=chart or drawn(reply.chart or _usual_chart(document, after, before), "lead", is_narrow),
        table=reply.table,
        verdicts=[] if before or filled else after.verdicts,
        compared=comparison(before, after, first_request(part, document.metric).metric) if before else None,
        tables=[
            one for one in (tactics, after.odds, results) if one and one != reply.table and not is_a_search
        ],
        footnote="± marks a 95% interval." if is_a_search else footnote,
        warnings=after.warnings,
    )


def with_studies(display: Display, document: Document, view: PartView, is_narrow: bool) -> Display:
    """Adds the studies, each with its first chart, and the assumptions to the display."""
    charts = [chart for study in view.studies for chart in study.charts[:1]]
    palette = page_palette([_usual_chart(document, view, None), *charts])
    studies = []
    for n, study in enumerate(view.studies):
        is_the_lead = bool(wizard_of(document)) or (
            document.focus == "studies" and n == len(view.part.studies) - 1
        )
        own = [] if is_the_lead else [replace(chart, palette=palette) for chart in study.charts[:1]]
        tables = [in_words(table, view.part) for table in study.result.shown]
        studies.append(ShownStudy(study.result, [drawn(one, f"study-{n}", is_narrow) for one in own], tables))
    return replace(display, studies=studies, given=assumptions(view.part))
