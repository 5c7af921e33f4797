import re

import pytest

from scorekeeper.book.grants import rotate_book_key
from tests.api_client import new_id
from tests.helpers import game

OPEN_TO_ALL = {
    "static",
    "pad.pad",
    "pad.health",
    "pad.release",
    "pad.away",
    "pad.worker",
    "pad.manifest",
    "join.by_link",
    "join.by_typing",
}


WATCHING = {
    "api.get_game", "api.list_revisions", "games.show", "games.show_trail", "rounds.show",
    "rounds.receipt", "referee.ask", "rules.of_preset", "rules.of_game",
    "rules.compare", "exports.export_game", "home.root",
}  # fmt: skip
SCORING = WATCHING | {
    "api.score", "api.put_round", "api.put_event", "rounds.void", "rounds.restore",
    "rounds.put_back", "typed_rounds.new", "typed_rounds.insert", "typed_rounds.correct",
    "rules.switch", "api.put_slip",
}  # fmt: skip


IN_A_SERIES = {"series.show", "api.for_the_pad"}


def path_for(rule, game_id, series_id="0"):
    path = re.sub(r"<any\((\w+).*?>", r"\1", re.sub(r"<int:\w+>", "0", rule.rule))
    return re.sub(r"<[^>]+>", game_id, path.replace("<series_id>", series_id))


def link(owner, subject, scope, kind="games"):
    page = owner.get(f"/{kind}/{subject}/share").text
    return re.search(rf'id="{scope}-link" value="http://[^/]+(.*?)"', page)[1]


def guest(app, *links):
    client = app.test_client()
    for path in links:
        client.get(path)
    return client


@pytest.mark.parametrize("kind", ["games", "series"])
@pytest.mark.parametrize(("scope", "allowed"), [("watch", WATCHING), ("score", SCORING)])
def test_a_link_opens_its_own_games_and_nothing_else(app, api, owner, scope, allowed, kind):
    shared, private = api.start(series="Week"), [api.start(), api.start(series="Other")]
    week, another = api.series_id("Week"), api.series_id("Other")
    client = guest(app, link(owner, shared if kind == "games" else week, scope, kind))
    allowed = allowed | (IN_A_SERIES if kind == "series" else set())
    for rule in app.url_map.iter_rules():
        if rule.endpoint in OPEN_TO_ALL:
            continue
        for method in rule.methods - {"OPTIONS", "HEAD"}:
            may = rule.endpoint in allowed and (method == "GET" or scope == "score")
            status = client.open(path_for(rule, shared, week), method=method, json={}).status_code
            assert (status not in (401, 403)) == may, (method, rule)
            if rule.arguments & {"game_id", "series_id"}:
                for other in private:
                    assert (
                        client.open(path_for(rule, other, another), method=method).status_code
                        == 403
                    )


def test_a_series_link_starts_games_in_it_and_knows_no_other_player(app, api, owner):
    inside, outside = api.start(series="Week", ended=True), api.start(players=3, title="Secret")
    series = api.series_id("Week")
    scorer, watcher = (guest(app, link(owner, series, one, "series")) for one in ("score", "watch"))

    def start(client, game_id=None, **fields):
        return client.put(f"/api/v1/games/{game_id or new_id()}", json=game(**fields)).status_code

    assert start(scorer, series="week") == 201
    refused = start(scorer), start(scorer, series="Other"), start(scorer, outside, series="Week")
    assert {*refused, start(watcher, series="Week")} == {403}
    move = {"type": "set_series", "series": None}
    assert scorer.put(f"/api/v1/games/{inside}/events/{new_id()}", json=move).status_code == 422
    for path in ("/api/v1/pad", f"/series/{series}", "/api/v1/standings?series=Week"):
        page = scorer.get(path)
        assert (page.status_code, re.search(r"\bCy\b|Secret", page.text)) == (200, None)
    assert scorer.get("/api/v1/standings?series=Week&player=Cy").status_code == 422

    api.event(inside, "set_series", series=None)
    assert watcher.get(f"/api/v1/games/{inside}").status_code == 403
    owner.post(f"/series/{series}/share/score/revoke")
    assert [one.get(f"/series/{series}").status_code for one in (scorer, watcher)] == [403, 200]


def test_joining_only_adds(app, api, owner):
    first, second = api.start(), api.start()
    assert owner.get(link(owner, first, "watch")).location == f"/pad#{first}"
    assert owner.get(f"/api/v1/games/{first}").json["access"] == "book"
    client = guest(
        app, link(owner, first, "score"), link(owner, first, "watch"), link(owner, second, "watch")
    )
    assert [client.get(f"/api/v1/games/{id_}").json["access"] for id_ in (first, second)] == [
        "score",
        "watch",
    ]


def test_a_revoked_link_is_told_apart_and_the_other_link_lives_on(app, api, owner):
    game_id = api.start()
    links = [link(owner, game_id, scope) for scope in ("score", "watch")]
    scorer, both = guest(app, links[0]), guest(app, *links)
    owner.post(f"/games/{game_id}/share/score/revoke")
    path = f"/api/v1/games/{game_id}"
    assert scorer.get(path).json["error"]["code"] == "revoked"
    assert both.get(path).json["access"] == "watch"
    assert (
        both.put(f"{path}/events/{new_id()}", json={"type": "end"}).json["error"]["code"]
        == "revoked"
    )
    assert scorer.get(links[0]).status_code == 401
    assert link(owner, game_id, "score") != links[0]


def test_changing_the_key_revokes_every_link_but_keeps_this_device_in(app, api, owner, key):
    game_id = api.start()
    watcher = guest(app, link(owner, game_id, "watch"))
    assert key in owner.get("/devices").text
    page = owner.post("/devices/key", follow_redirects=True)
    assert (page.status_code, key in page.text) == (200, False)
    assert watcher.get(f"/api/v1/games/{game_id}").json["error"]["code"] == "revoked"
    assert api.get("games").json["error"]["code"] == "no_key"


def test_a_link_made_at_the_computer_itself_is_one_that_phones_can_follow(app, owner):
    assert "this computer only" in owner.get("/devices").text
    app.config["LAN_HOSTS"] = ["scorebook.test:8300"]
    assert 'value="http://scorebook.test:8300/join/' in owner.get("/devices").text


def test_no_route_shows_the_scorebook_without_the_key(app, api, stranger):
    game_id = api.start(title="Secret")
    closed = [rule for rule in app.url_map.iter_rules() if rule.endpoint not in OPEN_TO_ALL]
    assert len(closed) > 10
    for rule in closed:
        path = path_for(rule, game_id)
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
    assert stranger.get("/history").status_code == 200


def test_a_wrong_key_is_kept_in_the_form_and_takes_nothing_away(owner):
    response = owner.post("/join", data={"key": "AAAA-BBBB-CCCC-DDDD"})
    assert response.status_code == 401
    assert 'value="AAAA-BBBB-CCCC-DDDD"' in response.text
    assert owner.get("/join/nonsense").status_code == 401
    assert owner.get("/history").status_code == 200


def test_a_new_key_locks_out_the_old(app, owner, api):
    with app.app_context():
        rotate_book_key()
    assert (owner.get("/history").status_code, api.get("games").status_code) == (401, 401)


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


def test_a_series_links_follow_a_new_name_and_end_with_its_last_game(app, api, owner):
    game_id = api.start(series="Week")
    watcher = guest(app, link(owner, api.series_id("Week"), "watch", "series"))
    owner.post("/history/series", data={"series": "July", "game": game_id})
    assert watcher.get(f"/api/v1/games/{game_id}").status_code == 200
    api.event(game_id, "set_series", series=None)
    assert (
        watcher.get(f"/api/v1/games/{api.start(series='July')}").json["error"]["code"] == "revoked"
    )


def test_a_guest_is_not_told_of_another_series_in_a_games_changes(app, api, owner):
    game_id = api.start(series="Secret")
    for series in (None, "Week"):
        api.event(game_id, "set_series", series=series)
    client, path = guest(app, link(owner, game_id, "watch")), f"/games/{game_id}/trail"
    assert ("Secret" in owner.get(path).text, "Secret" in client.get(path).text) == (True, False)
