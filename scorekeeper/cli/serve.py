"""`scorekeeper serve`."""

import logging
import os
import signal
import socket
import sqlite3
import sys
import threading
import time
import webbrowser
from argparse import Namespace
from pathlib import Path

import click
from flask import Flask
from sqlalchemy import Engine
from waitress.server import create_server

from scorekeeper.book.admin.backups import back_up_daily
from scorekeeper.book.database import db, prove_writable
from scorekeeper.book.errors import StorageError, explain
from scorekeeper.book.grants import book_key
from scorekeeper.cli.address import note_address
from scorekeeper.cli.network import EVERYWHERE, lan_addresses, listen
from scorekeeper.cli.opening import scorebook
from scorekeeper.cli.qr import qr_code
from scorekeeper.rules.limits import MAX_FILE_BYTES
from scorekeeper.settings import Settings, folders_in_use

# Waitress counts idle keep-alive connections, and a phone holds several.
_CONNECTIONS = 900
_THREADS = 8
_SECONDS_BETWEEN_LOOKS = 3600


def run(options: Namespace) -> None:
    settings = Settings.from_environment()
    with listen(options.host, options.port) as listener, scorebook(settings) as app:
        if settings.data_folder in (folders := [path.resolve() for path in folders_in_use()]):
            for other in (folder for folder in folders if folder != settings.data_folder):
                print(f"There is another scorebook in {other}. SCOREKEEPER_DATA can name it.\n")
        prove_writable()  # It is better to fail now than in the middle of a game.
        if db.engine.dialect.name == "sqlite":
            threading.Thread(target=_back_up_daily, args=(db.engine, settings), daemon=True).start()
        serve(app, listener, options, settings.location, settings.public_url)


def _back_up_daily(engine: Engine, settings: Settings) -> None:
    while True:
        try:
            back_up_daily(engine, settings.data_folder)
        except (OSError, sqlite3.Error, StorageError) as error:
            print(f"scorekeeper: No daily backup was made. {explain(error)}", file=sys.stderr)
        time.sleep(_SECONDS_BETWEEN_LOOKS)


def serve(
    app: Flask,
    listener: socket.socket,
    options: Namespace,
    data: str,
    public_url: str | None = None,
) -> None:
    key, port = book_key(), listener.getsockname()[1]
    server = create_server(
        app,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=_CONNECTIONS,
        # Waitress buffers a body before Flask can refuse it, by default up to a gigabyte.
        # Its refusal is curt, so the limit leaves room for ours to answer a file that is too large.
        max_request_body_size=4 * MAX_FILE_BYTES,
        ident="Scorekeeper",
        asyncore_use_poll=True,
    )
    everywhere = options.host in EVERYWHERE
    hosts = (lan_addresses() or ["localhost"]) if everywhere else [options.host]
    if everywhere and not public_url:
        app.config["LAN_HOSTS"] = [f"{host}:{port}" for host in hosts]
    addresses = [public_url] if public_url else [_address(host, port) for host in hosts]
    links = [f"{address}/join/{key}" for address in addresses]
    # A computer that is on no network for now has not moved.
    if public_url or not everywhere or hosts != ["localhost"]:
        app.config["FORMER_ADDRESS"] = note_address(Path(app.instance_path), addresses)
    if options.quiet:
        print(
            f"Scorekeeper is running on port {port}. “scorekeeper key” prints the key.", flush=True
        )
    else:
        _announce(links, key, data)
    if former := app.config.get("FORMER_ADDRESS"):
        _tell_of_move(former)
    if not options.no_browser and has_desktop():
        address = _address("localhost", port) if everywhere and not public_url else addresses[0]
        link = f"{address}/join/{key}"
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    # Waitress warns whenever a request has to queue, which is no use to someone keeping score.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    server.run()


def has_desktop() -> bool:
    if "SSH_CONNECTION" in os.environ:
        return False
    graphical = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(graphical) or sys.platform in ("darwin", "win32")


def _address(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def _tell_of_move(former: str) -> None:
    print(
        f"\nThe address has changed from {former}. Rounds that a phone had not sent are still "
        f"under the old address. To fetch them, open {former}/pad from the phone’s bookmark, tap "
        "Save as a file, and load that file under More at the new address.",
        flush=True,
    )


def _announce(links: list[str], key: str, data: str) -> None:
    link, *others = links
    if link.startswith(("http://localhost:", "http://127.", "http://[::1]:")):
        print("Scorekeeper is running, for this computer only. No phone can reach this address.\n")
    else:
        print("Scorekeeper is running. Scan this with a phone on the same network.\n")
    # Click sets up Windows' console for colours.
    click.echo(qr_code(link, sys.stdout.encoding or ""), color=True)
    print(f"\n  Link  {link}")
    for other in others:
        print(f"  or    {other}")
    print(f"  Key   {key}\n  Data  {data}\n")
    print("Anyone with the link or the key can read and change the scores.")
    print("Press Ctrl+C to stop.", flush=True)
