"""The application factory."""

from functools import partial
from typing import Any

from flask import Flask, request
from flask.json.provider import DefaultJSONProvider

from scorekeeper.book.admin import schema
from scorekeeper.book.admin.backups import keep_copy, refuse_if_backups_exist
from scorekeeper.book.admin.checking import score_stale_games
from scorekeeper.book.database import db, engine_options, file_of, make_private, prepare
from scorekeeper.book.errors import StorageError
from scorekeeper.book.grants import follow_key_file
from scorekeeper.rules.limits import MAX_REQUEST_BYTES
from scorekeeper.settings import RESOURCES, Settings
from scorekeeper.web import access, assets, error_responses, headers, proxy, templating
from scorekeeper.web.views import (
    api,
    exports,
    games,
    history,
    home,
    join,
    pad,
    player_pages,
    referee_page,
    round_pages,
    rule_pages,
    series_pages,
    sharing,
    transfers,
    typed_rounds,
)

_NO_SCOREBOOK = (
    "There is no scorebook here. Check SCOREKEEPER_DATA, or start one with “scorekeeper serve”."
)
_VIEWS = (
    api, exports, games, history, home, join, pad, player_pages, referee_page, round_pages,
    rule_pages, series_pages, sharing, transfers, typed_rounds,
)  # fmt: skip


class _Json(DefaultJSONProvider):
    sort_keys = False  # Players have to stay in seating order.
    ensure_ascii = False


class _App(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Log a fault by its route rather than its address, which may hold a key."""
        self.logger.error("A fault in %s %s", request.method, request.url_rule, exc_info=exc_info)


def create_app(settings: Settings | None = None, *, may_create: bool = True) -> Flask:
    """Create the app, and create or migrate its database."""
    settings = settings or Settings.from_environment()
    app = _App(
        "scorekeeper",
        instance_path=str(settings.data_folder),
        template_folder=RESOURCES / "templates",
        static_folder=None,
    )
    app.json = _Json(app)
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,
        SQLALCHEMY_DATABASE_URI=settings.database,
        SQLALCHEMY_ENGINE_OPTIONS=engine_options(settings.database),
    )
    db.init_app(app)
    with app.app_context():
        prepare(db.engine)
        try:
            if not schema.holds_scorebook(db.engine):
                refuse_if_backups_exist(settings.data_folder)
                if not may_create:
                    raise StorageError(_NO_SCOREBOOK)
            settings.data_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if file := file_of(settings.database):
                make_private(file)
            schema.upgrade(db.engine, partial(_back_up_before_upgrade, settings))
            score_stale_games()
            follow_key_file()
        except BaseException:
            db.engine.dispose()
            raise
    if settings.public_url:
        proxy.init_app(app, settings.public_url)
    for part in (access, error_responses, headers, templating):
        part.init_app(app)
    assets.init_app(app, RESOURCES)
    for part in _VIEWS:
        app.register_blueprint(part.blueprint)
    return app


def _back_up_before_upgrade(settings: Settings, revision: str) -> None:
    keep_copy(db.engine, settings.data_folder, f"before-upgrade-from-{revision}")
