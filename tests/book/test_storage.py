from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, text

from scorekeeper.book import event_log, store
from scorekeeper.book.database import db, writing
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.referee import Referee
from tests.api_client import Api, new_id
from tests.helpers import scores
from tests.random_games import random_write

pytestmark = pytest.mark.both_databases


def test_the_migrations_make_the_tables_that_the_models_describe(app):
    with app.app_context(), db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), db.metadata) == []


@pytest.mark.parametrize("preset", PRESETS)
def test_the_cache_equals_a_fresh_replay_of_the_events(app, api, preset):
    random = Random(preset)
    game_id = api.start(players=2, rules={"preset": preset})
    scored = api.game(game_id)
    for _ in range(60):
        path, body = random_write(scored, random)
        response = api.put(f"games/{game_id}/{path}", body)
        assert response.status_code in (200, 201), response.json
        scored = response.json
    assert api.game(game_id) == scored
    with app.app_context():
        (stored,) = store.load_each([game_id])
        assert event_log.replay(event_log.events_of([game_id])[game_id], Referee()) == stored.game


def at_once(app, key, writes):
    with ThreadPoolExecutor(len(writes)) as pool:
        return sorted(pool.map(lambda write: Api(app, key).put(*write).status_code, writes))


def test_one_write_sent_many_times_at_once_is_applied_once(app, key, api):
    game_id = api.start()
    write = (f"games/{game_id}/rounds/{new_id()}", scores(5, 0, after=None))
    assert at_once(app, key, [write] * 8) == [200] * 7 + [201]
    assert api.game(game_id)["totals"]["Ann"] == 5


def test_of_many_phones_sending_the_next_round_at_once_one_is_first(app, key, api):
    game_id = api.start()
    writes = [(f"games/{game_id}/rounds/{new_id()}", scores(5, 0, after=None)) for _ in range(8)]
    assert at_once(app, key, writes) == [201] + [409] * 7
    assert len(api.game(game_id)["rounds"]) == 1


def test_different_writes_at_once_all_take_effect(app, key, api):
    game_id = api.start()
    writes = [
        (f"games/{game_id}/events/{new_id()}", {"type": "add_player", "name": f"Guest {number}"})
        for number in range(8)
    ]
    assert at_once(app, key, writes) == [201] * 8
    assert len(api.game(game_id)["players"]) == 10


@pytest.mark.usefixtures("book_settings")
def test_a_write_that_fails_half_way_leaves_nothing_and_can_be_sent_again(app, api):
    def rename_events(old, new):
        with app.app_context(), writing():
            db.session.execute(text(f"ALTER TABLE event RENAME COLUMN {old} TO {new}"))
        with app.app_context():
            db.engine.dispose()  # Its other connections remember the old columns.

    game_id = api.start()
    write = (f"games/{game_id}/rounds/{new_id()}", scores(5, 0, after=None))
    rename_events("reason", "gone")  # The event is the last thing that a write stores.
    assert api.put(*write).status_code == 503
    assert (api.game(game_id)["version"], api.game(game_id)["rounds"]) == (1, [])
    rename_events("gone", "reason")
    assert api.put(*write).status_code == 201


@pytest.mark.parametrize(
    "path",
    ["/history?q=ann", "/history", "/players", "/players/1", "/api/v1/games", "/api/v1/pad",
     "/export.json", "/games/{}", "/games/{}/trail", "/games/{}/what-if", "/api/v1/games/{}"],
)  # fmt: skip
def test_no_pages_number_of_queries_grows_with_its_rows(app, api, owner, path):
    def queries(size):
        for _ in range(size):
            game_id = api.start(*[scores(*range(size))] * size, players=size, ended=True)
        asked = []
        with app.app_context():
            engine = db.engine
        event.listen(engine, "before_cursor_execute", note := lambda *_: asked.append(1))
        assert owner.get(path.format(game_id)).status_code == 200
        event.remove(engine, "before_cursor_execute", note)
        return len(asked)

    assert 0 < queries(2) == queries(9)
