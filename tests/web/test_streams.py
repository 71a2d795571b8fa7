"""The stream of a fight's views: its headers, its heartbeat and its ends."""

import asyncio
import os
import signal
from types import SimpleNamespace

import pytest

from rollunder.web import hub
from serving import Served


def test_an_idle_stream_beats_and_ends_when_the_browser_goes(monkeypatch):
    monkeypatch.setattr(hub, "_HEARTBEAT_SECONDS", 0.01)
    sent, beaten = [], asyncio.Event()

    async def send(message):
        sent.append(message.get("body", b""))
        if sent[-1].startswith(b"event: beat"):
            beaten.set()

    async def receive():
        await beaten.wait()
        return {"type": "http.disconnect"}

    response = hub.Hub(SimpleNamespace()).follow("a", lambda: b"{}")
    asyncio.run(asyncio.wait_for(response({"type": "http", "method": "GET"}, receive, send), 30))
    assert b"".join(sent).startswith(b"retry: 1000\n\ndata: {}\n\nevent: beat\ndata:")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_server_that_stops_ends_its_streams_whole_and_in_silence(tmp_path, ending):
    with Served(tmp_path) as served:
        name = served.gm.post("/api/fights", json={"encounter": "porch"}).json()["id"]
        with served.gm.stream("GET", f"/api/fights/{name}/stream") as stream:
            assert stream.headers["cache-control"] == "no-store"
            assert stream.headers["content-type"].startswith("text/event-stream")
            lines = stream.iter_lines()
            next(line for line in lines if line.startswith("data: "))
            served.process.send_signal(ending)
            assert not any(lines)  # A stream that is cut off raises an error here.
        assert served.process.communicate(timeout=60)[1] == ""
