"""The database. Code reads through `db.session`, and writes only inside `with writing():`."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, Engine, MetaData, event, text
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.orm import DeclarativeBase
from sqlalchemy.pool import ConnectionPoolEntry, QueuePool

from scorekeeper.book.errors import BUSY, LOCKED, MISSING, StorageError

T = TypeVar("T")

_BATCH = 400
WRITING = {"scorekeeper_writes": True}
PATIENCE_SECONDS = 15
_WRITE_LOCK = 8300
# SQLite makes a waiting writer sleep and try again, which is slow and lets others jump the queue.
_TURN = threading.Lock()
_IS_WRITING = threading.Event()
"""It is set while this process has the database's write lock, and not while it waits for that."""


class Base(DeclarativeBase):
    # SQLite can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_N_name)s",
            "pk": "pk_%(table_name)s",
        }
    )


db = SQLAlchemy(model_class=Base)


def engine_options(url: URL) -> dict[str, Any]:
    # A failed statement's parameters may be keys, which must stay out of logs.
    options: dict[str, Any] = {"hide_parameters": True, "pool_size": 10}
    if url.get_backend_name() == "postgresql":
        # A page's several queries see one moment, as they do on SQLite.
        options |= {"isolation_level": "REPEATABLE READ", "pool_pre_ping": True}
    return options


def prepare(engine: Engine) -> None:
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _configure_sqlite)
        if file := file_of(engine.url):
            _follow_file(engine, file)
        event.listen(engine, "begin", _begin_sqlite)
    else:
        event.listen(engine, "begin", _begin_postgresql)


def file_of(url: URL) -> Path | None:
    """The file of a SQLite database, unless it is named by a URI."""
    is_file = url.get_backend_name() == "sqlite" and "uri" not in url.query
    return Path(url.database) if is_file and url.database else None


def make_private(file: Path) -> None:
    """Create the file if need be, and let no other account read it, since it holds the key."""
    if not file.exists():
        file.touch(mode=0o600)
    with suppress(OSError):  # The file may be someone else's, or on a disk that is read-only.
        file.chmod(file.stat().st_mode & 0o700)


def _follow_file(engine: Engine, file: Path) -> None:
    """Notice if the file is deleted or replaced, since an open connection goes on with the old."""

    def identity() -> int:
        try:
            return file.stat().st_ino
        except FileNotFoundError:
            raise StorageError(MISSING) from None

    @event.listens_for(engine, "do_connect")
    def note(_dialect: object, entry: ConnectionPoolEntry, *_: object) -> None:
        entry.info["file"] = identity()

    @event.listens_for(engine, "checkout")
    def compare(_connection: object, entry: ConnectionPoolEntry, _proxy: object) -> None:
        if entry.info["file"] != identity():
            raise DisconnectionError  # The pool then connects afresh.


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's own transactions begin at the first write, so that two writers could both act
    # on the same stale read. We begin them ourselves.
    connection.isolation_level = None
    connection.execute(f"PRAGMA busy_timeout = {PATIENCE_SECONDS * 1000}")
    connection.execute("PRAGMA foreign_keys = ON")
    # The usual setting, FULL, can lose a commit in a power cut.
    connection.execute("PRAGMA synchronous = EXTRA")
    # Without this, macOS leaves a commit in the drive's cache.
    connection.execute("PRAGMA fullfsync = ON")


def _writes(connection: Connection) -> bool:
    return WRITING.keys() <= connection.get_execution_options().keys()


def _begin_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE" if _writes(connection) else "BEGIN")


def _begin_postgresql(connection: Connection) -> None:
    """Make writers take turns across all processes. Each sees all that was written before it."""
    if _writes(connection):
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{PATIENCE_SECONDS}s'")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})")


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    """Split the items into lists that are short enough to be one statement's parameters."""
    rest = iter(items)
    while batch := list(islice(rest, _BATCH)):
        yield batch


def end_reading() -> None:
    """Close the session before slow work, since on SQLite an open read keeps writers waiting."""
    db.session.close()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that holds the write lock from its first read, and commits at its end."""
    end_reading()  # A session that has already read would ignore the request for the lock.
    if not _TURN.acquire(timeout=PATIENCE_SECONDS):
        raise StorageError(BUSY if _IS_WRITING.is_set() else LOCKED)
    try:
        db.session.connection(execution_options=WRITING)
        _IS_WRITING.set()
        yield
        db.session.commit()
    finally:
        db.session.close()
        _IS_WRITING.clear()
        _TURN.release()


def is_in_use_here() -> bool:
    """Whether another thread of this process is writing, or reading while none waits to write."""
    pool = db.engine.pool
    is_reading = isinstance(pool, QueuePool) and pool.checkedout() > 0 and not _TURN.locked()
    return _IS_WRITING.is_set() or is_reading


def prove_writable() -> None:
    """Fails if the database cannot be written. It changes nothing."""
    with writing():
        db.session.execute(text("UPDATE alembic_version SET version_num = version_num"))
