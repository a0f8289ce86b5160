"""`run` and `roll`: answering one scenario on the terminal."""

import sys
import time
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from tenagain.api.answering import Depth, ScenarioResults, answer
from tenagain.api.checking import CheckedScenario, prepare
from tenagain.api.view import AnswerView, PartView
from tenagain.cli.terminal import Plain, mention, say, say_data, style_of, warn
from tenagain.common.prose import listing
from tenagain.common.values import as_typed
from tenagain.engine.house.summary import house_rule_words
from tenagain.engine.waiting import calling_now_and_then
from tenagain.results.formats import to_csv, to_json
from tenagain.results.tactics import ADVICE
from tenagain.results.text_tables import Table, cut_note
from tenagain.runner import Progress, Runner
from tenagain.runner.executors import open_runner_at
from tenagain.runner.forecast import Clock
from tenagain.runner.progress import Agenda, logging_progress
from tenagain.scenario.model import Options, Source
from tenagain.studies.under_good_play import both_ways, leaves_play_out, unchecked_warnings
from tenagain.studies.verdicts import Verdict


@contextmanager
def showing_progress(title: str, agenda: Agenda, clock: Clock = time.monotonic) -> Iterator[Progress]:
    """A bar on a terminal that can redraw one, once the work proves to be long. Elsewhere, plain lines."""
    if sys.stderr and sys.stderr.isatty():
        from tenagain.cli.bar import Bar

        if (bar := Bar(title, agenda, clock)).can_be_drawn:
            with closing(bar), calling_now_and_then(bar.beat):
                yield bar
            return
    with logging_progress(title, agenda, clock) as lines:
        yield lines


def prepare_with_progress(source: Source, options: Options) -> CheckedScenario:
    with showing_progress(source.file.name if source.file else "tenagain", Agenda()):
        return prepare(source, options)


def answer_with_progress(
    scenario: CheckedScenario,
    runner: Runner,
    depth: Depth,
    later_files: int = 0,
    watched: Collection[tuple[str, str]] = (),
    good_play: bool | None = None,
) -> ScenarioResults:
    agenda = Agenda(
        scenario.question.parts, depth != Depth.NO_STUDIES, depth == Depth.WITH_RULINGS, later_files
    )
    with showing_progress(scenario.question.title, agenda, runner.clock) as runner.progress:
        answered = replace(answer(scenario, runner, depth, good_play), watched=watched)
    warn(answered.warnings, str(answered.question.source.file or ""))
    return answered


def run_source(
    source: Source,
    options: Options,
    shown: str,
    workers: int | None,
    scheduler: str | None = None,
    good_play: bool | None = None,
    play_both_ways: bool = False,
) -> None:
    for_programs = {"csv": to_csv, "json": to_json}.get(shown)
    scenario = prepare_with_progress(source, options)
    if for_programs and good_play:
        warn([f"--good-play changes nothing here: it checks claims, and {shown.upper()} has no verdicts."])
    good_play = False if for_programs else good_play
    with open_runner_at(workers, scheduler) as runner:
        depth = Depth.NO_STUDIES if for_programs else Depth.STUDIES
        view = AnswerView(answer_with_progress(scenario, runner, depth, good_play=good_play))
        first, compared = view.parts[0], ""
        if play_both_ways and not for_programs and leaves_play_out(first.part):
            with showing_progress(view.title, Agenda(), runner.clock) as runner.progress:
                compared = both_ways(first.answers, runner)
    if good_play:
        warn(unchecked_warnings("--good-play", view.verdicts))
    reading = "" if source.file else _reading(first)
    if for_programs:
        dice = dict.fromkeys(told for one in view.parts for told in one.dice_readings)
        if reading := " ".join([reading, *dice]).strip():
            mention(reading)
        say_data(for_programs(view.results.table))
    else:
        _say_answer(view, reading, compared, style_of(shown))


def _reading(view: PartView) -> str:
    """Says how a question that came as one line was understood."""
    part = view.part
    changes = [f"{part.template.short_name(one.path)} = {as_typed(one.value)}" for one in part.sweep.fixed]
    changed = f"Changed: {listing(changes)}." if changes else ""
    return " ".join(filter(None, [view.reading, changed, house_rule_words(part.points.house_rules)]))


def _say_answer(view: AnswerView, reading: str, compared: str, style: Plain) -> None:
    style.heading(view.title)
    if reading:
        style.line(reading)
    for text in filter(None, (compared, view.written.withheld, view.written.text)):
        style.paragraph(text)
    for one in view.parts:
        if view.has_parts:
            style.heading(one.part.title, 2)
        _say_part(one, style)


def _say_part(view: PartView, style: Plain) -> None:
    def say_table(table: Table) -> None:
        if ADVICE in table.header:
            style.advice(table.title, table.header, table.rows)
        else:
            style.table(table.header, table.rows, table.labels)

    table, footnote = view.brief_table(style.width())
    say_table(table)
    for odds, is_whole in view.brief_odds(style.most_rows):
        say_table(odds)
        if not is_whole:
            style.paragraph("These are only some of the results. To list them all, add --format markdown.")
    if tactics := view.tactics:
        say_table(tactics)
    style.paragraph(footnote)
    for study in view.studies:
        style.heading(study.result.title, 3)
        style.line(study.result.sentence, indent=True)
        for table in study.brief_tables:
            say_table(table)
            if table.left_out:
                style.line(cut_note(table.length, len(table.rows)))
    for verdict in view.verdicts:
        style.paragraph(_headline(verdict))
        for line in filter(None, (verdict.summary, verdict.good_play)):
            style.line(line, indent=True)


def _headline(verdict: Verdict) -> str:
    surprise = "" if verdict.as_expected else f" (expected: {verdict.expect})"
    return f"{verdict.verdict}{surprise}{verdict.caveat}: {verdict.says}"


def say_verdict(verdict: Verdict) -> None:
    say("\n  ".join(filter(None, (_headline(verdict), verdict.summary, verdict.good_play))))
