"""Brings a database up to this release's tables."""

from collections.abc import Callable
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, inspect, text

from scorekeeper.book.database import WRITING, file_of
from scorekeeper.book.errors import DAMAGED, StorageError

MIGRATIONS = Path(__file__).parent / "migrations"


def known_revisions() -> list[str]:
    """Every revision of the tables that this release knows, the oldest first."""
    newest_first = ScriptDirectory(str(MIGRATIONS)).walk_revisions()
    return [script.revision for script in newest_first][::-1]


def revision_of(connection: Connection) -> str | None:
    """The database's Alembic revision, or None if it holds no scorebook yet."""
    tables = inspect(connection).get_table_names()
    if "alembic_version" not in tables:
        if tables and connection.dialect.name == "sqlite":
            raise StorageError(DAMAGED)
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is None:
        raise StorageError(DAMAGED)
    if revision not in known_revisions():
        raise StorageError("This scorebook was written by a newer Scorekeeper. Upgrade to open it.")
    return revision


def holds_scorebook(engine: Engine) -> bool:
    file = file_of(engine.url)
    if file and not file.exists():
        return False
    with engine.connect() as connection:
        return revision_of(connection) is not None


def upgrade(engine: Engine, back_up: Callable[[str], object] = lambda _: None) -> None:
    """Migrate in one transaction under the write lock, so that processes may start together."""
    with engine.connect() as connection:
        revision = revision_of(connection)
    if revision == known_revisions()[-1]:
        return
    if revision is not None:
        back_up(revision)
    with engine.connect() as connection:
        is_sqlite = engine.dialect.name == "sqlite"
        if is_sqlite:
            # With foreign keys on, rebuilding a table loses its child rows. Set this before BEGIN.
            connection.connection.execute("PRAGMA foreign_keys = OFF")
        try:
            with connection.execution_options(**WRITING).begin():
                _migrate(connection)
                if is_sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                    raise ValueError("it would leave rows that belong to nothing")
        except Exception as error:
            if revision is None:
                raise
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise StorageError(
                f"The scorebook could not be upgraded ({cause}). It is unchanged, and the earlier "
                "Scorekeeper still opens it."
            ) from error
        finally:
            # The connection must not return to the pool with foreign keys off.
            connection.invalidate()


def _migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
