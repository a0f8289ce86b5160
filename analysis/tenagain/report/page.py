"""What a report says, whichever format shows it."""

import re
import shlex
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tenagain.api.view import AnswerView, PartView, StudyView
from tenagain.common.prose import listing, spaced
from tenagain.common.values import as_typed
from tenagain.engine.waiting import checkpoint
from tenagain.games.rulings import word_of
from tenagain.plots.chart import Chart, page_palette
from tenagain.plots.figures import Drawing, to_svg
from tenagain.plots.requests import plan_plots
from tenagain.report.assumptions import Assumptions, assumptions
from tenagain.report.sheets import value_words
from tenagain.report.tables import asked_about, in_words, upright
from tenagain.results.formats import to_csv_file
from tenagain.results.text_tables import Table
from tenagain.results.wording import some_of
from tenagain.scenario.model import Part, Question
from tenagain.scenario.template import RULINGS
from tenagain.studies.differences.ruling_effects import FLIPS
from tenagain.studies.study import MOST_TOLD, StudyResult
from tenagain.studies.verdicts import FAILS, HOLDS, MAY_FLIP, UNRESOLVED, Verdict


@dataclass(frozen=True)
class Picture:
    title: str
    caption: str
    wide: Drawing
    narrow: Drawing
    file: str


@dataclass(frozen=True)
class StudySection:
    result: StudyResult
    pictures: list[Picture]
    files: dict[str, str]
    """These are the study's tables as CSV, by name."""


@dataclass(frozen=True)
class Section:
    """A section adds the drawn charts and the assumptions to the view of a part."""

    view: PartView
    given: Assumptions
    pictures: list[Picture]
    studies: list[StudySection]

    def in_words(self, table: Table | None) -> Table | None:
        return in_words(table, self.view.part) if table else None

    @property
    def table(self) -> Table:
        part = self.view.part
        plotted = (request.metric for request in plan_plots(part))
        return upright(in_words(asked_about(self.view.table, part, plotted), part))

    @property
    def tally(self) -> str:
        return tally(self.view.verdicts)


def paragraphs(text: str) -> list[str]:
    """YAML's folded text ends a paragraph with one line break, and its literal text with two."""
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n|(?<=[.!?:])\n", text) if part.strip()]


def tally(verdicts: list[Verdict]) -> str:
    counts = Counter(verdict.verdict for verdict in verdicts)
    words = {
        HOLDS: ("holds", "hold"),
        FAILS: ("fails", "fail"),
        UNRESOLVED: ("is unresolved", "are unresolved"),
    }
    if len(verdicts) < 2:
        return f"The claim {words[verdicts[0].verdict][0]}." if verdicts else ""
    if len(counts) == 1:
        subject = "Both" if len(verdicts) == 2 else f"All {len(verdicts)}"
        return f"{subject} claims {words[verdicts[0].verdict][1]}."
    told = (f"{counts[kind]} {words[kind][counts[kind] > 1]}" for kind in words if counts[kind])
    return f"Of {len(verdicts)} claims, {listing(told)}."


def sections_of(view: AnswerView) -> tuple[Picture, list[Section]]:
    """Returns the chart that shows the conclusion, and the sections, which do not repeat it."""
    studied = [chart for one in view.parts for study in one.studies for chart in study.result.charts]
    palette = page_palette([*(chart for one in view.parts for chart in one.charts), *studied])
    sections = [_section(one, number, palette) for number, one in enumerate(view.parts, 1)]
    first, part = sections[0], view.parts[0].part
    is_a_finding = part.studies and not part.plots and first.studies and first.studies[0].pictures
    return (first.studies[0].pictures if is_a_finding else first.pictures).pop(0), sections


def _quoted(says: str, part: Part, view: AnswerView) -> str:
    """The quote names its part, where another part claims the same."""
    is_shared = sum(says in (verdict.says for verdict in one.verdicts) for one in view.parts) > 1
    return f"“{says}” (under “{part.title}”)" if is_shared else f"“{says}”"


def _rulings_hung_on(view: AnswerView) -> Iterator[str]:
    flips: dict[tuple[str, str], dict[str, None]] = {}
    gists = []
    for one in view.parts:
        rulings = (study.result for study in one.studies if study.kind == "rulings")
        for found in (found for found in rulings if any(found.table["says"])):
            gists.append(found.gist)
            for row in found.table[found.table["effect"] == FLIPS].itertuples():
                name, claim = str(row.ruling), _quoted(str(row.says), one.part, view)
                flips.setdefault((name, one.part.template.ruleset.rulings[name].about), {})[claim] = None
    for (name, about), claims in [*flips.items()][:MOST_TOLD]:
        yield (
            f"A verdict flips under another reading of “{spaced(name)}”. "
            f"That ruling decides {about[0].lower()}{about[1:]} "
            f"The {'claim is' if len(claims) == 1 else 'claims are'} {some_of([*claims], 2)}."
        )
    if others := [f"“{spaced(name)}”" for name, _ in flips][MOST_TOLD:]:
        yield f"A verdict also flips under another reading of {listing(others, 'or')}."
    if gists and not flips:
        yield max(gists, key=len)  # the one that says what is left in doubt


def _play_hung_on(view: AnswerView) -> Iterator[str]:
    flipped = [
        _quoted(verdict.says, one.part, view)
        for one in view.parts
        for verdict in one.verdicts
        if verdict.flips
    ]
    if flipped:
        verb = "may flip" if any(one.good_play.startswith(MAY_FLIP) for one in view.verdicts) else "flips"
        yield f"Letting both sides pick their best tactics {verb} the verdict on {some_of(flipped, 2)}."
    elif any(verdict.good_play for verdict in view.verdicts):
        yield (
            "No verdict is seen to flip when both sides pick their best tactics, "
            "though only each claim's closest case was tried that way."
        )
    passive: dict[str, list[str]] = {}
    unproven: set[str] = set()  # one case that turns cannot prove a claim about every case
    for one in view.parts:
        for verdict in (verdict for verdict in one.verdicts if not verdict.flips):
            for side in verdict.needs_plain:
                passive.setdefault(side, []).append(_quoted(verdict.says, one.part, view))
                unproven |= {side} if MAY_FLIP in verdict.good_play else set()
    for side, claims in passive.items():
        verb = "may be" if side in unproven else "is"
        yield f"Good play by {side} alone {verb} enough to flip the verdict on {some_of(claims, 2)}."


def _searches_hung_on(view: AnswerView) -> Iterator[str]:
    plays = (estimate.play for one in view.parts for estimate in one.answers.estimates)
    if (
        any(play and not play.is_settled for play in plays)
        or any(verdict.is_unsettled for verdict in view.verdicts)
        or any(study.result.is_unsettled for one in view.parts for study in one.studies)
    ):
        yield (
            "In some of these fights, each plan that one side tried had an answer from the other. "
            "So a win chance under good play may be several points off."
        )


def hangs_on(view: AnswerView) -> list[str]:
    """What the verdicts depend on: tactics, rulings and house rules."""
    told = [*_searches_hung_on(view), *_play_hung_on(view), *_rulings_hung_on(view)]
    rules = [(rule, one.part.template.ruleset) for one in view.parts for rule in one.part.points.house_rules]
    changed = [game.label(rule.name) for rule, game in rules if not rule.section]
    added = [f"the {rule.name}" for rule, _ in rules if rule.section]
    for start, names in (("change the", changed), ("add", added)):
        if names:
            told.append(f"House rules {start} {some_of([*dict.fromkeys(names)], 4)}.")
    return told


def _section(view: PartView, number: int, palette: dict[str, int]) -> Section:
    pictures = [_picture(chart, f"{number}-chart-{n}", palette) for n, chart in enumerate(view.charts, 1)]
    studies = [
        _study(study, f"{number}-{study.kind}-{n}", palette, view.charts)
        for n, study in enumerate(view.studies, 1)
    ]
    return Section(view, assumptions(view.part), pictures, studies)


def _picture(chart: Chart, name: str, palette: dict[str, int]) -> Picture:
    checkpoint()
    chart = replace(chart, palette=palette)
    wide, narrow = to_svg(chart, name), to_svg(chart, f"{name}-narrow", narrow=True)
    return Picture(chart.title, chart.caption, wide, narrow, f"{name}.svg")


def _study(view: StudyView, name: str, palette: dict[str, int], plotted: list[Chart]) -> StudySection:
    pictures = [
        _picture(chart, f"{name}-{n}" if n > 1 else name, palette)
        for n, chart in enumerate(view.charts, 1)
        if chart not in plotted
    ]
    files = {f"{name}.csv": to_csv_file(view.result.table)}
    if (matrix := view.result.matrix) is not None:
        files[f"{name}-matrix.csv"] = to_csv_file(matrix.reset_index(allow_duplicates=True))
    return StudySection(view.result, pictures, files)


def _rulings(view: PartView) -> list[list[str]]:
    part = view.part
    swept = {path[1] for axis in part.sweep.axes for path in axis.paths if path[0] == RULINGS}
    rows = []
    for name, ruling in part.template.ruleset.rulings.items():
        if name in view.answers.rulings_read:
            reading = part.readings[name]
            state = value_words(word_of(reading)) + (" (default)" if reading == ruling.default else "")
            rows.append([spaced(name), "varies with the sweep" if name in swept else state, ruling.about])
    return rows


def rulings_table(parts: list[PartView]) -> Table:
    """One table for the page. Where parts read a ruling differently, it says which does what."""
    readings: dict[tuple[str, str], dict[str, list[str]]] = {}
    for one in parts:
        for name, reading, about in _rulings(one):
            readings.setdefault((name, about), {}).setdefault(reading, []).append(one.part.title)
    rows = []
    for (name, about), found in readings.items():
        each = [f"{reading} in “{'”, “'.join(titles)}”" for reading, titles in found.items()]
        rows.append([name, "; ".join(each if len(found) > 1 else found), about])
    return Table("Rulings in force", ["Ruling", "Reading", "What it decides"], rows, labels=3)


def command(scenario: Question) -> str:
    flags = [word for key, value in scenario.options.run.items() for word in (f"--{key}", as_typed(value))]
    if scenario.options.rules:
        flags += ["--rules", scenario.options.rules.file.path.name]
    return shlex.join(
        ["tenagain", "report", scenario.source.file.name if scenario.source.file else "", *flags]
    )
