"""The server against the floor, and the History as the scorebook grows. It needs Linux."""

import subprocess
import sys
from contextlib import contextmanager
from datetime import date, timedelta
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from scorekeeper.cli.simulation import round_json
from scorekeeper.rules.presets import RUMMY_POINT
from tests.browser.phone import Scorebook
from tests.helpers import NAMES
from tests.server import Server, run

REQUESTS = 200


def sheet_of(games):
    """Each game has four of eight players and fifteen rounds of scores, three games to a day."""
    random, lines = Random(1), [f"Date,Game,{','.join(NAMES[:8])}"]
    for number in range(games):
        day, seats = date(2020, 1, 1) + timedelta(days=number // 3), random.sample(range(8), 4)
        for _ in range(15):
            cells = (str(random.randrange(-50, 150, 5)) if s in seats else "" for s in range(8))
            lines.append(f"{day},{number},{','.join(cells)}")
    return "\n".join(lines)


def fill(data, games):
    run(data, "import", "-", stdin=sheet_of(games)).check_returncode()


@contextmanager
def running_floor(data):
    command = [sys.executable, "-m", "benchmarks.floor", data]
    subprocess.run([*command, "fill"], check=True)
    with subprocess.Popen([*command, "serve"], stdout=subprocess.PIPE) as process:
        try:
            yield process.pid, int(process.stdout.readline())
        finally:
            process.terminate()


def timer(port, path, key=""):
    """A function that fetches the page as a browser would, and returns the milliseconds taken."""
    connection = HTTPConnection("127.0.0.1", port)
    headers = {"Cookie": f"scorekeeper={key}", "Accept-Encoding": "gzip"}

    def fetch():
        start = perf_counter()
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.read()
        assert response.status == 200, path
        return (perf_counter() - start) * 1000

    return fetch


def in_turn(*timers):
    """The median of each. They take turns, so that a busy moment slows them all alike."""
    times = [[fetch() for fetch in timers] for _ in range(REQUESTS)]
    return map(median, zip(*times, strict=True))


def megabytes(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024


def report(what, ours, other):
    print(f"{what}: {ours:.1f} against {other:.1f}, or {ours / other:.2f} times")


if __name__ == "__main__":
    with TemporaryDirectory() as small, TemporaryDirectory() as large:
        fill(small, 500)
        fill(large, 5000)
        with Server(large) as many, Server(small) as few, running_floor(large) as (pid, port):
            random = Random(1)
            rounds = (round_json(RUMMY_POINT, NAMES[:4], random) for _ in range(15))
            game_id = Scorebook(many).start(*rounds, players=4, rules={"target": None})
            pages = timer(many.port, f"/games/{game_id}", many.key), timer(port, "/games/2500")
            report("a 15-round game's page against the floor's, ms", *in_turn(*pages))
            histories = (timer(server.port, "/history", server.key) for server in (many, few))
            report("the History of 5,000 games against that of 500, ms", *in_turn(*histories))
            tables = (timer(one.port, "/api/v1/standings", one.key) for one in (many, few))
            report("the standings of 5,000 games against those of 500, ms", *in_turn(*tables))
            report("memory against the floor's, MB", megabytes(many.pid), megabytes(pid))
