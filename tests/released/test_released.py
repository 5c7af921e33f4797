"""What each release stored must open whole in every later one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.server import run

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/export.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def holds(now, then):
    """A later release may add keys, but may change or drop none."""
    if isinstance(then, dict):
        if "sitting_out" in now:  # the first release listed these under "away"
            now = now | {"away": [*now.get("away", []), *now["sitting_out"]]}
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def assert_whole(data, release):
    assert "all agree" in run(data, "check").stdout
    export = run(data, "export").stdout
    assert holds(json.loads(export), json.loads((release / "export.json").read_bytes()))
    scored = json.loads(run(data, "score", "-", "--json", stdin=export).stdout)["games"]
    assert holds(scored, json.loads((release / "results.json").read_bytes()))


def test_there_is_a_release_to_open():
    assert RELEASES


@each_release
def test_its_database_opens_whole(release, tmp_path):
    with closing(sqlite3.connect(tmp_path / "scorekeeper.sqlite3")) as connection:
        connection.executescript((release / "scorebook.sql").read_text(encoding="utf-8"))
    assert_whole(tmp_path, release)


@each_release
def test_its_export_comes_in_whole(release, tmp_path):
    assert run(tmp_path, "import", str(release / "export.json")).returncode == 0
    assert_whole(tmp_path, release)


@pytest.mark.parametrize("by_restore", [False, True])
def test_a_result_of_a_rule_that_was_corrected_is_scored_again_after_a_backup(tmp_path, by_restore):
    file, data = tmp_path / ("old" if by_restore else "scorekeeper.sqlite3"), tmp_path
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((RELEASES[0] / "scorebook.sql").read_text(encoding="utf-8"))
        connection.executescript("UPDATE seat SET won = NOT won")
    if by_restore:
        run(data := tmp_path / "data", "restore", str(file))
        with closing(sqlite3.connect(data / "scorekeeper.sqlite3")) as connection:
            assert connection.execute("SELECT max(is_stale) FROM game").fetchone() == (0,)
    assert_whole(data, RELEASES[0])
    assert by_restore or list(data.glob("backups/before-upgrade-from-0001-*"))
