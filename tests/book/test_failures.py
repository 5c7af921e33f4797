"""A database that cannot be used gives a clear message, and is left as it was."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from sqlalchemy import event

from scorekeeper.app import create_app
from scorekeeper.book import database
from scorekeeper.book.admin import schema
from scorekeeper.book.database import db
from scorekeeper.book.errors import StorageError
from tests.api_client import new_id
from tests.cli.test_commands import assert_plain_failure
from tests.helpers import REFERENCE_ROUND, game, scores
from tests.server import run, run_as_process


@pytest.fixture
def file(book_settings, api):
    api.start(scores(5, 0))
    return book_settings.data_folder / "scorekeeper.sqlite3"


def on_new_connections(app, pragma):
    with app.app_context():
        db.engine.dispose()
        event.listen(db.engine, "connect", lambda connection, _: connection.execute(pragma))


@pytest.mark.parametrize(
    ("pragma", "message"),
    [("PRAGMA max_page_count = 1", "is full"), ("PRAGMA query_only = ON", "is read-only")],
)
def test_a_write_that_the_disk_cannot_take(app, api, file, pragma, message):
    before = file.read_bytes()
    on_new_connections(app, pragma)
    response = api.put(f"games/{new_id()}", game(*[REFERENCE_ROUND] * 30, players=4))
    assert (response.status_code, response.json["error"]["code"]) == (503, "storage")
    assert message in response.json["error"]["message"]
    assert (file.read_bytes() == before, len(api.get("games").json["games"])) == (True, 1)


def test_a_locked_database(app, api, owner, file, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0)
    on_new_connections(app, "SELECT 1")
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "locked by another program" in owner.get("/history").text
        assert api.put(f"games/{new_id()}", game()).status_code == 503
    api.start()


def test_a_lock_that_the_server_holds_is_blamed_on_no_other_program(app, api, file, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0)
    with app.app_context(), database.writing(), ThreadPoolExecutor(1) as pool:
        response = pool.submit(api.put, f"games/{new_id()}", game()).result()
    assert "busy with other work" in response.json["error"]["message"]


def test_a_read_only_scorebook_is_not_served_but_can_be_exported(book_settings, file):
    read_only = replace(book_settings, database_url=f"sqlite:///file:{file}?mode=ro&uri=true")
    assert_plain_failure(
        run_as_process(read_only, "serve", "--host", "127.0.0.1", "--port", "0"), "read-only"
    )
    assert '"Ann"' in run(read_only, "export").stdout


def from_the_future(file):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")


def someone_elses(file):
    file.unlink()
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file.write_bytes(b"A shopping list\n" * 500), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "is damaged"),
        (someone_elses, "not a scorebook"),
        (from_the_future, "a newer Scorekeeper"),
    ],
)
def test_a_database_that_is_not_ours_to_write(book_settings, file, spoil, message):
    spoil(file)
    before = file.read_bytes()
    serving = run_as_process(book_settings, "serve", "--host", "127.0.0.1", "--port", "0")
    for result in (serving, run(book_settings, "check")):
        assert_plain_failure(result, message)
    assert file.read_bytes() == before


NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "9000", "{previous}"
def upgrade():
    with op.batch_alter_table("game", recreate="auto") as table:
        table.add_column(sa.Column("weather", sa.String))
        table.alter_column("search_text", nullable=True)
    {last_step}
"""


@pytest.mark.both_databases
@pytest.mark.parametrize("last_step", ["pass", "op.execute('SELECT * FROM nowhere')"])
def test_a_migration_takes_a_backup_and_a_failed_one_changes_nothing(
    book_settings, api, tmp_path, monkeypatch, last_step
):
    game_id = api.start(scores(5, 0))
    before, released = run(book_settings, "export").stdout, schema.known_revisions()[-1]
    later = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    source = NEXT_MIGRATION.format(previous=released, last_step=last_step)
    (later / "versions" / "9000_weather.py").write_text(source)
    monkeypatch.setattr(schema, "MIGRATIONS", later)
    if last_step == "pass":
        with create_app(book_settings).app_context():
            db.engine.dispose()
        assert api.game(game_id)["totals"]["Ann"] == 5
    else:
        with pytest.raises(StorageError, match="could not be upgraded"):
            create_app(book_settings)
        assert run_as_process(book_settings, "export").stdout == before
    (backup,) = (book_settings.data_folder / "backups").glob(f"before-upgrade-from-{released}-*")
    assert run_as_process(tmp_path / "elsewhere", "restore", str(backup)).returncode == 0
    assert run_as_process(tmp_path / "elsewhere", "export").stdout == before
