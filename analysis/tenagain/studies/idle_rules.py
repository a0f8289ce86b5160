"""Finding the house rules that never come into play, by playing without each."""

from collections.abc import Iterable, Iterator

from tenagain.dice.narrated import TrialRolls
from tenagain.engine.house.summary import LEFT_OUT, RuleInForce
from tenagain.engine.narrate import narrate
from tenagain.engine.setup import Setup
from tenagain.files.errors import InputError
from tenagain.results.answers import Answers
from tenagain.results.estimate import TIE, Estimate
from tenagain.runner import Runner, scattered
from tenagain.scenario.model import Part
from tenagain.scenario.settings import Method

TOLD_POINTS, TOLD_TRIALS = 3, 8
"""Most rules show in these few, which need no compiled code."""
MOST_POINTS, MOST_TRIALS = 2000, 16_384


def idle_rules(answers: Answers, runner: Runner, rules: Iterable[RuleInForce]) -> dict[RuleInForce, str]:
    """Each with the limits of the search, in words."""
    idle = {}
    for rule in rules:
        points = [
            point for point in scattered(len(answers.estimates)) if _has(answers.part.points[point], rule)
        ]
        try:
            if _shows_in_traces(answers.part, rule, points) or _shows_in_results(
                answers, runner, rule, points
            ):
                continue
        except InputError:  # the scenario cannot be played without it
            continue
        trials = min(
            (answers.estimates[point].trials for point in points if answers.estimates[point].trials),
            default=0,
        )
        idle[rule] = f" in {min(trials, MOST_TRIALS):,} trials" if trials else ""
        if any(answers.estimates[point].play for point in points):
            idle[rule] += " under the tactics that were found"
        if len(points) > MOST_POINTS:
            idle[rule] += f" at the {MOST_POINTS:,} points that were tried"
    return idle


def _has(setup: Setup, rule: RuleInForce) -> bool:
    return any(other.key == rule.key for other in setup.house.rules)


def _without(part: Part, rule: RuleInForce, point: int) -> Setup:
    changes = part.sweep.changes(point)
    return part.template.form(changes).set_up(part.template.readings_after(changes) | {LEFT_OUT: rule.key})


def _shows_in_traces(part: Part, rule: RuleInForce, points: list[int]) -> bool:
    for point in points[:TOLD_POINTS]:
        both = part.template.setup(part.sweep.changes(point)), _without(part, rule, point)
        for trial in range(TOLD_TRIALS):
            one, other = (narrate(setup, TrialRolls(0, trial)).outcome for setup in both)
            if one != other:
                return True
    return False


def _shows_in_results(answers: Answers, runner: Runner, rule: RuleInForce, points: list[int]) -> bool:
    part, asked = answers.part, answers.part.settings
    for batch in _growing(points[:MOST_POINTS]):
        others = {
            point: answers.estimates[point].as_played(_without(part, rule, point).slim()) for point in batch
        }
        own = {point: answers.estimates[point].as_played(part.points[point]) for point in batch}
        changed = [point for point in batch if not others[point].plays_as(own[point])]
        exact = [point for point in changed if not answers.estimates[point].trials]
        found = runner.estimate([others[point] for point in exact], asked)
        if any(map(_differ, (answers.estimates[point] for point in exact), found)):
            return True
        if sampled := [point for point in changed if point not in exact]:
            trials = min(MOST_TRIALS, *(answers.estimates[point].trials for point in sampled))
            coarse = asked.model_copy(update={"trials": trials, "precision": None, "method": Method.SAMPLED})
            found = runner.estimate([one for point in sampled for one in (own[point], others[point])], coarse)
            if any(map(_differ, found[::2], found[1::2])):
                return True
    return False


def _growing(points: list[int]) -> Iterator[list[int]]:
    size = 1
    while points:
        yield points[:size]
        points, size = points[size:], 4 * size


def _differ(one: Estimate, other: Estimate) -> bool:
    if (one.trials, len(one.metrics)) != (other.trials, len(other.metrics)):
        return True
    pairs = zip(map(one.value, one.metrics), map(other.value, other.metrics), strict=True)
    return any(abs(mine - theirs) > TIE * max(1, abs(mine)) for mine, theirs in pairs)
