"""The way from a scenario to its answers, which the commands share with `run`.

It imports pandas and the studies only on use, so that a one-line roll is quick.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import TYPE_CHECKING

from tenagain.api.checking import CheckedScenario, Plans
from tenagain.common.errors import NOWHERE, InputError
from tenagain.common.prose import listing
from tenagain.common.values import as_typed
from tenagain.engine.house.summary import RuleInForce
from tenagain.engine.setup import Setup
from tenagain.games.house.script_forms import ACTIONS, CONDITIONS
from tenagain.plots.requests import plan_plots
from tenagain.results.answers import SweepResults
from tenagain.results.estimate import Estimate
from tenagain.results.wording import some_of
from tenagain.runner import SMALL_EXACT, Runner, TooLarge
from tenagain.scenario.model import Part, Question
from tenagain.scenario.settings import Method, RunSettings
from tenagain.studies.running import add_distributions, run_study
from tenagain.studies.study import StudyResult
from tenagain.studies.under_good_play import leaves_play_out, under_good_play
from tenagain.studies.unused_rules import unused_rules
from tenagain.studies.verdicts import Verdict, judge

if TYPE_CHECKING:
    import pandas as pd


class Depth(Enum):
    """How much is worked out beside the table and the verdicts."""

    NO_STUDIES, STUDIES, WITH_RULINGS = range(3)


@dataclass(frozen=True, eq=False)
class PartResults:
    answers: SweepResults
    verdicts: list[Verdict]
    findings: list[tuple[str, StudyResult]]
    """Each study's result comes with its kind."""
    warnings: list[str]
    unused_rules: dict[RuleInForce, str]


@dataclass(frozen=True, eq=False)
class ScenarioResults:
    question: Question
    parts: list[PartResults]
    watched: Collection[tuple[str, str]] = ()
    """House rules that the caller follows over many scenarios, and warns of by itself."""

    @property
    def verdicts(self) -> list[Verdict]:
        return [verdict for one in self.parts for verdict in one.verdicts]

    @property
    def table(self) -> "pd.DataFrame":
        from tenagain.results.frames import joined, tidy_table

        parts = [one.answers for one in self.parts]
        return joined(parts, tidy_table) if self.question.has_parts else tidy_table(parts[0])

    @property
    def warnings(self) -> list[str]:
        own = []
        for one in self.parts:
            prefix = f"Part '{one.answers.part.name}': " if self.question.has_parts else ""
            own += [prefix + warning for warning in one.warnings]
        unused = *self._unread_rulings(), *self._settings_of_no_use(), *self._unused_rule_warnings()
        return [*self.question.warnings, *unused, *own]

    @property
    def unused_rules(self) -> dict[RuleInForce, str]:
        """These rules are unused in every part that has them."""
        unused = [{rule.key for rule in one.unused_rules} for one in self.parts]
        active = {
            rule.key
            for one, keys in zip(self.parts, unused, strict=True)
            for rule in one.answers.part.points.house_rules
            if rule.key not in keys
        }
        found = {rule.key: (rule, how) for one in self.parts for rule, how in one.unused_rules.items()}
        return dict(found[key] for key in found if key not in active)

    def _unread_rulings(self) -> Iterator[str]:
        every = [one.answers for one in self.parts]
        written = (name for one in every for name in one.part.template.applied(one.part.sweep.fixed)[1])
        how = ", in any trial" if any(one.any_sampled for one in every) else ""
        for name in dict.fromkeys(written):
            if not any(name in one.rulings_read for one in every):
                yield f"The ruling '{name}' changes nothing here: no rule in play reads it{how}."

    def _unused_rule_warnings(self) -> Iterator[str]:
        holders = defaultdict(list)
        for rule, how in self.unused_rules.items():
            if rule.key not in self.watched:
                holders[rule._replace(holder=""), how, not rule.holder].append(rule.holder)
        for (rule, how, _), names in holders.items():
            yield unused_rule_warning(rule._replace(holder=some_of(names, 3)), how)

    def _settings_of_no_use(self) -> Iterator[str]:
        """Under `auto`, they do help to decide whether a fight is sampled."""
        parts = [one.answers.part for one in self.parts]
        given = {key for part in parts for key in part.settings.model_fields_set} - {
            "method",
            "distributions",
        }
        weighed = any(part.points[0].fighters and part.settings.method == Method.AUTO for part in parts)
        weighed = weighed or any(
            part.points[0].menu or part.studies for part in parts if part.points[0].fighters
        )
        if given and not weighed and not any(one.answers.any_sampled for one in self.parts):
            unused, remedy = listing(sorted(given)), "To sample, use the method 'sampled'."
            yield f"Every result is exact, so there is no use for {unused}. {remedy}"


def unused_rule_warning(rule: RuleInForce, how: str) -> str:
    if rule.section:
        never = {ACTIONS: "is never taken", CONDITIONS: "is never given"}.get(rule.section, "changes nothing")
        return f"The {rule.title} {never}{how}."
    if rule.text == rule.book:
        return f"The house rule {rule.title} is {rule.book} in the book too, so it changes nothing."
    warning = f"The house rule {rule.title} never comes into play: it changes no result{how}."
    return f"{warning} {rule.advice}" if rule.advice else warning


def answer(
    scenario: CheckedScenario, runner: Runner, depth: Depth = Depth.STUDIES, good_play: bool | None = None
) -> ScenarioResults:
    """Without a word on `good_play`, claims are checked under it wherever a fight leaves `play` out."""
    parts = zip(scenario.question.parts, scenario.plans, strict=True)
    answered = [_answer_part(part, plans, runner, depth) for part, plans in parts]
    for number, one in enumerate(answered):
        by_default = good_play is None and one.verdicts and leaves_play_out(one.answers.part)
        if good_play or by_default or depth == Depth.WITH_RULINGS:
            answered[number] = replace(one, verdicts=under_good_play(one.answers, one.verdicts, runner))
    return ScenarioResults(scenario.question, answered)


def _answer_part(part: Part, plans: Plans, runner: Runner, depth: Depth) -> PartResults:
    try:
        answers = SweepResults(part, runner.estimate(part.points, part.settings))
        _add_nearest_tactics(answers, runner)
        wanted = [part.points.distributed(name, NOWHERE) for name in part.settings.distributions]
        plotted = (request.distribution for request in plan_plots(part) if request.distribution)
        add_distributions(answers, [*wanted, *plotted], runner)
    except TooLarge as error:
        where = f" This is the sweep point {part.sweep.describe(error.point)}." if part.sweep.axes else ""
        raise InputError(error.cause + where, part.points.method_place, (part.template.kind,)) from None
    plans = [] if depth == Depth.NO_STUDIES else plans
    studies = [*filter(None, plans)]
    unjudged = (
        part.claims and part.template.experiment.reads and not any(plan.judges_claims for _, plan in studies)
    )
    if depth == Depth.WITH_RULINGS and unjudged:
        from tenagain.studies.differences.rulings import plan_for_claims

        studies.append(("rulings", plan_for_claims(part)))
    warnings = [*answers.warnings()]
    if None in plans:
        warnings.append("A study is left out: the pinned sweep has none of its points.")
    names = [
        as_typed(written.spelt_as(("name",)).get("name", ""))
        for (written, _), plan in zip(part.studies, plans, strict=False)
        if plan
    ]
    findings = [
        (kind, replace(run_study(kind, plan, answers, runner), name=name))
        for (kind, plan), name in zip(studies, [*names, ""], strict=False)
    ]
    return PartResults(
        answers,
        [judge(claim, part.sweep, answers.estimates) for claim in part.claims],
        findings,
        [*warnings, *(warning for _, found in findings for warning in found.warnings)],
        unused_rules(answers, runner, part.points.house_rules),
    )


def _add_nearest_tactics(answers: SweepResults, runner: Runner) -> None:
    part = answers.part
    for point, estimate in enumerate(answers.estimates if any(one.menu for one in part.points.kept) else ()):
        if (setup := part.points[point]).menu and setup.menu.is_perfect:
            answers.estimates[point] = replace(
                estimate, play=runner.nearest_to_perfect(setup, part.settings, estimate)
            )


class _RoughSettings(RunSettings):
    def exact_budget(self, setup: Setup) -> int:
        return min(SMALL_EXACT, super().exact_budget(setup))


def rough_estimates(
    setups: Sequence[Setup], asked: RunSettings, trials: int, runner: Runner
) -> list[Estimate]:
    """They serve a first look, so they are exact only where that is quick, and skip good play."""
    method = Method.SAMPLED if asked.method == Method.SAMPLED else Method.AUTO
    settings = _RoughSettings.model_construct(
        seed=asked.seed, trials=min(trials, asked.trials), method=method
    )
    return runner.estimate([replace(setup, menu=None) for setup in setups], settings)
