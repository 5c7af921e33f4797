import pytest
from hypothesis import settings

from scorekeeper.app import create_app
from scorekeeper.book.database import db
from scorekeeper.book.grants import book_key
from scorekeeper.settings import Settings
from tests.api_client import Api

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def running(settings):
    app = create_app(settings)
    yield app
    with app.app_context():
        db.engine.dispose()


@pytest.fixture
def app(tmp_path):
    yield from running(Settings(tmp_path / "data"))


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
