"""`run` and `roll`: answering one scenario on the terminal."""

from tenagain.api.answering import answer, prepare
from tenagain.api.result import Answered, Result
from tenagain.cli.terminal import progress_bar, say, say_data, say_table, warn
from tenagain.plots.requests import Request
from tenagain.results.answers import Answers
from tenagain.results.formats import footnote, for_people, to_csv, to_json
from tenagain.results.wording import with_margin
from tenagain.runner import threads
from tenagain.scenario.loading import Options
from tenagain.scenario.model import Scenario, Source
from tenagain.studies.verdicts import Verdict


def answer_with_progress(scenario: Scenario, workers: int | None, studies: bool) -> list[Answered]:
    with progress_bar(scenario.title) as progress, threads(workers, progress) as runner:
        answered = answer(scenario, runner, studies)
    warn(Result(scenario, answered).warnings, str(scenario.source.file or ""))
    return answered


def run_source(source: Source, options: Options, workers: int | None, shown: str) -> None:
    scenario = prepare(source, options)
    answered = answer_with_progress(scenario, workers, studies=shown == "table")
    if shown != "table":
        say_data({"csv": to_csv, "json": to_json}[shown](Result(scenario, answered).table))
        return
    say(scenario.title)
    for one in answered:
        if scenario.has_parts:
            say(f"\n== {one.answers.part.title} ==")
        say()
        say_table(*for_people(one.answers), labels=len(one.answers.part.sweep.axes))
        if len(one.answers.estimates) == 1:
            _say_distribution(one.answers)
        say(f"\n{footnote(one.answers)}")
        for finding in one.findings:
            say(f"\n{finding.title}\n  {finding.sentence}")
        for verdict in one.verdicts:
            say()
            say_verdict(verdict)


def _say_distribution(answers: Answers) -> None:
    grid = Request("distribution", answers.part.points.lead).chart(answers).grid
    outcomes = grid.sweep.axes[-1]
    rows = [
        [label, with_margin(value, low, high, percent=True)]
        for label, (value, low, high) in zip(outcomes.labels, grid.numbers.tolist(), strict=True)
    ]
    say()
    say_table([outcomes.name, "at least"], rows, labels=0)


def say_verdict(verdict: Verdict) -> None:
    surprise = "" if verdict.as_expected else f" (expected: {verdict.expect})"
    say(f"{verdict.verdict}{surprise}: {verdict.says}\n  {verdict.summary}")
