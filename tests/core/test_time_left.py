"""The estimate of the time left, against a clock that moves only by what the jobs are said to cost."""

import io
import re
import sys

import numpy as np
import pytest

import tenagain
from asking import run
from faults.processes import ROLL
from tenagain import runner as running
from tenagain.engine import kernels
from tenagain.engine.tally import LANES, Histogram, Tally
from tenagain.engine.waiting import checkpoint, doing
from tenagain.runner import Runner, executors
from tenagain.runner.jobs import Job
from tenagain.runner.progress import Agenda, Lines, batch_time_left, logging_progress, roughly
from tenagain.runner.threads import Threads


class Pretend:
    """A backend with its own clock. Every outcome is 1 in half of the trials, and 0 in the rest."""

    stride = 1

    def __init__(self, seconds_of, size=1, compiling=0):
        self.seconds_of, self.size, self.compiling, self.now = seconds_of, size, compiling, 0.0

    def submit(self, job):
        def wait():
            trials, width = len(job.trials), job.setup.width
            halves = [trials // 2] * width
            tally = Tally(trials, halves, [*halves], Histogram(0, np.ones(2)), np.zeros((LANES, width), int))
            seconds, compiling, self.compiling = trials * self.seconds_of(job), self.compiling, 0
            self.now += seconds / self.size + compiling
            return tally, None if compiling else seconds

        return wait

    def close(self):
        pass


def part_of(**keys):
    return tenagain.load({"ruleset": "starwars", "roll": {"dice": 3}, **keys})._checked.question.parts[0]


def first_forecast(backend, part):
    """When it came, and the end that it foretold."""
    runner, told = Runner(backend, lambda: backend.now), []
    runner.progress = lambda setups, left: told.append((backend.now, left))
    runner.estimate(part.points, part.settings)
    return next((now, now + left) for now, left in told if left is not None)


@pytest.mark.parametrize(("workers", "compiling"), [(1, 0), (4, 0), (1, 30)])
def test_the_first_estimate_allows_for_the_workers_and_leaves_out_compiling(workers, compiling):
    backend = Pretend(lambda job: 1e-6, workers, compiling)
    when, end = first_forecast(backend, part_of(run={"method": "sampled", "trials": 400_000_000}))
    assert when < compiling + 4
    assert end == pytest.approx(compiling + 400 / workers, rel=0.01)


def test_a_precision_is_projected_to_the_check_that_meets_it():
    # A chance of a half needs (1.96 * 0.5 / 0.0001) ** 2 = 96 million trials. The next check is at 2 ** 27.
    backend = Pretend(lambda job: 1e-6)
    fight = {"sides": {"a": {"one": {}}, "b": {"other": {}}}, "max_rounds": 1}
    scenario = {"ruleset": "starwars", "fight": fight, "run": {"method": "sampled", "precision": "0.01%"}}
    when, end = first_forecast(backend, tenagain.load(scenario)._checked.question.parts[0])
    assert when < 3
    assert end == pytest.approx(2**27 * 1e-6, rel=0.01) == backend.now


def test_a_projection_stops_at_the_most_trials():
    settings = {"method": "sampled", "precision": "0.001%", "trials": 50_000_000}
    assert first_forecast(Pretend(lambda job: 1e-6), part_of(run=settings))[1] == pytest.approx(50, rel=0.01)


@pytest.mark.parametrize(("points", "trials", "soon"), [(3, 200_000_000, 3), (90, 100_000, 20)])
def test_quick_points_at_the_start_of_a_sweep_do_not_flatter_it(points, trials, soon):
    part = part_of(sweep={"dice": f"1..{points}"}, run={"method": "sampled", "trials": trials})
    dice = {part.points[point].slim().packed: point + 1 for point in range(points)}
    each = 1e-6 if points == 3 else 2e-8
    when, end = first_forecast(Pretend(lambda job: each * dice[job.setup.packed]), part)
    assert when < soon
    assert end == pytest.approx(each * trials * points * (points + 1) / 2, rel=0.15)


def test_a_pilot_changes_no_result(monkeypatch):
    keys = {"roll": {}, "sweep": {"dice": "1..3"}, "method": "sampled", "trials": 100_003}
    plain = run(**keys, workers=1)
    monkeypatch.setattr(running, "JOB_EFFORT", 5000)
    piloted = run(**keys, workers=np.int64(2))
    assert piloted.table.equals(plain.table)
    assert piloted.distributions.equals(plain.distributions)
    for one, other in zip(*(result._parts[0].answers.estimates for result in (plain, piloted)), strict=True):
        assert one.tally.checks.keys() == other.tally.checks.keys() == {100_003}
        assert np.array_equal(one.tally.lanes, other.tally.lanes)


def test_a_job_that_waited_for_the_compiler_is_not_timed():
    setup = part_of().points[0]
    play = setup.trial.play
    Job(setup, np.uint64(0), range(10)).run()
    assert Job(setup, np.uint64(0), range(10)).run()[1] > 0
    kernels.sampler(play, setup.is_quasi_random).compiled = None
    assert Job(setup, np.uint64(0), range(10)).run()[1] is None


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(1, "5 seconds"), (58, "1 minute"), (1500, "25 minutes"), (9100, "2.5 hours"), (260_000, "3 days")],
)
def test_times_are_round(seconds, words):
    assert roughly(seconds) == words


def test_it_says_what_it_does_not_count():
    studied = {"roll": {}, "sweep": {"dice": "1..3"}, "studies": {"kind": "best_choice", "among": "dice"}}
    scenario = tenagain.load({"ruleset": "starwars", "parts": {"a": studied, "b": {"roll": {"dice": 1}}}})
    first, second = parts = scenario._checked.question.parts
    agenda = Agenda(parts)
    assert [agenda.time_left(setups, 600) for setups in (first.points, [], second.points)] == [
        "about 10 minutes left, not counting the studies and 1 more part",
        "about 10 minutes left in this step, not counting later steps and 1 more part",
        "about 10 minutes left",
    ]
    checking = Agenda([first], studies=False, later_files=2)
    assert checking.time_left(first.points, 600) == "about 10 minutes left, not counting 2 more scenarios"


def test_lines_grow_rare(caplog):
    now, told = 0, []
    lines = Lines("Long", Agenda(), lambda: now)
    for now in range(3000):
        lines([], 3000 - now)
        if len(caplog.messages) > len(told):
            told.append(now)
    assert told == [0, 60, 180, 420, 900, 1800, 2700]


@pytest.fixture
def slow_machine(monkeypatch):
    """A million trials take a minute."""
    backend = Pretend(lambda job: 6e-5)
    monkeypatch.setattr(running, "JOB_EFFORT", 1000)
    monkeypatch.setattr(executors, "Runner", lambda _: Runner(backend, lambda: backend.now))


def test_commands_and_notebooks_tell_of_long_work_only(slow_machine, write, cli, caplog):
    file = write(ROLL + "title: Long\nrun: {method: sampled}")
    assert cli("run", file, "--trials", 50_000).err == ""
    assert cli("run", file, "--trials", 3_000_000).err.splitlines()[:2] == [
        "Long: about 3 minutes left.",
        "Long: about 2 minutes left.",
    ]
    caplog.clear()
    tenagain.run(file, trials=2_000_000)
    assert caplog.messages[0] == "Long: about 2 minutes left."


def test_a_terminal_shows_it_above_a_bar(slow_machine, write, cli, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    assert cli("run", write(ROLL + "title: '[b]Long'\nrun: {method: sampled}")).status == 0
    assert "[b]Long: about 5 seconds left\n" in terminal.getvalue()


def test_work_without_an_estimate_says_what_it_is_after_a_few_seconds(caplog):
    now = 0
    with logging_progress("Long", Agenda(), lambda: now), doing("setting up"):
        for now in range(30):
            checkpoint()
            assert caplog.messages == ["Long: setting up."] * (now >= 5)


def test_a_search_for_good_play_gives_an_estimate(caplog):
    """The fight is a close one. A lopsided fight's search ends far sooner than the estimate says."""
    sides = {"a": {"one": "padawan"}, "b": {"other": {"from": "stormtrooper", "count": 2}}}
    part = tenagain.load(
        {"ruleset": "starwars", "fight": {"sides": sides, "play": "best"}}
    )._checked.question.parts[0]
    threads, clock = Threads(1), [0.0]

    class Slow:
        """A thousand trials take a second."""

        size = stride = 1

        def submit(self, job):
            clock[0] += sum(len(run.trials) for _, run in job.entries) / 1000
            return threads.submit(job)

    runner = Runner(Slow(), lambda: clock[0])
    runner.progress = Lines("Long", Agenda(), runner.clock)
    runner.good_play(part.points[0], 0)
    threads.close()
    told = [re.match(r"Long: searching for good play, about (\d+) minutes", one) for one in caplog.messages]
    _, second, *_ = filter(None, told)  # at the first, this clock is ahead by the jobs that are under way
    assert 1 / 4 < 60 * int(second[1]) / clock[0] < 4  # that is how much searches vary


def test_a_batch_of_reports_says_how_long_the_rest_takes():
    assert (
        batch_time_left(5, 25, 150)
        == "5 of 25 scenarios are done. At this pace, the rest take about 10 minutes."
    )
    assert [batch_time_left(*case) for case in ((1, 25, 100), (5, 25, 2), (25, 25, 600))] == ["", "", ""]
