"""A real Dask cluster of processes, on loopback."""

import os
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from distributed import Client, LocalCluster

import tenagain
from faults.processes import ROLL, ended, start
from tenagain.runner import cluster, remote

pytestmark = pytest.mark.slow

FIGHT = {
    "ruleset": "starwars",
    "fight": {"sides": {"heroes": {"jedi": "padawan"}, "empire": {"troopers": "stormtrooper"}}},
    "rules": {"triggers": {"is_missed": "tally misses\nif d6 = 6: attack(other)"}},
    "sweep": {"troopers.count": "1..6"},
    "run": {"precision": "1%"},
    "studies": {"kind": "solve", "for": "troopers.count", "target": "50%"},
}
ROLLS = ROLL + "sweep: {dice: 1..4}\nrun: {method: sampled}\nclaims: {metric: success, at_most: 90%}"


@pytest.fixture(scope="module")
def client():
    keys = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(processes=True, **keys) as workers, Client(workers, set_as_default=False) as client:
        yield client


@pytest.fixture(scope="module")
def local():
    return tenagain.run(FIGHT, workers=1)


def jobs_done(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def test_the_table_is_that_of_a_local_run(client, local):
    for executor in (client, client.get_executor()):
        before = jobs_done(client)
        result = tenagain.run(FIGHT, executor=executor)
        assert result.table.equals(local.table)
        assert result.distributions.equals(local.distributions)
        assert result.studies[0].sentence == local.studies[0].sentence
        assert jobs_done(client) >= before + 6


def test_so_is_a_long_exact_answer(client):
    blow = {"attacker": "witcher", "target": "ghoul", "strike": "single"}
    fight = {"sides": {"a": {"x": "padawan"}, "b": {"y": "smuggler"}}}
    for scenario in ({"ruleset": "witcher", "attack": blow}, {"ruleset": "starwars", "fight": fight}):
        before, table = jobs_done(client), tenagain.run(scenario, executor=client).table
        assert table.equals(tenagain.run(scenario).table)
        assert ({*table.method}, jobs_done(client)) == ({"exact"}, before + 1)


@pytest.mark.parametrize(
    ("game", "hero", "foe"), [("starwars", "smuggler", "stormtrooper"), ("witcher", "bandit", "drowner")]
)
def test_so_are_a_day_and_the_tactics_that_good_play_finds(client, game, hero, foe, short_searches):
    late = {"from": foe, "arrives": 2, "flees": "chance(10%)"}
    fights = {
        "gate": {"enemies": {"late": late}, "goal": {"party": "round >= 3"}},
        "hall": {"enemies": {"guard": foe}, "rest": {"heal": 1}, "goal": {"party": "round >= 2"}},
    }
    day = {"party": {"hero": {"from": hero, "wounds": 1}}, "fights": fights, "play": {"party": "best"}}
    scenario = {"ruleset": game, "day": day, "run": {"trials": 5000, "distributions": "party.damage_taken"}}
    before, there, here = jobs_done(client), tenagain.run(scenario, executor=client), tenagain.run(scenario)
    assert len(here.tactics) > 0
    for table in ("table", "tactics", "distributions"):
        assert getattr(there, table).equals(getattr(here, table))
    assert jobs_done(client) > before + 10


def test_so_is_a_game_file_in_machine_code(client):
    sides = {"a": {"hero": "veteran"}, "b": {"foes": {"from": "raider", "count": 2}}}
    scenario = {
        "ruleset": "last_ditch",
        "fight": {"sides": sides},
        "run": {"method": "sampled", "trials": 200_000},
    }
    before, there = jobs_done(client), tenagain.run(scenario, executor=client)
    assert there.table.equals(tenagain.run(scenario).table) and jobs_done(client) > before


def test_commands_and_batches(client, write, cli):
    on_dask, before = ["--scheduler", client.scheduler.address], jobs_done(client)
    here = cli("run", write(ROLLS), "--format", "csv").out
    assert cli("run", "question.yaml", "--format", "csv", *on_dask).out == here
    assert cli("check", "question.yaml", *on_dask).status == 0
    assert cli("report", ".", *on_dask).status == 0
    assert Path("reports/question.csv").read_text() == here
    assert jobs_done(client) >= before + 12
    assert "leave it out" in cli("run", "question.yaml", "--workers", "2", *on_dask).err


def test_a_worker_that_dies_midway_changes_nothing(client, local, monkeypatch):
    processes, submit, sent = set(client.run(os.getpid).values()), remote.Remote.submit, iter(range(10_000))

    def submit_and_kill(backend, job):
        wait = submit(backend, job)
        if next(sent) == 5:
            os.kill(min(processes), signal.SIGKILL)
        return wait

    monkeypatch.setattr(remote.Remote, "submit", submit_and_kill)
    assert tenagain.run(FIGHT, executor=client).table.equals(local.table)
    client.wait_for_workers(2)
    assert min(processes) not in client.run(os.getpid).values()


def test_a_worker_with_other_rules_is_refused(client, write, cli):
    def set_house_rule(threshold):
        from tenagain.rulesets.starwars.experiments import roll

        roll.DRAMATIC_FAILURE = threshold

    client.run(set_house_rule, 0)
    done = cli("report", write(ROLLS), write(ROLLS, "next.yaml"), "--scheduler", client.scheduler.address)
    client.run(set_house_rule, -1)
    assert (done.status, done.err.count("another version of the rules")) == (2, 1)
    assert not Path("reports/question.html").exists()


def test_a_worker_with_another_release_is_refused_by_name_before_any_job(client):
    def pretend(endings):
        from tenagain.engine import version

        version._ENDINGS, endings = endings, version._ENDINGS
        version._digest.cache_clear()
        return endings

    one = min(client.nthreads())
    (usual,) = client.run(pretend, (".py",), workers=[one]).values()
    with pytest.raises(tenagain.InputError, match=f"^{one}: a worker has another version"):
        tenagain.run(FIGHT, executor=client)
    client.run(pretend, usual, workers=[one])


def test_any_executor_will_do_and_is_left_running(local):
    with ThreadPoolExecutor(3) as executor:
        result = tenagain.run(FIGHT, executor=executor)
        assert result.table.equals(local.table)
        assert executor.submit(int).result() == 0
    with pytest.raises(tenagain.InputError, match="could not finish"):
        result.study("weights", where={"troopers.count": 1})
    with pytest.raises(tenagain.InputError, match="expected a Dask Client"):
        tenagain.run(FIGHT, executor="dask")


def test_no_scheduler_no_workers_and_no_dask(write, cli, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 0.3)

    def refusal(address):
        done = cli("run", write(ROLLS), "--scheduler", address)
        assert (done.status, done.out) == (2, "")
        return done.err

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "no Dask scheduler answers" in refusal(f"127.0.0.1:{deaf.getsockname()[1]}")
    assert "no Dask scheduler answers" in refusal("carrier-pigeon://loft")
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as empty:
        assert "has no workers" in refusal(empty.scheduler_address)
        dashboard = empty.dashboard_link
        assert "address of a web page" in refusal(dashboard)
        assert "needs certificates" in refusal(empty.scheduler_address.replace("tcp:", "tls:"))
        for mistaken in (dashboard.removeprefix("http://"), f"127.0.0.1:{urlsplit(dashboard).port}"):
            assert "no Dask scheduler answers" in refusal(mistaken)
        for pasted in (dashboard, empty.scheduler_address.replace("tcp:", "tls:")):
            assert ended(start("run", "question.yaml", "--scheduler", pasted))[0] == 2
        monkeypatch.setitem(sys.modules, "distributed", None)
        assert "cluster extra" in refusal(empty.scheduler_address)


def test_an_adaptive_cluster_starts_from_no_workers(monkeypatch):
    monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 2)  # it may take any time over its first worker
    scenario = {"ruleset": "starwars", "roll": {"dice": 3}, "run": {"method": "sampled"}}
    keys = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=0, **keys) as workers, Client(workers, set_as_default=False) as client:
        workers.adapt(minimum=0, maximum=1, interval="50ms")
        assert not client.nthreads()
        assert tenagain.run(scenario, executor=client).table.equals(tenagain.run(scenario).table)
