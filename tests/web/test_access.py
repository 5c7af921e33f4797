import re

import pytest

from scorekeeper.book.grants import rotate_book_key
from tests.api_client import new_id
from tests.helpers import game

OPEN_TO_ALL = {"static", "pad.pad", "pad.health", "join.by_link", "join.by_typing"}


def test_no_route_shows_the_scorebook_without_the_key(app, api, stranger):
    game_id = api.start(title="Secret")
    closed = [rule for rule in app.url_map.iter_rules() if rule.endpoint not in OPEN_TO_ALL]
    assert len(closed) > 10
    for rule in closed:
        path = re.sub(r"<int:\w+>", "0", rule.rule)
        path = re.sub(r"<[^>]+>", game_id, path)
        for method in rule.methods - {"OPTIONS", "HEAD"}:
            response = stranger.open(path, method=method)
            assert response.status_code == 401, path
            assert ("no_key" if path.startswith("/api/") else 'name="key"') in response.text
            assert "Secret" not in response.text


def test_the_pad_holds_no_data_and_is_open_to_all(api, stranger, owner):
    api.start(title="Secret")
    assert stranger.get("/pad").text == owner.get("/pad").text
    assert stranger.get("/healthz").status_code == 200


def test_the_join_link_sets_a_lasting_cookie_and_lands_on_the_pad(stranger, key):
    response = stranger.get(f"/join/{key}")
    assert response.location == "/pad"
    for attribute in ("HttpOnly", "SameSite=Lax", "Max-Age=34560000"):
        assert attribute in response.headers["Set-Cookie"]
    assert "Max-Age=34560000" in stranger.get("/").headers["Set-Cookie"]


def test_a_typed_key_is_forgiven_its_case_dashes_and_lookalikes(stranger, key):
    assert re.fullmatch(r"([0-9A-Z]{4}-){3}[0-9A-Z]{4}", key)
    typed = key.lower().replace("-", " – ", 1).replace("-", "").replace("0", "o").replace("1", "l")
    assert stranger.post("/join", data={"key": f" {typed} "}).status_code == 303
    assert stranger.get("/").status_code == 200


def test_a_wrong_key_is_kept_in_the_form_and_takes_nothing_away(owner):
    response = owner.post("/join", data={"key": "AAAA-BBBB-CCCC-DDDD"})
    assert response.status_code == 401
    assert 'value="AAAA-BBBB-CCCC-DDDD"' in response.text
    assert owner.get("/join/nonsense").status_code == 401
    assert owner.get("/").status_code == 200


def test_a_new_key_locks_out_the_old(app, owner, api):
    with app.app_context():
        rotate_book_key()
    assert (owner.get("/").status_code, api.get("games").status_code) == (401, 401)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 201),
        ({"Origin": "http://localhost"}, 201),
        ({"Sec-Fetch-Site": "same-origin"}, 201),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://["}, 403),
        ({"Sec-Fetch-Site": "same-site", "Origin": "http://localhost"}, 403),
    ],
)
def test_only_the_scorebooks_own_pages_and_scripts_may_write(owner, headers, status):
    assert (
        owner.put(f"/api/v1/games/{new_id()}", json=game(), headers=headers).status_code == status
    )


@pytest.mark.parametrize("path", ["/", "/pad", "/nowhere", "/api/v1/games"])
def test_every_answer_has_a_strict_policy(owner, path):
    headers = owner.get(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "same-origin"
