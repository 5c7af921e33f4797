"""The server against the floor, and as the scorebook grows. It needs Linux, for memory."""

import json
import subprocess
import sys
from compileall import compile_dir
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from benchmarks.running import Client, Process, fill, side_by_side, timed_import
from scorekeeper.cli.simulation import round_json
from scorekeeper.rules.presets import RUMMY_POINT
from tests.api_client import new_id
from tests.helpers import NAMES, game

POINTS = {
    "out": "Ann",
    "entries": {
        name: {"table_points": 30, "hand_points": 5 * n} for n, name in enumerate(NAMES[:4])
    },
}
PLAIN = {"Accept-Encoding": "identity"}
PHONES, WRITERS, CROWD_SECONDS = 200, 10, 20


def report(label, ours, floor, goal=None):
    print(f"{label:<44}{ours:>9.2f}{floor:>9.2f}{ours / floor:>7.2f}{goal or '':>6}", flush=True)


def start_game(client, *rounds):
    path = f"/api/v1/games/{new_id()}"
    client.ask("PUT", path, game(*rounds, players=4, rules={"target": None}))
    return path


class Scorer:
    """Saves rounds as the pad does, in games of fifteen."""

    def __init__(self, client):
        self._client, self._number = client, 15

    def save(self, query="?brief"):
        if self._number == 15:
            self.path, self._number = start_game(self._client), 0
        self._number += 1
        body = POINTS | {"number": self._number}
        return self._client.ask("PUT", f"{self.path}/rounds/{new_id()}{query}", body)


def against_the_floor(data):
    subprocess.run([sys.executable, "-m", "benchmarks.floor", data, "fill"], check=True)
    compile_dir("scorekeeper", quiet=1)  # as an install does, and did for the floor's libraries
    starts = []
    for _ in range(7):
        with Process(data) as ours, Process(data, floor=True) as floor:
            starts.append((ours.started_in, floor.started_in))
    with Process(data) as ours, Process(data, floor=True) as floor:
        random, client, scorer = Random(1), ours.client, Scorer(ours.client)
        path = start_game(client, *(round_json(RUMMY_POINT, NAMES[:4], random) for _ in range(15)))
        page, etag = path.removeprefix("/api/v1"), client.ask("GET", path).headers["ETag"]

        def bare_page():
            return floor.client.ask("GET", "/games/2500")

        def page_under_new_rules():
            client.ask(
                "PUT",
                f"{path}/events/{new_id()}",
                {"type": "set_options", "target": random.randint(9000, 99000)},
            )
            return client.ask("GET", page)

        def corrected_page():
            last = json.loads(client.ask("GET", f"{path}?brief", **PLAIN).data)["rounds"][-1]
            body = round_json(RUMMY_POINT, NAMES[:4], random) | {"base_revision": last["revision"]}
            client.ask("PUT", f"{path}/rounds/{last['id']}", body)
            return client.ask("GET", page)

        def bare_insert():
            return floor.client.ask("PUT", "/games/9999")

        poll = lambda: client.ask("GET", path, **{"If-None-Match": etag})  # noqa: E731
        print(f"{'with 5,000 games':<44}{'ours':>9}{'floor':>9}{'ratio':>7}{'goal':>6}")
        report("an unchanged poll, ms", *side_by_side(500, poll, bare_page), 1)
        report(
            "a game's page, ms", *side_by_side(500, lambda: client.ask("GET", page), bare_page), 3
        )
        report("  after a round has changed, ms", *side_by_side(100, corrected_page, bare_page))
        report("  drawn from nothing, ms", *side_by_side(100, page_under_new_rules, bare_page))
        report("saving a round of points, ms", *side_by_side(300, scorer.save, bare_insert), 3)
        report(
            "  with receipts in the answer, ms",
            *side_by_side(300, lambda: scorer.save(""), bare_insert),
        )
        for visited in ("/", "/history", "/players", "/players/1", "/pad", "/api/v1/pad"):
            client.ask("GET", visited)
        report("memory after all that, MB", ours.megabytes, floor.megabytes, 1.6)
        report("start-up, s", *map(median, zip(*starts, strict=True)), 2)


def as_it_grows(small, large):
    print(f"\n{'ms':<44}{'5,000':>9}{'500':>9}{'ratio':>7}{'goal':>6}")
    with Process(large) as many, Process(small) as few:
        for path, goal in (
            ("/history", 1.5),
            ("/history?player=Cy&status=finished", None),
            ("/players", 10),
            ("/players/1", None),
        ):
            asks = (lambda s=server, p=path: s.client.ask("GET", p) for server in (many, few))
            report(path, *side_by_side(40, *asks), goal)


def a_crowd(data):
    """Each phone polls every two seconds, and each writer saves as fast as it is answered."""
    with Process(data) as server, ThreadPoolExecutor(PHONES + WRITERS) as pool:
        scorers = [Scorer(Client(server)) for _ in range(WRITERS)]
        for scorer in scorers:
            scorer.save()
        until = perf_counter() + CROWD_SECONDS

        def write(scorer):
            return [scorer.save().ms for _ in iter(lambda: perf_counter() < until, False)]

        def watch(number):
            client, etag, times = Client(server), "", []
            sleep(2 * number / PHONES)
            while perf_counter() < until:
                reply = client.ask(
                    "GET", f"{scorers[number % WRITERS].path}?brief", **{"If-None-Match": etag}
                )
                etag = reply.headers["ETag"]
                times.append(reply.ms)
                sleep(2)
            return times

        writes, polls = pool.map(write, scorers), pool.map(watch, range(PHONES))
        print(f"\n{PHONES} phones polling while {WRITERS} write, with no error:")
        for label, results in (("polls", polls), ("writes", writes)):
            times = sorted(ms for result in results for ms in result)
            middle, p99, worst = (times[at] for at in (len(times) // 2, len(times) * 99 // 100, -1))
            print(
                f"  {len(times)} {label}: median {middle:.0f}, p99 {p99:.0f}, worst {worst:.0f} ms"
            )


def a_long_sheet(data):
    random = Random(1)
    rows = (",".join(str(random.randrange(-50, 150, 5)) for _ in range(4)) for _ in range(2500))
    seconds = timed_import(data, "\n".join([",".join(NAMES[:4]), *rows]))
    with Process(data) as server:
        client = server.client
        game_id = json.loads(client.ask("GET", "/api/v1/games", **PLAIN).data)["games"][0]["id"]
        page = client.ask("GET", f"/games/{game_id}").ms
        for_the_pad = client.ask("GET", f"/api/v1/games/{game_id}?brief").ms
    print(
        f"\n2,500 rounds: imported in {seconds:.1f} s; page {page:.0f} ms; pad {for_the_pad:.0f} ms"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as small, TemporaryDirectory() as large, TemporaryDirectory() as one:
        fill(small, 500)
        fill(large, 5000)
        against_the_floor(large)
        as_it_grows(small, large)
        a_crowd(large)
        a_long_sheet(one)
