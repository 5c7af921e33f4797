"""`scorekeeper serve`."""

import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from argparse import Namespace

import segno
from flask import Flask
from waitress.server import create_server

from scorekeeper.app import Settings
from scorekeeper.book.grants import book_key
from scorekeeper.cli.network import EVERYWHERE, lan_addresses, listen
from scorekeeper.cli.opening import location, scorebook
from scorekeeper.rules.limits import MAX_FILE_BYTES

# Waitress counts idle keep-alive connections, and a phone holds several.
_CONNECTIONS = 500
_THREADS = 8


def run(options: Namespace) -> None:
    settings = Settings.from_environment()
    with listen(options.host, options.port) as listener, scorebook(settings) as app:
        serve(app, listener, options, location(settings))


def serve(app: Flask, listener: socket.socket, options: Namespace, data: str) -> None:
    key, port = book_key(), listener.getsockname()[1]
    server = create_server(
        app,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=_CONNECTIONS,
        # Waitress buffers a body before Flask can refuse it, by default up to a gigabyte.
        # Its own refusal is curt, so there is room for ours to answer a file that is too large.
        max_request_body_size=4 * MAX_FILE_BYTES,
        ident="Scorekeeper",
    )
    everywhere = options.host in EVERYWHERE
    hosts = (lan_addresses() or ["localhost"]) if everywhere else [options.host]
    if everywhere:
        app.config["LAN_HOST"] = f"{hosts[0]}:{port}"
    _announce([_link(host, port, key) for host in hosts], key, data)
    if not options.no_browser and has_desktop():
        link = _link("localhost" if everywhere else options.host, port, key)
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    # A request that waits its turn is no news to someone keeping score.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    server.run()


def has_desktop() -> bool:
    if "SSH_CONNECTION" in os.environ:
        return False
    graphical = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(graphical) or sys.platform in ("darwin", "win32")


def _link(host: str, port: int, key: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/join/{key}"


def _announce(links: list[str], key: str, data: str) -> None:
    link, *others = links
    if link.startswith(("http://localhost:", "http://127.", "http://[::1]:")):
        print("Scorekeeper is running, for this computer only. No phone can reach this address.\n")
    else:
        print("Scorekeeper is running. Scan this with a phone on the same network.\n")
    # Half blocks keep the code small, but not every terminal's encoding has them.
    compact = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    segno.make(link, micro=False).terminal(out=sys.stdout, compact=compact, border=2)
    print(f"\n  Link  {link}")
    for other in others:
        print(f"  or    {other}")
    print(f"  Key   {key}\n  Data  {data}\n")
    print("Anyone with the link or the key can read and change the scores.")
    print("Press Ctrl+C to stop.", flush=True)
