"""Opens the scorebook for a command, or says why it cannot be opened."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask
from sqlalchemy.exc import DBAPIError

from scorekeeper.app import create_app
from scorekeeper.book.database import db, end_reading
from scorekeeper.book.errors import StorageError, explain
from scorekeeper.cli.command_error import CommandError
from scorekeeper.settings import Settings


@contextmanager
def scorebook(settings: Settings, *, may_create: bool = True) -> Iterator[Flask]:
    with explaining_failures(settings):
        with in_data_folder(settings):
            app = create_app(settings, may_create=may_create)
        with app.app_context():
            try:
                yield app
            finally:
                end_reading()
                db.engine.dispose()


@contextmanager
def explaining_failures(settings: Settings) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error, StorageError) as error:
        raise CommandError(f"{explain(error)} Nothing was changed. ({settings.location})") from None
    except ImportError as error:
        if "psycopg" not in str(error):
            raise
        raise CommandError("PostgreSQL needs its extra: pip install '.[postgres]'") from None


@contextmanager
def in_data_folder(settings: Settings) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(
            f"Cannot use the data folder {settings.data_folder}: {error.strerror}. "
            "SCOREKEEPER_DATA names another."
        ) from None
