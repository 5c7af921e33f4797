"""A script's view of the API."""

from uuid import uuid4

from tests.helpers import game

UNKNOWN_ID = "0f0f0f0f-0f0f-4f0f-8f0f-0f0f0f0f0f0f"


def new_id():
    return str(uuid4())


class Api:
    def __init__(self, app, key):
        self._client = app.test_client(use_cookies=False)
        self._client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {key}"

    def get(self, path, **options):
        return self._client.get(f"/api/v1/{path}", **options)

    def put(self, path, body=None, **options):
        return self._client.put(f"/api/v1/{path}", json=body, **options)

    def post(self, path, **options):
        return self._client.post(f"/api/v1/{path}", **options)

    def start(self, *rounds, **fields):
        response = self.put(f"games/{new_id()}", game(*rounds, **fields))
        assert response.status_code == 201, response.json
        return response.json["id"]

    def game(self, game_id):
        return self.get(f"games/{game_id}").json

    def series_id(self, name):
        return next(one["id"] for one in self.get("pad").json["series"] if one["name"] == name)

    def record(self, game_id, round_):
        """Record a round after the last, and return its id."""
        rounds, round_id = self.game(game_id)["rounds"], new_id()
        body = {**round_, "after": rounds[-1]["id"] if rounds else None}
        response = self.put(f"games/{game_id}/rounds/{round_id}", body)
        assert response.status_code == 201, response.json
        return round_id

    def event(self, game_id, event_type, **fields):
        response = self.put(f"games/{game_id}/events/{new_id()}", {"type": event_type, **fields})
        assert response.status_code == 201, response.json
        return response.json
