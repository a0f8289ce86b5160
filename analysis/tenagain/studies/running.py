"""Running what follows the sweep: further distributions, and studies with what their numbers rest on."""

from collections.abc import Iterable
from dataclasses import replace

from tenagain.common.errors import InputError
from tenagain.engine.fight.menu import Play
from tenagain.engine.setup import Metric
from tenagain.engine.waiting import doing
from tenagain.results.answers import SweepResults
from tenagain.results.estimate import Estimate
from tenagain.results.tactics import plain_play_note, unsettled_words
from tenagain.runner import Runner, TooLarge
from tenagain.studies.study import Plan, StudyResult
from tenagain.studies.verdicts import out_of_time_words


def add_distributions(answers: SweepResults, names: Iterable[str], runner: Runner) -> None:
    """A run keeps one metric's distribution. For another, the points are played again on the same trials."""
    part = answers.part
    for name in dict.fromkeys(names):
        if name != part.points[0].distribution and name not in answers.others:
            setups = [replace(part.points[point], distribution=name) for point in range(len(part.points))]
            answers.others[name] = SweepResults(part, runner.estimate(setups, part.settings))


class _Played:
    """What the points that a study reads or adds have in common."""

    def __init__(self, metric: Metric | None) -> None:
        self.name = metric.name if metric else None
        self.most_trials, self.unfinished, self.plays = 0, 0.0, list[Play]()

    def add(self, estimate: Estimate) -> None:
        self.most_trials = max(self.most_trials, estimate.trials)
        self.plays += [estimate.play] if estimate.play else []
        for metric in (one for one in estimate.metrics if one.name == self.name):
            if estimate.is_decided_by_time(metric):
                self.unfinished = max(self.unfinished, estimate.unfinished)


def run_study(kind: str, plan: Plan, answers: SweepResults, runner: Runner) -> StudyResult:
    metric, points = plan.basis()
    played = _Played(metric)
    for point in points:
        played.add(answers.estimates[point])
    runner.watch = played.add
    try:
        with doing(f"running the {kind} study"):
            found = plan.run(answers, runner)
    except TooLarge as error:
        where = f" This is a point that the {kind} study adds. Narrow the study, as with 'over'."
        raise InputError(error.cause + where, answers.part.points.method_place, ("studies",)) from None
    finally:
        runner.watch = None
    if unfinished := max(played.unfinished, found.unfinished):
        return _withheld(found, unfinished)
    told = [found.sentence]
    if played.most_trials and not answers.any_sampled:
        told.append(
            f"Some of this study's points are sampled, with up to {played.most_trials:,} trials each."
        )
    is_as_written = not plan.sets_play and bool(played.plays) <= any(one.play for one in answers.estimates)
    note = plain_play_note(answers.part) if is_as_written else ""
    charts = [chart.noting(note) for chart in found.charts]
    doubt = unsettled_words(played.plays)
    sentence = " ".join(filter(None, [*told, doubt, note]))
    return replace(found, sentence=sentence, charts=charts, is_unsettled=bool(doubt))


def _withheld(found: StudyResult, unfinished: float) -> StudyResult:
    sentence = (
        "This study gives no result, as the round limit could decide it. "
        f"In one of its cases, {out_of_time_words(unfinished)}"
    )
    matrix = None if found.matrix is None else found.matrix.iloc[:0]
    warning = f"The study “{found.title}” gives no result, as the default round limit could decide it."
    return StudyResult(
        found.title, sentence, found.table.iloc[:0], [], [], matrix, sentence, warnings=[warning]
    )
