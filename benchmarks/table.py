"""How fast the table answers on loopback, as ratios in one run.

40 fighters who are too tough to fall, 20 of them run by people. The GM and 7 players each hold a
stream open. An answer's time runs from sending it to having read the new view, and includes the
write to the disk.

Then 200 fighters are finished, exported and imported, while another browser makes empty requests.
"""

import json
import multiprocessing
import re
import selectors
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from statistics import median
from typing import Any

from rollunder.build import engine_kind

FIGHTER = 'name = "Stalwart"\nhp = 5000\nweapons = ["Broadsword"]\nskills = { Broadsword = 12 }'
ANSWERS = 2020
CROWD_ANSWERS = 500
WINDOW = 20
"""Answer n is timed as the median of those from n - 19 to n + 20."""
THINKING = 0.02
"""Seconds between timed requests, of any kind: nobody answers before the last answer is seen."""


class Client:
    def __init__(self, port: int, token: str) -> None:
        self.connection = HTTPConnection("127.0.0.1", port)
        self.headers = {"authorization": f"Bearer {token}", "content-type": "application/json"}

    def send(self, path: str, body: Any = None) -> tuple[float, Any]:
        text = body if body is None or isinstance(body, str) else json.dumps(body)
        data = text and text.encode()
        began = time.perf_counter()
        self.connection.request("POST" if data else "GET", path, data, self.headers)
        response = self.connection.getresponse()
        content = response.read().decode()
        took = time.perf_counter() - began
        assert response.status < 300, content
        return took, json.loads(content) if content.startswith("{") else content

    def fetch(self, path: str, body: bytes | None = None) -> bytes:
        """Move a file without parsing it, which would hold up the thread that takes the times."""
        self.connection.request("POST" if body else "GET", path, body, self.headers)
        response = self.connection.getresponse()
        assert response.status < 300, response.read()
        return response.read()


def watch(port: int, path: str, tokens: list[str]) -> None:
    """Read some streams until the server closes them."""
    streams = selectors.DefaultSelector()
    for token in tokens:
        stream = socket.create_connection(("127.0.0.1", port))
        head = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n\r\n"
        stream.sendall(head.encode())
        assert b" 200 " in stream.recv(64)
        streams.register(stream, selectors.EVENT_READ, stream)
    while all(ready.data.recv(1 << 20) for ready, _ in streams.select()):
        pass


def measure(port: int, token: str) -> None:
    gm = Client(port, token)
    side = {"members": [{"use": gm.send("/api/fighters", FIGHTER)[1]["id"], "count": 20}]}
    plan = {"sides": [side, side], "distance": 2}
    name = gm.send("/api/fights", {"encounter": plan, "seed": 1})[1]["id"]
    fight = f"/api/fights/{name}"
    players = re.findall(r'/join/([^"]+)"', gm.send(f"/fights/{name}/seats")[1])[:7]
    watcher = multiprocessing.Process(
        target=watch, args=(port, f"{fight}/stream", [token, *players])
    )
    watcher.start()
    time.sleep(1)
    version = 0

    def answer() -> float:
        nonlocal version
        version += 1
        return gm.send(f"{fight}/answer", {"version": version})[0]

    def sample(count: int) -> tuple[float, float, float]:
        """Return the median times of an answer, an empty request and a form, taken in turn."""
        rows = []
        for _ in range(count):
            row = []
            for request in (
                answer,
                lambda: gm.send("/api/health")[0],
                lambda: gm.send(f"{fight}/question", {"version": version + 1})[0],
            ):
                time.sleep(THINKING)
                row.append(request())
            rows.append(row)
        first, second, third = map(median, zip(*rows, strict=True))
        return first, second, third

    early, _, _ = sample(2 * WINDOW)
    usual, empty, form = sample(200)
    rushed = median(answer() for _ in range(ANSWERS - 2 * WINDOW - version))
    rushed_empty = median(gm.send("/api/health")[0] for _ in range(500))
    late, _, _ = sample(2 * WINDOW)

    done = threading.Event()

    def simulate() -> None:
        other = Client(port, token)
        while not done.is_set():
            other.send(f"{fight}/odds")

    simulating = threading.Thread(target=simulate)
    simulating.start()
    time.sleep(2)
    busy, _, _ = sample(100)
    done.set()
    simulating.join()
    assert watcher.is_alive()
    watcher.terminate()

    print(f"Engine: {engine_kind()}")
    for label, top, bottom in (
        ("An answer, against an empty request", usual, empty),
        ("The same, with no pause between requests", rushed, rushed_empty),
        ("A form with odds on every option, against an empty request", form, empty),
        ("Answer 2,000, against answer 20", late, early),
        ("An answer while odds are simulated, against one without", busy, usual),
    ):
        report(label, top, bottom)


def report(label: str, top: float, bottom: float) -> None:
    print(f"{label:<60}{top / bottom:6.2f}   ({1000 * top:.2f} ms / {1000 * bottom:.2f} ms)")


def measure_long_work(port: int, token: str) -> None:
    gm, other = Client(port, token), Client(port, token)

    def meanwhile(work: Callable[[], object]) -> list[float]:
        times = []
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(work)
            while not running.done():
                time.sleep(THINKING)
                times.append(other.send("/api/health")[0])
            running.result()
        return times

    def crowd(distance: int) -> str:
        side = {"members": [{"use": "guard", "count": 100}]}
        plan = {"sides": [side, side], "distance": distance}
        return "/api/fights/" + gm.send("/api/fights", {"encounter": plan, "seed": 1})[1]["id"]

    far, near = crowd(2000), crowd(2)
    gm.send(far)
    for version in range(1, CROWD_ANSWERS):
        gm.send(f"{near}/answer", {"version": version})
    export = gm.fetch(f"{near}/export")
    idle = median(meanwhile(lambda: time.sleep(3)))
    finish = {"version": 1, "edit": {"kind": "finish"}}
    for label, work in (
        ("200 fighters are finished", lambda: gm.send(f"{far}/edit", finish)),
        (f"{len(export) >> 20} MB is exported", lambda: gm.fetch(f"{near}/export")),
        ("that is imported", lambda: gm.fetch("/api/fights/import", export)),
    ):
        times = meanwhile(work)
        report(f"An empty request while {label}", median(times), idle)
        report(f"  The slowest of those {len(times)}", max(times), idle)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [
            sys.executable,
            "-m",
            "rollunder",
            "serve",
            "--lan",
            "--port=0",
            "--data",
            folder,
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                found = re.search(r":(\d+)/join/(\S+)", server.stdout.readline())
                measure(int(found[1]), found[2])
                measure_long_work(int(found[1]), found[2])
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
