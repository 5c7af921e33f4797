"""With no flags, no command loses or exposes what a scorebook holds."""

import os
import re
import shutil
import sqlite3
import subprocess
from datetime import date, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from sqlalchemy import text

from scorekeeper import settings
from scorekeeper.book.admin import backups
from scorekeeper.book.database import db
from scorekeeper.book.errors import StorageError
from tests.api_client import Api
from tests.cli.test_commands import assert_plain_failure
from tests.helpers import scores
from tests.server import COMMAND, environment, run, run_as_process


@pytest.fixture
def data(book_settings, api):
    """The data folder of a scorebook with one game."""
    api.start(scores(5, 0))
    return book_settings.data_folder


@pytest.fixture
def backup(data):
    (data / "backups").mkdir()
    run(data, "backup", str(file := data / "backups" / "daily-2001-01-01.sqlite3"))
    return file


def mode_of(path):
    return path.stat().st_mode & 0o777


@pytest.mark.parametrize("lose", [Path.unlink, lambda file: file.write_bytes(b"")])
def test_a_lost_database_stops_every_command_until_it_is_restored(data, backup, api, lose):
    lose(data / "scorekeeper.sqlite3")
    assert api.get("games").status_code == 503
    serving = run_as_process(data, "serve", "--host", "127.0.0.1", "--port", "0")
    for result in (serving, run(data, "check"), run(data, "key")):
        assert_plain_failure(result, f'scorekeeper restore "{backup}"')
        assert "To start afresh" in result.stderr
    assert run(data, "restore", str(backup)).returncode == 0
    api.start()  # This server was running all along.
    assert "Replayed 2 games" in run(data, "check").stdout


def test_an_emptied_database_is_not_backed_up(app, data, backup):
    (data / "scorekeeper.sqlite3").write_bytes(b"")
    with app.app_context(), pytest.raises(StorageError):
        backups.back_up_daily(db.engine, data)
    assert list(backup.parent.iterdir()) == [backup]


def test_a_scorebook_is_started_afresh_once_the_backups_are_moved(data, backup, tmp_path):
    (data / "scorekeeper.sqlite3").unlink()
    backup.parent.rename(tmp_path / "old")
    assert run(data, "key").returncode == 0


@pytest.mark.parametrize("command", [["check"], ["export"], ["backup", "copy"]])
def test_a_mistyped_data_folder_is_not_made_into_a_scorebook(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    assert_plain_failure(run(tmp_path / "typo", *command), "There is no scorebook here")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("days_from_now", [-20, 20])
def test_rotation_keeps_fuller_backups_and_the_new_one(app, data, tmp_path, days_from_now):
    run(tmp_path / "fuller", "import", "-", stdin="Game,Ann,Bob\n1,9,0\n1,5,0\n2,0,9\n2,0,5")
    run(tmp_path / "fuller", "backup", str(tmp_path / "two games"))
    (data / "backups").mkdir()
    for number in range(9):
        day = date.today() + timedelta(days_from_now + number)  # noqa: DTZ011
        shutil.copy(tmp_path / "two games", data / "backups" / f"daily-{day}.sqlite3")
    with app.app_context():
        backups.back_up_daily(db.engine, data)
    assert sorted(map(backups.games_in, (data / "backups").iterdir())) == [1, *[2] * 9]


@pytest.mark.parametrize("command", [["backup"], ["export", "-o"]])
def test_a_file_is_replaced_only_by_force_and_is_never_loosened(data, tmp_path, command):
    (file := tmp_path / "notes").write_text("A shopping list")
    file.chmod(0o600)
    assert_plain_failure(run(data, *command, str(file)), "--force")
    assert file.read_text() == "A shopping list"
    assert run(data, *command, str(file), "--force").returncode == 0
    assert (b"Ann" in file.read_bytes(), mode_of(file)) == (True, 0o600)


def test_a_backup_replaces_only_one_with_no_more_games(data, backup, tmp_path):
    assert run(data, "backup", str(backup)).returncode == 0
    run(empty := tmp_path / "empty", "key")
    assert_plain_failure(run(empty, "backup", str(backup)), "--force")
    assert backups.games_in(backup) == 1


@pytest.mark.both_databases
def test_a_restore_revives_no_revoked_key_and_locks_out_no_new_one(
    app, book_settings, api, key, tmp_path
):
    api.start()
    run(book_settings, "backup", file := str(tmp_path / "copy"))
    new_key = run(book_settings, "key", "--rotate").stdout.strip()
    run(book_settings, "restore", file)
    assert [Api(app, one).get("games").status_code for one in (key, new_key)] == [401, 200]


def test_a_restore_revives_no_revoked_link(app, data, api, owner, tmp_path):
    game = f"/games/{api.start()}"
    link = re.search(r'id="watch-link" value="(.*?)"', owner.get(f"{game}/share").text)[1]
    (guest := app.test_client()).get(link)
    run(data, "backup", file := str(tmp_path / "copy"))
    assert guest.get(game).status_code == 200
    owner.post(f"{game}/share/watch/revoke")
    run(data, "restore", file)
    assert guest.get(game).status_code == 403


@pytest.mark.parametrize("rotates", ["never", "before the loss", "after the loss"])
def test_the_key_in_force_outlasts_a_lost_database_that_was_started_afresh(
    app, data, api, owner, tmp_path, rotates
):
    game = f"/games/{api.start()}"
    link = re.search(r'id="score-link" value="(.*?)"', owner.get(f"{game}/share").text)[1]
    owner.post(f"{game}/share/watch/revoke")
    run(data, "backup", file := str(tmp_path / "copy"))
    key = run(data, "key", *["--rotate"] if rotates == "before the loss" else []).stdout
    with app.app_context():
        db.engine.dispose()
    (data / "scorekeeper.sqlite3").unlink()
    assert run(data, "key").stdout == key
    if rotates == "after the loss":
        key = run(data, "key", "--rotate").stdout
    run(data, "restore", file)
    assert run(data, "key").stdout == key
    (guest := app.test_client()).get(link)
    assert (guest.get(game).status_code == 200) == (rotates == "never")


@pytest.mark.parametrize("was_started", [False, True])
def test_on_a_new_computer_the_backups_key_holds(backup, key, tmp_path, was_started):
    if was_started:
        run(tmp_path / "new", "key")
    run(tmp_path / "new", "restore", str(backup))
    assert run(tmp_path / "new", "key").stdout.strip() == key


def test_no_other_account_can_read_a_new_or_an_existing_database(data):
    file = data / "scorekeeper.sqlite3"
    assert mode_of(file) == 0o600
    file.chmod(0o644)
    run(data, "key")
    assert mode_of(file) == 0o600


def test_a_commit_waits_for_the_disk(app):
    with app.app_context():
        found = [db.session.scalar(text(f"PRAGMA {name}")) for name in ("synchronous", "fullfsync")]
    assert found == [3, 1]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="This system has no /dev/full.")
def test_an_export_to_a_full_disk_says_so(data):
    with Path("/dev/full").open("wb") as full:
        streams = {"stdout": full, "stderr": subprocess.PIPE, "text": True}
        result = subprocess.run([*COMMAND, "export"], env=environment(data), **streams)
    assert result.returncode == 1
    assert result.stderr == "scorekeeper: Cannot write the result: No space left on device.\n"


def test_a_backup_is_opened_by_its_path_since_a_uri_cannot_name_a_network_share(
    data, tmp_path, monkeypatch
):
    opened, connect = [], sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda name, *a, **k: opened.append(name) or connect(name, *a, **k)
    )
    for command in ("backup", "restore"):
        assert run(data, command, str(tmp_path / "copy?#%20")).returncode == 0
    assert {Path(name).is_absolute() for name in opened} == {True}


@pytest.mark.parametrize("has_old", [False, True])
def test_on_windows_only_an_existing_scorebook_is_in_appdata(tmp_path, monkeypatch, has_old):
    monkeypatch.setattr(os, "environ", {"HOME": str(tmp_path)})
    monkeypatch.setattr(settings, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(settings, "_INSTALLED", True)
    monkeypatch.setattr(settings, "user_data_path", lambda *_: tmp_path / "AppData")
    (tmp_path / "AppData").mkdir()
    if has_old:
        (tmp_path / "AppData" / "scorekeeper.sqlite3").touch()
    found = settings.Settings.from_environment().data_folder
    assert found == tmp_path / ("AppData" if has_old else "Scorekeeper")
