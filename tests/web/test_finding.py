"""The search, the bin, and the addresses that an invitation offers."""

import re

import pytest

from tests.api_client import new_id
from tests.helpers import scores
from tests.web.pages import text_of


def start(api, *players, **fields):
    game_id = new_id()
    assert api.put(f"games/{game_id}", {"players": players, **fields}).status_code == 201
    return game_id


@pytest.mark.parametrize("words", ["zoe", "ZOË", "soren", "cafe zo", "CAFÉ", "bób"])
def test_the_search_finds_names_and_ignores_accents(owner, api, words):
    wanted = start(api, "Zoë", "Søren", "Bob", place="Café")
    start(api, "Ann", "Cy", place="Cafeteria" if " " in words else "Home")
    assert re.findall(r'href="/games/(.*?)"', owner.get(f"/history?q={words}").text) == [wanted]


def test_players_with_games_only_in_the_bin_leave_the_lists(owner, api):
    api.start(scores(300, 0))
    mistake = start(api, "Ann", "Bobb")
    api.event(mistake, "set_binned", binned=True)
    assert api.get("players").json["players"] == ["Ann", "Bob"]
    assert not any(
        "Bobb" in owner.get(path).text for path in ("/players", "/players/1", "/history")
    )
    page = owner.get(f"/games/{mistake}")
    owner.post(re.search(r'action="(.*?)"', page.text)[1])
    assert "Bobb" in owner.get("/players").text


def test_a_merge_that_a_binned_game_blocks_says_so(owner, api):
    api.start()
    start(api, "Ann", "Bobb")
    api.event(start(api, "Bob", "Bobb"), "set_binned", binned=True)
    assert "which is in the bin" in text_of(owner.post("/players/3/merge", data={"into": "2"}))


def test_a_name_that_is_only_in_the_bin_can_be_taken(owner, api):
    api.start()
    binned = start(api, "Ann", "Robert")
    api.event(binned, "set_binned", binned=True)
    assert owner.post("/players/2/rename", data={"name": "Robert"}).status_code == 303
    api.event(binned, "set_binned", binned=False)
    assert api.get("players").json["players"] == ["Ann", "Robert"]


def test_the_year_0026_is_refused_wherever_a_date_is_given(owner, api):
    game_id, date = api.start(date="2026-07-01"), "0026-07-01"
    for response in (
        api.put(f"games/{game_id}/events/{new_id()}", {"type": "set_details", "date": date}),
        api.put(f"games/{new_id()}", {"players": ["Ann", "Bob"], "date": date}),
        owner.post("/api/v1/score", json={"players": ["Ann", "Bob"], "date": date}),
    ):
        assert (response.status_code, "year 0026" in response.text) == (422, True)


def test_an_invitation_can_switch_to_another_of_the_computers_addresses_only(app, owner, api):
    app.config["LAN_HOSTS"] = ["one.test:8", "two.test:8"]
    path = f"/games/{api.start()}/share"
    hosts = [
        re.search(r'value="http://(.*?)/join', owner.get(path + query).text)[1]
        for query in ("", "?at=two.test:8", "?at=three.test:8")
    ]
    assert hosts == ["one.test:8", "two.test:8", "one.test:8"]
    assert 'href="?at=two.test%3A8"' in owner.get(path).text
