"""Work in other processes."""

import asyncio
import os
import subprocess
import sys
import time
from multiprocessing.context import SpawnProcess
from threading import Event, get_ident

import httpx
import psutil
import pytest

from rollunder import load_encounter
from rollunder.model.errors import InputError
from rollunder.web import workers
from rollunder.web.app import create_app
from rollunder.web.site import Site
from serving import Served


def test_a_calculation_with_no_end_is_refused_and_frees_its_worker(monkeypatch):
    monkeypatch.setattr(workers, "MOST_SECONDS", 1)
    pool = workers.Workers()

    async def both_stuck_and_then_one_more():
        for _ in range(2):
            with pytest.raises(InputError, match="longer than the limit of 1 seconds"):
                await pool.calculate(time.sleep, 3600)
        return await asyncio.wait_for(pool.run(abs, -3), 120)

    try:
        assert asyncio.run(both_stuck_and_then_one_more()) == 3
    finally:
        pool.close()


def test_a_worker_that_dies_is_a_short_message_and_is_replaced():
    pool = workers.Workers()

    async def one_dies_and_then_one_more():
        with pytest.raises(InputError, match="The calculation was stopped"):
            await pool.run(os._exit, 1)
        return await pool.run(abs, -3)

    try:
        assert asyncio.run(one_dies_and_then_one_more()) == 3
    finally:
        pool.close()


CROWD = """
import asyncio, time
from rollunder.web import workers

async def crowd():
    workers.MOST_SECONDS, pool = 1, workers.Workers()
    waiting = [pool.calculate(time.sleep, 3600) for _ in range(200)]
    print({type(each).__name__ for each in await asyncio.gather(*waiting, return_exceptions=True)})

asyncio.run(crowd())
"""


def test_a_queue_of_calculations_that_runs_out_of_time_prints_nothing():
    done = subprocess.run([sys.executable, "-c", CROWD], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("{'InputError'}\n", "")


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_no_worker_outlives_the_server(tmp_path, ending):
    with Served(tmp_path) as served:
        served.gm.post("/api/fighters?name=ann.toml", content='name = "Ann"').raise_for_status()
        started = psutil.Process(served.process.pid).children(recursive=True)
        getattr(served.process, ending)()
        # Its children share its stderr, so this returns only when they have all gone.
        errors = served.process.communicate(timeout=60)[1]
        assert len(started) >= 2
        assert ending == "kill" or errors == ""


def test_the_pool_is_started_off_the_event_loop(monkeypatch):
    threads, start = [], SpawnProcess.start
    monkeypatch.setattr(SpawnProcess, "start", lambda p: (threads.append(get_ident()), start(p)))
    pool = workers.Workers()

    async def two_at_once():
        return await asyncio.gather(pool.run(abs, -3), pool.run(abs, -4))

    try:
        assert asyncio.run(two_at_once()) == [3, 4]
    finally:
        pool.close()
    assert len(threads) == 2
    assert get_ident() not in threads


@pytest.mark.parametrize("path", ["/api/fights/{}", "/fights/{}", "/fights/{}/seats"])
@pytest.mark.parametrize("is_deleted", [False, True])
def test_others_are_served_while_a_save_is_opened_once(tmp_path, monkeypatch, path, is_deleted):
    site, readings, begun, go_on = Site(tmp_path), [], Event(), Event()
    name, read = site.saves.start(load_encounter("porch"), 1), site.saves.read

    def slowly(name):
        readings.append(read(name))
        begun.set()
        assert go_on.wait(30), "The event loop is held up."
        return readings[-1]

    monkeypatch.setattr(site.saves, "read", slowly)

    async def visit():
        transport = httpx.ASGITransport(create_app(site))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as gm:
            both = asyncio.gather(*(gm.get(path.format(name)) for _ in range(2)))
            await asyncio.to_thread(begun.wait, 30)
            other = gm.delete(f"/api/fights/{name}") if is_deleted else gm.get("/api/health")
            assert (await other).status_code == 204
            go_on.set()
            return [each.status_code for each in await both]

    assert asyncio.run(visit()) == [404 if is_deleted else 200] * 2
    assert len(readings) == 1
    site.saves.close()
