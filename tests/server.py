"""The real command in a process of its own, listening on loopback."""

import os
import re
import socket
import subprocess
import sys

from scorekeeper.settings import Settings

COMMAND = [sys.executable, "-m", "scorekeeper"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def environment(data):
    """`data` is a data folder, or whole settings."""
    settings = data if isinstance(data, Settings) else Settings(data)
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("SCOREKEEPER_")}
    return inherited | {
        "SCOREKEEPER_DATA": str(settings.data_folder),
        "SCOREKEEPER_DATABASE_URL": settings.database_url or "",
        "SCOREKEEPER_PUBLIC_URL": settings.public_url or "",
        "PYTHONUTF8": "1",
    }


def run(data, *arguments, stdin="", **options):
    return subprocess.run(
        [*COMMAND, *arguments],
        input=stdin,
        env=environment(data),
        capture_output=True,
        encoding="utf-8",
        timeout=60,
        **options,
    )


class Server:
    def __init__(self, data, command="serve"):
        self._command = command
        self.checkout = None
        """Set it to run another copy of the project, as after an upgrade."""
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
            cwd=self.checkout,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.output = ""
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
