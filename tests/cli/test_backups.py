import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import text

from scorekeeper.book.admin.backups import DAILY_BACKUPS_KEPT, back_up_daily
from scorekeeper.book.database import db, writing
from scorekeeper.book.errors import StorageError
from tests.cli.test_commands import assert_plain_failure
from tests.helpers import REFERENCE_ROUND, scores
from tests.server import run


@pytest.mark.both_databases
def test_a_backup_taken_amid_writes_comes_back_and_what_it_replaces_is_kept(
    book_settings, api, tmp_path
):
    game_id, file = api.start(rules={"target": None}), str(tmp_path / "copy")
    with ThreadPoolExecutor(1) as pool:
        backup = pool.submit(run, book_settings, "backup", file)
        while not backup.done():
            api.record(game_id, scores(5, 0))
    later = api.start(players=3)
    everything = run(book_settings, "export").stdout
    kept = run(book_settings, "restore", file).stdout.partition("kept in ")[2].strip()
    assert api.get(f"games/{later}").status_code == 404
    assert "Replayed 1 game, and all agree" in run(book_settings, "check").stdout
    api.start(players=5)
    run(book_settings, "restore", kept)
    assert run(book_settings, "export").stdout == everything


@pytest.mark.parametrize(
    "spoil", [lambda data: data[:20_000], lambda data: b"", lambda data: b'{"games": []}']
)
def test_a_bad_backup_is_refused_and_nothing_changes(book_settings, api, tmp_path, spoil):
    api.start()
    run(book_settings, "backup", str(file := tmp_path / "copy"))
    file.write_bytes(spoil(file.read_bytes()))
    assert_plain_failure(run(book_settings, "restore", str(file)), "not a backup")
    assert len(api.get("games").json["games"]) == 1


def test_a_damaged_scorebook_is_set_aside_by_a_restore(tmp_path):
    run(data := tmp_path / "data", "import", "-", stdin="Ann,Bob\n5,0")
    run(data, "backup", str(tmp_path / "copy"))
    (data / "scorekeeper.sqlite3").write_bytes(b"ruined" * 999)
    assert "Restored 1 game" in run(data, "restore", str(tmp_path / "copy")).stdout
    assert [kept.read_bytes() for kept in (data / "backups").iterdir()] == [b"ruined" * 999]
    assert run(data, "check").returncode == 0


def test_daily_backups_roll_but_a_damaged_database_pushes_none_out(app, book_settings):
    folder = book_settings.data_folder / "backups"
    folder.mkdir()
    old = [folder / f"daily-2001-01-{day:02}.sqlite3" for day in range(1, 10)]
    for path in old:
        path.touch()
    with app.app_context():
        back_up_daily(db.engine, book_settings.data_folder)
        *kept, todays = sorted(folder.iterdir())
        assert kept == old[1 - DAILY_BACKUPS_KEPT :]
        todays.unlink()
        with closing(sqlite3.connect(db.engine.url.database)) as outsider, outsider:
            outsider.execute("INSERT INTO round VALUES ('no game', '1', 0, 0, '{}')")
        with pytest.raises(StorageError):
            back_up_daily(db.engine, book_settings.data_folder)
    assert sorted(folder.iterdir()) == kept


@pytest.mark.both_databases
@pytest.mark.parametrize(
    "tampering",
    [
        "UPDATE seat SET total = 1",
        "DELETE FROM round",
        "UPDATE round SET state = '{}'",
        "UPDATE game SET state = '[]'",
    ],
)
def test_check_finds_a_difference_and_rebuilds_it(app, book_settings, api, tampering):
    api.start(REFERENCE_ROUND, players=4, ended=True)
    before = run(book_settings, "export").stdout, api.get("games").json
    with app.app_context(), writing():
        db.session.execute(text(tampering))
    assert_plain_failure(run(book_settings, "check"), "differ from their replay")
    assert run(book_settings, "check", "--rebuild").returncode == 0
    assert run(book_settings, "check").returncode == 0
    assert (run(book_settings, "export").stdout, api.get("games").json) == before


def test_check_never_rebuilds_from_a_record_with_a_gap(app, book_settings, api):
    game_id = api.start(scores(5, 0), scores(10, 0))
    with app.app_context(), writing():
        db.session.execute(text("DELETE FROM event WHERE number = 2"))
    assert_plain_failure(
        run(book_settings, "check", "--rebuild"), "Only a backup can repair 1 game"
    )
    assert api.game(game_id)["totals"]["Ann"] == 15


@pytest.mark.parametrize("is_lost", [True, False])
def test_a_revoked_key_stays_revoked_when_an_older_database_comes_back(tmp_path, is_lost):
    data, backup = tmp_path / "data", tmp_path / "copy"
    run(data, "import", "-", stdin="Ann,Bob\n5,0")
    old_key = run(data, "key").stdout
    run(data, "backup", str(backup))
    new_key = run(data, "key", "--rotate").stdout
    if is_lost:
        (data / "scorekeeper.sqlite3").unlink()
        assert run(data, "restore", str(backup)).returncode == 0
        assert run(data, "key").stdout == new_key
    else:
        (data / "scorekeeper.sqlite3").write_bytes(backup.read_bytes())
        assert run(data, "key").stdout not in (old_key, "")


@pytest.mark.both_databases
def test_imports_go_on_after_a_restore(book_settings, tmp_path):
    run(tmp_path / "source", "import", "-", stdin="Ann,Bob\n5,0")
    run(tmp_path / "source", "backup", backup := str(tmp_path / "copy"))
    run(book_settings, "restore", backup)
    assert run(book_settings, "import", "-", stdin="Cy,Di\n15,10").returncode == 0
