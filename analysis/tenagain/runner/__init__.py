"""From set-ups to estimates, in short jobs."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Protocol

import numpy as np

from tenagain.common import limits
from tenagain.common.errors import InputError
from tenagain.dice.streams import key_of
from tenagain.engine.exact.prospects import Prospects
from tenagain.engine.fight.menu import Play
from tenagain.engine.setup import Setup
from tenagain.engine.tally import Tally
from tenagain.engine.waiting import doing
from tenagain.results.estimate import Estimate
from tenagain.runner.arena import Arena, pure
from tenagain.runner.forecast import Clock, Forecast, SearchForecast
from tenagain.runner.good_play import find_good_play, likely_trials
from tenagain.runner.heats import Heat, HeatTally, Player
from tenagain.runner.jobs import Backend, Done, Job
from tenagain.runner.racing import SEARCH_SEED
from tenagain.runner.rollouts import ExactProspects, ProspectsTally, Rollouts
from tenagain.scenario.settings import FIRST_CHECK, Method, RunSettings

SMALL_EXACT = 100_000
"""Handing out fewer paths than this costs more than following them."""
JOB_EFFORT = 1 << 22
"""The most work that a point's first job might be, in attacks: well under a second."""
JOB_SECONDS = 0.1
"""Later jobs grow to about this long, so that Ctrl-C and progress still work. It changes no result."""
MOST_JOB_TRIALS = 1 << 20


class Setups(Protocol):
    def __len__(self) -> int: ...

    def __getitem__(self, point: int, /) -> Setup: ...


Progress = Callable[[Setups, float | None], None]
"""Called after each job, with what is being played and the seconds that it still needs, once known."""


class TooLarge(InputError):
    """The method is exact, and this point has no exact answer within the limits."""

    point = 0


class _WellPlayed:
    """A set-up with a menu is searched as it is first asked for."""

    def __init__(self, setups: Setups, runner: "Runner", seed: int) -> None:
        self.setups, self.runner, self.seed = setups, runner, seed
        self.plays: dict[int, Play] = {}

    def __len__(self) -> int:
        return len(self.setups)

    def __getitem__(self, point: int, /) -> Setup:
        if not (setup := self.setups[point]).menu:
            return setup
        if setup.menu.is_perfect:
            return setup.left_open()
        if point not in self.plays:
            self.plays[point] = self.runner.good_play(setup, self.seed, len(self) - len(self.plays))
        return setup.playing(self.plays[point].mixes)


class Runner:
    def __init__(self, backend: Backend, clock: Clock = time.monotonic) -> None:
        self.backend, self.clock = backend, clock
        self.progress: Progress | None = None
        self.watch: Callable[[Estimate], None] | None = None
        """It is shown each estimate that is finished."""
        self.plays: dict[tuple[object, ...], Play] = {}
        """What its searches found. Runners may share this."""
        self._pace: dict[int, float] = {}  # trials a second, at the point being handed out

    def estimate(self, setups: Setups, settings: RunSettings) -> list[Estimate]:
        """With a precision, trials double until it is met. The checks do not depend on the workers."""
        estimates: dict[int, Estimate] = {}
        setups = well_played = _WellPlayed(setups, self, settings.seed)
        forecast = Forecast(len(setups), settings, self.clock)

        def add(point: int, setup: Setup, tally: Tally, seconds: float | None, check: int) -> None:
            played = tally.trials
            if point in estimates:
                estimates[point].tally.add(tally)
            else:
                estimates[point] = Estimate(
                    setup.metrics, setup.distribution, tally, setup.is_quasi_random,
                    well_played.plays.get(point), setup.has_default_limit,
                )  # fmt: skip
            if played and estimates[point].trials == check:
                estimates[point].tally.mark_check()
            if self.progress:
                forecast.add(point, estimates[point], played, seconds, check)
                self.progress(well_played.setups, forecast.seconds_left(self.backend.size))

        def play(points: list[int], trials: range, check: int) -> None:
            points = [point for point in points if point not in estimates or estimates[point].trials]
            jobs = self._jobs(setups, points, settings, trials, len(points) * (check - trials.stop))
            for point, job, (tally, seconds) in self._run(jobs):
                if not tally:
                    raise _too_large(job.setup, point)
                if seconds is not None:
                    self._pace[point] = tally.trials / max(seconds, 1e-6)
                add(point, job.setup, tally, seconds, check)

        every, first = scattered(len(setups)), 0
        for point, job, (tally, seconds) in self._solve(setups, every, settings):
            if tally:
                add(point, job.setup, tally, seconds, 0)
            elif settings.method == Method.EXACT or job.setup.is_perfect:
                raise _too_large(job.setup, point)
        pending = [point for point in every if point not in estimates]
        check = min(FIRST_CHECK, settings.most_trials) if settings.precision else settings.trials
        if len(pending) > 1 and _needs_pilot(setups[pending[0]], check):
            first = max(FIRST_CHECK, check // 1000)
            play(pending, range(first), check)
        while pending:
            play(pending, range(first, check), check)
            if not settings.precision or check == settings.most_trials:
                break
            pending = [
                point for point in pending if not estimates[point].is_precise(settings.precision.value)
            ]
            first, check = check, min(2 * check, settings.most_trials)
        if self.watch:
            for estimate in estimates.values():
                self.watch(estimate)
        return [estimates[point] for point in range(len(setups))]

    def arena(self, setup: Setup, seed: int, searches: int = 0, effort: float = 1) -> Arena:
        """The time left counts `searches` like its own."""
        player = self._player(setup, seed, lambda trials: forecast.seconds_left_after(trials))
        arena = Arena(setup, player, effort)
        forecast = SearchForecast(likely_trials(arena), searches, self.clock)
        return arena

    def _player(self, setup: Setup, seed: int, seconds_left_after: Callable[[int], float | None]) -> Player:
        """It plays many short runs, on streams that no result in a table uses."""
        step = list[Setup]()

        def size_of(trials: int) -> int:
            return min(self.backend.stride * JOB_EFFORT // setup.effort, trials // (4 * self.backend.size))

        def work_on(heats: Iterable[Heat]) -> Iterator[HeatTally]:
            for _, _, (tally, _) in self._run(enumerate(heats)):
                assert isinstance(tally, HeatTally)
                if self.progress:
                    self.progress(step, seconds_left_after(tally.trials))
                yield tally

        return Player(setup.slim(menu=None), key_of(seed ^ SEARCH_SEED), size_of, work_on)

    def prospects(self, setup: Setup, seed: int, is_exact: bool) -> Prospects:
        """Returns how the win chance moves, for a set-up whose choices are made."""
        if is_exact and not setup.trial.day:
            job = ExactProspects(setup.slim(), np.uint64(0), None, limits.EXACT_WORK)
            if isinstance(found := self.backend.submit(job)()[0], ProspectsTally) and found.prospects:
                return found.prospects
        return Rollouts(setup, self._player(setup, seed, lambda _: None)).prospects()

    @doing("searching for good play")
    def good_play(self, setup: Setup, seed: int, searches: int = 1) -> Play:
        """`searches` counts this one and those like it that are still to come."""
        if (key := (*setup.identity, seed)) not in self.plays:
            self.plays[key] = find_good_play(self.arena(setup, seed, searches))
        return self.plays[key]

    def nearest_to_perfect(self, setup: Setup, settings: RunSettings, perfect: Estimate) -> Play:
        """Returns the plans of a search that lose least, each while the other side stays as it was."""
        play = self.good_play(setup, settings.seed)
        mixes, losses = [*play.mixes], []
        for side in play.menu.choosing:
            others = () if play.is_settled else play.plans[side]
            plans = [*dict.fromkeys([*(plan for plan, _ in play.mixes[side]), *others])]
            kept = self.estimate([setup.left_open(plan, side) for plan in plans], settings)
            lost = [(_lead(perfect) - _lead(simple)) / 2 * (-1) ** side for simple in kept]
            mixes[side] = pure(plans[lost.index(min(lost))])
            losses.append(min(lost))
        return replace(play, mixes=(mixes[0], mixes[1]), gain=0.0, losses=tuple(losses))

    def well_played(self, setup: Setup, seed: int) -> Setup:
        """Returns the set-up with its choices made, so that a run under another seed searches no more."""
        return _WellPlayed([setup], self, seed)[0]

    def _solve(
        self, setups: Setups, points: list[int], settings: RunSettings
    ) -> Iterator[tuple[int, Job, Done]]:
        """Tries for an exact answer wherever the settings allow one."""
        larger = []
        for point in points if settings.method != Method.SAMPLED else ():
            if not (budget := settings.exact_budget(setup := setups[point])):
                continue
            job = Job(setup, np.uint64(0), None, SMALL_EXACT)
            if not setup.fighters and (done := job.run())[0]:
                yield point, job, done
            else:
                larger.append((point, replace(job, setup=setup.slim(), budget=budget)))
        yield from self._run(iter(larger))

    def _jobs(
        self, setups: Setups, points: list[int], settings: RunSettings, trials: range, trials_after: int
    ) -> Iterator[tuple[int, Job]]:
        key, stride = key_of(settings.seed), self.backend.stride
        for done, point in enumerate(points, 1):
            setup, first, self._pace = setups[point], trials.start, {point: 0.0}
            setup, most = setup.slim(), stride * MOST_JOB_TRIALS
            if setup.is_perfect:  # it cannot be sampled, even for a study's rough look
                yield point, Job(setup, key, None, settings.exact_budget(setup))
                continue
            size = max(1, min(most, stride * JOB_EFFORT // setup.effort))
            while first < trials.stop:
                left = trials.stop - first
                # At the very end jobs shrink again, or one worker would finish alone.
                share = max(FIRST_CHECK, left // (2 * self.backend.size - 1)) if point == points[-1] else left
                last = first + min(size, share, left)
                later = (len(points) - done) * len(trials) + trials_after
                yield point, Job(setup, key, range(first, last), trials_to_come=left + later)
                paced = int(self._pace[point] * stride * JOB_SECONDS)
                first, size = last, max(size, min(4 * size, most, paced))

    def _run(self, jobs: Iterator[tuple[int, Job]]) -> Iterator[tuple[int, Job, Done]]:
        """Only a few jobs wait at a time, so memory does not grow with their number."""
        waiting: deque[tuple[int, Job, Callable[[], Done]]] = deque()
        for point, job in jobs:
            waiting.append((point, job, self.backend.submit(job)))
            if len(waiting) > 4 * self.backend.size:
                point, job, wait = waiting.popleft()
                yield point, job, wait()
        for point, job, wait in waiting:
            yield point, job, wait()


def _lead(estimate: Estimate) -> float:
    return estimate.value(estimate.metrics[0]) - estimate.value(estimate.metrics[1])


def _too_large(setup: Setup, point: int) -> TooLarge:
    why = f"it would take more paths than the limit of {limits.EXACT_PATHS:,}"
    if setup.fighters:
        why = "this fight can go too many ways"
    error = TooLarge(f"the method cannot be exact: {why}. Sample it, with the method 'sampled' or 'auto'.")
    if setup.is_perfect:
        error = TooLarge(
            f"play cannot be perfect: {why}. Use 'play: best', or spell out more of the tactics."
        )
    error.point = point
    return error


def scattered(count: int) -> list[int]:
    """Sweeps tend to run from quick points to slow ones. In this order, the first few are a fair sample."""
    golden_ratio = (1 + 5**0.5) / 2
    return sorted(range(count), key=lambda point: point * golden_ratio % 1)


def _needs_pilot(setup: Setup, trials: int) -> bool:
    """Where one point takes long, each plays a few of its trials first, so that all their paces are known."""
    return trials > 4 * FIRST_CHECK and trials * setup.effort > 16 * JOB_EFFORT
