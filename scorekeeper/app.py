"""The application factory and its settings."""

import os
from dataclasses import dataclass
from pathlib import Path

from flask import Flask
from flask.json.provider import DefaultJSONProvider
from platformdirs import user_data_path
from sqlalchemy import URL, make_url

from scorekeeper.book import schema
from scorekeeper.book.database import db, prepare
from scorekeeper.rules.limits import MAX_REQUEST_BYTES
from scorekeeper.web import (
    access,
    api,
    assets,
    disputes,
    errors,
    games,
    headers,
    history,
    house_rules,
    join,
    pad,
    players,
    referee,
    rounds,
    rules,
    sharing,
    templating,
    transfers,
    typed_rounds,
)

_VIEWS = (
    api, disputes, games, history, house_rules, join, pad, players, referee, rounds, rules, sharing,
    transfers, typed_rounds,
)  # fmt: skip
_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside the package; a checkout, beside it.
_INSTALLED = (_PACKAGE / "templates").is_dir()
_RESOURCES = _PACKAGE if _INSTALLED else _PACKAGE.parent


@dataclass(frozen=True)
class Settings:
    data_folder: Path
    database_url: str | None = None

    @classmethod
    def from_environment(cls) -> "Settings":
        # Flask's own default is inside the virtual environment, and would be deleted with it.
        usual = user_data_path("scorekeeper", False) if _INSTALLED else _RESOURCES / "instance"
        folder = Path(os.environ.get("SCOREKEEPER_DATA") or usual).expanduser().resolve()
        return cls(folder, os.environ.get("SCOREKEEPER_DATABASE_URL") or None)

    @property
    def database(self) -> URL:
        if self.database_url:
            return make_url(self.database_url)
        return URL.create("sqlite", database=str(self.data_folder / "scorekeeper.sqlite3"))


class _Json(DefaultJSONProvider):
    sort_keys = False  # players stay in seating order
    ensure_ascii = False


def create_app(settings: Settings | None = None) -> Flask:
    """Create the app, and create or migrate its database."""
    settings = settings or Settings.from_environment()
    settings.data_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    app = Flask(
        "scorekeeper",
        instance_path=str(settings.data_folder),
        template_folder=_RESOURCES / "templates",
        static_folder=None,
    )
    app.json = _Json(app)
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,
        SQLALCHEMY_DATABASE_URI=settings.database,
    )
    db.init_app(app)
    with app.app_context():
        prepare(db.engine)
        schema.upgrade(db.engine)
    for part in (access, errors, headers, templating):
        part.init_app(app)
    assets.init_app(app, _RESOURCES)
    for part in _VIEWS:
        app.register_blueprint(part.blueprint)
    return app
