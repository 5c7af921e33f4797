"""Real server processes, written to at once and killed."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPException
from threading import Semaphore

import pytest

from tests.api_client import new_id
from tests.browser.phone import Scorebook
from tests.helpers import scores
from tests.server import Server, run

pytestmark = pytest.mark.both_databases

ENDLESS = {"target": None}


def record(book, game_id, round_id):
    """As a phone does: after whatever is there by now."""
    while True:
        rounds = book.game(f"{game_id}?brief")["rounds"]
        body = scores(5, 0, after=rounds[-1]["id"] if rounds else None, op=round_id)
        status = book.put(f"games/{game_id}/rounds/{round_id}?brief", body).status_code
        if status != 409:
            assert status in (200, 201)
            return


def round_ids(book, game_id):
    return [round_["id"] for round_ in book.game(game_id)["rounds"]]


def test_a_killed_server_loses_no_round_that_it_acknowledged(book_settings):
    acknowledged, progress = {}, Semaphore(0)

    def write_until_killed(game_id):
        while True:
            round_id = new_id()
            try:
                record(book, game_id, round_id)
            except (OSError, HTTPException, ValueError):
                return round_id
            acknowledged[game_id].append(round_id)
            progress.release()

    with Server(book_settings) as server, ThreadPoolExecutor(6) as pool:
        book = Scorebook(server)
        acknowledged |= {book.start(rules=ENDLESS): [] for _ in range(6)}
        for _ in range(3):
            in_flight = pool.map(write_until_killed, acknowledged)
            assert all(progress.acquire(timeout=30) for _ in range(25))
            server.kill()
            in_flight = list(in_flight)
            server.start()
            for (game_id, sent), last in zip(acknowledged.items(), in_flight, strict=True):
                assert round_ids(book, game_id) in (sent, [*sent, last])
                record(book, game_id, last)
                sent.append(last)
                assert round_ids(book, game_id) == sent
    assert run(book_settings, "check").returncode == 0


def test_sixteen_writers_on_three_servers_that_start_together(book_settings):
    with ExitStack() as running, ThreadPoolExecutor(16) as pool:
        servers = list(pool.map(running.enter_context, [Server(book_settings) for _ in range(3)]))
        assert len({server.key for server in servers}) == 1
        books = [Scorebook(server) for server in servers]
        games = [books[0].start(rules=ENDLESS) for _ in range(4)]
        writes = [(books[n % 3], games[n % 4], new_id()) for n in range(64)]
        list(pool.map(lambda write: record(*write), writes * 2))
        for game_id in games:
            sent = sorted(round_id for _, own, round_id in writes if own == game_id)
            assert [sorted(round_ids(book, game_id)) for book in books] == [sent] * 3
    assert run(book_settings, "check").returncode == 0
