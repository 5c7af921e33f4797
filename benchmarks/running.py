"""Servers to measure, and scorebooks to fill them with."""

import json
import subprocess
import sys
from datetime import date, timedelta
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, sleep

from tests.helpers import NAMES
from tests.server import COMMAND, environment, free_port, run


def fill(data, games):
    """Four of eight players, fifteen rounds of scores, three games a day."""
    random, lines = Random(1), [f"Date,Game,{','.join(NAMES[:8])}"]
    for number in range(games):
        day, seats = date(2020, 1, 1) + timedelta(days=number // 3), random.sample(range(8), 4)
        for _ in range(15):
            cells = (str(random.randrange(-50, 150, 5)) if s in seats else "" for s in range(8))
            lines.append(f"{day},{number},{','.join(cells)}")
    timed_import(data, "\n".join(lines))


def timed_import(data, sheet):
    start = perf_counter()
    command = [*COMMAND, "import", "-"]
    subprocess.run(
        command, input=sheet.encode(), env=environment(data), capture_output=True, check=True
    )
    return perf_counter() - start


class Process:
    """`started_in` is from its launch to its first answer."""

    def __init__(self, data, *, floor=False):
        self.port = free_port()
        self.key = "" if floor else run(data, "key").stdout.strip()
        ours = [*COMMAND, "serve", "--host", "127.0.0.1", "--no-browser", "--port"]
        command = [sys.executable, "-m", "benchmarks.floor", data] if floor else ours
        start = perf_counter()
        self._process = subprocess.Popen(
            [*command, str(self.port)], env=environment(data), stdout=subprocess.DEVNULL
        )
        while True:
            try:
                self.client = Client(self)
                self.client.ask("GET", "/healthz")
                break
            except ConnectionError:
                sleep(0.005)
        self.started_in = perf_counter() - start

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._process.wait()

    @property
    def megabytes(self):
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) / 1024


class Client:
    """One connection that is kept open, asking as a browser would."""

    def __init__(self, server):
        self._connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
        self._headers = {"Cookie": f"scorekeeper={server.key}", "Accept-Encoding": "gzip"}

    def ask(self, method, path, body=None, **headers):
        """The response, with its `ms`."""
        start = perf_counter()
        self._connection.request(method, path, body and json.dumps(body), self._headers | headers)
        response = self._connection.getresponse()
        response.data = response.read()
        response.ms = (perf_counter() - start) * 1000
        assert response.status < 400, (path, response.status, response.data)
        return response


def side_by_side(count, *asks):
    """The median of each, asked in turn so that the machine's moods touch all alike."""
    times = [[ask().ms for ask in asks] for _ in range(count)]
    return [median(column) for column in zip(*times, strict=True)]
