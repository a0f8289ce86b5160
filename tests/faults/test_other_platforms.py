"""What Windows does differently, acted out here, and Numba with its compiler switched off."""

import errno
import io
import os
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor

import pytest

import tenagain
from asking import SHIPPED, shipped
from faults.processes import COMMAND, ROLL
from tenagain.dice.streams import key_of
from tenagain.engine import kernels, waiting
from tenagain.runner.jobs import Job

COMPILING = "Compiling the rules for this first run. Later runs start faster.\n"


@pytest.mark.parametrize(
    ("words", "status"),
    [(["run"], 0), (["run", "--format", "csv"], 0), (["check"], 1), (["run", "--help"], 0)],
)
def test_a_closed_pipe_on_windows_leaves_the_status_true(write, cli, monkeypatch, words, status):
    class Pipe(io.FileIO):
        def write(self, data):
            try:
                return super().write(data)
            except BrokenPipeError:
                raise OSError(errno.EINVAL, "Invalid argument") from None

    reading, writing = os.pipe()
    os.close(reading)
    with io.TextIOWrapper(io.BufferedWriter(Pipe(writing, "w")), encoding="utf-8") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        done = cli(*words, write(ROLL + "claims: {metric: success, at_most: 0}"))
    assert (done.status, done.err.replace(COMPILING, "")) == (status, "")


def test_the_main_thread_never_waits_without_a_timeout(monkeypatch):
    """Windows delivers Ctrl-C only once a wait has ended."""
    timeouts = []

    def watch(method):
        def watched(future, timeout=None):
            timeouts.append(timeout)
            return method(future, timeout)

        monkeypatch.setattr(Future, method.__name__, watched)

    watch(Future.result)
    watch(Future.exception)
    monkeypatch.setattr(kernels.histogram, "compiled", None)
    scenario = {"ruleset": "starwars", "roll": {"dice": 3}, "run": {"method": "sampled"}}
    with ThreadPoolExecutor(1) as executor:
        for keys in ({"workers": 2}, {"executor": executor}):
            tenagain.run(scenario, **keys)
            assert timeouts and all(timeout is not None and timeout < 1 for timeout in timeouts)
            timeouts.clear()


def test_a_wait_outlasts_its_timeouts_and_passes_on_the_jobs_own(monkeypatch):
    monkeypatch.setattr(waiting, "WAKE_SECONDS", 0.001)
    future = Future()
    threading.Timer(0.02, future.set_exception, [TimeoutError("its own")]).start()
    with pytest.raises(TimeoutError, match="its own"):
        waiting.result_of(future)


@pytest.mark.slow
@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.stem)
def test_without_the_compiler_samples_are_the_same(monkeypatch, file):
    scenario = shipped(file)
    wanted = tables_of(scenario)
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    monkeypatch.setattr(kernels.histogram, "compiled", None)
    assert tables_of(scenario) == wanted


def tables_of(scenario):
    """A few trials of a few points of each part."""
    return [
        (tally.sums, tally.squares, tally.histogram.weights.tolist())
        for part in scenario._checked.question.parts
        for point in range(0, len(part.points), 1 + len(part.points) // 6)
        for tally, _ in [Job(part.points[point].slim(), key_of(1), range(5, 45)).run()]
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "ruleset: witcher\nroll: {damage: 3d6+2}",
        "ruleset: starwars\nattack: {}\nsweep: {attacker.pool: 1..40}",
        "ruleset: starwars\nfight: {sides: {a: {x: padawan}, b: {y: smuggler}}}\nrun: {trials: 200}",
    ],
)
def test_a_command_without_the_compiler_gives_the_same_table(write, cli, text):
    words = ["run", write(text), "--format", "csv"]
    settings = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    plain = subprocess.run([*COMMAND, *words], capture_output=True, text=True, env=settings)
    assert (plain.returncode, plain.stderr) == (0, "")
    assert plain.stdout == cli(*words).out


def test_pools_without_the_compiler_are_the_same(monkeypatch):
    wanted = tenagain.roll_pools([0, 3, 30], again=8, size=(500, 3), seed=1)
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    kernels.roller.cache_clear()
    assert tenagain.roll_pools([0, 3, 30], again=8, size=(500, 3), seed=1).tolist() == wanted.tolist()
