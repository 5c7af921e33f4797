"""Brings a backup back in place of the scorebook."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from shutil import move
from tempfile import TemporaryDirectory

from sqlalchemy import Engine, MetaData, Table, func, select
from sqlalchemy.exc import DBAPIError, NoSuchTableError
from sqlalchemy.orm import Session

from scorekeeper.book.admin import schema
from scorekeeper.book.admin.backups import (
    copy_pages,
    copy_rows,
    has_faults,
    keep_copy,
    kept_backups,
    new_name,
    opened,
)
from scorekeeper.book.database import WRITING, db, file_of, make_private
from scorekeeper.book.errors import DAMAGED, StorageError, explain
from scorekeeper.book.grants import Scope
from scorekeeper.book.key_file import read_key_file, write_key_file
from scorekeeper.book.models import GameRow, GrantRow, SeriesRow, now

_UNREADABLE = (DBAPIError, NoSuchTableError, sqlite3.Error, StorageError)


class BadBackupError(StorageError):
    pass


def restore(engine: Engine, backup: Path, data_folder: Path) -> tuple[int, Path | None]:
    """Restore a backup. Returns how many games it held, and where the old database is kept."""
    with TemporaryDirectory(dir=data_folder, prefix=".restoring-") as scratch:
        copy = Path(scratch) / "backup.sqlite3"
        games = _checked_copy(backup, copy)
        _carry_grants(_present_grants(engine, data_folder), copy)
        if live := file_of(engine.url):
            kept = _replace_file(engine, live, copy, data_folder)
        else:
            kept = _replace_rows(engine, copy, data_folder)
    write_key_file(data_folder, _grants_in(engine))
    return games, kept


def _replace_rows(engine: Engine, copy: Path, data_folder: Path) -> Path:
    schema.upgrade(engine)
    with (
        opened(copy) as source,
        source.connect() as rows,
        engine.connect() as sink,
        sink.execution_options(**WRITING).begin(),
    ):
        kept = keep_copy(engine, data_folder, "before-restore")
        copy_rows(rows, sink, create=False)
    return kept


def _checked_copy(backup: Path, copy: Path) -> int:
    try:
        copy_pages(backup, copy)
        with opened(copy) as engine:
            with engine.connect() as connection:
                if schema.revision_of(connection) is None or has_faults(copy):
                    raise StorageError(DAMAGED)
            schema.upgrade(engine)
            with engine.connect() as connection:
                for table in db.metadata.sorted_tables:
                    connection.execute(select(table).limit(1)).all()
                return connection.scalar(select(func.count()).select_from(GameRow)) or 0
    except _UNREADABLE as error:
        if explain(error) != DAMAGED:
            raise
        raise BadBackupError("It is damaged, or is not a backup made by Scorekeeper.") from None


def _replace_file(engine: Engine, live: Path, copy: Path, data_folder: Path) -> Path | None:
    kept = None
    try:
        if live.exists() and live.stat().st_size:
            kept = keep_copy(engine, data_folder, "before-restore")
    except (sqlite3.Error, StorageError) as error:
        if explain(error) != DAMAGED:
            raise
        # SQLite cannot copy it, and someone may yet salvage it, so it is moved as it is.
        kept = new_name(data_folder, "damaged")
        for ending in ("-journal", "-wal", ""):
            if Path(f"{live}{ending}").exists():
                move(f"{live}{ending}", f"{kept}{ending}")
    make_private(live)
    copy_pages(copy, live)
    return kept


def _present_grants(engine: Engine, data_folder: Path) -> list[GrantRow]:
    """The scorebook's keys and links: from it, or else from its key file or its newest backup."""
    noted = read_key_file(data_folder)
    try:
        stored = _grants_in(engine)
    except _UNREADABLE:
        stored = []
    found = stored or noted or _grants_in_newest_backup(data_folder)
    revoked = (grant for grant in noted if grant.revoked_at)
    return list({grant.token: grant for grant in (*found, *revoked)}.values())


def _grants_in_newest_backup(data_folder: Path) -> list[GrantRow]:
    for backup in kept_backups(data_folder):
        with suppress(*_UNREADABLE), opened(backup) as older:
            return _grants_in(older)
    return []


def _grants_in(engine: Engine) -> list[GrantRow]:
    """The database may be of an earlier release, so only the columns that it has are read."""
    with engine.connect() as connection:
        table = Table(GrantRow.__tablename__, MetaData(), autoload_with=connection)
        return [GrantRow(**row) for row in connection.execute(select(table)).mappings()]


def _carry_grants(present: list[GrantRow], copy: Path) -> None:
    """Keep revoked what has been revoked since the backup, and keep a newer key and its links."""
    with opened(copy) as engine, Session(engine) as session, session.begin():
        old = {grant.token: grant for grant in session.scalars(select(GrantRow))}
        revoked = {grant.token for grant in (*old.values(), *present) if grant.revoked_at}
        key = next((g.token for g in present if g.scope == Scope.BOOK and not g.revoked_at), None)
        # A scorebook that shares no key with the backup is another one, as on a new computer.
        is_same_book = not old or any(grant.token in old for grant in present)
        keeps_key = is_same_book and key is not None and key not in revoked
        # A change of key revoked every link too.
        was_rotated = keeps_key and key not in old
        for grant in old.values():
            if grant.token in revoked or was_rotated:
                grant.revoked_at = grant.revoked_at or now()
        for grant in present:
            has_its_game = grant.game_id is None or session.get(GameRow, grant.game_id) is not None
            if grant.token not in old and (grant.revoked_at or (keeps_key and has_its_game)):
                carried = session.merge(grant)
                carried.game_id = grant.game_id if has_its_game else None
                series = session.get(SeriesRow, grant.series_id or "")
                if grant.series_id and not (series and series.games):
                    carried.revoked_at = grant.revoked_at or now()
