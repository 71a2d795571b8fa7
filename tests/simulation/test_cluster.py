"""A real Dask scheduler and workers, each a process of its own on loopback."""

import json
import socket
import subprocess
import sys
import time
from dataclasses import replace

import pytest

import rollunder
from map_files import as_bytes, hut
from rollunder.api import simulate_with
from rollunder.build import engine_kind
from rollunder.model.errors import InputError
from rollunder.simulation.cluster import ClusterRunner
from rollunder.simulation.runner import Runner

RUNS = 6000 if engine_kind() == "compiled" else 400
QUIET = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.processes = []

    def start(self, *words):
        command = [sys.executable, "-m", "dask", *words, *QUIET]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    def start_scheduler(self):
        file = self.folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", str(file))
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def start_workers(self, count):
        from distributed import Client  # noqa: PLC0415

        workers = [
            self.start("worker", self.address, "--no-nanny", "--nthreads", "2")
            for _ in range(count)
        ]
        with Client(self.address) as client:
            client.wait_for_workers(count, timeout=120)
        return workers


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        cluster.start_scheduler()
        yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()


def timeless(result):
    if not isinstance(result, dict):
        return result
    return {
        name: timeless(value)
        for name, value in result.items()
        if not (name == "seconds" and isinstance(value, float))
    }


def test_two_workers_give_what_one_process_does_with_files_that_they_cannot_read(
    cluster, document, tmp_path, monkeypatch
):
    cluster.start_workers(2)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hero.toml").write_text('name = "Hero"\nbased_on = "thug-vincent"\ndr = 2')
    (tmp_path / "hut.dd2vtt").write_bytes(as_bytes(hut()))
    (tmp_path / "fight.toml").write_text(
        'map.file = "hut.dd2vtt"\n[[sides]]\nmembers = ["hero.toml"]\n[[sides]]\nmembers = ["dog"]'
    )
    for words in (["simulate"], ["balance", "--vary", "dog"], ["compare", "--with", "zombies"]):
        command = (*words, "fight.toml", "--runs", 200, "--seed", 1)
        assert timeless(document(*command, "--scheduler", cluster.address)) == timeless(
            document(*command, "--jobs", 1)
        )


def test_a_worker_killed_mid_run_changes_nothing(cluster, caplog):
    victim, _ = cluster.start_workers(2)
    killed_at = []

    def kill(done):
        if done > RUNS // 5 and not killed_at:
            victim.kill()
            killed_at.append(done)

    fight = rollunder.load_encounter("last-stand")
    with ClusterRunner(cluster.address, kill) as runner:
        result = simulate_with(runner, fight, RUNS, seed=1)
    assert (killed_at[0] < RUNS / 2, runner.lost) == (True, 1)
    assert [each.message for each in caplog.records if each.name.startswith("distributed")] == []
    assert replace(result, seconds=0) == replace(simulate_with(Runner(), fight, RUNS, 1), seconds=0)


def test_a_scheduler_killed_mid_run_is_a_clear_error(cluster):
    cluster.start_workers(1)

    def kill(done):
        if done > 50:
            cluster.scheduler.kill()

    with (
        pytest.raises(InputError, match="scheduler has gone"),
        ClusterRunner(cluster.address, kill) as runner,
    ):
        simulate_with(runner, rollunder.load_encounter("porch"), 10**8, seed=1)


def test_a_scheduler_with_no_workers_is_a_clear_error(cluster, run):
    code, _, err = run("simulate", "porch", "--scheduler", cluster.address)
    assert (code, "no workers" in err) == (2, True)


def test_an_unreachable_scheduler_is_a_clear_error(run):
    with socket.socket() as ours:  # Bound, so that the port is nobody else's, but not listening.
        ours.bind(("127.0.0.1", 0))
        code, out, err = run(
            "simulate", "porch", "--scheduler", f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        )
    assert (code, out, "no scheduler answers" in err) == (2, "", True)
