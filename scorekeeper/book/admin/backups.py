"""Backups. Each is a SQLite file, whichever database it was taken from."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from shutil import move
from tempfile import TemporaryDirectory
from uuid import uuid4

from sqlalchemy import URL, Connection, Engine, MetaData, create_engine, func, select
from sqlalchemy.exc import DBAPIError

from scorekeeper.book.admin import schema
from scorekeeper.book.database import PATIENCE_SECONDS, WRITING, db, prepare
from scorekeeper.book.errors import DAMAGED, LOCKED, StorageError, explain
from scorekeeper.book.models import GameRow

DAILY_BACKUPS_KEPT = 7
_ROWS_AT_A_TIME = 2_000


class BadBackupError(StorageError):
    pass


def back_up(engine: Engine, target: Path) -> None:
    """Write a backup, even while others write. It takes its name only once whole and sound."""
    draft = target.with_name(f".{uuid4().hex}.part")
    draft.touch(mode=0o600)  # it holds the key
    try:
        if engine.dialect.name == "sqlite":
            _copy_pages(_file_of(engine), draft)
        else:
            with engine.connect() as source, _opened(draft) as copy, copy.begin() as sink:
                _copy_rows(source, sink, create=True)
        if _faults_in(draft):
            raise StorageError(DAMAGED)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def keep_copy(engine: Engine, data_folder: Path, reason: str) -> Path:
    target = _new_name(data_folder, reason)
    back_up(engine, target)
    return target


def back_up_daily(engine: Engine, data_folder: Path) -> None:
    """Make today's backup and prune old ones. A damaged database fails before any is pruned."""
    target = _folder(data_folder) / f"daily-{datetime.now().astimezone():%Y-%m-%d}.sqlite3"
    if not target.exists():
        back_up(engine, target)
        for old in sorted(target.parent.glob("daily-*.sqlite3"))[:-DAILY_BACKUPS_KEPT]:
            old.unlink(missing_ok=True)


def restore(engine: Engine, backup: Path, data_folder: Path) -> tuple[int, Path | None]:
    """Restore a backup. Returns how many games it held, and where the old database is kept."""
    with TemporaryDirectory(dir=data_folder, prefix=".restoring-") as scratch:
        copy = Path(scratch) / "backup.sqlite3"
        games = _checked_copy(backup, copy)
        if engine.dialect.name == "sqlite":
            return games, _replace_file(engine, copy, data_folder)
        schema.upgrade(engine)
        with _opened(copy) as source, source.connect() as rows, engine.connect() as sink:
            with sink.execution_options(**WRITING).begin():
                kept = keep_copy(engine, data_folder, "before-restore")
                _copy_rows(rows, sink, create=False)
            return games, kept


def _checked_copy(backup: Path, copy: Path) -> int:
    try:
        _copy_pages(backup, copy)
        with _opened(copy) as engine:
            with engine.connect() as connection:
                if schema.revision_of(connection) is None or _faults_in(copy):
                    raise StorageError(DAMAGED)
            schema.upgrade(engine)
            with engine.connect() as connection:
                for table in db.metadata.sorted_tables:
                    connection.execute(select(table).limit(1)).all()
                return connection.scalar(select(func.count()).select_from(GameRow)) or 0
    except (DBAPIError, sqlite3.Error, StorageError) as error:
        if explain(error) != DAMAGED:
            raise
        raise BadBackupError("It is damaged, or is not a backup made by Scorekeeper.") from None


def _replace_file(engine: Engine, copy: Path, data_folder: Path) -> Path | None:
    live, kept = _file_of(engine), None
    try:
        if live.exists():
            kept = keep_copy(engine, data_folder, "before-restore")
    except (sqlite3.Error, StorageError) as error:
        if explain(error) != DAMAGED:
            raise
        # SQLite cannot copy it, and someone may yet salvage it, so it is moved as it is.
        kept = _new_name(data_folder, "damaged")
        for ending in ("-journal", "-wal", ""):
            if Path(f"{live}{ending}").exists():
                move(f"{live}{ending}", f"{kept}{ending}")
    _copy_pages(copy, live)
    return kept


def _copy_pages(source: Path, target: Path) -> None:
    """Copy a database with SQLite's backup API, which respects a running server's locks."""

    def refuse_waiting(status: int, *_: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise StorageError(LOCKED)  # or else Python would try again for ever

    mode = "rw" if os.access(source, os.W_OK) else "ro"  # a crash's journal needs rolling back
    with (
        closing(
            sqlite3.connect(f"{source.resolve().as_uri()}?mode={mode}", PATIENCE_SECONDS, uri=True)
        ) as old,
        closing(sqlite3.connect(target, PATIENCE_SECONDS)) as new,
    ):
        old.backup(new, progress=refuse_waiting)


def _copy_rows(source: Connection, sink: Connection, *, create: bool) -> None:
    """Replace the sink's rows. Tables are reflected, as the source may predate the models."""
    tables = MetaData()
    tables.reflect(source, only=lambda name, _: name in (*db.metadata.tables, "alembic_version"))
    if create:
        for column in (column for table in tables.sorted_tables for column in table.columns):
            column.type, column.server_default = column.type.as_generic(), None
        tables.create_all(sink)
    for table in reversed(tables.sorted_tables):
        sink.execute(table.delete())
    for table in tables.sorted_tables:
        found = source.execute(table.select().execution_options(yield_per=_ROWS_AT_A_TIME))
        for rows in found.mappings().partitions():
            sink.execute(table.insert(), [dict(row) for row in rows])
        if not create and table.name in ("player", "saved_rules"):
            sequence = func.pg_get_serial_sequence(table.name, "id")
            sink.execute(
                select(func.setval(sequence, func.coalesce(func.max(table.c.id), 0) + 1, False))
            )


def _faults_in(path: Path) -> bool:
    with closing(sqlite3.connect(path)) as connection:
        is_sound = connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
        return not is_sound or bool(connection.execute("PRAGMA foreign_key_check").fetchone())


@contextmanager
def _opened(path: Path) -> Iterator[Engine]:
    engine = create_engine(URL.create("sqlite", database=str(path)))
    prepare(engine)
    try:
        yield engine
    finally:
        engine.dispose()


def _file_of(engine: Engine) -> Path:
    return Path(engine.url.database or "")


def _folder(data_folder: Path) -> Path:
    (data_folder / "backups").mkdir(mode=0o700, exist_ok=True)
    return data_folder / "backups"


def _new_name(data_folder: Path, reason: str) -> Path:
    when = datetime.now().astimezone()
    return _folder(data_folder) / f"{reason}-{when:%Y-%m-%d-%H%M%S}-{uuid4().hex[:4]}.sqlite3"
