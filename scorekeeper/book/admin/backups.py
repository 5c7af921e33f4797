"""Backups. Each is a SQLite file, whichever database it was taken from."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from uuid import uuid4

from sqlalchemy import URL, Connection, Engine, MetaData, Table, create_engine, func, select
from sqlalchemy.exc import DBAPIError

from scorekeeper.book.admin import schema
from scorekeeper.book.database import PATIENCE_SECONDS, db, file_of, prepare
from scorekeeper.book.errors import DAMAGED, LOCKED, MISSING, StorageError
from scorekeeper.book.models import GameRow
from scorekeeper.rules.phrases import counted

DAILY_BACKUPS_KEPT = 7
_ROWS_AT_A_TIME = 2_000


def back_up(engine: Engine, target: Path) -> None:
    """Write a backup, even while others write. It takes its name only once whole and sound."""
    draft = target.with_name(f".{uuid4().hex}.part")
    draft.touch(mode=0o600)  # A backup holds the key, so no other account may read it.
    try:
        if file := file_of(engine.url):
            copy_pages(file, draft)
        else:
            with engine.connect() as source, opened(draft) as copy, copy.begin() as sink:
                copy_rows(source, sink, create=True)
        if has_faults(draft) or games_in(draft) is None:
            raise StorageError(DAMAGED)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def keep_copy(engine: Engine, data_folder: Path, reason: str) -> Path:
    target = new_name(data_folder, reason)
    back_up(engine, target)
    return target


def back_up_daily(engine: Engine, data_folder: Path) -> None:
    """Make today's backup, and drop the oldest daily ones unless they hold more games than it."""
    target = _folder(data_folder) / f"daily-{datetime.now().astimezone():%Y-%m-%d}.sqlite3"
    if target.exists():
        return
    back_up(engine, target)  # This fails on a damaged database, so no good backup is dropped.
    # Any that are dated later were made before the clock went back, and are left alone.
    until_today = sorted(path for path in target.parent.glob("daily-*.sqlite3") if path <= target)
    for old in until_today[:-DAILY_BACKUPS_KEPT]:
        if (games_in(old) or 0) <= (games_in(target) or 0):
            old.unlink(missing_ok=True)


def games_in(backup: Path) -> int | None:
    """How many games a backup holds, or None if the file is not a backup."""
    try:
        with opened(backup) as engine, engine.connect() as connection:
            if schema.revision_of(connection) is None:
                return None
            return connection.scalar(select(func.count()).select_from(GameRow))
    except (DBAPIError, sqlite3.Error, StorageError):
        return None


def kept_backups(data_folder: Path) -> list[Path]:
    """The backups in the data folder, the newest first."""
    found = (data_folder / "backups").glob("*.sqlite3")
    sound = (path for path in found if not path.name.startswith("damaged-"))
    return sorted(sound, key=lambda path: (path.stat().st_mtime, path.name), reverse=True)


def refuse_if_backups_exist(data_folder: Path) -> None:
    """Call this before making a new scorebook, which would hide the loss of the old one."""
    found = {path: games_in(path) for path in kept_backups(data_folder)}
    games = {path: count for path, count in found.items() if count is not None}
    games = games or dict.fromkeys(found, 0)  # The tables may be from a newer release.
    if not games:
        return
    newest, fullest = next(iter(games)), max(games, key=games.__getitem__)
    lines = [
        "The scorebook’s database is missing or empty, but there are backups of it.",
        f"The newest holds {counted(games[newest], 'game')}. To bring it back, run:",
        f'  scorekeeper restore "{newest}"',
    ]
    if fullest != newest:
        lines.append(f"An older one, {fullest.name}, holds {counted(games[fullest], 'game')}.")
    lines.append(f"To start afresh on purpose, move the folder {newest.parent} somewhere else.")
    raise StorageError("\n".join(lines))


def copy_pages(source: Path, target: Path) -> None:
    """Copy a database with SQLite's backup API, which respects a running server's locks."""

    def refuse_waiting(status: int, *_: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise StorageError(LOCKED)  # Without an error here, Python would try again for ever.

    if not source.exists():
        raise StorageError(MISSING)  # Connecting to a missing file would create it.
    with (
        closing(sqlite3.connect(source, timeout=PATIENCE_SECONDS)) as old,
        closing(sqlite3.connect(target, timeout=PATIENCE_SECONDS)) as new,
    ):
        old.backup(new, progress=refuse_waiting)


def copy_rows(source: Connection, sink: Connection, *, create: bool) -> None:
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
        if sink.dialect.name == "postgresql":
            _reset_sequences(sink, table)


def _reset_sequences(connection: Connection, table: Table) -> None:
    """Make each of the table's sequences go on from the rows that it now holds."""
    for column in table.columns:
        if name := connection.scalar(select(func.pg_get_serial_sequence(table.name, column.name))):
            following = func.coalesce(func.max(column), 0) + 1
            connection.execute(select(func.setval(name, following, False)))


def has_faults(path: Path) -> bool:
    with closing(sqlite3.connect(path)) as connection:
        is_sound = connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
        return not is_sound or bool(connection.execute("PRAGMA foreign_key_check").fetchone())


@contextmanager
def opened(path: Path) -> Iterator[Engine]:
    engine = create_engine(URL.create("sqlite", database=str(path)))
    prepare(engine)
    try:
        yield engine
    finally:
        engine.dispose()


def _folder(data_folder: Path) -> Path:
    (data_folder / "backups").mkdir(mode=0o700, exist_ok=True)
    return data_folder / "backups"


def new_name(data_folder: Path, reason: str) -> Path:
    when = datetime.now().astimezone()
    return _folder(data_folder) / f"{reason}-{when:%Y-%m-%d-%H%M%S}-{uuid4().hex[:4]}.sqlite3"
