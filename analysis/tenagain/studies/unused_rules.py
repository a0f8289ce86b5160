"""Finding the house rules that never come into play, by playing without each.

The search has a budget of work, counted in turns of one fighter. It is not timed, so that it always
gives the same warnings.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from tenagain.common.errors import InputError
from tenagain.engine.house.summary import LEFT_OUT, RuleInForce
from tenagain.engine.setup import Setup
from tenagain.engine.waiting import doing
from tenagain.results.answers import SweepResults
from tenagain.results.estimate import TIE, Estimate
from tenagain.runner import Runner, scattered
from tenagain.scenario.settings import Method

SHARE_OF_THE_RUN, LEAST_BUDGET = 0.1, 10_000_000
SET_UP, EXACT_ANSWER = 10_000, 1000
"""What it costs to set up one fighter, and the trials that an exact answer is taken to be worth."""
FIRST_LOOK, MOST_TRIALS = 32, 16_384
MOST_HOLDERS = 8
"""A rule that more hold than this is left out for all of them at once."""


@doing("looking for house rules that change nothing")
def unused_rules(
    answers: SweepResults, runner: Runner, rules: Iterable[RuleInForce]
) -> dict[RuleInForce, str]:
    """Returns each unused rule with the limits of the search, in words.

    Most rules show at a glance, so that comes first.
    """
    if not (groups := [*_groups(rules)]):
        return {}
    search, unused = _Search(answers, runner), dict[RuleInForce, str]()
    suspects = [group for group in groups if not search.shows_at_a_glance(group)]
    for number, group in enumerate(suspects):
        if (how := search.limits_of_the_search(group, search.budget / (len(suspects) - number))) is not None:
            unused |= dict.fromkeys(group, how)
    return unused


def _groups(rules: Iterable[RuleInForce]) -> Iterator[list[RuleInForce]]:
    by_name = defaultdict(list)
    for rule in rules:
        by_name[rule.name].append(rule)
    for alike in by_name.values():
        yield from [alike] if len(alike) > MOST_HOLDERS else ([rule] for rule in alike)


class _Search:
    def __init__(self, answers: SweepResults, runner: Runner) -> None:
        self.part, self.estimates, self.runner = answers.part, answers.estimates, runner
        run = sum(self._cost(point, estimate.trials) for point, estimate in enumerate(self.estimates))
        self.budget = max(LEAST_BUDGET, SHARE_OF_THE_RUN * run)
        self._as_written: dict[tuple[int, int], Estimate] = {}

    def shows_at_a_glance(self, group: list[RuleInForce]) -> bool:
        """One that the budget cannot pay for is taken to show."""
        point = self._points_with(group)[0]
        trials = min(FIRST_LOOK, self._full_look(point))
        return self._cost(point, trials) > self.budget or self._shows(group, point, trials)

    def limits_of_the_search(self, group: list[RuleInForce], budget: float) -> str | None:
        """Returns None if the rule changes a result, or if the budget is too small to tell."""
        points = self._points_with(group)
        trials = min(filter(None, map(self._full_look, points)), default=0)
        while trials > 1024 and sum(self._cost(point, trials) for point in points) > budget:
            trials //= 2
        tried = 0
        for point in points:
            look = min(trials, self._full_look(point))
            if (budget := budget - self._cost(point, look)) < 0:
                break
            if self._shows(group, point, look):
                return None
            tried += 1
        how = f" in {trials:,} trials" if trials else ""
        if any(self.estimates[point].play for point in points):
            how += " under the tactics that were found"
        if tried < len(points):
            how += f" at the {tried:,} of its {len(points):,} points that were tried"
        return how if tried else None

    def _points_with(self, group: list[RuleInForce]) -> list[int]:
        keys, order = {rule.key for rule in group}, scattered(len(self.estimates))
        return [one for one in order if any(rule.key in keys for rule in self.part.points[one].house.rules)]

    def _full_look(self, point: int) -> int:
        """0 means exactly. A fight is always sampled, as solving it again could take as long as the run."""
        trials = self.estimates[point].trials
        return min(trials or MOST_TRIALS, MOST_TRIALS) if self.part.points[point].fighters or trials else 0

    def _cost(self, point: int, trials: int) -> float:
        setup, estimate = self.part.points[point], self.estimates[point]
        rounds = estimate.value(estimate.metric("rounds")) if setup.shares else 10 * setup.fights
        turns = setup.fighters * rounds if setup.fighters else 1
        return SET_UP * max(1, setup.fighters) * setup.fights + turns * (trials or EXACT_ANSWER)

    def _shows(self, group: list[RuleInForce], point: int, trials: int) -> bool:
        template, changes, estimate = (
            self.part.template,
            self.part.sweep.changes(point),
            self.estimates[point],
        )
        self.budget -= self._cost(point, trials)
        try:
            readings = template.readings_after(changes) | {LEFT_OUT: {rule.key for rule in group}}
            without = template.form(changes).set_up(readings).slim().with_tactics_of(estimate.play)
            if without.plays_as(written := self.part.points[point].with_tactics_of(estimate.play)):
                return False
            if (point, trials) not in self._as_written:
                is_known = trials == estimate.trials
                self._as_written[point, trials] = estimate if is_known else self._play(written, trials)
            return _differ(self._as_written[point, trials], self._play(without, trials))
        except InputError:  # the scenario cannot be played without it
            return True

    def _play(self, setup: Setup, trials: int) -> Estimate:
        look = {"trials": trials, "precision": None, "method": Method.SAMPLED} if trials else {}
        return self.runner.estimate([setup], self.part.settings.model_copy(update=look))[0]


def _differ(one: Estimate, other: Estimate) -> bool:
    if (one.trials, len(one.metrics)) != (other.trials, len(other.metrics)):
        return True
    pairs = zip(map(one.value, one.metrics), map(other.value, other.metrics), strict=True)
    return any(abs(mine - theirs) > TIE * max(1, abs(mine)) for mine, theirs in pairs)
