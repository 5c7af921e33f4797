import pytest
from hypothesis import settings

from scorekeeper.app import create_app
from scorekeeper.book.database import db, writing
from scorekeeper.book.grants import book_key
from scorekeeper.settings import Settings
from tests.api_client import Api
from tests.helpers import need
from tests.postgres import find_programs, running_postgres

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def running(settings):
    app = create_app(settings)
    yield app
    with app.app_context():
        db.engine.dispose()


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("database", ["sqlite", "postgresql"])


def pytest_itemcollected(item):
    """Marks the tests that `make test` leaves to `make test-browsers`."""
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    needs_postgres = "postgresql" in parameters.values()
    if needs_postgres or {"browser", "webkit", "new_postgres_database"} & set(item.fixturenames):
        item.add_marker("browser_or_postgres")


@pytest.fixture(scope="session")
def new_postgres_database():
    need(find_programs(), "PostgreSQL was not found: install it.")
    with running_postgres() as new_database:
        yield new_database


@pytest.fixture
def database():
    return "sqlite"


@pytest.fixture
def book_settings(request, tmp_path, database):
    url = request.getfixturevalue("new_postgres_database")() if database == "postgresql" else None
    return Settings(tmp_path / "data", url)


@pytest.fixture(scope="session")
def shared_app(tmp_path_factory):
    yield from running(Settings(tmp_path_factory.mktemp("shared")))


@pytest.fixture
def app(request, database, shared_app):
    """An empty scorebook. Making an app is slow, so most tests take turns with one.

    A test has an app of its own if it asks for `book_settings`, or runs on PostgreSQL.
    """
    if database != "sqlite" or "book_settings" in request.fixturenames:
        yield from running(request.getfixturevalue("book_settings"))
    else:
        yield emptied(shared_app)


def emptied(app):
    with app.app_context(), writing():
        for table in reversed(db.metadata.sorted_tables):
            db.session.execute(table.delete())
    return app


@pytest.fixture
def other_app(tmp_path):
    """A second scorebook."""
    yield from running(Settings(tmp_path / "other"))


@pytest.fixture
def other_api(other_app):
    with other_app.app_context():
        return Api(other_app, book_key())


@pytest.fixture
def key(app):
    with app.app_context():
        return book_key()


@pytest.fixture
def stranger(app):
    return app.test_client()


@pytest.fixture
def owner(app, key):
    """A browser that has followed the join link."""
    client = app.test_client()
    client.get(f"/join/{key}")
    return client


@pytest.fixture
def api(app, key):
    return Api(app, key)
