"""A real `rollunder serve` in a process of its own."""

import re
import subprocess
import sys

import httpx


class Served:
    """`link` is the GM's, `address` is the server's on loopback, and `gm` is a client."""

    def __init__(self, folder, *words, under=()):
        command = [sys.executable, "-m", "rollunder", "serve", "--port=0", f"--data={folder}"]
        self.folder = folder
        self.process = subprocess.Popen(
            [*under, *command, *words],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        first = self.process.stdout.readline()
        found = re.search(r":(\d+)(/\S*)", first)
        assert found, first + self.process.stderr.read()
        self.address = f"http://127.0.0.1:{found[1]}"
        self.link = self.address + found[2]
        self.gm = self.client()
        self.gm.get(self.link)

    def client(self, **options):
        return httpx.Client(base_url=self.address, trust_env=False, timeout=120, **options)

    def seats(self, fight):
        """Return each player's token, as the page of QR codes has it."""
        page = self.gm.get(f"/fights/{fight}/seats").text
        return {n: t for t, n in re.findall(r'/join/([^"]+)" aria-label="Link for ([^"]+)"', page)}

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.gm.close()
        self.process.terminate()
        assert "Traceback" not in (errors := self.process.communicate(timeout=60)[1]), errors
