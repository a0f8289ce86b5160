"""The way from a source to its answers, which the commands share with `run`."""

from tenagain.api.result import Answered
from tenagain.plots.requests import plan_plots
from tenagain.results.answers import Answers
from tenagain.runner import Runner
from tenagain.scenario.loading import Options, read_scenario
from tenagain.scenario.model import Part, Scenario, Source
from tenagain.studies import plan_studies
from tenagain.studies.verdicts import judge


def prepare(source: Source, options: Options) -> Scenario:
    """Studies and plots are checked here too, so that nothing is refused after the work is done."""
    scenario = read_scenario(source, options)
    for part in scenario.parts:
        plan_studies(part)
        plan_plots(part)
    return scenario


def answer(scenario: Scenario, runner: Runner, studies: bool = True) -> list[Answered]:
    return [_answer_part(part, runner, studies) for part in scenario.parts]


def _answer_part(part: Part, runner: Runner, studies: bool) -> Answered:
    answers = Answers(part, runner.estimate(part.points, part.settings))
    plans = plan_studies(part) if studies else []
    return Answered(
        answers,
        [judge(claim, answers) for claim in part.claims],
        [plan.run(answers, runner) for plan in plans if plan],
        [
            *answers.doubts(),
            *["A study is left out: the pinned sweep has none of its points."] * (None in plans),
        ],
    )
