"""The connection to the database, and its two kinds of transaction."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Connection, CursorResult, Engine, Executable, MetaData, event
from sqlalchemy.orm import DeclarativeBase

T = TypeVar("T")

_BATCH = 400
WRITING = {"scorekeeper_writes": True}
_BUSY_TIMEOUT_MS = 20_000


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


def prepare(engine: Engine) -> None:
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _configure_sqlite)
        event.listen(engine, "begin", _begin_sqlite)


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's own transactions begin at the first write, so that two writers could both act
    # on the same stale read. We begin them ourselves.
    connection.isolation_level = None
    connection.execute(f"PRAGMA busy_timeout = {_BUSY_TIMEOUT_MS}")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")


def _begin_sqlite(connection: Connection) -> None:
    writes = WRITING.keys() <= connection.get_execution_options().keys()
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")


def execute(statement: Executable, values: Any = None) -> "CursorResult[*tuple[Any, ...]]":
    """Run a statement in the session's transaction, without the cost of the ORM."""
    return db.session.connection().execute(statement, values)


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    """Few enough at a time for the parameters of one statement."""
    rest = iter(items)
    while batch := list(islice(rest, _BATCH)):
        yield batch


def end_reading() -> None:
    """Call before slow work: on SQLite an open read keeps every writer waiting."""
    db.session.rollback()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that holds the write lock from its first read."""
    end_reading()
    db.session.connection(execution_options=WRITING)
    try:
        yield
        db.session.commit()
    except BaseException:
        db.session.rollback()
        raise
