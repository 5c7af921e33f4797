"""Counts the bytes that a phone receives, headers and all, by relaying them on loopback."""

import socket
import socketserver
import threading
from collections import Counter
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from random import Random
from types import SimpleNamespace

from scorekeeper.web.views.api import PAGE_SIZE
from tests.browser.phone import Phone
from tests.helpers import scores

# What the pad fetches only to keep itself on the phone, once it is already on screen.
KEEPING = ("/v1/pad", "/pad/release", "/pad/away", "/worker.js", ".webmanifest", ".png", ".json")


@contextmanager
def metered(server):
    """Stands in for the server, and counts what is `received` by path."""
    meter = SimpleNamespace(key=server.key, received=Counter())
    counting = threading.Lock()

    def pump(source, sink, note):
        with suppress(OSError):
            while data := source.recv(65536):
                note(data)
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    class Relay(socketserver.BaseRequestHandler):
        def note_request(self, data):
            if data.startswith((b"GET ", b"PUT ", b"POST ")):
                self.path = data.split()[1].decode()

        def note_reply(self, data):
            with counting:
                meter.received[self.path] += len(data)

        def handle(self):
            with socket.create_connection(("127.0.0.1", server.port)) as upstream:
                back = (upstream, self.request, self.note_reply)
                threading.Thread(target=pump, args=back, daemon=True).start()
                pump(self.request, upstream, self.note_request)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads, meter.port = True, relay.server_address[1]
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield meter
        relay.shutdown()


def fill_the_list(book):
    """With as many finished games as a pad is sent, all different."""
    chance = Random(7)
    for number in range(PAGE_SIZE):
        rounds = [scores(*chance.choices(range(-40, 90), k=4)) for _ in range(3)]
        day = date(2026, 6, 1) + timedelta(number)
        book.start(*rounds, players=4, ended=True, date=day.isoformat())


def weigh(browser, server, host):
    """Bytes until usable, bytes until all is kept, and the paths that a repeat visit asks for."""
    with metered(server) as meter:
        phone = Phone(browser.new_context, meter, host=host)
        phone.sees("Start a game")
        phone.sees("Ready for no signal")
        phone.page.wait_for_load_state("networkidle")
        # The whole list counts as keeping only because the brief one made the pad usable.
        assert "/api/v1/pad?brief" in meter.received
        usable = sum(size for path, size in meter.received.items() if not path.endswith(KEEPING))
        with phone.page.expect_request_finished(lambda request: request.url.endswith("/v1/pad")):
            phone.page.evaluate("dispatchEvent(new Event('hashchange'))")
        kept = meter.received.total()
        meter.received.clear()
        phone.page.goto("about:blank")
        phone.go("/pad")
        phone.sees("Ready for no signal")
        phone.page.context.close()
        return usable, kept, set(meter.received)
