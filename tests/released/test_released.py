"""What each release stored must open whole in every later one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.book.admin.backups import games_in
from scorekeeper.settings import Settings
from tests.api_client import Api
from tests.conftest import running
from tests.server import run

HERE = Path(__file__).parent
RELEASES = sorted(path.parent for path in HERE.glob("*/export.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)

# Release 0.2.0 let Cy's leaving lower the figure at which Bob had rejoined before it.
A_LEAVERS_TOTALS = {"Ann": 0, "Bob": 106, "Cy": 75, "Di": 20}
CORRECTED = {
    "A leaver": {
        "totals": A_LEAVERS_TOTALS,
        "final_totals": A_LEAVERS_TOTALS,
        "eliminated": ["Bob", "Cy"],
    }
}


def holds(now, then):
    """A later release may add keys, but may change or drop none."""
    if isinstance(then, dict):
        if "sitting_out" in now and "sitting_out" not in then:  # Release 0.1.0 called them away.
            now = now | {"away": [*now.get("away", []), *now["sitting_out"]]}
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def results_of(release):
    games = json.loads((release / "results.json").read_bytes())
    return [game | CORRECTED.get(game.get("title"), {}) for game in games]


def scored_games(data):
    export = run(data, "export").stdout
    return json.loads(run(data, "score", "-", "--json", stdin=export).stdout)["games"]


def assert_whole(data, release):
    assert "all agree" in run(data, "check").stdout
    export = json.loads(run(data, "export").stdout)
    assert holds(export, json.loads((release / "export.json").read_bytes()))
    assert holds(scored_games(data), results_of(release))


def put_database(release, data):
    with closing(sqlite3.connect(data / "scorekeeper.sqlite3")) as connection:
        connection.executescript((release / "scorebook.sql").read_text(encoding="utf-8"))


@pytest.fixture
def second_release(tmp_path):
    put_database(HERE / "0.2.0", tmp_path)
    yield from running(Settings(tmp_path))


def test_there_is_a_release_to_open():
    assert RELEASES


@each_release
def test_its_database_opens_whole(release, tmp_path):
    put_database(release, tmp_path)
    assert_whole(tmp_path, release)


@each_release
def test_its_export_comes_in_whole(release, tmp_path):
    assert run(tmp_path, "import", str(release / "export.json")).returncode == 0
    assert_whole(tmp_path, release)


@each_release
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_its_spreadsheet_keeps_its_totals_and_adds_nothing_to_its_own_book(
    release, ending, tmp_path
):
    sheet = str(release / f"export.{ending}")
    put_database(release, tmp_path)
    assert "No new games.\nAlready" in run(tmp_path, "import", sheet).stdout
    assert_whole(tmp_path, release)
    assert run(tmp_path / "empty", "import", sheet).returncode == 0
    totals = [game["totals"] for game in json.loads((release / "results.json").read_bytes())]
    came_in = [game["totals"] for game in scored_games(tmp_path / "empty")]
    assert len(came_in) > 3
    assert all(one in totals for one in came_in)


def test_a_sheet_that_a_release_imported_is_known_by_its_figures(tmp_path):
    put_database(HERE / "0.2.0", tmp_path)
    sheet = "Mum,Dad,Cy\n45,-15,20\n10,60,-5\n-20,35,50\n5,5,15"
    assert "Brought 1 game up to date" in run(tmp_path, "import", "-", stdin=sheet).stdout
    assert scored_games(tmp_path)[0]["totals"] == {"Ann": 40, "Bob": 85, "Cy": 80}


def test_released_series_keep_their_addresses_and_links(second_release):
    watcher = second_release.test_client()
    watcher.get("/join/9AK992DCPXEKT4A9")
    assert "Cayman week" in watcher.get("/series/016d1e8be406b604").text
    assert watcher.get("/series/1a79668eac4051a9").status_code == 403
    names = {
        token: [one["name"] for one in Api(second_release, token).get("pad").json.get("series", [])]
        for token in ("65ACH8WAXF6J6Y4P", "HR4T1DV42BXGVCWS", "K6Q4J6R1FW3NBEBB")
    }
    assert list(names.values()) == [["Gin nights"], [], ["Friday"]]


def test_released_slips_still_wait_for_their_round(second_release):
    game = Api(second_release, "AS0FDQX2N6EEFDDD").game("dbb316e3-540a-40e6-afd9-a1d9d6913c89")
    assert [slip["player"] for slip in game["slips"]] == ["Cy"]


def test_a_released_import_can_be_taken_back(tmp_path):
    put_database(HERE / "0.2.0", tmp_path)
    assert "Would delete 2 games" in run(tmp_path, "import", "--undo", "--dry-run").stdout
    assert_whole(tmp_path, HERE / "0.2.0")
    assert run(tmp_path, "import", "--undo").returncode == 0
    (backup,) = tmp_path.glob("backups/before-take-back-*")
    assert games_in(backup) == len(results_of(HERE / "0.2.0"))
    assert holds(scored_games(tmp_path), results_of(HERE / "0.2.0")[2:])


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
