"""Ways to run the commands, and servers that listen on loopback."""

import io
import os
import re
import socket
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from threading import Thread
from unittest.mock import patch

from waitress import create_server, wasyncore

from scorekeeper.cli.main import main
from scorekeeper.settings import Settings

COMMAND = [sys.executable, "-m", "scorekeeper"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def environment(data):
    """`data` is a data folder, or whole settings."""
    settings = data if isinstance(data, Settings) else Settings(data)
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("SCOREKEEPER_")}
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # Otherwise each process compiles again.
    return inherited | {
        "SCOREKEEPER_DATA": str(settings.data_folder),
        "SCOREKEEPER_DATABASE_URL": settings.database_url or "",
        "SCOREKEEPER_PUBLIC_URL": settings.public_url or "",
        "PYTHONUTF8": "1",
    }


def run(data, *arguments, stdin=""):
    """Runs a command in this process, which saves the second or more that Python takes to start."""
    source, out, err = (
        io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8") for text in (stdin, "", "")
    )
    with (
        patch.dict(os.environ, environment(data), clear=True),
        patch.object(sys, "stdin", source),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        status = main(arguments)
    printed = (stream.detach().getvalue().decode() for stream in (out, err))
    return subprocess.CompletedProcess(arguments, status, *printed)


def run_as_process(data, *arguments, stdin=""):
    return subprocess.run(
        [*COMMAND, *arguments],
        input=stdin,
        env=environment(data),
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )


class EmbeddedServer:
    """Serves a WSGI app from a thread of this process. Stopping it closes every connection."""

    def __init__(self, app, key, port=0):
        self.app, self.key, self.port, self._thread = app, key, port, None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """Started again, it listens on the same port."""
        listener, self._channels = socket.create_server(("127.0.0.1", self.port)), {}
        self.port = listener.getsockname()[1]
        self._server = create_server(self.app, self._channels, sockets=[listener])
        self._thread = Thread(target=self._server.run, daemon=True)
        self._thread.start()

    def stop(self):
        if self._thread:
            self._server.task_dispatcher.shutdown()
            self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
            self._thread.join()
            self._thread = None


class Server:
    """The real command, in a process of its own."""

    def __init__(self, data, command="serve"):
        self._command = command
        self.data, self.port, self._process = data, 0, None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """Started again, it listens on the same port."""
        self._process = subprocess.Popen(
            [
                *COMMAND,
                self._command,
                "--host",
                "127.0.0.1",
                "--port",
                str(self.port),
                "--no-browser",
            ],
            env=environment(self.data),
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.pid, self.output = self._process.pid, ""
        for line in self._process.stdout:
            self.output += line
            if "Ctrl+C" in line:
                break
        link = re.search(r"(https?://[\w.]+:(\d+))/join/(\S+)", self.output)
        self.link, self.url, self.key = link[0], link[1], link[3]
        self.port = self.port or int(link[2])

    def kill(self):
        self._process.kill()
        self.stop()

    def stop(self):
        if self._process:
            self._process.terminate()
            self._process.communicate(timeout=30)
            self._process = None
