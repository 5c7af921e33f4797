"""Imports a sheet of 500 games and one of 5,000, each in a process of its own. It needs Linux."""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.server import sheet_of
from tests.server import COMMAND, environment


def measure(data, file):
    began = perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([*COMMAND, "import", file], env=environment(data), **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0
    return f"{perf_counter() - began:.1f} s, {usage.ru_maxrss // 1024} MB"


if __name__ == "__main__":
    for games in (500, 5000):
        with TemporaryDirectory() as folder:
            (file := Path(folder) / "sheet.csv").write_text(sheet_of(games))
            first, again = (measure(Path(folder) / "data", file) for _ in range(2))
            print(f"Importing {games:,} games: {first}. The same sheet again: {again}.")
