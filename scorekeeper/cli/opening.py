"""Opens the scorebook for a command, or says why it cannot be opened."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask
from sqlalchemy.exc import ArgumentError, DBAPIError

from scorekeeper.app import Settings, create_app
from scorekeeper.book.database import db
from scorekeeper.book.errors import StorageError
from scorekeeper.cli.errors import CommandError


@contextmanager
def scorebook(settings: Settings) -> Iterator[Flask]:
    try:
        app = _create(settings)
        with app.app_context():
            try:
                yield app
            finally:
                db.session.close()
                db.engine.dispose()
    except DBAPIError as error:
        reason = str(error.orig).partition("\n")[0]
        raise CommandError(f"Cannot use the database at {location(settings)}: {reason}.") from None
    except StorageError as error:
        raise CommandError(str(error)) from None


def location(settings: Settings) -> str:
    """Where the scores are, with no password in it."""
    return str(settings.database if settings.database_url else settings.database.database)


def _create(settings: Settings) -> Flask:
    try:
        return create_app(settings)
    except OSError as error:
        raise CommandError(
            f"Cannot use the data folder {settings.data_folder}: {error.strerror}. "
            "SCOREKEEPER_DATA names another."
        ) from None
    except (ArgumentError, ImportError, ValueError) as error:
        if not settings.database_url:
            raise
        raise CommandError(f"Cannot use SCOREKEEPER_DATABASE_URL: {error}") from None
